//! The tags of the latest heaps, in a ring, laid out for vector loads.

use std::ops::Range;

use super::BLOCK;
use super::classes::{ABSENT, Tag};
use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;
use crate::values::vector::Vector;

pub(super) struct Window {
    /// The low four bits of each tag. The first block is repeated at the end, so no load wraps.
    low: Vec<u8>,
    /// The other bits, likewise.
    high: Vec<u8>,
    _lease: Lease,
}

impl Window {
    /// Every heap starts absent.
    pub fn new(size: usize, meter: &Meter) -> Result<Self> {
        assert!(size.is_power_of_two());
        let (mut lease, len) = (meter.lease(part::the_latest_values), (size + BLOCK) as u64);
        let (low, high) = (lease.filled(0, len)?, lease.filled((ABSENT >> 4) as u8, len)?);
        Ok(Self { low, high, _lease: lease })
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.low.len() - BLOCK
    }

    /// The low and the high parts of the tags from heap `n` on, one vector of each.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn load<V: Vector>(&self, n: usize) -> [V; 2] {
        let at = n & (self.size() - 1);
        let span = at..at + V::LANES.min(BLOCK);
        // SAFETY: `at` is below the size, and both parts are a block longer than that.
        // The checks would cost as much as the vector work of a game with small values.
        unsafe {
            [V::load(self.low.get_unchecked(span.clone())), V::load(self.high.get_unchecked(span))]
        }
    }

    #[inline(always)]
    pub fn get(&self, n: usize) -> Tag {
        let at = n & (self.size() - 1);
        Tag::from(self.low[at]) | Tag::from(self.high[at]) << 4
    }

    /// The tags of the block from heap `n`.
    #[inline(always)]
    pub fn block(&self, n: usize) -> [Tag; BLOCK] {
        let (at, mut tags) = (n & (self.size() - 1), [0; BLOCK]);
        let parts = self.low[at..][..BLOCK].iter().zip(&self.high[at..][..BLOCK]);
        for (tag, (&low, &high)) in tags.iter_mut().zip(parts) {
            *tag = Tag::from(low) | Tag::from(high) << 4;
        }
        tags
    }

    /// Takes the tags of `heaps` from a window of the same size.
    pub fn copy_from(&mut self, other: &Self, heaps: Range<usize>) {
        let size = self.size();
        let (start, end) = (heaps.start & (size - 1), (heaps.start & (size - 1)) + heaps.len());
        for (own, other) in [(&mut self.low, &other.low), (&mut self.high, &other.high)] {
            for span in [start..end.min(size), 0..end.saturating_sub(size)] {
                own[span.clone()].copy_from_slice(&other[span]);
            }
            if start < BLOCK || end > size {
                own.copy_within(..BLOCK, size);
            }
        }
    }

    /// Sets at most a block of tags, from heap `n` on.
    #[inline(always)]
    pub fn write(&mut self, n: usize, tags: &[Tag]) {
        let size = self.size();
        let (start, end) = (n & (size - 1), (n & (size - 1)) + tags.len());
        for (bytes, shift, mask) in [(&mut self.low, 0, 0xF), (&mut self.high, 4, 0xFF)] {
            for (byte, tag) in bytes[start..end].iter_mut().zip(tags) {
                *byte = (tag >> shift) as u8 & mask;
            }
            if end > size {
                bytes.copy_within(size..end, 0);
            } else if start < BLOCK {
                bytes.copy_within(start..BLOCK, size + start);
            }
        }
    }
}
