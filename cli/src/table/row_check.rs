//! What the rules alone say of a row, with no certificate. `verify` rejects a row that fails here,
//! and a sweep does not publish it.

use perebor_solver::{Board, Engine, Outcome, Position, Ruleset, Solver, ValueKind, Winner};

use super::replay::Replay;
use super::reproducible::Reproducible;
use super::row::{Flaw, NO_WINNING_MOVE, REBUILD, Row, Status};
use crate::words;

/// The position of a row whose cells agree with each other.
pub(super) fn position_of(game: &Ruleset, row: &Row) -> Result<Position, Flaw> {
    row.check()?;
    let position = row.position(game)?;
    if !row.is_of(game) {
        return Err(Flaw::OtherRules);
    }
    let is_normal =
        position.size() == row.size && position.setup().options.to_string() == row.options;
    if is_normal { Ok(position) } else { Err(Flaw::NormalForm) }
}

/// No proof covers a computed result or a sample game, but they must be possible.
pub(super) fn check_by_rules(row: &Row, position: &Position) -> Result<(), Flaw> {
    let replay = Replay::of(row, position).ok_or(Flaw::IllegalSample)?;
    let Some(outcome) = row.outcome() else { return Ok(()) };
    let kind = position.value_kind();
    let is_possible = match outcome {
        Outcome::Winner(winner) => winner != Winner::Draw || kind.scoring().is_numeric(),
        Outcome::Grundy(_) => kind == ValueKind::Nimber,
        Outcome::Margin(_) => kind == ValueKind::Margin,
        Outcome::WinInPlies(_) => kind == ValueKind::Race,
    };
    let is_lost = outcome.winner() == Winner::Second && !kind.scoring().is_numeric();
    let first_step = replay.steps.first().map(|step| &step.name);
    if !is_possible {
        Err(Flaw::ForeignOutcome(format!("\"{}\"", words::outcome(outcome))))
    } else if row.best_move.is_some() && first_step != row.best_move.as_ref() {
        Err(Flaw::SampleStart)
    } else if row.best_move.is_some() && is_lost {
        Err(Flaw::LosingMove)
    } else if replay.winner.is_some_and(|winner| winner != outcome.winner()) {
        Err(Flaw::SampleWinner)
    } else if !are_possible_winning_moves(row, position, outcome.winner()) {
        Err(Flaw::WinningMoves)
    } else {
        check_strategy(row, position)
    }
}

fn are_possible_winning_moves(row: &Row, position: &Position, winner: Winner) -> bool {
    match row.winning_moves.as_deref() {
        None => true,
        Some(NO_WINNING_MOVE) => winner != Winner::First || position.is_over(),
        // Those of a certified row are compared with its claims, which is quicker.
        Some(_) if row.status == Status::Certified => winner == Winner::First,
        Some(names) => {
            winner == Winner::First && names.split(' ').all(|name| position.play(name).is_ok())
        }
    }
}

/// On an infinite board the remarks hold the strategy, which is found again and compared.
fn check_strategy(row: &Row, position: &Position) -> Result<(), Flaw> {
    let Some(remarks) = row.remarks.as_ref().filter(|_| !position.is_finite()) else {
        return Ok(());
    };
    Solver::default().solve(position).map_err(|error| Flaw::Setup(error.to_string()))?;
    if remarks.contains(&position.remarks().join(" ")) { Ok(()) } else { Err(Flaw::Strategy) }
}

/// The columns in which a row that passed [`check_by_rules`] has words that are not perebor's.
pub(super) fn free_text(game: &Ruleset, row: &Row, position: &Position) -> Vec<&'static str> {
    let caveat = game.caveat(&row.size).map(|caveat| caveat.remark.to_owned());
    let remarks = caveat.into_iter().chain(position.remarks()).collect::<Vec<_>>().join(" ");
    let is_rebuilding = |command: &String| {
        let opening = row.command(game);
        let flags = command.strip_prefix(&opening).and_then(|rest| rest.strip_suffix(REBUILD));
        flags
            .map(Reproducible::without_flags)
            .and_then(|flags| flags.split_once(" --engine "))
            .is_some_and(|(depth, engine)| {
                ["", " --value", " --every-move", " --value --every-move"].contains(&depth)
                    && Engine::ALL.iter().any(|known| known.name() == engine)
            })
    };
    let columns = [
        ("remarks", row.remarks.iter().all(|found| *found == remarks)),
        ("rebuild", row.rebuild.iter().all(is_rebuilding)),
    ];
    columns.into_iter().filter_map(|(column, is_ours)| (!is_ours).then_some(column)).collect()
}
