//! The stores of all ranks, read as one.
//!
//! No rank needs to see another's files: each runs a thread that answers for its own store.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::channels;
use crate::lock;
use crate::peers::codec::TypedChannel;
use crate::peers::{PeerError, Peers, gather, others};
use crate::storage::{Storage, StorageError};

/// A listing takes at most so many names from the other ranks together: from each its first,
/// which are those of its costliest facts.
const MOST_NAMES: usize = 1 << 16;

const REQUESTS: TypedChannel<Request> = TypedChannel::new(channels::BLOB_REQUESTS);
/// The blob if there is one, or the names.
const REPLIES: TypedChannel<Result<Vec<ByteBuf>, String>> =
    TypedChannel::new(channels::BLOB_REPLIES);

#[derive(Serialize, Deserialize)]
enum Request {
    Get(Vec<u8>),
    Names(Vec<u8>),
    Close,
}

/// This rank's store, served to the others for as long as this lives.
pub struct RemoteStores {
    peers: Arc<dyn Peers>,
    all: Arc<dyn Storage>,
    server: Option<JoinHandle<()>>,
}

impl RemoteStores {
    pub fn open(peers: &Arc<dyn Peers>, own: &Arc<dyn Storage>) -> Self {
        let (peers, own) = (Arc::clone(peers), Arc::clone(own));
        let all = AllStores { peers: peers.clone(), own: own.clone(), holders: Mutex::default() };
        let served = Arc::clone(&peers);
        let server = std::thread::spawn(move || {
            serve(&*served, &*own).unwrap_or_else(|error| panic!("{error}"));
        });
        Self { peers, all: Arc::new(all), server: Some(server) }
    }

    /// Writes to this rank's store, and reads from those of all.
    pub fn storage(&self) -> &Arc<dyn Storage> {
        &self.all
    }

    /// Collective: serves until every rank has finished reading.
    pub fn close(self) -> Result<(), PeerError> {
        let peers = Arc::clone(&self.peers);
        gather(&*peers, &[])?;
        drop(self);
        // No request of the next session, which may be of another key space, must reach this one.
        gather(&*peers, &[]).map(drop)
    }
}

impl Drop for RemoteStores {
    fn drop(&mut self) {
        REQUESTS.send(&*self.peers, self.peers.rank(), &Request::Close);
        if let Some(Err(panic)) = self.server.take().map(JoinHandle::join)
            && !std::thread::panicking()
        {
            std::panic::resume_unwind(panic);
        }
    }
}

fn serve(peers: &dyn Peers, own: &dyn Storage) -> Result<(), PeerError> {
    loop {
        let (asker, request) = REQUESTS.wait(peers, None)?;
        let found = match request {
            Request::Get(name) => own.get(&name).map(Vec::from_iter),
            Request::Names(prefix) => own.names(&prefix),
            Request::Close => return Ok(()),
        };
        let share = MOST_NAMES.div_ceil(peers.size());
        let reply = found.map(|items| items.into_iter().take(share).map(ByteBuf::from).collect());
        REPLIES.send(peers, asker, &reply.map_err(|error| error.to_string()));
    }
}

/// Whom to ask first for a blob.
#[derive(Default)]
struct Holders {
    by_name: HashMap<Vec<u8>, usize>,
    /// The name of a retrograde block ends in its shard, and a shard lies on one rank.
    by_last_byte: HashMap<Option<u8>, usize>,
}

struct AllStores {
    peers: Arc<dyn Peers>,
    own: Arc<dyn Storage>,
    /// Held during a request, so that no thread takes another's reply.
    holders: Mutex<Holders>,
}

impl AllStores {
    /// What each of some ranks finds.
    fn ask(&self, ranks: &[usize], request: &Request) -> Result<Vec<Vec<Vec<u8>>>, StorageError> {
        let peers = &*self.peers;
        REQUESTS.send_to_each(peers, ranks.iter().copied(), request);
        let reply = |&rank: &usize| {
            REPLIES
                .wait(peers, Some(rank))
                .map_or_else(|error| Err(error.to_string()), |(_, reply)| reply)
                .map(|items| items.into_iter().map(ByteBuf::into_vec).collect())
                .map_err(|reason| StorageError::Failed(format!("on rank {rank}, {reason}")))
        };
        // Every reply is taken even after a failure, or the next request would get it.
        ranks.iter().map(reply).collect::<Vec<_>>().into_iter().collect()
    }
}

impl Storage for AllStores {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
        if let Some(blob) = self.own.get(name)? {
            return Ok(Some(blob));
        }
        let (mut holders, last_byte) = (lock(&self.holders), name.last().copied());
        let holder =
            holders.by_name.get(name).or_else(|| holders.by_last_byte.get(&last_byte)).copied();
        for ranks in [Vec::from_iter(holder), others(&*self.peers).collect()] {
            let mut replies =
                self.ask(&ranks, &Request::Get(name.to_vec()))?.into_iter().zip(ranks);
            if let Some((blob, rank)) =
                replies.find_map(|(mut found, rank)| Some((found.pop()?, rank)))
            {
                holders.by_last_byte.insert(last_byte, rank);
                return Ok(Some(blob));
            }
        }
        Ok(None)
    }

    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
        let mut all = BTreeSet::from_iter(self.own.names(prefix)?);
        let (mut holders, ranks) = (lock(&self.holders), Vec::from_iter(others(&*self.peers)));
        for (names, rank) in
            self.ask(&ranks, &Request::Names(prefix.to_vec()))?.into_iter().zip(ranks)
        {
            holders.by_name.extend(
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
