//! Pictures of positions.

pub(crate) mod svg;
pub(crate) mod text;
