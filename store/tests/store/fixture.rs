//! A store written in format 1, which every later version must open. Never regenerate it.

use std::path::Path;
use std::time::Duration;

use perebor_check::{Outcome, Setup};
use perebor_engine::storage::Storage;
use perebor_store::{Answer, Question, Run, State, Store, Task};
use tempfile::tempdir;

use crate::{open, restore, snapshot};

fn stored_run() -> Run {
    let setup = Setup::size("nim", "5").with(|options| options.max_take = Some(3));
    let mut run = Run::new(Task::Solve(Question { setup, value: true, engine: "dfs".into() }));
    run.arguments = ["solve", "nim", "5", "--max-take", "3", "--value"].map(Into::into).into();
    run.folder = "/home/user".into();
    run.state = State::Solved;
    run.cpu_time = Duration::from_millis(1500);
    (run.nodes, run.attempts) = (300, 2);
    run.space = "sample/v1".into();
    run.answer = Some(Answer { outcome: Outcome::Grundy(1), winning_move: Some("1".into()) });
    run
}

#[test]
fn format_1_opens() {
    let folder = tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    restore(&snapshot(&fixture), folder.path());
    for store in [Store::inspect(folder.path()).unwrap(), open(folder.path())] {
        let space = store.space("sample/v1");
        assert_eq!(space.names(b"").unwrap(), [b"large", b"small"]);
        assert_eq!(space.get(b"large").unwrap(), Some(vec![7; 33_000]));
        assert_eq!(space.get(b"small").unwrap(), Some(vec![1, 2, 3]));
        assert_eq!(store.runs(), Ok(vec![stored_run()]));
    }
}
