//! The text of a claim is read as the specification says.

use perebor_check::{Claim, Options, Outcome, Reason, Setup, Winner};

use crate::proof::Proof;

#[test]
fn the_examples_of_the_grammar_are_judged_as_it_says() {
    let page = include_str!("../../../docs/certificate-format.md");
    let examples = page.split_once("```claims\n").unwrap().1.split_once("```").unwrap().0;
    assert!(examples.lines().count() > 20);
    for line in examples.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let [verdict, game, kind, text, options @ ..] = &words[..] else { panic!("{line}") };
        let start =
            if *kind == "size" { Setup::size(game, *text) } else { Setup::position(game, *text) };
        let options = Options::from_arguments(options.iter().copied()).unwrap();
        let setup = Setup { options, ..start };
        let claims = vec![Claim { setup, outcome: Outcome::Winner(Winner::First) }];
        // Only a claim that was understood is found to lack its proof.
        let reason = Proof { claims, chunks: Vec::new() }.reason();
        assert_eq!(reason == Reason::UnprovedClaim, *verdict == "valid", "{line}: {reason}");
    }
}
