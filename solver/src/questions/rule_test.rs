//! A guessed rule for who wins, against every position.

use std::collections::HashMap;
use std::sync::Arc;

use perebor_engine::Control;
use perebor_engine::conformance::value_from_children;
use perebor_engine::session::SolveError;
use perebor_game::{Board, Gain, Move, Outcome, Value, Winner};

use super::limits::{Limits, board_bytes};
use crate::Position;

/// A position that a rule gets wrong.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position.
    pub position: Position,
    /// Moves that reach it from the start.
    pub moves: Vec<String>,
    /// Who wins by the rule.
    pub guessed: Winner,
    /// Its true value.
    pub outcome: Outcome,
    /// The moves in the longest game from it.
    pub moves_left: usize,
}

/// What a test of a rule found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleReport {
    /// The positions for which the rule named a winner.
    pub positions: u64,
    /// Those of them that it got wrong.
    pub wrong: u64,
    /// The other positions.
    pub declined: u64,
    /// The smallest wrong one: no other has fewer [moves left](Counterexample::moves_left). So
    /// the rule is wrong nowhere in the play that follows it.
    pub counterexample: Option<Counterexample>,
}

impl RuleReport {
    /// Whether the rule was never wrong.
    pub fn holds(&self) -> bool {
        self.counterexample.is_none()
    }
}

/// Compares a rule with the truth in a position and in all that play can reach from it.
/// [`RuleTest`] has the options.
///
/// `rule` says who wins, `First` being the player to move, or declines with `None`. Its error ends
/// the test. The truth comes from the literal rules, so `rule` may use a solver of its own.
///
/// ```
/// use perebor_solver::{Position, SolveError, Winner, open, test_rule};
///
/// let by_parity = |position: &Position| {
///     let counters: u32 = position.text().split('+').flat_map(str::parse::<u32>).sum();
///     Ok::<_, SolveError>(Some(if counters % 2 == 1 { Winner::First } else { Winner::Second }))
/// };
/// let smallest = test_rule(&open("nim", "3+4")?, by_parity)?.counterexample.unwrap();
/// assert_eq!((&*smallest.position.text(), smallest.guessed), ("0+2", Winner::Second));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn test_rule<E: From<SolveError>>(
    start: &Position,
    rule: impl FnMut(&Position) -> Result<Option<Winner>, E>,
) -> Result<RuleReport, E> {
    RuleTest::default().run(start, rule)
}

/// The options of [`test_rule`].
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct RuleTest {
    up_to_symmetry: bool,
    limits: Limits,
}

impl RuleTest {
    /// Whether to test only one position for each [key](Position::key). That is far quicker, and
    /// exact if the rule says the same of symmetric positions. By default all are tested.
    pub fn up_to_symmetry(self, up_to_symmetry: bool) -> Self {
        Self { up_to_symmetry, ..self }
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

    /// As [`test_rule`].
    pub fn run<E: From<SolveError>>(
        &self,
        start: &Position,
        mut rule: impl FnMut(&Position) -> Result<Option<Winner>, E>,
    ) -> Result<RuleReport, E> {
        let (mut report, mut allowance) = (RuleReport::default(), self.limits.allowance());
        let mut solved = HashMap::<Box<str>, Solved>::new();
        let scoring = start.value_kind().scoring();
        // A game may be too long for recursion.
        let mut path = vec![Frame::new(Move::new("", [], start.clone()), self.name_of(start))?];
        while let Some(mut frame) = path.pop() {
            self.limits.check_stop()?;
            if let Some(step) = frame.untried.next() {
                let name = self.name_of(&step.next);
                if let Some(&child) = solved.get(&name) {
                    frame.add(child, step.gain);
                    path.push(frame);
                } else {
                    let child = Frame::new(step, name)?;
                    allowance.admit(&child.name, child.bytes)?;
                    path.extend([frame, child]);
                }
                continue;
            }
            let Frame { step, name, children, moves_left, bytes, .. } = frame;
            let position = &step.next;
            let value = value_from_children(&children, scoring).unwrap_or(position.end_value());
            let outcome = position.game.outcome(&position.board, value);
            match rule(position)? {
                None => report.declined += 1,
                Some(guessed) if guessed == outcome.winner() => report.positions += 1,
                Some(guessed) => {
                    (report.positions, report.wrong) = (report.positions + 1, report.wrong + 1);
                    let moves_left = moves_left as usize;
                    if report.counterexample.as_ref().is_none_or(|it| moves_left < it.moves_left) {
                        let line = path.iter().map(|frame| &frame.step).chain([&step]).skip(1);
                        let moves = line.map(|step| step.name.clone()).collect();
                        let position = position.clone();
                        report.counterexample =
                            Some(Counterexample { position, moves, guessed, outcome, moves_left });
                    }
                }
            }
            if let Some(parent) = path.last_mut() {
                allowance.release(bytes);
                parent.add(Solved { value, moves_left }, step.gain);
                solved.insert(name, Solved { value, moves_left });
            }
        }
        Ok(report)
    }

    fn name_of(&self, position: &Position) -> Box<str> {
        let setup = if self.up_to_symmetry { position.canonical_setup() } else { position.setup() };
        setup.to_string().as_str().into()
    }
}

#[derive(Clone, Copy)]
struct Solved {
    value: Value,
    moves_left: u32,
}

/// A position on the path from the start, some of whose moves are solved.
struct Frame {
    /// The move that led to it.
    step: Move<Position>,
    name: Box<str>,
    untried: std::vec::IntoIter<Move<Position>>,
    children: Vec<(Value, Gain)>,
    moves_left: u32,
    /// What its moves take.
    bytes: usize,
}

impl Frame {
    fn new(step: Move<Position>, name: Box<str>) -> Result<Self, SolveError> {
        let moves = step.next.legal_moves()?;
        let spots: usize = moves.iter().map(|step| size_of_val(&step.spots[..])).sum();
        let bytes = moves.len() * board_bytes(&name) + spots;
        Ok(Self { step, name, untried: moves.into_iter(), children: vec![], moves_left: 0, bytes })
    }

    fn add(&mut self, child: Solved, gain: Gain) {
        self.children.push((child.value, gain));
        self.moves_left = self.moves_left.max(child.moves_left + 1);
    }
}
