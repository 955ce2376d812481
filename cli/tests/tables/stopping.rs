//! Time limits, signals and resuming.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use crate::sheet::{Sheet, sweep};
use crate::support::{Folder, Ran};

#[test]
fn an_entry_out_of_time_stays_open_and_the_sweep_goes_on() {
    let folder = Folder::new();
    // The first is far out of reach. The second has more cells, and is over at once.
    let report =
        sweep(&folder, "cram 9x11,8+8 --time-limit 1s --no-certificates --json").exits(75).json();
    assert_eq!([&report["computed"], &report["open"]], [1, 1]);
    assert_eq!(Sheet::of(&folder, "cram").column("winner"), ["", "second"]);
    folder.run("verify out").exits(0);
}

#[test]
fn a_signal_stops_the_sweep_and_resume_goes_on_from_any_folder() {
    let folder = Folder::new();
    let line = "table colouring 2x3,9x11,11x11 --out out --memory 128M --threads 1 --checkpoint-every 50ms";
    let child = folder.start(line);
    folder.wait_for_run(1000);
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let ran = Ran::of(line, child.wait_with_output().unwrap()).exits(75);
    assert!(!ran.stdout.contains("11x11"), "{ran:?}");
    assert_eq!(Sheet::of(&folder, "colouring").column("status"), ["certified", "open", "open"]);
    folder.run("status").prints("table colouring 2x3,9x11,11x11");

    let resume = format!(
        "resume --store {} --time-limit 50ms --memory 128M",
        folder.path("perebor-store").display()
    );
    let resumed = Folder::new().run(&resume).exits(75).prints("11x11: open (out of time)");
    assert!(!resumed.stdout.contains("2x3"), "{resumed:?}");
    assert_eq!(folder.json("verify out")["verified"], 1);
}

#[test]
fn a_finished_sweep_is_no_open_run() {
    let folder = Folder::new();
    sweep(&folder, "nim 1..2").exits(0);
    folder.run("resume").exits(0).complains("no run is open");
}

/// A stop during the check leaves a whole proof under this name.
#[test]
fn a_waiting_proof_is_checked_before_it_counts() {
    let folder = Folder::new();
    sweep(&folder, "nim 3+5").exits(0);
    let waiting = folder.path("out/certificates/nim/3+5.cert.unchecked");
    let mut proof = fs::read(waiting.with_extension("")).unwrap();
    proof.pop();
    fs::write(&waiting, proof).unwrap();
    fs::remove_file(folder.path("out/nim.csv")).unwrap();

    sweep(&folder, "nim 3+5,3+6").exits(1).complains("REJECTED");
    assert_eq!(Sheet::of(&folder, "nim").column("status"), ["open", "certified"]);
    sweep(&folder, "nim 3+5,3+6").exits(0).prints("2 certified");
}
