//! Why a game is won: a strategy that a person can follow, and that the checker has accepted.
//!
//! ```
//! use perebor_solver::explain::Explainer;
//! use perebor_solver::{Solver, open};
//!
//! let start = open("colouring", "3x4")?;
//! let explanation = Explainer::default().position(&mut Solver::default(), &start)?;
//! assert_eq!(explanation.omitted(), 0);
//! for answer in &explanation.diagrams[0].answers {
//!     println!("{}: {:?}", answer.moves[0].name, answer.next);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A strategy is sought in a `graph` of `form`s, chosen by `selection`, and made a certificate by
// `writing`. Any certificate is checked, read into `facts`, and played out as `diagrams`.
mod boxes;
mod colouring;
mod diagrams;
mod endings;
mod explanation;
mod facts;
mod form;
mod graph;
mod images;
mod lemma_texts;
mod lemmas;
mod matchings;
mod rings;
mod selection;
mod snakes;
mod witnesses;
mod writing;

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::ops::ControlFlow;
use std::path::Path;

pub use explanation::{Aim, Answer, Diagram, Explanation, Lemma, Likeness, Next, Origin, Strategy};
use perebor_check::{Allowance, Certificate, Claim, Counts, Fault, Limits, Statement, Verified};
use perebor_engine::proof::{AnyRules, Encoded, ProofError};
use perebor_game::input::InputError;
use perebor_game::{Board, Outcome, Winner};

use self::diagrams::Replay;
use self::facts::Facts;
use self::form::Form;
use self::graph::Explorer;
use self::lemmas::Wording;
use self::writing::StrategyWriter;
use crate::{Catalog, Control, Phase, Position, SolveError, Solver};

/// For each diagram that may be shown: the steps of a certificate that are read, and the literal
/// moves that are looked at. The steps have a limit, which bounds the memory.
const STEPS_PER_DIAGRAM: usize = 1_000;
const MOVES_PER_DIAGRAM: usize = 5_000;
const MOST_STEPS: usize = 1_000_000;

/// Finds and reads strategies. Change the fields of [`Explainer::default`] as needed.
#[derive(Clone)]
#[non_exhaustive]
pub struct Explainer<'a> {
    /// Whether to show the exact value too, and not just who wins.
    pub exact_value: bool,
    /// No more diagrams are shown. Of a larger strategy, these are the top.
    pub most_diagrams: usize,
    /// The games, with the rules that check their certificates.
    pub catalog: Catalog<'a>,
    /// The threads and the memory of the check.
    pub limits: Limits,
    /// The work that the check may do.
    pub allowance: Allowance,
}

/// Why there is no explanation.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// The game was not solved, or the work was stopped.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The checker has not accepted the certificate.
    #[error(transparent)]
    Check(perebor_check::Error),
    /// The certificate holds, and is of a position that the catalog cannot open.
    #[error("the certificate holds, but its position cannot be shown: {0}")]
    Position(#[from] InputError),
    /// The checker's rules do not take a position of the literal rules.
    #[error("the checker's rules refuse a position of the strategy, which is a bug: {0}")]
    Rules(#[from] Fault),
}

impl From<perebor_check::Error> for ExplainError {
    fn from(error: perebor_check::Error) -> Self {
        match error {
            perebor_check::Error::Stopped => SolveError::Stopped.into(),
            error => Self::Check(error),
        }
    }
}

impl Default for Explainer<'_> {
    fn default() -> Self {
        Self {
            exact_value: false,
            most_diagrams: Self::USUAL_DIAGRAMS,
            catalog: Catalog::BUILT_IN,
            limits: Limits::default(),
            allowance: Allowance::default(),
        }
    }
}

impl Explainer<'_> {
    /// The default of [`most_diagrams`](Self::most_diagrams).
    pub const USUAL_DIAGRAMS: usize = 200;

    /// Finds a small strategy, checks it and reads it: [`certify`](Self::certify) to a temporary
    /// file, and then [`certificate`](Self::certificate).
    pub fn position(
        &self,
        solver: &mut Solver,
        position: &Position,
    ) -> Result<Explanation, ExplainError> {
        let folder =
            tempfile::tempdir().map_err(|error| unwritten(&std::env::temp_dir(), error))?;
        let path = folder.path().join("strategy.cert");
        let origin = self.certify(solver, position, &path)?;
        Ok(Explanation { origin, ..self.certificate(&path, solver.control())? })
    }

    /// Searches for a small strategy, and writes it as a certificate, which is the same on every
    /// run. Where the game is too large for the search, the certificate is the ordinary one.
    pub fn certify(
        &self,
        solver: &mut Solver,
        position: &Position,
        path: impl AsRef<Path>,
    ) -> Result<Origin, SolveError> {
        let (path, outcome) = (path.as_ref(), solver.solution(position, self.exact_value)?.outcome);
        let outcome = self.shown(outcome);
        let Some(bytes) = search(solver, position, outcome)? else {
            return solver.certify(position, outcome, path).map(|()| Origin::Prover);
        };
        fs::write(path, bytes).map_err(|error| unwritten(path, error))?;
        Ok(Origin::Search)
    }

    /// Checks a certificate, and reads the strategy for its main claim. The result depends on
    /// nothing but the file, `exact_value` and `most_diagrams`.
    pub fn certificate(
        &self,
        path: impl AsRef<Path>,
        control: &Control,
    ) -> Result<Explanation, ExplainError> {
        let file = rereadable(path.as_ref()).map_err(perebor_check::Error::Read)?;
        let verified = self.check(&file, control)?;
        let Claim { setup, outcome } = &verified.claims[0];
        let (position, outcome) = (self.catalog.open(setup)?, self.shown(*outcome));
        let (strategies, diagrams) = if position.is_finite() {
            self.read(&file, &position, &verified.claims, control)?
        } else {
            (vec![read_infinite(&file, outcome, control)?], Vec::new())
        };
        if control.is_stopped() {
            return Err(SolveError::Stopped.into());
        }
        let (game, origin) = (self.catalog.ruleset_of(setup)?, Origin::Certificate);
        Ok(Explanation { game, position, outcome, strategies, diagrams, verified, origin })
    }

    fn shown(&self, outcome: Outcome) -> Outcome {
        if self.exact_value { outcome } else { Outcome::Winner(outcome.winner()) }
    }

    fn check(&self, file: &File, control: &Control) -> Result<Verified, perebor_check::Error> {
        let total_bytes = file.metadata().map_or(1, |file| file.len().max(1));
        control.begin(Phase::Checking);
        let progress = |counts: &Counts| {
            control.report(0, 100 * counts.bytes / total_bytes, 100);
            if control.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let certificate = Certificate::read(BufReader::new(file))?.allowing(self.allowance);
        self.catalog.verify(certificate, &self.limits, &progress)
    }

    fn read(
        &self,
        file: &File,
        position: &Position,
        claims: &[Claim],
        control: &Control,
    ) -> Result<(Vec<Strategy>, Vec<Diagram>), ExplainError> {
        let rules = &*position.game.rules()?;
        let (start, mut roots) = (rules.open(&claims[0].setup)?, Vec::new());
        for claim in claims.iter().filter(|claim| claim.setup == claims[0].setup) {
            roots.extend(rules.statements(&start, claim.outcome)?);
        }
        let budget = self.most_diagrams.max(Self::USUAL_DIAGRAMS);
        let steps = budget.saturating_mul(STEPS_PER_DIAGRAM).min(MOST_STEPS);
        let facts = Facts::new(rules, file, &roots, steps, control);

        let statements = statements(rules, &start, self.shown(claims[0].outcome))?;
        let mut replay = Replay::new(rules, facts, Wording::of(position), control);
        let (mut strategies, moves) = (Vec::new(), budget.saturating_mul(MOVES_PER_DIAGRAM));
        for (index, statement) in statements.iter().enumerate() {
            let share = (self.most_diagrams - replay.shown()).div_ceil(statements.len() - index);
            strategies.push(replay.follow(position, statement, share, moves)?);
        }
        let diagrams = replay.finish(&mut strategies);
        Ok((strategies, diagrams))
    }
}

/// The outcome, and who wins if that takes a strategy of its own.
fn claimed(outcome: Outcome) -> impl DoubleEndedIterator<Item = Outcome> {
    let has_heap = matches!(outcome, Outcome::Grundy(1..));
    [outcome].into_iter().chain(has_heap.then_some(Outcome::Winner(Winner::First)))
}

/// A statement for each strategy that shows an outcome, the winner's first.
fn statements(
    rules: &dyn AnyRules,
    start: &[u8],
    outcome: Outcome,
) -> Result<Vec<Statement<Encoded>>, Fault> {
    let mut statements = Vec::new();
    for outcome in claimed(outcome).rev() {
        statements.extend(rules.statements(start, outcome)?);
    }
    if outcome.winner() == Winner::Second {
        statements.reverse();
    }
    Ok(statements)
}

/// The certificate of a small strategy, unless the search is over its budget.
fn search(
    solver: &mut Solver,
    position: &Position,
    outcome: Outcome,
) -> Result<Option<Vec<u8>>, SolveError> {
    if !position.is_finite() {
        return Ok(None);
    }
    let (setup, control, mut file) = (position.setup(), solver.control().clone(), None);
    let claims: Vec<_> =
        claimed(outcome).map(|outcome| Claim { setup: setup.clone(), outcome }).collect();
    let searched = solver.consult(position, &mut |rules, oracle| {
        let statements = statements(rules, &rules.open(&setup)?, outcome)?;
        let root = |root: &Statement<Encoded>| {
            Form::of(rules, &root.position, root.goal).map(|form| (form, root.verdict))
        };
        let roots = statements.iter().map(root).collect::<Result<_, _>>()?;
        let wording = Wording::of(position);
        let graph = Explorer::new(rules, oracle, &control, wording).explore(roots)?;
        let replies = selection::select(&graph);
        let writer = StrategyWriter::new(rules, &graph, &replies, &control);
        file = Some(writer.write(&claims, &statements)?);
        Ok(())
    });
    match searched {
        Err(SolveError::Proof(
            ProofError::TooLarge(_) | ProofError::Refused(Fault::NotAllowed(_)),
        )) => Ok(None),
        searched => searched.map(|()| file),
    }
}

/// The only game without a list of moves is quad on the infinite grid.
fn read_infinite(
    file: &File,
    outcome: Outcome,
    control: &Control,
) -> Result<Strategy, perebor_check::Error> {
    let mut best = None;
    facts::each_entry(file, control, &mut |entry| {
        let found = best.take().into_iter().chain(witnesses::forcing_lines(entry));
        best = found.min_by_key(|solution| solution.plies());
        ControlFlow::Continue(())
    })?;
    let next = best.map_or(Next::Omitted, |solution| {
        let lines = solution.to_string().lines().map(str::to_owned).collect();
        Next::Lemma(&lemma_texts::FORCING_LINES, lines)
    });
    let aim =
        if let Outcome::WinInPlies(plies) = outcome { Aim::WinWithin(plies) } else { Aim::Win };
    Ok(Strategy { player: Winner::First, aim, first_move: None, next })
}

fn unwritten(path: &Path, source: io::Error) -> SolveError {
    ProofError::File { path: path.to_owned(), source }.into()
}

/// A pipe is copied, since a certificate is read several times.
fn rereadable(path: &Path) -> io::Result<File> {
    let mut file = File::open(path)?;
    if file.metadata()?.is_file() {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut file, &mut copy)?;
    io::Seek::rewind(&mut copy)?;
    Ok(copy)
}
