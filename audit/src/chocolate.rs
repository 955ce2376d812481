//! The booklet's answers, formula, table and advice for chocolate. Winners come from the solver.

use perebor_solver::input::Size;
use perebor_solver::{Settings, Solver, Winner, open};

use crate::rules::{LiteralRules, against_all};
use crate::{Claim, Counterexample, Source};

const LARGEST_SIDE: usize = 200;
const MEMORY: u64 = 128 << 20;

pub(crate) const CLAIMS: &[Claim] = &[
    Claim {
        game: "chocolate",
        source: Source::Booklet,
        statement: "The first player wins 2x6, 5x7 and 10x15, and the second wins 4x9",
        range: "those four bars",
        test: || compare([(2, 6, true), (5, 7, true), (10, 15, true), (4, 9, false)]),
    },
    Claim {
        game: "chocolate",
        source: Source::Booklet,
        statement: "5x15, which it discusses in place of the 10x15 that it sets, is won by leaving 5x11",
        range: "those two bars",
        test: || compare([(5, 15, true), (5, 11, false)]),
    },
    Claim {
        game: "chocolate",
        source: Source::Booklet,
        statement: "For n <= m the second player wins exactly when m = (n+1) * 2^k - 1",
        range: "every bar up to 200x200",
        test: || {
            compare(bars().map(|(short, long)| (short, long, !is_lost_by_formula(short, long))))
        },
    },
    Claim {
        game: "chocolate",
        source: Source::Booklet,
        statement: "The printed table of winners is right",
        range: "all 210 entries, up to 14x15",
        test: || compare(printed_table()),
    },
    Claim {
        game: "chocolate",
        source: Source::Booklet,
        statement: "Handing over a square at every move wins, where the first move can make one",
        range: "every n x m with n < m <= 2n, up to 30x30",
        test: || {
            let in_reach =
                bars().filter(|&(short, long)| short < long && long <= 30.min(2 * short));
            in_reach.map(|(short, long)| Size::new(short, long)).try_for_each(hand_over_squares)
        },
    },
    Claim {
        game: "chocolate",
        source: Source::Booklet,
        statement: "2x6 is won by handing over a square",
        range: "2x6",
        test: || hand_over_squares(Size::new(2, 6)),
    },
];

fn bars() -> impl Iterator<Item = (usize, usize)> {
    (1..=LARGEST_SIDE).flat_map(|short| (short..=LARGEST_SIDE).map(move |long| (short, long)))
}

fn is_lost_by_formula(short: usize, long: usize) -> bool {
    (long + 1).is_multiple_of(short + 1) && ((long + 1) / (short + 1)).is_power_of_two()
}

fn printed_table() -> impl Iterator<Item = (usize, usize, bool)> {
    let lines =
        include_str!("chocolate-table.txt").lines().filter(|line| !line.starts_with('#')).rev();
    lines.zip(1..).flat_map(|(line, rows)| {
        line.split(' ').zip(1..).map(move |(mark, columns)| (rows, columns, mark == "+"))
    })
}

/// Takes rows, columns and whether the first player is said to win.
fn compare(claimed: impl IntoIterator<Item = (usize, usize, bool)>) -> Result<(), Counterexample> {
    let mut solver = Solver::new(Settings::default().threads(1).memory(MEMORY));
    claimed.into_iter().try_for_each(|(rows, columns, first_wins)| {
        let size = Size::new(rows, columns);
        let bar = open("chocolate", &size.to_string());
        match bar.map_err(Into::into).and_then(|bar| solver.solve(&bar)) {
            Ok(outcome) if (outcome.winner() == Winner::First) == first_wins => Ok(()),
            Ok(_) => Err(Counterexample::without_line(size, "the search finds the other winner")),
            Err(error) => Err(Counterexample::without_line(size, error.to_string())),
        }
    })
}

/// A state is the bar, and a move is the bar that it leaves.
struct Bar(Size);

impl LiteralRules for Bar {
    type State = Size;
    type Move = Size;

    fn size(&self) -> String {
        self.0.to_string()
    }

    fn moves(&self, Size { rows, columns }: Size) -> Vec<Size> {
        let lower = (rows.div_ceil(2)..rows).map(|rows| Size::new(rows, columns));
        lower
            .chain((columns.div_ceil(2)..columns).map(|columns| Size::new(rows, columns)))
            .collect()
    }

    fn play(&self, _: Size, left: Size) -> Size {
        left
    }

    fn name(&self, left: Size) -> String {
        left.to_string()
    }
}

/// Where no move leaves a square, the advice is followed as nearly as it can be.
fn hand_over_squares(start: Size) -> Result<(), Counterexample> {
    let bar = Bar(start);
    let squarest =
        |size| bar.moves(size).into_iter().min_by_key(|left| left.rows.abs_diff(left.columns));
    let opening =
        squarest(start).ok_or_else(|| Counterexample::without_line(start, "there is no move"))?;
    against_all(&bar, opening, |size, _| squarest(size).into_iter().collect()).map_err(
        |mut failure| {
            failure.line.insert(0, opening.to_string());
            if opening.rows != opening.columns {
                failure.reason =
                    format!("no move leaves a square; after the nearest, {}", failure.reason);
            }
            failure
        },
    )
}

#[test]
fn the_whole_table_is_read_and_a_false_entry_is_noticed() {
    assert_eq!(printed_table().count(), 14 * 15);
    assert!(compare([(4, 9, true)]).is_err());
}
