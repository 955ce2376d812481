//! One module for each command.

pub(crate) mod analyse;
pub(crate) mod audit;
pub(crate) mod games;
pub(crate) mod merge;
pub(crate) mod package;
pub(crate) mod play;
pub(crate) mod resume;
pub(crate) mod solve;
pub(crate) mod status;
pub(crate) mod table;
pub(crate) mod upkeep;
pub(crate) mod verify;

use crate::args::Command;
use crate::failure::Failure;
use crate::workshop::Workshop;

pub(crate) fn run(workshop: &Workshop, command: Command) -> Result<(), Failure> {
    match command {
        Command::Games(arguments) => games::run(workshop, &arguments),
        Command::Solve(arguments) => solve::run(workshop, &arguments),
        Command::Table(arguments) => table::run(workshop, &arguments),
        Command::Verify(arguments) => verify::run(workshop, &arguments),
        Command::Analyse(arguments) => analyse::run(workshop, &arguments),
        Command::Play(arguments) => play::run(workshop, &arguments),
        Command::Audit => audit::run(workshop),
        Command::Status => status::run(workshop),
        Command::Resume => resume::run(workshop),
        Command::Merge(arguments) => merge::run(workshop, &arguments),
        Command::Compact => upkeep::compact(workshop),
        Command::Drop(arguments) => upkeep::drop_game(workshop, &arguments),
        Command::PackageFiles(arguments) => package::run(&arguments),
    }
}
