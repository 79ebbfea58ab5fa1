//! Levine's theorem for `take 1..f(n)`, where f starts at 0 and rises by 0 or 1 at each step:
//! g(n) = f(n) where f rises, and g(n − f(n) − 1) elsewhere. It is proved in `proof/window.rs`, where
//! automata show that a fitted law is this recursion. Here the form of f shows its steps, and the
//! recursion itself is the law.

use std::sync::Arc;

use super::listing::{complete, one_heap};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Known, Law, Pick, Proof, Shortlist, Wanted};
use crate::message::{Message, formula, reason};
use crate::rule::{Expr, Function, Op, Rule, Terms};
use crate::syntax::Binary;
use crate::term::{Names, Term};

/// The recursion is short if, at this heap, f has risen at most `FEW` times or once in `FEW` heaps.
const LARGE: i64 = 1 << 40;
const FEW: i64 = 1 << 10;

/// Holds f, kept within `0..=n`.
#[derive(Debug)]
struct Window(Term);

pub(in crate::law) fn window_law(rule: &Rule, meter: &Meter) -> Option<Known> {
    (rule.has_one_field() && rule.is_unrestricted() && !rule.misere).then_some(())?;
    let [only] = &rule.moves[..] else { return None };
    let [clause] = &only.clauses[..] else { return None };
    let ((slot, first, last), span) = (clause.as_range_loop()?, clause.span);
    let heap = Expr::var(0, Some(0), span);
    let amount = Terms::of(&heap).with(&only.result, -1);
    let (factor, rest) = amount.split(slot)?;
    let [least, most] = match factor {
        1 => [first, last],
        -1 => [last, first],
        _ => return None,
    }
    .map(|end| rest.clone().with(end, factor));
    let (most, term) = (most.to_expr()?, |body| Term { scope: rule.clone(), body });
    let is_natural = |part: &Expr| term(part.clone()).at(&[0], meter).is_ok_and(|at| at >= 0);
    let (low, high) = steps(&most, &is_natural)?;
    (least.as_constant() == Some(1) && low >= 0 && high <= 1).then_some(())?;
    let capped = heap.with(Op::Call(Function::Min), most);
    let window = Window(term(Expr::int(0, span).with(Op::Call(Function::Max), capped)));
    let rises = window.bound(LARGE, meter).ok()?;
    (!(FEW..LARGE / FEW).contains(&rises)).then(|| Known::proved(Arc::new(window)))?
}

/// Bounds on how much an expression of the heap grows from one heap to the next.
fn steps(expr: &Expr, is_natural_at_0: &dyn Fn(&Expr) -> bool) -> Option<(i64, i64)> {
    let of = |part| steps(part, is_natural_at_0);
    let scaled = |(low, high): (i64, i64), factor: i64| {
        let (a, b) = (low.checked_mul(factor)?, high.checked_mul(factor)?);
        Some((a.min(b), a.max(b)))
    };
    let sum = |a: (i64, i64), b: (i64, i64)| a.0.checked_add(b.0).zip(a.1.checked_add(b.1));
    let divided = |(low, high): (i64, i64), by: i64| {
        Some((low.div_euclid(by), -high.checked_neg()?.div_euclid(by)))
    };
    match (&expr.op, &expr.args[..]) {
        (Op::Int(_), _) => Some((0, 0)),
        (Op::Var(0), _) => Some((1, 1)),
        (Op::Binary(operator), [a, b]) => match (operator, a.as_int(), b.as_int()) {
            (Binary::Add, ..) => sum(of(a)?, of(b)?),
            (Binary::Subtract, ..) => sum(of(a)?, scaled(of(b)?, -1)?),
            (Binary::Multiply, Some(factor), _) => scaled(of(b)?, factor),
            (Binary::Multiply, _, Some(factor)) => scaled(of(a)?, factor),
            (Binary::Divide, _, Some(by @ 1..)) => divided(of(a)?, by),
            (Binary::ShiftRight, _, Some(shift @ 0..63)) => divided(of(a)?, 1 << shift),
            _ => None,
        },
        (Op::Call(Function::Min | Function::Max), [a, b]) => {
            let (a, b) = (of(a)?, of(b)?);
            Some((a.0.min(b.0), a.1.max(b.1)))
        }
        // On natural numbers both rise by 0 or 1.
        (Op::Call(Function::Isqrt | Function::BitLength), [a]) => {
            of(a).filter(|&(low, _)| low >= 0 && is_natural_at_0(a)).map(|(_, high)| (0, high))
        }
        _ => None,
    }
}

/// The least number in `low..high` from which on `holds` does, or else `high`.
fn first(mut low: i64, mut high: i64, holds: impl Fn(i64) -> Result<bool>) -> Result<i64> {
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if holds(middle)? { (low, middle) } else { (middle + 1, high) };
    }
    Ok(low)
}

impl Window {
    fn bound(&self, heap: i64, meter: &Meter) -> Result<i64> {
        meter.spend(100)?;
        self.0.at(&[heap], meter)
    }

    /// The one option of `heap` that has the value `target`, if there is one. The heaps of a value
    /// form a chain, which starts where f rises to it.
    fn option_with(&self, heap: i64, target: u64, meter: &Meter) -> Result<Option<i64>> {
        let f = |heap| self.bound(heap, meter);
        let lowest = heap - f(heap)?;
        let mut link = first(0, heap, |n| Ok(f(n)? as u64 >= target))?;
        while link < lowest {
            let bound = f(link)?;
            let level_end = first(link, heap, |n| Ok(f(n)? > bound))? - 1;
            link = match (level_end.min(lowest + bound) - link) / (bound + 1) {
                0 => first(link + 1, heap, |n| Ok(n - f(n)? > link))?,
                jumps => link + jumps * (bound + 1),
            };
        }
        Ok((link < heap).then_some(link))
    }

    fn written(&self, expr: &Expr) -> Option<String> {
        self.0.scope.written(expr, 1)
    }
}

impl Law for Window {
    fn kind(&self) -> &'static str {
        "recursive"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::levine())
    }

    fn wording(&self) -> Message {
        let (n, f) = (&self.0.scope.field_names()[0], self.written(&self.0.body));
        let f = f.unwrap_or_default();
        formula::window(n, f)
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let (n, body) = (names.heap(), &self.0.body);
        (n == self.0.scope.field_names()[0]).then_some(())?;
        let below =
            Expr::var(0, Some(0), body.span).binary(Binary::Subtract, Expr::int(1, body.span));
        let (f, before) = (self.written(body)?, self.written(&body.replacing(0, &below))?);
        Some(format!("{f} if {f} == 0 or {f} > {before} else g({n} - {f} - 1)"))
    }

    /// Steps along which f stays level are made in one jump.
    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        let (f, mut heap) = (|heap| self.bound(heap, meter), state[0]);
        loop {
            let bound = f(heap)?;
            if bound == 0 || f(heap - 1)? < bound {
                return Ok(bound as u64);
            }
            heap -= bound + 1;
            if f(heap)? == bound {
                let start = first(0, heap, |n| Ok(f(n)? == bound))?;
                heap = start + (heap - start) % (bound + 1);
            }
        }
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, meter: &Meter) -> Result<Option<Shortlist>> {
        let heap = state[0];
        let option = match wanted {
            Wanted { target: Some(target), .. } => self.option_with(heap, target, meter)?,
            Wanted { pick: Pick::SmallestAmount, .. } => {
                (self.bound(heap, meter)? > 0).then(|| heap - 1)
            }
            _ => return Ok(None),
        };
        Ok(complete(option.map(|left| one_heap(&[left]))))
    }

    /// A heap that has a move has every value up to 1 in its window.
    fn is_nim_like(&self) -> bool {
        true
    }

    /// The expression makes no jumps, so a program could take a step for every few stones.
    fn guide(&self) -> Option<String> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::law::tests::assert_expression_is_value;
    use crate::{Budget, Game, Position};

    fn read(text: &str, meter: &Meter) -> Rule {
        Rule::read("rule", text, &[], meter).unwrap()
    }

    #[test]
    fn values_and_moves_are_those_of_a_plain_search() {
        type Bound = fn(i64) -> i64;
        let games: [(&str, Bound); 6] = [
            ("take 1..bit_length(n)", |n| 64 - i64::from(n.leading_zeros())),
            ("take 1..(5*n + 3)/17", |n| (5 * n + 3) / 17),
            ("take 1..n/3 + 4", |n| n / 3 + 4),
            ("take 1..max(isqrt(n), n/7 - 9)", |n| n.isqrt().max(n / 7 - 9)),
            ("take 1..min(isqrt(n + 5), 11) - 4", |n| (n + 5).isqrt().min(11) - 4),
            ("move m for m in 2*n/5..n-1", |n| n - 2 * n / 5),
        ];
        for (text, bound) in games {
            let meter = &Meter::new(&Budget::default().with_time_limit(None));
            let (rule, mut values) = (read(text, meter), Vec::<u64>::new());
            let known = window_law(&rule, meter).expect(text);
            for n in 0..250 {
                let options = (n - bound(n)).max(0)..n;
                let with = |value| options.clone().find(|&m| values[m as usize] == value);
                let mex = (0..).find(|&value| with(value).is_none()).unwrap();
                assert_eq!(known.law.value(&[n], meter), Ok(mex), "{text} at {n}");
                for target in [0, 1, mex / 2, mex, mex + 1] {
                    let wanted = Wanted { target: Some(target), pick: Pick::All };
                    let list = known.law.shortlist(&[n], wanted, meter).unwrap().unwrap();
                    let expected = Vec::from_iter(with(target).map(|m| one_heap(&[m])));
                    assert_eq!(list.options, expected, "{text} from {n} to {target}");
                }
                values.push(mex);
            }
            assert_eq!(assert_expression_is_value(&known, &rule, (0..99).map(|n| [n]), meter), 99);
        }
    }

    #[test]
    fn a_bound_that_may_jump_or_fall_gets_no_law() {
        let meter = &Meter::new(&Budget::default());
        for text in [
            "take 1..n/2 + n/10**18",
            "take 1..n/2 - n/10**18",
            "take 1..bit_length(n) * 2",
            "take 1..n % 10**18 / 2",
            "take 2..n/2",
            "take 1..n/2 if n != 10**18",
            "take 1..n/2; misere",
        ] {
            assert!(window_law(&read(text, meter), meter).is_none(), "{text}");
        }
    }

    #[test]
    fn it_answers_where_no_other_law_is_found() {
        let (game, budget) = (Game::new("take 1..bit_length(n)").unwrap(), Budget::default());
        let position = Position::new([1_000_000_000_000_000_000, 12_345]).unwrap();
        let found = game.solve(&position, &Default::default(), &budget.with_time_limit(None));
        assert_eq!(found.unwrap().basis, crate::Basis::proved(reason::levine()));
    }
}
