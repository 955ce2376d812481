//! The numbers of counters that a move may take.

use std::sync::Arc;

use perebor_game::input::InputError;
use perebor_game::{Options, RuleOption};

use super::LARGEST_HEAP;
use crate::common::notation::require;

pub(super) const TAKE: RuleOption = RuleOption::new(
    "take",
    "LIST",
    "a move takes one of these numbers of counters, such as 1,3,4 (a subtraction game)",
);

/// `--max-take` and the option `take`. Where both are given, a move must obey both.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Takes {
    pub(super) most: Option<u32>,
    /// From the least up, each once.
    list: Option<Arc<[u16]>>,
}

impl Takes {
    pub(super) fn parse(options: &Options) -> Result<Self, InputError> {
        if options.max_take == Some(0) {
            return Err(InputError::invalid("--max-take must be at least 1"));
        }
        let list = options.named.get(TAKE.name).map(|text| parse_list(text)).transpose()?;
        Ok(Self { most: options.max_take, list })
    }

    /// States them in normal form.
    pub(super) fn write(&self, options: &mut Options) {
        options.max_take = self.most;
        if let Some(list) = &self.list {
            let numbers: Vec<_> = list.iter().map(u16::to_string).collect();
            options.named.insert(TAKE.name.to_owned(), numbers.join(","));
        }
    }

    /// Names the option, if any, that forbids taking so many.
    pub(super) fn check(&self, taken: u16) -> Result<(), InputError> {
        if let Some(most) = self.most {
            require(u32::from(taken) <= most, || format!("a move takes at most {most}"))?;
        }
        require(self.list.as_ref().is_none_or(|list| list.contains(&taken)), || {
            format!("{taken} is not among the numbers that a move may take")
        })
    }

    /// What a move may take from a heap of this size, from the least up.
    pub(super) fn fitting(&self, size: u16) -> impl Iterator<Item = u16> {
        (1..=size)
            .take_while(|&taken| self.most.is_none_or(|most| u32::from(taken) <= most))
            .filter(|taken| self.list.as_ref().is_none_or(|list| list.binary_search(taken).is_ok()))
    }
}

/// Takes numbers in any order, parted by commas, and in braces as a set is printed.
fn parse_list(text: &str) -> Result<Arc<[u16]>, InputError> {
    let text = text.trim();
    let inside = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
    let number = |word: &str| {
        // In `1,024` the comma may mark thousands.
        let digits =
            Some(word.trim()).filter(|digits| digits.len() != 3 || !digits.starts_with('0'));
        let taken = digits.and_then(|digits| digits.parse().ok());
        taken.filter(|taken| (1..=LARGEST_HEAP).contains(taken)).ok_or_else(|| {
            InputError::invalid(format!(
                "the option take is a list of numbers from 1 to {LARGEST_HEAP}, such as 1,3,4, \
                 and {word:?} is not one of them"
            ))
        })
    };
    let mut list = inside.split(',').map(number).collect::<Result<Vec<u16>, _>>()?;
    list.sort_unstable();
    list.dedup();
    Ok(list.into())
}
