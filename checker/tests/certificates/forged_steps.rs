//! Every kind of step, used rightly and wrongly. Each case adds one entry to an honest proof.

use perebor_check::Verdict::{Lost, Won};
use perebor_check::format::{MAX_DEPTH, Step};
use perebor_check::games::board::Direction;
use perebor_check::games::snake::{Snake, write_safe_path};
use perebor_check::games::{
    boxes::Boxes, colouring::Colouring, nim::Nim, quad::Quad, rectangles::Cram, squares::Squares,
};
use perebor_check::{Fault, Goal, Rules, Setup, Statement, Verdict};

use crate::honest::{Honest, honest};
use crate::proof::{OwnedEntry, Proof};

const FINISH: u8 = Step::Finish as u8;
const END: u8 = Step::End as u8;
const CITE: u8 = Step::Cite as u8;
const MOVE: u8 = Step::Move as u8;
const STRATEGY: u8 = Step::Strategy as u8;
const SUM: u8 = Step::Sum as u8;
const SAME: u8 = Step::Same as u8;
const OTHER_GOAL: u8 = Step::OtherGoal as u8;
const BOUND: u8 = Step::Bound as u8;
const LEMMA: u8 = Step::Lemma as u8;
const PAIRS: u8 = Step::Pairs as u8;

/// Proves that a heap of 1 has the value 1.
const ONE: [u8; 3] = [STRATEGY, END, FINISH];

/// A step for a statement about a start position.
struct Case {
    proof: Proof,
    is_true: bool,
}

impl Case {
    fn new<R: Rules>(setup: Setup, goal: i16, verdict: Verdict, step: &[u8]) -> Self {
        let (mut proof, mut prover) = (honest::<R>(&setup), Honest::<R>::new(&setup));
        let statement = Statement { position: prover.start.clone(), goal: Goal(goal), verdict };
        proof
            .chunks
            .push(vec![OwnedEntry { statement: prover.encode(&statement), step: step.to_vec() }]);
        Self { proof, is_true: prover.holds(&statement).unwrap() }
    }

    #[track_caller]
    fn holds(self) -> Proof {
        assert!(self.is_true);
        self.proof.assert_accepted();
        self.proof
    }

    #[track_caller]
    fn fails(self, why: &str) {
        let reason = self.proof.reason().to_string();
        assert!(reason.contains(why), "{reason}");
    }

    /// The statement is false too, so that accepting the step would be a wrong answer.
    #[track_caller]
    fn lies(self, why: &str) {
        assert!(!self.is_true);
        self.fails(why);
    }
}

fn nim(heaps: &str, goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    Case::new::<Nim>(Setup::size("nim", heaps), goal, verdict, step)
}

fn misere_nim(heaps: &str, goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    Case::new::<Nim>(
        Setup::size("nim", heaps).with(|options| options.misere = true),
        goal,
        verdict,
        step,
    )
}

/// Two cells and one edge, so the margin is 2.
fn domino(goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    Case::new::<Boxes>(Setup::size("boxes", "1x2"), goal, verdict, step)
}

fn cram(size: &str, goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    Case::new::<Cram>(Setup::size("cram", size), goal, verdict, step)
}

fn snake(setup: Setup, steps_right: usize) -> Case {
    let mut step = vec![LEMMA];
    write_safe_path(&vec![Direction::Right; steps_right], &mut step);
    Case::new::<Snake>(setup, 0, Won, &step)
}

/// Honest proofs with the steps that the minimax prover has no use for: of nim, and of snake.
pub fn samples() -> [Proof; 4] {
    [
        nim("1+1", 0, Lost, &[&[SUM, 0, 1], &ONE[..], &ONE].concat()).holds(),
        nim("2+1+2", 0, Won, &[PAIRS, 1, 2, 1, 0, 0, 0, SAME, FINISH]).holds(),
        nim("1", 0, Won, &[&[OTHER_GOAL, 2], &ONE[..]].concat()).holds(),
        snake(Setup::position("snake", "A..#B."), 2).holds(),
    ]
}

#[test]
fn finish() {
    nim("2", 0, Won, &[FINISH]).holds();
    nim("1+1", 0, Won, &[FINISH]).lies("no move wins at once");
    misere_nim("1", 0, Won, &[FINISH]).lies("no move wins at once");
    nim("1", 1, Won, &[FINISH]).lies("only a plain win");
    nim("1", 0, Lost, &[FINISH]).lies("only a plain win");
    domino(0, Won, &[FINISH]).fails("only a plain win");
    let squares = |size| Case::new::<Squares>(Setup::size("squares", size), 0, Won, &[FINISH]);
    squares("3x3").holds();
    squares("4x4").fails("no move wins at once");
}

#[test]
fn end() {
    nim("0", 0, Lost, &[END]).holds();
    nim("0", 2, Won, &[END]).holds();
    misere_nim("0", 0, Won, &[END]).holds();
    nim("1", 0, Lost, &[END]).lies("not over");
    nim("0", 2, Lost, &[END]).lies("the other way");
    misere_nim("0", 0, Lost, &[END]).lies("the other way");
}

#[test]
fn one_move() {
    nim("2", 0, Won, &[MOVE, 1, END]).holds();
    nim("2", 0, Won, &[MOVE, 2, END]).fails("not a legal move");
    nim("1+1", 0, Won, &[MOVE, 0, END]).lies("not over");
    nim("1", 0, Lost, &[MOVE, 0, END]).lies("only a win");
    domino(2, Won, &[MOVE, 0, END]).holds();
    domino(3, Won, &[MOVE, 0, END]).lies("the other way");
    domino(i16::MIN, Won, &[MOVE, 0, END]).fails("out of range");
}

#[test]
fn strategy() {
    nim("1+1", 0, Lost, &[STRATEGY, FINISH, FINISH]).holds();
    nim("1+1", 0, Lost, &[STRATEGY, FINISH]).fails(&Fault::Truncated.to_string());
    nim("1+1", 0, Lost, &[STRATEGY, FINISH, FINISH, FINISH]).fails("left over");
    nim("1+1", 0, Won, &[STRATEGY, FINISH, FINISH]).lies("only a loss");
    nim("1", 1, Lost, &ONE).holds();
    // The move from a heap of 2 to a heap of 1 has no answer.
    nim("1", 2, Lost, &ONE).lies(&Fault::Truncated.to_string());
    nim("0", 0, Lost, &[STRATEGY]).holds();
    misere_nim("0", 0, Lost, &[STRATEGY]).lies("the other way");
    domino(3, Lost, &[STRATEGY, END]).holds();
    domino(2, Lost, &[STRATEGY, END]).lies("the other way");
}

#[test]
fn sum() {
    let both_ones = [&[SUM, 0, 1], &ONE[..], &ONE].concat();
    nim("1+1", 0, Lost, &both_ones).holds();
    misere_nim("1+1", 0, Lost, &both_ones).lies("needs Grundy values");
    nim("1+1", 0, Won, &[SUM, 0, 0, END, FINISH]).lies("not over");
    nim("1+1", 0, Lost, &[SUM, 2]).fails("out of range");
    nim("0", 3, Won, &[SUM]).holds();
    nim("0", 0, Won, &[SUM]).lies("add up the other way");
    // All that is left here is one spare move.
    let spare =
        |goal| Case::new::<Colouring>(Setup::position("colouring", "../.#"), goal, Lost, &[SUM]);
    spare(1).holds();
    spare(0).lies("add up the other way");
}

#[test]
fn pairs() {
    const TRANSPOSE: u8 = 4;
    cram("2x3+3x2", 0, Lost, &[PAIRS, 1, 1, 1, TRANSPOSE, 0, 0]).holds();
    cram("2x3+3x2", 0, Lost, &[PAIRS, 1, 1, 0, 0, 0]).fails("differ");
    nim("1+2", 0, Lost, &[PAIRS, 1, 1, 0, 0, 0]).lies("differ");
    nim("1", 0, Lost, &[PAIRS, 1, 0, 0, 0, 0]).lies("out of range");
    misere_nim("1+1", 0, Lost, &[PAIRS, 1, 1, 0, 0, 0]).lies("needs Grundy values");
}

#[test]
fn same() {
    let colouring = |rows| {
        Case::new::<Colouring>(
            Setup::size("colouring", "2x2"),
            0,
            Lost,
            &[SAME, 1, rows, 0x10, CITE],
        )
    };
    colouring(0x01).holds();
    colouring(0x11).fails("not a permutation");
    cram("2x2", 0, Lost, &[SAME, 7, CITE]).holds();
    cram("2x2", 0, Lost, &[SAME, 9, CITE]).fails("no such symmetry");
    cram("2x2", 0, Won, &[SAME, 7, CITE]).lies("no earlier entry");
}

#[test]
fn other_goal() {
    // A signed number is written doubled.
    let by_value = [&[OTHER_GOAL, 2], &ONE[..]].concat();
    nim("1", 5, Won, &by_value).holds();
    nim("1", 1, Won, &by_value).lies("does not imply");
    nim("1", 0, Lost, &by_value).lies("no other goal");
    misere_nim("1", 0, Won, &by_value).lies("no other goal");
    domino(1, Won, &[OTHER_GOAL, 4, BOUND]).holds();
    domino(3, Won, &[OTHER_GOAL, 4, BOUND]).lies("does not imply");
    domino(4, Lost, &[OTHER_GOAL, 6, BOUND]).holds();
    domino(2, Lost, &[OTHER_GOAL, 6, BOUND]).lies("does not imply");
}

#[test]
fn goals_that_mean_nothing() {
    // No smaller heap would need an answer, and no child has the value -1.
    nim("1", -1, Lost, &[STRATEGY, END]).lies("out of range");
    nim("1", 1, Won, &[OTHER_GOAL, 1, STRATEGY, END]).lies("out of range");
    misere_nim("0", 1, Lost, &[END]).fails("out of range");
}

#[test]
fn bound() {
    domino(2, Won, &[BOUND]).holds();
    domino(3, Won, &[BOUND]).lies("do not decide");
    domino(2, Lost, &[BOUND]).lies("do not decide");
    nim("1", 0, Won, &[BOUND]).fails("needs numeric values");
    // A win at once is worth 5 here, and none is worth more.
    let quad =
        |goal| Case::new::<Quad>(Setup::position("quad", "XX./X../.O."), goal, Lost, &[BOUND]);
    quad(6).holds();
    quad(5).lies("do not decide");
}

#[test]
fn lemma() {
    let walled = Setup::position("snake", "A..#B.");
    snake(walled.clone(), 2).holds();
    snake(walled.with(|options| options.misere = true), 2).lies("normal play");
    snake(Setup::position("snake", "A..#B.."), 2).lies("too short");
    snake(Setup::position("snake", "A..#B.."), 3).lies("leaves the free cells");
    snake(Setup::position("snake", "A..B"), 2).lies("can reach the path");
    nim("1", 0, Won, &[LEMMA]).fails("no steps of its own");
}

#[test]
fn nesting_and_unknown_steps() {
    let nested = |depth| nim("1", 0, Won, &[vec![SAME; depth - 1], vec![FINISH]].concat());
    nested(MAX_DEPTH).holds();
    nested(MAX_DEPTH + 1).fails("too deep");
    nim("1", 0, Won, &[PAIRS + 1]).fails("unknown step");
}
