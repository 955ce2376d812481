//! The thread that ends a job which cannot end by itself: its work does not stop, or a rank is silent.
//!
//! It touches no disk and waits for no other thread. It counts only time in which it ran itself, so
//! a job that is suspended as a whole and continued is taken for neither.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::cluster::{Ranks, Silence};
use crate::failure::Failure;
use crate::interrupt::{Deadline, Signals};
use crate::{output, units};

const TICK: Duration = Duration::from_millis(100);
const LONGEST_COUNTED_TICK: Duration = Duration::from_millis(200);
/// Standard error may be a file on the disk that has stalled.
const LONGEST_LOG: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Watchdog(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Each with the time since it passed.
    deadlines: Mutex<Vec<(Weak<Deadline>, Duration)>>,
    /// With `--silence-limit`.
    job: OnceLock<(Ranks, Duration)>,
}

/// A deadline is enforced for as long as this lives.
#[must_use]
pub(crate) struct Watch {
    _deadline: Arc<Deadline>,
}

impl Watchdog {
    /// The process ends `stop_limit` after a signal or a watched deadline.
    pub(crate) fn start(signals: &Signals, stop_limit: Duration) -> Result<Self, Failure> {
        let shared = Arc::new(Shared::default());
        let (watched, signals) = (Arc::clone(&shared), signals.clone());
        let (started_when_dropped, waiting) = mpsc::channel::<()>();
        let run = move || {
            drop(started_when_dropped);
            watched.run(&signals, stop_limit)
        };
        thread::Builder::new()
            .name("watchdog".to_owned())
            .spawn(run)
            .map_err(|error| Failure::run(format!("cannot start a thread: {error}")))?;
        // A starting thread reserves address space, which the memory plan must see.
        let _ = waiting.recv();
        Ok(Self(shared))
    }

    pub(crate) fn watch(&self, deadline: Deadline) -> Watch {
        let deadline = Arc::new(deadline);
        self.0.deadlines().push((Arc::downgrade(&deadline), Duration::ZERO));
        Watch { _deadline: deadline }
    }

    pub(crate) fn watch_ranks(&self, ranks: &Ranks, silence_limit: Duration) {
        self.0.job.get_or_init(|| (ranks.clone(), silence_limit));
    }
}

impl Shared {
    fn run(&self, signals: &Signals, stop_limit: Duration) -> ! {
        let (mut since_signal, mut silence) = (None, None);
        loop {
            let before = Instant::now();
            thread::sleep(TICK);
            let time = before.elapsed().min(LONGEST_COUNTED_TICK);
            if signals.arrived() {
                *since_signal.get_or_insert_default() += time;
            }
            let stopping = since_signal.max(self.since_deadline(time));
            if silence.is_none() {
                silence = self.job.get().and_then(|(ranks, limit)| Silence::of(ranks, *limit));
            }
            if let Some(news) = silence.as_mut().and_then(|silence| silence.listen(time)) {
                log(news);
            }
            let is_too_silent = silence.as_ref().is_some_and(Silence::is_past_limit);
            if !is_too_silent && stopping.is_none_or(|time| time <= stop_limit) {
                continue;
            }
            let cause = silence.as_ref().and_then(Silence::describe).unwrap_or_else(|| {
                format!(
                    "the work did not stop within --stop-limit, {}",
                    units::duration(stop_limit)
                )
            });
            self.end(&if stopping.is_some() {
                Failure::Stopped(format!("{cause}; the last checkpoint stands"))
            } else {
                Failure::run(format!(
                    "{cause}, which is past --silence-limit; the last checkpoint stands, and the \
                     same command goes on from it"
                ))
            });
        }
    }

    /// The longest time since a watched deadline passed.
    fn since_deadline(&self, time: Duration) -> Option<Duration> {
        let (mut deadlines, mut longest) = (self.deadlines(), None);
        deadlines.retain_mut(|(deadline, since)| {
            let Some(deadline) = deadline.upgrade() else { return false };
            if deadline.has_passed() {
                *since += time;
                longest = longest.max(Some(*since));
            }
            true
        });
        longest
    }

    /// As safe as a kill. Exit handlers are skipped, since RocksDB's wait for its threads.
    fn end(&self, failure: &Failure) -> ! {
        log(failure.to_string());
        match self.job.get() {
            Some((ranks, _)) => ranks.end_job(failure.code()),
            None => signal_hook::low_level::exit(failure.code().into()),
        }
    }

    fn deadlines(&self) -> MutexGuard<'_, Vec<(Weak<Deadline>, Duration)>> {
        self.deadlines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn log(line: String) {
    let (done_when_dropped, waiting) = mpsc::channel::<()>();
    let write = move || {
        output::log(line);
        drop(done_when_dropped);
    };
    if thread::Builder::new().spawn(write).is_ok() {
        let _ = waiting.recv_timeout(LONGEST_LOG);
    }
}
