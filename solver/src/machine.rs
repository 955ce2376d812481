//! What this process may use and has used.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use perebor_engine::session::MemoryPlan;
use rustix::time::{ClockId, clock_gettime};

/// Assumed where the system does not tell.
const FALLBACK_MEMORY: u64 = 4 << 30;

/// The default threads and memory of a process, when so many share its node and its cores.
pub fn fair_share(on_node: usize, on_cores: usize) -> MemoryPlan {
    MemoryPlan {
        bytes: (memory() / 4 * 3 / on_node as u64).max(MemoryPlan::LEAST),
        threads: (cores() / on_cores).max(1),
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
