//! `perebor audit`

use perebor_audit::{Claim, Counterexample, Source};
use serde_json::json;

use crate::context::Context;
use crate::failure::Failure;
use crate::output;

/// A claim that fails is a finding, not a failure of the command.
pub(crate) fn run(context: &Context) -> Result<(), Failure> {
    let verdicts = perebor_audit::claims().map(|claim| (claim, claim.test().err()));
    if context.flags.json {
        return output::print_json(
            &verdicts.map(|(claim, failure)| as_json(claim, failure.as_ref())).collect::<Vec<_>>(),
        );
    }
    let (mut tested, mut failed) = (0, 0);
    for (claim, failure) in verdicts {
        output::print(in_words(claim, failure.as_ref()))?;
        tested += 1;
        failed += usize::from(failure.is_some());
    }
    output::print(format!("{tested} claims tested: {} hold, {failed} fail", tested - failed))
}

fn source(claim: &Claim) -> &'static str {
    match claim.source {
        Source::Booklet => "booklet",
        Source::Article => "article",
    }
}

fn in_words(claim: &Claim, failure: Option<&Counterexample>) -> String {
    let verdict = match failure {
        None => "holds".to_owned(),
        Some(Counterexample { size, line, reason }) if line.is_empty() => {
            format!("FAILS on {size}: {reason}")
        }
        Some(Counterexample { size, line, reason }) => {
            format!("FAILS on {size}: {reason}\n  losing line: {}", line.join(" "))
        }
    };
    format!(
        "{} ({}): {}.\n  tested: {}\n  verdict: {verdict}\n",
        claim.game,
        source(claim),
        claim.statement,
        claim.range
    )
}

fn as_json(claim: &Claim, failure: Option<&Counterexample>) -> serde_json::Value {
    json!({
        "game": claim.game,
        "source": source(claim),
        "claim": claim.statement,
        "range": claim.range,
        "verdict": if failure.is_some() { "fails" } else { "holds" },
        "counterexample": failure.map(|failure| json!({ "size": failure.size, "line": failure.line, "reason": failure.reason })),
    })
}
