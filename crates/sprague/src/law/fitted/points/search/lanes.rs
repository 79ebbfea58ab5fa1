//! A term's values at all the probes at once: numbers as a column, and truths as a set of bits.

use super::super::term::{Number, Op, Unary};
use crate::law::sample::Point;

pub(super) const LANES: usize = 256;
/// No number in a column is larger, so that sums of two cannot overflow.
pub(super) const LIMIT: i32 = 1 << 28;

pub(super) type Column = [i32; LANES];

/// The probes fill the lanes, as often as it takes.
pub(super) fn column(probes: &[&Point], mut value: impl FnMut(&Point) -> i32) -> Column {
    let mut column = [0; LANES];
    for lane in 0..LANES {
        column[lane] = probes.get(lane).map_or(column[lane % probes.len()], |point| value(point));
    }
    column
}

/// A divisor is positive, and the operands of bit operators are not negative.
pub(super) fn binary(op: Op, left: &[i32], right: &[i32], out: &mut [i32]) {
    macro_rules! each {
        (|$a:ident, $b:ident| $value:expr) => {
            for ((out, &$a), &$b) in out.iter_mut().zip(left).zip(right) {
                *out = $value;
            }
        };
    }
    match op {
        Op::Add => each!(|a, b| a.wrapping_add(b)),
        Op::Sub => each!(|a, b| a.wrapping_sub(b)),
        Op::Distance => each!(|a, b| a.wrapping_sub(b).wrapping_abs()),
        Op::Mul => each!(|a, b| a.saturating_mul(b)),
        Op::Div => each!(|a, b| a.div_euclid(b.max(1))),
        Op::Mod => each!(|a, b| a.rem_euclid(b.max(1))),
        Op::Min => each!(|a, b| a.min(b)),
        Op::Max => each!(|a, b| a.max(b)),
        Op::Xor => each!(|a, b| a ^ b),
        Op::BitAnd => each!(|a, b| a & b),
        Op::BitOr => each!(|a, b| a | b),
        _ => each!(|a, b| narrow(i128::from(a).binary(op, b.into()))),
    }
}

pub(super) fn unary(op: Unary, operand: &[i32], out: &mut [i32]) {
    macro_rules! each {
        (|$a:ident| $value:expr) => {
            for (out, &$a) in out.iter_mut().zip(operand) {
                *out = $value;
            }
        };
    }
    match op {
        Unary::LowBit => each!(|a| a & a.wrapping_neg()),
        Unary::TrailingZeros => each!(|a| a.trailing_zeros() as i32),
        Unary::BitLength => each!(|a| 32 - a.leading_zeros() as i32),
        Unary::Popcount => each!(|a| a.count_ones() as i32),
        // A double holds these roots exactly enough.
        Unary::Root => each!(|a| f64::from(a).sqrt() as i32),
        Unary::TriangularRoot => each!(|a| ((8.0 * f64::from(a) + 1.0).sqrt() as i32 - 1) / 2),
        Unary::Triangle => each!(|a| a.saturating_mul(a.wrapping_add(1)) / 2),
        Unary::Golden => each!(|a| narrow(Some(i128::from(a.max(0)).unary(op)))),
    }
}

/// A number beyond the limit stands for no value.
pub(super) fn narrow(number: Option<i128>) -> i32 {
    number.and_then(|number| number.try_into().ok()).unwrap_or(i32::MAX)
}

/// `None` if a number is beyond the limit, or all are the same.
pub(super) fn digest(column: &[i32]) -> Option<u64> {
    let (mut size, mut change, mut hash) = (0, 0, 0u64);
    for pair in column.chunks_exact(2) {
        let (a, b) = (pair[0], pair[1]);
        size |= a.unsigned_abs() | b.unsigned_abs();
        change |= (a ^ column[0]) | (b ^ column[0]);
        let word = u64::from(a as u32) << 32 | u64::from(b as u32);
        hash = (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    (size < LIMIT as u32 && change != 0).then_some(hash)
}

/// Some of the probes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Set([u64; LANES / 64]);

impl Set {
    #[inline(always)]
    pub fn of(holds: impl Fn(usize) -> bool) -> Self {
        let mut words = [0; LANES / 64];
        for (place, word) in words.iter_mut().enumerate() {
            for bit in 0..64 {
                *word |= u64::from(holds(64 * place + bit)) << bit;
            }
        }
        Self(words)
    }

    #[inline(always)]
    fn with(self, Self(b): Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let a = self.0;
        Self([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.with(other, |a, b| a & !b)
    }

    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        self.with(other, |a, b| a ^ b)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn lanes(self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(move |lane| self.0[lane / 64] >> (lane % 64) & 1 == 1)
    }

    /// Of its part in `all` and the rest of `all`, the one that stands for both.
    #[inline(always)]
    pub fn side_in(self, all: Self) -> Self {
        let (inside, outside) = (self.and(all), all.without(self));
        if inside.0 < outside.0 { inside } else { outside }
    }
}
