//! The automata of basic relations.

use super::table::too_large;
use super::{Automaton, Numeration};
use crate::budget::Meter;
use crate::error::Result;

/// No automaton of a sum with larger factors, or of a larger modulus, would fit.
const LARGEST_FACTOR: i128 = 1 << 17;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    /// Σ factor · x + constant = 0.
    Zero {
        factors: Vec<i128>,
        constant: i128,
    },
    /// Σ factor · x + constant ≥ 0.
    Natural {
        factors: Vec<i128>,
        constant: i128,
    },
    /// The modulus divides Σ factor · x + constant.
    Multiple {
        factors: Vec<i128>,
        constant: i128,
        modulus: i128,
    },
    /// One of these tuples.
    Among(Vec<Vec<i128>>),
    /// Of (x, y, z) in base 2: each bit of z is bit 2x + y of this truth table, whose bit 0 is 0.
    Bits(u8),
    /// The place value number `residue`, or a multiple of `modulus` further on.
    Place {
        modulus: u32,
        residue: u32,
    },
    /// Of (x, p): p is the value of a place where x has a digit that is not 0.
    HasPlace,
    /// This digit is in the number, past its leading zeros.
    HasDigit(usize),
    /// The sum of the digits is at least this.
    DigitSumFrom(u32),
    DigitSum {
        modulus: u32,
        residue: u32,
    },
    /// Of (x, y): y = ⌊xα⌋, where α is φ for Fibonacci and 1 + √2 for Pell.
    TimesRoot,
}

impl Relation {
    pub(super) fn automaton(&self, numeration: Numeration, meter: &Meter) -> Result<Automaton> {
        macro_rules! steps {
            ($tracks:expr, $start:expr, $step:expr, $accepts:expr) => {
                Automaton::of_steps(numeration, $tracks, $start, meter, $step, $accepts)
            };
        }
        match *self {
            Self::Zero { ref factors, constant } => {
                linear(numeration, factors, constant, true, meter)
            }
            Self::Natural { ref factors, constant } => {
                linear(numeration, factors, constant, false, meter)
            }
            Self::Multiple { ref factors, constant, modulus } => {
                let factors = small(&Vec::from_iter(factors.iter().map(|each| each % modulus)))?;
                let wrap = small(&[modulus])?[0];
                let step = |&prefix: &[i64; 3], digits: &[usize]| {
                    let prefix = numeration.shifted(prefix, weighed(&factors, digits));
                    Some(prefix.map(|part| part.rem_euclid(wrap)))
                };
                let divides = |&prefix: &_| (numeration.worth(prefix, 0) + constant) % modulus == 0;
                steps!(factors.len(), [0; 3], step, divides)
            }
            Self::Among(ref tuples) => among(numeration, tuples, meter),
            Self::Bits(truths) => {
                let fits = |d: &[usize]| usize::from(truths) >> (2 * d[0] + d[1]) & 1 == d[2];
                steps!(3, (), |(), digits| fits(digits).then_some(()), |()| true)
            }
            Self::Place { modulus, residue } => {
                let step = |zeros: &Option<u32>, digits: &[usize]| match (zeros, digits[0]) {
                    (_, 0) => Some(zeros.map(|zeros| (zeros + 1) % modulus)),
                    (None, 1) => Some(Some(0)),
                    _ => None,
                };
                steps!(1, None, step, |zeros| *zeros == Some(residue))
            }
            Self::HasPlace => {
                let step = |&is_past: &bool, digits: &[usize]| match (is_past, digits) {
                    (_, [_, 0]) => Some(is_past),
                    (false, [(1..), 1]) => Some(true),
                    _ => None,
                };
                steps!(2, false, step, |&is_past| is_past)
            }
            Self::HasDigit(digit) => {
                let step = |&(has_begun, is_seen): &(bool, bool), digits: &[usize]| {
                    let has_begun = has_begun || digits[0] > 0;
                    Some((has_begun, is_seen || (has_begun && digits[0] == digit)))
                };
                steps!(1, (false, false), step, |state| state.1 || (!state.0 && digit == 0))
            }
            Self::DigitSumFrom(least) => {
                steps!(1, 0, |sum, d| Some(least.min(sum + d[0] as u32)), |&sum| sum == least)
            }
            Self::DigitSum { modulus, residue } => {
                steps!(1, 0, |sum, d| Some((sum + d[0] as u32) % modulus), |&sum| sum == residue)
            }
            Self::TimesRoot => times_root(numeration, meter),
        }
    }
}

fn small(factors: &[i128]) -> Result<Vec<i64>> {
    let fits = factors.iter().map(|factor| factor.abs()).sum::<i128>() <= LARGEST_FACTOR;
    fits.then(|| factors.iter().map(|&factor| factor as i64).collect()).ok_or_else(too_large)
}

fn weighed(factors: &[i64], digits: &[usize]) -> i64 {
    factors.iter().zip(digits).map(|(factor, &digit)| factor * digit as i64).sum()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Balance {
    Open([i64; 3]),
    /// The sum is positive, whatever digits follow.
    Positive,
}

/// The state is what the sum of the prefixes is worth, until its sign is settled.
///
/// With m digits to come, each number grows by less than the place value U(m). So the sum is at
/// least Z(m) + N + constant, where N adds up the negative factors and Z(m) = worth(m) − N·U(m).
/// Z obeys the recurrence, so it never falls once as many terms as that has are natural.
fn linear(
    numeration: Numeration,
    factors: &[i128],
    constant: i128,
    is_equation: bool,
    meter: &Meter,
) -> Result<Automaton> {
    let (factors, _) = (small(factors)?, small(&[constant / 64])?);
    let is_settled = |prefix: [i64; 3], sign: i64| {
        let against: i128 = factors.iter().map(|factor| i128::from((-sign * factor).max(0))).sum();
        (0..numeration.order()).all(|places| {
            let worth = i128::from(sign) * numeration.worth(prefix, places);
            let least = worth - against * numeration.places()[places];
            least >= 0 && least + against + i128::from(sign) * constant > 0
        })
    };
    let settled = |prefix: [i64; 3]| match (is_settled(prefix, 1), is_settled(prefix, -1)) {
        (true, _) => (!is_equation).then_some(Balance::Positive),
        (_, true) => None,
        _ => Some(Balance::Open(prefix)),
    };
    let step = |balance: &Balance, digits: &[usize]| match *balance {
        Balance::Open(prefix) => settled(numeration.shifted(prefix, weighed(&factors, digits))),
        Balance::Positive => Some(Balance::Positive),
    };
    let accepts = |balance: &Balance| match *balance {
        Balance::Open(prefix) if is_equation => numeration.worth(prefix, 0) + constant == 0,
        Balance::Open(prefix) => numeration.worth(prefix, 0) + constant >= 0,
        Balance::Positive => true,
    };
    Automaton::of_steps(numeration, factors.len(), Balance::Open([0; 3]), meter, step, accepts)
}

/// The state is a stretch of the sorted words that share a prefix, and the length of that prefix.
fn among(numeration: Numeration, tuples: &[Vec<i128>], meter: &Meter) -> Result<Automaton> {
    let (tracks, radix) = (tuples.first().map_or(0, Vec::len), numeration.radix());
    super::table::symbol_count(numeration, tracks)?;
    meter.spend(200 * (tuples.len() * tracks) as u64)?;
    let word = |tuple: &Vec<i128>| {
        let length = tuple.iter().map(|&number| numeration.length(number)).max().unwrap_or(0);
        super::words::symbols(numeration, tuple.iter().copied().enumerate(), length).to_vec()
    };
    let mut words = Vec::from_iter(tuples.iter().map(word));
    words.sort_unstable();
    let step = |&(start, end, length): &(usize, usize, usize), digits: &[usize]| {
        let symbol = digits.iter().rev().fold(0, |symbol, digit| symbol * radix + digit);
        if (length, symbol) == (0, 0) {
            return Some((start, end, 0));
        }
        let [first, past] = [symbol, symbol + 1].map(|symbol| {
            start
                + words[start..end]
                    .partition_point(|word| word.get(length) < Some(&(symbol as u16)))
        });
        (first < past).then_some((first, past, length + 1))
    };
    let accepts = |&(start, end, length): &_| start < end && Vec::len(&words[start]) == length;
    Automaton::of_steps(numeration, tracks, (0, words.len(), 0), meter, step, accepts)
}

/// Appending a 0 to x turns each place value U(i) into U(i + 1) = αU(i) + e(i). The errors e
/// alternate in sign and shrink so fast that they add up to less than 1, with the sign of the
/// lowest. That is positive at even places for Fibonacci, and at odd ones for Pell.
fn times_root(numeration: Numeration, meter: &Meter) -> Result<Automaton> {
    let step = |&(pending, zeros): &(usize, Option<bool>), digits: &[usize]| {
        let zeros = if digits[0] > 0 { Some(false) } else { zeros.map(|is_odd| !is_odd) };
        (digits[0] == pending).then_some((digits[1], zeros))
    };
    let is_above = |zeros: Option<bool>| zeros == Some(numeration == Numeration::Pell);
    let mut parts = Vec::new();
    for excess in [false, true] {
        let accepts = |&(pending, zeros): &_| pending == 0 && is_above(zeros) == excess;
        let shift = Automaton::of_steps(numeration, 2, (0, None), meter, step, accepts)?;
        let less = linear(numeration, &[1, -1], excess.into(), true, meter)?;
        let both =
            Automaton::product((&shift, &[0, 2]), (&less, &[1, 2]), 3, |a, b| a && b, meter)?;
        parts.push(both.without(2, meter)?);
    }
    Automaton::product((&parts[0], &[0, 1]), (&parts[1], &[0, 1]), 2, |a, b| a || b, meter)
}
