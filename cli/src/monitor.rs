//! The thread that watches a piece of work: it shows progress, and passes on signals and deadlines.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use perebor_solver::{Control, Phase};

use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::workshop::Workshop;
use crate::{machine, output, units};

const TICK: Duration = Duration::from_millis(20);
const LONGEST_STOP: Duration = Duration::from_secs(30);
const REDRAW_EVERY: Duration = Duration::from_millis(200);
/// Log lines come at doubling intervals between these, so a week's log stays readable.
const FIRST_LOG_AFTER: Duration = Duration::from_secs(2);
const LONGEST_LOG_GAP: Duration = Duration::from_secs(60);

/// Runs `work` under watch. `tick` is called on the watching thread many times a second.
pub(crate) fn watch<T>(
    workshop: &Workshop,
    title: &str,
    control: &Control,
    deadline: Deadline,
    mut tick: impl FnMut() + Send,
    work: impl FnOnce() -> T,
) -> T {
    let signals = &workshop.signals;
    let mut display = (!workshop.flags.quiet).then(|| Display::new(title));
    let (done, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut stop_asked = None;
            loop {
                if signals.arrived() || deadline.has_passed() {
                    control.stop();
                    if stop_asked.get_or_insert_with(Instant::now).elapsed() > LONGEST_STOP {
                        leave_unsaved();
                    }
                }
                if waiting.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
                tick();
                if let Some(display) = &mut display {
                    display.update(control);
                }
            }
        });
        let _done_when_dropped = done;
        work()
    })
}

/// Leaving is as safe as a kill, and better than a process that nothing but a kill will end.
fn leave_unsaved() -> ! {
    let failure =
        Failure::Stopped("the work did not stop in time; the last checkpoint stands".to_owned());
    output::log(&failure);
    std::process::exit(failure.code().into())
}

/// A progress line on a terminal, and otherwise a log line now and then.
struct Display<'a> {
    title: &'a str,
    bar: Option<ProgressBar>,
    started: Instant,
    last_shown: Instant,
    last_nodes: u64,
    gap: Duration,
}

impl<'a> Display<'a> {
    fn new(title: &'a str) -> Self {
        let bar = std::io::stderr()
            .is_terminal()
            .then(ProgressBar::new_spinner)
            .filter(|bar| !bar.is_hidden());
        if let (Some(bar), Ok(style)) = (&bar, ProgressStyle::with_template("{spinner} {wide_msg}"))
        {
            bar.set_style(style);
        }
        let gap = if bar.is_some() { REDRAW_EVERY } else { FIRST_LOG_AFTER };
        Self { title, bar, started: Instant::now(), last_shown: Instant::now(), last_nodes: 0, gap }
    }

    fn update(&mut self, control: &Control) {
        let since_shown = self.last_shown.elapsed();
        if since_shown < self.gap {
            return;
        }
        let (nodes, progress) = (control.nodes(), control.progress());
        let rate = ((nodes - self.last_nodes) as f64 / since_shown.as_secs_f64()) as u64;
        let unit = if progress.phase == Phase::Checking { "steps" } else { "positions" };
        let memory = machine::resident_bytes()
            .map(|bytes| format!(", {}", units::bytes(bytes)))
            .unwrap_or_default();
        let figures =
            format!("{progress}; {} {unit}, {}/s{memory}", units::count(nodes), units::count(rate));
        let elapsed = units::duration(self.started.elapsed());
        match &self.bar {
            Some(bar) => bar.set_message(format!("{figures}; {elapsed}; {}", self.title)),
            None => {
                output::log(format!("[{elapsed}] {}: {figures}", self.title));
                self.gap = LONGEST_LOG_GAP.min(2 * self.gap);
            }
        }
        (self.last_shown, self.last_nodes) = (Instant::now(), nodes);
    }
}

impl Drop for Display<'_> {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
