//! The steps of colouring that its literal moves do not reach: lemmas, wide boards and families.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use foldhash::HashMap;
use perebor_check::bytes::Reader;
use perebor_check::games::colouring::{
    self, Board, Line, Witness, write_relabelling, write_row_order,
};
use perebor_check::{Goal, Rules, Setup, Statement, Verdict};

use crate::cases::Watched;
use crate::colouring::Painting;
use crate::conform::{Judge, Literal, children, whole, written};
use crate::grid::Grid;

type AnyWidth = Watched<colouring::AnyWidth>;

/// The private cells of each row, and each column's shared mask and private cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Model(Vec<u8>, Vec<(u16, u8)>);

impl Model {
    /// Of a family, the member with so many more untouched columns.
    fn of(board: &Board, more: usize) -> Self {
        let columns = |lines: &[Line]| lines.iter().map(|it| (it.shared, it.private)).collect();
        match board {
            Board::Narrow(it) => {
                Self(it.rows().iter().map(|row| row.private).collect(), columns(it.columns()))
            }
            Board::Wide(it) => {
                let mut model = Self(vec![0; it.rows()], columns(it.columns()));
                let untouched =
                    it.family().map(|height| ((1 << it.rows()) - 1, height - it.rows() as u8));
                model.1.extend(untouched.into_iter().cycle().take(more));
                model
            }
        }
    }

    fn is_legal(&self) -> bool {
        let is_crossed = |row: usize| self.1.iter().any(|column| column.0 >> row & 1 == 1);
        !self.1.contains(&(0, 0)) && (0..self.0.len()).all(|row| self.0[row] > 0 || is_crossed(row))
    }

    fn children(&self) -> Vec<Self> {
        let mut children = Vec::new();
        let mut add = |change: &dyn Fn(&mut Self)| {
            let mut child = self.clone();
            change(&mut child);
            child.1.sort_unstable();
            children.extend(child.is_legal().then_some(child));
        };
        for (index, &(shared, private)) in self.1.iter().enumerate() {
            for row in (0..self.0.len()).filter(|row| shared >> row & 1 == 1) {
                add(&|child| child.1[index].0 ^= 1 << row);
            }
            (private > 0).then(|| add(&|child| child.1[index].1 -= 1));
        }
        for row in (0..self.0.len()).filter(|&row| self.0[row] > 0) {
            add(&|child| child.0[row] -= 1);
        }
        children
    }
}

#[derive(Default)]
struct Values(HashMap<Model, i16>);

impl Values {
    fn of(&mut self, model: &Model) -> i16 {
        if let Some(&value) = self.0.get(model) {
            return value;
        }
        let options = self.options(model);
        let value = (0..).find(|value| !options.contains(value)).unwrap();
        *self.0.entry(model.clone()).or_insert(value)
    }

    fn options(&mut self, model: &Model) -> BTreeSet<i16> {
        model.children().iter().map(|child| self.of(child)).collect()
    }
}

fn open(setup: &Setup) -> (AnyWidth, Board) {
    AnyWidth::start(setup).unwrap()
}

fn rules() -> AnyWidth {
    open(&Setup::size("colouring", "2x2")).0
}

/// A wide position of few columns, which only its bytes can give.
fn wide(rows: u8, height: u8, columns: &[(u16, u8)]) -> Option<Board> {
    let width = usize::from(rows) + 4;
    let fields = columns
        .iter()
        .rev()
        .map(|&(shared, private)| u128::from(private) << rows | u128::from(shared));
    let bits = fields.fold(0, |bits, field| bits << width | field).to_le_bytes();
    let packed = &bits[..(columns.len() * width).div_ceil(8)];
    rules()
        .read(&mut Reader::new(&[&[0, 0, rows, height, columns.len() as u8], packed].concat()))
        .ok()
}

/// The one goal at which the witness is taken, if any. It must prove no win.
fn value_by(board: &Board, witness: &[u8]) -> Option<i16> {
    let proves = |goal, verdict| {
        let statement = Statement { position: board.clone(), goal: Goal(goal), verdict };
        rules().lemma(&statement, &mut Reader::new(witness)).is_ok_and(|left| left.is_empty())
    };
    assert!((0..3).all(|goal| !proves(goal, Verdict::Won)));
    let goals: Vec<_> = (0..3).filter(|&goal| proves(goal, Verdict::Lost)).collect();
    assert!(goals.len() < 2);
    goals.first().copied()
}

fn orders(count: usize) -> Vec<Vec<u8>> {
    let Some(last) = count.checked_sub(1) else { return vec![Vec::new()] };
    let with_last = |order: &[u8], at| [&order[..at], &[last as u8], &order[at..]].concat();
    orders(last)
        .iter()
        .flat_map(|order| (0..count).map(|at| with_last(order, at)).collect::<Vec<_>>())
        .collect()
}

#[test]
fn the_usual_winner_wins_wherever_the_lemma_says_so() {
    let (mut rng, mut values, mut accepted) = (Rng::with_seed(4), Values::default(), [0; 4]);
    for _ in 0..6000 {
        let rows = rng.u8(1..=3);
        let all = (1 << rows) - 1;
        let mut column = |_| (if rng.bool() { all } else { rng.u16(..=all) }, rng.u8(..5) / 3);
        let columns: Vec<_> = (0..2 * rows).map(&mut column).collect();
        let Some(board) = wide(rows, 0, &columns[..rng.usize(1..=columns.len())]) else { continue };
        if let Some(value) = value_by(&board, &[Witness::FewRows as u8]) {
            assert_eq!(value, values.of(&Model::of(&board, 0)), "{board:?}");
            accepted[usize::from(rows)] += 1;
        }
    }
    assert!(accepted[1..].iter().all(|&count| count > 100), "{accepted:?}");
}

#[test]
fn no_witness_gives_a_narrow_position_a_false_value() {
    let (mut rng, mut values, mut accepted) = (Rng::with_seed(5), Values::default(), [0; 4]);
    let mut grids: Vec<_> = Grid::all(&[(2, 2), (2, 4), (3, 3)]).collect();
    grids.extend((0..400).map(|_| Grid::random(4, 4, 70, &mut rng)));
    for grid in grids {
        let Ok((rules, start)) = AnyWidth::start(&Setup::position("colouring", grid.text())) else {
            continue;
        };
        for board in rules.parts(&start).parts.into_iter().chain([start]) {
            let model = Model::of(&board, 0);
            let mut witnesses =
                vec![(0, vec![Witness::FewRows as u8]), (1, vec![Witness::FewColumns as u8])];
            for transpose in [false, true] {
                for rows in orders(model.0.len()) {
                    witnesses.extend(orders(model.1.len()).iter().map(|columns| {
                        let mut witness = vec![Witness::Pairing as u8];
                        write_relabelling(transpose, &rows, columns, &mut witness);
                        (2 + usize::from(transpose), witness)
                    }));
                }
            }
            for (kind, witness) in witnesses {
                if let Some(value) = value_by(&board, &witness) {
                    assert_eq!(value, values.of(&model), "{board:?} {witness:?}");
                    accepted[kind] += 1;
                }
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 10), "{accepted:?}");
}

#[test]
fn a_pairing_of_rows_is_taken_only_where_the_mover_loses() {
    let (mut rng, mut values, mut accepted) = (Rng::with_seed(6), Values::default(), 0);
    for _ in 0..600 {
        let mut columns = Vec::new();
        for _ in 0..2 {
            let (shared, private) = (rng.u16(..16), rng.u8(..2));
            columns.extend([(shared, private), (shared >> 2 | shared << 2 & 15, private)]);
        }
        columns.truncate(rng.usize(3..6));
        let Some(board) = wide(4, 0, &columns) else { continue };
        for order in orders(4) {
            let mut witness = vec![Witness::Pairing as u8];
            write_row_order(&order, &mut witness);
            if let Some(value) = value_by(&board, &witness) {
                assert_eq!((value, values.of(&Model::of(&board, 0))), (0, 0), "{board:?}");
                assert_eq!(value_by(&wide(4, 5, &columns).unwrap(), &witness), None);
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100);
}

#[test]
fn each_step_of_a_family_holds_of_its_members() {
    let (rules, mut rng, mut values, mut listed) =
        (rules(), Rng::with_seed(7), Values::default(), 0);
    for _ in 0..300 {
        let (rows, private) = (rng.u8(1..=2), rng.u8(..2));
        let (all, height) = ((1 << rows) - 1, rows + private);
        let mut column =
            |_| if rng.bool() { (all, private) } else { (rng.u16(..=all), rng.u8(..=private)) };
        let Some(family) = wide(rows, height, &[0; 4].map(&mut column)) else { continue };
        for more in [0, 1, 2].map(|count| count * usize::from(2 - height % 2)) {
            let member = Model::of(&family, more);
            let value = values.of(&member);
            assert!(value_by(&family, &[Witness::FewRows as u8]).is_none_or(|it| it == value));
            let sum = rules.parts(&family);
            let parts = sum.parts.iter().map(|part| values.of(&Model::of(part, more)));
            assert_eq!(parts.fold(sum.heap as i16, |all, one| all ^ one), value, "{family:?}");
            if rules.moves(&family, &mut |_, _| ControlFlow::Continue(())).is_continue() {
                let next = children(&rules, &family);
                let options = next.iter().map(|child| values.of(&Model::of(child, more))).collect();
                assert_eq!(values.options(&member), options, "{family:?}");
                listed += 1;
            } else {
                assert_eq!(rules.is_over(&family), Ok(false));
            }
            assert_eq!(rules.has_finish(&family), Ok(false));
        }
    }
    assert!(listed > 100);
}

#[test]
fn misere_play_has_no_lemma_and_no_family() {
    let misere = |size| Setup::size("colouring", size).with(|options| options.misere = true);
    assert!(AnyWidth::start(&misere("2x4,6,...")).is_err());
    for size in ["2x4", "2x20"] {
        let (rules, position) = open(&misere(size));
        assert_eq!(value_by(&position, &[Witness::FewRows as u8]), Some(0));
        let statement = Statement { position, goal: Goal(0), verdict: Verdict::Lost };
        assert!(rules.lemma(&statement, &mut Reader::new(&[Witness::FewRows as u8])).is_err());
    }
    let (normal, family) = open(&Setup::size("colouring", "2x4,6,..."));
    let bytes = written(|out| normal.write(&family, out));
    assert_eq!(whole(&bytes, |input| normal.read(input)), family);
    assert!(open(&misere("2x4")).0.read(&mut Reader::new(&bytes)).is_err());
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct WidePainting(pub Painting);

impl Literal for WidePainting {
    type Rules = AnyWidth;

    fn setup(&self) -> Setup {
        self.0.setup()
    }

    fn children(&self) -> Vec<Self> {
        self.0.children().into_iter().map(Self).collect()
    }

    fn witness(board: &Board, rng: &mut Rng) -> Vec<u8> {
        match board {
            Board::Narrow(position) => Painting::witness(position, rng),
            Board::Wide(wide) => {
                let mut order: Vec<_> = (0..wide.rows() as u8).collect();
                rng.shuffle(&mut order);
                written(|out| write_row_order(&order, out))
            }
        }
    }
}

#[test]
fn sparse_wide_and_tall_boards_agree_with_the_literal_rules() {
    let (mut rng, mut judges) = (Rng::with_seed(8), [false, true].map(Judge::new));
    for (rows, columns) in [(4, 40), (17, 4), (3, 18), (16, 20)].repeat(10) {
        // Each of the more numerous lines has one cell, and most of those are in one crossing line.
        let is_free = |cell: usize| {
            let (row, column) = (cell / columns, cell % columns);
            if rows < columns {
                row == column.min(rows - 1)
            } else {
                column == row.min(columns - 1)
            }
        };
        let mut grid = Grid::new(rows, columns, is_free);
        (0..8).for_each(|_| grid.marks[rng.usize(..4.min(rows)) * columns + rng.usize(..4)] = b'.');
        judges.iter_mut().for_each(|judge| judge.compare(&WidePainting(Painting(grid.clone()))));
    }
}
