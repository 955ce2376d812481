//! The calls into a game. Both engines work on words and bytes.

use std::ops::ControlFlow;

use perebor_check::Scoring;
use perebor_game::{Gain, Game, Known, Value};

use super::blob::{Scheme, TablebaseId};
use super::dense::DenseLayout;
use super::layered::{ChildBatch, Expander, Expansion};
use super::plan::{Decomposition, Root, Subset};
use crate::Control;

type Visit<'a, G> = &'a mut dyn FnMut(&<G as Game>::Position, Gain) -> ControlFlow<()>;

/// A game with a root.
pub(super) struct Parts<'a, G: Game> {
    game: &'a G,
    root: &'a G::Position,
    control: &'a Control,
    /// The positions that have a dense tablebase, with the key of each.
    wholes: Vec<(G::Position, Vec<u64>)>,
}

/// The layout of the dense tablebase of a position, if it can have one.
pub(super) fn dense_layout<G: Game>(
    game: &G,
    whole: &G::Position,
    key: &[u64],
) -> Option<DenseLayout> {
    DenseLayout::new(game.subsets(whole)?, game.scoring(), key.to_vec())
}

/// Visits the parts of a position that have no plain value, and returns the sum of the rest.
#[inline]
pub(crate) fn open_parts<G: Game>(
    game: &G,
    position: &G::Position,
    visit: &mut dyn FnMut(&G::Position),
) -> Value {
    let (scoring, mut known) = (game.scoring(), 0);
    let mut sort =
        |part: &G::Position| match Known::anything(scoring).and(game.bounds(part)).value() {
            Some(value) => known ^= value.0,
            None => visit(part),
        };
    let heap = (scoring == Scoring::Grundy).then(|| game.split(position, &mut |part| sort(&part)));
    let heap = heap.flatten().unwrap_or_else(|| {
        sort(position);
        Value(0)
    });
    Value(known ^ heap.0)
}

impl<'a, G: Game> Parts<'a, G> {
    pub fn new(game: &'a G, root: &'a G::Position, control: &'a Control) -> Self {
        let mut parts = Vec::new();
        open_parts(game, root, &mut |part| parts.push(part.clone()));
        let mut this = Self { game, root, control, wholes: Vec::new() };
        // The tablebase of a large part may well hold the smaller ones.
        while let Some(largest) = (0..parts.len()).max_by_key(|&index| game.tier(&parts[index])) {
            let (part, mut key) = (parts.swap_remove(largest), Vec::new());
            game.write_key(&part, &mut key);
            // A later reader has only the key, so the items are numbered from that.
            let whole = game.read_key(&key);
            if this.subset(&part).is_none() && dense_layout(game, &whole, &key).is_some() {
                this.wholes.push((whole, key));
            }
        }
        this
    }

    fn subset(&self, part: &G::Position) -> Option<Subset> {
        self.wholes.iter().enumerate().find_map(|(table, (whole, _))| {
            Some(Subset { table, index: self.game.subset_index(whole, part)? })
        })
    }

    fn children(&self, position: &G::Position, visit: Visit<G>) -> ControlFlow<()> {
        self.game.children(position, &mut |child, gain| visit(&child, gain))
    }

    fn root_and_children(&self, visit: Visit<G>) -> ControlFlow<()> {
        visit(self.root, Gain::NONE)?;
        self.children(self.root, visit)
    }

    /// Adds the positions that `source` visits to a batch, less the parts that are in dense
    /// tablebases if `dense` is set. `None` if there is no position.
    fn fill(
        &self,
        source: &dyn Fn(Visit<G>) -> ControlFlow<()>,
        dense: bool,
        skip: u64,
        batch: &mut ChildBatch,
    ) -> Option<Expansion> {
        let mut visited = 0;
        let flow = source(&mut |position, gain| {
            visited += 1;
            if visited <= skip {
                return ControlFlow::Continue(());
            }
            let known = open_parts(self.game, position, &mut |part| {
                if !dense || self.subset(part).is_none() {
                    self.game.write_canonical_key(part, batch.next_key());
                    batch.add_part(self.game.tier(part));
                }
            });
            batch.end_child(known, gain);
            let pause = batch.is_full() || visited % 4096 == 0 && self.control.is_stopped();
            if pause { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let expansion =
            if flow.is_break() { Expansion::Paused(visited) } else { Expansion::Complete };
        (visited > 0).then_some(expansion)
    }
}

impl<G: Game> Expander for Parts<'_, G> {
    fn expand(&self, key: &[u64], skip: u64, batch: &mut ChildBatch) -> Expansion {
        let position = self.game.read_key(key);
        self.fill(&|visit| self.children(&position, visit), false, skip, batch)
            .unwrap_or_else(|| Expansion::Stuck(self.game.end_value(&position)))
    }
}

impl<G: Game> Root for Parts<'_, G> {
    fn decompose(&self) -> Option<Decomposition> {
        let game = self.game;
        let (mut layered, mut key) = (None, Vec::new());
        let (mut gains, mut subsets) = (Vec::new(), Vec::new());
        let flow = self.root_and_children(&mut |position, gain| {
            open_parts(game, position, &mut |part| match self.subset(part) {
                Some(subset) => subsets.push((gains.len(), subset)),
                None => {
                    key.clear();
                    game.write_canonical_key(part, &mut key);
                    layered
                        .get_or_insert(TablebaseId::new(Scheme::Layered))
                        .include(game.tier(part), &key);
                }
            });
            gains.push(gain);
            if self.control.is_stopped() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        flow.continue_value()?;
        // The layers of an older run would lack the children as they are reduced now.
        if let (Some(id), version @ 1..) = (&mut layered, game.reductions_version()) {
            id.include(version, &[]);
        }
        let dense = self.wholes.iter().filter_map(|(whole, key)| dense_layout(game, whole, key));
        Some(Decomposition {
            scoring: game.scoring(),
            dense: dense.collect(),
            layered,
            gains,
            subsets,
        })
    }

    fn seeds(&self, skip: u64, batch: &mut ChildBatch) -> Expansion {
        self.fill(&|visit| self.root_and_children(visit), true, skip, batch)
            .unwrap_or(Expansion::Complete)
    }
}
