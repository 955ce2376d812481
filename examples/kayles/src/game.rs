//! Kayles: knock down one pin, or two that stand side by side.

use std::ops::ControlFlow;

use perebor_solver::input::{Grid, InputError, Size, parse_number};
use perebor_solver::{
    About, Board, Certify, Family, Gain, Game, Move, Scoring, Setup, Start, Value, Visitor,
};

use crate::rules::KaylesRules;

const MOST_PINS: usize = 63;

/// Bit `i` of `pins` is set while the pin in place `i` stands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Row {
    places: usize,
    pins: u64,
}

/// The pins that each move knocks down.
fn throws(pins: u64) -> impl Iterator<Item = u64> {
    (0..MOST_PINS)
        .flat_map(|place| [0b1 << place, 0b11 << place])
        .filter(move |hit| hit & !pins == 0)
}

impl Board for Row {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        throws(self.pins).try_for_each(|hit| {
            let name = format!("{}-{}", hit.trailing_zeros() + 1, hit.ilog2() + 1);
            visit(Move::new(name, [], Self { pins: self.pins ^ hit, ..*self }))
        })
    }
    fn setup(&self) -> Setup {
        if self.pins.count_ones() as usize == self.places {
            return Setup::size("kayles", self.size());
        }
        let mark = |place: usize| if self.pins >> place & 1 == 1 { '.' } else { '#' };
        Setup::position("kayles", (0..self.places).map(mark).collect::<String>())
    }
    fn size(&self) -> String {
        self.places.to_string()
    }
}

pub struct Kayles;

impl Game for Kayles {
    type Board = Row;
    type Position = u64;
    type Memory = ();

    fn scoring(&self) -> Scoring {
        Scoring::Grundy
    }
    fn key_space(&self) -> String {
        "kayles/v1".into()
    }
    fn position(&self, row: &Row) -> u64 {
        row.pins
    }
    fn children(
        &self,
        &pins: &u64,
        visit: &mut impl FnMut(u64, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        throws(pins).try_for_each(|hit| visit(pins ^ hit, Gain::NONE))
    }
    fn write_key(&self, &pins: &u64, key: &mut Vec<u64>) {
        key.push(pins);
    }
    fn read_key(&self, key: &[u64]) -> u64 {
        key[0]
    }
    fn tier(&self, pins: &u64) -> u32 {
        pins.count_ones()
    }
    /// Optional: each unbroken run of pins is a game of its own.
    fn split(&self, &(mut pins): &u64, visit: &mut impl FnMut(u64)) -> Option<Value> {
        while pins != 0 {
            pins >>= pins.trailing_zeros();
            visit(pins & !(pins + 1));
            pins &= pins + 1;
        }
        Some(Value(0))
    }
}

impl Certify for Kayles {
    type Rules = KaylesRules;

    fn import(&self, _: &KaylesRules, runs: &Vec<u8>) -> u64 {
        runs.iter().fold(0, |pins, &run| (pins << 1 << run) | ((1 << run) - 1))
    }
}

impl Family for Kayles {
    const ABOUT: About = About::new(
        "kayles",
        "Knock down one pin or two neighbours.",
        "12, or a row such as ..#...",
        "63",
    );

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let marks: Vec<char> = match &setup.start {
            Start::Size(text) => vec!['.'; parse_number(text, MOST_PINS)?],
            Start::Position(text) => {
                Grid::parse(text, ".#", Size::new(1, MOST_PINS))?.marks().collect()
            }
        };
        let pins = marks.iter().rev().fold(0, |pins, &mark| pins << 1 | u64::from(mark == '.'));
        Ok(visitor.visit(Self, Row { places: marks.len(), pins }))
    }
}
