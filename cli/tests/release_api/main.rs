//! Programs written against release 7b7e193 still compile and work.
//!
//! The module of each crate uses every public item of that release with its signature, one to a
//! line, as rustdoc listed them. Compiling them is the test. Never edit those lines: if one fails,
//! a program of somebody else's fails too.

#![allow(dead_code, unused_imports, clippy::all, reason = "the lists are compiled, not run")]

/// Requires a type to implement some traits.
macro_rules! implements {
    ($subject:ty: $($required:path),+) => {
        const _: () = {
            const fn require<T>() where $(T: $required),+ {}
            require::<$subject>();
        };
    };
}

mod prelude {
    pub use std::fmt::{Debug, Display};
    pub use std::hash::Hash;
    pub use std::ops::ControlFlow;

    pub use perebor_check as check;
    pub use perebor_solver as solver;
}

#[rustfmt::skip]
mod audit;
#[rustfmt::skip]
mod catalog;
#[rustfmt::skip]
mod check;
#[rustfmt::skip]
mod cli;
#[rustfmt::skip]
mod cluster;
mod programs;
#[rustfmt::skip]
mod solver;
#[rustfmt::skip]
mod store;
