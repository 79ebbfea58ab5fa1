//! A law speaks of whole numbers, and its sums may pass 2^63 − 1. A program reduces such a sum term
//! by term under a modulus, moves it across a comparison, or caps it where that changes nothing.

use super::writer::SketchWriter;
use crate::error::Result;
use crate::rule::{Expr, Function, Op};
use crate::syntax::{Binary, Comparison};

const LARGEST: i128 = i64::MAX as i128;

impl SketchWriter<'_> {
    /// Whether a part of a law may be too large for a program.
    pub fn is_wide(&self, expr: &Expr) -> bool {
        let high = |part: &Expr| self.known.of(part).high.max(0);
        let is_law = |part: &Expr| part.op == Op::Call(Function::Law);
        self.law_measure.is_some()
            && expr.is_number()
            && match (&expr.op, &expr.args[..]) {
                // A value that follows from a smaller one grows by little in each step.
                (Op::Binary(Binary::Add), [a, b]) if is_law(a) || is_law(b) => false,
                (Op::Binary(Binary::Add), [a, b]) => high(a) + high(b) > LARGEST,
                (Op::Binary(Binary::Multiply), [a, b]) => high(a) * high(b) > LARGEST,
                (Op::Call(Function::Sum), [all]) => high(all) * self.known.length(all) > LARGEST,
                _ => false,
            }
    }

    /// A Grundy value may use the sign bit, as values are only compared and added without carry.
    pub fn value_of_law(&mut self, expr: &Expr) -> Result<String> {
        if expr.op == Op::Binary(Binary::Add) && self.is_wide(expr) {
            return Ok(format!("wrapping_add({})", self.numbers(&expr.args)?.join(", ")));
        }
        Ok(self.number(expr)?.to_string())
    }

    /// A remainder or a minimum that has a wide operand.
    pub fn narrowed(&mut self, expr: &Expr) -> Result<Option<String>> {
        Ok(Some(match (&expr.op, &expr.args[..]) {
            (Op::Binary(Binary::Remainder), [a, b]) if self.is_wide(a) && b.as_int().is_some() => {
                let reduced = self.reduced(a, b).binary(Binary::Remainder, b.clone());
                if self.is_wide(&reduced.args[0]) {
                    return Err(self.untranslatable(expr));
                }
                format!("({})", self.number(&reduced)?)
            }
            (Op::Binary(Binary::Remainder), [a, b])
                if self.is_wide(b) && b.op == Op::Binary(Binary::Add) && self.is_natural(a) =>
            {
                format!("mod_sum({}, {})", self.number(a)?, self.numbers(&b.args)?.join(", "))
            }
            (Op::Call(Function::Min), [a, b]) if self.is_wide(a) || self.is_wide(b) => {
                format!("min({}, {})", self.capped(a)?, self.capped(b)?)
            }
            _ => return Ok(None),
        }))
    }

    /// Two sides that compare as `a` and `b` do, where one of those is wide.
    pub fn sides(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Result<[String; 2]> {
        let is_below_cap = |side: &Expr| self.known.of(side).high < LARGEST;
        let is_narrow = !self.is_wide(a) && self.is_natural(a);
        match (&b.op, &b.args[..]) {
            (Op::Binary(Binary::Add), [x, y]) if is_narrow && self.is_natural(x) => {
                let rest = a.clone().binary(Binary::Subtract, x.clone());
                Ok([self.number(&rest)?.to_string(), self.operand(y)?])
            }
            (Op::Binary(Binary::Multiply), factors) if is_narrow => {
                let (a, factors) = (self.number(a)?, self.numbers(factors)?.join(", "));
                Ok([format!("compare_products({a}, 1, {factors})"), "0".to_owned()])
            }
            _ if is_below_cap(a)
                || is_below_cap(b)
                || (is_narrow
                    && matches!(comparison, Comparison::AtMost | Comparison::Greater)) =>
            {
                Ok([self.capped(a)?, self.capped(b)?])
            }
            _ => Err(self.untranslatable(b)),
        }
    }

    /// A small number with the same remainder.
    fn reduced(&self, expr: &Expr, modulus: &Expr) -> Expr {
        let reduce = |part: &Expr| self.reduced(part, modulus);
        match (&expr.op, &expr.args[..]) {
            (Op::Int(_), _) => expr.clone(),
            (Op::Binary(operator @ (Binary::Add | Binary::Multiply)), [a, b]) => {
                reduce(a).binary(*operator, reduce(b))
            }
            _ if self.is_wide(expr) => {
                let mut sum = expr.clone();
                let items = &mut sum.args[0];
                if !matches!(items.op, Op::Comprehension(_)) {
                    // The last variable is spare.
                    let item = Expr::var(self.rule.slot_names.len() - 1, Some(0), expr.span);
                    let parts = vec![items.clone().bound_to(self.rule.slot_names.len() - 1), item];
                    *items =
                        Expr::new(Op::Comprehension(crate::rule::Kind::Made), parts, expr.span);
                }
                let item = items.args.pop().map(|item| reduce(&item));
                items.args.extend(item);
                sum
            }
            _ => expr.clone().binary(Binary::Remainder, modulus.clone()),
        }
    }

    /// The lesser of a number and 2^63 − 1.
    fn capped(&mut self, expr: &Expr) -> Result<String> {
        if !self.is_wide(expr) {
            return self.operand(expr);
        }
        if !expr.args.iter().all(|arg| self.is_natural(arg)) {
            return Err(self.untranslatable(expr));
        }
        Ok(match (&expr.op, &expr.args[..]) {
            (Op::Binary(operator), [a, b]) => {
                let name = if *operator == Binary::Add { "capped_add" } else { "capped_times" };
                format!("{name}({}, {})", self.capped(a)?, self.capped(b)?)
            }
            _ => format!("capped_sum({})", self.list(&expr.args[0])?),
        })
    }
}
