//! A list of replies, each of which answers the moves after which it leaves a loss by pieces.

use foldhash::HashSet;

use super::Position;
use super::paths::{Advice, Budget, large_pieces, search};
use super::pieces::Pieces;
use crate::Fault;
use crate::bytes::Reader;
use crate::games::board::Board;

/// The most replies in a list, and the most moves that it may leave unanswered.
const MOST_MOVES: usize = 1 << 14;

struct Reply {
    path: Board,
    /// The pieces that it leaves for the path after it, were it the only move.
    left: Board,
}

/// Reads a list, and gives the results of the moves that it does not answer, in their order.
pub(super) fn unanswered(position: &Position, input: &mut Reader) -> Result<Vec<Position>, Fault> {
    let (points, budget) = (position.points(), Budget::for_each_path());
    let mut replies = Vec::new();
    for _ in 0..input.below(MOST_MOVES + 1)? {
        budget.spend(points)?;
        let path = position.without(Board::EMPTY).read_path(input)?;
        replies.push(Reply { path, left: large_pieces(position.free - path, points + 2) });
    }

    let mut pieces = Pieces::new(points + 2, &budget);
    let (mut seen, mut open) = (HashSet::default(), Vec::new());
    let _ = search(large_pieces(position.free, points), &Budget::new(), &mut |path| {
        if path.point_count() < points {
            return Ok(Advice::Extend);
        }
        let taken = path.points();
        if path.end() < path.start() || seen.contains(&taken) {
            return Ok(Advice::Retreat);
        }
        budget.spend(replies.len() / 4)?;
        for (index, Reply { path, left }) in replies.iter().enumerate() {
            if (*path & taken).is_empty() && pieces.is_lost(*left - taken)? {
                // Moves that follow each other are alike.
                replies[..=index].rotate_right(1);
                return Ok(Advice::Retreat);
            }
        }
        if open.len() == MOST_MOVES {
            return Err(Fault::FalseWitness("too many moves have no reply"));
        }
        seen.insert(taken);
        open.push(position.without(taken));
        Ok(Advice::Retreat)
    })?;
    Ok(open)
}
