//! `perebor batch`

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Folder, Ran};

const HARD: &str = "colouring 12x13";

fn batch(folder: &Folder, flags: &str, input: impl AsRef<[u8]>) -> Ran {
    fs::write(folder.path("questions"), input).unwrap();
    let (line, input) = (format!("batch {flags}"), File::open(folder.path("questions")).unwrap());
    Ran::of(&line, folder.command(&line).stdin(input).output().unwrap())
}

fn answers(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

struct Coprocess(Child, BufReader<ChildStdout>);

impl Coprocess {
    fn start(folder: &Folder) -> Self {
        let mut command = folder.command("batch");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    /// Gives the first answer to what it writes.
    fn ask(&mut self, text: &str) -> Value {
        self.0.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
        let mut answer = String::new();
        self.1.read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).unwrap()
    }
}

#[test]
fn each_answer_is_the_object_of_solve() {
    let folder = Folder::new();
    let lines = [
        "cram --position ..#/... --value",
        "colouring --position #../... --engine dfs",
        "nim 3+5 --misere --value",
        "boxes 2x2 --value --engine retro",
        "nim 7+9 --option take=1,3,4 --certificate c.cert",
        "quad 3 --engine pns --json",
        "colouring 4x5 --moves a4,b2",
    ];
    let ran = batch(&folder, "--threads 1", lines.join("\n")).exits(0);
    assert_eq!((answers(&ran).len(), &*ran.stderr), (lines.len(), ""));
    folder.run("verify c.cert").exits(0).prints("nim 7+9");
    assert_eq!(folder.json("status")["runs"], serde_json::json!([]));

    let fields = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    for (line, answer) in lines.iter().zip(answers(&ran)) {
        let line = line.trim_end_matches("--json");
        let alone = folder.json(&format!("solve {line} --threads 1 --no-store"));
        assert_eq!(fields(&answer), fields(&alone), "{line}");
        for field in ["game", "size", "position", "options", "winner", "grundy", "margin", "engine"]
        {
            assert_eq!(answer[field], alone[field], "{line}");
        }
    }
}

#[test]
fn tables_stay_warm_and_the_store_serves_the_next_batch() {
    let (folder, lines) = (Folder::new(), "circle 9\ncram 3x5\n".repeat(2));
    for expected in [[true, true, false, false], [false; 4]] {
        let answers = answers(&batch(&folder, "", &lines).exits(0));
        assert_eq!(answers.iter().map(|answer| answer["nodes"] != 0).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_bad_line_gets_an_error_and_the_answers_stay_in_step() {
    let overlong = format!("nim {}", "1+".repeat(1 << 20));
    let lines: [(&[u8], &str); 16] = [
        (b"", "empty"),
        (b" \t", "empty"),
        (b"nim \xff3", "UTF-8"),
        (b"n\0i\0m\0", "UTF-8"),
        (overlong.as_bytes(), "over 1 MiB"),
        (b"nimm 3", "did you mean nim?"),
        (b"nim", "required"),
        (b"nim '3", "quotes"),
        (b"nim 3 --help", "'--help'"),
        (b"nim 3 --threads=2", "--threads cannot vary by line"),
        (b"nim 3 --no-store", "--no-store cannot vary by line"),
        (b"nim 3 --time-limit soon", "expected a time"),
        (b"nim --position-file -", "holds the questions"),
        (b"nim 3 --certificate questions", "holds the questions"),
        (b"nim 3 --certificate absent/c.cert", "cannot write"),
        (b"quad inf --engine retro", "finite board"),
    ];
    let mut input = Vec::new();
    for (heap, (line, _)) in (1..).zip(lines) {
        input.extend(
            [format!("\u{feff}nim \"{heap}\" --value\r\n").as_bytes(), line, b"\r\n"].concat(),
        );
    }
    let ran = batch(&Folder::new(), "--no-store", input).exits(2);
    let answers = answers(&ran.complains("16 of 32 lines got an error, first line 2: "));
    assert_eq!(answers.len(), 32);
    for ((heap, pair), (_, cause)) in (1..).zip(answers.chunks(2)).zip(lines) {
        assert_eq!((&pair[0]["grundy"], &pair[1]["status"]), (&heap.into(), &"error".into()));
        assert!(pair[1]["error"].as_str().unwrap().contains(cause), "{cause}: {}", pair[1]);
    }
}

#[test]
fn a_time_limit_stops_its_line_or_the_whole_batch() {
    let folder = Folder::new();
    let ran = batch(&folder, "", format!("{HARD} --time-limit 20ms\ncircle 9\n")).exits(75);
    let both = answers(&ran.complains("1 of 2 lines ran out of time"));
    assert_eq!([&both[0]["status"], &both[1]["status"]], ["stopped", "solved"]);

    let ran = batch(&folder, "--time-limit 50ms", format!("{HARD}\nnim 1\n")).exits(75);
    assert!(!ran.complains("line 1 is the one to go on from").stdout.contains("solved"));
}

#[test]
fn a_signal_saves_and_ends_a_coprocess_that_waits_or_works() {
    for (signal, rest) in
        [(Signal::INT, ""), (Signal::TERM, "nim 1"), (Signal::USR1, "colouring 12x13\n")]
    {
        let folder = Folder::new();
        let mut coprocess = Coprocess::start(&folder);
        assert_eq!(coprocess.ask("nim\n")["status"], "error");
        assert_ne!(coprocess.ask(&format!("circle 9\n{rest}"))["nodes"], 0);
        let _still_open = coprocess.0.stdin.take();
        kill_process(Pid::from_child(&coprocess.0), signal).unwrap();
        Ran::of("batch", coprocess.0.wait_with_output().unwrap()).exits(75).complains("line 3 ");
        assert_eq!(folder.json("solve circle 9")["nodes"], 0);
    }
}

#[test]
fn it_ends_when_nobody_reads_its_answers() {
    let folder = Folder::new();
    let Coprocess(mut child, output) = Coprocess::start(&folder);
    drop(output);
    let mut input = child.stdin.take().unwrap();
    while input.write_all(b"nim 3\n").is_ok() {}
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn tables_that_were_closed_for_others_are_in_the_store() {
    let line = |most| format!("nim 9 --option take=1,{most} --value\n");
    let lines: String = (2..102).chain(2..12).map(line).collect();
    let answers = answers(&batch(&Folder::new(), "--memory 128M", lines).exits(0));
    for (first, again) in answers.iter().zip(&answers[100..]) {
        assert!(first["nodes"] != 0 && again["nodes"] == 0 && first["grundy"] == again["grundy"]);
    }
    assert!(answers[109]["peak_memory_bytes"].as_u64().unwrap() < 128 << 20);
}
