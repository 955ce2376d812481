//! Proof tables: a folder with a CSV file for each game, the certificates and the exports.
//!
//! The CSV files are the record. Every export is a function of them and of the files beside
//! them, so it can be written again at any time, and checked by writing it again.

mod attempt;
mod certificate;
mod claims;
mod exports;
pub(crate) mod folder;
mod game_table;
mod kept_rules;
mod lean_record;
mod proof_check;
pub(crate) mod range;
mod replay;
pub(crate) mod reproducible;
pub(crate) mod row;
mod row_check;
mod shape;
pub(crate) mod sweep;
pub(crate) mod verify;

pub(crate) use exports::write_pictures;
pub(crate) use game_table::cell as csv_cell;
