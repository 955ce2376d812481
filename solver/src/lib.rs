//! Games, engines and proof extraction.

pub mod storage;
