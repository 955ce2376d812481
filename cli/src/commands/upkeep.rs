//! `perebor compact` and `perebor drop`

use serde_json::json;

use crate::failure::Failure;
use crate::workshop::Workshop;
use crate::{output, units};

#[derive(Debug, clap::Args)]
pub(crate) struct DropArguments {
    /// The game, under all its options
    game: String,
}

pub(crate) fn compact(workshop: &Workshop) -> Result<(), Failure> {
    let store = workshop.existing_store()?;
    let before = store.bytes_on_disk()?;
    store.compact()?;
    let after = store.bytes_on_disk()?;
    if workshop.flags.json {
        return output::print_json(&json!({ "bytes_before": before, "bytes_after": after }));
    }
    output::print(format!("compacted from {} to {}", units::bytes(before), units::bytes(after)))
}

pub(crate) fn drop_game(workshop: &Workshop, arguments: &DropArguments) -> Result<(), Failure> {
    let store = workshop.existing_store()?;
    // A store may hold a game that this program lacks, from one that has it.
    let is_stored = store.runs()?.iter().any(|run| run.task.game() == arguments.game);
    let game =
        if is_stored { &arguments.game } else { workshop.games.find(&arguments.game)?.about.name };
    let dropped = store.drop_game(game)?;
    if workshop.flags.json {
        return output::print_json(
            &json!({ "game": game, "spaces": dropped.spaces.len(), "runs": dropped.runs.len() }),
        );
    }
    output::print(format!(
        "dropped {game}: {} key spaces and {} runs; `perebor compact` frees the room",
        dropped.spaces.len(),
        dropped.runs.len()
    ))
}
