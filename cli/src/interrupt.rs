//! Signals and time limits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGXCPU, SIGXFSZ};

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

    pub(crate) fn time_left(self) -> Option<Duration> {
        self.0.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Whether the process has been asked to save and stop.
#[derive(Debug, Clone, Default)]
pub(crate) struct Signals(Arc<AtomicBool>);

impl Signals {
    /// From now on SIGINT, SIGTERM, SIGUSR1, SIGXCPU and SIGHUP only raise the flag. A SIGHUP that
    /// is ignored, as under `nohup`, stays so.
    pub(crate) fn catch(&self) -> Result<(), Failure> {
        let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
        let stops = [SIGINT, SIGTERM, SIGUSR1, SIGXCPU].into_iter().chain(hangup);
        // A write past the limit on file sizes should fail like one to a full disk, and not kill.
        let unread = Arc::default();
        for (signal, flag) in stops.map(|signal| (signal, &self.0)).chain([(SIGXFSZ, &unread)]) {
            signal_hook::flag::register(signal, Arc::clone(flag))
                .map_err(|error| Failure::run(format!("cannot catch signals: {error}")))?;
        }
        ask_for_cpu_warning();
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

fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// `ulimit -t` sets the soft limit, which sends SIGXCPU, to the hard one, which kills. So the soft
/// one is lowered, to leave time for saving.
fn ask_for_cpu_warning() {
    const MOST_SECONDS_TO_SAVE: u64 = 60;
    if let Rlimit { current: Some(soft), maximum: Some(hard @ 2..) } = getrlimit(Resource::Cpu)
        && soft == hard
    {
        let current = Some(hard - (hard / 10).clamp(1, MOST_SECONDS_TO_SAVE));
        let _ = setrlimit(Resource::Cpu, Rlimit { current, maximum: Some(hard) });
    }
}
