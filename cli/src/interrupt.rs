//! Signals and time limits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM, SIGUSR1, SIGXFSZ};

use crate::failure::Failure;

/// The moment at which work must stop, if there is one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    /// The sooner of this and a time from now.
    pub(crate) fn or_after(self, limit: Duration) -> Self {
        Self(self.0.into_iter().chain(Self::after(Some(limit)).0).min())
    }

    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Whether the process has been asked to save and stop.
#[derive(Debug, Clone, Default)]
pub(crate) struct Signals(Arc<AtomicBool>);

impl Signals {
    /// From now on SIGINT, SIGTERM and SIGUSR1 only raise the flag.
    pub(crate) fn catch(&self) -> Result<(), Failure> {
        // A write past the limit on file sizes should fail like one to a full disk, and not kill.
        let flags =
            [(SIGINT, &self.0), (SIGTERM, &self.0), (SIGUSR1, &self.0), (SIGXFSZ, &Arc::default())];
        for (signal, flag) in flags {
            signal_hook::flag::register(signal, Arc::clone(flag))
                .map_err(|error| Failure::run(format!("cannot catch signals: {error}")))?;
        }
        Ok(())
    }

    /// Acts as if a signal had come, since one has reached another rank.
    pub(crate) fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    pub(crate) fn arrived(&self) -> bool {
        self.0.load(Relaxed)
    }
}
