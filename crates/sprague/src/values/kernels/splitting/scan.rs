//! The options of one heap, by going through its splits.

use super::byte_planes::BytePlanes;
use super::crew::Crew;
use super::digits::Digits;
use super::filter::{Filter, Wanted};
use super::{VALUES, flag_pairs, mex, ones, pack};
use crate::budget::MILLISECOND;
use crate::error::Result;
use crate::simd::Level;
use crate::values::cells::Cell;
use crate::values::vector::Processor;

/// A move that leaves the heap `distance` below, and the heap `part`, which may be empty.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub distance: usize,
    pub part: usize,
}

pub(super) struct Scanner {
    pub digits: Digits,
    pub processor: Processor,
    /// The largest value so far.
    pub max: usize,
    /// A running mean of the latest values.
    typical: usize,
    planes: Option<BytePlanes>,
}

/// The values that a scan has not seen, from `64 * base` to below `64 * end`. It saw all below them.
#[derive(Clone, Default)]
struct Unseen {
    wanted: Wanted,
    base: usize,
    end: usize,
}

impl Unseen {
    fn least(&self) -> Option<u64> {
        let least = mex(&self.wanted.map(|word| !word));
        (least < VALUES).then_some((64 * self.base + least) as u64)
    }

    fn see(&mut self, value: u64) {
        let value = value.wrapping_sub(64 * self.base as u64);
        if value < VALUES as u64 {
            remove(&mut self.wanted, value);
        }
    }
}

impl Scanner {
    /// With fewer splits than this, a filter's last vector could run off the table.
    pub const FEWEST_SPLITS: usize = 128;
    /// The heaps that are scanned at once. The filter starts beyond the splits that join them.
    const BATCH: usize = Self::FEWEST_SPLITS / 2;
    /// Heaps that take less work than this are scanned one by one.
    const WORTH_SHARING: u64 = if cfg!(test) { 1 } else { 600 };

    pub fn new(digits: Digits, processor: Processor) -> Self {
        Self { digits, processor, max: 0, typical: 0, planes: None }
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

    /// Adds some heaps, but none from `end` on. If it stops at a value that is too large for its
    /// type, it returns that value without adding it.
    ///
    /// Any thread may scan a heap's moves to the heaps before the batch. The few moves within the
    /// batch are then made in order.
    pub fn advance<T: Cell>(
        &mut self,
        values: &mut Vec<T>,
        end: usize,
        crew: &mut Crew,
    ) -> Result<Option<u64>> {
        let (start, mut work) = (values.len(), 0);
        if size_of::<T>() == 2 && self.processor.level() == Level::Avx2 {
            BytePlanes::update(&mut self.planes, values, crew.meter);
        }
        let heap_work = self.value_work(start, size_of::<T>());
        if start < 4 * Self::BATCH || heap_work < Self::WORTH_SHARING {
            let value = self.value(values, 0, &mut work);
            let wide = self.add(values, value);
            return crew.spend(work).map(|()| wide);
        }
        // The meter hears of a batch only at its end, so the costliest heaps go in smaller ones.
        let count = (50 * MILLISECOND / heap_work).clamp(2, Self::BATCH as u64) as usize;
        let mut scans: Vec<_> =
            (start..end.min(start + count)).map(|n| (n, Unseen::default(), 0)).collect();
        let scan = |(n, unseen, spent): &mut (usize, Unseen, u64)| {
            let mut work = 0;
            (*unseen, *spent) = (self.unseen(values, *n, 0, &mut work), work);
        };
        crew.share(&mut scans, scan, || ());
        work += scans.iter().map(|scan| scan.2).sum::<u64>();
        let wide = scans.iter_mut().find_map(|(n, unseen, _)| {
            for &amount in self.digits.takes.iter().filter(|&&amount| amount <= *n - start) {
                unseen.see(values[*n - amount].into());
            }
            for (total, _) in self.digits.splits.iter().map(|split| split.parts(*n)) {
                (start..total)
                    .for_each(|b| unseen.see(values[total - b].into() ^ values[b].into()));
            }
            let value = unseen.least().unwrap_or_else(|| self.value(values, unseen.end, &mut work));
            self.add(values, value)
        });
        crew.spend(work).map(|()| wide)
    }

    /// Gives `value` back if it is too large for its type.
    fn add<T: Cell>(&mut self, values: &mut Vec<T>, value: u64) -> Option<u64> {
        if value >= T::FIRST_MARK {
            return Some(value);
        }
        self.max = self.max.max(value as usize);
        self.typical = (15 * self.typical + value as usize) / 16;
        values.push(T::narrow(value));
        None
    }

    /// The value of the heap that comes after `values`, which is `64 * start` or more.
    pub fn value<T: Cell>(&self, values: &[T], start: usize, work: &mut u64) -> u64 {
        self.unseen(values, values.len(), start, work).least().unwrap_or(self.size() as u64)
    }

    /// Seeks the values from `64 * start` on among the moves from heap `n` that stay within
    /// `values`, and stops at the first stretch that lacks one.
    fn unseen<T: Cell>(&self, values: &[T], n: usize, mut start: usize, work: &mut u64) -> Unseen {
        let (known, size) = (values.len(), self.size());
        // At first nearly every split has a new value, and filtering would not pay.
        let plain = (4 * self.max / self.digits.splits.len()).max(Self::FEWEST_SPLITS);
        let filters = self.processor.level() > Level::Portable && size <= 1 << 15 && n > 3 * plain;
        let plain = if filters { plain } else { n };
        let mut flags = vec![0; size.max(64)];
        flags[0] = self.digits.whole.contains(&n).into();
        for &amount in self.digits.takes.iter().filter(|&&amount| n - known < amount && amount < n)
        {
            flags[values[n - amount].into() as usize] = 1;
        }
        for split in &self.digits.splits {
            let (total, last) = split.parts(n);
            let (skipped, last) = (total.saturating_sub(known), last.min(plain));
            *work += (20 + size / 8 + last / 2) as u64;
            if skipped < last {
                flag_pairs(
                    &values[skipped + 1..=last],
                    &values[total - last..total - skipped],
                    &mut flags,
                );
            }
        }
        let unflagged = |word: usize| !pack(&flags[64 * word..][..64]);
        if !filters {
            let words = flags.len() / 64;
            let base = (start..words).find(|&word| unflagged(word) != 0).unwrap_or(words);
            let mut unseen = Unseen { base, end: words.min(base + VALUES / 64), wanted: [0; _] };
            (base..unseen.end).for_each(|word| unseen.wanted[word - base] = unflagged(word));
            return unseen;
        }
        // Each wanted value costs a hit, so the higher ones are sought only if the lower all turn up.
        let usual = (self.max + 1).div_ceil(64);
        let likely = (self.typical * 7 / 4 / 64 + 1).min(usual);
        // Aligned loads are faster, so the filter starts a little early. Large tables start 16 bytes
        // into a page with the usual allocators; the true address would make the work count vary.
        let first = plain + 1 - (16 + (plain + 1) * size_of::<T>()) % 64 / size_of::<T>();
        while 64 * start < size {
            let stage = [likely, usual].into_iter().find(|&end| end > start).unwrap_or(size / 64);
            // The last word stays empty, as the filter needs when values go beyond it.
            let end = stage.min((start & !3) + VALUES / 64 - 1);
            let (base, mut wanted) = (if size_of::<T>() == 1 { 0 } else { start & !3 }, [0; _]);
            for word in start..end {
                wanted[word - base] = unflagged(word);
            }
            *work += self.strike_splits(values, n, &mut wanted, 64 * base, first, |_| {});
            if wanted.iter().any(|&word| word != 0) {
                return Unseen { wanted, base, end };
            }
            start = end;
        }
        Unseen { end: start, ..Unseen::default() }
    }

    /// Takes every option of the heap after `values` out of `wanted`, and reports a move to each.
    /// The heap is too large to be taken whole. Gives the work.
    pub fn strike<T: Cell>(
        &self,
        values: &[T],
        wanted: &mut Wanted,
        mut report: impl FnMut(Found),
    ) -> u64 {
        for &distance in &self.digits.takes {
            if remove(wanted, values[values.len() - distance].into()) {
                report(Found { distance, part: 0 });
            }
        }
        self.strike_splits(values, values.len(), wanted, 0, 1, report)
    }

    /// The same for the splits of heap `n` whose smaller part is `first` or more. `wanted` counts from `base`.
    fn strike_splits<T: Cell>(
        &self,
        values: &[T],
        n: usize,
        wanted: &mut Wanted,
        base: usize,
        mut first: usize,
        mut report: impl FnMut(Found),
    ) -> u64 {
        let (size, work) = (self.size().min(VALUES), self.filter_work(size_of::<T>()));
        let (mut hits, mut spent) = ([0; 64], 0);
        while first <= n / 2 && wanted.iter().fold(0, |any, word| any | word) != 0 {
            // The filter learns of hits only between stretches, so these start short.
            let stretch = (first / 64).clamp(2, hits.len());
            for split in &self.digits.splits {
                let (total, last) = split.parts(n);
                let count = stretch.min((last + 1).saturating_sub(first).div_ceil(64));
                if count == 0 {
                    continue;
                }
                let fronts = values[first..][..64 * count].as_chunks().0;
                let backs = values[total + 1 - first - 64 * count..][..64 * count].as_chunks().0;
                let planes = self
                    .planes
                    .as_ref()
                    .and_then(|planes| planes.stretches(values.len(), first, total - first, count));
                let filter = Filter { fronts, backs, planes, wanted, base, size, hits: &mut hits };
                spent += 20 + count * work;
                let mut pending = filter.run(self.processor);
                // One hit from each vector in turn, since a loop for each would be mispredicted.
                while pending != 0 {
                    for index in ones(std::mem::take(&mut pending)) {
                        let hits = &mut hits[index];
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
            }
            first += 64 * stretch;
        }
        spent as u64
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
