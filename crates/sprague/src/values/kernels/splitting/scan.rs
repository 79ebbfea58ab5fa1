//! The options of one heap, by going through its splits.

use super::digits::Digits;
use super::filter::{Filter, Wanted};
use super::vector::Processor;
use super::{VALUES, flag_splits, mex, ones, pack};
use crate::budget::Meter;
use crate::error::Result;
use crate::simd::Level;
use crate::values::cells::Cell;

/// A move that leaves the heap `distance` below, and the heap `part`, which may be empty.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub distance: usize,
    pub part: usize,
}

pub(super) struct Scanner<'a> {
    pub digits: Digits,
    pub processor: Processor,
    pub meter: &'a Meter,
    /// The largest value so far.
    pub max: usize,
    /// A running mean of the latest values.
    typical: usize,
    flags: Vec<u8>,
    hits: [u64; 64],
}

impl<'a> Scanner<'a> {
    /// With fewer splits than this, a filter's last vector could run off the table.
    pub const FEWEST_SPLITS: usize = 128;

    pub fn new(digits: Digits, processor: Processor, meter: &'a Meter) -> Self {
        Self { digits, processor, meter, max: 0, typical: 0, flags: Vec::new(), hits: [0; 64] }
    }

    /// A power of two above the value of every option.
    pub fn size(&self) -> usize {
        (self.max + 1).next_power_of_two().max(2)
    }

    /// The work of filtering 64 splits.
    fn filter_work(&self, width: usize) -> usize {
        match self.processor.level() {
            Level::Avx512 => width,
            Level::Avx2 => 2 * width + self.size().min(VALUES) / 256,
            Level::Portable => 32,
        }
    }

    /// Roughly the work of [`Self::value`].
    pub fn value_work(&self, n: usize, width: usize) -> u64 {
        let filtering = (n / 128 * self.filter_work(width)) as u64;
        self.digits.splits.len() as u64 * (filtering + 50) + 4 * self.max as u64
    }

    /// The value of the heap that comes after `values`.
    pub fn value<T: Cell>(&mut self, values: &[T]) -> Result<u64> {
        let (n, size) = (values.len(), self.size());
        // At first nearly every split has a new value, and filtering would not pay.
        let plain = (4 * self.max / self.digits.splits.len()).max(Self::FEWEST_SPLITS);
        let filters = self.processor.level() > Level::Portable && size <= 1 << 15 && n > 3 * plain;
        let plain = if filters { plain } else { n };
        self.flags.clear();
        self.flags.resize(size.max(64), 0);
        self.flags[0] = self.digits.whole.contains(&n).into();
        for &amount in self.digits.takes.iter().filter(|&&amount| amount < n) {
            self.flags[values[n - amount].into() as usize] = 1;
        }
        for split in &self.digits.splits {
            let (total, last) = split.parts(n);
            self.meter.spend((20 + size / 8 + last.min(plain) / 2) as u64)?;
            flag_splits(values, total, last.min(plain), &mut self.flags);
        }
        if !filters {
            return Ok(self.flags.iter().take_while(|&&flag| flag == 1).count() as u64);
        }
        // Each wanted value costs a hit, so the higher ones are sought only if the lower all turn up.
        let usual = (self.max + 1).div_ceil(64);
        let likely = (self.typical * 7 / 4 / 64 + 1).min(usual);
        // Aligned loads are faster, so the filter starts a little early.
        let first = plain + 1 - values[plain + 1..].as_ptr().addr() % 64 / size_of::<T>();
        let mut start = 0;
        while 64 * start < size {
            let stage = [likely, usual].into_iter().find(|&end| end > start).unwrap_or(size / 64);
            // The last word stays empty, as the filter needs when values go beyond it.
            let end = stage.min(start + VALUES / 64 - 1);
            let (base, mut wanted) = (if size_of::<T>() == 1 { 0 } else { start }, [0; _]);
            for word in start..end {
                wanted[word - base] = !pack(&self.flags[64 * word..][..64]);
            }
            self.strike_splits(values, &mut wanted, 64 * base, first, |_| {})?;
            let least = mex(&wanted.map(|word| !word));
            if least < VALUES {
                self.typical = (15 * self.typical + 64 * base + least) / 16;
                return Ok((64 * base + least) as u64);
            }
            start = end;
        }
        Ok(size as u64)
    }

    /// Takes every option of the heap after `values` out of `wanted`, and reports a move to each.
    /// The heap is too large to be taken whole.
    pub fn strike<T: Cell>(
        &mut self,
        values: &[T],
        wanted: &mut Wanted,
        mut report: impl FnMut(Found),
    ) -> Result<()> {
        for &distance in &self.digits.takes {
            if remove(wanted, values[values.len() - distance].into()) {
                report(Found { distance, part: 0 });
            }
        }
        self.strike_splits(values, wanted, 0, 1, report)
    }

    /// The same for the splits whose smaller part is `first` or more. `wanted` counts from `base`.
    fn strike_splits<T: Cell>(
        &mut self,
        values: &[T],
        wanted: &mut Wanted,
        base: usize,
        mut first: usize,
        mut report: impl FnMut(Found),
    ) -> Result<()> {
        let (n, size, work) =
            (values.len(), self.size().min(VALUES), self.filter_work(size_of::<T>()));
        while first <= n / 2 && wanted.iter().fold(0, |any, word| any | word) != 0 {
            // The filter learns of hits only between stretches, so these start short.
            let stretch = (first / 64).clamp(2, self.hits.len());
            for split in &self.digits.splits {
                let (total, last) = split.parts(n);
                let count = stretch.min((last + 1).saturating_sub(first).div_ceil(64));
                if count == 0 {
                    continue;
                }
                let fronts = values[first..][..64 * count].as_chunks().0;
                let backs = values[total + 1 - first - 64 * count..][..64 * count].as_chunks().0;
                let filter = Filter { fronts, backs, wanted, base, size, hits: &mut self.hits };
                let mut spent = 20 + count * work;
                let mut pending = filter.run(self.processor);
                // One hit from each vector in turn, since a loop for each would be mispredicted.
                while pending != 0 {
                    for index in ones(std::mem::take(&mut pending)) {
                        let hits = &mut self.hits[index];
                        let part = first + 64 * index + hits.trailing_zeros() as usize;
                        *hits &= *hits - 1;
                        pending |= u64::from(*hits != 0) << index;
                        spent += 3;
                        let value = values[part].into() ^ values[total - part].into();
                        let value = value.wrapping_sub(base as u64);
                        if part <= last && value < VALUES as u64 && remove(wanted, value) {
                            report(Found { distance: split.amount + part, part });
                        }
                    }
                }
                self.meter.spend(spent as u64)?;
            }
            first += 64 * stretch;
        }
        Ok(())
    }
}

/// Whether `value` was there.
#[inline]
fn remove(wanted: &mut Wanted, value: u64) -> bool {
    let (word, bit) = (&mut wanted[value as usize / 64], 1 << (value % 64));
    let was_there = *word & bit != 0;
    *word &= !bit;
    was_there
}
