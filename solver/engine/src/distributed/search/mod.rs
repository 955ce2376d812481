//! One question on several ranks: the coordinator keeps the top of the tree, and workers search
//! its leaves for a budget of nodes each.

mod coordinator;
mod messages;
mod priority;
mod table_sharing;
mod tree;
mod worker;

use perebor_game::{Game, Goal, Value};

use self::coordinator::Coordinator;
use self::table_sharing::TableSharing;
use super::{Command, beside};
use crate::context::{Context, Ranks};
use crate::peers::PeerError;
use crate::search::Question;

/// On rank 0, answers a question with the others' [`help`]. `None` after a stop.
pub(crate) fn wins<G: Game>(
    context: Context,
    ranks: Ranks,
    game: &G,
    question: Question,
) -> Result<Option<bool>, PeerError> {
    Command::Search.send(ranks.peers);
    let sharing = TableSharing::new(context, ranks.peers);
    let coordinator = Coordinator::new(context, ranks, &sharing, question);
    let (answer, worked) =
        beside(|| coordinator.run(), || worker::work(context, ranks.peers, game, &sharing));
    worked.and(answer)
}

/// The same for the exact value of a sum, given as its question at goal 0.
pub(crate) fn value<G: Game>(
    context: Context,
    ranks: Ranks,
    game: &G,
    sum: &Question,
) -> Result<Option<Value>, PeerError> {
    // With nothing else in it, the goal is the heap that completes the sum.
    let Goal(mut total) = sum.goal();
    for key in sum.keys() {
        let mut known = context.known(key);
        total ^= loop {
            if let Some(Value(value)) = known.value() {
                break value;
            }
            let goal = known.next_goal(context.scoring);
            let question = Question::new(goal, vec![key.to_vec()]);
            let Some(won) = wins(context, ranks, game, question)? else { return Ok(None) };
            known = known.with_answer(goal, won, context.scoring).and(context.known(key));
        };
    }
    Ok(Some(Value(total)))
}

pub(crate) fn help<G: Game>(context: Context, ranks: Ranks, game: &G) -> Result<(), PeerError> {
    worker::work(context, ranks.peers, game, &TableSharing::new(context, ranks.peers))
}
