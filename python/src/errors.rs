//! From Rust's errors and panics to the exceptions of `perebor/_errors.py`.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use perebor_engine::proof::ProofError;
use perebor_solver::SolveError;
use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(perebor, CertificateRejected);
import_exception!(perebor, IllegalMove);
import_exception!(perebor, InputError);
import_exception!(perebor, InternalError);
import_exception!(perebor, RunFailed);
import_exception!(perebor, TimeLimitExceeded);

/// Every call from Python runs in this.
pub(crate) fn catching_panics<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause is known");
        Err(InternalError::new_err(format!("a bug in perebor: {cause}")))
    })
}

pub(crate) fn input(error: impl ToString) -> PyErr {
    InputError::new_err(error.to_string())
}

pub(crate) fn out_of_time() -> PyErr {
    TimeLimitExceeded::new_err(SolveError::OutOfTime.to_string())
}

pub(crate) fn solving(error: SolveError) -> PyErr {
    match error {
        SolveError::OutOfTime => out_of_time(),
        SolveError::Input(_) | SolveError::TooLittleMemory(_) => input(error),
        SolveError::Proof(ProofError::File { path, source }) => file(&path, &source),
        error => RunFailed::new_err(error.to_string()),
    }
}

pub(crate) fn checking(path: &Path, error: perebor_check::Error) -> PyErr {
    let text = format!("{}: {error}", path.display());
    match error {
        perebor_check::Error::Rejected(_) => CertificateRejected::new_err(text),
        perebor_check::Error::Read(source) => file(path, &source),
        perebor_check::Error::Stopped => out_of_time(),
        _ => RunFailed::new_err(text),
    }
}

/// Python picks the subclass, such as `FileNotFoundError`, by the number.
fn file(path: &Path, error: &io::Error) -> PyErr {
    match error.raw_os_error() {
        Some(number) => {
            PyOSError::new_err((number, error.to_string(), path.as_os_str().to_owned()))
        }
        None => PyOSError::new_err(format!("{}: {error}", path.display())),
    }
}
