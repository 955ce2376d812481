//! A certificate on disk. It grows as `FILE.partial`, and gets its name only when it is whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use perebor_check::format::{self, Frames, PackedChunk};
use perebor_check::{Claim, Error, Rules};

use super::{ChunkSink, ProofError, ProofWriter};
use crate::Control;

/// The size of a finished certificate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Written {
    pub bytes: u64,
    pub chunks: u64,
    /// How many of the chunks were kept from earlier attempts.
    pub kept_chunks: u64,
}

/// The file that a path names after its symbolic links, which need not exist yet. A rename onto
/// the path itself would replace the link.
pub fn link_target(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.parent().unwrap_or(Path::new("")).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its symbolic links go in a circle"))
}

/// The sink of a [`ProofWriter`] that becomes a certificate.
pub struct PartialFile {
    file: File,
    partial: PathBuf,
    path: PathBuf,
    chunks: u64,
    kept_chunks: u64,
}

impl PartialFile {
    /// Where the certificate that is to become `path` grows: beside the file that it will be.
    pub fn path_for(path: &Path) -> PathBuf {
        let mut partial = link_target(path).unwrap_or_else(|_| path.to_owned()).into_os_string();
        partial.push(".partial");
        partial.into()
    }

    fn open(path: &Path) -> Result<Self, ProofError> {
        // The final rename would fail on a folder, and would replace a device.
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            let source = io::Error::other("it is not a regular file");
            return Err(ProofError::File { path: path.to_owned(), source });
        }
        let target = link_target(path)
            .map_err(|source| ProofError::File { path: path.to_owned(), source })?;
        let partial = Self::path_for(&target);
        let opened =
            File::options().read(true).write(true).create(true).truncate(false).open(&partial);
        let file = opened.map_err(|source| ProofError::File { path: partial.clone(), source })?;
        // A filesystem without locks, as on some clusters, is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ProofError::InUse(partial));
        }
        Ok(Self { file, partial, path: target, chunks: 0, kept_chunks: 0 })
    }

    /// Keeps the first `bytes` of the file, which hold so many chunks.
    fn cut(&mut self, claims: &[Claim], bytes: u64, chunks: u64) -> io::Result<()> {
        self.file.set_len(bytes)?;
        self.file.rewind()?;
        (self.chunks, self.kept_chunks) = (chunks, chunks);
        if bytes == 0 {
            return format::write_start(&mut self.file, claims);
        }
        // An older release's frames mean the same in today's version, which the steps to come need.
        let mut start = Vec::new();
        format::write_start(&mut start, claims)?;
        self.file.write_all(&start[..format::MAGIC.len() + size_of_val(&format::VERSION)])?;
        self.file.sync_data()?;
        self.file.seek(SeekFrom::Start(bytes)).map(drop)
    }

    fn finish(&mut self) -> io::Result<Written> {
        format::write_end(&mut self.file, self.chunks)?;
        self.file.sync_all()?;
        let bytes = self.file.stream_position()?;
        fs::rename(&self.partial, &self.path)?;
        // The file is whole under either name, so a folder that cannot be synced loses nothing.
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
        Ok(Written { bytes, chunks: self.chunks, kept_chunks: self.kept_chunks })
    }

    fn error(&self, source: io::Error) -> ProofError {
        ProofError::File { path: self.partial.clone(), source }
    }
}

impl ChunkSink for PartialFile {
    fn append(&mut self, chunk: PackedChunk) -> Result<(), ProofError> {
        chunk.write(&mut self.file).map_err(|error| self.error(error))?;
        self.chunks += 1;
        Ok(())
    }

    fn sync(&mut self) -> Result<(), ProofError> {
        self.file.sync_data().map_err(|error| self.error(error))
    }
}

impl ProofWriter<PartialFile> {
    /// Starts the certificate that is to become `path`. If an earlier attempt at the same claims
    /// left a partial file, its sound chunks are kept; one of other claims is replaced.
    pub fn resume<R: Rules>(
        rules: &R,
        claims: &[Claim],
        path: &Path,
        memory: u64,
        control: &Control,
    ) -> Result<Self, ProofError> {
        let writer = Self::new(PartialFile::open(path)?, memory);
        writer.with_sink(|sink| {
            let (bytes, chunks) = writer.take_in(sink, rules, claims, control)?;
            sink.cut(claims, bytes, chunks).map_err(|error| sink.error(error))
        })?;
        Ok(writer)
    }

    /// Reads what can be kept of the file, and gives its length in bytes and in chunks.
    fn take_in<R: Rules>(
        &self,
        old: &PartialFile,
        rules: &R,
        claims: &[Claim],
        control: &Control,
    ) -> Result<(u64, u64), ProofError> {
        let started = unless_rejected(Frames::start(BufReader::new(&old.file)))
            .map_err(|error| old.error(error))?;
        let Some((mut frames, _)) = started.filter(|(_, old_claims)| old_claims == claims) else {
            return Ok((0, 0));
        };
        while !control.is_stopped() {
            let sound = (frames.offset(), frames.chunks());
            let next = unless_rejected(frames.next_chunk()).map_err(|error| old.error(error))?;
            let Some(Ok(raw)) = next.flatten().map(|chunk| chunk.unpack()) else {
                return Ok(sound);
            };
            self.take_as_proved(rules, &raw)?;
        }
        Err(ProofError::Stopped)
    }

    /// Ends the file and gives it its name. The statements of its claims must have been proved.
    pub fn finish(self) -> Result<Written, ProofError> {
        self.checkpoint()?;
        self.with_sink(|sink| sink.finish().map_err(|error| sink.error(error)))
    }
}

/// A torn or damaged frame just ends what can be kept. A failure to read must not pass for one.
fn unless_rejected<T>(result: Result<T, Error>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Error::Read(error)) => Err(error),
        Err(_) => Ok(None),
    }
}
