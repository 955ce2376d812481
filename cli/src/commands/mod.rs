//! One module for each command.

mod analyse;
mod audit;
mod batch;
mod damage;
mod estimate;
mod explain;
mod games;
mod merge;
mod package;
mod play;
mod positions;
mod repair;
mod resume;
mod solve;
mod status;
mod table;
mod trim;
mod upkeep;
mod verify;

use crate::args::Command;
use crate::context::Context;
use crate::failure::Failure;

pub(crate) fn run(context: &Context, command: Command) -> Result<(), Failure> {
    match command {
        Command::Games(arguments) => games::run(context, &arguments),
        Command::Solve(arguments) => solve::run(context, &arguments),
        Command::Batch => batch::run(context),
        Command::Estimate(arguments) => estimate::run(context, &arguments),
        Command::Table(arguments) => table::run(context, &arguments),
        Command::Verify(arguments) => verify::run(context, &arguments),
        Command::Trim(arguments) => trim::run(context, &arguments),
        Command::Analyse(arguments) => analyse::run(context, &arguments),
        Command::Positions(arguments) => positions::run(context, &arguments),
        Command::Explain(arguments) => explain::run(context, &arguments),
        Command::Play(arguments) => play::run(context, &arguments),
        Command::Audit => audit::run(context),
        Command::Status(arguments) => status::run(context, &arguments),
        Command::Resume => resume::run(context),
        Command::Merge(arguments) => merge::run(context, &arguments),
        Command::Compact => upkeep::compact(context),
        Command::Repair => repair::run(context),
        Command::Drop(arguments) => upkeep::drop_game(context, &arguments),
        Command::PackageFiles(arguments) => package::run(&arguments),
    }
}
