//! The part of the sparse method that goes in order: marking the near moves, and settling.

use std::ops::Range;

use super::BLOCK;
use super::ahead::Ahead;
use super::check::Batch;
use super::classes::{ABSENT, COMMON, Tag};
use super::marks::{GROUP, Marking, Offset, marking_work};
use super::settle::{Near, Settling};
use super::window::Window;
use crate::values::vector::{Job, Vector};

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
        let (window, marks, covered) = (&mut self.window, &mut self.marks[..], GROUP * groups);
        let mut spent = 0;
        let stuck = heaps.clone().step_by(BLOCK).enumerate().find_map(|(block, start)| {
            let codes = &mut [0; BLOCK];
            window.write(start, &[ABSENT; BLOCK]);
            processor.run(Marking { window, offsets: near, start, class: COMMON, groups, marks });
            ahead.merge(block, marks);
            spent += marking_work(processor, near.len(), groups) + 7 * BLOCK as u64;
            let (near, work) = (&self.near, &mut spent);
            let settled = processor.run(Settling {
                near,
                window,
                offsets,
                start,
                marks,
                covered,
                codes,
                work,
            });
            processor.run(Entering { window, start, codes });
            (settled < BLOCK).then_some(start + settled).filter(|&heap| heap < heaps.end)
        });
        *work += spent;
        Batch { heaps: heaps.start..stuck.unwrap_or(heaps.end), is_stuck: stuck.is_some() }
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
