//! Damaged bytes and bad claims get a fault, never a panic.

use std::ops::ControlFlow;

use fastrand::Rng;
use perebor_check::bytes::Reader;
use perebor_check::{Fault, Goal, Options, Rules, Setup, Statement, Verdict};

use crate::circle::Ring;
use crate::colouring::Painting;
use crate::colouring_lemmas::WidePainting;
use crate::conform::{Literal, PositionOf, children, whole, written};
use crate::grid::Grid;
use crate::polylines::Field;
use crate::snake::Duel;
use crate::squares::Sheet;

/// Half the bytes are small, as most valid ones are.
fn noise(rng: &mut Rng) -> Vec<u8> {
    (0..rng.usize(..48)).map(|_| if rng.bool() { rng.u8(..) } else { rng.u8(..8) }).collect()
}

/// Calls every method on a position, and checks that whatever comes of it can be read back.
fn exercise<L: Literal>(rules: &L::Rules, position: &PositionOf<L>, rng: &mut Rng) {
    let noise = noise(rng);
    let mut results = rules.parts(position).parts;
    results.push(whole(&L::witness(position, rng), |input| rules.same(position, input)));
    results.extend(rules.same(position, &mut Reader::new(&noise)));
    results.extend(rules.play(position, &mut Reader::new(&noise)).map(|(child, _)| child));
    let _ = rules.moves(position, &mut |child, _| {
        results.push(child);
        if results.len() < 12 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(rules.is_over(position) != Ok(true) || rules.has_finish(position) != Ok(true));
    if rng.u8(..8) == 0 {
        let _ = rules.has_finish(position);
    }
    for verdict in [Verdict::Won, Verdict::Lost] {
        let statement = Statement { position: position.clone(), goal: Goal(0), verdict };
        let _ = rules.lemma(&statement, &mut Reader::new(&noise));
    }
    for result in results {
        assert_eq!(
            whole(&written(|out| rules.write(&result, out)), |input| rules.read(input)),
            result
        );
    }
}

/// Feeds `read` pure noise, and damaged copies of the positions in random games.
fn survives<L: Literal>(opening: L, tries: usize) {
    let (rules, opening) = opening.start(false);
    let (mut rng, mut accepted) = (Rng::with_seed(8), 0);
    let mut position = opening.clone();
    for round in 0..tries {
        if round % 10 == 0 {
            position = rng.choice(children(&rules, &position)).unwrap_or(opening.clone());
        }
        let mut bytes = Vec::new();
        if round % 4 != 0 {
            rules.write(&position, &mut bytes);
            let place = rng.usize(..bytes.len());
            bytes[place] ^= 1 << rng.u8(..8);
        }
        bytes.extend(noise(&mut rng));
        if let Ok(damaged) = rules.read(&mut Reader::new(&bytes)) {
            exercise::<L>(&rules, &damaged, &mut rng);
            accepted += 1;
        }
    }
    assert!(accepted > tries / 20);
}

fn blank(side: usize) -> Grid {
    Grid::new(side, side, |_| true)
}

#[test]
fn damaged_bytes_never_panic() {
    survives(Painting(blank(16)), 5000);
    survives(WidePainting(Painting(Grid::new(5, 30, |_| true))), 3000);
    survives(Ring(vec![0; 41]), 10_000);
    survives(Duel { grid: blank(15).painted(&[0, 224]), heads: [0, 224] }, 20_000);
    survives(Sheet { grid: blank(40), side: 1 }, 5000);
    survives(Field { grid: blank(6), segments: 1 }, 3000);
}

/// Checks the limit on the size, the spelling of sizes and grids, and the options.
fn is_strict<L: Literal>(game: &str, largest: &str, too_large: &str, takes_next: bool) {
    let refuses = |setup: Setup| matches!(L::Rules::start(&setup), Err(Fault::Setup(_)));
    let with = |change: fn(&mut Options)| Setup::size(game, largest).with(change);
    assert!(!refuses(with(|options| options.misere = true)));
    for size in [too_large, "", "0", "0x3", "03", "3x03", "+3x3", "3x", "3x3x3", "3X3", " 3x3"] {
        assert!(refuses(Setup::size(game, size)), "{size}");
    }
    for grid in ["", "/", "../.", "../../", ". ./...", "..\n..", "..;", "é.", &".".repeat(41)] {
        assert!(refuses(Setup::position(game, grid)), "{grid}");
    }
    assert!(refuses(with(|options| options.upright = true)));
    assert!(refuses(with(|options| options.max_take = Some(1))));
    assert!(refuses(with(|options| options.drawn = Some("a1-b1".into()))));
    assert!(refuses(with(|options| options.next = Some(0))));
    assert_eq!(refuses(with(|options| options.next = Some(2))), !takes_next);
    if takes_next {
        let (rules, position) =
            L::Rules::start(&with(|options| options.next = Some(u32::MAX))).unwrap();
        assert!(rules == L::Rules::start(&with(|_| {})).unwrap().0);
        assert_eq!(rules.is_over(&position), Ok(true));
        exercise::<L>(&rules, &position, &mut Rng::with_seed(9));
    }
}

#[test]
fn claims_are_parsed_strictly() {
    is_strict::<Painting>("colouring", "16x16", "16x17", false);
    is_strict::<Ring>("circle", "41", "42", false);
    is_strict::<Duel>("snake", "15x15", "16x15", false);
    is_strict::<Sheet>("squares", "40x40", "40x41", true);
    is_strict::<Field>("polylines", "16x16", "17x16", true);
}
