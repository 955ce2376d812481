//! The real binary, as users and their scripts run it.

mod audit;
mod batch;
mod checking;
mod estimating;
mod every_width;
mod explaining;
mod fixtures;
mod input;
mod interface;
mod interruption;
mod known;
mod limits;
mod memory;
mod options;
mod positions;
mod reading;
mod rule_files;
mod setup;
mod stores;
#[path = "../support/mod.rs"]
mod support;
mod trimming;
mod upkeep;
