//! Recognises moves whose amounts are one set for every heap, though the set has no end.
//!
//! The heap may bound a loop, as in `take t*t for t in 1..isqrt(n)`, if the bound only cuts off
//! amounts that are larger than the heap. Polynomials in the loop's variable prove that.

use crate::rule::{Expr, Function, Move, Op, Pattern, Slot};
use crate::syntax::{Binary, Comparison};

/// Whether the move takes, from any heap, just those members of one set that the heap can give.
pub(super) fn takes_from_a_set(each: &Move) -> bool {
    let (Op::Binary(Binary::Subtract), [heap, taken]) = (&each.result.op, &each.result.args[..])
    else {
        return false;
    };
    let mut is_positive = super::takes_something(each);
    let ignores_heap = |clause: &Expr| match (&clause.op, &clause.args[..]) {
        (Op::For(Pattern::Slot(slot)), [items]) => {
            let is_clipped = items.op == Op::Amounts;
            let items = if is_clipped { &items.args[0] } else { items };
            let Some((first, bound)) = rising_sequence(items) else { return !items.uses(0) };
            let item = Polynomial(vec![first.into(), 1]);
            let reaches = |least: &Polynomial| reaches(taken, *slot, &item, least).is_some();
            is_positive |= reaches(&Polynomial(vec![1]));
            !bound.uses(0) || heap_for(bound, item.clone()).is_some_and(|heap| reaches(&heap))
        }
        (Op::Compare(Comparison::AtMost), [small, large])
        | (Op::Compare(Comparison::AtLeast), [large, small])
            if (small == taken && large == heap)
                || (small.as_int() == Some(0) && *large == each.result) =>
        {
            true
        }
        _ => !clause.uses(0),
    };
    heap.is_var(0)
        && taken.is_number()
        && !taken.uses(0)
        && each.clauses.iter().all(ignores_heap)
        && is_positive
}

/// For the part of a fixed set that is at most some bound: a floor under its items, and the bound.
fn rising_sequence(items: &Expr) -> Option<(i64, &Expr)> {
    use Function::{Fibonacci, Powers, Primes, Squares};
    match (&items.op, &items.args[..]) {
        (Op::Range, [first, bound]) => Some((first.as_int()?, bound)),
        (Op::Call(Squares | Primes | Fibonacci), [bound]) => Some((1, bound)),
        (Op::Call(Powers), [base, bound]) if !base.uses(0) => Some((1, bound)),
        _ => None,
    }
}

/// A heap from which on `bound`, which never falls as the heap grows, is at least `wanted`.
fn heap_for(bound: &Expr, wanted: Polynomial) -> Option<Polynomial> {
    let constant = |number: &Expr| number.as_int().map(|number| Polynomial(vec![number.into()]));
    match (&bound.op, &bound.args[..]) {
        (Op::Var(0), _) => Some(wanted),
        (Op::Call(Function::Isqrt), [heap]) if heap.is_var(0) => wanted.times(&wanted),
        (Op::Call(Function::Min), [a, b]) if b.as_int().is_some() => heap_for(a, wanted),
        (Op::Call(Function::Min), [a, b]) if a.as_int().is_some() => heap_for(b, wanted),
        (Op::Binary(Binary::Add), [a, b]) => heap_for(a, wanted.plus(-1, &constant(b)?)?),
        (Op::Binary(Binary::Subtract), [a, b]) => heap_for(a, wanted.plus(1, &constant(b)?)?),
        (Op::Binary(Binary::Divide), [a, b]) if b.as_int() >= Some(1) => {
            heap_for(a, wanted.times(&constant(b)?)?)
        }
        _ => None,
    }
}

/// Proves that `amount` is at least `least` when the variable `slot` is `item`.
fn reaches(amount: &Expr, slot: Slot, item: &Polynomial, least: &Polynomial) -> Option<()> {
    let (dividend, divisor) = match (&amount.op, &amount.args[..]) {
        (Op::Binary(Binary::Divide), [a, b]) => (a, b.as_int().filter(|&b| b >= 1)?),
        _ => (amount, 1),
    };
    let mut slack = Polynomial::of(dividend, slot, item)?.plus(-i128::from(divisor), least)?;
    // The first few items are tried one by one, and the rest by the signs of the factors.
    for _ in 0..4 {
        (slack.0[0] >= 0).then_some(())?;
        slack = slack.at_next()?;
    }
    slack.0.iter().all(|&factor| factor >= 0).then_some(())
}

/// The factors of 1, u, u², …, where u ≥ 0 is how far the loop's variable is above its floor.
#[derive(Clone)]
struct Polynomial(Vec<i128>);

impl Polynomial {
    const MOST_TERMS: usize = 64;

    fn of(expr: &Expr, slot: Slot, item: &Self) -> Option<Self> {
        let of = |expr| Self::of(expr, slot, item);
        match (&expr.op, &expr.args[..]) {
            (Op::Int(number), _) => Some(Self(vec![(*number).into()])),
            _ if expr.is_var(slot) => Some(item.clone()),
            (Op::Binary(Binary::Add), [a, b]) => of(a)?.plus(1, &of(b)?),
            (Op::Binary(Binary::Subtract), [a, b]) => of(a)?.plus(-1, &of(b)?),
            (Op::Binary(Binary::Multiply), [a, b]) => of(a)?.times(&of(b)?),
            (Op::Binary(Binary::Power), [a, b]) => {
                let (base, exponent) = (of(a)?, b.as_int().filter(|b| (0..64).contains(b))?);
                (0..exponent).try_fold(Self(vec![1]), |power, _| power.times(&base))
            }
            _ => None,
        }
    }

    /// `self + times · other`.
    fn plus(mut self, times: i128, other: &Self) -> Option<Self> {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum = sum.checked_add(term.checked_mul(times)?)?;
        }
        Some(self)
    }

    /// The same polynomial of u + 1.
    fn at_next(&self) -> Option<Self> {
        self.0.iter().rev().try_fold(Self(Vec::new()), |sum, &factor| {
            sum.times(&Self(vec![1, 1]))?.plus(factor, &Self(vec![1]))
        })
    }

    fn times(&self, other: &Self) -> Option<Self> {
        (self.0.len() + other.0.len() <= Self::MOST_TERMS).then_some(())?;
        self.0.iter().rev().try_fold(Self(Vec::new()), |mut product, &factor| {
            product.0.insert(0, 0);
            product.plus(factor, other)
        })
    }
}
