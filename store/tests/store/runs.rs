use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::time::Duration;

use perebor_check::{Outcome, Setup, Winner};
use perebor_engine::storage::Storage;
use perebor_store::{Answer, Progress, Question, Run, State, Store, StoreError, Task};
use tempfile::tempdir;

use crate::open;

fn task(setup: Setup, engine: &str) -> Task {
    Task::Solve(Question { setup, value: true, engine: engine.into() })
}

fn solved(size: &str, engine: &str, outcome: Outcome) -> Run {
    let mut run = Run::new(task(Setup::size("nim", size), engine));
    run.state = State::Solved;
    run.answer = Some(Answer { outcome, winning_move: None });
    run
}

#[test]
fn every_field_survives_and_every_option_makes_another_run() {
    let plain = || Setup::size("nim", "3");
    let setups = [
        plain(),
        Setup::position("nim", "3"),
        plain().with(|options| options.misere = true),
        plain().with(|options| options.upright = true),
        plain().with(|options| options.max_take = Some(0)),
        plain().with(|options| options.next = Some(0)),
        plain().with(|options| options.drawn = Some(String::new())),
    ];
    let outcomes = [Winner::First, Winner::Second, Winner::Draw].map(Outcome::Winner).into_iter();
    let outcomes =
        outcomes.chain([Outcome::Grundy(0), Outcome::Margin(-3), Outcome::WinInPlies(9)]);
    let sweep = Task::Sweep { game: "nim".into(), label: "1..3".into() };
    let tasks = setups.map(|setup| task(setup, "dfs")).into_iter().chain([sweep]);
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    for (count, (task, outcome)) in (1..).zip(tasks.zip(outcomes.cycle())) {
        let mut run = Run::new(task);
        assert_eq!(store.run(&run.task), Ok(None));
        run.arguments = vec!["solve".into(), OsString::from_vec(vec![0xff])];
        run.folder = "/home/игра".into();
        run.state = State::Solved;
        run.cpu_time = Duration::from_millis(1234);
        (run.nodes, run.attempts, run.positions) = (u64::MAX, 2, 3);
        run.progress = Progress { phase: "layers".into(), done: 4, total: 5 };
        run.space = "nim/v1".into();
        run.answer = Some(Answer { outcome, winning_move: Some("take 1".into()) });
        store.put_run(&run).unwrap();
        let reader = Store::inspect(folder.path()).unwrap();
        assert_eq!(reader.runs().unwrap().len(), count);
        assert_eq!(reader.run(&run.task), Ok(Some(run)));
    }
}

#[test]
fn a_record_too_long_to_read_back_is_not_written() {
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    let mut run = solved("3", "dfs", Outcome::Grundy(3));
    run.arguments = vec!["x".repeat(5 << 20).into()];
    assert!(store.put_run(&run).is_err());
    assert_eq!(store.runs(), Ok(vec![]));
}

#[test]
fn a_reader_sees_the_live_writer_and_its_run() {
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    let reader = Store::inspect(folder.path()).unwrap();
    assert_eq!(reader.writer().unwrap().process, Some(std::process::id()));
    let id = task(Setup::size("nim", "3"), "dfs").id();
    store.announce(Some(id)).unwrap();
    assert_eq!(reader.writer().unwrap().run, Some(id));
    drop(store);
    assert_eq!(reader.writer(), None);
    let _next_writer = open(folder.path());
    assert_eq!(reader.writer().unwrap().run, None);
}

#[test]
fn dropping_a_game_spares_the_others() {
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    for space in ["nim/v1", "nim/v1/misere", "nimble/v1"] {
        store.space(space).put(b"facts", b"12345").unwrap();
    }
    let kept = Run::new(task(Setup::size("nimble", "3"), "dfs"));
    store.put_run(&kept).and(store.put_run(&solved("3", "dfs", Outcome::Grundy(3)))).unwrap();
    let dropped = store.drop_game("nim").unwrap();
    assert_eq!((dropped.spaces.len(), dropped.runs.len()), (2, 1));
    let spaces = store.spaces().unwrap().into_iter().map(|it| (it.name, it.blobs, it.bytes));
    assert_eq!(spaces.collect::<Vec<_>>(), [("nimble/v1".to_owned(), 1, 5)]);
    assert_eq!(store.space("nim/v1").get(b"facts"), Ok(None));
    assert_eq!(store.runs(), Ok(vec![kept]));
}

#[test]
fn merging_prefers_solved_runs_and_stops_on_a_contradiction() {
    let folders = [tempdir().unwrap(), tempdir().unwrap()];
    let (ours, theirs) = (open(folders[0].path()), open(folders[1].path()));
    let three = solved("3", "dfs", Outcome::Grundy(3));
    ours.put_run(&Run::new(three.task.clone())).and(theirs.put_run(&three)).unwrap();
    theirs.put_run(&solved("3", "pns", Outcome::Winner(Winner::First))).unwrap();
    assert_eq!(ours.merge_runs(&theirs), Ok(2));
    assert_eq!(ours.merge_runs(&theirs), Ok(0));
    assert_eq!(ours.run(&three.task), Ok(Some(three)));

    theirs.put_run(&solved("3", "retro", Outcome::Grundy(2))).unwrap();
    assert!(matches!(ours.merge_runs(&theirs), Err(StoreError::Contradiction { .. })));
    assert_eq!(ours.runs().unwrap().len(), 2);
}
