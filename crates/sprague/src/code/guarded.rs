//! Expressions that can be worked out where the rule never would.
//!
//! A guarded expression has the rule's value wherever that exists, and some value within the same bounds
//! where the rule would meet a fault. So a table may hold states and terms that play never needs.

use super::moves::Loop;
use crate::rule::{Expr, Function, Interval, Intervals, Kind, Op, Pattern, Slot};
use crate::syntax::{Binary, Comparison, Unary};

pub(super) fn int(number: i64) -> Expr {
    Expr::int(number, Default::default())
}

pub(super) fn number(slot: Slot) -> Expr {
    Expr::var(slot, Some(0), Default::default())
}

pub(super) fn call(function: Function, args: Vec<Expr>) -> Expr {
    let span = args[0].span;
    Expr::new(Op::Call(function), args, span)
}

pub(super) fn choice(test: Expr, yes: Expr, no: Expr) -> Expr {
    let span = yes.span;
    Expr::new(Op::If, vec![test, yes, no], span)
}

/// A variable that the rule does not have.
pub(super) fn new_slot(known: &mut Intervals, bounds: Interval) -> Slot {
    known.slots.push(bounds);
    known.lengths.push(0);
    known.slots.len() - 1
}

/// `from_start` or `from_end`, by the sign of `index`.
pub(super) fn by_sign(index: &Expr, from_start: Expr, from_end: Expr, known: &Intervals) -> Expr {
    match known.of(index) {
        bounds if bounds.low >= 0 => from_start,
        bounds if bounds.high < 0 => from_end,
        _ => choice(index.clone().compare(Comparison::Less, int(0)), from_end, from_start),
    }
}

/// The first place of a slice and the one after its last, as numbers from 0 to `length`.
pub(super) fn slice_ends(slice: &Expr, length: &Expr, known: &Intervals) -> Option<[Expr; 2]> {
    let (Op::Slice([has_start, has_stop, false]), [_, ends @ ..]) = (&slice.op, &slice.args[..])
    else {
        return None;
    };
    let clamped = |end: &Expr| {
        let from_start = call(Function::Min, vec![end.clone(), length.clone()]);
        let from_end =
            call(Function::Max, vec![length.clone().binary(Binary::Add, end.clone()), int(0)]);
        match by_sign(end, from_start, from_end, known) {
            // Its bounds do not show that neither branch is negative.
            either if matches!(either.op, Op::If) => call(Function::Max, vec![either, int(0)]),
            one => one,
        }
    };
    Some([
        if *has_start { clamped(&ends[0]) } else { int(0) },
        if *has_stop { clamped(&ends[ends.len() - 1]) } else { length.clone() },
    ])
}

/// A sum or an xor of `term` for each number from `first` to `last`. `any` and `all` count their exceptions.
pub(super) struct Total {
    pub is_xor: bool,
    pub slot: Slot,
    pub first: Expr,
    pub last: Expr,
    pub term: Expr,
}

impl Total {
    /// `known` learns the bounds of its variable.
    pub fn of(whole: &Expr, known: &mut Intervals) -> Option<Self> {
        let (&Op::Call(function), [items, more @ ..]) = (&whole.op, &whole.args[..]) else {
            return None;
        };
        let term_of = |item: Expr| match (function, more) {
            (Function::Sum | Function::Xor, []) => Some(item),
            (Function::Any, []) => Some(item.compare(Comparison::Unequal, int(0))),
            (Function::All, []) => Some(item.compare(Comparison::Equal, int(0))),
            (Function::Count, [it]) if it.is_number() => {
                Some(item.compare(Comparison::Equal, it.clone()))
            }
            (Function::Len, []) if matches!(items.op, Op::Comprehension(_)) => Some(int(1)),
            _ => None,
        };
        term_of(int(0)).filter(|_| items.depth == Some(1))?;
        let (slot, first, last, rest) = match (&items.op, &items.args[..]) {
            (Op::Comprehension(_), [head, rest @ ..])
                if let Some((slot, first, last)) = head.as_range_loop() =>
            {
                (slot, first.clone(), last.clone(), rest.to_vec())
            }
            (Op::Comprehension(_), [Expr { op: Op::For(pattern), args, .. }, rest @ ..]) => {
                let (slot, first, last, item) = places(&args[0], known)?;
                let rest = rest.iter().map(|part| unpacked(part, pattern, &item));
                (slot, first, last, rest.collect())
            }
            _ => places(items, known)
                .map(|(slot, first, last, item)| (slot, first, last, vec![item]))?,
        };
        let (item, clauses) = rest.split_last()?;
        let tests = clauses.iter().take_while(|clause| !clause.is_loop()).count();
        let (is_xor, mut term) = (function == Function::Xor, term_of(item.clone())?);
        if tests < clauses.len() {
            let inner = [&clauses[tests..], &[term]].concat();
            let inner = Expr::new(Op::Comprehension(Kind::Made), inner, items.span);
            term = call(if is_xor { Function::Xor } else { Function::Sum }, vec![inner]);
        }
        let term =
            clauses[..tests].iter().rfold(term, |term, test| choice(test.clone(), term, int(0)));
        known.learn(&first.clone().with(Op::Range, last.clone()).bound_to(slot));
        Some(Self { is_xor, slot, first, last, term })
    }
}

/// For a slice: a new variable, its first and last value, and the item at that place.
fn places(slice: &Expr, known: &mut Intervals) -> Option<(Slot, Expr, Expr, Expr)> {
    let whole = slice.args.first().filter(|_| matches!(slice.op, Op::Slice(_)))?;
    let [first, end] = slice_ends(slice, &call(Function::Len, vec![whole.clone()]), known)?;
    let slot = new_slot(known, Interval::SIZES);
    let item = whole.clone().with(Op::Index, number(slot));
    Some((slot, first, end.binary(Binary::Subtract, int(1)), item))
}

/// `expr`, with the variables of `pattern` taken from `item`.
fn unpacked(expr: &Expr, pattern: &Pattern, item: &Expr) -> Expr {
    match pattern {
        Pattern::Slot(slot) => expr.replacing(*slot, item),
        Pattern::Tuple(parts) => (0..).zip(parts).fold(expr.clone(), |expr, (at, part)| {
            unpacked(&expr, part, &item.clone().with(Op::Index, int(at)))
        }),
    }
}

/// Whether `expr` surely meets no fault as it is.
pub(super) fn is_total(expr: &Expr, known: &Intervals) -> bool {
    if let Op::Comprehension(_) = expr.op {
        let mut inside = known.clone();
        return expr.args.iter().all(|part| {
            let holds = is_total(part, &inside);
            inside.learn(part);
            holds
        });
    }
    let bounds = |at: usize| known.of(&expr.args[at]);
    let is_of_numbers = || expr.args[0].depth == Some(1);
    expr.args.iter().all(|arg| is_total(arg, known))
        && match expr.op {
            Op::Call(Function::Sum) => {
                is_of_numbers()
                    && bounds(0).times(Interval::new(0, known.length(&expr.args[0]))).fits()
            }
            Op::Call(Function::Any | Function::All | Function::Count) => is_of_numbers(),
            Op::Call(Function::Digits) => {
                bounds(0).low >= 0 && (expr.args.len() == 1 || bounds(1).low >= 2)
            }
            Op::Binary(operator @ (Binary::Power | Binary::ShiftLeft)) => {
                bounds(0).low >= 0
                    && bounds(1).low >= 0
                    && bounds(1).high < 63
                    && bounds(0).apply(operator, bounds(1)).fits()
            }
            _ if known.is_safe(expr) => true,
            // The operator alone is judged, on variables with the bounds of its arguments.
            _ => {
                let (mut wider, mut alone) = (known.clone(), expr.clone());
                for arg in &mut alone.args {
                    let slot = new_slot(&mut wider, known.of(arg));
                    wider.lengths[slot] = known.length(arg);
                    *arg = Expr::var(slot, arg.depth, arg.span);
                }
                wider.is_safe(&alone)
            }
        }
}

/// The guarded form of a number, if it has one.
pub(super) fn guarded(expr: &Expr, known: &mut Intervals) -> Option<Expr> {
    expr.is_number().then_some(())?;
    let least = int(known.of(expr).low as i64);
    let under =
        |tests: Vec<Expr>, value: Expr| match tests.into_iter().reduce(|a, b| a.with(Op::And, b)) {
            Some(test) => choice(test, value, least.clone()),
            None => value,
        };
    let mut tests = Vec::new();
    match (&expr.op, &expr.args[..]) {
        (Op::Int(_) | Op::Var(_), _) => return Some(expr.clone()),
        (Op::Index, _) => return place(expr, known, &mut tests).map(|item| under(tests, item)),
        (Op::Call(Function::Len), [items]) if !matches!(items.op, Op::Comprehension(_)) => {
            let items = place(items, known, &mut tests)?;
            return Some(under(tests, call(Function::Len, vec![items])));
        }
        (Op::Compare(kind @ (Comparison::In | Comparison::NotIn)), [item, items])
            if matches!(items.op, Op::Var(_) | Op::Const(_)) =>
        {
            return Some(guarded(item, known)?.compare(*kind, items.clone()));
        }
        _ if let Some(total) = Total::of(expr, known) => return guarded_total(expr, total, known),
        _ => {}
    }
    let args = expr.args.iter().map(|arg| guarded(arg, known)).collect::<Option<Vec<_>>>()?;
    let bounds = |at: usize| known.of(&args[at]);
    let is_defined = match expr.op {
        Op::Binary(Binary::Divide | Binary::Remainder) => {
            if bounds(1).contains(0) {
                tests.push(args[1].clone().compare(Comparison::Unequal, int(0)));
            }
            bounds(0).low > i64::MIN.into()
        }
        Op::Binary(operator @ (Binary::Power | Binary::ShiftLeft | Binary::ShiftRight)) => {
            bounds(0).low >= 0
                && bounds(1).low >= 0
                && bounds(1).high < 63
                && bounds(0).apply(operator, bounds(1)).fits()
        }
        Op::Binary(operator) => bounds(0).apply(operator, bounds(1)).fits(),
        Op::Unary(Unary::Negate) | Op::Call(Function::Abs | Function::Popcount | Function::Gcd) => {
            (0..args.len()).all(|at| bounds(at).low > i64::MIN.into())
        }
        Op::Call(Function::Isqrt) => bounds(0).low >= 0,
        Op::Call(Function::Min | Function::Max | Function::IsPrime | Function::BitLength) => true,
        Op::Unary(_) | Op::Compare(_) | Op::And | Op::Or | Op::If => true,
        _ => false,
    };
    is_defined.then(|| under(tests, Expr::new(expr.op.clone(), args, expr.span)))
}

fn guarded_total(whole: &Expr, total: Total, known: &mut Intervals) -> Option<Expr> {
    let range = guarded(&total.first, known)?.with(Op::Range, guarded(&total.last, known)?);
    let (term, turns) = (guarded(&total.term, known)?, known.length(&range));
    (turns <= 1 << 22 && known.of(&term).magnitudes().high * turns < 1 << 62).then_some(())?;
    let terms = vec![range.bound_to(total.slot), term];
    let terms = Expr::new(Op::Comprehension(Kind::Made), terms, whole.span);
    let sum = call(if total.is_xor { Function::Xor } else { Function::Sum }, vec![terms]);
    Some(match whole.op {
        Op::Call(Function::Any) => sum.compare(Comparison::Unequal, int(0)),
        Op::Call(Function::All) => sum.compare(Comparison::Equal, int(0)),
        _ => sum,
    })
}

/// A variable, or an item of one. `tests` gets the conditions under which it is there.
fn place(expr: &Expr, known: &mut Intervals, tests: &mut Vec<Expr>) -> Option<Expr> {
    let (Op::Index, [items, index]) = (&expr.op, &expr.args[..]) else {
        return matches!(expr.op, Op::Var(_) | Op::Const(_)).then(|| expr.clone());
    };
    let (items, index) = (place(items, known, tests)?, guarded(index, known)?);
    let length = call(Function::Len, vec![items.clone()]);
    tests.push(index.clone().compare(Comparison::Less, length.clone()));
    if known.of(&index).low < 0 {
        let least = int(0).binary(Binary::Subtract, length);
        tests.push(index.clone().compare(Comparison::AtLeast, least));
    }
    Some(items.with(Op::Index, index))
}

/// A move that meets no fault at any state within `known`. Its loops must be over ranges.
pub(super) fn guarded_move(each: &Loop, known: &Intervals) -> Option<Loop> {
    let (mut inside, mut clauses) = (known.clone(), Vec::new());
    for clause in &each.clauses {
        clauses.push(match clause.as_range_loop() {
            Some((slot, first, last)) => {
                let first = guarded(first, &mut inside)?;
                first.with(Op::Range, guarded(last, &mut inside)?).bound_to(slot)
            }
            None => guarded(clause, &mut inside)?,
        });
        inside.learn(&clauses[clauses.len() - 1]);
    }
    let is_safe = each.heaps.as_ref()?.iter().flatten().all(|field| inside.is_safe(field));
    // A new variable would be unknown to the caller.
    (is_safe && inside.slots.len() == known.slots.len()).then(|| Loop { clauses, ..each.clone() })
}
