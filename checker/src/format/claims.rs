//! The payload of the header frame.

use std::collections::BTreeMap;

use super::MAX_CLAIMS;
use crate::bytes::{Reader, write_block, write_number, write_signed};
use crate::{Claim, Fault, Options, Outcome, RuleFile, Setup, Start, Winner};

const MISERE: u64 = 1;
const UPRIGHT: u64 = 2;
const MAX_TAKE: u64 = 4;
const NEXT: u64 = 8;
const DRAWN: u64 = 16;
const NAMED: u64 = 32;
const NAMED_SINCE_VERSION: u32 = 2;
/// Every claim of this version has the rule file that follows the header.
const RULE_FILE_VERSION: u32 = 3;
const NEW_LEMMAS_VERSION: u32 = 4;

/// Whether the game has positions, or cases of its own steps, that a checker of version 3 lacks.
fn has_new_lemmas(Setup { game, start, options }: &Setup) -> bool {
    match game.as_str() {
        "circle" => true,
        "colouring" => !options.misere || crate::games::colouring::is_wide(start),
        "boxes" | "cram" | "polylines" | "rectangles" | "snake" | "tactix" => !options.misere,
        game => !options.misere && is_set_game(game),
    }
}

fn is_set_game(game: &str) -> bool {
    RuleFile::slug(game).is_some()
}

pub(super) fn least_version(claims: &[Claim]) -> u32 {
    let version = |Claim { setup, .. }: &Claim| {
        let has_rule_file = setup.options.rule_file.is_some();
        if has_new_lemmas(setup) && has_rule_file == is_set_game(&setup.game) {
            NEW_LEMMAS_VERSION
        } else if has_rule_file {
            RULE_FILE_VERSION
        } else if setup.options.named.is_empty() {
            1
        } else {
            NAMED_SINCE_VERSION
        }
    };
    claims.iter().map(version).max().unwrap_or(1)
}

/// Whether a rules frame follows the header.
pub(super) fn has_rules_frame(version: u32, main: &Claim) -> bool {
    version == RULE_FILE_VERSION || (version > RULE_FILE_VERSION && is_set_game(&main.setup.game))
}

pub(super) fn write_claims(claims: &[Claim]) -> Vec<u8> {
    let mut out = Vec::new();
    write_number(&mut out, claims.len() as u64);
    for Claim { setup, outcome } in claims {
        write_block(&mut out, setup.game.as_bytes());
        let (kind, text) = match &setup.start {
            Start::Size(size) => (0, size),
            Start::Position(position) => (1, position),
        };
        out.push(kind);
        write_block(&mut out, text.as_bytes());
        write_options(&mut out, &setup.options);
        write_outcome(&mut out, *outcome);
    }
    out
}

pub(super) fn read_claims(payload: &[u8], version: u32) -> Result<Vec<Claim>, Fault> {
    let input = &mut Reader::new(payload);
    let count = input.below(MAX_CLAIMS + 1)?;
    if count == 0 {
        return Err(Fault::Malformed("there is no claim"));
    }
    let mut claims = Vec::new();
    for _ in 0..count {
        let game = read_text(input)?;
        let start = match input.byte()? {
            0 => Start::Size(read_text(input)?),
            1 => Start::Position(read_text(input)?),
            _ => return Err(Fault::Malformed("an unknown kind of start")),
        };
        let setup = Setup { game, start, options: read_options(input, version)? };
        claims.push(Claim { setup, outcome: read_outcome(input)? });
    }
    input.finish()?;
    Ok(claims)
}

fn write_options(out: &mut Vec<u8>, options: &Options) {
    let Options { misere, upright, max_take, next, drawn, named, rule_file: _ } = options;
    let flags = [
        (*misere, MISERE),
        (*upright, UPRIGHT),
        (max_take.is_some(), MAX_TAKE),
        (next.is_some(), NEXT),
        (drawn.is_some(), DRAWN),
        (!named.is_empty(), NAMED),
    ];
    write_number(out, flags.iter().filter(|(set, _)| *set).map(|(_, flag)| flag).sum());
    for value in [max_take, next].into_iter().flatten() {
        write_number(out, u64::from(*value));
    }
    if let Some(edges) = drawn {
        write_block(out, edges.as_bytes());
    }
    if !named.is_empty() {
        write_number(out, named.len() as u64);
        for (name, value) in named {
            write_block(out, name.as_bytes());
            write_block(out, value.as_bytes());
        }
    }
}

fn read_options(input: &mut Reader, version: u32) -> Result<Options, Fault> {
    let flags = input.number()?;
    let named = if version >= NAMED_SINCE_VERSION { NAMED } else { 0 };
    if flags & !(MISERE | UPRIGHT | MAX_TAKE | NEXT | DRAWN | named) != 0 {
        return Err(Fault::Malformed("an unknown option"));
    }
    let has = |flag| flags & flag != 0;
    Ok(Options {
        rule_file: None,
        misere: has(MISERE),
        upright: has(UPRIGHT),
        max_take: has(MAX_TAKE).then(|| read_narrow(input)).transpose()?,
        next: has(NEXT).then(|| read_narrow(input)).transpose()?,
        drawn: has(DRAWN).then(|| read_text(input)).transpose()?,
        named: has(NAMED).then(|| read_named(input)).transpose()?.unwrap_or_default(),
    })
}

/// The names must rise, so that none comes twice.
fn read_named(input: &mut Reader) -> Result<BTreeMap<String, String>, Fault> {
    let mut named = BTreeMap::new();
    for _ in 0..input.number()? {
        let (name, value) = (read_text(input)?, read_text(input)?);
        if !Options::is_normal_form(&name, &value) || named.keys().next_back() >= Some(&name) {
            return Err(Fault::Malformed("the named options are not in normal form"));
        }
        named.insert(name, value);
    }
    Ok(named)
}

fn write_outcome(out: &mut Vec<u8>, outcome: Outcome) {
    match outcome {
        Outcome::Winner(Winner::First) => out.push(0),
        Outcome::Winner(Winner::Second) => out.push(1),
        Outcome::Winner(Winner::Draw) => out.push(2),
        Outcome::Grundy(value) => {
            out.push(3);
            write_number(out, value.into());
        }
        Outcome::Margin(margin) => {
            out.push(4);
            write_signed(out, margin);
        }
        Outcome::WinInPlies(plies) => {
            out.push(5);
            write_number(out, plies.into());
        }
    }
}

fn read_outcome(input: &mut Reader) -> Result<Outcome, Fault> {
    Ok(match input.byte()? {
        0 => Outcome::Winner(Winner::First),
        1 => Outcome::Winner(Winner::Second),
        2 => Outcome::Winner(Winner::Draw),
        3 => Outcome::Grundy(read_narrow(input)?),
        4 => Outcome::Margin(input.signed()?),
        5 => Outcome::WinInPlies(read_narrow(input)?),
        _ => return Err(Fault::Malformed("an unknown kind of outcome")),
    })
}

fn read_narrow<T: TryFrom<u64>>(input: &mut Reader) -> Result<T, Fault> {
    T::try_from(input.number()?).map_err(|_| Fault::Malformed("a number is out of range"))
}

fn read_text(input: &mut Reader) -> Result<String, Fault> {
    let text = str::from_utf8(input.block()?).map_err(|_| Fault::Malformed("text is not UTF-8"))?;
    Ok(text.to_owned())
}
