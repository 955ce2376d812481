//! Compares the checker's rules for a game with naive ones.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;

use fastrand::Rng;
use foldhash::HashMap;
use perebor_check::bytes::{Reader, write_number};
use perebor_check::{Rules, Scoring, Setup};

pub type PositionOf<L> = <<L as Literal>::Rules as Rules>::Position;

/// A position under the rules exactly as a player would state them.
pub trait Literal: Clone + Eq + Hash + Debug {
    type Rules: Rules<Position: PartialEq + Debug>;

    fn setup(&self) -> Setup;

    fn children(&self) -> Vec<Self>;

    /// A random true witness for `same`. By default, one of the eight symmetries.
    fn witness(_position: &PositionOf<Self>, rng: &mut Rng) -> Vec<u8> {
        vec![rng.u8(..8)]
    }

    /// The encoding of every move, in the order of `moves`. By default, its index.
    fn encoded_moves(rules: &Self::Rules, position: &PositionOf<Self>) -> Vec<Vec<u8>> {
        let encode = |index| written(|out| write_number(out, index as u64));
        (0..children(rules, position).len()).map(encode).collect()
    }

    fn start(&self, misere: bool) -> (Self::Rules, PositionOf<Self>) {
        Rules::start(&self.setup().with(|options| options.misere = misere)).unwrap()
    }
}

pub fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut out = Vec::new();
    write(&mut out);
    out
}

pub fn children<R: Rules>(rules: &R, position: &R::Position) -> Vec<R::Position> {
    let mut children = Vec::new();
    let listed = rules.moves(position, &mut |child, gain| {
        assert_eq!(gain, 0);
        children.push(child);
        ControlFlow::Continue(())
    });
    assert!(listed.is_continue());
    children
}

/// Runs a reader that must succeed and use all the bytes.
pub fn whole<T, E: Debug>(bytes: &[u8], read: impl FnOnce(&mut Reader) -> Result<T, E>) -> T {
    let mut input = Reader::new(bytes);
    let value = read(&mut input).unwrap();
    assert!(input.rest().is_empty());
    value
}

/// Finds values in two ways, under normal or misere play.
pub struct Judge<L: Literal> {
    misere: bool,
    literal: HashMap<L, u16>,
    reduced: HashMap<Vec<u8>, u16>,
    rng: Rng,
}

impl<L: Literal> Judge<L> {
    pub fn new(misere: bool) -> Self {
        let (literal, reduced) = Default::default();
        Self { misere, literal, reduced, rng: Rng::with_seed(1) }
    }

    pub fn literal_value(&mut self, scoring: Scoring, position: &L) -> u16 {
        if let Some(&value) = self.literal.get(position) {
            return value;
        }
        let options = self.literal_options(scoring, &position.children());
        let value = value_of(scoring, &options, self.misere.into());
        self.literal.insert(position.clone(), value);
        value
    }

    fn literal_options(&mut self, scoring: Scoring, children: &[L]) -> BTreeSet<u16> {
        children.iter().map(|child| self.literal_value(scoring, child)).collect()
    }

    /// The value through a random use of `same`, then `parts`, then `moves`.
    fn reduced_value(&mut self, rules: &L::Rules, position: &PositionOf<L>) -> u16 {
        let key = written(|out| rules.write(position, out));
        assert_eq!(whole(&key, |input| rules.read(input)), *position);
        if let Some(&value) = self.reduced.get(&key) {
            return value;
        }
        let twin = whole(&L::witness(position, &mut self.rng), |input| rules.same(position, input));
        let sum = rules.parts(&twin);
        assert!(!self.misere || (sum.parts == [twin] && sum.heap == 0));
        let value = sum.parts.iter().fold(sum.heap, |value, part| {
            let options = self.reduced_options(rules, part);
            value ^ value_of(rules.scoring(), &options, rules.end_value(part))
        });
        self.reduced.insert(key, value);
        value
    }

    fn reduced_options(&mut self, rules: &L::Rules, position: &PositionOf<L>) -> BTreeSet<u16> {
        children(rules, position).iter().map(|child| self.reduced_value(rules, child)).collect()
    }

    pub fn compare(&mut self, literal: &L) {
        let (rules, position) = literal.start(self.misere);
        let (scoring, next) = (rules.scoring(), literal.children());
        let context = (literal, self.misere);
        let value = self.literal_value(scoring, literal);
        assert_eq!(self.reduced_value(&rules, &position), value, "{context:?}");
        let options = self.literal_options(scoring, &next);
        assert_eq!(self.reduced_options(&rules, &position), options, "{context:?}");
        compare_moves(literal, self.misere, &next);
    }
}

/// Checks all that needs no value: the end of the game, finishes and the encoding of moves.
pub fn compare_moves<L: Literal>(literal: &L, misere: bool, next: &[L]) {
    let (rules, position) = literal.start(misere);
    let has_finish = !misere && next.iter().any(|child| child.children().is_empty());
    assert_eq!(rules.has_finish(&position), Ok(has_finish), "{literal:?}");
    assert_eq!(rules.is_over(&position), Ok(next.is_empty()), "{literal:?}");
    let play = |bytes: &Vec<u8>| whole(bytes, |input| rules.play(&position, input)).0;
    let played: Vec<_> = L::encoded_moves(&rules, &position).iter().map(play).collect();
    assert_eq!(played, children(&rules, &position), "{literal:?}");
}

fn value_of(scoring: Scoring, options: &BTreeSet<u16>, end_value: i16) -> u16 {
    match scoring {
        _ if options.is_empty() => end_value as u16,
        Scoring::Grundy => (0..).find(|value| !options.contains(value)).unwrap(),
        _ => options.contains(&0).into(),
    }
}

/// Compares the two sets of rules on every given position, under normal and misere play.
pub fn conform<L: Literal>(positions: impl IntoIterator<Item = L>) {
    let mut judges = [Judge::new(false), Judge::new(true)];
    for position in positions {
        judges.iter_mut().for_each(|judge| judge.compare(&position));
    }
    assert!(judges[0].literal.values().any(|&value| value > 0));
}
