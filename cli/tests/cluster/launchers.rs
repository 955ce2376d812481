//! Launchers that this build cannot work with.

use crate::support::{Folder, Ran};

fn under(variables: &[(&str, &str)]) -> Ran {
    let (folder, line) = (Folder::new(), "solve nim 3+5+7");
    let ran = Ran::of(line, folder.command(line).envs(variables.iter().copied()).output().unwrap());
    assert_eq!(folder.path("perebor-store").exists(), !ran.stdout.is_empty(), "{ran:#?}");
    ran
}

#[test]
fn a_launcher_that_cannot_join_the_ranks_is_refused_once() {
    let complaint =
        if cfg!(feature = "mpi") { "cannot find the other ranks" } else { "built without MPI" };
    under(&[("PMI_RANK", "0"), ("PMI_SIZE", "2")]).exits(2).complains(complaint);
    under(&[("SLURM_PROCID", "0"), ("SLURM_STEP_NUM_TASKS", "2")]).exits(2).complains(complaint);
    let second = under(&[("PMI_RANK", "1"), ("PMI_SIZE", "2")]);
    assert_eq!((&*second.stdout, &*second.stderr), ("", ""));
}

#[test]
fn a_batch_script_is_not_a_launcher() {
    under(&[("SLURM_PROCID", "0"), ("SLURM_NTASKS", "4")]).exits(0).prints("first");
}
