//! Solving by the literal rules alone.

use std::collections::HashMap;

use perebor_game::{Board, Gain, Scoring, Value};

/// The values of a board and all that can be reached from it, by the literal rules alone.
/// Children come before their parents.
pub fn literal_values<B: Board>(board: &B, scoring: Scoring) -> Vec<(B, Value)> {
    fn solve<B: Board>(
        board: &B,
        scoring: Scoring,
        seen: &mut HashMap<B, Value>,
        all: &mut Vec<(B, Value)>,
    ) -> Value {
        if let Some(&value) = seen.get(board) {
            return value;
        }
        let moves: Vec<_> = board
            .all_moves()
            .iter()
            .map(|step| (solve(&step.next, scoring, seen, all), step.gain))
            .collect();
        let value = value_from_children(&moves, scoring).unwrap_or_else(|| board.end_value());
        seen.insert(board.clone(), value);
        all.push((board.clone(), value));
        value
    }
    let mut all = Vec::new();
    solve(board, scoring, &mut HashMap::new(), &mut all);
    all
}

/// The value of a position from those that its moves leave, unless it has no move.
pub fn value_from_children(children: &[(Value, Gain)], scoring: Scoring) -> Option<Value> {
    let occurs = |value| children.iter().any(|&(child, _)| child == Value(value));
    let best = children.iter().map(|(child, gain)| gain.0 - child.0).max()?;
    Some(Value(match scoring {
        Scoring::Grundy => (0..i16::MAX).find(|&value| !occurs(value))?,
        Scoring::WinLoss => occurs(0).into(),
        Scoring::Margin | Scoring::Race => best,
    }))
}
