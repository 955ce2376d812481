//! The other ranks of a cluster run.
