//! The numbers in a size, which order the entries of a table.

/// The terms of a sum, each with its sides: `2x3+4` is `[[2, 3], [4]]`. A word, such as `inf`,
/// counts as the largest number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    term_count: usize,
    terms: Vec<Vec<u64>>,
}

const WORD: u64 = u64::MAX;

impl Shape {
    /// `size` is in normal form.
    pub(super) fn of(size: &str) -> Self {
        let sides = |term: &str| term.split('x').map(|side| side.parse().unwrap_or(WORD)).collect();
        let terms: Vec<_> = size.split('+').map(sides).collect();
        Self { term_count: terms.len(), terms }
    }

    /// A guess at the order of cost: by area, and then narrow boards before square ones.
    pub(super) fn difficulty(&self) -> (u64, u64) {
        let area = |sides: &Vec<u64>| sides.iter().copied().fold(1, u64::saturating_mul);
        let shortest_side = self.terms.iter().flatten().copied().min().unwrap_or(0);
        (self.terms.iter().map(area).fold(0, u64::saturating_add), shortest_side)
    }

    /// The one number, or the rows and columns, of a size that is no sum and no word.
    pub(super) fn sides(&self) -> Option<&[u64]> {
        match &self.terms[..] {
            [sides] if !sides.contains(&WORD) => Some(sides),
            _ => None,
        }
    }
}
