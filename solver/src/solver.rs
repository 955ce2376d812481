//! Questions about positions, on one warm transposition table.

use std::path::Path;
use std::sync::Arc;

use perebor_check::{Certificate, Claim, Limits};
use perebor_engine::session::{
    AnyGame, Config, Distribution, MoveValue, Session, Solution, SolveError,
};
use perebor_engine::storage::{Storage, TemporaryStorage};
use perebor_engine::table::Ending;
use perebor_engine::{Control, Resources};
use perebor_game::{Board, Engine, Move, Outcome};

use crate::{Position, Settings};

/// Solves positions, and remembers what it finds for the next question.
///
/// It keeps one transposition table, which serves all positions of one [key
/// space](Position::key_space): in most games, every size under the same options. A question
/// from another key space saves that table to the store, if there is one, and starts a new one.
/// So does a much larger board, whose keys need larger buckets.
///
/// ```
/// use perebor_solver::{Solver, Winner, open};
///
/// let mut solver = Solver::default();
/// let mut lost = Vec::new();
/// for length in 1..=20 {
///     let bar = open("chocolate", &format!("2x{length}"))?;
///     if solver.solve(&bar)?.winner() == Winner::Second {
///         lost.push(length);
///     }
/// }
/// assert_eq!(lost, [2, 5, 11]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    settings: Settings,
    control: Arc<Control>,
    /// With the game that it was last used for.
    session: Option<(Session<'static>, Arc<dyn AnyGame>)>,
    /// What new sessions leave for a list of moves.
    move_list_bytes: u64,
}

/// A move that keeps the outcome of a position.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BestMove {
    /// Its name and its result.
    pub step: Move<Position>,
    /// The outcome of the position that it leaves, where that follows.
    pub after: Option<Outcome>,
}

impl Solver {
    /// A solver that knows nothing yet. It takes no memory until it is asked.
    pub fn new(settings: Settings) -> Self {
        let control = settings.control.clone().unwrap_or_default();
        Self { control, settings, session: None, move_list_bytes: 0 }
    }

    /// Who wins.
    pub fn solve(&mut self, position: &Position) -> Result<Outcome, SolveError> {
        Ok(self.solution(position, false)?.outcome)
    }

    /// The nimber, the margin or the length of the win. Where the game has none, who wins.
    pub fn value(&mut self, position: &Position) -> Result<Outcome, SolveError> {
        Ok(self.solution(position, true)?.outcome)
    }

    /// A move that keeps the outcome that [`solve`](Self::solve) or [`value`](Self::value) gave.
    /// There is none when the game is over, or when every move just loses. The moves of an
    /// infinite board have no names, which is an error.
    pub fn best_move(
        &mut self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<Option<BestMove>, SolveError> {
        position.require_finite()?;
        let choice =
            self.session(position)?.best_move(&*position.game, &position.board, outcome)?;
        Ok(choice.map(|choice| BestMove {
            step: choice.step.map(|next| position.at(next)),
            after: choice.after,
        }))
    }

    /// Every move from the best to the worst: who wins after it, and with `exact` by what value.
    pub fn move_values(
        &mut self,
        position: &Position,
        exact: bool,
    ) -> Result<Vec<(Move<Position>, MoveValue)>, SolveError> {
        self.make_room_for_moves(position)?;
        if !self.is_warm_for(position) {
            self.solution(position, exact)?;
        }
        let moves = position.board.all_moves();
        let values = self.session(position)?.move_values(&*position.game, &moves, exact)?;
        let moves = moves.into_iter().map(|step| step.map(|next| position.at(next)));
        let mut valued: Vec<_> = moves.zip(values).collect();
        valued.sort_by_key(|(_, value)| value.sort_key());
        Ok(valued)
    }

    /// Writes a proof that a position has an outcome, for [`verify`](crate::verify) or
    /// `perebor-check`. A false outcome gets an error. What was written before a stop or a kill
    /// is kept for the next call.
    pub fn certify(
        &mut self,
        position: &Position,
        outcome: Outcome,
        path: impl AsRef<Path>,
    ) -> Result<(), SolveError> {
        self.certify_claims(position, &[Claim { setup: position.setup(), outcome }], path.as_ref())
    }

    /// Lets another thread follow the work and stop it. From then on every search ends with
    /// [`SolveError::Stopped`], until [`Control::resume`].
    pub fn control(&self) -> &Arc<Control> {
        &self.control
    }

    /// The positions expanded so far.
    pub fn nodes(&self) -> u64 {
        self.control.nodes()
    }

    /// How often the present table has not stored a fact, because its key was longer than
    /// [`key::MAX_WORDS`](crate::key::MAX_WORDS). That costs time, and changes no answer.
    pub fn dropped_keys(&self) -> u64 {
        self.session.as_ref().map_or(0, |(session, _)| session.dropped_keys())
    }

    /// Saves what the store still lacks. Dropping the solver does the same, and reports no error.
    pub fn close(self) -> Result<(), SolveError> {
        self.close_as(Ending::Stopped)
    }

    /// The session for a position, with the engine that was last used if it goes on.
    fn session(&mut self, position: &Position) -> Result<&mut Session<'static>, SolveError> {
        if !self.is_warm_for(position) {
            let engine = self.settings.engine.unwrap_or(Engine::Dfs);
            self.open(position, engine, self.resources()?)?;
        }
        let (session, game) = self.session.as_mut().expect("it was warm, or has been opened");
        if !Arc::ptr_eq(game, &position.game) {
            session.switch_game(&*position.game)?;
            *game = Arc::clone(&position.game);
        }
        Ok(session)
    }

    fn is_warm_for(&self, position: &Position) -> bool {
        self.session.as_ref().is_some_and(|(session, game)| {
            Arc::ptr_eq(game, &position.game) || session.suits(&*position.game)
        })
    }

    fn resources(&self) -> Result<Resources, SolveError> {
        let resources = self.settings.plan.resources(self.settings.checkpoint_every)?;
        Ok(Resources { memory: resources.memory - self.move_list_bytes, ..resources })
    }

    fn open(
        &mut self,
        position: &Position,
        engine: Engine,
        resources: Resources,
    ) -> Result<(), SolveError> {
        self.end_session(Ending::Stopped)?;
        let Settings { store, will_certify, peers, .. } = self.settings.clone();
        let control = Arc::clone(&self.control);
        let storage: Option<Arc<dyn Storage>> = match store {
            Some(store) => Some(store.storage(&position.key_space())?),
            None if engine == Engine::Retro => Some(Arc::new(TemporaryStorage::new()?)),
            None => None,
        };
        let config = Config { engine, resources, storage, control, will_certify };
        let session = Session::open(&*position.game, config, peers)?;
        self.session = Some((session, Arc::clone(&position.game)));
        Ok(())
    }

    fn end_session(&mut self, ending: Ending) -> Result<(), SolveError> {
        self.session.take().map_or(Ok(()), |(session, _)| session.close(ending))
    }
}

/// What the command line needs besides.
#[doc(hidden)]
impl Solver {
    /// Plans for the list of a position's moves, or refuses one that would take most of the
    /// memory. A table that is open already keeps its size.
    pub fn make_room_for_moves(&mut self, position: &Position) -> Result<(), SolveError> {
        let bytes = position.move_list_bytes()?;
        if bytes > (self.resources()?.memory + self.move_list_bytes) / 2 {
            return Err(SolveError::TooManyMoves { bytes });
        }
        self.move_list_bytes = bytes;
        Ok(())
    }

    /// Opens the table and the store now. With several ranks this is collective.
    pub fn prepare(&mut self, position: &Position) -> Result<(), SolveError> {
        self.session(position).map(drop)
    }

    pub fn solution(&mut self, position: &Position, exact: bool) -> Result<Solution, SolveError> {
        let mut engine = self.settings.engine.unwrap_or_else(|| position.best_engine(exact));
        if !self.is_warm_for(position) {
            self.open(position, engine, self.resources()?)?;
        } else if self.settings.engine.is_none() && engine == Engine::Retro {
            // A warm table holds the memory that retrograde analysis would need.
            engine = Engine::Dfs;
        }
        let session = self.session(position)?;
        session.switch_engine(engine);
        session.solve(&*position.game, &position.board, exact)
    }

    /// The first claim is the main one. All must be under the rules of `position`.
    pub fn certify_claims(
        &mut self,
        position: &Position,
        claims: &[Claim],
        path: &Path,
    ) -> Result<(), SolveError> {
        self.session(position)?.certify(&*position.game, claims, path).map(drop)
    }

    /// The names of the moves of a game in which each player keeps what the outcome promises.
    pub fn sample_game(
        &mut self,
        position: &Position,
        outcome: Outcome,
        first_move: Option<&Move<Position>>,
    ) -> Result<Vec<String>, SolveError> {
        let first_move = first_move.map(|step| step.clone().map(|next| next.board));
        let session = self.session(position)?;
        session.sample_game(&*position.game, &position.board, outcome, first_move.as_ref())
    }

    /// Starts a new table from the statements of a certificate of this position's game, which
    /// is checked in the other half of the memory. They are learnt before they are known to be
    /// true, so the solver gives up its store. The inner result is the checker's.
    pub fn import(
        &mut self,
        position: &Position,
        certificate: Certificate,
    ) -> Result<Result<(), perebor_check::Error>, SolveError> {
        let Resources { threads, memory, checkpoint_every } = self.resources()?;
        self.settings.store = None;
        let memory = memory / 2;
        self.open(position, Engine::Dfs, Resources { threads, memory, checkpoint_every })?;
        let limits = Limits { threads, memory };
        let checked = self.session(position)?.import(&*position.game, certificate, &limits);
        if checked.is_err() {
            self.end_session(Ending::Done)?;
        }
        Ok(checked)
    }

    /// On every rank but 0: works until rank 0 closes its solver, and says how that did.
    pub fn help(&mut self, position: &Position) -> Result<Ending, SolveError> {
        self.session(position)?.help(&*position.game)
    }

    pub fn distribution(&self) -> Distribution {
        self.session.as_ref().map(|(session, _)| session.distribution()).unwrap_or_default()
    }

    pub fn close_as(mut self, ending: Ending) -> Result<(), SolveError> {
        self.end_session(ending)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let _reported_only_by_close = self.end_session(Ending::Stopped);
        }
    }
}
