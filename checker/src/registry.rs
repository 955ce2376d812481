//! The built-in games, by the name in a claim.

use crate::{
    Certificate, Error, Limits, Place, Progress, Reason, RuleFile, Rules, Setup, Start, Verified,
    games,
};

/// Work that can be done under any rules.
pub trait WithRules {
    type Output;

    fn run<R: Rules>(self) -> Self::Output;
}

/// Does `work` under the rules that `setup` names. `None` if no such game is built in.
pub fn with_rules<W: WithRules>(setup: &Setup, work: W) -> Option<W::Output> {
    match setup.game.as_str() {
        "black" => Some(work.run::<games::black::Black>()),
        "boxes" => Some(work.run::<games::boxes::Boxes>()),
        "chocolate" => Some(work.run::<games::chocolate::Chocolate>()),
        "circle" => Some(work.run::<games::circle::Circle>()),
        "colouring" => Some(work.run::<games::colouring::AnyWidth>()),
        "cram" if !setup.options.misere => Some(work.run::<games::rectangles::Cram>()),
        "hackenbush" => Some(work.run::<games::hackenbush::Hackenbush>()),
        "hip" => Some(work.run::<games::hip::Hip>()),
        "nim" => Some(work.run::<games::nim::Nim>()),
        "polylines" => Some(work.run::<games::polylines::Polylines>()),
        "quad" if matches!(&setup.start, Start::Size(size) if size == "inf") => {
            Some(work.run::<games::quad::InfiniteQuad>())
        }
        "quad" => Some(work.run::<games::quad::Quad>()),
        "rectangles" | "tactix" | "cram" => Some(work.run::<games::rectangles::Rectangles>()),
        "slither" => Some(work.run::<games::slither::Slither>()),
        "snake" => Some(work.run::<games::snake::Snake>()),
        "sprouts" => Some(work.run::<games::sprouts::Sprouts>()),
        "squares" => Some(work.run::<games::squares::Squares>()),
        game if RuleFile::slug(game).is_some() => Some(games::sets::with_width(setup, work)),
        _ => None,
    }
}

impl Certificate<'_> {
    /// Checks the certificate under the built-in rules of the game that it names.
    pub fn verify_built_in(self, limits: &Limits, progress: Progress) -> Result<Verified, Error> {
        struct Verify<'a>(Certificate<'a>, &'a Limits, Progress<'a>);

        impl WithRules for Verify<'_> {
            type Output = Result<Verified, Error>;

            fn run<R: Rules>(self) -> Self::Output {
                self.0.verify::<R>(self.1, self.2)
            }
        }

        let setup = self.claims()[0].setup.clone();
        with_rules(&setup, Verify(self, limits, progress))
            .unwrap_or_else(|| Err(Place::Claim(0).reject(Reason::UnknownGame(setup.game))))
    }
}
