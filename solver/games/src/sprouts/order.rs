//! Guesses at the work that a position needs, from its size and the number of its moves.
//!
//! All weights are in binary digits of work. Nothing here guesses who wins.

use perebor_game::{Goal, Known, ProofNumbers, Value};
use serde::Deserialize;

use super::form::SMALL_REGION_LIVES;
use super::lands::{BOUNDARY, CLOSE, END, Lands, ONE, OPEN, REGION, TWO, ZEROS};
use crate::common::weights::Fitted;

pub(super) static WEIGHTS: Fitted<Weights> =
    Fitted::new("PEREBOR_WEIGHTS_SPROUTS", include_str!("weights.json"));

#[derive(Deserialize)]
pub(super) struct Weights {
    per_zero: f32,
    per_one: f32,
    per_two: f32,
    /// For a spot with two corners on one boundary, which the count of moves overrates.
    per_inner_spot: f32,
    per_corner_of_link: f32,
    per_boundary: f32,
    per_region: f32,
    per_small_region: f32,
    per_life_of_largest_region: f32,
    per_corner_of_longest_boundary: f32,
    per_doubling_of_moves: f32,
    heap_of_one: f32,
    /// Added to the size of a heap of two or more.
    larger_heap: f32,
    win_per_digit: f32,
    win: f32,
    win_per_heap: f32,
    /// Where another value has been ruled out, some of the children are known too.
    win_if_narrowed: f32,
    loss_if_narrowed: f32,
    loss_if_least_value: f32,
}

#[derive(Default)]
struct Region {
    zeros: u16,
    lives: u16,
    boundaries: u16,
    corners: u16,
    /// The sum of the squares of its boundaries' lengths.
    squares: u32,
}

impl Region {
    /// Roughly: its splits, each with every way to share the rest, and its joins.
    #[inline]
    fn moves(&self) -> f32 {
        let shares = (1_u32 << self.boundaries.min(30)) as f32 * f32::from(self.zeros + 1);
        let (corners, squares) = (f32::from(self.corners), self.squares as f32);
        let at_zeros = if self.zeros > 0 { shares / 2.0 + corners } else { 0.0 };
        squares * shares / 4.0 + (corners * corners - squares) / 2.0 + at_zeros
    }
}

fn difficulty(weights: &Weights, lands: &Lands) -> f32 {
    let (mut digits, mut moves, mut most_lives, mut longest) = (0.0, 1.0, 0, 0);
    let (mut region, mut length) = (Region::default(), 0);
    let mut tokens = lands.tokens().iter().copied();
    while let Some(token) = tokens.next() {
        match token {
            END | REGION if region.lives == 0 => {}
            END | REGION => {
                let is_small = region.lives <= SMALL_REGION_LIVES;
                digits +=
                    weights.per_region + if is_small { weights.per_small_region } else { 0.0 };
                moves += region.moves();
                most_lives = most_lives.max(std::mem::take(&mut region).lives);
            }
            BOUNDARY => {
                digits += weights.per_boundary;
                region.boundaries += 1;
                region.corners += length;
                region.squares += u32::from(length).pow(2);
                longest = longest.max(std::mem::take(&mut length));
            }
            ZEROS => {
                region.zeros = tokens.next().unwrap_or(0).into();
                region.lives += 3 * region.zeros;
                digits += weights.per_zero * f32::from(region.zeros);
            }
            corner => {
                let (weight, lives) = match corner {
                    ONE => (weights.per_one, 2),
                    TWO => (weights.per_two, 1),
                    OPEN => (weights.per_inner_spot, 1),
                    CLOSE => (0.0, 0),
                    _ => (weights.per_corner_of_link, 1),
                };
                digits += weight;
                region.lives += lives;
                length += 1;
            }
        }
    }
    digits
        + weights.per_life_of_largest_region * f32::from(most_lives)
        + weights.per_corner_of_longest_boundary * f32::from(longest)
        + weights.per_doubling_of_moves * f32::log2(moves)
}

/// A loss needs the value to be the heap, and large values are rare.
fn heap_digits(weights: &Weights, Goal(heap): Goal) -> f32 {
    match heap {
        0 => 0.0,
        1 => weights.heap_of_one,
        _ => f32::from(heap) + weights.larger_heap,
    }
}

/// The square root of the work, so that the largest positions fit.
pub(super) fn effort(weights: &Weights, lands: &Lands, goal: Goal) -> i64 {
    ((difficulty(weights, lands) + heap_digits(weights, goal)) / 2.0 + 10.0).exp2() as i64
}

pub(super) fn proof_numbers(
    weights: &Weights,
    lands: &Lands,
    known: Known,
    goal: Goal,
) -> ProofNumbers {
    let difficulty = difficulty(weights, lands);
    // A win needs one move, and a heap offers more.
    let mut to_win = weights.win_per_digit * difficulty
        + weights.win
        + weights.win_per_heap * f32::from(goal.0.min(2));
    let mut to_lose = difficulty + heap_digits(weights, goal);
    if !known.allows(Value(0)) || !known.allows(Value(1)) {
        to_win += weights.win_if_narrowed;
        to_lose += if known.low() == goal.0 && goal.0 > 0 {
            weights.loss_if_least_value
        } else {
            weights.loss_if_narrowed
        };
    }
    ProofNumbers { to_win: to_win.exp2(), to_lose: to_lose.exp2() }
}
