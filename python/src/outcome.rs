//! An outcome as Python takes it.

use perebor_solver::{Outcome, Winner};

/// The fields of `perebor.Outcome`, in their order.
pub(crate) type Fields = (&'static str, Option<u16>, Option<i16>, Option<u16>);

pub(crate) fn fields(outcome: Outcome) -> Fields {
    let winner = match outcome.winner() {
        Winner::First => "first",
        Winner::Second => "second",
        Winner::Draw => "draw",
    };
    match outcome {
        Outcome::Winner(_) => (winner, None, None, None),
        Outcome::Grundy(value) => (winner, Some(value), None, None),
        Outcome::Margin(margin) => (winner, None, Some(margin), None),
        Outcome::WinInPlies(plies) => (winner, None, None, Some(plies.div_ceil(2))),
    }
}
