//! A store as its users see it.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use perebor_engine::Control;
use perebor_engine::storage::{KeySpaces, Storage, StorageError};

use crate::database::Database;
use crate::error::{InStore, Result, StoreError};
use crate::lock::{self, Writer};
use crate::repair::{self, Repaired};
use crate::run::{Run, RunId, Task};
use crate::space::{self, Space, SpaceUsage};
use crate::{compaction, health, keys, record};

/// A cheap handle on an open store, which closes when the last handle and [`Space`] are dropped.
#[derive(Clone)]
pub struct Store {
    database: Arc<Database>,
}

/// What [`Store::drop_game`] removed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    pub spaces: Vec<SpaceUsage>,
    pub runs: Vec<Run>,
}

impl Store {
    /// Opens the store in `folder` as its one writer, creating it if the folder is absent or empty.
    /// Its buffers and caches stay within `memory_budget` bytes.
    pub fn open(folder: impl AsRef<Path>, memory_budget: u64) -> Result<Self> {
        Ok(Self { database: Arc::new(Database::open(folder.as_ref(), memory_budget)?) })
    }

    /// A store in a new folder under `parent`, removed when it closes. Syncing it does nothing.
    pub fn temporary(parent: impl AsRef<Path>, memory_budget: u64) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("perebor-spill-").tempdir_in(&parent);
        let folder = folder.in_store(parent.as_ref())?;
        let mut database = Database::open(folder.path(), memory_budget)?;
        database.temporary = Some(folder);
        Ok(Self { database: Arc::new(database) })
    }

    /// Opens a store for reading, even beside its writer, and never changes the folder.
    ///
    /// It shows at least what had been synced by now. It moves on to a later state only if the
    /// writer deletes a file that it needs, or if the process reads more stores than it can keep
    /// open.
    pub fn inspect(folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { database: Arc::new(Database::inspect(folder.as_ref())?) })
    }

    /// Makes the store in `folder` sound, as its one writer, and keeps every sound blob and run.
    /// A stop gives `None` and changes nothing. After a kill, the same call starts again or finishes.
    pub fn repair(
        folder: impl AsRef<Path>,
        memory_budget: u64,
        control: &Control,
    ) -> Result<Option<Repaired>> {
        repair::repair(folder.as_ref(), memory_budget, control)
    }

    /// Reads every blob, and says what is wrong with the first few that are damaged. A stop gives
    /// `None`.
    pub fn find_damage(&self, control: &Control) -> Result<Option<Vec<String>>> {
        health::faults(&self.database, control)
    }

    /// The damage that a writer has met since the last repair.
    pub fn noted_damage(&self) -> Option<String> {
        self.database.folder.noted_damage()
    }

    /// The folder, as an absolute path.
    pub fn path(&self) -> &Path {
        self.database.path()
    }

    /// A key space such as `nim/v1/misere`. The first segment of its name is the game.
    pub fn space(&self, name: &str) -> Space {
        Space { database: Arc::clone(&self.database), name: name.into() }
    }

    /// The key spaces that hold something, in the order of their names.
    pub fn spaces(&self) -> Result<Vec<SpaceUsage>> {
        let count = |spaces: &mut Vec<SpaceUsage>, key: &[u8], length: &[u8]| {
            let (name, bytes) = (keys::space_of(key)?, keys::number(length)?);
            match spaces.last_mut().filter(|space| space.name == name) {
                Some(space) => (space.blobs, space.bytes) = (space.blobs + 1, space.bytes + bytes),
                None => spaces.push(SpaceUsage { name: name.to_owned(), blobs: 1, bytes }),
            }
            Some(())
        };
        let mut spaces = self.database.scan(&[keys::NAMES], count)?;
        spaces.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(spaces)
    }

    /// The size of all files, with what [`compact`](Self::compact) would free.
    pub fn bytes_on_disk(&self) -> Result<u64> {
        self.database.folder.bytes_on_disk()
    }

    /// Makes every earlier write durable, in all key spaces.
    pub fn sync(&self) -> Result<()> {
        self.database.commit()
    }

    /// All runs, but for those whose tasks only a later version understands.
    pub fn runs(&self) -> Result<Vec<Run>> {
        self.database.scan(&[keys::RUNS], |runs: &mut Vec<Run>, key, value| {
            let task = record::decode_task(&key[1..])?;
            if run_key(&task) == key {
                runs.push(record::decode_run(task, value)?);
            }
            Some(())
        })
    }

    pub fn run(&self, task: &Task) -> Result<Option<Run>> {
        let Some(bytes) = self.database.get(&self.exact_key(task)?)? else { return Ok(None) };
        let run = record::decode_run(task.clone(), &bytes);
        run.map(Some).ok_or_else(|| self.database.unreadable_record())
    }

    /// Saves the record of a run, and syncs it together with every earlier write.
    pub fn put_run(&self, run: &Run) -> Result<()> {
        self.write_run(run)?;
        self.sync()
    }

    /// Tells readers which run this writer is working on.
    pub fn announce(&self, run: Option<RunId>) -> Result<()> {
        self.database.announce(run)
    }

    /// The process that has the store open for writing at this moment, if any.
    pub fn writer(&self) -> Option<Writer> {
        lock::writer(&self.database.folder)
    }

    /// Fails if a run here and a run in `other` give one position different values.
    pub fn check_runs_agree(&self, other: &Store) -> Result<()> {
        Self::check_all_runs_agree(&[self, other])
    }

    /// The same for any two of these stores.
    pub fn check_all_runs_agree(stores: &[&Store]) -> Result<()> {
        // For each position, one run of each outcome, with the index of its store.
        let mut seen: HashMap<String, Vec<(usize, Run)>> = HashMap::new();
        for (index, store) in stores.iter().enumerate() {
            for run in store.runs()? {
                let (Task::Solve(question), Some(answer)) = (&run.task, &run.answer) else {
                    continue;
                };
                let setup = question.setup.to_string();
                let earlier = seen.entry(setup.clone()).or_default();
                let clashes =
                    |(at, it): &&(usize, Run)| *at != index && it.contradiction(&run).is_some();
                if let Some(&(at, _)) = earlier.iter().find(clashes) {
                    let (path, other) = (stores[at].path().to_owned(), store.path().to_owned());
                    return Err(StoreError::Contradiction { path, other, setup });
                }
                let outcome = |run: &Run| run.answer.as_ref().map(|answer| answer.outcome);
                if earlier.iter().all(|(_, it)| outcome(it) != Some(answer.outcome)) {
                    earlier.push((index, run));
                }
            }
        }
        Ok(())
    }

    /// Takes over the runs of `other` that are new here or further on, and counts them.
    /// If the stores contradict each other, it takes none. Doing it twice changes nothing.
    pub fn merge_runs(&self, other: &Store) -> Result<u64> {
        self.check_runs_agree(other)?;
        let advance = |run: &Run| (run.state, run.nodes, run.cpu_time);
        let mut taken = 0;
        for theirs in other.runs()? {
            if self.run(&theirs.task)?.is_none_or(|ours| advance(&ours) < advance(&theirs)) {
                self.write_run(&theirs)?;
                taken += 1;
            }
        }
        self.sync().map(|()| taken)
    }

    /// Removes all key spaces and runs of a game in one step. Files that they share with other
    /// games shrink only at the next [`compact`](Self::compact).
    pub fn drop_game(&self, game: &str) -> Result<Dropped> {
        let (mut spaces, mut runs) = (self.spaces()?, self.runs()?);
        spaces.retain(|space| space.game() == game);
        runs.retain(|run| run.task.game() == game);
        self.database.write(0, |batch| {
            spaces.iter().for_each(|usage| space::remove_in(batch, &usage.name, b""));
            runs.iter().for_each(|run| batch.delete(run_key(&run.task)));
        })?;
        self.sync()?;
        for space in &spaces {
            self.database.reclaim(&keys::in_space(keys::BLOBS, &space.name, b""))?;
        }
        Ok(Dropped { spaces, runs })
    }

    /// Frees the room of everything removed or overwritten, and joins small files. It needs some
    /// room to work in: 256 MiB, or more for a store of very many small blobs.
    pub fn compact(&self) -> Result<()> {
        compaction::compact(&self.database, &Control::default()).map(drop)
    }

    /// The same, and says whether it finished. After a stop, no handle can write until the store is
    /// opened again, and then this goes on where it was.
    pub fn compact_until_stopped(self, control: &Control) -> Result<bool> {
        compaction::compact(&self.database, control)
    }

    /// Saves the record of a run, which the next sync makes durable.
    #[doc(hidden)]
    pub fn write_run(&self, run: &Run) -> Result<()> {
        let (key, bytes) = (self.exact_key(&run.task)?, record::encode_run(run));
        if record::decode_run(run.task.clone(), &bytes).is_none() {
            return Err(StoreError::failed(self.path(), "the record of the run is too long"));
        }
        self.database.write(bytes.len(), |batch| batch.put(&key, &bytes))
    }

    /// Refuses a task that its key does not spell in full, which could get another's answer.
    fn exact_key(&self, task: &Task) -> Result<Vec<u8>> {
        let key = run_key(task);
        if record::decode_task(&key[1..]).as_ref() != Some(task) {
            let detail = "the question is too long, or has an option that cannot be recorded";
            return Err(StoreError::failed(self.path(), detail));
        }
        Ok(key)
    }
}

impl KeySpaces for Store {
    fn storage(&self, key_space: &str) -> std::result::Result<Arc<dyn Storage>, StorageError> {
        Ok(Arc::new(self.space(key_space)))
    }
}

fn run_key(task: &Task) -> Vec<u8> {
    [vec![keys::RUNS], record::encode_task(task)].concat()
}

impl fmt::Debug for Store {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Store({:?})", self.path())
    }
}
