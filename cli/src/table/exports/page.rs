//! `index.html`: the grids as plain HTML, and a script that draws the chosen entry.
//!
//! The page is a function of the tables alone. Its look and behaviour are all in the `<style>`
//! element and in the last `<script>`.

use std::collections::{BTreeMap, BTreeSet};

use perebor_drawing::svg::escape;
use perebor_solver::Winner;
use serde_json::{Map, Value, json};

use super::grid::{self, Grid, Matrix};
use super::page_data::{self, Phrases};
use super::terms::{self, Unproved};
use super::{latex_grid, page_extras};
use crate::table::game_table::GameTable;
use crate::table::kept_rules;
use crate::table::row::{Row, StatusCounts};
use crate::words;

const SCRIPT: [&str; 4] = [
    include_str!("board.js"),
    include_str!("panel.js"),
    include_str!("keys.js"),
    include_str!("page.js"),
];

pub(super) fn render(tables: &[GameTable]) -> String {
    let link = |table: &GameTable| format!("<a href=\"#{0}\">{0}</a>", escape(table.name()));
    let mut page = Page::default();
    page.line(&format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n{}<style>\n{}</style>\n</head>\n<body>\n{}",
        include_str!("head.html"),
        include_str!("page.css"),
        include_str!("header.html").trim_end()
    ));
    page.line(&format!(
        "<nav aria-label=\"Games\">{}</nav>",
        tables.iter().map(link).collect::<String>()
    ));
    page.line(&format!("<main>\n<p class=\"tally\">In all: {}.</p>", tally(tables)));
    tables.iter().for_each(|table| page.section(table));

    let data = format!(
        "{{\"phrases\":{},\"entries\":[\n{}\n],\n\"extras\":{}}}",
        json!(page.phrases.0),
        page.entries.join(",\n"),
        json!(page.extras)
    );
    // Inside a script only `<` could begin markup.
    page.line(&format!(
        "</main>\n<script type=\"application/json\" id=\"data\">\n{}\n</script>",
        data.replace('<', "\\u003c")
    ));
    page.line(&format!("<script>\n\"use strict\";\n{}</script>", SCRIPT.join("\n")));
    page.line("</body>\n</html>");
    page.html
}

fn tally(tables: &[GameTable]) -> String {
    let StatusCounts { certified, computed, open } =
        StatusCounts::of(tables.iter().flat_map(|table| table.rows.values()));
    let lacking =
        |table: &GameTable| table.rows.values().filter(|row| table.lacks_proof(row)).count();
    let absent = match tables.iter().map(lacking).sum() {
        0_usize => String::new(),
        1 => " (1 proof not included)".to_owned(),
        count => format!(" ({count} proofs not included)"),
    };
    let in_lean = match tables.iter().map(|table| table.checked_in_lean.len()).sum() {
        0_usize => String::new(),
        count => format!("; {count} checked in Lean too"),
    };
    format!("{certified} certified{absent}, {computed} computed, {open} open{in_lean}")
}

/// The class of a cell, and the sign that tells it apart without colour.
fn mark(unproved: Unproved) -> (&'static str, char) {
    match unproved {
        Unproved::Computed => ("computed", '*'),
        Unproved::ProofAbsent => ("absent", '†'),
    }
}

#[derive(Default)]
struct Page {
    html: String,
    /// In the order of their buttons.
    entries: Vec<String>,
    /// By the index of the entry.
    extras: BTreeMap<usize, Map<String, Value>>,
    phrases: Phrases,
}

impl Page {
    fn line(&mut self, html: &str) {
        self.html.extend([html, "\n"]);
    }

    fn paragraph(&mut self, class: &str, text: &str) {
        self.line(&format!("<p class=\"{class}\">{}</p>", escape(text)));
    }

    fn section(&mut self, table: &GameTable) {
        let (name, about) = (escape(table.name()), table.game.about());
        self.line(&format!(
            "<section id=\"{name}\" data-aliases=\"{}\"><div class=\"grids\">\n<h2>{name}</h2>",
            escape(&about.aliases.join(" "))
        ));
        let forms = [("csv", "CSV"), ("json", "JSON"), ("md", "Markdown"), ("tex", "LaTeX")];
        let files = forms.map(|(extension, form)| (format!("{}.{extension}", table.stem()), form));
        let links: Vec<String> = files
            .into_iter()
            .chain(latex_grid::file_name(table).map(|file| (file, "LaTeX grid")))
            .chain(table.game.book().map(|book| (kept_rules::path(book.game()), "rule file")))
            .map(|(file, form)| format!("<a href=\"{}\">{form}</a>", escape(&file)))
            .collect();
        self.line(&format!(
            "<p class=\"tally\"><span>{}</span> <span>{}</span></p>",
            tally(std::slice::from_ref(table)),
            links.join(" · ")
        ));
        if let Some(book) = table.game.book() {
            let name = book.name().map(|name| format!(" Its author calls it “{name}”."));
            let note = "A set game: its rule file decides, and no proof covers the words below.";
            self.paragraph("note", &format!("{note}{}", name.unwrap_or_default()));
        }
        self.paragraph("rules", table.game.description());
        self.line(&format!(
            "<details><summary>Notation</summary><p>{}</p></details>",
            escape(about.notation)
        ));

        let variants = table.variants();
        for (options, rows) in &variants {
            self.line("<div class=\"variant\">");
            if !options.is_empty() {
                self.line(&format!("<h3>With <code>{}</code></h3>", escape(options)));
                self.paragraph("changes", &terms::rule_changes(&table.game, options).join(" "));
            } else if variants.len() > 1 {
                self.line("<h3>Usual rules</h3>");
            }
            self.line("<div class=\"blocks\">");
            for grid in grid::lay_out(rows) {
                match grid {
                    Grid::Strip(rows) => self.strip(table, &rows),
                    Grid::Matrix(matrix) => self.matrix(table, &matrix),
                }
            }
            self.line("</div>");
            self.notes(table, rows);
            self.line("</div>");
        }
        self.line("</div></section>");
    }

    fn notes(&mut self, table: &GameTable, rows: &[&Row]) {
        let kinds: BTreeSet<_> = rows
            .iter()
            .filter_map(|row| row.value_name().zip(terms::value_definition(row)))
            .collect();
        for (name, definition) in kinds {
            self.line(&format!(
                "<p class=\"note\">Small numbers: {}. <span class=\"definition\">{}</span></p>",
                escape(name),
                escape(definition)
            ));
        }
        for unproved in Unproved::ALL {
            if rows.iter().any(|row| Unproved::of(table, row) == Some(unproved)) {
                self.paragraph("note", &format!("{} {}.", mark(unproved).1, unproved.meaning()));
            }
        }
        for caveat in rows.iter().filter_map(|row| table.game.caveat(&row.size)) {
            self.paragraph("note", caveat.remark);
        }
    }

    fn strip(&mut self, table: &GameTable, rows: &[&Row]) {
        self.line("<ul class=\"strip\">");
        for row in rows {
            let button = self.button(table, row);
            self.line(&format!("<li>{}{button}", escape(&row.size)));
        }
        self.line("</ul>");
    }

    fn matrix(&mut self, table: &GameTable, matrix: &Matrix) {
        let heading: String =
            matrix.columns.iter().map(|column| format!("<th>{}", escape(column))).collect();
        self.line(&format!(
            "<div class=\"scroll\"><table><caption>{}</caption>\n<tr><td>{heading}",
            escape(&matrix.caption)
        ));
        for (label, cells) in &matrix.lines {
            let cells: String = cells
                .iter()
                .map(|cell| {
                    format!("<td>{}", cell.map(|row| self.button(table, row)).unwrap_or_default())
                })
                .collect();
            self.line(&format!("<tr><th scope=\"row\">{}{cells}", escape(label)));
        }
        self.line("</table></div>");
    }

    /// The script takes the entry's name and result from the label: `NAME: RESULT (STATUS)`.
    fn button(&mut self, table: &GameTable, row: &Row) -> String {
        let extras = page_extras::of(table, row);
        if !extras.is_empty() {
            self.extras.insert(self.entries.len(), extras);
        }
        self.entries.push(page_data::entry(&table.game, row, &mut self.phrases).to_string());

        let (winner, unproved) = (terms::winner(row), Unproved::of(table, row));
        let class = match winner {
            Some(Winner::First) => "first",
            Some(Winner::Second) => "second",
            Some(Winner::Draw) => "draw",
            None => "open",
        };
        let (status_class, sign) = unproved
            .map(mark)
            .map(|(class, sign)| (format!(" {class}"), format!("<sup>{sign}</sup>")))
            .unwrap_or_default();
        let result = row.outcome().map_or("not solved yet".to_owned(), words::outcome);
        let status = unproved.map_or(row.status.to_string(), |unproved| unproved.meaning().into());
        let name = format!("{} {}", row.size, row.options);
        let label = escape(&format!("{}: {result} ({status})", name.trim_end()));
        let value = row.value.map(|value| format!("<sub>{value}</sub>")).unwrap_or_default();
        format!(
            "<button class=\"{class}{status_class}\" aria-label=\"{label}\">{}{value}{sign}</button>",
            terms::letter(winner)
        )
    }
}
