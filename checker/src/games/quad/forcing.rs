//! A finite proof that the first player wins quad on the infinite grid.
//!
//! Points are complex numbers, scaled and turned so that the first move is 0 and the reply is 1.
//! The winner keeps to Gaussian integers. The opponent's next point may be anywhere in the plane,
//! but only finitely many of its places can disturb a given forcing line.
//!
//! ```
//! use perebor_check::games::quad::forcing::{Plan, Point, exceptions, replay};
//!
//! let line = |points: [(i16, i16); 2]| points.map(|(re, im)| Point::whole(re, im)).to_vec();
//! let lines =
//!     [[(1, -1), (2, -2)], [(1, 1), (2, 2)], [(2, 2), (2, -2)], [(2, -2), (2, 2)]].map(line);
//! let (third, general) = (Point::whole(2, 0), lines[0].clone());
//! let cases = exceptions(third, &general)?
//!     .into_iter()
//!     .map(|reply| {
//!         let line = lines.iter().find(|line| replay(third, Some(reply), line).is_ok());
//!         (reply, line.expect("one of the four lines wins").clone())
//!     })
//!     .collect();
//! assert_eq!(Plan { third, general, cases }.check()?, 9);
//! # Ok::<(), perebor_check::Fault>(())
//! ```

use std::collections::BTreeSet;

use crate::bytes::{Reader, write_number};
use crate::{Fault, spend};

const LONGEST_LINE: usize = 8;
const MOST_CASES: usize = 256;
/// A coordinate in a witness is a zigzag number below this, so no arithmetic here overflows.
const COORDINATE_LIMIT: usize = 1 << 17;

const FIRST_MOVE: Point = Point::whole(0, 0);
const FIRST_REPLY: Point = Point::whole(1, 0);

/// A point whose coordinates are multiples of 1/2. They are kept doubled, and so exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    re: i64,
    im: i64,
}

impl Point {
    /// The Gaussian integer `re + im * i`.
    pub const fn whole(re: i16, im: i16) -> Self {
        Self { re: 2 * re as i64, im: 2 * im as i64 }
    }

    /// The point `(re + im * i) / 2`.
    pub const fn halves(re: i16, im: i16) -> Self {
        Self { re: re as i64, im: im as i64 }
    }

    /// Twice the real part and twice the imaginary part.
    pub fn doubled(self) -> (i64, i64) {
        (self.re, self.im)
    }

    fn is_whole(self) -> bool {
        self.re % 2 == 0 && self.im % 2 == 0
    }

    /// This point after a quarter turn anticlockwise about `centre`.
    fn turned_about(self, centre: Self) -> Self {
        Self { re: centre.re - (self.im - centre.im), im: centre.im + (self.re - centre.re) }
    }

    fn write(self, out: &mut Vec<u8>) {
        for coordinate in [self.re, self.im] {
            write_number(out, (coordinate << 1 ^ coordinate >> 63) as u64);
        }
    }

    fn read(input: &mut Reader) -> Result<Self, Fault> {
        let mut coordinate = || {
            let zigzag = input.below(COORDINATE_LIMIT)? as i64;
            Ok(zigzag >> 1 ^ -(zigzag & 1))
        };
        Ok(Self { re: coordinate()?, im: coordinate()? })
    }
}

/// The winner's moves from ply 5 on. Each but the last makes one threat, and the last makes more.
/// The opponent's blocks and the winning move are left out.
pub type Line = Vec<Point>;

/// The witness of a win: what to play at ply 3, and a line for every reply at ply 4.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    /// The third point of the game, which is the winner's second.
    pub third: Point,
    /// The line for a reply anywhere but at its [`exceptions`].
    pub general: Line,
    /// A reply and the line for it. Every exception must be here, in any order.
    pub cases: Vec<(Point, Line)>,
}

impl Plan {
    /// Checks the plan, and gives the number of plies within which it wins.
    pub fn check(&self) -> Result<u16, Fault> {
        let mut uncovered = exceptions(self.third, &self.general)?;
        let mut longest = self.general.len();
        for (reply, line) in &self.cases {
            replay(self.third, Some(*reply), line)?;
            uncovered.remove(reply);
            longest = longest.max(line.len());
        }
        if !uncovered.is_empty() {
            return Err(Fault::FalseWitness("a reply that disturbs the general line has no line"));
        }
        // The winner makes two moves before a line and one after it.
        Ok(2 * (longest as u16 + 3) - 1)
    }

    /// Appends the witness that the lemma of [`InfiniteQuad`](super::InfiniteQuad) reads.
    pub fn write(&self, out: &mut Vec<u8>) {
        let write_line = |line: &Line, out: &mut Vec<u8>| {
            write_number(out, line.len() as u64);
            line.iter().for_each(|point| point.write(out));
        };
        self.third.write(out);
        write_line(&self.general, out);
        write_number(out, self.cases.len() as u64);
        for (reply, line) in &self.cases {
            reply.write(out);
            write_line(line, out);
        }
    }

    pub fn read(input: &mut Reader) -> Result<Self, Fault> {
        let read_line = |input: &mut Reader| -> Result<Line, Fault> {
            (0..input.below(LONGEST_LINE + 1)?).map(|_| Point::read(input)).collect()
        };
        let (third, general) = (Point::read(input)?, read_line(input)?);
        let cases = (0..input.below(MOST_CASES + 1)?)
            .map(|_| Ok((Point::read(input)?, read_line(input)?)))
            .collect::<Result<_, Fault>>()?;
        Ok(Self { third, general, cases })
    }
}

/// Checks that the line wins after 0, 1, `third` and `reply`. With no reply, the opponent passes.
pub fn replay(third: Point, reply: Option<Point>, line: &[Point]) -> Result<(), Fault> {
    Board::after(third, reply, line).map(drop)
}

/// Checks the line against a pass, and gives every reply that could change its course: a point
/// that the line uses, or one that shares a square with two of the opponent's other points.
pub fn exceptions(third: Point, line: &[Point]) -> Result<BTreeSet<Point>, Fault> {
    let Board { winner, opponent } = Board::after(third, None, line)?;
    let mut exceptions = completions(&winner);
    exceptions.extend(winner.iter().chain(&opponent));
    for (one, other) in ordered_pairs(&opponent) {
        // The pair is a side of the square or a diagonal; the reversed pair gives the other three
        // corners. Both points are whole, so halving is exact.
        let middle = Point { re: (one.re + other.re) / 2, im: (one.im + other.im) / 2 };
        let beside_one = other.turned_about(one);
        exceptions.extend([beside_one, one.turned_about(beside_one), one.turned_about(middle)]);
    }
    exceptions.retain(|point| ![FIRST_MOVE, FIRST_REPLY, third].contains(point));
    Ok(exceptions)
}

struct Board {
    winner: Vec<Point>,
    opponent: Vec<Point>,
}

impl Board {
    /// Plays the line up to its double threat.
    fn after(third: Point, reply: Option<Point>, line: &[Point]) -> Result<Self, Fault> {
        if line.len() > LONGEST_LINE {
            return Err(Fault::TooHard);
        }
        let mut board = Self { winner: vec![FIRST_MOVE], opponent: vec![FIRST_REPLY] };
        board.claim(third)?;
        if reply.is_some_and(|reply| !board.is_free(reply)) {
            return Err(Fault::IllegalMove);
        }
        board.opponent.extend(reply);
        for (index, &point) in line.iter().enumerate() {
            board.claim(point)?;
            spend(board.winner.len().pow(3))?;
            if !board.threats(&board.opponent).is_empty() {
                return Err(Fault::FalseWitness("the opponent completes a square first"));
            }
            match (&board.threats(&board.winner)[..], index + 1 == line.len()) {
                (&[block], false) => board.opponent.push(block),
                ([_, _, ..], true) => return Ok(board),
                _ => break,
            }
        }
        Err(Fault::FalseWitness("a line is not single threats and then a double one"))
    }

    fn claim(&mut self, point: Point) -> Result<(), Fault> {
        if !point.is_whole() || !self.is_free(point) {
            return Err(Fault::IllegalMove);
        }
        self.winner.push(point);
        Ok(())
    }

    fn is_free(&self, point: Point) -> bool {
        !self.winner.contains(&point) && !self.opponent.contains(&point)
    }

    /// The different free points that would complete a square for the owner of `points`.
    fn threats(&self, points: &[Point]) -> Vec<Point> {
        completions(points).into_iter().filter(|&point| self.is_free(point)).collect()
    }
}

/// The fourth corner of every square that has three among `points`.
fn completions(points: &[Point]) -> BTreeSet<Point> {
    ordered_pairs(points)
        .map(|(corner, next)| (corner, next.turned_about(corner)))
        .filter(|(_, previous)| points.contains(previous))
        .map(|(corner, previous)| corner.turned_about(previous))
        .collect()
}

fn ordered_pairs(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points
        .iter()
        .flat_map(|&one| points.iter().map(move |&other| (one, other)))
        .filter(|(one, other)| one != other)
}
