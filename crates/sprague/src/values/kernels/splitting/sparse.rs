//! The sparse-space method, a block of heaps at a time: guess that all are common, then check.

use super::classes::{ABSENT, COMMON, Classes, RARE, Tag};
use super::marks::{GROUP, Marking, Marks, Offset, marking_work};
use super::scan::{Found, Scanner};
use super::settle::{Near, Settling};
use super::vector::{Job, Vector};
use super::window::Window;
use super::witnesses::Witnesses;
use super::{BLOCK, VALUES, mex, ones, pack};
use crate::budget::Lease;
use crate::error::Result;
use crate::values::cells::Cell;

/// The window holds at most this many heaps. Tests make it small, to reach beyond it.
const LARGEST_WINDOW: usize = if cfg!(test) { 1 << 13 } else { 1 << 23 };

pub(super) struct Sparse {
    pub classes: Classes,
    /// Every value is below this power of two.
    pub size: usize,
    /// How many groups of codes are marked with vectors.
    pub groups: usize,
    /// How often each value has come up lately.
    pub frequency: Vec<u32>,
    /// The moves that do not split, and the splits with a rare part: all that give common values.
    offsets: Vec<Offset>,
    /// Those of them that reach beyond the window, by distance and key.
    distant: Vec<(usize, Tag)>,
    near: Near,
    witnesses: Witnesses,
    window: Window,
    /// The greatest distance that the window serves.
    reach: usize,
    marks: Vec<[u64; BLOCK]>,
    lease: Lease,
}

impl Sparse {
    /// `values` goes well beyond the greatest amount.
    pub fn new<T: Cell>(values: &[T], classes: Classes, scanner: &Scanner) -> Result<Self> {
        let (n, size, meter) = (values.len(), scanner.size(), scanner.meter);
        let tag = |heap: usize| classes.tag(values[heap].into() as u16, heap);
        let mut rare = Vec::new();
        for heap in 1..n {
            meter.spend(2)?;
            rare.extend((tag(heap) < COMMON).then_some(heap));
        }
        // Heaps below 1 must read as absent, so the ring has room for them too.
        let slack = scanner.digits.greatest + 4 * BLOCK;
        let farthest = rare.last().map_or(0, |&heap| heap).max(n.min(1 << 15));
        let ring = (2 * (farthest + slack)).next_power_of_two().min(LARGEST_WINDOW);
        let mut sparse = Self {
            classes,
            size,
            groups: 1,
            frequency: vec![0; size],
            offsets: Vec::new(),
            distant: Vec::new(),
            near: Near::new(&[], 0),
            witnesses: Witnesses::new(),
            window: Window::new(ring, meter)?,
            reach: ring.saturating_sub(slack).max(BLOCK),
            marks: vec![[0; BLOCK]; size.div_ceil(128)],
            lease: meter.lease("the rare heaps"),
        };
        for heap in n.saturating_sub(ring).max(1)..n {
            meter.spend(4)?;
            sparse.window.write(heap, &[tag(heap)]);
        }
        for &heap in rare.iter().rev() {
            sparse.add_rare(heap, values[heap].into() as u16, scanner)?;
        }
        for &amount in &scanner.digits.takes {
            sparse.add_move(amount, 0)?;
        }
        sparse.near = Near::new(&sparse.offsets, size / 2);
        Ok(sparse)
    }

    /// Whether a new window would be larger, and serve better, at heap `n`.
    pub fn is_cramped(&self, n: usize) -> bool {
        self.window.size() < LARGEST_WINDOW
            && (!self.distant.is_empty() || self.reach < n.min(1 << 15) / 2)
    }

    /// Takes in heap `n`, which ended a block early. Its value is below the size.
    pub fn add_heap(&mut self, n: usize, value: u16, scanner: &Scanner) -> Result<()> {
        let tag = self.classes.tag(value, n);
        self.window.write(n, &[tag]);
        if tag < COMMON { self.add_rare(n, value, scanner) } else { Ok(()) }
    }

    fn add_rare(&mut self, heap: usize, value: u16, scanner: &Scanner) -> Result<()> {
        scanner.digits.splits.iter().try_for_each(|split| self.add_move(heap + split.amount, value))
    }

    fn add_move(&mut self, distance: usize, value: u16) -> Result<()> {
        let offsets = self.offsets.len() + Witnesses::MOST + 2 * self.distant.len();
        let near = Near::MOST_BYTES * self.size / VALUES;
        self.lease.cover(near + 2 * offsets * size_of::<Offset>())?;
        let key = self.classes.key(value, distance);
        if distance <= self.reach {
            self.offsets.push(Offset::new(distance, key));
        } else {
            self.distant.push((distance, key));
        }
        Ok(())
    }

    /// Adds up to a block of heaps, but none from `end` on. If it stops at a heap that is rare or
    /// too large for its type or the size, it returns that heap's value without adding it.
    pub fn advance<T: Cell>(
        &mut self,
        values: &mut Vec<T>,
        end: usize,
        scanner: &mut Scanner,
    ) -> Result<Option<u64>> {
        let (start, processor) = (values.len(), scanner.processor);
        let (mut codes, wished) = ([0; BLOCK], BLOCK.min(end - start));
        let settled = self.guess(values, &mut codes, scanner)?;
        let (mut guesses, classes) = ([0; BLOCK], self.classes);
        let window = &mut self.window;
        let largest =
            processor.run(Decoding { classes, start, codes, window, guesses: &mut guesses });
        let mut count = settled.min(wished);
        if u64::from(largest) >= T::FIRST_MARK {
            count = guesses[..count].iter().take_while(|&&v| u64::from(v) < T::FIRST_MARK).count();
        }

        self.mark(start, RARE, scanner);
        let doubtful = processor.run(Doubting { classes, guesses: &guesses, marks: &self.marks });
        let trying = marking_work(processor, self.witnesses.offsets().len(), self.groups);
        scanner.meter.spend(trying)?;
        let before = scanner.meter.spent();
        let accept = |values: &mut Vec<T>, lanes: usize, scanner: &mut Scanner| {
            let accepted = &guesses[values.len() - start..lanes];
            scanner.max = scanner.max.max(accepted.iter().fold(0, |max, &v| v.max(max)).into());
            values.extend(accepted.iter().map(|&value| T::narrow(value.into())));
        };
        for lane in ones(doubtful).take_while(|&lane| lane < count) {
            accept(values, lane, scanner);
            if let Some(value) = self.missing_rare(values, lane, guesses[lane], scanner)? {
                return Ok(Some(value));
            }
        }
        accept(values, count, scanner);
        self.witnesses.account(trying, scanner.meter.spent() - before);
        (count < wished).then(|| scanner.value(values)).transpose()
    }

    /// Finds the codes that the next heaps have if all are common, and says for how many it could.
    fn guess<T: Cell>(
        &mut self,
        values: &[T],
        codes: &mut [Tag; BLOCK],
        scanner: &Scanner,
    ) -> Result<usize> {
        let start = values.len();
        self.window.write(start, &[ABSENT; BLOCK]);
        self.mark(start, COMMON, scanner);
        for &(distance, key) in &self.distant {
            for lane in (distance + 1).saturating_sub(start)..BLOCK {
                let below = start + lane - distance;
                let option = self.classes.tag(values[below].into() as u16, below) ^ key;
                let word = &mut self.marks[usize::from(option % COMMON / 64)][lane];
                *word |= u64::from(option / COMMON) << (option % 64);
            }
        }
        let mut work = marking_work(scanner.processor, self.offsets.len(), self.groups)
            + (BLOCK * (7 + 2 * self.distant.len())) as u64;
        let settled = scanner.processor.run(Settling {
            near: &self.near,
            window: &self.window,
            offsets: &self.offsets,
            start,
            marks: &self.marks,
            covered: GROUP * self.groups,
            codes,
            work: &mut work,
        });
        scanner.meter.spend(work).map(|()| settled)
    }

    fn mark(&mut self, start: usize, class: Tag, scanner: &Scanner) {
        let offsets = if class == COMMON { &self.offsets } else { self.witnesses.offsets() };
        let (window, groups, marks) = (&self.window, self.groups, &mut self.marks[..]);
        scanner.processor.run(Marking { window, offsets, start, class, groups, marks });
    }

    /// The least rare value below `guess` that is no option of the heap after `values`.
    fn missing_rare<T: Cell>(
        &mut self,
        values: &[T],
        lane: usize,
        guess: u16,
        scanner: &mut Scanner,
    ) -> Result<Option<u64>> {
        let (n, classes, mut wanted) = (values.len(), self.classes, [0; _]);
        for (word, marks) in self.marks.iter().enumerate() {
            for bit in ones(!marks[lane] & needed(classes.rare_below(guess), word)) {
                let value = classes.value((64 * word + bit) as Tag, n);
                wanted[usize::from(value / 64)] |= 1 << (value % 64);
            }
        }
        // A witness must be a legal move from every later heap, so never one into equal halves.
        let reach = self.reach.min(n / 2);
        scanner.meter.spend(30)?;
        scanner.strike(values, &mut wanted, |Found { distance, part }| {
            let (fixed, other) = (values[part].into() as u16, values[n - distance].into() as u16);
            // It is likely to serve again if the value that it needs of the other part is frequent.
            let frequency = |value: u16| self.frequency[usize::from(value)];
            let is_covered = usize::from(classes.tag(fixed ^ other, n)) < GROUP * self.groups;
            if distance < reach && is_covered && 2 * frequency(other) >= frequency(fixed) {
                self.witnesses.learn(Offset::new(distance, classes.key(fixed, distance)));
            }
        })?;
        let is_left = wanted.iter().fold(0, |any, word| any | word) != 0;
        Ok(is_left.then(|| mex(&wanted.map(|word| !word)) as u64))
    }
}

/// The codes below `limit` that fall in one word.
#[inline(always)]
fn needed(limit: u16, word: usize) -> u64 {
    let bits = limit.saturating_sub(64 * word as u16);
    if bits < 64 { !(u64::MAX << bits) } else { u64::MAX }
}

/// Enters a block's codes in the window, and turns them into values. Gives the largest.
struct Decoding<'a> {
    classes: Classes,
    start: usize,
    codes: [Tag; BLOCK],
    window: &'a mut Window,
    guesses: &'a mut [u16; BLOCK],
}

impl Job for Decoding<'_> {
    type Output = u16;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> u16 {
        let mut largest = 0;
        for (lane, (tag, guess)) in self.codes.iter_mut().zip(self.guesses).enumerate() {
            *tag |= COMMON;
            *guess = self.classes.value(*tag, self.start + lane);
            largest = largest.max(*guess);
        }
        self.window.write(self.start, &self.codes);
        largest
    }
}

/// Gives the heaps for which some rare value below the guess is not marked.
struct Doubting<'a> {
    classes: Classes,
    guesses: &'a [u16; BLOCK],
    marks: &'a Marks,
}

impl Job for Doubting<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let mut flags = [0; BLOCK];
        for (word, marks) in self.marks.iter().enumerate() {
            for ((flag, marks), &guess) in flags.iter_mut().zip(marks).zip(self.guesses) {
                *flag |= u8::from(!marks & needed(self.classes.rare_below(guess), word) != 0);
            }
        }
        pack(&flags)
    }
}
