//! The link to the checker, whose positions are the same graphs.

use std::ops::ControlFlow;

use perebor_check::bytes::write_number;
use perebor_check::games::colouring::{self as checker, write_relabelling};

use super::GraphGame;
use super::form::Arrangement;
use super::graph::{COLUMNS, Graph, ROWS};
use crate::Certify;

impl<const N: usize> Certify for GraphGame<N> {
    type Rules = checker::Colouring;

    fn import(&self, _rules: &Self::Rules, position: &checker::Position) -> Graph<N> {
        let lines = [position.rows(), position.columns()];
        Graph::new(
            lines.map(<[_]>::len),
            |row| lines[ROWS][row].shared,
            |axis, line| lines[axis][line].private.into(),
        )
    }

    fn write_symmetry(
        &self,
        rules: &Self::Rules,
        position: &checker::Position,
        out: &mut Vec<u8>,
    ) -> bool {
        let graph = self.import(rules, position);
        let (_, arrangement) = Arrangement::canonical(&graph);
        let mut counts = [position.rows().len(), position.columns().len()];
        if arrangement.transposed {
            counts.reverse();
        }
        let orders = [ROWS, COLUMNS].map(|axis| arrangement.order(axis));
        let [rows, columns] = [ROWS, COLUMNS].map(|axis| &orders[axis][..counts[axis]]);
        let moves_a_line = arrangement.transposed || !rows.is_sorted() || !columns.is_sorted();
        if moves_a_line {
            write_relabelling(arrangement.transposed, rows, columns, out);
        }
        moves_a_line
    }

    /// Both sides list the moves in the same order.
    fn write_move_to(
        &self,
        rules: &Self::Rules,
        position: &checker::Position,
        child: &Graph<N>,
        out: &mut Vec<u8>,
    ) -> bool {
        let mut index = 0;
        let search = self.import(rules, position).children(|candidate| {
            if candidate == *child {
                write_number(out, index);
                return ControlFlow::Break(());
            }
            index += 1;
            ControlFlow::Continue(())
        });
        search.is_break()
    }
}
