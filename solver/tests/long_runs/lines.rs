//! The line of play that a search is on: its names, and its memory.

use std::time::Duration;

use perebor_solver::{Catalog, Engine, Position, Settings, SolveError, Solver, Winner};

fn open(text: &str) -> Position {
    Catalog::BUILT_IN.open(&crate::setup_of(text)).unwrap()
}

fn least_memory() -> Settings {
    Settings::default().threads(1).memory(128 << 20)
}

#[test]
fn the_names_of_a_line_are_legal_moves() {
    for question in [
        "squares 28",
        "polylines 10",
        "snake 13x13",
        "slither 8x8 misere",
        "quad 6 upright",
        "colouring 7x7",
        "circle 17",
        "cram 7x7",
        "tactix 6x6 misere",
        "nim 30+40+50 misere",
        "sprouts 21",
    ] {
        for engine in [Engine::Dfs, Engine::Pns] {
            let (start, mut solver) = (open(question), Solver::new(least_memory().engine(engine)));
            solver.control().stop_at(5000);
            assert!(matches!(solver.solve(&start), Err(SolveError::Stopped)), "{question}");
            let line = solver.control().line();
            let (after, named) = start.line_names().name(&line.levels[..3], Duration::MAX);
            assert_eq!(after, None, "{question}");
            assert!(named[0].total > Some(0) && line.table_fill < 0.1, "{question}: {line:?}");
            named[..2].iter().fold(start, |position, level| {
                position.play(level.name.as_deref().expect(question)).unwrap()
            });
        }
    }
}

#[test]
fn a_line_that_outgrows_the_memory_gets_an_error_and_the_solver_goes_on() {
    let mut solver = Solver::new(least_memory());
    let heaps = crate::setup_of(&format!("nim {} misere", ["4095"; 16].join("+")));
    let heaps = Catalog::BUILT_IN.open(&heaps.with(|options| options.max_take = Some(1))).unwrap();
    assert!(matches!(solver.solve(&heaps), Err(SolveError::LineTooLong)));
    assert_eq!(solver.solve(&open("nim 1+1 misere")).unwrap().winner(), Winner::First);
}

#[test]
fn a_list_of_moves_that_would_fill_the_memory_is_refused() {
    let refusal = Solver::new(least_memory()).move_values(&open("rectangles 12x48"), false);
    assert!(matches!(refusal, Err(SolveError::TooManyMoves { .. })));
    assert!(open("rectangles 16x64").legal_moves().is_err());
}
