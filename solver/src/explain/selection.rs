//! Choosing a reply for each win, so that few diagrams are reached.
//!
//! This is the least solution of an AND/OR graph, which is NP-hard. A greedy choice is improved by
//! local search: one diagram is taken out, the wins that led to it choose again, and the change
//! stays unless it is worse by more than a threshold that falls to nothing.

use perebor_check::Verdict;

use super::graph::{Graph, NodeId, Proof};

/// What a reader pays for a diagram, for each of its answers, and for the use of a lemma.
const DIAGRAM_COST: u64 = 1000;
const ANSWER_COST: u64 = 10;
const LEMMA_COST: u64 = 20;
/// How often local search starts again with a high threshold.
const ROUNDS: u64 = 8;
/// The nodes that a round looks at: so many for each node of the graph, within a limit.
const WORK_PER_NODE: u64 = 400;
const MOST_WORK: u64 = 2_000_000;

/// For each win that the strategy reaches, the loss that its reply leaves.
pub(super) fn select(graph: &Graph) -> Vec<NodeId> {
    let mut selection = Selection::new(graph);
    graph.roots.iter().for_each(|&root| selection.reach(root));
    let mut best = (selection.cost, selection.replies.clone());
    let work = (WORK_PER_NODE * graph.nodes.len() as u64).min(MOST_WORK);
    let losses: Vec<_> = (0..graph.nodes.len())
        .filter(|&id| graph.nodes[id].verdict == Verdict::Lost && selection.own_cost(id) > 0)
        .collect();
    for _ in 0..ROUNDS {
        let end = selection.work + work;
        while selection.work < end {
            let mut used: Vec<_> = losses.iter().filter(|&&id| selection.uses[id] > 0).collect();
            selection.random.shuffle(&mut used);
            selection.work += 1 + losses.len() as u64 / 16;
            for &loss in used {
                let threshold = 2 * DIAGRAM_COST * end.saturating_sub(selection.work) / work;
                let allowed = selection.random.u64(..=threshold);
                selection.try_without(loss, allowed);
                if selection.cost < best.0 {
                    best = (selection.cost, selection.replies.clone());
                }
            }
        }
    }
    best.1
}

struct Selection<'a> {
    graph: &'a Graph,
    /// For each loss, the wins that have it among their replies.
    parents: Vec<Vec<NodeId>>,
    /// A guess at what a node's proof costs, with what is likely to be shared divided up.
    estimates: Vec<Option<u64>>,
    /// How many edges of the strategy lead to each node.
    uses: Vec<u32>,
    replies: Vec<NodeId>,
    /// Of the nodes in use.
    cost: u64,
    banned: Option<NodeId>,
    /// The uses and the reply that each changed node had, from the start of a trial.
    undo: Vec<(NodeId, u32, NodeId)>,
    random: fastrand::Rng,
    work: u64,
}

impl<'a> Selection<'a> {
    fn new(graph: &'a Graph) -> Self {
        let count = graph.nodes.len();
        let mut parents = vec![Vec::new(); count];
        for id in 0..count {
            graph.children(id).iter().for_each(|&child| parents[child].push(id));
        }
        Self {
            graph,
            parents,
            estimates: vec![None; count],
            uses: vec![0; count],
            replies: vec![0; count],
            cost: 0,
            banned: None,
            undo: Vec::new(),
            random: fastrand::Rng::with_seed(0),
            work: 0,
        }
    }

    fn own_cost(&self, id: NodeId) -> u64 {
        match (&self.graph.nodes[id].proof, self.graph.nodes[id].verdict) {
            (Proof::Lemma(witness), _) => LEMMA_COST + witness.len() as u64,
            (Proof::Children(wins), Verdict::Lost) => {
                DIAGRAM_COST + ANSWER_COST * wins.len() as u64
            }
            _ => 0,
        }
    }

    fn estimate(&mut self, id: NodeId) -> u64 {
        if let Some(estimate) = self.estimates[id] {
            return estimate;
        }
        let (graph, own) = (self.graph, self.own_cost(id));
        let sharing = self.parents[id].len().isqrt().max(1) as u64;
        let children = graph.children(id).iter().map(|&child| self.estimate(child));
        let below = match graph.nodes[id].verdict {
            Verdict::Won => children.min().unwrap_or(0),
            Verdict::Lost => children.fold(0, u64::saturating_add),
        };
        *self.estimates[id].insert(own.saturating_add(below) / sharing)
    }

    fn try_without(&mut self, loss: NodeId, allowed: u64) {
        let cost_before = self.cost;
        self.undo.clear();
        self.banned = Some(loss);
        for index in 0..self.parents[loss].len() {
            let win = self.parents[loss][index];
            self.work += 1;
            if self.uses[win] > 0 && self.replies[win] == loss {
                self.note(win);
                self.choose(win);
                self.leave(loss);
            }
        }
        if self.cost > cost_before + allowed {
            for (id, uses, reply) in self.undo.drain(..).rev() {
                (self.uses[id], self.replies[id]) = (uses, reply);
            }
            self.cost = cost_before;
        }
    }

    fn reach(&mut self, id: NodeId) {
        self.note(id);
        self.uses[id] += 1;
        if self.uses[id] > 1 {
            return;
        }
        self.cost += self.own_cost(id);
        match self.graph.nodes[id].verdict {
            Verdict::Won => self.choose(id),
            Verdict::Lost => self.graph.children(id).iter().for_each(|&win| self.reach(win)),
        }
    }

    fn leave(&mut self, id: NodeId) {
        self.note(id);
        self.uses[id] -= 1;
        if self.uses[id] > 0 {
            return;
        }
        self.cost -= self.own_cost(id);
        match (self.graph.nodes[id].verdict, self.graph.children(id)) {
            (_, []) => {}
            (Verdict::Won, _) => self.leave(self.replies[id]),
            (Verdict::Lost, wins) => wins.iter().for_each(|&win| self.leave(win)),
        }
    }

    /// Gives a win the reply that seems to add least, with some noise.
    fn choose(&mut self, win: NodeId) {
        let graph = self.graph;
        let ranked = graph.children(win).iter().map(|&loss| {
            let noisy = self.added_cost(loss).saturating_mul(self.random.u64(16..48));
            (self.banned == Some(loss), noisy, self.random.u32(..), loss)
        });
        if let Some((.., loss)) = ranked.min() {
            self.replies[win] = loss;
            self.reach(loss);
        }
    }

    /// Looks one move ahead for wins that the strategy answers already.
    fn added_cost(&mut self, loss: NodeId) -> u64 {
        if self.uses[loss] > 0 {
            return 0;
        }
        let (graph, mut cost) = (self.graph, self.own_cost(loss));
        for &win in graph.children(loss) {
            let replies = graph.children(win);
            self.work += 1 + replies.len() as u64 / 4;
            if self.uses[win] == 0 && replies.iter().all(|&reply| self.uses[reply] == 0) {
                cost = cost.saturating_add(self.estimate(win));
            }
        }
        cost
    }

    fn note(&mut self, id: NodeId) {
        self.work += 1;
        self.undo.push((id, self.uses[id], self.replies[id]));
    }
}
