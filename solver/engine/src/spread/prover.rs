//! The proof writer of one game, on statements as the certificate spells them.

use std::path::Path;

use perebor_check::format::{read_statement, write_statement};
use perebor_check::{Claim, Fault, Statement};
use perebor_game::{Certify, Proved};

use crate::proof::{self, ChunkSink, Draft, Obligations, PartialFile, ProofError};
use crate::search::Search;
use crate::{Control, Resources};

/// The file's own draft only passes chunks on, and need remember nothing.
const FILE_DRAFT_BYTES: u64 = 1 << 20;

pub(crate) trait Prover: Sync {
    /// The statements that make up the claims.
    fn obligations(&self) -> Vec<Vec<u8>>;

    /// Opens the certificate, with the sound chunks of an earlier attempt.
    fn resume(&self, path: &Path, control: &Control) -> Result<Draft<PartialFile>, ProofError>;

    /// As [`proof::prove`].
    fn prove(
        &self,
        statements: &[Vec<u8>],
        draft: &Draft<dyn ChunkSink + '_>,
        resources: &Resources,
        control: &Control,
    ) -> Result<(), ProofError>;

    fn has_entry(&self, statement: &[u8], draft: &Draft<dyn ChunkSink + '_>) -> bool;

    /// The statements that the proof of this one rests on directly.
    fn survey(&self, statement: &[u8], control: &Control) -> Result<Vec<Vec<u8>>, ProofError>;

    /// Takes the entries of an unpacked chunk as proved. They must be in the certificate by now.
    fn trust(&self, raw: &[u8], draft: &Draft<dyn ChunkSink + '_>) -> Result<(), ProofError>;
}

pub(crate) struct GameProver<'a, G: Certify> {
    search: Search<'a, G>,
    claims: &'a [Claim],
    rules: G::Rules,
    obligations: Vec<Vec<u8>>,
}

impl<'a, G: Certify> GameProver<'a, G> {
    pub(crate) fn new(search: Search<'a, G>, claims: &'a [Claim]) -> Result<Self, ProofError> {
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

    fn resume(&self, path: &Path, control: &Control) -> Result<Draft<PartialFile>, ProofError> {
        Draft::resume(&self.rules, self.claims, path, FILE_DRAFT_BYTES, control)
    }

    fn prove(
        &self,
        statements: &[Vec<u8>],
        draft: &Draft<dyn ChunkSink + '_>,
        resources: &Resources,
        control: &Control,
    ) -> Result<(), ProofError> {
        let statements =
            statements.iter().map(|bytes| self.read(bytes)).collect::<Result<Vec<_>, _>>()?;
        proof::prove(&self.search.under(control), &self.rules, &statements, draft, resources)
    }

    fn has_entry(&self, statement: &[u8], draft: &Draft<dyn ChunkSink + '_>) -> bool {
        self.read(statement).is_ok_and(|statement| proof::has_entry(&self.rules, &statement, draft))
    }

    fn survey(&self, statement: &[u8], control: &Control) -> Result<Vec<Vec<u8>>, ProofError> {
        Ok(self.write_all(&proof::survey(
            &self.search.under(control),
            &self.rules,
            &self.read(statement)?,
        )?))
    }

    fn trust(&self, raw: &[u8], draft: &Draft<dyn ChunkSink + '_>) -> Result<(), ProofError> {
        draft.take_as_proved(&self.rules, raw)
    }
}
