//! Recognises a few moves to fractions of the heap, such as `move n - 1, n/2, n*5/7 if n > 0`.
//!
//! From some heap on each option repeats with a period, and rises by a fixed amount in each.

use super::periods::{common_period, period};
use crate::rule::{Expr, Interval, Intervals, Move, Op, Pattern, Rule};
use crate::syntax::Binary;

/// One option of every heap from [`Fraction::FIRST`] on that passes its conditions.
pub(crate) struct Fraction {
    pub result: Expr,
    pub conditions: Vec<Expr>,
    /// The conditions repeat after so many heaps, and the result is then `rise` more.
    pub period: i64,
    pub rise: i64,
}

impl Fraction {
    /// Conditions with no period must be settled from this heap on.
    pub const FIRST: i64 = 1 << 10;
    /// No table is longer.
    const LAST: i64 = 1 << 44;
    /// More options could make a value that does not fit a byte as a bit.
    const MOST: usize = 7;

    pub fn of_rule(rule: &Rule) -> Option<Vec<Self>> {
        (rule.has_one_field() && rule.is_unrestricted() && rule.is_short()).then_some(())?;
        let mut known = Intervals::unknown(rule.slot_names.len());
        known.slots[0] = Interval::new(Self::FIRST.into(), Self::LAST.into());
        let (mut open, mut all) =
            (Vec::from_iter(rule.moves.iter().take(Self::MOST + 1).cloned()), Vec::new());
        while let Some(mut each) = open.pop() {
            (open.len() + all.len() < Self::MOST).then_some(())?;
            if let Some(place) = each.clauses.iter().position(Expr::is_loop) {
                let clause = each.clauses.remove(place);
                let Op::For(Pattern::Slot(slot)) = clause.op else { return None };
                for item in constant_items(&clause.args[0])? {
                    let clauses =
                        each.clauses.iter().map(|clause| clause.replacing(slot, &item)).collect();
                    open.push(Move { clauses, result: each.result.replacing(slot, &item) });
                }
                continue;
            }
            let (cycle, rise) = slope(&each.result, &known)?;
            let mut periods = vec![Some(cycle as u64)];
            for condition in &each.clauses {
                (condition.is_number() && known.is_safe(condition)).then_some(())?;
                periods.push(if known.of(condition).is_constant() {
                    Some(1)
                } else {
                    period(condition, 0)
                });
            }
            let period = common_period(periods)? as i64;
            all.push(Self {
                result: each.result,
                conditions: each.clauses,
                period,
                rise: rise * (period / cycle),
            });
        }
        Some(all)
    }
}

/// The few numbers that a loop takes at a large heap.
fn constant_items(items: &Expr) -> Option<Vec<Expr>> {
    let are_amounts = items.op == Op::Amounts;
    let items = if are_amounts { &items.args[0] } else { items };
    let numbers: Vec<i64> = match (&items.op, &items.args[..]) {
        (Op::Range, [first, last]) => {
            (first.as_int()?..=last.as_int()?).take(Fraction::MOST + 1).collect()
        }
        _ => items.items()?.1.iter().map(Expr::as_int).collect::<Option<_>>()?,
    };
    let kept = numbers.into_iter().filter(|&number| number > 0 || !are_amounts);
    Some(kept.map(|number| Expr::int(number, items.span)).collect())
}

/// A number of heaps, and how much `expr` grows over that many.
fn slope(expr: &Expr, known: &Intervals) -> Option<(i64, i64)> {
    (expr.is_number() && known.is_safe(expr)).then_some(())?;
    if let Some(period) = period(expr, 0) {
        return Some((period as i64, 0));
    }
    let constant = |expr: &Expr| {
        Some(known.of(expr))
            .filter(|it| it.is_constant() && it.low.abs() < 1 << 16)
            .map(|it| it.low as i64)
    };
    let (period, rise) = match (&expr.op, &expr.args[..]) {
        (Op::Var(_), _) => (1, 1),
        (&Op::Binary(operator @ (Binary::Add | Binary::Subtract)), [a, b]) => {
            let (a, b, sign) =
                (slope(a, known)?, slope(b, known)?, if operator == Binary::Add { 1 } else { -1 });
            (a.0 * b.0, a.1 * b.0 + sign * b.1 * a.0)
        }
        (Op::Binary(Binary::Multiply), [a, b] | [b, a]) if let Some(factor) = constant(b) => {
            slope(a, known).map(|(period, rise)| (period, rise * factor))?
        }
        (&Op::Binary(operator @ (Binary::Divide | Binary::ShiftRight)), [a, b]) => {
            let divisor =
                if operator == Binary::Divide { constant(b)? } else { 1 << constant(b)?.min(16) };
            slope(a, known).map(|(period, rise)| (period * divisor, rise))?
        }
        _ => return None,
    };
    (period <= super::LONGEST_PERIOD as i64 && rise.abs() < 1 << 24).then_some((period, rise))
}
