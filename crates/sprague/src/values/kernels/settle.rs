//! From the cells of a state's options to its own cell, for every measure.

use super::Task;
use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::measure::Measure;
use crate::message::part;
use crate::values::{Column, UNKNOWN};

/// All that an outcome or a length needs to know of a set of options.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    /// The least cell of a lost option, or `u64::MAX`.
    pub least_lost: u64,
    /// One more than the greatest cell, or 0.
    pub past_greatest: u64,
}

impl Summary {
    pub const EMPTY: Self = Self { least_lost: u64::MAX, past_greatest: 0 };

    #[inline]
    pub fn of(cell: u64, task: &Task) -> Self {
        let least_lost = if task.is_lost(cell) { cell } else { u64::MAX };
        Self { least_lost, past_greatest: cell + 1 }
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            least_lost: self.least_lost.min(other.least_lost),
            past_greatest: self.past_greatest.max(other.past_greatest),
        }
    }

    #[inline]
    pub fn cell(self, task: &Task) -> u64 {
        let can_win = self.least_lost < u64::MAX;
        match task.measure {
            Measure::Length if can_win => self.least_lost + 1,
            Measure::Length | Measure::Genus => self.past_greatest,
            _ => (can_win | (task.rule.misere & (self.past_greatest == 0))).into(),
        }
    }
}

impl Task<'_> {
    /// Whether this outcome or length is that of a lost state.
    #[inline]
    pub(super) fn is_lost(&self, cell: u64) -> bool {
        (cell % 2 == 1) == (self.rule.misere & (self.measure == Measure::Length))
    }
}

/// Settles states whose options are listed one by one.
pub(super) struct Settler<'a> {
    task: Task<'a>,
    seen: Vec<bool>,
    lease: Lease,
}

impl<'a> Settler<'a> {
    pub fn new(task: Task<'a>) -> Self {
        Self { task, seen: Vec::new(), lease: task.meter.lease(part::the_options_of_a_heap) }
    }

    /// The cell of a state that has these options, of which there are at most `count`.
    #[inline(always)]
    pub fn cell(&mut self, count: usize, options: impl Iterator<Item = u64>) -> Result<u64> {
        let task = &self.task;
        if task.measure != Measure::Grundy {
            let summaries = options.map(|cell| Summary::of(cell, task));
            return Ok(summaries.fold(Summary::EMPTY, Summary::with).cell(task));
        }
        if count < 64 {
            let seen = options.fold(0u64, |seen, cell| seen | 1 << cell.min(63));
            return Ok(seen.trailing_ones().into());
        }
        self.lease.cover(2 * count)?;
        self.seen.clear();
        self.seen.resize(count + 1, false);
        let seen = &mut self.seen[..];
        options.for_each(|cell| seen[cell.min(count as u64) as usize] = true);
        Ok(seen.iter().position(|&seen| !seen).unwrap_or(count) as u64)
    }
}

/// Leaves the cells up to `end` to the search, which reports a fault only where it matters.
pub(super) fn leave_to_search(column: &mut Column, end: usize, meter: &Meter) -> Result<()> {
    (column.cells.len()..end).try_for_each(|_| column.push(UNKNOWN).and_then(|()| meter.spend(2)))
}
