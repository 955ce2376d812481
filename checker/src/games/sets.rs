//! Set games: any game that a rule file describes. See `docs/lemmas/set-games.md`.
//!
//! The literal rules are in `play`, and `start` says which position a claim names. `parse` reads
//! the file. The lemmas are in `reduce`, `symmetry`, `parts` and `pairing`, but for the bounds,
//! which are here.

mod board;
mod cells;
mod encoding;
mod grid;
mod json;
mod kept;
mod pairing;
mod parse;
mod parts;
mod play;
mod print;
mod reduce;
mod start;
mod symmetry;
mod witness;

use std::ops::ControlFlow;
use std::sync::Arc;

use board::{Board, MAX_CELLS, MAX_LIST, Move, NoMove};
pub use cells::Cells;
pub use kept::KeptFile;
pub use play::Position;
pub(crate) use print::printable;
use symmetry::Players;

use super::notation::{allow_options, invalid};
use crate::bytes::Reader;
use crate::{Fault, Goal, Parts, RuleFile, Rules, Scoring, Setup, Statement, Verdict, WithRules};

/// The words of the largest board.
const WIDEST: usize = MAX_CELLS / 64;

/// The rules of a board of at most `64 * W` cells. No bytes of a certificate depend on `W`.
///
/// Cells, moves and sets are numbered from 0 in the order of the rule file.
pub struct SetGame<const W: usize> {
    file: RuleFile,
    board: Arc<Board<W>>,
    misere: bool,
}

/// Does `work` with sets of cells that are wide enough, and not far wider.
pub(crate) fn with_width<T: WithRules>(setup: &Setup, work: T) -> T::Output {
    // A file that cannot be read is refused when the game is opened.
    match setup.options.rule_file.as_ref().and_then(|file| parse::cell_count(file.text()).ok()) {
        Some(..=64) => work.run::<SetGame<1>>(),
        Some(..=256) => work.run::<SetGame<4>>(),
        _ => work.run::<SetGame<WIDEST>>(),
    }
}

/// The most bytes that a rule file of this length takes, with the board that is made of it.
pub(crate) fn most_memory(file: &RuleFile) -> usize {
    // `{"take":["a"]},` is the text that takes the most for its length.
    let (length, for_each_byte) = (file.text().len(), size_of::<Move<WIDEST>>() / 15 + 3);
    let for_full_lists =
        MAX_LIST * (size_of::<Move<WIDEST>>() + 3 * size_of::<Cells<WIDEST>>() + 32);
    // Names are copied out of the text.
    2 * length + length.saturating_mul(for_each_byte).min(for_full_lists)
}

impl<const W: usize> PartialEq for SetGame<W> {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file && self.misere == other.misere
    }
}

impl<const W: usize> SetGame<W> {
    /// The numbers of the legal moves, in the order of [`Rules::moves`].
    pub fn legal_moves(&self, position: &Position<W>) -> impl Iterator<Item = usize> {
        let numbers = self.board.by_turn.between(position.turn, position.turn).iter().copied();
        numbers.filter(|&number| self.board.is_legal(position, &self.board.moves[number]))
    }

    /// Whether the `keep_free` set of this number has to keep one of its free cells.
    pub fn binds(&self, position: &Position<W>, set: usize) -> bool {
        self.board.keep_free.get(set).is_some_and(|&set| !set.meets(position.spare))
    }

    /// The position without what is dead in it, which has the same value.
    pub fn reduced(&self, position: &Position<W>) -> Position<W> {
        self.board.reduced(position).unwrap_or(*position)
    }

    /// Appends the shortest witness for [`Rules::same`] that takes each cell `c` to `images[c]`.
    pub fn write_permutation(&self, images: &[u16], out: &mut Vec<u8>) {
        self.board.write_permutation(images, out);
    }

    /// Whether a move has a result that is `wanted`.
    fn any_child(
        &self,
        position: &Position<W>,
        mut wanted: impl FnMut(Position<W>) -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let numbers = self.board.by_turn.between(position.turn, position.turn);
        Board::<W>::look_at(numbers.len())?;
        let moves = numbers.iter().map(|&number| &self.board.moves[number]);
        for step in moves.filter(|step| position.admits(step)) {
            if self.board.play(position, step)?.map_or(Ok(false), &mut wanted)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<const W: usize> Rules for SetGame<W> {
    type Position = Position<W>;

    const READS_RULE_FILE: bool = true;

    fn start(setup: &Setup) -> Result<(Self, Position<W>), Fault> {
        allow_options(setup, &["--misere", "--next"])?;
        let file =
            setup.options.rule_file.clone().filter(|_| RuleFile::slug(&setup.game).is_some());
        let file = file.ok_or_else(|| invalid(format!("{:?} is not a set game", setup.game)))?;
        let (board, misere) = (file.parsed(parse::board::<W>)?, setup.options.misere);
        if misere && board.no_move == NoMove::Draws {
            return Err(invalid("--misere does not go with a rule file in which no move draws"));
        }
        let position = board.position(&setup.start, setup.options.next)?;
        Ok((Self { file, board, misere }, position))
    }

    fn scoring(&self) -> Scoring {
        self.board.scoring(self.misere)
    }

    fn write(&self, position: &Position<W>, out: &mut Vec<u8>) {
        self.board.write(position, out);
    }

    fn read(&self, input: &mut Reader) -> Result<Position<W>, Fault> {
        self.board.read(input)
    }

    fn moves(
        &self,
        position: &Position<W>,
        visit: &mut impl FnMut(Position<W>, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.any_child(position, |child| Ok(visit(child, 0).is_break())) {
            Ok(false) => ControlFlow::Continue(()),
            Ok(true) | Err(_) => ControlFlow::Break(()),
        }
    }

    fn end_value(&self, position: &Position<W>) -> i16 {
        self.board.end_value(position, self.misere)
    }

    fn play(
        &self,
        position: &Position<W>,
        input: &mut Reader,
    ) -> Result<(Position<W>, i16), Fault> {
        let step = usize::try_from(input.number()?).ok().and_then(|at| self.board.moves.get(at));
        let child = self.board.play(position, step.ok_or(Fault::IllegalMove)?)?;
        Ok((child.ok_or(Fault::IllegalMove)?, 0))
    }

    fn is_over(&self, position: &Position<W>) -> Result<bool, Fault> {
        Ok(!self.any_child(position, |_| Ok(true))?)
    }

    fn has_finish(&self, position: &Position<W>) -> Result<bool, Fault> {
        self.any_child(position, |child| Ok(self.end_value(&child) == 0 && self.is_over(&child)?))
    }

    fn same(&self, position: &Position<W>, input: &mut Reader) -> Result<Position<W>, Fault> {
        let reduced = self.board.reduced(position)?;
        let Some(images) = self.board.read_permutation(input)? else { return Ok(reduced) };
        self.board.require_symmetry(&self.file, &images, Players::Kept)?;
        Ok(reduced.permuted(&images))
    }

    fn parts(&self, position: &Position<W>) -> Parts<Position<W>> {
        let is_sum = self.scoring() == Scoring::Grundy && self.board.seen.last_turn == 0;
        let parts = is_sum.then(|| self.board.parts(position).ok()).flatten();
        Parts { parts: parts.unwrap_or_else(|| vec![*position]), heap: 0 }
    }

    /// Where no move draws, only an owning set gives a win.
    fn bounds(&self, position: &Position<W>) -> (i16, i16) {
        let Board { own_to_win, own_to_lose, no_move, .. } = &*self.board;
        if *no_move != NoMove::Draws {
            return (i16::MIN, i16::MAX);
        } else if position.ended.is_some() {
            return (self.end_value(position), self.end_value(position));
        } else if Board::<W>::look_at(2 * (own_to_win.len() + own_to_lose.len())).is_err() {
            return (-1, 1);
        }
        let [mover, other] = position.owned.map(|owned| owned | position.free);
        let may_win = |one: Cells<W>, two: Cells<W>| {
            i16::from(one.includes_any(own_to_win) || two.includes_any(own_to_lose))
        };
        (-may_win(other, mover), may_win(mover, other))
    }

    fn lemma(
        &self,
        Statement { position, goal, verdict }: &Statement<Position<W>>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Position<W>>>, Fault> {
        if self.misere || (*goal, *verdict) != (Goal(0), Verdict::Lost) {
            return Err(Fault::NotAllowed("a pairing proves only a plain loss in normal play"));
        }
        let identity = || (0..self.board.cell_count as u16).collect();
        let images = self.board.read_permutation(input)?.unwrap_or_else(identity);
        self.board.require_pairing(&self.file, position, &images).map(|()| Vec::new())
    }
}
