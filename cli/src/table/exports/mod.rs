//! The other forms of the tables.

mod b_file;
mod document;
mod first_page;
mod grid;
mod json;
mod latex_grid;
mod page;
mod page_data;
mod page_extras;
pub(super) mod strategy;
mod terms;

use std::path::{Path, PathBuf};

pub(super) use b_file::FOLDER as B_FILES;
pub(super) use json::marked;
use perebor_drawing::svg::{self, Colour, Overlay};
use perebor_solver::{Board, Ruleset, Winner};

use super::certificate::file_name;
use super::game_table::GameTable;
use super::kept_rules;
use super::row::Row;
use crate::failure::Failure;
use crate::files::{Staged, read_file};

const PAGE: &str = "index.html";
pub(super) const PICTURES: &str = "pictures";
/// What follows a game's name in the names of its exports.
pub(super) const SUFFIXES: [&str; 4] = [".json", ".md", ".tex", "-grid.tex"];

/// The wording of the exports. Only the current one is written, and every released one is checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Edition {
    /// That of release 7b7e193, which marks no absent proof.
    First,
    Current,
}

pub(super) struct Export {
    /// Relative to the folder.
    pub(super) path: String,
    pub(super) content: String,
}

impl Export {
    /// A byte order mark and the line ends may differ.
    pub(super) fn is_same_as(&self, found: &str) -> bool {
        found.trim_start_matches('\u{feff}').lines().eq(self.content.lines())
    }

    /// Whether this is a picture or a strategy, and the one found is of the same result.
    pub(super) fn has_title_of(&self, found: &str) -> bool {
        let is_title = |line: &&str| line.starts_with("<title>");
        [PICTURES, strategy::FOLDER].iter().any(|part| Path::new(&self.path).starts_with(part))
            && found.lines().find(is_title) == self.content.lines().find(is_title)
    }
}

/// Each is made when it is asked for. A picture is among them only if the folder has it already.
pub(super) fn all(folder: &Path, tables: &[GameTable]) -> impl Iterator<Item = Export> {
    let page =
        std::iter::once_with(|| Export { path: PAGE.to_owned(), content: page::render(tables) });
    page.chain(tables.iter().flat_map(move |table| {
        let is_drawn = move |row: &&Row| folder.join(picture_path(&table.game, row)).exists();
        let pictures =
            table.rows.values().filter(is_drawn).filter_map(|row| picture(&table.game, row));
        texts(table, Edition::Current).chain(pictures)
    }))
}

fn texts(table: &GameTable, edition: Edition) -> impl Iterator<Item = Export> {
    let forms: [fn(&GameTable) -> Option<String>; SUFFIXES.len()] = [
        |table| Some(json::render(table)),
        |table| Some(document::markdown(table)),
        |table| Some(document::latex(table)),
        latex_grid::render,
    ];
    let forms = SUFFIXES
        .into_iter()
        .zip(forms)
        .filter_map(|(suffix, render)| Some((format!("{}{suffix}", table.stem()), render(table)?)));
    forms.chain(b_file::all(table, edition)).map(|(path, content)| Export { path, content })
}

/// Whether a file is what the first edition made of tables in which no proof is marked absent.
pub(super) fn is_first_edition(path: &str, found: &str, tables: &[GameTable]) -> bool {
    if path == PAGE {
        let found = found.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        return first_page::is_page_of(&found, tables);
    }
    let name = path.rsplit('/').next().unwrap_or(path);
    tables
        .iter()
        .filter(|table| name.starts_with(table.name()))
        .flat_map(|table| texts(table, Edition::First))
        .any(|export| export.path == path && export.is_same_as(found))
}

/// The b-files in a folder that perebor wrote, and that are not among these paths.
pub(super) fn left_over(folder: &Path, exports: &[String]) -> Vec<PathBuf> {
    let files = std::fs::read_dir(folder.join(B_FILES)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = files.map(|file| file.path()).collect();
    paths.retain(|path| !exports.iter().any(|export| path.ends_with(export)));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.retain(|path| {
        read_file(path)
            .ok()
            .flatten()
            .is_some_and(|found| found.starts_with(b_file::SIGNATURE.as_bytes()))
    });
    paths
}

/// Draws the first move of each of these entries that has one.
pub(crate) fn write_pictures(out: &Path, game: &Ruleset, rows: &[Row]) -> Result<(), Failure> {
    let _lock = crate::files::lock_folder(out)?;
    let mut staged = Staged::default();
    for image in rows.iter().filter_map(|row| picture(game, row)) {
        staged.write(out.join(image.path), image.content.as_bytes())?;
    }
    staged.commit()
}

/// What a row's picture and its strategy are called, without the extension.
fn stem(game: &Ruleset, row: &Row) -> String {
    file_name(&format!("{}-{}", kept_rules::stem(game).replace('.', "-"), row.size), &row.options)
}

fn picture_path(game: &Ruleset, row: &Row) -> String {
    format!("{PICTURES}/{}.svg", stem(game, row))
}

fn picture(game: &Ruleset, row: &Row) -> Option<Export> {
    let board = row.position(game).ok()?;
    let step = board.move_named(row.best_move.as_ref()?)?;
    let verb = if row.outcome()?.winner() == Winner::First { "wins" } else { "is best" };
    let note =
        game.caveat(&row.size).map(|caveat| format!(" ({})", caveat.label)).unwrap_or_default();
    let caption = format!("{}{note}: {} {verb}", row.title(game.name()), step.name);
    let content =
        svg::render(&board.drawing()?, &[Overlay::of_move(&step, Colour::MOVER)], &caption);
    Some(Export { path: picture_path(game, row), content })
}
