//! The work on one key space: a transposition table, a store and the other ranks, put to use.
//!
//! A question goes one way down: [`Session`] lends a [`Context`] to the [`AnyGame`], whose
//! [`Oracle`] runs the search. This file keeps the resources; the questions have files of their
//! own.

mod adapter;
mod any_board;
mod any_game;
mod best_move;
mod error;
mod idle;
mod line_names;
mod memory;
mod move_values;
mod quick;
mod sample_game;
mod solve;

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;

pub use adapter::open;
pub(crate) use adapter::{Adapter, check_options_stated};
pub use any_board::AnyBoard;
pub use any_game::{AnyGame, Consultation, Oracle, RetroRoot, SharedWork};
pub use best_move::Choice;
pub use error::SolveError;
pub use line_names::{LineNames, NamedLevel};
use memory::{EngineShares, LinePlan};
pub use memory::{MemoryPlan, TooLittleMemory};
pub use move_values::MoveValue;
use perebor_check::{Certificate, Claim, Limits};
use perebor_game::{Board, Engine, Halt, Scoring};
pub use solve::Solution;

use crate::context::{Context, Granularity, Ranks, Statistics};
use crate::distributed::{Command, RemoteStores};
use crate::peers::{LEADER, Peers};
use crate::retro::{self, Tablebases};
use crate::search::{LineLimit, Method};
use crate::storage::{Storage, StorageError};
use crate::table::{Ending, Journal, Loader, TranspositionTable};
use crate::{Control, MaybeOwned, Phase, Resources, lock, proof};

/// A question is first tried on this much of the store, for this many nodes, so that a small one
/// does not wait for a large store to load.
const FIRST_LOAD_BYTES: u64 = 1 << 20;
const FIRST_TRY_NODES: u64 = 5000;

/// How a session is to work.
#[derive(Clone)]
pub struct Config {
    /// Memory is planned for this one.
    pub engine: Engine,
    pub resources: Resources,
    /// This rank's blobs of the game's key space. Retrograde analysis needs them.
    pub storage: Option<Arc<dyn Storage>>,
    pub control: Arc<Control>,
    /// Whether to keep memory back for writing a certificate.
    pub will_certify: bool,
}

/// How the work of a session was distributed over the ranks.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Distribution {
    pub effort: Statistics,
    /// Of the latest retrograde analysis.
    pub retro: Option<retro::Spread>,
}

/// Its methods take the game that it was opened for, or the one last given to `switch_game`.
pub struct Session<'a> {
    config: Config,
    shares: EngineShares,
    lines: LinePlan,
    line_limit: LineLimit,
    key_space: String,
    scoring: Scoring,
    table: TranspositionTable,
    journal: Option<Journal>,
    loader: Option<Loader>,
    tablebases: Option<Tablebases<'static>>,
    /// Where facts and tablebases are read from: the storages of all ranks.
    source: Option<Arc<dyn Storage>>,
    remote_stores: Option<RemoteStores>,
    peers: MaybeOwned<'a, dyn Peers + 'a>,
    pub(crate) granularity: Granularity,
    statistics: Mutex<Statistics>,
    retro_spread: Option<retro::Spread>,
    tries_quickly: bool,
}

impl<'a> Session<'a> {
    /// Collective. Rank 0 then asks its questions, and the others [`help`](Self::help).
    pub fn open(
        game: &dyn AnyGame,
        config: Config,
        peers: Arc<dyn Peers>,
    ) -> Result<Self, SolveError> {
        let own = config.storage.as_ref();
        let remote_stores =
            own.filter(|_| peers.size() > 1).map(|own| RemoteStores::open(&peers, own));
        let source = remote_stores.as_ref().map(RemoteStores::storage).or(own).cloned();
        let session = Self::reading_from(game, config, MaybeOwned::Owned(peers), source)?;
        Ok(Self { remote_stores, ..session })
    }

    /// The same for a caller that serves the storages of the ranks itself.
    pub fn reading_from(
        game: &dyn AnyGame,
        config: Config,
        peers: MaybeOwned<'a, dyn Peers + 'a>,
        source: Option<Arc<dyn Storage>>,
    ) -> Result<Self, SolveError> {
        let is_retro = config.engine == Engine::Retro;
        let lines = LinePlan::new(&config.resources, game.line_bytes());
        let shares = EngineShares::new(&config.resources, lines, is_retro, config.will_certify);
        let tablebases = open_tablebases(game, source.as_ref(), shares)?;
        let table_bytes = shares.table(is_retro || tablebases.is_some());
        let table = TranspositionTable::new(table_bytes, game.key_words())?;
        let loader = source.clone().map(Loader::new).transpose()?;
        let open_journal =
            |storage| Journal::open(storage, &table, &config.resources, config.control.clone());
        let journal = config.storage.clone().map(open_journal).transpose()?;
        Ok(Self {
            config,
            shares,
            lines,
            line_limit: lines.limit(),
            key_space: game.key_space(),
            scoring: game.value_kind().scoring(),
            table,
            journal,
            loader,
            tablebases,
            source,
            remote_stores: None,
            peers,
            granularity: Granularity::USUAL,
            statistics: Mutex::default(),
            retro_spread: None,
            tries_quickly: false,
        })
    }

    /// Whether another game can go on with this session's table and memory plan.
    pub fn suits(&self, game: &dyn AnyGame) -> bool {
        self.key_space == game.key_space()
            && self.table.is_sized_for(game.key_words())
            && self.lines.covers(game.line_bytes())
    }

    /// Goes on with another game that it [`suits`](Self::suits). Tablebases hold positions as one
    /// game reads them, so they may have to be opened again.
    pub fn switch_game(&mut self, game: &dyn AnyGame) -> Result<(), StorageError> {
        if self.tablebases.take_if(|tablebases| !game.take_over(tablebases)).is_some() {
            self.tablebases = open_tablebases(game, self.source.as_ref(), self.shares)?;
        }
        Ok(())
    }

    /// Goes on with another engine. Retrograde analysis needs a session that was opened for it.
    pub fn switch_engine(&mut self, engine: Engine) {
        self.config.engine = engine;
    }

    pub fn dropped_keys(&self) -> u64 {
        self.table.dropped_keys()
    }

    pub fn distribution(&self) -> Distribution {
        Distribution { effort: *lock(&self.statistics), retro: self.retro_spread.clone() }
    }

    /// Puts questions to an oracle, with a budget for each while the store has more to load.
    /// If that is spent, the rest is loaded and they are put again with none.
    pub fn ask<T>(
        &mut self,
        game: &dyn AnyGame,
        mut questions: impl FnMut(&mut dyn Oracle, Option<u64>) -> Result<T, Halt>,
    ) -> Result<T, SolveError> {
        if let Some(answer) = self.ask_quickly(game, &mut questions)? {
            return Ok(answer);
        }
        let mut load_bytes = FIRST_LOAD_BYTES;
        loop {
            let budget = self.load(load_bytes)?.then_some(FIRST_TRY_NODES);
            self.config.control.begin(Phase::Searching);
            let mut oracle = game.oracle(self.context())?;
            let answer = questions(&mut *oracle, budget);
            oracle.take_failure().map_or(Ok(()), Err)?;
            self.check_storage()?;
            self.check_lines().inspect_err(|_| self.config.control.resume())?;
            match answer {
                Err(Halt::OutOfBudget) if budget.is_some() => load_bytes = u64::MAX,
                answer => return Ok(answer?),
            }
        }
    }

    /// Writes a certificate of true claims; the first is the main one.
    pub fn certify(
        &mut self,
        game: &dyn AnyGame,
        claims: &[Claim],
        path: &Path,
    ) -> Result<proof::Written, SolveError> {
        self.load(u64::MAX)?;
        self.config.control.begin(Phase::Proving);
        let written = game.certify(self.context(), claims, path);
        self.check_storage()?;
        written
    }

    /// Runs [`AnyGame::consult`] on a thread with the stack that it needs, on this rank alone.
    pub fn consult(&mut self, game: &dyn AnyGame, work: Consultation) -> Result<(), SolveError> {
        self.load(u64::MAX)?;
        self.config.control.begin(Phase::Proving);
        let context = self.context();
        let done = thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(proof::STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || game.consult(context, work));
            let joined = worker.map_err(proof::ProofError::Thread)?.join();
            joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        self.check_storage()?;
        Ok(done?)
    }

    /// Checks a certificate of this game and takes its statements as facts. After an error the
    /// session must not be used.
    pub fn import(
        &self,
        game: &dyn AnyGame,
        certificate: Certificate,
        limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        game.import(self.context(), certificate, limits)
    }

    /// On every rank but 0: does what rank 0's session asks, until that closes, and says how it
    /// did.
    pub fn help(&mut self, game: &dyn AnyGame) -> Result<Ending, SolveError> {
        self.open_bookmark(&game.start())?;
        loop {
            match Command::next(&*self.peers)? {
                Command::Search => {
                    self.load(u64::MAX)?;
                    game.help(self.context(), SharedWork::Search)?;
                }
                Command::Prove(claims) => {
                    self.load(u64::MAX)?;
                    game.help(self.context(), SharedWork::Proof(&claims.read()?))?;
                }
                // Every rank gets the same error, which is rank 0's to report.
                Command::Retro(key) => drop(self.run_retro(game, &game.start(), key.as_deref())?),
                Command::Close(ending) => return Ok(ending),
            }
            self.check_tablebases()?;
            self.check_lines()?;
        }
    }

    /// Collective. Saves what is still unsaved. If the store failed meanwhile, this says how.
    pub fn close(self, ending: Ending) -> Result<(), SolveError> {
        if self.peers.rank() == LEADER {
            Command::Close(ending).send(&*self.peers);
        }
        let saved = self.journal.map_or(Ok(()), |journal| journal.close(ending));
        self.remote_stores.map_or(Ok(()), RemoteStores::close)?;
        Ok(saved?)
    }

    /// Returns whether the store has more to load.
    fn load(&mut self, bytes: u64) -> Result<bool, SolveError> {
        let Some(loader) = &mut self.loader else { return Ok(false) };
        self.config.control.begin(Phase::Loading);
        loader.load(&self.table, bytes, &self.config.control)?;
        Ok(loader.has_more(&self.table))
    }

    /// Returns whether earlier work on the board was stopped.
    fn open_bookmark(&self, board: &AnyBoard) -> Result<bool, StorageError> {
        self.table.bookmark.open(&board.setup().to_string(), self.config.storage.as_deref())
    }

    fn check_lines(&self) -> Result<(), SolveError> {
        if self.line_limit.take_failure() { Err(SolveError::LineTooLong) } else { Ok(()) }
    }

    /// A store that fails stops the work, and the asker must not take that for a stop of their own.
    fn check_storage(&self) -> Result<(), StorageError> {
        self.journal.as_ref().and_then(Journal::failure).map_or(self.check_tablebases(), Err)
    }

    fn check_tablebases(&self) -> Result<(), StorageError> {
        self.tablebases.as_ref().and_then(Tablebases::failure).map_or(Ok(()), Err)
    }

    fn context(&self) -> Context<'_> {
        let Config { engine, resources, control, .. } = &self.config;
        Context {
            key_space: &self.key_space,
            scoring: self.scoring,
            table: &self.table,
            journal: self.journal.as_ref(),
            tablebases: self.tablebases.as_ref(),
            tablebase_source: (self.source.as_deref(), self.shares.tablebase_cache),
            control,
            method: if *engine == Engine::Pns { Method::PROOF_NUMBER } else { Method::DepthFirst },
            line_limit: &self.line_limit,
            resources: Resources {
                memory: self.shares.prover,
                threads: self.lines.threads,
                ..*resources
            },
            ranks: (self.peers.size() > 1).then(|| Ranks {
                peers: &*self.peers,
                granularity: self.granularity,
                statistics: &self.statistics,
            }),
        }
    }
}

fn open_tablebases(
    game: &dyn AnyGame,
    source: Option<&Arc<dyn Storage>>,
    shares: EngineShares,
) -> Result<Option<Tablebases<'static>>, StorageError> {
    let Some(source) = source else { return Ok(None) };
    game.open_tablebases(MaybeOwned::Owned(Arc::clone(source)), shares.tablebase_cache)
}
