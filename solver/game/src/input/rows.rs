//! The rows of a grid, typed or saved from a spreadsheet. A layout with two readings is refused.

use super::separator::{self, COMMENT_FORM, EMPTY_AMONG_DOTS, Field};
use super::text::{Line, Typed, lines};
use super::{InputError, Place};

const FREE: char = '.';
const ROW_ENDS: [char; 2] = ['/', '|'];

/// What a blank line between two rows may mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankLines {
    MayPartPositions,
    MeanNothing,
}

struct Row {
    /// An index into the lines.
    line: usize,
    cells: Vec<Typed>,
}

/// The marks of each row, from the top. No row is empty.
pub(super) fn read(
    text: &str,
    marks: &str,
    blank_lines: BlankLines,
) -> Result<Vec<Vec<Typed>>, InputError> {
    let is_mark = |typed| marks.contains(latin_capital(typed));
    let mut lines = lines(text, &is_mark);
    for line in &mut lines {
        line.drop_quotes();
        check_marks(line, marks)?;
        line.chars.iter_mut().for_each(|(typed, _)| *typed = latin_capital(*typed));
    }
    let uses = |wanted: &dyn Fn(char) -> bool| {
        lines.iter().flat_map(|line| &line.chars).any(|&(found, _)| wanted(found))
    };
    if !uses(&is_mark) {
        let reason = "the position is empty; write '.' for each free cell, or give a size";
        return Err(InputError::at(Place::START, reason));
    }
    let separator = separator::of(&lines, ".,#/.,.")?;
    let mut typed_rows = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let rows = rows_of(line, separator)?;
        typed_rows.extend(rows.into_iter().map(|row| (index, separator::fields(row, separator))));
    }

    let fields = || typed_rows.iter().flat_map(|(_, fields)| fields);
    let is_spreadsheet = separator.is_some() && fields().all(|field| field.marks().count() <= 1);
    let empty_cell = fields().find(|field| is_spreadsheet && field.is_empty());
    let writes_free = uses(&|found| found == FREE) || !marks.contains(FREE);
    if let Some(field) = empty_cell.filter(|_| writes_free) {
        return Err(InputError::at(field.place, EMPTY_AMONG_DOTS));
    }
    let mut rows = Vec::new();
    for (line, fields) in &typed_rows {
        let cell = |field: &Field| field.marks().next().unwrap_or((FREE, field.place));
        let cells =
            if is_spreadsheet { fields.iter().map(cell).collect() } else { typed_cells(fields)? };
        rows.extend((!cells.is_empty()).then_some(Row { line: *line, cells }));
    }
    if !is_spreadsheet && !writes_free {
        check_spaces_are_no_cells(&rows)?;
    }
    check_one_position_a_line(&rows)?;
    if empty_cell.is_some() {
        check_no_row_is_blank(&rows, &lines)?;
    } else if blank_lines == BlankLines::MayPartPositions {
        check_one_block(&rows, &lines)?;
    }
    Ok(rows.into_iter().map(|row| row.cells).collect())
}

fn latin_capital(typed: char) -> char {
    match typed {
        'А' | 'а' => 'A',
        'В' | 'в' => 'B',
        'О' | 'о' => 'O',
        'Х' | 'х' | '×' => 'X',
        _ => typed.to_ascii_uppercase(),
    }
}

fn check_marks(line: &Line, marks: &str) -> Result<(), InputError> {
    let is_known = |typed| marks.contains(latin_capital(typed)) || " \t,;/|".contains(typed);
    let Some(at) = line.chars.iter().position(|&(typed, _)| !is_known(typed)) else {
        return Ok(());
    };
    let (typed, place) = line.chars[at];
    let allowed: Vec<String> = marks
        .chars()
        .map(|mark| if mark == FREE { format!("'{mark}' (free)") } else { format!("'{mark}'") })
        .collect();
    let second_row = String::from_iter(marks.chars().take(1)).repeat(marks.chars().count());
    let mut reason = format!(
        "unknown mark {typed:?}; the marks are {}, with no headings or labels, as in \
         {marks}/{second_row}",
        allowed.join(", ")
    );
    if line.chars[..at].iter().any(|&(found, _)| found == ';') {
        reason = format!("{reason} {COMMENT_FORM}");
    }
    Err(InputError::at(place, reason))
}

/// A `/` or `|` may also start or end the line.
fn rows_of(line: &Line, separator: Option<char>) -> Result<Vec<&[Typed]>, InputError> {
    let is_blank = |row: &[Typed]| {
        row.iter().all(|&(found, _)| found.is_whitespace() && Some(found) != separator)
    };
    let mut rows = Vec::new();
    let mut follows_blank = false;
    for row in line.chars.split(|(found, _)| ROW_ENDS.contains(found)) {
        if is_blank(row) {
            follows_blank = !rows.is_empty();
        } else if follows_blank {
            let reason = "the row before this one is empty; give one position, with one / \
                          between rows, as in .../...";
            return Err(InputError::at(row[0].1, reason));
        } else {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// A row such as `..#` or `. . #`. It may stand in one cell of a spreadsheet.
fn typed_cells(fields: &[Field]) -> Result<Vec<Typed>, InputError> {
    let refuse = |place, parted_by: &str, more: &str| {
        let reason = format!(
            "groups of marks parted by {parted_by} could be several rows or one; put / between \
             rows and nothing between cells, as in .../...{more}"
        );
        Err(InputError::at(place, reason))
    };
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    let Some(field) = filled.next() else { return Ok(Vec::new()) };
    if let Some(second) = filled.next() {
        return refuse(second.place, "commas, semicolons or tabs", &format!(" {COMMENT_FORM}"));
    }
    let words: Vec<&[Typed]> = field.words().collect();
    if words.len() > 1 && words.iter().any(|word| word.len() > 1) {
        return refuse(words[1][0].1, "spaces", "");
    }
    // As in `. . .   . . .`, where the widest gaps part groups of one length.
    let gaps: Vec<usize> =
        words.windows(2).map(|pair| pair[1][0].1.column - pair[0][0].1.column).collect();
    let widest = gaps.iter().max();
    let groups: Vec<usize> = gaps.split(|gap| Some(gap) == widest).map(<[_]>::len).collect();
    if groups[0] > 0 && groups.iter().all(|&group| group == groups[0]) {
        return refuse(words[groups[0] + 1][0].1, "wider spaces", "");
    }
    Ok(field.marks().collect())
}

/// For a grid with no `.`, whose free cells may have been typed as spaces.
fn check_spaces_are_no_cells(rows: &[Row]) -> Result<(), InputError> {
    let has_gap = |row: &Row| row.cells.windows(2).any(|two| two[1].1.column > two[0].1.column + 1);
    let is_shifted =
        |row: &Row| row.line != rows[0].line && row.cells[0].1.column != rows[0].cells[0].1.column;
    match rows.iter().find(|row| rows.len() > 1 && (has_gap(row) || is_shifted(row))) {
        Some(row) => Err(InputError::at(
            row.cells[0].1,
            "the grid has spaces and no free cell; write '.' for a free cell, and no spaces",
        )),
        None => Ok(()),
    }
}

fn check_one_position_a_line(rows: &[Row]) -> Result<(), InputError> {
    let shares_a_line = rows.windows(2).any(|pair| pair[0].line == pair[1].line);
    match rows.iter().find(|row| shares_a_line && row.line != rows[0].line) {
        Some(row) => Err(InputError::at(
            row.cells[0].1,
            "this line could be a second position or more rows of the first; give one position, \
             either on one line, as in .../..., or with one row on each line and no / or |",
        )),
        None => Ok(()),
    }
}

fn between<'a>(above: &Row, below: &Row, lines: &'a [Line]) -> &'a [Line] {
    lines.get(above.line + 1..below.line).unwrap_or_default()
}

fn has_blank_line(lines: &[Line]) -> bool {
    lines.iter().any(|line| !line.has_comment)
}

/// Where empty cells are free, a blank line could be a row of them.
fn check_no_row_is_blank(rows: &[Row], lines: &[Line]) -> Result<(), InputError> {
    match rows.windows(2).find(|pair| has_blank_line(between(&pair[0], &pair[1], lines))) {
        Some(pair) => Err(InputError::at(
            pair[1].cells[0].1,
            "the blank line above could be a row of free cells; remove it, or write '.' in \
             every free cell",
        )),
        None => Ok(()),
    }
}

/// A blank line after every row is double spacing. A comment may stand anywhere, unless comments
/// head several blocks of rows as their titles would.
fn check_one_block(rows: &[Row], lines: &[Line]) -> Result<(), InputError> {
    let blocks = |is_parted: &dyn Fn(&[Line]) -> bool| -> Vec<&[Row]> {
        rows.chunk_by(|above, below| !is_parted(between(above, below, lines))).collect()
    };
    let refuse = |second: &[Row], parted_by: &str| {
        let reason = format!(
            "after {parted_by}, this could be a second position or more rows of the first; give \
             one position, with no line between its rows"
        );
        Err(InputError::at(second[0].cells[0].1, reason))
    };
    let is_tall = |block: &&[Row]| block.len() > 1;
    let blanks = |lines: &[Line]| lines.iter().filter(|line| !line.has_comment).count();
    let gaps = rows.windows(2).map(|pair| blanks(between(&pair[0], &pair[1], lines)));
    let spacing = gaps.min().unwrap_or(0);
    if let [_, second, ..] = blocks(&|lines| blanks(lines) > spacing)[..] {
        return refuse(second, "a blank line");
    }
    let has_comment = |lines: &[Line]| lines.iter().any(|line| line.has_comment);
    let titled = blocks(&has_comment);
    if titled.len() > 1 && titled.iter().all(is_tall) && has_comment(&lines[..rows[0].line]) {
        return refuse(titled[1], "a second title");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::input::{Grid, Size};

    fn parse(text: &str) -> Result<String, String> {
        let grid =
            Grid::parse(text, ".#AB", Size::square(16)).map_err(|error| error.to_string())?;
        Ok(Grid::render(grid.size(), |row, column| grid.mark(row, column)))
    }

    #[test]
    fn a_spreadsheet_gives_its_board_however_it_is_saved() {
        // Every 3x3 board with a taken cell, and so with empty rows and columns on each side.
        for taken in 1..512 {
            let size = Size::square(3);
            let board =
                Grid::render(
                    size,
                    |row, at| if taken >> (3 * row + at) & 1 == 1 { '#' } else { '.' },
                );
            for separator in [",", ";", "\t", ", ", "; ", " ; "] {
                for (free, quote, title) in [
                    (".", "", ""),
                    ("", "", ""),
                    (".", "\"", "; a title\n"),
                    ("", "\"", ""),
                    ("", "", "; a title\n"),
                ] {
                    let cell =
                        |mark| format!("{quote}{}{quote}", if mark == '.' { free } else { "#" });
                    let line =
                        |row: &str| Vec::from_iter(row.chars().map(cell)).join(separator) + "\r\n";
                    let text = title.to_owned() + &board.split('/').map(line).collect::<String>();
                    assert_eq!(parse(&text), Ok(board.clone()), "{text:?}");
                }
            }
        }
        for text in ["#;\n;\n", "# ; \n ; \n", "#\t\n\t ; a note"] {
            assert_eq!(parse(text).as_deref(), Ok("#./.."), "{text:?}");
        }
    }

    #[test]
    fn rows_and_comments_are_read_as_typed() {
        for text in [
            "..#|...",
            "sep=;\n;;#\n;;",
            "|..#|\n|...|",
            "..# / ...",
            "\t..#\t\n\t...\t\n",
            "..#,,\n...,,\n,,\n",
            "\"; a note\",,\n.,.,#\n.,.,.",
            "..#\r\r\n...\r\r\n",
            "\n..#\n\n...\n\n",
            "..# ; 2\n... ; 1",
            "..#;top\n...;\n",
            ";note\n;\n;;;;;;\n;-----\n; 2x3\n; ###\n;###\n..#\n;; between\n...\t; c1 wins",
            "..# ; a note; another\n... ; конец",
            ".;.;# ; top\n; between\n.;.;.",
            ".\t.\t#\t; top\n.\t.\t.",
        ] {
            assert_eq!(parse(text).as_deref(), Ok("..#/..."), "{text:?}");
        }
    }

    #[test]
    fn a_text_with_two_readings_is_refused() {
        for (text, cause) in [
            (".../...\n.../...", "line 2, column 1: this line could be a second position"),
            (".|.|.\n.|.|.", "could be a second position"),
            ("...\n...\n\n...\n...", "line 4, column 1: after a blank line"),
            ("...\n\n...\n\n\n...\n\n...", "after a blank line"),
            ("; one\n..\n..\n; two\n..\n..", "after a second title"),
            ("../..//../..", "the row before this one is empty"),
            (".... .... ....", "line 1, column 6: groups of marks parted by spaces"),
            ("../.. ../..", "parted by spaces"),
            (". . .   . . .", "parted by wider spaces"),
            ("...;...;...", "could be several rows or one"),
            ("... ; ...", "could be several rows or one"),
            ("AB.; .AB", "could be several rows or one"),
            ("...,...", "could be several rows or one"),
            ("...\t...", "could be several rows or one"),
            (".,.;.,.", "commas and semicolons are mixed"),
            (".,.,\n.,.,", "line 1, column 5: a cell is missing"),
            (".;.\n.;.\n;", "a cell is missing"),
            ("#,,\n\n,,#", "could be a row of free cells"),
            ("#\t\t\n\t#", "row 1 has 2 cells"),
            ("A  \n   \n  B", "spaces and no free cell"),
            (",,\n,,", "the position is empty"),
            ("0,1\n0,0", "unknown mark '0'; the marks are '.' (free), '#'"),
            (".;X\n.;.", "unknown mark 'X'"),
            (".;wall;.", "unknown mark 'w'"),
            (";wall;\n#;;", "unknown mark 'w'"),
        ] {
            let found = parse(text).unwrap_err();
            assert!(found.contains(cause), "{text:?}: {found}");
        }
    }
}
