//! The strategy in a certificate, played out on real boards by the literal rules.
//!
//! Nothing here asks the solver. A reply is taken only if the game ends with it, or if the form
//! that it leaves is lost by the certificate, or by the checker's own code: a lemma, or a short ending.

use std::collections::HashMap;
use std::ops::ControlFlow;

use perebor_check::{Fault, Goal, Scoring, Statement, Verdict};
use perebor_engine::Control;
use perebor_engine::proof::{AnyRules, Encoded};
use perebor_game::{Board, Move, Value, Winner};

use super::endings::Endings;
use super::facts::{Basis, Facts};
use super::form::{Form, Ground, smaller_heaps};
use super::lemmas::{Application, Wording};
use super::{Aim, Answer, Diagram, ExplainError, Likeness, Next, Strategy};
use crate::{Position, PositionKey};

/// More moves than this can be neither read nor drawn.
const MOST_TURNS: usize = 20_000;
/// With more moves than this, a position that a lemma settles gets no replies as examples.
const MOST_EXAMPLE_TURNS: usize = 64;

/// A board, and what the player to move is after.
#[derive(Clone)]
struct State {
    board: Position,
    goal: Goal,
}

/// A move, with the goal that it leaves to the opponent.
#[derive(Clone)]
struct Turn {
    step: Move<Position>,
    goal: Goal,
}

impl Turn {
    fn state(&self) -> State {
        State { board: self.step.next.clone(), goal: self.goal }
    }

    fn key(&self) -> (PositionKey, Goal) {
        (self.step.next.key(), self.goal)
    }
}

/// Why a state is lost.
#[derive(Clone)]
enum Loss {
    Settled(Next),
    /// With a goal that may ask more of the winner.
    Proved(Form),
}

pub(super) struct Replay<'a> {
    rules: &'a dyn AnyRules,
    facts: Facts<'a>,
    endings: Endings<'a>,
    wording: &'static Wording,
    control: &'a Control,
    /// The losses that answers lead to. [`Next::Diagram`] is an index here until the end.
    reached: Vec<(State, Form)>,
    places: HashMap<Form, usize>,
    /// Those of them that are shown, by their places.
    shown: Vec<(usize, Diagram)>,
    /// The literal moves that may still be looked at.
    moves_left: usize,
}

impl<'a> Replay<'a> {
    pub(super) fn new(
        rules: &'a dyn AnyRules,
        facts: Facts<'a>,
        wording: &'static Wording,
        control: &'a Control,
    ) -> Self {
        let (reached, places, shown) = Default::default();
        let endings = Endings::new(rules, wording.uses_lemma());
        Self { rules, facts, endings, wording, control, reached, places, shown, moves_left: 0 }
    }

    /// Follows the proof of a statement about the start, breadth first, within the limits.
    pub(super) fn follow(
        &mut self,
        start: &Position,
        Statement { goal, verdict, .. }: &Statement<Encoded>,
        diagrams: usize,
        moves: usize,
    ) -> Result<Strategy, ExplainError> {
        self.moves_left = moves;
        let end = self.shown.len() + diagrams;
        let (state, first_place) =
            (State { board: start.clone(), goal: *goal }, self.reached.len());
        self.facts.read(&[&self.form(&state)?])?;
        let (reply, loss) = match verdict {
            Verdict::Won => self.answer(&state, None)?,
            Verdict::Lost => (None, self.loss(&state)?.unwrap_or(Loss::Settled(Next::Omitted))),
        };
        let handed = reply.as_ref().map(Turn::state);
        let handed = handed.or((*verdict == Verdict::Lost).then(|| state.clone()));
        let next = match (handed, loss) {
            (Some(handed), Loss::Settled(lemma @ Next::Lemma(..))) if diagrams > 0 => {
                self.settle(handed, lemma)?
            }
            (Some(handed), loss) => self.link(handed, loss),
            (None, loss) => self.link(state.clone(), loss),
        };
        let (mut place, mut read) = (first_place, first_place);
        while place < self.reached.len() && self.shown.len() < end && self.moves_left > 0 {
            if place == read {
                read = self.reached.len().min(place + end - self.shown.len());
                self.facts.read(&Vec::from_iter(
                    self.reached[place..read].iter().map(|(_, form)| form),
                ))?;
            }
            if self.shown.last().is_none_or(|(last, _)| *last < place) {
                let diagram = self.diagram(place, place == first_place)?;
                self.shown.extend(diagram.map(|diagram| (place, diagram)));
            }
            place += 1;
        }
        let player = if *verdict == Verdict::Won { Winner::First } else { Winner::Second };
        let first_move = reply.map(|turn| turn.step);
        Ok(Strategy { player, aim: self.aim(&state, *verdict), first_move, next })
    }

    pub(super) fn shown(&self) -> usize {
        self.shown.len()
    }

    /// Numbers the diagrams, and marks the answers that lead to none of them.
    pub(super) fn finish(self, strategies: &mut [Strategy]) -> Vec<Diagram> {
        let (places, mut diagrams): (Vec<_>, Vec<_>) = self.shown.into_iter().unzip();
        let answers = diagrams.iter_mut().flat_map(|diagram| &mut diagram.answers);
        let openings = strategies.iter_mut().map(|strategy| &mut strategy.next);
        for next in answers.map(|answer| &mut answer.next).chain(openings) {
            if let Next::Diagram(place, likeness) = *next {
                let number = places.binary_search(&place);
                *next = number.map_or(Next::Omitted, |index| Next::Diagram(index, likeness));
            }
        }
        diagrams
    }

    /// The first position that is handed over is drawn even if a lemma settles it. In a small sum
    /// that cancels, its replies show how.
    fn settle(&mut self, state: State, lemma: Next) -> Result<Next, Fault> {
        let Some(turns) = self.turns(&state)? else { return Ok(lemma) };
        let (form, place) = (self.form(&state)?, self.reached.len());
        let has_replies = form.parts.is_empty() && turns.len() <= MOST_EXAMPLE_TURNS;
        self.reached.push((state.clone(), form));
        let answered = if has_replies { self.diagram(place, false)? } else { None };
        let diagram = answered.unwrap_or_else(|| {
            let moves = turns.into_iter().map(|turn| turn.step).collect();
            let answers = vec![Answer { moves, replies: Vec::new(), next: lemma }];
            Diagram { aim: self.aim(&state, Verdict::Lost), position: state.board, answers }
        });
        self.shown.push((place, diagram));
        Ok(Next::Diagram(place, Likeness::Same))
    }

    /// `None` unless every move has an answer. The first diagram is kept with those that it has.
    fn diagram(&mut self, place: usize, is_first: bool) -> Result<Option<Diagram>, Fault> {
        let (state, form) = self.reached[place].clone();
        let Some(turns) = self.turns(&state)? else { return Ok(None) };
        let children = form.children(self.rules).unwrap_or_default();
        let (reached_before, mut answers) = (self.reached.len(), Vec::new());
        for class in classes(turns) {
            let after = class[0].state();
            let is_cancelled = children.binary_search(&self.form(&after)?).is_err();
            let (reply, loss) = self.answer(&after, is_cancelled.then_some(&form))?;
            let answer = self.answer_all(class, reply, loss)?;
            if answer.next == Next::Omitted && !is_first {
                for (_, form) in self.reached.drain(reached_before..) {
                    self.places.remove(&form);
                }
                return Ok(None);
            }
            answers.push(answer);
        }
        let aim = self.aim(&state, Verdict::Lost);
        Ok(Some(Diagram { position: state.board, aim, answers }))
    }

    /// Carries the reply to the first of some symmetric moves over to the others.
    fn answer_all(
        &mut self,
        mut class: Vec<Turn>,
        reply: Option<Turn>,
        loss: Loss,
    ) -> Result<Answer, Fault> {
        let steps = |turns: Vec<Turn>| turns.into_iter().map(|turn| turn.step).collect();
        let Some(reply) = reply else {
            let next = self.link(class[0].state(), loss);
            return Ok(Answer { moves: steps(class), replies: Vec::new(), next });
        };
        let (key, mut replies) = (reply.key(), vec![reply]);
        for turn in &class[1..] {
            let candidates = self.turns(&turn.state())?.unwrap_or_default();
            replies.extend(candidates.into_iter().find(|other| other.key() == key));
        }
        if replies.len() < class.len() {
            let next = Next::Omitted;
            return Ok(Answer { moves: steps(class), replies: Vec::new(), next });
        }
        if let Loss::Proved(form) = &loss {
            let nearest = (0..class.len()).min_by_key(|&at| self.likeness(&replies[at], form));
            class[..=nearest.unwrap_or(0)].rotate_right(1);
            replies[..=nearest.unwrap_or(0)].rotate_right(1);
        }
        let next = self.link(replies[0].state(), loss);
        Ok(Answer { moves: steps(class), replies: steps(replies), next })
    }

    /// How a won state is won. `again` is the form to go back to after a move that it ignores.
    fn answer(
        &mut self,
        state: &State,
        again: Option<&Form>,
    ) -> Result<(Option<Turn>, Loss), Fault> {
        let unanswered = |next| Ok((None, Loss::Settled(next)));
        let Some(turns) = self.turns(state)? else { return unanswered(Next::Omitted) };
        if turns.is_empty() {
            let is_won = self.end(state) == Some(Verdict::Won);
            return unanswered(if is_won { Next::End } else { Next::Omitted });
        }
        let form = self.form(state)?;
        let basis = self.facts.get(&form, Verdict::Won).map(|(_, basis)| basis);
        let chosen = if let Some(Basis::Reply(loss)) = basis { Some(loss) } else { None };
        let is_near_end = match chosen {
            Some(loss) => loss.outright(self.rules)?.is_some(),
            None => true,
        };
        let ends = |turn: &&Turn| is_near_end && self.end(&turn.state()) == Some(Verdict::Lost);
        if let Some(last) = turns.iter().find(ends) {
            return Ok((Some(last.clone()), Loss::Settled(Next::End)));
        }
        for target in again.into_iter().chain(chosen) {
            if let Some(turn) = self.reply_to(&turns, target)? {
                // The certificate's reply may achieve more than is asked, and its proof does too.
                let goal = if self.rules.scoring().is_numeric() { target.goal } else { turn.goal };
                if let Some(loss) = self.loss(&State { goal, ..turn.state() })? {
                    return Ok((Some(turn), loss));
                }
            }
        }
        if basis == Some(&Basis::Lemma)
            && let Some(Application { first_move, next }) = self.apply(state, Verdict::Won)?
        {
            let turn = turns.iter().find(|turn| Some(&turn.step.name) == first_move.as_ref());
            return Ok((turn.cloned(), Loss::Settled(next)));
        }
        let mut found = self.any_reply(&turns)?;
        if found.is_none() && self.endings.play_out(&mut self.facts, &form)? {
            found = self.any_reply(&turns)?;
        }
        if let Some((turn, loss)) = found {
            return Ok((Some(turn.clone()), loss));
        }
        let is_bound = form.outright(self.rules)? == Some((Verdict::Won, Ground::Bound));
        unanswered(if is_bound { self.bound(&form, Verdict::Won)? } else { Next::Omitted })
    }

    /// Of the moves that leave a form, the one whose board is most like its diagram.
    fn reply_to(&self, turns: &[Turn], target: &Form) -> Result<Option<Turn>, Fault> {
        let mut best: Option<(Likeness, &Turn)> = None;
        for turn in turns {
            let form = self.form(&turn.state())?;
            let is_enough = self.rules.scoring().is_numeric() && target.goal.0 <= form.goal.0;
            if form.parts == target.parts && (form.goal == target.goal || is_enough) {
                let likeness = self.likeness(turn, target);
                best = best.filter(|(least, _)| *least <= likeness).or(Some((likeness, turn)));
                if likeness == Likeness::Same {
                    break;
                }
            }
        }
        Ok(best.map(|(_, turn)| turn.clone()))
    }

    /// Where the certificate names no move, as in a sum: the one that adds least to read.
    fn any_reply<'t>(&self, turns: &'t [Turn]) -> Result<Option<(&'t Turn, Loss)>, Fault> {
        let mut winning = Vec::new();
        for turn in turns {
            match self.loss(&turn.state())? {
                Some(loss @ Loss::Settled(_)) => return Ok(Some((turn, loss))),
                Some(Loss::Proved(form)) => winning.push((turn, form)),
                None => {}
            }
        }
        let best = winning.into_iter().min_by_key(|(_, form)| !self.places.contains_key(form));
        Ok(best.map(|(turn, form)| (turn, Loss::Proved(form))))
    }

    fn loss(&self, state: &State) -> Result<Option<Loss>, Fault> {
        if let Some(verdict) = self.end(state) {
            return Ok((verdict == Verdict::Lost).then_some(Loss::Settled(Next::End)));
        }
        let form = self.form(state)?;
        Ok(match form.outright(self.rules)? {
            Some((Verdict::Won, _) | (_, Ground::End)) => None,
            Some((_, Ground::Bound)) => Some(Loss::Settled(self.bound(&form, Verdict::Lost)?)),
            Some((_, Ground::Cancelled)) => {
                let parts = self.rules.parts(&self.rules.open(&state.board.setup())?)?.parts;
                let is_bare = parts.is_empty() && state.goal == Goal(0);
                Some(Loss::Settled(self.wording.cancelling(&state.board, is_bare)))
            }
            None if self.wording.settles_every_loss() => {
                self.apply(state, Verdict::Lost)?.map(|used| Loss::Settled(used.next))
            }
            None => match self.facts.get(&form, Verdict::Lost) {
                Some((_, Basis::Lemma)) if let Some(used) = self.apply(state, Verdict::Lost)? => {
                    Some(Loss::Settled(used.next))
                }
                found => found.map(|(goal, _)| Loss::Proved(Form { goal, ..form })),
            },
        })
    }

    fn bound(&self, form: &Form, verdict: Verdict) -> Result<Next, Fault> {
        let (least, greatest) = self.rules.bounds(&form.parts[0])?;
        let sure = if verdict == Verdict::Won { least } else { greatest.saturating_neg() };
        Ok(self.wording.bound(self.rules.scoring(), sure))
    }

    /// The game's own lemma, on the board as it lies.
    fn apply(&self, state: &State, verdict: Verdict) -> Result<Option<Application>, Fault> {
        let position = self.rules.open(&state.board.setup())?;
        if let Some(read) = self.wording.lemma_of_part() {
            let form = self.form(state)?;
            for (index, position) in self.rules.parts(&position)?.parts.into_iter().enumerate() {
                if Form::of(self.rules, &position, form.goal)?.parts == form.parts
                    && let Some(witness) =
                        self.rules.find_lemma(&Statement { position, goal: form.goal, verdict })?
                {
                    let (lemma, lines) = read(&state.board, index, &witness);
                    return Ok(Some(Application {
                        first_move: None,
                        next: Next::Lemma(lemma, lines),
                    }));
                }
            }
            return Ok(None);
        }
        let witness = self.rules.find_lemma(&Statement { position, goal: state.goal, verdict })?;
        Ok(self.wording.apply(&state.board, state.goal, verdict, witness.as_deref()))
    }

    fn link(&mut self, state: State, loss: Loss) -> Next {
        let form = match loss {
            Loss::Settled(next) => return next,
            Loss::Proved(form) => form,
        };
        let place = *self.places.entry(form.clone()).or_insert(self.reached.len());
        if place == self.reached.len() {
            let goal = if self.rules.scoring().is_numeric() { form.goal } else { state.goal };
            self.reached.push((State { goal, ..state.clone() }, form));
        }
        Next::Diagram(place, self.compare(&state, &self.reached[place].0))
    }

    /// How a reply's board would be related to the diagram of its form.
    fn likeness(&self, reply: &Turn, form: &Form) -> Likeness {
        let drawn = self.places.get(form).map(|&place| &self.reached[place].0);
        drawn.map_or(Likeness::Same, |drawn| self.compare(&reply.state(), drawn))
    }

    fn compare(&self, state: &State, drawn: &State) -> Likeness {
        let has_same_heap = self.rules.scoring() != Scoring::Grundy || state.goal == drawn.goal;
        if has_same_heap && state.board == drawn.board {
            Likeness::Same
        } else if has_same_heap && state.board.key() == drawn.board.key() {
            Likeness::Symmetry
        } else {
            Likeness::Reduction(self.wording.reduction)
        }
    }

    fn form(&self, state: &State) -> Result<Form, Fault> {
        Form::of(self.rules, &self.rules.open(&state.board.setup())?, state.goal)
    }

    /// The verdict, if there is no move on the board or in the heap.
    fn end(&self, State { board, goal }: &State) -> Option<Verdict> {
        let scoring = self.rules.scoring();
        let is_over = smaller_heaps(scoring, *goal).next().is_none() && board.is_over();
        is_over.then(|| scoring.judge(board.end_value().0, *goal))
    }

    /// `None` if they are more than may still be looked at.
    fn turns(&mut self, State { board, goal }: &State) -> Result<Option<Vec<Turn>>, Fault> {
        let (scoring, mut steps) = (self.rules.scoring(), Vec::new());
        let most = if self.control.is_stopped() { 0 } else { self.moves_left.min(MOST_TURNS) };
        let listed = board.moves(&mut |step| {
            steps.push(step);
            if steps.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.moves_left = self.moves_left.saturating_sub(steps.len());
        if listed.is_break() {
            return Ok(None);
        }
        let on_board = steps
            .into_iter()
            .map(|step| Ok(Turn { goal: scoring.goal_after(*goal, step.gain.0)?, step }));
        let in_heap = smaller_heaps(scoring, *goal).map(|goal| {
            Ok(Turn { step: Move::new(format!("heap:{}", goal.0), [], board.clone()), goal })
        });
        on_board.chain(in_heap).collect::<Result<_, _>>().map(Some)
    }

    /// What the player gets who makes this verdict true.
    fn aim(&self, State { board, goal: Goal(goal) }: &State, verdict: Verdict) -> Aim {
        let least = if verdict == Verdict::Won { *goal } else { 1_i16.saturating_sub(*goal) };
        let plies = |value| board.game.plies_to_win(&board.board, Value(value)).unwrap_or(0);
        match (self.rules.scoring(), least) {
            (Scoring::Grundy, _) if *goal > 0 => Aim::WinWithHeap(goal.unsigned_abs()),
            (Scoring::Grundy | Scoring::WinLoss, _) | (Scoring::Race, 1) => Aim::Win,
            (Scoring::Margin, _) => Aim::Margin(least),
            (Scoring::Race, 0) => Aim::NoLoss,
            (Scoring::Race, 2..) => Aim::WinWithin(plies(least)),
            (Scoring::Race, _) => Aim::NoLossWithin(plies(1_i16.saturating_sub(least))),
        }
    }
}

/// The moves in groups whose results are symmetric, in the order of their first members.
fn classes(turns: Vec<Turn>) -> Vec<Vec<Turn>> {
    let (mut places, mut classes) = (HashMap::new(), Vec::<Vec<Turn>>::new());
    for turn in turns {
        let place = *places.entry(turn.key()).or_insert(classes.len());
        classes.resize_with(classes.len().max(place + 1), Vec::new);
        classes[place].push(turn);
    }
    classes
}
