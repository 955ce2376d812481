//! The statements of a certificate that are still to be proved, and which waits for which.

use std::collections::VecDeque;

use foldhash::HashMap;

/// A statement whose premises are proved may still take long, if its prover now picks another
/// move. After so many tries it is left to finish, or it could be put off for ever.
const MOST_SPLITS: u8 = 3;
const MOST_IN_A_JOB: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TaskId(usize);

#[derive(Default)]
struct Task {
    statement: Vec<u8>,
    is_proved: bool,
    premises: Vec<TaskId>,
    open_premises: usize,
    conclusions: Vec<TaskId>,
    splits: u8,
    /// The rank that named the premises, and is likeliest to want the same again.
    owner: usize,
}

pub(super) struct TaskGraph {
    tasks: Vec<Task>,
    by_statement: HashMap<Vec<u8>, TaskId>,
    open_tasks: usize,
    queue: VecDeque<TaskId>,
    /// For each rank, the tasks of its own whose premises are now proved.
    ready: Vec<Vec<TaskId>>,
}

impl TaskGraph {
    pub(super) fn new(statements: Vec<Vec<u8>>, ranks: usize) -> Self {
        let (tasks, by_statement, queue) = Default::default();
        let mut tasks =
            Self { tasks, by_statement, open_tasks: 0, queue, ready: vec![Vec::new(); ranks] };
        for statement in statements {
            tasks.task_for(statement);
        }
        tasks
    }

    /// How many tasks are proved, and how many there are so far.
    pub(super) fn progress(&self) -> (usize, usize) {
        (self.tasks.len() - self.open_tasks, self.tasks.len())
    }

    pub(super) fn is_done(&self) -> bool {
        self.open_tasks == 0
    }

    /// A rank's next job. Jobs shrink with the queue, so that all ranks end together.
    pub(super) fn take(&mut self, rank: usize) -> Vec<TaskId> {
        if !self.ready[rank].is_empty() {
            return std::mem::take(&mut self.ready[rank]);
        }
        let count = self.queue.len().div_ceil(2 * self.ready.len()).min(MOST_IN_A_JOB);
        self.queue.drain(..count).collect()
    }

    pub(super) fn statements(&self, job: &[TaskId]) -> Vec<Vec<u8>> {
        job.iter().map(|task| self.tasks[task.0].statement.clone()).collect()
    }

    /// The proved statements that a job should cite.
    pub(super) fn given(&self, job: &[TaskId]) -> Vec<Vec<u8>> {
        job.iter().flat_map(|task| self.statements(&self.tasks[task.0].premises)).collect()
    }

    pub(super) fn can_split(&self, job: &[TaskId]) -> bool {
        job.iter().any(|task| self.tasks[task.0].splits < MOST_SPLITS)
    }

    /// Takes in the end of a job. `premises` are those of its first unproved statement.
    pub(super) fn report(
        &mut self,
        rank: usize,
        job: &[TaskId],
        proved: &[bool],
        premises: Vec<Vec<u8>>,
    ) {
        let mut premises = Some(premises);
        for (index, &task) in job.iter().enumerate() {
            if proved.get(index) == Some(&true) {
                self.finish(task);
            } else if let Some(premises) = premises.take() {
                self.defer(task, rank, premises);
            } else {
                self.queue.push_back(task);
            }
        }
    }

    fn finish(&mut self, id: TaskId) {
        self.tasks[id.0].is_proved = true;
        self.open_tasks -= 1;
        for conclusion in std::mem::take(&mut self.tasks[id.0].conclusions) {
            let task = &mut self.tasks[conclusion.0];
            task.open_premises -= 1;
            if task.open_premises == 0 {
                self.ready[task.owner].push(conclusion);
            }
        }
    }

    fn defer(&mut self, id: TaskId, rank: usize, statements: Vec<Vec<u8>>) {
        let premises: Vec<TaskId> = statements
            .into_iter()
            .map(|statement| self.task_for(statement))
            .filter(|&premise| premise != id)
            .collect();
        let mut open_premises = 0;
        for premise in &premises {
            if !self.tasks[premise.0].is_proved {
                self.tasks[premise.0].conclusions.push(id);
                open_premises += 1;
            }
        }
        let task = &mut self.tasks[id.0];
        task.premises.extend(premises);
        (task.open_premises, task.owner, task.splits) =
            (open_premises, rank, task.splits.saturating_add(1));
        if open_premises == 0 {
            self.ready[rank].push(id);
        }
    }

    fn task_for(&mut self, statement: Vec<u8>) -> TaskId {
        *self.by_statement.entry(statement).or_insert_with_key(|statement| {
            let id = TaskId(self.tasks.len());
            self.tasks.push(Task { statement: statement.clone(), ..Task::default() });
            self.open_tasks += 1;
            self.queue.push_back(id);
            id
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_comes_back_to_its_rank_once_its_premises_are_proved() {
        let mut tasks = TaskGraph::new(vec![vec![0]], 2);
        let root = tasks.take(1);
        tasks.report(1, &root, &[false], vec![vec![1], vec![2], vec![1]]);
        let (first, second) = (tasks.take(0), tasks.take(1));
        assert_eq!(
            (tasks.statements(&first), tasks.statements(&second)),
            (vec![vec![1]], vec![vec![2]])
        );
        tasks.report(1, &second, &[true], Vec::new());
        assert_eq!(tasks.take(1), []);
        tasks.report(0, &first, &[true], Vec::new());
        assert_eq!((tasks.take(0), tasks.take(1)), (Vec::new(), root.clone()));
        assert!(tasks.given(&root).contains(&vec![2]) && !tasks.is_done());
        tasks.report(1, &root, &[true], Vec::new());
        assert!(tasks.is_done());
    }
}
