//! Number theory on 64-bit integers.

use smallvec::SmallVec;

use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;

/// A count as a length. With 32 bits, one that no memory could hold stays that large.
pub(crate) fn length(count: u64) -> usize {
    count.min(usize::MAX as u64 / 4) as usize
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    let (mut a, mut b) = (a >> a.trailing_zeros(), b >> b.trailing_zeros());
    while a != b {
        // The zeros of a − b and of b − a are the same, so counting need not wait for the sign.
        let zeros = a.wrapping_sub(b).trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b) >> zeros);
    }
    a << twos
}

/// The least number that is not among `values`. `seen` is room that a caller may keep between calls.
#[inline]
pub(crate) fn mex(values: impl ExactSizeIterator<Item = u64>, seen: &mut Vec<bool>) -> u64 {
    let count = values.len();
    seen.clear();
    seen.resize(count + 1, false);
    values.for_each(|value| seen[value.min(count as u64) as usize] = true);
    seen.iter().position(|&seen| !seen).unwrap_or(count) as u64
}

/// How many of 1..n are coprime to n.
pub(crate) fn totient(n: i64) -> i64 {
    factorize(n).iter().fold(n, |count, (prime, _)| count / prime * (prime - 1))
}

/// The largest number whose power `degree` is at most `n`. The degree is at least 1.
pub(crate) fn iroot(n: i64, degree: i64) -> i64 {
    let fits = |root: i64| root.checked_pow(degree.min(64) as u32).is_some_and(|power| power <= n);
    (0..=62 / degree)
        .rev()
        .fold(0, |root, bit| if fits(root | 1 << bit) { root | 1 << bit } else { root })
}

/// Conway's product. For a Fermat 2-power F, F·F = 3F/2, and F times a lesser number is as usual.
pub(crate) fn nim_product(a: u64, b: u64) -> u64 {
    if a.min(b) <= 1 {
        return a * b;
    }
    let half = 1 << (a | b).ilog2().ilog2();
    let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|x| (x >> half, x & ((1 << half) - 1)));
    let (low, high) = (nim_product(a_low, b_low), nim_product(a_high, b_high));
    (nim_product(a_high ^ a_low, b_high ^ b_low) ^ low) << half
        ^ low
        ^ nim_product(high, 1 << (half - 1))
}

/// The number of partitions of `n`, or a number above 2^63 where it is larger.
pub(crate) fn partition_count(n: i128) -> i128 {
    let n = n.clamp(0, 410) as usize;
    let mut counts = vec![0; n + 1];
    counts[0] = 1;
    (1..=n).for_each(|part| (part..=n).for_each(|sum| counts[sum] += counts[sum - part]));
    counts[n]
}

/// The quotient rounded down. `None` on overflow or division by zero.
pub(crate) fn floor_div(a: i64, b: i64) -> Option<i64> {
    let quotient = a.checked_div(b)?;
    Some(quotient - i64::from(a % b != 0 && (a < 0) != (b < 0)))
}

/// The remainder with the divisor's sign. `None` on division by zero.
pub(crate) fn floor_rem(a: i64, b: i64) -> Option<i64> {
    let rest = if b == -1 { 0 } else { a.checked_rem(b)? };
    Some(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
}

pub(crate) fn is_prime(n: i64) -> bool {
    n > 1 && machine_prime::is_prime(n as u64)
}

/// The primes that divide `n`, rising, each with its exponent. None for n < 2.
pub(crate) fn factorize(n: i64) -> SmallVec<[(i64, u32); 15]> {
    if n < 2 {
        return SmallVec::new();
    }
    let found = machine_factor::factorize(n as u64);
    let pair = |i: usize| (found.factors[i] as i64, u32::from(found.powers[i]));
    let mut factors: SmallVec<_> = (0..found.len).map(pair).collect();
    factors.sort_unstable();
    factors
}

/// The work of one call of [`factorize`], which grows as the fourth root of `n`.
pub(crate) fn factoring_work(n: i64) -> u64 {
    100 + n.unsigned_abs().isqrt().isqrt()
}

/// The divisors of `n`, rising. None for n < 1.
pub(crate) fn divisors(n: i64) -> Vec<i64> {
    let mut found = if n < 1 { Vec::new() } else { vec![1] };
    for (prime, exponent) in factorize(n) {
        for earlier in 0..found.len() * exponent as usize {
            found.push(found[earlier] * prime);
        }
    }
    found.sort_unstable();
    found
}

/// 1, 2, 3, 5, 8, …: every Fibonacci number that fits, once.
pub(crate) static FIBONACCI: [i64; 91] = {
    let mut numbers = [1; 91];
    numbers[1] = 2;
    let mut i = 2;
    while i < numbers.len() {
        numbers[i] = numbers[i - 1] + numbers[i - 2];
        i += 1;
    }
    numbers
};

/// The Fibonacci numbers that add up to `n`, no two of them neighbours, largest first.
pub(crate) fn zeckendorf(mut n: i64) -> impl Iterator<Item = i64> {
    FIBONACCI.iter().rev().copied().filter(move |&term| {
        term <= n && {
            n -= term;
            true
        }
    })
}

/// ⌊n/φ⌋. The estimate is at most 1 too low, and x ≤ n/φ exactly when x(x + n) ≤ n².
pub(crate) fn over_phi(n: i64) -> i64 {
    const INVERSE: u128 = 0x9E37_79B9_7F4A_7C15;
    let n = n as u128;
    let above = ((n * INVERSE) >> 64) + 1;
    above as i64 - i64::from(above * (above + n) > n * n)
}

/// The largest k with 1 + 2 + … + k ≤ n.
pub(crate) fn triangular_root(n: i64) -> i64 {
    let root = (2 * n as u64).isqrt();
    (root - u64::from(root * (root + 1) > 2 * n as u64)) as i64
}

/// The primes up to a bound that grows on demand.
pub(crate) struct Primes {
    /// Bit n is set when n is prime.
    bits: Vec<u64>,
    list: Vec<i64>,
    lease: Lease,
}

impl Primes {
    /// Past this, a primality test per number is cheaper than the sieve's memory.
    pub const LARGEST_SIEVE: i64 = 1 << 28;

    pub fn new(meter: &Meter) -> Self {
        Self { bits: Vec::new(), list: Vec::new(), lease: meter.lease(part::the_sieve_of_primes) }
    }

    /// Every number below this has been sieved.
    pub fn end(&self) -> i64 {
        self.bits.len() as i64 * 64
    }

    pub fn list(&self) -> &[i64] {
        &self.list
    }

    pub fn bits(&self) -> &[u64] {
        &self.bits
    }

    pub fn contains(&self, n: i64) -> bool {
        match self.bits.get(n as usize / 64) {
            Some(word) if n < Self::LARGEST_SIEVE => word >> (n & 63) & 1 == 1,
            _ => is_prime(n),
        }
    }

    /// Sieves at least up to `bound`, or up to [`Self::LARGEST_SIEVE`] if that is less.
    pub fn extend_to(&mut self, bound: i64, meter: &Meter) -> Result<()> {
        const SEGMENT: usize = 1 << 14;
        while self.end() <= bound.min(Self::LARGEST_SIEVE - 1) {
            let start = self.end() as usize;
            // The first segments are short, so that a small question does not pay for a whole one.
            let end = match bound < SEGMENT as i64 {
                true => (bound as usize + 1).next_power_of_two().max(64),
                false => (start + 1).next_multiple_of(SEGMENT),
            };
            self.lease.cover((self.bits.len() + self.list.len()) * 8 + SEGMENT)?;
            meter.spend(3 * (end - start) as u64)?;
            let mut composite = [false; SEGMENT];
            let known = self.list.iter().map(|&prime| prime as usize);
            for prime in known.chain(start.max(2)..).take_while(|prime| prime * prime < end) {
                let first = (prime * prime).max(start.next_multiple_of(prime)) - start;
                (first..end - start).step_by(prime).for_each(|multiple| composite[multiple] = true);
            }
            self.bits.resize(end / 64, 0);
            for n in (start.max(2)..end).filter(|n| !composite[n - start]) {
                self.bits[n / 64] |= 1 << (n % 64);
                self.list.push(n as i64);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn division_rounds_down_as_in_python() {
        assert_eq!(
            [floor_div(-7, 2), floor_div(7, -2), floor_div(-7, -2)],
            [Some(-4), Some(-4), Some(3)]
        );
        assert_eq!(
            [floor_rem(-7, 2), floor_rem(7, -2), floor_rem(i64::MIN, -1)],
            [Some(1), Some(-1), Some(0)]
        );
        assert_eq!([floor_div(i64::MIN, -1), floor_div(1, 0), floor_rem(1, 0)], [None; 3]);
    }

    #[test]
    fn divisors_and_gcd_agree_with_trial_division() {
        for n in 0..400 {
            assert_eq!(divisors(n), (1..=n).filter(|d| n % d == 0).collect::<Vec<_>>());
            let greatest = (1..=360).rev().find(|d| n % d == 0 && 360 % d == 0);
            assert_eq!(Some(gcd(n as u64, 360) as i64), greatest);
        }
        assert_eq!(factorize(3_037_000_493 * 3_037_000_493)[..], [(3_037_000_493, 2)]);
    }

    #[test]
    fn the_sieve_agrees_with_the_primality_test() {
        let meter = Meter::new(&Budget::default());
        for bounds in
            [&[100_000][..], &[0, 63, 64, 5000, 16_384, 40_000], &[9, 16_383], &[200, 17_000]]
        {
            let mut primes = Primes::new(&meter);
            for &bound in bounds {
                primes.extend_to(bound, &meter).unwrap();
                assert!(primes.end() > bound);
                assert_eq!(
                    primes.list(),
                    Vec::from_iter((0..primes.end()).filter(|&n| is_prime(n)))
                );
            }
            assert!((-5..120_000).all(|n| primes.contains(n) == is_prime(n)));
        }
    }
}
