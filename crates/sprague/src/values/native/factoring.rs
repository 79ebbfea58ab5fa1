//! Factors and common divisors for many small numbers, from a sieve that grows as it pays off.

use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;
use crate::numbers;

pub struct Factoring<'a> {
    /// The least prime factor of each odd number, or 0 if it has no other than itself.
    least_factors: Vec<u16>,
    /// How many numbers may be sieved for the work that was done without the sieve.
    credit: u64,
    /// For each place in the code: a number, and its greatest common divisors with 0, 1, 2, ….
    gcd_tables: Vec<(i64, Vec<u32>)>,
    meter: &'a Meter,
    sieve_lease: Lease,
    tables_lease: Lease,
}

impl<'a> Factoring<'a> {
    const LARGEST_SIEVE: u64 = 1 << 28;

    pub fn new(gcd_tables: usize, meter: &'a Meter) -> Self {
        Self {
            least_factors: Vec::new(),
            credit: 0,
            gcd_tables: vec![(0, Vec::new()); gcd_tables],
            meter,
            sieve_lease: meter.lease(part::the_sieve_of_factors),
            tables_lease: meter.lease(part::a_table_of_common_divisors),
        }
    }

    /// Whether `n`, which is positive, is in the sieve.
    #[inline]
    fn covers(&mut self, n: i64) -> Result<bool> {
        if (n as u64) < 2 * self.least_factors.len() as u64 {
            Ok(true)
        } else {
            self.extend(n as u64)
        }
    }

    #[cold]
    fn extend(&mut self, n: u64) -> Result<bool> {
        const SEGMENT: usize = 1 << 15;
        self.credit += 64;
        while n < Self::LARGEST_SIEVE
            && n < self.credit + 2 * self.least_factors.len() as u64 + 2 * SEGMENT as u64
        {
            let start = self.least_factors.len();
            if n < 2 * start as u64 {
                return Ok(true);
            }
            // The sieve is only a help, so it leaves most of the memory to others.
            if 8 * start as u64 > self.meter.free_memory()
                || self.sieve_lease.cover(2 * (start + SEGMENT)).is_err()
            {
                break;
            }
            self.meter.spend(2 * SEGMENT as u64)?;
            self.credit = self.credit.saturating_sub(2 * SEGMENT as u64);
            self.least_factors.resize(start + SEGMENT, 0);
            // Falling order lets the least factor be written last. In the first segment the primes
            // are not known yet, and every odd number serves.
            for half in (1..=(2 * (start + SEGMENT)).isqrt() / 2).rev() {
                let factor = 2 * half + 1;
                if start == 0 || self.least_factors[half] == 0 {
                    let first = ((2 * start).div_ceil(factor).max(factor) | 1) * factor / 2;
                    let multiples = self.least_factors.iter_mut().skip(first).step_by(factor);
                    multiples.for_each(|least| *least = factor as u16);
                }
            }
        }
        Ok(n < 2 * self.least_factors.len() as u64)
    }

    pub fn is_prime(&mut self, n: i64) -> Result<bool> {
        if n < 3 || n % 2 == 0 {
            return Ok(n == 2);
        }
        if self.covers(n)? {
            return Ok(self.least_factors[n as usize / 2] == 0);
        }
        self.meter.spend(60).map(|()| numbers::is_prime(n))
    }

    /// Visits the primes that divide `n`, rising, each with its exponent.
    #[inline]
    pub fn each_factor(&mut self, n: i64, mut visit: impl FnMut(i64, u32)) -> Result<()> {
        self.meter.spend(20)?;
        if n < 2 {
            return Ok(());
        }
        if !self.covers(n)? {
            self.meter.spend(numbers::factoring_work(n))?;
            numbers::factorize(n).into_iter().for_each(|(prime, exponent)| visit(prime, exponent));
            return Ok(());
        }
        let (mut prime, mut exponent) = (2, n.trailing_zeros());
        let mut rest = n as u32 >> exponent;
        while rest > 1 {
            let (least, cofactor) = match u32::from(self.least_factors[rest as usize / 2]) {
                0 => (rest, 1),
                least => (least, rest / least),
            };
            if least != prime {
                if exponent > 0 {
                    visit(prime.into(), exponent);
                }
                (prime, exponent) = (least, 0);
            }
            (rest, exponent) = (cofactor, exponent + 1);
        }
        visit(prime.into(), exponent);
        Ok(())
    }

    /// Writes the divisors of `n`, each after all that divide it. `None` if they do not fit.
    pub fn divisors(&mut self, n: i64, output: &mut [i64]) -> Result<Option<usize>> {
        let mut len = usize::from(n > 0);
        output[0] = 1;
        self.each_factor(n, |prime, exponent| {
            let (old, new) = (len, len * (exponent as usize + 1));
            if let Some(output) = output.get_mut(..new) {
                (old..new).for_each(|place| output[place] = output[place - old] * prime);
            }
            len = new;
        })?;
        Ok((len <= output.len()).then_some(len))
    }

    /// `gcd(x, fixed)` for the first x, as many as are worth it for a loop of so many `turns`.
    pub fn gcd_table(&mut self, site: usize, fixed: i64, turns: u64) -> Result<&[u32]> {
        const LONGEST: u64 = 1 << 22;
        let len = turns.saturating_add(2).max((fixed as u64).min(turns.saturating_mul(4)));
        if self.gcd_tables[site].0 == fixed && self.gcd_tables[site].1.len() as u64 >= len {
            return Ok(&self.gcd_tables[site].1);
        }
        let bytes = 4 * len.min(LONGEST) as usize * self.gcd_tables.len();
        if turns < 16
            || len > LONGEST
            || !(1..1 << 31).contains(&fixed)
            || self.tables_lease.cover(bytes).is_err()
        {
            return Ok(&[]);
        }
        self.meter.spend(len)?;
        let mut table = std::mem::take(&mut self.gcd_tables[site].1);
        table.clear();
        table.resize(len as usize, 1);
        self.each_factor(fixed, |prime, exponent| {
            for power in (1..=exponent).map(|exponent| prime.pow(exponent) as usize) {
                table.iter_mut().step_by(power).for_each(|divisor| *divisor *= prime as u32);
            }
        })?;
        self.gcd_tables[site] = (fixed, table);
        Ok(&self.gcd_tables[site].1)
    }
}
