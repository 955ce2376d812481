//! Tests of retrograde analysis, on made-up games whose every feature can be switched.

mod faults;
mod flaky;
mod resuming;
mod run;
mod toy;
mod values;
mod wide;
