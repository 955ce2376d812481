//! What several games share.

pub(crate) mod cells;
pub(crate) mod frame;
pub(crate) mod growing;
pub(crate) mod labelling;
pub(crate) mod matching;
pub(crate) mod notation;
pub(crate) mod symmetry;
pub(crate) mod weights;
