//! The rules of one board, as its rule file gives them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

use perebor_check::RuleFile;
use perebor_game::{Value, ValueKind};
use serde::Deserialize;

use super::chart::Chart;
use super::symmetry::{Group, Involutions};

/// A cell, by its place in the board's `cells`.
pub(super) type Cell = u16;
/// In increasing order, with no repeats.
pub(super) type CellSet = Box<[Cell]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Player {
    First,
    Second,
}

/// The number of a move in the game, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Turn(pub(super) u32);

impl Turn {
    pub(super) const FIRST: Self = Self(1);

    pub(super) fn player(self) -> Player {
        if self.0 % 2 == 1 { Player::First } else { Player::Second }
    }
}

/// What becomes of a player who has no move.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum NoMove {
    #[default]
    Loses,
    Draws,
}

/// How an owning set has ended the game, for the player who would move next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Ending {
    Lost,
    Won,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct MoveRule {
    pub(super) take: CellSet,
    pub(super) block: CellSet,
    pub(super) turn: Option<Turn>,
    pub(super) player: Option<Player>,
    pub(super) after: Option<CellSet>,
}

/// The fields that a board uses. A position forgets whatever none of them can see.
#[derive(Debug, Clone, Copy)]
pub(super) struct Uses {
    pub(super) last_turn: Option<Turn>,
    pub(super) player: bool,
    pub(super) after: bool,
    pub(super) keep_free: bool,
    pub(super) owners: bool,
}

pub(super) struct BoardRules {
    /// As claims name it, such as `apart.json`.
    pub(super) game: String,
    pub(super) size: String,
    pub(super) file: RuleFile,
    /// Of the board alone, so that a new description or another board costs no facts.
    pub(super) digest: String,
    pub(super) chart: Chart,
    pub(super) moves: Vec<MoveRule>,
    /// The first player's, and the second's.
    pub(super) heads: [CellSet; 2],
    pub(super) keep_free: Vec<CellSet>,
    pub(super) own_to_win: Vec<CellSet>,
    pub(super) own_to_lose: Vec<CellSet>,
    pub(super) no_move: NoMove,
    pub(super) derived: Derived,
}

/// What is worked out from the rules when it is first needed.
#[derive(Default)]
pub(super) struct Derived {
    uses: OnceLock<Uses>,
    group: OnceLock<Group>,
    involutions: OnceLock<Involutions>,
    ranks: OnceLock<Vec<u32>>,
}

/// A game's name, and the SHA-256 of a rule file.
type BoardName = (String, String);

/// The boards that are in use, so that opening one again repeats none of the work.
static IN_USE: LazyLock<Mutex<HashMap<BoardName, Weak<BoardRules>>>> =
    LazyLock::new(Mutex::default);

impl BoardRules {
    pub(super) fn in_use(game: &str, file: &RuleFile) -> Option<Arc<Self>> {
        let boards = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        boards.get(&(game.to_owned(), file.sha256().to_owned()))?.upgrade()
    }

    /// These rules, or equal ones that are in use.
    pub(super) fn share(self) -> Arc<Self> {
        Self::in_use(&self.game, &self.file).unwrap_or_else(|| {
            let (name, rules) =
                ((self.game.clone(), self.file.sha256().to_owned()), Arc::new(self));
            let mut boards = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
            if boards.len() == boards.capacity() {
                boards.retain(|_, board| board.strong_count() > 0);
            }
            boards.insert(name, Arc::downgrade(&rules));
            rules
        })
    }

    pub(super) fn cell_count(&self) -> usize {
        self.chart.names.len()
    }

    pub(super) fn uses(&self) -> Uses {
        *self.derived.uses.get_or_init(|| Uses {
            last_turn: self.moves.iter().filter_map(|rule| rule.turn).max(),
            player: self.moves.iter().any(|rule| rule.player.is_some()),
            after: self.moves.iter().any(|rule| rule.after.is_some()),
            keep_free: !self.keep_free.is_empty(),
            owners: !(self.own_to_win.is_empty() && self.own_to_lose.is_empty()),
        })
    }

    pub(super) fn group(&self) -> &Group {
        self.derived.group.get_or_init(|| Group::of(self))
    }

    pub(super) fn involutions(&self) -> &Involutions {
        self.derived.involutions.get_or_init(|| Involutions::of(self))
    }

    /// Tells apart the moves that take the same cells and block others: 1 for the first way in
    /// the file, 2 for the next, and so on.
    pub(super) fn rank(&self, index: usize) -> u32 {
        let number = || {
            let (mut ways, mut ranks) = (HashMap::new(), HashMap::new());
            let rank = |MoveRule { take, block, .. }: &'_ MoveRule| {
                *ranks.entry((take.clone(), block.clone())).or_insert_with(|| {
                    *ways.entry(take.clone()).and_modify(|ways| *ways += 1).or_insert(1)
                })
            };
            self.moves.iter().map(rank).collect()
        };
        self.derived.ranks.get_or_init(number)[index]
    }

    pub(super) fn value_kind(&self, misere: bool) -> ValueKind {
        let Uses { player, after, owners, .. } = self.uses();
        match self.no_move {
            NoMove::Draws => ValueKind::WinDrawLoss,
            NoMove::Loses if misere || player || after || owners => ValueKind::WinLoss,
            NoMove::Loses => ValueKind::Nimber,
        }
    }

    /// The value of a position with no move.
    pub(super) fn end_value(&self, ending: Option<Ending>, misere: bool) -> Value {
        match (ending, self.no_move) {
            (Some(Ending::Won), _) => Value::WIN,
            (Some(Ending::Lost), NoMove::Loses) => Value::LOSS,
            (Some(Ending::Lost), NoMove::Draws) => Value(-1),
            (None, NoMove::Loses) => Value::stuck(misere),
            (None, NoMove::Draws) => Value(0),
        }
    }
}

impl Uses {
    /// The least turn from which play goes as it does from this one.
    #[inline]
    pub(super) fn least_turn(self, turn: Turn) -> Turn {
        let last = self.last_turn.map_or(0, |last| last.0);
        match turn.0.checked_sub(last + 1) {
            Some(beyond) => Turn(last + 1 + if self.player { beyond % 2 } else { 0 }),
            None => turn,
        }
    }

    #[inline]
    pub(super) fn turn_after(self, turn: Turn) -> Turn {
        self.least_turn(Turn(turn.0 + 1))
    }
}
