//! One test for every game: the reduced rules and the engines must agree with the literal rules.
//!
//! Give it small starts, since it visits every position that can be reached from them.

mod distributed;
mod literal;
mod proof;
mod reductions;
mod retro;
mod search;
mod symmetry;

use std::marker::PhantomData;

use perebor_game::input::InputError;
use perebor_game::{Board, Certify, Family, Setup, Visitor};

pub use self::literal::{literal_values, value_from_children};
pub use self::proof::check as check_certificates;
pub use self::retro::check as check_retro;
use crate::session::{Adapter, check_options_stated};

/// Tests a game on every position that can be reached from a start.
///
/// # Panics
///
/// At the first disagreement, naming the position.
pub fn check<F: Family>(setup: &Setup) {
    F::ABOUT
        .check_with(F::OPTIONS, &setup.options)
        .and_then(|()| F::open(setup, Conformance::<F>(setup, PhantomData))?)
        .unwrap_or_else(|error| panic!("{setup}: {error}"));
}

struct Conformance<'a, F>(&'a Setup, PhantomData<F>);

impl<F: Family> Visitor for Conformance<'_, F> {
    type Output = Result<(), InputError>;

    fn visit<G: Certify>(self, game: G, start: G::Board) -> Self::Output {
        check_options_stated(self.0, &start.setup())?;
        let solved = literal_values(&start, game.scoring());
        let adapter = Adapter::new(game, start);
        let game = &adapter.game;
        solved.iter().for_each(|(board, _)| check_text::<F, _>(board));
        solved.iter().for_each(|(board, _)| check_names_are_read(board));
        symmetry::check::<F, _>(solved.iter().map(|(board, _)| board));
        reductions::check(game, &solved);
        search::check(game, &solved);
        retro::check(game, &solved);
        proof::check(game, &solved);
        distributed::check::<G>(&adapter, &solved);
        Ok(())
    }
}

fn check_text<F: Family, B: Board>(board: &B) {
    struct Reopen;
    impl Visitor for Reopen {
        type Output = (Setup, Vec<String>);
        fn visit<G: Certify>(self, _: G, board: G::Board) -> Self::Output {
            (board.setup(), move_names(&board))
        }
    }
    fn move_names(board: &impl Board) -> Vec<String> {
        board.all_moves().into_iter().map(|step| step.name).collect()
    }
    let (setup, mut names) = (board.setup(), move_names(board));
    assert_eq!(
        F::open(&setup, Reopen),
        Ok((setup.clone(), names.clone())),
        "{setup}: text round-trips"
    );
    names.sort();
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "{setup}: moves have different names");
}

fn check_names_are_read<B: Board>(board: &B) {
    for step in board.all_moves() {
        let is_same = board.parse_move(&step.name).is_ok_and(|read| {
            (&read.name, &read.spots, read.gain) == (&step.name, &step.spots, step.gain)
                && read.next == step.next
        });
        assert!(is_same, "{}: the name {} is read as its move", board.setup(), step.name);
    }
}
