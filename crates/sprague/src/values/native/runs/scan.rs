//! The vector scan: xors the parts of many turns at once, and finds which values turn up.

// The inner loop reads whole vectors of a row that was checked as a whole.
#![allow(unsafe_code)]

use std::array::from_fn;

use super::sinks::{Collector, Flagger, Hits, Sieve, Sink};
use super::site::{MOST_PARTS, Part};
use super::views::Views;
use super::{Run, Site, Test};
use crate::values::vector::{Job, Vector, code_of};

/// The runs of one state. Values count from `base`, a multiple of 32 to collect, and else of 256.
#[derive(Clone, Copy)]
pub struct Walk<'s> {
    pub views: &'s Views,
    pub runs: &'s [Run],
    pub sites: &'s [Site],
    pub base: usize,
}

/// Takes the first 32 values that the runs have out of a set. Gives the work.
pub struct Collect<'s>(pub Walk<'s>, pub &'s mut u64);

/// The same for the first 256, where some turns may have to pass a test. `None` if that was declined.
pub struct Sift<'s>(pub Walk<'s>, pub &'s mut [u64; 4], pub Option<Test<'s>>);

/// Flags every value that the runs have, by its code and its high byte. Gives the work.
pub struct Flag<'s>(pub Walk<'s>, pub &'s mut [u8; 1 << 16]);

impl Job for Collect<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let mut collector = Collector::<V>::new();
        let work = self.0.all(&mut collector);
        *self.1 &= !collector.values();
        work + 20
    }
}

impl Job for Sift<'_> {
    type Output = Option<u64>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<u64> {
        let hits = &mut Hits::new(self.1, self.0.sites, self.2);
        let mut sieve = Sieve::<V>::new(hits);
        Some(self.0.all(&mut sieve) + sieve.finish()?)
    }
}

impl Job for Flag<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        4 * self.0.all::<V>(&mut Flagger(self.1))
    }
}

impl Walk<'_> {
    /// Gives the work.
    #[inline(always)]
    fn all<V: Vector>(&self, sink: &mut impl Sink<V>) -> u64 {
        let mut work = 0;
        for run in self.runs {
            let site = &self.sites[run.site];
            for class in run.classes(site).filter(|_| site.is_scanned) {
                let goes_on = match (site.moving, self.views.high.is_empty()) {
                    (1, true) => self.rows::<V, 1, false>(run, class, sink),
                    (2, true) => self.rows::<V, 2, false>(run, class, sink),
                    (3, true) => self.rows::<V, 3, false>(run, class, sink),
                    (_, true) => self.rows::<V, 4, false>(run, class, sink),
                    (1, false) => self.rows::<V, 1, true>(run, class, sink),
                    (2, false) => self.rows::<V, 2, true>(run, class, sink),
                    (3, false) => self.rows::<V, 3, true>(run, class, sink),
                    (_, false) => self.rows::<V, 4, true>(run, class, sink),
                };
                work += run.rows * (3 + class.1 * (4 + site.moving) / 96);
                if !goes_on {
                    return work as u64;
                }
            }
        }
        work as u64
    }

    /// Feeds the sink one residue class of a run. Says whether it wants more.
    #[inline(always)]
    fn rows<V: Vector, const PARTS: usize, const IS_WIDE: bool>(
        &self,
        run: &Run,
        (class, turns): (usize, usize),
        sink: &mut impl Sink<V>,
    ) -> bool {
        /// A vector that starts so many bytes before the middle keeps that many lanes.
        static FIRST_LANES: [[u8; 64]; 2] = [[0xFF; 64], [0; 64]];
        let (site, low, high) = (&self.sites[run.site], &self.views.low[..], &self.views.high[..]);
        let whole = (turns - 1) / V::LANES * V::LANES;
        let last = V::load(&FIRST_LANES.as_flattened()[64 - (turns - whole)..]);
        // Where each part starts in the planes, and how far the next row is from there.
        let course = |part: usize, reach: usize| {
            let Part { stride, row_stride, view } = site.parts[part];
            let place = view.place(run.starts[part].wrapping_add_signed(class as isize * stride));
            let step = if stride < 0 { -row_stride } else { row_stride };
            let furthest = place.wrapping_add_signed(step * (run.rows as isize - 1)).max(place);
            assert!(
                furthest < low.len()
                    && furthest + reach <= low.len()
                    && (!IS_WIDE || high.len() == low.len())
            );
            (place, step)
        };
        let mut courses = [(0, 0); MOST_PARTS];
        for (part, slot) in courses[..site.parts.len()].iter_mut().enumerate() {
            *slot = course(part, if part < PARTS { whole + V::LANES } else { 1 });
        }
        let mut moving: [_; PARTS] = from_fn(|part| courses[part]);
        let fixed = &mut courses[PARTS..site.parts.len()];
        let value = run.key ^ self.base;
        for _ in 0..run.rows {
            let mut keys = [code_of(value), (value >> 8) as u8];
            for (place, step) in &mut *fixed {
                keys = [keys[0] ^ low[*place], keys[1] ^ if IS_WIDE { high[*place] } else { 0 }];
                *place = place.wrapping_add_signed(*step);
            }
            let (low, high) = (
                Row::<V, PARTS>::new(low, &moving, keys[0]),
                Row::<V, PARTS>::new(high, &moving, keys[1]),
            );
            let mut offset = 0;
            // SAFETY: `course` has checked the first row and the last, and `offset` is at most `whole`.
            unsafe {
                loop {
                    while offset < whole
                        && sink.is_quiet()
                        && sink.passes(
                            low.at(offset),
                            if IS_WIDE { Some(high.at(offset)) } else { None },
                        )
                    {
                        offset += V::LANES;
                    }
                    let keep = if offset == whole { last } else { V::splat(0xFF) };
                    let highs = if IS_WIDE { Some(high.at(offset)) } else { None };
                    if !sink.take(low.at(offset), highs, keep, (run, class, offset)) {
                        return false;
                    }
                    offset += V::LANES;
                    if offset > whole {
                        break;
                    }
                }
            }
            moving.iter_mut().for_each(|(place, step)| *place = place.wrapping_add_signed(*step));
        }
        true
    }
}

/// The moving parts of one row in a plane, and the xor of the others.
struct Row<V, const PARTS: usize>([*const u8; PARTS], V);

impl<V: Vector, const PARTS: usize> Row<V, PARTS> {
    #[inline(always)]
    fn new(plane: &[u8], moving: &[(usize, isize); PARTS], key: u8) -> Self {
        Self(from_fn(|part| plane.as_ptr().wrapping_add(moving[part].0)), V::splat(key))
    }

    /// # Safety
    /// The plane has a vector at `offset` from each part.
    #[inline(always)]
    unsafe fn at(&self, offset: usize) -> V {
        let mut all = self.1;
        for part in self.0 {
            // SAFETY: the caller's promise.
            all =
                all.xor(V::load(unsafe { std::slice::from_raw_parts(part.add(offset), V::LANES) }));
        }
        all
    }
}
