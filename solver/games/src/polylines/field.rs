//! The reduced position: the free points that some path could still use.

use std::ops::ControlFlow;

use perebor_game::key::{KeyReader, KeyWriter};

use super::paths::each_path;
use super::points::Points;
use super::rows::Rows;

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
    /// A piece with the most points.
    pub(super) largest: P,
    /// How many points the next path takes: one more than its segments.
    pub(super) length: u32,
    pub(super) horizon: Horizon,
}

impl<P: Points> Field<P> {
    /// Drops the pieces that plainly cannot hold the next path.
    #[inline]
    pub(super) fn new(points: P, length: u32) -> Self {
        let (mut rest, mut free, mut largest) = (points & points.beside(), P::NONE, P::NONE);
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
                largest = if piece.len() > largest.len() { piece } else { largest };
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
        Self { free, largest, length, horizon }
    }

    #[inline(always)]
    pub(super) fn after(&self, path: P) -> Self {
        Self::new(self.free - path, self.length + 1)
    }

    /// The points of a move that leaves exactly `child`.
    pub(super) fn path_to(&self, child: &Self) -> Option<P> {
        let found = each_path(self.free - child.free, self.length, &mut |path| {
            let path = path.filter(|&path| self.after(path).free == child.free);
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

    /// Whether there are so many points for each point of the next path. Work goes by that.
    #[inline]
    pub(super) fn has_room(&self, room: u32) -> bool {
        self.free.len() >= room * self.length
    }

    /// The least of the eight images, moved to the top left, and its index. In that, 1 swaps left
    /// and right, 2 then swaps top and bottom, and 4 then swaps rows and columns.
    fn least_image(&self) -> (u8, Rows) {
        let rows = Rows::of(self.free).justified();
        let transposed = rows.transposed();
        let images = [
            rows,
            rows.mirrored(),
            rows.upside_down(),
            rows.mirrored().upside_down(),
            transposed,
            transposed.upside_down(),
            transposed.mirrored(),
            transposed.mirrored().upside_down(),
        ];
        let least = (0..images.len()).min_by_key(|&index| &images[index]).unwrap_or(0);
        (least as u8, images[least])
    }

    /// The index of the symmetry that gives the least image.
    pub(super) fn least_symmetry(&self) -> u8 {
        self.least_image().0
    }

    /// ```text
    /// length:8  height:4  width:4  row:width ...      of the least rectangle around the points
    /// ```
    /// With no point the key is one zero.
    pub(super) fn write_key(&self, key: &mut Vec<u64>) {
        self.write_rows(&Rows::of(self.free).justified(), key);
    }

    /// The same of the least image.
    pub(super) fn write_canonical_key(&self, key: &mut Vec<u64>) {
        self.write_rows(&self.least_image().1, key);
    }

    /// The same, with the rectangle stretched to the top left of the lattice.
    pub(super) fn write_placed_key(&self, key: &mut Vec<u64>) {
        self.write_rows(&Rows::of(self.free), key);
    }

    #[inline]
    fn write_rows(&self, rows: &Rows, key: &mut Vec<u64>) {
        if self.horizon == Horizon::Over {
            return key.push(0);
        }
        let (height, width) = (rows.height(), rows.width());
        let mut writer = KeyWriter::new(key);
        writer.push(self.length.into(), 8);
        writer.push(height as u64, 4);
        writer.push(width.into(), 4);
        rows.0[..height].iter().for_each(|&row| writer.push(row.into(), width));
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
pub(super) fn dead_ends<P: Points>(points: P) -> P {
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
