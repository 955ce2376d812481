use perebor_check::games::rectangles::{Cram, Field, Graph, Rectangles};
use perebor_check::{Goal, Rules, Setup, Verdict};

use crate::common::{Values, accepts, check_encodings, children, same};

/// The cells of a mask in reading order, put at the top left or in the far corner of the field.
fn field(mask: u64, rows: usize, columns: usize, far: bool) -> Field {
    let (top, left) = if far { (Field::ROWS - rows, Field::COLUMNS - columns) } else { (0, 0) };
    let mut field = Field::default();
    for row in 0..rows {
        field.rows[top + row] = (mask >> (row * columns) & ((1 << columns) - 1)) << left;
    }
    field
}

#[test]
fn without_loops_the_moves_are_dominoes_and_parts_keep_the_value() {
    let literal = Rectangles::start(&Setup::size("cram", "1x1")).unwrap().0;
    let mut values = Values::new(&Cram);
    for cells in (0..1 << 16).map(|mask| field(mask, 4, 4, false)) {
        let graph = Graph { cells, ..Graph::default() };
        let moves = children(&Cram, &graph).into_iter().map(|(child, gain)| (child.cells, gain));
        assert!(moves.eq(children(&literal, &cells)));
        assert_eq!(values.of_parts(&graph), values.of(&graph), "{cells:?}");
    }
}

#[test]
fn with_any_loops_parts_and_symmetries_keep_the_value() {
    let mut values = Values::new(&Cram);
    for (rows, columns, far) in [(3, 3, false), (2, 4, true)] {
        for cells in 0..1 << (rows * columns) {
            for loops in (0..=cells).filter(|loops| loops & cells == *loops) {
                let [cells, loops] = [cells, loops].map(|mask| field(mask, rows, columns, far));
                let graph = Graph { cells, loops };
                let value = values.of(&graph);
                check_encodings(&Cram, &graph);
                assert_eq!(values.of_parts(&graph), value, "{graph:?}");
                for symmetry in [1, 2, 4] {
                    assert_eq!(values.of(&same(&Cram, &graph, &[symmetry]).unwrap()), value);
                }
            }
        }
    }
}

#[test]
fn a_pairing_is_accepted_only_of_a_loss() {
    let (mut values, mut accepted) = (Values::new(&Cram), [0; 9]);
    for (rows, columns, far) in [(3, 3, true), (2, 4, false)] {
        for cells in 0..1 << (rows * columns) {
            for loops in (0..=cells).filter(|loops| loops & cells == *loops) {
                let [cells, loops] = [cells, loops].map(|mask| field(mask, rows, columns, far));
                let graph = Graph { cells, loops };
                for byte in
                    (0..9).filter(|&it| accepts(&Cram, &graph, Goal(0), Verdict::Lost, &[it]))
                {
                    assert_eq!(values.of(&graph), 0, "{graph:?} {byte}");
                    accepted[usize::from(byte)] += usize::from(loops != Field::default());
                }
            }
        }
    }
    assert_eq!(accepted.map(|count| count > 0), [0, 1, 1, 1, 1, 0, 0, 1, 0].map(|it| it == 1));
}

#[test]
fn misere_play_and_other_games_are_refused() {
    assert!(Cram::start(&Setup::size("cram", "2x2").with(|set| set.misere = true)).is_err());
    assert!(Cram::start(&Setup::size("tactix", "2x2")).is_err());
}
