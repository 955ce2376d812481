//! The check of a whole folder: certificates against rows, and exports against tables.

use std::io::ErrorKind;
use std::path::Path;

use perebor_check::{Certificate, Error};
use perebor_solver::{Board, Entry, Position};
use serde::Serialize;

use super::certificate::fingerprint;
use super::claims::bear_out;
use super::exports;
use super::folder::Folder;
use super::game_table::GameTable;
use super::replay::Replay;
use super::row::{Flaw, Row, Status};
use crate::context::Context;
use crate::failure::Failure;
use crate::files::read_file;
use crate::{checking, output, units};

/// What a check finds of one entry.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "status", content = "reason")]
enum EntryStatus {
    Verified,
    Unchecked(String),
    Rejected(String),
    /// These two claim no proof.
    Computed,
    Open,
}

fn rejected(reason: impl ToString) -> EntryStatus {
    EntryStatus::Rejected(reason.to_string())
}

#[derive(Serialize)]
struct EntryReport {
    game: &'static str,
    size: String,
    options: String,
    #[serde(flatten)]
    verdict: EntryStatus,
}

#[derive(Default, Serialize)]
struct Report {
    path: String,
    status: &'static str,
    verified: usize,
    unchecked: usize,
    rejected: usize,
    computed: usize,
    open: usize,
    /// Tables that cannot be read, and exports that say something else than the tables.
    faults: Vec<String>,
    entries: Vec<EntryReport>,
}

/// Certificates larger than `max_size` are compared with their rows, and not checked.
pub(crate) fn run(context: &Context, path: &Path, max_size: Option<u64>) -> Result<(), Failure> {
    let root = path
        .canonicalize()
        .map_err(|error| Failure::usage(format!("{}: {error}", path.display())))?;
    let (tables, faults) = read_tables(Folder { path, games: context.games })?;
    faults.iter().for_each(|fault| output::log(format!("REJECTED: {fault}")));
    let mut report = Report { path: path.display().to_string(), faults, ..Report::default() };
    let checker = EntryChecker { context, root: &root, max_size };
    let (mut is_stopped, mut failure) = (false, None);
    for (table, row) in
        tables.iter().flat_map(|table| table.rows.values().map(move |row| (table, row)))
    {
        is_stopped |= context.signals.arrived() || context.deadline.has_passed();
        let verdict =
            if is_stopped { Err(Error::Stopped) } else { checker.judge(&table.game, row) };
        let verdict = match verdict {
            Ok(verdict) => verdict,
            Err(Error::Rejected(rejection)) => {
                rejected(format!("its certificate fails at {rejection}"))
            }
            Err(Error::Stopped) => {
                is_stopped = true;
                break;
            }
            Err(error) => {
                failure = Some(Failure::run(format!("{}: {error}", row.title(table.name()))));
                EntryStatus::Unchecked(error.to_string())
            }
        };
        match &verdict {
            EntryStatus::Rejected(reason) => {
                output::log(format!("REJECTED: {}: {reason}", row.title(table.name())))
            }
            EntryStatus::Unchecked(reason) if !context.flags.json => {
                output::print(format!("unchecked: {}: {reason}", row.title(table.name())))?
            }
            _ => {}
        }
        report.add(EntryReport {
            game: table.name(),
            size: row.size.clone(),
            options: row.options.clone(),
            verdict,
        });
    }

    let ending = if report.rejected + report.faults.len() > 0 {
        report.status = "rejected";
        let (entries, files) = (report.rejected, report.faults.len());
        Err(Failure::run(format!(
            "{}: REJECTED: {entries} of its entries and {files} of its files",
            report.path
        )))
    } else if is_stopped || failure.is_some() {
        report.status = "unchecked";
        Err(failure.unwrap_or_else(|| {
            Failure::Stopped(format!("{} was not checked to its end", report.path))
        }))
    } else {
        report.status = "verified";
        Ok(())
    };
    if context.flags.json {
        output::print_json(&report)?;
    } else {
        let Report { path, verified, unchecked, rejected, computed, open, .. } = report;
        output::print(format!(
            "{path}: {verified} verified, {unchecked} unchecked, {rejected} rejected; {computed} computed and {open} open have no proof"
        ))?;
    }
    ending
}

/// The tables, and what is wrong with the files other than certificates.
fn read_tables(folder: Folder) -> Result<(Vec<GameTable>, Vec<String>), Failure> {
    let _lock = crate::files::lock_folder(folder.path);
    let (mut tables, mut faults) = (Vec::new(), Vec::new());
    for game in folder.games.entries() {
        match folder.table(game) {
            Ok(table) => tables.extend(table),
            Err(fault) => faults.push(fault),
        }
    }
    if !faults.is_empty() {
        return Ok((tables, faults));
    }
    if tables.is_empty() {
        let path = folder.path.display();
        return Err(Failure::usage(format!(
            "{path} holds no tables: there is no GAME.csv in it, as `perebor table` writes"
        )));
    }
    let exports = exports::all(folder.path, &tables);
    for export in &exports {
        let path = folder.path.join(&export.path);
        match read_file(&path) {
            Ok(Some(found)) if !export.says_the_same_as(&found) => {
                faults.push(format!("{} does not say what the CSV tables say", path.display()))
            }
            Ok(_) => {}
            Err(error) => faults.push(format!("{}: {error}", path.display())),
        }
    }
    let left_over = exports::left_over(folder.path, &exports);
    faults.extend(
        left_over.iter().map(|path| format!("{} is no series of the CSV tables", path.display())),
    );
    Ok((tables, faults))
}

impl Report {
    fn add(&mut self, entry: EntryReport) {
        *match entry.verdict {
            EntryStatus::Verified => &mut self.verified,
            EntryStatus::Unchecked(_) => &mut self.unchecked,
            EntryStatus::Rejected(_) => &mut self.rejected,
            EntryStatus::Computed => &mut self.computed,
            EntryStatus::Open => &mut self.open,
        } += 1;
        self.entries.push(entry);
    }
}

struct EntryChecker<'a> {
    context: &'a Context<'a>,
    /// The folder, with every link resolved.
    root: &'a Path,
    max_size: Option<u64>,
}

impl EntryChecker<'_> {
    fn judge(&self, game: &Entry, row: &Row) -> Result<EntryStatus, Error> {
        let position = match row.check().and_then(|()| row.position(game)) {
            Ok(position) => position,
            Err(flaw) => return Ok(rejected(flaw)),
        };
        if (position.size(), position.setup().options.to_string())
            != (row.size.clone(), row.options.clone())
        {
            return Ok(rejected("its size or options are not in normal form"));
        }
        let verdict = match &row.certificate {
            Some(path) => self.judge_certificate(row, &position, path)?,
            None if row.status == Status::Open => return Ok(EntryStatus::Open),
            None => EntryStatus::Computed,
        };
        Ok(match sample_fault(row, &position) {
            Some(fault) if !matches!(verdict, EntryStatus::Rejected(_)) => rejected(fault),
            _ => verdict,
        })
    }

    /// The cheap comparisons come first.
    fn judge_certificate(
        &self,
        row: &Row,
        position: &Position,
        relative: &str,
    ) -> Result<EntryStatus, Error> {
        let path = match self.root.join(relative).canonicalize() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(EntryStatus::Unchecked(format!(
                    "its certificate {} is absent",
                    relative.escape_debug()
                )));
            }
            path => path.map_err(Error::Read)?,
        };
        let file = path.metadata().map_err(Error::Read)?;
        if !path.starts_with(self.root) {
            return Ok(rejected(Flaw::Outside));
        } else if !file.is_file() {
            return Ok(rejected("its certificate is not a regular file"));
        } else if Some(file.len()) != row.certificate_bytes {
            return Ok(rejected(format!("its certificate has another size, {} bytes", file.len())));
        } else if let Err(mismatch) = bear_out(Certificate::open(&path)?.claims(), row, position) {
            return Ok(rejected(mismatch));
        } else if self.max_size.is_some_and(|most| file.len() > most) {
            return Ok(EntryStatus::Unchecked(format!(
                "its certificate has {}, which is over --max-size",
                units::bytes(file.len())
            )));
        }
        let (_, sha256) = fingerprint(&path).map_err(Error::Read)?;
        if Some(&sha256) != row.sha256.as_ref() {
            return Ok(rejected(format!("its certificate has another SHA-256, {sha256}")));
        }
        // A sweep may have replaced the file meanwhile, so the claims that count are the proved
        // ones.
        let verified = checking::check(self.context, &path, self.context.deadline)?;
        Ok(bear_out(&verified.claims, row, position)
            .map_or_else(rejected, |()| EntryStatus::Verified))
    }
}

/// No proof covers the sample game, but it must at least agree with the rules and with its row.
fn sample_fault(row: &Row, position: &Position) -> Option<&'static str> {
    let Some(replay) = Replay::of(row, position) else {
        return Some("its sample game has a move that is not legal");
    };
    if row.best_move.is_some()
        && replay.steps.first().map(|step| &step.name) != row.best_move.as_ref()
    {
        return Some("its sample game begins with another move");
    }
    let winner = row.outcome()?.winner();
    replay
        .winner
        .is_some_and(|found| found != winner)
        .then_some("its sample game has another winner")
}
