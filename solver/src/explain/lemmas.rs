//! Which lemmas each game has, and how their witnesses are read.

use perebor_check::{Goal, Scoring, Verdict};
use perebor_game::Board;

use super::lemma_texts::*;
use super::witnesses::{self, Reading};
use super::{Lemma, Next, colouring, images, matchings, rings, snakes};
use crate::Position;

/// What is said of one game.
pub(super) struct Wording {
    pub(super) symmetries: &'static str,
    /// Why two boards of one form have one value.
    pub(super) reduction: &'static Lemma,
    /// Why a sum with no part left is lost.
    cancelling: &'static Lemma,
    /// The same where the game is then sure to last a fixed number of moves.
    counting: Option<&'static Lemma>,
    bound: &'static Lemma,
    own: OwnLemma,
    /// Whether a witness of that lemma only stands for a search. One that is not found again for
    /// the board as it lies counts as empty.
    is_search: fn(&[u8]) -> bool,
}

/// The game's `LEMMA` step.
#[derive(Clone, Copy)]
enum OwnLemma {
    /// There is none, or it only stands for a search, and diagrams serve the reader better.
    Unused,
    /// Of a game that is not built in.
    Unknown,
    /// It gives the Grundy value of any position, and so settles every loss.
    Nimber(&'static Lemma),
    /// It speaks of one part of a sum.
    OfPart(ReadPart),
    /// It pairs off a reduced position. The function says how, if the board as it lies is paired.
    Copying(&'static Lemma, fn(&Position, &[u8]) -> Option<String>),
    Worded {
        lemma: &'static Lemma,
        /// A strategy that is meant to be small has no longer witness.
        longest_witness: usize,
        read: fn(&Position, Verdict, &[u8]) -> Option<Reading>,
    },
    /// The witness tells which of several lemmas it is.
    Several(ReadAny),
}

/// Takes a board, the index of one of its parts, and a witness for that part.
pub(super) type ReadPart = fn(&Position, usize, &[u8]) -> (&'static Lemma, Vec<String>);

type ReadAny = fn(&Position, Verdict, &[u8]) -> Option<(&'static Lemma, Reading)>;

/// A lemma as it is used on one board.
pub(super) struct Application {
    /// The name of the move that a win begins with.
    pub(super) first_move: Option<String>,
    pub(super) next: Next,
}

impl Wording {
    pub(super) fn of(position: &Position) -> &'static Self {
        const fn with(symmetries: &'static str, reduction: &'static Lemma) -> Wording {
            Wording { symmetries, reduction, own: OwnLemma::Unused, ..OTHER }
        }
        const fn worded(
            lemma: &'static Lemma,
            longest_witness: usize,
            read: fn(&Position, Verdict, &[u8]) -> Option<Reading>,
        ) -> OwnLemma {
            OwnLemma::Worded { lemma, longest_witness, read }
        }
        const NAMES: &str = "The symmetries rename the vertices, all but the ground.";
        const TURNS: &str = "The symmetries are the turns and reflections of the board.";
        const LINES: &str = "The symmetries put the rows and the columns in any order, and \
            exchange rows with columns.";
        const RING: &str = "The symmetries turn and reflect the ring, and count the numbers from \
            the other end.";
        const PERMUTATIONS: &str = "The symmetries are the permutations of the cells that keep \
            the rule file's moves and sets.";
        const HEAPS: &str = "The symmetries put the heaps in any order.";
        const NONE: &str = "No symmetry is used, since the path begins in a fixed corner.";
        const RENAMING: &str = "The symmetries rename the spots, list the regions and the \
            boundaries in any order and from any corner, and reflect the drawing.";
        const SIDES: &str = "The one symmetry exchanges rows with columns.";
        const BLOCKS: OwnLemma = OwnLemma::Copying(&images::IMAGE_OF_A_BLOCK, images::of_block);

        let setup = position.setup();
        match (&*setup.game, setup.options.misere) {
            _ if setup.options.rule_file.is_some() => {
                &const {
                    let own = OwnLemma::Copying(&images::IMAGE_OF_A_MOVE, images::of_move);
                    Wording { bound: &OPEN_SETS, own, ..with(PERMUTATIONS, &DEAD_CELLS) }
                }
            }
            ("black", _) => {
                &const {
                    let own = worded(&DOMINOES, usize::MAX, matchings::black);
                    Wording { own, ..with(NONE, &LINES_IN_REACH) }
                }
            }
            ("boxes", _) => {
                &const {
                    let own = worded(&super::boxes::MIRROR, 1, super::boxes::mirror);
                    Wording {
                        bound: &super::boxes::COUNTING,
                        own,
                        ..with(TURNS, &super::boxes::CORE)
                    }
                }
            }
            ("chocolate", _) => &const { with(SIDES, &EQUAL_HEAPS) },
            ("circle", _) => {
                &const {
                    let own = worded(&rings::PARTNERS, usize::MAX, rings::pairs);
                    Wording { own, ..with(RING, &ARCS) }
                }
            }
            ("colouring", _) => {
                &const {
                    Wording {
                        cancelling: &EQUAL_GROUPS,
                        counting: Some(&SPARE_MOVES),
                        own: OwnLemma::OfPart(colouring::read),
                        ..with(LINES, &SAFE_LINES)
                    }
                }
            }
            ("cram", false) => {
                &const { Wording { cancelling: &DOMINO_PAIRS, own: BLOCKS, ..with(TURNS, &LOOPS) } }
            }
            ("cram" | "rectangles" | "tactix", _) => {
                &const { Wording { own: BLOCKS, ..with(TURNS, &PIECES) } }
            }
            ("hackenbush", true) => &const { with(NAMES, &SAME_GAME) },
            ("hackenbush", false) => {
                &const { Wording { own: OwnLemma::Nimber(&FUSION), ..with(NAMES, &SAME_GAME) } }
            }
            ("hip", _) => {
                &const {
                    Wording {
                        bound: &SAFE_POINTS,
                        own: worded(&COPYING, usize::MAX, witnesses::mirror),
                        is_search: |witness| witnesses::mirror_name(witness).is_none(),
                        ..with(TURNS, &SAME_GAME)
                    }
                }
            }
            ("nim", _) => &const { with(HEAPS, &EQUAL_HEAPS) },
            ("polylines", _) => &const { with(TURNS, &ROOM_FOR_PATHS) },
            ("quad", _) => &const { Wording { bound: &DEFENCE, ..with(TURNS, &SAME_GAME) } },
            ("slither", false) => {
                &const {
                    let own = worded(&MATCHING, usize::MAX, matchings::slither);
                    Wording { own, ..with(TURNS, &DOTS_IN_REACH) }
                }
            }
            ("slither", true) => {
                &const {
                    // No witness is that short, so only a certificate that is given has this step.
                    let own = worded(&PLAYING_OUT, 0, |_, _, _| Some(Reading::default()));
                    Wording { own, ..with(TURNS, &DOTS_IN_REACH) }
                }
            }
            ("snake", _) => {
                &const { Wording { own: OwnLemma::Several(snakes::read), ..with(TURNS, &REACH) } }
            }
            ("sprouts", _) => &const { with(RENAMING, &LANDS) },
            ("squares", _) => {
                &const {
                    let own = worded(&LIST_OF_REPLIES, 32, witnesses::list_of_replies);
                    Wording { own, ..with(TURNS, &ROOM_FOR_SQUARES) }
                }
            }
            _ => &OTHER,
        }
    }

    /// Whether a strategy that is meant to be small may rest on the game's own lemma.
    pub(super) fn uses_lemma(&self) -> bool {
        !matches!(self.own, OwnLemma::Unused | OwnLemma::Unknown)
    }

    /// Whether the game's own lemma needs no help from the certificate.
    pub(super) fn settles_every_loss(&self) -> bool {
        matches!(self.own, OwnLemma::Nimber(_))
    }

    pub(super) fn lemma_of_part(&self) -> Option<ReadPart> {
        if let OwnLemma::OfPart(read) = self.own { Some(read) } else { None }
    }

    pub(super) fn is_readable(&self, witness: &[u8]) -> bool {
        match self.own {
            OwnLemma::Worded { longest_witness, .. } if witness.len() > longest_witness => false,
            _ => !(self.is_search)(witness),
        }
    }

    /// `witness` is one that the checker's rules accept for this very board.
    pub(super) fn apply(
        &self,
        board: &Position,
        goal: Goal,
        verdict: Verdict,
        witness: Option<&[u8]>,
    ) -> Option<Application> {
        let (lemma, Reading { first_move, lines }) = match self.own {
            OwnLemma::Unused | OwnLemma::OfPart(_) => return None,
            OwnLemma::Unknown => (&UNKNOWN, Reading::default()),
            OwnLemma::Nimber(lemma) => {
                witness.filter(|_| verdict == Verdict::Lost)?;
                let lines = vec![format!("the Grundy value is {}", goal.0)];
                (lemma, Reading { first_move: None, lines })
            }
            OwnLemma::Copying(lemma, read) => {
                let line = witness.and_then(|witness| read(board, witness));
                let lines = vec![line.unwrap_or_else(|| images::WHEN_REDUCED.to_owned())];
                (lemma, Reading { first_move: None, lines })
            }
            _ if (self.is_search)(witness.unwrap_or_default()) => {
                (&PLAYING_OUT, Reading::default())
            }
            OwnLemma::Worded { lemma, read, .. } => (lemma, read(board, verdict, witness?)?),
            OwnLemma::Several(read) => read(board, verdict, witness?)?,
        };
        Some(Application { first_move, next: Next::Lemma(lemma, lines) })
    }

    /// `is_bare` if there were no parts even before equal ones cancelled.
    pub(super) fn cancelling(&self, board: &Position, is_bare: bool) -> Next {
        let Some(counting) = self.counting.filter(|_| is_bare) else {
            return Next::Lemma(self.cancelling, Vec::new());
        };
        let after = |board: &Position| board.all_moves().pop().map(|step| step.next);
        let length = std::iter::successors(after(board), after).count();
        Next::Lemma(counting, vec![format!("exactly {length} moves are left")])
    }

    /// `sure` is the least value that the bounds leave to the player whose strategy it is.
    pub(super) fn bound(&self, scoring: Scoring, sure: i16) -> Next {
        if self.bound == &DEFENCE && sure > 0 {
            return Next::Lemma(&TWO_THREATS, Vec::new());
        }
        let margin = format!("your margin in the rest of the game is at least {sure}");
        Next::Lemma(self.bound, Vec::from_iter((scoring == Scoring::Margin).then_some(margin)))
    }
}

/// The lemma whose terms this one uses.
pub(super) fn basis_of(lemma: &Lemma) -> Option<&'static Lemma> {
    if let Some(basis) = super::boxes::basis_of(lemma) {
        return Some(basis);
    }
    let bases = [
        (&colouring::USUAL_ENDING, &SAFE_LINES),
        (&colouring::PARTNER_LINES, &SAFE_LINES),
        (&SPARE_MOVES, &SAFE_LINES),
        (&EQUAL_GROUPS, &SAFE_LINES),
        (&DOMINO_PAIRS, &LOOPS),
    ];
    bases.into_iter().find(|(user, _)| *user == lemma).map(|(_, basis)| basis)
}

const OTHER: Wording = Wording {
    symmetries: "The symmetries are those that the game declares.",
    reduction: &SAME_GAME,
    cancelling: &PAIRING,
    counting: None,
    bound: &BOUND,
    own: OwnLemma::Unknown,
    is_search: |_| false,
};
