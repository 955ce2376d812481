//! Free cells with marks on them, under shifts and the eight symmetries.

use perebor_game::input::Size;

use super::cells::Cells;
use super::tile::Tile;

/// The free cells, and then any subsets of them that move with them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Figure<C, const LAYERS: usize>(pub(super) [C; LAYERS]);

/// A figure that touches the top row and the left column, with the size of its bounding box.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cropped<C, const LAYERS: usize> {
    pub(super) size: Size,
    pub(super) figure: Figure<C, LAYERS>,
}

/// Smaller equal pieces are quicker to look up than to notice.
const SMALLEST_PAIR: u32 = 10;

impl<C: Cells, const LAYERS: usize> Figure<C, LAYERS> {
    #[inline]
    pub(super) fn cells(self) -> C {
        self.0[0]
    }

    #[inline]
    pub(super) fn map<D>(self, change: impl Fn(C) -> D) -> Figure<D, LAYERS> {
        Figure(std::array::from_fn(|layer| change(self.0[layer])))
    }

    /// The part that lies on these cells.
    #[inline]
    pub(super) fn within(self, cells: C) -> Self {
        self.map(|layer| layer & cells)
    }

    #[inline]
    pub(super) fn cropped(self) -> Cropped<C, LAYERS> {
        let (corner, size) = self.cells().frame();
        Cropped { size, figure: self.map(|layer| layer.moved_from(corner)) }
    }

    /// The least image that is no taller than wide.
    #[inline]
    pub(super) fn canonical(self) -> Cropped<C, LAYERS> {
        let cropped = self.cropped().lying();
        let mut figure = cropped.least_reflection();
        if cropped.size.rows == cropped.size.columns {
            figure = figure.min(cropped.transposed().least_reflection());
        }
        Cropped { figure, ..cropped }
    }

    /// Whether a half turn maps it to itself.
    #[inline]
    pub(super) fn has_a_centre(self) -> bool {
        if !self.cells().may_have_a_centre() {
            return false;
        }
        let Cropped { size, figure } = self.cropped();
        figure.0.iter().all(|&layer| layer.half_turned(size) == layer)
    }

    /// Visits the edge-connected pieces, less pairs of large equal ones, which cancel in a sum.
    #[inline]
    pub(super) fn unpaired_pieces(self, mut visit: impl FnMut(Self)) {
        let mut rest = self.cells();
        while !rest.is_empty() {
            let cells = rest.first_piece();
            rest = rest ^ cells;
            let (piece, count) = (self.within(cells), cells.count());
            let may_pair = count >= SMALLEST_PAIR && rest.count() >= count;
            match may_pair.then(|| self.within(rest).find_piece(piece)).flatten() {
                Some(equal) => rest = rest ^ equal,
                None => visit(piece),
            }
        }
    }

    #[cold]
    fn find_piece(self, piece: Self) -> Option<C> {
        let mut as_large =
            self.cells().pieces().filter(|other| other.count() == piece.cells().count());
        as_large.find(|&other| self.within(other).canonical() == piece.canonical())
    }
}

impl<C: Cells, const LAYERS: usize> Cropped<C, LAYERS> {
    #[inline]
    pub(super) fn transposed(self) -> Self {
        let size = Size::new(self.size.columns, self.size.rows);
        Self { size, figure: self.figure.map(C::transposed) }
    }

    /// Transposed if it is taller than wide.
    #[inline]
    pub(super) fn lying(self) -> Self {
        if self.size.rows > self.size.columns { self.transposed() } else { self }
    }

    /// The figure itself, mirrored from left to right, upside down, and both.
    #[inline]
    pub(super) fn reflections(self) -> [Figure<C, LAYERS>; 4] {
        let Self { size, figure } = self;
        let upside_down = figure.map(|layer| layer.upside_down(size));
        let half_turn = |layer: C| layer.half_turned(size);
        [figure, upside_down.map(half_turn), upside_down, figure.map(half_turn)]
    }

    #[inline]
    fn least_reflection(self) -> Figure<C, LAYERS> {
        let [first, second, third, fourth] = self.reflections();
        first.min(second).min(third.min(fourth))
    }

    /// The same figure on tiles, transposed if it fits only so.
    #[inline]
    pub(super) fn on_tiles(self) -> Option<Figure<Tile, LAYERS>> {
        let fits = |rows, columns| rows <= Tile::ROOM.rows && columns <= Tile::ROOM.columns;
        let Size { rows, columns } = self.size;
        if fits(rows, columns) {
            return Some(self.figure.map(C::narrowed));
        }
        fits(columns, rows).then(|| self.transposed().figure.map(C::narrowed))
    }
}
