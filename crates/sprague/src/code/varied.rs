//! Laws that hold whatever a rule's constants are, recognised from the rule with those left open.
//!
//! Subtraction games are like Nim in misère play: by Ferguson's pairing, a heap of value 0 that
//! has a move gets the value 1 by the least one.

use super::computing::Computing;
use super::values::Values;
use super::writer::{Routine, Shared, SketchWriter, open, put};
use crate::basis::Basis;
use crate::error::{Error, Result};
use crate::message::{Message, reason, say};
use crate::rule::{Expr, Function, Intervals, Move, Op};
use crate::syntax::{Binary, Comparison};

/// The values of a game of taking, if it is one of the families here.
pub(super) fn values(
    w: &mut SketchWriter,
    computing: &Computing,
    reach: i64,
    shows_move: bool,
) -> Result<Option<Values>> {
    let rule = w.rule;
    let takes = rule.moves.iter().map(|each| Take::of(each, &w.known)).collect::<Option<Vec<_>>>();
    let Some(takes) = takes.filter(|_| rule.has_one_field() && rule.is_unrestricted()) else {
        return Ok(None);
    };
    if let [only] = &takes[..]
        && let Some((low, high)) = only.range()
    {
        if !low.uses(0) && !high.uses(0) {
            return range(w, low, high, shows_move).map(Some);
        }
        if let (Some(1), Op::Binary(Binary::Divide), [heap, k]) =
            (low.as_int(), &high.op, &high.args[..])
            && heap.is_var(0)
            && !k.uses(0)
            && w.known.of(k).low >= 1
        {
            return fraction(w, k, reach, shows_move).map(Some);
        }
    }
    if let Some(k) = one_two_and(&takes) {
        return one_two(w, k).map(Some);
    }
    let seeks_period = takes.iter().all(Take::is_fixed) && !computing.beats_a_period(&w.known)?;
    seeks_period.then(|| finite_set(w, &takes, reach)).transpose()
}

/// A move `n - amount` that skips amounts below 1, or has none.
struct Take<'r> {
    /// Without the test that the amount is at least 1.
    clauses: &'r [Expr],
    amount: &'r Expr,
}

impl<'r> Take<'r> {
    fn of(each: &'r Move, known: &Intervals) -> Option<Self> {
        let (Op::Binary(Binary::Subtract), [heap, amount]) =
            (&each.result.op, &each.result.args[..])
        else {
            return None;
        };
        let test = amount.clone().compare(Comparison::AtLeast, Expr::int(1, amount.span));
        let (clauses, is_tested) = match each.clauses.split_last() {
            Some((last, clauses)) if *last == test => (clauses, true),
            _ => (&each.clauses[..], false),
        };
        let is_positive = is_tested || known.under(clauses).0.of(amount).low >= 1;
        (heap.is_var(0) && is_positive).then_some(Self { clauses, amount })
    }

    /// The ends of `take low..high`. A bound by the heap says nothing new, and is dropped.
    fn range(&self) -> Option<(&'r Expr, &'r Expr)> {
        let [only] = self.clauses else { return None };
        let (_, low, high) = only.as_range_loop().filter(|(slot, ..)| self.amount.is_var(*slot))?;
        Some(match (&high.op, &high.args[..]) {
            (Op::Call(Function::Min), [heap, other] | [other, heap]) if heap.is_var(0) => {
                (low, other)
            }
            _ => (low, high),
        })
    }

    /// The clauses, with amounts no longer cut off at the heap.
    fn uncut_clauses(&self) -> impl Iterator<Item = Expr> {
        self.clauses.iter().cloned().map(|mut clause| {
            if clause.is_loop() && clause.args[0].op == Op::Amounts {
                clause.args[0].args[1] = Expr::int(i64::MAX, clause.span);
            }
            clause
        })
    }

    /// Whether the amounts are the same for every heap.
    fn is_fixed(&self) -> bool {
        !self.amount.uses(0) && self.uncut_clauses().all(|clause| !clause.uses(0))
    }
}

fn proved(
    w: &mut SketchWriter,
    sketch: &str,
    shared: &[Shared],
    law: &str,
    reason: Message,
) -> Values {
    w.include(sketch);
    w.shared.extend_from_slice(shared);
    let routine = Routine { name: "grundy".into(), shared: shared.to_vec() };
    Values { is_nim_like: true, ..Values::new(routine, Basis::proved(reason), law) }
}

fn with_inverse(w: &mut SketchWriter, sketch: &str, values: &mut Values) {
    w.include(sketch);
    let routine = |name: &str| Routine { name: name.into(), ..values.routine.clone() };
    values.inverse = Some(["least_with", "greatest_with"].map(routine));
}

/// A call that works out `expr` from the case's constants, or `expr` itself if that is as short.
fn parameter(w: &mut SketchWriter, name: &str, expr: &Expr) -> Result<String> {
    if matches!(expr.op, Op::Int(_) | Op::Var(_)) {
        return Ok(w.number(expr)?.to_string());
    }
    let routine = w.define(name, "", |w| {
        put!(w, "return {}", w.number(expr)?);
        Ok(Vec::new())
    })?;
    Ok(routine.call(&[""; 0]))
}

fn range(w: &mut SketchWriter, low: &Expr, high: &Expr, shows_move: bool) -> Result<Values> {
    let (least, most) =
        (parameter(w, "least_amount", low)?, parameter(w, "greatest_amount", high)?);
    let least = if w.known.of(low).low >= 1 { least } else { format!("max(1, {least})") };
    let shared = [Shared::number("low"), Shared::number("high")];
    let law = "g(n) = (n mod (low + high)) / low, where low..high are the amounts";
    let mut values =
        proved(w, include_str!("parts/range.py"), &shared, law, reason::varied_range());
    if shows_move {
        with_inverse(w, include_str!("parts/range_inverse.py"), &mut values);
    }
    Ok(Values { setup: format!("low, high = {least}, {most}"), ..values })
}

fn fraction(w: &mut SketchWriter, k: &Expr, reach: i64, shows_move: bool) -> Result<Values> {
    const MOST_STEPS: i128 = 100_000_000;
    // A heap takes about k ln n steps, and never more than about the root of n.
    if (44 * w.known.of(k).high).min(reach.isqrt().into()) > MOST_STEPS {
        return Err(Error::fixed_limit(say::law_too_slow()).with_help(say::smaller_size_or_vary()));
    }
    let setup = format!("share = {}", parameter(w, "divisor", k)?);
    let law =
        "g(n) = n / k if k divides n, and else g(n - n / k - 1), where a move takes up to n / k";
    let sketch = include_str!("parts/fraction.py");
    let mut values = proved(w, sketch, &[Shared::number("share")], law, reason::varied_fraction());
    if shows_move {
        with_inverse(w, include_str!("parts/fraction_inverse.py"), &mut values);
    }
    Ok(Values { setup, is_nim_like: false, ..values })
}

/// The `k` of `take 1, 2, k`.
fn one_two_and<'r>(takes: &[Take<'r>]) -> Option<&'r Expr> {
    let is_plain =
        takes.len() == 3 && takes.iter().all(|take| take.clauses.is_empty() && take.is_fixed());
    let mut amounts: Vec<&Expr> = takes.iter().map(|take| take.amount).collect();
    amounts.sort_by_key(|amount| amount.as_int());
    (is_plain && amounts[1].as_int() == Some(1) && amounts[2].as_int() == Some(2))
        .then(|| amounts[0])
}

fn one_two(w: &mut SketchWriter, k: &Expr) -> Result<Values> {
    let setup = format!("third = {}", parameter(w, "third_amount", k)?);
    let law = "g(n) = n mod 3, but if 3 divides k the values are 0, 1, 2, ..., 0, 1, 2, 3 with period k + 1";
    let sketch = include_str!("parts/one_two.py");
    Ok(Values { setup, ..proved(w, sketch, &[Shared::number("third")], law, reason::one_two()) })
}

fn finite_set(w: &mut SketchWriter, takes: &[Take], reach: i64) -> Result<Values> {
    const WIDEST_WINDOW: i128 = 5_000_000;
    const MOST_WORK: i128 = 1_000_000_000;
    let (mut width, mut count) = (0, 0);
    let amounts = w.define("amounts_to_take", "", |w| {
        put!(w, "found = []");
        for take in takes {
            let clauses: Vec<Expr> = take.uncut_clauses().collect();
            let (known, turns) = w.known.under(&clauses);
            (width, count) = (known.of(take.amount).high.max(width), count + turns);
            w.scope(|w| {
                w.clauses(&clauses)?;
                let amount = w.number(take.amount)?;
                if known.of(take.amount).low < 1 {
                    open!(w, "if ({amount}) >= 1");
                }
                put!(w, "found.append({amount})");
                Ok(())
            })?;
        }
        put!(w, "return found");
        Ok(Vec::new())
    })?;
    let window = width.min(reach.into());
    if window > WIDEST_WINDOW
        || window.max(1).saturating_mul(count) > MOST_WORK
        || width > MOST_WORK
    {
        return Err(
            Error::fixed_limit(say::amounts_too_large()).with_help(say::smaller_vary_or_size())
        );
    }
    let law = "the values are periodic in the end, and the program finds the period";
    let reason = reason::window_comes_back();
    let values =
        proved(w, include_str!("parts/subtraction.py"), &[Shared::list("amounts")], law, reason);
    let setup = format!("amounts = {}\nstart_table(amounts)", amounts.call(&[""; 0]));
    Ok(Values { setup, forgets: true, ..values })
}
