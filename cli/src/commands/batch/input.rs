//! Standard input as lines of bounded length, with waits that a stop ends.

use std::io::{self, BufRead, BufReader, Read};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

const MOST_LINE_BYTES: usize = 1 << 20;
const LOOK_FOR_STOP_EVERY: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

#[derive(Debug, thiserror::Error)]
pub(super) enum BadLine {
    #[error("the line is over 1 MiB, far more than any question")]
    TooLong,
    #[error("the line is not text in UTF-8")]
    NotText,
}

pub(super) struct Lines<F>(BufReader<Stdin<F>>);

impl<F: Fn() -> bool> Lines<F> {
    pub(super) fn new(must_stop: F) -> Self {
        Self(BufReader::new(Stdin { must_stop }))
    }

    /// The next line, without its end or a byte order mark. A stop gives an error.
    pub(super) fn next(&mut self) -> io::Result<Option<Result<String, BadLine>>> {
        let mut bytes = Vec::new();
        if (&mut self.0).take(MOST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if bytes.len() > MOST_LINE_BYTES && !bytes.ends_with(b"\n") {
            self.0.skip_until(b'\n')?;
            return Ok(Some(Err(BadLine::TooLong)));
        }
        let text = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0'));
        let line = text.map(|text| text.trim_start_matches('\u{feff}').trim().to_owned());
        Ok(Some(line.ok_or(BadLine::NotText)))
    }
}

/// It has no buffer, which could hold a line while the descriptor has none.
struct Stdin<F> {
    must_stop: F,
}

impl<F: Fn() -> bool> Read for Stdin<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stdin = io::stdin();
        while !(self.must_stop)() {
            match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&LOOK_FOR_STOP_EVERY)) {
                Ok(0) | Err(Errno::INTR) => {}
                ready => return Ok(ready.and_then(|_| rustix::io::read(&stdin, buffer))?),
            }
        }
        Err(io::Error::other("stopped"))
    }
}
