//! Outcomes and lengths of whole positions, for which the values of single heaps are not enough.

use std::ops::Range;

use super::cells::UNKNOWN;
use super::moves::{HeapMoves, Listing, Moves, push_state};
use super::search::Search;
use super::store::Hashed;
use super::valuation::Valuation;
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::{part, say};
use crate::rule::{Choice, Options, Rule};

/// A heap's number in [`SumMoves::heaps`], and how many copies of it there are.
type Copies = (i64, i64);

pub(crate) struct SumValues<'a> {
    search: Search<'a, SumMoves<'a>>,
}

impl<'a> SumValues<'a> {
    pub fn new(rule: &'a Rule, measure: Measure, meter: &'a Meter) -> Self {
        Self { search: Search::new(SumMoves::new(rule, meter), measure, rule.misere, meter) }
    }

    /// For misère play, with cells that `valuation` defines.
    pub fn with_valuation(rule: &'a Rule, valuation: &'a dyn Valuation, meter: &'a Meter) -> Self {
        let mut values = Self::new(rule, Measure::Genus, meter);
        values.search.valuation = Some(valuation);
        values
    }

    /// The cell of the position that has so many copies of each state. A negative count takes
    /// copies away.
    pub fn value<'s>(&mut self, heaps: impl Iterator<Item = (&'s [i64], i64)>) -> Result<u64> {
        let position = self.search.moves.position(heaps)?;
        self.search.value(&position)
    }
}

struct KnownHeap {
    record: u32,
    size: i64,
    /// Once listed: its range in [`SumMoves::options`], and whether one reaches the goal.
    options: Option<(Range<usize>, bool)>,
}

/// A position is the words of its [`Copies`], rising. Heaps without moves are left out.
pub(super) struct SumMoves<'a> {
    heap_moves: HeapMoves<'a>,
    /// For each state, 0 if it has no moves, or else 1 more than its number.
    numbers: Hashed,
    heaps: Vec<KnownHeap>,
    /// Each option is a range in `parts`.
    options: Vec<Range<usize>>,
    parts: Vec<Copies>,
    listed: Options,
    lease: Lease,
}

impl<'a> SumMoves<'a> {
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self {
            heap_moves: HeapMoves::new(rule, meter),
            numbers: Hashed::new(meter),
            heaps: Vec::new(),
            options: Vec::new(),
            parts: Vec::new(),
            listed: Options::new(meter),
            lease: meter.lease(part::the_search),
        }
    }

    /// The position that has so many copies of each state.
    pub fn position<'s>(
        &mut self,
        heaps: impl Iterator<Item = (&'s [i64], i64)>,
    ) -> Result<Vec<i64>> {
        let (mut copies, mut sorted, mut position) = (Vec::new(), Vec::new(), Vec::new());
        for (heap, times) in heaps {
            let heap = self.heap_moves.stored_form(heap, &mut sorted);
            copies.extend(self.number(heap)?.map(|number| (number, times)));
        }
        write_position(&mut copies, &mut position).map(|()| position)
    }

    fn number(&mut self, heap: &[i64]) -> Result<Option<i64>> {
        self.heap_moves.evaluator.meter.spend(50)?;
        let record = self.numbers.intern(heap)?;
        if self.numbers.get(record) == UNKNOWN {
            let is_live = self.heap_moves.evaluator.has_options(heap)?;
            if is_live {
                self.heaps.push(KnownHeap {
                    record,
                    size: self.heap_moves.size(heap),
                    options: None,
                });
            }
            self.numbers.set(record, if is_live { self.heaps.len() as u64 } else { 0 });
        }
        let held = size_of_val(&self.heaps[..])
            + size_of_val(&self.options[..])
            + size_of_val(&self.parts[..]);
        self.lease.cover(held)?;
        Ok(self.numbers.get(record).checked_sub(1).map(|number| number as i64))
    }

    fn options_of(&mut self, number: usize) -> Result<(Range<usize>, bool)> {
        if let Some(known) = &self.heaps[number].options {
            return Ok(known.clone());
        }
        let (mut heap, first) = (Vec::new(), self.options.len());
        self.numbers.read(self.heaps[number].record, &mut heap);
        let mut listed =
            std::mem::replace(&mut self.listed, Options::new(self.heap_moves.evaluator.meter));
        let is_hot = self.heap_moves.list(&heap, None, &mut listed)? == Listing::Hot;
        for choice in listed.iter().filter(|_| !is_hot) {
            self.add_option(choice)?;
        }
        self.listed = listed;
        Ok(self.heaps[number].options.insert((first..self.options.len(), is_hot)).clone())
    }

    fn add_option(&mut self, choice: Choice) -> Result<()> {
        let first = self.parts.len();
        for (part, times) in choice.parts() {
            let number = self.number(part)?;
            self.parts.extend(number.map(|number| (number, times)));
        }
        self.options.push(first..self.parts.len());
        Ok(())
    }
}

impl Moves for SumMoves<'_> {
    fn list(
        &mut self,
        state: &[i64],
        room: Option<usize>,
        options: &mut Options,
    ) -> Result<Listing> {
        options.clear();
        let heaps = state.as_chunks().0.iter().map(|&[number, times]| (number, times));
        for (number, _) in heaps.clone() {
            if self.options_of(number as usize)?.1 {
                return Ok(Listing::Hot);
            }
        }
        let (mut copies, mut next, mut words) = (Vec::new(), Vec::new(), Vec::new());
        for (number, _) in heaps.clone() {
            for option in self.options_of(number as usize)?.0 {
                if room.is_some_and(|room| options.words.len() >= room.saturating_mul(state.len()))
                {
                    return Ok(Listing::Cut);
                }
                self.heap_moves.evaluator.meter.spend(30 + 8 * state.len() as u64)?;
                copies.clear();
                copies.extend(heaps.clone().chain([(number, -1)]));
                copies.extend_from_slice(&self.parts[self.options[option].clone()]);
                write_position(&mut copies, &mut next)?;
                push_state(options, &next, &mut words)?;
            }
        }
        Ok(Listing::Complete)
    }

    fn size(&self, state: &[i64]) -> i64 {
        let sizes = state
            .as_chunks()
            .0
            .iter()
            .map(|&[number, times]| self.heaps[number as usize].size.saturating_mul(times));
        sizes.fold(0, i64::saturating_add)
    }

    fn show(&self, state: &[i64]) -> String {
        let mut heap = Vec::new();
        let show = |&[number, times]: &[i64; 2]| {
            self.numbers.read(self.heaps[number as usize].record, &mut heap);
            let copies = if times > 1 { format!("{times} × ") } else { String::new() };
            copies + &self.heap_moves.show(&heap)
        };
        let shown: Vec<_> = state.as_chunks().0.iter().take(20).map(show).collect();
        shown.join(" + ")
    }
}

fn write_position(copies: &mut [Copies], state: &mut Vec<i64>) -> Result<()> {
    copies.sort_unstable();
    state.clear();
    for same in copies.chunk_by(|a, b| a.0 == b.0) {
        let total = same.iter().try_fold(0i64, |total, (_, times)| total.checked_add(*times));
        match total.ok_or_else(|| Error::fixed_limit(say::too_many_equal_heaps()))? {
            0 => {}
            times => state.extend([same[0].0, times]),
        }
    }
    Ok(())
}
