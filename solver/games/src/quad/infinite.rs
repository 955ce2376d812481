//! Quad on the infinite grid, where the first player's win is a finite case split.
//!
//! The plane is scaled and turned so that the first two moves are 0 and 1. The winner plays a third
//! point, the opponent replies anywhere, and the winner then makes threat after threat until two
//! stand at once. One such line serves for all replies but a few, and those get lines of their own.

mod plane;

use std::collections::BTreeSet;
use std::fmt;

use perebor_check::games::quad::forcing;
use perebor_game::input::{InputError, visible_chars};
use perebor_game::{Family, Setup, Start};

pub use self::plane::Point;
use self::plane::{completions, square_mates};
use super::Quad;

/// The search gives up on lines longer than this.
const LONGEST_LINE: usize = 4;
/// The third point is sought this far from 0 along each axis.
const THIRD_POINT_REACH: i16 = 3;

/// Whether a setup names the infinite grid of quad, as `inf`, `infinite` or `∞`.
/// That grid takes no options.
pub fn is_infinite(setup: &Setup) -> Result<bool, InputError> {
    let Start::Size(size) = &setup.start else { return Ok(false) };
    let word: String = visible_chars(size).iter().map(|(typed, _)| typed).collect();
    if setup.game != Quad::ABOUT.name
        || !["inf", "infinite", "∞"].contains(&word.trim().to_lowercase().as_str())
    {
        return Ok(false);
    }
    Quad::ABOUT.check(&setup.options)?;
    if setup.options.upright {
        return Err(InputError::invalid(
            "quad inf does not take --upright: its proof turns the plane, which needs tilted squares",
        ));
    }
    Ok(true)
}

/// The infinite grid in normal form.
pub fn setup() -> Setup {
    Setup::size(Quad::ABOUT.name, "inf")
}

/// The winner's moves after the opponent's reply. The opponent blocks all but the last.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub moves: Vec<Point>,
    pub blocks: Vec<Point>,
    /// The threats that the last move makes, at least two.
    pub threats: Vec<Point>,
}

/// A win for the first player. It prints as a strategy that a person can follow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    /// The winner's second move.
    pub third: Point,
    /// The line for every reply that is not among the cases.
    pub general: Line,
    pub cases: Vec<(Point, Line)>,
    /// The positions that the search expanded.
    pub nodes: u64,
}

impl Solution {
    /// The moves by both players up to the win, in the longest line.
    pub fn plies(&self) -> u16 {
        let lines = self.cases.iter().map(|(_, line)| line).chain([&self.general]);
        // Four plies come before a line, and the completed square after its last block.
        lines.map(|line| 2 * line.moves.len() as u16 + 5).fold(0, u16::max)
    }

    /// The win in a plan that the checker has accepted, with its blocks and threats found again.
    pub fn of_plan(plan: &forcing::Plan) -> Option<Self> {
        let third = Point::import(plan.third)?;
        let replay = |reply: Option<Point>, line: &forcing::Line| {
            let moves: Vec<_> = line.iter().map(|&at| Point::import(at)).collect::<Option<_>>()?;
            let (mut winner, mut blocks, mut threats) = (vec![Point::ZERO, third], vec![], vec![]);
            for &point in &moves {
                blocks.append(&mut threats);
                winner.push(point);
                let taken = [&winner[..], &blocks, &[Point::ONE], reply.as_slice()].concat();
                threats.extend(completions(&winner).into_iter().filter(|at| !taken.contains(at)));
            }
            Some(Line { moves, blocks, threats })
        };
        let case = |(reply, line): &(forcing::Point, forcing::Line)| {
            let reply = Point::import(*reply)?;
            Some((reply, replay(Some(reply), line)?))
        };
        let cases = plan.cases.iter().map(case).collect::<Option<_>>()?;
        Some(Self { third, general: replay(None, &plan.general)?, cases, nodes: 0 })
    }

    /// The witness for the checker's lemma of forcing lines.
    pub fn witness(&self) -> Vec<u8> {
        let moves = |line: &Line| line.moves.iter().map(|point| point.export()).collect();
        let plan = forcing::Plan {
            third: self.third.export(),
            general: moves(&self.general),
            cases: self.cases.iter().map(|(reply, line)| (reply.export(), moves(line))).collect(),
        };
        let mut witness = Vec::new();
        plan.write(&mut witness);
        witness
    }
}

/// Searches for the win with the shortest lines, and of those the one with the fewest cases.
/// `None` means only that there is none within the limits of the search.
pub fn solve() -> Option<Solution> {
    let mut nodes = 0;
    // The real axis is a mirror of the first two moves.
    let thirds = (0..=THIRD_POINT_REACH).flat_map(|im| {
        (-THIRD_POINT_REACH..=THIRD_POINT_REACH).map(move |re| Point::whole(re, im))
    });
    let best = (1..=LONGEST_LINE).find_map(|length| {
        let mut solutions = Vec::new();
        for third in thirds.clone().filter(|third| ![Point::ZERO, Point::ONE].contains(third)) {
            for general in PlanePosition::lines(third, None, length, &mut nodes) {
                let answer = |reply| {
                    let lines = PlanePosition::lines(third, Some(reply), length, &mut nodes);
                    Some((reply, lines.into_iter().min_by_key(|line| line.moves.len())?))
                };
                let cases: Option<_> =
                    exceptions(third, &general).into_iter().map(answer).collect();
                solutions.extend(cases.map(|cases| Solution { third, general, cases, nodes }));
            }
        }
        solutions.into_iter().min_by_key(|solution| solution.cases.len())
    })?;
    Some(Solution { nodes, ..best })
}

/// The replies that could spoil a line: they stand in its way, or could give the opponent three
/// corners of a square.
fn exceptions(third: Point, line: &Line) -> BTreeSet<Point> {
    let opposing = [&[Point::ONE][..], &line.blocks].concat();
    let mut exceptions = square_mates(&opposing);
    exceptions.extend(line.moves.iter().chain(&line.blocks).chain(&line.threats));
    &exceptions - &BTreeSet::from([Point::ZERO, Point::ONE, third])
}

/// The points of both players, in the order played.
struct PlanePosition<'a> {
    winner: Vec<Point>,
    opponent: Vec<Point>,
    /// How many points the opponent had before the first block.
    unforced: usize,
    found: Vec<Line>,
    nodes: &'a mut u64,
}

impl PlanePosition<'_> {
    /// All winning lines of at most `length` moves. With no reply, the opponent has passed.
    fn lines(third: Point, reply: Option<Point>, length: usize, nodes: &mut u64) -> Vec<Line> {
        let opponent: Vec<_> = [Point::ONE].into_iter().chain(reply).collect();
        let (winner, unforced) = (vec![Point::ZERO, third], opponent.len());
        let mut position = PlanePosition { winner, opponent, unforced, found: Vec::new(), nodes };
        position.extend(length);
        position.found
    }

    fn extend(&mut self, length: usize) {
        *self.nodes += 1;
        let candidates = self.free_among(square_mates(&self.winner));
        for point in candidates.into_iter().filter(|point| point.is_whole()) {
            self.winner.push(point);
            let is_in_time = self.free_among(completions(&self.opponent)).is_empty();
            let threats = self.free_among(completions(&self.winner));
            match threats[..] {
                [block] if is_in_time && length > 1 => {
                    self.opponent.push(block);
                    self.extend(length - 1);
                    self.opponent.pop();
                }
                [_, _, ..] if is_in_time => self.found.push(Line {
                    moves: self.winner[2..].to_vec(),
                    blocks: self.opponent[self.unforced..].to_vec(),
                    threats,
                }),
                _ => {}
            }
            self.winner.pop();
        }
    }

    fn free_among(&self, points: BTreeSet<Point>) -> Vec<Point> {
        let is_free =
            |point: &Point| !self.winner.contains(point) && !self.opponent.contains(point);
        points.into_iter().filter(is_free).collect()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, point) in self.moves.iter().enumerate() {
            match self.blocks.get(index) {
                Some(block) => write!(out, "{point} (forcing {block}), then ")?,
                None => write!(out, "{point}")?,
            }
        }
        let threats: Vec<_> = self.threats.iter().map(Point::to_string).collect();
        write!(out, " (threatening {})", threats.join(" and "))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "Write points as complex numbers, with the first move at 0 and the second at 1."
        )?;
        writeln!(out, "Play {}.", self.third)?;
        for (reply, line) in &self.cases {
            writeln!(out, "After {reply}: play {line}.")?;
        }
        write!(out, "After any other reply: play {}.", self.general)
    }
}
