//! The work on one entry: solve it, prove it, and have the proof trimmed and checked.

use std::path::Path;
use std::time::Duration;

use perebor_check::{Certificate, Claim, Error, Verified};
use perebor_engine::proof::TrimError;
use perebor_solver::{
    BestMove, Board, Engine, Gain, Move, Outcome, Position, Ruleset, SolveError, Solver, Winner,
    machine,
};

use super::certificate::{EntryLock, fingerprint};
use super::claims::{bear_out, distinct_moves, winning_moves};
use super::kept_rules;
use super::reproducible::Reproducible;
use super::row::{Depth, REBUILD, Row, Status};
use crate::context::Context;
use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::job::{Answered, Job, WarmSolver, check_engine};
use crate::recorder::{Cost, RunRequest};
use crate::{checking, output, trimming};

/// The check of a larger proof may need the memory that a warm solver holds.
const SMALL_PROOF_BYTES: u64 = 64 << 10;
/// Trimming would save such a proof a few bytes, and double the cost of its entry.
const TINY_PROOF_BYTES: u64 = 1 << 10;

pub(super) struct Attempt<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) game: &'a Ruleset,
    pub(super) position: &'a Position,
    pub(super) engine: Engine,
    pub(super) depth: Depth,
    pub(super) reproducible: Option<Reproducible>,
    pub(super) lock: &'a EntryLock,
}

pub(super) enum AttemptEnd {
    Done,
    /// By a signal or by the time limit.
    Stopped,
    /// The checker rejected the proof, so the result is not to be believed either.
    Refuted(Failure),
}

pub(super) struct Attempted {
    /// As far as the work got.
    pub(super) row: Row,
    pub(super) end: AttemptEnd,
    pub(super) cost: Cost,
}

impl Attempt<'_> {
    pub(super) fn run(&self, warm: &mut WarmSolver) -> Result<Attempted, Failure> {
        let deadline = Deadline::after(self.context.flags.time_limit);
        let mut row = Row::open(self.game, self.position);
        let (is_finished, cost) = match self.reproducible {
            Some(reproducible) => self.solve_alone(reproducible, &mut row, deadline)?,
            None => self.solve_in_sweep(warm, &mut row, deadline)?,
        };
        let end = match is_finished {
            false => AttemptEnd::Stopped,
            true if self.depth.certificate => self.check(&mut row, deadline)?,
            true => AttemptEnd::Done,
        };
        Ok(Attempted { row, end, cost })
    }

    /// With the facts of earlier entries and attempts. Says whether the work was finished.
    fn solve_in_sweep(
        &self,
        warm: &mut WarmSolver,
        row: &mut Row,
        deadline: Deadline,
    ) -> Result<(bool, Cost), Failure> {
        let job = Job {
            position: self.position,
            engine: self.engine,
            will_certify: self.depth.certificate,
            deadline,
            run: Some(RunRequest { exact_value: self.depth.value, arguments: Vec::new() }),
        };
        let mut running = job.start_with(self.context, warm, |_| Ok(()))?;
        let solved = self.solve(&mut running.solver, row);
        let finished = running.finish_into(solved, warm)?;
        if row.status == Status::Computed {
            self.note_origin(row, finished.total_cost);
        }
        if self.lock.unchecked().metadata().is_ok_and(|proof| proof.len() > SMALL_PROOF_BYTES) {
            warm.close()?;
        }
        Ok((finished.result.is_some(), finished.cost))
    }

    /// The same with none of them.
    fn solve_alone(
        &self,
        reproducible: Reproducible,
        row: &mut Row,
        deadline: Deadline,
    ) -> Result<(bool, Cost), Failure> {
        check_engine(self.engine, self.position)?;
        self.lock.discard_work()?;
        let (title, work) = (self.position.to_string(), |solver: &mut _| self.solve(solver, row));
        let (solved, cost) =
            reproducible.solve_alone(self.context, &title, self.engine, deadline, work);
        if row.status == Status::Computed {
            self.note_origin(row, cost);
        }
        match solved {
            Err(SolveError::Stopped) => Ok((false, cost)),
            solved => Ok(solved.map(|_| (true, cost))?),
        }
    }

    /// Fills in the row step by step, so that a stop keeps what was found before it.
    fn solve(&self, solver: &mut Solver, row: &mut Row) -> Result<Answered, SolveError> {
        let position = self.position;
        let solution = solver.solution(position, self.depth.value)?;
        row.set_outcome(solution.outcome);
        row.status = Status::Computed;
        let mut claims = vec![Claim { setup: position.setup(), outcome: solution.outcome }];
        let mut best = None;
        if self.position.is_finite() {
            best = solver.best_move(position, solution.outcome)?;
            if let Some(BestMove { step, after, .. }) = &best {
                row.best_move = Some(step.name.clone());
                claims.push(claim_after(solver, step, *after)?);
            }
            let game = solver.sample_game(
                position,
                solution.outcome,
                best.as_ref().map(|best| &best.step),
            )?;
            row.sample_game = (!game.is_empty()).then(|| game.join(" "));
            if self.depth.every_move {
                settle_every_move(solver, position, &mut claims)?;
                row.winning_moves = winning_moves(position, &claims).ok();
            }
        }
        let path = self.lock.unchecked();
        if self.depth.certificate && !self.is_written(&path, row) {
            solver.certify_claims(position, &claims, &path)?;
        }
        Ok(Answered { solution, best })
    }

    /// Whether an earlier attempt wrote the proof, and was stopped while it was being checked.
    fn is_written(&self, path: &Path, row: &Row) -> bool {
        Certificate::open(path)
            .is_ok_and(|certificate| bear_out(certificate.claims(), row, self.position).is_ok())
    }

    fn check(&self, row: &mut Row, deadline: Deadline) -> Result<AttemptEnd, Failure> {
        let path = self.lock.unchecked();
        let (checked, is_trimmed) = self.trim_and_check(row, deadline)?;
        let objection = match checked {
            Ok(verified) => bear_out(&verified.claims, row, self.position)
                .err()
                .map(|mismatch| mismatch.to_string()),
            Err(Error::Rejected(rejection)) => Some(rejection.to_string()),
            Err(Error::Stopped) => return Ok(AttemptEnd::Stopped),
            Err(error) => return Err(Failure::run(format!("{}: {error}", path.display()))),
        };
        if let Some(objection) = objection {
            let kept = self.lock.set_aside();
            return Ok(AttemptEnd::Refuted(Failure::run(format!(
                "{}: REJECTED: {objection}",
                kept.display()
            ))));
        }
        let (bytes, sha256) = fingerprint(&path)
            .map_err(|error| Failure::run(format!("{}: {error}", path.display())))?;
        (row.certificate_bytes, row.sha256) = (Some(bytes), Some(sha256));
        (row.status, row.certificate) = (Status::Certified, Some(self.lock.relative.clone()));
        row.rebuild = Some(self.rebuild_command(row, self.reproducible.filter(|_| is_trimmed)));
        Ok(AttemptEnd::Done)
    }

    /// Also says whether the proof was trimmed. If that cannot be done, it is checked as it is.
    fn trim_and_check(
        &self,
        row: &Row,
        deadline: Deadline,
    ) -> Result<(Result<Verified, Error>, bool), Failure> {
        let path = self.lock.unchecked();
        let is_tiny = path.metadata().is_ok_and(|proof| proof.len() <= TINY_PROOF_BYTES);
        if is_tiny && self.reproducible.is_none() {
            return Ok((checking::check(self.context, &path, deadline), false));
        }
        let limits = self.reproducible.map_or_else(
            || self.context.check_limits(),
            |reproducible| reproducible.trim_limits(self.context),
        );
        Ok(match trimming::trim(self.context, &path, limits, deadline) {
            Ok(trimmed) => {
                trimming::replace(&path, &trimmed)?;
                (Ok(trimmed.verified), true)
            }
            Err(TrimError::Original(error @ (Error::Rejected(_) | Error::Stopped))) => {
                (Err(error), false)
            }
            Err(cause) => {
                let checked = checking::check(self.context, &path, deadline);
                if checked.is_ok() {
                    let (title, also) = (row.title(self.game.name()), self.reproducible);
                    let also = also.map_or("", |_| ", and so not reproducible");
                    output::log(format!(
                        "warning: {title}: the proof is not trimmed{also}: {cause}"
                    ));
                }
                (checked, false)
            }
        })
    }

    fn rebuild_command(&self, row: &Row, reproducible: Option<Reproducible>) -> String {
        let command = row.command(self.game);
        let flags: String = Depth { certificate: true, ..self.depth }
            .flags()
            .map(|flag| format!(" {flag}"))
            .collect();
        let promise = reproducible.map(Reproducible::flags).unwrap_or_default();
        format!("{command}{flags} --engine {}{promise}{REBUILD}", self.engine.name())
    }

    fn note_origin(&self, row: &mut Row, cost: Cost) {
        row.rebuild = Some(self.rebuild_command(row, None));
        row.engine = Some(self.engine.name().to_owned());
        (row.nodes, row.cpu_seconds) = (Some(cost.nodes), Some(to_the_millisecond(cost.cpu_time)));
        let rules = kept_rules::version_mark(self.game, &row.size).unwrap_or_default();
        row.version = Some(format!("perebor {}{rules}", env!("CARGO_PKG_VERSION")));
        row.machine = Some(describe_machine());
        let remarks: Vec<_> =
            row.remarks.take().into_iter().chain(self.position.remarks()).collect();
        row.remarks = (!remarks.is_empty()).then(|| remarks.join(" ").replace('\n', " "));
    }
}

/// After a move that scores, only the exact margin says who wins.
fn claim_after(
    solver: &mut Solver,
    step: &Move<Position>,
    known: Option<Outcome>,
) -> Result<Claim, SolveError> {
    let outcome = match known {
        Some(outcome) => outcome,
        None => solver.solution(&step.next, step.gain != Gain::NONE)?.outcome,
    };
    Ok(Claim { setup: step.next.setup(), outcome })
}

/// A sweep has refused beforehand any board with too many moves for this.
fn settle_every_move(
    solver: &mut Solver,
    position: &Position,
    claims: &mut Vec<Claim>,
) -> Result<(), SolveError> {
    if claims[0].outcome.winner() == Winner::First {
        for step in distinct_moves(position).unwrap_or_default() {
            let claim = claim_after(solver, &step, None)?;
            if !claims.contains(&claim) {
                claims.push(claim);
            }
        }
    }
    Ok(())
}

fn to_the_millisecond(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// The processor and its cores. Tables are published, so the machine's name is left out.
fn describe_machine() -> String {
    let processors = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = processors
        .lines()
        .find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    let cores = machine::cores();
    format!(
        "{}, {cores} core{}",
        model.unwrap_or(std::env::consts::ARCH),
        if cores == 1 { "" } else { "s" }
    )
}
