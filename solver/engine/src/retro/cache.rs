//! A bounded cache of decoded blocks.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use foldhash::fast::FixedState;

/// What an entry costs beside its contents.
const ENTRY_BYTES: usize = 192;
const LEAST_STRIPE_BYTES: usize = 8 << 20;
const MOST_STRIPES: usize = 64;

/// A block of one of the tablebases that share a cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Address {
    pub table: usize,
    pub block: u64,
}

/// Evicts at random: sweeps go round and round the same blocks, which defeats eviction by age.
pub(super) struct Cache<T> {
    stripes: Vec<Mutex<Stripe<T>>>,
    stripe_bytes: usize,
}

struct Stripe<T> {
    blocks: HashMap<Address, Arc<T>>,
    sizes: Vec<(Address, usize)>,
    bytes: usize,
    random: fastrand::Rng,
}

impl<T> Cache<T> {
    pub fn new(bytes: usize) -> Self {
        let stripes = (bytes / LEAST_STRIPE_BYTES).clamp(1, MOST_STRIPES);
        let stripe = |_| {
            let random = fastrand::Rng::with_seed(0);
            Mutex::new(Stripe { blocks: HashMap::default(), sizes: Vec::new(), bytes: 0, random })
        };
        Self { stripes: (0..stripes).map(stripe).collect(), stripe_bytes: bytes / stripes }
    }

    pub fn get(&self, address: Address) -> Option<Arc<T>> {
        self.stripe(address).blocks.get(&address).cloned()
    }

    pub fn insert(&self, address: Address, block: T, bytes: usize) -> Arc<T> {
        let (block, bytes) = (Arc::new(block), bytes + ENTRY_BYTES);
        let stripe = &mut *self.stripe(address);
        while stripe.bytes + bytes > self.stripe_bytes && !stripe.sizes.is_empty() {
            let (victim, freed) =
                stripe.sizes.swap_remove(stripe.random.usize(..stripe.sizes.len()));
            stripe.blocks.remove(&victim);
            stripe.bytes -= freed;
        }
        if stripe.blocks.insert(address, block.clone()).is_none() {
            stripe.sizes.push((address, bytes));
            stripe.bytes += bytes;
        }
        block
    }

    fn stripe(&self, address: Address) -> MutexGuard<'_, Stripe<T>> {
        let index =
            ((FixedState::default().hash_one(address) >> 32) * self.stripes.len() as u64) >> 32;
        self.stripes[index as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
