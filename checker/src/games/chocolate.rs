//! The rules of chocolate.
