//! The transposition tables that a solver keeps warm while it works on another.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_engine::session::{AnyGame, Session, SolveError};
use perebor_engine::storage::Storage;
use perebor_engine::table::Ending;

use crate::Settings;

/// Each holds address space, and with a store a thread.
const MOST_TABLES: usize = 64;
const MOST_UNSYNCED: usize = 4096;

struct IdleTable {
    key_space: String,
    session: Session<'static>,
    bytes: u64,
}

/// At most one for each key space.
pub(crate) struct IdleTables {
    /// The one used last is at the back.
    tables: VecDeque<IdleTable>,
    /// Of tables that were closed. A sync costs milliseconds, so they share one.
    unsynced: Vec<Arc<dyn Storage>>,
    last_sync: Instant,
    checkpoint_every: Duration,
    has_store: bool,
    /// By the tables that it has closed.
    dropped_keys: u64,
}

impl IdleTables {
    pub(crate) fn new(settings: &Settings) -> Self {
        let (checkpoint_every, has_store) = (settings.checkpoint_every, settings.store.is_some());
        let (tables, unsynced) = Default::default();
        Self {
            tables,
            unsynced,
            last_sync: Instant::now(),
            checkpoint_every,
            has_store,
            dropped_keys: 0,
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.bytes).sum()
    }

    pub(crate) fn dropped_keys(&self) -> u64 {
        self.dropped_keys
            + self.tables.iter().map(|table| table.session.dropped_keys()).sum::<u64>()
    }

    /// Keeps a table, and closes the least recently used ones until the rest fit in `room` bytes.
    pub(crate) fn keep(
        &mut self,
        mut session: Session<'static>,
        game: &dyn AnyGame,
        room: u64,
    ) -> Result<(), SolveError> {
        let bytes = session.held_bytes();
        if bytes > room {
            return self.close(session);
        }
        session.set_idle();
        self.tables.push_back(IdleTable { key_space: game.key_space(), session, bytes });
        self.shrink_to(room)
    }

    /// The table of a game's key space. One that does not suit the game is closed.
    pub(crate) fn take(
        &mut self,
        game: &dyn AnyGame,
    ) -> Result<Option<Session<'static>>, SolveError> {
        let key_space = game.key_space();
        let place = self.tables.iter().rposition(|table| table.key_space == key_space);
        let Some(IdleTable { mut session, .. }) = place.and_then(|at| self.tables.remove(at))
        else {
            return Ok(None);
        };
        if !session.suits(game) {
            return self.close(session).map(|()| None);
        }
        session.switch_game(game)?;
        Ok(Some(session))
    }

    pub(crate) fn shrink_to(&mut self, room: u64) -> Result<(), SolveError> {
        while (self.tables.len() > MOST_TABLES || self.bytes() > room)
            && let Some(oldest) = self.tables.pop_front()
        {
            self.close(oldest.session)?;
        }
        Ok(())
    }

    /// Closes and syncs all, even after a failure.
    pub(crate) fn close_all(&mut self) -> Result<(), SolveError> {
        let tables = std::mem::take(&mut self.tables).into_iter();
        let closed = tables.map(|table| self.close(table.session)).fold(Ok(()), Result::and);
        closed.and(self.sync())
    }

    pub(crate) fn close(&mut self, session: Session<'static>) -> Result<(), SolveError> {
        self.dropped_keys += session.dropped_keys();
        if !self.has_store {
            return session.close(Ending::Done);
        }
        self.unsynced.extend(session.close_unsynced()?);
        let is_due = self.last_sync.elapsed() >= self.checkpoint_every;
        if is_due || self.unsynced.len() >= MOST_UNSYNCED { self.sync() } else { Ok(()) }
    }

    fn sync(&mut self) -> Result<(), SolveError> {
        self.last_sync = Instant::now();
        Ok(self.unsynced.drain(..).try_for_each(|storage| storage.sync())?)
    }
}
