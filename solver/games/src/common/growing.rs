//! What the literal boards of `squares` and `polylines` share: a grid and a move counter.

use perebor_game::input::{Grid, InputError, Size};
use perebor_game::{Mark, Options, Setup, Spot, Start, Value};

/// The greatest `--next`. No move of that size fits within the limits of either game.
const MOST_NEXT: u32 = 255;

/// A grid of places, each free or taken, before the move of a given number.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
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
        let mark = |row, column| if self.is_free(row, column) { '.' } else { '#' };
        let start = if self.taken.contains(&true) {
            Start::Position(Grid::render(self.size, mark))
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

    /// The mirror images top to bottom, left to right, and in the diagonal.
    pub(crate) fn mirror_images(&self) -> [Self; 3] {
        let Size { rows, columns } = self.size;
        let image = |size: Size, is_free: &dyn Fn(usize, usize) -> bool| {
            let taken = (0..size.area()).map(|at| !is_free(at / size.columns, at % size.columns));
            Self { size, taken: taken.collect(), ..*self }
        };
        [
            image(self.size, &|row, column| self.is_free(rows - 1 - row, column)),
            image(self.size, &|row, column| self.is_free(row, columns - 1 - column)),
            image(Size::new(columns, rows), &|row, column| self.is_free(column, row)),
        ]
    }
}
