//! What the tests of `squares` and `polylines` share.

use std::collections::HashMap;
use std::ops::ControlFlow;

use fastrand::Rng;
use perebor_check::bytes::Reader;
use perebor_check::{Rules, Statement};
use perebor_solver::facts::Facts;
use perebor_solver::search::{Method, Search};
use perebor_solver::{
    Board, Certify, Control, Family, Goal, Halt, Setup, Verdict, Visitor, conformance,
};

pub fn with_next(setup: Setup, next: u32) -> Setup {
    setup.with(|options| options.next = Some(next))
}

pub fn conforms<F: Family>(setup: Setup) {
    conformance::check::<F>(&setup);
    conformance::check::<F>(&setup.with(|options| options.misere = true));
}

/// A grid in which so many places in a hundred are taken.
pub fn random_grid(rows: usize, columns: usize, percent: u32, random: &mut Rng) -> String {
    let mut mark = || if random.u32(..100) < percent { '#' } else { '.' };
    let rows: Vec<String> = (0..rows).map(|_| (0..columns).map(|_| mark()).collect()).collect();
    rows.join("/")
}

/// The same grid in the bottom right corner of a square one whose other places are taken.
pub fn padded(grid: &str, side: usize) -> String {
    let rows = std::iter::repeat_n("", side - grid.split('/').count()).chain(grid.split('/'));
    rows.map(|row| format!("{row:#>side$}")).collect::<Vec<_>>().join("/")
}

pub fn refusal<F: Family>(setup: Setup) -> String {
    F::open(&setup, FirstMoves).unwrap_err().to_string()
}

/// The names of up to three moves.
pub struct FirstMoves;

impl Visitor for FirstMoves {
    type Output = Vec<String>;

    fn visit<G: Certify>(self, _: G, board: G::Board) -> Vec<String> {
        let mut names = Vec::new();
        let _ = board.moves(&mut |found| {
            names.push(found.name);
            if names.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        names
    }
}

/// Whether the player to move wins, if a search finds that within so many nodes.
pub struct Wins(pub Option<u64>);

impl Visitor for Wins {
    type Output = Result<bool, Halt>;

    fn visit<G: Certify>(self, game: G, board: G::Board) -> Self::Output {
        let facts = Facts::new(16 << 20, game.key_words()).unwrap();
        let control = Control::default();
        let search = Search::new(&game, &facts, &control, Method::DepthFirst);
        let mut searcher = search.searcher();
        searcher.set_budget(self.0);
        searcher.wins(&game.position(&board), Goal(0))
    }
}

pub fn wins<F: Family>(setup: &Setup) -> bool {
    F::open(setup, Wins(None)).unwrap().unwrap()
}

/// Who wins normal play, by the checker's list of moves and nothing else.
pub fn wins_plainly<R: Rules>(setup: &Setup) -> bool {
    fn solve<R: Rules>(
        rules: &R,
        position: &R::Position,
        seen: &mut HashMap<Vec<u8>, bool>,
    ) -> bool {
        let mut bytes = Vec::new();
        rules.write(position, &mut bytes);
        if let Some(&won) = seen.get(&bytes) {
            return won;
        }
        let found = rules.moves(position, &mut |child, _| {
            if solve(rules, &child, seen) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        seen.insert(bytes, found.is_break());
        found.is_break()
    }
    let (rules, position) = R::start(setup).unwrap();
    solve(&rules, &position, &mut HashMap::new())
}

pub fn lemma_holds<R: Rules>(setup: &Setup, goal: Goal, verdict: Verdict, witness: &[u8]) -> bool {
    let (rules, position) = R::start(setup).unwrap();
    rules.lemma(&Statement { position, goal, verdict }, &mut Reader::new(witness)).is_ok()
}

/// The witness that the solver offers for a true verdict on normal play.
pub struct Witness(pub Verdict);

impl Visitor for Witness {
    type Output = Option<Vec<u8>>;

    fn visit<G: Certify>(self, game: G, board: G::Board) -> Self::Output {
        let (rules, position) = G::Rules::start(&board.setup()).unwrap();
        let statement = Statement { position, goal: Goal(0), verdict: self.0 };
        let mut witness = Vec::new();
        game.write_lemma(&rules, &statement, &mut G::Memory::default(), &mut witness)
            .then_some(witness)
    }
}
