//! The booklet's strategy for quad on the infinite grid.
//!
//! After the moves 0, 1 and 2, the reply may be anywhere in the plane. The strategy meets all but
//! a few replies with one forcing line or its mirror image, and only finitely many points can
//! disturb either of those. So the two lines and a finite list of replies cover every opponent.

use perebor_check::games::quad::forcing::{Point, exceptions, replay};

use crate::{Claim, Counterexample, Source};

const THIRD: Point = Point::whole(2, 0);
/// The replies that the strategy singles out, in halves, each also in mirror image.
const NAMED_REPLIES: [(i16, i16); 3] = [(2, 2), (1, 1), (3, 1)];

pub(crate) const CLAIMS: &[Claim] = &[Claim {
    game: "quad",
    source: Source::Booklet,
    statement: "The booklet's forcing lines win the infinite grid with the first player's fifth point",
    range: "every reply in the plane, by a finite case split",
    test: || test(strategy),
}];

/// The first player's next two points, for a reply given in halves.
fn strategy((re, im): (i64, i64)) -> [Point; 2] {
    let side = if im < 0 { -1 } else { 1 };
    let line = match (re, im.abs()) {
        (2, 2) => [(2, -2), (2, 2)],
        (1 | 3, 1) => [(1, 1), (2, 2)],
        _ => [(1, -1), (2, -2)],
    };
    line.map(|(re, im)| Point::whole(re, side * im))
}

fn test(strategy: fn((i64, i64)) -> [Point; 2]) -> Result<(), Counterexample> {
    let mut replies = Vec::new();
    for side in [1, -1] {
        let general = strategy((0, 1000 * i64::from(side)));
        wins(None, general)?;
        replies.extend(
            exceptions(THIRD, &general)
                .map_err(|fault| Counterexample::without_line("inf", fault.to_string()))?,
        );
        replies.extend(NAMED_REPLIES.map(|(re, im)| Point::halves(re, side * im)));
    }
    replies.into_iter().try_for_each(|reply| wins(Some(reply), strategy(reply.doubled())))
}

/// A line of two points follows the first two, and the fifth completes the square.
fn wins(reply: Option<Point>, line: [Point; 2]) -> Result<(), Counterexample> {
    let Err(fault) = replay(THIRD, reply, &line) else { return Ok(()) };
    let name = |point: Point| {
        format!("{}{:+}i", point.doubled().0 as f64 / 2.0, point.doubled().1 as f64 / 2.0)
    };
    let reply = reply.map_or("anywhere".to_owned(), name);
    let line =
        ["0".into(), "1".into(), name(THIRD), reply, name(line[0]), "forced".into(), name(line[1])];
    Err(Counterexample { size: "inf".into(), line: line.into(), reason: fault.to_string() })
}

#[test]
fn the_general_line_alone_is_not_enough() {
    assert!(test(|(_, im)| strategy((100, im))).is_err());
}
