//! The operators on numbers.

use super::{Cases, MOST_CONSTANTS, MOST_ITEMS, Symbol, Translator, either, guarded, mapped, only};
use crate::automata::{Formula, Numeration, Relation, Sum, Var};
use crate::error::Result;
use crate::rule::{Expr, Kind};
use crate::syntax::Binary;

/// Truth tables, with the result for the bits x and y at bit 2x + y.
const AND: u8 = 0b1000;
const OR: u8 = 0b1110;
pub(in crate::proof) const XOR: u8 = 0b0110;

impl Translator<'_> {
    pub(super) fn arithmetic(
        &mut self,
        expr: &Expr,
        operator: Binary,
        a: &Symbol,
        b: &Symbol,
    ) -> Result<Cases<Symbol>> {
        let results = self.or_else(
            |this| this.symbolic(expr, operator, a, b),
            |this| {
                // A fold such as `xor` passes the call that it stands for.
                let node = Expr::int(0, expr.span).binary(operator, Expr::int(0, expr.span));
                this.computed(&node, vec![a.clone(), b.clone()])
            },
        )?;
        let is_exact = |symbol: &Symbol| match symbol {
            Symbol::Number(sum) => sum.is_moderate(),
            Symbol::Log { offset, .. } => Sum::from(*offset).is_moderate(),
            _ => true,
        };
        if results.iter().all(|case| is_exact(&case.value)) {
            Ok(results)
        } else {
            Err(self.unsayable(expr))
        }
    }

    fn symbolic(
        &mut self,
        expr: &Expr,
        operator: Binary,
        a: &Symbol,
        b: &Symbol,
    ) -> Result<Cases<Symbol>> {
        use Symbol::{DigitSum, Items, Log, Number};
        let constant =
            |symbol: &Symbol| if let Number(sum) = symbol { sum.as_constant() } else { None };
        let numbers = |cases| Ok(mapped(cases, Number));
        match (operator, a, b) {
            (Binary::Add, Items(kind, a), Items(other, b)) => {
                only(Items(if kind == other { *kind } else { Kind::Made }, [&a[..], b].concat()))
            }
            (Binary::Multiply, Items(kind, items), times)
            | (Binary::Multiply, times, Items(kind, items)) => {
                let counts = self.as_constant(times, expr)?;
                self.then(counts, |this, count| {
                    match (count.max(0) as u128).saturating_mul(items.len() as u128) {
                        len @ ..=MOST_ITEMS => only(Items(
                            *kind,
                            items.iter().cycle().take(len as usize).cloned().collect(),
                        )),
                        _ => Err(this.unsayable(expr)),
                    }
                })
            }
            (_, Items(..), _) | (_, _, Items(..)) => self.fault(),
            (Binary::Add, &Log { power, offset }, other)
            | (Binary::Add, other, &Log { power, offset })
                if let Some(more) = constant(other) =>
            {
                only(Log { power, offset: offset + more })
            }
            (Binary::Subtract, &Log { power, offset }, _) if let Some(less) = constant(b) => {
                only(Log { power, offset: offset - less })
            }
            (Binary::BitAnd, x, mask) | (Binary::BitAnd, mask, x)
                if let Some(mask @ 0..1024) = constant(mask)
                    && (mask + 1) & mask == 0 =>
            {
                self.symbolic(expr, Binary::Remainder, x, &Symbol::int(mask + 1))
            }
            (Binary::Remainder, Log { .. } | DigitSum(_), _)
                if let Some(modulus @ 1..) = constant(b)
                    && modulus <= MOST_CONSTANTS as i128 =>
            {
                Ok((0..modulus)
                    .flat_map(|rest| guarded([], [leaves(a, modulus, rest)], Symbol::int(rest)))
                    .collect())
            }
            (Binary::Power, _, &Log { power, offset }) if matches!(self.logic.numeration, Numeration::Base(base) if constant(a) == Some(base.into())) =>
            {
                let (up, down) =
                    (self.base_to(offset.max(0), expr)?, self.base_to((-offset).max(0), expr)?);
                self.fault_if(!Formula::natural(Sum::of(power) - down));
                numbers(self.quotient(Sum::of(power) * up, down))
            }
            (Binary::Power, _, _) if constant(b) == Some(1) => only(a.clone()),
            (Binary::Power, ..) => Err(self.unsayable(expr)),
            (Binary::ShiftLeft | Binary::ShiftRight, ..) => {
                let powers = self.arithmetic(expr, Binary::Power, &Symbol::int(2), b)?;
                let scale =
                    if operator == Binary::ShiftLeft { Binary::Multiply } else { Binary::Divide };
                self.then(powers, |this, power| this.symbolic(expr, scale, a, &power))
            }
            _ => {
                let pairs = self.each_of([a, b], |this, symbol| this.as_number(symbol, expr))?;
                numbers(
                    self.then(pairs, |this, pair| {
                        this.on_sums(expr, operator, &pair[0], &pair[1])
                    })?,
                )
            }
        }
    }

    fn on_sums(&mut self, expr: &Expr, operator: Binary, a: &Sum, b: &Sum) -> Result<Cases<Sum>> {
        let scaled = |this: &mut Self, sum: &Sum, by: &Sum| {
            Ok(mapped(this.constants(by.clone(), expr)?, |by| sum.clone() * by))
        };
        match operator {
            Binary::Add => only(a.clone() + b),
            Binary::Subtract => only(a.clone() - b),
            Binary::Multiply if a.as_constant().is_some() => scaled(self, b, a),
            Binary::Multiply => self.or_else(|this| scaled(this, a, b), |this| scaled(this, b, a)),
            Binary::Divide | Binary::Remainder => {
                let divisors = self.constants(b.clone(), expr)?;
                self.then(divisors, |this, divisor| {
                    let (whole, size) = (a.clone() * divisor.signum(), divisor.abs());
                    match operator {
                        _ if divisor == 0 => this.fault(),
                        Binary::Divide => Ok(this.quotient(whole, size)),
                        _ => {
                            Ok(mapped(this.remainder(whole, size), |rest| rest * divisor.signum()))
                        }
                    }
                })
            }
            Binary::BitAnd => self.bits(expr, AND, a, b),
            Binary::BitOr => self.bits(expr, OR, a, b),
            Binary::BitXor => self.bits(expr, XOR, a, b),
            Binary::Power | Binary::ShiftLeft | Binary::ShiftRight => Err(self.unsayable(expr)),
        }
    }

    /// Rounded down. The divisor is positive.
    fn quotient(&self, whole: Sum, divisor: i128) -> Cases<Sum> {
        if whole.terms.values().all(|factor| factor % divisor == 0) {
            let terms = whole.terms.iter().map(|(&var, factor)| (var, factor / divisor)).collect();
            return guarded([], [], Sum { terms, constant: whole.constant.div_euclid(divisor) });
        }
        let size = self.logic.var();
        let case = |quotient: Sum| {
            let rest = whole.clone() - quotient.clone() * divisor;
            guarded(
                [size],
                [Formula::natural(rest.clone()), Formula::natural(-rest + (divisor - 1))],
                quotient,
            )
        };
        let negative = if whole.is_natural() { Vec::new() } else { case(-Sum::of(size) - 1) };
        [case(Sum::of(size)), negative].concat()
    }

    pub(super) fn remainder(&self, whole: Sum, divisor: i128) -> Cases<Sum> {
        if whole.terms.values().all(|factor| factor % divisor == 0) {
            return guarded([], [], Sum::from(whole.constant.rem_euclid(divisor)));
        }
        let rest = self.logic.var();
        let guards = [
            Formula::natural(-Sum::of(rest) + (divisor - 1)),
            Formula::multiple(whole - Sum::of(rest), divisor),
        ];
        guarded([rest], guards, Sum::of(rest))
    }

    /// A negative number has the opposite bits of the natural number −x − 1.
    fn bits(&mut self, expr: &Expr, truths: u8, a: &Sum, b: &Sum) -> Result<Cases<Sum>> {
        if self.logic.numeration != Numeration::Base(2) || a.terms.len() + b.terms.len() == 0 {
            return Err(self.unsayable(expr));
        }
        let pairs = self.each_of([a, b], |this, &sum| {
            let signs = either(Formula::natural(sum.clone()));
            this.then(signs, |this, is_natural| {
                let natural = if is_natural { sum.clone() } else { -sum.clone() - 1 };
                Ok(mapped(this.named(natural), |var| (var, u8::from(!is_natural))))
            })
        })?;
        self.then(pairs, |this, pair: Vec<(Var, u8)>| {
            let (flips, result) = (2 * pair[0].1 + pair[1].1, this.logic.var());
            let sign = truths >> flips & 1;
            let table = (0..4).map(|bits| ((truths >> (bits ^ flips) & 1) ^ sign) << bits).sum();
            let value = if sign == 1 { -Sum::of(result) - 1 } else { Sum::of(result) };
            Ok(guarded(
                [result],
                [Formula::holds(Relation::Bits(table), [pair[0].0, pair[1].0, result])],
                value,
            ))
        })
    }

    /// The absolute value.
    pub(super) fn size(&self, sum: Sum) -> Cases<Sum> {
        mapped(either(Formula::natural(sum.clone())), |is_natural| {
            sum.clone() * if is_natural { 1 } else { -1 }
        })
    }
}

/// An exponent or a digit sum has this remainder.
fn leaves(count: &Symbol, modulus: i128, rest: i128) -> Formula {
    let residue = |offset: i128| (rest - offset).rem_euclid(modulus) as u32;
    let modulus = modulus as u32;
    match *count {
        Symbol::Log { power, offset } => {
            Formula::holds(Relation::Place { modulus, residue: residue(offset) }, [power])
        }
        Symbol::DigitSum(var) => {
            Formula::holds(Relation::DigitSum { modulus, residue: residue(0) }, [var])
        }
        _ => Formula::truth(false),
    }
}
