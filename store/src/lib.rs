//! The durable store of perebor: blobs in key spaces, and a record of each run, on RocksDB.
//!
//! `docs/store-format.md` describes the layout and what survives a crash.
//!
//! ```
//! use perebor_engine::storage::Storage;
//! use perebor_store::Store;
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::open(folder.path(), 16 << 20)?;
//! let space = store.space("nim/v1");
//! space.put(b"facts/0", b"packed records")?;
//! space.sync()?;
//!
//! let reader = Store::inspect(folder.path())?;
//! assert_eq!(reader.space("nim/v1").names(b"facts/")?, [b"facts/0"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod blob_file;
mod compaction;
mod database;
mod error;
mod folder;
mod health;
mod keys;
mod lock;
mod reader;
mod record;
mod repair;
mod run;
mod salvage;
mod space;
mod store;
mod trickle;
mod tuning;

pub use error::StoreError;
pub use folder::FORMAT_VERSION;
pub use lock::Writer;
pub use repair::Repaired;
pub use run::{Answer, Progress, Question, Run, RunId, State, Task};
pub use space::{Space, SpaceUsage};
pub use store::{Dropped, Store};
pub use tuning::MIN_MEMORY_BUDGET;
