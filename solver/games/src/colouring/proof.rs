//! The link to the checker, whose positions are the same graphs.

use std::array::from_fn;

use perebor_check::games::colouring::{
    self as checker, Board, Line, Witness, write_relabelling, write_row_order,
};
use perebor_check::{Statement, Verdict};
use perebor_game::Certify;

use super::form::Arrangement;
use super::graph::{COLUMNS, Graph, ROWS};
use super::lanes::MOST_LINES;
use super::pairing::{self, Pairing};
use super::wide::Wide;
use super::wide_form::RowOrder;
use super::{ColouringGame, Position, usual};
use crate::common::labelling::Partition;

fn import_narrow(position: &checker::Position) -> Graph {
    let line = |lines: &[Line], index: usize| lines.get(index).copied().unwrap_or_default();
    let private = |lines| from_fn(|index| line(lines, index).private.into());
    let rows = from_fn(|row| line(position.rows(), row).shared);
    Graph::new(rows, [private(position.rows()), private(position.columns())])
}

fn import_wide(wide: &checker::Wide) -> Wide {
    let columns = wide.columns().iter().map(|column| (column.shared, column.private));
    Wide::new(wide.rows() as u8, wide.family(), columns)
}

fn write_narrow_symmetry(position: &checker::Position, out: &mut Vec<u8>) -> bool {
    let graph = import_narrow(position);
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

fn write_narrow_lemma(position: &checker::Position, goal: i16, out: &mut Vec<u8>) -> Option<()> {
    let graph = import_narrow(position);
    if let Some((axis, _)) = usual::value(&graph).filter(|(_, value)| value.0 == goal) {
        out.push(if axis == ROWS { Witness::FewRows } else { Witness::FewColumns } as u8);
        return Some(());
    }
    let Pairing { transposes, partners } = Pairing::find(&graph).filter(|_| goal == 0)?;
    let partners = partners.map(|line| line % MOST_LINES as u8);
    let (rows, columns) = partners.split_at(MOST_LINES);
    let (rows, columns) = (&rows[..position.rows().len()], &columns[..position.columns().len()]);
    out.push(Witness::Pairing as u8);
    write_relabelling(transposes, rows, columns, out);
    Some(())
}

fn write_wide_lemma(wide: &Wide, goal: i16, out: &mut Vec<u8>) -> Option<()> {
    if wide.ends_as_usual() && wide.usual_parity().0 == goal {
        out.push(Witness::FewRows as u8);
        return Some(());
    }
    let partners = pairing::of_rows(wide).filter(|_| goal == 0)?;
    out.push(Witness::Pairing as u8);
    write_row_order(&partners[..wide.rows.into()], out);
    Some(())
}

impl Certify for ColouringGame {
    type Rules = checker::AnyWidth;

    fn import(&self, _rules: &Self::Rules, board: &Board) -> Position {
        match board {
            Board::Narrow(position) => Position::Narrow(import_narrow(position)),
            Board::Wide(wide) => Position::Wide(import_wide(wide)),
        }
    }

    /// Many moves lead to each won position, and finding its answer takes a look at every child.
    fn worth_citing(&self, _statement: &Statement<Board>) -> bool {
        true
    }

    fn write_symmetry(&self, _rules: &Self::Rules, board: &Board, out: &mut Vec<u8>) -> bool {
        match board {
            Board::Narrow(position) => write_narrow_symmetry(position, out),
            Board::Wide(wide) => {
                let order = RowOrder::new(&import_wide(wide)).settle_canonically().1.order();
                write_row_order(&order[..wide.rows()], out);
                true
            }
        }
    }

    fn write_lemma(
        &self,
        _rules: &Self::Rules,
        Statement { position, goal, verdict }: &Statement<Board>,
        _memory: &mut (),
        out: &mut Vec<u8>,
    ) -> bool {
        let written = match position {
            _ if self.misere || *verdict == Verdict::Won => None,
            Board::Narrow(position) => write_narrow_lemma(position, goal.0, out),
            Board::Wide(wide) => write_wide_lemma(&import_wide(wide), goal.0, out),
        };
        written.is_some()
    }
}
