//! Checks the certificate of one row.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Component, Path};

use perebor_check::{Certificate, Claim, Error, Rejection};
use sha2::{Digest, Sha256};

use crate::arguments::Settings;
use crate::output::name;
use crate::row::Certified;

/// Why a row that says certified is not proved.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unproved {
    #[error("its certificate {0} is absent")]
    Absent(String),
    #[error(transparent)]
    Unchecked(Error),
    #[error("the path of its certificate leaves the folder")]
    Outside,
    #[error("its certificate is not a regular file")]
    NotAFile,
    #[error("its certificate has another size, {0} bytes")]
    Size(u64),
    #[error("its certificate has another SHA-256, {0}")]
    Sha256(String),
    #[error("its certificate claims something else: {0}")]
    Claim(Box<Claim>),
    #[error("its certificate fails at {0}")]
    Rejected(Rejection),
}

impl From<Error> for Unproved {
    fn from(error: Error) -> Self {
        match error {
            Error::Rejected(rejection) => Self::Rejected(rejection),
            error => Self::Unchecked(error),
        }
    }
}

/// `root` is the folder with every link resolved. The cheap comparisons come first.
pub(crate) fn check(root: &Path, row: &Certified, settings: &Settings) -> Result<(), Unproved> {
    if !row.path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(Unproved::Outside);
    }
    let path = root.join(row.path).canonicalize().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Unproved::Absent(name(row.path)),
        _ => Error::Read(error).into(),
    })?;
    let metadata = path.metadata().map_err(Error::Read)?;
    if !path.starts_with(root) {
        return Err(Unproved::Outside);
    } else if !metadata.is_file() {
        return Err(Unproved::NotAFile);
    } else if metadata.len() != row.bytes {
        return Err(Unproved::Size(metadata.len()));
    }
    let mut input = Hashed { file: File::open(path).map_err(Error::Read)?, hasher: Sha256::new() };
    let certificate = Certificate::read(BufReader::new(&mut input))?;
    if certificate.claims()[0] != row.claim {
        return Err(Unproved::Claim(Box::new(certificate.claims()[0].clone())));
    }
    // Acceptance needs the end of the file, so the hash is of exactly the bytes that were checked.
    settings.verify(certificate)?;
    let sha256 = format!("{:x}", input.hasher.finalize());
    if sha256 == row.sha256 { Ok(()) } else { Err(Unproved::Sha256(sha256)) }
}

/// A file that is hashed as it is read.
struct Hashed {
    file: File,
    hasher: Sha256,
}

impl Read for Hashed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.hasher.update(&buffer[..count]);
        Ok(count)
    }
}
