//! The check of every file in a folder other than the certificates.

use std::collections::BTreeSet;
use std::path::Path;

use super::Report;
use crate::failure::Failure;
use crate::files::read_file;
use crate::table::exports::{self, B_FILES, PICTURES, SUFFIXES, strategy};
use crate::table::folder::Folder;
use crate::table::game_table::GameTable;
use crate::table::kept_rules;

/// A reader would take a file of these kinds for a table, or for the page.
const TABLE_KINDS: [&str; 6] = ["csv", "tsv", "json", "tex", "html", "htm"];

/// Gives the tables that can be read.
pub(super) fn check(folder: &Folder, report: &mut Report) -> Result<Vec<GameTable>, Failure> {
    let _lock = crate::files::lock_folder_to_read(folder.path);
    let mut tables = Vec::new();
    for game in folder.rulesets() {
        match game.and_then(|game| folder.table(&game)) {
            Ok(table) => tables.extend(table),
            Err(fault) => report.faults.push(fault),
        }
    }
    if !report.faults.is_empty() {
        return Ok(tables);
    }
    if tables.is_empty() {
        let path = folder.path.display();
        return Err(Failure::usage(format!(
            "{path} holds no tables: there is no GAME.csv in it, as `perebor table` writes"
        )));
    }
    let mut known = compare_exports(folder, &mut tables, report);
    for table in &tables {
        let path = folder.csv_path(&table.game);
        let column =
            |name| format!("{}: its column {name:?} is not one of perebor's", path.display());
        report.unchecked_text.extend(table.extra_columns().iter().map(column));
        known.insert(format!("{}.csv", table.stem()));
        known.extend(table.game.book().map(|book| kept_rules::path(book.game())));
        known.extend(table.rows.values().filter_map(|row| row.certificate.clone()));
    }
    sort_strays(folder, &known, report);
    Ok(tables)
}

/// Makes each export again, and gives their paths.
fn compare_exports(
    whole @ &Folder { path: folder, games, .. }: &Folder,
    tables: &mut [GameTable],
    report: &mut Report,
) -> BTreeSet<String> {
    // Since the exports were written, a proof may have been taken out, put back or checked in
    // Lean. That does not make them wrong.
    for table in &mut *tables {
        table.checked_in_lean = whole.checked_in_lean(table).unwrap_or_else(|fault| {
            report.faults.push(fault);
            BTreeSet::new()
        });
        if let Some(marked) = exports::marked(folder, &table.stem()) {
            table.absent = marked.absent;
            table.checked_in_lean.retain(|path| marked.checked_in_lean.contains(path));
        } else {
            let named = table.rows.values().filter_map(|row| row.certificate.clone());
            table.absent = named.filter(|path| !folder.join(path).exists()).collect();
        }
        table.strategies = strategy::present(folder, table);
    }
    let (mut paths, mut differing) = (BTreeSet::new(), Vec::new());
    let strategies = tables.iter().flat_map(|table| strategy::again(folder, games, table));
    for export in exports::all(folder, tables).chain(strategies) {
        let path = folder.join(&export.path);
        match read_file(&path)
            .map(|found| found.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
        {
            Ok(Some(found)) if export.is_same_as(&found) => {}
            Ok(Some(found)) if export.has_title_of(&found) => report.unchecked_text.push(format!(
                "{}: its title is right, but it is not drawn as this version draws it",
                path.display()
            )),
            Ok(Some(found)) => differing.push((export.path.clone(), found)),
            Ok(None) => {}
            Err(error) => report.faults.push(format!("{}: {error}", path.display())),
        }
        paths.insert(export.path);
    }
    tables.iter_mut().for_each(|table| table.absent.clear());
    for (path, found) in differing {
        if !exports::is_first_edition(&path, &found, tables) {
            let path = folder.join(path);
            report.faults.push(format!("{} does not say what the CSV tables say", path.display()));
        }
    }
    paths
}

/// Reports the files that are neither a table, nor an export, nor a row's certificate.
fn sort_strays(folder: &Folder, known: &BTreeSet<String>, report: &mut Report) {
    let shown = |name: &str| folder.path.join(name).to_string_lossy().escape_debug().to_string();
    let mut strays_in = |part: &str| {
        let mut names = names_in(folder.path, part).unwrap_or_else(|error| {
            report.faults.push(format!("{}: {error}", shown(part)));
            Vec::new()
        });
        names.retain(|name| !known.contains(name));
        names
    };
    let [b_files, pictures, strategies, rule_files, top] =
        [B_FILES, PICTURES, strategy::FOLDER, kept_rules::FOLDER, ""].map(&mut strays_in);
    for name in b_files {
        report.faults.push(format!("{} is no series of the CSV tables", shown(&name)));
    }
    for name in pictures {
        report.unchecked_text.push(format!("{} is no picture of an entry", shown(&name)));
    }
    for name in strategies {
        let cause = "is the strategy of no certificate that is here";
        report.unchecked_text.push(format!("{} {cause}", shown(&name)));
    }
    for name in rule_files {
        report.unchecked_text.push(format!("{} is the rule file of no table", shown(&name)));
    }
    for name in top {
        let lower = name.to_lowercase();
        let game_before = |suffix: &str| {
            let stem = lower.strip_suffix(suffix)?;
            let listed = folder.games.find(stem).ok().map(|entry| entry.about.name);
            listed.or(kept_rules::game_of(stem).map(|_| stem))
        };
        let kind = Path::new(&lower).extension().and_then(|kind| kind.to_str()).unwrap_or_default();
        let first_word =
            lower.split(|found: char| !found.is_alphanumeric()).next().unwrap_or_default();
        if let Some(game) = game_before(".csv") {
            report
                .faults
                .push(format!("{} is not read: the table of {game} is {game}.csv", shown(&name)));
        } else if let Some(game) = SUFFIXES.into_iter().find_map(game_before) {
            report.faults.push(format!("{} is no export of a table {game}.csv", shown(&name)));
        } else if TABLE_KINDS.contains(&kind) || folder.games.find(first_word).is_ok() {
            report
                .unchecked_text
                .push(format!("{} is no table or export of perebor's", shown(&name)));
        } else if ![B_FILES, PICTURES, strategy::FOLDER, kept_rules::FOLDER, "certificates"]
            .contains(&&*name)
        {
            report.other_files.push(name.escape_debug().to_string());
        }
    }
}

/// The paths of what a part of the folder holds, in order. Hidden files, and those that a sweep
/// is still writing, are left out.
fn names_in(folder: &Path, part: &str) -> std::io::Result<Vec<String>> {
    let entries = match std::fs::read_dir(folder.join(part)) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut names = Vec::new();
    for entry in entries {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !name.ends_with(".partial") {
            names.push(Path::new(part).join(name).to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}
