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

fn task(number: &'static str) -> [(&'static str, &'static str); 2] {
    [("SLURM_PROCID", number), ("SLURM_STEP_NUM_TASKS", "2")]
}

#[test]
fn every_task_of_a_step_runs_a_command_that_needs_no_ranks() {
    let folder = Folder::new();
    folder.json("solve nim 3 --certificate c.cert");
    for plugin in [&[][..], &[("PMIX_RANK", "1")]] {
        let variables = [&task("1"), plugin].concat();
        for line in ["games", "verify c.cert", "status", "--help", "--version"] {
            assert_eq!(folder.run_with(&variables, line).exits(0).stdout, folder.run(line).stdout);
        }
        folder.run_with(&variables, "verify absent.cert").exits(2);
        folder.run_with(&variables, "solve nim 3 --frob").exits(2).complains("--frob");
    }
}

#[test]
fn a_task_farm_is_refused_until_it_opts_out_and_then_has_a_store_for_each_task() {
    let folder = Folder::new();
    for number in ["0", "1"] {
        let refused = folder.run_with(&task(number), "solve nim 3").exits(2);
        refused.complains("--independent").complains("PEREBOR_INDEPENDENT");
    }
    folder.run_with(&task("0"), "solve nim 1+1 --independent").exits(0).prints("second");
    let opted_out = [&task("1")[..], &[("PEREBOR_INDEPENDENT", "1")]].concat();
    folder.run_with(&opted_out, "solve circle 9 --time-limit 0").exits(75);
    let status = folder.json("status");
    assert_eq!((&status["stores"], status["runs"].as_array().unwrap().len()), (&2.into(), 2));
    folder.run_with(&opted_out, "resume").exits(0).prints("circle 9");
    for (store, made) in [("own", "own"), ("s{rank}", "s1")] {
        folder.run_with(&opted_out, &format!("solve nim 3 --store {store}")).exits(0);
        assert!(folder.path(made).join("db").is_dir());
    }
}

#[test]
fn independent_tasks_share_the_memory_of_their_node() {
    let node =
        [("SLURM_STEP_TASKS_PER_NODE", "2"), ("SLURM_NODEID", "0"), ("SLURM_MEM_PER_NODE", "800")];
    let line = "solve nim 3 --independent --no-store --json";
    let result = Folder::new().run_with(&[&task("1")[..], &node].concat(), line).exits(0).json();
    assert_eq!(result["memory_limit_bytes"], 300 << 20);
}

#[cfg(feature = "mpi")]
#[test]
fn ranks_must_ask_one_question_unless_they_opt_out_or_need_no_ranks() {
    let folder = Folder::new();
    let run = |lines: [&str; 2]| crate::mpirun::Job::start_each(&folder, &lines).finish();
    for other in ["solve nim 1+1", "games", "solve nim 3 --frob"] {
        let refused = run(["solve nim 3", other]).exits(2).complains(other);
        assert_eq!((&*refused.stdout, refused.stderr.matches("--independent").count()), ("", 1));
    }
    let farm = run(["solve nim 3 --independent", "solve nim 1+1 --independent"]).exits(0);
    farm.prints("first player wins").prints("second player wins");
    run(["games nim", "games snake"]).exits(0).prints("nim").prints("snake");
    let unlike = ["solve nim 3+4 --json --threads 1", "solve nim 3+4 --memory 200M --store other"];
    assert_eq!(run(unlike).exits(0).json()["ranks"], 2);
    assert_eq!(run(["compact --json"; 2]).exits(0).stdout.lines().count(), 1);
}
