//! A puzzle with an engine, a table and a store: from questions to outcomes, moves and proofs.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use perebor_check::{Certificate, Claim, Goal, Limits, Outcome, Scoring, Start, Winner};
use perebor_game::{Board, Engine, Gain, Halt, Move, Value};

use super::{AnyBoard, Bench, Equipped, Oracle, Puzzle};
use crate::peers::{PeerError, Peers};
use crate::search::Method;
use crate::spread::{Effort, Order, SpreadError};
use crate::storage::{Storage, StorageError};
use crate::table::{Ending, Facts, Journal, LoadError, Loader, NoMemory};
use crate::{Control, Phase, Resources, proof, retro};

/// A question is first tried on this much of the store, for this many nodes, so that a small one
/// does not wait for a large store to load.
const FIRST_LOAD_BYTES: u64 = 1 << 20;
const FIRST_TRY_NODES: u64 = 5000;
/// Before any move is searched in full for the sake of naming a winner, each gets this many nodes.
const CHEAP_MOVE_NODES: u64 = 500;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    #[error("the run was stopped")]
    Stopped,
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Memory(#[from] NoMemory),
    #[error(transparent)]
    Retro(retro::RetroError),
    #[error(transparent)]
    Proof(proof::ProofError),
    #[error(transparent)]
    Spread(SpreadError),
    #[error("retrograde analysis needs a storage for its layers")]
    NoStorage,
    #[error(
        "no move bears out the value of {0}: the solver's rules disagree with the literal ones"
    )]
    NoMove(String),
}

impl From<Halt> for SolveError {
    fn from(_: Halt) -> Self {
        Self::Stopped
    }
}

impl From<retro::RetroError> for SolveError {
    fn from(error: retro::RetroError) -> Self {
        if matches!(error, retro::RetroError::Stopped) { Self::Stopped } else { Self::Retro(error) }
    }
}

impl From<proof::ProofError> for SolveError {
    fn from(error: proof::ProofError) -> Self {
        if matches!(error, proof::ProofError::Stopped) { Self::Stopped } else { Self::Proof(error) }
    }
}

impl From<SpreadError> for SolveError {
    fn from(error: SpreadError) -> Self {
        if let SpreadError::Proof(error) = error { error.into() } else { Self::Spread(error) }
    }
}

impl From<PeerError> for SolveError {
    fn from(error: PeerError) -> Self {
        Self::Spread(error.into())
    }
}

/// How a session is to work.
pub struct Plan<'a> {
    pub engine: Engine,
    pub resources: Resources,
    /// The puzzle's key space in a store. Retrograde analysis needs one.
    pub storage: Option<&'a Arc<dyn Storage>>,
    pub peers: &'a dyn Peers,
    pub control: Arc<Control>,
    /// Whether to keep memory back for writing a certificate.
    pub will_certify: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Solution {
    pub outcome: Outcome,
    /// The canonical positions that retrograde analysis solved.
    pub positions: Option<u64>,
}

/// A best move, with what holds after it where a claim can say so.
#[derive(Debug, Clone)]
pub struct Choice {
    pub step: Move<AnyBoard>,
    pub after: Option<Outcome>,
}

/// How the work of a session has gone round the ranks.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Sharing {
    pub effort: Effort,
    /// Of the latest retrograde analysis.
    pub retro: Option<retro::Spread>,
}

pub struct Session<'a> {
    pub(super) puzzle: &'a dyn Puzzle,
    pub(super) plan: Plan<'a>,
    /// Where facts and tables are read from.
    library: Option<&'a Arc<dyn Storage>>,
    sharing: Sharing,
    facts: Facts,
    journal: Option<Journal>,
    loader: Option<Loader>,
    pub(super) equipped: Box<dyn Equipped + 'a>,
    proof_bytes: u64,
}

impl<'a> Session<'a> {
    pub fn open(puzzle: &'a dyn Puzzle, plan: Plan<'a>) -> Result<Self, SolveError> {
        let library = plan.storage;
        Self::open_among(puzzle, plan, library)
    }

    /// Opens one rank's session, which reads from the [pool](crate::spread::with_pool) of all
    /// ranks' storages. Rank 0 then uses its own, and the others [`help`](Self::help).
    pub fn open_among(
        puzzle: &'a dyn Puzzle,
        plan: Plan<'a>,
        library: Option<&'a Arc<dyn Storage>>,
    ) -> Result<Self, SolveError> {
        let memory = plan.resources.memory;
        let equipped = equip(puzzle, &plan, library)?;
        let table_cache_bytes = if equipped.has_tables() || plan.engine == Engine::Retro {
            table_cache_bytes(&plan)
        } else {
            0
        };
        let proof_bytes = if plan.will_certify { memory / 3 } else { 0 };
        let kept_back = table_cache_bytes + proof_bytes + Journal::memory_needed(&plan.resources);
        let facts =
            Facts::new(memory.saturating_sub(kept_back).max(memory / 16), puzzle.key_words())?;
        let loader = library.map(|library| Loader::new(Arc::clone(library))).transpose()?;
        let mut journal = None;
        if let Some(storage) = plan.storage {
            journal = Some(Journal::open(
                Arc::clone(storage),
                &facts,
                &plan.resources,
                Arc::clone(&plan.control),
            )?);
        }
        let sharing = Sharing::default();
        Ok(Self { puzzle, plan, library, sharing, facts, journal, loader, equipped, proof_bytes })
    }

    pub fn puzzle(&self) -> &'a dyn Puzzle {
        self.puzzle
    }

    pub fn sharing(&self) -> &Sharing {
        &self.sharing
    }

    /// Who wins a board, and with `exact` its value where the game has one.
    pub fn solve(&mut self, board: &AnyBoard, exact: bool) -> Result<Solution, SolveError> {
        let positions =
            if self.plan.engine == Engine::Retro { Some(self.run_retro(board)?) } else { None };
        let puzzle = self.puzzle;
        let outcome =
            self.ask(|oracle, budget| find_outcome(puzzle, oracle, board, exact, budget))?;
        Ok(Solution { outcome, positions })
    }

    /// A move that keeps a board's outcome. There is none when the game is over, or when the
    /// player to move loses and nothing tells one loss from another.
    pub fn best_move(
        &mut self,
        board: &AnyBoard,
        outcome: Outcome,
    ) -> Result<Option<Choice>, SolveError> {
        let (scoring, control) = (self.puzzle.scoring(), Arc::clone(&self.plan.control));
        let is_exact = matches!(outcome, Outcome::Margin(_) | Outcome::WinInPlies(_));
        let is_over = || board.moves(&mut |_| ControlFlow::Break(())).is_continue();
        if (outcome.winner() == Winner::Second && !is_exact) || is_over() {
            return Ok(None);
        }
        let goal = match outcome {
            Outcome::Margin(margin) => Goal(margin),
            Outcome::WinInPlies(_) => {
                Goal(self.ask(|oracle, budget| oracle.value(board, budget))?.0)
            }
            _ => Goal((outcome.winner() == Winner::First && scoring.is_numeric()).into()),
        };
        let step = self.ask(|oracle, budget| {
            for effort in [Some(0), Some(CHEAP_MOVE_NODES), budget] {
                if let Some(step) = find_move(
                    oracle,
                    board,
                    |gain| gain.goal_after(goal, scoring),
                    effort,
                    &control,
                )? {
                    return Ok(Some(step));
                }
            }
            if budget.is_some() { Err(Halt::OutOfBudget) } else { Ok(None) }
        })?;
        let step = step.ok_or_else(|| SolveError::NoMove(board.setup().to_string()))?;
        Ok(Some(Choice { after: outcome_after(outcome, step.gain), step }))
    }

    /// Writes a certificate of true claims; the first is the main one.
    pub fn certify(&mut self, claims: &[Claim], path: &Path) -> Result<proof::Written, SolveError> {
        self.load(u64::MAX)?;
        self.plan.control.begin(Phase::Proving);
        let mut effort = self.sharing.effort;
        let written = match self.share() {
            Some(share) => self.certify_among(share, claims, path, &mut effort),
            None => self.equipped.certify(&self.bench(), claims, path).map_err(SolveError::from),
        };
        self.sharing.effort = effort;
        self.check_tables()?;
        written
    }

    /// Checks a certificate of this puzzle and takes its statements as facts. After an error the
    /// session must not be used.
    pub fn study(
        &self,
        certificate: Certificate,
        limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        self.equipped.study(&self.bench(), certificate, limits)
    }

    /// Saves what is still unsaved. If the store failed during the session, this says how.
    pub fn close(self, ending: Ending) -> Result<(), StorageError> {
        if self.plan.peers.rank() == 0 {
            Order::Close(ending).give(self.plan.peers);
        }
        self.journal.map_or(Ok(()), |journal| journal.close(ending))
    }

    /// Asks something of the oracle, which must keep to the budget that it is given.
    pub fn ask<T>(
        &mut self,
        mut ask: impl FnMut(&mut dyn Oracle, Option<u64>) -> Result<T, Halt>,
    ) -> Result<T, SolveError> {
        let mut load_bytes = FIRST_LOAD_BYTES;
        loop {
            let budget = self.load(load_bytes)?.then_some(FIRST_TRY_NODES);
            self.plan.control.begin(Phase::Searching);
            let mut answer = Err(Halt::Stopped);
            let mut effort = self.sharing.effort;
            let work = &mut |oracle: &mut dyn Oracle| answer = ask(oracle, budget);
            match self.share() {
                Some(share) => self.search_among(share, &mut effort, work)?,
                None => self.equipped.search(&self.bench(), work),
            }
            self.sharing.effort = effort;
            self.check_tables()?;
            match answer {
                Err(Halt::OutOfBudget) if budget.is_some() => load_bytes = u64::MAX,
                answer => return Ok(answer?),
            }
        }
    }

    /// Returns whether the store has more to load.
    pub(super) fn load(&mut self, bytes: u64) -> Result<bool, SolveError> {
        let Some(loader) = &mut self.loader else { return Ok(false) };
        self.plan.control.begin(Phase::Loading);
        loader.load(&self.facts, bytes, &self.plan.control)?;
        Ok(loader.has_more(&self.facts))
    }

    /// Makes a finished table cover the board, and counts the positions that this took.
    fn run_retro(&mut self, board: &AnyBoard) -> Result<u64, SolveError> {
        let is_query =
            matches!(board.setup().start, Start::Position(_)) || *board != self.puzzle.board();
        if is_query && self.equipped.has_tables() {
            let mut known = false;
            self.equipped
                .search(&self.bench(), &mut |oracle| known = oracle.known(board).value().is_some());
            if known {
                return Ok(0);
            }
        }
        self.plan.storage.ok_or(SolveError::NoStorage)?;
        let key =
            self.share().filter(|_| *board != self.puzzle.board()).map(|share| share.key(board));
        Order::Retro(key.clone()).give(self.plan.peers);
        let solved = self.sweep(board, key.as_deref())??;
        self.sharing.retro = Some(solved.spread);
        Ok(solved.positions)
    }

    /// This rank's part in the retrograde analysis of a board, or of the position with a key.
    /// The inner result is the same on every rank.
    pub(super) fn sweep(
        &mut self,
        board: &AnyBoard,
        key: Option<&[u64]>,
    ) -> Result<Result<retro::Solved, retro::RetroError>, SolveError> {
        let Plan { peers, resources, control, .. } = &self.plan;
        let storage = &**self.plan.storage.ok_or(SolveError::NoStorage)?;
        // The allocator keeps much of what listing frees, so valuing comes on top of that.
        let resources = &Resources { memory: resources.memory / 3 * 2, ..*resources };
        // The sweep gets the memory of the tables' cache too.
        self.equipped = self.puzzle.equip(None, 0)?;
        let solved = match key {
            Some(key) => self.ordered_share()?.retro(key, storage, *peers, resources, control),
            None => self.puzzle.retro(board, storage, *peers, resources, control),
        };
        if solved.is_ok() {
            self.equipped = equip(self.puzzle, &self.plan, self.library)?;
        }
        Ok(solved)
    }

    pub(super) fn check_tables(&self) -> Result<(), StorageError> {
        self.equipped.table_failure().map_or(Ok(()), Err)
    }

    pub(super) fn bench(&self) -> Bench<'_> {
        Bench {
            facts: &self.facts,
            control: &self.plan.control,
            method: if self.plan.engine == Engine::Pns {
                Method::PROOF_NUMBER
            } else {
                Method::DepthFirst
            },
            journal: self.journal.as_ref(),
            resources: Resources { memory: self.proof_bytes, ..self.plan.resources },
        }
    }
}

fn table_cache_bytes(plan: &Plan) -> u64 {
    plan.resources.memory / if plan.engine == Engine::Retro { 2 } else { 4 }
}

fn equip<'a>(
    puzzle: &'a dyn Puzzle,
    plan: &Plan,
    library: Option<&'a Arc<dyn Storage>>,
) -> Result<Box<dyn Equipped + 'a>, StorageError> {
    puzzle.equip(library.map(|storage| &**storage), table_cache_bytes(plan))
}

fn find_outcome(
    puzzle: &dyn Puzzle,
    oracle: &mut dyn Oracle,
    board: &AnyBoard,
    exact: bool,
    budget: Option<u64>,
) -> Result<Outcome, Halt> {
    let scoring = puzzle.scoring();
    if exact && scoring != Scoring::WinLoss {
        let value = oracle.value(board, budget)?;
        return Ok(match scoring {
            Scoring::Grundy => Outcome::Grundy(value.0.unsigned_abs()),
            Scoring::Race => race_outcome(puzzle, board, value),
            _ => Outcome::Margin(value.0),
        });
    }
    Ok(Outcome::Winner(if oracle.wins(board, Goal(scoring.is_numeric().into()), budget)? {
        Winner::First
    } else if scoring.is_numeric() && oracle.wins(board, Goal(0), budget)? {
        Winner::Draw
    } else {
        Winner::Second
    }))
}

fn race_outcome(puzzle: &dyn Puzzle, board: &AnyBoard, value: Value) -> Outcome {
    let winner = Outcome::Margin(value.0).winner();
    let plies = if winner == Winner::Draw { None } else { puzzle.plies_to_win(board, value) };
    plies.map_or(Outcome::Winner(winner), Outcome::WinInPlies)
}

/// The first move after which the opponent misses their goal. A budget of 0 only looks up.
fn find_move(
    oracle: &mut dyn Oracle,
    board: &AnyBoard,
    goal_after: impl Fn(Gain) -> Goal,
    budget: Option<u64>,
    control: &Control,
) -> Result<Option<Move<AnyBoard>>, Halt> {
    let mut found = Ok(None);
    let _ = board.moves(&mut |step| {
        let goal = goal_after(step.gain);
        let reply = match oracle.peek(&step.next, goal) {
            Some(wins) => Ok(wins),
            None if budget == Some(0) => Err(Halt::OutOfBudget),
            None => oracle.wins(&step.next, goal, budget),
        };
        found = match reply {
            Ok(false) => Ok(Some(step)),
            Ok(true) | Err(Halt::OutOfBudget) if !control.is_stopped() => {
                return ControlFlow::Continue(());
            }
            _ => Err(Halt::Stopped),
        };
        ControlFlow::Break(())
    });
    found
}

fn outcome_after(before: Outcome, gain: Gain) -> Option<Outcome> {
    match before {
        Outcome::Margin(margin) => Some(Outcome::Margin(gain.0 - margin)),
        Outcome::WinInPlies(plies) => plies.checked_sub(1).map(Outcome::WinInPlies),
        _ if gain != Gain::NONE => None,
        Outcome::Winner(Winner::Draw) => Some(before),
        Outcome::Winner(_) | Outcome::Grundy(_) => Some(Outcome::Winner(Winner::Second)),
    }
}
