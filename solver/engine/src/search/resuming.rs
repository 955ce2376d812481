//! A searcher's part in the bookmark of its question.

use perebor_check::Goal;
use perebor_game::Game;

use super::Searcher;
use super::expansion::Node;
use crate::table::Author;

/// Deeper nodes leave no notes, which bounds the bookmark of a very long line.
const NOTED_LEVELS: usize = 256;

impl<G: Game> Searcher<'_, G> {
    /// Takes up the bookmark, as this thread of a team.
    pub(super) fn resume_as(&mut self, thread: usize) {
        let bookmark = &self.search.table.bookmark;
        let memory = bookmark.memory(thread).and_then(|words| self.game.read_memory(&words));
        self.memory = memory.unwrap_or_default();
        (self.thread, self.noted) = (Some(thread), bookmark.noted());
    }

    #[cold]
    pub(super) fn save_memory(&self) {
        if let Some(thread) = self.thread {
            let mut words = Vec::new();
            self.game.write_memory(&self.memory, &mut words);
            self.search.table.bookmark.set_memory(thread, words, self.search.control.is_stopped());
        }
    }

    /// Leaves a note if the whole run is stopping. Other halts end only this visit.
    #[inline]
    pub(super) fn leave_note(
        &self,
        node: Node<G>,
        goal: Goal,
        author: Author,
        words: impl FnOnce() -> Vec<u64>,
    ) {
        if self.search.control.is_stopped()
            && self.thread.is_some()
            && self.depth <= NOTED_LEVELS
            && !node.key.is_empty()
        {
            self.search.table.bookmark.leave_note(node.key, goal, author, words());
        }
    }

    #[inline]
    pub(super) fn take_note(&self, node: Node<G>, goal: Goal, author: Author) -> Option<Vec<u64>> {
        if self.noted.is_empty() || !self.noted.contains(&node.hash) {
            return None;
        }
        self.search.table.bookmark.take_note(node.key, goal, author)
    }
}
