//! The eight symmetries of a grid.

/// The least image of a grid. A mirror and the transposition, taken in turn, reach all eight.
pub(crate) fn least_image<B: Ord + Clone>(
    board: &B,
    mirror: impl Fn(&B) -> B,
    transpose: impl Fn(&B) -> B,
) -> B {
    let mut image = mirror(board);
    let mut least = board.clone();
    for step in 0..6 {
        let next = if step % 2 == 0 { transpose(&image) } else { mirror(&image) };
        least = least.min(std::mem::replace(&mut image, next));
    }
    least.min(image)
}
