//! Naming the joints in a standard order, and the key that results.

use perebor_game::key::{KeyReader, KeyWriter};

use super::structure::{Joint, MOST_SEGMENTS, NAMES, OPEN, Segment, Segments, Structure};
use crate::common::labelling::{Ones, Partition, ones};

/// A colour is `class:5 hash:27`. Refining changes only the hash, so classes keep their order.
const HASH_BITS: u32 = 27;

/// A segment with its ends renamed and in order: `length:6 higher end:5 lower end:5`.
pub(super) type Code = u16;

/// A structure as two sorted lists of segments. As a key, from the low bits up:
///
/// ```text
/// | closed: 1 | width: 3 | arcs: 5 | intervals: 5 | each arc | each interval |
/// segment = | lower end: width | higher end: width | length - 1 zeros | 1 |
/// ```
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form {
    closed: bool,
    /// The bits in a joint's name.
    width: u32,
    counts: [usize; 2],
    codes: [[Code; MOST_SEGMENTS]; 2],
}

impl Form {
    #[inline]
    pub(super) fn write(&self, key: &mut Vec<u64>) {
        let (width, [arcs, intervals]) = (self.width, self.counts.map(|count| count as u64));
        let mut writer = KeyWriter::new(key);
        writer
            .push(u64::from(self.closed) | u64::from(width) << 1 | arcs << 4 | intervals << 9, 14);
        for (codes, count) in self.codes.iter().zip(self.counts) {
            for &code in &codes[..count] {
                let bits = 2 * width + u32::from(code >> 10);
                let ends = u64::from(code & 31) | u64::from(code >> 5 & 31) << width;
                writer.push(ends | 1 << (bits - 1), bits);
            }
        }
        writer.finish();
    }

    pub(super) fn read(key: &[u64]) -> Structure {
        let mut reader = KeyReader::new(key);
        let [closed, width, arcs, intervals] = [1, 3, 5, 5].map(|bits| reader.take(bits));
        let mut segment = |_| {
            let ends = [(); 2].map(|()| reader.take(width as u32) as Joint);
            let length = (1..u8::MAX).find(|_| reader.take(1) == 1);
            Segment::new(length.unwrap_or(0), ends)
        };
        let [arcs, intervals] =
            [arcs, intervals].map(|count| (0..count).map(&mut segment).collect());
        Structure { arcs, intervals, closed: closed == 1 }
    }
}

/// An order of the joints of a structure.
#[derive(Clone, Copy)]
pub(super) struct Naming<'a> {
    structure: &'a Structure,
    joints: u32,
    /// For each joint, 1 more than the number of joints in earlier classes.
    names: [Joint; NAMES],
    /// The first class of more than one joint.
    tied: u32,
}

impl<'a> Naming<'a> {
    #[inline]
    pub(super) fn new(structure: &'a Structure) -> Self {
        let mut names = [1; NAMES];
        names[usize::from(OPEN)] = OPEN;
        let mut naming = Self { structure, joints: structure.arcs.joints(), names, tied: 0 };
        naming.refine();
        naming
    }

    #[inline]
    pub(super) fn name(&self, joint: Joint) -> Joint {
        self.names[usize::from(joint) % NAMES]
    }

    #[inline]
    pub(super) fn code(&self, segment: Segment) -> Code {
        let [one, other] = segment.ends.map(|end| Code::from(self.name(end)));
        Code::from(segment.length) << 10 | one.max(other) << 5 | one.min(other)
    }

    /// Splits the classes by the segments at each joint and the classes at their far ends.
    #[inline]
    fn refine(&mut self) {
        if self.joints.count_ones() < 2 {
            return;
        }
        let mut hashes = [0_u32; NAMES];
        for (segments, salt) in
            [(&self.structure.arcs, 1 << 11), (&self.structure.intervals, 1 << 12)]
        {
            for &Segment { length, ends } in segments.all() {
                for (near, far) in [(ends[0], ends[1]), (ends[1], ends[0])] {
                    let seen = salt | u32::from(length) << 5 | u32::from(self.name(far));
                    let hash = &mut hashes[usize::from(near) % NAMES];
                    *hash = hash.wrapping_add(scramble(seen));
                }
            }
        }
        let mut colours = [u32::MAX; NAMES];
        let count = self.joints.count_ones() as usize;
        for (colour, joint) in colours.iter_mut().zip(ones(self.joints)) {
            *colour = u32::from(self.names[joint]) << HASH_BITS | hashes[joint] >> (32 - HASH_BITS);
        }
        let (mut seen, mut repeated) = (0_u32, 0_u32);
        for (colour, joint) in colours.iter().zip(ones(self.joints)) {
            let below =
                |colours: &[u32]| colours.iter().map(|other| u32::from(other < colour)).sum();
            let earlier: u32 = if count <= 8 { below(&colours[..8]) } else { below(&colours) };
            self.names[joint] = earlier as Joint + 1;
            repeated |= seen & 2 << earlier;
            seen |= 2 << earlier;
        }
        let first = repeated.trailing_zeros() as Joint;
        self.tied = if repeated == 0 { 0 } else { self.class(first) };
    }

    #[inline]
    fn class(&self, name: Joint) -> u32 {
        ones(self.joints).map(|joint| u32::from(self.names[joint] == name) << joint).sum()
    }

    #[inline]
    fn sort_into(&self, segments: &Segments, codes: &mut [Code; MOST_SEGMENTS]) {
        // An insertion sort with no branch on the data.
        for (count, &segment) in segments.all().iter().enumerate() {
            let mut carried = self.code(segment);
            for code in &mut codes[..count] {
                (*code, carried) = (carried.min(*code), carried.max(*code));
            }
            codes[count] = carried;
        }
    }
}

impl Partition for Naming<'_> {
    type Form = Form;
    type Choices = Ones;

    #[inline]
    fn choices(&self) -> Ones {
        ones(self.tied)
    }

    fn single_out(&self, vertex: usize) -> Self {
        let mut naming = *self;
        ones(self.tied & !(1 << vertex)).for_each(|joint| naming.names[joint] += 1);
        naming.refine();
        naming
    }

    #[inline]
    fn form(&self) -> Form {
        let Structure { arcs, intervals, closed } = self.structure;
        let mut form = Form {
            closed: *closed,
            width: u32::BITS - self.joints.count_ones().leading_zeros(),
            counts: [arcs.all().len(), intervals.all().len()],
            codes: [[0; MOST_SEGMENTS]; 2],
        };
        self.sort_into(arcs, &mut form.codes[0]);
        self.sort_into(intervals, &mut form.codes[1]);
        form
    }
}

/// The order of the joints depends on this function, so it is part of the key's version.
#[inline]
fn scramble(seen: u32) -> u32 {
    let once = seen.wrapping_mul(0x9e37_79b1);
    once.wrapping_mul(once >> 15 | 1)
}
