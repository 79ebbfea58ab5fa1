//! A changing multiset of options' cells, which always knows the cell that they give.

use super::Task;
use super::settle::Summary;
use crate::budget::Lease;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::part;

pub(super) struct Tally<'a> {
    task: Task<'a>,
    counts: Vec<u64>,
    /// For Grundy values, the absent cells. Otherwise the cells of lost options.
    wanted: BitTree,
    /// For other measures, every cell that is present.
    present: BitTree,
    lease: Lease,
}

impl<'a> Tally<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let (wanted, present) = Default::default();
        Self {
            task,
            counts: Vec::new(),
            wanted,
            present,
            lease: task.meter.lease(part::the_windows_values),
        }
    }

    /// Makes room for options with this cell, and for the mex of any options.
    #[inline]
    pub fn admit(&mut self, cell: u64) -> Result<()> {
        if cell + 1 < self.counts.len() as u64 { Ok(()) } else { self.grow(cell + cell / 2 + 64) }
    }

    #[cold]
    fn grow(&mut self, len: u64) -> Result<()> {
        self.lease.resize(len * 8 + len / 2)?;
        self.lease.allocate(&mut self.counts, len)?;
        self.counts.resize(len as usize, 0);
        (self.wanted, self.present) = (BitTree::new(len as usize), BitTree::new(len as usize));
        (0..len).for_each(|cell| self.note(cell, self.counts[cell as usize] > 0));
        Ok(())
    }

    #[inline]
    pub fn add(&mut self, cell: u64) {
        self.counts[cell as usize] += 1;
        if self.counts[cell as usize] == 1 {
            self.note(cell, true);
        }
    }

    #[inline]
    pub fn remove(&mut self, cell: u64) {
        self.counts[cell as usize] -= 1;
        if self.counts[cell as usize] == 0 {
            self.note(cell, false);
        }
    }

    #[inline]
    fn note(&mut self, cell: u64, is_present: bool) {
        if self.task.measure == Measure::Grundy {
            return self.wanted.set(cell as usize, !is_present);
        }
        self.present.set(cell as usize, is_present);
        self.wanted.set(cell as usize, is_present && self.task.is_lost(cell));
    }

    #[inline]
    pub fn cell(&self) -> u64 {
        let least = self.wanted.find(u64::trailing_zeros).unwrap_or(u64::MAX);
        if self.task.measure == Measure::Grundy {
            return least;
        }
        let past_greatest = self.present.find(u64::ilog2).map_or(0, |cell| cell + 1);
        Summary { least_lost: least, past_greatest }.cell(&self.task)
    }
}

/// A set of numbers. Each level has a bit for every word of the one before that is not empty.
#[derive(Default)]
struct BitTree(Vec<Vec<u64>>);

impl BitTree {
    fn new(len: usize) -> Self {
        let above = |&words: &usize| (words > 1).then(|| words.div_ceil(64));
        Self(
            std::iter::successors(Some(len.div_ceil(64)), above)
                .map(|words| vec![0; words])
                .collect(),
        )
    }

    #[inline]
    fn set(&mut self, mut number: usize, is_member: bool) {
        for level in &mut self.0 {
            let (word, bit) = (&mut level[number / 64], 1 << (number % 64));
            let was_empty = *word == 0;
            *word = if is_member { *word | bit } else { *word & !bit };
            if was_empty == (*word == 0) {
                break;
            }
            number /= 64;
        }
    }

    /// The member that is reached by taking the bit `choose` of a word at each level.
    #[inline]
    fn find(&self, choose: impl Fn(u64) -> u32) -> Option<u64> {
        self.0.iter().rev().try_fold(0, |index, level| {
            let word = level[index as usize];
            (word != 0).then(|| 64 * index + u64::from(choose(word)))
        })
    }
}
