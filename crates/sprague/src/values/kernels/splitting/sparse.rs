//! The sparse-space method, a batch of heaps at a time: guess that all are common, then check.

use super::ahead::{Ahead, Piece};
use super::check::{Batch, Checker, Checking, Verdict};
use super::classes::{COMMON, Classes, Tag};
use super::crew::Crew;
use super::guess::Guesser;
use super::marks::{Offset, marking_work};
use super::scan::Scanner;
use super::settle::Near;
use super::window::Window;
use super::witnesses::Witnesses;
use super::{BLOCK, VALUES};
use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;
use crate::values::cells::Cell;

/// A batch has at most this many heaps.
const LARGEST_BATCH: usize = if cfg!(test) { 1 << 8 } else { 1 << 13 };
/// A batch should take about this much work to guess, so that handing it over costs little.
const BATCH_WORK: u64 = 40_000;
/// A surprise wastes up to two batches, so there must have been this many since the last one.
const CALM_BATCHES: usize = if cfg!(test) { 2 } else { 16 };
/// The window holds at most this many heaps. Tests make it small, to reach beyond it.
const LARGEST_WINDOW: usize = if cfg!(test) { 1 << 13 } else { 1 << 23 };

pub(super) struct Sparse {
    pub classes: Classes,
    /// Every value is below this power of two.
    pub size: usize,
    /// How many groups of codes are marked with vectors.
    pub groups: usize,
    pub checker: Checker,
    /// The moves that do not split, and the splits with a rare part: all that give common values.
    /// The nearest come first.
    offsets: Vec<Offset>,
    /// Those of them that reach beyond the window, by distance and key.
    distant: Vec<(usize, Tag)>,
    guesser: Guesser,
    /// A copy of the guesser's window, which the other threads read while that one grows.
    window: Window,
    /// The greatest distance that the window serves.
    reach: usize,
    /// The last heap that was not added as part of a batch.
    calm_since: usize,
    lease: Lease,
}

impl Sparse {
    /// `values` goes well beyond the greatest amount.
    pub fn new<T: Cell>(
        values: &[T],
        classes: Classes,
        scanner: &Scanner,
        meter: &Meter,
    ) -> Result<Self> {
        let (n, size) = (values.len(), scanner.size());
        let tag = |heap: usize| classes.tag(values[heap].into() as u16, heap);
        let mut rare = Vec::new();
        for heap in 1..n {
            meter.spend(2)?;
            rare.extend((tag(heap) < COMMON).then_some(heap));
        }
        // Heaps below 1 must read as absent, so the ring has room for them, and for the guesses.
        let slack = scanner.digits.greatest + 4 * BLOCK + 2 * LARGEST_BATCH;
        let farthest = rare.last().map_or(0, |&heap| heap).max(n.min(1 << 15));
        let ring = (2 * (farthest + slack)).next_power_of_two().min(LARGEST_WINDOW);
        let mut sparse = Self {
            classes,
            size,
            groups: 1,
            checker: Checker::new(size),
            offsets: Vec::new(),
            distant: Vec::new(),
            guesser: Guesser::new(Window::new(ring, meter)?, size),
            window: Window::new(ring, meter)?,
            reach: ring.saturating_sub(slack).max(BLOCK),
            calm_since: n,
            lease: meter.lease(part::the_rare_heaps),
        };
        for heap in n.saturating_sub(ring).max(1)..n {
            meter.spend(4)?;
            sparse.write(heap, tag(heap));
        }
        for &heap in &rare {
            sparse.add_rare(heap, values[heap].into() as u16, scanner)?;
        }
        for &amount in &scanner.digits.takes {
            sparse.add_move(amount, 0)?;
        }
        sparse.guesser.near = Near::new(&sparse.offsets, size / 2);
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
        self.write(n, tag);
        self.calm_since = n;
        if tag < COMMON { self.add_rare(n, value, scanner) } else { Ok(()) }
    }

    fn write(&mut self, heap: usize, tag: Tag) {
        self.window.write(heap, &[tag]);
        self.guesser.window.write(heap, &[tag]);
    }

    fn add_rare(&mut self, heap: usize, value: u16, scanner: &Scanner) -> Result<()> {
        scanner.digits.splits.iter().try_for_each(|split| self.add_move(heap + split.amount, value))
    }

    fn add_move(&mut self, distance: usize, value: u16) -> Result<()> {
        let offsets = self.offsets.len() + Witnesses::MOST + 2 * self.distant.len();
        let near = (Near::MOST_BYTES + Ahead::MOST_BYTES) * self.size / VALUES;
        self.lease.cover(near + 2 * offsets * size_of::<Offset>())?;
        let key = self.classes.key(value, distance);
        if distance <= self.reach {
            let place = self.offsets.partition_point(|offset| offset.distance as usize <= distance);
            self.offsets.insert(place, Offset::new(distance, key));
        } else {
            self.distant.push((distance, key));
        }
        Ok(())
    }

    /// Adds some heaps, but none from `end` on. If it stops at a heap that is rare or too large
    /// for its type or the size, it returns that heap's value without adding it.
    ///
    /// In each round this thread guesses a batch, while any thread may check the batch before it
    /// and mark the far moves of the batch after it.
    pub fn advance<T: Cell>(
        &mut self,
        values: &mut Vec<T>,
        end: usize,
        scanner: &mut Scanner,
        crew: &mut Crew,
    ) -> Result<Option<u64>> {
        let Self { classes, groups, reach, .. } = *self;
        let (mut start, processor) = (values.len(), scanner.processor);
        let block_work = marking_work(processor, self.offsets.len(), groups) + 4 * BLOCK as u64;
        let calm = start - self.calm_since;
        let longest = (calm / CALM_BATCHES).min(LARGEST_BATCH).min(reach / 2);
        let blocks = (BATCH_WORK.div_ceil(block_work) as usize).min(longest / BLOCK);
        // Soon after a surprise, one block is guessed and checked with nothing under way beside it.
        let end = end.min(start + if blocks == 0 { BLOCK } else { calm });
        let length = blocks.max(1) * BLOCK;
        let (near, far) = Ahead::divide(&self.offsets, length);
        let new =
            || Ahead::new(far, !self.distant.is_empty(), length, self.size, processor, groups);
        let (mut ready, mut coming) = (new(), new());
        let (window, mut work) = (&self.window, 0);
        crew.share(
            &mut ready.pieces(start, &mut work).collect::<Vec<_>>(),
            |piece| piece.mark(window),
            || (),
        );

        let mut guessed: Option<Batch> = None;
        while values.len() < end {
            let is_stuck = guessed.as_ref().is_some_and(|batch| batch.is_stuck);
            let heaps = start..if is_stuck { start } else { end.min(start + length) };
            work += ready.add_distant(&self.distant, heaps.clone(), values, classes);
            let (window, checker, mut verdict) = (&self.window, &mut self.checker, None);
            let mut tasks = Vec::new();
            if let Some(batch) = guessed.take() {
                let checking =
                    Checking { checker, values, scanner, window, classes, groups, reach, batch };
                tasks.push(Task::Check(checking, &mut verdict));
            }
            if heaps.end < end && !is_stuck {
                tasks.extend(coming.pieces(heaps.end, &mut work).map(Task::Mark));
            }
            let run = |task: &mut Task<T>| match task {
                Task::Check(checking, verdict) => **verdict = Some(checking.run()),
                Task::Mark(piece) => piece.mark(window),
            };
            let (guesser, offsets) = (&mut self.guesser, &self.offsets[..]);
            let guess = || guesser.guess(heaps, offsets, near, &ready, &mut work);
            let batch = match (&mut tasks[..], blocks) {
                // A lone check is not worth handing over.
                ([check], 0) => (run(check), guess()).1,
                (tasks, _) => crew.share(tasks, run, guess),
            };
            self.window.copy_from(&self.guesser.window, batch.heaps.clone());
            (start, guessed) = (batch.heaps.end, Some(batch));
            std::mem::swap(&mut ready, &mut coming);
            // Work is charged only once it has added something, so that the shortest slice gains.
            let Some(Verdict { surprise, max, work: checking }) = verdict else { continue };
            scanner.max = scanner.max.max(max.into());
            crew.meter.set_done(values.len() as u64);
            crew.spend(std::mem::take(&mut work) + checking)?;
            if surprise.is_some() {
                return Ok(surprise);
            }
        }
        Ok(None)
    }
}

enum Task<'a, T> {
    Check(Checking<'a, T>, &'a mut Option<Verdict>),
    Mark(Piece<'a>),
}
