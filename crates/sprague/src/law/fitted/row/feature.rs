//! The features of a heap size that laws are made of.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::prime_count::{self, PrimeCounter};
use crate::budget::Meter;
use crate::error::Result;
use crate::numbers::{FIBONACCI, factoring_work, factorize, is_prime};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    Size,
    TrailingZeros,
    Popcount,
    BitLength,
    HalfOddPart,
    Root,
    TriangularRoot,
    DigitSum(u64),
    DigitCount(u64),
    /// How often the base divides n.
    Multiplicity(u64),
    PrimeFactors,
    OddPrimeFactors,
    DistinctPrimes,
    ExponentXor,
    LargestExponent,
    LeastPrime,
    LeastPrimeIndex,
    /// The place of the least Zeckendorf term among 1, 2, 3, 5, …
    Zeckendorf,
    IsPowerOf(u64),
    IsPrime,
    IsSquare,
    IsFibonacci,
}

use Feature::*;

/// A heap size of at least 1, which is factored at most once.
pub(super) struct Number<'n> {
    n: u64,
    factors: OnceCell<SmallVec<[(i64, u32); 15]>>,
    primes: &'n PrimeCounter,
    meter: &'n Meter,
}

impl<'n> Number<'n> {
    pub fn new(n: u64, primes: &'n PrimeCounter, meter: &'n Meter) -> Self {
        Self { n, factors: OnceCell::new(), primes, meter }
    }

    fn factors(&self) -> Result<&[(i64, u32)]> {
        if self.factors.get().is_none() {
            self.meter.spend(factoring_work(self.n as i64))?;
        }
        Ok(self.factors.get_or_init(|| factorize(self.n as i64)))
    }

    /// `None` for a feature that is too dear to compute.
    pub fn get(&self, feature: Feature) -> Result<Option<u64>> {
        let (n, bits) = (self.n, u64::from(self.n.ilog2()));
        let exponents = || self.factors().map(|all| all.iter().map(|pair| u64::from(pair.1)));
        let least_prime = || self.factors().map(|all| all.first().map_or(1, |pair| pair.0 as u64));
        let quotients =
            |base| std::iter::successors(Some(n), move |&n| (n >= base).then(|| n / base));
        self.meter.spend(match feature {
            DigitSum(_) | Zeckendorf | DigitCount(_) => 2 * bits,
            IsPrime => 10 * bits,
            _ => 8,
        })?;
        Ok(Some(match feature {
            Size => n,
            TrailingZeros => n.trailing_zeros().into(),
            Popcount => n.count_ones().into(),
            BitLength => bits + 1,
            HalfOddPart => n >> n.trailing_zeros() >> 1,
            Root => n.isqrt(),
            TriangularRoot => {
                let root = (2 * n).isqrt();
                root - u64::from(root * (root + 1) > 2 * n)
            }
            DigitSum(base) => quotients(base).map(|n| n % base).sum(),
            DigitCount(base) => u64::from(n.ilog(base)) + 1,
            Multiplicity(base) => quotients(base).take_while(|n| n % base == 0).count() as u64,
            PrimeFactors => exponents()?.sum(),
            OddPrimeFactors => exponents()?.sum::<u64>() - u64::from(n.trailing_zeros()),
            DistinctPrimes => exponents()?.count() as u64,
            ExponentXor => exponents()?.fold(0, |xor, exponent| xor ^ exponent),
            LargestExponent => exponents()?.max().unwrap_or(0),
            LeastPrime => least_prime()?,
            LeastPrimeIndex => return self.primes.up_to(least_prime()?, self.meter),
            Zeckendorf => {
                let (mut rest, mut place) = (n, FIBONACCI.partition_point(|&f| f as u64 <= n));
                while rest > 0 {
                    place -= 1;
                    rest = rest.checked_sub(FIBONACCI[place] as u64).unwrap_or(rest);
                }
                place as u64 + 1
            }
            IsPowerOf(2) => n.is_power_of_two().into(),
            IsPowerOf(base) => (n == 1 || (n % base == 0 && base.pow(n.ilog(base)) == n)).into(),
            IsPrime => is_prime(n as i64).into(),
            IsSquare => (n.isqrt().pow(2) == n).into(),
            IsFibonacci => FIBONACCI.binary_search(&(n as i64)).is_ok().into(),
        }))
    }
}

impl Feature {
    /// The plainest first.
    #[rustfmt::skip]
    pub const ALL: [Self; 31] = [
        Size, TrailingZeros, IsPowerOf(2), IsPrime, Popcount, BitLength, PrimeFactors,
        OddPrimeFactors, DistinctPrimes, IsSquare, IsFibonacci, HalfOddPart, Root, TriangularRoot,
        ExponentXor, LargestExponent, LeastPrimeIndex, LeastPrime, Zeckendorf, DigitSum(10),
        DigitSum(3), DigitSum(4), DigitCount(10), DigitCount(3), Multiplicity(3), Multiplicity(5),
        Multiplicity(10), IsPowerOf(3), IsPowerOf(4), IsPowerOf(5), IsPowerOf(10),
    ];

    pub fn is_test(self) -> bool {
        matches!(self, IsPowerOf(_) | IsPrime | IsSquare | IsFibonacci)
    }

    pub fn never_falls(self) -> bool {
        matches!(self, Size | BitLength | Root | TriangularRoot | DigitCount(_))
    }

    /// In a formula: an expression, or for a test what n then is.
    pub fn text(self) -> String {
        match self {
            IsPowerOf(2) => "a power of two".into(),
            IsPowerOf(base) => format!("a power of {base}"),
            IsPrime => "prime".into(),
            IsSquare => "a square".into(),
            IsFibonacci => "a Fibonacci number".into(),
            HalfOddPart => "(odd_part(n) - 1)/2".into(),
            _ => self.code(),
        }
    }

    /// In a sketch: a number, or for a test a condition.
    pub fn code(self) -> String {
        match self {
            Size => "n",
            TrailingZeros => "trailing_zeros(n)",
            Popcount => "popcount(n)",
            BitLength => "bit_length(n)",
            HalfOddPart => "(n >> trailing_zeros(n)) // 2",
            Root => "isqrt(n)",
            TriangularRoot => "triangular_root(n)",
            DigitSum(base) => return format!("digit_sum(n, {base})"),
            DigitCount(base) => return format!("digit_count(n, {base})"),
            Multiplicity(base) => return format!("multiplicity(n, {base})"),
            PrimeFactors => "prime_factor_count(n)",
            OddPrimeFactors => "odd_prime_factor_count(n)",
            DistinctPrimes => "distinct_prime_count(n)",
            ExponentXor => "xor_of_exponents(n)",
            LargestExponent => "largest_exponent(n)",
            LeastPrime => "least_prime_factor(n)",
            LeastPrimeIndex => "prime_index(least_prime_factor(n))",
            Zeckendorf => "lowest_zeckendorf_index(n)",
            IsPowerOf(base) => return format!("is_power(n, {base})"),
            IsPrime => "is_prime(n)",
            IsSquare => "is_square(n)",
            IsFibonacci => "is_fibonacci(n)",
        }
        .to_owned()
    }

    /// The functions that [`Self::code`] needs, in order.
    pub fn helpers(self) -> &'static [&'static str] {
        match self {
            Size | TrailingZeros | Popcount | BitLength | HalfOddPart | Root | IsPrime => &[],
            TriangularRoot => &["def triangular_root(n):
    k = 2 * isqrt(n // 2) + 2
    while compare_products(k, k + 1, 2, n) > 0:
        k -= 1
    return k
"],
            DigitSum(_) => &["def digit_sum(n, base):
    return 0 if n == 0 else n % base + digit_sum(n // base, base)
"],
            DigitCount(_) => &["def digit_count(n, base):
    return 0 if n == 0 else 1 + digit_count(n // base, base)
"],
            Multiplicity(_) => &["def multiplicity(n, base):
    return 0 if n % base != 0 else 1 + multiplicity(n // base, base)
"],
            PrimeFactors => &["def prime_factor_count(n):\n    return len(prime_factors(n))\n"],
            OddPrimeFactors => &["def odd_prime_factor_count(n):
    return len(prime_factors(n)) - trailing_zeros(n)
"],
            DistinctPrimes => {
                &[EXPONENTS, "def distinct_prime_count(n):\n    return len(exponents(n))\n"]
            }
            ExponentXor => &[
                EXPONENTS,
                "def xor_of_exponents(n):
    total = 0
    for exponent in exponents(n):
        total ^= exponent
    return total
",
            ],
            LargestExponent => &[
                EXPONENTS,
                "def largest_exponent(n):
    most = 0
    for exponent in exponents(n):
        most = max(most, exponent)
    return most
",
            ],
            LeastPrime => &[LEAST_PRIME],
            LeastPrimeIndex => &[LEAST_PRIME, prime_count::SKETCH],
            Zeckendorf => &["def lowest_zeckendorf_index(n):
    before, term, index = 1, 1, 1
    while before <= n - term:
        before, term, index = term, before + term, index + 1
    return index if term == n else lowest_zeckendorf_index(n - term)
"],
            IsPowerOf(_) => &["def is_power(n, base):
    while n % base == 0:
        n //= base
    return n == 1
"],
            IsSquare => &["def is_square(n):\n    return isqrt(n) * isqrt(n) == n\n"],
            IsFibonacci => &["def is_fibonacci(n):
    before, term = 1, 1
    while before <= n - term:
        before, term = term, before + term
    return term == n
"],
        }
    }
}

const LEAST_PRIME: &str = "def least_prime_factor(n):
    primes = prime_factors(n)
    return 1 if n == 1 else primes[0]
";

const EXPONENTS: &str = "def exponents(n):
    found = []
    last = 0
    for prime in prime_factors(n):
        if prime != last:
            found.append(0)
        found[len(found) - 1] = found[len(found) - 1] + 1
        last = prime
    return found
";
