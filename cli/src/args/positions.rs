//! The arguments of `perebor positions`.

use std::ops::RangeInclusive;

use super::shared::{Approach, Subject};

#[derive(Debug, clap::Args)]
#[command(after_help = "The list is CSV, or with --json one object a line.")]
pub(crate) struct PositionsArgs {
    #[command(flatten)]
    pub(crate) subject: Subject,
    #[command(flatten)]
    pub(crate) approach: Approach,
    /// Only the positions that the player to move loses
    #[arg(long)]
    pub(crate) lost: bool,
    /// Only those that so many moves reach and no fewer, ends included: 3, 2..5, ..4 or 6..
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    pub(crate) moves_made: Option<RangeInclusive<usize>>,
    /// In place of the list, count the positions for each number of moves made
    #[arg(long)]
    pub(crate) counts: bool,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    const FORM: &str = "expected a number or a range, such as 3, 2..5, ..4 or 6..";
    let end = |text: &str, default: Option<usize>| match text.trim() {
        "" => default.ok_or(FORM),
        digits => digits.parse().map_err(|_| FORM),
    };
    let (first, last) = match (text.split_once(".."), text.split_once(['-', '–'])) {
        (Some((first, last)), _) => (end(first, Some(0))?, end(last, Some(usize::MAX))?),
        (None, Some((first, last))) => (end(first, None)?, end(last, None)?),
        (None, None) => (end(text, None)?, end(text, None)?),
    };
    if first > last { Err("the range runs backwards") } else { Ok(first..=last) }
}
