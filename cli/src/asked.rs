//! What `solve`, or a line of `batch`, asks about: one position, or every width at once.

use std::path::Path;

use perebor_solver::every_width::{EveryWidth, Theorem};
use perebor_solver::{Board, Catalog, Engine, Position, Setup, SolveError, Solver};
use perebor_store::Answer;

use crate::args::SolveArgs;
use crate::failure::Failure;
use crate::job::Answered;
use crate::recorder::Recorded;
use crate::subject;

pub(crate) enum Asked {
    Position(Position),
    EveryWidth(EveryWidth),
}

pub(crate) enum Found {
    Position(Answered),
    EveryWidth(Theorem),
}

impl Asked {
    pub(crate) fn open(games: Catalog, arguments: &SolveArgs) -> Result<Self, Failure> {
        let SolveArgs { subject, approach, .. } = arguments;
        let game = subject::ruleset(games, subject)?;
        let setup = Setup::size(game.name(), subject.size.join(" "));
        let setup = Setup { options: subject.rules.options()?, ..setup };
        let Some(question) = EveryWidth::open(&setup)? else {
            return subject::open_in(&game, subject).map(Self::Position);
        };
        let needs_one_board = [
            (approach.value, "--value"),
            (subject.moves.is_some(), "--moves"),
            (approach.engine.fixed() == Some(Engine::Retro), "--engine retro"),
        ];
        match needs_one_board.into_iter().find(|(is_given, _)| *is_given) {
            Some((_, flag)) => {
                Err(Failure::usage(format!("{flag} needs one board; give a number for N")))
            }
            None => Ok(Self::EveryWidth(question)),
        }
    }

    /// The position whose game is searched.
    pub(crate) fn position(&self) -> &Position {
        match self {
            Self::Position(position) => position,
            Self::EveryWidth(question) => &question.position,
        }
    }

    pub(crate) fn setup(&self) -> Setup {
        match self {
            Self::Position(position) => position.setup(),
            Self::EveryWidth(question) => question.setup(),
        }
    }

    pub(crate) fn solve(
        &self,
        solver: &mut Solver,
        arguments: &SolveArgs,
    ) -> Result<Found, SolveError> {
        let certificate: Option<&Path> = arguments.certificate.as_deref();
        match self {
            Self::Position(position) => {
                let solution = solver.solution(position, arguments.approach.value)?;
                let best = if position.is_finite() {
                    solver.best_move(position, solution.outcome)?
                } else {
                    None
                };
                certificate
                    .map(|path| solver.certify(position, solution.outcome, path))
                    .transpose()?;
                Ok(Found::Position(Answered { solution, best }))
            }
            Self::EveryWidth(question) => {
                let theorem = question.solve(solver)?;
                certificate.map(|path| question.certify(solver, &theorem, path)).transpose()?;
                Ok(Found::EveryWidth(theorem))
            }
        }
    }
}

impl Found {
    pub(crate) fn answered(&self) -> Option<&Answered> {
        if let Self::Position(answered) = self { Some(answered) } else { None }
    }
}

impl Recorded for Found {
    fn answer(&self) -> Option<Answer> {
        self.answered()?.answer()
    }

    fn positions(&self) -> Option<u64> {
        self.answered()?.positions()
    }
}
