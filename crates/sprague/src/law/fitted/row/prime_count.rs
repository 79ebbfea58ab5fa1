//! The place of a prime among the primes.

use std::sync::{PoisonError, RwLock};

use crate::budget::Meter;
use crate::error::Result;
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
    let _lease = meter.reserve("the count of primes", 16 * root)?;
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

pub(super) const SKETCH: &str = "\
counts = []
# How many primes are at most n.
def prime_index(n):
    if n <= 10000000:
        if len(counts) <= n:
            size = min(4 * n + 4, 10000001)
            crossed = [0] * size
            total = 0
            for p in range(0, size):
                if p >= 2 and crossed[p] == 0:
                    total += 1
                    multiple = p * p
                    while multiple < size:
                        crossed[multiple] = 1
                        multiple += p
                if p == len(counts):
                    counts.append(total)
        return counts[n]
    root = isqrt(n)
    small = [0] * (root + 1)
    large = [0] * (root + 1)
    for i in range(1, root + 1):
        small[i] = i - 1
        large[i] = n // i - 1
    for p in range(2, root + 1):
        before = small[p - 1]
        if small[p] > before:
            for i in range(1, min(root, n // (p * p)) + 1):
                left = large[i * p] if i * p <= root else small[n // (i * p)]
                large[i] = large[i] - left + before
            for i in range(root, p * p - 1, -1):
                small[i] = small[i] - small[i // p] + before
    return large[1]
";
