//! The thread that watches a piece of work: it shows progress, and passes on signals and deadlines.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use perebor_solver::{Control, Phase, machine};

use crate::activity::Activity;
use crate::context::Context;
use crate::interrupt::Deadline;
use crate::{output, units};

const TICK: Duration = Duration::from_millis(20);
const REDRAW_EVERY: Duration = Duration::from_millis(200);
/// Log lines come at doubling intervals between these, so a week's log stays readable.
const FIRST_LOG_AFTER: Duration = Duration::from_secs(2);
const LONGEST_LOG_GAP: Duration = Duration::from_secs(60);

/// What else the monitor's thread does, many times a second.
pub(crate) trait Tick: Send + 'static {
    fn tick(&mut self) {}

    fn activity(&mut self) -> Option<Activity> {
        None
    }
}

impl Tick for () {}

pub(crate) struct Monitor<T> {
    done_when_dropped: mpsc::Sender<()>,
    thread: JoinHandle<T>,
}

impl<T: Tick> Monitor<T> {
    pub(crate) fn start(
        context: &Context,
        title: &str,
        control: &Arc<Control>,
        deadline: Deadline,
        mut ticker: T,
    ) -> Self {
        let (signals, control) = (context.signals.clone(), Arc::clone(control));
        let is_quiet = context.flags.quiet || context.streams_to_terminal.get();
        let mut display = (!is_quiet).then(|| Display::new(title));
        let (done_when_dropped, waiting) = mpsc::channel();
        let watch = context.watchdog.watch(deadline);
        let thread = std::thread::spawn(move || {
            let _watch = watch;
            loop {
                if signals.arrived() || deadline.has_passed() {
                    control.stop();
                }
                if waiting.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout) {
                    return ticker;
                }
                ticker.tick();
                if let Some(display) = &mut display {
                    display.update(&control, &mut ticker);
                }
            }
        });
        Self { done_when_dropped, thread }
    }

    /// Clears the display, and gives the ticker back.
    pub(crate) fn stop(self) -> T {
        drop(self.done_when_dropped);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// A progress line on a terminal, and otherwise a log line now and then.
struct Display {
    title: String,
    bar: Option<ProgressBar>,
    started: Instant,
    last_shown: Instant,
    last_nodes: u64,
    gap: Duration,
}

impl Display {
    fn new(title: &str) -> Self {
        let bar = std::io::stderr()
            .is_terminal()
            .then(ProgressBar::new_spinner)
            .filter(|bar| !bar.is_hidden());
        if let (Some(bar), Ok(style)) = (&bar, ProgressStyle::with_template("{spinner} {wide_msg}"))
        {
            bar.set_style(style);
        }
        let gap = if bar.is_some() { REDRAW_EVERY } else { FIRST_LOG_AFTER };
        Self {
            title: title.to_owned(),
            bar,
            started: Instant::now(),
            last_shown: Instant::now(),
            last_nodes: 0,
            gap,
        }
    }

    fn update(&mut self, control: &Control, ticker: &mut impl Tick) {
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
        let counts = format!("{} {unit}, {}/s{memory}", units::count(nodes), units::count(rate));
        // The line comes last, where a narrow terminal cuts it off.
        let (figures, line) = match ticker.activity() {
            Some(activity) => (
                format!("{counts}; {}", activity.state()),
                format!("; searching {}", activity.line()),
            ),
            None => (format!("{progress}; {counts}"), String::new()),
        };
        let elapsed = units::duration(self.started.elapsed());
        match &self.bar {
            Some(bar) => bar.set_message(format!("{figures}; {elapsed}; {}{line}", self.title)),
            None => {
                output::log(format!("[{elapsed}] {}: {figures}{line}", self.title));
                self.gap = LONGEST_LOG_GAP.min(2 * self.gap);
            }
        }
        (self.last_shown, self.last_nodes) = (Instant::now(), nodes);
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
