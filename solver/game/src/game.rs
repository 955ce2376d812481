//! A game in the form that the engines search.

use std::ops::ControlFlow;

use perebor_check::{Goal, Scoring};

use crate::{Board, Engine, Gain, Known, Value, ValueKind};

/// The rules of a game on reduced positions, under one set of rule options.
///
/// The methods down to [`tier`](Game::tier) are required. So is [`end_value`](Game::end_value)
/// wherever having no move is not a loss, as under misere play: its default would give wrong
/// answers. The rest are hooks: each has a default that is always right, and exists to be faster.
/// A hook that is unsound under misere play must switch itself off there. None should allocate.
pub trait Game: Send + Sync + Sized + 'static {
    /// The literal rules.
    type Board: Board;
    /// A position in the form that is fastest to search.
    type Position: Clone + Send + Sync;
    /// What one thread remembers between positions, such as move statistics. Often `()`.
    type Memory: Default + Send;

    /// How values follow from those of the children. The checker's rules must give the same.
    fn scoring(&self) -> Scoring;

    /// Names the meaning of keys: the game, a key version, and every option or dimension that a
    /// key does not spell out, as in `nim/v1/misere`. Facts are shared within a space and never
    /// across spaces, so raise the version whenever the keys change. The options of
    /// [`Family::OPTIONS`](crate::Family::OPTIONS) are added to it for you.
    fn key_space(&self) -> String;

    /// Raise this when keys keep their meaning, but children are reduced in another way. Facts
    /// and tablebases then stay in use, and only a layered retrograde run starts afresh.
    fn reductions_version(&self) -> u32 {
        0
    }

    /// The position with the same value as a board.
    fn position(&self, board: &Self::Board) -> Self::Position;

    /// Visits the result of every move until `visit` breaks. Equivalent moves may be left out.
    fn children(
        &self,
        position: &Self::Position,
        visit: &mut impl FnMut(Self::Position, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// Appends the key: 1 to [`MAX_WORDS`](crate::key::MAX_WORDS) words, from which `read_key`
    /// gives a position of the same value and tier. Symmetric positions need not get the same one.
    fn write_key(&self, position: &Self::Position, key: &mut Vec<u64>);

    /// Reads what any of the methods that write a key wrote.
    fn read_key(&self, key: &[u64]) -> Self::Position;

    /// A number that every move lowers. No part of a position has a higher one than the whole.
    fn tier(&self, position: &Self::Position) -> u32;

    /// The value of a position with no move. By default a loss, or no points; under misere play
    /// it must be [`Value::stuck`].
    fn end_value(&self, _position: &Self::Position) -> Value {
        Value::LOSS
    }

    /// What values mean, if not what [`scoring`](Game::scoring) says by default.
    fn value_kind(&self) -> ValueKind {
        self.scoring().into()
    }

    /// Like `write_key`, but the same for all symmetric positions. Retrograde analysis uses it.
    fn write_canonical_key(&self, position: &Self::Position, key: &mut Vec<u64>) {
        self.write_key(position, key);
    }

    /// The length in words that most keys stay within. It sizes the transposition table's
    /// buckets; longer keys are stored too, a little more slowly.
    fn key_words(&self) -> usize {
        2
    }

    /// Visits the independent parts of a position, and returns the size of a nim heap that
    /// completes the sum. `None`, with nothing visited, takes the position as it is.
    /// Used only under Grundy scoring. The parts are not split again.
    #[inline]
    fn split(
        &self,
        _position: &Self::Position,
        _visit: &mut impl FnMut(Self::Position),
    ) -> Option<Value> {
        None
    }

    /// What is plain without search. Called before the table is, so it should be cheap.
    #[inline]
    fn bounds(&self, _position: &Self::Position) -> Known {
        Known::NOTHING
    }

    /// What a lemma such as a pairing adds to [`bounds`](Self::bounds). Only the searches ask.
    /// Retrograde analysis goes by the moves, so a new lemma leaves its tablebases as they are.
    #[inline]
    fn lemma_bounds(&self, _position: &Self::Position) -> Known {
        Known::NOTHING
    }

    /// Orders the search: the child whose unsolved parts have the least total is tried first,
    /// and of a sum's parts the greatest is left for last. `goal` is what the opponent will want.
    #[inline]
    fn effort(&self, position: &Self::Position, _goal: Goal) -> i64 {
        self.tier(position).into()
    }

    /// Revises the effort of a child with one open part, by what is known of that part's value.
    #[inline]
    fn adjust_effort(&self, effort: i64, _known: Known, _goal: Goal) -> i64 {
        effort
    }

    /// The game's own first proof numbers for a position that is not split further. `pns` then
    /// goes by these alone, and never depth first. Give them for every position or for none.
    #[inline]
    fn proof_numbers(
        &self,
        _position: &Self::Position,
        _known: Known,
        _goal: Goal,
    ) -> Option<ProofNumbers> {
        None
    }

    /// Whether a position costs more to solve again than to key, store and look up.
    #[inline]
    fn worth_storing(&self, _position: &Self::Position) -> bool {
        true
    }

    /// Whether, under Grundy scoring, the search should find the exact value of every child.
    /// That pays where positions are few and their values large, as with heaps.
    #[inline]
    fn values_every_child(&self) -> bool {
        false
    }

    /// Searches a position in the game's own order, making children only as they are needed and
    /// learning from each reply. When it declines, the engine makes all children, looks them all
    /// up, and goes by `effort`. Under Grundy scoring the engine tries the moves in the heap.
    #[inline]
    fn steer(
        &self,
        _position: &Self::Position,
        _goal: Goal,
        _guide: &mut impl Guide<Self>,
    ) -> Result<Steering, Halt> {
        Ok(Steering::Declined)
    }

    /// For a game whose [`Memory`](Game::Memory) is of places on the board: appends a key from
    /// which `read_key` gives the position back neither turned nor shifted. Positions then reach
    /// other ranks as they lie, and what a thread has learnt still fits them.
    fn write_placed_key(&self, _position: &Self::Position, _key: &mut Vec<u64>) {}

    /// Notes a move that has won on another rank, as `steer` would have. It is called only with
    /// placed keys, and the child may lie so that no move leads to it.
    fn learn(
        &self,
        _position: &Self::Position,
        _child: &Self::Position,
        _memory: &mut Self::Memory,
    ) {
    }

    /// Appends what a thread has learnt, so that a resumed run tries moves in the same order.
    fn write_memory(&self, _memory: &Self::Memory, _words: &mut Vec<u64>) {}

    /// Reads what `write_memory` wrote, or gives `None`. The words may be those of another board
    /// or of another version of the game.
    fn read_memory(&self, _words: &[u64]) -> Option<Self::Memory> {
        None
    }

    /// About the most bytes that one thread's `Memory` holds, for the memory plan.
    fn memory_bytes(&self) -> usize {
        0
    }

    /// The bytes that a position holds behind pointers, for the memory plan.
    #[inline]
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// The position as a game of removing items from a set, for a dense retrograde sweep.
    fn subsets(&self, _whole: &Self::Position) -> Option<Subsets> {
        None
    }

    /// A subset of the items of `whole` that has the value of `position`, if one is found.
    /// For `whole` itself it is the full set.
    fn subset_index(&self, _whole: &Self::Position, _position: &Self::Position) -> Option<u64> {
        None
    }

    /// The engine measured fastest for the winner, or for the exact value.
    fn best_engine(&self, _position: &Self::Position, _exact_value: bool) -> Engine {
        Engine::Dfs
    }

    /// Under race scoring, the moves by both players to the end of a game of this nonzero value.
    fn plies_to_win(&self, _position: &Self::Position, _value: Value) -> Option<u16> {
        None
    }
}

/// Estimates of the work that a question needs, in any one unit. Both are positive, and an
/// unlikely answer counts as a costly one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ProofNumbers {
    /// To show that the player to move reaches the goal.
    pub to_win: f32,
    /// To show that they do not.
    pub to_lose: f32,
}

/// The engine, as [`Game::steer`] sees it.
pub trait Guide<G: Game> {
    /// What this thread remembers between positions.
    fn memory(&mut self) -> &mut G::Memory;

    /// Searches the result of one move.
    fn try_child(&mut self, child: &G::Position, gain: Gain) -> Result<Reply, Halt>;

    /// Searches any position of a lower tier: does the player to move there reach the goal?
    fn wins(&mut self, position: &G::Position, goal: Goal) -> Result<bool, Halt>;

    /// The same, from what is known already.
    fn peek(&mut self, position: &G::Position, goal: Goal) -> Option<bool>;

    /// Counts positions that the game expanded by itself, and lets the run stop.
    fn count(&mut self, positions: u64) -> Result<(), Halt>;

    /// After [`Halt::Stopped`], saves work on this position that no child's answer holds.
    fn leave_note(&mut self, _words: Vec<u64>) {}

    /// What a stopped run left at the same key and goal. The position may have lain otherwise,
    /// and the game may have been of another version.
    fn take_note(&mut self) -> Option<Vec<u64>> {
        None
    }
}

/// Why a search gave no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// The run was asked to stop.
    #[error("the run was stopped")]
    Stopped,
    /// The question's budget of nodes is spent.
    #[error("the budget of nodes is spent")]
    OutOfBudget,
    /// Another thread answered a question further up. This never leaves the engine.
    #[error("another thread found the answer")]
    Overtaken,
}

/// How a move turned out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    /// It reaches the goal.
    Wins,
    /// It does not.
    Fails,
    /// Another thread is on it, and the engine will come back to it. Nothing may be inferred.
    Postponed,
}

/// What [`Game::steer`] found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Steering {
    /// The game leaves this position to the engine.
    Declined,
    /// The player to move reaches the goal.
    Won,
    /// They do not, unless by a postponed move or a move in the heap.
    Lost,
}

/// A game whose positions are the subsets of at most 63 items, as bit masks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subsets {
    /// How many items there are.
    pub items: u32,
    /// A move removes one of these sets, all of whose items must be present.
    pub moves: Vec<u64>,
    /// A move gains a point for each of these sets that it empties.
    pub prizes: Vec<u64>,
    /// The value of a subset with no move.
    pub end_value: Value,
}
