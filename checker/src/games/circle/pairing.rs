//! The pairing lemma: an involution by which the second player answers every move.

use super::structure::{Placement, Segment, Structure, fits};
use crate::Fault;
use crate::bytes::Reader;

/// Where the image of a place lies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Image {
    Itself,
    Neighbour,
    Apart,
}

/// Reads a relabelling, and checks that it is an involution of the structure under which no move
/// clashes with its image.
pub(super) fn check(structure: &Structure, input: &mut Reader) -> Result<(), Fault> {
    let arcs = input.take(structure.arcs().len())?;
    let intervals = input.take(structure.intervals().len())?;
    if structure.relabelled(&mut Reader::new(&[arcs, intervals].concat()))? != *structure {
        return Err(Fault::FalseWitness("the pairing changes the structure"));
    }
    let numbers = images(structure.intervals(), intervals)?;
    for (needed, cell) in images(structure.arcs(), arcs)? {
        let clashes = |number| {
            cell == Image::Itself
                || number == Image::Itself
                || (cell == Image::Neighbour && number != Image::Neighbour)
        };
        if numbers.iter().any(|&(offered, number)| fits(needed, offered) && clashes(number)) {
            return Err(Fault::FalseWitness("a move spoils its own answer"));
        }
    }
    Ok(())
}

/// For each place, the joints beside it and where its image lies. The witness is a permutation.
fn images(segments: &[Segment], witness: &[u8]) -> Result<Vec<(u64, Image)>, Fault> {
    let mut images = Vec::new();
    for ((segment, &byte), own) in segments.iter().zip(witness).zip(0..) {
        let Placement { index, flipped } = Placement::from_byte(byte);
        if witness[usize::from(index)] != (Placement { index: own, flipped }).byte() {
            return Err(Fault::FalseWitness("the pairing is not an involution"));
        }
        for (beside, place) in segment.places().zip(0..segment.length) {
            let target = if flipped { segment.length - 1 - place } else { place };
            let image = match (index == own, place.abs_diff(target)) {
                (true, 0) => Image::Itself,
                (true, 1) => Image::Neighbour,
                _ => Image::Apart,
            };
            images.push((beside, image));
        }
    }
    Ok(images)
}
