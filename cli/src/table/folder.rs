//! The folder of tables on disk. Several processes may work on it at once.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use perebor_solver::{Catalog, Entry};

use super::certificate::EntryLock;
use super::exports;
use super::game_table::GameTable;
use super::row::Row;
use crate::failure::Failure;
use crate::files::{Staged, cannot_write, read_file};

#[derive(Clone, Copy)]
pub(super) struct Folder<'a> {
    pub(super) path: &'a Path,
    pub(super) games: Catalog<'a>,
}

/// A new row for one entry.
pub(super) struct Update {
    pub(super) row: Row,
    /// Where the row's certificate waits, if it has one.
    pub(super) lock: Option<EntryLock>,
}

impl Folder<'_> {
    pub(super) fn csv_path(&self, game: &Entry) -> PathBuf {
        self.path.join(format!("{}.csv", game.about.name))
    }

    /// Changes whenever a game's table does.
    pub(super) fn stamp(&self, game: &Entry) -> Option<(u64, SystemTime)> {
        let file = self.csv_path(game).metadata().ok()?;
        Some((file.len(), file.modified().ok()?))
    }

    /// A game's table, if it has one. Its rows are not yet checked.
    pub(super) fn table(&self, game: &Entry) -> Result<Option<GameTable>, String> {
        let path = self.csv_path(game);
        let refuse = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let bytes = read_file(&path).map_err(|error| refuse(&error))?;
        bytes
            .map(|bytes| GameTable::read(*game, &bytes).map_err(|error| refuse(&error)))
            .transpose()
    }

    /// Merges updates into a game's table as it is now on disk, and brings every export up to date.
    pub(super) fn publish(&self, game: &Entry, updates: Vec<Update>) -> Result<(), Failure> {
        let _lock = crate::files::lock_folder(self.path);
        let mut tables = Vec::new();
        let mut staged = Staged::default();
        for entry in self.games.entries() {
            let is_ours = entry.about.name == game.about.name;
            let Some(mut table) =
                self.sound_table(entry)?.or_else(|| is_ours.then(|| GameTable::new(*entry)))
            else {
                continue;
            };
            if is_ours {
                for update in &updates {
                    if merge(&mut table, &update.row) {
                        staged.certificates.extend(update.lock.iter().map(EntryLock::promotion));
                    }
                }
                staged.write(self.csv_path(entry), &table.to_csv())?;
            }
            tables.push(table);
        }
        let exports = exports::all(self.path, &tables);
        for export in &exports {
            staged.write(self.path.join(&export.path), export.content.as_bytes())?;
        }
        staged.commit()?;
        for stale in exports::left_over(self.path, &exports) {
            fs::remove_file(&stale).map_err(|error| cannot_write(&stale, &error))?;
        }
        Ok(())
    }

    /// A table that is damaged is never written over.
    pub(super) fn sound_table(&self, game: &Entry) -> Result<Option<GameTable>, Failure> {
        let refuse =
            |cause: String| Failure::usage(format!("{cause}; mend that file or move it away"));
        let table = self.table(game).map_err(refuse)?;
        for row in table.iter().flat_map(|table| table.rows.values()) {
            row.check().map_err(|flaw| {
                refuse(format!(
                    "{}: {}: {flaw}",
                    self.csv_path(game).display(),
                    row.title(game.about.name)
                ))
            })?;
        }
        Ok(table)
    }
}

/// Enters a row unless the table already says more, and tells whether it did.
fn merge(table: &mut GameTable, row: &Row) -> bool {
    let is_taken = table.rows.get(&row.key()).is_none_or(|held| row.says_as_much_as(held));
    if is_taken {
        table.rows.insert(row.key(), row.clone());
    }
    is_taken
}
