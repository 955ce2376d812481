//! The certificate of the infinite grid: one lemma for each bound on the value.

use std::path::Path;

use perebor_check::bytes::Reader;
use perebor_check::format::{Entry, PackedChunk, Step, write_statement};
use perebor_check::games::quad::InfiniteQuad;
use perebor_check::{Claim, Outcome, Rules, Verdict};
use perebor_engine::Control;
use perebor_engine::proof::{Obligations, ProofError, ProofWriter, Written};
use perebor_games::quad::infinite::{Solution, setup};

/// Enough to remember two statements.
const WRITER_BYTES: u64 = 64 << 10;

/// Writes a certificate of `Winner(First)`, or of `WinInPlies` with the solution's plies, which
/// also shows that no win is sooner. An outcome that does not follow is refused.
pub fn certify(solution: &Solution, outcome: Outcome, path: &Path) -> Result<Written, ProofError> {
    let claims = [Claim { setup: setup(), outcome }];
    let Obligations { rules, statements } = Obligations::<InfiniteQuad>::of(&claims)?;
    let mut chunk = Vec::new();
    for statement in &statements {
        let witness = match statement.verdict {
            Verdict::Won => solution.witness(),
            Verdict::Lost => Vec::new(),
        };
        rules.lemma(statement, &mut Reader::new(&witness)).map_err(ProofError::Claim)?;
        let mut written = Vec::new();
        write_statement(&rules, statement, &mut written);
        let step = [&[Step::Lemma as u8], &witness[..]].concat();
        Entry { statement: &written, step: &step }.write(&mut chunk);
    }
    let packed = zstd::bulk::compress(&chunk, zstd::DEFAULT_COMPRESSION_LEVEL)
        .map_err(|source| ProofError::File { path: path.to_owned(), source })?;
    let writer = ProofWriter::resume(&rules, &claims, path, WRITER_BYTES, &Control::default())?;
    writer.append(&rules, PackedChunk::new(chunk.len(), packed))?;
    writer.finish()
}
