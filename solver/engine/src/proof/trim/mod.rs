//! Trimming a finished certificate.
//!
//! A check yields the `outline`: every entry with its citations. The `plan` drops the entries that
//! no claim needs, and puts one that is cited only once in place of its citation, which saves
//! writing its position. `packing` cuts what is left into chunks. The result depends on the entries
//! and their order alone, and so not on the input's chunks, the threads or the memory.

mod outline;
mod packing;
mod plan;

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;

use outline::Outliner;
use perebor_check::format::{Frames, write_end};
use perebor_check::{Allowance, Certificate, Counts, Error, Limits, Progress, Verified};
use plan::Plan;

use crate::{Control, Phase};

/// Checks a certificate by the rules of its game.
pub type Verify<'a> = &'a dyn Fn(Certificate, &Limits, Progress) -> Result<Verified, Error>;

/// What trimming works with.
pub struct Trimmer<'a> {
    pub verify: Verify<'a>,
    /// Half of the memory is for the checker, and half for the proof, which is held whole.
    pub limits: Limits,
    pub allowance: Allowance,
    pub control: &'a Control,
}

/// A trimmed certificate that the checker has accepted.
pub struct Trimmed {
    pub bytes: Vec<u8>,
    pub verified: Verified,
    pub original: Counts,
    pub is_changed: bool,
    /// The entries that now stand in place of their citation. The others that are gone were unused.
    pub inlined_entries: u64,
}

/// Why a certificate was not trimmed.
#[derive(Debug, thiserror::Error)]
pub enum TrimError {
    /// The check of the original did not succeed, or the work was stopped.
    #[error(transparent)]
    Original(#[from] Error),
    #[error("it does not fit in half of the memory; --memory raises that")]
    Memory,
    #[error("cannot pack a chunk: {0}")]
    Packing(#[from] io::Error),
    /// As when the file has become too short for the work that its check takes.
    #[error("the check of the trimmed proof failed: {0}")]
    Result(Error),
}

impl Trimmer<'_> {
    /// The claims, the rule file and the version stay as they are.
    pub fn trim(&self, mut file: impl Read + Seek + Send) -> Result<Trimmed, TrimError> {
        let start = read_start(&mut file)?;
        let size = file.seek(io::SeekFrom::End(0)).map_err(Error::Read)?;
        file.rewind().map_err(Error::Read)?;
        let limits = Limits { memory: self.limits.memory / 2, ..self.limits };

        let outliner = Outliner::new(limits.memory);
        let certificate = Certificate::read(&mut file)?.observed_by(&outliner);
        let checked = self.check(certificate, size, &limits, &|| outliner.is_full());
        if outliner.is_full() {
            return Err(TrimError::Memory);
        }
        let original = checked?;

        self.control.begin(Phase::Proving);
        let (plan, mut bytes) = (Plan::new(outliner.finish()), start);
        let chunks = packing::write_chunks(&plan, &limits, self.control, &mut bytes)?;
        write_end(&mut bytes, chunks)?;
        let inlined_entries = plan.inlined_entries();
        drop(plan);

        let is_changed = !is_same(&mut file, size, &bytes).map_err(Error::Read)?;
        let verified = if is_changed {
            let check = |trimmed| self.check(trimmed, bytes.len() as u64, &limits, &|| false);
            Certificate::read(&bytes[..]).and_then(check).map_err(|error| match error {
                Error::Stopped => TrimError::Original(error),
                error => TrimError::Result(error),
            })?
        } else {
            original.clone()
        };
        Ok(Trimmed { bytes, verified, original: original.counts, is_changed, inlined_entries })
    }

    fn check(
        &self,
        certificate: Certificate,
        size: u64,
        limits: &Limits,
        is_in_vain: &(dyn Fn() -> bool + Sync),
    ) -> Result<Verified, Error> {
        let (control, nodes_before) = (self.control, self.control.nodes());
        control.begin(Phase::Checking);
        let progress = |counts: &Counts| {
            control.add_nodes((nodes_before + counts.steps).saturating_sub(control.nodes()));
            control.report(0, 100 * counts.bytes / size.max(1), 100);
            if control.is_stopped() || is_in_vain() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        (self.verify)(certificate.allowing(self.allowance), limits, &progress)
    }
}

/// All that comes before the first chunk.
fn read_start(file: &mut (impl Read + Seek + Send)) -> Result<Vec<u8>, Error> {
    let length = Frames::start(&mut *file)?.0.offset();
    let mut start = vec![0; length as usize];
    file.rewind().and_then(|()| file.read_exact(&mut start)).map_err(Error::Read)?;
    Ok(start)
}

fn is_same(file: &mut (impl Read + Seek), size: u64, bytes: &[u8]) -> io::Result<bool> {
    if size != bytes.len() as u64 {
        return Ok(false);
    }
    let mut present = vec![0; bytes.len()];
    file.rewind()?;
    file.read_exact(&mut present)?;
    Ok(present == bytes)
}
