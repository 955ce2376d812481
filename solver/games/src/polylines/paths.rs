//! Listing the simple paths in a set of points, each as the set that it takes.

use std::ops::ControlFlow;

use super::points::Points;

/// With more steps than this to go, a walk looks ahead for room, and reports that it is alive.
const SHORT_WALK: u32 = 7;

/// Visits every path of `length` points, at least 2, from one of its ends. A set that can be
/// walked in several ways is visited once for each.
///
/// Long paths can be very hard to find, so `visit` is also called with `None` every few thousand
/// steps, and may break then too.
#[inline]
pub(super) fn each_path<P: Points, B>(
    free: P,
    length: u32,
    visit: &mut impl FnMut(Option<P>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    // A path of even length has one dark end. Otherwise it is walked from its earlier end.
    let is_even = length.is_multiple_of(2);
    let mut ends = free;
    for start in if is_even { free & P::DARK } else { free }.singles() {
        if !is_even {
            ends = ends - start;
        }
        Walk { free, ends }.go_on(start, free - start, length - 1, visit)?;
    }
    ControlFlow::Continue(())
}

/// Some path of `length` points, unless `go_on` fails first.
#[inline]
pub(super) fn find_path<P: Points, E>(
    free: P,
    length: u32,
    go_on: &mut dyn FnMut() -> Result<(), E>,
) -> Result<Option<P>, E> {
    let found = each_path(free, length, &mut |path| match path {
        Some(path) => ControlFlow::Break(Ok(path)),
        None => go_on().map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue),
    });
    found.break_value().transpose()
}

/// The rows and columns, in order, of a path that takes exactly these points.
pub(super) fn route<P: Points>(points: P) -> Option<Vec<(usize, usize)>> {
    fn backwards<P: Points>(heads: P, open: P) -> Option<Vec<(usize, usize)>> {
        if open.is_empty() {
            return Some(Vec::new());
        }
        let is_in_one_piece = heads.flooded(open) == open;
        heads.singles().take_while(|_| is_in_one_piece).find_map(|head| {
            let mut rest = backwards(head.beside() & (open - head), open - head)?;
            rest.extend(head.places());
            Some(rest)
        })
    }
    backwards(points, points)
}

struct Walk<P> {
    free: P,
    /// Where a path may end.
    ends: P,
}

impl<P: Points> Walk<P> {
    fn go_on<B>(
        &self,
        head: P,
        open: P,
        steps: u32,
        visit: &mut impl FnMut(Option<P>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let ahead = head.beside() & open;
        if steps == 1 {
            let path = self.free - open;
            return (ahead & self.ends).singles().try_for_each(|end| visit(Some(path | end)));
        }
        if steps > SHORT_WALK {
            visit(None)?;
            if ahead.flooded(open).len() < steps {
                return ControlFlow::Continue(());
            }
        }
        for next in ahead.singles() {
            self.go_on(next, open - next, steps - 1, visit)?;
        }
        ControlFlow::Continue(())
    }
}
