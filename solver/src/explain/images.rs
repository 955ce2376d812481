//! The pairings of rectangles, tactix, cram and set games, in words.

use perebor_check::bytes::Reader;
use perebor_game::input::{Size, cell_name};
use perebor_game::{Board, Layout};

use super::Lemma;
use super::witnesses::mirror_name;
use crate::Position;

pub(super) const IMAGE_OF_A_BLOCK: Lemma = Lemma {
    name: "copying",
    text: "A symmetry of the least rectangle around the free cells maps them onto themselves, and \
        no move shares a cell with its image. Answer each move with its image. The same then holds \
        again, so the opponent is the first to run out of moves.",
};

pub(super) const IMAGE_OF_A_MOVE: Lemma = Lemma {
    name: "copying",
    text: "A symmetry of the rules pairs off the free cells, and maps what each player has onto \
        what the other has. No move takes or blocks a cell that its image takes, and no set that \
        must keep a free cell loses cells to both. Answer each move with its image. The same then \
        holds again, so the opponent is the first to run out of moves, or to complete a losing set.",
};

/// Said where the board as it lies has no pairing.
pub(super) const WHEN_REDUCED: &str = "this holds of what the reductions leave of the position";

pub(super) fn of_block(_board: &Position, witness: &[u8]) -> Option<String> {
    Some(format!("to find the image, {}", mirror_name(witness)?))
}

/// The bytes are those of `docs/lemmas/set-games.md`, which counts rows from the bottom.
pub(super) fn of_move(board: &Position, witness: &[u8]) -> Option<String> {
    let (&kind, numbers) = witness.split_first()?;
    let input = &mut Reader::new(numbers);
    let how = match kind {
        1 => format!("exchange {}", pairs(&cell_names(board)?, input)?),
        3..=5 => mirror_name(&[kind - 2])?.to_owned(),
        6 => mirror_name(&[7])?.to_owned(),
        9 => mirror_name(&[4])?.to_owned(),
        10 | 11 => {
            let Layout::Cells { rows, columns } = board.picture()?.layout else { return None };
            let letters = |column| cell_name(Size::new(1, columns), 0, column).replace('1', "");
            let letters = Vec::from_iter((0..columns).map(letters));
            let numbers = Vec::from_iter((1..=rows).map(|row| row.to_string()));
            if kind == 10 {
                let lines = [pairs(&letters, input)?, pairs(&numbers, input)?];
                let lines = Vec::from_iter(lines.into_iter().filter(|pairs| !pairs.is_empty()));
                format!("exchange the lines {}", lines.join(", "))
            } else {
                let crossing =
                    |letter| Some(format!("{letter} with {}", input.below(rows).ok()? + 1));
                let lines: Option<Vec<_>> = letters.iter().map(crossing).collect();
                format!("exchange the lines {}", lines?.join(", "))
            }
        }
        _ => return None,
    };
    Some(format!("to find the image, {how}"))
}

fn cell_names(board: &Position) -> Option<Vec<String>> {
    let file = board.setup().options.rule_file?;
    let file: serde_json::Value = serde_json::from_str(file.text()).ok()?;
    serde_json::from_value(file["boards"].as_object()?.values().next()?["cells"].clone()).ok()
}

/// Reads the image of each name, and lists each exchange once.
fn pairs(names: &[String], input: &mut Reader) -> Option<String> {
    let mut pairs = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let image = input.below(names.len()).ok()?;
        pairs.extend((index < image).then(|| format!("{name} with {}", names[image])));
    }
    Some(pairs.join(", "))
}
