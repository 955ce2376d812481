//! A plain grid of characters, for the naive rules.

use fastrand::Rng;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub marks: Vec<u8>,
}

impl Grid {
    pub fn new(rows: usize, columns: usize, mut is_free: impl FnMut(usize) -> bool) -> Self {
        let marks = (0..rows * columns).map(|cell| if is_free(cell) { b'.' } else { b'#' });
        Self { rows, columns, marks: marks.collect() }
    }

    /// Every grid of `.` and `#` of each size.
    pub fn all(sizes: &[(usize, usize)]) -> impl Iterator<Item = Self> {
        sizes.iter().flat_map(|&(rows, columns)| {
            (0..1 << (rows * columns))
                .map(move |mask: u32| Self::new(rows, columns, |cell| mask >> cell & 1 == 1))
        })
    }

    pub fn random(rows: usize, columns: usize, percent_free: u8, rng: &mut Rng) -> Self {
        Self::new(rows, columns, |_| rng.u8(..100) < percent_free)
    }

    /// The same cells at a random place, often against an edge, on a painted square board.
    pub fn placed(&self, side: usize, rng: &mut Rng) -> Self {
        let mut offset = |room: usize| [0, room, rng.usize(..=room)][rng.usize(..3)];
        let (top, left) = (offset(side - self.rows), offset(side - self.columns));
        let mut placed = Self::new(side, side, |_| false);
        for (cell, &mark) in self.marks.iter().enumerate() {
            placed.marks[(top + cell / self.columns) * side + left + cell % self.columns] = mark;
        }
        placed
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.marks.chunks(self.columns).collect::<Vec<_>>().join(&b'/')).unwrap()
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.marks[cell] == b'.'
    }

    pub fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|&cell| self.is_free(cell))
    }

    pub fn painted(&self, cells: &[usize]) -> Self {
        let mut painted = self.clone();
        cells.iter().for_each(|&cell| painted.marks[cell] = b'#');
        painted
    }

    /// The free cells beside one, each with its direction: up, right, down and left are 0 to 3.
    pub fn free_beside(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        let (row, column) = (cell / self.columns, cell % self.columns);
        let beside = [
            (row > 0).then(|| cell - self.columns),
            (column + 1 < self.columns).then(|| cell + 1),
            (row + 1 < self.rows).then(|| cell + self.columns),
            (column > 0).then(|| cell - 1),
        ];
        (0..4).filter_map(move |way| Some((way, beside[way].filter(|&next| self.is_free(next))?)))
    }

    /// Shows every simple path of at most `most` steps that goes on from `cells` through free cells,
    /// as its cells and the directions of its steps.
    pub fn walk(
        &self,
        cells: &mut Vec<usize>,
        ways: &mut Vec<usize>,
        most: usize,
        show: &mut impl FnMut(&[usize], &[usize]),
    ) {
        show(cells, ways);
        for (way, next) in self.free_beside(cells[cells.len() - 1]) {
            if ways.len() < most && !cells.contains(&next) {
                cells.push(next);
                ways.push(way);
                self.walk(cells, ways, most, show);
                cells.pop();
                ways.pop();
            }
        }
    }
}
