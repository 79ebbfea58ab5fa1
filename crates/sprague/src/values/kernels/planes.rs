//! A subtraction game one value at a time.
//!
//! The plane of a value has a bit for each heap that has the value. A heap that has no smaller
//! value has this one unless it can reach the plane, so the plane, shifted by every amount and
//! ORed, settles a block of heaps at once. Outcomes need only the plane of 0.

use super::Task;
use crate::budget::Lease;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::part;
use crate::simd::Level;
use crate::values::Column;
use crate::values::compiled_for::compiled_for;

/// The words that are ORed for one amount: a block, and the word before it for the last shift.
const READ: usize = 64;
const WORDS: usize = READ - 1;
const BLOCK: usize = 64 * WORDS;
/// Empty bytes before a plane, for the reads that start below heap 0.
const MARGIN: usize = 8 * READ + 8;
/// With more planes than this, looking at each option is faster.
const MOST_VALUES: u64 = 1 << 10;

/// Amounts are taken this many at a time, so that the part of the plane they read stays in cache.
const TILE: usize = 1 << 17;

type Block = [u64; WORDS];

/// An amount that only heaps from some larger size on may lose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Late {
    pub from: usize,
    pub amount: usize,
}

/// Amounts of one tile that leave one remainder mod 8, and so share the last shift by bits.
struct Run {
    remainder: usize,
    /// The whole bytes in each amount, rising, and the first heap of a block that it serves whole.
    shifts: Vec<(usize, usize)>,
}

pub(super) struct Planes<'a> {
    task: Task<'a>,
    level: Level,
    /// Binary digit k of every settled heap's value, from which each plane is made again.
    digits: Vec<Vec<Block>>,
    /// The heaps of this stage that have no value yet.
    open: Vec<Block>,
    plane: Vec<u8>,
    /// The plane's first heap is not below this.
    plane_start: usize,
    /// The amounts, by tile and then by remainder.
    runs: Vec<Run>,
    /// For each remainder mod 8, the amounts within a block, moved up by it and by [`READ`] words.
    near: Vec<[u8; 16 * READ]>,
    /// The same without the amounts that are late in this stage. Of those, the first `due` are in `near`.
    steady: Vec<[u8; 16 * READ]>,
    late: Vec<Late>,
    due: usize,
    /// The stage in hand, and the value and the block that it has got to.
    start: usize,
    end: usize,
    value: u64,
    block: usize,
    lease: Lease,
}

impl<'a> Planes<'a> {
    pub fn new(task: Task<'a>, level: Level) -> Self {
        Self {
            task,
            level,
            digits: Vec::new(),
            open: Vec::new(),
            plane: Vec::new(),
            plane_start: 0,
            runs: Vec::new(),
            near: Vec::new(),
            steady: Vec::new(),
            late: Vec::new(),
            due: 0,
            start: 0,
            end: 0,
            value: 0,
            block: 0,
            lease: task.meter.lease(part::the_bit_planes),
        }
    }

    /// Adds cells, at most up to `end`, given the amounts below it. False if values grow too large.
    pub fn extend(
        &mut self,
        column: &mut Column,
        end: usize,
        total: usize,
        amounts: (&[usize], &[Late]),
    ) -> Result<bool> {
        let meter = self.task.meter;
        if column.cells.len() >= self.end {
            self.begin_stage(column, end, amounts)?;
        }
        meter.set_progress("heaps", self.start as u64, Some(total as u64));
        if !compiled_for(
            self.level,
            #[inline(always)]
            || self.settle_stage(),
        )? {
            return Ok(false);
        }
        while let heap = column.cells.len()
            && heap < self.end.min(end)
        {
            let mut cells = [0u16; 64];
            for (place, digit) in self.digits.iter().enumerate() {
                let word = digit.as_flattened()[heap / 64];
                (0..)
                    .zip(&mut cells)
                    .for_each(|(bit, cell)| *cell |= ((word >> bit & 1) as u16) << place);
            }
            let count = (64 - heap % 64).min(self.end.min(end) - heap);
            cells[heap % 64..][..count].iter().try_for_each(|&cell| column.push(cell.into()))?;
            meter.spend(200)?;
        }
        Ok(true)
    }

    #[inline(always)]
    fn settle_stage(&mut self) -> Result<bool> {
        loop {
            self.settle_plane()?;
            let open = self.open.as_flattened_mut();
            if self.task.measure == Measure::Outcome {
                let won = self.digits[0].as_flattened_mut();
                won.iter_mut().zip(&mut *open).for_each(|(won, open)| *won |= std::mem::take(open));
            }
            if open[self.start / 64..].iter().all(|&word| word == 0) {
                return Ok(true);
            }
            if self.value + 1 == MOST_VALUES {
                return Ok(false);
            }
            self.begin_plane(self.value + 1);
            self.task.meter.spend(60 * self.open.len() as u64)?;
        }
    }

    fn begin_stage(
        &mut self,
        column: &Column,
        end: usize,
        (amounts, late): (&[usize], &[Late]),
    ) -> Result<()> {
        let (start, blocks) = (column.cells.len(), end.div_ceil(BLOCK));
        let is_grundy = self.task.measure == Measure::Grundy;
        let rows = 2 + if is_grundy { MOST_VALUES.ilog2() as usize } else { 1 };
        self.lease.resize(
            (rows * blocks * size_of::<Block>() + 48 * (amounts.len() + late.len())) as u64,
        )?;
        self.digits.resize(self.digits.len().max(1), Vec::new());
        for row in self.digits.iter_mut().chain([&mut self.open]) {
            self.lease.allocate(row, blocks as u64)?;
            row.resize(blocks, [0; WORDS]);
        }
        // A late amount reads two words at a time.
        let bytes = MARGIN + blocks * size_of::<Block>() + 16;
        self.lease.allocate(&mut self.plane, bytes as u64)?;
        self.plane.resize(bytes, 0);

        // In misère play a heap without a move is won.
        let first_move =
            amounts.first().into_iter().chain(late.first().map(|late| &late.from)).min();
        let first_open = first_move
            .filter(|_| self.task.rule.misere && !is_grundy)
            .map_or(start, |&heap| heap.clamp(start, end));
        for heap in self.end..first_open {
            let cell = if heap < start { column.cells.get(heap) } else { 1 };
            self.make_digits_for(cell);
            for (place, digit) in self.digits.iter_mut().enumerate() {
                digit.as_flattened_mut()[heap / 64] |= (cell >> place & 1) << (heap % 64);
            }
        }
        for (index, word) in self.open.as_flattened_mut().iter_mut().enumerate() {
            *word = below(end, index) & !below(first_open, index);
        }
        let mut all = Vec::from_iter(amounts.iter().map(|&amount| (amount, 0)));
        all.extend(
            late.iter().map(|late| (late.amount, if late.from > start { late.from } else { 0 })),
        );
        all.sort_unstable();
        self.runs.clear();
        for tile in all.chunk_by(|a, b| a.0 / TILE == b.0 / TILE) {
            for remainder in 0..8 {
                let alike = tile.iter().filter(|(amount, _)| amount % 8 == remainder);
                self.runs.push(Run {
                    remainder,
                    shifts: alike.map(|&(amount, from)| (amount / 8, from)).collect(),
                });
            }
        }
        self.runs.retain(|run| !run.shifts.is_empty());
        self.steady = vec![[0; 16 * READ]; 8];
        all.iter()
            .filter(|(_, from)| *from == 0)
            .for_each(|&(amount, _)| add_near(&mut self.steady, amount));
        self.late = late[late.partition_point(|late| late.from <= start)..].to_vec();
        (self.start, self.end) = (start, end);
        self.begin_plane(0);
        Ok(())
    }

    fn make_digits_for(&mut self, value: u64) {
        while value >> self.digits.len() > 0 {
            self.digits.push(vec![[0; WORDS]; self.open.len()]);
        }
    }

    /// Fills the plane of `value` with the heaps of earlier stages.
    #[inline(always)]
    fn begin_plane(&mut self, value: u64) {
        self.make_digits_for(value);
        self.near.clone_from(&self.steady);
        self.due = 0;
        (self.value, self.block, self.plane_start) = (value, self.start / BLOCK, usize::MAX);
        for (block, bytes) in self.plane[MARGIN..].chunks_exact_mut(size_of::<Block>()).enumerate()
        {
            let mut words = [0; WORDS];
            if block <= self.block {
                words = [u64::MAX; WORDS];
                if block == self.block {
                    words = std::array::from_fn(|index| below(self.start % BLOCK, index));
                }
                for (place, digit) in self.digits.iter().enumerate() {
                    let flip = (value >> place & 1).wrapping_sub(1);
                    words
                        .iter_mut()
                        .zip(&digit[block])
                        .for_each(|(word, digit)| *word &= digit ^ flip);
                }
            }
            if self.plane_start == usize::MAX && !is_empty(&words) {
                self.plane_start = block * BLOCK;
            }
            bytes
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(words)
                .for_each(|(to, word)| *to = word.to_le_bytes());
        }
    }

    #[inline(always)]
    fn settle_plane(&mut self) -> Result<()> {
        let work_per_amount = if self.level == Level::Portable { 12 } else { 6 };
        while let Some(&open) = self.open.get(self.block) {
            let mut work = 50;
            if !is_empty(&open) {
                let (mut seen, amounts) = self.reach_from_earlier_heaps();
                let starting = self.reach_by_late_amounts(&mut seen);
                work += amounts * work_per_amount
                    + 40 * starting
                    + 15 * self.settle_block(open, seen, starting);
            }
            self.block += 1;
            self.task.meter.spend(work as u64)?;
        }
        Ok(())
    }

    /// The heaps of the block that can reach the plane as it stands, and the amounts tried.
    #[inline(always)]
    fn reach_from_earlier_heaps(&self) -> ([u64; READ], usize) {
        let (mut unions, mut tried, base) = ([None; 8], 0, self.block * BLOCK);
        let furthest = (base + BLOCK).saturating_sub(self.plane_start) / 8;
        let plane = &self.plane[..MARGIN + (base + BLOCK) / 8];
        for Run { remainder, shifts } in &self.runs {
            if shifts[0].0 >= furthest + TILE / 8 {
                break;
            }
            let mut union = unions[*remainder].unwrap_or([0u64; READ]);
            for &(shift, from) in shifts.iter().take_while(|(shift, _)| *shift < furthest) {
                if from > base {
                    continue;
                }
                let start = plane.len() - 8 * READ - shift;
                for (word, bytes) in union.iter_mut().zip(plane[start..][..8 * READ].as_chunks().0)
                {
                    *word |= u64::from_le_bytes(*bytes);
                }
                tried += 1;
            }
            unions[*remainder] = Some(union);
        }
        let mut seen = [0; READ];
        for (remainder, union) in unions.iter().enumerate() {
            let Some(union) = union else { continue };
            for index in 0..WORDS {
                seen[index] |=
                    union[index + 1] << remainder | union[index] >> 1 >> (63 - remainder);
            }
        }
        (seen, tried)
    }

    /// Adds the same for the late amounts that start within the block, and says how many those are.
    #[inline(always)]
    fn reach_by_late_amounts(&mut self, seen: &mut [u64; READ]) -> usize {
        let base = self.block * BLOCK;
        while let Some(late) = self.late.get(self.due).filter(|late| late.from <= base) {
            add_near(&mut self.near, late.amount);
            self.due += 1;
        }
        let starting = self.late[self.due..].partition_point(|late| late.from < base + BLOCK);
        for &Late { from, amount } in &self.late[self.due..][..starting] {
            for (index, seen) in seen[..WORDS].iter_mut().enumerate().skip((from - base) / 64) {
                let source = 8 * MARGIN + base + 64 * index - amount;
                let bytes = self.plane[source / 8..].first_chunk().copied().unwrap_or_default();
                *seen |= (u128::from_le_bytes(bytes) >> (source % 8)) as u64
                    & !below(from - base, index);
            }
        }
        starting
    }

    /// Gives the value to each open heap that cannot reach it, and says how many those were.
    #[inline(always)]
    fn settle_block(&mut self, open: Block, mut seen: [u64; READ], starting: usize) -> usize {
        let (mut found, mut count) = ([0u64; WORDS], 0);
        for index in 0..WORDS {
            while let free @ 1.. = open[index] & !seen[index] & !found[index] {
                let bit = free.trailing_zeros() as usize;
                found[index] |= 1 << bit;
                let near = &self.near[bit % 8][8 * (READ - index) - bit / 8..][..8 * READ];
                for (word, bytes) in seen.iter_mut().zip(near.as_chunks().0) {
                    *word |= u64::from_le_bytes(*bytes);
                }
                for &Late { from, amount } in &self.late[self.due..][..starting] {
                    let place = 64 * index + bit + amount;
                    if place < BLOCK && self.block * BLOCK + place >= from {
                        seen[place / 64] |= 1 << (place % 64);
                    }
                }
                count += 1;
            }
        }
        if count > 0 {
            self.plane_start = self.plane_start.min(self.block * BLOCK);
            let bytes = self.plane[MARGIN + self.block * size_of::<Block>()..].as_chunks_mut().0;
            for (bytes, word) in bytes.iter_mut().zip(found) {
                *bytes = (u64::from_le_bytes(*bytes) | word).to_le_bytes();
            }
            self.open[self.block].iter_mut().zip(found).for_each(|(open, word)| *open &= !word);
            for (place, digit) in self.digits.iter_mut().enumerate() {
                if self.value >> place & 1 == 1 {
                    digit[self.block]
                        .iter_mut()
                        .zip(found)
                        .for_each(|(digit, word)| *digit |= word);
                }
            }
        }
        count
    }
}

#[inline(always)]
fn add_near(near: &mut [[u8; 16 * READ]], amount: usize) {
    for (remainder, near) in near.iter_mut().enumerate().filter(|_| amount < BLOCK) {
        near[8 * READ + (amount + remainder) / 8] |= 1 << ((amount + remainder) % 8);
    }
}

#[inline(always)]
fn is_empty(block: &Block) -> bool {
    block.iter().fold(0, |any, word| any | word) == 0
}

/// Word `index` of the set of all heaps below `end`.
fn below(end: usize, index: usize) -> u64 {
    !u64::MAX.unbounded_shl(end.saturating_sub(64 * index).min(64) as u32)
}
