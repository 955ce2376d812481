//! Several sessions within one bound on memory.
//!
//! One works at a time. The others lie idle in the share that it keeps for its prover, and in a
//! part of that share while it proves or runs retrograde analysis.

use std::sync::Arc;

use perebor_game::Engine;

use super::{Session, SolveError};
use crate::retro::Tablebases;
use crate::storage::Storage;
use crate::table::{Ending, Journal};

impl Session<'_> {
    /// The engine of the latest question.
    pub fn engine(&self) -> Engine {
        self.config.engine
    }

    /// Whether retrograde analysis would find its memory free.
    pub fn suits_retro(&self) -> bool {
        let is_small = self.held_bytes() <= self.config.resources.memory / 16;
        self.engine() == Engine::Retro || (self.shares.is_retro && is_small)
    }

    /// What its table and its journal have taken so far.
    pub fn held_bytes(&self) -> u64 {
        self.table.held_bytes() + self.journal.as_ref().map_or(0, Journal::held_bytes)
    }

    /// Frees the tablebases' cache. [`switch_game`](Self::switch_game) opens them again.
    pub fn set_idle(&mut self) {
        if let Some(tablebases) = &mut self.tablebases {
            *tablebases = Tablebases::default();
        }
    }

    /// Takes the bytes that idle sessions hold off those of the prover and of retrograde analysis.
    pub fn leave_room(&mut self, bytes: u64) {
        self.shares.leave_room(bytes);
    }

    /// Closes the session of a single rank, and gives its storage, which has yet to be synced.
    pub fn close_unsynced(self) -> Result<Option<Arc<dyn Storage>>, SolveError> {
        self.journal.iter().for_each(Journal::stop_syncing);
        let storage = self.config.storage.clone();
        self.close(Ending::Stopped).map(|()| storage)
    }
}
