//! Set games: games that a rule file describes. See `docs/rule-files.md`.

mod board;
mod book;
mod cells;
mod chart;
mod game;
mod json;
mod keys;
mod masks;
mod move_names;
mod notation;
mod order;
mod pairing;
mod position;
mod proof;
mod reader;
mod reduction;
mod rules;
mod symmetry;

use std::sync::Arc;

use board::SetBoard;
pub use book::RuleBook;
use game::SetGame;
use perebor_game::input::InputError;
use perebor_game::{About, Family, Flag, Setup, Start, Visitor};
use rules::{BoardRules, NoMove, Turn};

/// Every set game. It opens a setup that carries a rule file, as [`RuleBook::setup`] makes.
#[derive(Debug)]
pub struct Sets;

impl Family for Sets {
    const ABOUT: About = About {
        flags: &[Flag::Misere, Flag::Next],
        ..About::new(
            "a set game",
            "The rule file lists the moves.",
            "A position has a mark for each cell: . free, # blocked or taken, X owned by the player \
             to move and O by the other, A and B likewise and taken by their previous moves. A move \
             names the cells that it takes, as in b2, a1+b3, or a1-c2 for a block of a grid.",
            "1,024 cells and 100,000 moves a board",
        )
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let board = board(&carried_rules(setup)?, setup)?;
        Ok(match board.rules.cell_count() {
            ..=64 => visitor.visit(SetGame::<1>::new(&board), board),
            65..=256 => visitor.visit(SetGame::<4>::new(&board), board),
            _ => visitor.visit(SetGame::<16>::new(&board), board),
        })
    }
}

fn carried_rules(Setup { game, options, .. }: &Setup) -> Result<Arc<BoardRules>, InputError> {
    let file = options.rule_file.as_ref();
    let file = file.ok_or_else(|| InputError::invalid("a set game needs its rule file"))?;
    match BoardRules::in_use(game, file) {
        Some(rules) => Ok(rules),
        None => RuleBook::parse_as(file.text(), game)?.only_board().cloned(),
    }
}

fn board(
    rules: &Arc<BoardRules>,
    Setup { start, options, .. }: &Setup,
) -> Result<SetBoard, InputError> {
    if options.misere && rules.no_move == NoMove::Draws {
        return Err(InputError::invalid(
            "--misere reverses the loss of a player with no move, and on this board that is a draw",
        ));
    }
    let turn = Turn(options.next.unwrap_or(1));
    if turn < Turn::FIRST {
        return Err(InputError::invalid("--next counts the moves from 1"));
    }
    let (size, marks) = match start {
        Start::Size(size) => (Some(&**size), None),
        Start::Position(text) => {
            let (size, marks) = notation::split(text);
            (size, Some(marks))
        }
    };
    if size.is_some_and(|size| size != rules.size) {
        return Err(InputError::invalid(format!(
            "the rule file has only the board {}",
            rules.size
        )));
    }
    match marks {
        Some(marks) => notation::parse(rules, marks, options.misere, turn),
        None => Ok(SetBoard::opening(rules, options.misere, turn)),
    }
}
