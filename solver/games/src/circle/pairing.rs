//! The search for an involution by which the second player answers every move.

use perebor_check::games::circle::Placement;

use super::structure::{Joint, MOST_SEGMENTS, NAMES, OPEN, Segment, Structure};

/// Whether the player to move loses to a pairing, in normal play.
#[inline]
pub(super) fn exists(structure: &Structure) -> bool {
    let is_even = (structure.arcs.places() | structure.intervals.places()).is_multiple_of(2);
    is_even && (structure.closed || (kinds_pair_off(structure) && Pairing::of(structure).is_some()))
}

/// A quick test that nearly all structures fail.
#[inline]
fn kinds_pair_off(structure: &Structure) -> bool {
    let odd_kinds = |segments: &[Segment]| {
        let others = segments.iter().filter(|segment| !may_be_own_image(**segment));
        others.fold(0, |kinds, segment| kinds ^ segment.kind())
    };
    odd_kinds(structure.arcs.all()) == 0 && odd_kinds(structure.intervals.all()) == 0
}

#[inline]
fn may_be_own_image(segment: Segment) -> bool {
    (segment.length | segment.closed_ends()).is_multiple_of(2)
}

/// The arcs are list 0, and the intervals list 1.
type List = usize;
const ARCS: List = 0;

/// An involution on some of the segments and their joints.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    lists: [&'a [Segment]; 2],
    images: [[Option<Placement>; MOST_SEGMENTS]; 2],
    /// Open where the joint has no image yet.
    joints: [Joint; NAMES],
}

impl<'a> Pairing<'a> {
    /// Segments that hang together by joints are paired as a whole, with themselves or with
    /// others. Any way to do so leaves the rest as good a chance, so none is taken back.
    pub(super) fn of(structure: &'a Structure) -> Option<Self> {
        let mut pairing = Self {
            lists: [structure.arcs.all(), structure.intervals.all()],
            images: [[None; MOST_SEGMENTS]; 2],
            joints: [OPEN; NAMES],
        };
        while let Some((list, index)) = pairing.first_unpaired(|_| true) {
            pairing = pairing.spread_from(list, index)?;
        }
        Some(pairing)
    }

    /// The image of each arc, and then of each interval.
    pub(super) fn images(&self) -> impl Iterator<Item = Placement> {
        self.images.into_iter().flatten().flatten()
    }

    fn first_unpaired(&self, accept: impl Fn(Segment) -> bool) -> Option<(List, usize)> {
        (0..2).find_map(|list| {
            let mut segments = self.lists[list].iter().zip(self.images[list]);
            Some((list, segments.position(|(&segment, image)| image.is_none() && accept(segment))?))
        })
    }

    /// Pairs a segment, and all that hang together with it.
    fn spread_from(&self, list: List, index: usize) -> Option<Self> {
        let segments = self.lists[list];
        let is_candidate = |&other: &usize| {
            self.images[list][other].is_none() && segments[other].length == segments[index].length
        };
        let candidates = (0..segments.len()).filter(is_candidate);
        candidates.flat_map(|other| [(other, false), (other, true)]).find_map(|(other, flipped)| {
            let next = self.with(list, [index, other], flipped)?;
            let has_image = |end: Joint| next.joints[usize::from(end)] != OPEN;
            match next.first_unpaired(|segment| segment.ends.into_iter().any(has_image)) {
                Some((list, index)) => next.spread_from(list, index),
                None => Some(next),
            }
        })
    }

    fn with(&self, list: List, [one, other]: [usize; 2], flipped: bool) -> Option<Self> {
        let (segment, mut image) = (self.lists[list][one], self.lists[list][other]);
        if one == other && !(flipped && self.can_mirror(list, segment)) {
            return None;
        }
        if flipped {
            image.ends.reverse();
        }
        let mut next = *self;
        for (end, target) in segment.ends.into_iter().zip(image.ends) {
            for (from, to) in [(end, target), (target, end)] {
                let known = std::mem::replace(&mut next.joints[usize::from(from)], to);
                if (from == OPEN) != (to == OPEN) || (known != OPEN && known != to) {
                    return None;
                }
            }
        }
        next.images[list][one] = Some(Placement { index: other as u8, flipped });
        next.images[list][other] = Some(Placement { index: one as u8, flipped });
        Some(next)
    }

    /// The middle cells of an arc are neighbours, so they must take only consecutive numbers:
    /// the two between the same joints.
    fn can_mirror(&self, list: List, segment: Segment) -> bool {
        let [_, intervals] = self.lists;
        let mut touching = intervals.iter().filter(|other| other.joints() & segment.joints() != 0);
        may_be_own_image(segment)
            && (list != ARCS
                || (segment.free_cells() == 0 && touching.all(|other| other.is_like(segment))))
    }
}
