//! The [`AnyGame`] of any [`Game`]. The engines are compiled for a game where this is.

use std::path::Path;
use std::sync::Arc;

use perebor_check::{Certificate, Claim, Fault, Goal, Limits, Options, Scoring, Setup};
use perebor_game::input::InputError;
use perebor_game::{Board, Certify, Engine, Family, Game, Halt, Known, Value, ValueKind, Visitor};

use super::quick::QuickOracle;
use super::{AnyBoard, AnyGame, Consultation, Oracle, RetroRoot, SharedWork, SolveError};
use crate::context::{Context, Ranks};
use crate::peers::{LEADER, PeerError, Peers};
use crate::proof::{AnyRules, ErasedRules, ProofError, SearchedRules};
use crate::retro::{self, Tablebases};
use crate::search::{MOST_COUNTED_MOVES, Searcher, Team, count_moves, least_line_bytes};
use crate::storage::{Storage, StorageError, StorageHandle};
use crate::{Control, Resources, distributed, proof};

/// Opens a game by its type, and erases that. The options must have passed the game's check.
pub fn open<F: Family>(setup: &Setup) -> Result<Arc<dyn AnyGame>, InputError> {
    let game = F::open(setup, Erase)?;
    check_options_stated(setup, &game.start().setup()).map(|()| game)
}

/// Results are filed and claimed under the board's own setup. Were an option lost there, they
/// would pass for those of other rules.
pub(crate) fn check_options_stated(given: &Setup, stated: &Setup) -> Result<(), InputError> {
    let named = &stated.options.named;
    let lost = given.options.named.keys().find(|&name| !named.contains_key(name));
    let odd = named.iter().find(|(name, value)| !Options::is_normal_form(name, value));
    match lost.or(odd.map(|(name, _)| name)) {
        Some(name) => Err(InputError::invalid(format!(
            "{} has a bug: the setup of its board does not give the option {name} in normal form",
            stated.game
        ))),
        None => Ok(()),
    }
}

struct Erase;

impl Visitor for Erase {
    type Output = Arc<dyn AnyGame>;

    fn visit<G: Certify>(self, game: G, board: G::Board) -> Self::Output {
        Arc::new(Adapter::new(game, board))
    }
}

pub(crate) struct Adapter<G> {
    pub(crate) game: G,
    start: AnyBoard,
}

impl<G: Game> Adapter<G> {
    pub(crate) fn new(game: G, start: G::Board) -> Self {
        Self { game, start: AnyBoard::new(start) }
    }
}

pub(super) fn position<G: Game>(game: &G, board: &AnyBoard) -> G::Position {
    game.position(board.downcast().expect("a game is given only its own boards"))
}

fn canonical_key<G: Game>(game: &G, position: &G::Position) -> Vec<u64> {
    let mut key = Vec::new();
    game.write_canonical_key(position, &mut key);
    key
}

impl<G: Certify> AnyGame for Adapter<G> {
    fn start(&self) -> AnyBoard {
        self.start.clone()
    }

    fn value_kind(&self) -> ValueKind {
        self.game.value_kind()
    }

    /// Named options are added here, so that no game can mix up their facts by forgetting one.
    fn key_space(&self) -> String {
        let named = self.start.setup().options.named;
        named
            .iter()
            .fold(self.game.key_space(), |space, (name, value)| format!("{space}/{name}={value}"))
    }

    fn plies_to_win(&self, board: &AnyBoard, value: Value) -> Option<u16> {
        self.game.plies_to_win(&position(&self.game, board), value)
    }

    fn oracle<'a>(&'a self, context: Context<'a>) -> Result<Box<dyn Oracle + 'a>, SolveError> {
        let search = context.search(&self.game);
        let mut team = search.team(context.resources.threads);
        team.report_progress(true);
        let reader = search.searcher();
        Ok(Box::new(SearchOracle { game: &self.game, context, team, reader, failure: None }))
    }

    fn quick_oracle<'a>(&'a self, context: Context<'a>) -> Option<Box<dyn Oracle + 'a>> {
        Some(Box::new(QuickOracle::new(&self.game, context)))
    }

    fn certify(
        &self,
        context: Context,
        claims: &[Claim],
        path: &Path,
    ) -> Result<proof::Written, SolveError> {
        Ok(match context.ranks {
            Some(ranks) => distributed::proof::certify(context, ranks, &self.game, claims, path)?,
            None => proof::certify(&context.search(&self.game), claims, path, &context.resources)?,
        })
    }

    fn key_words(&self) -> usize {
        self.game.key_words()
    }

    fn line_bytes(&self) -> u64 {
        least_line_bytes(&self.game, &position(&self.game, &self.start))
    }

    fn part_keys(&self, board: &AnyBoard) -> Vec<Vec<u64>> {
        let (game, whole, mut keys) = (&self.game, position(&self.game, board), Vec::new());
        let is_split = game.scoring() == Scoring::Grundy
            && game.split(&whole, &mut |part| keys.push(canonical_key(game, &part))).is_some();
        if is_split { keys } else { vec![canonical_key(game, &whole)] }
    }

    fn examine(&self, key: &[u64]) -> (Vec<u64>, Option<usize>) {
        let (game, position) = (&self.game, self.game.read_key(key));
        let moves = game.worth_storing(&position).then(|| count_moves(game, &position));
        (canonical_key(game, &position), moves.filter(|&moves| moves < MOST_COUNTED_MOVES))
    }

    fn best_engine(&self, board: &AnyBoard, exact_value: bool) -> Engine {
        self.game.best_engine(&position(&self.game, board), exact_value)
    }

    fn import(
        &self,
        context: Context,
        certificate: Certificate,
        limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        context.table.import(&self.game, certificate, limits)
    }

    fn rules(&self) -> Result<Box<dyn AnyRules + '_>, Fault> {
        Ok(Box::new(ErasedRules::new(&self.game, &self.start.setup())?))
    }

    fn consult(&self, context: Context, work: Consultation) -> Result<(), ProofError> {
        let rules =
            &ErasedRules::new(&self.game, &self.start.setup()).map_err(ProofError::Claim)?;
        work(rules, &mut SearchedRules { rules, searcher: context.search(&self.game).searcher() })
    }

    fn retro(
        &self,
        root: RetroRoot,
        storage: &dyn Storage,
        peers: &dyn Peers,
        resources: &Resources,
        control: &Control,
    ) -> Result<retro::Solved, retro::RetroError> {
        let root = match root {
            RetroRoot::Board(board) => position(&self.game, board),
            RetroRoot::Key(key) => self.game.read_key(key),
        };
        retro::solve(&self.game, &root, storage, peers, resources, control)
    }

    fn open_tablebases<'a>(
        &self,
        storage: StorageHandle<'a>,
        cache_bytes: u64,
    ) -> Result<Option<Tablebases<'a>>, StorageError> {
        Tablebases::open(&self.game, storage, cache_bytes)
    }

    fn take_over(&self, tablebases: &mut Tablebases) -> bool {
        tablebases.switch_game(&self.game)
    }

    fn key(&self, board: &AnyBoard) -> Option<Vec<u64>> {
        let mut key = Vec::new();
        self.game.write_key(&position(&self.game, board), &mut key);
        Some(key)
    }

    fn help(&self, context: Context, work: SharedWork) -> Result<(), SolveError> {
        let (ranks, game) = (context.ranks.ok_or(PeerError::Malformed(LEADER))?, &self.game);
        match work {
            SharedWork::Search => distributed::search::help(context, ranks, game)?,
            SharedWork::Proof(claims) => distributed::proof::help(context, ranks, game, claims)?,
        }
        Ok(())
    }
}

/// Looks a question up, then puts it to this rank's threads, and if it is hard to all ranks.
struct SearchOracle<'a, G: Game> {
    game: &'a G,
    context: Context<'a>,
    team: Team<'a, G>,
    /// Looks up on the caller's thread, and never searches.
    reader: Searcher<'a, G>,
    failure: Option<PeerError>,
}

impl<'a, G: Game> SearchOracle<'a, G> {
    /// The budget on this rank, and who takes over if that is spent. A question with a budget of
    /// its own stays here.
    fn split(&self, budget: Option<u64>) -> (Option<u64>, Option<Ranks<'a>>) {
        let ranks = self.context.ranks.filter(|_| budget.is_none());
        (budget.or(ranks.map(|ranks| ranks.granularity.local_nodes)), ranks)
    }

    fn or_stopped<T>(&mut self, answer: Result<Option<T>, PeerError>) -> Result<T, Halt> {
        answer.map_err(|error| self.failure = Some(error)).ok().flatten().ok_or(Halt::Stopped)
    }
}

impl<G: Game> Oracle for SearchOracle<'_, G> {
    fn wins(&mut self, board: &AnyBoard, goal: Goal, budget: Option<u64>) -> Result<bool, Halt> {
        let (position, (budget, ranks)) = (position(self.game, board), self.split(budget));
        if let Some(won) = self.reader.peek(&position, goal) {
            return Ok(won);
        }
        match (self.team.ask(budget, |searcher| searcher.wins(&position, goal)), ranks) {
            (Err(Halt::OutOfBudget), Some(ranks)) => {
                let question = self.reader.pose(&position, goal);
                self.or_stopped(distributed::search::wins(self.context, ranks, self.game, question))
            }
            (answer, _) => answer,
        }
    }

    fn value(&mut self, board: &AnyBoard, budget: Option<u64>) -> Result<Value, Halt> {
        let (position, (budget, ranks)) = (position(self.game, board), self.split(budget));
        if let Some(value) = self.reader.known(&position).value() {
            return Ok(value);
        }
        match (self.team.ask(budget, |searcher| searcher.value(&position)), ranks) {
            (Err(Halt::OutOfBudget), Some(ranks)) => {
                let sum = self.reader.pose(&position, Goal(0));
                self.or_stopped(distributed::search::value(self.context, ranks, self.game, &sum))
            }
            (answer, _) => answer,
        }
    }

    fn peek(&mut self, board: &AnyBoard, goal: Goal) -> Option<bool> {
        self.reader.peek(&position(self.game, board), goal)
    }

    fn known(&mut self, board: &AnyBoard) -> Known {
        self.reader.known(&position(self.game, board))
    }

    fn take_failure(&mut self) -> Option<SolveError> {
        self.failure.take().map(Into::into).or_else(|| self.team.take_refusal().map(Into::into))
    }
}
