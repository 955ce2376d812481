//! A board of any game.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use perebor_check::Setup;
use perebor_game::input::InputError;
use perebor_game::{Board, Drawing, Move, Picture, Value};

/// A [`Board`] with its type erased. It is cheap to clone.
#[derive(Clone)]
pub struct AnyBoard(Arc<dyn Erased>);

impl AnyBoard {
    pub fn new(board: impl Board) -> Self {
        Self(Arc::new(Wrapper(board)))
    }

    /// The board inside, if it has this type.
    pub fn downcast<B: Board>(&self) -> Option<&B> {
        self.0.inner().downcast_ref()
    }
}

impl Board for AnyBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.moves(visit)
    }

    fn setup(&self) -> Setup {
        self.0.setup()
    }

    fn size(&self) -> String {
        self.0.size()
    }

    fn end_value(&self) -> Value {
        self.0.end_value()
    }

    fn picture(&self) -> Option<Picture> {
        self.0.picture()
    }

    fn drawing(&self) -> Option<Drawing> {
        self.0.drawing()
    }

    fn symmetries(&self) -> Vec<Self> {
        self.0.symmetries()
    }

    fn canonical_setup(&self) -> Setup {
        self.0.canonical_setup()
    }

    fn position_text(&self) -> String {
        self.0.position_text()
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        self.0.parse_move(typed)
    }
}

impl PartialEq for AnyBoard {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Eq for AnyBoard {}

impl Hash for AnyBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl std::fmt::Debug for AnyBoard {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}", self.setup())
    }
}

trait Erased: Send + Sync {
    fn inner(&self) -> &dyn Any;
    fn moves(&self, visit: &mut dyn FnMut(Move<AnyBoard>) -> ControlFlow<()>) -> ControlFlow<()>;
    fn setup(&self) -> Setup;
    fn size(&self) -> String;
    fn end_value(&self) -> Value;
    fn picture(&self) -> Option<Picture>;
    fn drawing(&self) -> Option<Drawing>;
    fn symmetries(&self) -> Vec<AnyBoard>;
    fn canonical_setup(&self) -> Setup;
    fn position_text(&self) -> String;
    fn parse_move(&self, typed: &str) -> Result<Move<AnyBoard>, InputError>;
    fn equals(&self, other: &AnyBoard) -> bool;
    fn hash(&self, state: &mut dyn Hasher);
}

struct Wrapper<B>(B);

impl<B: Board> Erased for Wrapper<B> {
    fn inner(&self) -> &dyn Any {
        &self.0
    }

    fn moves(&self, visit: &mut dyn FnMut(Move<AnyBoard>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.moves(&mut |step| visit(step.map(AnyBoard::new)))
    }

    fn setup(&self) -> Setup {
        self.0.setup()
    }

    fn size(&self) -> String {
        self.0.size()
    }

    fn end_value(&self) -> Value {
        self.0.end_value()
    }

    fn picture(&self) -> Option<Picture> {
        self.0.picture()
    }

    fn drawing(&self) -> Option<Drawing> {
        self.0.drawing()
    }

    fn symmetries(&self) -> Vec<AnyBoard> {
        self.0.symmetries().into_iter().map(AnyBoard::new).collect()
    }

    fn canonical_setup(&self) -> Setup {
        self.0.canonical_setup()
    }

    fn position_text(&self) -> String {
        self.0.position_text()
    }

    fn parse_move(&self, typed: &str) -> Result<Move<AnyBoard>, InputError> {
        Ok(self.0.parse_move(typed)?.map(AnyBoard::new))
    }

    fn equals(&self, other: &AnyBoard) -> bool {
        other.downcast() == Some(&self.0)
    }

    fn hash(&self, mut state: &mut dyn Hasher) {
        self.0.hash(&mut state);
    }
}
