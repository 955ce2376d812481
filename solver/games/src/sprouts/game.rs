//! Sprouts on reduced positions. Only the sum of lands is special to normal play: every other
//! reduction leaves the game tree as it is.

use std::ops::ControlFlow;

use perebor_game::{Engine, Gain, Game, Goal, Known, ProofNumbers, Scoring, Value};

use super::board::SproutsBoard;
use super::draft::Corner;
use super::form;
use super::lands::Lands;
use super::lists::Name;
use super::{moves, order};

pub(super) struct SproutsGame {
    pub(super) misere: bool,
    pub(super) weights: &'static order::Weights,
}

impl Game for SproutsGame {
    type Board = SproutsBoard;
    type Position = Lands;
    type Memory = ();

    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("sprouts/v1/{}", if self.misere { "misere" } else { "normal" })
    }

    fn position(&self, SproutsBoard { lists, .. }: &SproutsBoard) -> Lands {
        let counts = lists.corner_counts();
        let corner = |name: &Name| match (lists.lives[name.index()], counts[name.index()]) {
            (0, _) => None,
            (1, 1) => Some(Corner::Two),
            (1, _) => Some(Corner::Letter(name.index())),
            (2, _) => Some(Corner::One),
            _ => Some(Corner::Zero),
        };
        let regions = lists.regions.iter();
        let regions =
            regions.map(|region| region.iter().map(|names| names.iter().filter_map(corner)));
        form::reduce(regions, counts.len())
    }

    fn children(
        &self,
        lands: &Lands,
        visit: &mut impl FnMut(Lands, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        moves::children(lands, &mut |child| visit(child, Gain::NONE))
    }

    #[inline]
    fn write_key(&self, lands: &Lands, key: &mut Vec<u64>) {
        key.extend_from_slice(lands.words());
    }

    fn read_key(&self, key: &[u64]) -> Lands {
        Lands::from_words(key)
    }

    fn tier(&self, lands: &Lands) -> u32 {
        lands.lives()
    }

    fn end_value(&self, _: &Lands) -> Value {
        Value::stuck(self.misere)
    }

    fn key_words(&self) -> usize {
        5
    }

    #[inline]
    fn split(&self, lands: &Lands, visit: &mut impl FnMut(Lands)) -> Option<Value> {
        if lands.each().next().is_some_and(|first| first.len() == lands.words().len()) {
            return None;
        }
        let mut rest = lands.each().peekable();
        while let Some(land) = rest.next() {
            // Two equal lands cancel, and the form puts them side by side.
            if rest.next_if_eq(&land).is_none() {
                visit(Lands::from_words(land));
            }
        }
        Some(Value(0))
    }

    #[inline]
    fn effort(&self, lands: &Lands, goal: Goal) -> i64 {
        order::effort(self.weights, lands, goal)
    }

    #[inline]
    fn proof_numbers(&self, lands: &Lands, known: Known, goal: Goal) -> Option<ProofNumbers> {
        Some(order::proof_numbers(self.weights, lands, known, goal))
    }

    #[inline]
    fn heap_bytes(&self, lands: &Lands) -> usize {
        lands.heap_bytes()
    }

    fn best_engine(&self, _: &Lands, _exact_value: bool) -> Engine {
        Engine::Pns
    }
}
