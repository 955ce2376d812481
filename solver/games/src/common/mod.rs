//! What several games share.

pub(crate) mod growing;
pub(crate) mod labelling;
