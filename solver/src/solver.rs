//! Questions about positions, on warm transposition tables.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_check::{Certificate, Claim, Limits};
use perebor_engine::session::{
    AnyGame, Config, Distribution, MoveValue, Session, Solution, SolveError,
};
use perebor_engine::storage::{Storage, TemporaryStorage};
use perebor_engine::table::Ending;
use perebor_engine::{Control, Resources};
use perebor_game::{Board, Engine, Move, Outcome, Start};

use crate::idle_tables::IdleTables;
use crate::{Position, Settings};

/// Solves positions, and remembers what it finds for the next question.
///
/// A transposition table serves all positions of one [key space](Position::key_space): in most
/// games, every size under the same options. Besides the table in use, up to 64 stay warm in a
/// third of the memory. The least recently used ones are saved to the store, if there is one, and
/// closed. So is a table whose buckets are too small for the keys of a much larger board.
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
    idle: IdleTables,
    /// A solver that is asked again is likely to be asked much, so it then tries quickly first.
    was_asked: bool,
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
        Self {
            idle: IdleTables::new(&settings),
            was_asked: false,
            control,
            settings,
            session: None,
            move_list_bytes: 0,
        }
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
        if !self.find_table(position)? {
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

    /// Puts questions under a time limit, past which they end with [`SolveError::OutOfTime`].
    /// What was found until then is kept, and later questions are not affected.
    ///
    /// ```
    /// use std::time::Duration;
    /// use perebor_solver::{SolveError, Solver, open};
    ///
    /// let (mut solver, hard) = (Solver::default(), open("colouring", "12x13")?);
    /// let answer = solver.within(Duration::from_millis(10), |solver| solver.solve(&hard));
    /// assert!(matches!(answer, Err(SolveError::OutOfTime)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn within<T>(
        &mut self,
        time_limit: Duration,
        questions: impl FnOnce(&mut Self) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let outer = self.control.replace_deadline(None);
        let own = Instant::now().checked_add(time_limit);
        self.control.replace_deadline(outer.into_iter().chain(own).min());
        let answer = questions(self).map_err(|error| match error {
            SolveError::Stopped if self.control.is_out_of_time() => SolveError::OutOfTime,
            error => error,
        });
        self.control.replace_deadline(outer);
        answer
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

    /// How often a fact was not stored, because its key was longer than
    /// [`key::MAX_WORDS`](crate::key::MAX_WORDS). That costs time, and changes no answer.
    pub fn dropped_keys(&self) -> u64 {
        let in_use = self.session.as_ref().map_or(0, |(session, _)| session.dropped_keys());
        in_use + self.idle.dropped_keys()
    }

    /// Saves what the store still lacks. Dropping the solver does the same, and reports no error.
    pub fn close(self) -> Result<(), SolveError> {
        self.close_as(Ending::Stopped)
    }

    /// The session for a position, with the engine that was last used if it goes on.
    fn session(&mut self, position: &Position) -> Result<&mut Session<'static>, SolveError> {
        if !self.find_table(position)? {
            let engine = self.settings.engine.unwrap_or(Engine::Dfs);
            self.open(position, engine, self.resources()?)?;
        }
        Ok(&mut self.session.as_mut().expect("it was warm, or has been opened").0)
    }

    /// Puts the warm table for a position in use, and says whether there is one.
    fn find_table(&mut self, position: &Position) -> Result<bool, SolveError> {
        if let Some((session, game)) = &mut self.session {
            if Arc::ptr_eq(game, &position.game) {
                return Ok(true);
            }
            if session.suits(&*position.game) {
                session.switch_game(&*position.game)?;
                *game = Arc::clone(&position.game);
                return Ok(true);
            }
        }
        let found = self.idle.take(&*position.game)?;
        let found = found.map(|session| (session, Arc::clone(&position.game)));
        let (is_found, room) = (found.is_some(), self.idle_room()?);
        if let Some((session, game)) = std::mem::replace(&mut self.session, found) {
            if game.key_space() == position.key_space() {
                self.idle.close(session)?;
            } else {
                self.idle.keep(session, &*game, room)?;
            }
        }
        Ok(is_found)
    }

    /// The prover's share. Several ranks open and close a table together, so they keep none idle.
    fn idle_room(&self) -> Result<u64, SolveError> {
        let keeps_tables = self.settings.will_certify && self.settings.peers.size() == 1;
        Ok(if keeps_tables { self.resources()?.memory / 3 } else { 0 })
    }

    /// The session for a proof or for retrograde analysis, which need most of the idle tables' room.
    fn roomy_session(&mut self, position: &Position) -> Result<&mut Session<'static>, SolveError> {
        self.session(position)?;
        self.idle.shrink_to(self.idle_room()? / 4)?;
        let idle_bytes = self.idle.bytes();
        let session = self.session(position)?;
        session.leave_room(idle_bytes);
        Ok(session)
    }

    pub(crate) fn consult(
        &mut self,
        position: &Position,
        work: perebor_engine::session::Consultation,
    ) -> Result<(), SolveError> {
        self.roomy_session(position)?.consult(&*position.game, work)
    }

    /// The engine measured fastest, unless a warm table makes search the better choice: for a
    /// position within a game, or one that a quick try settles.
    fn choose_engine(&mut self, position: &Position, exact: bool) -> Result<Engine, SolveError> {
        let engine = position.best_engine(exact);
        let prefers_search = engine == Engine::Retro
            && self.find_table(position)?
            && (matches!(position.setup().start, Start::Position(_))
                || position.board != position.game.start()
                || self.quick_solution(position, exact)?.is_some());
        Ok(if prefers_search { Engine::Dfs } else { engine })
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
        self.session.take().map_or(Ok(()), |(session, _)| self.idle.close(session))?;
        let Settings { store, will_certify, peers, .. } = self.settings.clone();
        let control = Arc::clone(&self.control);
        let storage: Option<Arc<dyn Storage>> = match store {
            Some(store) => Some(store.storage(&position.key_space())?),
            None if engine == Engine::Retro => Some(Arc::new(TemporaryStorage::new()?)),
            None => None,
        };
        let config = Config { engine, resources, storage, control, will_certify };
        let open = || Session::open(&*position.game, config.clone(), Arc::clone(&peers));
        let session = match open() {
            // Under a limit on address space there may be room for only one table.
            Err(SolveError::Memory(_)) if self.idle.bytes() > 0 => {
                self.idle.shrink_to(0).and_then(|()| open())?
            }
            opened => opened?,
        };
        self.session = Some((session, Arc::clone(&position.game)));
        Ok(())
    }

    fn end_session(&mut self, ending: Ending) -> Result<(), SolveError> {
        self.session.take().map_or(Ok(()), |(session, _)| session.close(ending))
    }

    fn end_sessions(&mut self, ending: Ending) -> Result<(), SolveError> {
        self.idle.close_all().and(self.end_session(ending))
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
        let engine =
            self.settings.engine.map_or_else(|| self.choose_engine(position, exact), Ok)?;
        let is_retro = engine == Engine::Retro;
        if !self.find_table(position)? || (is_retro && !self.session(position)?.suits_retro()) {
            self.open(position, engine, self.resources()?)?;
        }
        let was_asked = std::mem::replace(&mut self.was_asked, true);
        let session =
            if is_retro { self.roomy_session(position)? } else { self.session(position)? };
        if was_asked {
            session.expect_many_questions();
        }
        session.switch_engine(engine);
        session.solve(&*position.game, &position.board, exact)
    }

    /// The solution, if a warm table and a tiny search on this thread give it.
    pub fn quick_solution(
        &mut self,
        position: &Position,
        exact: bool,
    ) -> Result<Option<Solution>, SolveError> {
        if !self.find_table(position)? {
            return Ok(None);
        }
        let session = self.session(position)?;
        session.expect_many_questions();
        session.solve_quickly(&*position.game, &position.board, exact)
    }

    /// Replaces the setting. `None` leaves the choice to each question.
    pub fn set_engine(&mut self, engine: Option<Engine>) {
        self.settings.engine = engine;
    }

    /// The engine of the latest question.
    pub fn engine(&self) -> Option<Engine> {
        self.session.as_ref().map(|(session, _)| session.engine())
    }

    /// The first claim is the main one. All must be under the rules of `position`.
    pub fn certify_claims(
        &mut self,
        position: &Position,
        claims: &[Claim],
        path: &Path,
    ) -> Result<(), SolveError> {
        self.roomy_session(position)?.certify(&*position.game, claims, path).map(drop)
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
        self.end_sessions(Ending::Stopped)?;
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
        self.end_sessions(ending)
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
            let _reported_only_by_close = self.end_sessions(Ending::Stopped);
        }
    }
}
