//! When the quotient of the first heaps is the whole game's.
//!
//! Let a move take at most t and leave at most k heaps, and let φ have period p from n₀ ≥ 1 up
//! to heap k·(n₀ + p) + t. Any option of a later heap n holds a heap of at least n₀ + p, so n and
//! n - p have options with the same images, and the same image serves for both. For k = 2 this is
//! the periodicity theorem of Plambeck and Siegel.

use super::{Element, MEMORY};
use crate::budget::Meter;
use crate::error::Result;
use crate::shape::{Breaking, Shape, Spans};

pub(super) struct PeriodWatch {
    most_taken: u64,
    most_heaps: u64,
    /// No period can be proved before this heap, since a larger quotient only parts more heaps.
    due: u64,
}

impl PeriodWatch {
    /// `None` if the theorem does not cover the shape.
    pub fn new(shape: &Shape) -> Option<Self> {
        let (most_taken, most_heaps) = match shape {
            Shape::Subtraction(amounts) => (amounts.greatest(), 2),
            Shape::Breaking(Breaking { leaves, unequal }) if unequal.is_empty() => {
                let most_heaps = if leaves[3].is_empty() { 2 } else { 3 };
                (leaves.iter().filter_map(Spans::greatest).max(), most_heaps)
            }
            _ => return None,
        };
        Some(Self { most_taken: most_taken.unwrap_or(0) as u64, most_heaps, due: 1 })
    }

    /// The least preperiod and period, if these values prove them.
    pub fn proved(&mut self, phi: &[Element], meter: &Meter) -> Result<Option<(u64, u64)>> {
        let last = phi.len() - 1;
        if (last as u64) < self.due {
            return Ok(None);
        }
        // The longest run of last values that also stands earlier gives the least n₀ + p.
        // It is the longest border of any prefix of the values read backwards.
        let mut lease = meter.lease(MEMORY);
        let mut borders = lease.filled(0, last as u64)?;
        let (mut longest, mut period) = (0, last);
        for i in 1..last {
            meter.spend(4)?;
            let mut border = borders[i - 1];
            while border > 0 && phi[last - i] != phi[last - border] {
                border = borders[border - 1];
            }
            borders[i] = border + usize::from(phi[last - i] == phi[last - border]);
            if borders[i] > longest {
                (longest, period) = (borders[i], i + 1 - borders[i]);
            }
        }
        let start = last + 1 - longest - period;
        self.due = self.most_heaps * (start + period) as u64 + self.most_taken;
        let start = if start == 1 && phi[0] == phi[period] { 0 } else { start };
        Ok((last as u64 >= self.due).then_some((start as u64, period as u64)))
    }
}
