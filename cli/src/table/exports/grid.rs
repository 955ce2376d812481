//! Lays entries out for the page, by the numbers in their sizes.

use std::collections::BTreeMap;

use crate::table::row::Row;
use crate::table::shape::Shape;

pub(super) enum Grid<'a> {
    /// One after another, each with its size.
    Strip(Vec<&'a Row>),
    Matrix(Matrix<'a>),
}

/// The last part of a size gives the column, and the part before it the line.
pub(super) struct Matrix<'a> {
    /// Such as `M x N` or `3 + A + B`.
    pub(super) caption: String,
    pub(super) columns: Vec<&'a str>,
    pub(super) lines: Vec<(&'a str, Vec<Option<&'a Row>>)>,
}

/// `rows` share their options, and are in the table's order.
pub(super) fn lay_out<'a>(rows: &[&'a Row]) -> Vec<Grid<'a>> {
    let mut blocks: Vec<(String, Vec<Placed>)> = Vec::new();
    let mut strip = Vec::new();
    for &row in rows {
        match (place(row), blocks.last_mut()) {
            (Some((caption, placed)), Some((last, block))) if *last == caption => {
                block.push(placed)
            }
            (Some((caption, placed)), _) => blocks.push((caption, vec![placed])),
            (None, _) => strip.push(row),
        }
    }
    let mut grids = Vec::new();
    for (caption, block) in blocks {
        let in_order = |label: fn(&Placed<'a>) -> &'a str| -> Vec<&'a str> {
            block
                .iter()
                .map(|placed| (Shape::of(label(placed)), label(placed)))
                .collect::<BTreeMap<_, _>>()
                .into_values()
                .collect()
        };
        let (lines, columns) = (in_order(|placed| placed.line), in_order(|placed| placed.column));
        // A diagonal with a few strays, or a single line, would be mostly blank or too wide.
        if block.len() < lines.len().max(columns.len()) + lines.len().min(columns.len()).div_ceil(2)
        {
            strip.extend(block.iter().map(|placed| placed.row));
            continue;
        }
        let by_place: BTreeMap<_, _> =
            block.iter().map(|placed| ((placed.line, placed.column), placed.row)).collect();
        let cells = |line| {
            (line, columns.iter().map(|&column| by_place.get(&(line, column)).copied()).collect())
        };
        let lines = lines.into_iter().map(cells).collect();
        grids.push(Grid::Matrix(Matrix { caption, columns, lines }));
    }
    strip.sort_by_cached_key(|row| row.key());
    grids.extend((!strip.is_empty()).then_some(Grid::Strip(strip)));
    grids
}

struct Placed<'a> {
    row: &'a Row,
    line: &'a str,
    column: &'a str,
}

fn place(row: &Row) -> Option<(String, Placed<'_>)> {
    let Some((rest, column)) = row.size.rsplit_once('+') else {
        let (line, column) = row.size.split_once('x')?;
        return Some(("rows × columns".to_owned(), Placed { row, line, column }));
    };
    let line = rest.rsplit('+').next().unwrap_or(rest);
    let fixed = rest[..rest.len() - line.len()].replace('+', " + ");
    Some((format!("{fixed}row + column"), Placed { row, line, column }))
}
