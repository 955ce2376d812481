//! Carrying keys to the owners of their shards, and values back.
//!
//! A message of keys is a row of segments, in little-endian words:
//!
//! ```text
//! segment = (words:32 records:24 shard:8), then that many words of records
//! ```
//!
//! The reply is a 16-bit value for each record, in order.

use std::ops::Range;
use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use perebor_game::Value;
use rayon::prelude::*;

use super::keys::{Record, records};
use crate::peers::PeerError;
use crate::retro::Result;
use crate::retro::crew::{Crew, SHARDS, Shard};

/// Stands for no answer. No position has this value, since it could not be negated.
const ABSENT: i16 = i16::MIN;
/// Fewer words than this are not worth waking another thread for.
const WORTH_SHARING: usize = 1 << 12;

/// Records in order of shard, with room for an answer to each.
#[derive(Default)]
pub(super) struct Parcel {
    list: Vec<u64>,
    segments: Vec<Segment>,
    answers: Vec<Answer>,
    /// Where each record of the original list went.
    places: Vec<u32>,
}

struct Segment {
    shard: Shard,
    words: Range<usize>,
    records: Range<usize>,
}

pub(super) struct Answer(AtomicI16);

impl Answer {
    pub fn give(&self, value: Value) {
        self.0.store(value.0, Relaxed);
    }
}

/// The records of one parcel for one shard.
pub(super) struct Bundle<'a> {
    pub shard: Shard,
    pub list: &'a [u64],
    pub answers: &'a [Answer],
}

impl Parcel {
    /// Takes a list of records, by a counting sort.
    pub fn fill(&mut self, list: &[u64], shard_of: impl Fn(Record) -> Shard) {
        let mut next = [(0, 0); SHARDS];
        self.places.clear();
        for record in records(list) {
            let shard = shard_of(record);
            let (words, count) = &mut next[shard.index()];
            (*words, *count) = (*words + record.words(), *count + 1);
            self.places.push(shard.0.into());
        }
        self.segments.clear();
        let mut end = (0, 0);
        for (shard, next) in Shard::all().zip(&mut next).filter(|(_, sizes)| sizes.1 > 0) {
            let start = end;
            end = (start.0 + next.0, start.1 + next.1);
            self.segments.push(Segment { shard, words: start.0..end.0, records: start.1..end.1 });
            *next = start;
        }
        self.list.resize(list.len(), 0);
        let mut words = list.iter();
        for (record, place) in records(list).zip(&mut self.places) {
            let (at, number) = &mut next[*place as usize];
            for (copy, word) in self.list[*at..*at + record.words()].iter_mut().zip(&mut words) {
                *copy = *word;
            }
            *place = *number as u32;
            (*at, *number) = (*at + record.words(), *number + 1);
        }
        self.blank_answers(end.1);
    }

    /// The answer for a record, by its number in the original list.
    #[inline]
    pub fn answer(&self, record: u32) -> Option<Value> {
        let answer = self.answers[self.places[record as usize] as usize].0.load(Relaxed);
        (answer != ABSENT).then_some(Value(answer))
    }

    fn blank_answers(&mut self, count: usize) {
        self.answers.clear();
        self.answers.resize_with(count, || Answer(AtomicI16::new(ABSENT)));
    }

    fn bundles(&self) -> impl Iterator<Item = Bundle<'_>> {
        self.segments.iter().map(|segment| Bundle {
            shard: segment.shard,
            list: &self.list[segment.words.clone()],
            answers: &self.answers[segment.records.clone()],
        })
    }

    fn parse(message: &[u8]) -> Option<Self> {
        let (words, []) = message.as_chunks() else { return None };
        let list = words.iter().map(|&word| u64::from_le_bytes(word)).collect();
        let mut parcel = Self { list, ..Self::default() };
        let (mut at, mut count) = (0, 0);
        while let Some(&header) = parcel.list.get(at) {
            let words = at + 1..at + 1 + (header >> 32) as usize;
            let records = count..count + (header as u32 >> 8) as usize;
            (at, count) = (words.end, records.end);
            parcel.segments.push(Segment { shard: Shard(header as u8), words, records });
        }
        (at == parcel.list.len() && count <= at).then(|| {
            parcel.blank_answers(count);
            parcel
        })
    }
}

/// One round of post, on one rank.
pub(super) struct Delivery<'a> {
    crew: &'a Crew<'a>,
    sent: Vec<&'a Parcel>,
    /// By the rank of the sender.
    received: Vec<Parcel>,
}

impl<'a> Delivery<'a> {
    /// Collective. The records of this rank's own shards stay where they are.
    pub fn make(crew: &'a Crew, sent: Vec<&'a Parcel>) -> Result<Self> {
        let mut delivery = Self { crew, sent, received: Vec::new() };
        if crew.size == 1 {
            return Ok(delivery);
        }
        let write = |rank| {
            let words: usize = delivery.sent_to(rank).map(|bundle| 1 + bundle.list.len()).sum();
            let mut message = Vec::with_capacity(words * size_of::<u64>() + 1);
            for Bundle { shard, list, answers } in delivery.sent_to(rank) {
                let header = (list.len() as u64) << 32 | (answers.len() as u64) << 8;
                message.extend((header | u64::from(shard.0)).to_le_bytes());
                message.extend(list.iter().flat_map(|word| word.to_le_bytes()));
            }
            message
        };
        let incoming = crew.exchange((0..crew.size).map(write).collect())?;
        for (rank, message) in incoming.into_iter().enumerate() {
            delivery.received.push(Parcel::parse(&message).ok_or(PeerError::Malformed(rank))?);
        }
        Ok(delivery)
    }

    fn sent_to(&self, rank: usize) -> impl Iterator<Item = Bundle<'a>> {
        let (crew, is_other) = (self.crew, rank != self.crew.rank);
        let parcels = self.sent.iter().filter(move |_| is_other);
        parcels.flat_map(|parcel| parcel.bundles()).filter(move |b| crew.owner(b.shard) == rank)
    }

    /// Calls `work` in parallel, once for each shard of this rank that has records.
    pub fn for_each_shard(&self, work: &(dyn Fn(&[Bundle]) -> Result<()> + Sync)) -> Result<()> {
        let parcels = self.sent.iter().copied().chain(&self.received);
        let mut bundles: Vec<_> = parcels.flat_map(Parcel::bundles).collect();
        bundles.retain(|bundle| self.crew.owns(bundle.shard));
        bundles.sort_by_key(|bundle| bundle.shard);
        let mut shards = bundles.chunk_by(|one, other| one.shard == other.shard);
        if bundles.iter().map(|bundle| bundle.list.len()).sum::<usize>() < WORTH_SHARING {
            return shards.try_for_each(work);
        }
        shards.collect::<Vec<_>>().into_par_iter().with_max_len(1).try_for_each(work)
    }

    /// Collective. Returns the answers to the parcels that they are for.
    pub fn reply(self) -> Result<()> {
        if self.crew.size == 1 {
            return Ok(());
        }
        let write = |parcel: &Parcel| -> Vec<u8> {
            parcel.answers.iter().flat_map(|answer| answer.0.load(Relaxed).to_le_bytes()).collect()
        };
        let replies = self.crew.exchange(self.received.iter().map(write).collect())?;
        for (rank, reply) in replies.iter().enumerate() {
            let mut values = reply.as_chunks().0.iter();
            for answer in self.sent_to(rank).flat_map(|bundle| bundle.answers) {
                let value = values.next().ok_or(PeerError::Malformed(rank))?;
                answer.give(Value(i16::from_le_bytes(*value)));
            }
        }
        Ok(())
    }
}
