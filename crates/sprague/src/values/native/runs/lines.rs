//! Running sets. A periodic filter splits a run into residue classes, each a stretch of one line
//! through the table. A line keeps the values of its last stretch, so only the cells that enter or
//! leave it cost work.

use std::ops::Range;

use super::site::Divisor;
use super::{Account, Finals, Run, Site};
use crate::budget::{Lease, Meter};
use crate::message::part;
use crate::values::cells::Cell;

/// The lines of one loop. Line r has the cells whose index leaves r modulo `step`.
pub struct Lines {
    step: Divisor,
    /// The indices that each line holds.
    held: Vec<Range<u32>>,
    /// `words` for each line, of which the first `used` may have a value.
    sets: Vec<u64>,
    words: usize,
    used: usize,
    /// Whether each value has a count, so that cells can leave.
    pub slides: bool,
    counts: Vec<u32>,
    /// The last state that had a run. A second run of one state would change the sets of the first.
    state: usize,
    pub has_clashed: bool,
    pub account: Account,
    lease: Lease,
}

impl Lines {
    /// `None` if the indices of the lines would not fit 32 bits.
    pub fn new(site: &Site, volume: usize, meter: &Meter) -> Option<Self> {
        let step = site.period.get() as usize * site.parts[0].stride.unsigned_abs();
        (volume.saturating_add(step) <= u32::MAX as usize).then(|| Self {
            step: Divisor::new(step as u32),
            held: Vec::new(),
            sets: Vec::new(),
            words: 0,
            used: 0,
            slides: false,
            counts: Vec::new(),
            state: 0,
            has_clashed: false,
            account: Account::default(),
            lease: meter.lease(part::the_lines_of_the_grid),
        })
    }

    /// Makes room for values below `bound`, which may empty the lines. False if they would dwarf the table.
    pub fn cover(&mut self, bound: usize, slides: bool, volume: usize, meter: &Meter) -> bool {
        const MOST_BYTES_PER_CELL: u64 = 128;
        // A state may be worked out again after a call has ended.
        self.state = 0;
        if (bound / 64, slides) == (self.words, self.slides) {
            return true;
        }
        (self.held, self.sets, self.counts) = Default::default();
        (self.words, self.slides) = (bound / 64, slides);
        self.lease = meter.lease(part::the_lines_of_the_grid);
        let (lines, counted) = (u64::from(self.step.get()), if slides { bound as u64 } else { 0 });
        let bytes = lines.saturating_mul(8 + bound as u64 / 8 + 4 * counted);
        let most = (volume as u64).saturating_mul(MOST_BYTES_PER_CELL).max(1 << 20);
        let mut fill = || {
            self.held = self.lease.filled(0..0, lines)?;
            self.sets = self.lease.filled(0, lines * self.words as u64)?;
            self.lease.filled(0, lines * counted).map(|counts| self.counts = counts)
        };
        bytes <= most.min(meter.free_memory() / 4) && fill().is_ok()
    }

    /// Makes the lines hold the classes of a run of the state at `index`, and adds their sets to
    /// `sets`. Gives the work, unless the state has had a run already.
    #[inline(always)]
    pub fn hold<T: Cell>(
        &mut self,
        run: &Run,
        site: &Site,
        index: usize,
        cells: Finals<T>,
        sets: &mut Vec<*const u64>,
    ) -> Option<u64> {
        if std::mem::replace(&mut self.state, index) == index {
            self.has_clashed = true;
            return None;
        }
        let (stride, step, mut work) = (site.parts[0].stride as i32, self.step.get(), 0);
        let mut added = 0;
        for (class, turns) in run.classes(site) {
            let (start, length) = (
                (run.starts[0] as u32).wrapping_add_signed(class as i32 * stride),
                turns as u32 * step,
            );
            let low = if stride < 0 { start + step - length } else { start };
            let (line, wanted) = (self.step.divide(low).1 as usize, low..low + length);
            let held = std::mem::replace(&mut self.held[line], wanted.clone());
            if held.start == wanted.start
                && held.end <= wanted.end
                && !self.slides
                && !held.is_empty()
            {
                added += self.add(line, held.end..wanted.end, cells);
            } else {
                work += self.move_ends(line, held, wanted, cells);
            }
            sets.push(self.sets.as_ptr().wrapping_add(line * self.words));
        }
        self.account.turns += run.turns as u64;
        // Cells that only enter a line cost the same whichever way it is kept.
        self.account.work += work;
        #[cfg(all(test, feature = "jit"))]
        super::super::tests::reach(if self.slides { "sliding lines" } else { "lines" });
        Some(work + added + 30)
    }

    #[inline(always)]
    fn add<T: Cell>(&mut self, line: usize, mut indices: Range<u32>, cells: Finals<T>) -> u64 {
        let mut added = 0;
        while !indices.is_empty() {
            let value = cells.get(indices.start as usize);
            self.sets[line * self.words + value / 64] |= 1 << (value % 64);
            self.used = self.used.max(value / 64 + 1);
            (indices.start, added) = (indices.start + self.step.get(), added + 1);
        }
        added
    }

    /// Takes a line from the cells in `held` to those in `wanted`, and gives the work.
    #[inline(never)]
    fn move_ends<T: Cell>(
        &mut self,
        line: usize,
        held: Range<u32>,
        wanted: Range<u32>,
        cells: Finals<T>,
    ) -> u64 {
        let outside = |a: &Range<u32>, b: &Range<u32>| {
            [a.start..a.end.min(b.start), a.start.max(b.end)..a.end]
        };
        let ([below, above], left) = (outside(&wanted, &held), outside(&held, &wanted));
        let work = if self.slides {
            let entered = self.count(line, below, 1, cells) + self.count(line, above, 1, cells);
            2 * left
                .into_iter()
                .fold(entered, |moved, left| moved + self.count(line, left, -1, cells))
        } else if left.iter().all(Range::is_empty) {
            self.add(line, below, cells) + self.add(line, above, cells)
        } else {
            self.sets[line * self.words..][..self.used].fill(0);
            self.add(line, wanted, cells)
        };
        // A line is filled once in any case.
        if held.is_empty() { 0 } else { work }
    }

    #[inline(always)]
    fn count<T: Cell>(
        &mut self,
        line: usize,
        indices: Range<u32>,
        by: i32,
        cells: Finals<T>,
    ) -> u64 {
        let mut moved = 0;
        for value in
            indices.step_by(self.step.get() as usize).map(|index| cells.get(index as usize))
        {
            let count = &mut self.counts[64 * line * self.words + value];
            let (word, place) = (&mut self.sets[line * self.words + value / 64], value % 64);
            *count = count.wrapping_add_signed(by);
            *word = *word & !(1 << place) | u64::from(*count > 0) << place;
            moved += 1;
        }
        moved
    }
}
