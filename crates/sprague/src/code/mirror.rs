//! Halves a loop whose turns leave the same heaps from either end, as the cuts of a heap in two do.

use super::moves::Loop;
use crate::rule::{Expr, Intervals, Op, Terms};
use crate::syntax::{Binary, Comparison};

/// The same options with fewer repeats. With `is_symmetric`, the order of a heap's fields is of no account.
pub(super) fn halved(mut each: Loop, known: &Intervals, is_symmetric: bool) -> Loop {
    for place in 0..each.clauses.len() {
        let (Some((slot, first, last)), Some(heaps)) =
            (each.clauses[place].as_range_loop(), &each.heaps)
        else {
            continue;
        };
        let known = known.under(&each.clauses[..place]).0;
        let Some(ends) = Terms::of(first).with(last, 1).to_expr() else { continue };
        let other = ends.clone().binary(Binary::Subtract, Expr::var(slot, Some(0), first.span));
        let is_image = |a: &Expr, b: &Expr| is_same(&a.replacing(slot, &other), b);
        let is_heap_image = |a: &Vec<Expr>, b: &Vec<Expr>| match is_symmetric {
            true => pair_off(a, b, &is_image),
            false => a.iter().zip(b).all(|(a, b)| is_image(a, b)),
        };
        let fits = |end: &Expr| known.of(end).magnitudes().high < 1 << 61;
        if fits(first)
            && fits(last)
            && known.is_safe(&ends)
            && each.clauses[place + 1..].iter().all(|clause| is_image(clause, clause))
            && pair_off(heaps, heaps, &is_heap_image)
        {
            let middle = ends.binary(Binary::Divide, Expr::int(2, first.span));
            each.clauses[place] = first.clone().with(Op::Range, middle).bound_to(slot);
        }
    }
    each
}

/// Whether each of `a` has a partner of its own in `b`.
fn pair_off<T>(a: &[T], b: &[T], are_partners: &dyn Fn(&T, &T) -> bool) -> bool {
    let mut free = Vec::from_iter(b);
    a.iter().all(|a| {
        free.iter().position(|b| are_partners(a, b)).map(|at| free.swap_remove(at)).is_some()
    })
}

/// Whether two expressions surely have the same value.
fn is_same(a: &Expr, b: &Expr) -> bool {
    let gap = |test: &Expr| Terms::of(&test.args[0]).with(&test.args[1], -1);
    let are_numbers = |test: &Expr| test.args.iter().all(Expr::is_number);
    match a.op {
        _ if a.is_number() && b.is_number() && Terms::of(a) == Terms::of(b) => true,
        _ if a.op != b.op || a.args.len() != b.args.len() => false,
        Op::Compare(Comparison::Equal | Comparison::Unequal)
            if are_numbers(a) && are_numbers(b) =>
        {
            gap(a) == gap(b) || gap(a) == gap(b).negated()
        }
        _ => a.args.iter().zip(&b.args).all(|(a, b)| is_same(a, b)),
    }
}
