//! `quad inf` as a game to solve. Its moves cannot be listed, so it has a search of its own.

mod certificate;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use certificate::certify;
use perebor_check::Claim;
use perebor_engine::Control;
use perebor_engine::context::Context;
use perebor_engine::proof::{ProofError, Written};
use perebor_engine::session::{self, AnyBoard, AnyGame, Oracle, SolveError};
use perebor_game::input::InputError;
use perebor_game::{Board, Goal, Halt, Known, Move, Scoring, Setup, Value, ValueKind};
use perebor_games::quad::{Quad, infinite};

/// A win in `n` plies has this value less `n`.
const HORIZON: i16 = 1000;

pub(super) fn open(setup: &Setup) -> Result<Arc<dyn AnyGame>, InputError> {
    if infinite::is_infinite(setup)? {
        Ok(Arc::<InfiniteQuad>::default())
    } else {
        session::open::<Quad>(setup)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct EmptyPlane;

impl Board for EmptyPlane {
    fn moves(&self, _: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn setup(&self) -> Setup {
        infinite::setup()
    }

    fn size(&self) -> String {
        "inf".to_owned()
    }
}

#[derive(Default)]
struct InfiniteQuad {
    /// The inner `None` is a search that found no win, which proves nothing.
    searched: OnceLock<Option<infinite::Solution>>,
}

impl InfiniteQuad {
    fn solution(&self, control: &Control) -> Option<&infinite::Solution> {
        self.searched
            .get_or_init(|| infinite::solve().inspect(|solution| control.add_nodes(solution.nodes)))
            .as_ref()
    }
}

impl AnyGame for InfiniteQuad {
    fn start(&self) -> AnyBoard {
        AnyBoard::new(EmptyPlane)
    }

    fn value_kind(&self) -> ValueKind {
        ValueKind::Race
    }

    fn key_space(&self) -> String {
        "quad/v1/inf".to_owned()
    }

    fn plies_to_win(&self, _: &AnyBoard, value: Value) -> Option<u16> {
        (HORIZON - value.0).try_into().ok()
    }

    fn is_finite(&self) -> bool {
        false
    }

    fn remarks(&self) -> Vec<String> {
        let solution = self.searched.get().into_iter().flatten();
        solution
            .flat_map(|solution| {
                solution.to_string().lines().map(str::to_owned).collect::<Vec<_>>()
            })
            .collect()
    }

    fn oracle<'a>(&'a self, context: Context<'a>) -> Result<Box<dyn Oracle + 'a>, SolveError> {
        let solution = self.solution(context.control());
        Ok(Box::new(Found(solution.map(|solution| Value(HORIZON - solution.plies() as i16)))))
    }

    fn certify(
        &self,
        context: Context,
        claims: &[Claim],
        path: &Path,
    ) -> Result<Written, SolveError> {
        match (self.solution(context.control()), claims) {
            (Some(solution), [claim]) => Ok(certify(solution, claim.outcome, path)?),
            _ => Err(ProofError::Claims.into()),
        }
    }
}

struct Found(Option<Value>);

impl Oracle for Found {
    fn wins(&mut self, board: &AnyBoard, goal: Goal, _: Option<u64>) -> Result<bool, Halt> {
        self.peek(board, goal).ok_or(Halt::OutOfBudget)
    }

    fn value(&mut self, _: &AnyBoard, _: Option<u64>) -> Result<Value, Halt> {
        self.0.ok_or(Halt::OutOfBudget)
    }

    fn peek(&mut self, _: &AnyBoard, goal: Goal) -> Option<bool> {
        self.0.map(|value| value.reaches(goal, Scoring::Race))
    }

    fn known(&mut self, _: &AnyBoard) -> Known {
        self.0.map_or(Known::NOTHING, Known::exactly)
    }
}
