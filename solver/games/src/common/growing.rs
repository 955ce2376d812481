//! What the literal boards of `squares` and `polylines` share: a grid and a move counter.

use perebor_game::input::{Grid, InputError, Size};
use perebor_game::{Mark, Options, Setup, Spot, Start, Value};

use super::symmetry::least_image;

/// The greatest `--next`. No move of that size fits within the limits of either game.
const MOST_NEXT: u32 = 255;

/// A grid of places, each free or taken, before the move of a given number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GrowingGrid {
    pub(crate) size: Size,
    /// Row by row from the top left.
    taken: Vec<bool>,
    /// The number of the move to be made, which is also its size.
    pub(crate) next: usize,
    pub(crate) misere: bool,
}

impl GrowingGrid {
    pub(crate) fn blank(size: Size, options: &Options) -> Result<Self, InputError> {
        let next = match options.next.unwrap_or(1) {
            0 => return Err(InputError::invalid("--next must be at least 1")),
            next @ 1..=MOST_NEXT => next as usize,
            next => return Err(InputError::too_large(format!("--next {next}"), MOST_NEXT)),
        };
        Ok(Self { size, taken: vec![false; size.area()], next, misere: options.misere })
    }

    pub(crate) fn parse(text: &str, limit: Size, options: &Options) -> Result<Self, InputError> {
        let grid = Grid::parse(text, ".#", limit)?;
        let taken = grid.marks().map(|mark| mark == '#').collect();
        Ok(Self { taken, ..Self::blank(grid.size(), options)? })
    }

    pub(crate) fn spot(&self, row: usize, column: usize) -> Spot {
        Spot(row * self.size.columns + column)
    }

    /// Places off the grid are not free.
    pub(crate) fn is_free(&self, row: usize, column: usize) -> bool {
        row < self.size.rows && column < self.size.columns && !self.taken[self.spot(row, column).0]
    }

    /// The row and column of every free place.
    pub(crate) fn free_places(&self) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.size.columns;
        let free = (0..self.taken.len()).filter(|&index| !self.taken[index]);
        free.map(move |index| (index / columns, index % columns))
    }

    /// The grid after a move that takes these places.
    pub(crate) fn after(&self, spots: &[Spot]) -> Self {
        let mut after = Self { next: self.next + 1, ..self.clone() };
        spots.iter().for_each(|spot| after.taken[spot.0] = true);
        after
    }

    /// `size` is how the game names a blank grid.
    pub(crate) fn setup(&self, game: &str, size: String) -> Setup {
        let start = if self.taken.contains(&true) {
            Start::Position(self.text())
        } else {
            Start::Size(size)
        };
        let mut options = Options::default();
        (options.misere, options.next) = (self.misere, (self.next > 1).then_some(self.next as u32));
        Setup { game: game.to_owned(), start, options }
    }

    pub(crate) fn end_value(&self) -> Value {
        Value::stuck(self.misere)
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = Mark> {
        self.taken.iter().map(|&taken| if taken { Mark::Taken } else { Mark::Free })
    }

    /// A grid of no places cannot be typed, so one taken place stands for it.
    pub(crate) fn text(&self) -> String {
        let size = if self.taken.is_empty() { Size::square(1) } else { self.size };
        Grid::render(size, |row, column| if self.is_free(row, column) { '.' } else { '#' })
    }

    /// The mirror images top to bottom, left to right, and in the diagonal.
    pub(crate) fn mirror_images(&self) -> [Self; 3] {
        let last = self.size.columns.saturating_sub(1);
        let mirrored = self.rearranged(self.size, |row, column| (row, last - column));
        [self.upside_down(), mirrored, self.transposed()]
    }

    pub(crate) fn least_image(&self) -> Self {
        least_image(self, Self::upside_down, Self::transposed)
    }

    fn upside_down(&self) -> Self {
        self.rearranged(self.size, |row, column| (self.size.rows - 1 - row, column))
    }

    fn transposed(&self) -> Self {
        self.rearranged(Size::new(self.size.columns, self.size.rows), |row, column| (column, row))
    }

    /// A grid of `size`, each place copied from the one that `source` names.
    fn rearranged(&self, size: Size, source: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        let sources = (0..size.area()).map(|at| source(at / size.columns, at % size.columns));
        let taken = sources.map(|(row, column)| !self.is_free(row, column));
        Self { size, taken: taken.collect(), ..*self }
    }
}
