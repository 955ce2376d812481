//! Reading the blocks of a sweep, from this rank's store or from their owners.

use std::sync::Arc;

use foldhash::HashMap;
use perebor_game::Value;
use rayon::prelude::*;

use super::layout::Layout;
use crate::peers::PeerError;
use crate::retro::cache::{Address, Cache};
use crate::retro::crew::Crew;
use crate::retro::wire::Writer;
use crate::retro::{Result, blob};
use crate::storage::{Storage, StorageError};

/// The bytes of a block, or none if the store lacks it.
pub(in crate::retro) type Block = Vec<u8>;

pub(in crate::retro) struct Table<'a> {
    pub storage: &'a dyn Storage,
    pub layout: Layout,
    pub cache: Arc<Cache<Block>>,
    /// Tells this table's blocks from the others in the cache.
    pub number: usize,
}

impl Table<'_> {
    /// The value of a subset, if this store has it.
    pub fn value(&self, subset: u64) -> Result<Option<Value>, StorageError> {
        let Some((block, place)) = self.layout.locate(subset) else { return Ok(None) };
        Ok(self.block(block)?.get(place).map(|&byte| self.layout.value(subset, byte)))
    }

    /// Collective. The values of this rank's subsets, from their owners.
    pub fn ask(&self, crew: &Crew, subsets: &[u64]) -> Result<Vec<Option<Value>>> {
        let owner = |subset| {
            let block = self.layout.locate(subset).map_or(0, |(block, _)| block);
            crew.owner(self.layout.shard_of(block))
        };
        let mut questions = crew.envelopes();
        subsets.iter().for_each(|&subset| questions[owner(subset)].number(subset));
        let mut replies = crew.envelopes();
        let asked = crew.trade(questions, |reader| reader.rest(|reader| reader.number()))?;
        for (subsets, reply) in asked.into_iter().zip(&mut replies) {
            for subset in subsets {
                let value = self.value(subset)?;
                reply.count(value.iter().len());
                value.into_iter().for_each(|value| reply.value(value));
            }
        }
        let mut replies = crew.trade(replies, |reader| {
            Some(reader.rest(|reader| Some(reader.list(|r| r.value())?.pop()))?.into_iter())
        })?;
        let next = |rank: usize| replies[rank].next().ok_or(PeerError::Malformed(rank).into());
        subsets.iter().map(|&subset| owner(subset)).map(next).collect()
    }

    pub(super) fn keep(&self, block: u64, bytes: Block) -> Arc<Block> {
        let size = bytes.capacity();
        self.cache.insert(self.address(block), bytes, size)
    }

    fn address(&self, block: u64) -> Address {
        Address { table: self.number, block }
    }

    fn block(&self, block: u64) -> Result<Arc<Block>, StorageError> {
        if let Some(bytes) = self.cache.get(self.address(block)) {
            return Ok(bytes);
        }
        let name = self.layout.name(block);
        let bytes = blob::read(self.storage, &name)?;
        if bytes.as_ref().is_some_and(|bytes| bytes.len() != self.layout.block_bytes()) {
            return Err(blob::damaged(&name, "has the wrong length"));
        }
        Ok(self.keep(block, bytes.unwrap_or_default()))
    }

    fn required(&self, block: u64) -> Result<Arc<Block>, StorageError> {
        let bytes = self.block(block)?;
        if bytes.is_empty() { Err(blob::missing(&self.layout.name(block))) } else { Ok(bytes) }
    }

    /// Collective. Brings finished blocks into memory, wherever they are.
    pub(super) fn fetch(&self, crew: &Crew, blocks: Vec<u64>) -> Result<HashMap<u64, Arc<Block>>> {
        let mut fetched = HashMap::default();
        let mut wanted = vec![Vec::new(); crew.size];
        for block in blocks {
            match self.cache.get(self.address(block)) {
                Some(bytes) => drop(fetched.insert(block, bytes)),
                None => wanted[crew.owner(self.layout.shard_of(block))].push(block),
            }
        }
        let own = std::mem::take(&mut wanted[crew.rank]);
        let own = own.into_par_iter().map(|block| Ok((block, self.required(block)?)));
        fetched.extend(own.collect::<Result<Vec<_>>>()?);

        let mut requests = crew.envelopes();
        requests.iter_mut().zip(&wanted).for_each(|(request, blocks)| request.numbers(blocks));
        let requests = crew.trade(requests, |reader| reader.list(|reader| reader.number()))?;
        let block_bytes = self.layout.block_bytes();
        let serve = |blocks: Vec<u64>| -> Result<Vec<u8>> {
            let mut message = Vec::with_capacity(blocks.len() * block_bytes + 1);
            for block in blocks {
                message.extend_from_slice(&self.required(block)?);
            }
            Ok(message)
        };
        let replies = crew.exchange(requests.into_par_iter().map(serve).collect::<Result<_>>()?)?;
        for (rank, (reply, blocks)) in replies.into_iter().zip(wanted).enumerate() {
            if reply.len() != blocks.len() * block_bytes {
                return Err(PeerError::Malformed(rank).into());
            }
            for (block, bytes) in blocks.into_iter().zip(reply.chunks(block_bytes)) {
                fetched.insert(block, self.keep(block, bytes.to_vec()));
            }
        }
        Ok(fetched)
    }
}
