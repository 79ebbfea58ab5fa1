//! Recognises moves whose amounts do not depend on the heap, though the heap bounds their loops.
//!
//! Every bound rises with the heap, so each amount may be taken from some heap on. For
//! `take k*k for k in 1..isqrt(n/2)` that heap is twice the amount.

use crate::error::Result;
use crate::rule::{Evaluator, Expr, Function, Interval, Intervals, Move, Op, Pattern, Rule, Slot};
use crate::syntax::{Binary, Comparison};

/// The moves of a rule, each with its amount and what its clauses ask of the heap.
pub(crate) struct RisingSet<'r>(Vec<(&'r Move, &'r Expr, Vec<Demand<'r>>)>);

enum Demand<'r> {
    /// A loop's variable is at most this.
    Bound(Slot, &'r Expr),
    Condition(&'r Expr),
}

impl<'r> RisingSet<'r> {
    pub fn of(rule: &'r Rule) -> Option<Self> {
        (rule.has_one_field() && rule.is_unrestricted() && rule.is_short()).then_some(())?;
        let mut known = Intervals::unknown(rule.slot_names.len());
        known.slots[0] = Interval::SIZES;
        let read = |each: &'r Move| {
            let (Op::Binary(Binary::Subtract), [heap, taken]) =
                (&each.result.op, &each.result.args[..])
            else {
                return None;
            };
            let is_positive =
                super::takes_something(each) || known.under(&each.clauses).0.of(taken).low > 0;
            (heap.is_var(0) && taken.is_number() && !taken.uses(0) && is_positive).then_some(())?;
            let mut demands = Vec::new();
            for clause in each.clauses.iter().filter(|clause| clause.uses(0)) {
                demands.extend(demand(clause, &known)?);
            }
            Some((each, taken, demands))
        };
        rule.moves.iter().map(read).collect::<Option<_>>().map(Self)
    }

    /// Visits each amount that `heap` may lose, perhaps several times, with the least heap that may
    /// lose it by that move. If this meets no fault, no smaller heap does.
    pub fn each(
        &self,
        evaluator: &mut Evaluator<'r>,
        heap: i64,
        mut visit: impl FnMut(i64, i64) -> Result<()>,
    ) -> Result<()> {
        for (each, taken, demands) in &self.0 {
            evaluator.load(&[heap]);
            evaluator.clauses(&each.clauses, &mut |evaluator, ()| {
                let amount = evaluator.int(taken)?;
                // Most amounts need no larger heap than themselves, so that is tried first.
                let (mut least, mut most, mut tried) = (amount, heap, amount);
                while least < most {
                    evaluator.set(0, tried);
                    evaluator.meter.spend(50)?;
                    if are_met(demands, evaluator)? {
                        most = tried
                    } else {
                        least = tried + 1
                    }
                    tried = least.midpoint(most);
                }
                evaluator.set(0, heap);
                if amount <= heap { visit(amount, least).map(|()| true) } else { Ok(true) }
            })?;
        }
        Ok(())
    }
}

fn are_met(demands: &[Demand], evaluator: &mut Evaluator) -> Result<bool> {
    for demand in demands {
        let is_met = match *demand {
            Demand::Bound(slot, bound) => {
                evaluator.get(slot).as_int() <= Some(evaluator.int(bound)?)
            }
            Demand::Condition(condition) => evaluator.holds(condition)?,
        };
        if !is_met {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `None` unless a larger heap passes the clause wherever a smaller one does.
fn demand<'r>(clause: &'r Expr, known: &Intervals) -> Option<Option<Demand<'r>>> {
    use Comparison::{AtLeast, AtMost, Greater, Less};
    match (&clause.op, &clause.args[..]) {
        (Op::For(Pattern::Slot(slot)), [items]) => {
            let items = if items.op == Op::Amounts { &items.args[0] } else { items };
            let is_bounded = items.op == Op::Range
                || matches!(items.op, Op::Call(function) if function.lists_up_to_bound());
            match items.args.split_last() {
                _ if !items.uses(0) => Some(None),
                Some((bound, others))
                    if is_bounded && !others.iter().any(|other| other.uses(0)) =>
                {
                    rises(bound, known).then_some(Some(Demand::Bound(*slot, bound)))
                }
                _ => None,
            }
        }
        (Op::Compare(Less | AtMost), [small, large])
        | (Op::Compare(Greater | AtLeast), [large, small]) => {
            (!small.uses(0) && rises(large, known)).then_some(Some(Demand::Condition(clause)))
        }
        _ => None,
    }
}

/// Whether a number never falls as the heap grows, and has no fault but where a larger heap has one.
fn rises(expr: &Expr, known: &Intervals) -> bool {
    use Function::{BitLength, Iroot, Isqrt, Max, Min, TriangularRoot};
    let is_natural = |expr: &Expr| rises(expr, known) && known.of(expr).low >= 0;
    match (&expr.op, &expr.args[..]) {
        _ if !expr.is_number() => false,
        _ if !expr.uses(0) => true,
        (Op::Var(_), _) => true,
        (Op::Binary(Binary::Add) | Op::Call(Min | Max), args) => {
            args.iter().all(|arg| rises(arg, known))
        }
        (Op::Binary(Binary::Subtract), [a, b]) => rises(a, known) && !b.uses(0),
        (Op::Binary(Binary::Multiply) | Op::Call(Isqrt | BitLength | TriangularRoot), args) => {
            args.iter().all(is_natural)
        }
        (Op::Binary(Binary::Divide | Binary::ShiftRight), [a, b]) => {
            rises(a, known) && b.as_int() > Some(0)
        }
        (Op::Call(Iroot), [a, b]) => is_natural(a) && b.as_int() > Some(0),
        _ => false,
    }
}
