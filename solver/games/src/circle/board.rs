//! The literal rules: a ring of cells, some with numbers.

use std::ops::ControlFlow;

use perebor_game::input::{InputError, Place, parse_number, visible_chars};
use perebor_game::{Board, Family, Layout, Mark, Move, Picture, Setup, Spot, Start, Value};

use super::Circle;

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
            Start::Position(text) => typed_cells(text)?,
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
}

/// The text of each cell, `.` or digits, with its place. Commas, spaces and line ends part cells,
/// and a dot needs none of them.
fn typed_cells(text: &str) -> Result<Vec<(String, Place)>, InputError> {
    let mut cells: Vec<(String, Place)> = Vec::new();
    let mut number_goes_on_at = None;
    let mut cell_is_due = true;
    for (found, place) in visible_chars(text) {
        match (found, cells.last_mut()) {
            ('\n', _) => continue,
            (',', _) if cell_is_due => {
                return Err(InputError::at(place, "a cell is missing; an empty one is '.'"));
            }
            (',', _) => {}
            ('0'..='9', Some((digits, _))) if number_goes_on_at == Some(place) => {
                digits.push(found);
            }
            ('0'..='9' | '.', _) => cells.push((found.into(), place)),
            _ => {
                let reason = format!("unknown mark {found:?}; a cell is a number or '.'");
                return Err(InputError::at(place, reason));
            }
        }
        cell_is_due = found == ',';
        number_goes_on_at =
            found.is_ascii_digit().then_some(Place { column: place.column + 1, ..place });
    }
    if cells.is_empty() {
        return Err(InputError::at(Place::START, "the position is empty"));
    }
    Ok(cells)
}

impl Board for CircleBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        let size = self.cells.len();
        for cell in (0..size).filter(|&cell| self.cells[cell].is_none()) {
            for number in 1..=size as u8 {
                if !self.cells.contains(&Some(number)) && self.clash(cell, number).is_none() {
                    let mut next = self.clone();
                    next.cells[cell] = Some(number);
                    visit(Move::new(format!("{number}@{}", cell + 1), [Spot(cell)], next))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn setup(&self) -> Setup {
        let name = Circle::ABOUT.name;
        let text = |cell: &Option<u8>| cell.map_or(".".into(), |number| number.to_string());
        let setup = if self.cells.iter().any(Option::is_some) {
            Setup::position(name, self.cells.iter().map(text).collect::<Vec<_>>().join(","))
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
        let [mut turned, mut mirrored, mut inverted] = [(); 3].map(|()| self.clone());
        turned.cells.rotate_left(1);
        mirrored.cells.reverse();
        let beyond = self.cells.len() as u8 + 1;
        inverted.cells.iter_mut().flatten().for_each(|number| *number = beyond - *number);
        vec![turned, mirrored, inverted]
    }
}
