//! Every kind of step, used rightly and wrongly. Each case adds one entry to an honest proof.
//!
//! The verified checker has no nim, boxes, cram or quad, so each kind of forgery is also made of
//! a set game.

use perebor_check::Verdict::{Lost, Won};
use perebor_check::format::{MAX_DEPTH, Step};
use perebor_check::games::board::Direction;
use perebor_check::games::sets::SetGame;
use perebor_check::games::snake::{Snake, write_safe_path};
use perebor_check::games::{
    boxes::Boxes, colouring::Colouring, nim::Nim, quad::Quad, rectangles::Cram, squares::Squares,
};
use perebor_check::{
    Fault, Goal, Outcome, Reason, RuleFile, Rules, Setup, Statement, Verdict, Winner,
};
use serde_json::{Value, json};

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
    /// The same case in another game, which must fare alike.
    twin: Option<Box<Case>>,
}

impl Case {
    fn new<R: Rules>(setup: Setup, goal: i16, verdict: Verdict, step: &[u8]) -> Self {
        let (mut proof, mut prover) = (honest::<R>(&setup), Honest::<R>::new(&setup));
        let statement = Statement { position: prover.start.clone(), goal: Goal(goal), verdict };
        proof
            .chunks
            .push(vec![OwnedEntry { statement: prover.encode(&statement), step: step.to_vec() }]);
        Self { proof, is_true: prover.holds(&statement).unwrap(), twin: None }
    }

    #[track_caller]
    fn holds(self) -> Proof {
        assert!(self.is_true);
        self.proof.assert_accepted();
        if let Some(twin) = self.twin {
            twin.holds();
        }
        self.proof
    }

    #[track_caller]
    fn fails(self, why: &str) {
        let reason = self.proof.reason().to_string();
        assert!(reason.contains(why), "{reason}");
        if let Some(twin) = self.twin {
            assert_eq!(twin.is_true, self.is_true);
            twin.fails(why);
        }
    }

    /// The statement is false too, so that accepting the step would be a wrong answer.
    #[track_caller]
    fn lies(self, why: &str) {
        assert!(!self.is_true);
        self.fails(why);
    }
}

fn set_game(board: &Value) -> Setup {
    let file = RuleFile::new(json!({"boards": {"any": board}}).to_string());
    Setup::size("game.json", "any").with(|options| options.rule_file = Some(file))
}

/// Nim as a set game, with the same order of moves: a move takes a cell and blocks those above it.
pub fn stacks(heaps: &str) -> Setup {
    let stack = |(heap, size): (usize, &str)| {
        Vec::from_iter((0..size.parse::<u8>().unwrap()).map(|depth| format!("{heap}.{depth}")))
    };
    let stacks: Vec<_> = heaps.split('+').enumerate().map(stack).collect();
    let moves = stacks.iter().flat_map(|cells| {
        (0..cells.len()).map(move |depth| json!({"take": [cells[depth]], "block": cells[..depth]}))
    });
    set_game(&json!({"cells": stacks.concat(), "moves": Value::from_iter(moves)}))
}

/// For the steps that have witnesses, which differ from game to game.
fn only_nim(heaps: &str, goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    Case::new::<Nim>(Setup::size("nim", heaps), goal, verdict, step)
}

fn only_stacks(heaps: &str, goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    Case::new::<SetGame<1>>(stacks(heaps), goal, verdict, step)
}

fn nim(heaps: &str, goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    let twin = Some(Box::new(only_stacks(heaps, goal, verdict, step)));
    Case { twin, ..only_nim(heaps, goal, verdict, step) }
}

fn misere_nim(heaps: &str, goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    let misere = |setup: Setup| setup.with(|options| options.misere = true);
    let twin = Some(Box::new(Case::new::<SetGame<1>>(misere(stacks(heaps)), goal, verdict, step)));
    Case { twin, ..Case::new::<Nim>(misere(Setup::size("nim", heaps)), goal, verdict, step) }
}

/// Whoever takes the one cell wins, and no move would be a draw. So the value is 1.
fn race(goal: i16, verdict: Verdict, step: &[u8]) -> Case {
    let board = json!({
        "cells": ["p"], "moves": [{"take": ["p"]}], "own_to_win": [["p"]], "no_move": "draws",
    });
    Case::new::<SetGame<1>>(set_game(&board), goal, verdict, step)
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
        only_nim("2+1+2", 0, Won, &[PAIRS, 1, 2, 1, 0, 0, 0, SAME, FINISH]).holds(),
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
    race(0, Won, &[FINISH]).fails("only a plain win");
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
    race(1, Won, &[MOVE, 0, END]).holds();
    race(2, Won, &[MOVE, 0, END]).lies("the other way");
    race(i16::MIN, Won, &[MOVE, 0, END]).fails("out of range");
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
    race(2, Lost, &[STRATEGY, END]).holds();
    race(1, Lost, &[STRATEGY, END]).lies("the other way");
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
    // The witness lists the image of each cell. Parts in different places have different bytes.
    only_stacks("1+1", 0, Lost, &[PAIRS, 1, 1, 1, 1, 1, 0, 0, 0]).holds();
    only_stacks("1+1", 0, Lost, &[PAIRS, 1, 1, 0, 0, 0]).fails("differ");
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
    only_stacks("1+1", 0, Lost, &[SAME, 1, 1, 0, CITE]).holds();
    only_stacks("1+1", 0, Lost, &[SAME, 12, CITE]).fails("unknown kind");
    only_stacks("1+1", 0, Won, &[SAME, 1, 1, 0, CITE]).lies("no earlier entry");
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
    race(0, Won, &[OTHER_GOAL, 2, MOVE, 0, END]).holds();
    race(2, Won, &[OTHER_GOAL, 2, MOVE, 0, END]).lies("does not imply");
    race(3, Lost, &[OTHER_GOAL, 4, BOUND]).holds();
    race(1, Lost, &[OTHER_GOAL, 4, BOUND]).lies("does not imply");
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
    race(-1, Won, &[BOUND]).holds();
    race(2, Won, &[BOUND]).lies("do not decide");
    race(2, Lost, &[BOUND]).holds();
    race(1, Lost, &[BOUND]).lies("do not decide");
    nim("1", 0, Won, &[BOUND]).fails("needs numeric values");
    // A win at once is worth 5 here, and none is worth more.
    let quad =
        |goal| Case::new::<Quad>(Setup::position("quad", "XX./X../.O."), goal, Lost, &[BOUND]);
    quad(6).holds();
    quad(5).lies("do not decide");
}

#[test]
fn one_bound_is_no_draw() {
    let at_least_a_draw = race(0, Won, &[MOVE, 0, END]).holds();
    let drawn = at_least_a_draw.changed(|it| it.claims[0].outcome = Outcome::Winner(Winner::Draw));
    assert_eq!(drawn.reason(), Reason::UnprovedClaim);
}

#[test]
fn lemma() {
    let walled = Setup::position("snake", "A..#B.");
    snake(walled.clone(), 2).holds();
    snake(walled.with(|options| options.misere = true), 2).lies("normal play");
    snake(Setup::position("snake", "A..#B.."), 2).lies("too short");
    snake(Setup::position("snake", "A..#B.."), 3).lies("leaves the free cells");
    snake(Setup::position("snake", "A..B"), 2).lies("can reach the path");
    only_nim("1", 0, Won, &[LEMMA]).fails("no steps of its own");
}

#[test]
fn nesting_and_unknown_steps() {
    let nested = |depth| only_nim("1", 0, Won, &[vec![SAME; depth - 1], vec![FINISH]].concat());
    nested(MAX_DEPTH).holds();
    nested(MAX_DEPTH + 1).fails("too deep");
    let identities = |depth| [[SAME, 0].repeat(depth - 1), vec![FINISH]].concat();
    only_stacks("1", 0, Won, &identities(MAX_DEPTH)).holds();
    only_stacks("1", 0, Won, &identities(MAX_DEPTH + 1)).fails("too deep");
    nim("1", 0, Won, &[PAIRS + 1]).fails("unknown step");
}
