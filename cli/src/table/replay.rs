//! The sample game of a row, played again by the literal rules.

use perebor_solver::{Board, Move, Position, Winner};

use super::row::Row;

pub(super) struct Replay {
    pub(super) steps: Vec<Move<Position>>,
    /// `None` if the record ends before the game does.
    pub(super) winner: Option<Winner>,
}

impl Replay {
    /// `None` if a move is not legal. A row with no game has at least its first move.
    pub(super) fn of(row: &Row, position: &Position) -> Option<Self> {
        if !position.is_finite() {
            return row.sample_game.is_none().then_some(Self { steps: Vec::new(), winner: None });
        }
        let names = row.sample_game.as_ref().or(row.best_move.as_ref());
        let (mut board, mut steps) = (position.clone(), Vec::new());
        // Of the player to move.
        let mut lead = 0;
        for name in names.iter().flat_map(|names| names.split_whitespace()) {
            let step = board.move_named(name)?;
            (board, lead) = (step.next.clone(), -lead - i32::from(step.gain.0));
            steps.push(step);
        }
        let winner = board.is_over().then(|| {
            let result = lead + i32::from(board.end_value().0);
            match (result > 0) == steps.len().is_multiple_of(2) {
                _ if result == 0 && position.value_kind().scoring().is_numeric() => Winner::Draw,
                true => Winner::First,
                false => Winner::Second,
            }
        });
        Some(Self { steps, winner })
    }
}
