//! A board's canonical setup against its symmetries and its moves.

use std::collections::HashMap;

use perebor_game::{Board, Certify, Family, Gain, Setup, Value, Visitor};

/// If boards with one canonical setup always agree in this, they have the same game tree.
#[derive(Debug, PartialEq)]
struct Signature {
    canonical: Setup,
    /// With the number of moves that give each.
    results: HashMap<(Setup, Gain), usize>,
    end_value: Option<Value>,
}

impl Signature {
    fn of<B: Board>(board: &B, canonical_setup: impl Fn(&B) -> Setup) -> Self {
        let mut results = HashMap::new();
        for step in board.all_moves() {
            *results.entry((canonical_setup(&step.next), step.gain)).or_default() += 1;
        }
        let end_value = results.is_empty().then(|| board.end_value());
        Self { canonical: canonical_setup(board), results, end_value }
    }
}

struct Reopen;

impl Visitor for Reopen {
    type Output = Signature;

    fn visit<G: Certify>(self, _: G, board: G::Board) -> Signature {
        Signature::of(&board, Board::canonical_setup)
    }
}

/// The results of the boards' moves must be among them.
pub(super) fn check<'a, F: Family, B: Board>(boards: impl Iterator<Item = &'a B> + Clone) {
    let canonical: HashMap<_, _> =
        boards.clone().map(|board| (board, board.canonical_setup())).collect();
    let mut reopened = HashMap::new();
    for board in boards {
        let (setup, form) = (board.setup(), &canonical[board]);
        for image in board.symmetries() {
            let other = image.setup();
            assert_eq!(image.canonical_setup(), *form, "{setup} and {other}: one canonical setup");
        }
        if *form != setup {
            assert_eq!(
                *reopened.entry(form).or_insert_with(|| F::open(form, Reopen)),
                Ok(Signature::of(board, |board| canonical[board].clone())),
                "{setup} is the same game as its canonical setup, {form}"
            );
        }
    }
}
