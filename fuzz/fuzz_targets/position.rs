//! Any bytes as a size or a position, for each game of the solver.
//!
//! ```text
//! | game | flags | a number for the options | text |
//! ```
//!
//! In the text, an `&` comes before the value of an option.
//!
//! Nothing may panic, and the checker must take the normal form of whatever the solver takes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use perebor_catalog::GAMES;
use perebor_check::{Fault, Rules, Setup, WithRules, with_rules};
use perebor_solver::Board;
use perebor_solver::input::decode;

fuzz_target!(|bytes: &[u8]| {
    let [game, flags, number, text @ ..] = bytes else { return };
    let Ok(text) = decode(text) else { return };
    let entry = &GAMES[usize::from(*game) % GAMES.len()];
    let has = |bit: u8| flags >> bit & 1 == 1;
    let (text, drawn) =
        text.split_once('&').map_or((&text[..], None), |(text, edges)| (text, Some(edges)));
    let start = if has(0) {
        Setup::position(entry.about.name, text)
    } else {
        Setup::size(entry.about.name, text)
    };
    let setup = start.with(|options| {
        (options.misere, options.upright) = (has(1), has(2));
        options.max_take = has(3).then_some(u32::from(*number));
        options.next = has(4).then_some(u32::from(*number));
        match drawn.filter(|_| has(5)) {
            Some(list) => drop(options.named.insert("take".to_owned(), list.to_owned())),
            None => options.drawn = drawn.map(str::to_owned),
        }
    });
    let Ok(position) = entry.position(&setup) else { return };

    let normal = position.setup();
    assert_eq!(entry.position(&normal).map(|again| again.setup()).as_ref(), Ok(&normal));
    assert_eq!(with_rules(&normal, Start(&normal)), Some(Ok(())), "{normal}");
});

struct Start<'a>(&'a Setup);

impl WithRules for Start<'_> {
    type Output = Result<(), Fault>;

    fn run<R: Rules>(self) -> Self::Output {
        self.0.open::<R>().map(drop)
    }
}
