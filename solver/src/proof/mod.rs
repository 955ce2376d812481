//! Writing certificates: the checker's rules are walked, with the solver as an oracle.

mod certify;

pub use certify::{Certify, Proved};
