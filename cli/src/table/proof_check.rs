//! The comparisons of a row with its certificate that need no checker.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use perebor_check::{Certificate, Error};
use perebor_solver::{Board, Position};

use super::certificate::fingerprint;
use super::claims::{Mismatch, bear_out};
use super::row::Row;

#[derive(Debug, thiserror::Error)]
pub(super) enum ProofFault {
    #[error("its certificate {} is absent", .0.escape_debug())]
    Absent(String),
    #[error("the path of its certificate leaves the folder")]
    Outside,
    #[error("its certificate is not a regular file")]
    Irregular,
    #[error("its certificate has another size, {0} bytes")]
    Size(u64),
    #[error("its certificate has another SHA-256, {0}")]
    Checksum(String),
    #[error(transparent)]
    Claims(#[from] Mismatch),
    #[error(transparent)]
    Checker(#[from] Error),
}

impl From<io::Error> for ProofFault {
    fn from(error: io::Error) -> Self {
        Error::Read(error).into()
    }
}

/// The file that a row names as its certificate.
pub(super) struct ProofFile<'a> {
    pub(super) path: PathBuf,
    pub(super) bytes: u64,
    row: &'a Row,
}

impl<'a> ProofFile<'a> {
    /// `root` is the folder, with every link resolved.
    pub(super) fn find(root: &Path, row: &'a Row, relative: &str) -> Result<Self, ProofFault> {
        let path = root.join(relative).canonicalize().map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => {
                ProofFault::Absent(relative.to_owned())
            }
            _ => error.into(),
        })?;
        let file = path.metadata()?;
        if !path.starts_with(root) {
            Err(ProofFault::Outside)
        } else if !file.is_file() {
            Err(ProofFault::Irregular)
        } else {
            Ok(Self { path, bytes: file.len(), row })
        }
    }

    pub(super) fn compare_size(&self) -> Result<(), ProofFault> {
        let is_same = Some(self.bytes) == self.row.certificate_bytes;
        if is_same { Ok(()) } else { Err(ProofFault::Size(self.bytes)) }
    }

    pub(super) fn compare_claims(&self, position: &Position) -> Result<(), ProofFault> {
        Ok(bear_out(Certificate::open(&self.path)?.claims(), self.row, position)?)
    }

    pub(super) fn compare_checksum(&self) -> Result<(), ProofFault> {
        let (_, sha256) = fingerprint(&self.path)?;
        let is_same = Some(&sha256) == self.row.sha256.as_ref();
        if is_same { Ok(()) } else { Err(ProofFault::Checksum(sha256)) }
    }

    /// Whether this is the file that the row describes. An error if the row contradicts its own
    /// certificate, or any that is about its position.
    pub(super) fn is_intact(&self, position: &Position) -> Result<bool, Mismatch> {
        let is_intact = self.compare_size().and_then(|()| self.compare_checksum()).is_ok();
        match self.compare_claims(position) {
            Err(ProofFault::Claims(mismatch)) if is_intact => Err(mismatch),
            Err(ProofFault::Claims(Mismatch::Main(claim)))
                if claim.setup == position.setup()
                    && self.row.outcome().map(|outcome| outcome.winner())
                        != Some(claim.outcome.winner()) =>
            {
                Err(Mismatch::Main(claim))
            }
            compared => Ok(is_intact && compared.is_ok()),
        }
    }
}
