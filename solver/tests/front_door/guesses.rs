//! Tests of a person's strategies and rules.

use std::collections::HashSet;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use perebor_solver::conformance::literal_values;
use perebor_solver::input::{Size, cell_name, parse_cell_name};
use perebor_solver::{
    Board, Catalog, Control, DependsOn, Flaw, Outcome, Position, RuleTest, Setup, Side, SolveError,
    Solver, StrategyGoal, StrategyTest, Winner, open, test_rule, test_strategy,
};

use crate::{one_thread, small_starts};

type Choice = Result<Option<String>, SolveError>;

const DEPENDENCIES: [DependsOn; 3] = [DependsOn::History, DependsOn::LastMove, DependsOn::Position];

fn half_turn(size: Size) -> impl Fn(&Position, &[String]) -> Choice {
    move |_, line| {
        let image = |name| {
            let (row, column) = parse_cell_name(size, name).unwrap();
            cell_name(size, size.rows - 1 - row, size.columns - 1 - column)
        };
        Ok(Some(line[line.len() - 1].split('-').map(image).collect::<Vec<_>>().join("-")))
    }
}

fn first_move(position: &Position, _: &[String]) -> Choice {
    Ok(Some(position.legal_moves()?.remove(0).name))
}

/// The moves in a shortest game that is not won, found by playing every one.
fn shortest_failure(
    position: &Position,
    line: &mut Vec<String>,
    is_own_turn: bool,
    choose: &impl Fn(&Position, &[String]) -> String,
) -> Option<usize> {
    let mut moves = position.all_moves();
    if moves.is_empty() {
        return (is_own_turn == (position.end_value().0 == 0)).then_some(line.len());
    }
    if is_own_turn {
        moves = Vec::from_iter(position.move_named(&choose(position, line)));
    }
    let failures = moves.into_iter().filter_map(|step| {
        line.push(step.name);
        let failure = shortest_failure(&step.next, line, !is_own_turn, choose);
        line.pop();
        failure
    });
    failures.min()
}

/// Strategies that play well, but for a seeded few of the cases that they can tell apart.
#[test]
fn a_losing_line_is_as_short_as_by_playing_every_game() {
    let (mut held, mut failed) = (0, 0);
    for start in small_starts().filter(|start| !start.value_kind().scoring().is_numeric()) {
        let values = literal_values(&start, start.value_kind().scoring());
        let lost: HashSet<_> = values.iter().filter(|it| it.1.0 == 0).map(|it| &it.0).collect();
        let side = if lost.contains(&start) { Side::Second } else { Side::First };
        for (seed, depends_on) in (0..12).zip(DEPENDENCIES.into_iter().cycle()) {
            let choose = |position: &Position, line: &[String]| {
                let known = match depends_on {
                    DependsOn::History => line,
                    DependsOn::LastMove => &line[line.len().saturating_sub(1)..],
                    _ => &[],
                };
                let mut hasher = DefaultHasher::new();
                (seed, position, known).hash(&mut hasher);
                let errs = hasher.finish().is_multiple_of(7);
                let moves = position.all_moves().into_iter();
                moves.min_by_key(|step| lost.contains(&step.next) == errs).unwrap().name
            };
            let test = StrategyTest::default().depends_on(depends_on);
            let report = test.run(&start, side, |at, line| Choice::Ok(Some(choose(at, line))));
            let line = report.unwrap().losing_line;
            let expected = shortest_failure(&start, &mut Vec::new(), side == Side::First, &choose);
            assert_eq!(line.as_ref().map(|line| line.moves.len()), expected, "{start}, {seed}");
            let Some(line) = line else {
                held += 1;
                continue;
            };
            failed += 1;
            assert_eq!(start.play_line(&line.moves.join(",")).unwrap(), line.position);
            assert!(line.position.is_over() && line.flaw == Flaw::Lost);
        }
    }
    assert!(held > 10 && failed > 10, "{held} held, {failed} failed");
}

/// The third layer is wider than the search holds at once, so it meets the long loss first.
#[test]
fn a_late_short_loss_beats_an_early_long_one() {
    let (mirror, mut met_long_loss) = (half_turn(Size::new(4, 6)), false);
    let choose = |position: &Position, line: &[String]| {
        met_long_loss |= line.len() == 7;
        let fails = line.len() == 7 || line == ["f1", "a4", "e1", "b4", "d2"];
        if fails { Ok(None) } else { mirror(position, line) }
    };
    let report = test_strategy(&open("colouring", "4x6").unwrap(), Side::Second, choose).unwrap();
    assert_eq!(report.losing_line.unwrap().moves, ["f1", "a4", "e1", "b4", "d2"]);
    assert!(met_long_loss);
}

#[test]
fn a_fault_on_one_line_alone_is_found() {
    let (start, mirror) = (open("colouring", "2x4").unwrap(), half_turn(Size::new(2, 4)));
    let mut counts = HashSet::new();
    for depends_on in [DependsOn::History, DependsOn::LastMove] {
        let test = StrategyTest::default().depends_on(depends_on);
        let report = test.run(&start, Side::Second, &mirror).unwrap();
        assert!(report.holds());
        counts.insert(report.positions);
    }
    // 8 first moves, then 4 pairs of cells with 4 moves each.
    assert_eq!(counts, HashSet::from([8 + 4 * 4]));

    // The same position and the same last move come earlier, after a2 d1.
    let forgets = |position: &Position, line: &[String]| {
        if line == ["d1", "a2", "c1"] { Ok(None) } else { mirror(position, line) }
    };
    let line = test_strategy(&start, Side::Second, forgets).unwrap().losing_line.unwrap();
    assert_eq!((line.moves.join(" "), line.flaw), ("d1 a2 c1".into(), Flaw::NoMove));
}

#[test]
fn an_illegal_move_is_a_failure_with_its_rule() {
    let start = open("colouring", "3x3").unwrap();
    let report = test_strategy(&start, Side::Second, half_turn(Size::square(3))).unwrap();
    let line = report.losing_line.unwrap();
    assert_eq!(line.moves, ["b2"]);
    assert_eq!(
        line.flaw,
        Flaw::IllegalMove { name: "b2".into(), rule: "b2 is painted already".into() }
    );
}

#[test]
fn draws_and_margins_are_held_to_the_stated_goal() {
    let flaw = |game, size, goal, choose: &dyn Fn(&Position, &[String]) -> Choice| {
        let test = StrategyTest::default().goal(goal).depends_on(DependsOn::LastMove);
        let report = test.run(&open(game, size).unwrap(), Side::Second, choose)?;
        Ok::<_, SolveError>(report.losing_line.map(|line| line.flaw))
    };
    let mirror = half_turn(Size::square(3));
    assert_eq!(flaw("boxes", "3x3", StrategyGoal::Win, &mirror).unwrap(), None);
    assert_eq!(flaw("boxes", "3x3", StrategyGoal::Margin(1), &mirror).unwrap(), None);
    assert_eq!(
        flaw("boxes", "3x3", StrategyGoal::Margin(2), &mirror).unwrap(),
        Some(Flaw::Margin(1))
    );
    assert_eq!(flaw("boxes", "1x2", StrategyGoal::Draw, &mirror).unwrap(), Some(Flaw::Margin(-2)));
    assert_eq!(flaw("quad", "2x2", StrategyGoal::Win, &first_move).unwrap(), Some(Flaw::Drawn));
    assert_eq!(flaw("quad", "2x2", StrategyGoal::Draw, &first_move).unwrap(), None);
    assert_eq!(flaw("quad", "3x3", StrategyGoal::Draw, &first_move).unwrap(), Some(Flaw::Lost));
    assert!(flaw("nim", "1", StrategyGoal::Margin(0), &first_move).is_err());
    assert!(flaw("quad", "inf", StrategyGoal::Win, &first_move).is_err());
}

#[test]
fn the_longest_game_needs_no_deep_stack() {
    let setup = Setup::size("nim", "4094").with(|options| options.max_take = Some(1));
    let start = Catalog::BUILT_IN.open(&setup).unwrap();
    let tests = move || {
        assert_eq!(test_strategy(&start, Side::Second, first_move).unwrap().positions, 2047);
        assert_eq!(test_rule(&start, |_| Ok::<_, SolveError>(None)).unwrap().declined, 4095);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(tests).unwrap().join().unwrap();
}

#[test]
fn a_test_ends_at_its_callers_error_a_stop_or_its_memory() {
    let start = open("colouring", "8x8").unwrap();
    let refuse = || Box::<dyn Error>::from("mine");
    let error = test_strategy(&start, Side::First, |_, _| Err(refuse())).unwrap_err();
    assert_eq!(error.to_string(), "mine");
    assert_eq!(test_rule(&start, |_| Err(refuse())).unwrap_err().to_string(), "mine");

    let (control, mirror) = (Arc::<Control>::default(), half_turn(Size::square(8)));
    let stopping = StrategyTest::default().control(Arc::clone(&control));
    let stopped = stopping.run(&start, Side::Second, |position, line| {
        control.stop();
        mirror(position, line)
    });
    assert!(matches!(stopped, Err(SolveError::Stopped)));
    let stopped = RuleTest::default().control(control).run(&start, |_| Ok(None));
    assert!(matches!(stopped, Err(SolveError::Stopped)));

    let full = StrategyTest::default().memory(100_000).run(&start, Side::Second, &mirror);
    assert!(matches!(full, Err(SolveError::TooManyPositions { .. })));
    let full = RuleTest::default().memory(1 << 20).run(&start, |_| Ok(None));
    assert!(matches!(full, Err(SolveError::TooManyPositions { .. })));
}

#[test]
fn the_solver_is_a_rule_that_holds() {
    let mut solver = Solver::new(one_thread());
    for start in small_starts() {
        let rule =
            |position: &Position| Ok::<_, SolveError>(Some(solver.solve(position)?.winner()));
        let report = RuleTest::default().up_to_symmetry(true).run(&start, rule).unwrap();
        assert!(report.holds(), "{report:?}");
        assert_eq!(report.positions, start.reachable().count() as u64, "{start}");
    }
}

#[test]
fn the_counterexample_is_the_wrong_position_nearest_the_end() {
    let start = open("nim", "3+3").unwrap();
    // Neither the start nor the first of its symmetric positions to be met is the smallest.
    let rule = |position: &Position| {
        let text = position.text();
        let is_lost = text[..1] == text[2..];
        let is_wrong = ["3+3", "0+3", "2+0", "1+2"].contains(&&*text);
        let winner = if is_lost == is_wrong { Winner::First } else { Winner::Second };
        Ok::<_, SolveError>((text != "0+0").then_some(winner))
    };
    let report = test_rule(&start, rule).unwrap();
    assert_eq!((report.positions, report.wrong, report.declined), (15, 4, 1));
    let smallest = report.counterexample.unwrap();
    assert_eq!((&*smallest.position.text(), smallest.moves_left), ("2+0", 2));
    assert_eq!((smallest.guessed, smallest.outcome), (Winner::Second, Outcome::Grundy(2)));
    assert_eq!(start.play_line(&smallest.moves.join(" ")).unwrap(), smallest.position);
}
