//! RocksDB's options, and how the memory budget is shared out.

use perebor_engine::session::MemoryPlan;
use rocksdb::{BlockBasedOptions, Cache, DBCompressionType, LogLevel, Options};
use rustix::process::{Resource, getrlimit};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// The least memory that a store uses, whatever budget it is given.
pub const MIN_MEMORY_BUDGET: u64 = MemoryPlan::LEAST_FOR_STORE;

/// Blobs from this size on go to blob files, which are written once. Smaller ones stay in the
/// tables, which are merged, so that short runs do not each leave a file behind.
const LEAST_SEPARATE_BLOB: u64 = 32 * KIB;

/// The size of each of the two write buffers. The rest of the budget is for the cache, for the
/// blob by which each buffer may overshoot, and for the copy of the blob being written.
pub(crate) fn write_buffer(memory_budget: u64) -> usize {
    (memory_budget.max(MIN_MEMORY_BUDGET) / 8).min(128 * MIB) as usize
}

/// RocksDB takes no lower bound on a database's open files, and keeps 10 of them for other uses than
/// tables and blob files. A read-only database has no such use.
const LEAST_OPEN_FILES: u64 = 20;
const SPARE_FILES: u64 = 10;

fn file_limit() -> u64 {
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

fn open_files() -> u64 {
    (file_limit() / 512).clamp(LEAST_OPEN_FILES, 128)
}

/// How many read-only databases may be open at once. They get half of the process's files.
pub(crate) fn most_open_readers() -> usize {
    (file_limit() / 2 / (open_files() - SPARE_FILES)).max(1) as usize
}

pub(crate) fn options(memory_budget: u64) -> Result<Options, rocksdb::Error> {
    // These have no setter. Reserving room ahead would waste it in small stores.
    let mut options = Options::default().get_options_from_string(
        "allow_fallocate=false;avoid_flush_during_shutdown=true;memtable_max_range_deletions=256",
    )?;

    let buffer = write_buffer(memory_budget);
    options.set_write_buffer_size(buffer);
    options.set_max_write_buffer_number(2);
    options.set_compaction_readahead_size(128 * KIB as usize);
    options.set_writable_file_max_buffer_size(256 * KIB);
    options.set_max_open_files(open_files() as i32);
    options.set_table_cache_num_shard_bits(0);
    options.set_max_file_opening_threads(1);
    let mut tables = BlockBasedOptions::default();
    tables.set_block_cache(&Cache::new_lru_cache(buffer / 2));
    tables.set_cache_index_and_filter_blocks(true);
    tables.set_block_size(16 * KIB as usize);
    options.set_block_based_table_factory(&tables);

    // Blobs come packed. A blob file goes once all its blobs are removed; only `Store::compact`
    // rewrites those that are partly alive.
    options.set_enable_blob_files(true);
    options.set_min_blob_size(LEAST_SEPARATE_BLOB);
    options.set_compression_type(DBCompressionType::Lz4);

    // Small levels keep each merge short enough for a short run to finish it.
    options.set_target_file_size_base(2 * MIB);
    options.set_target_file_size_multiplier(2);
    options.set_max_bytes_for_level_base(4 * MIB);
    options.set_level_zero_file_num_compaction_trigger(8);
    options.set_level_zero_slowdown_writes_trigger(32);
    options.set_level_zero_stop_writes_trigger(32);
    options.set_max_manifest_file_size(16 * MIB as usize);

    // With a logger of its own RocksDB writes no log files, so a reader writes nothing at all.
    options.set_info_logger(rocksdb::InfoLogger::new_callback_logger(LogLevel::Header, |_, _| {}));
    options.set_stats_dump_period_sec(0);
    options.set_stats_persist_period_sec(0);
    options.set_skip_stats_update_on_db_open(true);
    Ok(options)
}
