//! What the page's script needs for only a few entries.

use perebor_solver::{Board, Geometry, Layout};
use serde_json::{Map, Value, json};

use crate::table::game_table::GameTable;
use crate::table::replay::Replay;
use crate::table::row::{REBUILD, Row};

/// The fields that apply: `rebuild` for a proof that is not included, `lean` for one that the
/// checker in Lean has accepted, `strategy` for the path of its page, and `hasBorder` and
/// `winningFigure` for a sample game on points.
pub(super) fn of(table: &GameTable, row: &Row) -> Map<String, Value> {
    let mut extras = Map::new();
    if table.lacks_proof(row) {
        let plain = || row.command(&table.game) + REBUILD;
        extras.insert("rebuild".to_owned(), json!(row.rebuild.clone().unwrap_or_else(plain)));
    }
    if table.is_checked_in_lean(row) {
        extras.insert("lean".to_owned(), json!(1));
    }
    if !table.strategies.is_empty()
        && let Some(page) = table.strategies.get(&super::strategy::path(&table.game, row))
    {
        extras.insert("strategy".to_owned(), json!(page));
    }
    let Ok(position) = row.position(&table.game) else { return extras };
    let Some(start) = position.drawing() else { return extras };
    if !matches!(start.geometry, Geometry::Basic(Layout::Points { .. })) {
        return extras;
    }
    if start.has_border {
        extras.insert("hasBorder".to_owned(), json!(true));
    }
    let end = Replay::of(row, &position).and_then(|replay| replay.steps.last()?.next.drawing());
    let corners: Vec<usize> =
        end.iter().flat_map(|end| &end.winning_figure).map(|spot| spot.0).collect();
    if !corners.is_empty() {
        extras.insert("winningFigure".to_owned(), json!(corners));
    }
    extras
}
