//! Quad on the infinite grid.

use perebor_check::bytes::Reader;
use perebor_check::games::quad::forcing::{Line, Plan, Point, exceptions, replay};
use perebor_check::games::quad::{InfiniteQuad, Plane};
use perebor_check::{Fault, Goal, Rules, Statement, Verdict};

use crate::common::children;

const THIRD: Point = Point::whole(2, 0);

fn line(points: &[(i16, i16)]) -> Line {
    points.iter().map(|&(re, im)| Point::whole(re, im)).collect()
}

/// The line that the tournament's booklet gives for a reply.
fn booklet_line(reply: Point) -> Line {
    let (re, im) = reply.doubled();
    let up = if im < 0 { -1 } else { 1 };
    match (re, im.abs()) {
        (2, 2) => line(&[(2, -2 * up), (2, 2 * up)]),
        (1 | 3, 1) => line(&[(1, up), (2, 2 * up)]),
        _ => line(&[(1, -up), (2, -2 * up)]),
    }
}

pub fn booklet_plan() -> Plan {
    let general = line(&[(1, -1), (2, -2)]);
    let replies = exceptions(THIRD, &general).unwrap();
    let cases = replies.into_iter().map(|reply| (reply, booklet_line(reply))).collect();
    Plan { third: THIRD, general, cases }
}

fn holds(position: Plane, goal: i16, verdict: Verdict, plan: &Plan) -> bool {
    let mut witness = Vec::new();
    plan.write(&mut witness);
    let statement = Statement { position, goal: Goal(goal), verdict };
    InfiniteQuad.lemma(&statement, &mut Reader::new(&witness)) == Ok(Vec::new())
}

fn nearby_replies() -> impl Iterator<Item = Point> {
    let taken = [Point::whole(0, 0), Point::whole(1, 0), THIRD];
    (-20..=20)
        .flat_map(|re| (-20..=20).map(move |im| Point::halves(re, im)))
        .filter(move |reply| !taken.contains(reply))
}

#[test]
fn the_booklet_wins_in_exactly_nine_plies() {
    let plan = booklet_plan();
    assert_eq!(plan.check(), Ok(9));
    assert_eq!(InfiniteQuad.win_value(&Plane::Empty, 9), Some(991));
    for goal in [i16::MIN, 0, 1, 991, 992, i16::MAX] {
        assert_eq!(holds(Plane::Empty, goal, Verdict::Won, &plan), goal <= 991);
        assert_eq!(holds(Plane::Empty, goal, Verdict::Lost, &plan), goal > 991);
    }
    for reply in nearby_replies() {
        assert_eq!(replay(THIRD, Some(reply), &booklet_line(reply)), Ok(()), "{reply:?}");
    }
}

#[test]
fn the_general_line_has_nine_exceptions() {
    let on_the_line = line(&[(1, -1), (1, 1), (2, -2), (0, -2), (3, -1)]);
    let corners = [(0, 2), (4, 2), (1, 1), (3, 1)].map(|(re, im)| Point::halves(re, im));
    let expected = on_the_line.into_iter().chain(corners).collect();
    assert_eq!(exceptions(THIRD, &booklet_plan().general), Ok(expected));
}

#[test]
fn only_an_exception_can_spoil_a_line() {
    let points: Vec<_> = (0..49).map(|at| Point::whole(at / 7 - 2, at % 7 - 3)).collect();
    let mut lengths = Vec::new();
    for &first in &points {
        for &second in &points {
            let longer = points.iter().map(|&last| vec![first, second, last]);
            for line in longer.chain([vec![first, second]]) {
                let Ok(exceptions) = exceptions(THIRD, &line) else { continue };
                lengths.push(line.len());
                for reply in nearby_replies().filter(|reply| !exceptions.contains(reply)) {
                    assert_eq!(replay(THIRD, Some(reply), &line), Ok(()), "{line:?} {reply:?}");
                }
            }
        }
    }
    assert!(lengths.contains(&2) && lengths.contains(&3));
}

#[test]
fn forged_plans_are_refused() {
    let plan = booklet_plan();
    for case in 0..plan.cases.len() {
        let mut short = plan.clone();
        short.cases.remove(case);
        assert!(!holds(Plane::Empty, 1, Verdict::Won, &short));
    }
    let handed_over = replay(THIRD, Some(Point::halves(1, 1)), &plan.general);
    assert_eq!(handed_over, Err(Fault::FalseWitness("the opponent completes a square first")));
    let mut stubborn = plan.clone();
    stubborn.cases.iter_mut().for_each(|(_, line)| line.clone_from(&plan.general));
    assert!(stubborn.check().is_err());

    for general in [
        line(&[]),
        line(&[(1, -1)]),
        line(&[(1, -1), (1, 1)]),
        line(&[(1, -1), (1, -1)]),
        line(&[(5, 7), (1, -1), (2, -2)]),
        line(&[(1, -1), (2, -2), (0, -2)]),
    ] {
        assert!(replay(THIRD, None, &general).is_err(), "{general:?}");
    }
    for third in [Point::whole(0, 0), Point::whole(1, 0), Point::halves(1, 1)] {
        assert_eq!(Plan { third, ..plan.clone() }.check(), Err(Fault::IllegalMove));
    }
}

#[test]
fn no_step_but_the_lemma_decides_anything() {
    for plane in [Plane::Empty, Plane::Opened] {
        assert_eq!(children(&InfiniteQuad, &plane), [(Plane::Opened, 0)]);
        assert_eq!(InfiniteQuad.is_over(&plane), Ok(false));
        assert_eq!(InfiniteQuad.has_finish(&plane), Ok(false));
        assert_eq!(InfiniteQuad.bounds(&plane), (i16::MIN, i16::MAX));
        assert!(InfiniteQuad.play(&plane, &mut Reader::new(&[0])).is_err());
        assert!(InfiniteQuad.same(&plane, &mut Reader::new(&[0])).is_err());
    }
    assert!(!holds(Plane::Opened, 1, Verdict::Won, &booklet_plan()));
    assert!(!holds(Plane::Opened, 999, Verdict::Lost, &booklet_plan()));
}
