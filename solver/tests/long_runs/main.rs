//! Searches that are stopped, short of memory, or watched. All go by counts of nodes, not by time.

mod attempt;
mod lines;
mod small_tables;
mod stops;

use perebor_solver::Setup;

/// Reads `game size`, and then any of `misere` and `upright`.
fn setup_of(text: &str) -> Setup {
    let words: Vec<&str> = text.split(' ').collect();
    Setup::size(words[0], words[1]).with(|options| {
        options.misere = words.contains(&"misere");
        options.upright = words.contains(&"upright");
    })
}
