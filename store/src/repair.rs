//! Makes a damaged store sound, and keeps every sound blob and run.
//!
//! Where only blobs are damaged, they are removed in place. Any other damage needs a new database,
//! which is built in `repair/` and takes the place of the old one when it is complete. The old one
//! is moved aside, never deleted. So after a kill at any moment, a repair can start again or finish.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use perebor_engine::{Control, merge};

use crate::database::{Database, Strays};
use crate::error::{InStore, Result, StoreError};
use crate::folder::{Content, Folder};
use crate::health::is_malformed;
use crate::keys::{self, BLOBS, NAMES};
use crate::lock::Lock;
use crate::salvage::{Found, Salvage};
use crate::{space, tuning};

const SCRATCH: &str = "repair";
/// In the scratch folder: the new store while it is built, and once it is complete.
const DRAFT: &str = "draft";
const COMPLETE: &str = "complete";

/// What [`Store::repair`](crate::Store::repair) did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repaired {
    pub was_damaged: bool,
    pub kept_blobs: u64,
    pub kept_runs: u64,
    /// By key space. A damaged table may have held more, of which there is no trace.
    pub lost_blobs: BTreeMap<String, u64>,
    pub lost_runs: u64,
    /// Where the old database lies, if a new one was made.
    pub set_aside: Option<PathBuf>,
}

impl Repaired {
    fn count(&mut self, key: &[u8], is_kept: bool) {
        let space = keys::space_of(key).filter(|_| key[0] == BLOBS);
        *match (space, is_kept) {
            (Some(_), true) => &mut self.kept_blobs,
            (Some(space), false) => self.lost_blobs.entry(space.to_owned()).or_default(),
            (None, true) => &mut self.kept_runs,
            (None, false) => &mut self.lost_runs,
        } += 1;
    }
}

/// `None` after a stop, which leaves the store as it was.
pub(crate) fn repair(
    path: &Path,
    memory_budget: u64,
    control: &Control,
) -> Result<Option<Repaired>> {
    let folder = Folder::new(path)?;
    let path = &folder.path;
    let has_marker = match folder.content() {
        Ok(Content::Nothing) => return Err(StoreError::Absent { path: path.clone() }),
        Err(StoreError::Damaged { .. }) => false,
        content => content.map(|_| true)?,
    };
    folder.prepare_to_write()?;
    let lock = Arc::new(Lock::take(&folder)?);
    lock.announce(None).in_store(path)?;
    let scratch = path.join(SCRATCH);
    let was_interrupted = !folder.has_database()? && scratch.join(COMPLETE).exists();
    if was_interrupted {
        put_in_place(&folder, &scratch)?;
    } else if !has_marker {
        folder.write_marker()?;
    }
    remove_folder(&scratch).in_store(path)?;

    let options = tuning::options(tuning::MIN_MEMORY_BUDGET).in_store(path)?;
    let repaired = Salvage::open(&folder, &options, &scratch.join("tables")).and_then(|salvage| {
        if salvage.has_sound_index {
            let Some(survey) = Survey::of(&salvage, control)? else { return Ok(None) };
            if !salvage.has_read_errors.get() {
                return survey.mend(&folder, &lock, &salvage, memory_budget).map(Some);
            }
        }
        rebuild(&folder, salvage, &scratch, memory_budget, control)
    });
    // With the old database gone, the scratch folder holds the only one.
    if folder.has_database()? {
        remove_folder(&scratch).in_store(path)?;
    }
    let Some(mut repaired) = repaired? else { return Ok(None) };
    repaired.was_damaged |= was_interrupted || !has_marker;
    folder.forget_damage()?;
    Ok(Some(repaired))
}

/// What a database with a sound index needs.
#[derive(Default)]
struct Survey {
    repaired: Repaired,
    /// The keys whose values only the blob files can give.
    salvaged: Vec<Vec<u8>>,
    lost: Vec<Vec<u8>>,
}

impl Survey {
    fn of(salvage: &Salvage, control: &Control) -> Result<Option<Self>> {
        let mut survey = Self::default();
        for key in salvage.keys()? {
            if control.is_stopped() {
                return Ok(None);
            }
            control.add_nodes(1);
            let found = salvage.get(&key)?;
            let is_in_place = matches!(found, Found::InPlace(_));
            let is_kept = sound_value(&key, found).is_some();
            survey.repaired.count(&key, is_kept);
            if !is_kept {
                survey.lost.push(key);
            } else if !is_in_place {
                survey.salvaged.push(key);
            }
        }
        Ok(Some(survey))
    }

    /// Writes again what was salvaged, and removes what is lost.
    fn mend(
        self,
        folder: &Folder,
        lock: &Arc<Lock>,
        salvage: &Salvage,
        memory_budget: u64,
    ) -> Result<Repaired> {
        let Self { repaired, salvaged, lost } = self;
        if salvaged.is_empty() && lost.is_empty() {
            return Ok(repaired);
        }
        let database = Database::open_locked(
            Folder::new(&folder.path)?,
            Arc::clone(lock),
            memory_budget,
            Strays::Keep,
        )?;
        for key in &salvaged {
            let value = salvage.in_blob_files(key)?;
            put(&database, key, &value.ok_or_else(|| database.unreadable_record())?)?;
        }
        database.write(0, |batch| {
            for key in &lost {
                batch.delete(key);
                if key[0] == BLOBS {
                    batch.delete(keys::as_kind(NAMES, key));
                }
            }
            // A merge would not notice that a part of its comparison is gone.
            for space in repaired.lost_blobs.keys() {
                space::remove_in(batch, space, merge::SCRATCH);
            }
        })?;
        database.commit()?;
        Ok(Repaired { was_damaged: true, ..repaired })
    }
}

fn rebuild(
    folder: &Folder,
    salvage: Salvage,
    scratch: &Path,
    memory_budget: u64,
    control: &Control,
) -> Result<Option<Repaired>> {
    let path = &folder.path;
    let mut repaired = Repaired { was_damaged: true, ..Repaired::default() };
    let draft = Database::open(&scratch.join(DRAFT), memory_budget)?;
    for key in salvage.keys()? {
        if control.is_stopped() {
            return Ok(None);
        }
        control.add_nodes(1);
        let is_of_merge = key[0] == BLOBS
            && keys::name_of(&key).is_none_or(|name| name.starts_with(merge::SCRATCH));
        let found = if is_of_merge { Found::Absent } else { salvage.get(&key)? };
        if !matches!(found, Found::Absent) {
            let value = sound_value(&key, found);
            repaired.count(&key, value.is_some());
            value.map(|value| put(&draft, &key, &value)).transpose()?;
        }
    }
    draft.commit()?;
    drop((draft, salvage));
    rename(&scratch.join(DRAFT), &scratch.join(COMPLETE)).in_store(path)?;
    if folder.has_database()? {
        let mut names = (1..).map(|number| path.join(format!("damaged-{number}")));
        let aside = names.find(|aside| !aside.exists()).expect("the numbers have no end");
        rename(&folder.database(), &aside).in_store(path)?;
        repaired.set_aside = Some(aside);
    }
    put_in_place(folder, scratch)?;
    Ok(Some(repaired))
}

/// Until the database is moved, which is the last step, nothing else can open the store.
fn put_in_place(folder: &Folder, scratch: &Path) -> Result<()> {
    let complete = Folder::new(&scratch.join(COMPLETE))?;
    folder.write_marker()?;
    folder.write_commits(complete.commits()?)?;
    rename(&complete.database(), &folder.database()).in_store(&folder.path)
}

fn sound_value(key: &[u8], found: Found) -> Option<Vec<u8>> {
    let (Found::InPlace(value) | Found::Salvaged(value)) = found else { return None };
    (!is_malformed(key, &value)).then_some(value)
}

fn put(database: &Database, key: &[u8], value: &[u8]) -> Result<()> {
    database.write(value.len(), |batch| {
        if key[0] == BLOBS { space::put_in(batch, key, value) } else { batch.put(key, value) }
    })
}

/// A rename that outlives a power cut.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    File::open(to.join(".."))?.sync_all()
}

fn remove_folder(path: &Path) -> io::Result<()> {
    if path.exists() { fs::remove_dir_all(path) } else { Ok(()) }
}
