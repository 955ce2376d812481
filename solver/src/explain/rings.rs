//! The pairing of circle, in words and in the cells and numbers of a ring.

use std::collections::BTreeSet;

use perebor_check::Verdict;
use perebor_check::games::circle::{self, Circle, Placement, Segment};
use perebor_game::Board;

use super::Lemma;
use super::witnesses::Reading;
use crate::Position;

pub(super) const PARTNERS: Lemma = Lemma {
    name: "partners",
    text: "When your opponent writes a number in a cell, write the number's partner in the \
        cell's partner. The pairs keep all that decides which number fits which cell, and no move \
        spoils its own answer, so you never run out of moves.",
};

pub(super) fn pairs(board: &Position, _verdict: Verdict, witness: &[u8]) -> Option<Reading> {
    let lines = match board.setup().open::<Circle>().ok()?.1 {
        circle::Position::Unwritten(size) => vec![format!(
            "the partner of a cell is the opposite one, and that of a number x is {} - x",
            size + 1
        )],
        circle::Position::Written(structure) => listed_pairs(board, &structure, witness)?,
    };
    Some(Reading { first_move: None, lines })
}

fn listed_pairs(
    board: &Position,
    structure: &circle::Structure,
    witness: &[u8],
) -> Option<Vec<String>> {
    let ring: Vec<Option<usize>> =
        board.position_text().split(',').map(|cell| cell.parse().ok()).collect();
    let (mut open_cells, mut usable) = (BTreeSet::<usize>::new(), BTreeSet::<usize>::new());
    for step in board.all_moves() {
        let (number, cell) = step.name.split_once('@')?;
        usable.insert(number.parse().ok()?);
        open_cells.insert(cell.parse().ok()?);
    }
    // The arcs begin after the first written number, and hold the cells that can be filled.
    let first = ring.iter().position(Option::is_some)?;
    let cells = (first..first + ring.len()).map(|index| index % ring.len() + 1);
    let arcs = laid_out(structure.arcs(), cells.filter(|cell| open_cells.contains(cell)));
    let (arc_images, interval_images) = witness.split_at_checked(arcs.len())?;

    let pieces = structure.pieces();
    let numbers = (1..=ring.len()).filter(|&number| !ring.contains(&Some(number)));
    let (isolated, linked): (Vec<_>, Vec<_>) = laid_out(&pieces, numbers)
        .into_iter()
        .zip(&pieces)
        .partition(|(_, piece)| piece.is_isolated());
    // Any isolated number answers any other, so the witness's pairs of them are not listed.
    let mut linked = linked.into_iter().map(|(numbers, _)| numbers);
    let next = |piece: &Segment| if piece.is_isolated() { Some(Vec::new()) } else { linked.next() };
    let intervals: Vec<_> =
        structure.trimmed().intervals().iter().map(next).collect::<Option<_>>()?;
    let isolated = isolated.into_iter().flat_map(|(numbers, _)| numbers);
    let spare: Vec<_> = isolated
        .filter(|number| usable.contains(number))
        .map(|number| number.to_string())
        .collect();

    let mut number_pairs = named_pairs(&intervals, interval_images);
    if !spare.is_empty() {
        number_pairs.push(format!("any two of {}", spare.join(" ")));
    }
    Some(vec![
        format!("pair the cells {}", named_pairs(&arcs, arc_images).join(", ")),
        format!("pair the numbers {}", number_pairs.join(", ")),
    ])
}

/// The places of each segment, taken in turn from a row of them.
fn laid_out(segments: &[Segment], mut places: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    segments.iter().map(|segment| places.by_ref().take(segment.length.into()).collect()).collect()
}

fn named_pairs(segments: &[Vec<usize>], witness: &[u8]) -> Vec<String> {
    let mut pairs = BTreeSet::new();
    for (places, &byte) in segments.iter().zip(witness) {
        let Placement { index, flipped } = Placement::from_byte(byte);
        let mut images = segments[usize::from(index)].clone();
        if flipped {
            images.reverse();
        }
        pairs.extend(places.iter().copied().zip(images).filter(|(place, image)| place < image));
    }
    pairs.iter().map(|(place, image)| format!("{place} with {image}")).collect()
}
