//! A person's strategy against every opponent.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use perebor_engine::Control;
use perebor_engine::session::SolveError;
use perebor_game::input::InputError;
use perebor_game::{Board, Move, Scoring, Value, ValueKind};

use super::limits::{Allowance, Limits};
use super::trial::{self, Line, Replies, Step, Trial};
use crate::Position;

/// One of the two players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// The one to move at the start.
    First,
    /// The other.
    Second,
}

/// What a strategy must achieve in every game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StrategyGoal {
    /// A win.
    #[default]
    Win,
    /// A draw or a win.
    Draw,
    /// A lead of at least so many points, counted from the start. It may be negative.
    Margin(i16),
}

/// All that a strategy's choice depends on. Lines that it cannot tell apart are tried once, so
/// to state too little may hide a loss.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DependsOn {
    /// Any of the moves so far. Every line is played out.
    #[default]
    History,
    /// The position and the opponent's last move, as a mirror does.
    LastMove,
    /// The position alone.
    Position,
}

/// How a strategy fails at the end of a line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The game is over, and its player has lost.
    Lost,
    /// The game is over, and drawn.
    Drawn,
    /// The game is over, and its player leads by only so many points.
    Margin(i32),
    /// It gave no move, though there is one.
    NoMove,
    /// It gave a move that is not legal.
    IllegalMove {
        /// What it gave.
        name: String,
        /// The rule that this breaks.
        rule: String,
    },
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lost => out.write_str("the game is over, and the strategy has lost"),
            Self::Drawn => out.write_str("the game is over, and drawn"),
            Self::Margin(lead) => write!(out, "the game is over, with a margin of {lead}"),
            Self::NoMove => out.write_str("the strategy gives no move"),
            Self::IllegalMove { name, rule } => {
                write!(out, "the strategy gives {name:?}, which is not legal: {rule}")
            }
        }
    }
}

/// A game in which a strategy fails. None has fewer moves.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LosingLine {
    /// The moves of both players, all legal.
    pub moves: Vec<String>,
    /// The position after them.
    pub position: Position,
    /// What is wrong there.
    pub flaw: Flaw,
}

/// What a test of a strategy found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrategyReport {
    /// The positions in which the strategy was asked for a move. Symmetric ones count apart, and
    /// so do different scores.
    pub positions: u64,
    /// There is none if the strategy holds.
    pub losing_line: Option<LosingLine>,
}

impl StrategyReport {
    /// Whether the strategy reaches its goal against every opponent.
    pub fn holds(&self) -> bool {
        self.losing_line.is_none()
    }
}

/// Tests that a strategy wins for a side against every opponent. [`StrategyTest`] has the options.
///
/// `choose` gets a position that has a move, and the names of both players' moves so far. It gives
/// a move as [`Position::play`] reads one. Its error ends the test.
///
/// ```
/// use perebor_solver::{Side, SolveError, open, test_strategy};
///
/// // Take from the other heap what the opponent has just taken.
/// let copy = |_: &_, line: &[String]| {
///     let (heap, taken) = line[line.len() - 1].split_at(1);
///     Ok::<_, SolveError>(Some(format!("{}{taken}", if heap == "1" { 2 } else { 1 })))
/// };
/// assert!(test_strategy(&open("nim", "3+3")?, Side::Second, copy)?.holds());
///
/// let line = test_strategy(&open("nim", "3+4")?, Side::Second, copy)?.losing_line.unwrap();
/// assert_eq!(line.moves, ["2:4"]);
/// assert!(line.flaw.to_string().ends_with("heap 1 has only 3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn test_strategy<E: From<SolveError>>(
    start: &Position,
    side: Side,
    choose: impl FnMut(&Position, &[String]) -> Result<Option<String>, E>,
) -> Result<StrategyReport, E> {
    StrategyTest::default().run(start, side, choose)
}

/// The options of [`test_strategy`].
///
/// ```
/// use perebor_solver::{DependsOn, Position, Side, SolveError, StrategyGoal, StrategyTest, open};
///
/// let any_move = |position: &Position, _: &[String]| {
///     Ok::<_, SolveError>(position.legal_moves()?.pop().map(|step| step.name))
/// };
/// let test = StrategyTest::default().goal(StrategyGoal::Draw).depends_on(DependsOn::Position);
/// assert!(test.run(&open("quad", "2x3")?, Side::First, any_move)?.holds());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct StrategyTest {
    goal: StrategyGoal,
    depends_on: DependsOn,
    limits: Limits,
}

impl StrategyTest {
    /// By default, a win.
    pub fn goal(self, goal: StrategyGoal) -> Self {
        Self { goal, ..self }
    }

    /// By default, the whole history, which is always exact and may take far longer.
    pub fn depends_on(self, depends_on: DependsOn) -> Self {
        Self { depends_on, ..self }
    }

    /// A bound in bytes on the positions kept, as for [`Reachable`](crate::Reachable::memory).
    pub fn memory(mut self, bytes: u64) -> Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// Lets another thread end the test with [`SolveError::Stopped`].
    pub fn control(mut self, control: Arc<Control>) -> Self {
        self.limits.control = Some(control);
        self
    }

    /// As [`test_strategy`].
    pub fn run<E: From<SolveError>>(
        &self,
        start: &Position,
        side: Side,
        mut choose: impl FnMut(&Position, &[String]) -> Result<Option<String>, E>,
    ) -> Result<StrategyReport, E> {
        start.require_finite().map_err(SolveError::from)?;
        if matches!(self.goal, StrategyGoal::Margin(_)) && start.value_kind() != ValueKind::Margin {
            let reason = format!("{start} has no points, so a margin cannot be the goal");
            return Err(SolveError::from(InputError::invalid(reason)).into());
        }
        let mut trial = PositionTrial {
            test: self,
            choose: &mut choose,
            earliest: HashMap::new(),
            allowance: self.limits.allowance(),
        };
        let state = State { position: start.clone(), lead: 0 };
        let loss = trial::shortest_loss(&mut trial, state, side == Side::First)?;
        let losing_line =
            loss.map(|(moves, (position, flaw))| LosingLine { moves, position, flaw });
        let asked = trial.earliest.keys().filter(|(turn, ..)| *turn == Turn::Strategy);
        Ok(StrategyReport { positions: asked.count() as u64, losing_line })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Turn {
    Strategy,
    Opponent,
}

struct State {
    position: Position,
    /// The points of the player to move, less the other's.
    lead: i32,
}

impl State {
    fn after(&self, step: Move<Position>) -> (String, Self) {
        (step.name, Self { position: step.next, lead: -(self.lead + i32::from(step.gain.0)) })
    }

    /// At the end of the game: how it falls short for the strategy, if it does.
    fn flaw(&self, turn: Turn, goal: StrategyGoal) -> Option<(Position, Flaw)> {
        let (kind, value) = (self.position.value_kind(), self.position.end_value());
        let for_mover = match kind.scoring() {
            Scoring::Grundy | Scoring::WinLoss if value == Value::LOSS => -1,
            Scoring::Grundy | Scoring::WinLoss => 1,
            Scoring::Margin | Scoring::Race => self.lead + i32::from(value.0),
        };
        let result = if turn == Turn::Strategy { for_mover } else { -for_mover };
        let least = match goal {
            StrategyGoal::Win => 1,
            StrategyGoal::Draw => 0,
            StrategyGoal::Margin(least) => least.into(),
        };
        let flaw = match result {
            _ if kind == ValueKind::Margin => Flaw::Margin(result),
            0 => Flaw::Drawn,
            _ => Flaw::Lost,
        };
        (result < least).then(|| (self.position.clone(), flaw))
    }
}

type Choose<'a, E> = dyn FnMut(&Position, &[String]) -> Result<Option<String>, E> + 'a;

struct PositionTrial<'a, E> {
    test: &'a StrategyTest,
    choose: &'a mut Choose<'a, E>,
    /// The fewest moves after which each state has come.
    earliest: HashMap<(Turn, Box<str>, i32), u32>,
    allowance: Allowance,
}

impl<E> PositionTrial<'_, E> {
    /// Notes a state, and says whether it has never come so early.
    fn note(&mut self, turn: Turn, state: &State, moves_made: usize) -> Result<bool, SolveError> {
        let key = (turn, Box::<str>::from(&*state.position.to_string()), state.lead);
        let moves_made = moves_made as u32;
        match self.earliest.get(&key) {
            Some(&earliest) if earliest <= moves_made => return Ok(false),
            Some(_) => {}
            None => self.allowance.admit(&key.1, 0)?,
        }
        self.earliest.insert(key, moves_made);
        Ok(true)
    }
}

impl<E: From<SolveError>> Trial for PositionTrial<'_, E> {
    type State = State;
    type Move = String;
    type Flaw = (Position, Flaw);
    type Error = E;

    fn opponent_moves(&mut self, state: &State) -> Result<Vec<Step<Self>>, E> {
        self.test.limits.check_stop()?;
        let moves = state.position.legal_moves().map_err(SolveError::from)?;
        Ok(moves.into_iter().map(|step| state.after(step)).collect())
    }

    fn flaw_at_end(&self, state: &State) -> Option<Self::Flaw> {
        state.flaw(Turn::Opponent, self.test.goal)
    }

    fn replies(&mut self, state: &State, line: Line<String>) -> Result<Replies<Self>, E> {
        self.test.limits.check_stop()?;
        let position = &state.position;
        if position.is_over() {
            return Ok(state.flaw(Turn::Strategy, self.test.goal).map_or(Ok(Vec::new()), Err));
        }
        let is_earliest = self.note(Turn::Strategy, state, line.moves_made())?;
        if !is_earliest && self.test.depends_on == DependsOn::Position {
            return Ok(Ok(Vec::new()));
        }
        let Some(name) = (self.choose)(position, &line.moves())? else {
            return Ok(Err((position.clone(), Flaw::NoMove)));
        };
        Ok(match position.parse_move(name.trim()) {
            Ok(step) => Ok(vec![state.after(step)]),
            Err(rule) => {
                Err((position.clone(), Flaw::IllegalMove { name, rule: rule.to_string() }))
            }
        })
    }

    /// The last move that the strategy will see is yet to be made, so it is no part of the state.
    fn must_try(&mut self, state: &State, moves_made: usize) -> Result<bool, E> {
        Ok(self.test.depends_on == DependsOn::History
            || self.note(Turn::Opponent, state, moves_made)?)
    }
}
