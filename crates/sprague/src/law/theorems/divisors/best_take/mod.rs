//! The preferred winning move of `take divisors(n)`, where g(0) = 0 and g(n) = tz(n) + 1.
//!
//! Write n = 2^a·m with m odd. Taking n/c leaves (n/c)(c − 1), whose value is
//!
//! - 0 for c = 1,
//! - tz(n/c) + 1, which is at most a, for even c,
//! - a + 1 + tz(c − 1) for odd c > 1.
//!
//! So a move that lowers a value is a shift, and only one that raises it needs divisors.

mod cofactor;
mod scan;
#[cfg(test)]
mod tests;

use cofactor::Cofactors;

use crate::budget::Meter;
use crate::error::Result;
use crate::message::part;
use crate::simd::Level;

/// The heap's index and the amount: the largest amount, then the largest heap, then the lowest
/// index. `None` from a lost position.
pub(super) fn largest_winning_take(
    heaps: &[i64],
    nim_sum: u64,
    meter: &Meter,
) -> Result<Option<(usize, i64)>> {
    largest_take_with(Level::best(), heaps, nim_sum, meter)
}

/// Ordered as moves are preferred.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Take {
    amount: u64,
    heap: u64,
}

impl Take {
    /// The largest c for which taking `heap / c` from `heap` is preferred to this move.
    fn largest_better_cofactor(self, heap: u64) -> u64 {
        heap / (self.amount + u64::from(heap <= self.heap)).max(1)
    }
}

fn largest_take_with(
    level: Level,
    heaps: &[i64],
    nim_sum: u64,
    meter: &Meter,
) -> Result<Option<(usize, i64)>> {
    let sizes = || heaps.iter().filter(|&&heap| heap > 0).map(|&heap| heap as u64);
    meter.spend(4 * heaps.len() as u64)?;
    let mut best = sizes().filter_map(|heap| lowering(heap, nim_sum)).max().unwrap_or_default();

    // Large heaps go first, as their moves rule out the most. Equal heaps are tried once.
    let may_beat =
        |&heap: &u64| rise(heap, nim_sum).is_some_and(|rise| heap >> rise >= best.amount);
    let count = sizes().filter(may_beat).count() as u64;
    let lease = meter.reserve(part::the_list_of_heaps_to_factor, 8 * count)?;
    let mut hopeful = Vec::new();
    lease.allocate(&mut hopeful, count)?;
    hopeful.extend(sizes().filter(may_beat));
    meter.spend(20 * count)?;
    hopeful.sort_unstable();
    hopeful.dedup();

    let largest_small = hopeful.iter().filter_map(|&heap| u32::try_from(odd_part(heap)).ok()).max();
    let cofactors = Cofactors::new(level, largest_small.unwrap_or(0), meter)?;
    for (done, &heap) in hopeful.iter().rev().enumerate() {
        if heap / 3 < best.amount {
            break;
        }
        meter.set_progress("heaps", done as u64, Some(hopeful.len() as u64));
        let Some(rise) = rise(heap, nim_sum) else { continue };
        let limit = best.largest_better_cofactor(heap);
        if let Some(cofactor) = cofactors.least(odd_part(heap), rise, limit)? {
            best = Take { amount: heap / cofactor, heap };
        }
    }
    let index = heaps.iter().position(|&heap| heap > 0 && heap as u64 == best.heap);
    Ok(index.map(|index| (index, best.amount as i64)))
}

fn value(heap: u64) -> u64 {
    u64::from(heap.trailing_zeros()) + 1
}

fn odd_part(heap: u64) -> u64 {
    heap >> heap.trailing_zeros()
}

/// The largest winning move in `heap`, if winning there lowers its value.
fn lowering(heap: u64, nim_sum: u64) -> Option<Take> {
    let amount = match value(heap) ^ nim_sum {
        0 => heap,
        target if target < value(heap) => odd_part(heap) << (target - 1),
        _ => return None,
    };
    Some(Take { amount, heap })
}

/// How far a winning move in `heap` must raise its value, if it must and the heap has the bits.
fn rise(heap: u64, nim_sum: u64) -> Option<u32> {
    let rise = (value(heap) ^ nim_sum).saturating_sub(value(heap));
    (1..=u64::from(odd_part(heap).ilog2())).contains(&rise).then_some(rise as u32)
}
