//! The lemmas of colouring, in words and in the rows and columns of a board.

use perebor_check::games::colouring::{SIDE, Witness};
use perebor_game::Board;
use perebor_game::input::{Size, cell_name};

use super::Lemma;
use crate::Position;

pub(super) const USUAL_ENDING: Lemma = Lemma {
    name: "the usual ending",
    text: "One group of lines at risk is left, and it has at most three rows; the same holds with \
        rows and columns exchanged. You move last if each of its columns ends with one blank cell \
        and every other cell of its rows is painted. With one row, paint those other cells first. \
        With more there are none, and you need only keep two rows from ending in one column. With two \
        rows, paint the longer one's cell in a column that they share. Once they have at most four \
        blank cells together and share one column, paint a cell there. If they have just the same \
        two columns, paint a third cell of one of these, or any cell if there is none. With three \
        rows, paint down the shortest, and then clear the other two from its last column, the \
        shorter first. While two are shortest, wait: paint a row of six cells or more, or else a \
        cell outside the three rows, or else paint down one column.",
};

pub(super) const PARTNER_LINES: Lemma = Lemma {
    name: "partner lines",
    text: "The lines at risk come in pairs, and exchanging all partners leaves their groups as they \
        are. Answer a cell with the one where the partners of its lines cross. A cell whose other \
        line is safe is answered by any such cell of the partner, and a spare move by another. A \
        cell shares no line with its answer, so the answer is always legal.",
};

/// The names of the lines at risk that are joined by blank cells, as the checker has them.
#[derive(Default)]
struct Group {
    rows: Vec<String>,
    columns: Vec<String>,
    /// Whether those rows are the board's columns.
    is_transposed: bool,
}

/// `witness` is for the group of this index, whose lines are in the order of the board.
pub(super) fn read(
    board: &Position,
    group: usize,
    witness: &[u8],
) -> (&'static Lemma, Vec<String>) {
    let Group { rows, columns, is_transposed } =
        groups(board).into_iter().nth(group).unwrap_or_default();
    let [row, column] = if is_transposed { ["column", "row"] } else { ["row", "column"] };
    let entry =
        |packed: &[u8], index: usize| usize::from(packed[index / 2] >> (4 * (index % 2)) & 15);
    match *witness {
        [kind, ref packed @ ..] if kind == Witness::Pairing as u8 && columns.len() > SIDE => {
            let pairs = pairs(&Vec::from_iter(&rows), |index| entry(packed, index));
            (&PARTNER_LINES, vec![format!("{pairs}, and each {column} with its image under those")])
        }
        [kind, transposes, ref packed @ ..] if kind == Witness::Pairing as u8 => {
            let partner = |index: usize| {
                let is_row = (index < rows.len()) == (transposes == 0);
                entry(packed, index) + if is_row { 0 } else { rows.len() }
            };
            (&PARTNER_LINES, vec![pairs(&Vec::from_iter(rows.iter().chain(&columns)), partner)])
        }
        [kind] if kind == Witness::FewRows as u8 => {
            (&USUAL_ENDING, vec![format!("the {row}s at risk: {}", rows.join(", "))])
        }
        _ => (&USUAL_ENDING, vec![format!("the {column}s at risk: {}", columns.join(", "))]),
    }
}

fn pairs(names: &[&String], partner: impl Fn(usize) -> usize) -> String {
    let firsts = (0..names.len()).filter(|&index| index < partner(index));
    let pairs = firsts.map(|index| format!("{} with {}", names[index], names[partner(index)]));
    format!("pair {}", Vec::from_iter(pairs).join(", "))
}

/// The groups in the checker's order.
fn groups(board: &Position) -> Vec<Group> {
    let text = board.position_text();
    let grid: Vec<_> = text.split('/').map(str::as_bytes).collect();
    let size = Size::new(grid.len(), grid[0].len());
    // The rows are numbered first, and then the columns.
    let lines = 0..size.rows + size.columns;
    let cross = |one: usize, other: usize| {
        let (row, column) = (one.min(other), one.max(other));
        row < size.rows && column >= size.rows && grid[row][column - size.rows] == b'.'
    };
    let crossing = |line| lines.clone().filter(move |&other| cross(line, other));
    let is_stuck = |line| crossing(line).count() == 1;
    let name = |&line: &usize| match line.checked_sub(size.rows) {
        None => (size.rows - line).to_string(),
        Some(column) => cell_name(size, 0, column).replace(char::is_numeric, ""),
    };
    let names = |lines: &[usize]| lines.iter().map(name).collect();
    let is_safe = |line| crossing(line).any(is_stuck);
    if size.rows.max(size.columns) > SIDE {
        // A wide board is one group, of its long lines that are not safe and those across them.
        let is_transposed = size.rows > SIDE;
        let (long, short): (Vec<_>, Vec<_>) =
            lines.clone().partition(|&line| (line < size.rows) != is_transposed);
        let rows = Vec::from_iter(long.into_iter().filter(|&line| !is_safe(line)));
        let meets_one = |&line: &usize| rows.iter().any(|&row| cross(row, line));
        let columns = Vec::from_iter(short.into_iter().filter(meets_one));
        return vec![Group { rows: names(&rows), columns: names(&columns), is_transposed }];
    }
    let mut at_risk: Vec<_> =
        lines.clone().filter(|&line| !is_stuck(line) && !is_safe(line)).collect();
    let mut groups = Vec::new();
    while !at_risk.is_empty() {
        let mut group = vec![at_risk.remove(0)];
        while let Some(at) =
            at_risk.iter().position(|&new| group.iter().any(|&old| cross(old, new)))
        {
            group.push(at_risk.remove(at));
        }
        if group.len() > 1 {
            group.sort_unstable();
            let (rows, columns) = group.split_at(group.partition_point(|&line| line < size.rows));
            groups.push(Group { rows: names(rows), columns: names(columns), is_transposed: false });
        }
    }
    groups
}
