//! Telling a `;` that starts a comment from one that parts cells or numbers.
//!
//! A doubtful `;` stays in the text, where a parser reads or refuses it. Only a comment is dropped.

/// What decides, besides the line itself.
pub(super) struct Comments<'a> {
    /// Whether a character may be a part of the position.
    pub(super) is_data: &'a dyn Fn(char) -> bool,
    /// Whether some line of the text has a `;` that is no comment.
    pub(super) has_semicolon_cells: bool,
}

impl Comments<'_> {
    /// The byte at which the comment of a line starts.
    pub(super) fn start(&self, line: &str) -> Option<usize> {
        // Excel's note of its separator.
        if line.strip_prefix("sep=").is_some_and(is_one_cell) {
            return Some(0);
        }
        let in_words = self.start_of_words(line);
        let head = &line[..in_words.unwrap_or(line.len())];
        let Some((before, after)) = head.split_once(';') else { return in_words };
        let is_comment = if unquoted(before).is_empty() {
            !self.is_row_after_an_empty_cell(after)
        } else {
            self.is_wordless_note(before, after)
        };
        if is_comment { Some(before.len()) } else { in_words }
    }

    /// As in `..# ; end`, `;; note` and `..#;end`, but not `.;wall;.` or `1; 3; 5 heaps`.
    fn start_of_words(&self, line: &str) -> Option<usize> {
        let first = line.find(';')?;
        let mut fields = line[first + 1..].split(';');
        let mut at = first;
        let field = fields.find(|field| {
            let has_word = field.split_whitespace().any(|token| self.is_word(token));
            at += if has_word { 0 } else { field.len() + 1 };
            has_word
        })?;
        let before_run = line[..at].trim_end_matches(';');
        let stands_apart = before_run.is_empty() || before_run.ends_with(char::is_whitespace);
        let is_spaced = before_run.ends_with(' ') || field.starts_with(char::is_whitespace);
        let start = if stands_apart && is_spaced { before_run.len() } else { at };
        let begins_with_data = field
            .split_whitespace()
            .next()
            .is_some_and(|token| token.starts_with(self.is_data) && !self.is_word(token));
        let is_comment = match (start == first, is_spaced) {
            (true, true) => true,
            (false, true) => !begins_with_data,
            (true, false) => {
                !begins_with_data && fields.next().is_none() && !self.has_semicolon_cells
            }
            (false, false) => false,
        };
        is_comment.then_some(start)
    }

    /// Two letters that are not both marks, or one outside ASCII, or a byte that was not decoded.
    fn is_word(&self, token: &str) -> bool {
        let is_letter = |found: char| found.is_alphabetic() || found == char::REPLACEMENT_CHARACTER;
        let letters: Vec<char> = token
            .chars()
            .skip_while(|&found| !is_letter(found) && !found.is_ascii_digit())
            .take_while(|&found| is_letter(found))
            .collect();
        letters
            .iter()
            .any(|&found| !(self.is_data)(found) && (letters.len() > 1 || !found.is_ascii()))
    }

    /// For a line that starts with `;`: the row `;;B`, but not `; ..#` or `;-----`.
    fn is_row_after_an_empty_cell(&self, after: &str) -> bool {
        let (is_tight, has_more) = (!after.starts_with(char::is_whitespace), after.contains(';'));
        let are_cells = after.split(';').all(is_one_cell);
        if self.has_semicolon_cells {
            return are_cells || (is_tight && has_more);
        }
        let is_filled = after.split(';').any(|field| !unquoted(field).is_empty());
        are_cells && is_filled && (is_tight || has_more)
    }

    /// As in `..# ; 3` and `4x5;`, where nothing after the `;` could belong to the position.
    fn is_wordless_note(&self, before: &str, after: &str) -> bool {
        let stands_apart = if is_one_cell(before) {
            before.ends_with(char::is_whitespace) && !unquoted(after).is_empty()
        } else {
            before.ends_with(char::is_whitespace)
                || after.chars().next().is_none_or(char::is_whitespace)
        };
        stands_apart
            && !self.has_semicolon_cells
            && !after.contains(|found| found == ';' || (self.is_data)(found))
    }
}

fn unquoted(field: &str) -> &str {
    field.trim_matches(|found: char| found.is_whitespace() || found == '"')
}

/// Nothing, one mark or one number.
fn is_one_cell(field: &str) -> bool {
    let field = unquoted(field);
    field.chars().nth(1).is_none() || field.bytes().all(|byte| byte.is_ascii_digit())
}
