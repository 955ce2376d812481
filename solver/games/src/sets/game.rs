//! A set game as the engines search it, on boards of up to `64 * W` cells.

use std::ops::ControlFlow;
use std::sync::Arc;

use perebor_game::{Gain, Game, Goal, Guide, Halt, Known, Scoring, Steering, Value, ValueKind};

use super::board::SetBoard;
use super::cells::Cells;
use super::keys::KeyFormat;
use super::masks::Masks;
use super::order::{self, History};
use super::pairing;
use super::position::{MOVER, MoveIndex, Position, Stage, WAITER};
use super::rules::{BoardRules, NoMove};
use super::symmetry::Group;

/// At moves, for all the children of one position.
const MOST_LOOKS: usize = 1 << 22;

pub(super) struct SetGame<const W: usize> {
    pub(super) rules: Arc<BoardRules>,
    pub(super) masks: Masks<W>,
    pub(super) may_pair: bool,
    keys: KeyFormat,
    misere: bool,
    kind: ValueKind,
}

impl<const W: usize> SetGame<W> {
    pub(super) fn new(SetBoard { rules, misere, .. }: &SetBoard) -> Self {
        Self {
            rules: Arc::clone(rules),
            masks: Masks::new(rules),
            may_pair: pairing::is_possible(rules, *misere),
            keys: KeyFormat::new(rules),
            misere: *misere,
            kind: rules.value_kind(*misere),
        }
    }

    /// The legal moves, but for those that an exchange of two free twins makes earlier ones.
    #[inline]
    pub(super) fn distinct_moves(&self, position: &Position<W>) -> Vec<MoveIndex> {
        let group = self.rules.group();
        let skips_a_twin = |take: Cells<W>| {
            let previous = |cell| group.twins_before(cell).find(|&twin| position.free.has(twin));
            group.has_twins() && take.iter().filter_map(previous).any(|twin| !take.has(twin))
        };
        let moves = self.masks.moves_within(position.free);
        let distinct = moves
            .filter(|(_, step)| self.masks.is_legal(position, step) && !skips_a_twin(step.take));
        distinct.map(|(index, _)| index).collect()
    }

    /// Reducing a position looks at every move, which is too slow for very many children.
    #[inline]
    pub(super) fn can_reduce(&self, children: usize) -> bool {
        children * self.masks.moves.len() <= MOST_LOOKS
    }

    #[inline]
    pub(super) fn child(&self, position: &Position<W>, index: MoveIndex) -> Position<W> {
        self.masks.reduce(self.masks.play(position, index))
    }
}

impl<const W: usize> Game for SetGame<W> {
    type Board = SetBoard;
    type Position = Position<W>;
    type Memory = History;

    #[inline]
    fn scoring(&self) -> Scoring {
        self.kind.scoring()
    }

    fn value_kind(&self) -> ValueKind {
        self.kind
    }

    fn key_space(&self) -> String {
        let play = if self.misere { "misere" } else { "normal" };
        format!("{}/v1/{}/{play}", self.rules.game, self.rules.digest)
    }

    fn position(&self, board: &SetBoard) -> Position<W> {
        self.masks.reduce(Position::of(board))
    }

    #[inline]
    fn children(
        &self,
        position: &Position<W>,
        visit: &mut impl FnMut(Position<W>, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let moves = self.distinct_moves(position);
        let reduces = self.can_reduce(moves.len());
        moves.into_iter().try_for_each(|index| {
            let child = self.masks.play(position, index);
            visit(if reduces { self.masks.reduce(child) } else { child }, Gain::NONE)
        })
    }

    #[inline]
    fn write_key(&self, position: &Position<W>, key: &mut Vec<u64>) {
        self.keys.write(&self.keys.image(self.rules.group(), position, Group::quick), key);
    }

    fn write_canonical_key(&self, position: &Position<W>, key: &mut Vec<u64>) {
        self.keys.write(&self.keys.image(self.rules.group(), position, Group::canonical), key);
    }

    fn write_placed_key(&self, position: &Position<W>, key: &mut Vec<u64>) {
        self.keys.write(position, key);
    }

    fn read_key(&self, key: &[u64]) -> Position<W> {
        self.keys.read(key)
    }

    fn key_words(&self) -> usize {
        self.keys.words()
    }

    #[inline]
    fn tier(&self, position: &Position<W>) -> u32 {
        position.free.count()
    }

    #[inline]
    fn end_value(&self, position: &Position<W>) -> Value {
        self.rules.end_value(position.ending, self.misere)
    }

    /// Moves for one turn make the parts depend on each other.
    #[inline]
    fn split(&self, position: &Position<W>, visit: &mut impl FnMut(Position<W>)) -> Option<Value> {
        let is_sum = self.kind == ValueKind::Nimber && self.masks.uses.last_turn.is_none();
        let is_paired = || self.pairing(position).is_some();
        (is_sum && position.stage != Stage::Raw)
            .then(|| self.masks.split(position, is_paired, visit))
    }

    #[inline]
    fn bounds(&self, position: &Position<W>) -> Known {
        if position.free.is_empty() {
            Known::exactly(self.end_value(position))
        } else if self.masks.wins_at_once(position) {
            Known::exactly(Value::WIN)
        } else if self.rules.no_move == NoMove::Draws {
            let hope = |side| i16::from(self.masks.may_win(position, side));
            Known::between(-hope(WAITER), hope(MOVER))
        } else {
            Known::NOTHING
        }
    }

    #[inline]
    fn lemma_bounds(&self, position: &Position<W>) -> Known {
        let is_lost = self.rules.no_move != NoMove::Draws && self.pairing(position).is_some();
        if is_lost { Known::LOST } else { Known::NOTHING }
    }

    #[inline]
    fn effort(&self, position: &Position<W>, goal: Goal) -> i64 {
        order::effort(self, position, goal)
    }

    #[inline]
    fn steer(
        &self,
        position: &Position<W>,
        goal: Goal,
        guide: &mut impl Guide<Self>,
    ) -> Result<Steering, Halt> {
        order::steer(self, position, goal, guide)
    }

    fn write_memory(&self, history: &History, words: &mut Vec<u64>) {
        history.write(words);
    }

    fn read_memory(&self, words: &[u64]) -> Option<History> {
        History::read(words, self.masks.moves.len())
    }

    fn memory_bytes(&self) -> usize {
        History::bytes(self.masks.moves.len())
    }
}
