//! Makes certificates of what the tests of lemmas ask of a game's rules.
//!
//! Each has one claim and at most one entry, which ends in citations that nothing proves. So a
//! checker misses a proof if it takes the claim, the position and the witness, and else finds a fault.

mod folder;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{ControlFlow, Deref};

use fastrand::Rng;
use perebor_check::bytes::Reader;
use perebor_check::format::{self, Entry, PackedChunk, Step, write_statement};
use perebor_check::{
    Claim, Fault, Goal, Outcome, Parts, Rules, Scoring, Setup, Statement, Verdict, Winner,
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use folder::{FOLDER, keep};

/// How many refusals and acceptances of one hook of one game are kept from a test. Lists of
/// forgeries are shorter, and of a sweep this is a uniform sample.
const KEPT: [u64; 2] = [40, 10];

thread_local! {
    /// Each test has a thread of its own.
    static SEEN: RefCell<HashMap<(String, &'static str, bool), u64>> = RefCell::default();
}

/// The rules `R`, with no change to any answer.
#[derive(Debug, Clone, Copy)]
pub struct Watched<R> {
    rules: R,
    /// Only if there is a folder. It is leaked, so that rules can still be copied.
    setup: Option<&'static Setup>,
}

/// Keeps the case or not, by reservoir sampling. `chunk` gives its entries.
fn sample(setup: &Setup, hook: &'static str, is_taken: bool, chunk: impl FnOnce() -> Vec<u8>) {
    let count = SEEN.with_borrow_mut(|seen| {
        let count = seen.entry((setup.game.clone(), hook, is_taken)).or_default();
        *count += 1;
        *count
    });
    let most = KEPT[usize::from(is_taken)];
    let slot = if count <= most { count - 1 } else { Rng::with_seed(count).u64(..count) };
    if slot >= most {
        return;
    }
    let (raw, mut file) = (chunk(), Vec::new());
    let claim = Claim { setup: setup.clone(), outcome: Outcome::Winner(Winner::First) };
    format::write_start(&mut file, &[claim]).unwrap();
    let packed = compress_to_vec(&raw[..], CompressionLevel::Uncompressed);
    PackedChunk::new(raw.len(), packed).write(&mut file).unwrap();
    format::write_end(&mut file, 1).unwrap();
    let answer = if is_taken { "taken" } else { "refused" };
    keep(&format!("{}-{hook}-{answer}-{slot}.hook.cert", setup.game), &file);
}

fn entry(statement: &[u8], step: &[u8]) -> Vec<u8> {
    let mut raw = Vec::new();
    Entry { statement, step }.write(&mut raw);
    raw
}

/// What a hook has read of `before`. If it refused, then it may have stopped early.
fn used<'a>(before: &'a [u8], after: &Reader, is_taken: bool) -> &'a [u8] {
    if is_taken { &before[..before.len() - after.rest().len()] } else { before }
}

impl<R: Rules> Watched<R> {
    /// `left` is the number of statements that the step leaves, if it was taken.
    fn step(
        &self,
        (step, hook): (Step, &'static str),
        (position, goal, verdict): (&R::Position, Goal, Verdict),
        witness: &[u8],
        left: Option<usize>,
    ) {
        let Some(setup) = self.setup else { return };
        sample(setup, hook, left.is_some(), || {
            let (statement, mut bytes) =
                (Statement { position: position.clone(), goal, verdict }, Vec::new());
            write_statement(&self.rules, &statement, &mut bytes);
            let citations = vec![Step::Cite as u8; left.unwrap_or((step != Step::Lemma).into())];
            entry(&bytes, &[&[step as u8], witness, &citations].concat())
        });
    }
}

impl<R> Deref for Watched<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.rules
    }
}

impl<R: PartialEq> PartialEq for Watched<R> {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl<R: Rules> Rules for Watched<R> {
    type Position = R::Position;

    const OPTIONS: &'static [&'static str] = R::OPTIONS;
    const READS_RULE_FILE: bool = R::READS_RULE_FILE;

    fn start(setup: &Setup) -> Result<(Self, R::Position), Fault> {
        let started = R::start(setup);
        let setup = FOLDER.is_some().then(|| &*Box::leak(Box::new(setup.clone())));
        setup.inspect(|setup| sample(setup, "start", started.is_ok(), Vec::new));
        started.map(|(rules, position)| (Self { rules, setup }, position))
    }

    fn read(&self, input: &mut Reader) -> Result<R::Position, Fault> {
        let (before, read) = (input.rest(), self.rules.read(input));
        let position = used(before, input, read.is_ok());
        let lost_at_0 = || entry(&[position, &[0, 0]].concat(), &[Step::Cite as u8]);
        self.setup.inspect(|setup| sample(setup, "read", read.is_ok(), lost_at_0));
        read
    }

    fn play(&self, from: &R::Position, input: &mut Reader) -> Result<(R::Position, i16), Fault> {
        let (before, played) = (input.rest(), self.rules.play(from, input));
        let (name, left) = (used(before, input, played.is_ok()), played.is_ok().then_some(1));
        self.step((Step::Move, "play"), (from, Goal(0), Verdict::Won), name, left);
        played
    }

    fn same(&self, position: &R::Position, input: &mut Reader) -> Result<R::Position, Fault> {
        let (before, twin) = (input.rest(), self.rules.same(position, input));
        let (witness, left) = (used(before, input, twin.is_ok()), twin.is_ok().then_some(1));
        self.step((Step::Same, "same"), (position, Goal(0), Verdict::Lost), witness, left);
        twin
    }

    fn lemma(
        &self,
        statement: &Statement<R::Position>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<R::Position>>, Fault> {
        let Statement { position, goal, verdict } = statement;
        let (before, left) = (input.rest(), self.rules.lemma(statement, input));
        let (witness, count) =
            (used(before, input, left.is_ok()), left.as_ref().ok().map(Vec::len));
        self.step((Step::Lemma, "lemma"), (position, *goal, *verdict), witness, count);
        left
    }

    fn scoring(&self) -> Scoring {
        self.rules.scoring()
    }

    fn write(&self, position: &R::Position, out: &mut Vec<u8>) {
        self.rules.write(position, out);
    }

    fn moves(
        &self,
        position: &R::Position,
        visit: &mut impl FnMut(R::Position, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.rules.moves(position, visit)
    }

    fn end_value(&self, position: &R::Position) -> i16 {
        self.rules.end_value(position)
    }

    fn is_over(&self, position: &R::Position) -> Result<bool, Fault> {
        self.rules.is_over(position)
    }

    fn has_finish(&self, position: &R::Position) -> Result<bool, Fault> {
        self.rules.has_finish(position)
    }

    fn parts(&self, position: &R::Position) -> Parts<R::Position> {
        self.rules.parts(position)
    }

    fn bounds(&self, position: &R::Position) -> (i16, i16) {
        self.rules.bounds(position)
    }

    fn win_value(&self, position: &R::Position, plies: u16) -> Option<i16> {
        self.rules.win_value(position, plies)
    }
}
