//! Strategies for people, replayed by the literal rules against a plain search.

use std::collections::{BTreeSet, HashMap};

use perebor_solver::explain::{
    Aim, ExplainError, Explainer, Explanation, Lemma, Likeness, Next, Origin,
};
use perebor_solver::input::{Size, parse_cell_name};
use perebor_solver::{
    Board, Catalog, Control, Layout, Move, Outcome, Position, PositionKey, Scoring, Setup,
    SolveError, Solver, Winner, open,
};

use crate::{one_thread, small_starts};

fn explainer(exact_value: bool) -> Explainer<'static> {
    let mut explainer = Explainer::default();
    (explainer.exact_value, explainer.limits.threads) = (exact_value, 1);
    explainer
}

fn explain(position: &Position) -> Explanation {
    explainer(false).position(&mut Solver::new(one_thread()), position).unwrap()
}

/// Values by the literal rules, with no reduction but symmetry.
#[derive(Default)]
struct Literal(HashMap<PositionKey, i16>);

impl Literal {
    fn value(&mut self, position: &Position) -> i16 {
        if let Some(&value) = self.0.get(&position.key()) {
            return value;
        }
        let scoring = position.value_kind().scoring();
        let values: BTreeSet<_> = position
            .all_moves()
            .iter()
            .map(|step| {
                let value = self.value(&step.next);
                if scoring.is_numeric() { step.gain.0 - value } else { value }
            })
            .collect();
        let value = match scoring {
            _ if values.is_empty() => position.end_value().0,
            Scoring::Grundy => (0..).find(|value| !values.contains(value)).unwrap(),
            Scoring::WinLoss => values.contains(&0).into(),
            Scoring::Margin | Scoring::Race => *values.last().unwrap(),
        };
        *self.0.entry(position.key()).or_insert(value)
    }

    /// Whether the player who has just moved reaches an aim. A race is judged by its winner.
    fn reaches(&mut self, position: &Position, aim: Aim) -> bool {
        let value = self.value(position);
        match aim {
            Aim::WinWithHeap(heap) => value == heap as i16,
            Aim::Margin(margin) => -value >= margin,
            Aim::NoLoss => value <= 0,
            Aim::NoLossWithin(_) => true,
            _ if position.value_kind().scoring().is_numeric() => value < 0,
            _ => value == 0,
        }
    }
}

/// What is left of an aim after a move of the player's own (`sign` 1) or of the opponent (-1).
fn after(aim: Aim, step: &Move<Position>, sign: i16) -> Aim {
    match (aim, step.name.strip_prefix("heap:").map(|heap| heap.parse().unwrap())) {
        (_, Some(0)) => Aim::Win,
        (_, Some(heap)) => Aim::WinWithHeap(heap),
        (Aim::Margin(margin), _) => Aim::Margin(margin - sign * step.gain.0),
        (Aim::WinWithin(plies), _) => Aim::WinWithin(plies - 1),
        (Aim::NoLossWithin(plies), _) => Aim::NoLossWithin(plies.saturating_sub(1)),
        _ => aim,
    }
}

fn names(position: &Position, aim: Aim) -> BTreeSet<String> {
    let heap = if let Aim::WinWithHeap(heap) = aim { heap } else { 0 };
    let on_board = position.all_moves().into_iter().map(|step| step.name);
    on_board.chain((0..heap).map(|left| format!("heap:{left}"))).collect()
}

fn assert_is_legal(position: &Position, aim: Aim, step: &Move<Position>) {
    assert!(names(position, aim).contains(&step.name), "{position}: {}", step.name);
    assert_eq!(position.play(&step.name).unwrap_or(position.clone()), step.next);
}

/// Checks a position that is handed over, against where it is said to lead.
fn check_next(
    whole: &Explanation,
    literal: &mut Literal,
    position: &Position,
    aim: Aim,
    next: &Next,
) {
    assert!(literal.reaches(position, aim), "{}: {position} fails {aim:?}", whole.position);
    match *next {
        Next::End => assert!(position.is_over()),
        Next::Diagram(index, likeness) => {
            let diagram = &whole.diagrams[index];
            assert!(likeness != Likeness::Same || *position == diagram.position);
            assert!(likeness != Likeness::Symmetry || position.key() == diagram.position.key());
            match (aim, diagram.aim) {
                (Aim::Margin(needed), Aim::Margin(given)) => assert!(given >= needed),
                (Aim::WinWithin(needed), Aim::WinWithin(given)) => assert!(given <= needed),
                (Aim::Win, Aim::NoLoss | Aim::NoLossWithin(_)) => {
                    panic!("{position}: a lesser aim")
                }
                _ => {}
            }
        }
        _ => {}
    }
}

fn replay(whole: &Explanation, literal: &mut Literal) {
    for strategy in &whole.strategies {
        match (&strategy.first_move, strategy.player) {
            (Some(step), _) => {
                assert_is_legal(&whole.position, strategy.aim, step);
                check_next(
                    whole,
                    literal,
                    &step.next,
                    after(strategy.aim, step, 1),
                    &strategy.next,
                );
            }
            (None, Winner::Second) => {
                check_next(whole, literal, &whole.position, strategy.aim, &strategy.next);
            }
            (None, _) => assert!(matches!(strategy.next, Next::End | Next::Lemma(..))),
        }
    }
    for diagram in &whole.diagrams {
        let (position, aim) = (&diagram.position, diagram.aim);
        let moves = diagram.answers.iter().flat_map(|answer| &answer.moves);
        let mut covered: Vec<_> = moves.map(|step| step.name.clone()).collect();
        covered.sort();
        assert_eq!(covered, Vec::from_iter(names(position, aim)), "{position}");
        assert!(literal.reaches(position, aim), "{position}");
        for answer in &diagram.answers {
            if answer.replies.is_empty() {
                let is_over = answer.moves.iter().all(|step| step.next.is_over());
                assert!(matches!(answer.next, Next::Lemma(..)) || is_over, "{position}");
                continue;
            }
            assert_eq!(answer.replies.len(), answer.moves.len());
            for (step, reply) in answer.moves.iter().zip(&answer.replies) {
                assert_is_legal(position, aim, step);
                assert_is_legal(&step.next, after(aim, step, -1), reply);
                assert_eq!(step.next.key(), answer.moves[0].next.key());
                assert_eq!(reply.next.key(), answer.replies[0].next.key());
            }
            let (step, reply) = (&answer.moves[0], &answer.replies[0]);
            let aim = after(after(aim, step, -1), reply, 1);
            check_next(whole, literal, &reply.next, aim, &answer.next);
        }
    }
}

#[test]
fn every_game_has_a_whole_strategy_from_the_search_and_from_the_prover() {
    let more = [
        ("cram", "3x4", ""),
        ("cram", "2x5", "--misere"),
        ("nim", "3+5+6", ""),
        ("nim", "1+2+4", "--misere"),
        ("nim", "0", ""),
        ("nim", "0", "--misere"),
        ("chocolate", "3x9", "--misere"),
        ("circle", "6", "--misere"),
        ("squares", "5x5", "--misere"),
        ("rectangles", "2x2+1x3", "--misere"),
        ("black", "4x4", ""),
        ("black", "3x4", "--misere"),
        ("slither", "3x4", ""),
        ("slither", "3x3", "--misere"),
        ("quad", "3x3", ""),
        ("hip", "3x3", ""),
        ("hackenbush", "2x3", ""),
        ("hackenbush", "2x3", "--misere"),
    ];
    let more = more.map(|(game, size, options)| {
        let setup = Setup { options: options.parse().unwrap(), ..Setup::size(game, size) };
        Catalog::BUILT_IN.open(&setup).unwrap()
    });
    let races =
        ["X.X/.../O.O", "XX../..../O..O", "X..O/.X../O..."].map(|text| crate::typed("quad", text));
    let sums = ["g-1,1-2,g-3", "g-1,1-2,g-3,3-3"].map(|text| crate::typed("hackenbush", text));
    let folder = tempfile::tempdir().unwrap();
    let (path, mut solver) = (folder.path().join("proof"), Solver::new(one_thread()));
    for start in small_starts().chain(more).chain(races).chain(sums) {
        let (mut literal, value) = (Literal::default(), solver.value(&start).unwrap());
        solver.certify(&start, value, &path).unwrap();
        for exact_value in [false, true] {
            let found = explainer(exact_value).position(&mut solver, &start).unwrap();
            let read = explainer(exact_value).certificate(&path, &Control::default()).unwrap();
            assert_eq!((found.origin, read.origin), (Origin::Search, Origin::Certificate));
            for explanation in [found, read] {
                let outcome = if exact_value { value } else { Outcome::Winner(value.winner()) };
                assert_eq!((explanation.outcome, explanation.omitted()), (outcome, 0), "{start}");
                replay(&explanation, &mut literal);
            }
        }
    }
}

#[test]
fn colouring_4x5_is_short_and_its_certificate_is_the_same_whatever_the_solver_knew() {
    let start = open("colouring", "4x5").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [cold, warm, first] = ["cold", "warm", "first"].map(|name| folder.path().join(name));
    explainer(false).certify(&mut Solver::new(one_thread()), &start, &cold).unwrap();
    let mut solver = Solver::new(one_thread().threads(2));
    solver.move_values(&start, true).unwrap();
    explainer(false).certify(&mut solver, &start, &warm).unwrap();
    assert_eq!(std::fs::read(&cold).unwrap(), std::fs::read(&warm).unwrap());

    Solver::new(one_thread()).certify(&start, Outcome::Winner(Winner::First), &first).unwrap();
    let read = |path| explainer(false).certificate(path, &Control::default()).unwrap();
    let (small, first) = (read(&cold), read(&first));
    assert!(small.diagrams.len() <= 20 && small.diagrams.len() < first.diagrams.len());
    assert_eq!((small.omitted(), small.diagrams[0].answers.len()), (0, 3));
    replay(&small, &mut Literal::default());
}

#[test]
fn a_proof_that_passes_over_some_boards_is_still_read_whole() {
    let folder = tempfile::tempdir().unwrap();
    for (game, size) in [("polylines", "6"), ("circle", "9"), ("colouring", "5x5")] {
        let (start, path) = (open(game, size).unwrap(), folder.path().join(game));
        Solver::new(one_thread()).certify(&start, Outcome::Winner(Winner::First), &path).unwrap();
        let read = explainer(false).certificate(&path, &Control::default()).unwrap();
        assert!(read.omitted() == 0 && read.diagrams.len() > 1, "{start}");
        if game != "colouring" {
            replay(&read, &mut Literal::default());
        }
    }
    let found = explain(&open("circle", "9").unwrap());
    assert_eq!(found.omitted(), 0);
    replay(&found, &mut Literal::default());
}

#[test]
fn a_bound_leaves_the_top_of_a_strategy() {
    let start = open("colouring", "4x5").unwrap();
    let mut bounded = explainer(false);
    bounded.most_diagrams = 3;
    let top = bounded.position(&mut Solver::new(one_thread()), &start).unwrap();
    assert!(top.diagrams.len() == 3 && top.omitted() > 0);
    let whole = explain(&start);
    assert!(
        top.diagrams.iter().zip(&whole.diagrams).all(|(one, other)| one.position == other.position)
    );
    replay(&top, &mut Literal::default());
}

#[test]
fn a_damaged_certificate_or_a_stop_gives_no_strategy() {
    let folder = tempfile::tempdir().unwrap();
    let (path, start) = (folder.path().join("proof"), open("nim", "2+3").unwrap());
    explainer(false).certify(&mut Solver::new(one_thread()), &start, &path).unwrap();
    let stopped = Control::default();
    stopped.stop();
    let error = explainer(false).certificate(&path, &stopped).unwrap_err();
    assert!(matches!(error, ExplainError::Solve(SolveError::Stopped)));

    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    let error = explainer(false).certificate(&path, &Control::default()).unwrap_err();
    assert!(matches!(error, ExplainError::Check(perebor_check::Error::Rejected(_))));
}

/// Each use of a lemma: the position that is handed over, and the lemma's line.
fn uses<'a>(whole: &'a Explanation, name: &str) -> Vec<(&'a Position, &'a str)> {
    let mut uses = Vec::new();
    for diagram in &whole.diagrams {
        for answer in &diagram.answers {
            if let Next::Lemma(Lemma { name: used, .. }, lines) = &answer.next
                && *used == name
            {
                let position = answer.replies.first().map_or(&diagram.position, |step| &step.next);
                uses.push((position, &*lines[0]));
            }
        }
    }
    assert!(!uses.is_empty(), "{} does not use {name}", whole.position);
    uses
}

#[test]
fn the_pairs_of_black_and_slither_as_they_are_printed_beat_every_opponent() {
    type Partners<'a> = HashMap<&'a str, &'a str>;
    type Reply = fn(&Move<Position>, &Partners) -> Option<Move<Position>>;
    fn wins(position: &Position, partners: &Partners, reply: Reply) -> bool {
        if position.is_over() {
            return position.end_value().0 == 0;
        }
        position.all_moves().iter().all(|step| {
            (step.next.is_over() && step.next.end_value().0 == 1)
                || reply(step, partners).is_some_and(|own| wins(&own.next, partners, reply))
        })
    }
    let slither: Reply = |step, partners| {
        let dot = step.name.split_once('-')?.1;
        step.next.move_named(&format!("{dot}-{}", partners.get(dot)?))
    };
    let black: Reply = |step, partners| {
        let head = |board: &Position| Some(board.all_moves().first()?.name[..2].to_owned());
        let partner = partners.get(&*head(&step.next)?).copied();
        step.next.all_moves().into_iter().find(|own| match head(&own.next) {
            Some(cell) => Some(&*cell) == partner,
            None => own.next.end_value().0 == 0,
        })
    };
    for (game, size, lemma, reply) in [
        ("slither", "3x4", "matching", slither),
        ("slither", "4x4", "matching", slither),
        ("black", "4x4", "dominoes", black),
        ("black", "5x5", "dominoes", black),
    ] {
        let whole = explain(&open(game, size).unwrap());
        let opening = &whole.strategies[0];
        let used = match (&opening.first_move, &opening.next) {
            (Some(step), Next::Lemma(_, lines)) => vec![(&step.next, &*lines[0])],
            (None, Next::Lemma(_, lines)) => vec![(&whole.position, &*lines[0])],
            _ => uses(&whole, lemma),
        };
        for (position, line) in used {
            let pairs = line.split(' ').filter_map(|word| word.split_once('-'));
            let partners = pairs.flat_map(|(one, other)| [(one, other), (other, one)]).collect();
            assert!(wins(position, &partners, reply), "{position}: {line}");
        }
    }
}

#[test]
fn a_safe_path_as_it_is_printed_beats_every_opponent() {
    fn wins(position: &Position, path: &[&str], most: usize) -> bool {
        position.all_moves().iter().all(|step| {
            let next = path.first().and_then(|cell| step.next.play(cell).ok());
            most > 0 && next.is_some_and(|next| wins(&next, &path[1..], most - 1))
        })
    }
    for size in ["5x5", "5x7", "3x3"] {
        let whole = explain(&open("snake", size).unwrap());
        for (position, line) in uses(&whole, "safe path") {
            let (path, bound) = line.split_once(';').unwrap();
            let path: Vec<_> = path.split_whitespace().skip(2).collect();
            let most = bound.split(' ').find_map(|word| word.parse().ok()).unwrap();
            assert!(wins(position, &path, most), "{position}: {line}");
        }
    }
}

/// A reply of a printed list, with its range and its own list if it has them.
struct Listed<'a> {
    cell: &'a str,
    further: Option<([&'a str; 2], Vec<Listed<'a>>)>,
}

impl<'a> Listed<'a> {
    /// Reads `reply KxK at CELL [( against CELL to CELL then LIST )] or ...`, up to a `)`.
    fn read(words: &mut impl Iterator<Item = &'a str>) -> Vec<Self> {
        let mut list: Vec<Self> = Vec::new();
        while let Some(word) = words.next().filter(|&word| word != ")") {
            if word == "at" || word == "or" {
                list.push(Self { cell: words.next().unwrap(), further: None });
            } else if word == "(" {
                let range = [words.nth(1).unwrap(), words.nth(1).unwrap()];
                list.last_mut().unwrap().further = Some((range, Self::read(words)));
            }
        }
        list
    }

    /// Whether a square, by its bottom left cell, meets this reply or a later one.
    fn meets(&self, size: Size, (row, column): (usize, usize), side: usize, own: usize) -> bool {
        let (own_row, own_column) = parse_cell_name(size, self.cell).unwrap();
        let mut later = self.further.iter().flat_map(|(_, list)| list);
        row < own_row + side
            && own_row < row + own
            && column < own_column + own
            && own_column < column + side
            || later.any(|reply| reply.meets(size, (row, column), side, own + 2))
    }
}

#[test]
fn a_list_of_replies_as_it_is_printed_beats_every_opponent() {
    fn wins(position: &Position, list: &[Listed]) -> bool {
        let Layout::Cells { rows, columns } = position.picture().unwrap().layout else { panic!() };
        let (size, side) = (Size::new(rows, columns), position.setup().options.next.unwrap_or(1));
        let cell = |name| parse_cell_name(size, name).unwrap();
        position.all_moves().iter().all(|step| {
            let (row, column) = parse_cell_name(size, &step.name).unwrap();
            let served = list.iter().find_map(|reply| {
                let next = step.next.play(reply.cell).ok()?;
                let Some(([from, to], inner)) = &reply.further else {
                    return next.is_over().then_some(true);
                };
                let serves = (cell(to).0..=cell(from).0).contains(&row)
                    && (cell(from).1..=cell(to).1).contains(&column)
                    && !reply.meets(size, (row, column), side as usize, side as usize + 1);
                serves.then(|| wins(&next, inner))
            });
            served == Some(true)
        })
    }
    let folder = tempfile::tempdir().unwrap();
    let (path, mut solver, mut nested) =
        (folder.path().join("proof"), Solver::new(one_thread()), 0);
    for size in ["7x7", "8x11"] {
        let start = open("squares", size).unwrap();
        let outcome = solver.solve(&start).unwrap();
        solver.certify(&start, outcome, &path).unwrap();
        let whole = explainer(false).certificate(&path, &Control::default()).unwrap();
        for (position, line) in uses(&whole, "list of replies") {
            nested += usize::from(line.contains('('));
            let spaced = line.replace('(', "( ").replace(')', " )").replace(';', "");
            assert!(wins(position, &Listed::read(&mut spaced.split(' '))), "{position}: {line}");
        }
    }
    assert!(nested > 0);
}

#[test]
fn the_infinite_grid_is_read_from_its_certificate_as_it_was_solved() {
    let (start, mut solver) = (open("quad", "inf").unwrap(), Solver::new(one_thread()));
    let whole = explainer(true).position(&mut solver, &start).unwrap();
    let Next::Lemma(_, lines) = &whole.strategies[0].next else { panic!("{whole:?}") };
    assert_eq!((lines, whole.strategies[0].aim), (&start.remarks(), Aim::WinWithin(9)));
}
