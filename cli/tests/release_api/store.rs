//! The public items of `perebor_store`.

use crate::prelude::*;

fn variants_of_store_error(this: perebor_store::StoreError) { use perebor_store::StoreError::*; match this { Absent { path: _ } | NotAFolder { path: _ } | NotAStore { path: _ } | NewerFormat { path: _, found: _ } | InUse { path: _, process: _ } | ReadOnly { path: _, detail: _ } | DiskFull { path: _, detail: _ } | Damaged { path: _, detail: _ } | Contradiction { path: _, other: _, setup: _ } | Failed { path: _, detail: _ } => {} _ => {} } }
implements!(perebor_store::StoreError: Send, Sync, Debug, Clone, Eq, std::error::Error, Display, From<perebor_store::StoreError>);
const _: u32 = perebor_store::FORMAT_VERSION;
fn fields_of_writer(this: perebor_store::Writer) -> (Option<u32>, Option<perebor_store::RunId>) { (this.process, this.run) }
implements!(perebor_store::Writer: Send, Sync, Debug, Copy, Default, Eq);
fn fields_of_answer(outcome: check::Outcome, winning_move: Option<String>) -> perebor_store::Answer { perebor_store::Answer { outcome, winning_move } }
implements!(perebor_store::Answer: Send, Sync, Debug, Clone, Eq);
fn fields_of_progress(phase: String, done: u64, total: u64) -> perebor_store::Progress { perebor_store::Progress { phase, done, total } }
implements!(perebor_store::Progress: Send, Sync, Debug, Clone, Default, Eq);
fn fields_of_question(setup: check::Setup, value: bool, engine: String) -> perebor_store::Question { perebor_store::Question { setup, value, engine } }
implements!(perebor_store::Question: Send, Sync, Debug, Clone, Eq);
fn fields_of_run(this: perebor_store::Run) -> (perebor_store::Task, Vec<std::ffi::OsString>, std::path::PathBuf, perebor_store::State, std::time::Duration, u64, u32, u64, perebor_store::Progress, String, Option<perebor_store::Answer>) { (this.task, this.arguments, this.folder, this.state, this.cpu_time, this.nodes, this.attempts, this.positions, this.progress, this.space, this.answer) }
fn run_new(task: perebor_store::Task) -> perebor_store::Run { perebor_store::Run::new(task) }
fn run_id(this: &perebor_store::Run) -> perebor_store::RunId { perebor_store::Run::id(this) }
implements!(perebor_store::Run: Send, Sync, Debug, Clone, Eq);
implements!(perebor_store::RunId: Send, Sync, Debug, Copy, Ord, Hash, Display);
fn variants_of_state(this: perebor_store::State) { use perebor_store::State::*; match this { Open | Solved => {} } }
implements!(perebor_store::State: Send, Sync, Debug, Copy, Default, Ord);
fn variants_of_task(this: perebor_store::Task) { use perebor_store::Task::*; match this { Solve(_) | Sweep { game: _, label: _ } => {} } }
fn task_id(this: &perebor_store::Task) -> perebor_store::RunId { perebor_store::Task::id(this) }
fn task_game<'s>(this: &'s perebor_store::Task) -> &'s str { perebor_store::Task::game(this) }
implements!(perebor_store::Task: Send, Sync, Debug, Clone, Eq);
fn space_copy_from(this: &perebor_store::Space, source: &dyn solver::storage::Storage, prefix: &[u8]) -> Result<u64, solver::storage::StorageError> { perebor_store::Space::copy_from(this, source, prefix) }
implements!(perebor_store::Space: Send, Sync, Clone, solver::storage::Storage, Debug);
fn fields_of_space_usage(this: perebor_store::SpaceUsage) -> (String, u64, u64) { (this.name, this.blobs, this.bytes) }
fn space_usage_game<'s>(this: &'s perebor_store::SpaceUsage) -> &'s str { perebor_store::SpaceUsage::game(this) }
implements!(perebor_store::SpaceUsage: Send, Sync, Debug, Clone, Eq);
fn fields_of_dropped(this: perebor_store::Dropped) -> (Vec<perebor_store::SpaceUsage>, Vec<perebor_store::Run>) { (this.spaces, this.runs) }
implements!(perebor_store::Dropped: Send, Sync, Debug, Clone, Eq);
fn store_open(folder: impl AsRef<std::path::Path>, memory_budget: u64) -> Result<perebor_store::Store, perebor_store::StoreError> { perebor_store::Store::open(folder, memory_budget) }
fn store_temporary(parent: impl AsRef<std::path::Path>, memory_budget: u64) -> Result<perebor_store::Store, perebor_store::StoreError> { perebor_store::Store::temporary(parent, memory_budget) }
fn store_inspect(folder: impl AsRef<std::path::Path>) -> Result<perebor_store::Store, perebor_store::StoreError> { perebor_store::Store::inspect(folder) }
fn store_path<'s>(this: &'s perebor_store::Store) -> &'s std::path::Path { perebor_store::Store::path(this) }
fn store_space(this: &perebor_store::Store, name: &str) -> perebor_store::Space { perebor_store::Store::space(this, name) }
fn store_spaces(this: &perebor_store::Store) -> Result<Vec<perebor_store::SpaceUsage>, perebor_store::StoreError> { perebor_store::Store::spaces(this) }
fn store_bytes_on_disk(this: &perebor_store::Store) -> Result<u64, perebor_store::StoreError> { perebor_store::Store::bytes_on_disk(this) }
fn store_sync(this: &perebor_store::Store) -> Result<(), perebor_store::StoreError> { perebor_store::Store::sync(this) }
fn store_runs(this: &perebor_store::Store) -> Result<Vec<perebor_store::Run>, perebor_store::StoreError> { perebor_store::Store::runs(this) }
fn store_run(this: &perebor_store::Store, task: &perebor_store::Task) -> Result<Option<perebor_store::Run>, perebor_store::StoreError> { perebor_store::Store::run(this, task) }
fn store_put_run(this: &perebor_store::Store, run: &perebor_store::Run) -> Result<(), perebor_store::StoreError> { perebor_store::Store::put_run(this, run) }
fn store_announce(this: &perebor_store::Store, run: Option<perebor_store::RunId>) -> Result<(), perebor_store::StoreError> { perebor_store::Store::announce(this, run) }
fn store_writer(this: &perebor_store::Store) -> Option<perebor_store::Writer> { perebor_store::Store::writer(this) }
fn store_check_runs_agree(this: &perebor_store::Store, other: &perebor_store::Store) -> Result<(), perebor_store::StoreError> { perebor_store::Store::check_runs_agree(this, other) }
fn store_merge_runs(this: &perebor_store::Store, other: &perebor_store::Store) -> Result<u64, perebor_store::StoreError> { perebor_store::Store::merge_runs(this, other) }
fn store_drop_game(this: &perebor_store::Store, game: &str) -> Result<perebor_store::Dropped, perebor_store::StoreError> { perebor_store::Store::drop_game(this, game) }
fn store_compact(this: &perebor_store::Store) -> Result<(), perebor_store::StoreError> { perebor_store::Store::compact(this) }
implements!(perebor_store::Store: Send, Sync, Clone, Debug);
const _: u64 = perebor_store::MIN_MEMORY_BUDGET;
