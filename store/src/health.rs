//! Looks for damage by reading every blob.

use perebor_engine::{Control, retro, table};

use crate::database::Database;
use crate::error::{Result, StoreError};
use crate::keys::{self, BLOBS, NAMES};
use crate::record;

/// A reader opens the database again for each fault, so the search ends after so many.
const MOST_FAULTS: usize = 8;

/// What is wrong with each blob that cannot be read, or `None` after a stop.
pub(crate) fn faults(database: &Database, control: &Control) -> Result<Option<Vec<String>>> {
    let blobs = database.scan(&[NAMES], |blobs: &mut Vec<_>, key, _| {
        blobs.push(keys::as_kind(BLOBS, key));
        Some(())
    })?;
    let mut faults = Vec::new();
    for key in blobs {
        if control.is_stopped() {
            return Ok(None);
        }
        control.add_nodes(1);
        match database.get(&key) {
            Ok(Some(blob)) if is_malformed(&key, &blob) => {
                faults.push(format!("{} is malformed", keys::describe(&key)));
            }
            Ok(_) => {}
            Err(StoreError::Damaged { detail, .. }) => faults.push(detail),
            Err(error) => return Err(error),
        }
        if faults.len() == MOST_FAULTS {
            break;
        }
    }
    Ok(Some(faults))
}

/// Whether a blob or a run that passes RocksDB's checksums is refused by those who read it.
pub(crate) fn is_malformed(key: &[u8], value: &[u8]) -> bool {
    if key[0] == BLOBS {
        let is_refused =
            |name| table::is_malformed(name, value) || retro::is_malformed(name, value);
        return keys::name_of(key).is_none_or(is_refused);
    }
    // The task of a later version does not give its key back, and its record is left alone.
    record::decode_task(&key[1..]).is_none_or(|task| {
        record::encode_task(&task) == key[1..] && record::decode_run(task, value).is_none()
    })
}
