//! A table as Markdown and as LaTeX.

use perebor_drawing::latex::{OPENING as LATEX_OPENING, escape as escape_latex};

use crate::table::game_table::GameTable;
use crate::table::row::{Row, StatusCounts};

/// A `tabular` cannot break across pages, so a long one is cut into parts of this many rows.
const ROWS_PER_TABULAR: usize = 36;

/// The entries under one set of options, as plain text.
struct TextTable {
    title: String,
    heading: Vec<String>,
    lines: Vec<Vec<String>>,
    notes: Vec<String>,
}

fn listings(table: &GameTable) -> impl Iterator<Item = TextTable> {
    type Column<'a> = (&'static str, &'a dyn Fn(&Row) -> Option<String>);
    table.variants().into_iter().map(|(options, rows)| {
        let value_name = rows.iter().find_map(|row| row.value_name()).unwrap_or("value");
        let mark = |row: &Row| if table.lacks_proof(row) { ", no proof here" } else { "" };
        let columns: [Column; 10] = [
            ("size", &|row| Some(row.size.clone())),
            ("winner", &|row| Some(row.winner.clone().unwrap_or_else(|| "?".to_owned()))),
            (value_name, &|row| row.value.map(|value| value.to_string())),
            ("move", &|row| row.best_move.clone()),
            ("winning moves", &|row| row.winning_moves.clone()),
            ("status", &|row| Some(format!("{}{}", row.status, mark(row)))),
            ("Lean", &|row| table.is_checked_in_lean(row).then(|| "yes".to_owned())),
            ("nodes", &|row| row.nodes.map(|nodes| nodes.to_string())),
            ("CPU s", &|row| row.cpu_seconds.map(|seconds| format!("{seconds:.2}"))),
            ("proof bytes", &|row| row.certificate_bytes.map(|bytes| bytes.to_string())),
        ];
        let used: Vec<&Column> =
            columns.iter().filter(|(_, cell)| rows.iter().any(|row| cell(row).is_some())).collect();
        let remarks =
            rows.iter().filter_map(|row| Some(format!("{}: {}", row.size, row.remarks.as_ref()?)));
        let absent = rows.iter().any(|row| table.lacks_proof(row)).then(|| {
            format!(
                "No proof here: the certificate is not in this folder, so a reader cannot check the \
                 entry. The command that rebuilds it is in {}.csv.",
                table.stem()
            )
        });
        let in_lean = rows.iter().any(|row| table.is_checked_in_lean(row)).then(|| {
            "Lean: the checker that is proved in Lean has accepted the certificate too.".to_owned()
        });
        TextTable {
            title: format!("{} {options}", table.name()).trim_end().to_owned(),
            heading: used.iter().map(|(name, _)| (*name).to_owned()).collect(),
            lines: rows
                .iter()
                .map(|row| used.iter().map(|(_, cell)| cell(row).unwrap_or_default()).collect())
                .collect(),
            notes: std::iter::once(format!("Entries: {}.", StatusCounts::of(rows.iter().copied())))
                .chain(absent)
                .chain(in_lean)
                .chain(remarks)
                .collect(),
        }
    })
}

pub(super) fn markdown(table: &GameTable) -> String {
    let line = |cells: &Vec<String>| format!("| {} |\n", join(cells, " | ", escape_markdown));
    let section = |TextTable { title, heading, lines, notes }| {
        let (rule, lines) =
            ("|---".repeat(heading.len()), lines.iter().map(line).collect::<String>());
        format!(
            "## {}\n\n{}{rule}|\n{lines}\n{}\n",
            escape_markdown(&title),
            line(&heading),
            join(&notes, "\n\n", escape_markdown)
        )
    };
    listings(table).map(section).collect::<Vec<_>>().join("\n")
}

pub(super) fn latex(table: &GameTable) -> String {
    // The empty group keeps a cell that begins with `[` or `*` from the line break before it.
    let line = |cells: &Vec<String>| format!("{{}}{} \\\\\n", join(cells, " & ", escape_latex));
    let mut text = LATEX_OPENING.to_owned();
    for TextTable { title, heading, lines, notes } in listings(table) {
        let column = |name: &String| match &**name {
            "winning moves" => "p{8em}",
            "size" | "winner" | "move" | "status" | "Lean" => "l",
            _ => "r",
        };
        let (title, columns) =
            (escape_latex(&title), heading.iter().map(column).collect::<String>());
        for part in lines.chunks(ROWS_PER_TABULAR) {
            text +=
                &format!("\n\\begin{{center}}\\footnotesize\n\\begin{{tabular}}{{{columns}}}\n");
            text += &format!(
                "\\multicolumn{{{}}}{{c}}{{\\texttt{{{title}}}}} \\\\\n\\hline\n{}\\hline\n",
                heading.len(),
                line(&heading)
            );
            text += &format!(
                "{}\\hline\n\\end{{tabular}}\n\\end{{center}}\n",
                part.iter().map(line).collect::<String>()
            );
        }
        text.extend(notes.iter().map(|note| format!("\n\\noindent {}\n", escape_latex(note))));
    }
    text + "\n\\pereborEnd\n"
}

fn join(cells: &[String], separator: &str, escape: fn(&str) -> String) -> String {
    cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(separator)
}

fn escape_markdown(text: &str) -> String {
    let escaped = |found: char| match found {
        '<' => "&lt;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '#' | '&' | '~' | '$' => {
            format!("\\{found}")
        }
        _ if found.is_control() => " ".to_owned(),
        _ => found.into(),
    };
    text.chars().map(escaped).collect()
}
