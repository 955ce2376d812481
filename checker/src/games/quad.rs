//! The rules of quad.
