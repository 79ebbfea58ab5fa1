//! Native code against the interpreter, and each of its quick paths against the naive engine.

mod interpreter;
mod searches;
mod sweeps;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use crate::measure::Measure;
use crate::naive::{Heap, Mex, Rules};
use crate::simd::Level;
use crate::values::{GOAL, Grid, HOT};

thread_local! {
    static REACHED: RefCell<BTreeSet<&'static str>> = const { RefCell::new(BTreeSet::new()) };
    static LEVEL: Cell<Option<Level>> = const { Cell::new(None) };
}

/// Notes that this thread took a path.
pub fn reach(path: &'static str) {
    REACHED.with_borrow_mut(|reached| reached.insert(path));
}

/// The instructions that this thread's scans use.
pub fn level() -> Level {
    LEVEL.get().unwrap_or_else(Level::best)
}

fn rounds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

fn states(grid: &Grid) -> Vec<Vec<i64>> {
    let state = |index| {
        let mut state = Vec::new();
        grid.read(index, &mut state);
        state
    };
    (0..grid.len()).map(state).collect()
}

/// Runs `check` on so many seeds, of which at least half must take each of `paths`.
fn on_seeds(usual: u64, paths: &[&str], check: impl Fn(&mut fastrand::Rng)) {
    let mut counts = vec![0; paths.len()];
    for seed in rounds(usual) {
        REACHED.take();
        check(&mut fastrand::Rng::with_seed(seed));
        let reached = REACHED.take();
        counts
            .iter_mut()
            .zip(paths)
            .for_each(|(count, path)| *count += u64::from(reached.contains(path)));
    }
    assert!(counts.iter().all(|count| 2 * count >= rounds(usual).end), "{paths:?} took {counts:?}");
}

/// Cells by the naive engine's lists of options.
struct Oracle<'r> {
    rules: &'r Rules,
    values: Mex<'r>,
    /// Whether the player to move wins, and in how many moves.
    endings: std::collections::HashMap<Heap, (bool, u64)>,
}

impl<'r> Oracle<'r> {
    fn new(rules: &'r Rules) -> Self {
        Self { rules, values: Mex::new(rules), endings: Default::default() }
    }

    /// `None` at a fault or a cycle.
    fn cell(&mut self, heap: &Heap, measure: Measure) -> Option<u64> {
        if !self.rules.is_in_play(heap)? {
            return Some(GOAL);
        }
        Some(match measure {
            Measure::Grundy => self.values.of(heap)?.unwrap_or(HOT),
            Measure::Outcome => self.ending(heap, 0)?.0.into(),
            _ => self.ending(heap, 0)?.1,
        })
    }

    fn ending(&mut self, heap: &Heap, depth: usize) -> Option<(bool, u64)> {
        if let Some(&known) = self.endings.get(heap) {
            return Some(known);
        }
        let mut after = Vec::new();
        for option in self.rules.options(heap).filter(|_| depth < 500)?.iter() {
            after.push(match option.first() {
                _ if self.rules.wins_at_once(option)? => (false, 0),
                Some(heap) => self.ending(heap, depth + 1)?,
                None => (self.rules.misere, 0),
            });
        }
        let fastest =
            after.iter().filter(|(wins, _)| !wins).map(|(_, length)| (true, length + 1)).min();
        let slowest = after.iter().map(|(_, length)| (false, length + 1)).max();
        let ending = fastest.or(slowest).unwrap_or((self.rules.misere, 0));
        Some(*self.endings.entry(heap.clone()).or_insert(ending))
    }
}
