//! Positions as they travel between ranks.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use perebor_check::bytes::Reader;
use perebor_check::{Fault, Goal};

use super::letter::{Letter, read_words};

/// "Does the player to move reach the goal in the sum of these parts?", with no game type.
#[derive(Debug, Clone)]
pub(crate) struct Question {
    /// ```text
    /// goal, length, key word, ..., length, key word, ...        the keys in sorted order
    /// ```
    words: Arc<[u64]>,
    /// How the only part lies on the board. It guides the search, and is no part of the meaning.
    placement: Option<Placement>,
}

/// What [`Game::write_placed_key`](perebor_game::Game::write_placed_key) gave.
pub(crate) type Placement = Arc<[u64]>;

impl Question {
    pub(crate) fn new(goal: Goal, mut keys: Vec<Vec<u64>>) -> Self {
        keys.sort_unstable();
        let parts = keys.into_iter().flat_map(|key| std::iter::once(key.len() as u64).chain(key));
        let words = std::iter::once(u64::from(goal.0 as u16)).chain(parts).collect();
        Self { words, placement: None }
    }

    /// An empty key, or a question about a sum, leaves it as it is.
    #[must_use]
    pub(crate) fn placed_at(self, placed_key: &[u64]) -> Self {
        let is_placed = !placed_key.is_empty() && self.only_key().is_some();
        Self { placement: is_placed.then(|| placed_key.into()), ..self }
    }

    pub(crate) fn goal(&self) -> Goal {
        Goal(self.words[0] as i16)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &[u64]> {
        let mut rest = &self.words[1..];
        std::iter::from_fn(move || {
            let (&length, after) = rest.split_first()?;
            let (key, after) = after.split_at_checked(length as usize)?;
            rest = after;
            Some(key)
        })
    }

    /// The keys to read the parts from, in the order of [`keys`](Self::keys).
    pub(crate) fn placed_keys(&self) -> impl Iterator<Item = &[u64]> {
        self.keys().map(|key| self.placement.as_deref().unwrap_or(key))
    }

    /// The key of the position, if it is not a sum. Only then is the answer a fact of its own.
    pub(super) fn only_key(&self) -> Option<&[u64]> {
        self.keys().next().filter(|key| key.len() + 2 == self.words.len())
    }

    pub(super) fn write(&self, letter: Letter) -> Letter {
        letter.words(&self.words).words(self.placement.as_deref().unwrap_or_default())
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        let words = Some(read_words(input)?).filter(|words| !words.is_empty());
        let words = words.ok_or(Fault::Malformed("a question has no goal"))?.into();
        Ok(Self { words, placement: None }.placed_at(&read_words(input)?))
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Eq for Question {}

impl Hash for Question {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words.hash(state);
    }
}

/// A move that has won, for the move order of ranks that did not see it win.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Lesson {
    pub(crate) from: Placement,
    pub(crate) to: Placement,
}

impl Lesson {
    /// `None` in a game that has no use for lessons.
    pub(super) fn of(from: &Question, to: &Question) -> Option<Self> {
        Some(Self { from: from.placement.clone()?, to: to.placement.clone()? })
    }

    pub(super) fn write(&self, letter: Letter) -> Letter {
        letter.words(&self.from).words(&self.to)
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        Ok(Self { from: read_words(input)?.into(), to: read_words(input)?.into() })
    }
}
