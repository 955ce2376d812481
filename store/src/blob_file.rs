//! Reads RocksDB's blob files with no help from the database, for a repair.
//!
//! ```text
//! file   = header:30  record ...  footer:32                          little-endian
//! record = key length:8  value length:8  0:8  CRC of these:4  CRC of the rest:4  key  value
//! ```

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use crate::error::is_bad_sector;

pub(crate) const HEADER_BYTES: u64 = 30;
pub(crate) const FOOTER_BYTES: u64 = 32;
const RECORD_HEADER_BYTES: u64 = 32;

/// Where the latest record of each key lies. Removed blobs have records too, until a compaction.
pub(crate) struct BlobFiles {
    paths: Vec<PathBuf>,
    records: BTreeMap<Vec<u8>, Record>,
}

struct Record {
    file: usize,
    value_offset: u64,
    value_bytes: u64,
    checksum: u32,
}

impl BlobFiles {
    pub(crate) fn index(database: &Path) -> io::Result<Self> {
        let mut files = Self { paths: numbered_files(database, "blob")?, records: BTreeMap::new() };
        for file in 0..files.paths.len() {
            match files.index_file(file) {
                Err(error) if is_bad_sector(&error) => {}
                indexed => indexed?,
            }
        }
        Ok(files)
    }

    /// After a damaged record header, it tries each later offset for the next one.
    fn index_file(&mut self, file: usize) -> io::Result<()> {
        let mut input = BufReader::new(File::open(&self.paths[file])?);
        let (mut offset, end) = (HEADER_BYTES, input.get_ref().metadata()?.len());
        input.seek_relative(offset as i64)?;
        while offset + RECORD_HEADER_BYTES <= end {
            let mut header = [0; RECORD_HEADER_BYTES as usize];
            input.read_exact(&mut header)?;
            let room = end - offset - RECORD_HEADER_BYTES;
            let Some((key_bytes, value_bytes, checksum)) = parse(&header, room) else {
                input.seek_relative(1 - RECORD_HEADER_BYTES as i64)?;
                offset += 1;
                continue;
            };
            let mut key = vec![0; key_bytes as usize];
            input.read_exact(&mut key)?;
            input.seek_relative(value_bytes as i64)?;
            let value_offset = offset + RECORD_HEADER_BYTES + key_bytes;
            self.records.insert(key, Record { file, value_offset, value_bytes, checksum });
            offset = value_offset + value_bytes;
        }
        Ok(())
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &Vec<u8>> {
        self.records.keys()
    }

    /// The value of a key, if its record is sound.
    pub(crate) fn get(&self, key: &[u8]) -> io::Result<Option<Vec<u8>>> {
        let Some(record) = self.records.get(key) else { return Ok(None) };
        let mut value = vec![0; record.value_bytes as usize];
        match File::open(&self.paths[record.file])?.read_exact_at(&mut value, record.value_offset) {
            Err(error) if is_bad_sector(&error) => return Ok(None),
            read => read?,
        }
        let checksum = masked(crc32c::crc32c_append(crc32c::crc32c(key), &value));
        Ok((checksum == record.checksum).then_some(value))
    }
}

/// The lengths of the key and the value, which fit in `room`, and their checksum.
fn parse(header: &[u8; RECORD_HEADER_BYTES as usize], room: u64) -> Option<(u64, u64, u32)> {
    let word = |index: usize| u64::from_le_bytes(header.as_chunks().0[index]);
    let (key_bytes, value_bytes, checksums) = (word(0), word(1), word(3));
    let is_sound = key_bytes.checked_add(value_bytes)? <= room
        && masked(crc32c::crc32c(&header[..24])) == checksums as u32;
    is_sound.then_some((key_bytes, value_bytes, (checksums >> 32) as u32))
}

/// The form in which RocksDB stores a CRC.
fn masked(checksum: u32) -> u32 {
    checksum.rotate_right(15).wrapping_add(0xa282_ead8)
}

/// A database's files of one kind, from the oldest to the newest.
pub(crate) fn numbered_files(database: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(database) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort_by_cached_key(|path| (path.as_os_str().len(), path.clone()));
    Ok(paths)
}
