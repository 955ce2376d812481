//! The checker's own rules for each game. `docs/lemmas/` proves every shortcut that they take.
