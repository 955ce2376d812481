//! The search for the winner in normal play, in which one refutation answers many moves.
//!
//! The zone of a strategy is the set of cells that the winner's squares ever cover. Taking cells
//! outside it away hurts only the loser. So the reply to one move, with the strategy behind it,
//! also refutes each move that misses the zone and blocks every place for which the strategy has
//! no answer. The moves that block those places form a rectangle.
//!
//! `docs/lemmas/squares.md` proves this, and the checker's lemma reads the strategies found here.

use perebor_game::Halt;

use super::cells::{Cell, Cells, Rectangle};
use super::order::{History, Ranking, Weights};
use super::places::Places;
use super::row::Row;

/// A strategy of more answers than this is forgotten, which bounds the memory of a search.
const MOST_ANSWERS: usize = 1 << 16;
pub(super) const STRATEGY_BYTES: usize = MOST_ANSWERS * size_of::<Answer>();

/// A reply to all the moves in a rectangle that miss its zone.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) moves: Rectangle,
    pub(super) reply: Cell,
    /// So many of the following answers are the strategy after this reply.
    pub(super) inner: u32,
}

/// The outermost answers of a strategy, each with the strategy after it.
#[inline]
pub(super) fn branches(mut strategy: &[Answer]) -> impl Iterator<Item = (&Answer, &[Answer])> {
    std::iter::from_fn(move || {
        let (answer, rest) = strategy.split_first()?;
        let inner;
        (inner, strategy) = rest.split_at(answer.inner as usize);
        Some((answer, inner))
    })
}

/// A position of a stopped search, as it was just before the move that was being searched.
pub(super) struct StoppedLevel<const N: usize> {
    pub(super) corner: Cell,
    pub(super) is_ranked: bool,
    pub(super) is_noted: bool,
    /// The rows of the moves that are not refuted, and of the zone so far.
    pub(super) open: [u64; N],
    pub(super) zone: [u64; N],
    pub(super) answers: Vec<Answer>,
}

/// What one thread keeps between searches.
#[derive(Default)]
pub(super) struct ZoneMemory<const N: usize> {
    pub(super) history: History<N>,
    /// The winner's strategy for when the loser is to move, as the last search left it.
    pub(super) strategy: Vec<Answer>,
    /// The move of the latest short proof.
    pub(super) short_win: Option<Cell>,
    /// A search that is stopped leaves its line here, the deepest level first. A search of the
    /// same position takes it up again; for any other it must be empty.
    pub(super) stopped: Vec<StoppedLevel<N>>,
}

/// What the search needs from its caller.
pub(super) trait ZoneGuide<const N: usize> {
    fn memory(&mut self) -> &mut ZoneMemory<N>;

    /// Counts a position, and lets the search stop.
    fn count(&mut self) -> Result<(), Halt>;
}

pub(super) struct Decision<R, const N: usize> {
    pub(super) winning_move: Option<Cell>,
    /// Whether the memory holds the whole strategy.
    pub(super) is_noted: bool,
    zone: Cells<R, N>,
}

pub(super) fn solve<R: Row, const N: usize>(
    places: &Places<R, N>,
    weights: &Weights,
    zone_guide: &mut impl ZoneGuide<N>,
) -> Result<Decision<R, N>, Halt> {
    zone_guide.memory().strategy.clear();
    let second = places.larger();
    match places.blocking(&second).first() {
        None => decide(places, &second, weights, zone_guide),
        winning_move => Ok(Decision { winning_move, is_noted: true, zone: Cells::EMPTY }),
    }
}

/// Appends the winner's strategy to the memory. No move may end the game.
/// `second` holds the places for the following square.
fn decide<R: Row, const N: usize>(
    places: &Places<R, N>,
    second: &Places<R, N>,
    weights: &Weights,
    zone_guide: &mut impl ZoneGuide<N>,
) -> Result<Decision<R, N>, Halt> {
    zone_guide.count()?;
    let (side, start) = (places.side, zone_guide.memory().strategy.len());
    let third = second.larger();
    let mut open = places.corners;
    let mut lost = Decision { winning_move: None, is_noted: true, zone: Cells::EMPTY };
    let mut killer =
        zone_guide.memory().history.killer(side).filter(|&killer| open.contains(killer));
    // Most positions are lost to replies that end the game, and never pay for a ranking.
    let mut ranking: Option<Ranking<N>> = None;
    let ZoneMemory { history, strategy, stopped, .. } = zone_guide.memory();
    if let Some(level) = stopped.pop() {
        (open, lost.zone) = (Cells::from_words(&level.open), Cells::from_words(&level.zone));
        (killer, lost.is_noted) = (Some(level.corner), level.is_noted);
        ranking = level.is_ranked.then(|| history.rank(weights, &open, second));
        strategy.extend(level.answers);
    }
    while let Some(corner) =
        killer.or_else(|| ranking.as_ref().map_or_else(|| open.first(), |all| all.best(&open)))
    {
        let is_chosen = killer.take().is_some() || ranking.is_some();
        let (child, grandchild) = (second.avoiding(corner, side), third.avoiding(corner, side));
        if let Some(reply) = child.blocking(&grandchild).farthest_from(corner) {
            let moves = third.avoiding(reply, side + 1).blockers(side);
            zone_guide.memory().strategy.push(Answer { moves, reply, inner: 0 });
            open = open - clear_of(moves, reply, side);
            lost.zone = lost.zone | Cells::of(Rectangle::square(reply, side + 1));
            continue;
        }
        if !is_chosen {
            ranking = Some(zone_guide.memory().history.rank(weights, &open, second));
            continue;
        }

        let slot = zone_guide.memory().strategy.len();
        zone_guide.memory().strategy.push(Answer {
            moves: Rectangle::ALL,
            reply: corner,
            inner: 0,
        });
        let decision = decide(&child, &grandchild, weights, zone_guide);
        let ZoneMemory { history, strategy, stopped, .. } = zone_guide.memory();
        if let Err(Halt::Stopped) = decision {
            stopped.push(StoppedLevel {
                corner,
                is_ranked: ranking.is_some(),
                is_noted: lost.is_noted,
                open: open.words(),
                zone: lost.zone.words(),
                answers: strategy[start..slot].to_vec(),
            });
        }
        let Decision { winning_move, is_noted, zone } = decision?;
        let Some(reply) = winning_move else {
            strategy.drain(start..=slot);
            history.won(weights, side, corner);
            let zone = zone | Cells::of(Rectangle::square(corner, side));
            return Ok(Decision { winning_move: Some(corner), is_noted, zone });
        };
        history.failed(weights, side, corner);
        let inner = &strategy[slot + 1..];
        let moves = like(corner, &third.avoiding(reply, side + 1), is_noted.then_some(inner));
        strategy[slot] = Answer { moves, reply, inner: inner.len() as u32 };
        open = open - (Cells::of(moves) - zone.met_by(side));
        lost.zone = lost.zone | zone;
        lost.is_noted &= is_noted && strategy.len() - start <= MOST_ANSWERS;
        if !lost.is_noted {
            strategy.truncate(start);
        }
    }
    Ok(lost)
}

/// The moves of a rectangle that miss a reply.
#[inline(always)]
fn clear_of<R: Row, const N: usize>(moves: Rectangle, reply: Cell, side: i32) -> Cells<R, N> {
    Cells::of(moves) - Cells::of(Rectangle::at(reply).meeting_all(side + 1, side))
}

/// The moves that block all that a refuted move had to block for the strategy to win.
/// `after_reply` is what the loser would have had, with that move never drawn.
#[inline]
fn like<R: Row, const N: usize>(
    refuted: Cell,
    after_reply: &Places<R, N>,
    strategy: Option<&[Answer]>,
) -> Rectangle {
    let side = after_reply.side - 2;
    let Some(strategy) = strategy else {
        let corners = after_reply.corners - after_reply.avoiding(refuted, side).corners;
        return Places { corners, ..*after_reply }.blockers(side);
    };
    let mut moves = Rectangle::ALL;
    replay(after_reply, strategy, side, &mut moves);
    if moves == Rectangle::ALL {
        return moves;
    }
    // The larger places that these moves block follow by erosion from those of the loser's next
    // side that they all block, so there must be one. Take the one centred on the refuted move.
    moves & Rectangle::at(refuted).meeting_all(side + 1, side + 1)
}

/// Follows a strategy from a position with more room than it was made for, and narrows `moves`
/// to the squares of a side that block every place that is left unanswered. Returns the zone.
fn replay<R: Row, const N: usize>(
    places: &Places<R, N>,
    strategy: &[Answer],
    side: i32,
    moves: &mut Rectangle,
) -> Cells<R, N> {
    let third = places.larger().larger();
    let (mut open, mut zone) = (*places, Cells::EMPTY);
    for (answer, inner) in branches(strategy) {
        let mut after = third.avoiding(answer.reply, places.side + 1);
        after.corners =
            after.corners - Cells::of(answer.moves.meeting_all(places.side, after.side));
        let mut used = Cells::of(Rectangle::square(answer.reply, places.side + 1));
        let answered = if inner.is_empty() {
            *moves = *moves & after.blockers(side);
            clear_of(answer.moves, answer.reply, places.side)
        } else {
            used = used | replay(&after, inner, side, moves);
            Cells::of(answer.moves) - used.met_by(places.side)
        };
        open.corners = open.corners - answered;
        zone = zone | used;
    }
    *moves = *moves & open.blockers(side);
    zone
}
