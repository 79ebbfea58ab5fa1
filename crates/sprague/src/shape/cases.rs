//! Splits a result that is linear only piece by piece, such as `max(i - 2, 0)`, into its pieces.

use crate::rule::{Expr, Function, Kind, Op, Pattern};
use crate::syntax::{Binary, Comparison, Unary};

/// Each choice in a result doubles its cases.
const MOST_CHOICES: usize = 8;

/// Conditions, and what an expression is where they all hold.
type Case = (Vec<Expr>, Expr);

/// The cases of one choice in `result`, which together cover all. `None` if it has no choice that
/// depends on a variable.
pub(crate) fn cases_of(result: &Expr, is_fixed: &dyn Fn(&Expr) -> bool) -> Option<Vec<Case>> {
    let mut choices = 0;
    result.walk(&mut |node| {
        let is_choice = matches!(node.op, Op::If | Op::And | Op::Or | Op::Call(_));
        choices += usize::from(is_choice && !is_fixed(node));
    });
    (choices <= MOST_CHOICES).then(|| split(result, true, is_fixed))?
}

/// The innermost choice goes first, so that conditions hold no choices. With `is_result`, the items of a
/// list here are heaps that the move leaves.
fn split(expr: &Expr, is_result: bool, is_fixed: &dyn Fn(&Expr) -> bool) -> Option<Vec<Case>> {
    if is_fixed(expr) {
        return None;
    }
    if let Op::Comprehension(kind) = expr.op {
        let heaps = written_out(expr).filter(|_| is_result && kind == Kind::List)?;
        return Some(vec![(Vec::new(), heaps)]);
    }
    for (place, arg) in expr.args.iter().enumerate() {
        let passes_on = matches!(
            (&expr.op, place),
            (Op::If, 1..) | (Op::Binary(Binary::Add | Binary::Multiply), _)
        );
        if let Some(cases) = split(arg, is_result && passes_on, is_fixed) {
            let whole = |(conditions, part): Case| {
                let mut args = expr.args.clone();
                args[place] = part;
                (conditions, Expr::new(expr.op.clone(), args, expr.span))
            };
            return Some(cases.into_iter().map(whole).collect());
        }
    }
    let (test, yes, no) = match (&expr.op, &expr.args[..]) {
        (Op::If, [test, yes, no]) => (test.clone(), yes, no),
        (Op::Call(Function::Max), [a, b]) => {
            (a.clone().compare(Comparison::AtLeast, b.clone()), a, b)
        }
        (Op::Call(Function::Min), [a, b]) => {
            (a.clone().compare(Comparison::AtMost, b.clone()), a, b)
        }
        _ => return None,
    };
    let mut cases = Vec::new();
    for (truth, value) in [(true, yes), (false, no)] {
        cases.extend(ways(&test, truth)?.into_iter().map(|way| (way, value.clone())));
    }
    Some(cases)
}

/// The lists of comparisons of which one holds exactly when `test` has this truth.
fn ways(test: &Expr, truth: bool) -> Option<Vec<Vec<Expr>>> {
    Some(match (&test.op, &test.args[..]) {
        (&Op::Compare(comparison), [a, b]) => {
            let comparison = if truth { comparison } else { comparison.negated() };
            vec![vec![a.clone().compare(comparison, b.clone())]]
        }
        (Op::Unary(Unary::Not), [inner]) => ways(inner, !truth)?,
        (Op::And | Op::Or, [a, b]) => {
            let (first, second) = (ways(a, truth)?, ways(b, truth)?);
            if (test.op == Op::And) != truth {
                return Some([first, second].concat());
            }
            first.iter().flat_map(|a| second.iter().map(|b| [&a[..], b].concat())).collect()
        }
        _ => return None,
    })
}

/// `[x for x in (a, b) if x > 0]` as a list with 0 for each heap that is left out. No shape gives
/// the heap 0 a move.
fn written_out(list: &Expr) -> Option<Expr> {
    let [clause, test, item] = &list.args[..] else { return None };
    let Op::For(Pattern::Slot(slot)) = clause.op else { return None };
    (item.is_var(slot) && !test.is_loop() && test.uses(slot)).then_some(())?;
    let kept = |heap: Expr| {
        Expr::new(
            Op::If,
            vec![test.replacing(slot, &heap), heap, Expr::int(0, list.span)],
            list.span,
        )
    };
    let (_, heaps) = clause.args[0].items()?;
    Some(Expr::new(Op::List, heaps.into_iter().map(kept).collect(), list.span))
}
