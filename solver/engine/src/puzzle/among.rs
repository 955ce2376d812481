//! A session among several ranks: rank 0 asks as if it were alone, and the others help.

use std::path::Path;

use perebor_check::{Claim, Goal};
use perebor_game::{Halt, Known, Value};

use super::{AnyBoard, Bench, Oracle, Session, SolveError};
use crate::peers::{PeerError, Peers};
use crate::proof::{ProofError, Written};
use crate::search::Link;
use crate::spread::{Effort, Hand, Order, Prover, Question, Rank};
use crate::storage::Storage;
use crate::table::Ending;
use crate::{Control, Resources, retro};

/// Rank 0 tries a question for this many nodes before it troubles the others.
const NODES_ALONE: u64 = 128;

/// A puzzle whose work can go to other ranks.
#[derive(Clone, Copy)]
pub struct Shareable<'a>(pub(super) &'a dyn Share);

/// What the ranks need of a game. They name positions by their keys.
pub(super) trait Share {
    fn key(&self, board: &AnyBoard) -> Vec<u64>;

    fn pose(&self, bench: &Bench, board: &AnyBoard, goal: Goal) -> Question;

    fn lend_hand(&self, bench: &Bench, link: &dyn Link, work: &mut dyn FnMut(&mut dyn Hand));

    fn prover<'a>(
        &'a self,
        bench: &Bench<'a>,
        claims: &'a [Claim],
    ) -> Result<Box<dyn Prover + 'a>, ProofError>;

    fn retro(
        &self,
        key: &[u64],
        storage: &dyn Storage,
        peers: &dyn Peers,
        resources: &Resources,
        control: &Control,
    ) -> Result<retro::Solved, retro::RetroError>;
}

impl Session<'_> {
    /// On every rank but 0: does what rank 0's session asks, until that closes, and says how it did.
    pub fn help(&mut self) -> Result<Ending, SolveError> {
        loop {
            match Order::next(self.plan.peers)? {
                Order::Search => {
                    self.load(u64::MAX)?;
                    let (share, bench) = (self.ordered_share()?, self.bench());
                    self.rank().help_search(&|link, work| share.lend_hand(&bench, link, work))?;
                }
                // Every rank gets the same error, which is rank 0's to report.
                Order::Retro(key) => drop(self.sweep(&self.puzzle.board(), key.as_deref())?),
                Order::Prove(claims) => {
                    let claims = claims.read()?;
                    self.load(u64::MAX)?;
                    self.rank()
                        .help_prove(&*self.ordered_share()?.prover(&self.bench(), &claims)?)?;
                }
                Order::Close(ending) => return Ok(ending),
            }
            self.check_tables()?;
        }
    }

    /// `None` if there is no other rank, or nothing that one could do.
    pub(super) fn share(&self) -> Option<&dyn Share> {
        self.equipped
            .shareable()
            .filter(|_| self.plan.peers.size() > 1)
            .map(|shareable| shareable.0)
    }

    pub(super) fn ordered_share(&self) -> Result<&dyn Share, PeerError> {
        self.share().ok_or(PeerError::Malformed(0))
    }

    /// Lends `work` an oracle that hands its hard questions to all ranks.
    pub(super) fn search_among(
        &self,
        share: &dyn Share,
        effort: &mut Effort,
        work: &mut dyn FnMut(&mut dyn Oracle),
    ) -> Result<(), SolveError> {
        let (rank, bench, mut failure) = (self.rank(), self.bench(), None);
        self.equipped.search(&bench, &mut |alone| {
            work(&mut Among {
                alone,
                share,
                rank: &rank,
                bench: &bench,
                effort,
                failure: &mut failure,
            });
        });
        failure.map_or(Ok(()), Err)
    }

    pub(super) fn certify_among(
        &self,
        share: &dyn Share,
        claims: &[Claim],
        path: &Path,
        effort: &mut Effort,
    ) -> Result<Written, SolveError> {
        let prover = share.prover(&self.bench(), claims)?;
        Order::prove(claims)?.give(self.plan.peers);
        Ok(self.rank().lead_proof(&*prover, path, effort)?)
    }

    fn rank(&self) -> Rank<'_> {
        let Bench { facts, control, method, journal, resources } = self.bench();
        let (key_space, scoring) = (self.puzzle.key_space(), self.puzzle.scoring());
        Rank {
            peers: self.plan.peers,
            facts,
            journal,
            control,
            key_space,
            scoring,
            method,
            resources,
        }
    }
}

struct Among<'a> {
    alone: &'a mut dyn Oracle,
    share: &'a dyn Share,
    rank: &'a Rank<'a>,
    bench: &'a Bench<'a>,
    effort: &'a mut Effort,
    /// An oracle can only say that it stopped.
    failure: &'a mut Option<SolveError>,
}

impl Among<'_> {
    fn answer(&mut self, question: Question) -> Result<bool, Halt> {
        Order::Search.give(self.rank.peers);
        match self.rank.lead_search(
            question,
            &|link, work| self.share.lend_hand(self.bench, link, work),
            self.effort,
        ) {
            Ok(answer) => answer.ok_or(Halt::Stopped),
            Err(error) => {
                *self.failure = Some(error.into());
                Err(Halt::Stopped)
            }
        }
    }

    fn part_value(&mut self, key: &[u64]) -> Result<Value, Halt> {
        let (scoring, mut known) = (self.rank.scoring, self.rank.known(key));
        loop {
            if let Some(value) = known.value() {
                return Ok(value);
            }
            let goal = known.next_goal(scoring);
            let won = self.answer(Question::new(goal, vec![key.to_vec()]))?;
            known = known.with_answer(goal, won, scoring).and(self.rank.known(key));
        }
    }
}

impl Oracle for Among<'_> {
    fn wins(&mut self, board: &AnyBoard, goal: Goal, budget: Option<u64>) -> Result<bool, Halt> {
        match self.alone.wins(board, goal, budget.or(Some(NODES_ALONE))) {
            Err(Halt::OutOfBudget) if budget.is_none() => {
                self.answer(self.share.pose(self.bench, board, goal))
            }
            answer => answer,
        }
    }

    fn value(&mut self, board: &AnyBoard, budget: Option<u64>) -> Result<Value, Halt> {
        match self.alone.value(board, budget.or(Some(NODES_ALONE))) {
            Err(Halt::OutOfBudget) if budget.is_none() => {
                // With nothing else in it, the goal is the heap that completes the sum.
                let sum = self.share.pose(self.bench, board, Goal(0));
                sum.keys().try_fold(Value(sum.goal().0), |total, key| {
                    Ok(Value(total.0 ^ self.part_value(key)?.0))
                })
            }
            answer => answer,
        }
    }

    fn peek(&mut self, board: &AnyBoard, goal: Goal) -> Option<bool> {
        self.alone.peek(board, goal)
    }

    fn known(&mut self, board: &AnyBoard) -> Known {
        self.alone.known(board)
    }
}
