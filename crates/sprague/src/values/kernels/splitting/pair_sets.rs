//! Games with three heaps left or with endless amounts, from the set of values of two heaps of
//! each total. It takes quadratic time where listing the moves would take cubic or worse.

use std::collections::VecDeque;

use super::triples::{Completing, Hints, SetsByTotal};
use super::{flag_splits, mex, pack};
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::message::{part, say};
use crate::shape::{Breaking, Spans};
use crate::simd::Level;
use crate::values::kernels::Kernel;
use crate::values::vector::Processor;
use crate::values::{Column, Grid};

/// The values of two heaps of one total.
struct Pairs {
    set: Box<[u64]>,
    /// Whether 0 is among them only because of equal halves.
    needs_halves: bool,
}

pub(super) struct PairSets<'a> {
    game: &'a Breaking,
    meter: &'a Meter,
    processor: Processor,
    values: Vec<u32>,
    /// A power of two above every value.
    size: usize,
    /// How many totals have had their sets worked out.
    prepared: usize,
    /// By total, latest first. Only `kept` of them are held.
    pairs: VecDeque<Pairs>,
    kept: usize,
    /// The values of two heaps of every total, if amounts that end leave three heaps.
    exactly: SetsByTotal,
    /// The same for two heaps of at most that total, if endless amounts leave three.
    at_most: SetsByTotal,
    hints: Hints,
    /// The options of one or two heaps that endless amounts give. They are never lost again.
    lasting: Vec<u64>,
    options: Vec<u64>,
    flags: Vec<u8>,
    /// The bytes of the sets that are held.
    held: usize,
    lease: Lease,
}

/// The spans that end, and the start of the one that does not.
fn divide(spans: &Spans) -> (&[(i64, i64)], Option<i64>) {
    match spans.as_slice() {
        [finite @ .., (first, i64::MAX)] => (finite, Some(*first)),
        finite => (finite, None),
    }
}

/// What may be left of heap `n` after an amount in `spans`.
fn totals(spans: &[(i64, i64)], n: usize) -> impl Iterator<Item = usize> {
    let n = n as i64;
    let reachable = spans.iter().take_while(move |span| span.0 < n);
    reachable.flat_map(move |&(first, last)| (n - last).max(1) as usize..=(n - first) as usize)
}

/// The most that may be left of heap `n` after an amount in the endless span, if anything.
fn endless_total(spans: &Spans, n: usize) -> Option<usize> {
    divide(spans).1.filter(|&first| first < n as i64).map(|first| n - first as usize)
}

fn insert(set: &mut [u64], value: u32) {
    set[value as usize / 64] |= 1 << (value % 64);
}

fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

impl Pairs {
    fn add_to(&self, set: &mut [u64], unequal: bool) {
        let before = set[0];
        unite(set, &self.set);
        if unequal && self.needs_halves {
            set[0] &= before | !1;
        }
    }
}

impl<'a> PairSets<'a> {
    pub fn new(game: &'a Breaking, level: Level, meter: &'a Meter) -> Self {
        let reach = |spans: &Spans| {
            let farthest = spans.as_slice().last();
            farthest.map_or(0, |&(first, last)| if last == i64::MAX { first } else { last })
        };
        let reach = reach(&game.leaves[2]).max(reach(&game.unequal));
        Self {
            game,
            meter,
            processor: Processor::new(level),
            values: Vec::new(),
            size: 64,
            prepared: 0,
            pairs: VecDeque::new(),
            kept: usize::try_from(reach + 1).unwrap_or(usize::MAX),
            exactly: SetsByTotal::default(),
            at_most: SetsByTotal::default(),
            hints: Hints::default(),
            lasting: Vec::new(),
            options: Vec::new(),
            flags: Vec::new(),
            held: 0,
            lease: meter.lease(part::the_values_of_splits),
        }
    }

    /// Brings the sets up to the next heap. It fails before it changes any.
    fn prepare(&mut self) -> Result<()> {
        let (n, words) = (self.values.len(), self.size / 64);
        self.meter.spend((50 + n / 4 + self.size / 4) as u64)?;
        let sets = self.held + self.exactly.bytes + self.at_most.bytes;
        self.lease.cover(sets + 8 * n + 2 * self.size + words * Hints::BYTES_PER_WORD)?;
        self.flags.clear();
        self.flags.resize(self.size, 0);
        flag_splits(&self.values, n, n.saturating_sub(1) / 2, &mut self.flags);
        let needs_halves = n > 0 && n.is_multiple_of(2) && self.flags[0] == 0;
        self.flags[0] |= u8::from(needs_halves);
        let mut set: Vec<u64> = self.flags.chunks(64).map(pack).collect();
        set.truncate(set.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        let (finite, endless) = divide(&self.game.leaves[3]);
        if !finite.is_empty() {
            self.exactly.push(&set, false);
        }
        if endless.is_some() {
            self.at_most.push(&set, true);
        }
        self.held += bytes(&set);
        self.pairs.push_front(Pairs { set: set.into(), needs_halves });
        if self.pairs.len() > self.kept {
            self.held -= self.pairs.pop_back().map_or(0, |old| bytes(&old.set));
        }
        self.lasting.resize(words, 0);
        if let Some(rest) = endless_total(&self.game.leaves[1], n) {
            insert(&mut self.lasting, self.values[rest]);
        }
        for (spans, unequal) in [(&self.game.leaves[2], false), (&self.game.unequal, true)] {
            if let Some(total) = endless_total(spans, n) {
                self.pairs[n - total].add_to(&mut self.lasting, unequal);
            }
        }
        Ok(())
    }

    /// The value of the next heap, for which the sets are prepared.
    fn value(&mut self) -> Result<u64> {
        let (n, [whole, takes, halves, thirds]) = (self.values.len(), &self.game.leaves);
        self.options.clone_from(&self.lasting);
        let is_whole = |&(first, last): &(i64, i64)| (first..=last).contains(&(n as i64));
        self.options[0] |= u64::from(whole.as_slice().iter().any(is_whole));
        let mut work = whole.as_slice().len();
        for rest in totals(divide(takes).0, n) {
            insert(&mut self.options, self.values[rest]);
            work += 1;
        }
        self.meter.spend(work as u64)?;
        for (spans, unequal) in [(halves, false), (&self.game.unequal, true)] {
            for total in totals(divide(spans).0, n) {
                self.meter.spend(4 + self.size as u64 / 256)?;
                self.pairs[n - total].add_to(&mut self.options, unequal);
            }
        }
        let endless = endless_total(thirds, n).map(|total| (total, &self.at_most));
        let finite = totals(divide(thirds).0, n).map(|total| (total, &self.exactly));
        let sources: Vec<_> = endless.into_iter().chain(finite).collect();
        self.meter.spend(sources.len() as u64)?;
        for (index, word) in self.options.iter_mut().enumerate() {
            if *word != u64::MAX {
                *word = self.processor.run(Completing {
                    index,
                    found: *word,
                    sources: &sources,
                    values: &self.values,
                    hints: &mut self.hints,
                    meter: self.meter,
                })?;
                if *word != u64::MAX {
                    break;
                }
            }
        }
        Ok(mex(&self.options) as u64)
    }
}

/// What a set costs to hold.
fn bytes(set: &[u64]) -> usize {
    64 + size_of_val(set)
}

impl Kernel for PairSets<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        for n in self.values.len()..grid.len() {
            self.meter.set_progress("heaps", n as u64, Some(grid.volume()));
            if self.prepared == n {
                self.prepare()?;
                self.prepared += 1;
            }
            if n == column.cells.len() {
                column.push(self.value()?)?;
            }
            let value = u32::try_from(column.cells.get(n)).ok().filter(|&value| value < 1 << 30);
            let value = value.ok_or_else(|| Error::fixed_limit(say::value_too_large()))?;
            self.size = self.size.max((value as usize + 1).next_power_of_two());
            self.values.push(value);
        }
        Ok(())
    }
}
