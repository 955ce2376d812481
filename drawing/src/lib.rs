//! Pictures of positions, and strategies as documents.

pub mod latex;
pub mod strategy;
pub mod svg;
pub mod text;
