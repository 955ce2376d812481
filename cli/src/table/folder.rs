//! The folder of tables on disk. Several processes may work on it at once.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::fs;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use perebor_solver::{Catalog, Ruleset};
use serde_json::json;

use super::certificate::EntryLock;
use super::exports::{self, strategy};
use super::game_table::GameTable;
use super::kept_rules;
use super::lean_record;
use super::proof_check::ProofFile;
use super::row::Row;
use super::row_check;
use crate::failure::Failure;
use crate::files::{Staged, cannot_write, read_file};

const USUAL_ROW_BYTES: u64 = 300;
const MEMORY_PER_CSV_BYTE: u64 = 11;

/// The length of a file, and when it was last changed.
pub(super) type Stamp = (u64, SystemTime);

pub(crate) struct Folder<'a> {
    pub(crate) path: &'a Path,
    pub(super) games: Catalog<'a>,
    /// The rows that were found sound, by a hash of their cells and of their certificate's stamp,
    /// and whether each has its proof. A sweep publishes many times, and examines a row once.
    sound_rows: Mutex<HashMap<u64, bool>>,
    /// The rule files that have been read, by their game.
    rule_files: Mutex<HashMap<String, (Stamp, Ruleset)>>,
}

/// A new row for one entry.
pub(super) struct Update {
    pub(super) row: Row,
    /// Held until the row is in the table. The row's certificate, if it has one, waits there.
    pub(super) lock: Option<EntryLock>,
}

impl<'a> Folder<'a> {
    pub(crate) fn new(path: &'a Path, games: Catalog<'a>) -> Self {
        Self { path, games, sound_rows: Mutex::default(), rule_files: Mutex::default() }
    }

    pub(crate) fn csv_path(&self, game: &Ruleset) -> PathBuf {
        self.path.join(format!("{}.csv", kept_rules::stem(game)))
    }

    /// Every game that may have a table here, or why its rule file cannot be read.
    pub(super) fn rulesets(&self) -> Vec<Result<Ruleset, String>> {
        let kept = kept_rules::tabled(self.path).into_iter().map(|game| self.kept(&game));
        self.games.entries().iter().map(|&entry| Ok(entry.into())).chain(kept).collect()
    }

    /// Where the folder keeps the rule file of a set game.
    pub(crate) fn rules_path(&self, game: &str) -> PathBuf {
        self.path.join(kept_rules::path(game))
    }

    fn kept(&self, game: &str) -> Result<Ruleset, String> {
        let path = self.rules_path(game);
        let stamp = stamp(&path).filter(|_| path.is_file()).ok_or_else(|| {
            format!("{}: the rule file of the table of {game} is absent", path.display())
        })?;
        let mut read = self.rule_files.lock().unwrap_or_else(PoisonError::into_inner);
        if read.get(game).is_none_or(|(read, _)| *read != stamp) {
            let rules = Ruleset::read_as(&path, game).map_err(|error| error.to_string())?;
            read.insert(game.to_owned(), (stamp, rules));
        }
        Ok(read[game].1.clone())
    }

    /// Puts a set game's rule file in the folder, unless it contradicts the results there.
    pub(super) fn keep_rules(&self, game: &Ruleset) -> Result<(), Failure> {
        let Some(book) = game.book() else { return Ok(()) };
        let _lock = crate::files::lock_folder(self.path)?;
        let (path, has_table) = (self.rules_path(game.name()), self.csv_path(game).exists());
        let kept = if path.exists() {
            self.kept(game.name()).map_err(Failure::usage)?
        } else {
            game.clone()
        };
        if !has_table && kept.book().is_some_and(|kept| kept.text() != book.text()) {
            return Err(Failure::usage(format!(
                "{} is another rule file, and belongs to no table; move it away, or use another --out",
                path.display()
            )));
        }
        let table = self.sound_table(&kept)?.unwrap_or_else(|| GameTable::new(kept));
        let mut staged = Staged::default();
        staged.write(path, kept_rules::merged(game, book, &table)?.as_bytes())?;
        if !has_table {
            staged.write(self.csv_path(game), &table.to_csv())?;
        }
        self.rule_files.lock().unwrap_or_else(PoisonError::into_inner).remove(game.name());
        staged.commit()
    }

    /// About the memory that its tables and one export take, if a game is to have so many rows.
    pub(crate) fn memory_needed(&self, sweep: Option<(&Ruleset, usize)>) -> u64 {
        let csv_bytes = |game: &Ruleset| {
            let coming = sweep.filter(|(swept, _)| swept.name() == game.name());
            let coming = coming.map_or(0, |(_, rows)| rows as u64 * USUAL_ROW_BYTES);
            self.stamp(game).map_or(0, |(bytes, _)| bytes).max(coming)
        };
        // A sweep holds a second copy, and the rows that wait to be published.
        let copies = if sweep.is_some() { 2 } else { 1 };
        copies * MEMORY_PER_CSV_BYTE * self.rulesets().iter().flatten().map(csv_bytes).sum::<u64>()
    }

    /// Changes whenever a game's table does.
    pub(super) fn stamp(&self, game: &Ruleset) -> Option<Stamp> {
        stamp(&self.csv_path(game))
    }

    /// A game's table, if it has one. Its rows are not yet checked.
    pub(super) fn table(&self, game: &Ruleset) -> Result<Option<GameTable>, String> {
        let path = self.csv_path(game);
        let refuse = |cause: &dyn Display| format!("{}: {cause}", path.display());
        let bytes = read_file(&path).map_err(|error| refuse(&error))?;
        bytes
            .map(|bytes| GameTable::read(game.clone(), &bytes).map_err(|error| refuse(&error)))
            .transpose()
    }

    pub(super) fn checked_in_lean(&self, table: &GameTable) -> Result<BTreeSet<String>, String> {
        lean_record::accepted(self.path, table)
            .map_err(|error| format!("{}: {error}", self.path.join(lean_record::FILE).display()))
    }

    /// Merges updates into a game's table as it is now on disk, and brings every export up to date.
    pub(super) fn publish(&self, game: &Ruleset, updates: Vec<Update>) -> Result<(), Failure> {
        let _lock = crate::files::lock_folder(self.path)?;
        let (mut tables, mut entry_locks, mut updates) =
            (Vec::new(), Vec::new(), updates.into_iter());
        let mut staged = Staged::default();
        for entry in self.rulesets() {
            let entry = &entry.map_err(Failure::usage)?;
            let is_ours = entry.name() == game.name();
            let Some(mut table) =
                self.sound_table(entry)?.or_else(|| is_ours.then(|| GameTable::new(entry.clone())))
            else {
                continue;
            };
            table.absent = self.absent_proofs(&table)?;
            if is_ours {
                for Update { row, lock } in updates.by_ref() {
                    if !row.is_of(entry) {
                        let title = row.title(entry.name());
                        return Err(Failure::run(format!(
                            "{title} is not published: the folder's rule file has changed meanwhile"
                        )));
                    }
                    let has_proof = row.certificate.is_some();
                    if merge(&mut table, row)
                        && has_proof
                        && let Some(lock) = &lock
                    {
                        staged.certificates.push(lock.promotion());
                        table.absent.remove(&lock.relative);
                    }
                    entry_locks.push(lock);
                }
                staged.write(self.csv_path(entry), &table.to_csv())?;
            }
            table.checked_in_lean = self.checked_in_lean(&table).map_err(Failure::usage)?;
            table.strategies = strategy::present(self.path, &table);
            tables.push(table);
        }
        let mut written = Vec::new();
        for export in exports::all(self.path, &tables) {
            staged.write(self.path.join(&export.path), export.content.as_bytes())?;
            written.push(export.path);
        }
        staged.commit()?;
        let outdated = strategy::outdated(self.path, &tables);
        for stale in exports::left_over(self.path, &written).into_iter().chain(outdated) {
            fs::remove_file(&stale).map_err(|error| cannot_write(&stale, &error))?;
        }
        Ok(())
    }

    /// Writes the strategies of the small entries among some rows, and links to them.
    pub(crate) fn publish_strategies(&self, game: &Ruleset, rows: &[Row]) -> Result<(), Failure> {
        let lock = crate::files::lock_folder(self.path)?;
        let mut staged = Staged::default();
        for page in strategy::of_small(self.path, self.games, game, rows) {
            staged.write(self.path.join(page.path), page.content.as_bytes())?;
        }
        staged.commit()?;
        drop(lock);
        self.publish(game, Vec::new())
    }

    /// A table that is damaged is never written over.
    pub(super) fn sound_table(&self, game: &Ruleset) -> Result<Option<GameTable>, Failure> {
        let table = self
            .table(game)
            .map_err(|cause| Failure::usage(format!("{cause}; mend that file or move it away")))?;
        for row in table.iter().flat_map(|table| table.rows.values()) {
            row.check().map_err(|flaw| Failure::usage(self.refusal(game, row, &flaw)))?;
        }
        Ok(table)
    }

    /// The certificates that are missing or altered. A row that the rules or its certificate
    /// contradict is refused, so that no export repeats it.
    fn absent_proofs(&self, table: &GameTable) -> Result<BTreeSet<String>, Failure> {
        let root = self.path.canonicalize().map_err(|error| cannot_write(self.path, &error))?;
        let mut sound = self.sound_rows.lock().unwrap_or_else(PoisonError::into_inner);
        let (game, mut absent) = (&table.game, BTreeSet::new());
        for row in table.rows.values() {
            let file = row.certificate.as_ref().and_then(|path| stamp(&root.join(path)));
            let version = sound.hasher().hash_one((table.name(), json!(row).to_string(), file));
            let has_proof = match sound.get(&version) {
                Some(&has_proof) => has_proof,
                None => self.examine(&root, game, row)?,
            };
            sound.insert(version, has_proof);
            absent.extend(row.certificate.iter().filter(|_| !has_proof).cloned());
        }
        Ok(absent)
    }

    /// Whether a row has its proof in the folder.
    fn examine(&self, root: &Path, game: &Ruleset, row: &Row) -> Result<bool, Failure> {
        let refuse = |cause: &dyn Display| Failure::run(self.refusal(game, row, cause));
        let position = row_check::position_of(game, row).map_err(|flaw| refuse(&flaw))?;
        let file = row.certificate.as_ref().and_then(|path| ProofFile::find(root, row, path).ok());
        let has_proof = file
            .map_or(Ok(false), |file| file.is_intact(&position))
            .map_err(|mismatch| refuse(&mismatch))?;
        row_check::check_by_rules(row, &position).map_err(|flaw| refuse(&flaw))?;
        Ok(has_proof)
    }

    fn refusal(&self, game: &Ruleset, row: &Row, cause: &dyn Display) -> String {
        let (path, title) = (self.csv_path(game), row.title(game.name()));
        format!(
            "{}: {title}: {cause}; mend that row, or delete it to solve it afresh",
            path.display()
        )
    }
}

/// Changes whenever a file does.
fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// Enters a row unless the table already says more, and tells whether it did.
fn merge(table: &mut GameTable, row: Row) -> bool {
    let is_taken = table.rows.get(&row.key()).is_none_or(|held| row.says_as_much_as(held));
    if is_taken {
        table.rows.insert(row.key(), row);
    }
    is_taken
}
