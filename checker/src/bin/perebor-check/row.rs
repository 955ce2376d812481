//! What a row of a table asserts.

use std::path::Path;

use csv::StringRecord;
use perebor_check::{Claim, Options, Outcome, Setup, Winner};

/// The columns of which a certificate says something.
pub(crate) const CHECKED_COLUMNS: [&str; 9] = [
    "size",
    "options",
    "winner",
    "status",
    "value",
    "value_kind",
    "certificate",
    "certificate_bytes",
    "sha256",
];

pub(crate) struct Row<'a> {
    pub(crate) game: &'a str,
    pub(crate) header: &'a StringRecord,
    pub(crate) record: &'a StringRecord,
}

pub(crate) enum Status<'a> {
    Open,
    Computed,
    Certified(Box<Certified<'a>>),
}

/// A claim, and the file that is said to prove it.
pub(crate) struct Certified<'a> {
    pub(crate) claim: Claim,
    /// Relative to the folder.
    pub(crate) path: &'a Path,
    pub(crate) bytes: u64,
    pub(crate) sha256: &'a str,
}

/// How a row contradicts itself or cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("its status {0:?} is not certified, computed or open")]
    Status(String),
    #[error("its options cannot be read, or are not in normal form")]
    Options,
    #[error("its winner and value do not make a result")]
    Outcome,
    #[error("it is open, and yet has a result")]
    OpenWithResult,
    #[error("it is certified, and yet lacks the path, size or SHA-256 of a certificate")]
    NoCertificate,
    #[error("it is not certified, and yet names a certificate")]
    StrayCertificate,
}

impl<'a> Row<'a> {
    /// Such as `nim 3+5 --misere`. The cells may come from a stranger, so they are escaped.
    pub(crate) fn title(&self) -> String {
        let title = format!("{} {} {}", self.game, self.cell("size"), self.cell("options"));
        title.trim_end().escape_debug().to_string()
    }

    pub(crate) fn status(&self) -> Result<Status<'a>, Flaw> {
        let options = self.cell("options").parse::<Options>().ok();
        let options = options.filter(|options| options.to_string() == self.cell("options"));
        let options = options.ok_or(Flaw::Options)?;
        let certificate =
            ["certificate", "certificate_bytes", "sha256"].map(|name| self.cell(name));
        let result = ["winner", "value", "move", "winning_moves"].map(|name| self.cell(name));
        match self.cell("status") {
            "open" | "computed" if certificate != [""; 3] => Err(Flaw::StrayCertificate),
            "open" if result != [""; 4] => Err(Flaw::OpenWithResult),
            "open" => Ok(Status::Open),
            "computed" => self.outcome().map(|_| Status::Computed).ok_or(Flaw::Outcome),
            "certified" if certificate.contains(&"") => Err(Flaw::NoCertificate),
            "certified" => {
                let setup = Setup { options, ..Setup::size(self.game, self.cell("size")) };
                let claim = Claim { setup, outcome: self.outcome().ok_or(Flaw::Outcome)? };
                let [path, bytes, sha256] = certificate;
                let (path, bytes) = (Path::new(path), bytes.parse().or(Err(Flaw::NoCertificate))?);
                Ok(Status::Certified(Box::new(Certified { claim, path, bytes, sha256 })))
            }
            other => Err(Flaw::Status(other.to_owned())),
        }
    }

    /// Empty if the table lacks the column.
    fn cell(&self, column: &str) -> &'a str {
        let mut cells = self.header.iter().zip(self.record);
        cells.find(|&(heading, _)| heading == column).map_or("", |(_, cell)| cell)
    }

    fn outcome(&self) -> Option<Outcome> {
        let mut winners = [Winner::First, Winner::Second, Winner::Draw].into_iter();
        let winner = winners.find(|winner| winner.to_string() == self.cell("winner"))?;
        let outcome = match (self.cell("value_kind"), self.cell("value")) {
            ("", "") => Outcome::Winner(winner),
            ("grundy", value) => Outcome::Grundy(value.parse().ok()?),
            ("margin", margin) => Outcome::Margin(margin.parse().ok()?),
            ("moves_to_win", moves) => {
                let plies = moves.parse::<u16>().ok()?.checked_mul(2)?;
                Outcome::WinInPlies(plies.checked_sub((winner == Winner::First).into())?)
            }
            _ => return None,
        };
        (outcome.winner() == winner).then_some(outcome)
    }
}
