//! The values of moves, laid over the board.

use perebor_drawing::svg::{Colour, Overlay};
use perebor_solver::input::{Size, cell_name};
use perebor_solver::{Drawing, Geometry, Layout, Move, MoveValue, Outcome, Position, Spot, Winner};

use super::MoveClass;
use crate::words;

const DRAW_COLOUR: Colour = Colour(0xb0, 0xb6, 0xc0);

pub(super) struct HeatMap<'a> {
    /// Each marks the one move that its place names. The best is last.
    pub(super) marks: Vec<Overlay>,
    /// The classes whose moves take several cells, and so have no place of their own.
    pub(super) unmarked: Vec<&'a MoveClass>,
}

impl<'a> HeatMap<'a> {
    pub(super) fn of(drawing: &Drawing, classes: &'a [MoveClass]) -> Self {
        let mut map = Self { marks: Vec::new(), unmarked: Vec::new() };
        for class in classes {
            let marked = map.marks.len();
            for step in &class.moves {
                let mark = |spots| Overlay { spots, ..whole_move(step, class.value) };
                map.marks.extend(place_of(drawing, step).map(mark));
            }
            map.unmarked.extend((map.marks.len() == marked).then_some(class));
        }
        map.marks.reverse();
        map
    }
}

/// On a grid, a cell stands only for the move that has its name.
fn place_of(drawing: &Drawing, step: &Move<Position>) -> Option<Vec<Spot>> {
    match drawing.geometry {
        Geometry::Basic(Layout::Cells { rows, columns } | Layout::Points { rows, columns })
            if drawing.walls.is_none() =>
        {
            let size = Size::new(rows, columns);
            let is_named =
                |spot: &&Spot| cell_name(size, spot.0 / columns, spot.0 % columns) == step.name;
            let only_spot = step.spots.first().filter(|_| step.spots.len() == 1);
            only_spot.or_else(|| step.spots.iter().find(is_named)).map(|&spot| vec![spot])
        }
        _ => Some(step.spots.clone()),
    }
}

pub(super) fn whole_move(step: &Move<Position>, value: MoveValue) -> Overlay {
    Overlay { label: words::move_label(value), ..Overlay::of_move(step, colour(value)) }
}

/// The winner's colour, and paler the nearer that the game is to going the other way.
fn colour(value: MoveValue) -> Colour {
    let Colour(red, green, blue) = match value.outcome.winner() {
        Winner::First => Colour::MOVER,
        Winner::Draw => DRAW_COLOUR,
        Winner::Second => Colour::WAITER,
    };
    let paleness = match (value.outcome, value.nimber_left) {
        (_, Some(nimber @ 1..)) => 0.6 / f32::from(nimber),
        (Outcome::Margin(margin), _) if margin != 0 => 0.6 / f32::from(margin.unsigned_abs()),
        (Outcome::WinInPlies(plies), _) => 0.6 - 0.6 / f32::from(words::own_moves(plies)),
        _ => 0.0,
    };
    let pale = |part: u8| part + (f32::from(255 - part) * paleness) as u8;
    Colour(pale(red), pale(green), pale(blue))
}
