//! The link to the checker's rules.

use perebor_check::games::boxes as checked;
use perebor_check::{Statement, Verdict};
use perebor_game::Certify;

use super::edges::{Edges, SIDE};
use super::game::BoxesGame;
use super::position::Position;

impl Certify for BoxesGame {
    type Rules = checked::Boxes;

    /// A normal form may reach beyond the solver's grid, but its core does not.
    #[inline]
    fn import(&self, _rules: &checked::Boxes, edges: &checked::Edges) -> Position {
        let mut fits = true;
        let cells = edges.iter().map(checked::Edge::cells);
        let within: Edges = cells
            .filter(|&[_, (row, column)]| {
                fits &= (row | column) < SIDE;
                fits
            })
            .collect();
        if fits {
            return Position::of(within);
        }
        let checked::Reduced { core, spare, trees, lone, .. } = checked::Reduced::of(edges);
        let core = core.iter().map(checked::Edge::cells).collect();
        Position { core, spare, trees, lone, literal: None }
    }

    fn write_symmetry(
        &self,
        rules: &checked::Boxes,
        edges: &checked::Edges,
        out: &mut Vec<u8>,
    ) -> bool {
        let core = self.import(rules, edges).core;
        let has_core = core != Edges::default();
        out.extend(has_core.then(|| checked::REDUCE + core.canonical().1 as u8));
        has_core
    }

    /// Every edge of a chain leaves the same win, and so do many other losses.
    fn worth_citing(&self, _statement: &Statement<checked::Edges>) -> bool {
        true
    }

    fn write_lemma(
        &self,
        rules: &checked::Boxes,
        statement: &Statement<checked::Edges>,
        _memory: &mut (),
        out: &mut Vec<u8>,
    ) -> bool {
        if statement.verdict == Verdict::Won {
            return false;
        }
        let paired = self.import(rules, &statement.position).paired_bound();
        let enough = paired.filter(|&(greatest, _)| greatest < statement.goal.0);
        out.extend(enough.map(|(_, symmetry)| symmetry));
        enough.is_some()
    }
}
