//! The least divisor c of an odd number with tz(c − 1) = k, that is c ≡ 2^k + 1 mod 2^(k+1).

use smallvec::SmallVec;

use super::scan::Scanner;
use crate::budget::Meter;
use crate::error::Result;
use crate::numbers::{Primes, factoring_work, factorize};
use crate::simd::Level;

/// Up to this many divisions cost less than a scan of the primes.
const DIVISIONS_BEFORE_SCAN: u64 = 8;
/// Up to this many divisions cost less than factoring a number over 32 bits.
const DIVISIONS_BEFORE_FACTORING: u64 = 512;

type Factors = SmallVec<[(i64, u32); 15]>;

pub(super) struct Cofactors<'m> {
    odd_primes: Scanner,
    primes_3_mod_4: Scanner,
    meter: &'m Meter,
}

impl<'m> Cofactors<'m> {
    /// Prepares for numbers up to `largest_small`, and for any over 32 bits.
    pub fn new(level: Level, largest_small: u32, meter: &'m Meter) -> Result<Self> {
        let root = largest_small.isqrt();
        let mut sieve = Primes::new(meter);
        sieve.extend_to(root.into(), meter)?;
        let primes = || sieve.list().iter().map(|&p| p as u32).take_while(|&p| p <= root);
        Ok(Self {
            odd_primes: Scanner::new(level, primes().skip(1).collect()),
            primes_3_mod_4: Scanner::new(level, primes().filter(|p| p % 4 == 3).collect()),
            meter,
        })
    }

    /// The least divisor c ≤ `limit` of `odd` with tz(c − 1) = `zeros`, which is 1 to 62.
    pub fn least(&self, odd: u64, zeros: u32, limit: u64) -> Result<Option<u64>> {
        // Floating point is many times quicker than `isqrt`, and exact below 2^52.
        let root = if odd < 1 << 52 { (odd as f64).sqrt() as u64 } else { odd.isqrt() };
        let reach = limit.min(root);
        let divisions = reach >> (zeros + 1);
        let factors = match u32::try_from(odd) {
            Ok(small) if divisions > DIVISIONS_BEFORE_SCAN => {
                self.meter.spend(50 + reach / 128)?;
                if zeros == 1 && small % 4 == 1 {
                    // A divisor that is 3 mod 4 has such a prime factor. Those come in an even
                    // number here, so the least of them is at most the root.
                    let prime = self.primes_3_mod_4.least_divisor(small, 0, reach as u32);
                    return Ok(prime.map(u64::from));
                }
                self.scan_factors(small, reach as u32)
            }
            Err(_) if divisions > DIVISIONS_BEFORE_FACTORING => {
                self.meter.spend(factoring_work(odd as i64))?;
                factorize(odd as i64)
            }
            _ => {
                self.meter.spend(20 + 10 * divisions)?;
                return Ok(least_by_division(odd, zeros, limit, root));
            }
        };
        self.meter.spend(factors.iter().map(|&(_, power)| u64::from(power) + 1).product())?;
        Ok(least_product(1, &factors, zeros, limit))
    }

    /// The prime factors up to `reach`, and then the rest of `odd` as if it were a prime.
    fn scan_factors(&self, odd: u32, reach: u32) -> Factors {
        let (mut factors, mut rest, mut from) = (Factors::new(), odd, 0);
        while let Some(prime) =
            self.odd_primes.least_divisor(rest, from, reach.min(f64::from(rest).sqrt() as u32))
        {
            let mut power = 0;
            while rest.is_multiple_of(prime) {
                (rest, power) = (rest / prime, power + 1);
            }
            factors.push((prime.into(), power));
            from = prime;
        }
        factors.extend((rest > 1).then_some((rest.into(), 1)));
        factors
    }
}

/// Tries the members of c's residue class up to the root, and then those of `odd / c`'s.
fn least_by_division(odd: u64, zeros: u32, limit: u64, root: u64) -> Option<u64> {
    let (residue, modulus) = ((1u64 << zeros) + 1, 2u64 << zeros);
    let divisors_from = |first: u64, last: u64| {
        let count = last.checked_sub(first).map_or(0, |width| (width >> (zeros + 1)) + 1);
        (0..count).map(move |i| first + i * modulus).filter(|&d| odd.is_multiple_of(d))
    };
    divisors_from(residue, limit.min(root)).next().or_else(|| {
        // The residue is its own inverse.
        let partner = odd.wrapping_mul(residue) & (modulus - 1);
        let largest = divisors_from(partner, if limit > root { root } else { 0 }).next_back()?;
        Some(odd / largest).filter(|&cofactor| cofactor <= limit)
    })
}

/// The least fitting number up to `limit` that is `start` times a divisor made of `factors`.
fn least_product(start: u64, factors: &[(i64, u32)], zeros: u32, limit: u64) -> Option<u64> {
    if (start - 1).trailing_zeros() == zeros {
        return Some(start);
    }
    let (&(prime, power), others) = factors.split_first()?;
    let mut least = least_product(start, others, zeros, limit);
    let mut product = start;
    for _ in 0..power {
        product *= prime as u64;
        let limit = least.unwrap_or(limit);
        if product > limit {
            break;
        }
        least = least_product(product, others, zeros, limit).or(least);
    }
    least
}
