//! Pictures of positions.

pub(crate) mod svg;
