//! The booklet's mirror for an even circle.

use crate::rules::{LiteralRules, against_all};
use crate::{Claim, Counterexample, Source};

const MOST_CELLS: usize = 12;

pub(crate) const CLAIMS: &[Claim] = &[Claim {
    game: "circle",
    source: Source::Booklet,
    statement: "For even N the second player wins by answering x with N+1-x in the opposite cell",
    range: "even N from 4 to 12",
    test: || (4..=MOST_CELLS).step_by(2).try_for_each(mirror),
}];

/// A state is the number in each cell, with 0 for none, and a move is a cell and a number.
struct CircleRules {
    cells: usize,
}

impl LiteralRules for CircleRules {
    type State = [u8; MOST_CELLS];
    type Move = (usize, u8);

    fn size(&self) -> String {
        self.cells.to_string()
    }

    fn moves(&self, rules: Self::State) -> Vec<Self::Move> {
        let unused: Vec<u8> =
            (1..=self.cells as u8).filter(|number| !rules.contains(number)).collect();
        let fits = |&(cell, number): &Self::Move| {
            let neighbours =
                [cell + 1, cell + self.cells - 1].map(|beside| rules[beside % self.cells]);
            neighbours.iter().all(|&beside| beside == 0 || beside.abs_diff(number) == 1)
        };
        let empty = (0..self.cells).filter(|&cell| rules[cell] == 0);
        empty
            .flat_map(|cell| unused.iter().map(move |&number| (cell, number)))
            .filter(fits)
            .collect()
    }

    fn play(&self, mut rules: Self::State, (cell, number): Self::Move) -> Self::State {
        rules[cell] = number;
        rules
    }

    fn name(&self, (cell, number): Self::Move) -> String {
        format!("{number}@{}", cell + 1)
    }
}

fn mirror(cells: usize) -> Result<(), Counterexample> {
    let reply = |_, (cell, number): (usize, u8)| {
        vec![((cell + cells / 2) % cells, cells as u8 + 1 - number)]
    };
    against_all(&CircleRules { cells }, [0; MOST_CELLS], reply)
}

#[test]
fn the_mirror_fails_on_an_odd_circle() {
    assert!(mirror(7).is_err());
}
