//! Starting jobs on this machine, with more ranks than it may have cores.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Folder, PEREBOR, Ran};

/// Only a job that hangs comes near this.
const PATIENCE: Duration = Duration::from_secs(300);

const SETTINGS: [(&str, &str); 9] = [
    ("OMPI_ALLOW_RUN_AS_ROOT", "1"),
    ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
    ("OMPI_MCA_rmaps_base_oversubscribe", "1"),
    ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"),
    ("OMPI_MCA_hwloc_base_binding_policy", "none"),
    ("OMPI_MCA_pml", "ob1"),
    ("OMPI_MCA_oob_tcp_if_include", "lo"),
    ("OMPI_MCA_btl_tcp_if_include", "lo"),
    // After a rank's exit code other than 0, mpirun would wait for ranks that are gone.
    ("OMPI_MCA_odls_base_sigkill_timeout", "0"),
];

/// A running `mpirun`, which is ended if the test fails.
pub struct Job {
    line: String,
    mpirun: Option<Child>,
}

impl Job {
    pub fn start(folder: &Folder, ranks: usize, line: &str) -> Self {
        Self::start_over("self,vader", folder, ranks, line)
    }

    pub fn start_over(transports: &str, folder: &Folder, ranks: usize, line: &str) -> Self {
        Self::launch(transports, folder, &[(ranks, line)])
    }

    /// One rank for each line.
    pub fn start_each(folder: &Folder, lines: &[&str]) -> Self {
        Self::launch("self,vader", folder, &Vec::from_iter(lines.iter().map(|&line| (1, line))))
    }

    fn launch(transports: &str, folder: &Folder, groups: &[(usize, &str)]) -> Self {
        let mut command = Command::new("mpirun");
        for (index, (ranks, line)) in groups.iter().enumerate() {
            command.args((index > 0).then_some(":"));
            command.args(["-n", &ranks.to_string(), PEREBOR]).args(line.split_whitespace());
        }
        command.current_dir(folder.path("")).envs(SETTINGS).env("OMPI_MCA_btl", transports);
        // Jobs that start together would race to make one session folder.
        command.env("OMPI_MCA_orte_tmpdir_base", folder.path(""));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self {
            line: format!("mpirun {groups:?}"),
            mpirun: Some(command.spawn().expect("mpirun is installed")),
        }
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(self.mpirun.as_ref().unwrap()), signal).unwrap();
    }

    /// Does nothing if the rank has ended.
    pub fn signal_rank(&self, rank: usize, signal: Signal) {
        let parent = format!("PPid:\t{}\n", self.mpirun.as_ref().unwrap().id());
        let variable = format!("OMPI_COMM_WORLD_RANK={rank}");
        let read = |process: i32, file| {
            std::fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default()
        };
        let processes = std::fs::read_dir("/proc")
            .unwrap()
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let mut children = processes.filter(|&process| read(process, "status").contains(&parent));
        let process = children
            .find(|&process| read(process, "environ").split('\0').any(|set| set == variable));
        if let Some(process) = process.and_then(Pid::from_raw) {
            let sent = kill_process(process, signal);
            assert!(matches!(sent, Ok(()) | Err(Errno::SRCH)), "{sent:?}");
        }
    }

    pub fn has_ended(&mut self) -> bool {
        self.mpirun.as_mut().unwrap().try_wait().unwrap().is_some()
    }

    /// The output of these jobs is short enough to wait in the pipes.
    pub fn finish(mut self) -> Ran {
        let started = Instant::now();
        while !self.has_ended() {
            assert!(started.elapsed() < PATIENCE, "{} hangs", self.line);
            std::thread::sleep(Duration::from_millis(10));
        }
        Ran::of(&self.line, self.mpirun.take().unwrap().wait_with_output().unwrap())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some(mut mpirun) = self.mpirun.take() {
            let _ = kill_process(Pid::from_child(&mpirun), Signal::TERM);
            let _ = mpirun.wait();
        }
    }
}

pub fn run(folder: &Folder, ranks: usize, line: &str) -> Ran {
    Job::start(folder, ranks, line).finish()
}

/// The one JSON object of a job that must succeed.
#[track_caller]
pub fn json(folder: &Folder, ranks: usize, line: &str) -> Value {
    run(folder, ranks, &format!("{line} --json")).exits(0).json()
}

pub fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|number| number.as_u64().unwrap()).collect()
}

#[track_caller]
pub fn assert_same_answer(one: &Value, other: &Value) {
    for field in ["status", "winner", "grundy", "margin", "moves_to_win", "positions"] {
        assert_eq!(one[field], other[field], "{field} of {one} and {other}");
    }
}
