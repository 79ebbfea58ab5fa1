//! The place of a prime among the primes.

use std::sync::{PoisonError, RwLock};

use crate::budget::Meter;
use crate::error::Result;
use crate::message::part;
use crate::numbers::Primes;

const LARGEST_LISTED: u64 = 1 << 24;
/// Counting up to here takes some tenths of a second.
const LARGEST_COUNTED: u64 = 100_000_000_000;

/// Keeps the primes that it has sieved, which take at most 5 MB.
#[derive(Debug, Default)]
pub(super) struct PrimeCounter(RwLock<Vec<u32>>);

impl PrimeCounter {
    /// How many primes are at most `n`. `None` if that would take too long.
    pub fn up_to(&self, n: u64, meter: &Meter) -> Result<Option<u64>> {
        if n > LARGEST_LISTED {
            return (n <= LARGEST_COUNTED).then(|| count(n, meter)).transpose();
        }
        meter.spend(30)?;
        loop {
            let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
            if known.last().is_some_and(|&last| u64::from(last) >= n) {
                return Ok(Some(known.partition_point(|&prime| u64::from(prime) <= n) as u64));
            }
            drop(known);
            let mut primes = Primes::new(meter);
            primes.extend_to((2 * n).min(LARGEST_LISTED) as i64 + 1000, meter)?;
            *self.0.write().unwrap_or_else(PoisonError::into_inner) =
                primes.list().iter().map(|&prime| prime as u32).collect();
        }
    }
}

/// Sieves the counts up to each quotient of `n`, in about n^(3/4) steps.
fn count(n: u64, meter: &Meter) -> Result<u64> {
    let root = n.isqrt();
    let _lease = meter.reserve(part::the_count_of_primes, 16 * root)?;
    let mut small: Vec<u64> = (0..=root).map(|bound| bound.saturating_sub(1)).collect();
    let mut large: Vec<u64> = (0..=root).map(|divisor| n / divisor.max(1) - 1).collect();
    for prime in 2..=root {
        let before = small[prime as usize - 1];
        if small[prime as usize] == before {
            continue;
        }
        let most = root.min(n / (prime * prime));
        meter.spend(10 + 5 * (most + root.saturating_sub(prime * prime)))?;
        for divisor in 1..=most {
            let both = divisor * prime;
            let left = if both <= root { large[both as usize] } else { small[(n / both) as usize] };
            large[divisor as usize] -= left - before;
        }
        for bound in (prime * prime..=root).rev() {
            small[bound as usize] -= small[(bound / prime) as usize] - before;
        }
    }
    Ok(large[1])
}
