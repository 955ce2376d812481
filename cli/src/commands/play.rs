//! `perebor play`

use std::io::{BufRead, Write};
use std::path::Path;
use std::sync::Arc;

use perebor_drawing::text;
use perebor_engine::session::Solution;
use perebor_solver::{
    Board, Engine, Mark, Move, Outcome, Position, Scoring, SolveError, Solver, Winner,
};

use crate::args::{PlayArgs, Side};
use crate::context::Context;
use crate::failure::Failure;
use crate::monitor::Monitor;
use crate::{checking, output, subject};

const HELP: &str = "Type a move, or: moves, hint, undo, help, quit.";
/// How many moves a lost computer weighs, and `moves` lists.
const MOST_SHOWN_MOVES: usize = 200;

pub(crate) fn run(context: &Context, arguments: &PlayArgs) -> Result<(), Failure> {
    let named = !arguments.subject.game.is_empty();
    if !named && arguments.subject.moves.is_some() {
        return Err(Failure::usage(
            "--moves needs a game and a size; a certificate is played from its own position",
        ));
    }
    let open = |path: &Path| {
        checking::open(context, path).map_err(|error| checking::failure(path, &error))
    };
    let certificate = arguments
        .certificate
        .as_deref()
        .map(|path| open(path).map(|file| (path, file)))
        .transpose()?;
    let claim = certificate.as_ref().map(|(_, certificate)| certificate.claims()[0].clone());
    let open_named = || subject::open(context.games, &arguments.subject);
    let start = match &claim {
        Some(claim) => context.games.open(&claim.setup)?,
        None if named => open_named()?,
        None => return Err(Failure::usage("name a game and a size, or a --certificate")),
    };
    if claim.is_some() && (!start.is_finite() || (named && open_named()? != start)) {
        return Err(Failure::usage(format!(
            "the certificate is of {start}, which is not a board to play here"
        )));
    }
    start.require_finite()?;
    // The import checks the proof too, but compiled with the solver: it heeds no time limit, and
    // has no overflow checks. A pipe can be read only once.
    if let Some(path) = arguments.certificate.as_deref().filter(|path| path.is_file()) {
        checking::check(context, path, context.deadline)
            .map_err(|error| checking::failure(path, &error))?;
    }

    let mut settings = context.settings(Engine::Dfs, &Arc::default())?.will_certify(false);
    if claim.is_none()
        && let Some(stores) = context.lasting_stores()?
    {
        settings = settings.store(stores.own.clone());
    }
    let mut solver = Solver::new(settings);
    match certificate {
        Some((path, certificate)) => {
            solver.import(&start, certificate)?.map_err(|error| checking::failure(path, &error))?;
        }
        None => solver.prepare(&start)?,
    }
    // A certificate of the winner alone does not say which win is the best.
    let exact = start.value_kind().scoring().is_numeric()
        && claim.is_none_or(|claim| !matches!(claim.outcome, Outcome::Winner(_)));
    let mut game = Match { context, solver, exact, side: arguments.side, start, moves: Vec::new() };
    let played = game.play();
    game.solver.close()?;
    played
}

struct Match<'a> {
    context: &'a Context<'a>,
    solver: Solver,
    exact: bool,
    side: Side,
    start: Position,
    moves: Vec<Move<Position>>,
}

impl Match<'_> {
    fn board(&self) -> &Position {
        self.moves.last().map_or(&self.start, |step| &step.next)
    }

    fn is_yours(&self, ply: usize) -> bool {
        ply.is_multiple_of(2) == (self.side == Side::First)
    }

    /// The points that you have scored, less the computer's.
    fn lead(&self) -> i16 {
        self.moves
            .iter()
            .enumerate()
            .map(|(ply, step)| if self.is_yours(ply) { step.gain.0 } else { -step.gain.0 })
            .sum()
    }

    fn play(&mut self) -> Result<(), Failure> {
        output::print(format!("{}. {HELP}", self.start.setup()))?;
        let mut input = std::io::stdin().lock();
        let mut drawn = None;
        loop {
            let (legal, is_yours) = (self.board().legal_moves()?, self.is_yours(self.moves.len()));
            if !is_yours && !legal.is_empty() {
                let step = self.best_move()?.1.unwrap_or_else(|| most_stubborn(legal));
                output::print(format!("The computer plays {}.", step.name))?;
                self.moves.push(step);
                continue;
            }
            if drawn.replace(self.board().clone()).as_ref() != Some(self.board()) {
                self.draw(legal.is_empty())?;
            }
            let mut line = Vec::new();
            let _ = std::io::stdout().write_all(b"> ").and_then(|()| std::io::stdout().flush());
            if input.read_until(b'\n', &mut line).map_err(Failure::run)? == 0 {
                return output::print("");
            }
            let typed = String::from_utf8_lossy(&line);
            match &*typed.trim().to_lowercase() {
                "quit" | "q" | "exit" => return Ok(()),
                "" | "help" | "?" => output::print(HELP)?,
                "moves" => output::print(names(&legal, MOST_SHOWN_MOVES))?,
                "hint" => self.hint()?,
                "undo" => self.undo()?,
                _ => match self.board().find_move(&typed) {
                    Ok(step) => self.moves.push(step),
                    Err(error) => output::print(format!("{error}.\nLegal: {}", names(&legal, 8)))?,
                },
            }
        }
    }

    fn draw(&self, is_over: bool) -> Result<(), Failure> {
        let (board, is_yours) = (self.board(), self.is_yours(self.moves.len()));
        let Some(mut drawing) = board.drawing() else {
            return self.say_standing(board.setup().to_string(), is_over);
        };
        // A position in the middle of a game calls the gap between two boards taken.
        let opening = self.start.drawing().map(|start| start.marks).unwrap_or_default();
        for (mark, _) in
            drawing.marks.iter_mut().zip(opening).filter(|(_, at_start)| *at_start == Mark::Absent)
        {
            *mark = Mark::Absent;
        }
        let has_pieces =
            drawing.marks.iter().any(|mark| matches!(mark, Mark::Mover | Mark::Waiter));
        for mark in drawing.marks.iter_mut().filter(|_| !is_yours) {
            *mark = match *mark {
                Mark::Mover => Mark::Waiter,
                Mark::Waiter => Mark::Mover,
                other => other,
            };
        }
        self.say_standing(
            format!(
                "\n{}\n{}",
                text::render(&drawing, &[]),
                if has_pieces { "\nYou are X." } else { "" }
            ),
            is_over,
        )
    }

    fn say_standing(&self, drawing: String, is_over: bool) -> Result<(), Failure> {
        output::print(drawing)?;
        let scoring = self.start.value_kind().scoring();
        if scoring == Scoring::Margin {
            output::print(format!("Your lead is {:+}.", self.lead()))?;
        }
        if !is_over {
            return Ok(());
        }
        let end_value = self.board().end_value().0;
        let for_mover = if scoring.is_numeric() { end_value } else { 2 * end_value - 1 };
        let for_you =
            self.lead() + if self.is_yours(self.moves.len()) { for_mover } else { -for_mover };
        let result = match Outcome::Margin(for_you).winner() {
            Winner::First => "You win",
            Winner::Second => "The computer wins",
            Winner::Draw => "A draw",
        };
        output::print(format!("{result}. Type undo or quit."))
    }

    fn best_move(&mut self) -> Result<(Outcome, Option<Move<Position>>), Failure> {
        let (board, context) = (self.board().clone(), self.context);
        let monitor =
            Monitor::start(context, "thinking", self.solver.control(), context.deadline, ());
        let thought =
            self.solver.solution(&board, self.exact).and_then(|Solution { outcome, .. }| {
                Ok((outcome, self.solver.best_move(&board, outcome)?.map(|best| best.step)))
            });
        monitor.stop();
        match thought {
            Err(SolveError::Stopped) => Err(Failure::Stopped("the time is up".to_owned())),
            thought => Ok(thought?),
        }
    }

    fn hint(&mut self) -> Result<(), Failure> {
        output::print(match self.best_move()? {
            (Outcome::Margin(margin), Some(step)) => {
                format!("Play {}: your lead will end at {:+}.", step.name, self.lead() + margin)
            }
            (outcome, Some(step)) => match outcome.winner() {
                Winner::First => format!("Play {}: it wins.", step.name),
                Winner::Draw => format!("Play {}: it holds the draw.", step.name),
                Winner::Second => format!("Every move loses; {} lasts the longest.", step.name),
            },
            (_, None) => "No move wins from here.".to_owned(),
        })
    }

    /// Takes back your last move, and the computer's answer to it.
    fn undo(&mut self) -> Result<(), Failure> {
        match (0..self.moves.len()).rfind(|&ply| self.is_yours(ply)) {
            Some(ply) => self.moves.truncate(ply),
            None => output::print("You have made no move yet.")?,
        }
        Ok(())
    }
}

/// In a lost position, the move that leaves the most replies, and so the most room for a slip.
fn most_stubborn(mut legal: Vec<Move<Position>>) -> Move<Position> {
    let replies = |&index: &usize| {
        legal[index].next.legal_moves().map_or(usize::MAX, |replies| replies.len())
    };
    let best = (0..legal.len().min(MOST_SHOWN_MOVES)).max_by_key(replies);
    legal.swap_remove(best.unwrap_or(0))
}

fn names(moves: &[Move<Position>], most: usize) -> String {
    let shown = moves.iter().take(most).map(|step| &*step.name);
    let ending =
        if moves.is_empty() { Some("none") } else { (moves.len() > most).then_some("...") };
    shown.chain(ending).collect::<Vec<_>>().join(" ")
}
