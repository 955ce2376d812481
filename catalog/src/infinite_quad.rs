//! `quad inf` as a puzzle. Its moves cannot be listed, so it has a search of its own.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;

use perebor_check::Claim;
use perebor_solver::games::quad::{Quad, infinite};
use perebor_solver::input::InputError;
use perebor_solver::peers::Peers;
use perebor_solver::proof::{ProofError, Written};
use perebor_solver::puzzle::{AnyBoard, Bench, Entry, Equipped, Oracle, Puzzle};
use perebor_solver::retro::{RetroError, Solved};
use perebor_solver::storage::{Storage, StorageError};
use perebor_solver::{
    Board, Control, Engine, Goal, Halt, Known, Move, Resources, Scoring, Setup, Value,
};

/// A win in `n` plies has this value less `n`.
const HORIZON: i16 = 1000;

pub(crate) fn open(setup: &Setup) -> Result<Box<dyn Puzzle>, InputError> {
    if infinite::is_infinite(setup)? {
        Ok(Box::<InfiniteQuad>::default())
    } else {
        Entry::built_in::<Quad>().open(setup)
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

impl Puzzle for InfiniteQuad {
    fn board(&self) -> AnyBoard {
        AnyBoard::new(EmptyPlane)
    }

    fn scoring(&self) -> Scoring {
        Scoring::Race
    }

    fn key_space(&self) -> String {
        "quad/v1/inf".to_owned()
    }

    fn key_words(&self) -> usize {
        1
    }

    fn best_engine(&self, _: bool) -> Engine {
        Engine::Dfs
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

    fn equip<'a>(
        &'a self,
        _: Option<&'a dyn Storage>,
        _: u64,
    ) -> Result<Box<dyn Equipped + 'a>, StorageError> {
        Ok(Box::new(self))
    }

    fn retro(
        &self,
        _: &AnyBoard,
        _: &dyn Storage,
        _: &dyn Peers,
        _: &Resources,
        _: &Control,
    ) -> Result<Solved, RetroError> {
        Err(RetroError::Unfit("the grid is infinite"))
    }
}

impl Equipped for &InfiniteQuad {
    fn has_tables(&self) -> bool {
        false
    }

    fn table_failure(&self) -> Option<StorageError> {
        None
    }

    fn search(&self, bench: &Bench, work: &mut dyn FnMut(&mut dyn Oracle)) {
        let value =
            self.solution(bench.control()).map(|solution| Value(HORIZON - solution.plies() as i16));
        work(&mut Found(value));
    }

    fn certify(&self, bench: &Bench, claims: &[Claim], path: &Path) -> Result<Written, ProofError> {
        match (self.solution(bench.control()), claims) {
            (Some(solution), [claim]) => infinite::certify(solution, claim.outcome, path),
            _ => Err(ProofError::Claims),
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
