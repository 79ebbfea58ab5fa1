//! Marks for the far moves of a batch, which any thread can make before the batch is guessed.

use std::ops::Range;

use super::classes::{COMMON, Classes, Tag};
use super::marks::{Marking, Marks, Offset, marking_work};
use super::window::Window;
use super::{BLOCK, VALUES};
use crate::values::cells::Cell;
use crate::values::vector::Processor;

/// The far moves of a block are divided into pieces of about this much work.
const PIECE_WORK: u64 = if cfg!(test) { 500 } else { 8000 };
/// Fewer moves than this are not worth a pass of their own.
const FEWEST: usize = if cfg!(test) { 4 } else { 96 };
const MOST_PIECES: usize = 128;

pub(super) struct Ahead<'a> {
    pub processor: Processor,
    pub groups: usize,
    far: &'a [Offset],
    /// How many pieces each block has, and how many words each piece.
    pieces: usize,
    words: usize,
    marks: Vec<[u64; BLOCK]>,
}

/// Some of the far moves of one block.
pub(super) struct Piece<'a> {
    processor: Processor,
    groups: usize,
    offsets: &'a [Offset],
    start: usize,
    marks: &'a mut Marks,
}

impl Piece<'_> {
    pub fn mark(&mut self, window: &Window) {
        let Self { offsets, start, groups, .. } = *self;
        let marks = &mut *self.marks;
        self.processor.run(Marking { window, offsets, start, class: COMMON, groups, marks });
    }
}

impl<'a> Ahead<'a> {
    /// For the two that are in use at once.
    pub const MOST_BYTES: usize = 2 * MOST_PIECES * BLOCK * VALUES / 16;

    /// The near and the far moves. From a batch of `length` heaps, a far move leads below the
    /// batch before it.
    pub fn divide(offsets: &[Offset], length: usize) -> (&[Offset], &[Offset]) {
        let near = offsets.partition_point(|offset| (offset.distance as usize) < 2 * length);
        offsets.split_at(if offsets.len() - near < FEWEST { offsets.len() } else { near })
    }

    pub fn new(
        far: &'a [Offset],
        has_distant: bool,
        length: usize,
        size: usize,
        processor: Processor,
        groups: usize,
    ) -> Self {
        let (blocks, words) = (length / BLOCK, size.div_ceil(128));
        let wished = marking_work(processor, far.len(), groups).div_ceil(PIECE_WORK) as usize;
        let pieces = wished.min(MOST_PIECES / blocks).min(far.len()).max(has_distant.into());
        let marks = vec![[0; BLOCK]; blocks * pieces * words];
        Self { processor, groups, far, pieces, words, marks }
    }

    /// The tasks that mark the batch from heap `start`.
    pub fn pieces(&mut self, start: usize, work: &mut u64) -> impl Iterator<Item = Piece<'_>> {
        let Self { processor, groups, far, pieces, .. } = *self;
        self.marks.chunks_mut(self.words).enumerate().map(move |(index, marks)| {
            let (block, piece) = (index / pieces, index % pieces);
            let offsets = &far[far.len() * piece / pieces..far.len() * (piece + 1) / pieces];
            *work += marking_work(processor, offsets.len(), groups);
            Piece { processor, groups, offsets, start: start + BLOCK * block, marks }
        })
    }

    /// Adds the moves that reach beyond the window, once the pieces are marked. Gives the work.
    pub fn add_distant<T: Cell>(
        &mut self,
        distant: &[(usize, Tag)],
        heaps: Range<usize>,
        values: &[T],
        classes: Classes,
    ) -> u64 {
        for &(distance, key) in distant {
            for index in (distance + 1).saturating_sub(heaps.start)..heaps.len() {
                let below = heaps.start + index - distance;
                let option = classes.tag(values[below].into() as u16, below) ^ key;
                let word =
                    index / BLOCK * self.pieces * self.words + usize::from(option % COMMON / 64);
                self.marks[word][index % BLOCK] |= u64::from(option / COMMON) << (option % 64);
            }
        }
        (2 * distant.len() * heaps.len()) as u64
    }

    /// Adds the marks of the batch's `block`th block to `marks`.
    #[inline]
    pub fn merge(&self, block: usize, marks: &mut Marks) {
        let len = self.pieces * self.words;
        for piece in self.marks[block * len..][..len].chunks(self.words) {
            for (own, far) in marks.as_flattened_mut().iter_mut().zip(piece.as_flattened()) {
                *own |= far;
            }
        }
    }
}
