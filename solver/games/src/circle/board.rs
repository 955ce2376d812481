//! The literal rules: a ring of cells, some with numbers.

use std::ops::ControlFlow;

use perebor_game::input::{InputError, parse_number, ring_cells};
use perebor_game::{Board, Family, Layout, Mark, Move, Picture, Setup, Spot, Start, Value};

use super::Circle;
use crate::common::notation::{self, require};

pub(super) const MOST_CELLS: usize = 41;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct CircleBoard {
    pub(super) cells: Vec<Option<u8>>,
    pub(super) misere: bool,
}

impl CircleBoard {
    pub(super) fn parse(setup: &Setup) -> Result<Self, InputError> {
        let misere = setup.options.misere;
        let typed = match &setup.start {
            Start::Size(text) => {
                return match parse_number(text, MOST_CELLS)? {
                    0 => Err(InputError::invalid("a circle needs at least 1 cell")),
                    size => Ok(Self { cells: vec![None; size], misere }),
                };
            }
            Start::Position(text) => ring_cells(text)?,
        };
        let size = typed.len();
        if size > MOST_CELLS {
            return Err(InputError::too_large(format!("a circle of {size}"), MOST_CELLS));
        }
        let mut ring = Self { cells: vec![None; size], misere };
        for (cell, (text, place)) in typed.iter().enumerate().filter(|(_, (text, _))| text != ".") {
            let refuse = |reason| Err(InputError::at(*place, reason));
            let Ok(number @ 1..) = parse_number(text, size).map(|number| number as u8) else {
                return refuse(format!("the numbers in a circle of {size} are 1 to {size}"));
            };
            if ring.cells.contains(&Some(number)) {
                return refuse(format!("{number} is written twice"));
            }
            if let Some(other) = ring.clash(cell, number) {
                return refuse(format!("{number} is next to {other}; neighbours must differ by 1"));
            }
            ring.cells[cell] = Some(number);
        }
        Ok(ring)
    }

    /// A neighbour that forbids writing the number in an empty cell.
    fn clash(&self, cell: usize, number: u8) -> Option<u8> {
        let size = self.cells.len();
        let neighbours = [self.cells[(cell + size - 1) % size], self.cells[(cell + 1) % size]];
        neighbours.into_iter().flatten().find(|other| other.abs_diff(number) != 1)
    }

    fn write(&self, cell: usize, number: u8) -> Move<Self> {
        let mut next = self.clone();
        next.cells[cell] = Some(number);
        Move::new(format!("{number}@{}", cell + 1), [Spot(cell)], next)
    }

    /// Each number `x` becomes `N + 1 - x`.
    fn inverted(&self) -> Self {
        let beyond = self.cells.len() as u8 + 1;
        let cells = self.cells.iter().map(|cell| cell.map(|number| beyond - number));
        Self { cells: cells.collect(), ..*self }
    }
}

impl Board for CircleBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        let size = self.cells.len();
        for cell in (0..size).filter(|&cell| self.cells[cell].is_none()) {
            for number in 1..=size as u8 {
                if !self.cells.contains(&Some(number)) && self.clash(cell, number).is_none() {
                    visit(self.write(cell, number))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn setup(&self) -> Setup {
        let name = Circle::ABOUT.name;
        let setup = if self.cells.iter().any(Option::is_some) {
            Setup::position(name, self.position_text())
        } else {
            Setup::size(name, self.size())
        };
        setup.with(|options| options.misere = self.misere)
    }

    fn size(&self) -> String {
        self.cells.len().to_string()
    }

    fn end_value(&self) -> Value {
        Value::stuck(self.misere)
    }

    fn picture(&self) -> Option<Picture> {
        let mark = |cell: &Option<u8>| cell.map_or(Mark::Free, |found| Mark::Number(found.into()));
        Some(Picture::new(Layout::Ring, self.cells.iter().map(mark)))
    }

    fn symmetries(&self) -> Vec<Self> {
        let (mut turned, mut mirrored) = (self.clone(), self.clone());
        turned.cells.rotate_left(1);
        mirrored.cells.reverse();
        vec![turned, mirrored, self.inverted()]
    }

    fn canonical_setup(&self) -> Setup {
        let mut least = self.clone();
        for Self { mut cells, .. } in [self.clone(), self.inverted()] {
            for _ in 0..2 {
                cells.reverse();
                for _ in 0..cells.len() {
                    cells.rotate_left(1);
                    if cells < least.cells {
                        least.cells.clone_from(&cells);
                    }
                }
            }
        }
        least.setup()
    }

    fn position_text(&self) -> String {
        let text = |cell: &Option<u8>| cell.map_or(".".into(), |number| number.to_string());
        self.cells.iter().map(text).collect::<Vec<_>>().join(",")
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        let [number, place] = notation::numbers(typed, '@', "a number and its cell, such as 7@4")?;
        let size = self.cells.len();
        require((1..=size).contains(&number), || format!("the numbers are 1 to {size}"))?;
        require((1..=size).contains(&place), || format!("the cells are 1 to {size}"))?;
        let (cell, number) = (place - 1, number as u8);
        require(self.cells[cell].is_none(), || format!("cell {place} is filled already"))?;
        require(!self.cells.contains(&Some(number)), || format!("{number} is written already"))?;
        match self.clash(cell, number) {
            Some(other) => Err(InputError::invalid(format!(
                "{number} would be next to {other}, and neighbours must differ by 1"
            ))),
            None => Ok(self.write(cell, number)),
        }
    }
}
