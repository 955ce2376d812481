//! The shuffle: keys go to the owners of their shards, and values come back.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use perebor_game::Value;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::keys::{Record, records};
use crate::peers::PeerError;
use crate::peers::codec::words;
use crate::retro::Result;
use crate::retro::lockstep::{Lockstep, SHARDS, Shard};

/// Stands for no answer. No position has this value, since it could not be negated.
const ABSENT: i16 = i16::MIN;
/// Fewer words than this are not worth waking another thread for.
const WORTH_SHARING: usize = 1 << 12;

/// Records in order of shard, with room for an answer to each.
#[derive(Default)]
pub(super) struct ShardedKeys {
    list: Vec<u64>,
    segments: Vec<Segment>,
    answers: Vec<ValueSlot>,
    /// Where each record of the original list went.
    places: Vec<u32>,
}

struct Segment {
    shard: Shard,
    words: Range<usize>,
    records: Range<usize>,
}

/// The records for one shard, between ranks.
#[derive(Serialize, Deserialize)]
struct Sent<'a> {
    shard: Shard,
    records: usize,
    #[serde(serialize_with = "words::serialize", deserialize_with = "owned_words")]
    list: Cow<'a, [u64]>,
}

fn owned_words<'de, 'a, D: serde::Deserializer<'de>>(input: D) -> Result<Cow<'a, [u64]>, D::Error> {
    words::deserialize(input).map(Cow::Owned)
}

pub(super) struct ValueSlot(AtomicI16);

impl ValueSlot {
    pub fn give(&self, value: Value) {
        self.0.store(value.0, Relaxed);
    }
}

/// The records of one list for one shard.
pub(super) struct ShardSlice<'a> {
    pub shard: Shard,
    pub list: &'a [u64],
    pub answers: &'a [ValueSlot],
}

impl ShardedKeys {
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
        self.answers.resize_with(count, || ValueSlot(AtomicI16::new(ABSENT)));
    }

    fn slices(&self) -> impl Iterator<Item = ShardSlice<'_>> {
        self.segments.iter().map(|segment| ShardSlice {
            shard: segment.shard,
            list: &self.list[segment.words.clone()],
            answers: &self.answers[segment.records.clone()],
        })
    }

    fn received(message: Vec<Sent>) -> Self {
        let list = Vec::with_capacity(message.iter().map(|sent| sent.list.len()).sum());
        let (mut sharded, mut count) = (Self { list, ..Self::default() }, 0);
        for Sent { shard, records, list } in message {
            let words = sharded.list.len()..sharded.list.len() + list.len();
            sharded.segments.push(Segment { shard, words, records: count..count + records });
            sharded.list.extend_from_slice(&list);
            count += records;
        }
        sharded.blank_answers(count);
        sharded
    }
}

/// One all-to-all exchange, on one rank.
pub(super) struct Shuffle<'a> {
    lockstep: &'a Lockstep<'a>,
    sent: Vec<&'a ShardedKeys>,
    /// By the rank of the sender.
    received: Vec<ShardedKeys>,
}

impl<'a> Shuffle<'a> {
    /// Collective. The records of this rank's own shards stay where they are.
    pub fn make(lockstep: &'a Lockstep, sent: Vec<&'a ShardedKeys>) -> Result<Self> {
        let mut shuffle = Self { lockstep, sent, received: Vec::new() };
        if lockstep.size == 1 {
            return Ok(shuffle);
        }
        let message =
            |rank| {
                Vec::from_iter(shuffle.sent_to(rank).map(|ShardSlice { shard, list, answers }| {
                    Sent { shard, records: answers.len(), list: list.into() }
                }))
            };
        let incoming = lockstep.exchange((0..lockstep.size).map(message))?;
        shuffle.received = incoming.into_iter().map(ShardedKeys::received).collect();
        Ok(shuffle)
    }

    fn sent_to(&self, rank: usize) -> impl Iterator<Item = ShardSlice<'a>> {
        let (lockstep, is_other) = (self.lockstep, rank != self.lockstep.rank);
        let lists = self.sent.iter().filter(move |_| is_other);
        lists
            .flat_map(|sharded| sharded.slices())
            .filter(move |slice| lockstep.owner(slice.shard) == rank)
    }

    /// Calls `work` in parallel, once for each shard of this rank that has records.
    pub fn for_each_shard(
        &self,
        work: &(dyn Fn(&[ShardSlice]) -> Result<()> + Sync),
    ) -> Result<()> {
        let lists = self.sent.iter().copied().chain(&self.received);
        let mut slices: Vec<_> = lists.flat_map(ShardedKeys::slices).collect();
        slices.retain(|slice| self.lockstep.owns(slice.shard));
        slices.sort_by_key(|slice| slice.shard);
        let mut shards = slices.chunk_by(|one, other| one.shard == other.shard);
        if slices.iter().map(|slice| slice.list.len()).sum::<usize>() < WORTH_SHARING {
            return shards.try_for_each(work);
        }
        shards.collect::<Vec<_>>().into_par_iter().with_max_len(1).try_for_each(work)
    }

    /// Collective. Returns the answers to the lists that they are for.
    pub fn reply(self) -> Result<()> {
        if self.lockstep.size == 1 {
            return Ok(());
        }
        let write = |sharded: &ShardedKeys| -> Vec<i16> {
            sharded.answers.iter().map(|answer| answer.0.load(Relaxed)).collect()
        };
        let replies: Vec<Vec<i16>> = self.lockstep.exchange(self.received.iter().map(write))?;
        for (rank, reply) in replies.iter().enumerate() {
            let mut values = reply.iter();
            for answer in self.sent_to(rank).flat_map(|slice| slice.answers) {
                let value = values.next().ok_or(PeerError::Malformed(rank))?;
                answer.give(Value(*value));
            }
        }
        Ok(())
    }
}
