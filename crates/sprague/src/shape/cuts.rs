//! Recognises a move that cuts several items of a tuple at once.

use crate::rule::{Expr, Function, Op, Pattern, Rule, Slot};
use crate::syntax::{Binary, Comparison};

/// The k of a rule whose moves are exactly those that lower between 1 and k items, by any amounts.
pub(crate) fn most_piles_cut(rule: &Rule) -> Option<i64> {
    let ([only], None, true) = (&rule.moves[..], rule.arity(), rule.is_unrestricted()) else {
        return None;
    };
    let (first, conditions) = only.clauses.split_first()?;
    let (option, all) = as_loop(first)?;
    (only.result.is_var(option) && lists_all_below(all)).then_some(())?;
    let (mut least, mut most) = (0, i64::MAX);
    for condition in conditions {
        let (Op::Compare(comparison), [a, b]) = (&condition.op, &condition.args[..]) else {
            return None;
        };
        let is_count_first = counts_changes(a, option);
        let bound = match is_count_first {
            true => b.as_int()?,
            false => a.as_int().filter(|_| counts_changes(b, option))?,
        };
        match (comparison, is_count_first) {
            (Comparison::AtLeast, true) | (Comparison::AtMost, false) => least = least.max(bound),
            (Comparison::AtMost, true) | (Comparison::AtLeast, false) => most = most.min(bound),
            (Comparison::Greater, true) | (Comparison::Less, false) => {
                least = least.max(bound.checked_add(1)?)
            }
            (Comparison::Less, true) | (Comparison::Greater, false) => {
                most = most.min(bound.checked_sub(1)?)
            }
            (Comparison::Equal, _) => (least, most) = (least.max(bound), most.min(bound)),
            _ => return None,
        }
    }
    (least == 1 && most >= 1).then_some(most)
}

fn as_loop(clause: &Expr) -> Option<(Slot, &Expr)> {
    let Op::For(Pattern::Slot(slot)) = clause.op else { return None };
    Some((slot, &clause.args[0]))
}

/// The clauses and the item of the comprehension in `function(…)`.
fn comprehension_in(call: &Expr, function: Function) -> &[Expr] {
    match &call.args[..] {
        [inner] if call.op == Op::Call(function) && matches!(inner.op, Op::Comprehension(_)) => {
            &inner.args
        }
        _ => &[],
    }
}

/// The i of `for i in 0..len(h)-1`.
fn loop_over_places(clause: &Expr) -> Option<Slot> {
    let (slot, first, last) = clause.as_range_loop()?;
    let (Op::Binary(Binary::Subtract), [length, one]) = (&last.op, &last.args[..]) else {
        return None;
    };
    let is_length = length.op == Op::Call(Function::Len) && length.args[0].is_var(0);
    (first.as_int() == Some(0) && is_length && one.as_int() == Some(1)).then_some(slot)
}

fn is_item(expr: &Expr, tuple: Slot, place: Slot) -> bool {
    expr.op == Op::Index && expr.args[0].is_var(tuple) && expr.args[1].is_var(place)
}

/// `product([0..x for x in h])`, or the same by places.
fn lists_all_below(all: &Expr) -> bool {
    let [clause, range] = comprehension_in(all, Function::Product) else { return false };
    let (Op::Range, [first, last]) = (&range.op, &range.args[..]) else { return false };
    let by_items = as_loop(clause).is_some_and(|(item, of)| of.is_var(0) && last.is_var(item));
    let by_places = loop_over_places(clause).is_some_and(|place| is_item(last, 0, place));
    first.as_int() == Some(0) && (by_items || by_places)
}

/// `sum(t[i] < h[i] for i in 0..len(h)-1)`, or `sum(1 for … if …)`.
fn counts_changes(count: &Expr, option: Slot) -> bool {
    let (clause, test) = match comprehension_in(count, Function::Sum) {
        [clause, test] => (clause, test),
        [clause, test, one] if one.as_int() == Some(1) => (clause, test),
        _ => return false,
    };
    let (Some(place), Op::Compare(comparison), [a, b]) =
        (loop_over_places(clause), &test.op, &test.args[..])
    else {
        return false;
    };
    let is_pair = |new, old| is_item(new, option, place) && is_item(old, 0, place);
    match comparison {
        Comparison::Less => is_pair(a, b),
        Comparison::Greater => is_pair(b, a),
        Comparison::Unequal => is_pair(a, b) || is_pair(b, a),
        _ => false,
    }
}
