//! The batch script, with stand-ins for SLURM's programs.

use std::fs;
use std::process::Command;

use crate::support::{Folder, Ran};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/perebor.sbatch");

/// The standard output has a line for each call. `srun` exits with `code`.
fn submit(code: i32, variables: &[(&str, &str)]) -> Ran {
    let folder = Folder::new();
    let srun = format!("echo \"srun on ${{SRUN_CPUS_PER_TASK-all}} CPUs\"; exit {code}");
    // Functions, since a file that was just written may be too busy to run.
    let stand_ins = format!("srun() {{ {srun}; }}\nscontrol() {{ echo scontrol \"$@\"; }}\n");
    fs::write(folder.path("slurm.sh"), stand_ins).unwrap();
    let mut command = Command::new("bash");
    command
        .args([SCRIPT, "solve", "nim", "3"])
        .env_clear()
        .env("BASH_ENV", folder.path("slurm.sh"));
    command.env("PATH", "/usr/bin:/bin").env("SLURM_JOB_ID", "70").envs(variables.iter().copied());
    Ran::of(SCRIPT, command.output().unwrap()).exits(code)
}

#[test]
fn a_stopped_job_requeues_itself_and_no_other_task_of_its_array() {
    assert_eq!(submit(75, &[]).stdout, "srun on all CPUs\nscontrol requeue 70\n");
    let array = [("SLURM_ARRAY_JOB_ID", "70"), ("SLURM_ARRAY_TASK_ID", "0")];
    submit(75, &array).prints("scontrol requeue 70_0\n");
    for ran in [submit(0, &[]), submit(1, &[]), submit(75, &[("SLURM_RESTART_COUNT", "100")])] {
        assert!(!ran.stdout.contains("scontrol"), "{ran:#?}");
    }
}

#[test]
fn the_cpus_of_a_task_are_passed_on_where_they_were_asked_for() {
    submit(0, &[("SLURM_CPUS_PER_TASK", "32")]).prints("srun on 32 CPUs");
}
