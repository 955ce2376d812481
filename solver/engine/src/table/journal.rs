//! Streams facts from the search threads to a store, and makes them durable at each checkpoint.
//!
//! Threads fill small buffers and send them over a bounded channel to one writer. A grade of facts
//! stops being written once the store holds a table's worth of it, since no more could be loaded.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use perebor_game::key::MAX_WORDS;

use super::block::{BlockName, Grade};
use super::entry::{Header, entries, words_to_bytes};
use super::loader::stored_blocks;
use super::{Bookmark, Kind, TranspositionTable, Work};
use crate::storage::{Storage, StorageError};
use crate::{Control, Resources};

const BUFFER_WORDS: usize = 2048;
const BLOCK_WORDS: usize = 1 << 16;
const CHANNEL_LENGTH: usize = 64;
/// One queue for each grade of facts, and one for hints.
const QUEUES: usize = Grade::COUNT + 1;
const HINT_QUEUE: usize = Grade::COUNT;
/// A small table still gets this much of each grade stored, for a later run with more memory.
const LEAST_GRADE_BYTES: u64 = 256 << 20;
/// Once the question is answered, this much of the cheapest unwritten facts is still kept.
const KEPT_WORDS_WHEN_DONE: usize = 1 << 15;

/// Why a journal is closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    /// The run will be resumed, so everything is written.
    Stopped,
    /// The question is answered, so cheap facts that are still unwritten may go.
    Done,
}

enum Message {
    Entries { queue: usize, words: Vec<u64> },
    Close(Ending),
}

#[derive(Default)]
struct Signals {
    /// Raised before each checkpoint, to make the buffers send what they hold.
    epoch: AtomicU64,
    least_grade: AtomicU8,
    failure: OnceLock<StorageError>,
    /// What the writer's queues take.
    held_bytes: AtomicU64,
    has_stopped_syncing: AtomicBool,
}

/// The writing end of a store. If writing fails, it stops the run and `close` gives the error.
pub struct Journal {
    sender: Sender<Message>,
    signals: Arc<Signals>,
    writer: JoinHandle<Result<(), StorageError>>,
}

impl Journal {
    /// The most memory that a journal holds, out of a run's `memory`.
    pub fn memory_needed(resources: &Resources) -> u64 {
        let buffers = 8
            * (QUEUES * BUFFER_WORDS * resources.threads
                + CHANNEL_LENGTH * BUFFER_WORDS
                + 2 * BLOCK_WORDS);
        held_bytes(resources) + buffers as u64
    }

    pub fn open(
        storage: Arc<dyn Storage>,
        table: &TranspositionTable,
        resources: &Resources,
        control: Arc<Control>,
    ) -> Result<Self, StorageError> {
        let (sender, receiver) = crossbeam_channel::bounded(CHANNEL_LENGTH);
        let signals = Arc::new(Signals::default());
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let mut writer = JournalWriter {
            id: started << 64 | u128::from(RandomState::new().hash_one(std::process::id())),
            serial: 0,
            signals: Arc::clone(&signals),
            queues: Default::default(),
            held_words: 0,
            most_held_words: held_bytes(resources) as usize / 8,
            stored_bytes: [0; QUEUES],
            grade_limit: table.capacity_bytes().max(LEAST_GRADE_BYTES),
            longest_short_key: table.known.short.longest_key(),
            bookmark: Arc::clone(&table.bookmark),
            storage,
        };
        for name in stored_blocks(&*writer.storage, Kind::Facts)? {
            writer.count_stored(name.grade.0.into(), name.bytes);
        }
        let interval = resources.checkpoint_every;
        let writer = std::thread::spawn(move || {
            let signals = Arc::clone(&writer.signals);
            writer.run(&receiver, interval).inspect_err(|error| {
                signals.failure.get_or_init(|| error.clone());
                control.stop();
            })
        });
        Ok(Self { sender, signals, writer })
    }

    pub(crate) fn buffer(&self) -> JournalBuffer {
        JournalBuffer {
            sender: self.sender.clone(),
            signals: Arc::clone(&self.signals),
            epoch: self.signals.epoch.load(Relaxed),
            queues: Default::default(),
        }
    }

    /// About the memory that it holds now, with its thread and the buffers on their way to that.
    pub(crate) fn held_bytes(&self) -> u64 {
        let buffers = self.sender.len() + QUEUES;
        self.signals.held_bytes.load(Relaxed) + (8 * BUFFER_WORDS * buffers) as u64
    }

    /// From now on the caller syncs the storage.
    pub(crate) fn stop_syncing(&self) {
        self.signals.has_stopped_syncing.store(true, Relaxed);
    }

    /// Why writing has ended, if it has.
    pub(crate) fn failure(&self) -> Option<StorageError> {
        self.signals.failure.get().cloned()
    }

    /// Writes what is left and syncs. The searchers must have been dropped.
    pub fn close(self, ending: Ending) -> Result<(), StorageError> {
        // The send fails only if the writer has failed, and the join reports that.
        let _ = self.sender.send(Message::Close(ending));
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn held_bytes(resources: &Resources) -> u64 {
    (resources.memory / 32).min(64 << 20)
}

/// One thread's buffers.
pub(crate) struct JournalBuffer {
    sender: Sender<Message>,
    signals: Arc<Signals>,
    epoch: u64,
    queues: [Vec<u64>; QUEUES],
}

impl JournalBuffer {
    #[inline]
    pub(crate) fn write(&mut self, kind: Kind, key: &[u64], work: Work, payload: u64) {
        let grade = Grade::of(work);
        if grade.0 < self.signals.least_grade.load(Relaxed) || key.len() > MAX_WORDS {
            return;
        }
        let queue = if kind == Kind::Hints { HINT_QUEUE } else { grade.0.into() };
        if self.queues[queue].len() + 1 + key.len() > self.queues[queue].capacity() {
            self.send(queue);
            self.queues[queue].reserve_exact(BUFFER_WORDS);
        }
        self.queues[queue].push(Header::new(key.len(), work, payload).0);
        self.queues[queue].extend_from_slice(key);
    }

    #[inline]
    pub(crate) fn is_checkpoint_coming(&self) -> bool {
        self.signals.epoch.load(Relaxed) != self.epoch
    }

    /// Sends everything if a checkpoint is coming.
    #[inline]
    pub(crate) fn keep_up(&mut self) {
        let epoch = self.signals.epoch.load(Relaxed);
        if epoch != self.epoch {
            self.epoch = epoch;
            self.flush();
        }
    }

    pub(crate) fn flush(&mut self) {
        (0..QUEUES).for_each(|queue| self.send(queue));
    }

    fn send(&mut self, queue: usize) {
        if !self.queues[queue].is_empty() {
            // A writer that has failed has also stopped the run.
            let _ = self
                .sender
                .send(Message::Entries { queue, words: std::mem::take(&mut self.queues[queue]) });
        }
    }
}

impl Drop for JournalBuffer {
    fn drop(&mut self) {
        self.flush();
    }
}

struct JournalWriter {
    storage: Arc<dyn Storage>,
    id: u128,
    serial: u64,
    signals: Arc<Signals>,
    queues: [Vec<Vec<u64>>; QUEUES],
    held_words: usize,
    most_held_words: usize,
    stored_bytes: [u64; QUEUES],
    grade_limit: u64,
    longest_short_key: usize,
    bookmark: Arc<Bookmark>,
}

impl JournalWriter {
    fn run(mut self, receiver: &Receiver<Message>, interval: Duration) -> Result<(), StorageError> {
        let grace = (interval / 8).min(Duration::from_millis(50));
        loop {
            let mut ending = self.gather(receiver, interval - grace)?;
            if ending.is_none() {
                self.signals.epoch.fetch_add(1, Relaxed);
                ending = self.gather(receiver, grace)?;
            }
            for queue in (0..QUEUES).rev() {
                if ending != Some(Ending::Done) || self.is_worth_keeping(queue) {
                    self.write_queue(queue)?;
                }
            }
            if ending == Some(Ending::Done) {
                self.bookmark.finish();
            }
            self.bookmark.store(&*self.storage)?;
            if !self.signals.has_stopped_syncing.load(Relaxed) {
                self.storage.sync()?;
            }
            if ending.is_some() {
                return Ok(());
            }
        }
    }

    /// Collects entries for a time, or until the journal is closed.
    fn gather(
        &mut self,
        receiver: &Receiver<Message>,
        time: Duration,
    ) -> Result<Option<Ending>, StorageError> {
        let started = Instant::now();
        while let Some(left) = time.checked_sub(started.elapsed()) {
            match receiver.recv_timeout(left) {
                Ok(Message::Entries { queue, words }) => {
                    self.hold(queue, words);
                    if self.held_words > self.most_held_words {
                        self.write_queue(
                            (0..QUEUES)
                                .max_by_key(|&queue| self.queues[queue].len())
                                .unwrap_or(queue),
                        )?;
                    }
                }
                Ok(Message::Close(ending)) => return Ok(Some(ending)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Some(Ending::Stopped)),
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Ok(None)
    }

    /// Short jobs send many buffers that are nearly empty, and each would count as full.
    fn hold(&mut self, queue: usize, words: Vec<u64>) {
        match self.queues[queue].last_mut() {
            Some(last) if last.len() + words.len() <= last.capacity() => last.extend(words),
            _ => {
                self.held_words += words.capacity();
                self.signals.held_bytes.store(8 * self.held_words as u64, Relaxed);
                self.queues[queue].push(words);
            }
        }
    }

    fn is_worth_keeping(&self, queue: usize) -> bool {
        let words: usize = self.queues[queue].iter().map(Vec::len).sum();
        queue != HINT_QUEUE && (queue >= 2 || words <= KEPT_WORDS_WHEN_DONE)
    }

    fn write_queue(&mut self, queue: usize) -> Result<(), StorageError> {
        let (kind, grade) =
            if queue == HINT_QUEUE { (Kind::Hints, 0) } else { (Kind::Facts, queue as u8) };
        let buffers = std::mem::take(&mut self.queues[queue]);
        self.held_words -= buffers.iter().map(Vec::capacity).sum::<usize>();
        for group in buffers.chunks(BLOCK_WORDS / BUFFER_WORDS) {
            let words = group.concat();
            let blob = words_to_bytes(&words);
            let name = BlockName {
                kind,
                has_long_keys: entries(&words).any(|(_, key)| key.len() > self.longest_short_key),
                grade: Grade(grade),
                writer: self.id,
                serial: self.serial,
                bytes: blob.len() as u32,
            };
            self.storage.put(&name.encode(), &blob)?;
            self.serial += 1;
            self.count_stored(queue, name.bytes);
        }
        Ok(())
    }

    /// The top grade is always written.
    fn count_stored(&mut self, queue: usize, bytes: u32) {
        self.stored_bytes[queue] += u64::from(bytes);
        if queue + 1 < Grade::COUNT && self.stored_bytes[queue] > self.grade_limit {
            self.signals.least_grade.fetch_max(queue as u8 + 1, Relaxed);
        }
    }
}
