//! The last step of the sparse method: a guess stands if every rare value below it is an option.

use std::ops::Range;

use super::classes::{Classes, RARE, Tag};
use super::marks::{GROUP, Marking, Marks, Offset, marking_work};
use super::scan::{Found, Scanner};
use super::window::Window;
use super::witnesses::Witnesses;
use super::{BLOCK, mex, ones, pack};
use crate::values::cells::Cell;
use crate::values::vector::{Job, Vector};

/// Heaps whose guesses are in the window.
#[derive(Clone)]
pub(super) struct Batch {
    pub heaps: Range<usize>,
    /// Whether the heap after them has every common value as an option.
    pub is_stuck: bool,
}

/// One thread writes this while another guesses, so it has cache lines of its own.
#[repr(align(128))]
pub(super) struct Checker {
    /// How often each value has come up lately.
    pub frequency: Vec<u32>,
    witnesses: Witnesses,
    marks: Vec<[u64; BLOCK]>,
}

impl Checker {
    pub fn new(size: usize) -> Self {
        let marks = vec![[0; BLOCK]; size.div_ceil(128)];
        Self { frequency: vec![0; size], witnesses: Witnesses::new(), marks }
    }
}

pub(super) struct Checking<'a, T> {
    pub checker: &'a mut Checker,
    pub values: &'a mut Vec<T>,
    pub scanner: &'a Scanner,
    pub window: &'a Window,
    pub classes: Classes,
    pub groups: usize,
    pub reach: usize,
    pub batch: Batch,
}

/// What a check came to.
#[derive(Default)]
pub(super) struct Verdict {
    /// The value of the heap after those that were added, if the guesses end there.
    pub surprise: Option<u64>,
    /// The largest value that was added.
    pub max: u16,
    pub work: u64,
}

impl<T: Cell> Checking<'_, T> {
    /// Adds the guesses to the values, up to a heap that is rare or too large for its type or the size.
    pub fn run(&mut self) -> Verdict {
        // The length changes at every block, and would share a cache line with the caller's data.
        let (mut values, mut verdict) = (std::mem::take(self.values), Verdict::default());
        let mut is_stuck = self.batch.is_stuck;
        while values.len() < self.batch.heaps.end {
            let end = self.batch.heaps.end.min(values.len() + BLOCK);
            self.block(&mut values, end, &mut verdict);
            if values.len() < end {
                is_stuck = verdict.surprise.is_none();
                break;
            }
        }
        if is_stuck {
            verdict.surprise = Some(self.scanner.value(&values, 0, &mut verdict.work));
        }
        *self.values = values;
        verdict
    }

    fn block(&mut self, values: &mut Vec<T>, end: usize, verdict: &mut Verdict) {
        let Self { window, classes, groups, .. } = *self;
        let (start, processor, mut guesses) = (values.len(), self.scanner.processor, [0; BLOCK]);
        let largest = processor.run(Decoding { classes, start, window, guesses: &mut guesses });
        let mut count = end - start;
        if u64::from(largest) >= T::FIRST_MARK {
            count = guesses[..count].iter().take_while(|&&v| u64::from(v) < T::FIRST_MARK).count();
        }
        let (offsets, marks) = (self.checker.witnesses.offsets(), &mut self.checker.marks[..]);
        processor.run(Marking { window, offsets, start, class: RARE, groups, marks });
        let doubtful = processor.run(Doubting { classes, guesses: &guesses, marks });
        let (trying, mut scanning) = (marking_work(processor, offsets.len(), groups), 0);
        let mut accept = |values: &mut Vec<T>, lanes: usize| {
            let accepted = &guesses[values.len() - start..lanes];
            verdict.max = accepted.iter().fold(verdict.max, |max, &value| value.max(max));
            values.extend(accepted.iter().map(|&value| T::narrow(value.into())));
        };
        for lane in ones(doubtful & needed(count as u16, 0)) {
            accept(values, lane);
            verdict.surprise = self.missing_rare(values, lane, guesses[lane], &mut scanning);
            if verdict.surprise.is_some() {
                count = lane;
                break;
            }
        }
        accept(values, count);
        self.checker.witnesses.account(trying, scanning);
        verdict.work += trying + scanning;
    }

    /// The least rare value below `guess` that is no option of the heap after `values`.
    fn missing_rare(
        &mut self,
        values: &[T],
        lane: usize,
        guess: u16,
        work: &mut u64,
    ) -> Option<u64> {
        let (n, classes, mut wanted) = (values.len(), self.classes, [0; _]);
        let Checker { frequency, witnesses, marks } = self.checker;
        for (word, marks) in marks.iter().enumerate() {
            for bit in ones(!marks[lane] & needed(classes.rare_below(guess), word)) {
                let value = classes.value((64 * word + bit) as Tag, n);
                wanted[usize::from(value / 64)] |= 1 << (value % 64);
            }
        }
        // A witness must be a legal move from every later heap, so never one into equal halves.
        let reach = self.reach.min(n / 2);
        *work += 30
            + self.scanner.strike(values, &mut wanted, |Found { distance, part }| {
                let (fixed, other) =
                    (values[part].into() as u16, values[n - distance].into() as u16);
                // It is likely to serve again if the value that it needs of the other part is frequent.
                let frequency = |value: u16| frequency[usize::from(value)];
                let is_covered = usize::from(classes.tag(fixed ^ other, n)) < GROUP * self.groups;
                if distance < reach && is_covered && 2 * frequency(other) >= frequency(fixed) {
                    witnesses.learn(Offset::new(distance, classes.key(fixed, distance)));
                }
            });
        let is_left = wanted.iter().fold(0, |any, word| any | word) != 0;
        is_left.then(|| mex(&wanted.map(|word| !word)) as u64)
    }
}

/// Turns a block's tags into values, and gives the largest.
struct Decoding<'a> {
    classes: Classes,
    start: usize,
    window: &'a Window,
    guesses: &'a mut [u16; BLOCK],
}

impl Job for Decoding<'_> {
    type Output = u16;

    #[inline(always)]
    fn run<V: Vector>(self) -> u16 {
        let (tags, mut largest) = (self.window.block(self.start), 0);
        for (lane, (&tag, guess)) in tags.iter().zip(self.guesses).enumerate() {
            *guess = self.classes.value(tag, self.start + lane);
            largest = largest.max(*guess);
        }
        largest
    }
}

/// The codes below `limit` that fall in one word.
#[inline(always)]
fn needed(limit: u16, word: usize) -> u64 {
    let bits = limit.saturating_sub(64 * word as u16);
    if bits < 64 { !(u64::MAX << bits) } else { u64::MAX }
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
