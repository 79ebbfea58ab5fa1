//! What can be said of a range, a repeat or `squares` without its items. The engine never writes
//! those out, so a rule may make them far longer than a program's list can be.

use super::guarded::{by_sign, call, int};
use crate::rule::{Expr, Function, Intervals, Op};
use crate::syntax::{Binary, Comparison};

/// The same number or truth as `expr`, wherever that has no fault.
pub(super) fn closed_form(expr: &Expr, known: &Intervals) -> Option<Expr> {
    // A form repeats its operands, so each level of nesting would double the program.
    (expr.height() <= 10).then_some(())?;
    Some(match (&expr.op, &expr.args[..]) {
        (Op::Call(Function::Len), [items]) => length(items)?,
        (Op::Call(Function::Min), [items]) => item(items, int(0))?,
        (Op::Call(Function::Max), [items]) => item_from_end(items, int(-1))?,
        (Op::Index, [items, at]) => {
            by_sign(at, item(items, at.clone())?, item_from_end(items, at.clone())?, known)
        }
        (Op::Compare(Comparison::In), [number, items]) if number.is_number() => {
            let is_one = match items.op {
                Op::Call(Function::Primes) => call(Function::IsPrime, vec![number.clone()]),
                Op::Call(Function::Squares) => {
                    let root = call(Function::Max, vec![root(number), int(1)]);
                    square(root).compare(Comparison::Equal, number.clone())
                }
                _ => return None,
            };
            number.clone().compare(Comparison::AtMost, items.args[0].clone()).with(Op::And, is_one)
        }
        _ => return None,
    })
}

fn length(items: &Expr) -> Option<Expr> {
    Some(match (&items.op, &items.args[..]) {
        (Op::Range, [first, last]) => {
            // The ends of an empty range may be further apart than any number.
            let span = last.clone().binary(Binary::Subtract, first.clone());
            let has_items = first.clone().compare(Comparison::AtMost, last.clone());
            has_items.with(Op::And, span.binary(Binary::Add, int(1)))
        }
        (Op::Call(Function::Squares), [last]) => root(last),
        (Op::Binary(Binary::Multiply), [part, times] | [times, part]) if times.is_number() => {
            let each = length(part).unwrap_or_else(|| call(Function::Len, vec![part.clone()]));
            each.binary(Binary::Multiply, natural(times))
        }
        _ => return None,
    })
}

/// The item at a place that is not negative.
fn item(items: &Expr, at: Expr) -> Option<Expr> {
    match (&items.op, &items.args[..]) {
        (Op::Range, [first, _]) => Some(first.clone().binary(Binary::Add, at)),
        (Op::Call(Function::Squares), _) => Some(square(at.binary(Binary::Add, int(1)))),
        _ => None,
    }
}

/// The item at a negative place.
fn item_from_end(items: &Expr, at: Expr) -> Option<Expr> {
    let back_from = |last: Expr| match at.as_int() {
        Some(-1) => last,
        _ => last.binary(Binary::Add, at.binary(Binary::Add, int(1))),
    };
    match (&items.op, &items.args[..]) {
        (Op::Range, [_, last]) => Some(back_from(last.clone())),
        (Op::Call(Function::Squares), [last]) => Some(square(back_from(root(last)))),
        _ => None,
    }
}

fn natural(number: &Expr) -> Expr {
    call(Function::Max, vec![number.clone(), int(0)])
}

fn root(number: &Expr) -> Expr {
    call(Function::Isqrt, vec![natural(number)])
}

fn square(root: Expr) -> Expr {
    root.clone().binary(Binary::Multiply, root)
}
