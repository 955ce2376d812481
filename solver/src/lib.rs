//! Part of perebor.
