//! The public items of `perebor_audit`.

use crate::prelude::*;

fn fields_of_claim(this: perebor_audit::Claim) -> (&'static str, perebor_audit::Source, &'static str, &'static str) { (this.game, this.source, this.statement, this.range) }
fn claim_test(this: &perebor_audit::Claim) -> Result<(), perebor_audit::Counterexample> { perebor_audit::Claim::test(this) }
implements!(perebor_audit::Claim: Send, Sync);
fn variants_of_source(this: perebor_audit::Source) { use perebor_audit::Source::*; match this { Booklet | Article => {} } }
implements!(perebor_audit::Source: Send, Sync, Debug, Copy, Eq);
fn fields_of_counterexample(size: String, line: Vec<String>, reason: String) -> perebor_audit::Counterexample { perebor_audit::Counterexample { size, line, reason } }
implements!(perebor_audit::Counterexample: Send, Sync, Debug, Clone, Eq);
fn claims() -> impl Iterator<Item = &'static perebor_audit::Claim> { perebor_audit::claims() }
