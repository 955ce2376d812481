//! The proof writer of one game, on statements as the certificate spells them.

use std::path::Path;

use perebor_check::format::{read_statement, write_statement};
use perebor_check::{Claim, Fault, Statement};
use perebor_game::{Certify, Proved};

use crate::proof::{self, ChunkSink, Obligations, PartialFile, ProofError, ProofWriter};
use crate::search::Search;
use crate::{Control, Resources};

/// The file's own writer only passes chunks on, and need remember nothing.
const FILE_WRITER_BYTES: u64 = 1 << 20;

pub(super) trait Prover: Sync {
    /// The statements that make up the claims.
    fn obligations(&self) -> Vec<Vec<u8>>;

    /// Opens the certificate, with the sound chunks of an earlier attempt.
    fn resume(
        &self,
        path: &Path,
        control: &Control,
    ) -> Result<ProofWriter<PartialFile>, ProofError>;

    /// As [`proof::prove`].
    fn prove(
        &self,
        statements: &[Vec<u8>],
        writer: &ProofWriter<dyn ChunkSink + '_>,
        resources: &Resources,
        control: &Control,
    ) -> Result<(), ProofError>;

    fn has_entry(&self, statement: &[u8], writer: &ProofWriter<dyn ChunkSink + '_>) -> bool;

    /// The statements that the proof of this one rests on directly.
    fn frontier(&self, statement: &[u8], control: &Control) -> Result<Vec<Vec<u8>>, ProofError>;

    /// Takes the entries of an unpacked chunk as proved. They must be in the certificate by now.
    fn trust(&self, raw: &[u8], writer: &ProofWriter<dyn ChunkSink + '_>)
    -> Result<(), ProofError>;
}

pub(super) struct GameProver<'a, G: Certify> {
    search: Search<'a, G>,
    claims: &'a [Claim],
    rules: G::Rules,
    obligations: Vec<Vec<u8>>,
}

impl<'a, G: Certify> GameProver<'a, G> {
    pub(super) fn new(search: Search<'a, G>, claims: &'a [Claim]) -> Result<Self, ProofError> {
        let Obligations { rules, statements } = Obligations::of(claims)?;
        let mut prover = Self { search, claims, rules, obligations: Vec::new() };
        prover.obligations = prover.write_all(&statements);
        Ok(prover)
    }

    fn read(&self, statement: &[u8]) -> Result<Statement<Proved<G>>, Fault> {
        read_statement(&self.rules, statement)
    }

    fn write_all(&self, statements: &[Statement<Proved<G>>]) -> Vec<Vec<u8>> {
        let write = |statement| {
            let mut bytes = Vec::new();
            write_statement(&self.rules, statement, &mut bytes);
            bytes
        };
        statements.iter().map(write).collect()
    }
}

impl<G: Certify> Prover for GameProver<'_, G> {
    fn obligations(&self) -> Vec<Vec<u8>> {
        self.obligations.clone()
    }

    fn resume(
        &self,
        path: &Path,
        control: &Control,
    ) -> Result<ProofWriter<PartialFile>, ProofError> {
        ProofWriter::resume(&self.rules, self.claims, path, FILE_WRITER_BYTES, control)
    }

    fn prove(
        &self,
        statements: &[Vec<u8>],
        writer: &ProofWriter<dyn ChunkSink + '_>,
        resources: &Resources,
        control: &Control,
    ) -> Result<(), ProofError> {
        let statements =
            statements.iter().map(|bytes| self.read(bytes)).collect::<Result<Vec<_>, _>>()?;
        proof::prove(&self.search.under(control), &self.rules, &statements, writer, resources)
    }

    fn has_entry(&self, statement: &[u8], writer: &ProofWriter<dyn ChunkSink + '_>) -> bool {
        self.read(statement)
            .is_ok_and(|statement| proof::has_entry(&self.rules, &statement, writer))
    }

    fn frontier(&self, statement: &[u8], control: &Control) -> Result<Vec<Vec<u8>>, ProofError> {
        Ok(self.write_all(&proof::frontier(
            &self.search.under(control),
            &self.rules,
            &self.read(statement)?,
        )?))
    }

    fn trust(
        &self,
        raw: &[u8],
        writer: &ProofWriter<dyn ChunkSink + '_>,
    ) -> Result<(), ProofError> {
        writer.take_as_proved(&self.rules, raw)
    }
}
