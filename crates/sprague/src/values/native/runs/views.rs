//! Copies of the table in which the cells a stride apart are neighbours, so that a run of any
//! stride reads whole vectors.

use super::Finals;
use super::site::Divisor;
use crate::budget::{Lease, Meter};
use crate::message::part;
use crate::values::cells::Cell;
use crate::values::native::frontier::Frontier;
use crate::values::vector::code_of;

/// The place of each cell in one copy.
#[derive(Clone, Copy, Default)]
pub struct View {
    stride: isize,
    step: Divisor,
    /// Where it starts in the planes, or for a falling stride where it ends.
    origin: usize,
    /// The cells on one line.
    len: usize,
}

impl View {
    #[inline(always)]
    pub fn place(&self, index: usize) -> usize {
        if self.stride == 1 {
            return self.origin + index;
        }
        let (place, line) = self.step.divide(index as u32);
        let offset = line as usize * self.len + place as usize;
        if self.stride > 0 { self.origin + offset } else { self.origin - offset }
    }
}

pub struct Views {
    views: Vec<View>,
    /// The codes of all views, and the values' high bytes if any is needed.
    pub low: Vec<u8>,
    pub high: Vec<u8>,
    /// They have room for so many cells, and hold these.
    reach: usize,
    copied: Frontier,
    lease: Lease,
}

impl Views {
    pub fn new(meter: &Meter) -> Self {
        Self {
            views: Vec::new(),
            low: Vec::new(),
            high: Vec::new(),
            reach: 0,
            copied: Frontier::of_prefix(0),
            lease: meter.lease(part::the_table),
        }
    }

    /// Makes room for the first `end` cells at each stride, with values below `bound`. Whether it could.
    pub fn cover(
        &mut self,
        strides: impl Iterator<Item = isize> + Clone,
        bound: usize,
        end: usize,
        volume: usize,
        meter: &Meter,
    ) -> bool {
        let has = |views: &[View], stride| views.iter().any(|view| view.stride == stride);
        let holds_values = bound <= 1 << 16;
        if end <= self.reach
            && holds_values
            && (bound > 256) != self.high.is_empty()
            && strides.clone().all(|stride| has(&self.views, stride))
        {
            return true;
        }
        *self = Self::new(meter);
        let (reach, mut size) = (volume.min(2 * end), 0);
        for stride in strides {
            if !has(&self.views, stride) {
                let len = reach.div_ceil(stride.unsigned_abs());
                let end = size + len * stride.unsigned_abs();
                self.views.push(View {
                    stride,
                    step: Divisor::new(stride.unsigned_abs() as u32),
                    origin: if stride > 0 { size } else { end - 1 },
                    len,
                });
                size = end;
            }
        }
        // A scan reads whole vectors.
        let size = size as u64 + 64;
        let mut fill = || {
            self.low = self.lease.filled(0, size)?;
            self.lease.filled(0, if bound > 256 { size } else { 0 }).map(|high| self.high = high)
        };
        let fits = holds_values && size < (meter.free_memory() / 8).min(1 << 32) && fill().is_ok();
        self.reach = if fits { reach } else { 0 };
        fits
    }

    /// Copies the cells that have become final, and gives the work.
    #[inline]
    pub fn catch_up<T: Cell>(&mut self, frontier: &Frontier, cells: Finals<T>) -> u64 {
        let mut copied = 0;
        let (views, low, high) = (&self.views[..], &mut self.low[..], &mut self.high[..]);
        frontier.catch_up(&mut self.copied, |indices| {
            copied += indices.len() * views.len();
            for index in indices {
                let value = cells.get(index);
                for place in views.iter().map(|view| view.place(index)) {
                    low[place] = code_of(value);
                    if let Some(high) = high.get_mut(place) {
                        *high = (value >> 8) as u8;
                    }
                }
            }
        });
        // Cells are copied once, however long scans go on.
        copied.min(64) as u64
    }

    pub fn of(&self, stride: isize) -> View {
        self.views.iter().find(|view| view.stride == stride).copied().unwrap_or_default()
    }
}
