//! `index.html`: the grids as plain HTML, and a script that draws the chosen entry.

use perebor_solver::Winner;
use serde_json::{Value, json};

use super::grid::{self, Grid, Matrix};
use super::page_data::{self, Phrases};
use crate::drawing::svg::escape;
use crate::table::game_table::GameTable;
use crate::table::row::{Row, Status, StatusCounts};
use crate::words;

/// The lines from the first of these to the second are the same whatever the tables say.
const FIXED_BEGINS: &str = "<!-- fixed -->";
const FIXED_ENDS: &str = "<!-- /fixed -->";

pub(super) fn render(tables: &[GameTable]) -> String {
    let link = |table: &GameTable| format!("<a href=\"#{0}\">{0}</a>", escape(table.name()));
    let counts = StatusCounts::of(tables.iter().flat_map(|table| table.rows.values()));
    let mut page = Page::default();
    page.line("<!DOCTYPE html>\n<html lang=\"en\">");
    page.fixed(&format!(
        "{}<style>\n{}</style>\n</head>\n<body>\n{}",
        include_str!("head.html"),
        include_str!("page.css"),
        include_str!("header.html")
    ));
    page.line(&format!(
        "<nav aria-label=\"Games\">{}</nav>",
        tables.iter().map(link).collect::<String>()
    ));
    page.line(&format!("<main>\n<p class=\"tally\">In all: {counts}.</p>"));
    tables.iter().for_each(|table| page.section(table));

    let entries: Vec<String> = page.entries.iter().map(Value::to_string).collect();
    let data = format!(
        "{{\"phrases\":{},\"entries\":[\n{}\n]}}",
        json!(page.phrases.0),
        entries.join(",\n")
    );
    // Inside a script only `<` could begin markup.
    page.line(&format!(
        "</main>\n<script type=\"application/json\" id=\"data\">\n{}\n</script>",
        data.replace('<', "\\u003c")
    ));
    page.fixed(&format!(
        "<script>\n\"use strict\";\n{}{}</script>",
        include_str!("board.js"),
        include_str!("page.js")
    ));
    page.line("</body>\n</html>");
    page.html
}

/// The lines that state results. The rest may change from one version of perebor to the next.
pub(super) fn statements(page: &str) -> impl Iterator<Item = &str> {
    let mut is_fixed = false;
    page.lines().filter(move |&line| {
        is_fixed = line == FIXED_BEGINS || (is_fixed && line != FIXED_ENDS);
        !is_fixed
    })
}

#[derive(Default)]
struct Page {
    html: String,
    /// In the order of their buttons.
    entries: Vec<Value>,
    phrases: Phrases,
}

impl Page {
    fn line(&mut self, html: &str) {
        self.html.extend([html, "\n"]);
    }

    fn fixed(&mut self, html: &str) {
        self.line(&format!("{FIXED_BEGINS}\n{}\n{FIXED_ENDS}", html.trim_end()));
    }

    fn section(&mut self, table: &GameTable) {
        let (name, about) = (escape(table.name()), table.game.about);
        self.line(&format!("<section id=\"{name}\"><div class=\"grids\">\n<h2>{name}</h2>"));
        let forms = [("csv", "CSV"), ("json", "JSON"), ("md", "Markdown"), ("tex", "LaTeX")];
        let links =
            forms.map(|(extension, form)| format!("<a href=\"{name}.{extension}\">{form}</a>"));
        self.line(&format!(
            "<p class=\"tally\">{} · {}</p>",
            StatusCounts::of(table.rows.values()),
            links.join(" · ")
        ));
        let (rules, notation) = (escape(about.rules), escape(about.notation));
        self.fixed(&format!("<p class=\"rules\">{rules}</p>\n<details><summary>Notation</summary><p>{notation}</p></details>"));

        let variants = table.variants();
        for (options, rows) in &variants {
            if !options.is_empty() {
                self.line(&format!("<h3><code>{}</code></h3>", escape(options)));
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
            if let Some(value) = rows.iter().find_map(|row| row.value_name()) {
                self.line(&format!("<p class=\"note\">Small numbers: {}.</p>", escape(value)));
            }
            for row in rows.iter().filter(|row| table.game.caveat(&row.size).is_some()) {
                self.line(&format!(
                    "<p class=\"note\">{}</p>",
                    escape(row.remarks.as_deref().unwrap_or_default())
                ));
            }
        }
        self.line("</div></section>");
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
            self.line(&format!("<tr><th>{}{cells}", escape(label)));
        }
        self.line("</table></div>");
    }

    /// The script takes the entry's name and result from the title.
    fn button(&mut self, table: &GameTable, row: &Row) -> String {
        self.entries.push(page_data::entry(&table.game, row, &mut self.phrases));
        let (class, letter) = match row.outcome().map(|outcome| outcome.winner()) {
            Some(Winner::First) => ("first", 'F'),
            Some(Winner::Second) => ("second", 'S'),
            Some(Winner::Draw) => ("draw", 'D'),
            None => ("open", '?'),
        };
        let computed = if row.status == Status::Computed { " computed" } else { "" };
        let result = row.outcome().map_or("not solved yet".to_owned(), words::outcome);
        let title =
            escape(&format!("{}: {result}", format!("{} {}", row.size, row.options).trim_end()));
        let value = row.value.map(|value| format!("<sub>{value}</sub>")).unwrap_or_default();
        format!("<button class=\"{class}{computed}\" title=\"{title}\">{letter}{value}</button>")
    }
}
