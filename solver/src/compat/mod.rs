//! The paths of earlier releases, for the programs that use them. They are hidden from the
//! documentation, and only `Entry` knows of them.

pub mod puzzle;

pub mod facts {
    pub use perebor_engine::table::{
        Ending, Journal, LoadError, Loader, NoMemory, TranspositionTable as Facts, check_agreement,
        copy_facts,
    };
}

pub mod peers {
    pub use perebor_engine::peers::{
        Alone, Channel, InProcess, Mailbox, Message, PeerError, Peers, exchange, gather,
    };
}

pub mod proof {
    pub use perebor_engine::conformance::check_certificates as check;
    pub use perebor_engine::proof::{
        ChunkSink, Obligations, PartialFile, ProofError, ProofWriter as Draft, Written, certify,
        prove,
    };
    pub use perebor_game::{Certify, Proved};
}

pub mod search {
    pub use perebor_engine::search::{Method, STACK_BYTES, Search, Searcher, Tablebase, Team};
    pub use perebor_game::Halt;
}

pub mod retro {
    use std::marker::PhantomData;

    use perebor_engine::MaybeOwned;
    pub use perebor_engine::conformance::check_retro as check;
    use perebor_engine::retro::Tablebases;
    pub use perebor_engine::retro::{
        PREFIX, RetroError, Solved, Spread, adopt_checkpoints, merge, solve,
    };
    use perebor_engine::search::Tablebase;
    use perebor_engine::storage::{Storage, StorageError};
    use perebor_game::{Game, Value};

    pub struct Tables<'a, G: Game>(Tablebases<'a>, PhantomData<G>);

    impl<'a, G: Game> Tables<'a, G> {
        pub fn open(
            game: &G,
            storage: &'a dyn Storage,
            memory: u64,
        ) -> Result<Option<Self>, StorageError> {
            let tablebases = Tablebases::open(game, MaybeOwned::Borrowed(storage), memory)?;
            Ok(tablebases.map(|tablebases| Self(tablebases, PhantomData)))
        }

        pub fn failure(&self) -> Option<StorageError> {
            self.0.failure()
        }
    }

    impl<G: Game> Tablebase<G> for Tables<'_, G> {
        fn value(&self, game: &G, position: &G::Position) -> Option<Value> {
            self.0.value(game, position)
        }
    }
}

pub mod spread {
    use std::sync::Arc;

    pub use perebor_engine::context::Statistics as Effort;
    pub use perebor_engine::distributed::DistributedError as SpreadError;
    use perebor_engine::distributed::RemoteStores;
    pub use perebor_engine::peers::{FIRST_FREE_CHANNEL, wait};
    use perebor_engine::peers::{PeerError, Peers};
    use perebor_engine::storage::Storage;

    pub fn with_pool<T>(
        peers: &Arc<dyn Peers>,
        own: &Arc<dyn Storage>,
        work: impl FnOnce(&Arc<dyn Storage>) -> T,
    ) -> Result<T, PeerError> {
        let stores = RemoteStores::open(peers, own);
        let result = work(stores.storage());
        stores.close().map(|()| result)
    }
}
