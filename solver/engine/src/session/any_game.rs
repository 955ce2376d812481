//! A game with its type erased. Above this trait nothing is generic.

use std::path::Path;

use perebor_check::{Certificate, Claim, Fault, Goal, Limits, Outcome};
use perebor_game::{Engine, Halt, Known, Value, ValueKind};

use super::{AnyBoard, SolveError};
use crate::context::Context;
use crate::peers::{LEADER, PeerError, Peers};
use crate::proof::{AnyRules, ProofError, RulesOracle, Written};
use crate::retro::{RetroError, Solved, Tablebases};
use crate::storage::{Storage, StorageError, StorageHandle};
use crate::{Control, Resources};

const NO_RULES: Fault = Fault::NotAllowed("the game's moves cannot be listed");

/// Work that puts questions about the checker's positions.
pub type Consultation<'a> =
    &'a mut (dyn FnMut(&dyn AnyRules, &mut dyn RulesOracle) -> Result<(), ProofError> + Send);

/// A game under one set of options. Its methods take the board that it was opened on, or any
/// later one. The defaults are those of a game that has a search of its own and nothing else.
pub trait AnyGame: Send + Sync {
    /// The board that it was opened on.
    fn start(&self) -> AnyBoard;

    fn value_kind(&self) -> ValueKind;

    fn key_space(&self) -> String;

    fn plies_to_win(&self, board: &AnyBoard, value: Value) -> Option<u16>;

    fn oracle<'a>(&'a self, context: Context<'a>) -> Result<Box<dyn Oracle + 'a>, SolveError>;

    fn certify(
        &self,
        context: Context,
        claims: &[Claim],
        path: &Path,
    ) -> Result<Written, SolveError>;

    fn key_words(&self) -> usize {
        1
    }

    /// The most memory that one thread needs for a line of play from the start.
    fn line_bytes(&self) -> u64 {
        0
    }

    /// The canonical keys of the independent parts of a board.
    fn part_keys(&self, _board: &AnyBoard) -> Vec<Vec<u64>> {
        Vec::new()
    }

    /// Of the position with a key: its canonical key, and its number of moves if they are few
    /// enough to list.
    fn examine(&self, key: &[u64]) -> (Vec<u64>, Option<usize>) {
        (key.to_vec(), None)
    }

    fn best_engine(&self, _board: &AnyBoard, _exact_value: bool) -> Engine {
        Engine::Dfs
    }

    /// `false` for a game whose moves cannot be listed, and so cannot be analysed or played.
    fn is_finite(&self) -> bool {
        true
    }

    /// One that starts no thread, and soon runs out of budget whatever it is given.
    fn quick_oracle<'a>(&'a self, _context: Context<'a>) -> Option<Box<dyn Oracle + 'a>> {
        None
    }

    /// What else a reader of the result should see, in lines. Asked after solving.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// Checks a certificate of this game, and adds its statements to the table.
    fn import(
        &self,
        _context: Context,
        _certificate: Certificate,
        _limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        Ok(())
    }

    /// The checker's rules for the game.
    fn rules(&self) -> Result<Box<dyn AnyRules + '_>, Fault> {
        Err(NO_RULES)
    }

    /// Lends the solver's answers about the positions of [`rules`](Self::rules). It searches on
    /// the caller's thread, which needs a stack of [`proof::STACK_BYTES`](crate::proof::STACK_BYTES).
    fn consult(&self, _context: Context, _work: Consultation) -> Result<(), ProofError> {
        Err(ProofError::Claim(NO_RULES))
    }

    /// As [`retro::solve`](crate::retro::solve).
    fn retro(
        &self,
        _root: RetroRoot,
        _storage: &dyn Storage,
        _peers: &dyn Peers,
        _resources: &Resources,
        _control: &Control,
    ) -> Result<Solved, RetroError> {
        Err(RetroError::Unfit("its moves cannot be listed"))
    }

    /// As [`Tablebases::open`].
    fn open_tablebases<'a>(
        &self,
        _storage: StorageHandle<'a>,
        _cache_bytes: u64,
    ) -> Result<Option<Tablebases<'a>>, StorageError> {
        Ok(None)
    }

    /// Whether tablebases that another game has opened now serve this one.
    fn take_over(&self, _tablebases: &mut Tablebases) -> bool {
        false
    }

    /// What names a board to other ranks.
    fn key(&self, _board: &AnyBoard) -> Option<Vec<u64>> {
        None
    }

    /// On a rank other than 0, takes part in the work that rank 0's `oracle` or `certify` began.
    fn help(&self, _context: Context, _work: SharedWork) -> Result<(), SolveError> {
        Err(PeerError::Malformed(LEADER).into())
    }

    /// What a value says of a board.
    fn outcome(&self, board: &AnyBoard, value: Value) -> Outcome {
        self.value_kind().outcome(value, || self.plies_to_win(board, value))
    }
}

#[derive(Clone, Copy)]
pub enum RetroRoot<'a> {
    Board(&'a AnyBoard),
    Key(&'a [u64]),
}

#[derive(Clone, Copy)]
pub enum SharedWork<'a> {
    Search,
    Proof(&'a [Claim]),
}

/// Answers questions about boards. A budget is in nodes for each thread.
pub trait Oracle {
    fn wins(&mut self, board: &AnyBoard, goal: Goal, budget: Option<u64>) -> Result<bool, Halt>;

    fn value(&mut self, board: &AnyBoard, budget: Option<u64>) -> Result<Value, Halt>;

    /// What `wins` would say, if that needs no search.
    fn peek(&mut self, board: &AnyBoard, goal: Goal) -> Option<bool>;

    /// What is known of the value with no search.
    fn known(&mut self, board: &AnyBoard) -> Known;

    /// A failure that the answers could only report as a stop, or not at all.
    fn take_failure(&mut self) -> Option<SolveError> {
        None
    }
}
