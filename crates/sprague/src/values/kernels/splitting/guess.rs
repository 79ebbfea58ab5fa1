//! The part of the sparse method that goes in order: marking the near moves, and settling.

use std::ops::Range;

use super::BLOCK;
use super::ahead::Ahead;
use super::check::Batch;
use super::classes::{ABSENT, COMMON, Tag};
use super::marks::{GROUP, Marking, Marks, Offset, marking_work};
use super::settle::{Near, Settling};
use super::vector::{Job, Vector};
use super::window::Window;

pub(super) struct Guesser {
    pub near: Near,
    /// The known heaps, and the guesses after them.
    pub window: Window,
    marks: Vec<[u64; BLOCK]>,
}

impl Guesser {
    pub fn new(window: Window, size: usize) -> Self {
        Self { near: Near::new(&[], 0), window, marks: vec![[0; BLOCK]; size.div_ceil(128)] }
    }

    /// Enters the tags that `heaps` have if all are common, as far as there are such tags.
    /// `ahead` has the marks of all the `offsets` but the `near` ones.
    pub fn guess(
        &mut self,
        heaps: Range<usize>,
        offsets: &[Offset],
        near: &[Offset],
        ahead: &Ahead,
        work: &mut u64,
    ) -> Batch {
        let Ahead { processor, groups, .. } = *ahead;
        let (window, marks) = (&mut self.window, &mut self.marks[..]);
        for (block, start) in heaps.clone().step_by(BLOCK).enumerate() {
            let mut codes = [0; BLOCK];
            window.write(start, &[ABSENT; BLOCK]);
            processor.run(Marking { window, offsets: near, start, class: COMMON, groups, marks });
            processor.run(Merging { ahead, block, marks });
            *work += marking_work(processor, near.len(), groups) + 7 * BLOCK as u64;
            let covered = GROUP * groups;
            let settling = Settling {
                near: &self.near,
                window,
                offsets,
                start,
                marks,
                covered,
                codes: &mut codes,
                work,
            };
            let settled = processor.run(settling);
            processor.run(Entering { window, start, codes: &mut codes });
            if settled < BLOCK && start + settled < heaps.end {
                return Batch { heaps: heaps.start..start + settled, is_stuck: true };
            }
        }
        Batch { heaps, is_stuck: false }
    }
}

struct Merging<'a> {
    ahead: &'a Ahead<'a>,
    block: usize,
    marks: &'a mut Marks,
}

impl Job for Merging<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.ahead.merge(self.block, self.marks);
    }
}

/// Enters a block's codes in the window, as common.
struct Entering<'a> {
    window: &'a mut Window,
    start: usize,
    codes: &'a mut [Tag; BLOCK],
}

impl Job for Entering<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.codes.iter_mut().for_each(|code| *code |= COMMON);
        self.window.write(self.start, self.codes);
    }
}
