//! The literal rules of a game, as a person sees them.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::ControlFlow;

use perebor_check::{Setup, Start};

use crate::input::InputError;
use crate::{Drawing, Gain, Picture, Spot, Value};

/// One legal move and its result.
#[derive(Debug, Clone)]
pub struct Move<B> {
    /// What a player types for it, such as `c3`. Unique within the position, without spaces.
    pub name: String,
    /// Where it acts in the picture of the position before it; a path is given in order.
    pub spots: Vec<Spot>,
    /// The points that it scores.
    pub gain: Gain,
    /// The position that it leaves.
    pub next: B,
}

impl<B> Move<B> {
    /// A move that scores no points.
    pub fn new(name: impl Into<String>, spots: impl IntoIterator<Item = Spot>, next: B) -> Self {
        Self { name: name.into(), spots: spots.into_iter().collect(), gain: Gain::NONE, next }
    }

    /// The same move with its result in another form.
    pub fn map<C>(self, change: impl FnOnce(B) -> C) -> Move<C> {
        Move { name: self.name, spots: self.spots, gain: self.gain, next: change(self.next) }
    }
}

/// A position with nothing reduced away, together with its rule options.
///
/// Boards name moves, are drawn and played on, and are what the engines are tested against.
/// They should follow the rules word for word; speed does not matter.
pub trait Board: Clone + Eq + Hash + Send + Sync + 'static {
    /// Visits every legal move until `visit` breaks.
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()>;

    /// The position as text in normal form: by its size if it is an opening position. Opening
    /// this setup gives the same board, and certificates state their claims by it.
    fn setup(&self) -> Setup;

    /// The size of the board, such as `4x5` or `13`.
    fn size(&self) -> String;

    /// The value when there is no move. By default a loss, or no points; under misere play it
    /// must be [`Value::stuck`].
    fn end_value(&self) -> Value {
        Value::LOSS
    }

    /// The board as something to draw. Without one, its text is shown.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// The same with any geometry, and with what a picture cannot hold.
    fn drawing(&self) -> Option<Drawing> {
        self.picture().map(Drawing::from)
    }

    /// Images of the board under symmetries of the rules; generators are enough.
    /// The conformance test demands one canonical key for them all.
    fn symmetries(&self) -> Vec<Self> {
        Vec::new()
    }

    /// One setup for the board and all its images under the symmetries of the rules, and for no
    /// other board.
    ///
    /// By default it is the least of all that [`symmetries`](Self::symmetries) generate. A game
    /// with many symmetries needs a quicker way, which may also know more of them.
    fn canonical_setup(&self) -> Setup {
        let (mut orbit, mut unexplored) = (HashSet::from([self.clone()]), self.symmetries());
        while let Some(image) = unexplored.pop() {
            if !orbit.contains(&image) {
                unexplored.extend(image.symmetries());
                orbit.insert(image);
            }
        }
        let least = orbit.iter().map(Self::setup).min_by_key(Setup::to_string);
        least.expect("a board is in its own orbit")
    }

    /// What `--position` reads, under the options of [`setup`](Self::setup). For an opening
    /// position the default is its size, so a game that cannot read that must give its own.
    fn position_text(&self) -> String {
        let (Start::Size(text) | Start::Position(text)) = self.setup().start;
        text
    }

    /// The legal move that a person means, or else the rule that it breaks, as in `c3 is taken`.
    ///
    /// By default it is the move with this name, or the only one that differs from it in case.
    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        if let Some(step) = self.move_named(typed) {
            return Ok(step);
        }
        let (folded, mut alike) = (typed.to_lowercase(), Vec::new());
        let _ = self.moves(&mut |step| {
            alike.extend((step.name.to_lowercase() == folded).then_some(step));
            ControlFlow::Continue(())
        });
        match &alike[..] {
            [] if self.is_over() => Err(InputError::invalid("the game is over")),
            [] => Err(InputError::invalid("no move has that name")),
            [step] => Ok(step.clone()),
            [one, other, ..] => {
                Err(InputError::invalid(format!("it could be {} or {}", one.name, other.name)))
            }
        }
    }

    /// Whether there is no move.
    fn is_over(&self) -> bool {
        self.moves(&mut |_| ControlFlow::Break(())).is_continue()
    }

    /// The legal move with exactly this name.
    fn move_named(&self, name: &str) -> Option<Move<Self>> {
        let mut found = None;
        let _ = self.moves(&mut |step| {
            found = (step.name == name).then_some(step);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// All legal moves.
    fn all_moves(&self) -> Vec<Move<Self>> {
        let mut moves = Vec::new();
        let _ = self.moves(&mut |found| {
            moves.push(found);
            ControlFlow::Continue(())
        });
        moves
    }
}
