//! A sweep over sizes: which entries need work, in what order, and how their results are published.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use perebor_solver::{Options, Position, Ruleset, Setup};
use perebor_store::{Progress, Run, State};

use super::attempt::{Attempt, AttemptEnd, Attempted};
use super::certificate::{EntryLock, SweepLock, fingerprint};
use super::claims::distinct_moves;
use super::folder::{Folder, Stamp, Update};
use super::game_table::GameTable;
use super::kept_rules;
use super::reproducible::Reproducible;
use super::row::{Depth, Row, RowKey};
use super::shape::Shape;
use crate::args::{Approach, EngineChoice};
use crate::context::Context;
use crate::failure::Failure;
use crate::job::WarmSolver;
use crate::{output, words};

/// An update waits this long for more, so that many quick entries cost one rewriting of the
/// exports.
const GATHER_FOR: Duration = Duration::from_secs(1);
/// It also waits this many times as long as the last rewriting took. That bounds the share of
/// the time that goes to rewriting, however large the folder is.
const WORK_PER_REWRITING: u32 = 10;
const SAVE_RUN_EVERY: Duration = Duration::from_secs(1);
const RETRY_AFTER: Duration = Duration::from_millis(100);

pub(crate) struct Sweep<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) game: &'a Ruleset,
    pub(crate) folder: Folder<'a>,
    pub(crate) approach: Approach,
    pub(crate) depth: Depth,
    /// Whether an entry whose certificate is absent or altered counts as not done.
    pub(crate) rebuild: bool,
    /// With this, an entry whose proof is not reproducible counts as not done.
    pub(crate) reproducible: Option<Reproducible>,
}

/// What a sweep left undone.
#[derive(Debug, Default)]
pub(crate) struct Shortfall {
    pub(crate) is_interrupted: bool,
    pub(crate) out_of_time: usize,
    pub(crate) refuted: usize,
}

impl Sweep<'_> {
    /// The open entries for some sizes, easiest first. Every size is tried on the game's parser.
    pub(crate) fn plan(&self, sizes: &[String], options: &Options) -> Result<Vec<Row>, Failure> {
        let mut rows = BTreeMap::new();
        for size in sizes {
            let position = self
                .game
                .position(&Setup { options: options.clone(), ..Setup::size(self.name(), size) })?;
            let row = Row::open(self.game, &position);
            if self.game.book().is_some() && !GameTable::reads_back(self.game, &row) {
                return Err(Failure::usage(format!(
                    "a CSV table cannot tell the size {:?} from another; rename that board",
                    row.size
                )));
            }
            if self.depth.every_move && position.is_finite() {
                distinct_moves(&position).map_err(|error| {
                    Failure::usage(format!("{}: {error}", row.title(self.name())))
                })?;
            }
            rows.insert((Shape::of(&row.size).difficulty(), row.key()), row);
        }
        Ok(rows.into_values().collect())
    }

    /// Adds the entries that the table lacks, as open ones.
    pub(crate) fn list(&self, rows: &[Row]) -> Result<(), Failure> {
        let refuse = |error| {
            Failure::usage(format!(
                "cannot use {} as a folder: {error}",
                self.folder.path.display()
            ))
        };
        std::fs::create_dir_all(self.folder.path).map_err(refuse)?;
        crate::files::check_writable(&self.folder.csv_path(self.game))?;
        self.folder.keep_rules(self.game)?;
        self.folder.publish(
            self.game,
            rows.iter().map(|row| Update { row: row.clone(), lock: None }).collect(),
        )
    }

    /// The same entries as the table has them now.
    pub(crate) fn results(&self, rows: &[Row]) -> Result<Vec<Row>, Failure> {
        let mut held = self.table()?.rows;
        let results: BTreeMap<RowKey, Row> =
            rows.iter().filter_map(|row| held.remove_entry(&row.key())).collect();
        Ok(results.into_values().collect())
    }

    /// Works on the entries that need it, and keeps the run's record in the store up to date.
    pub(crate) fn work(&self, rows: &[Row], run: Option<Run>) -> Result<Shortfall, Failure> {
        let (folder, game) = (&self.folder, self.game);
        let (updates, inbox) = mpsc::channel();
        let lock = SweepLock::take(folder.path)?;
        let mut runner = SweepRunner {
            sweep: self,
            lock: &lock,
            warm: WarmSolver::default(),
            updates,
            table: GameTable::new(game.clone()),
            stamp: None,
            run,
            last_saved: None,
            shortfall: Shortfall::default(),
        };
        std::thread::scope(|scope| {
            let publisher = scope.spawn(move || publish_as_it_comes(folder, game, &inbox));
            let worked = runner.work(rows);
            let SweepRunner { updates, run, shortfall, .. } = runner;
            drop(updates);
            publisher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            worked?;
            // Only now is everything in the table.
            if let Some(mut run) = run {
                if !shortfall.is_interrupted && shortfall.out_of_time + shortfall.refuted == 0 {
                    run.state = State::Solved;
                }
                self.context.store()?.put_run(&run)?;
            }
            Ok(shortfall)
        })
    }

    /// How many of these entries name a certificate that is not in the folder.
    pub(crate) fn absent_certificates(&self, rows: &[Row]) -> usize {
        rows.iter()
            .filter_map(|row| row.certificate.as_ref())
            .filter(|path| !self.folder.path.join(path).exists())
            .count()
    }

    fn name(&self) -> &str {
        self.game.name()
    }

    fn table(&self) -> Result<GameTable, Failure> {
        Ok(self.folder.sound_table(self.game)?.unwrap_or_else(|| GameTable::new(self.game.clone())))
    }

    fn is_done(&self, row: &Row, position: &Position) -> bool {
        let is_intact = |path: &String| {
            fingerprint(&self.folder.path.join(path))
                .is_ok_and(|(_, sha256)| Some(sha256) == row.sha256)
        };
        row.is_of(self.game)
            && row.answers(self.depth, position)
            && (self.reproducible.is_none() || Reproducible::is_promised_by(row))
            && (!self.rebuild || row.certificate.iter().all(is_intact))
    }
}

fn publish_as_it_comes(
    folder: &Folder,
    game: &Ruleset,
    inbox: &Receiver<Update>,
) -> Result<(), Failure> {
    let mut last_took = Duration::ZERO;
    while let Ok(first) = inbox.recv() {
        let due = Instant::now() + GATHER_FOR.max(WORK_PER_REWRITING * last_took);
        let more = std::iter::from_fn(|| {
            inbox.recv_timeout(due.checked_duration_since(Instant::now())?).ok()
        });
        let updates = std::iter::once(first).chain(more).collect();
        let started = Instant::now();
        folder.publish(game, updates)?;
        last_took = started.elapsed();
    }
    Ok(())
}

struct SweepRunner<'a> {
    sweep: &'a Sweep<'a>,
    lock: &'a SweepLock,
    warm: WarmSolver,
    updates: Sender<Update>,
    /// The table as it was when its file had this stamp.
    table: GameTable,
    stamp: Option<Stamp>,
    run: Option<Run>,
    last_saved: Option<Instant>,
    shortfall: Shortfall,
}

impl SweepRunner<'_> {
    /// An entry that another process is working on goes to the back of the queue.
    fn work(&mut self, rows: &[Row]) -> Result<(), Failure> {
        let Sweep { context, game, ref folder, .. } = *self.sweep;
        let mut queue: VecDeque<(&Row, u32)> = rows.iter().map(|row| (row, 0)).collect();
        let mut has_said_why = context.flags.quiet;
        while let Some((listed, tries)) = queue.pop_front() {
            if context.signals.arrived() {
                self.shortfall.is_interrupted = true;
                break;
            }
            let position = listed.position(game).map_err(Failure::run)?;
            // Taken first, since its last holder publishes before letting it go.
            let lock = EntryLock::take(folder.path, &kept_rules::stem(game), listed, self.lock)?;
            let held = self.held(listed)?;
            match lock {
                _ if self.sweep.is_done(&held, &position) => {}
                Some(lock) => {
                    self.save_run_if_due()?;
                    self.attempt(&held, &position, lock)?;
                }
                None => {
                    if tries > 0 {
                        if !std::mem::replace(&mut has_said_why, true) {
                            output::log(format!(
                                "waiting for another sweep, which is at work on {}",
                                listed.title(game.name())
                            ));
                        }
                        std::thread::sleep(RETRY_AFTER);
                    }
                    queue.push_back((listed, tries.saturating_add(1)));
                }
            }
            if let Some(run) = &mut self.run {
                let (done, total) = (
                    (rows.len() - queue.len() - self.shortfall.out_of_time - self.shortfall.refuted)
                        as u64,
                    rows.len() as u64,
                );
                run.progress =
                    Progress { phase: format!("{done} of {total} entries"), done, total };
            }
        }
        Ok(self.warm.close()?)
    }

    fn held(&mut self, listed: &Row) -> Result<Row, Failure> {
        let stamp = self.sweep.folder.stamp(self.sweep.game);
        if stamp != self.stamp {
            self.table.rows.clear();
            (self.table, self.stamp) = (self.sweep.table()?, stamp);
        }
        Ok(self.table.rows.get(&listed.key()).unwrap_or(listed).clone())
    }

    fn attempt(&mut self, held: &Row, position: &Position, lock: EntryLock) -> Result<(), Failure> {
        let Sweep { context, game, approach, reproducible, .. } = *self.sweep;
        // The new row takes the old one's place, so it must say all that the old one did.
        let depth = self.sweep.depth.and(held.depth().unwrap_or_default());
        let engine = if position.is_finite() { approach.engine } else { EngineChoice::Auto };
        let engine = Approach { engine, value: depth.value }.engine_for(position);
        let Attempted { row, end, cost } =
            Attempt { context, game, position, engine, depth, reproducible, lock: &lock }
                .run(&mut self.warm)?;
        if let Some(run) = &mut self.run {
            (run.nodes, run.cpu_time) = (run.nodes + cost.nodes, run.cpu_time + cost.cpu_time);
        }
        let title = row.title(self.sweep.name());
        if let (Some(old), Some(new)) = (held.outcome(), row.outcome())
            && (old.winner() != new.winner() || (held.value.is_some() && old != new))
        {
            let (old, new) = (words::outcome(old), words::outcome(new));
            return Err(Failure::run(format!(
                "{title}: the table says \"{old}\", but the solver finds \"{new}\""
            )));
        }
        if Reproducible::is_promised_by(held) && row.sha256.is_some() && row.sha256 != held.sha256 {
            output::log(format!(
                "warning: {title}: the new proof is sound, but does not have the recorded SHA-256, \
                 which needs the row's own command and build of perebor; the row is updated"
            ));
        }
        let note = match end {
            AttemptEnd::Done => "",
            AttemptEnd::Stopped => {
                self.shortfall.out_of_time += 1;
                if context.signals.arrived() { " (stopped)" } else { " (out of time)" }
            }
            AttemptEnd::Refuted(failure) => {
                self.shortfall.refuted += 1;
                output::log(failure);
                return Ok(());
            }
        };
        if !context.flags.json {
            output::print(format!("{title}: {}{note}", in_words(&row)))?;
        }
        // The publisher goes away only by failing, and then its failure is the one reported.
        self.updates.send(Update { row, lock: Some(lock) }).map_err(Failure::run)
    }

    fn save_run_if_due(&mut self) -> Result<(), Failure> {
        if let Some(run) = &self.run
            && self.last_saved.is_none_or(|saved| saved.elapsed() >= SAVE_RUN_EVERY)
        {
            self.last_saved = Some(Instant::now());
            self.sweep.context.store()?.put_run(run)?;
        }
        Ok(())
    }
}

fn in_words(row: &Row) -> String {
    let result = row.outcome().map(words::outcome);
    let moves = match (&row.winning_moves, &row.best_move) {
        (Some(names), _) => Some(format!("winning moves {names}")),
        (None, name) => name.as_ref().map(|name| format!("move {name}")),
    };
    let parts: Vec<_> =
        [result, moves, Some(row.status.to_string())].into_iter().flatten().collect();
    parts.join("; ") + &row.remarks.iter().map(|remarks| format!(". {remarks}")).collect::<String>()
}
