//! The reduced position: the free points that some path could still use.

use std::ops::ControlFlow;

use perebor_game::key::{KeyReader, KeyWriter};

use super::paths::each_path;
use super::points::Points;

/// The most moves that the sizes of the pieces leave room for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Horizon {
    Over,
    OneMove,
    TwoMoves,
    Further,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Field<P> {
    pub(super) free: P,
    /// How many points the next path takes: one more than its segments.
    pub(super) length: u32,
    pub(super) horizon: Horizon,
}

impl<P: Points> Field<P> {
    /// Drops the pieces that plainly cannot hold the next path.
    #[inline]
    pub(super) fn new(points: P, length: u32) -> Self {
        let (mut rest, mut free) = (points & points.beside(), P::NONE);
        let (mut first, mut second, mut third) = (0, 0, 0);
        while rest.len() >= length {
            let piece = rest.first().flooded(rest);
            rest = rest - piece;
            if piece.len() < length {
                continue;
            }
            let room = capacity(piece, length);
            if room >= length {
                free = free | piece;
                third = third.max(second.min(room));
                second = second.max(first.min(room));
                first = first.max(room);
            }
        }
        let (two, three) = (2 * length + 1, 3 * length + 3);
        let holds_three = first >= three
            || first >= two && second > 0 && first + second >= three
            || third > 0 && second > length && first > length + 1;
        let horizon = match first {
            0 => Horizon::Over,
            _ if holds_three => Horizon::Further,
            _ if first >= two || first > length && second > 0 => Horizon::TwoMoves,
            _ => Horizon::OneMove,
        };
        Self { free, length, horizon }
    }

    #[inline(always)]
    pub(super) fn after(&self, path: P) -> Self {
        Self::new(self.free - path, self.length + 1)
    }

    /// The points of a move that leaves exactly `child`.
    pub(super) fn path_to(&self, child: &Self) -> Option<P> {
        let found = each_path(self.free - child.free, self.length, &mut |path| {
            let path = path.filter(|&path| self.after(path) == *child);
            path.map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        found.break_value()
    }

    #[inline]
    pub(super) fn pieces(&self) -> impl Iterator<Item = P> {
        let mut rest = self.free;
        std::iter::from_fn(move || {
            let piece = (!rest.is_empty()).then(|| rest.first().flooded(rest))?;
            rest = rest - piece;
            Some(piece)
        })
    }

    /// A guess at the work of solving it: few points in small, thin pieces are easy.
    #[inline]
    pub(super) fn effort(&self) -> u32 {
        let core = self.free - dead_ends(self.free);
        let [up, left, ..] = core.steps();
        let largest = self.pieces().map(P::len).max().unwrap_or(0);
        self.free.len() + (core & up).len() + (core & left).len() + 2 * largest
    }

    /// The first row and column in use, and how many rows and columns the points span.
    fn frame(&self) -> [(usize, usize); 2] {
        let (mut rows, mut columns) = (0_u16, 0);
        for row in 0..P::SIDE {
            rows |= u16::from(self.free.row(row) != 0) << row;
            columns |= self.free.row(row);
        }
        let span = |used: u16| {
            let first = used.trailing_zeros();
            used.checked_ilog2()
                .map_or((0, 0), |last| (first as usize, (last + 1 - first) as usize))
        };
        let ((top, height), (left, width)) = (span(rows), span(columns));
        [(top, left), (height, width)]
    }

    /// The least of the eight images, moved to the top left, and its index. In that, 1 swaps left
    /// and right, 2 then swaps top and bottom, and 4 then swaps rows and columns.
    pub(super) fn least_image(&self) -> (u8, Self) {
        let [(top, left), (height, width)] = self.frame();
        let mut images = [P::NONE; 8];
        for (row, column) in self.free.places() {
            let (row, column) = (row - top, column - left);
            for (index, image) in images.iter_mut().enumerate() {
                let column = if index & 1 == 0 { column } else { width - 1 - column };
                let row = if index & 2 == 0 { row } else { height - 1 - row };
                *image = *image
                    | if index & 4 == 0 { P::only(row, column) } else { P::only(column, row) };
            }
        }
        // Compared by rows, so that the choice is the same in either representation.
        let rows = |image: P| (0..P::SIDE).map(move |row| image.row(row));
        let least = (0..8).min_by(|&one, &other| rows(images[one]).cmp(rows(images[other])));
        let least = least.unwrap_or(0);
        (least as u8, Self { free: images[least], ..*self })
    }

    /// ```text
    /// length:8  height:4  width:4  row:width ...      of the least rectangle around the points
    /// ```
    /// With no point the key is one zero.
    pub(super) fn write_key(&self, key: &mut Vec<u64>) {
        self.write_within(self.frame(), key);
    }

    /// The same, with the frame stretched to the top left of the lattice.
    pub(super) fn write_placed_key(&self, key: &mut Vec<u64>) {
        let [(top, left), (height, width)] = self.frame();
        self.write_within([(0, 0), (top + height, left + width)], key);
    }

    #[inline]
    fn write_within(&self, frame: [(usize, usize); 2], key: &mut Vec<u64>) {
        if self.horizon == Horizon::Over {
            return key.push(0);
        }
        let [(top, left), (height, width)] = frame;
        let mut writer = KeyWriter::new(key);
        writer.push(self.length.into(), 8);
        writer.push(height as u64, 4);
        writer.push(width as u64, 4);
        for row in top..top + height {
            writer.push((self.free.row(row) >> left).into(), width as u32);
        }
        writer.finish();
    }

    pub(super) fn read_key(key: &[u64]) -> Self {
        let mut reader = KeyReader::new(key);
        let [length, height, width] = [8, 4, 4].map(|bits| reader.take(bits) as usize);
        let places = (0..height * width).map(|index| (index / width, index % width));
        Self::new(P::of(places.filter(|_| reader.take(1) == 1)), length.max(1) as u32)
    }
}

/// The points with fewer than two neighbours. A path can only begin or end there.
#[inline(always)]
fn dead_ends<P: Points>(points: P) -> P {
    let [up, left, right, down] = points.steps();
    points - (up & left | right & down | (up | left) & (right | down))
}

/// Whichever of the next three paths fit in a piece together take no more points than this.
#[inline(always)]
fn capacity<P: Points>(piece: P, length: u32) -> u32 {
    let (size, ends) = (piece.len(), dead_ends(piece).len());
    let usable_by = |paths: u32| size - ends.saturating_sub(2 * paths);
    if usable_by(3) >= 3 * length + 3 {
        size
    } else if usable_by(2) > 2 * length {
        usable_by(2).min(3 * length + 2)
    } else {
        // A path alternates between the colours of a chessboard.
        let dark = (piece & P::DARK).len();
        usable_by(1).min(2 * length).min(2 * dark.min(size - dark) + 1)
    }
}
