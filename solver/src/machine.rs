//! What this process may use and has used.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use perebor_engine::session::MemoryPlan;
use perebor_engine::{proof, table};
use rustix::time::{ClockId, clock_gettime};

/// Assumed where the system does not tell.
const FALLBACK_MEMORY: u64 = 4 << 30;

/// The default threads and memory of a process, when so many share its node and its cores.
pub fn fair_share(on_node: usize, on_cores: usize) -> MemoryPlan {
    let share = (memory() / on_node as u64).min(slurm_grant(on_node).unwrap_or(u64::MAX));
    MemoryPlan {
        bytes: (share / 4 * 3).max(MemoryPlan::LEAST),
        threads: (cores() / on_cores).max(1),
    }
}

/// The bytes that SLURM has granted to each of so many processes on this node, if it has set a
/// limit. Not every cluster enforces it through a cgroup.
pub fn slurm_grant(on_node: usize) -> Option<u64> {
    // A grant of 0 is all of the node's memory.
    let number = |name| std::env::var(name).ok()?.trim().parse::<u64>().ok().filter(|&n| n > 0);
    let times_cpus = |cpus: Option<u64>| Some(number("SLURM_MEM_PER_CPU")?.saturating_mul(cpus?));
    let of_task = times_cpus(number("SLURM_CPUS_PER_TASK"));
    let node_cpus = number("SLURM_CPUS_ON_NODE").or(of_task.is_none().then(|| cores() as u64));
    let of_node = [number("SLURM_MEM_PER_NODE"), times_cpus(node_cpus)].into_iter().flatten();
    let mebibytes = of_node.map(|all| all / on_node as u64).chain(of_task).min()?;
    Some(mebibytes.saturating_mul(1 << 20))
}

/// What `ulimit -v` or `ulimit -d` leaves for a plan. These count what is reserved, and a thread
/// reserves far more than it touches.
#[derive(Debug, Clone, Copy)]
pub struct AddressSpace {
    /// In bytes.
    pub limit: u64,
    left: u64,
}

impl AddressSpace {
    /// glibc reserves this much for each thread that allocates.
    const ARENA: u64 = 64 << 20;
    /// A prover has the largest stack.
    const WORKER: u64 = proof::STACK_BYTES as u64 + Self::ARENA;
    /// The monitor, the watchdog, the journal's writer, a sweep's publisher and RocksDB's three.
    const OTHER_THREADS: u64 = 7 * (Self::ARENA + (8 << 20));

    /// `None` if there is no limit. So many threads beyond the plan's have large stacks too.
    pub fn limited(more_workers: u64) -> Option<Self> {
        let limit = table::address_space_limit()?;
        let used = kilobytes_in("/proc/self/status", "VmSize:").unwrap_or(0);
        let taken = used + Self::OTHER_THREADS + more_workers * Self::WORKER;
        Some(Self { limit, left: limit.saturating_sub(taken) })
    }

    /// The most memory beside one thread. The least that a plan can have is always worth a try.
    pub fn most_memory(self) -> u64 {
        self.memory_beside(1)
    }

    /// The most threads beside this much memory.
    pub fn most_threads(self, memory: u64) -> usize {
        (self.left.saturating_sub(memory.saturating_add(memory / 4)) / Self::WORKER).max(1) as usize
    }

    /// Cuts a plan down. Its threads get at most half of the room, unless its memory leaves more.
    pub fn fit(self, plan: MemoryPlan) -> MemoryPlan {
        let threads = (plan.threads as u64).min(self.left / 2 / Self::WORKER).max(1);
        let bytes = plan.bytes.min(self.memory_beside(threads));
        MemoryPlan { bytes, threads: plan.threads.min(self.most_threads(bytes)) }
    }

    /// The tables of long keys, and what the allocator keeps, reserve up to a quarter more.
    fn memory_beside(self, threads: u64) -> u64 {
        let bytes = self.left.saturating_sub(threads * Self::WORKER) / 5 * 4;
        (bytes >> 20 << 20).max(MemoryPlan::LEAST)
    }
}

/// The cores that the process may use, within its affinity mask and its cgroup's quota.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// The memory of the machine, or the tightest limit of the process's cgroups if that is less.
fn memory() -> u64 {
    let installed = kilobytes_in("/proc/meminfo", "MemTotal:").unwrap_or(FALLBACK_MEMORY);
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    cgroup_limit(&membership, Path::new("/sys/fs/cgroup"))
        .map_or(installed, |limit| limit.min(installed))
}

/// A scheduler sets its limit on some ancestor of the process's own group, so all are read.
fn cgroup_limit(membership: &str, root: &Path) -> Option<u64> {
    let limit_files = |line: &str| -> Option<Vec<PathBuf>> {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, names): (PathBuf, &[&str]) = match controllers {
            "" => (root.to_owned(), &["memory.max", "memory.high"]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), &["memory.limit_in_bytes"])
            }
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        Some(
            groups
                .flat_map(|group| {
                    names.iter().map(|name| mount.join(group).join(name)).collect::<Vec<_>>()
                })
                .collect(),
        )
    };
    let files = membership.lines().filter_map(limit_files).flatten();
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

pub fn resident_bytes() -> Option<u64> {
    kilobytes_in("/proc/self/status", "VmRSS:")
}

pub fn peak_resident_bytes() -> Option<u64> {
    kilobytes_in("/proc/self/status", "VmHWM:")
}

/// The CPU time of all threads so far.
pub fn cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default()
}

fn kilobytes_in(file: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    Some(rest.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn root_with(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        root
    }

    #[test]
    fn the_tightest_ancestor_sets_the_limit() {
        let root = root_with(&[
            ("job/memory.max", "5000\n"),
            ("job/step/memory.max", "max\n"),
            ("memory.max", "9000\n"),
        ]);
        assert_eq!(cgroup_limit("0::/job/step\n", root.path()), Some(5000));
        assert_eq!(cgroup_limit("0::/\n", root.path()), Some(9000));
    }

    #[test]
    fn version_one_groups_are_read_too() {
        let root = root_with(&[("memory/job/memory.limit_in_bytes", "7000\n")]);
        assert_eq!(cgroup_limit("5:cpu,cpuacct:/job\n4:memory:/job\n", root.path()), Some(7000));
        assert_eq!(cgroup_limit("5:cpu:/job\n", root.path()), None);
    }
}
