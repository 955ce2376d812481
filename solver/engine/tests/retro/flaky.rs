//! A storage that can crash, and that then loses some of what was not synced.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use perebor_engine::Control;
use perebor_engine::storage::{Storage, StorageError};

type Blobs = BTreeMap<Vec<u8>, Vec<u8>>;
/// A name, and its blob if it has one.
type Entry = (Vec<u8>, Option<Vec<u8>>);

/// What happens after a given number of writes.
#[derive(Clone)]
pub enum Fate {
    Crash,
    Stop(Arc<Control>),
}

#[derive(Default)]
pub struct Flaky {
    state: Mutex<State>,
    fuse: Mutex<Option<(Arc<AtomicI64>, Fate)>>,
    pub free_bytes: Option<u64>,
}

#[derive(Default)]
struct State {
    blobs: Blobs,
    /// For each write since the last sync, the blobs that it replaced.
    undo: Vec<Vec<Entry>>,
    writes: u64,
    syncs: u64,
}

impl Flaky {
    pub fn several(count: usize) -> Vec<Self> {
        (0..count).map(|_| Self::default()).collect()
    }

    /// The storages meet their fate after this many writes between them.
    pub fn doom(stores: &[Self], writes: u64, fate: &Fate) {
        let fuse = Arc::new(AtomicI64::new(writes as i64));
        stores
            .iter()
            .for_each(|store| *store.fuse.lock().unwrap() = Some((fuse.clone(), fate.clone())));
    }

    /// Loses some of the last writes that were not synced, and works again.
    pub fn reboot(&self, random: &mut fastrand::Rng) {
        let State { blobs, undo, .. } = &mut *self.state.lock().unwrap();
        let kept = if random.bool() { 0 } else { random.usize(..=undo.len()) };
        for (name, blob) in undo.drain(kept..).rev().flatten() {
            match blob {
                Some(blob) => blobs.insert(name, blob),
                None => blobs.remove(&name),
            };
        }
        undo.clear();
        *self.fuse.lock().unwrap() = None;
    }

    pub fn blobs(&self) -> Blobs {
        self.state.lock().unwrap().blobs.clone()
    }

    pub fn holding(blobs: Blobs) -> Self {
        Self { state: Mutex::new(State { blobs, ..State::default() }), ..Self::default() }
    }

    pub fn writes(&self) -> u64 {
        self.state.lock().unwrap().writes
    }

    pub fn syncs(&self) -> u64 {
        self.state.lock().unwrap().syncs
    }

    fn write(&self, change: impl FnOnce(&mut State)) -> Result<(), StorageError> {
        match &*self.fuse.lock().unwrap() {
            Some((fuse, _)) if fuse.fetch_sub(1, Relaxed) > 0 => {}
            Some((_, Fate::Crash)) => return Err(StorageError::Failed("crash".into())),
            Some((_, Fate::Stop(control))) => control.stop(),
            None => {}
        }
        let mut state = self.state.lock().unwrap();
        state.writes += 1;
        change(&mut state);
        Ok(())
    }
}

impl Storage for Flaky {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.state.lock().unwrap().blobs.get(name).cloned())
    }

    fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError> {
        self.write(|state| {
            let before = state.blobs.insert(name.to_vec(), blob.to_vec());
            state.undo.push(vec![(name.to_vec(), before)]);
        })
    }

    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
        let blobs = &self.state.lock().unwrap().blobs;
        let names = blobs.range(prefix.to_vec()..).map(|(name, _)| name);
        Ok(names.take_while(|name| name.starts_with(prefix)).cloned().collect())
    }

    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
        let names = self.names(prefix)?;
        self.write(|state| {
            let removed = names.into_iter().map(|name| (name.clone(), state.blobs.remove(&name)));
            state.undo.push(removed.collect());
        })
    }

    fn sync(&self) -> Result<(), StorageError> {
        self.write(|state| {
            state.undo.clear();
            state.syncs += 1;
        })
    }

    fn free_bytes(&self) -> Option<u64> {
        self.free_bytes
    }
}
