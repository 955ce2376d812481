//! Which entries stay, which are dropped, and which take the place of their one citation.

use perebor_check::format::{Entry, MAX_DEPTH};

use super::outline::{Outline, Place, StatementId};

/// No step grows past this, so that chunks can be cut near their usual size.
const LONGEST_STEP_BYTES: u32 = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Fate {
    #[default]
    Dropped,
    /// Stays, unless it fits in its one citation.
    CitedOnce,
    Inlined,
    Kept,
}

/// What becomes of a statement's first entry. Any later one is dropped.
#[derive(Clone, Copy, Default)]
struct Proof {
    place: Option<Place>,
    fate: Fate,
    /// Of its step, with all that is inlined in it.
    height: u8,
    bytes: u32,
}

pub(super) struct Plan {
    outline: Outline,
    /// By the index of the statement.
    proofs: Vec<Proof>,
}

impl Plan {
    pub(super) fn new(outline: Outline) -> Self {
        let mut proofs = vec![Proof::default(); outline.statement_bound()];
        for place in outline.places() {
            proofs[outline.entry(place).statement.index()].place.get_or_insert(place);
        }
        let mut plan = Self { outline, proofs };
        plan.count_citations();
        plan.inline();
        plan
    }

    /// An entry cites only earlier ones, so from the back each is reached after all that need it.
    fn count_citations(&mut self) {
        let Self { outline, proofs } = self;
        for statement in &outline.claimed {
            proofs[statement.index()].fate = Fate::Kept;
        }
        for place in outline.places().rev() {
            let entry = outline.entry(place);
            if proofs[entry.statement.index()].needs(place) {
                for citation in entry.citations {
                    let fate = &mut proofs[citation.statement.index()].fate;
                    *fate = if *fate == Fate::Dropped { Fate::CitedOnce } else { Fate::Kept };
                }
            }
        }
    }

    /// From the front, so that the size of what an entry cites is final.
    fn inline(&mut self) {
        let Self { outline, proofs } = self;
        for place in outline.places() {
            let entry = outline.entry(place);
            if !proofs[entry.statement.index()].needs(place) {
                continue;
            }
            let (mut height, mut bytes) = (entry.height, entry.step.len() as u32);
            for citation in entry.citations {
                let cited = &mut proofs[citation.statement.index()];
                let (deepest, longer) =
                    (citation.depth - 1 + cited.height, bytes - 1 + cited.bytes);
                if cited.fate == Fate::CitedOnce
                    && usize::from(deepest) <= MAX_DEPTH
                    && longer <= LONGEST_STEP_BYTES
                {
                    (cited.fate, height, bytes) = (Fate::Inlined, height.max(deepest), longer);
                }
            }
            let proof = &mut proofs[entry.statement.index()];
            (proof.height, proof.bytes) = (height, bytes);
        }
    }

    pub(super) fn inlined_entries(&self) -> u64 {
        self.proofs.iter().filter(|proof| proof.fate == Fate::Inlined).count() as u64
    }

    /// The length of the steps that stay.
    pub(super) fn step_bytes(&self) -> u64 {
        self.kept().map(|statement| u64::from(self.proofs[statement.index()].bytes)).sum()
    }

    /// The statements of the entries that stay, in their order.
    pub(super) fn kept(&self) -> impl Iterator<Item = StatementId> {
        self.outline.places().filter_map(|place| {
            let statement = self.outline.entry(place).statement;
            let proof = self.proofs[statement.index()];
            (proof.needs(place) && proof.fate != Fate::Inlined).then_some(statement)
        })
    }

    pub(super) fn write_entry(&self, statement: StatementId, out: &mut Vec<u8>) {
        let mut step = Vec::with_capacity(self.proofs[statement.index()].bytes as usize);
        self.write_step(statement, &mut step);
        Entry { statement: self.outline.statement(statement), step: &step }.write(out);
    }

    /// Recurses at most [`MAX_DEPTH`] deep: a step that is a bare citation is never a first proof.
    fn write_step(&self, statement: StatementId, out: &mut Vec<u8>) {
        let place = self.proofs[statement.index()].place;
        let entry = self.outline.entry(place.expect("the checker found all that is cited"));
        let mut copied = 0;
        for citation in entry.citations {
            if self.proofs[citation.statement.index()].fate == Fate::Inlined {
                out.extend_from_slice(&entry.step[copied..citation.offset as usize]);
                self.write_step(citation.statement, out);
                copied = citation.offset as usize + 1;
            }
        }
        out.extend_from_slice(&entry.step[copied..]);
    }
}

impl Proof {
    fn needs(self, place: Place) -> bool {
        self.place == Some(place) && self.fate != Fate::Dropped
    }
}
