//! The work on one entry: solve it, prove it, and have the proof checked.

use std::path::Path;
use std::time::Duration;

use perebor_check::{Certificate, Claim, Error};
use perebor_solver::puzzle::{AnyBoard, Choice, Puzzle, Session, SolveError};
use perebor_solver::{Board, Engine, Gain, Move, Outcome, Winner};

use super::certificate::{Workplace, fingerprint};
use super::claims::{bear_out, distinct_moves, winning_moves};
use super::row::{Depth, Row, Status};
use super::sample;
use crate::commands::solve::Solved;
use crate::commands::verify;
use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::job::{Cost, Job, Record};
use crate::machine;
use crate::workshop::Workshop;

pub(super) struct Attempt<'a> {
    pub(super) workshop: &'a Workshop<'a>,
    pub(super) puzzle: &'a dyn Puzzle,
    pub(super) engine: Engine,
    pub(super) depth: Depth,
    pub(super) workplace: &'a Workplace,
}

pub(super) enum Ending {
    Done,
    /// By a signal or by the time limit.
    Stopped,
    /// The checker rejected the proof, so the result is not to be believed either.
    Refuted(Failure),
}

pub(super) struct Attempted {
    /// As far as the work got.
    pub(super) row: Row,
    pub(super) ending: Ending,
    pub(super) cost: Cost,
}

impl Attempt<'_> {
    pub(super) fn run(&self) -> Result<Attempted, Failure> {
        let deadline = Deadline::after(self.workshop.flags.time_limit);
        let record = Some(Record { exact_value: self.depth.value, arguments: Vec::new() });
        let job = Job {
            puzzle: self.puzzle,
            engine: self.engine,
            will_certify: self.depth.certificate,
            deadline,
            record,
        };
        let mut row = Row::open(self.puzzle);
        let finished = job.run(self.workshop, |session| self.solve(session, &mut row))?;
        if row.status == Status::Computed {
            self.note_origin(&mut row, finished.total_cost);
        }
        let ending = match finished.finding {
            None => Ending::Stopped,
            Some(_) if self.depth.certificate => self.check(&mut row, deadline)?,
            Some(_) => Ending::Done,
        };
        Ok(Attempted { row, ending, cost: finished.cost })
    }

    /// Fills in the row step by step, so that a stop keeps what was found before it.
    fn solve(&self, session: &mut Session, row: &mut Row) -> Result<Solved, SolveError> {
        let board = self.puzzle.board();
        let solution = session.solve(&board, self.depth.value)?;
        row.set_outcome(solution.outcome);
        row.status = Status::Computed;
        let mut claims = vec![Claim { setup: board.setup(), outcome: solution.outcome }];
        let mut choice = None;
        if self.puzzle.is_finite() {
            choice = session.best_move(&board, solution.outcome)?;
            if let Some(Choice { step, after }) = &choice {
                row.best_move = Some(step.name.clone());
                claims.push(claim_after(session, step, *after)?);
            }
            let game = sample::play(session, solution.outcome, choice.as_ref())?;
            row.sample_game = (!game.is_empty()).then(|| game.join(" "));
            if self.depth.every_move {
                settle_every_move(session, &board, &mut claims)?;
                row.winning_moves = winning_moves(&board, &claims).ok();
            }
        }
        let path = self.workplace.unchecked();
        if self.depth.certificate && !self.is_written(&path, row) {
            session.certify(&claims, &path)?;
        }
        Ok(Solved { solution, choice })
    }

    /// Whether an earlier attempt wrote the proof, and was stopped while it was being checked.
    fn is_written(&self, path: &Path, row: &Row) -> bool {
        Certificate::open(path)
            .is_ok_and(|certificate| bear_out(certificate.claims(), row, self.puzzle).is_ok())
    }

    fn check(&self, row: &mut Row, deadline: Deadline) -> Result<Ending, Failure> {
        let path = self.workplace.unchecked();
        let objection = match verify::check(self.workshop, &path, deadline) {
            Ok(verified) => bear_out(&verified.claims, row, self.puzzle)
                .err()
                .map(|mismatch| mismatch.to_string()),
            Err(Error::Rejected(rejection)) => Some(rejection.to_string()),
            Err(Error::Stopped) => return Ok(Ending::Stopped),
            Err(error) => return Err(Failure::run(format!("{}: {error}", path.display()))),
        };
        if let Some(objection) = objection {
            let kept = self.workplace.set_aside();
            return Ok(Ending::Refuted(Failure::run(format!(
                "{}: REJECTED: {objection}",
                kept.display()
            ))));
        }
        let (bytes, sha256) = fingerprint(&path)
            .map_err(|error| Failure::run(format!("{}: {error}", path.display())))?;
        (row.certificate_bytes, row.sha256) = (Some(bytes), Some(sha256));
        (row.status, row.certificate) = (Status::Certified, Some(self.workplace.relative.clone()));
        Ok(Ending::Done)
    }

    fn note_origin(&self, row: &mut Row, cost: Cost) {
        let title = row.title(&self.puzzle.board().setup().game);
        let flags: String = Depth { certificate: true, ..self.depth }
            .flags()
            .map(|flag| format!(" {flag}"))
            .collect();
        row.rebuild = Some(format!(
            "perebor table {title}{flags} --engine {} --rebuild --out .",
            self.engine.name()
        ));
        row.engine = Some(self.engine.name().to_owned());
        (row.nodes, row.cpu_seconds) = (Some(cost.nodes), Some(to_the_millisecond(cost.cpu_time)));
        row.version = Some(concat!("perebor ", env!("CARGO_PKG_VERSION")).to_owned());
        row.machine = Some(describe_machine());
        let remarks: Vec<_> = row.remarks.take().into_iter().chain(self.puzzle.remarks()).collect();
        row.remarks = (!remarks.is_empty()).then(|| remarks.join(" ").replace('\n', " "));
    }
}

/// After a move that scores, only the exact margin says who wins.
fn claim_after(
    session: &mut Session,
    step: &Move<AnyBoard>,
    known: Option<Outcome>,
) -> Result<Claim, SolveError> {
    let outcome = match known {
        Some(outcome) => outcome,
        None => session.solve(&step.next, step.gain != Gain::NONE)?.outcome,
    };
    Ok(Claim { setup: step.next.setup(), outcome })
}

/// A sweep has refused beforehand any board with too many moves for this.
fn settle_every_move(
    session: &mut Session,
    board: &AnyBoard,
    claims: &mut Vec<Claim>,
) -> Result<(), SolveError> {
    if claims[0].outcome.winner() == Winner::First {
        for step in distinct_moves(board).unwrap_or_default() {
            let claim = claim_after(session, &step, None)?;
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
