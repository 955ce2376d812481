//! Checking one certificate, for any command that does.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use perebor_check::{Allowance, Certificate, Counts, Error, Verified};
use perebor_solver::{Control, Phase};

use crate::context::Context;
use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::monitor::Monitor;

/// What `--max-work` and `--max-temp` allow a check.
pub(crate) fn allowance(context: &Context) -> Allowance {
    let mut allowance = Allowance::default();
    allowance.work = context.flags.max_work.unwrap_or(allowance.work);
    allowance.temporary = context.flags.max_temp.unwrap_or(allowance.temporary);
    allowance
}

pub(crate) fn open(context: &Context, path: &Path) -> Result<Certificate<'static>, Error> {
    Ok(Certificate::open(path)?.allowing(allowance(context)))
}

/// Checks one certificate under a monitor, by the rules that the catalog has for its game.
pub(crate) fn check(context: &Context, path: &Path, deadline: Deadline) -> Result<Verified, Error> {
    let certificate = open(context, path)?;
    let total_bytes = path.metadata().map_or(0, |file| file.len());
    let control = Arc::new(Control::default());
    control.begin(Phase::Checking);
    let progress = |counts: &Counts| {
        control.add_nodes(counts.steps.saturating_sub(control.nodes()));
        control.report(0, 100 * counts.bytes / total_bytes.max(1), 100);
        if control.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let monitor = Monitor::start(context, &path.display().to_string(), &control, deadline, ());
    let checked = context.games.verify(certificate, &context.check_limits(), &progress);
    monitor.stop();
    checked
}

/// The failure that a check's error is to the command.
pub(crate) fn failure(path: &Path, error: &Error) -> Failure {
    match error {
        Error::Rejected(rejection) => {
            Failure::run(format!("{}: REJECTED: {rejection}", path.display()))
        }
        Error::Read(_) => Failure::usage(format!("{}: {error}", path.display())),
        Error::Stopped => {
            Failure::Stopped(format!("{} was not checked to its end", path.display()))
        }
        Error::Temporary(_) | Error::Memory { .. } => {
            Failure::run(format!("{}: {error}", path.display()))
        }
    }
}
