//! A strategy in each of its written forms.

use std::path::PathBuf;

use perebor_drawing::strategy;
use perebor_solver::explain::{ExplainError, Explainer};
use pyo3::prelude::*;

use crate::errors::{self, RunFailed};
use crate::position::Position;
use crate::solver::{Solver, Timer};

#[derive(FromPyObject)]
pub(crate) enum Source {
    Position(Py<Position>),
    Certificate(PathBuf),
}

/// Text, LaTeX, HTML and JSON.
#[pyfunction]
pub(crate) fn explain(
    python: Python,
    solver: &Solver,
    source: Source,
    exact: bool,
    most_diagrams: usize,
    keep: Option<PathBuf>,
    time_limit: Option<f64>,
) -> PyResult<(String, String, String, String)> {
    let mut explainer = Explainer::default();
    (explainer.exact_value, explainer.most_diagrams) = (exact, most_diagrams);
    explainer.limits = solver.limits_beside_tables();
    solver.ask(python, Timer::start(time_limit), |solver| {
        let explained = match (&source, &keep) {
            (Source::Position(position), None) => explainer.position(solver, &position.get().0),
            (Source::Position(position), Some(path)) => {
                let origin = explainer.certify(solver, &position.get().0, path)?;
                explainer.certificate(path, solver.control()).map(|mut explanation| {
                    explanation.origin = origin;
                    explanation
                })
            }
            (Source::Certificate(path), _) => explainer.certificate(path, solver.control()),
        };
        Ok(match (explained, &source) {
            (Ok(it), _) => {
                let json = strategy::json(&it).to_string();
                Ok((strategy::text(&it), strategy::latex(&it), strategy::html(&it), json))
            }
            (Err(ExplainError::Solve(error)), _) => return Err(error),
            (Err(ExplainError::Check(error)), Source::Certificate(path)) => {
                Err(errors::checking(path, error))
            }
            (Err(error), _) => Err(RunFailed::new_err(error.to_string())),
        })
    })?
}
