//! The witnesses of the games' own lemmas, in the names of a board's moves.

use perebor_check::Verdict;
use perebor_check::bytes::Reader;
use perebor_check::format::{Entry, Step, read_statement};
use perebor_check::games::quad::{InfiniteQuad, forcing};
use perebor_check::games::squares::Answer;
use perebor_game::input::{Size, cell_name};
use perebor_game::{Board, Layout};
use perebor_games::quad::infinite::Solution;

use crate::Position;

/// A longer list of replies is left to the certificate.
const MOST_LIST_BYTES: usize = 1000;

#[derive(Default)]
pub(super) struct Reading {
    /// The name of the move that a win begins with.
    pub(super) first_move: Option<String>,
    /// What follows that move.
    pub(super) lines: Vec<String>,
}

pub(super) fn grid_size(board: &Position) -> Option<Size> {
    let Layout::Cells { rows, columns } = board.picture()?.layout else { return None };
    Some(Size::new(rows, columns))
}

pub(super) fn list_of_replies(
    board: &Position,
    verdict: Verdict,
    witness: &[u8],
) -> Option<Reading> {
    if witness.len() > MOST_LIST_BYTES {
        return None;
    }
    let side = board.setup().options.next.unwrap_or(1) as usize;
    let mut list = ListReader { size: grid_size(board)?, input: Reader::new(witness) };
    let first_move = if verdict == Verdict::Won { Some(list.square(side)?) } else { None };
    let line = list.replies(side + usize::from(first_move.is_some()))?;
    Some(Reading { first_move, lines: vec![line] })
}

struct ListReader<'a> {
    size: Size,
    input: Reader<'a>,
}

impl ListReader<'_> {
    fn number(&mut self) -> Option<usize> {
        self.input.byte().ok().map(usize::from)
    }

    /// A witness has the top left cell of a square, and a move is named by the bottom left.
    fn name(&self, row: usize, column: usize, side: usize) -> String {
        let Size { rows, columns } = self.size;
        cell_name(self.size, (row + side).min(rows) - 1, column.min(columns.saturating_sub(side)))
    }

    fn square(&mut self, side: usize) -> Option<String> {
        let (row, column) = (self.number()?, self.number()?);
        Some(self.name(row, column, side))
    }

    /// The replies to a square of this side.
    fn replies(&mut self, side: usize) -> Option<String> {
        let mut replies = Vec::new();
        loop {
            let kind = self.number()?;
            if kind == Answer::NoMore as usize {
                let reply = side + 1;
                return Some(match &replies[..] {
                    [] => format!("no {side}x{side} fits"),
                    _ => format!("reply {reply}x{reply} at {}", replies.join(" or ")),
                });
            }
            let mut reply = self.square(side + 1)?;
            if kind == Answer::Further as usize {
                let [top, bottom, left, right] = [(); 4].map(|()| self.number());
                let (from, to) = (self.name(bottom?, left?, side), self.name(top?, right?, side));
                reply += &format!(" (against {from} to {to}; then {})", self.replies(side + 2)?);
            }
            replies.push(reply);
        }
    }
}

/// What the symmetry in a witness of hip does, if the witness is one.
pub(super) fn mirror_name(witness: &[u8]) -> Option<&'static str> {
    Some(match witness {
        [1] => "swap left and right",
        [2] => "swap top and bottom",
        [3] => "make a half turn",
        [4] => "reflect in the diagonal from the top left",
        [7] => "reflect in the diagonal from a1",
        _ => return None,
    })
}

pub(super) fn mirror(_board: &Position, _verdict: Verdict, witness: &[u8]) -> Option<Reading> {
    let line = format!("to find the image, {}", mirror_name(witness)?);
    Some(Reading { first_move: None, lines: vec![line] })
}

/// The first player's win on the infinite grid of quad, if the entry has one.
pub(super) fn forcing_lines(entry: Entry) -> Option<Solution> {
    let input = &mut Reader::new(entry.step);
    let mut step = Step::read(input).ok()?;
    while step == Step::OtherGoal {
        step = input.signed().and_then(|_| Step::read(input)).ok()?;
    }
    let is_won = read_statement(&InfiniteQuad, entry.statement).ok()?.verdict == Verdict::Won;
    let plan = (is_won && step == Step::Lemma).then(|| forcing::Plan::read(input))?.ok()?;
    Solution::of_plan(&plan)
}
