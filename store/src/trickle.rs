//! Keeps a long run of small commits from leaving a blob file each.
//!
//! Their blobs are flushed to the tables, and move to one blob file when several tables are merged.
//! That writes them twice, so it is done only while there are few of them.

use rocksdb::DB;

const SMALL_COMMIT_BYTES: usize = 1 << 20;
/// Changing RocksDB's options writes a file, so it waits for so many small commits in a row.
const COMMITS_IN_A_ROW: u32 = 16;

#[derive(Default)]
pub(crate) struct Trickle {
    uncommitted_bytes: usize,
    small_commits: u32,
}

impl Trickle {
    pub(crate) fn before_write(&mut self, db: &DB, bytes: usize) -> Result<(), rocksdb::Error> {
        self.uncommitted_bytes = self.uncommitted_bytes.saturating_add(bytes);
        let is_large = self.uncommitted_bytes >= SMALL_COMMIT_BYTES;
        if is_large && std::mem::take(&mut self.small_commits) >= COMMITS_IN_A_ROW {
            make_blob_files_from_level(db, "0")?;
        }
        Ok(())
    }

    pub(crate) fn after_commit(&mut self, db: &DB) -> Result<(), rocksdb::Error> {
        if std::mem::take(&mut self.uncommitted_bytes) < SMALL_COMMIT_BYTES {
            self.small_commits = self.small_commits.saturating_add(1);
            if self.small_commits == COMMITS_IN_A_ROW {
                make_blob_files_from_level(db, "1")?;
            }
        }
        Ok(())
    }
}

fn make_blob_files_from_level(db: &DB, level: &str) -> Result<(), rocksdb::Error> {
    db.set_options(&[("blob_file_starting_level", level)])
}
