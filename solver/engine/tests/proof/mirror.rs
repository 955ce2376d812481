//! A solver made of the checker's rules, and what the tests need to run it.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use perebor_check::bytes::Reader;
use perebor_check::{Certificate, Claim, Counts, Limits, NO_PROGRESS, Rules, Statement};
use perebor_engine::proof::{ProofError, Written, certify};
use perebor_engine::search::{Method, Search};
use perebor_engine::table::TranspositionTable;
use perebor_engine::{Control, Resources};
use perebor_game::{Board, Certify, Gain, Game, Known, Move, Outcome, Scoring, Setup, Value};

pub const ROOMY: Resources =
    Resources { threads: 1, memory: 32 << 20, checkpoint_every: Duration::from_secs(3600) };

pub trait SharedRules: Rules<Position: Sync + 'static> + Send + 'static {}

impl<R: Rules<Position: Sync + 'static> + Send + 'static> SharedRules for R {}

pub struct Mirror<R: Rules> {
    pub rules: R,
    pub start: R::Position,
    pub control: Arc<Control>,
    /// How many statements the prover has had to expand.
    pub expanded: AtomicU64,
    pub stop_after: u64,
    /// Makes the solver wrong about every position.
    pub believes: Known,
    pub cites: bool,
}

impl<R: SharedRules> Mirror<R> {
    pub fn new(setup: &Setup) -> Self {
        let (rules, start) = R::start(setup).unwrap();
        let (control, expanded) = Default::default();
        Self {
            rules,
            start,
            control,
            expanded,
            stop_after: u64::MAX,
            believes: Known::NOTHING,
            cites: true,
        }
    }

    pub fn with_search<T>(&self, table_bytes: u64, work: impl FnOnce(&Search<Self>) -> T) -> T {
        let table = TranspositionTable::new(table_bytes, self.key_words()).unwrap();
        work(&Search::new(self, &table, &self.control, Method::DepthFirst))
    }

    pub fn certify(
        &self,
        claims: &[Claim],
        path: &Path,
        resources: Resources,
    ) -> Result<Written, ProofError> {
        self.with_search(resources.memory, |search| certify(search, claims, path, &resources))
    }

    fn bytes(&self, position: &R::Position) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.rules.write(position, &mut bytes);
        bytes
    }
}

pub fn claim(setup: &Setup, outcome: Outcome) -> Claim {
    Claim { setup: setup.clone(), outcome }
}

pub fn assert_verifies(path: &Path, claims: &[Claim]) -> Counts {
    let verified = Certificate::open(path)
        .and_then(|file| file.verify_built_in(&Limits::default(), NO_PROGRESS));
    let verified = verified.unwrap_or_else(|error| panic!("{}: {error}", claims[0]));
    assert_eq!(verified.claims, claims);
    verified.counts
}

/// The prover never looks at a board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum NoBoard {}

impl Board for NoBoard {
    fn moves(&self, _: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        match *self {}
    }

    fn setup(&self) -> Setup {
        match *self {}
    }

    fn size(&self) -> String {
        match *self {}
    }
}

impl<R: SharedRules> Game for Mirror<R> {
    type Board = NoBoard;
    type Position = R::Position;
    type Memory = ();

    fn scoring(&self) -> Scoring {
        self.rules.scoring()
    }

    fn key_space(&self) -> String {
        "mirror".to_owned()
    }

    fn position(&self, board: &NoBoard) -> R::Position {
        match *board {}
    }

    fn children(
        &self,
        position: &R::Position,
        visit: &mut impl FnMut(R::Position, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.rules.moves(position, &mut |child, gain| visit(child, Gain(gain)))
    }

    /// An encoding ends by itself, so zeros behind it lose nothing.
    fn write_key(&self, position: &R::Position, key: &mut Vec<u64>) {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        key.extend(self.bytes(position).chunks(8).map(word));
    }

    fn read_key(&self, key: &[u64]) -> R::Position {
        let bytes: Vec<u8> = key.iter().flat_map(|word| word.to_le_bytes()).collect();
        self.rules.read(&mut Reader::new(&bytes)).unwrap()
    }

    /// Not a true tier, but depth-first search takes it only as an order.
    fn tier(&self, position: &R::Position) -> u32 {
        self.bytes(position).iter().map(|byte| byte.count_ones()).sum()
    }

    fn end_value(&self, position: &R::Position) -> Value {
        Value(self.rules.end_value(position))
    }

    fn split(&self, position: &R::Position, visit: &mut impl FnMut(R::Position)) -> Option<Value> {
        let sum = self.rules.parts(position);
        sum.parts.into_iter().for_each(visit);
        Some(Value(sum.heap as i16))
    }

    fn bounds(&self, position: &R::Position) -> Known {
        let (least, greatest) = self.rules.bounds(position);
        self.believes.and(Known::between(least, greatest))
    }
}

impl<R: SharedRules> Certify for Mirror<R> {
    type Rules = R;

    fn import(&self, _: &R, position: &R::Position) -> R::Position {
        position.clone()
    }

    /// Tries each one-byte witness, and takes the least image.
    fn write_symmetry(&self, rules: &R, position: &R::Position, out: &mut Vec<u8>) -> bool {
        let image = |witness: u8| {
            let witness = [witness];
            let input = &mut Reader::new(&witness);
            let image = rules.same(position, input).ok().filter(|_| input.rest().is_empty())?;
            Some((self.bytes(&image), witness))
        };
        (0..8).filter_map(image).min().inspect(|(_, witness)| out.extend(witness)).is_some()
    }

    /// Offers no lemma, but is asked once for each expansion.
    fn write_lemma(&self, _: &R, _: &Statement<R::Position>, (): &mut (), _: &mut Vec<u8>) -> bool {
        if self.expanded.fetch_add(1, Relaxed) >= self.stop_after {
            self.control.stop();
        }
        false
    }

    fn worth_citing(&self, _: &Statement<R::Position>) -> bool {
        self.cites
    }
}
