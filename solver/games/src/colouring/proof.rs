//! The link to the checker, whose positions are the same graphs.

use std::array::from_fn;

use perebor_check::Statement;
use perebor_check::games::colouring::{self as checker, Line, write_relabelling};
use perebor_game::Certify;

use super::ColouringGame;
use super::form::Arrangement;
use super::graph::{COLUMNS, Graph, ROWS};

impl Certify for ColouringGame {
    type Rules = checker::Colouring;

    fn import(&self, _rules: &Self::Rules, position: &checker::Position) -> Graph {
        let line = |lines: &[Line], index: usize| lines.get(index).copied().unwrap_or_default();
        let private = |lines| from_fn(|index| line(lines, index).private.into());
        let rows = from_fn(|row| line(position.rows(), row).shared);
        Graph::new(rows, [private(position.rows()), private(position.columns())])
    }

    /// Many moves lead to each won position, and finding its answer takes a look at every child.
    fn worth_citing(&self, _statement: &Statement<checker::Position>) -> bool {
        true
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
}
