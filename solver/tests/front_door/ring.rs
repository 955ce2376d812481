//! A game from outside, which uses all that a game can declare.
//!
//! The players claim the vertices of a cycle. Whoever first holds `row` of them in a row wins, and
//! a full cycle is a draw. The option `words` pads the keys to a length.

use std::ops::ControlFlow;

use perebor_check::bytes::{Reader, write_number};
use perebor_check::{Fault, Rules};
use perebor_solver::input::InputError;
use perebor_solver::{
    About, Board, Certify, Drawing, Family, Gain, Game, Geometry, Mark, Move, RuleOption, Scoring,
    Setup, Spot, Start, Value, ValueKind, Visitor,
};

/// It is its own board, game, position and rules. With `FORGETFUL`, its setup loses the options.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Ring<const FORGETFUL: bool = false> {
    /// `X` for the player to move, `O` and `.`.
    marks: Vec<u8>,
    row: usize,
    words: usize,
}

impl<const FORGETFUL: bool> Ring<FORGETFUL> {
    fn parse(setup: &Setup) -> Option<Self> {
        let option = |name, default| {
            setup.options.named.get(name).map_or(Some(default), |text| text.parse().ok())
        };
        let marks = match &setup.start {
            Start::Size(size) => vec![b'.'; size.parse().ok()?],
            Start::Position(marks) => marks.clone().into_bytes(),
        };
        Some(Self { marks, row: option("row", 3)?, words: option("words", 2)? })
    }

    fn is_lost(&self) -> bool {
        let from = |start| self.marks.iter().cycle().skip(start).take(self.row);
        (0..self.marks.len()).any(|start| from(start).all(|&mark| mark == b'O'))
    }

    fn claims(&self) -> impl Iterator<Item = (usize, Self)> {
        let free =
            (0..self.marks.len()).filter(|&vertex| self.marks[vertex] == b'.' && !self.is_lost());
        free.map(|claimed| {
            let turned = self.marks.iter().enumerate().map(|(vertex, mark)| match mark {
                b'O' => b'X',
                b'.' if vertex != claimed => b'.',
                _ => b'O',
            });
            (claimed, Self { marks: turned.collect(), ..*self })
        })
    }

    fn code(&self) -> u64 {
        self.marks.iter().fold(0, |code, &mark| code << 8 | u64::from(mark))
    }

    fn decode(&self, code: u64) -> Self {
        Self { marks: code.to_be_bytes().into_iter().filter(|&mark| mark > 0).collect(), ..*self }
    }
}

impl<const FORGETFUL: bool> Board for Ring<FORGETFUL> {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.claims().try_for_each(|(vertex, next)| {
            visit(Move::new((vertex + 1).to_string(), [Spot(vertex)], next))
        })
    }

    fn setup(&self) -> Setup {
        let setup = Setup::position("ring", String::from_utf8_lossy(&self.marks));
        if FORGETFUL {
            return setup;
        }
        setup.with_option("row", self.row.to_string()).with_option("words", self.words.to_string())
    }

    fn size(&self) -> String {
        self.marks.len().to_string()
    }

    fn end_value(&self) -> Value {
        Value(-i16::from(self.is_lost()))
    }

    fn drawing(&self) -> Option<Drawing> {
        let count = self.marks.len();
        let vertices = (0..count as u16).map(|vertex| (vertex, 2 * (vertex % 2))).collect();
        let edges = (0..count).map(|vertex| (Spot(vertex), Spot((vertex + 1) % count))).collect();
        let mark = |mark: &u8| match mark {
            b'X' => Mark::Mover,
            b'O' => Mark::Waiter,
            _ => Mark::Free,
        };
        Some(Drawing::new(Geometry::Graph { vertices, edges }, self.marks.iter().map(mark)))
    }
}

impl<const FORGETFUL: bool> Game for Ring<FORGETFUL> {
    type Board = Self;
    type Position = Self;
    type Memory = ();

    fn scoring(&self) -> Scoring {
        Scoring::Race
    }

    fn value_kind(&self) -> ValueKind {
        ValueKind::WinDrawLoss
    }

    /// The options are left out on purpose.
    fn key_space(&self) -> String {
        "ring/v1".to_owned()
    }

    fn position(&self, board: &Self) -> Self {
        board.clone()
    }

    fn children(
        &self,
        ring: &Self,
        visit: &mut impl FnMut(Self, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        ring.claims().try_for_each(|(_, next)| visit(next, Gain::NONE))
    }

    fn write_key(&self, ring: &Self, key: &mut Vec<u64>) {
        key.extend(std::iter::repeat_n(0, self.words - 1).chain([ring.code()]));
    }

    fn read_key(&self, key: &[u64]) -> Self {
        self.decode(key[self.words - 1])
    }

    fn tier(&self, ring: &Self) -> u32 {
        ring.marks.iter().filter(|&&mark| mark == b'.').count() as u32
    }

    fn end_value(&self, ring: &Self) -> Value {
        Board::end_value(ring)
    }
}

#[derive(PartialEq)]
pub struct RingRules(Ring);

impl Rules for RingRules {
    type Position = u64;

    const OPTIONS: &'static [&'static str] = &["row", "words"];

    fn start(setup: &Setup) -> Result<(Self, u64), Fault> {
        let ring = Ring::parse(setup).ok_or(Fault::Setup("not a ring".into()))?;
        Ok((Self(ring.decode(0)), ring.code()))
    }

    fn scoring(&self) -> Scoring {
        Scoring::Race
    }

    fn write(&self, &code: &u64, out: &mut Vec<u8>) {
        write_number(out, code);
    }

    fn read(&self, input: &mut Reader) -> Result<u64, Fault> {
        input.number()
    }

    fn moves(
        &self,
        &code: &u64,
        visit: &mut impl FnMut(u64, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.0.decode(code).claims().try_for_each(|(_, next)| visit(next.code(), 0))
    }

    fn end_value(&self, &code: &u64) -> i16 {
        Board::end_value(&self.0.decode(code)).0
    }
}

impl<const FORGETFUL: bool> Certify for Ring<FORGETFUL> {
    type Rules = RingRules;

    fn import(&self, _: &RingRules, &code: &u64) -> Self {
        self.decode(code)
    }
}

impl<const FORGETFUL: bool> Family for Ring<FORGETFUL> {
    const ABOUT: About = About::new("ring", "Claim some vertices in a row.", "6, or X..O..", "7");
    const OPTIONS: &'static [RuleOption] = &[
        RuleOption::new("row", "K", "so many in a row win"),
        RuleOption::new("words", "N", "the length of a key"),
    ];

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let ring = Self::parse(setup).ok_or(InputError::invalid("not a ring"))?;
        Ok(visitor.visit(ring.clone(), ring))
    }
}
