//! Normal play where at most two moves are left.

use std::ops::ControlFlow;

use super::field::{Field, Horizon};
use super::paths::{each_path, find_path};
use super::points::Points;

/// How many replies the search for a last move remembers.
const REPLIES: usize = 16;

/// A path that leaves the opponent none. `count` is called as work is done, and may stop it.
pub(super) fn last_move<P: Points, E>(
    field: &Field<P>,
    count: &mut dyn FnMut() -> Result<(), E>,
) -> Result<Option<P>, E> {
    if field.horizon <= Horizon::OneMove {
        return find_path(field.free, field.length, count);
    }
    for piece in field.pieces() {
        let elsewhere = field.after(piece);
        if find_path(elsewhere.free, elsewhere.length, count)?.is_some() {
            continue;
        }
        // A last move has to meet every reply that was found to an earlier path.
        let (mut replies, mut oldest) = ([piece; REPLIES], 0);
        let found = each_path(piece, field.length, &mut |path| {
            if path.is_some_and(|path| replies.iter().any(|reply| !reply.meets(path))) {
                return ControlFlow::Continue(());
            }
            until_found(count().and_then(|()| {
                let Some(path) = path else { return Ok(None) };
                let rest = Field::new(piece - path, field.length + 1);
                let Some(reply) = find_path(rest.free, rest.length, count)? else {
                    return Ok(Some(path));
                };
                replies[oldest] = reply;
                oldest = (oldest + 1) % REPLIES;
                Ok(None)
            }))
        });
        if let Some(found) = found.break_value() {
            return found.map(Some);
        }
    }
    Ok(None)
}

/// Ends a listing of paths at a result or an error.
#[inline]
pub(super) fn until_found<T, E>(step: Result<Option<T>, E>) -> ControlFlow<Result<T, E>> {
    step.transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
}
