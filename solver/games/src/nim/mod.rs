//! Nim: take counters from one heap. See `docs/games/nim.md`.

mod board;
mod game;
mod takes;

use board::NimBoard;
use game::NimGame;
use perebor_game::input::{InputError, parse_numbers};
use perebor_game::{About, Family, Flag, RuleOption, Setup, Start, Visitor};
use takes::{TAKE, Takes};

const MOST_HEAPS: usize = 16;
const LARGEST_HEAP: u16 = 4095;

/// The game `nim`.
#[derive(Debug)]
pub struct Nim;

impl Family for Nim {
    const ABOUT: About = About {
        flags: &[Flag::Misere, Flag::MaxTake],
        ..About::new(
            "nim",
            "A move takes one or more counters from one heap, and no more than --max-take if \
             that is given. The player with no move loses.",
            "A size or a position lists the heaps, as in 3+5+7. The move 2:4 takes 4 counters \
             from the second heap.",
            "16 heaps of 4095",
        )
    };

    const OPTIONS: &'static [RuleOption] = &[TAKE];

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let takes = Takes::parse(&setup.options)?;
        let (Start::Size(text) | Start::Position(text)) = &setup.start;
        let heaps: Vec<u16> =
            parse_numbers(text, LARGEST_HEAP.into())?.into_iter().map(|heap| heap as u16).collect();
        if heaps.len() > MOST_HEAPS {
            return Err(InputError::too_large(
                format!("a sum of {} heaps", heaps.len()),
                format!("{MOST_HEAPS} heaps"),
            ));
        }
        let board = NimBoard { heaps, takes, misere: setup.options.misere };
        Ok(visitor.visit(NimGame::new(&board), board))
    }
}
