//! Moves and lines of play as people type them.

use perebor_game::input::InputError;
use perebor_game::{Board, Move};

use crate::Position;

/// No name of a move is taken to have more commas than this, unless it stands between spaces.
const MOST_COMMAS: usize = 15;
/// An error repeats no more of what was typed.
const MOST_QUOTED: usize = 80;

impl Position {
    /// The legal move that a person means: in either case, and with a block, an edge or a path
    /// named from any end. The error says which rule an illegal move breaks.
    ///
    /// ```
    /// let start = perebor_solver::open("rectangles", "3x3")?;
    /// assert_eq!(start.find_move("B1-A2")?.name, "a1-b2");
    ///
    /// let error = start.play("b2")?.find_move("a1-c3").unwrap_err();
    /// assert!(error.to_string().ends_with("b2 is not free"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        self.require_finite()?;
        let typed = typed.trim();
        self.parse_move(typed).map_err(|rule| {
            let typed: String = typed.chars().take(MOST_QUOTED).collect();
            InputError::invalid(format!("{typed:?} is not a legal move in {self}: {rule}"))
        })
    }

    /// The position after several moves, with commas or spaces between them. The error gives
    /// the number of the first illegal one.
    ///
    /// Where the name of a move has a comma in it, a whole word that names a move is that move.
    ///
    /// ```
    /// let start = perebor_solver::open("colouring", "2x3")?;
    /// assert_eq!(start.play_line("a2, B1")?.text(), "#../.#.");
    ///
    /// let error = start.play_line("a2,a1").unwrap_err().to_string();
    /// assert!(error.starts_with("move 2: ") && error.ends_with("column a would be fully painted"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_line(&self, line: &str) -> Result<Self, InputError> {
        let (mut position, mut number) = (self.clone(), 0);
        for mut word in line.split_whitespace().map(|word| word.trim_matches(',')) {
            while !word.is_empty() {
                number += 1;
                let (step, rest) = position
                    .first_move_of(word)
                    .map_err(|error| InputError::invalid(format!("move {number}: {error}")))?;
                (position, word) = (step.next, rest.trim_start_matches(','));
            }
        }
        Ok(position)
    }

    /// The move that a word begins with, and the rest of the word.
    fn first_move_of<'a>(&self, word: &'a str) -> Result<(Move<Self>, &'a str), InputError> {
        let whole = self.find_move(word).map(|step| (step, ""));
        let Some((first, _)) = word.split_once(',').filter(|_| whole.is_err()) else {
            return whole;
        };
        let beginnings = word.match_indices(',').take(MOST_COMMAS + 1);
        let mut readings = beginnings
            .filter_map(|(end, _)| Some((self.find_move(&word[..end]).ok()?, &word[end..])));
        match (readings.next(), readings.next()) {
            (Some(reading), None) => Ok(reading),
            (Some((one, _)), Some((other, _))) => Err(InputError::invalid(format!(
                "it could be {:?} or {:?}; put spaces between the moves",
                one.name, other.name
            ))),
            (None, _) => self.find_move(first).map(|step| (step, &word[first.len()..])),
        }
    }
}
