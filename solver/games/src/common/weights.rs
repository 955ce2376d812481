//! The fitted weights of a move order, which `benches/fit.py` reads, varies and writes back.
//!
//! They change only the order of a search, and never an answer or a key.

use std::sync::OnceLock;

use perebor_game::input::InputError;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The part of a game's `weights.json` that the solver reads. The rest is for the script.
#[derive(Deserialize)]
struct File<W> {
    weights: W,
}

/// A game's weights, parsed when they are first needed.
pub(crate) struct Fitted<W> {
    /// Text in this environment variable stands in for the file, so that a trial needs no build.
    variable: &'static str,
    file: &'static str,
    parsed: OnceLock<Result<W, String>>,
}

impl<W: DeserializeOwned> Fitted<W> {
    pub(crate) const fn new(variable: &'static str, file: &'static str) -> Self {
        Self { variable, file, parsed: OnceLock::new() }
    }

    pub(crate) fn get(&self) -> Result<&W, InputError> {
        let parsed = self.parsed.get_or_init(|| {
            let trial = std::env::var(self.variable);
            let file = serde_json::from_str::<File<W>>(trial.as_deref().unwrap_or(self.file));
            file.map(|file| file.weights).map_err(|error| format!("{}: {error}", self.variable))
        });
        parsed.as_ref().map_err(InputError::invalid)
    }
}
