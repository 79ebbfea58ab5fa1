//! The vector scan: xors the parts of many turns at once, and finds which of some wanted values
//! turn up.

// The inner loop reads whole vectors of a row that was checked as a whole.
#![allow(unsafe_code)]

use std::array::from_fn;

use super::sinks::{Collector, Hits, Sieve, Sink};
use super::site::{MOST_PARTS, Part};
use super::views::{Views, code_of};
use super::{Run, Site, Test};
use crate::values::vector::{Job, Vector};

/// Takes the values of the runs out of `wanted`, which counts from `base`.
pub struct Scan<'s> {
    pub views: &'s Views,
    pub runs: &'s [Run],
    pub sites: &'s [Site],
    /// A multiple of 32 if it collects, and else of 256.
    pub base: usize,
    pub wanted: &'s mut [u64; 4],
    /// Whether all of the first 32 values are collected, instead of sieving out the wanted ones.
    pub collects: bool,
    /// Some turns must pass it.
    pub test: Option<Test<'s>>,
}

impl Job for Scan<'_> {
    /// The work, or `None` if a test was declined.
    type Output = Option<u64>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<u64> {
        let Self { views, runs, sites, base, wanted, collects, test } = self;
        let walk = Walk { views, runs, sites, base };
        if collects {
            let mut collector = Collector::<V>::new();
            let work = walk.all(&mut collector);
            wanted[0] &= !collector.values();
            return Some(work + 8);
        }
        let hits = &mut Hits::new(wanted, sites, test);
        let mut sieve = Sieve::<V>::new(hits);
        Some(walk.all(&mut sieve) + sieve.finish()?)
    }
}

struct Walk<'s> {
    views: &'s Views,
    runs: &'s [Run],
    sites: &'s [Site],
    base: usize,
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
                work += run.rows * (3 + class.1 * (3 + site.moving) / 128);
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
            assert!(furthest < low.len() && furthest + reach <= low.len() && (!IS_WIDE || high.len() == low.len()));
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
            let (low, high) = (Row::<V, PARTS>::new(low, &moving, keys[0]), Row::<V, PARTS>::new(high, &moving, keys[1]));
            let mut offset = 0;
            // SAFETY: `course` has checked the first row and the last, and `offset` is at most `whole`.
            unsafe {
                loop {
                    while offset < whole
                        && sink.is_quiet()
                        && sink.passes(low.at(offset), if IS_WIDE { Some(high.at(offset).equals(0)) } else { None })
                    {
                        offset += V::LANES;
                    }
                    let keep = if offset == whole { last } else { V::splat(0xFF) };
                    let keep = if IS_WIDE { high.at(offset).equals(0).and(keep) } else { keep };
                    if !sink.take(low.at(offset), keep, (run, class, offset)) {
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
            all = all.xor(V::load(unsafe { std::slice::from_raw_parts(part.add(offset), V::LANES) }));
        }
        all
    }
}
