//! What a search needs besides its facts, to go on exactly where it stopped.
//!
//! That is each thread's move statistics, and a note for each position that was being searched.
//! Without them a resumed search tries other moves first, and the work under the old ones is lost.

use std::sync::Mutex;

use foldhash::HashSet;
use perebor_check::Goal;
use perebor_game::key;
use serde::{Deserialize, Serialize};

use crate::lock;
use crate::storage::{Storage, StorageError};

/// A change to the encoding, or to the engines' notes, takes a new prefix.
const PREFIX: &str = "bookmark/1/";
/// Notes that no search came back to are dropped, the oldest first, above this for each thread.
const MOST_NOTE_WORDS: usize = 1 << 17;

/// Who wrote a note, and alone can read it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Author {
    Game,
    DepthFirst,
    ProofNumber,
    /// The depth-first search of a leaf in proof-number search.
    Leaf,
}

#[derive(Serialize, Deserialize)]
struct Note {
    key: Vec<u64>,
    goal: i16,
    author: Author,
    words: Vec<u64>,
}

impl Note {
    fn is_for(&self, key: &[u64], Goal(goal): Goal, author: Author) -> bool {
        (&*self.key, self.goal, self.author) == (key, goal, author)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Content {
    /// By thread.
    memories: Vec<Vec<u64>>,
    /// From old to new.
    notes: Vec<Note>,
}

/// What the store has yet to be told.
#[derive(Clone, Copy)]
enum Change {
    Write,
    Remove,
}

#[derive(Default)]
struct State {
    /// Of the blob. `None` until a question has been opened.
    name: Option<String>,
    content: Content,
    /// Whether the content is that of a stop or of a store. What a running search saves for a
    /// checkpoint is not read back, or its later questions would depend on timing.
    is_resumed: bool,
    is_stored: bool,
    change: Option<Change>,
}

/// The bookmark of one question at a time.
#[derive(Default)]
pub(crate) struct Bookmark(Mutex<State>);

impl Bookmark {
    /// Turns to a question, and says whether earlier work on it was stopped.
    pub(crate) fn open(
        &self,
        question: &str,
        storage: Option<&dyn Storage>,
    ) -> Result<bool, StorageError> {
        let name = format!("{PREFIX}{:08x}", crc32fast::hash(question.as_bytes()));
        let mut state = lock(&self.0);
        if state.name.as_ref() != Some(&name) {
            if let Some(storage) = storage {
                state.store(storage)?;
            }
            // The facts are enough for a right answer, so a damaged bookmark is passed over.
            let blob = match storage.map_or(Ok(None), |storage| storage.get(name.as_bytes())) {
                Err(StorageError::Damaged(_)) => None,
                blob => blob?,
            };
            let content = blob.as_ref().and_then(|blob| postcard::from_bytes(blob).ok());
            *state = State {
                name: Some(name),
                is_resumed: content.is_some(),
                content: content.unwrap_or_default(),
                is_stored: blob.is_some(),
                change: None,
            };
        }
        state.content.drop_old_notes();
        Ok(state.is_resumed)
    }

    /// The question is answered, so the store needs no bookmark, unless more work is stopped.
    pub(crate) fn finish(&self) {
        lock(&self.0).change = Some(Change::Remove);
    }

    /// Brings a storage up to date.
    pub(super) fn store(&self, storage: &dyn Storage) -> Result<(), StorageError> {
        lock(&self.0).store(storage)
    }

    /// What a thread had learnt at the stop. Further threads start as copies.
    pub(crate) fn memory(&self, thread: usize) -> Option<Vec<u64>> {
        let state = lock(&self.0);
        let memories = &state.content.memories;
        let index = thread.checked_rem(memories.len()).filter(|_| state.is_resumed)?;
        Some(memories[index].clone())
    }

    pub(crate) fn set_memory(&self, thread: usize, words: Vec<u64>, is_stopped: bool) {
        let mut state = lock(&self.0);
        let memories = &mut state.content.memories;
        memories.resize(memories.len().max(thread + 1), Vec::new());
        memories[thread] = words;
        (state.is_resumed, state.change) = (is_stopped, Some(Change::Write));
    }

    pub(super) fn has_notes(&self) -> bool {
        !lock(&self.0).content.notes.is_empty()
    }

    /// The hashes of the keys that have notes.
    pub(crate) fn noted(&self) -> HashSet<u64> {
        lock(&self.0).content.notes.iter().map(|note| key::hash(&note.key)).collect()
    }

    pub(crate) fn leave_note(&self, key: &[u64], goal: Goal, author: Author, words: Vec<u64>) {
        let notes = &mut lock(&self.0).content.notes;
        notes.retain(|note| !note.is_for(key, goal, author));
        notes.push(Note { key: key.to_vec(), goal: goal.0, author, words });
    }

    pub(crate) fn take_note(&self, key: &[u64], goal: Goal, author: Author) -> Option<Vec<u64>> {
        let notes = &mut lock(&self.0).content.notes;
        let index = notes.iter().position(|note| note.is_for(key, goal, author))?;
        Some(notes.remove(index).words)
    }
}

impl State {
    fn store(&mut self, storage: &dyn Storage) -> Result<(), StorageError> {
        let Some(name) = &self.name else { return Ok(()) };
        match self.change.take() {
            Some(Change::Write) => {
                let blob = postcard::to_extend(&self.content, Vec::new())
                    .expect("plain data can always be written to memory");
                self.is_stored = true;
                storage.put(name.as_bytes(), &blob)
            }
            Some(Change::Remove) if self.is_stored => {
                self.is_stored = false;
                storage.remove(name.as_bytes())
            }
            _ => Ok(()),
        }
    }
}

impl Content {
    fn drop_old_notes(&mut self) {
        let most_words = MOST_NOTE_WORDS * self.memories.len().max(1);
        let mut words = 0;
        let newest_first = self.notes.iter().rev().take_while(|note| {
            let fits = words < most_words;
            words += note.key.len() + note.words.len();
            fits
        });
        let dropped = self.notes.len() - newest_first.count();
        self.notes.drain(..dropped);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::MemoryStorage;

    fn opened(question: &str, storage: &MemoryStorage) -> (Bookmark, bool) {
        let bookmark = Bookmark::default();
        let is_resumed = bookmark.open(question, Some(storage)).unwrap();
        (bookmark, is_resumed)
    }

    fn stopped() -> MemoryStorage {
        let storage = MemoryStorage::default();
        let (bookmark, _) = opened("one", &storage);
        bookmark.leave_note(&[7], Goal(2), Author::Game, vec![8, 9]);
        bookmark.set_memory(0, vec![5], true);
        bookmark.store(&storage).unwrap();
        storage
    }

    #[test]
    fn a_bookmark_serves_its_own_question_until_that_is_answered() {
        let storage = stopped();
        assert!(!opened("another", &storage).1);
        let (bookmark, is_resumed) = opened("one", &storage);
        assert!(is_resumed);
        assert_eq!(bookmark.memory(3), Some(vec![5]));
        assert_eq!(bookmark.take_note(&[7], Goal(1), Author::Game), None);
        assert_eq!(bookmark.take_note(&[7], Goal(2), Author::DepthFirst), None);
        assert_eq!(bookmark.take_note(&[7], Goal(2), Author::Game), Some(vec![8, 9]));
        bookmark.finish();
        bookmark.store(&storage).unwrap();
        assert_eq!(storage.names(b""), Ok(Vec::new()));
    }

    #[test]
    fn a_malformed_bookmark_is_passed_over() {
        let storage = stopped();
        storage.put(&storage.names(b"").unwrap()[0], &[0xff; 9]).unwrap();
        assert!(!opened("one", &storage).1);
    }
}
