//! The other forms of the tables.

mod b_file;
mod document;
mod grid;
mod page;
mod page_data;

use std::path::{Path, PathBuf};

use perebor_solver::{Board, Entry, Winner};
use serde_json::json;

use super::certificate::file_name;
use super::game_table::GameTable;
use super::row::Row;
use crate::drawing::svg::{self, Colour, Overlay};
use crate::failure::Failure;
use crate::files::{Staged, read_file};

const PAGE: &str = "index.html";
const PICTURES: &str = "pictures/";

pub(super) struct Export {
    /// Relative to the folder.
    pub(super) path: String,
    pub(super) content: String,
}

impl Export {
    /// Line ends may differ, and so may the parts of a page or a picture that are not words of a
    /// result.
    pub(super) fn says_the_same_as(&self, found: &[u8]) -> bool {
        let found = String::from_utf8_lossy(found);
        let found = found.trim_start_matches('\u{feff}');
        if self.path == PAGE {
            page::statements(found).eq(page::statements(&self.content))
        } else if self.path.starts_with(PICTURES) {
            let is_caption = |line: &&str| line.starts_with("<title>");
            found.lines().find(is_caption) == self.content.lines().find(is_caption)
        } else {
            found.lines().eq(self.content.lines())
        }
    }
}

/// A picture is among them only if the folder has it already.
pub(super) fn all(folder: &Path, tables: &[GameTable]) -> Vec<Export> {
    let mut exports = vec![Export { path: PAGE.to_owned(), content: page::render(tables) }];
    for table in tables {
        let forms = [
            ("json", as_json(table)),
            ("md", document::markdown(table)),
            ("tex", document::latex(table)),
        ];
        exports.extend(forms.map(|(extension, content)| Export {
            path: format!("{}.{extension}", table.name()),
            content,
        }));
        exports
            .extend(b_file::all(table).into_iter().map(|(path, content)| Export { path, content }));
        let is_drawn = |row: &&Row| folder.join(picture_path(&table.game, row)).exists();
        exports.extend(
            table.rows.values().filter(is_drawn).filter_map(|row| picture(&table.game, row)),
        );
    }
    exports
}

/// The b-files in a folder that perebor wrote, of series that the tables no longer have.
pub(super) fn left_over(folder: &Path, exports: &[Export]) -> Vec<PathBuf> {
    let files = std::fs::read_dir(folder.join(b_file::FOLDER)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = files.map(|file| file.path()).collect();
    paths.retain(|path| !exports.iter().any(|export| path.ends_with(&export.path)));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.retain(|path| {
        read_file(path)
            .ok()
            .flatten()
            .is_some_and(|found| found.starts_with(b_file::SIGNATURE.as_bytes()))
    });
    paths.sort();
    paths
}

/// One entry to a line, which keeps differences between versions readable.
fn as_json(table: &GameTable) -> String {
    let entries: Vec<String> = table.rows.values().map(|row| format!("\n{}", json!(row))).collect();
    format!("{{\"game\":{},\"entries\":[{}\n]}}\n", json!(table.name()), entries.join(","))
}

/// Draws the first move of each of these entries that has one.
pub(crate) fn write_pictures(out: &Path, game: &Entry, rows: &[Row]) -> Result<(), Failure> {
    let _lock = crate::files::lock_folder(out);
    let mut staged = Staged::default();
    for image in rows.iter().filter_map(|row| picture(game, row)) {
        staged.write(out.join(image.path), image.content.as_bytes())?;
    }
    staged.commit()
}

fn picture_path(game: &Entry, row: &Row) -> String {
    format!(
        "{PICTURES}{}.svg",
        file_name(&format!("{}-{}", game.about.name, row.size), &row.options)
    )
}

fn picture(game: &Entry, row: &Row) -> Option<Export> {
    let board = row.position(game).ok()?;
    let step = board.move_named(row.best_move.as_ref()?)?;
    let verb = if row.outcome()?.winner() == Winner::First { "wins" } else { "is best" };
    let note =
        game.caveat(&row.size).map(|caveat| format!(" ({})", caveat.label)).unwrap_or_default();
    let caption = format!("{}{note}: {} {verb}", row.title(game.about.name), step.name);
    let content =
        svg::render(&board.drawing()?, &[Overlay::of_move(&step, Colour::MOVER)], &caption);
    Some(Export { path: picture_path(game, row), content })
}
