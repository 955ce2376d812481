//! One line of a list of games.

use std::sync::Arc;

use perebor_check::{Certificate, Error, Limits, Progress, Rules, Verified};
use perebor_engine::session::{self, AnyGame};
use perebor_game::input::InputError;
use perebor_game::{About, Caveat, Family, Options, RuleOption, Setup};

use crate::Position;
use crate::compat::puzzle::{self, Puzzle};

type OpenGame = fn(&Setup) -> Result<Arc<dyn AnyGame>, InputError>;
type OpenPuzzle = fn(&Setup) -> Result<Box<dyn Puzzle>, InputError>;
type Verify = fn(Certificate, &Limits, Progress) -> Result<Verified, Error>;

#[derive(Clone, Copy)]
enum Opener {
    Game(OpenGame),
    Puzzle(OpenPuzzle),
}

/// A game that a [`Catalog`](crate::Catalog) or a command line can open, solve and verify.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Its name and description.
    pub about: About,
    options: &'static [RuleOption],
    caveats: &'static [Caveat],
    opener: Opener,
    verify: Verify,
}

impl Entry {
    /// A game whose certificates are checked by the rules `R`.
    pub const fn new<F: Family, R: Rules>() -> Self {
        Self {
            verify: |certificate, limits, progress| certificate.verify::<R>(limits, progress),
            ..Self::built_in::<F>()
        }
    }

    /// A game that the standalone checker knows by name.
    pub const fn built_in<F: Family>() -> Self {
        Self {
            about: F::ABOUT,
            options: F::OPTIONS,
            caveats: F::CAVEATS,
            opener: Opener::Game(session::open::<F>),
            verify: |certificate, limits, progress| certificate.verify_built_in(limits, progress),
        }
    }

    /// The options that the game declares for itself.
    pub fn options(&self) -> &'static [RuleOption] {
        self.options
    }

    /// What must be said of a size wherever its result is published.
    pub fn caveat(&self, size: &str) -> Option<&'static Caveat> {
        self.caveats.iter().find(|caveat| caveat.size == size)
    }

    /// Refuses the options that the game does not take.
    pub fn check(&self, options: &Options) -> Result<(), InputError> {
        self.about.check_with(self.options, options)
    }

    /// Parses a size or a position as a person typed it. The name in the setup is not looked at.
    pub fn position(&self, setup: &Setup) -> Result<Position, InputError> {
        self.check(&setup.options)?;
        let setup = &Setup { game: self.about.name.to_owned(), ..setup.clone() };
        Ok(Position::start_of(match self.opener {
            Opener::Game(open) => open(setup)?,
            Opener::Puzzle(open) => puzzle::into_game(open(setup)?),
        }))
    }

    /// Checks a certificate by the game's rules.
    pub fn verify(
        &self,
        certificate: Certificate,
        limits: &Limits,
        progress: Progress,
    ) -> Result<Verified, Error> {
        (self.verify)(certificate, limits, progress)
    }

    /// The same game, opened in a way of its own.
    #[must_use]
    pub(crate) const fn opened_as(self, open: OpenGame) -> Self {
        Self { opener: Opener::Game(open), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn opened_by(self, open: OpenPuzzle) -> Self {
        Self { opener: Opener::Puzzle(open), ..self }
    }

    #[doc(hidden)]
    pub fn open(&self, setup: &Setup) -> Result<Box<dyn Puzzle>, InputError> {
        self.check(&setup.options)?;
        match self.opener {
            Opener::Game(open) => open(setup).map(puzzle::from_game),
            Opener::Puzzle(open) => open(setup),
        }
    }
}
