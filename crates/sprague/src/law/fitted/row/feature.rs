//! The features of a heap size that laws are made of.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::prime_count::PrimeCounter;
use crate::budget::Meter;
use crate::error::Result;
use crate::message::{Message, formula};
use crate::numbers::{FIBONACCI, factoring_work, factorize, is_prime, triangular_root, zeckendorf};
use crate::term::Names;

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
            TriangularRoot => triangular_root(n as i64) as u64,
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
                let least = zeckendorf(n as i64).last();
                FIBONACCI.partition_point(|&term| Some(term) <= least) as u64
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
    pub fn text(self) -> Message {
        match self {
            Size => "n",
            TrailingZeros => "trailing_zeros(n)",
            Popcount => "popcount(n)",
            BitLength => "bit_length(n)",
            HalfOddPart => "(odd_part(n) - 1)/2",
            Root => "isqrt(n)",
            TriangularRoot => "triangular_root(n)",
            DigitSum(base) => return format!("digit_sum(n, {base})").into(),
            DigitCount(base) => return format!("digit_count(n, {base})").into(),
            Multiplicity(base) => return format!("multiplicity(n, {base})").into(),
            PrimeFactors => "prime_factor_count(n)",
            OddPrimeFactors => "odd_prime_factor_count(n)",
            DistinctPrimes => "distinct_prime_count(n)",
            ExponentXor => "xor_of_exponents(n)",
            LargestExponent => "largest_exponent(n)",
            LeastPrime => "least_prime_factor(n)",
            LeastPrimeIndex => "prime_index(least_prime_factor(n))",
            Zeckendorf => "lowest_zeckendorf_index(n)",
            IsPowerOf(2) => return formula::a_power_of_two(),
            IsPowerOf(base) => return formula::a_power_of(base),
            IsPrime => return formula::prime(),
            IsSquare => return formula::a_square(),
            IsFibonacci => return formula::a_fibonacci_number(),
        }
        .into()
    }

    /// In the rule language, as an operand: a number, or for a test a condition.
    pub fn expression(self, names: &Names) -> String {
        let (n, p) = (names.heap(), names.variable("p"));
        match self {
            Size => n,
            TrailingZeros => format!("trailing_zeros({n})"),
            Popcount => format!("popcount({n})"),
            BitLength => format!("bit_length({n})"),
            HalfOddPart => format!("({n} >> trailing_zeros({n})) / 2"),
            Root => format!("isqrt({n})"),
            TriangularRoot => format!("triangular_root({n})"),
            DigitSum(base) => format!("sum(digits({n}, {base}))"),
            DigitCount(base) => format!("len(digits({n}, {base}))"),
            Multiplicity(base) => {
                format!("(sum({n} % {p} == 0 for {p} in powers({base}, {n})) - 1)")
            }
            PrimeFactors => format!("sum(exponents({n}))"),
            OddPrimeFactors => format!("sum(exponents({n} >> trailing_zeros({n})))"),
            DistinctPrimes => format!("len(factors({n}))"),
            ExponentXor => format!("xor(exponents({n}))"),
            LargestExponent => format!("max(exponents({n}) + [0])"),
            LeastPrime => format!("min(factors({n}) + [{n}])"),
            LeastPrimeIndex => format!("len(primes({}))", LeastPrime.expression(names)),
            Zeckendorf => format!("len(fibonacci(min(zeckendorf({n}))))"),
            IsPowerOf(2) => format!("popcount({n}) == 1"),
            IsPowerOf(base) => format!("{n} in powers({base}, {n})"),
            IsPrime => format!("is_prime({n})"),
            IsSquare => format!("isqrt({n}) * isqrt({n}) == {n}"),
            IsFibonacci => format!("{n} in fibonacci({n})"),
        }
    }
}
