//! The [`Puzzle`] of any [`Game`](perebor_game::Game).

use std::path::Path;

use perebor_check::{Certificate, Claim, Goal, Limits, Scoring};
use perebor_game::{Certify, Engine, Game, Halt, Known, Value, Visitor};

use super::among::Share;
use super::{AnyBoard, Bench, Equipped, Oracle, Puzzle, Shareable};
use crate::peers::Peers;
use crate::search::{Link, Search, Searcher, Tablebase, Team};
use crate::spread::{GameProver, Hand, Prover, Question};
use crate::storage::{Storage, StorageError};
use crate::{Control, Resources, proof, retro};

/// Turns whatever game a family opens into a puzzle.
pub(super) struct Bind;

impl Visitor for Bind {
    type Output = Box<dyn Puzzle>;

    fn visit<G: Certify>(self, game: G, board: G::Board) -> Self::Output {
        Box::new(Bound { game, board: AnyBoard::new(board) })
    }
}

struct Bound<G> {
    game: G,
    board: AnyBoard,
}

fn position<G: Game>(game: &G, board: &AnyBoard) -> G::Position {
    game.position(board.downcast().expect("a puzzle is given only its own boards"))
}

impl<G: Certify> Puzzle for Bound<G> {
    fn board(&self) -> AnyBoard {
        self.board.clone()
    }

    fn scoring(&self) -> Scoring {
        self.game.scoring()
    }

    fn key_space(&self) -> String {
        self.game.key_space()
    }

    fn key_words(&self) -> usize {
        self.game.key_words()
    }

    fn best_engine(&self, exact_value: bool) -> Engine {
        self.game.best_engine(&position(&self.game, &self.board), exact_value)
    }

    fn plies_to_win(&self, board: &AnyBoard, value: Value) -> Option<u16> {
        self.game.plies_to_win(&position(&self.game, board), value)
    }

    fn equip<'a>(
        &'a self,
        storage: Option<&'a dyn Storage>,
        cache_bytes: u64,
    ) -> Result<Box<dyn Equipped + 'a>, StorageError> {
        let tables = storage
            .map_or(Ok(None), |storage| retro::Tables::open(&self.game, storage, cache_bytes))?;
        Ok(Box::new(WithTables { game: &self.game, tables }))
    }

    fn retro(
        &self,
        board: &AnyBoard,
        storage: &dyn Storage,
        peers: &dyn Peers,
        resources: &Resources,
        control: &Control,
    ) -> Result<retro::Solved, retro::RetroError> {
        retro::solve(&self.game, &position(&self.game, board), storage, peers, resources, control)
    }
}

struct WithTables<'a, G: Game> {
    game: &'a G,
    tables: Option<retro::Tables<'a, G>>,
}

impl<G: Game> WithTables<'_, G> {
    fn search_on<'a>(&'a self, bench: &Bench<'a>) -> Search<'a, G> {
        Search::new(self.game, bench.facts, bench.control, bench.method)
            .with_journal(bench.journal)
            .with_tablebase(self.tables.as_ref().map(|tables| tables as &dyn Tablebase<G>))
    }
}

impl<G: Certify> Equipped for WithTables<'_, G> {
    fn has_tables(&self) -> bool {
        self.tables.is_some()
    }

    fn study(
        &self,
        bench: &Bench,
        certificate: Certificate,
        limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        bench.facts.study(self.game, certificate, limits)
    }

    fn table_failure(&self) -> Option<StorageError> {
        self.tables.as_ref()?.failure()
    }

    fn shareable(&self) -> Option<Shareable<'_>> {
        Some(Shareable(self))
    }

    fn search(&self, bench: &Bench, work: &mut dyn FnMut(&mut dyn Oracle)) {
        let search = self.search_on(bench);
        let mut team = search.team(bench.resources.threads);
        team.report_progress(true);
        work(&mut Local { game: self.game, team, reader: search.searcher() });
    }

    fn certify(
        &self,
        bench: &Bench,
        claims: &[Claim],
        path: &Path,
    ) -> Result<proof::Written, proof::ProofError> {
        proof::certify(&self.search_on(bench), claims, path, &bench.resources)
    }
}

impl<G: Certify> Share for WithTables<'_, G> {
    fn key(&self, board: &AnyBoard) -> Vec<u64> {
        let mut key = Vec::new();
        self.game.write_key(&position(self.game, board), &mut key);
        key
    }

    fn pose(&self, bench: &Bench, board: &AnyBoard, goal: Goal) -> Question {
        self.search_on(bench).searcher().pose(&position(self.game, board), goal)
    }

    fn lend_hand(&self, bench: &Bench, link: &dyn Link, work: &mut dyn FnMut(&mut dyn Hand)) {
        work(&mut self.search_on(bench).with_link(link).team(bench.resources.threads));
    }

    fn prover<'a>(
        &'a self,
        bench: &Bench<'a>,
        claims: &'a [Claim],
    ) -> Result<Box<dyn Prover + 'a>, proof::ProofError> {
        Ok(Box::new(GameProver::new(self.search_on(bench), claims)?))
    }

    fn retro(
        &self,
        key: &[u64],
        storage: &dyn Storage,
        peers: &dyn Peers,
        resources: &Resources,
        control: &Control,
    ) -> Result<retro::Solved, retro::RetroError> {
        retro::solve(self.game, &self.game.read_key(key), storage, peers, resources, control)
    }
}

/// An oracle on the threads of this process.
struct Local<'a, G: Game> {
    game: &'a G,
    team: Team<'a, G>,
    /// Looks up on the caller's thread, and never searches.
    reader: Searcher<'a, G>,
}

impl<G: Game> Oracle for Local<'_, G> {
    fn wins(&mut self, board: &AnyBoard, goal: Goal, budget: Option<u64>) -> Result<bool, Halt> {
        let position = position(self.game, board);
        self.team.ask(budget, |searcher| searcher.wins(&position, goal))
    }

    fn value(&mut self, board: &AnyBoard, budget: Option<u64>) -> Result<Value, Halt> {
        let position = position(self.game, board);
        self.team.ask(budget, |searcher| searcher.value(&position))
    }

    fn peek(&mut self, board: &AnyBoard, goal: Goal) -> Option<bool> {
        self.reader.peek(&position(self.game, board), goal)
    }

    fn known(&mut self, board: &AnyBoard) -> Known {
        self.reader.known(&position(self.game, board))
    }
}
