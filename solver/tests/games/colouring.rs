use perebor_solver::games::colouring::Colouring;
use perebor_solver::input::{Grid, Size};
use perebor_solver::{
    Board, Certify, Family, Outcome, Position, Setup, Solver, Visitor, conformance,
};

fn position(text: &str) -> Setup {
    Setup::position("colouring", text)
}

fn conforms(setup: Setup) {
    conformance::check::<Colouring>(&setup);
    conformance::check::<Colouring>(&setup.with(|options| options.misere = true));
}

/// The normal form of a setup, and the canonical key of its whole position.
fn open(setup: &Setup) -> Result<(Setup, Vec<u64>), String> {
    struct Describe;
    impl Visitor for Describe {
        type Output = (Setup, Vec<u64>);
        fn visit<G: Certify>(self, game: G, board: G::Board) -> Self::Output {
            let (mut key, mut again) = (Vec::new(), Vec::new());
            game.write_canonical_key(&game.position(&board), &mut key);
            game.write_canonical_key(&game.read_key(&key), &mut again);
            assert_eq!(key, again);
            (board.setup(), key)
        }
    }
    Colouring::open(setup, Describe).map_err(|error| error.to_string())
}

#[test]
fn small_boards_conform() {
    for size in ["1x1", "1x4", "2x2", "2x5", "3x3", "4x3"] {
        conforms(Setup::size("colouring", size));
    }
}

#[test]
fn sparse_positions_conform() {
    conforms(position("..###/...##/#...#/##.../###.."));
    conforms(position("..##/..##/##../##../.###"));
}

#[test]
fn wide_positions_conform() {
    conforms(position("....######.#/#.#.....####/.#.####...#."));
    conforms(position("..#/.../#../.##/.##/#.#/##./##./.#."));
}

#[test]
fn positions_of_more_than_sixteen_lines_conform() {
    let stuck = "#".repeat(14);
    conforms(position(&format!("...#{stuck}/..#.{stuck}/#.#.{}", ".".repeat(14))));
    conforms(position(&format!(".../.#./#..{}", "/##.".repeat(15))));
}

#[test]
fn shuffling_a_wide_board_keeps_its_key_and_its_canonical_form() {
    let mut random = fastrand::Rng::with_seed(4);
    let patterns: [&dyn Fn(usize, usize) -> bool; 3] = [
        &|row, column| row != column % 6,
        &|row, column| (row + 6 - column % 6) % 6 < 2 + column / 18,
        &|row, column| ((column * column + 1) % 61) >> row & 1 == 1 || row == column % 6,
    ];
    for is_blank in patterns {
        let forms = [false, true, false, true].map(|transpose| {
            let [mut rows, mut columns] = [6, 24].map(|count| Vec::from_iter(0..count));
            random.shuffle(&mut rows);
            random.shuffle(&mut columns);
            let mark = |row: usize, column: usize| {
                if is_blank(rows[row], columns[column]) { '.' } else { '#' }
            };
            let text = if transpose {
                Grid::render(Size::new(24, 6), |column, row| mark(row, column))
            } else {
                Grid::render(Size::new(6, 24), mark)
            };
            let board = Position::of::<Colouring>(&position(&text)).unwrap();
            (open(&position(&text)).unwrap().1, board.canonical_setup())
        });
        assert!(forms.iter().all(|form| *form == forms[0]));
    }
}

#[test]
fn copying_wins_with_no_search() {
    let diagonal =
        Grid::render(Size::square(15), |row, column| if row == column { '#' } else { '.' });
    let turned = Grid::render(Size::new(8, 30), |row, column| {
        let (row, column) = if row < 4 { (row, column) } else { (7 - row, 29 - column) };
        if (row * 7 + column * column) % 5 == 0 { '#' } else { '.' }
    });
    for setup in [Setup::size("colouring", "16x16"), position(&diagonal), position(&turned)] {
        let (mut solver, board) = (Solver::default(), Position::of::<Colouring>(&setup).unwrap());
        assert_eq!((solver.value(&board).unwrap(), solver.nodes()), (Outcome::Grundy(0), 0));
    }
}

#[test]
fn shuffling_a_large_board_keeps_its_key() {
    let mut random = fastrand::Rng::with_seed(3);
    let noise: Vec<bool> = (0..256).map(|_| random.bool()).collect();
    let patterns: [&dyn Fn(usize, usize) -> bool; 5] = [
        &|row, column| row != column,
        &|row, column| row / 2 == column / 2,
        &|row, column| (row & column).count_ones() % 2 == 0,
        // Cycles of different lengths, which colours alone cannot tell apart.
        &|row, column| {
            column == row || column == [1, 2, 0, 4, 5, 6, 3, 8, 9, 10, 11, 7, 13, 14, 15, 12][row]
        },
        &|row, column| noise[row * 16 + column],
    ];
    for is_blank in patterns {
        let keys = [false, true, false, true].map(|transpose| {
            let [mut rows, mut columns] = [(); 2].map(|()| Vec::from_iter(0..16));
            random.shuffle(&mut rows);
            random.shuffle(&mut columns);
            let mark = |row, column| {
                let blank = if transpose { is_blank(column, row) } else { is_blank(row, column) };
                if blank { '.' } else { '#' }
            };
            let line = |&row| columns.iter().map(|&column| mark(row, column)).collect::<String>();
            open(&position(&rows.iter().map(line).collect::<Vec<_>>().join("/"))).unwrap().1
        });
        assert!(keys.iter().all(|key| *key == keys[0]));
    }
}

#[test]
fn a_part_has_one_key_on_any_board() {
    struct PartKeys;
    impl Visitor for PartKeys {
        type Output = (String, Vec<u64>);
        fn visit<G: Certify>(self, game: G, board: G::Board) -> Self::Output {
            let mut keys = Vec::new();
            game.split(&game.position(&board), &mut |part| game.write_key(&part, &mut keys));
            (game.key_space(), keys)
        }
    }
    let keys = |text| Colouring::open(&position(text), PartKeys).unwrap();
    let narrow = keys("...#/..##/#..#/.#..");
    assert_eq!(narrow.1.len(), 1);
    assert_eq!(narrow, keys("#######.../#######..#/########../........#."));
}

#[test]
fn a_blank_grid_is_named_by_its_size() {
    assert_eq!(open(&position(".../...")).unwrap().0, Setup::size("colouring", "2x3"));
    assert_eq!(open(&Setup::size("colouring", "16")).unwrap().0, Setup::size("colouring", "16x16"));
}

#[test]
fn bad_input_is_refused_with_its_place() {
    let fault = |setup| open(&setup).unwrap_err();
    assert!(fault(position("..\n##")).starts_with("line 2, column 1: row 1 is fully painted"));
    assert!(fault(position(".#./.#.")).starts_with("line 1, column 2: column b is fully painted"));
    assert!(fault(position(".x")).starts_with("line 1, column 2: unknown mark"));
    assert!(fault(Setup::size("colouring", "17x18")).ends_with("limit of 16x255 or 255x16"));
}
