//! Whether a program can work a term out in 64 bits.

use super::term::{Fold, Op, Summary, Term, Unary};
use crate::law::Extent;

const LARGEST: i128 = i64::MAX as i128;

pub(super) fn fits(term: &Term, extent: Extent) -> bool {
    let (reach, items) = (extent.reach.into(), extent.items.min(1 << 30) as i128);
    Bounds { fields: [reach; 6], tail: extent.sum(), reach, items }.of(term).is_some()
}

#[derive(Clone, Copy)]
struct Bounds {
    fields: [i128; 6],
    tail: i128,
    reach: i128,
    items: i128,
}

impl Bounds {
    /// A bound on the absolute value. `None` if some part may overflow.
    fn of(&self, term: &Term) -> Option<i128> {
        let bound = match term {
            Term::Int(number) => number.unsigned_abs().into(),
            Term::Field(index) => self.fields[*index],
            Term::Tail(..) => self.tail,
            Term::Wrap { term, .. } => self.of(term)?,
            Term::If(parts) => {
                parts.iter().try_fold(0, |most, part| Some(self.of(part)?.max(most)))?
            }
            Term::Unary(op, operand) => match (op, self.of(operand)?) {
                (Unary::BitLength | Unary::Popcount | Unary::TrailingZeros, _) => 64,
                (Unary::Root | Unary::TriangularRoot, most) => (2 * most).isqrt(),
                (Unary::Triangle, most) => most * (most + 1),
                (Unary::Golden, most) => 2 * most,
                (Unary::LowBit, most) => most,
            },
            Term::Binary(Op::Mod, a, b) if let Term::Int(by) = **b => {
                self.is_reducible(a).then_some(by.into())?
            }
            Term::Binary(op, a, b) => joined(*op, self.of(a)?, self.of(b)?),
            Term::Fold(fold) => match (fold.summary, self.item(fold)?) {
                (Summary::Join(Op::Add), most) => most * self.items,
                (Summary::Join(op), most) => joined(op, most, most),
                (Summary::First | Summary::Last, most) => most,
                _ => self.items.max(64) + 1,
            },
        };
        (bound <= LARGEST).then_some(bound)
    }

    fn item(&self, fold: &Fold) -> Option<i128> {
        let most = self.reach.max(self.items);
        let inner = Self { fields: [most, self.items, self.items, most, 0, 0], ..*self };
        let item = fold.item.as_ref().map_or(Some(most), |item| inner.of(item))?;
        fold.steps.iter().try_fold(item, |item, (op, by)| Some(joined(*op, item, self.of(by)?)))
    }

    /// Under a constant modulus, a program reduces sums and products part by part.
    fn is_reducible(&self, term: &Term) -> bool {
        match term {
            Term::Binary(Op::Add | Op::Mul, a, b) => self.is_reducible(a) && self.is_reducible(b),
            Term::Fold(fold) if fold.summary == Summary::Join(Op::Add) => self.item(fold).is_some(),
            _ => self.of(term).is_some(),
        }
    }
}

fn joined(op: Op, a: i128, b: i128) -> i128 {
    let ones = |most: i128| (1 << (128 - most.leading_zeros())) - 1;
    match op {
        Op::Add | Op::Sub | Op::Distance => a + b,
        Op::Mul => a * b,
        Op::Div => a,
        Op::Mod => b,
        Op::Min | Op::Max | Op::Gcd | Op::BitAnd => a.max(b),
        Op::Xor | Op::BitOr => ones(a.max(b)),
        // The numbers below 2^32 are a field.
        Op::NimProduct => {
            if a.max(b) >> 32 == 0 {
                (1 << 32) - 1
            } else {
                i128::MAX
            }
        }
        Op::Equal | Op::Unequal | Op::AtMost | Op::Above | Op::And | Op::Or | Op::Iff => 1,
    }
}
