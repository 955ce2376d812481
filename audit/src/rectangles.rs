//! The article's puzzle on rectangular nim.

use perebor_solver::input::{Size, cell_name};

use crate::rules::{LiteralRules, against_all};
use crate::{Claim, Counterexample, Source};

pub(crate) const CLAIMS: &[Claim] = &[Claim {
    game: "rectangles",
    source: Source::Article,
    statement: "After A takes one cell of the larger of two squares, B wins by taking the whole smaller one and then mirroring about that cell (the figure is lost; the cell must be the centre of an odd square)",
    range: "the centre of 3x3 or 5x5, beside every smaller square",
    test: || {
        [3, 5]
            .into_iter()
            .try_for_each(|side| (1..side).try_for_each(|smaller| puzzle(side, smaller, side / 2)))
    },
}];

/// The two squares side by side, with a taken column between. A state is the set of free cells.
struct RectanglesRules {
    size: Size,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
struct Block {
    top: usize,
    left: usize,
    bottom: usize,
    right: usize,
    cells: u64,
}

impl RectanglesRules {
    fn new(size: Size) -> Self {
        let spans =
            |length| (0..length).flat_map(move |low| (low..length).map(move |high| (low, high)));
        let corners = spans(size.rows)
            .flat_map(|rows| spans(size.columns).map(move |columns| (rows, columns)));
        Self { size, blocks: corners.map(|(rows, columns)| block(size, rows, columns)).collect() }
    }
}

fn block(size: Size, (top, bottom): (usize, usize), (left, right): (usize, usize)) -> Block {
    let cells = (top..=bottom)
        .flat_map(|row| (left..=right).map(move |column| 1 << (row * size.columns + column)))
        .sum();
    Block { top, left, bottom, right, cells }
}

impl LiteralRules for RectanglesRules {
    type State = u64;
    type Move = Block;

    fn size(&self) -> String {
        format!("{}+{}", self.size.rows, self.size.columns - self.size.rows - 1)
    }

    fn moves(&self, free: u64) -> Vec<Block> {
        self.blocks.iter().copied().filter(|block| block.cells & !free == 0).collect()
    }

    fn play(&self, free: u64, block: Block) -> u64 {
        free ^ block.cells
    }

    fn name(&self, block: Block) -> String {
        format!(
            "{}-{}",
            cell_name(self.size, block.bottom, block.left),
            cell_name(self.size, block.top, block.right)
        )
    }
}

/// A has taken the cell whose row and column are both `taken`.
fn puzzle(side: usize, smaller: usize, taken: usize) -> Result<(), Counterexample> {
    let field = RectanglesRules::new(Size::new(side, side + 1 + smaller));
    let larger_square = block(field.size, (0, side - 1), (0, side - 1));
    let smaller_square = block(field.size, (0, smaller - 1), (side + 1, side + smaller));
    let opening = [block(field.size, (taken, taken), (taken, taken)), smaller_square];
    let start = opening
        .into_iter()
        .fold(larger_square.cells | smaller_square.cells, |free, block| field.play(free, block));
    against_all(&field, start, |_, last| {
        let mirrored =
            |low: usize, high: usize| Some(((2 * taken).checked_sub(high)?, 2 * taken - low));
        let spans = mirrored(last.top, last.bottom).zip(mirrored(last.left, last.right));
        spans.map(|(rows, columns)| block(field.size, rows, columns)).into_iter().collect()
    })
}

#[test]
fn the_answer_needs_the_centre() {
    assert!(puzzle(4, 2, 1).is_err());
}
