//! The library as its users see it.

mod outside_game;
mod questions;
mod ring;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use perebor_solver::Settings;
use perebor_solver::storage::{KeySpaces, MemoryStorage, Storage, StorageError};

fn one_thread() -> Settings {
    Settings::default().threads(1).memory(256 << 20)
}

/// A store that outlives its solvers.
#[derive(Clone, Default)]
struct MemoryStore(Arc<Mutex<HashMap<String, Arc<MemoryStorage>>>>);

impl KeySpaces for MemoryStore {
    fn storage(&self, key_space: &str) -> Result<Arc<dyn Storage>, StorageError> {
        Ok(self.0.lock().unwrap().entry(key_space.to_owned()).or_default().clone())
    }
}
