//! A game as the command line knows it: a name, a description and a parser.

use perebor_check::{Options, Setup};

use crate::Certify;
use crate::input::InputError;

/// A way to solve a position.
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
    /// Every engine.
    pub const ALL: [Self; 3] = [Self::Retro, Self::Pns, Self::Dfs];

    /// As `--engine` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Retro => "retro",
            Self::Pns => "pns",
            Self::Dfs => "dfs",
        }
    }
}

/// An option with a flag of its own. Any other is a [`RuleOption`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flag {
    /// The player with no move wins.
    Misere,
    /// Only axis-parallel squares count.
    Upright,
    /// The most that a move may take.
    MaxTake,
    /// The size of the next move.
    Next,
    /// The edges drawn so far.
    Drawn,
}

impl Flag {
    /// As it is typed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Misere => "--misere",
            Self::Upright => "--upright",
            Self::MaxTake => "--max-take",
            Self::Next => "--next",
            Self::Drawn => "--drawn",
        }
    }
}

/// What `perebor games` says of a game.
#[derive(Debug, Clone, Copy)]
pub struct About {
    /// In lower case.
    pub name: &'static str,
    /// Other spellings of the name.
    pub aliases: &'static [&'static str],
    /// The rules in a few sentences.
    pub rules: &'static str,
    /// How a size, a position and a move are written.
    pub notation: &'static str,
    /// The largest size taken.
    pub limit: &'static str,
    /// The flags that it takes.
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

    /// Refuses the options that a game with no [`RuleOption`] does not take.
    #[doc(hidden)]
    pub fn check(&self, options: &Options) -> Result<(), InputError> {
        self.check_with(&[], options)
    }

    /// Refuses the options that are neither among the flags nor declared.
    #[doc(hidden)]
    pub fn check_with(&self, declared: &[RuleOption], options: &Options) -> Result<(), InputError> {
        let flags = || self.flags.iter().map(|flag| flag.name());
        if let Some((flag, _)) = options.flags().find(|(flag, _)| flags().all(|own| own != *flag)) {
            return Err(InputError::ForeignOption { game: self.name, flag });
        }
        match options.named.keys().find(|&name| declared.iter().all(|own| own.name != name)) {
            Some(name) => Err(InputError::UnknownOption {
                game: self.name,
                name: name.clone(),
                known: flags()
                    .map(str::to_owned)
                    .chain(declared.iter().map(RuleOption::to_string))
                    .collect(),
            }),
            None => Ok(()),
        }
    }
}

/// An option that a game declares for itself, typed as `--option NAME=VALUE`.
///
/// The game reads its value from `setup.options.named`, and [`Board::setup`](crate::Board::setup)
/// gives it back in [normal form](Options::is_normal_form). From there it goes into key spaces,
/// stores, claims and tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleOption {
    /// Lower-case letters, digits and `-`, starting with a letter.
    pub name: &'static str,
    /// What stands for the value in the help, such as `LIST`.
    pub placeholder: &'static str,
    /// What it does, in a sentence.
    pub help: &'static str,
}

impl RuleOption {
    /// An option with these fields.
    pub const fn new(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self { name, placeholder, help }
    }
}

/// Such as `--option take=LIST`.
impl std::fmt::Display for RuleOption {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "--option {}={}", self.name, self.placeholder)
    }
}

/// What must be said of one size wherever its result is published.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Caveat {
    /// In normal form.
    pub size: &'static str,
    /// What the board is, for a caption: `a reconstruction`.
    pub label: &'static str,
    /// What follows the label where there is room for a sentence: `of the one in the booklet`.
    pub detail: &'static str,
    /// The whole of it, for the entry's remarks.
    pub remark: &'static str,
}

/// A game by name. It may use different [`Game`](crate::Game) types for small and large boards.
pub trait Family: 'static {
    /// Its name and description.
    const ABOUT: About;

    /// The options that it declares for itself.
    const OPTIONS: &'static [RuleOption] = &[];

    /// What a published table must say of some sizes.
    const CAVEATS: &'static [Caveat] = &[];

    /// Parses a size or a position as a person typed it, and hands the game to the visitor.
    /// It gets only options that it takes. The game must cope with every later board too.
    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError>;
}

/// Receives a game with its concrete type, so that the engines are compiled for it.
pub trait Visitor {
    /// What it makes of the game.
    type Output;

    /// Takes the game and the board that was asked about.
    fn visit<G: Certify>(self, game: G, board: G::Board) -> Self::Output;
}
