//! Long work under Python's signals, which only the caller's own thread can handle.

use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use perebor_engine::search::STACK_BYTES;
use pyo3::prelude::*;

use crate::errors::RunFailed;

pub(crate) const LOOK_FOR_SIGNALS_EVERY: Duration = Duration::from_millis(20);

/// Runs the handlers of signals that have come, and gives what one raises.
pub(crate) fn check_signals() -> PyResult<()> {
    Python::try_attach(|python| python.check_signals()).unwrap_or(Ok(()))
}

/// Does the work on another thread. If a signal's handler raises, `stop` is called, and the
/// exception is given once the work has ended. The caller must have released the GIL.
pub(crate) fn interruptible<T: Send>(
    stop: impl FnOnce(),
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    std::thread::scope(|scope| {
        let (done_when_dropped, waiting) = crossbeam_channel::bounded::<()>(0);
        let worker =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                let _held_to_the_end = done_when_dropped;
                work()
            });
        let worker = worker
            .map_err(|error| RunFailed::new_err(format!("cannot start a thread: {error}")))?;
        let mut raised = Ok(());
        while raised.is_ok()
            && waiting.recv_timeout(LOOK_FOR_SIGNALS_EVERY) == Err(RecvTimeoutError::Timeout)
        {
            raised = check_signals();
        }
        if raised.is_err() {
            stop();
        }
        let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        raised.map(|()| result)
    })
}
