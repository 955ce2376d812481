use fastrand::Rng;
use perebor_check::bytes::Reader;
use perebor_check::games::board::Direction::{self, Down, Left, Right, Up};
use perebor_check::games::snake::{
    self, Position, colour_bound, degree_bound, path_bound, write_pairing, write_safe_path,
};
use perebor_check::games::symmetry::Symmetry;
use perebor_check::{Fault, Goal, Rules, Scoring, Setup, Statement, Verdict};

use crate::cases::Watched;
use crate::conform::{Judge, Literal, conform, whole, written};
use crate::grid::Grid;

type Snake = Watched<snake::Snake>;

/// The head of the player to move comes first. Both heads are painted in the grid.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Duel {
    pub grid: Grid,
    pub heads: [usize; 2],
}

impl Duel {
    fn all(sizes: &[(usize, usize)]) -> impl Iterator<Item = Self> {
        Grid::all(sizes).flat_map(|grid| {
            let cells = grid.marks.len();
            let pairs = (0..cells * cells).map(move |pair| [pair / cells, pair % cells]);
            pairs.filter_map(move |heads| {
                let is_legal =
                    heads[0] != heads[1] && !heads.iter().any(|&head| grid.is_free(head));
                is_legal.then(|| Self { grid: grid.clone(), heads })
            })
        })
    }

    /// A random small field somewhere on a board of the given side.
    fn random(field: usize, side: usize, rng: &mut Rng) -> Self {
        let grid = Grid::random(field, field, 75, rng).placed(side, rng);
        let mut free: Vec<_> = grid.free().collect();
        rng.shuffle(&mut free);
        Self { grid: grid.painted(&free[..2]), heads: [free[0], free[1]] }
    }

    /// Shows the steps of every path from a head.
    fn paths(&self, head: usize, mut show: impl FnMut(&[usize])) {
        let mut cells = vec![self.heads[head]];
        self.grid.walk(&mut cells, &mut Vec::new(), usize::MAX, &mut |_, ways| show(ways));
    }
}

impl Literal for Duel {
    type Rules = Snake;

    fn setup(&self) -> Setup {
        let mut grid = self.grid.clone();
        (grid.marks[self.heads[0]], grid.marks[self.heads[1]]) = (b'A', b'B');
        Setup::position("snake", grid.text())
    }

    fn children(&self) -> Vec<Self> {
        let [mover, other] = self.heads;
        let step = |(_, cell)| Self { grid: self.grid.painted(&[cell]), heads: [other, cell] };
        self.grid.free_beside(mover).map(step).collect()
    }
}

fn samples() -> impl Iterator<Item = Duel> {
    let mut rng = Rng::with_seed(4);
    let fields = [(4, 4), (5, 5), (4, 15)].repeat(80).into_iter();
    let random = fields.map(move |(field, side)| Duel::random(field, side, &mut rng));
    Duel::all(&[(1, 2), (6, 1), (2, 4), (3, 3), (3, 4)]).chain(random)
}

fn start(text: &str) -> (Snake, Position) {
    Snake::start(&Setup::position("snake", text)).unwrap()
}

fn prove(
    (rules, position): (Snake, Position),
    verdict: Verdict,
    steps: &[Direction],
) -> Result<(), Fault> {
    let witness = written(|out| write_safe_path(steps, out));
    let mut input = Reader::new(&witness);
    let left = rules.lemma(&Statement { position, goal: Goal(0), verdict }, &mut input)?;
    assert!(left.is_empty() && input.rest().is_empty());
    Ok(())
}

#[test]
fn agrees_on_small_positions() {
    conform(samples());
}

#[test]
fn the_bounds_are_never_below_the_longest_path() {
    let (mut blocks_helped, mut degrees_helped, mut rng) = (0, 0, Rng::with_seed(7));
    for duel in samples().chain((0..400).map(|_| Duel::random(6, 6, &mut rng))) {
        let Position { free, mover, .. } = duel.start(false).1;
        let mut longest = 0;
        duel.paths(0, |ways| longest = longest.max(ways.len()));
        let (strong, cheap) = (path_bound(mover, free), colour_bound(mover, free));
        let strongest = degree_bound(mover, free);
        assert!(longest <= strongest && strongest <= strong && strong <= cheap, "{duel:?}");
        degrees_helped += usize::from(strongest < strong);
        blocks_helped += usize::from(strong < cheap);
    }
    assert!(blocks_helped > 1000 && degrees_helped > 10, "{degrees_helped}");
}

#[test]
fn an_accepted_path_names_the_true_winner() {
    let (mut judge, mut accepted) = (Judge::new(false), [0; 2]);
    for duel in samples() {
        let started = duel.start(false);
        let mover_wins = judge.literal_value(Scoring::WinLoss, &duel) == 1;
        for (head, verdict) in [Verdict::Won, Verdict::Lost].into_iter().enumerate() {
            duel.paths(head, |ways| {
                let steps: Vec<_> = ways.iter().map(|&way| Direction::ALL[way]).collect();
                if prove(started, verdict, &steps).is_ok() {
                    assert_eq!(mover_wins, verdict == Verdict::Won, "{duel:?} {steps:?}");
                    accepted[head] += 1;
                }
            });
        }
    }
    assert!(accepted.iter().all(|&count| count > 1000));
}

#[test]
fn refuses_false_paths() {
    let false_witness = |reason| Err(Fault::FalseWitness(reason));
    let (broken, short) = ("the path leaves the free cells", "the path is too short");
    let walled = start("A...#..B");
    assert_eq!(prove(walled, Verdict::Won, &[Right; 3]), Ok(()));
    assert_eq!(prove(walled, Verdict::Won, &[Right; 2]), false_witness(short));
    assert_eq!(prove(walled, Verdict::Lost, &[Left; 2]), false_witness(short));
    for steps in [&[Right; 4][..], &[Right, Right, Left], &[Up], &[Down], &[Left]] {
        assert_eq!(prove(walled, Verdict::Won, steps), false_witness(broken));
    }
    assert_eq!(prove(start("A..#..B"), Verdict::Lost, &[Left; 2]), Ok(()));

    // The mover reaches the middle cell just in time, and the other player just too late.
    let unsafe_path = false_witness("the opponent can reach the path in time");
    assert_eq!(prove(start("A...B"), Verdict::Won, &[Right; 2]), Ok(()));
    assert_eq!(prove(start("A...B"), Verdict::Won, &[Right; 3]), unsafe_path);
    assert_eq!(prove(start("A...B"), Verdict::Lost, &[Left; 2]), unsafe_path);

    let misere = Setup::position("snake", "A...#..B").with(|options| options.misere = true);
    let refusal = prove(Snake::start(&misere).unwrap(), Verdict::Won, &[Right; 3]);
    assert!(matches!(refusal, Err(Fault::NotAllowed(_))));
}

#[test]
fn opens_in_opposite_corners_and_forgets_unreachable_cells() {
    let (rules, opening) = Snake::start(&Setup::size("snake", "2x3")).unwrap();
    assert_eq!(opening, start("..B/A..").1);
    assert_eq!(written(|out| rules.write(&opening, out)), [0x10, 0x02, 0x23, 0x33]);
    let walled = start(".####/##..B/.#A..").1;
    assert_eq!(whole(&[0], |input| rules.same(&walled, input)), opening);
    assert_eq!(whole(&[5], |input| rules.same(&walled, input)), start("B./../.A").1);
    assert!(rules.same(&walled, &mut Reader::new(&[8])).is_err());
    for text in ["A..", "AAB", "A.B/B..", "...", "a.b"] {
        assert!(Snake::start(&Setup::position("snake", text)).is_err(), "{text}");
    }
    assert!(Snake::start(&Setup::size("snake", "1x1")).is_err());
}

fn pair((rules, position): (Snake, Position), verdict: Verdict, turn: usize) -> Result<(), Fault> {
    let witness = written(|out| write_pairing(Symmetry::ALL[turn], out));
    let mut input = Reader::new(&witness);
    let left = rules.lemma(&Statement { position, goal: Goal(0), verdict }, &mut input)?;
    assert!(left.is_empty() && input.rest().is_empty());
    Ok(())
}

#[test]
fn an_accepted_pairing_is_a_true_loss() {
    let (mut judge, mut accepted) = (Judge::new(false), [0; 8]);
    for duel in samples() {
        let started = duel.start(false);
        for turn in (0..8).filter(|&turn| pair(started, Verdict::Lost, turn).is_ok()) {
            assert_eq!(judge.literal_value(Scoring::WinLoss, &duel), 0, "{duel:?} {turn}");
            accepted[turn] += usize::from(!duel.children().is_empty());
        }
    }
    assert_eq!(
        accepted.map(|count| count > 0),
        [false, true, true, true, true, false, false, true]
    );
}

#[test]
fn refuses_false_pairings() {
    // The heads may touch, and cells out of reach need no image.
    assert_eq!(pair(start(".#..AB../.#......"), Verdict::Lost, 1), Ok(()));
    let false_witness = |reason| Err(Fault::FalseWitness(reason));
    let fixed = false_witness("a free cell is its own image");
    assert_eq!(pair(start("A...B"), Verdict::Lost, 1), fixed);
    assert_eq!(pair(start("..B/.../A.."), Verdict::Lost, 3), fixed);
    assert_eq!(pair(start("..B/.#./A.."), Verdict::Lost, 3), Ok(()));
    let unequal = false_witness("the symmetry does not just swap the heads");
    assert_eq!(pair(start("A...#..B"), Verdict::Lost, 1), unequal);
    assert_eq!(pair(start("...B/A..."), Verdict::Lost, 1), unequal);

    let misere = Setup::position("snake", "A..B").with(|options| options.misere = true);
    for (started, verdict) in
        [(Snake::start(&misere).unwrap(), Verdict::Lost), (start("A..B"), Verdict::Won)]
    {
        assert!(matches!(pair(started, verdict, 1), Err(Fault::NotAllowed(_))));
    }
}
