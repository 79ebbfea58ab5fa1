//! Holds the engine's answers against the oracle's.

use std::cell::RefCell;
use std::fmt::Debug;

use fastrand::Rng;
use sprague::{Game, Measure, Move, Player, Position, Prefer, SolveOptions, TableOptions};

use crate::naive::{Heap, Mex, Play, Rules, Search};
use crate::random_rules::Sample;

/// `usual`, times the environment variable `SPRAGUE_TEST_ROUNDS`. The build without `jit` is not
/// optimised, and gets a fifth.
pub fn rounds(usual: u64) -> u64 {
    let usual = if cfg!(feature = "jit") { usual } else { usual.div_ceil(5) };
    let factor = std::env::var("SPRAGUE_TEST_ROUNDS");
    usual * factor.map_or(1, |text| text.parse().expect("SPRAGUE_TEST_ROUNDS is a number"))
}

/// The position of the heaps with these given fields.
pub fn position_of(given: &[Heap]) -> Position {
    Position::parse(&format!("{given:?}")).unwrap()
}

/// Up to three tuples, which may be empty.
pub fn several_tuples(rng: &mut Rng) -> Vec<Heap> {
    let count = rng.usize(1..4);
    let tuple = |_| (0..rng.usize(..6 - count)).map(|_| rng.i64(0..4)).collect();
    (0..count).map(tuple).collect()
}

/// One rule, read by both sides. Each check gives `None` where the oracle has no opinion.
pub struct Pair {
    text: String,
    game: Game,
    rules: Rules,
    question: RefCell<String>,
}

/// Says what was asked, whether an assertion failed or the engine panicked.
impl Drop for Pair {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("rule: {}\nasked: {}", self.text, self.question.borrow());
        }
    }
}

/// A move's `heap`, `from`, `to` and `take`.
type Keys = (usize, Heap, Vec<Heap>, Option<i64>);

fn keys(found: &Move) -> Keys {
    let to = found.to.iter().map(|state| state.fields().to_vec()).collect();
    (found.heap, found.from.fields().to_vec(), to, found.take)
}

impl Pair {
    pub fn new(text: &str) -> Self {
        let game = Game::new(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        Self { text: text.to_owned(), game, rules: Rules::read(text), question: RefCell::default() }
    }

    fn ask(&self, question: impl Debug) {
        self.question.replace(format!("{question:?}"));
    }

    fn keys(&self, play: &Play) -> Keys {
        let take = self.rules.has_one_field().then_some(play.amount);
        (play.heap, play.from.clone(), play.to.clone(), take)
    }

    /// The given fields of each heap of a random position.
    pub fn position(&self, rng: &mut Rng, sample: &Sample) -> Vec<Heap> {
        let (heaps, fields) = match self.rules.given() {
            _ if self.rules.is_tuple => (1, rng.usize(1..5)),
            1 => (rng.usize(1..4), 1),
            given => (rng.usize(1..3), given),
        };
        let largest = if rng.u8(..6) == 0 { 2 } else { sample.in_sums };
        let is_invalid = |given: &Heap| {
            self.rules.start(given).is_some_and(|heap| self.rules.is_valid(&heap) == Some(false))
        };
        let mut draw = || -> Heap { (0..fields).map(|_| rng.i64(0..=largest)).collect() };
        // A few heaps stay invalid, and must be refused.
        let redraw = |heap: Heap, draw: &mut dyn FnMut() -> Heap| {
            (0..3).fold(heap, |heap, _| if is_invalid(&heap) { draw() } else { heap })
        };
        (0..heaps).map(|_| redraw(draw(), &mut draw)).collect()
    }

    /// Solves the position with every combination of options.
    pub fn check_solve(&self, given: &[Heap]) -> Option<()> {
        let rules = &self.rules;
        let heaps: Vec<Heap> = given.iter().map(|heap| rules.start(heap)).collect::<Option<_>>()?;
        let position = position_of(given);
        let solve = |options: &SolveOptions| {
            self.ask((given, options));
            self.game.solve(&position, options, &crate::unhurried())
        };
        if heaps.iter().any(|heap| rules.is_in_play(heap) == Some(false)) {
            let error = solve(&SolveOptions::default()).unwrap_err();
            assert_eq!(error.kind(), sprague::ErrorKind::Input);
            return Some(());
        }
        let (mut search, mut mex) = (Search::new(rules), Mex::new(rules));
        let ending = search.ending(&heaps)?;
        let values: Vec<_> = heaps.iter().map(|heap| mex.of(heap)).collect::<Option<_>>()?;
        let sum = values.iter().try_fold(0, |sum, &value| Some(sum ^ value?));
        let grundy = sum.filter(|_| !rules.misere);
        let by_smallest = search.plays(&heaps, Prefer::Smallest)?;
        for prefer in [Prefer::Largest, Prefer::Smallest, Prefer::Fastest] {
            let plays = search.plays(&heaps, prefer)?;
            let mut winning: Vec<Keys> = Vec::new();
            for keys in plays.iter().filter(|play| play.ending.wins).map(|play| self.keys(play)) {
                if !winning.contains(&keys) {
                    winning.push(keys);
                }
            }
            for flags in 0..8 {
                let mut options = SolveOptions::default();
                options.prefer = prefer;
                [options.all, options.length, options.outcome] =
                    [1, 2, 4].map(|bit| flags & bit > 0);
                let found = solve(&options).unwrap();
                assert_eq!(found.limit, None);
                assert_eq!(found.winner == Player::First, ending.wins, "winner");
                if !(options.outcome && found.grundy.is_none()) {
                    assert_eq!(found.grundy, grundy, "nim-sum");
                }
                let moves: Vec<Keys> = found.moves.iter().flatten().map(keys).collect();
                let wanted = if options.all { winning.len() } else { winning.len().min(1) };
                assert_eq!(moves, winning[..wanted], "moves");
                let mut stalls = by_smallest.iter().filter(|_| !ending.wins);
                let stall = found.stall.as_ref().map(keys);
                if options.length {
                    assert_eq!(found.length, Some(ending.length), "length");
                }
                if options.length && stall.is_some() {
                    let is_it = |play: &Play| Some(self.keys(play)) == stall;
                    assert!(
                        stalls.any(|play| play.ending.length == ending.length && is_it(play)),
                        "{stall:?} is not a longest stall"
                    );
                } else {
                    assert_eq!(stall, stalls.next().map(|play| self.keys(play)), "stall");
                }
            }
        }
        Some(())
    }

    /// Makes the table of `first..=last`, with laws and without. A tuple has `items` items.
    pub fn check_table(&self, of: Measure, first: i64, last: i64, items: usize) -> Option<()> {
        self.check_ranges(of, &vec![(first, last); self.width(items)])
    }

    /// The number of given fields, which for a tuple is `items`.
    pub fn width(&self, items: usize) -> usize {
        if self.rules.is_tuple { items } else { self.rules.given() }
    }

    /// The same with the first and the last size of each field.
    pub fn check_ranges(&self, of: Measure, ends: &[(i64, i64)]) -> Option<()> {
        let rules = &self.rules;
        let mut cells: Vec<Heap> = vec![Vec::new()];
        for &(first, last) in ends {
            let longer = |cell: Heap| (first..=last).map(move |size| [&cell[..], &[size]].concat());
            cells = cells.into_iter().flat_map(longer).collect();
        }
        let (mut search, mut mex) = (Search::new(rules), Mex::new(rules));
        let mut expected = Vec::new();
        for given in &cells {
            let heap = rules.start(given)?;
            expected.push(match of {
                _ if !rules.is_in_play(&heap)? => None,
                Measure::Grundy => mex.of(&heap)?,
                Measure::Outcome => Some(search.ending(&[heap])?.wins.into()),
                _ => Some(search.ending(&[heap])?.length),
            });
        }
        for no_pattern in [false, true] {
            let mut options = TableOptions::default();
            (options.of, options.no_pattern) = (Some(of), no_pattern);
            options.items = rules.is_tuple.then_some(ends.len());
            self.ask((ends, &options));
            let ranges =
                Vec::from_iter(ends.iter().map(|&(first, last)| first as u64..=last as u64));
            let table = self.game.table_over(&ranges, &options, &crate::unhurried()).unwrap();
            let lost = cells.iter().zip(&expected).filter(|(_, value)| **value == Some(0));
            assert_eq!(
                table.lost().map(|all| Vec::from_iter(all.map(|state| state.fields().to_vec()))),
                (of != Measure::Length).then(|| lost.map(|(given, _)| given.clone()).collect())
            );
            assert_eq!(table.values().collect::<Vec<_>>(), expected);
            let mut folded = Vec::new();
            table.values().for_each(|value| folded.push(value));
            assert_eq!(folded, expected);
            let total: u128 = expected.iter().flatten().map(|&value| u128::from(value)).sum();
            assert_eq!(table.summary().sum, total);
        }
        Some(())
    }

    pub fn is_misere(&self) -> bool {
        self.rules.misere
    }
}
