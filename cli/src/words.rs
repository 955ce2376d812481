//! Setups, outcomes and the values of moves, for people and for scripts.

use perebor_solver::{Board, MoveValue, Outcome, Position, Start, Winner};
use serde::Serialize;

use crate::asked::Asked;

/// Such as "the first player wins; Grundy value 2".
pub(crate) fn outcome(outcome: Outcome) -> String {
    let verdict = match outcome.winner() {
        Winner::Draw => "a draw".to_owned(),
        winner => format!("the {winner} player wins"),
    };
    match outcome {
        Outcome::Winner(_) => verdict,
        Outcome::Grundy(value) => format!("{verdict}; Grundy value {value}"),
        Outcome::Margin(margin) => format!("{verdict}; margin {margin}"),
        Outcome::WinInPlies(plies) => match own_moves(plies) {
            1 => format!("{verdict} in 1 move"),
            moves => format!("{verdict} in {moves} moves"),
        },
    }
}

/// What to say if `--value` was given for a game that has none.
pub(crate) fn lack_of_value(position: &Position, wants_value: bool) -> Option<String> {
    (wants_value && !position.value_kind().has_exact_value()).then(|| {
        let setup = position.setup();
        let play = if setup.options.misere { " under misere play" } else { "" };
        format!("--value adds nothing: {} has no value{play} beyond who wins", setup.game)
    })
}

pub(crate) fn move_verb(value: MoveValue) -> &'static str {
    match value.outcome.winner() {
        Winner::First => "wins",
        Winner::Draw => "draws",
        Winner::Second => "loses",
    }
}

/// Such as "loses, leaving Grundy value 2".
pub(crate) fn move_value(value: MoveValue) -> String {
    let verb = move_verb(value);
    match (value.outcome, value.nimber_left) {
        (_, Some(nimber)) => format!("{verb}, leaving Grundy value {nimber}"),
        (Outcome::Margin(margin), _) => format!("{verb}, with margin {margin:+}"),
        (Outcome::WinInPlies(plies), _) => format!("{verb} in {}", own_moves(plies)),
        _ => verb.to_owned(),
    }
}

/// A few characters for a cell of the heat map.
pub(crate) fn move_label(value: MoveValue) -> String {
    let letter = move_verb(value)[..1].to_uppercase();
    match (value.outcome, value.nimber_left) {
        (_, Some(nimber)) => nimber.to_string(),
        (Outcome::Margin(margin), _) => format!("{margin:+}"),
        (Outcome::WinInPlies(plies), _) => format!("{letter}{}", own_moves(plies)),
        _ => letter,
    }
}

/// The winner makes the last move, and so every other one counting back from it.
pub(crate) fn own_moves(plies: u16) -> u16 {
    plies.div_ceil(2)
}

/// The fields that name a question in a JSON object. An opening has no `position`.
#[derive(Debug, Serialize)]
pub(crate) struct SetupFields {
    game: String,
    size: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    options: String,
    /// Of a set game: the SHA-256 of the rule file that its certificate would carry.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules_sha256: Option<String>,
}

impl From<&Asked> for SetupFields {
    fn from(asked: &Asked) -> Self {
        match (asked, asked.setup().start) {
            (Asked::EveryWidth(_), Start::Size(size)) => Self { size, ..asked.position().into() },
            _ => asked.position().into(),
        }
    }
}

impl From<&Position> for SetupFields {
    fn from(position: &Position) -> Self {
        let setup = position.setup();
        Self {
            size: position.size(),
            options: setup.options.to_string(),
            rules_sha256: setup.options.rule_file.map(|file| file.sha256().to_owned()),
            game: setup.game,
            position: match setup.start {
                Start::Position(position) => Some(position),
                Start::Size(_) => None,
            },
        }
    }
}

/// The fields that an outcome adds to a JSON object.
#[derive(Debug, Serialize)]
pub(crate) struct OutcomeFields {
    winner: String,
    #[serde(flatten)]
    value: Option<ExactValue>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum ExactValue {
    Grundy(u16),
    Margin(i16),
    MovesToWin(u16),
}

impl From<Outcome> for OutcomeFields {
    fn from(outcome: Outcome) -> Self {
        let value = match outcome {
            Outcome::Winner(_) => None,
            Outcome::Grundy(value) => Some(ExactValue::Grundy(value)),
            Outcome::Margin(margin) => Some(ExactValue::Margin(margin)),
            Outcome::WinInPlies(plies) => Some(ExactValue::MovesToWin(own_moves(plies))),
        };
        Self { winner: outcome.winner().to_string(), value }
    }
}
