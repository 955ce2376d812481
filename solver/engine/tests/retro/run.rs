//! Running a job with a rank for each storage.

use std::time::Duration;

use perebor_engine::MaybeOwned::Borrowed;
use perebor_engine::peers::{InProcess, Peers};
use perebor_engine::retro::{self, RetroError, Solved, Tablebases};
use perebor_engine::search::Tablebase;
use perebor_engine::{Control, Resources};
use perebor_game::Value;

use crate::flaky::Flaky;
use crate::toy::{Items, Toy};

pub const ROOMY: Resources =
    Resources { threads: 1, memory: 64 << 20, checkpoint_every: Duration::from_secs(600) };
/// Takes a checkpoint after every few hundred children.
pub const ANXIOUS: Resources = Resources { checkpoint_every: Duration::ZERO, ..ROOMY };

/// The result on each rank. Only the last rank hears of a stop through `control`, and the nodes of
/// all are added to it.
pub fn on_ranks(
    toy: &Toy,
    stores: &[Flaky],
    resources: Resources,
    control: &Control,
) -> Vec<Result<Solved, RetroError>> {
    InProcess::run(stores.len(), |peers| {
        let private = Control::default();
        let own = if peers.rank() + 1 == peers.size() { control } else { &private };
        let result = retro::solve(toy, &toy.root(), &stores[peers.rank()], peers, &resources, own);
        control.add_nodes(private.nodes());
        result
    })
}

/// The answer, which all ranks must agree on, and the nodes that it took.
pub fn finish(toy: &Toy, stores: &[Flaky], resources: Resources) -> (Solved, u64) {
    let control = Control::default();
    let results = on_ranks(toy, stores, resources, &control);
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
    (results[0].clone().unwrap(), control.nodes())
}

pub fn merged(stores: &[Flaky]) -> Flaky {
    let all = Flaky::default();
    for store in stores {
        retro::merge(store, &all).unwrap();
    }
    all
}

/// The store's tables have every position of a game that does not split, and have it right.
pub fn assert_complete(toy: &Toy, store: &Flaky, truth: &[(Items, Value)]) {
    let tables = Tablebases::open(toy, Borrowed(store), 16 << 20).unwrap().unwrap();
    for (board, value) in truth {
        assert_eq!(tables.value(toy, &board.set), Some(*value), "{:b} in {toy:?}", board.set);
    }
}
