//! Who wins colouring with so many rows, for every number of columns.
//!
//! The widths are taken in turn. At each, the solver first asks whether the usual winner can reach
//! a lemma before the untouched columns run out. If so, that opening wins the whole family of wider
//! boards too. If not, the one board is solved.

use std::fmt;
use std::path::Path;

use perebor_check::games::colouring::{SIDE, WIDTH, family_step};
use perebor_check::{Claim, Fault};
use perebor_engine::proof::ProofError;
use perebor_engine::session::AnyBoard;
use perebor_game::input::{InputError, Size};
use perebor_game::{Board, Family, Outcome, Setup, Start, Winner};
use perebor_games::colouring::{self, Colouring};

use crate::{Position, SolveError, Solver};

const LEAST_WIDTH: usize = 2;

/// The question `colouring MxN` with the letter N.
pub struct EveryWidth {
    rows: usize,
    /// A wide board with these rows, whose game and transposition table serve all widths.
    pub position: Position,
}

/// The widths `from`, `from + step` and so on, which have one winner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Widths {
    /// The first.
    pub from: usize,
    /// The last, if there is one.
    pub to: Option<usize>,
    /// From each to the next.
    pub step: usize,
    /// Who wins them.
    pub winner: Winner,
}

/// The answer for every width from 2.
pub struct Theorem {
    /// Each width is in exactly one of these.
    pub widths: Vec<Widths>,
    /// Those of the families, and then those of the narrow boards.
    claims: Vec<Claim>,
}

impl EveryWidth {
    /// `None` unless the setup, with the game's own name, has a size such as `4xN` or `Nx4`.
    pub fn open(setup: &Setup) -> Result<Option<Self>, InputError> {
        let (Start::Size(size), true) = (&setup.start, setup.game == Colouring::ABOUT.name) else {
            return Ok(None);
        };
        let Some(rows) = Size::parse_one_side(size, SIDE)? else { return Ok(None) };
        Colouring::ABOUT.check(&setup.options)?;
        if setup.options.misere {
            return Err(InputError::invalid("every width at once needs normal play, not --misere"));
        }
        let widest = Setup::size(&setup.game, Size::new(rows, WIDTH).to_string());
        Ok(Some(Self { rows, position: crate::Catalog::BUILT_IN.open(&widest)? }))
    }

    /// The question in normal form.
    pub fn setup(&self) -> Setup {
        Setup::size(Colouring::ABOUT.name, format!("{}xN", self.rows))
    }

    /// Searches until every width is settled.
    pub fn solve(&self, solver: &mut Solver) -> Result<Theorem, SolveError> {
        let step = family_step(self.rows);
        let (mut families, mut boards) = (Vec::<Widths>::new(), Vec::<Widths>::new());
        let (mut family_claims, mut board_claims) = (Vec::new(), Vec::new());
        for width in LEAST_WIDTH..=WIDTH {
            if families.iter().any(|family| family.from % step == width % step) {
                continue;
            }
            let size = Size::new(self.rows, width);
            let usual =
                if width * (self.rows - 1) % 2 == 1 { Winner::First } else { Winner::Second };
            let claim = self.claim(solver, colouring::family(size))?;
            if claim.outcome.winner() == usual {
                families.push(Widths { from: width, to: None, step, winner: usual });
                family_claims.push(claim);
            } else {
                let claim = self.claim(solver, colouring::blank(size))?;
                let winner = claim.outcome.winner();
                boards.push(Widths { from: width, to: Some(width), step: 1, winner });
                board_claims.push(claim);
            }
            if families.len() == step {
                family_claims.extend(board_claims);
                return Ok(Theorem { widths: merged(families, boards), claims: family_claims });
            }
        }
        Err(ProofError::Claim(Fault::NotAllowed("no opening fits in the widest board")).into())
    }

    /// Of a family, it is true only if it names the usual winner.
    fn claim(&self, solver: &mut Solver, board: impl Board) -> Result<Claim, SolveError> {
        let position = self.position.at(AnyBoard::new(board));
        let winner = solver.solve(&position)?.winner();
        Ok(Claim { setup: position.setup(), outcome: Outcome::Winner(winner) })
    }

    /// Writes one certificate of all widths.
    pub fn certify(
        &self,
        solver: &mut Solver,
        theorem: &Theorem,
        path: &Path,
    ) -> Result<(), SolveError> {
        solver.certify_claims(&self.position, &theorem.claims, path)
    }
}

/// Extends each family over the single boards that continue it downward, and joins the rest in runs.
fn merged(mut families: Vec<Widths>, mut boards: Vec<Widths>) -> Vec<Widths> {
    for family in &mut families {
        while let Some(index) = boards.iter().position(|board| {
            board.from + family.step == family.from && board.winner == family.winner
        }) {
            family.from = boards.remove(index).from;
        }
    }
    boards.dedup_by(|next, run| {
        let continues = run.winner == next.winner && run.to == Some(next.from - 1);
        run.to = if continues { next.to } else { run.to };
        continues
    });
    boards.extend(families);
    boards.sort_by_key(|widths| widths.from);
    boards
}

/// As in `N = 5, 7, 9, ...: the first player wins`.
impl fmt::Display for Widths {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { from, to, step, winner } = *self;
        match to {
            None => write!(out, "N = {from}, {}, {}, ...", from + step, from + 2 * step)?,
            Some(to) if to == from => write!(out, "N = {from}")?,
            Some(to) => write!(out, "N = {from} to {to}")?,
        }
        write!(out, ": the {winner} player wins")
    }
}
