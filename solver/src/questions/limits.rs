//! What bounds a walk over positions: the memory for those that it keeps, and a stop.

use std::sync::Arc;

use perebor_engine::Control;
use perebor_engine::session::SolveError;

use crate::machine;

/// A slot in a hash table while that doubles, and the allocator's header for the text.
const ENTRY_BYTES: usize = 112;

/// About the most that a board takes, given the text that names it.
pub(super) fn board_bytes(text: &str) -> usize {
    256 + 2 * text.len()
}

#[derive(Debug, Clone, Default)]
pub(super) struct Limits {
    pub(super) memory: Option<u64>,
    pub(super) control: Option<Arc<Control>>,
}

impl Limits {
    pub(super) fn check_stop(&self) -> Result<(), SolveError> {
        let is_stopped = self.control.as_ref().is_some_and(|control| control.is_stopped());
        if is_stopped { Err(SolveError::Stopped) } else { Ok(()) }
    }

    pub(super) fn allowance(&self) -> Allowance {
        Allowance::new(self.memory.unwrap_or_else(|| machine::fair_share(1, 1).bytes / 3))
    }
}

/// Counts the memory that positions take, by the length of their texts.
#[derive(Debug)]
pub(super) struct Allowance {
    bytes: u64,
    held: u64,
    positions: u64,
}

impl Allowance {
    pub(super) fn new(bytes: u64) -> Self {
        Self { bytes, held: 0, positions: 0 }
    }

    /// Makes room for one more position in a table, and for `extra` bytes until they are released.
    pub(super) fn admit(&mut self, text: &str, extra: usize) -> Result<(), SolveError> {
        self.held += (ENTRY_BYTES + text.len() + extra) as u64;
        if self.held > self.bytes {
            let Self { bytes, positions, .. } = *self;
            return Err(SolveError::TooManyPositions { positions, bytes });
        }
        self.positions += 1;
        Ok(())
    }

    pub(super) fn release(&mut self, extra: usize) {
        self.held -= extra as u64;
    }
}
