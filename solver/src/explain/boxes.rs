//! The lemmas of boxes in plain words.

use perebor_check::Verdict;

use super::Lemma;
use super::witnesses::Reading;
use crate::Position;

pub(super) const CORE: Lemma = Lemma {
    name: "core",
    text: "An edge that closes two cells is best drawn at once. Apart from such edges, imagine \
        drawing every edge that closes a cell until none does. What is left is the core. The margin \
        depends only on the core, which may be shifted, turned and reflected; on whether the other \
        edges are odd in number; and on how many groups of cells have no part in the core. A move \
        outside the core is answered by closing a cell: two if you can, and otherwise so as not to \
        offer two.",
};

pub(super) const COUNTING: Lemma = Lemma {
    name: "counting",
    text: "Whoever is not to draw the last edge closes a cell whenever they can, and otherwise \
        breaks a ring of open cells, so they miss at most one cell for each ring. Whoever is to \
        draw it colours the cells like a chessboard, and chooses the commoner colour in each piece \
        of the core. While the core has an odd number of edges, they draw one at a cell of that \
        colour which has three, and otherwise they close a cell. Counting the moves that score \
        nothing bounds the margin closely enough for the aim.",
};

pub(super) const MIRROR: Lemma = Lemma {
    name: "mirror",
    text: "A symmetry pairs off the edges of the core, and the other edges are even in number and \
        so cancel. Answer each edge with its image. You get every cell that is its own image, and \
        one of each other pair of cells.",
};

pub(super) fn basis_of(lemma: &Lemma) -> Option<&'static Lemma> {
    [&COUNTING, &MIRROR].contains(&lemma).then_some(&CORE)
}

pub(super) fn mirror(_board: &Position, _verdict: Verdict, witness: &[u8]) -> Option<Reading> {
    let action = match witness {
        [1] => "swap the core's left and right",
        [2] => "swap the core's top and bottom",
        [3] => "give the core a half turn",
        [4] => "reflect the core in its diagonal from the top left",
        [7] => "reflect the core in its diagonal from the bottom left",
        _ => return None,
    };
    Some(Reading { first_move: None, lines: vec![format!("to find the image, {action}")] })
}
