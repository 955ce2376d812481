//! All that matters of a ring with a number in it: the arcs of empty cells, the intervals of
//! unused numbers, and the written numbers at which their ends meet.

use std::num::NonZeroU8;
use std::ops::ControlFlow;

use super::CELLS;
use crate::Fault;
use crate::bytes::Reader;

/// The name of a written number, from 1 to 63. It says nothing of the number's value.
pub type Joint = NonZeroU8;

/// The number just written, until the joints are renamed. No other joint has so high a name.
const NEWEST: Option<Joint> = Joint::new(63);

/// The lengths in a list of segments, each with 1 added, come to at most this. Cutting a place
/// out of a segment never raises that sum, so no list outgrows its array.
const ROOM: usize = CELLS + 1;

/// An arc of empty cells, or an interval of unused numbers. Each cell or number is a place in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Segment {
    pub length: u8,
    /// The joint before the first place, and that after the last. An end with none is open.
    pub ends: [Option<Joint>; 2],
}

impl Segment {
    /// The joints beside a place, as a mask of their names.
    #[inline]
    fn beside(self, place: u8) -> u64 {
        let before = if place == 0 { mask(self.ends[0]) } else { 0 };
        before | if place + 1 == self.length { mask(self.ends[1]) } else { 0 }
    }

    /// The joints beside each of its places.
    pub(super) fn places(self) -> impl Iterator<Item = u64> {
        (0..self.length).map(move |place| self.beside(place))
    }

    #[inline]
    fn joints(self) -> u64 {
        mask(self.ends[0]) | mask(self.ends[1])
    }
}

/// Whether a cell beside the joints `needed` takes a number beside the joints `offered`.
#[inline]
pub(super) fn fits(needed: u64, offered: u64) -> bool {
    needed & !offered == 0
}

#[inline]
fn mask(end: Option<Joint>) -> u64 {
    end.map_or(0, |joint| 1 << joint.get())
}

/// Segments of positive length. The slots past the count hold the default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Segments {
    count: u8,
    slots: [Segment; ROOM / 2],
}

impl Segments {
    #[inline]
    fn all(&self) -> &[Segment] {
        &self.slots[..self.count.into()]
    }

    /// Adds the segment, unless nothing is left of it.
    #[inline]
    fn push(&mut self, segment: Segment) {
        if segment.length > 0 {
            self.slots[usize::from(self.count)] = segment;
            self.count += 1;
        }
    }

    #[inline]
    fn joints(&self) -> u64 {
        self.all().iter().fold(0, |joints, segment| joints | segment.joints())
    }

    /// The runs of zeros in a row of joint names, where 0 is a free place.
    fn runs(names: impl Iterator<Item = u8>) -> Self {
        let (mut runs, mut run) = (Self::default(), Segment::default());
        for name in names {
            match Joint::new(name) {
                None => run.length += 1,
                joint => {
                    runs.push(Segment { ends: [run.ends[0], joint], ..run });
                    run = Segment { length: 0, ends: [joint, None] };
                }
            }
        }
        runs.push(run);
        runs
    }

    /// The places to try: not those of a segment equal to an earlier one, nor the second half of
    /// a segment with equal ends, since a relabelling turns them into places that are tried.
    #[inline]
    fn each_place(&self, mut visit: impl FnMut(Place, u64) -> ControlFlow<()>) -> ControlFlow<()> {
        for (index, segment) in self.all().iter().enumerate() {
            if !self.slots[..index].contains(segment) {
                let Segment { length, ends: [first, last] } = *segment;
                for offset in 0..if first == last { length.div_ceil(2) } else { length } {
                    visit(Place { index, offset }, segment.beside(offset))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The same list with the newest joint in this place.
    #[inline]
    fn cut(&self, place: Place) -> Self {
        let mut cut = Self::default();
        for (index, &segment) in self.all().iter().enumerate() {
            if index == place.index {
                let Segment { length, ends: [first, last] } = segment;
                cut.push(Segment { length: place.offset, ends: [first, NEWEST] });
                cut.push(Segment { length: length - 1 - place.offset, ends: [NEWEST, last] });
            } else {
                cut.push(segment);
            }
        }
        cut
    }

    /// Reads a [`Placement`] for each segment.
    fn rearranged(&self, input: &mut Reader) -> Result<Self, Fault> {
        let (mut rearranged, mut seen) = (Self::default(), 0_u32);
        for &byte in input.take(self.count.into())? {
            let Placement { index, flipped } = Placement::from_byte(byte);
            if index >= self.count || seen >> index & 1 == 1 {
                return Err(Fault::FalseWitness("the order of the segments is not a permutation"));
            }
            seen |= 1 << index;
            let mut segment = self.slots[usize::from(index)];
            if flipped {
                segment.ends.reverse();
            }
            rearranged.push(segment);
        }
        Ok(rearranged)
    }

    /// The count, then for each segment this byte and the names of the joints that it has:
    ///
    /// ```text
    /// | 7: joint at the last end | 6: joint at the first end | 5..0: length |
    /// ```
    fn write(&self, out: &mut Vec<u8>) {
        out.push(self.count);
        for &Segment { length, ends } in self.all() {
            out.push(length | u8::from(ends[0].is_some()) << 6 | u8::from(ends[1].is_some()) << 7);
            out.extend(ends.into_iter().flatten().map(Joint::get));
        }
    }

    fn read(input: &mut Reader) -> Result<Self, Fault> {
        let (mut segments, mut used) = (Self::default(), 0);
        for _ in 0..input.byte()? {
            let byte = input.byte()?;
            let mut segment = Segment { length: byte % 64, ends: [None; 2] };
            used += usize::from(segment.length) + 1;
            if segment.length == 0 || used > ROOM {
                return Err(Fault::Malformed("the segments do not fit the largest ring"));
            }
            for (end, flag) in segment.ends.iter_mut().zip([64, 128]) {
                if byte & flag != 0 {
                    let joint = Joint::new(input.byte()?).filter(|&joint| Some(joint) < NEWEST);
                    *end = Some(joint.ok_or(Fault::Malformed("a joint is out of range"))?);
                }
            }
            segments.push(segment);
        }
        Ok(segments)
    }
}

#[derive(Clone, Copy)]
struct Place {
    /// Which segment of the list.
    index: usize,
    offset: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    cell: Place,
    number: Place,
}

/// One byte of the witness that `same` reads: the segment that comes next in the result.
/// The witness places all the arcs, and then all the intervals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    /// Its index among the present arcs, or among the present intervals.
    pub index: u8,
    /// Whether its ends change places.
    pub flipped: bool,
}

impl Placement {
    #[inline]
    pub fn from_byte(byte: u8) -> Self {
        Self { index: byte / 2, flipped: byte % 2 == 1 }
    }

    #[inline]
    pub fn byte(self) -> u8 {
        self.index << 1 | u8::from(self.flipped)
    }
}

/// A number may go in a cell when every joint beside the cell is also beside the number.
///
/// A structure is always reduced: each joint ends both an arc and an interval, and the joints are
/// named 1, 2, ... in the order in which the arcs first mention them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Structure {
    arcs: Segments,
    intervals: Segments,
}

impl Structure {
    #[inline]
    pub fn arcs(&self) -> &[Segment] {
        self.arcs.all()
    }

    #[inline]
    pub fn intervals(&self) -> &[Segment] {
        self.intervals.all()
    }

    /// The same arcs with other intervals, which must fit and leave the structure reduced.
    pub(super) fn with_intervals(&self, segments: impl Iterator<Item = Segment>) -> Self {
        let mut intervals = Segments::default();
        segments.for_each(|segment| intervals.push(segment));
        Self { arcs: self.arcs, intervals }
    }

    /// The structure of a legal ring with 0 for an empty cell. `None` if every cell is empty.
    pub(super) fn of(cells: &[u8]) -> Option<Self> {
        let first = cells.iter().position(|&number| number != 0)?;
        let once_round = cells[first..].iter().chain(&cells[..=first]).copied();
        let numbers =
            (1..=cells.len() as u8).map(|number| if cells.contains(&number) { number } else { 0 });
        Some(
            Self { arcs: Segments::runs(once_round), intervals: Segments::runs(numbers) }.reduced(),
        )
    }

    #[inline]
    pub(super) fn each_move(
        &self,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.arcs.each_place(|cell, needed| {
            self.intervals.each_place(|number, offered| {
                if fits(needed, offered) {
                    visit(Move { cell, number })?;
                }
                ControlFlow::Continue(())
            })
        })
    }

    pub(super) fn after(&self, chosen: Move) -> Self {
        let (arcs, intervals) = (self.arcs.cut(chosen.cell), self.intervals.cut(chosen.number));
        Self { arcs, intervals }.reduced()
    }

    /// Reads the witness of `same` and applies it.
    pub(super) fn relabelled(&self, input: &mut Reader) -> Result<Self, Fault> {
        let (arcs, intervals) = (self.arcs.rearranged(input)?, self.intervals.rearranged(input)?);
        Ok(Self { arcs, intervals }.renamed())
    }

    /// Drops the cells that no number can ever fill, and the joints that then constrain nothing.
    fn reduced(&self) -> Self {
        let live = self.intervals.joints();
        let mut arcs = Segments::default();
        for mut arc in self.arcs().iter().copied() {
            for end in &mut arc.ends {
                if mask(*end) & !live != 0 {
                    // The cell here stays empty, so it puts no limit on the next one.
                    *end = None;
                    arc.length = arc.length.saturating_sub(1);
                }
            }
            if arc.length != 1 || self.can_bridge(arc.joints()) {
                arcs.push(arc);
            }
        }
        if arcs.count == 0 || self.intervals.count == 0 {
            return Self::default();
        }
        Self { arcs, intervals: self.intervals }.renamed()
    }

    /// Whether a lone cell beside these live joints may ever be filled. Between two it needs a
    /// lone number between the same two, and no move makes a new one.
    #[inline]
    fn can_bridge(&self, joints: u64) -> bool {
        let bridges = |interval: &Segment| interval.length == 1 && interval.joints() == joints;
        joints.count_ones() < 2 || self.intervals().iter().any(bridges)
    }

    /// Names the joints by their first appearance in the arcs. An interval's end at any other
    /// joint becomes open.
    fn renamed(mut self) -> Self {
        let (mut names, mut named) = ([None; 64], 0);
        for arc in &mut self.arcs.slots[..self.arcs.count.into()] {
            for end in &mut arc.ends {
                if let Some(joint) = *end {
                    let name = &mut names[usize::from(joint.get())];
                    if name.is_none() {
                        named += 1;
                        *name = Joint::new(named);
                    }
                    *end = *name;
                }
            }
        }
        for interval in &mut self.intervals.slots[..self.intervals.count.into()] {
            interval.ends = interval.ends.map(|end| names[usize::from(end?.get())]);
        }
        self
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        self.arcs.write(out);
        self.intervals.write(out);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        let structure = Self { arcs: Segments::read(input)?, intervals: Segments::read(input)? };
        if structure.reduced() != structure {
            return Err(Fault::Malformed("the structure of a ring is not reduced"));
        }
        Ok(structure)
    }
}
