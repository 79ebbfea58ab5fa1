//! The order of two values.

use super::{Cases, Symbol, Translator, either, guarded, in_some, mapped, only};
use crate::automata::{Formula, Relation, Sum};
use crate::error::Result;
use crate::rule::{Expr, Kind, Op};
use crate::syntax::Comparison;

/// No digit sum is compared with more.
const LARGEST_DIGIT_SUM: i128 = 2000;

impl Translator<'_> {
    pub(super) fn comparison(
        &mut self,
        test: &Expr,
        comparison: Comparison,
        a: &Expr,
        b: &Expr,
    ) -> Result<Formula> {
        let tests = match comparison {
            Comparison::In | Comparison::NotIn => {
                let wanted = self.value(a)?;
                self.then(wanted, |this, wanted| only(this.is_among(&wanted, b)?))?
            }
            _ => self.with_arguments(test, |this, pair| {
                let difference = this.difference(&pair[0], &pair[1], test)?;
                Ok(mapped(difference, |gap| match comparison {
                    Comparison::Less => Formula::natural(-gap - 1),
                    Comparison::AtMost => Formula::natural(-gap),
                    Comparison::Greater => Formula::natural(gap - 1),
                    Comparison::AtLeast => Formula::natural(gap),
                    _ => Formula::zero(gap),
                }))
            })?,
        };
        let is_negated = matches!(comparison, Comparison::NotIn | Comparison::Unequal);
        Ok(if is_negated { !in_some(tests) } else { in_some(tests) })
    }

    fn is_among(&mut self, wanted: &Symbol, sequence: &Expr) -> Result<Formula> {
        if let (Op::Range, [first, last]) = (&sequence.op, &sequence.args[..]) {
            return Ok(self.bounds(wanted, first, -1)?.and(self.bounds(wanted, last, 1)?));
        }
        let items = self.each(sequence)?;
        Ok(in_some(self.then(items, |this, item| only(this.are_equal(wanted, &item, sequence)?))?))
    }

    /// Whether `end` is at least the number, for the sign 1, or at most it, for −1.
    pub(super) fn bounds(&mut self, number: &Symbol, end: &Expr, sign: i128) -> Result<Formula> {
        let ends = self.value(end)?;
        let gaps = self.then(ends, |this, value| this.difference(&value, number, end))?;
        Ok(in_some(mapped(gaps, |gap| Formula::natural(gap * sign))))
    }

    pub fn are_equal(&mut self, a: &Symbol, b: &Symbol, expr: &Expr) -> Result<Formula> {
        Ok(in_some(mapped(self.difference(a, b, expr)?, Formula::zero)))
    }

    pub fn is_below(&mut self, a: &Symbol, b: &Symbol, expr: &Expr) -> Result<Formula> {
        Ok(in_some(mapped(self.difference(b, a, expr)?, |gap| Formula::natural(gap - 1))))
    }

    /// A sum with the sign of a − b. Sequences are in lexicographic order.
    fn difference(&mut self, a: &Symbol, b: &Symbol, expr: &Expr) -> Result<Cases<Sum>> {
        use Symbol::{DigitSum, Items, Log, Number};
        match (a, b) {
            (Number(a), Number(b)) => only(a.clone() - b),
            (Items(kind, a), Items(other, b))
                if (*kind == Kind::Tuple) == (*other == Kind::Tuple) =>
            {
                let mut gaps = only(Sum::from(0))?;
                for (x, y) in a.iter().zip(b) {
                    gaps = self.unless_decided(gaps, |this| this.difference(x, y, expr))?;
                }
                self.unless_decided(gaps, |_| only(Sum::from(a.len() as i128 - b.len() as i128)))
            }
            (Items(..), _) | (_, Items(..)) => Err(self.unsayable(expr)),
            (Log { power: p, offset: i }, Log { power: q, offset: j }) => {
                let [up, down] = [i - j, j - i].map(|by| self.base_to(by.max(0), expr));
                only(Sum::of(*p) * up? - Sum::of(*q) * down?)
            }
            (Log { .. } | DigitSum(_), _) => self.or_else(
                |this| {
                    let constants = this.as_constant(b, expr)?;
                    this.then(constants, |this, constant| this.less_constant(a, constant, expr))
                },
                |this| {
                    let numbers = this.as_number(a, expr)?;
                    this.then(numbers, |this, a| this.difference(&Number(a), b, expr))
                },
            ),
            (Number(_), _) => Ok(mapped(self.difference(b, a, expr)?, |gap| -gap)),
        }
    }

    fn unless_decided(
        &mut self,
        gaps: Cases<Sum>,
        mut tie: impl FnMut(&mut Self) -> Result<Cases<Sum>>,
    ) -> Result<Cases<Sum>> {
        self.then(gaps, |this, gap| {
            let ties = either(Formula::zero(gap.clone()));
            this.then(ties, |this, is_tie| if is_tie { tie(this) } else { only(gap.clone()) })
        })
    }

    fn less_constant(
        &mut self,
        symbol: &Symbol,
        constant: i128,
        expr: &Expr,
    ) -> Result<Cases<Sum>> {
        match *symbol {
            Symbol::Log { offset, .. } if constant < offset => only(Sum::from(1)),
            Symbol::Log { power, offset } => {
                only(Sum::of(power) - self.base_to(constant - offset, expr)?)
            }
            Symbol::DigitSum(var) if constant < LARGEST_DIGIT_SUM => {
                let [reaches, passes] = [constant, constant + 1].map(|least| {
                    Formula::holds(Relation::DigitSumFrom(least.max(0) as u32), [var])
                });
                let signs =
                    [(!reaches.clone(), -1), (reaches.and(!passes.clone()), 0), (passes, 1)];
                Ok(signs
                    .into_iter()
                    .flat_map(|(guard, sign)| guarded([], [guard], Sum::from(sign)))
                    .collect())
            }
            _ => Err(self.unsayable(expr)),
        }
    }

    /// A power of the base, if a sum can hold it.
    pub fn base_to(&self, exponent: i128, expr: &Expr) -> Result<i128> {
        let place =
            usize::try_from(exponent).ok().and_then(|at| self.logic.numeration.places().get(at));
        place.copied().filter(|&place| place < 1 << 70).ok_or_else(|| self.unsayable(expr))
    }
}
