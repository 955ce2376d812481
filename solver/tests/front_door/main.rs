//! The library as its users see it.

mod explaining;
mod guesses;
mod listing;
mod many_questions;
mod notation;
mod outside_game;
mod pairings;
mod questions;
mod ring;
mod symmetry;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use perebor_solver::storage::{KeySpaces, MemoryStorage, Storage, StorageError};
use perebor_solver::{Catalog, Position, Settings, Setup};

fn one_thread() -> Settings {
    Settings::default().threads(1).memory(256 << 20)
}

fn typed(game: &str, position: &str) -> Position {
    Catalog::BUILT_IN.open(&Setup::position(game, position)).unwrap()
}

/// Every built-in game, some under several options.
fn small_starts() -> impl Iterator<Item = Position> {
    let starts = [
        ("black", "3x3", ""),
        ("black", "2x3", "--option goal=none"),
        ("boxes", "2x3", ""),
        ("chocolate", "4x6", ""),
        ("circle", "5", ""),
        ("colouring", "3x3", ""),
        ("colouring", "4x2", "--misere"),
        ("colouring", "2x4", ""),
        ("cram", "3x3", ""),
        ("hackenbush", "2x2", ""),
        ("hip", "2x3", ""),
        ("nim", "2+3+2", ""),
        ("nim", "2+3+2", "--option take=2"),
        ("polylines", "4x4", ""),
        ("quad", "2x3", ""),
        ("quad", "2x3", "--upright"),
        ("rectangles", "1+2", ""),
        ("slither", "2x3", ""),
        ("snake", "3x4", ""),
        ("sprouts", "1", ""),
        ("squares", "3x4", ""),
        ("tactix", "2x3", ""),
    ];
    starts.into_iter().map(|(game, size, options)| {
        let setup = Setup { options: options.parse().unwrap(), ..Setup::size(game, size) };
        Catalog::BUILT_IN.open(&setup).unwrap()
    })
}

/// A store that outlives its solvers.
#[derive(Clone, Default)]
struct MemoryStore(Arc<Mutex<HashMap<String, Arc<MemoryStorage>>>>);

impl KeySpaces for MemoryStore {
    fn storage(&self, key_space: &str) -> Result<Arc<dyn Storage>, StorageError> {
        Ok(self.0.lock().unwrap().entry(key_space.to_owned()).or_default().clone())
    }
}
