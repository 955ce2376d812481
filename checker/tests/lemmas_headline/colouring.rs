use fastrand::Rng;
use perebor_check::bytes::Reader;
use perebor_check::games::colouring::{self, Position, write_relabelling};
use perebor_check::{Fault, Rules, Setup};

use crate::cases::Watched;
use crate::conform::{Literal, conform, written};
use crate::grid::Grid;

type Colouring = Watched<colouring::Colouring>;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Painting(pub Grid);

impl Painting {
    fn is_legal(&self) -> bool {
        let Grid { rows, columns, .. } = self.0;
        let is_free = |row, column| self.0.is_free(row * columns + column);
        (0..rows).all(|row| (0..columns).any(|column| is_free(row, column)))
            && (0..columns).all(|column| (0..rows).any(|row| is_free(row, column)))
    }
}

impl Literal for Painting {
    type Rules = Colouring;

    fn setup(&self) -> Setup {
        Setup::position("colouring", self.0.text())
    }

    fn children(&self) -> Vec<Self> {
        self.0.free().map(|cell| Self(self.0.painted(&[cell]))).filter(Self::is_legal).collect()
    }

    fn witness(position: &Position, rng: &mut Rng) -> Vec<u8> {
        let transpose = rng.bool();
        let mut orders = [position.rows(), position.columns()]
            .map(|lines| (0..lines.len() as u8).collect::<Vec<_>>());
        orders.iter_mut().for_each(|order| rng.shuffle(order));
        orders.rotate_left(transpose.into());
        written(|out| write_relabelling(transpose, &orders[0], &orders[1], out))
    }
}

fn start(text: &str) -> (Colouring, Position) {
    Colouring::start(&Setup::position("colouring", text)).unwrap()
}

#[test]
fn agrees_on_every_small_position() {
    let grids = Grid::all(&[(1, 1), (1, 4), (2, 2), (5, 2), (3, 3), (3, 4), (4, 4)]);
    conform(grids.map(Painting).filter(Painting::is_legal));
}

#[test]
fn agrees_on_sparse_larger_boards() {
    let mut rng = Rng::with_seed(2);
    let mut sparse = |side: usize, blanks: usize| {
        let mut grid = Grid::new(side, side, |cell| cell / side == cell % side);
        (0..blanks).for_each(|_| grid.marks[rng.usize(..side * side)] = b'.');
        Painting(grid)
    };
    conform(
        [(6, 7), (8, 6), (16, 4)].repeat(15).into_iter().map(|(side, more)| sparse(side, more)),
    );
}

#[test]
fn refuses_exactly_the_grids_with_a_full_line() {
    for painting in Grid::all(&[(3, 3)]).map(Painting) {
        assert_eq!(Colouring::start(&painting.setup()).is_ok(), painting.is_legal());
    }
}

#[test]
fn a_part_does_not_depend_on_its_board() {
    let (rules, square) = start("../..");
    let sum = rules.parts(&start("..###/..###/##.##/###../###..").1);
    assert_eq!((sum.parts, sum.heap), (vec![square, square], 0));
    assert_eq!(written(|out| rules.write(&square, out)), [0x11, 0x0f]);

    // The top row is safe, so each column that it crosses has a private cell.
    let (rules, position) = start(".../#../#..");
    let [part] = rules.parts(&position).parts[..] else { panic!("one part is left") };
    assert!(part.columns().iter().all(|line| (line.shared, line.private) == (0b11, 1)));
    assert_eq!(written(|out| rules.write(&part, out)), [0x11, 0x4f, 0x01]);
}

#[test]
fn same_applies_exactly_the_permutations() {
    let (rules, position) = start("..#/.#.");
    let same = |transpose, rows: &[u8], columns: &[u8]| {
        let witness = written(|out| write_relabelling(transpose, rows, columns, out));
        rules.same(&position, &mut Reader::new(&witness))
    };
    assert_eq!(same(false, &[1, 0], &[1, 2, 0]), Ok(start("#../.#.").1));
    assert_eq!(same(true, &[2, 0, 1], &[0, 1]), Ok(start("#./../.#").1));
    for (rows, columns) in [([0, 0], [0, 1, 2]), ([0, 2], [0, 1, 2]), ([0, 1], [2, 1, 2])] {
        assert!(matches!(same(false, &rows, &columns), Err(Fault::FalseWitness(_))));
    }
    assert!(rules.same(&position, &mut Reader::new(&[2, 0x10, 0x10, 0x02])).is_err());
}
