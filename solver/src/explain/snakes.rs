//! The lemmas of snake, in words and in the names of a board's cells.

use perebor_check::Verdict;
use perebor_check::bytes::Reader;
use perebor_check::games::board::{self, Direction};
use perebor_check::games::snake::{self, PAIRING, Snake};
use perebor_game::Board;
use perebor_game::input::cell_name;

use super::Lemma;
use super::lemma_texts::SAFE_PATH;
use super::witnesses::{Reading, grid_size};
use crate::Position;

const SAFE_PATH_BY_EDGES: Lemma = Lemma {
    name: "safe path, by edges",
    text: "Follow the path, whatever the opponent does. The opponent cannot get to any of its \
        cells first, and in the other cells runs out of moves before the path ends. A snake cannot \
        come back through a cell that cuts the free cells in two. In each part between such cells \
        its steps are at most as many as the sides that can be crossed with two at any cell, and \
        one where it enters or leaves the part. The checker has counted those.",
};

const MIRROR: Lemma = Lemma {
    name: "mirror",
    text: "The symmetry swaps the two heads, and pairs off the free cells that they can reach. \
        Answer each step with its image. That cell is free and beside your head, so you never run \
        out of moves.",
};

pub(super) fn read(
    board: &Position,
    verdict: Verdict,
    witness: &[u8],
) -> Option<(&'static Lemma, Reading)> {
    let input = &mut Reader::new(witness);
    if input.number().ok()? != PAIRING as u64 {
        return safe_path(board, verdict, witness);
    }
    let symmetry = match input.byte().ok()? {
        1 => "swap left and right",
        2 => "swap top and bottom",
        3 => "make a half turn",
        4 => "reflect in a diagonal that falls to the right",
        _ => "reflect in a diagonal that rises to the right",
    };
    let line = format!("to find the image, {symmetry}, so that the heads change places");
    Some((&MIRROR, Reading { first_move: None, lines: vec![line] }))
}

fn safe_path(
    board: &Position,
    verdict: Verdict,
    witness: &[u8],
) -> Option<(&'static Lemma, Reading)> {
    let (size, input) = (grid_size(board)?, &mut Reader::new(witness));
    let (_, snake::Position { mut free, mover, other }) = board.setup().open::<Snake>().ok()?;
    let (mut head, loser) = if verdict == Verdict::Won { (mover, other) } else { (other, mover) };
    let (length, mut names) = (input.below(size.area()).ok()?, Vec::new());
    for index in 0..length {
        let bits = input.rest().get(index / 4)? >> (2 * (index % 4));
        head = head.step(Direction::ALL[usize::from(bits & 3)]);
        free = free - board::Board::only(head);
        names.push(cell_name(size, head.row(), head.column()));
    }
    let (lemma, most) = match snake::path_bound(loser, free) {
        most if length >= most + usize::from(verdict == Verdict::Won) => (&SAFE_PATH, most),
        _ => (&SAFE_PATH_BY_EDGES, snake::degree_bound(loser, free)),
    };
    let first_move = (verdict == Verdict::Won && length > 0).then(|| names.remove(0));
    let moves = if most == 1 { "move" } else { "moves" };
    let line = format!("go on {}; the opponent has at most {most} {moves}", names.join(" "));
    Some((lemma, Reading { first_move, lines: vec![line] }))
}
