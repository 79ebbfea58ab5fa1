//! A number expression as a sum of multiples, so that equal terms cancel.

use super::{Expr, Op, Slot};
use crate::syntax::{Binary, Span, Unary};

#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    /// Expressions that are no sums themselves, each with its factor, which is not 0.
    pub multiples: Vec<(Expr, i128)>,
    pub constant: i128,
}

impl Terms {
    pub fn of(expr: &Expr) -> Self {
        Self::default().plus(expr, 1)
    }

    pub fn plus(mut self, expr: &Expr, factor: i128) -> Self {
        // Small factors keep all the arithmetic here far from overflow.
        let scaled = |by: &Expr| {
            by.as_int().map(|by| factor * i128::from(by)).filter(|all| all.abs() < 1 << 32)
        };
        match (&expr.op, &expr.args[..]) {
            (Op::Int(number), _) => self.constant += factor * i128::from(*number),
            (Op::Binary(Binary::Add), [a, b]) => return self.plus(a, factor).plus(b, factor),
            (Op::Binary(Binary::Subtract), [a, b]) => return self.plus(a, factor).plus(b, -factor),
            (Op::Unary(Unary::Negate), [a]) => return self.plus(a, -factor),
            (Op::Binary(Binary::Multiply), [a, b]) if let Some(all) = scaled(a) => {
                return self.plus(b, all);
            }
            (Op::Binary(Binary::Multiply), [a, b]) if let Some(all) = scaled(b) => {
                return self.plus(a, all);
            }
            _ => match self.multiples.iter_mut().find(|(term, _)| term == expr) {
                Some((_, so_far)) => *so_far += factor,
                None => self.multiples.push((expr.clone(), factor)),
            },
        }
        self.multiples.retain(|(_, factor)| *factor != 0);
        self
    }

    /// The factor of a variable and the other terms, if those do not use it.
    pub fn split(mut self, slot: Slot) -> Option<(i128, Self)> {
        let place = self.multiples.iter().position(|(term, _)| term.is_var(slot));
        let factor = place.map_or(0, |place| self.multiples.remove(place).1);
        self.multiples.iter().all(|(term, _)| !term.uses(slot)).then_some((factor, self))
    }

    pub fn negated(mut self) -> Self {
        self.multiples.iter_mut().for_each(|(_, factor)| *factor = -*factor);
        Self { constant: -self.constant, ..self }
    }

    /// The sum written out, if its numbers fit in 64 bits.
    pub fn to_expr(&self) -> Option<Expr> {
        let int = |number: i128| Some(Expr::int(number.try_into().ok()?, Span::default()));
        let mut terms = Vec::new();
        for (term, factor) in &self.multiples {
            let multiple = match factor.abs() {
                1 => term.clone(),
                times => int(times)?.binary(Binary::Multiply, term.clone()),
            };
            terms.push((*factor < 0, multiple));
        }
        if terms.is_empty() {
            return int(self.constant);
        }
        if self.constant != 0 {
            terms.push((self.constant < 0, int(self.constant.abs())?));
        }
        terms.sort_by_key(|(is_negative, _)| *is_negative);
        let first = if terms[0].0 { int(0)? } else { terms.remove(0).1 };
        Some(terms.into_iter().fold(first, |sum, (is_negative, term)| {
            sum.binary(if is_negative { Binary::Subtract } else { Binary::Add }, term)
        }))
    }
}
