//! Walks over the positions that play can reach. They need no solver, so a function of the user's
//! may ask that.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use perebor_solver::{
    Control, DependsOn, RuleTest, Side, SolveError, StrategyGoal, StrategyTest, Winner,
};
use pyo3::prelude::*;

use crate::errors::{self, InternalError, catching_panics};
use crate::outcome;
use crate::position::Position;
use crate::solver::{Solver, Timer};

#[pyclass(frozen, module = "perebor._native")]
pub(crate) struct Reachable(Mutex<perebor_solver::Reachable>);

#[pymethods]
impl Reachable {
    #[new]
    fn new(solver: &Solver, start: &Position, most_moves: Option<usize>) -> PyResult<Self> {
        catching_panics(|| {
            let reachable = start.0.reachable().memory(solver.limits_beside_tables().memory);
            Ok(Self(Mutex::new(reachable.within_moves(most_moves.unwrap_or(usize::MAX)))))
        })
    }

    /// The next position, with the fewest moves that reach it.
    fn advance(&self) -> PyResult<Option<(Position, usize)>> {
        catching_panics(|| {
            let mut reachable =
                self.0.lock().map_err(|_| InternalError::new_err("it has failed"))?;
            let reached = reachable.next().transpose().map_err(errors::solving)?;
            Ok(reached.map(|reached| (Position(reached.position), reached.moves_made)))
        })
    }
}

/// What ends a test: the walk's own failure, or what the user's function raised.
struct Raised(PyErr);

impl From<SolveError> for Raised {
    fn from(error: SolveError) -> Self {
        let is_stop = matches!(error, SolveError::Stopped);
        Self(if is_stop { errors::out_of_time() } else { errors::solving(error) })
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

fn control(time_limit: Option<f64>) -> Arc<Control> {
    let control = Control::default();
    control.replace_deadline(Instant::now().checked_add(Timer::start(time_limit).left()));
    Arc::new(control)
}

fn one_of<T: Copy>(what: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let choice = choices.iter().find(|(name, _)| *name == given);
    choice.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| name).collect();
        errors::input(format!("{what} is {given:?}, and must be one of {names:?}"))
    })
}

#[derive(FromPyObject)]
pub(crate) enum Goal {
    Named(String),
    Margin(i16),
}

/// The moves, the position after them, and what is wrong there.
type LosingLine = (Vec<String>, Position, String);

#[pyfunction]
pub(crate) fn test_strategy(
    solver: &Solver,
    start: &Position,
    side: &str,
    choose: &Bound<PyAny>,
    goal: Goal,
    depends_on: &str,
    time_limit: Option<f64>,
) -> PyResult<(u64, Option<LosingLine>)> {
    let side = one_of("side", side, &[("first", Side::First), ("second", Side::Second)])?;
    let goal = match goal {
        Goal::Named(name) => {
            one_of("goal", &name, &[("win", StrategyGoal::Win), ("draw", StrategyGoal::Draw)])?
        }
        Goal::Margin(margin) => StrategyGoal::Margin(margin),
    };
    let dependences = [
        ("history", DependsOn::History),
        ("last_move", DependsOn::LastMove),
        ("position", DependsOn::Position),
    ];
    let test = StrategyTest::default()
        .goal(goal)
        .depends_on(one_of("depends_on", depends_on, &dependences)?)
        .memory(solver.limits_beside_tables().memory)
        .control(control(time_limit));
    let choose = |position: &perebor_solver::Position, line: &[String]| {
        Ok(choose.call1((Position(position.clone()), line))?.extract()?)
    };
    let report = catching_panics(|| test.run(&start.0, side, choose).map_err(|Raised(it)| it))?;
    let line = report.losing_line.map(|it| (it.moves, Position(it.position), it.flaw.to_string()));
    Ok((report.positions, line))
}

/// The position, moves that reach it, the guess and the truth.
type Counterexample = (Position, Vec<String>, String, outcome::Fields);

/// The counts are of the positions guessed, the wrong guesses, and the positions declined.
#[pyfunction]
pub(crate) fn test_rule(
    solver: &Solver,
    start: &Position,
    rule: &Bound<PyAny>,
    up_to_symmetry: bool,
    time_limit: Option<f64>,
) -> PyResult<(u64, u64, u64, Option<Counterexample>)> {
    let test = RuleTest::default()
        .up_to_symmetry(up_to_symmetry)
        .memory(solver.limits_beside_tables().memory)
        .control(control(time_limit));
    let winners = [("first", Winner::First), ("second", Winner::Second), ("draw", Winner::Draw)];
    let rule = |position: &perebor_solver::Position| {
        let guess: Option<String> = rule.call1((Position(position.clone()),))?.extract()?;
        Ok(guess.map(|guess| one_of("the rule's answer", &guess, &winners)).transpose()?)
    };
    let report = catching_panics(|| test.run(&start.0, rule).map_err(|Raised(it)| it))?;
    let smallest = report.counterexample.map(|it| {
        (Position(it.position), it.moves, it.guessed.to_string(), outcome::fields(it.outcome))
    });
    Ok((report.positions, report.wrong, report.declined, smallest))
}
