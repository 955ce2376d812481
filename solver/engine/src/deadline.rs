//! A moment that many threads compare with the clock.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Nanoseconds since [`ORIGIN`], or 0 for never. Only a deadline that is set reads the clock.
#[derive(Debug, Default)]
pub(crate) struct Deadline(AtomicU64);

impl Deadline {
    /// Gives the moment that it replaces.
    pub(crate) fn replace(&self, moment: Option<Instant>) -> Option<Instant> {
        let before = self.0.swap(moment.map_or(0, nanoseconds), Relaxed);
        (before > 0).then(|| *ORIGIN + Duration::from_nanos(before))
    }

    #[inline]
    pub(crate) fn has_passed(&self) -> bool {
        let moment = self.0.load(Relaxed);
        moment > 0 && nanoseconds(Instant::now()) >= moment
    }
}

fn nanoseconds(moment: Instant) -> u64 {
    moment.saturating_duration_since(*ORIGIN).as_nanos().clamp(1, u64::MAX.into()) as u64
}
