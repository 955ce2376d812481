//! A set game's rule file in the store, so that a run goes on whatever becomes of the file.

use perebor_engine::storage::{KeySpaces, RULE_FILES, StorageError};
use perebor_solver::{Board, Position, RuleBook, Ruleset, Setup};
use perebor_store::{Run, Store, Task};

use crate::failure::Failure;

/// The option by which a run's record names its rule file, and so differs from that of another.
const OPTION: &str = "rule-file";

/// The setup by which the store knows the runs of a position.
pub(crate) fn recorded_setup(mut setup: Setup) -> Setup {
    match setup.options.rule_file.take() {
        Some(file) => setup.with_option(OPTION, file.short_digest()),
        None => setup,
    }
}

pub(crate) fn keep(store: &Store, position: &Position) -> Result<(), StorageError> {
    let Some(file) = position.setup().options.rule_file else { return Ok(()) };
    let (storage, name) =
        (store.storage(&position.key_space())?, RULE_FILES.to_owned() + file.sha256());
    if storage.names(name.as_bytes())?.is_empty() {
        storage.put(name.as_bytes(), file.text().as_bytes())?;
    }
    Ok(())
}

/// `None` unless the run is of a set game.
pub(crate) fn of(store: &Store, run: &Run) -> Result<Option<Ruleset>, Failure> {
    let Task::Solve(question) = &run.task else { return Ok(None) };
    let Setup { game, options, .. } = &question.setup;
    let Some(digest) = options.named.get(OPTION).filter(|_| game.ends_with(".json")) else {
        return Ok(None);
    };
    let storage = store.storage(&run.space)?;
    let names = storage.names(format!("{RULE_FILES}{digest}").as_bytes())?;
    let text = names.first().map(|name| storage.get(name)).transpose()?.flatten();
    let text =
        text.ok_or_else(|| Failure::run("the store has lost its rule file; solve it again"))?;
    Ok(Some(RuleBook::parse_as(&String::from_utf8_lossy(&text), game)?.into()))
}
