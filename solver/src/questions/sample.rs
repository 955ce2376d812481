//! Positions at random.

use perebor_game::input::InputError;

use crate::Position;

const MOST_GAMES: usize = 200;

impl Position {
    /// The position after so many random moves, each legal move being as likely as another.
    /// One seed always gives one position.
    ///
    /// A game that ends too soon is played again, and after 200 of those there is an error.
    ///
    /// ```
    /// let start = perebor_solver::open("colouring", "4x5")?;
    /// let position = start.sample(6, 2024)?;
    /// assert_eq!(position.text().matches('#').count(), 6);
    /// assert_eq!(start.sample(6, 2024)?, position);
    /// assert!(start.sample(16, 2024).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&self, moves: usize, seed: u64) -> Result<Self, InputError> {
        let (mut random, mut longest) = (fastrand::Rng::with_seed(seed), 0);
        for _ in 0..MOST_GAMES {
            let (mut position, mut made) = (self.clone(), 0);
            while made < moves {
                let mut legal = position.legal_moves()?;
                if legal.is_empty() {
                    break;
                }
                // The width of `usize` must not change the choice.
                let chosen = random.u64(..legal.len() as u64) as usize;
                (position, made) = (legal.swap_remove(chosen).next, made + 1);
            }
            if made == moves {
                return Ok(position);
            }
            longest = longest.max(made);
        }
        Err(InputError::invalid(format!(
            "none of {MOST_GAMES} random games of {self} lasted {moves} moves; the longest had \
             {longest}"
        )))
    }
}
