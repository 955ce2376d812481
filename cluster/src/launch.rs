//! Telling from the environment whether a launcher started this process.

use std::fmt;

/// The kind of program that started the ranks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Launcher {
    OpenMpi,
    /// The `mpirun` of MPICH and its relatives.
    Hydra,
    /// `srun`, with a plugin through which MPI can find the other ranks.
    Slurm,
    /// `srun` with no such plugin.
    BareSlurm,
    /// Any other that speaks PMIx.
    Pmix,
}

impl fmt::Display for Launcher {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::OpenMpi => "Open MPI's mpirun",
            Self::Hydra => "MPICH's mpirun",
            Self::Slurm => "srun",
            Self::BareSlurm => "srun without --mpi",
            Self::Pmix => "a PMIx launcher",
        })
    }
}

/// What a launcher says of this process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Launch {
    pub launcher: Launcher,
    pub rank: usize,
    /// The number of ranks, where the launcher tells.
    pub size: Option<usize>,
}

impl Launch {
    pub fn detect() -> Option<Self> {
        Self::from_variables(|name| std::env::var(name).ok()?.parse().ok())
    }

    /// How many tasks the launcher has put on this node, where it tells with no help from MPI.
    pub fn tasks_on_node(self) -> Option<usize> {
        let text = |name| std::env::var(name).ok();
        let number = |name| text(name)?.parse().ok();
        let tasks = match self.launcher {
            Launcher::OpenMpi => number("OMPI_COMM_WORLD_LOCAL_SIZE"),
            Launcher::Hydra => number("MPI_LOCALNRANKS"),
            Launcher::Slurm | Launcher::BareSlurm => {
                count_for_node(&text("SLURM_STEP_TASKS_PER_NODE")?, number("SLURM_NODEID")?)
            }
            Launcher::Pmix => None,
        };
        tasks.filter(|&tasks| tasks > 0)
    }

    /// `mpirun` goes first, since inside an allocation its ranks inherit SLURM's variables.
    fn from_variables(number: impl Fn(&str) -> Option<usize>) -> Option<Self> {
        let found = |launcher, rank, size| Some(Self { launcher, rank: number(rank)?, size });
        // A batch script has SLURM_PROCID too, but only a step has this.
        let step_size = number("SLURM_STEP_NUM_TASKS");
        let is_hydra = step_size.is_none() || number("MPI_LOCALNRANKS").is_some();
        let pmi = if is_hydra { Launcher::Hydra } else { Launcher::Slurm };
        let pmix = if step_size.is_some() { Launcher::Slurm } else { Launcher::Pmix };
        found(Launcher::OpenMpi, "OMPI_COMM_WORLD_RANK", number("OMPI_COMM_WORLD_SIZE"))
            .or_else(|| found(pmi, "PMI_RANK", number("PMI_SIZE")))
            .or_else(|| found(pmix, "PMIX_RANK", step_size))
            .or_else(|| {
                found(
                    Launcher::BareSlurm,
                    "SLURM_PROCID",
                    Some(step_size.filter(|&size| size > 1)?),
                )
            })
    }
}

/// Reads a list such as `4(x2),3`, which gives nodes 0 and 1 four tasks each, and node 2 three.
fn count_for_node(list: &str, mut node: usize) -> Option<usize> {
    for item in list.split(',') {
        let (count, nodes) = item.trim_end_matches(')').split_once("(x").unwrap_or((item, "1"));
        match node.checked_sub(nodes.parse().ok()?) {
            Some(further) => node = further,
            None => return count.parse().ok(),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(variables: &[(&str, usize)]) -> Option<(Launcher, usize, Option<usize>)> {
        let number =
            |name: &str| variables.iter().find(|(set, _)| *set == name).map(|&(_, number)| number);
        Launch::from_variables(number).map(|launch| (launch.launcher, launch.rank, launch.size))
    }

    #[test]
    fn a_batch_script_and_a_step_of_one_task_are_plain_processes() {
        assert_eq!(detect(&[]), None);
        assert_eq!(detect(&[("SLURM_PROCID", 0), ("SLURM_NTASKS", 8)]), None);
        assert_eq!(detect(&[("SLURM_PROCID", 0), ("SLURM_STEP_NUM_TASKS", 1)]), None);
    }

    #[test]
    fn slurms_list_gives_each_node_its_tasks() {
        let counts = [0, 1, 2, 3].map(|node| count_for_node("4(x2),3", node));
        assert_eq!(counts, [Some(4), Some(4), Some(3), None]);
    }

    #[test]
    fn the_innermost_launcher_counts() {
        let step = [("SLURM_PROCID", 1), ("SLURM_STEP_NUM_TASKS", 2)];
        let within_step = |more: &[(&str, usize)]| detect(&[&step, more].concat());
        assert_eq!(within_step(&[]), Some((Launcher::BareSlurm, 1, Some(2))));
        assert_eq!(within_step(&[("PMIX_RANK", 1)]), Some((Launcher::Slurm, 1, Some(2))));
        let open_mpi = [("PMIX_RANK", 5), ("OMPI_COMM_WORLD_RANK", 5), ("OMPI_COMM_WORLD_SIZE", 8)];
        assert_eq!(within_step(&open_mpi), Some((Launcher::OpenMpi, 5, Some(8))));
        let hydra = [("PMI_RANK", 5), ("PMI_SIZE", 8), ("MPI_LOCALNRANKS", 4)];
        assert_eq!(within_step(&hydra), Some((Launcher::Hydra, 5, Some(8))));
    }
}
