//! The usual winner moves last if every column ends with one blank cell, and can force that ending
//! when few rows are left at risk. `docs/lemmas/colouring.md` has the proof.

use perebor_game::Value;

use super::graph::{COLUMNS, Graph, ROWS};
use crate::common::labelling::ones;

pub(super) const MOST_ROWS: usize = 3;

/// Whether rows with so many blank cells, and so many private ones in all, leave the usual winner
/// a win whoever is to move.
#[inline]
pub(super) fn suffices(blanks: &mut [u16], private: u16) -> bool {
    blanks.sort_unstable();
    match *blanks {
        [only] => 2 * private < only,
        _ if private > 0 => false,
        [short, long] => short + long >= 4,
        [short, middle, long] => short >= 5 || (middle >= short + 2 && middle + long >= short + 7),
        _ => false,
    }
}

/// The axis whose lines are few enough, and the Grundy value.
#[inline]
pub(super) fn value(graph: &Graph) -> Option<(usize, Value)> {
    [ROWS, COLUMNS].into_iter().find_map(|axis| {
        let (few, present) = (&graph.0[axis], graph.0[axis].present());
        let mut blanks = [0; MOST_ROWS];
        let blanks = blanks.get_mut(..present.count_ones() as usize)?;
        for (blank, line) in blanks.iter_mut().zip(ones(present)) {
            *blank = few.blanks.as_array()[line];
        }
        suffices(blanks, few.private().reduce_add()).then(|| {
            let moves = graph.blank_cells() - graph.0[1 - axis].present().count_ones() as u16;
            (axis, Value((moves % 2).cast_signed()))
        })
    })
}
