//! Reading the blocks of a sweep, from this rank's store or from their owners.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;
use perebor_game::Value;
use rayon::prelude::*;
use serde_bytes::{ByteBuf, Bytes};

use super::layout::DenseLayout;
use crate::peers::PeerError;
use crate::retro::cache::{Address, Cache};
use crate::retro::lockstep::Lockstep;
use crate::retro::{Result, blob};
use crate::storage::{StorageError, StorageHandle};

/// The bytes of a block, or none if the store lacks it.
pub(in crate::retro) type Block = Vec<u8>;

pub(in crate::retro) struct DenseTablebase<'a> {
    pub storage: StorageHandle<'a>,
    pub layout: DenseLayout,
    pub cache: Arc<Cache<Block>>,
    /// Tells this tablebase's blocks from the others in the cache.
    pub number: usize,
}

impl DenseTablebase<'_> {
    /// The value of a subset, if this store has it.
    pub fn value(&self, subset: u64) -> Result<Option<Value>, StorageError> {
        let Some((block, place)) = self.layout.locate(subset) else { return Ok(None) };
        Ok(self.block(block)?.get(place).map(|&byte| self.layout.value(subset, byte)))
    }

    /// Collective. The values of this rank's subsets, from their owners.
    pub fn ask(&self, lockstep: &Lockstep, subsets: &[u64]) -> Result<Vec<Option<Value>>> {
        let owner = |subset| {
            let block = self.layout.locate(subset).map_or(0, |(block, _)| block);
            lockstep.owner(self.layout.shard_of(block))
        };
        let mut questions = lockstep.lists();
        subsets.iter().for_each(|&subset| questions[owner(subset)].push(subset));
        let mut replies = lockstep.lists();
        for (subsets, reply) in
            lockstep.exchange::<Vec<u64>>(questions)?.into_iter().zip(&mut replies)
        {
            for subset in subsets {
                reply.push(self.value(subset)?.map(|value| value.0));
            }
        }
        let mut replies: Vec<VecDeque<Option<i16>>> = lockstep.exchange(replies)?;
        let next = |rank: usize| {
            Ok(replies[rank].pop_front().ok_or(PeerError::Malformed(rank))?.map(Value))
        };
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
        let bytes = blob::read(&*self.storage, &name)?;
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
    pub(super) fn fetch(
        &self,
        lockstep: &Lockstep,
        blocks: Vec<u64>,
    ) -> Result<HashMap<u64, Arc<Block>>> {
        let mut fetched = HashMap::default();
        let mut wanted = lockstep.lists();
        for block in blocks {
            match self.cache.get(self.address(block)) {
                Some(bytes) => drop(fetched.insert(block, bytes)),
                None => wanted[lockstep.owner(self.layout.shard_of(block))].push(block),
            }
        }
        let own = std::mem::take(&mut wanted[lockstep.rank]);
        let own = own.into_par_iter().map(|block| Ok((block, self.required(block)?)));
        fetched.extend(own.collect::<Result<Vec<_>>>()?);

        let serve =
            |blocks: Vec<u64>| blocks.into_iter().map(|block| self.required(block)).collect();
        let served: Vec<Vec<Arc<Block>>> =
            lockstep.exchange(&wanted)?.into_par_iter().map(serve).collect::<Result<_, _>>()?;
        let replies: Vec<Vec<ByteBuf>> = lockstep.exchange(
            served
                .iter()
                .map(|blocks| Vec::from_iter(blocks.iter().map(|block| Bytes::new(block)))),
        )?;
        drop(served);
        for (rank, (reply, blocks)) in replies.into_iter().zip(wanted).enumerate() {
            let is_whole = |bytes: &ByteBuf| bytes.len() == self.layout.block_bytes();
            if reply.len() != blocks.len() || !reply.iter().all(is_whole) {
                return Err(PeerError::Malformed(rank).into());
            }
            for (block, bytes) in blocks.into_iter().zip(reply) {
                fetched.insert(block, self.keep(block, bytes.into_vec()));
            }
        }
        Ok(fetched)
    }
}
