//! The order in which moves are tried, and what it learns.

use std::array::from_fn;

use serde::Deserialize;

use super::cells::{Cell, Cells, Rectangle};
use super::places::Places;
use super::row::Row;
use crate::common::weights::Fitted;

pub(super) static WEIGHTS: Fitted<Weights> =
    Fitted::new("PEREBOR_WEIGHTS_SQUARES", include_str!("weights.json"));

/// A score shares a word with its move.
const TOP_SCORE: u32 = u16::MAX as u32;

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Weights {
    /// The score that a move approaches by winning time after time.
    full_credit: i16,
    /// Each result moves the credit one of so many steps of the way to its end.
    credit_steps: i16,
    /// The score for each place that a move takes from the opponent.
    place_score: i16,
    /// How far along a diagonal the first two moves are sought.
    opening: f64,
}

impl Weights {
    /// The first moves to try on a fresh board. Where the first player wins, a cell of the diagonal
    /// usually does it: it spoils a corner for the last square.
    pub(super) fn openings(&self, board: Rectangle) -> impl Iterator<Item = Cell> {
        self.diagonal_steps(board).map(move |step| cell(board.top + step, board.left + step))
    }

    /// The second moves to try when the killer fails. They spoil any corner in the same way.
    pub(super) fn replies(&self, frame: Rectangle) -> impl Iterator<Item = Cell> {
        self.diagonal_steps(frame).flat_map(move |step| {
            let (top, bottom) = (frame.top + step, frame.bottom - step);
            let (left, right) = (frame.left + step, frame.right - step);
            [cell(bottom, right), cell(top, left), cell(bottom, left), cell(top, right)]
        })
    }

    /// The distances from a corner up to the middle, the likeliest first.
    fn diagonal_steps(&self, frame: Rectangle) -> impl Iterator<Item = i32> {
        let length = (frame.bottom - frame.top).min(frame.right - frame.left) + 1;
        let distance = |step: &i32| (f64::from(*step) - self.opening * f64::from(length)).abs();
        let mut steps: Vec<i32> = (0..=length / 2).collect();
        steps.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        steps.into_iter()
    }
}

fn cell(row: i32, column: i32) -> Cell {
    Cell { row: row as u8, column: column as u8 }
}

#[inline]
fn positive(weight: i16) -> u32 {
    weight.max(1) as u32
}

/// What is known of the squares of one side.
#[derive(Clone)]
struct SideHistory<const N: usize> {
    /// The latest winning move.
    killer: Option<Cell>,
    credit: [[u32; N]; N],
}

/// How moves have fared on one thread, by the side of the square.
#[derive(Default)]
pub(super) struct History<const N: usize>(Vec<SideHistory<N>>);

impl<const N: usize> History<N> {
    #[inline]
    fn of_side(&mut self, side: i32) -> &mut SideHistory<N> {
        if self.0.len() <= side as usize {
            self.extend_to(side);
        }
        &mut self.0[side as usize]
    }

    #[cold]
    fn extend_to(&mut self, side: i32) {
        let blank = SideHistory { killer: None, credit: [[0; N]; N] };
        self.0.resize(side as usize + 1, blank);
    }

    #[inline]
    pub(super) fn killer(&mut self, side: i32) -> Option<Cell> {
        self.of_side(side).killer
    }

    #[inline]
    fn credit(&mut self, side: i32, corner: Cell) -> &mut u32 {
        &mut self.of_side(side).credit[usize::from(corner.row)][usize::from(corner.column)]
    }

    #[inline]
    pub(super) fn won(&mut self, weights: &Weights, side: i32, corner: Cell) {
        self.of_side(side).killer = Some(corner);
        let credit = self.credit(side, corner);
        *credit +=
            positive(weights.full_credit).saturating_sub(*credit) / positive(weights.credit_steps);
    }

    #[inline]
    pub(super) fn failed(&mut self, weights: &Weights, side: i32, corner: Cell) {
        let credit = self.credit(side, corner);
        *credit -= *credit / positive(weights.credit_steps);
    }

    /// `N`, and then for each side: the killer's number or `N * N`, and the credits.
    pub(super) fn write(&self, words: &mut Vec<u64>) {
        let number = |cell: Cell| usize::from(cell.row) * N + usize::from(cell.column);
        words.push(N as u64);
        for SideHistory { killer, credit } in &self.0 {
            words.push(killer.map_or(N * N, number) as u64);
            words.extend(credit.as_flattened().iter().map(|&credit| u64::from(credit)));
        }
    }

    pub(super) fn read(words: &[u64]) -> Option<Self> {
        let side = |words: &[u64]| {
            let killer = Some(words[0] as usize).filter(|&number| number < N * N);
            let credit = |row, column| TOP_SCORE.min(words[1 + row * N + column] as u32);
            SideHistory {
                killer: killer.map(|at| Cell { row: (at / N) as u8, column: (at % N) as u8 }),
                credit: from_fn(|row| from_fn(|column| credit(row, column))),
            }
        };
        Some(Self(words.strip_prefix(&[N as u64])?.chunks_exact(1 + N * N).map(side).collect()))
    }

    /// Scores moves by their credit and by how many of the opponent's places they take.
    pub(super) fn rank<R: Row>(
        &mut self,
        weights: &Weights,
        moves: &Cells<R, N>,
        next: &Places<R, N>,
    ) -> Ranking<N> {
        let mut ranking = Ranking { scores: [[0; N]; N], rows: 0..0 };
        let Some(frame) = moves.frame() else { return ranking };
        let side = next.side - 1;
        let windows: [R; N] = from_fn(|column| {
            let corner = Cell { row: 0, column: column as u8 };
            R::low_bits(Rectangle::at(corner).meeting_all(side, next.side).columns())
        });
        let in_windows = |row: i32| {
            let bits = next.corners.0.get(row as usize).copied().unwrap_or(R::NONE);
            windows.map(|window| (window & bits).into().count_ones())
        };
        let mut taken = [0; N];
        for row in (frame.top - side).max(0)..frame.top + side - 1 {
            taken.iter_mut().zip(in_windows(row)).for_each(|(sum, more)| *sum += more);
        }
        let (credit, place_score) = (&self.of_side(side).credit, positive(weights.place_score));
        ranking.rows = frame.top as usize..frame.bottom as usize + 1;
        for row in ranking.rows.clone() {
            let (entering, leaving) =
                (in_windows(row as i32 + side - 1), in_windows(row as i32 - side));
            for column in 0..N {
                taken[column] += entering[column];
                let score = TOP_SCORE.min(1 + credit[row][column] + place_score * taken[column]);
                ranking.scores[row][column] = score << 16 | (row << 8 | column) as u32;
                taken[column] -= leaving[column];
            }
        }
        ranking
    }
}

/// A score for each move of a position, as `score:16 row:8 column:8`.
pub(super) struct Ranking<const N: usize> {
    scores: [[u32; N]; N],
    rows: std::ops::Range<usize>,
}

impl<const N: usize> Ranking<N> {
    /// The best of some of the ranked moves.
    #[inline]
    pub(super) fn best<R: Row>(&self, moves: &Cells<R, N>) -> Option<Cell> {
        let mut best = [0; N];
        for row in self.rows.clone() {
            let (scores, open) = (&self.scores[row], moves.0[row]);
            for column in 0..N {
                let is_open = open & R::low_bits(1 << column) != R::NONE;
                best[column] = best[column].max(if is_open { scores[column] } else { 0 });
            }
        }
        let best = best.into_iter().fold(0, u32::max);
        (best > 0).then_some(Cell { row: (best >> 8) as u8, column: best as u8 })
    }
}
