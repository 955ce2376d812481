//! The limits that a scheduler or a shell puts on a process.

use crate::support::Folder;

const MIB: u64 = 1 << 20;

#[test]
fn every_engine_fits_a_limit_on_address_space() {
    for (limit, line) in [
        ("-v", "nim 3"),
        ("-v", "circle 11 --engine dfs --threads 64 --certificate c.cert"),
        ("-v", "colouring 4x5 --engine retro --threads 64"),
        ("-d", "colouring 5x5 --engine pns"),
    ] {
        let (setup, line) = (format!("ulimit {limit} 4000000"), format!("solve {line} --json"));
        let result = Folder::new().run_after(&setup, &line).exits(0).json();
        assert!(result["memory_limit_bytes"].as_u64() < Some(4_000_000 << 10), "{result}");
    }
}

#[test]
fn memory_past_the_limit_is_refused_with_an_amount_that_works() {
    let run = |memory: &str| {
        Folder::new().run_after("ulimit -v 4000000", &format!("solve circle 9 --memory {memory}"))
    };
    let refused = run("8G").exits(2).complains("ulimit -v");
    let most = refused.stderr.split_once("room for ").unwrap().1.split_once("M.").unwrap().0;
    run(&format!("{most}M")).exits(0);
}

#[test]
fn a_search_whose_threads_cannot_start_is_an_error_and_no_stop() {
    // This leaves room for the least table, and none for a stack of 64 MiB.
    let line = "solve circle 9 --no-store --engine dfs --time-limit 60s";
    Folder::new()
        .run_after("ulimit -d 140000", line)
        .exits(1)
        .complains("cannot start a search thread");
}

#[test]
fn the_default_memory_is_three_quarters_of_what_slurm_grants() {
    let memory = |variables: &[(&str, &str)]| {
        let ran = Folder::new().run_with(variables, "solve nim 3 --no-store --json");
        ran.exits(0).json()["memory_limit_bytes"].as_u64().unwrap()
    };
    let per_cpu = ("SLURM_MEM_PER_CPU", "200");
    assert_eq!(memory(&[("SLURM_MEM_PER_NODE", "400")]), 300 * MIB);
    assert_eq!(memory(&[per_cpu, ("SLURM_CPUS_ON_NODE", "4")]), 600 * MIB);
    assert_eq!(
        memory(&[per_cpu, ("SLURM_CPUS_ON_NODE", "4"), ("SLURM_CPUS_PER_TASK", "2")]),
        300 * MIB
    );
    assert_eq!(memory(&[("SLURM_MEM_PER_NODE", "0")]), memory(&[]));
    let over = Folder::new().run_with(&[("SLURM_MEM_PER_NODE", "400")], "solve nim 3 --memory 1G");
    over.exits(0).complains("SLURM grants");
}

#[test]
fn more_stores_are_read_than_could_be_open_at_once() {
    use perebor_engine::storage::Storage;
    use perebor_store::{MIN_MEMORY_BUDGET, Store};

    const STORES: u64 = 12;
    const FILES: u64 = 8;
    let folder = Folder::new();
    let first = folder.json("solve circle 11 --store ranks/rank-0");
    let status = folder.json("status --store ranks");
    for rank in 1..=STORES {
        let store =
            Store::open(folder.path(format!("ranks/rank-{rank}")), MIN_MEMORY_BUDGET).unwrap();
        let space = store.space(status["spaces"][0]["name"].as_str().unwrap());
        for serial in 0..FILES {
            // Facts that rule out no value, in a blob file of their own.
            let blob = [0x0101_0000_7fff_8000_u64, 1].map(u64::to_le_bytes).concat().repeat(2100);
            let (writer, length) =
                (u128::from(rank).to_be_bytes(), (blob.len() as u32).to_be_bytes());
            let name = [&b"f\xf8"[..], &writer, &serial.to_be_bytes(), &length].concat();
            space.put(&name, &blob).and_then(|()| space.sync()).unwrap();
        }
    }
    let run = |line| folder.run_after("ulimit -n 64", line).exits(0).json();
    assert!(run("merge ranks --store all --json")["blocks"].as_u64() > Some(STORES * FILES));
    assert_eq!(run("solve circle 11 --store ranks --json")["winner"], first["winner"]);
    assert_eq!(run("status --store ranks --json")["checked"], true);
}
