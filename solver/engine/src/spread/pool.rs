//! The stores of all ranks, read as one.
//!
//! No rank needs to see another's files: each runs a thread that answers for its own store.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::letter::{
    BLOB_REPLIES, BLOB_REQUESTS, Letter, UNKNOWN_KIND, others, parse, read_list, wait,
};
use super::lock;
use crate::peers::{PeerError, Peers, gather};
use crate::storage::{Storage, StorageError};

/// A listing takes at most so many names from the other ranks together: from each its first,
/// which are those of its costliest facts.
const MOST_NAMES: usize = 1 << 16;

const GET: u64 = 0;
const NAMES: u64 = 1;
const CLOSE: u64 = 2;
const FOUND: u64 = 0;
const FAILED: u64 = 1;

/// Lends `work` a storage that writes to `own`, and reads from the `own` of every rank.
///
/// Collective: it returns once the `work` of every rank has.
pub fn with_pool<T>(
    peers: &Arc<dyn Peers>,
    own: &Arc<dyn Storage>,
    work: impl FnOnce(&Arc<dyn Storage>) -> T,
) -> Result<T, PeerError> {
    /// Ends the serving thread even if `work` panics.
    struct Closer<'a>(&'a dyn Peers);
    impl Drop for Closer<'_> {
        fn drop(&mut self) {
            Letter::of(CLOSE).bytes(&[]).send(self.0, self.0.rank(), BLOB_REQUESTS);
        }
    }
    let pool = Pool { peers: Arc::clone(peers), own: Arc::clone(own), leads: Mutex::default() };
    let result = std::thread::scope(|scope| {
        scope.spawn(|| serve(&**peers, &**own).unwrap_or_else(|error| panic!("{error}")));
        let _closer = Closer(&**peers);
        let result = work(&(Arc::new(pool) as Arc<dyn Storage>));
        gather(&**peers, &[]).map(|_| result)
    });
    // No request of the next pool, which may be of another key space, must reach this one.
    gather(&**peers, &[])?;
    result
}

fn serve(peers: &dyn Peers, own: &dyn Storage) -> Result<(), PeerError> {
    loop {
        let request = wait(peers, BLOB_REQUESTS, None)?;
        let (kind, name) = parse(&request, |input| Ok((input.number()?, input.block()?.to_vec())))?;
        let found = match kind {
            GET => own.get(&name).map(Vec::from_iter),
            NAMES => own
                .names(&name)
                .map(|names| names.into_iter().take(MOST_NAMES.div_ceil(peers.size())).collect()),
            _ => return Ok(()),
        };
        let reply = match found {
            Ok(items) => Letter::of(FOUND).list(&items),
            Err(error) => Letter::of(FAILED).bytes(error.to_string().as_bytes()),
        };
        reply.send(peers, request.from, BLOB_REPLIES);
    }
}

/// Whom to ask first for a blob.
#[derive(Default)]
struct Leads {
    by_name: HashMap<Vec<u8>, usize>,
    /// The name of a retrograde block ends in its shard, and a shard lies on one rank.
    by_last_byte: HashMap<Option<u8>, usize>,
}

struct Pool {
    peers: Arc<dyn Peers>,
    own: Arc<dyn Storage>,
    /// Held during a request, so that no thread takes another's reply.
    leads: Mutex<Leads>,
}

impl Pool {
    /// What each of some ranks finds.
    fn ask(
        &self,
        ranks: &[usize],
        kind: u64,
        name: &[u8],
    ) -> Result<Vec<Vec<Vec<u8>>>, StorageError> {
        let peers = &*self.peers;
        ranks
            .iter()
            .for_each(|&rank| Letter::of(kind).bytes(name).send(peers, rank, BLOB_REQUESTS));
        let reply = |&rank: &usize| {
            let content = wait(peers, BLOB_REPLIES, Some(rank)).and_then(|reply| {
                parse(&reply, |input| match input.number()? {
                    FOUND => read_list(input).map(Ok),
                    FAILED => Ok(Err(String::from_utf8_lossy(input.block()?).into_owned())),
                    _ => Err(UNKNOWN_KIND),
                })
            });
            let content = content.unwrap_or_else(|error| Err(error.to_string()));
            content.map_err(|reason| StorageError::Failed(format!("on rank {rank}, {reason}")))
        };
        // Every reply is taken even after a failure, or the next request would get it.
        ranks.iter().map(reply).collect::<Vec<_>>().into_iter().collect()
    }
}

impl Storage for Pool {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
        if let Some(blob) = self.own.get(name)? {
            return Ok(Some(blob));
        }
        let (mut leads, last_byte) = (lock(&self.leads), name.last().copied());
        let lead = leads.by_name.get(name).or_else(|| leads.by_last_byte.get(&last_byte)).copied();
        for ranks in [Vec::from_iter(lead), others(&*self.peers).collect()] {
            let mut replies = self.ask(&ranks, GET, name)?.into_iter().zip(ranks);
            if let Some((blob, rank)) =
                replies.find_map(|(mut found, rank)| Some((found.pop()?, rank)))
            {
                leads.by_last_byte.insert(last_byte, rank);
                return Ok(Some(blob));
            }
        }
        Ok(None)
    }

    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
        let mut all = BTreeSet::from_iter(self.own.names(prefix)?);
        let (mut leads, ranks) = (lock(&self.leads), Vec::from_iter(others(&*self.peers)));
        for (names, rank) in self.ask(&ranks, NAMES, prefix)?.into_iter().zip(ranks) {
            leads.by_name.extend(
                names.into_iter().filter(|name| all.insert(name.clone())).map(|name| (name, rank)),
            );
        }
        Ok(all.into_iter().collect())
    }

    fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError> {
        self.own.put(name, blob)
    }

    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
        self.own.remove(prefix)
    }

    fn sync(&self) -> Result<(), StorageError> {
        self.own.sync()
    }
}
