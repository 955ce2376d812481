//! Exact geometry of squares in the complex plane.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::{Add, Sub};

use perebor_check::games::quad::forcing;

/// A complex number whose parts are multiples of one half. It prints as `2-i` or `(3+i)/2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    twice_re: i16,
    twice_im: i16,
}

impl Point {
    pub(super) const ZERO: Self = Self::whole(0, 0);
    pub(super) const ONE: Self = Self::whole(1, 0);

    pub(super) const fn whole(re: i16, im: i16) -> Self {
        Self { twice_re: 2 * re, twice_im: 2 * im }
    }

    /// Whether it is a Gaussian integer.
    pub(super) fn is_whole(self) -> bool {
        self.twice_re % 2 == 0 && self.twice_im % 2 == 0
    }

    pub(super) fn export(self) -> forcing::Point {
        forcing::Point::halves(self.twice_re, self.twice_im)
    }

    /// `None` for a point so far out that arithmetic on it could overflow.
    pub(super) fn import(point: forcing::Point) -> Option<Self> {
        let near = |twice: i64| i16::try_from(twice).ok().filter(|_| twice.abs() < 1 << 10);
        let (re, im) = point.doubled();
        Some(Self { twice_re: near(re)?, twice_im: near(im)? })
    }

    fn times_i(self) -> Self {
        Self { twice_re: -self.twice_im, twice_im: self.twice_re }
    }

    /// Exact for a Gaussian integer.
    fn halved(self) -> Self {
        Self { twice_re: self.twice_re / 2, twice_im: self.twice_im / 2 }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { twice_re: self.twice_re + other.twice_re, twice_im: self.twice_im + other.twice_im }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { twice_re: self.twice_re - other.twice_re, twice_im: self.twice_im - other.twice_im }
    }
}

/// Each point with the step from it to each other one.
fn sides(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let from = move |&start: &Point| points.iter().map(move |&end| (start, end - start));
    points.iter().flat_map(from).filter(|&(_, side)| side != Point::ZERO)
}

/// Every point that lies on a square with two of these Gaussian integers.
pub(super) fn square_mates(points: &[Point]) -> BTreeSet<Point> {
    let on_the_left = |(start, side): (Point, Point)| {
        let across = side.times_i();
        [start + across, start + side + across, start + (side + across).halved()]
    };
    sides(points).flat_map(on_the_left).collect()
}

/// Every point that makes a square with three of these.
pub(super) fn completions(points: &[Point]) -> BTreeSet<Point> {
    sides(points)
        .filter(|&(start, side)| points.contains(&(start + side.times_i())))
        .map(|(start, side)| start + side + side.times_i())
        .collect()
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.is_whole() {
            let is_sum = self.twice_re != 0 && self.twice_im != 0;
            let (open, close) = if is_sum { ("(", ")") } else { ("", "") };
            return write!(out, "{open}{}{close}/2", *self + *self);
        }
        let (re, im) = (self.twice_re / 2, self.twice_im / 2);
        if re != 0 || im == 0 {
            write!(out, "{re}{}", if im > 0 { "+" } else { "" })?;
        }
        match im {
            0 => Ok(()),
            1 => write!(out, "i"),
            -1 => write!(out, "-i"),
            _ => write!(out, "{im}i"),
        }
    }
}
