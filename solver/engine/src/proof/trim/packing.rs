//! Cutting the entries of a plan into chunks, and compressing those.

use std::{io, thread};

use perebor_check::format::{MAX_CHUNK_ENTRIES, MAX_WINDOW_LOG, PackedChunk};
use perebor_check::{Error, Limits};
use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::TrimError;
use super::plan::Plan;
use crate::Control;

/// Even if it does not compress, such a chunk can be checked on any thread and in the least memory.
const CHUNK_BYTES: usize = 1500 << 10;
const BEST_LEVEL: i32 = 19;
/// The best level takes minutes for so much, so longer proofs get a fast one.
const MOST_BYTES_AT_BEST_LEVEL: u64 = 256 << 20;
const FAST_LEVEL: i32 = 9;
/// A chunk in both forms, and the compressor's tables.
const THREAD_BYTES: u64 = 28 << 20;

/// Appends the chunks, and counts them.
pub(super) fn write_chunks(
    plan: &Plan,
    limits: &Limits,
    control: &Control,
    out: &mut Vec<u8>,
) -> Result<u64, TrimError> {
    let total = plan.step_bytes();
    let level = if total <= MOST_BYTES_AT_BEST_LEVEL { BEST_LEVEL } else { FAST_LEVEL };
    let threads = limits.threads.min((limits.memory / THREAD_BYTES) as usize).max(1);
    let (mut chunks, mut count, mut done) = (raw_chunks(plan), 0, 0);
    while let [first, others @ ..] = &Vec::from_iter(chunks.by_ref().take(threads))[..] {
        if control.is_stopped() {
            return Err(Error::Stopped.into());
        }
        thread::scope(|scope| {
            let start = |raw| thread::Builder::new().spawn_scoped(scope, move || pack(raw, level));
            let others: Vec<_> = others.iter().map(|raw| start(&raw[..])).collect();
            let first = pack(first, level);
            let others = others.into_iter().map(|thread| {
                thread?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            std::iter::once(first).chain(others).try_for_each(|chunk| {
                let chunk = chunk?;
                (count, done) = (count + 1, done + chunk.raw_len() as u64);
                chunk.write(out)
            })
        })?;
        control.report(0, (100 * done / total).min(100), 100);
    }
    Ok(count)
}

/// An entry that is longer than a chunk gets one of its own.
fn raw_chunks(plan: &Plan) -> impl Iterator<Item = Vec<u8>> {
    let (mut statements, mut carried) = (plan.kept(), Vec::new());
    std::iter::from_fn(move || {
        let mut raw = std::mem::take(&mut carried);
        let room = MAX_CHUNK_ENTRIES - usize::from(!raw.is_empty());
        for statement in statements.by_ref().take(room) {
            let start = raw.len();
            plan.write_entry(statement, &mut raw);
            if start > 0 && raw.len() > CHUNK_BYTES {
                carried = raw.split_off(start);
                break;
            }
        }
        (!raw.is_empty()).then_some(raw)
    })
}

fn pack(raw: &[u8], level: i32) -> io::Result<PackedChunk> {
    let mut compressor = Compressor::new(level)?;
    compressor.set_parameter(CParameter::WindowLog(MAX_WINDOW_LOG))?;
    compressor.set_parameter(CParameter::HashLog(20))?;
    Ok(PackedChunk::new(raw.len(), compressor.compress(raw)?))
}
