//! When the usual winner wins: the one who moves last if every column ends with one blank cell.

use super::Line;
use crate::{Fault, Statement, Verdict};

/// Holds if a position with these rows is lost at the parity of its usual number of moves.
/// `rows` gives the blank and the private cells of each.
pub(super) fn check<P>(
    statement: &Statement<P>,
    rows: impl Iterator<Item = (u32, u32)>,
    columns: &[Line],
) -> Result<(), Fault> {
    let (mut blanks, private): (Vec<u32>, Vec<u32>) = rows.unzip();
    let private: u32 = private.iter().sum();
    blanks.sort_unstable();
    let holds = match (&blanks[..], private) {
        (&[all], _) => private < all - private,
        (&[least, most], 0) => least + most >= 4,
        (&[least, middle, most], 0) => {
            least >= 5 || (middle >= least + 2 && middle + most >= least + 7)
        }
        _ => false,
    };
    if !holds {
        return Err(Fault::FalseWitness("the lines at risk are too many, or too short"));
    }
    let moves = private + columns.iter().map(|column| column.blanks() - 1).sum::<u32>();
    require_loss(statement, (moves % 2) as i16)
}

pub(super) fn require_loss<P>(statement: &Statement<P>, value: i16) -> Result<(), Fault> {
    if statement.verdict == Verdict::Lost && statement.goal.0 == value {
        return Ok(());
    }
    Err(Fault::FalseWitness("the lemma gives another value"))
}
