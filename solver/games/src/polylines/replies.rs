//! The list of replies by which a certificate proves a loss.

use std::ops::ControlFlow;

use super::endgame::{last_move, until_found};
use super::field::{Field, Horizon};
use super::order::{MoveStatistics, promote};
use super::paths::each_path;
use super::pieces::LONGEST_PATH;
use super::points::Points;

/// The checker takes no more replies than this, nor more moves that they leave unanswered.
const MOST_MOVES: u32 = 1 << 14;
/// The search for replies cannot be stopped, so it gives up after trying this many.
const MOST_TRIES: u32 = 1 << 22;

/// Something of which there is only so much.
struct Budget(u32);

struct Spent;

impl Budget {
    #[inline]
    fn spend(&mut self) -> Result<(), Spent> {
        self.0 = self.0.checked_sub(1).ok_or(Spent)?;
        Ok(())
    }
}

/// Replies that leave a loss by pieces, one after each move that has any. `None` if there are too
/// many moves. The position must be lost in normal play.
pub(super) fn list<P: Points>(field: &Field<P>, memory: &mut MoveStatistics<P>) -> Option<Vec<P>> {
    if field.length + 2 > LONGEST_PATH {
        return None;
    }
    let (mut moves, mut tries, mut replies) = (Budget(MOST_MOVES), Budget(MOST_TRIES), Vec::new());
    let mut answer = |path: P| {
        moves.spend()?;
        let rest = field.free - path;
        let listed = replies.iter().copied().find(|&reply: &P| {
            !reply.meets(path) && memory.pieces.is_lost(&Field::new(rest - reply, field.length + 2))
        });
        let found = match listed {
            None => new_reply(&field.after(path), memory, &mut tries)?,
            listed => listed,
        };
        if let Some(reply) = found {
            promote(&mut replies, reply, usize::MAX);
        }
        Ok(())
    };
    let listing = each_path(field.free, field.length, &mut |path| match path.map(&mut answer) {
        Some(Err(Spent)) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    // In one order, the lists of similar positions compress better.
    replies.sort_unstable();
    listing.is_continue().then_some(replies)
}

fn new_reply<P: Points>(
    field: &Field<P>,
    memory: &mut MoveStatistics<P>,
    tries: &mut Budget,
) -> Result<Option<P>, Spent> {
    if let Some(path) = memory.instant_win(field) {
        return Ok(Some(path));
    }
    let found = if field.horizon <= Horizon::TwoMoves {
        last_move(field, &mut || tries.spend())?
    } else {
        let found = each_path(field.free, field.length, &mut |path| {
            let wins = path.filter(|&path| memory.pieces.is_lost(&field.after(path)));
            until_found(tries.spend().map(|()| wins))
        });
        found.break_value().transpose()?
    };
    Ok(found.inspect(|&path| memory.won_instantly(path)))
}
