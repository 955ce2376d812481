//! A game of taking given sets from a set, with keys of several lengths.

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use perebor_engine::conformance::literal_values;
use perebor_game::{Board, Gain, Game, Known, Move, Scoring, Setup, Subsets, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Layered,
    Dense,
}

pub const FORMS: [Form; 2] = [Form::Layered, Form::Dense];

#[derive(Debug, Clone)]
pub struct Toy {
    pub rules: Subsets,
    pub scoring: Scoring,
    pub form: Form,
    /// No move takes items from both inside and outside this set.
    pub half: Option<u64>,
}

impl Toy {
    /// A move takes any one item, or one of a few small sets.
    pub fn new(items: u32, scoring: Scoring, form: Form) -> Self {
        let mut random = fastrand::Rng::with_seed(items.into());
        let mut few = || (0..3).fold(0, |set, _| set | 1 << random.u32(..items));
        let mut moves: Vec<u64> = (0..items).map(|item| 1 << item).collect();
        moves.extend((0..items).map(|_| few()));
        let prizes = (0..items).map(|_| few()).filter(|_| scoring == Scoring::Margin).collect();
        let end_value = match scoring {
            Scoring::Grundy | Scoring::Margin => Value::LOSS,
            Scoring::WinLoss => Value::WIN,
            Scoring::Race => Value(-300),
        };
        Self { rules: Subsets { items, moves, prizes, end_value }, scoring, form, half: None }
    }

    /// A move takes any items, but only from the first `first` or only from the rest.
    pub fn heaps(first: u32, second: u32, form: Form) -> Self {
        let mut toy = Self::new(first + second, Scoring::Grundy, form);
        toy.rules.moves = (1..1 << first).chain((1..1 << second).map(|set| set << first)).collect();
        toy.half = Some((1 << first) - 1);
        toy
    }

    pub fn root(&self) -> u64 {
        (1 << self.rules.items) - 1
    }

    pub fn literal_values(&self) -> Vec<(Items, Value)> {
        literal_values(&Items { toy: Arc::new(self.clone()), set: self.root() }, self.scoring)
    }

    pub fn moves(&self, set: u64) -> impl Iterator<Item = (u64, Gain)> {
        self.rules.moves.iter().filter(move |&&taken| taken & !set == 0).map(move |&taken| {
            let is_emptied = |&&prize: &&u64| prize & set != 0 && prize & (set ^ taken) == 0;
            (set ^ taken, Gain(self.rules.prizes.iter().filter(is_emptied).count() as i16))
        })
    }
}

impl Game for Toy {
    type Board = Items;
    type Position = u64;
    type Memory = ();

    fn scoring(&self) -> Scoring {
        self.scoring
    }

    fn key_space(&self) -> String {
        "toy/v1".into()
    }

    fn position(&self, board: &Items) -> u64 {
        board.set
    }

    fn children(
        &self,
        &set: &u64,
        visit: &mut impl FnMut(u64, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.moves(set).try_for_each(|(child, gain)| visit(child, gain))
    }

    fn write_key(&self, &set: &u64, key: &mut Vec<u64>) {
        key.push(set / 3);
        key.extend((0..set % 3).map(|word| !set << word));
    }

    fn read_key(&self, key: &[u64]) -> u64 {
        key[0] * 3 + key.len() as u64 - 1
    }

    /// With gaps, and beyond a byte.
    fn tier(&self, set: &u64) -> u32 {
        set.count_ones() * 100
    }

    fn end_value(&self, _: &u64) -> Value {
        self.rules.end_value
    }

    fn split(&self, &set: &u64, visit: &mut impl FnMut(u64)) -> Option<Value> {
        let half = self.half?;
        visit(set & half);
        visit(set & !half);
        Some(Value(0))
    }

    fn bounds(&self, set: &u64) -> Known {
        if self.half.is_some() && set.count_ones() == 1 {
            Known::exactly(Value(1))
        } else {
            Known::NOTHING
        }
    }

    fn subsets(&self, &whole: &u64) -> Option<Subsets> {
        let (shift, items) = (whole.trailing_zeros() % 64, whole.count_ones());
        let moves = self.rules.moves.iter().filter(|&&taken| taken & !whole == 0);
        let subsets = Subsets {
            items,
            moves: moves.map(|taken| taken >> shift).collect(),
            ..self.rules.clone()
        };
        (self.form == Form::Dense && whole >> shift == (1 << items) - 1).then_some(subsets)
    }

    fn subset_index(&self, whole: &u64, set: &u64) -> Option<u64> {
        (set & !whole == 0).then(|| set >> (whole.trailing_zeros() % 64))
    }
}

#[derive(Debug, Clone)]
pub struct Items {
    toy: Arc<Toy>,
    pub set: u64,
}

impl PartialEq for Items {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set
    }
}

impl Eq for Items {}

impl Hash for Items {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.set.hash(hasher);
    }
}

impl Board for Items {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.toy.moves(self.set).try_for_each(|(set, gain)| {
            visit(Move { gain, ..Move::new("", [], Self { toy: self.toy.clone(), set }) })
        })
    }

    fn setup(&self) -> Setup {
        Setup::position("toy", format!("{:b}", self.set))
    }

    fn size(&self) -> String {
        self.toy.rules.items.to_string()
    }

    fn end_value(&self) -> Value {
        self.toy.rules.end_value
    }
}
