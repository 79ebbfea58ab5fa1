//! The numbers that a term takes along a stretch of a line of options.

use super::term::{Number, Op, Unary, WIDEST};
use crate::rule::Interval;
use crate::syntax::Binary;

/// Every number lies from `low` to `high`. With a slope they run evenly from one to the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    low: i128,
    high: i128,
    slope: Option<i128>,
}

impl Span {
    /// Wider than any term that is no product, and far from overflow.
    const ANY: Self = Self { low: -(1 << 96), high: 1 << 96, slope: None };

    pub fn linear(first: i128, last: i128, slope: i128) -> Self {
        let slope = Some(if first == last { 0 } else { slope });
        Self { low: first.min(last), high: first.max(last), slope }
    }

    /// The first number, the last and the slope.
    fn course(self) -> Option<(i128, i128, i128)> {
        let Self { low, high, slope } = self;
        slope.map(|slope| if slope < 0 { (high, low, slope) } else { (low, high, slope) })
    }

    /// The bounds alone, for operands whose slopes say nothing of the result.
    fn apply(self, operator: Binary, other: Self) -> Self {
        let [a, b] = [self, other].map(|span| Interval::new(span.low, span.high));
        let Interval { low, high } = a.apply(operator, b);
        Self::between(low, high)
    }

    fn times(self, factor: i128) -> Self {
        let (a, b) = (self.low * factor, self.high * factor);
        Self { low: a.min(b), high: a.max(b), slope: self.slope.map(|slope| slope * factor) }
    }

    fn plus(self, other: Self) -> Self {
        match self.course().zip(other.course()) {
            Some((a, b)) => Self::linear(a.0 + b.0, a.1 + b.1, a.2 + b.2),
            None => self.apply(Binary::Add, other),
        }
    }

    fn quotient(self, divisor: Self) -> Self {
        let (least, most) = (divisor.low, divisor.high);
        match self.course() {
            Some((first, last, slope)) if least == most && slope % least == 0 => {
                Self::linear(first.div_euclid(least), last.div_euclid(least), slope / least)
            }
            _ => self.apply(Binary::Divide, divisor),
        }
    }

    fn remainder(self, divisor: Self) -> Self {
        let quotient = self.quotient(divisor);
        if quotient.low == quotient.high {
            self.plus(divisor.times(-quotient.low))
        } else if quotient.slope.is_some() {
            self.plus(quotient.times(-divisor.low))
        } else {
            self.apply(Binary::Remainder, divisor)
        }
    }

    /// The low bits in which the numbers may differ.
    fn loose_bits(self) -> i128 {
        (1 << (self.low ^ self.high).unary(Unary::BitLength)) - 1
    }
}

impl Number for Span {
    fn between(low: i128, high: i128) -> Self {
        Self { low, high, slope: (low == high).then_some(0) }
    }

    fn bounds(self) -> (i128, i128) {
        (self.low, self.high)
    }

    fn unary(self, op: Unary) -> Self {
        let Self { low, high, slope } = self;
        match op {
            Unary::Root | Unary::Triangle | Unary::TriangularRoot => {
                Self::between(low.unary(op), high.unary(op))
            }
            Unary::TrailingZeros if low < high => {
                let (least, most) = self.unary(Unary::LowBit).bounds();
                Self::between(least.max(1).ilog2().into(), most.max(1).ilog2().into())
            }
            Unary::TrailingZeros => Self::of(low.unary(op)),
            _ if low < 0 || high > i64::MAX.into() => Self::ANY,
            _ if low == high => Self::of(low.unary(op)),
            Unary::BitLength | Unary::Golden => Self::between(low.unary(op), high.unary(op)),
            Unary::Popcount => {
                let sure = (low & !self.loose_bits()).unary(op);
                Self::between(sure, sure + self.loose_bits().unary(op))
            }
            Unary::LowBit if low == 0 => Self::between(0, high),
            Unary::LowBit if slope.is_some_and(|slope| slope.unary(op) > low.unary(op)) => {
                Self::of(low.unary(op))
            }
            Unary::LowBit => Self::between(1, 1 << ((low - 1) ^ high).ilog2()),
        }
    }

    fn binary(self, op: Op, other: Self) -> Option<Self> {
        let (a, b) = (self, other);
        if a.low == a.high && b.low == b.high {
            return a.low.binary(op, b.low).map(Self::of);
        }
        let width = |span: Self| span.high.max(-span.low);
        let may_overflow = match op {
            Op::Mul => width(a).checked_mul(width(b)).is_none_or(|product| product > WIDEST),
            Op::Add | Op::Sub => width(a).max(width(b)) > WIDEST,
            _ => width(a).max(width(b)) > 1 << 97,
        };
        if may_overflow || op == Op::NimProduct {
            return None;
        }
        let lead = a.plus(b.times(-1));
        let (may_tie, must_tie) = (lead.low <= 0 && lead.high >= 0, lead.bounds() == (0, 0));
        let truth = |must: bool, may: bool| Self::between(must.into(), may.into());
        Some(match op {
            Op::Add => a.plus(b),
            Op::Sub => lead,
            Op::Distance if lead.low >= 0 => lead,
            Op::Distance if lead.high <= 0 => lead.times(-1),
            Op::Distance => Self::between(0, lead.high.max(-lead.low)),
            Op::Mul if a.low == a.high => b.times(a.low),
            Op::Div | Op::Mod if b.low <= 0 => return None,
            Op::Div => a.quotient(b),
            Op::Mod => a.remainder(b),
            Op::Min | Op::And if lead.high <= 0 => a,
            Op::Min | Op::And if lead.low >= 0 => b,
            Op::Min | Op::And => Self::between(a.low.min(b.low), a.high.min(b.high)),
            Op::Max | Op::Or if lead.high <= 0 => b,
            Op::Max | Op::Or if lead.low >= 0 => a,
            Op::Max | Op::Or => Self::between(a.low.max(b.low), a.high.max(b.high)),
            Op::Equal | Op::Iff => truth(must_tie, may_tie),
            Op::Unequal => truth(!may_tie, !must_tie),
            Op::AtMost => truth(lead.high <= 0, lead.low <= 0),
            Op::Above => truth(lead.low > 0, lead.high > 0),
            Op::Mul if b.low == b.high => a.times(b.low),
            Op::Mul if a.low >= 0 && b.low >= 0 => Self::between(a.low * b.low, a.high * b.high),
            Op::Mul | Op::NimProduct => Self::between(-width(a) * width(b), width(a) * width(b)),
            _ if a.low < 0 || b.low < 0 => return None,
            Op::Gcd if a.low > 0 && b.low > 0 => Self::between(1, a.high.min(b.high)),
            Op::Gcd => Self::between(0, a.high.max(b.high)),
            Op::Xor if must_tie => Self::of(0),
            Op::Xor => a.apply(Binary::BitXor, b),
            Op::BitAnd => a.apply(Binary::BitAnd, b),
            Op::BitOr => a.apply(Binary::BitOr, b),
        })
    }

    fn sort(items: &mut [Self]) {
        items.sort_unstable_by_key(|item| item.low);
        if items.windows(2).all(|pair| pair[0].plus(pair[1].times(-1)).high <= 0) {
            return;
        }
        // The i-th least item lies between the i-th least low and the i-th least high.
        let mut highs: Vec<i128> = items.iter().map(|item| item.high).collect();
        highs.sort_unstable();
        items.iter_mut().zip(highs).for_each(|(item, high)| *item = Self::between(item.low, high));
    }
}
