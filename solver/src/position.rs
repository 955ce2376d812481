//! A position of any game.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use perebor_engine::session::{AnyBoard, AnyGame, LineNames};
use perebor_game::input::InputError;
use perebor_game::{Board, Drawing, Engine, Family, Move, Picture, Setup, Value, ValueKind};

use crate::Entry;

/// More moves than this can be neither read nor drawn.
const MOST_MOVES: usize = 100_000;
/// What a listed move is taken to hold with its board, besides its name and its spots.
const MOVE_BYTES: usize = 400;
/// A list of moves up to this size is made at once. A longer one is counted first, so that
/// refusing it takes little memory.
const SHORT_LIST_BYTES: usize = 1 << 20;

/// A position with its game and options. It is cheap to clone, and playing a move makes a new one.
///
/// As a [`Board`] it also gives its setup, its size, its drawing and its symmetries.
///
/// ```
/// use perebor_solver::games::nim::Nim;
/// use perebor_solver::{Board, Position, Setup};
///
/// let start = Position::of::<Nim>(&Setup::size("nim", "1+2"))?;
/// let names: Vec<_> = start.legal_moves()?.into_iter().map(|step| step.name).collect();
/// assert_eq!(names, ["1:1", "2:1", "2:2"]);
///
/// let end = start.play("2:2")?.play("1:1")?;
/// assert!(end.is_over() && end.play("1:1").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(crate) game: Arc<dyn AnyGame>,
    pub(crate) board: AnyBoard,
}

impl Position {
    /// Opens a game by its type, which may be one of your own. [`Catalog`](crate::Catalog) opens
    /// one by name.
    pub fn of<F: Family>(setup: &Setup) -> Result<Self, InputError> {
        Entry::built_in::<F>().position(setup)
    }

    pub(crate) fn start_of(game: Arc<dyn AnyGame>) -> Self {
        Self { board: game.start(), game }
    }

    /// Another board of the same game.
    pub(crate) fn at(&self, board: AnyBoard) -> Self {
        Self { game: Arc::clone(&self.game), board }
    }

    /// Every move, with its name and its result. More than 100,000 are refused.
    pub fn legal_moves(&self) -> Result<Vec<Move<Self>>, InputError> {
        self.require_finite()?;
        let (mut moves, mut bytes) = (Vec::new(), 0);
        let listing = self.moves(&mut |step| {
            bytes += listed_bytes(&step);
            moves.push(step);
            if bytes > SHORT_LIST_BYTES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if listing.is_continue() {
            return Ok(moves);
        }
        drop(moves);
        self.move_list_bytes().map(|_| self.all_moves())
    }

    /// About what [`legal_moves`](Self::legal_moves) would hold, or why it would refuse.
    /// No move is kept meanwhile.
    #[doc(hidden)]
    pub fn move_list_bytes(&self) -> Result<u64, InputError> {
        self.require_finite()?;
        let (mut moves, mut bytes) = (0, 0);
        let listing = self.board.moves(&mut |step| {
            moves += 1;
            bytes += listed_bytes(&step);
            if moves > MOST_MOVES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if listing.is_break() {
            return Err(InputError::invalid(format!(
                "the position has more than {MOST_MOVES} moves"
            )));
        }
        Ok(bytes as u64)
    }

    /// The position after a move, which is read as by [`find_move`](Self::find_move).
    pub fn play(&self, name: &str) -> Result<Self, InputError> {
        Ok(self.find_move(name)?.next)
    }

    /// What `--position` reads, for an opening position too.
    ///
    /// The options of [`setup`](Board::setup) go with it. Two of them hold a part of the position:
    /// `--next` in squares and polylines, and `--drawn` in boxes, whose text is only its cells.
    ///
    /// ```
    /// use perebor_solver::{Board, Catalog, Setup, open};
    ///
    /// let position = open("squares", "2x3")?.play("a1")?;
    /// let options = position.setup().options;
    /// assert_eq!((&*position.text(), &*options.to_string()), (".../#..", "--next 2"));
    ///
    /// let setup = Setup { options, ..Setup::position("squares", position.text()) };
    /// assert_eq!(Catalog::BUILT_IN.open(&setup)?, position);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text(&self) -> String {
        self.board.position_text()
    }

    /// What the game's values mean.
    pub fn value_kind(&self) -> ValueKind {
        self.game.value_kind()
    }

    /// `false` on an infinite board, which can be solved, but whose moves cannot be listed.
    pub fn is_finite(&self) -> bool {
        self.game.is_finite()
    }

    /// Refuses an infinite board.
    #[doc(hidden)]
    pub fn require_finite(&self) -> Result<(), InputError> {
        const INFINITE: &str = "an infinite board has too many moves; `solve` prints its strategy";
        if self.is_finite() { Ok(()) } else { Err(InputError::invalid(INFINITE)) }
    }

    /// Names the lines that searches from here are on.
    #[doc(hidden)]
    pub fn line_names(&self) -> LineNames {
        LineNames::new(Arc::clone(&self.game), self.board.clone())
    }

    /// What its facts are filed under. Positions with one key space share a transposition table.
    pub fn key_space(&self) -> String {
        self.game.key_space()
    }

    /// The engine measured fastest for the winner, or for the exact value.
    pub fn best_engine(&self, exact_value: bool) -> Engine {
        self.game.best_engine(&self.board, exact_value)
    }

    /// What else a reader of the result should see, in lines, once it has been solved.
    pub fn remarks(&self) -> Vec<String> {
        self.game.remarks()
    }
}

fn listed_bytes<B>(step: &Move<B>) -> usize {
    MOVE_BYTES + step.name.len() + size_of_val(&*step.spots)
}

impl Board for Position {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.board.moves(&mut |step| visit(step.map(|next| self.at(next))))
    }

    fn setup(&self) -> Setup {
        self.board.setup()
    }

    fn size(&self) -> String {
        self.board.size()
    }

    fn end_value(&self) -> Value {
        self.board.end_value()
    }

    fn picture(&self) -> Option<Picture> {
        self.board.picture()
    }

    fn drawing(&self) -> Option<Drawing> {
        self.board.drawing()
    }

    fn is_over(&self) -> bool {
        self.is_finite() && self.board.is_over()
    }

    fn symmetries(&self) -> Vec<Self> {
        self.board.symmetries().into_iter().map(|image| self.at(image)).collect()
    }

    fn canonical_setup(&self) -> Setup {
        self.board.canonical_setup()
    }

    fn position_text(&self) -> String {
        self.board.position_text()
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        Ok(self.board.parse_move(typed)?.map(|next| self.at(next)))
    }
}

/// A board holds its options, so it alone decides.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

/// As it is typed after `perebor solve`.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.setup().fmt(out)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
