//! The folder of tables on disk. Several processes may work on it at once.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use perebor_solver::puzzle::Entry;

use super::certificate::Workplace;
use super::exports;
use super::row::Row;
use super::sheet::Sheet;
use crate::failure::Failure;
use crate::files::{Staged, cannot_write, read_file};
use crate::registry::Registry;

#[derive(Clone, Copy)]
pub(super) struct Folder<'a> {
    pub(super) path: &'a Path,
    pub(super) games: Registry<'a>,
}

/// News of one entry.
pub(super) struct Update {
    pub(super) row: Row,
    /// Where the row's certificate waits, if it has one.
    pub(super) workplace: Option<Workplace>,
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
    pub(super) fn sheet(&self, game: &Entry) -> Result<Option<Sheet>, String> {
        let path = self.csv_path(game);
        let refuse = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let bytes = read_file(&path).map_err(|error| refuse(&error))?;
        bytes.map(|bytes| Sheet::read(*game, &bytes).map_err(|error| refuse(&error))).transpose()
    }

    /// Keeps other processes from publishing, until the result is dropped. A filesystem without
    /// locks, as on some clusters, is no reason to refuse.
    pub(super) fn lock(path: &Path) -> Option<File> {
        File::open(path).ok().filter(|folder| folder.lock().is_ok())
    }

    /// Merges news into a game's table as it is now on disk, and brings every export up to date.
    pub(super) fn publish(&self, game: &Entry, updates: Vec<Update>) -> Result<(), Failure> {
        let _lock = Self::lock(self.path);
        let mut sheets = Vec::new();
        let mut staged = Staged::default();
        for entry in self.games.0 {
            let is_ours = entry.about.name == game.about.name;
            let Some(mut sheet) =
                self.sound_sheet(entry)?.or_else(|| is_ours.then(|| Sheet::new(*entry)))
            else {
                continue;
            };
            if is_ours {
                for update in &updates {
                    if merge(&mut sheet, &update.row) {
                        staged
                            .certificates
                            .extend(update.workplace.iter().map(Workplace::promotion));
                    }
                }
                staged.write(self.csv_path(entry), &sheet.to_csv())?;
            }
            sheets.push(sheet);
        }
        let exports = exports::all(self.path, &sheets);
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
    pub(super) fn sound_sheet(&self, game: &Entry) -> Result<Option<Sheet>, Failure> {
        let refuse =
            |cause: String| Failure::usage(format!("{cause}; mend that file or move it away"));
        let sheet = self.sheet(game).map_err(refuse)?;
        for row in sheet.iter().flat_map(|sheet| sheet.rows.values()) {
            row.check().map_err(|flaw| {
                refuse(format!(
                    "{}: {}: {flaw}",
                    self.csv_path(game).display(),
                    row.title(game.about.name)
                ))
            })?;
        }
        Ok(sheet)
    }
}

/// Enters a row unless the table already says more, and tells whether it did.
fn merge(sheet: &mut Sheet, row: &Row) -> bool {
    let is_taken = sheet.rows.get(&row.key()).is_none_or(|held| row.says_as_much_as(held));
    if is_taken {
        sheet.rows.insert(row.key(), row.clone());
    }
    is_taken
}
