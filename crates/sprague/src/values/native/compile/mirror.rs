//! Finds the splits that give the same options from both ends of their range.

use crate::rule::{Expr, Function, Op, Rule};
use crate::syntax::{Binary, Comparison};

/// The fields of each part of a result in which all are written out.
pub fn written_fields<'e>(rule: &Rule, result: &'e Expr) -> Option<Vec<&'e [Expr]>> {
    let parts = if result.op == Op::List { &result.args[..] } else { std::slice::from_ref(result) };
    let fields = |part: &'e Expr| match part.op {
        Op::Tuple
            if part.depth == Some(1)
                && rule.arity().is_none_or(|arity| arity == part.args.len()) =>
        {
            Some(&part.args[..])
        }
        _ => (part.is_number() && rule.has_one_field()).then(|| std::slice::from_ref(part)),
    };
    parts.iter().map(fields).collect()
}

/// Whether running the loop `clause` backwards keeps the conditions and swaps the two parts.
pub fn is_symmetric(clause: &Expr, conditions: &[&Expr], parts: &[&[Expr]]) -> bool {
    const LARGEST: usize = 40;
    let (Some((slot, first, last)), [a, b]) = (clause.as_range_loop(), parts) else { return false };
    let all = conditions.iter().copied().chain(*a).chain(*b).chain([clause]);
    if conditions.len() > 8 || all.map(Expr::node_count).any(|nodes| nodes > LARGEST) {
        return false;
    }
    let opposite = first
        .clone()
        .binary(Binary::Add, last.clone())
        .binary(Binary::Subtract, Expr::var(slot, Some(0), clause.span));
    let mirrors = |a: &Expr, b: &Expr| Sum::of(&a.replacing(slot, &opposite)) == Sum::of(b);
    a.len() == b.len()
        && a.iter().zip(*b).all(|(a, b)| mirrors(a, b))
        && conditions.iter().all(|each| conditions.iter().any(|other| mirrors(each, other)))
}

/// An expression as a constant plus multiples of terms. Equal sums have equal values.
#[derive(Clone, Default)]
struct Sum {
    constant: i128,
    terms: Vec<(Term, i128)>,
}

#[derive(Clone)]
struct Term {
    op: Op,
    args: Vec<Sum>,
}

impl Sum {
    fn of(expr: &Expr) -> Self {
        let mut sum = Self::default();
        sum.add(expr, 1);
        sum
    }

    fn add(&mut self, expr: &Expr, factor: i128) {
        let scaled = |by: &Expr| {
            Some(factor * i128::from(by.as_int()?)).filter(|factor| factor.abs() < 1 << 32)
        };
        match (&expr.op, &expr.args[..]) {
            (Op::Int(number), _) => self.constant += factor * i128::from(*number),
            (Op::Binary(operator @ (Binary::Add | Binary::Subtract)), [a, b])
                if expr.is_number() =>
            {
                self.add(a, factor);
                self.add(b, if *operator == Binary::Add { factor } else { -factor });
            }
            (Op::Binary(Binary::Multiply), [a, b])
                if expr.is_number()
                    && let Some(factor) = scaled(a) =>
            {
                self.add(b, factor)
            }
            (Op::Binary(Binary::Multiply), [a, b])
                if expr.is_number()
                    && let Some(factor) = scaled(b) =>
            {
                self.add(a, factor)
            }
            (Op::Compare(Comparison::Equal | Comparison::Unequal), [a, b])
                if a.is_number() && b.is_number() =>
            {
                let mut difference = Self::of(a);
                difference.add(b, -1);
                self.add_term(Term { op: expr.op.clone(), args: vec![difference] }, factor);
            }
            (op, args) => self.add_term(
                Term { op: op.clone(), args: args.iter().map(Self::of).collect() },
                factor,
            ),
        }
    }

    fn negated(&self) -> Self {
        let terms = self.terms.iter().map(|(term, factor)| (term.clone(), -factor)).collect();
        Self { constant: -self.constant, terms }
    }

    fn add_term(&mut self, term: Term, factor: i128) {
        match self.terms.iter_mut().find(|(known, _)| *known == term) {
            Some((_, total)) => *total += factor,
            None => self.terms.push((term, factor)),
        }
        self.terms.retain(|(_, total)| *total != 0);
    }
}

impl PartialEq for Sum {
    fn eq(&self, other: &Self) -> bool {
        self.constant == other.constant
            && self.terms.len() == other.terms.len()
            && self.terms.iter().all(|term| other.terms.contains(term))
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        let commutes = matches!(
            self.op,
            Op::Binary(Binary::Multiply | Binary::BitAnd | Binary::BitOr | Binary::BitXor)
                | Op::Call(Function::Gcd | Function::Lcm | Function::Min | Function::Max)
        );
        let is_reversed = || match (&self.op, &self.args[..], &other.args[..]) {
            // A test of equality holds the difference of its sides.
            (Op::Compare(_), [a], [b]) => a.negated() == *b,
            (_, a, b) => commutes && a.iter().eq(b.iter().rev()),
        };
        self.op == other.op && (self.args == other.args || is_reversed())
    }
}
