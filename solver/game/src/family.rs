//! A game as the command line knows it: a name, a description and a parser.

use perebor_check::{Options, Setup};

use crate::Certify;
use crate::input::InputError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Retrograde analysis.
    Retro,
    /// Depth-first proof-number search.
    Pns,
    /// Ordered depth-first search.
    Dfs,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Retro, Self::Pns, Self::Dfs];

    pub fn name(self) -> &'static str {
        match self {
            Self::Retro => "retro",
            Self::Pns => "pns",
            Self::Dfs => "dfs",
        }
    }
}

/// An option that only some games take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flag {
    Misere,
    Upright,
    MaxTake,
    Next,
    Drawn,
}

impl Flag {
    const ALL: [Self; 5] = [Self::Misere, Self::Upright, Self::MaxTake, Self::Next, Self::Drawn];

    pub fn name(self) -> &'static str {
        match self {
            Self::Misere => "--misere",
            Self::Upright => "--upright",
            Self::MaxTake => "--max-take",
            Self::Next => "--next",
            Self::Drawn => "--drawn",
        }
    }

    fn is_set(self, options: &Options) -> bool {
        match self {
            Self::Misere => options.misere,
            Self::Upright => options.upright,
            Self::MaxTake => options.max_take.is_some(),
            Self::Next => options.next.is_some(),
            Self::Drawn => options.drawn.is_some(),
        }
    }
}

/// What `perebor games` says of a game.
#[derive(Debug, Clone, Copy)]
pub struct About {
    /// In lower case.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The rules in a few sentences.
    pub rules: &'static str,
    /// How a size, a position and a move are written.
    pub notation: &'static str,
    /// The largest size taken.
    pub limit: &'static str,
    pub flags: &'static [Flag],
}

impl About {
    /// A game with no aliases and no options.
    pub const fn new(
        name: &'static str,
        rules: &'static str,
        notation: &'static str,
        limit: &'static str,
    ) -> Self {
        Self { name, aliases: &[], rules, notation, limit, flags: &[] }
    }

    /// Refuses the options that the game does not take.
    pub fn check(&self, options: &Options) -> Result<(), InputError> {
        let foreign = |flag: &Flag| flag.is_set(options) && !self.flags.contains(flag);
        match Flag::ALL.into_iter().find(foreign) {
            Some(flag) => Err(InputError::ForeignOption { game: self.name, flag: flag.name() }),
            None => Ok(()),
        }
    }
}

/// A game by name. It may use different [`Game`](crate::Game) types for small and large boards.
pub trait Family: 'static {
    const ABOUT: About;

    /// Parses a size or a position as a person typed it, and hands the game to the visitor.
    /// The options have passed [`About::check`]. The game must cope with every later board too.
    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError>;
}

/// Receives a game with its concrete type, so that all later work is monomorphised.
pub trait Visitor {
    type Output;

    fn visit<G: Certify>(self, game: G, board: G::Board) -> Self::Output;
}
