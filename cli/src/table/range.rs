//! A range of sizes, such as `2..7x2..9` or `3..19:odd`.
//!
//! Only the spans `A..B` are read here. The text around them goes to the game's own parser, so a
//! range may be typed in every way that a size may.

use perebor_solver::input::visible_chars;

const MOST_SIZES: usize = 10_000;
/// Longest first, since the first that fits is taken.
const DOTS: [&str; 6] = ["...", "..=", "..", "-", "–", "—"];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RangeError {
    #[error("it has more than {MOST_SIZES} sizes")]
    TooMany,
    #[error("{0}..{1} runs backwards")]
    Backwards(u64, u64),
    #[error("only odd or even may follow a colon, and only after a span such as 3..19")]
    Filter,
    #[error("it has no sizes")]
    Empty,
}

#[derive(Debug, Clone, Copy)]
enum Parity {
    Odd,
    Even,
}

#[derive(Debug)]
enum Piece {
    Text(char),
    Span { first: u64, last: u64, parity: Option<Parity> },
}

/// The sizes of a range, as they would be typed.
pub(crate) fn expand(range: &str) -> Result<Vec<String>, RangeError> {
    let mut sizes = Vec::new();
    for item in tidy(range).split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let mut beginnings = vec![String::new()];
        for piece in pieces(item)? {
            let room = (MOST_SIZES - sizes.len()) / beginnings.len().max(1);
            let choices = piece.choices(room)?;
            let continued = |beginning: String| {
                choices.iter().map(move |choice| format!("{beginning}{choice}"))
            };
            beginnings = beginnings.into_iter().flat_map(continued).collect();
        }
        sizes.append(&mut beginnings);
    }
    if sizes.is_empty() { Err(RangeError::Empty) } else { Ok(sizes) }
}

/// In lower case, without comments, and with one space for each gap: `4 5` must not read as 45.
pub(crate) fn tidy(range: &str) -> String {
    let mut tidied = String::new();
    let mut next_column = usize::MAX;
    for (found, place) in visible_chars(range) {
        if place.column > next_column {
            tidied.push(' ');
        }
        tidied.push(if found == '\n' { ' ' } else { found.to_ascii_lowercase() });
        next_column = place.column + 1;
    }
    tidied
}

/// A filter at the very end holds for each span that has none of its own.
fn pieces(item: &str) -> Result<Vec<Piece>, RangeError> {
    let closing_filter =
        item.rsplit_once(':').and_then(|(before, after)| Some((before, Parity::take(after)?)));
    let (mut rest, shared) = match closing_filter {
        Some((before, (parity, ""))) => (before.trim_end(), Some(parity)),
        _ => (item, None),
    };
    let mut pieces = Vec::new();
    while let Some(found) = rest.chars().next() {
        if let Some((first, last, after)) = take_span(rest) {
            let own = after.trim_start().strip_prefix(':').and_then(Parity::take);
            pieces.push(Piece::Span {
                first,
                last,
                parity: own.map(|(parity, _)| parity).or(shared),
            });
            rest = own.map_or(after, |(_, after)| after);
        } else if found == ':' {
            return Err(RangeError::Filter);
        } else {
            pieces.push(Piece::Text(found));
            rest = &rest[found.len_utf8()..];
        }
    }
    let has_span = pieces.iter().any(|piece| matches!(piece, Piece::Span { .. }));
    if shared.is_some() && !has_span { Err(RangeError::Filter) } else { Ok(pieces) }
}

fn take_span(text: &str) -> Option<(u64, u64, &str)> {
    let (first, rest) = take_number(text)?;
    let rest = DOTS.iter().find_map(|dots| rest.trim_start().strip_prefix(dots))?;
    let (last, rest) = take_number(rest.trim_start())?;
    Some((first, last, rest))
}

/// A number too large to hold saturates, and is then refused like any other large one.
fn take_number(text: &str) -> Option<(u64, &str)> {
    let rest = text.trim_start_matches(|found: char| found.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u64::MAX), rest))
}

impl Parity {
    fn take(text: &str) -> Option<(Self, &str)> {
        let words = [("odd", Self::Odd), ("even", Self::Even)];
        words
            .into_iter()
            .find_map(|(word, parity)| Some((parity, text.trim_start().strip_prefix(word)?)))
    }

    fn admits(self, number: u64) -> bool {
        number.is_multiple_of(2) == matches!(self, Self::Even)
    }
}

impl Piece {
    fn choices(&self, most: usize) -> Result<Vec<String>, RangeError> {
        let choices: Vec<String> = match *self {
            Self::Text(text) => vec![text.into()],
            Self::Span { first, last, .. } if first > last => {
                return Err(RangeError::Backwards(first, last));
            }
            Self::Span { first, last, parity } => {
                let numbers = (first..=last)
                    .filter(|&number| parity.is_none_or(|parity| parity.admits(number)));
                numbers.take(most + 1).map(|number| number.to_string()).collect()
            }
        };
        if choices.len() > most { Err(RangeError::TooMany) } else { Ok(choices) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_include_their_ends() {
        for (range, sizes) in [
            ("3..5", "3,4,5"),
            ("3..8:odd", "3,5,7"),
            (" 3 … 6 : Even ", "4,6"),
            ("2..3x4..=5", "2x4,2x5,3x4,3x5"),
            ("4×3-5:odd", "4×3,4×5"),
            ("1..3x1..2:odd", "1x1,3x1"),
            ("1..3:oddx1..2", "1x1,1x2,3x1,3x2"),
            ("0..1+7, INF,; comment", "0+7,1+7,inf"),
            ("4 5", "4 5"),
        ] {
            assert_eq!(expand(range).unwrap().join(","), sizes, "{range}");
        }
    }

    #[test]
    fn senseless_ranges_are_refused() {
        for (range, error) in [
            ("9..3", RangeError::Backwards(9, 3)),
            ("1..99999999999999999999999", RangeError::TooMany),
            ("0..99+0..99+0..99", RangeError::TooMany),
            ("1..10000,1", RangeError::TooMany),
            ("3..9:prime", RangeError::Filter),
            ("4:odd", RangeError::Filter),
            ("4..4:oddx1..3", RangeError::Empty),
            (" , ", RangeError::Empty),
        ] {
            assert_eq!(expand(range), Err(error), "{range}");
        }
    }
}
