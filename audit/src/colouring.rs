//! The booklet's three claims about colouring.

use perebor_solver::input::{Size, cell_name};

use crate::rules::{LiteralRules, against_all, ones};
use crate::{Claim, Counterexample, Source};

pub(crate) const CLAIMS: &[Claim] = &[
    Claim {
        game: "colouring",
        source: Source::Booklet,
        statement: "On 2xN the first player wins exactly when N is odd, whatever either plays",
        range: "N from 3 to 10, every game",
        test: || (3..=10).try_for_each(any_play_on_two_rows),
    },
    Claim {
        game: "colouring",
        source: Source::Booklet,
        statement: "On 3xN the second player wins by answering anywhere in the same column (the careless strategy, which the booklet warns against)",
        range: "N from 4 to 8",
        test: || (4..=8).try_for_each(|columns| same_column(columns, false)),
    },
    Claim {
        game: "colouring",
        source: Source::Booklet,
        statement: "On 3xN the second player wins by answering in the same column, taking a wholly blank row on their last move but one (the careful strategy)",
        range: "N from 4 to 8",
        test: || (4..=8).try_for_each(|columns| same_column(columns, true)),
    },
    Claim {
        game: "colouring",
        source: Source::Booklet,
        statement: "With both sides even, the second player wins by the half-turn mirror",
        range: "2x2 to 2x8, 4x4, 4x6 and 4x8",
        test: || {
            [(2, 2), (2, 4), (2, 6), (2, 8), (4, 4), (4, 6), (4, 8)]
                .into_iter()
                .try_for_each(|(rows, columns)| half_turn(Size::new(rows, columns)))
        },
    },
];

/// A state is the set of blank cells, and a move is a cell, both counted row by row.
struct ColouringRules {
    size: Size,
    first_column: u64,
}

impl ColouringRules {
    fn new(size: Size) -> Self {
        Self { size, first_column: (0..size.rows).map(|row| 1 << (row * size.columns)).sum() }
    }

    fn blank(&self) -> u64 {
        (1 << self.size.area()) - 1
    }

    fn row_of(&self, cell: usize) -> u64 {
        ((1 << self.size.columns) - 1) << (cell - cell % self.size.columns)
    }

    fn column_of(&self, cell: usize) -> u64 {
        self.first_column << (cell % self.size.columns)
    }
}

impl LiteralRules for ColouringRules {
    type State = u64;
    type Move = usize;

    fn size(&self) -> String {
        self.size.to_string()
    }

    fn moves(&self, blank: u64) -> Vec<usize> {
        let keeps_a_blank = |line: u64| (blank & line).count_ones() > 1;
        ones(blank)
            .filter(|&cell| keeps_a_blank(self.row_of(cell)) && keeps_a_blank(self.column_of(cell)))
            .collect()
    }

    fn play(&self, blank: u64, cell: usize) -> u64 {
        blank ^ 1 << cell
    }

    fn name(&self, cell: usize) -> String {
        cell_name(self.size, cell / self.size.columns, cell % self.size.columns)
    }
}

fn any_play_on_two_rows(columns: usize) -> Result<(), Counterexample> {
    let rules = ColouringRules::new(Size::new(2, columns));
    let any_move = |blank, _| rules.moves(blank);
    if columns.is_multiple_of(2) {
        return against_all(&rules, rules.blank(), any_move);
    }
    rules
        .moves(rules.blank())
        .into_iter()
        .try_for_each(|opening| against_all(&rules, rules.play(rules.blank(), opening), any_move))
}

fn same_column(columns: usize, careful: bool) -> Result<(), Counterexample> {
    let rules = ColouringRules::new(Size::new(3, columns));
    against_all(&rules, rules.blank(), |blank, last| {
        let in_column: Vec<usize> = ones(blank & rules.column_of(last)).collect();
        let own_moves_made = (rules.blank() ^ blank).count_ones() as usize / 2;
        let in_blank_row = in_column.iter().copied().find(|&cell| rules.row_of(cell) & !blank == 0);
        match in_blank_row {
            Some(cell) if careful && own_moves_made + 2 == columns => vec![cell],
            _ => in_column,
        }
    })
}

fn half_turn(size: Size) -> Result<(), Counterexample> {
    let rules = ColouringRules::new(size);
    against_all(&rules, rules.blank(), |_, last| vec![size.area() - 1 - last])
}

#[test]
fn the_mirror_fails_with_an_odd_side() {
    assert!(half_turn(Size::new(4, 5)).is_err());
}
