//! What a stopped search has found out about a position, in the words of a bookmark.
//!
//! ```text
//! note   = version, N, side, corners, (0, refuted corners | 1, nodes, level ...)
//! level  = row, column, is ranked, is noted, open, zone, number of answers, answer ...
//! answer = top:16 bottom:16 left:16 right:16, row:8 column:8 inner:32        from the low bits
//! ```
//!
//! A set of cells is `N` words. Answers rest on a note, so it is taken only for the very same
//! places, and any change to its meaning takes a new version.

use perebor_game::key::{KeyReader, KeyWriter};

use super::cells::{Cell, Cells, Rectangle};
use super::places::Places;
use super::row::Row;
use super::zones::{Answer, StoppedLevel};

const VERSION: u64 = 1;

pub(super) enum Note<R, const N: usize> {
    /// The engine was searching each child, and these moves had failed.
    Refuted(Cells<R, N>),
    /// A search by zones had taken so many nodes.
    Zones { nodes: u64, levels: Vec<StoppedLevel<N>> },
}

impl<R: Row, const N: usize> Note<R, N> {
    fn heading(places: &Places<R, N>) -> Vec<u64> {
        [&[VERSION, N as u64, places.side as u64][..], &places.corners.words()].concat()
    }

    #[cold]
    pub(super) fn write(&self, places: &Places<R, N>) -> Vec<u64> {
        let mut words = Self::heading(places);
        match self {
            Self::Refuted(corners) => words.extend([0].into_iter().chain(corners.words())),
            Self::Zones { nodes, levels } => {
                words.extend([1, *nodes]);
                levels.iter().for_each(|level| write_level(level, &mut words));
            }
        }
        words
    }

    #[cold]
    pub(super) fn read(words: &[u64], places: &Places<R, N>) -> Option<Self> {
        match words.strip_prefix(&*Self::heading(places))? {
            [0, rows @ ..] => Some(Self::Refuted(Cells::from_words(rows.try_into().ok()?))),
            [1, nodes, rest @ ..] => {
                let (mut rest, mut levels) = (rest, Vec::new());
                while !rest.is_empty() {
                    levels.push(read_level(&mut rest)?);
                }
                Some(Self::Zones { nodes: *nodes, levels })
            }
            _ => None,
        }
    }
}

fn write_level<const N: usize>(level: &StoppedLevel<N>, words: &mut Vec<u64>) {
    let StoppedLevel { corner, is_ranked, is_noted, open, zone, answers } = level;
    words.extend([corner.row, corner.column].map(u64::from));
    words.extend([*is_ranked, *is_noted].map(u64::from));
    words.extend(open.iter().chain(zone));
    words.push(answers.len() as u64);
    for &Answer { moves: Rectangle { top, bottom, left, right }, reply, inner } in answers {
        let mut writer = KeyWriter::new(words);
        for edge in [top, bottom, left, right] {
            writer.push((edge as u16).into(), 16);
        }
        writer.push(reply.row.into(), 8);
        writer.push(reply.column.into(), 8);
        writer.push(inner.into(), 32);
        writer.finish();
    }
}

fn read_level<const N: usize>(words: &mut &[u64]) -> Option<StoppedLevel<N>> {
    let (&[row, column, is_ranked, is_noted], rest) = words.split_first_chunk()?;
    let (&open, rest) = rest.split_first_chunk()?;
    let (&zone, rest) = rest.split_first_chunk()?;
    let (&count, rest) = rest.split_first()?;
    let answers;
    (answers, *words) = rest.split_at_checked((count as usize).checked_mul(2)?)?;
    let answer = |words| {
        let mut reader = KeyReader::new(words);
        let [top, bottom, left, right] = [(); 4].map(|()| (reader.take(16) as i16).into());
        let [row, column] = [(); 2].map(|()| reader.take(8) as u8);
        let (moves, reply) = (Rectangle { top, bottom, left, right }, Cell { row, column });
        Answer { moves, reply, inner: reader.take(32) as u32 }
    };
    (row.max(column) < N as u64).then(|| StoppedLevel {
        corner: Cell { row: row as u8, column: column as u8 },
        is_ranked: is_ranked != 0,
        is_noted: is_noted != 0,
        open,
        zone,
        answers: answers.chunks(2).map(answer).collect(),
    })
}
