//! The booklet's mirror for snake.

use perebor_solver::input::{Size, cell_name};

use crate::rules::{LiteralRules, against_all, ones};
use crate::{Claim, Counterexample, Source};

/// Cell `8 * row + column` is one bit, whatever the size of the board.
const STRIDE: usize = 8;
const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;

pub(crate) const CLAIMS: &[Claim] = &[Claim {
    game: "snake",
    source: Source::Booklet,
    statement: "The second player wins 8x8, and any board with an even side, by the half-turn mirror",
    range: "every board with an even side up to 8x8",
    test: || {
        let sizes = (1..=STRIDE)
            .flat_map(|rows| (rows..=STRIDE).map(move |columns| Size::new(rows, columns)));
        sizes.filter(|size| size.area().is_multiple_of(2)).try_for_each(mirror)
    },
}];

struct SnakeRules(Size);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    free: u64,
    mover: u8,
    waiter: u8,
}

fn beside(cells: u64) -> u64 {
    (cells << 1 & !LEFT_EDGE) | (cells & !LEFT_EDGE) >> 1 | cells << STRIDE | cells >> STRIDE
}

impl LiteralRules for SnakeRules {
    type State = State;
    type Move = usize;

    fn size(&self) -> String {
        self.0.to_string()
    }

    fn moves(&self, state: State) -> Vec<usize> {
        ones(beside(1 << state.mover) & state.free).collect()
    }

    /// Cells that neither head can reach are forgotten, so that more games meet in one state.
    fn play(&self, state: State, cell: usize) -> State {
        let free = state.free ^ 1 << cell;
        let mut reached = beside(1 << cell | 1 << state.waiter) & free;
        while beside(reached) & free & !reached != 0 {
            reached |= beside(reached) & free;
        }
        State { free: reached, mover: state.waiter, waiter: cell as u8 }
    }

    fn name(&self, cell: usize) -> String {
        cell_name(self.0, cell / STRIDE, cell % STRIDE)
    }
}

fn mirror(size: Size) -> Result<(), Counterexample> {
    let cells: u64 = (0..size.rows).map(|row| ((1 << size.columns) - 1) << (STRIDE * row)).sum();
    let (bottom_left, top_right) = (STRIDE * (size.rows - 1), size.columns - 1);
    let start = State {
        free: cells ^ 1 << bottom_left ^ 1 << top_right,
        mover: bottom_left as u8,
        waiter: top_right as u8,
    };
    against_all(&SnakeRules(size), start, |_, last| vec![bottom_left + top_right - last])
}

#[test]
fn the_mirror_fails_when_the_centre_is_a_cell() {
    assert_eq!(mirror(Size::square(3)).unwrap_err().line.last().unwrap(), "b2");
}
