use fastrand::Rng;
use perebor_check::bytes::Reader;
use perebor_check::games::squares::{self, Position};
use perebor_check::{Fault, Rules, Setup};

use crate::cases::Watched;
use crate::conform::{Literal, children, compare_moves, conform, whole, written};
use crate::grid::Grid;

type Squares = Watched<squares::Squares>;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sheet {
    pub grid: Grid,
    pub side: usize,
}

impl Literal for Sheet {
    type Rules = Squares;

    fn setup(&self) -> Setup {
        let next = Some(self.side as u32);
        Setup::position("squares", self.grid.text()).with(|options| options.next = next)
    }

    fn children(&self) -> Vec<Self> {
        let (grid, side, columns) = (&self.grid, self.side, self.grid.columns);
        let square =
            |corner| (0..side * side).map(move |cell| corner + cell / side * columns + cell % side);
        grid.free()
            .filter(|corner| {
                corner / columns + side <= grid.rows && corner % columns + side <= columns
            })
            .filter(|&corner| square(corner).all(|cell| grid.is_free(cell)))
            .map(|corner| grid.painted(&square(corner).collect::<Vec<_>>()))
            .map(|grid| Self { grid, side: side + 1 })
            .collect()
    }

    fn encoded_moves(_rules: &Squares, position: &Position) -> Vec<Vec<u8>> {
        position.places().map(|(row, column)| vec![row as u8, column as u8]).collect()
    }
}

#[test]
fn agrees_on_every_small_position() {
    let grids = Grid::all(&[(1, 1), (2, 5), (3, 3), (4, 3)]);
    conform(grids.flat_map(|grid| (1..=4).map(move |side| Sheet { grid: grid.clone(), side })));
}

#[test]
fn agrees_on_random_larger_boards() {
    let mut rng = Rng::with_seed(5);
    conform((0..200).map(|_| {
        let grid = Grid::random(rng.usize(4..=8), rng.usize(4..=9), 94, &mut rng);
        Sheet { grid, side: rng.usize(2..=4) }
    }));
}

#[test]
fn moves_and_finishes_agree_up_to_the_largest_board() {
    let mut rng = Rng::with_seed(6);
    let mut finishes = [0; 2];
    for round in 0..120 {
        let (field, side) =
            if round % 20 == 0 { (40, 37 + round / 20) } else { (12, rng.usize(3..7)) };
        let grid = Grid::random(field, field, if field == 40 { 100 } else { 97 }, &mut rng);
        let sheet = Sheet { grid: grid.placed(40, &mut rng), side };
        let (rules, position) = sheet.start(false);
        let next = sheet.children();
        compare_moves(&sheet, false, &next);
        let expected: Vec<_> = next.iter().map(|child| child.start(false).1).collect();
        assert_eq!(children(&rules, &position), expected);
        finishes[usize::from(rules.has_finish(&position).unwrap())] += 1;
    }
    assert!(finishes.iter().all(|&count| count > 20));
}

#[test]
fn plays_only_corners_and_crops_to_them() {
    let start = |text| {
        Squares::start(&Setup::position("squares", text).with(|options| options.next = Some(2)))
    };
    let (rules, position) = start(".###/#.../#.../#..#").unwrap();
    for illegal in [[0, 0], [2, 2], [3, 1], [1, 65], [255, 1]] {
        assert_eq!(rules.play(&position, &mut Reader::new(&illegal)), Err(Fault::IllegalMove));
    }
    let turned = whole(&[1], |input| rules.same(&position, input));
    assert_eq!(turned, start(".../.../#..").unwrap().1);
    assert_eq!(written(|out| rules.write(&turned, out)), [2, 2, 2, 0x0b]);
}
