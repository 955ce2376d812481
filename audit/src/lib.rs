//! Tests of what the booklet of the XXV Lomonosov Tournament and the article on set-exhaustion
//! games say about their games. A strategy is played against every possible opponent.

mod boxes;
mod chocolate;
mod circle;
mod colouring;
mod quad;
mod rectangles;
mod rules;
mod snake;

/// A published statement, and the test of it.
pub struct Claim {
    pub game: &'static str,
    pub source: Source,
    pub statement: &'static str,
    /// What the test covers.
    pub range: &'static str,
    test: fn() -> Result<(), Counterexample>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Booklet,
    Article,
}

/// How a claim fails.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counterexample {
    pub size: String,
    /// The moves of both players in turn, where the claim is a strategy.
    pub line: Vec<String>,
    pub reason: String,
}

impl Claim {
    pub fn test(&self) -> Result<(), Counterexample> {
        (self.test)()
    }
}

impl Counterexample {
    fn without_line(size: impl ToString, reason: impl Into<String>) -> Self {
        Self { size: size.to_string(), line: Vec::new(), reason: reason.into() }
    }
}

/// Every claim, in the order of the booklet's games and then the article's.
pub fn claims() -> impl Iterator<Item = &'static Claim> {
    [
        quad::CLAIMS,
        circle::CLAIMS,
        chocolate::CLAIMS,
        boxes::CLAIMS,
        snake::CLAIMS,
        colouring::CLAIMS,
        rectangles::CLAIMS,
    ]
    .into_iter()
    .flatten()
}
