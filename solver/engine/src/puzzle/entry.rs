//! One line of a registry of games.

use perebor_check::{Certificate, Error, Limits, Progress, Rules, Setup, Verified};
use perebor_game::input::InputError;
use perebor_game::{About, Family};

use super::Puzzle;
use super::bound::Bind;

type Open = fn(&Setup) -> Result<Box<dyn Puzzle>, InputError>;
type Verify = fn(Certificate, &Limits, Progress) -> Result<Verified, Error>;

/// A game that a command line can solve and verify.
#[derive(Clone, Copy)]
pub struct Entry {
    pub about: About,
    open: Open,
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
            open: |setup| F::open(setup, Bind),
            verify: |certificate, limits, progress| certificate.verify_built_in(limits, progress),
        }
    }

    /// The same game, opened in a way of its own.
    #[must_use]
    pub const fn opened_by(self, open: Open) -> Self {
        Self { open, ..self }
    }

    /// Parses a size or a position as a person typed it.
    pub fn open(&self, setup: &Setup) -> Result<Box<dyn Puzzle>, InputError> {
        self.about.check(&setup.options)?;
        (self.open)(setup)
    }

    pub fn verify(
        &self,
        certificate: Certificate,
        limits: &Limits,
        progress: Progress,
    ) -> Result<Verified, Error> {
        (self.verify)(certificate, limits, progress)
    }
}
