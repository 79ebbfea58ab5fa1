//! What is sure of a tuple that a move makes from the tuple `h`: its length, and whether it is a part of `h`.

use super::guarded::{call, int, number};
use super::reach::is_below;
use crate::rule::{Expr, Function, Intervals, Op, Pattern, Terms};
use crate::syntax::{Binary, Comparison};

pub(super) fn tuple() -> Expr {
    Expr::var(0, Some(1), Default::default())
}

fn length() -> Expr {
    call(Function::Len, vec![tuple()])
}

/// The sequences that `items` joins.
pub(super) fn pieces(items: &Expr) -> Vec<&Expr> {
    match (&items.op, &items.args[..]) {
        (Op::Binary(Binary::Add), parts) => parts.iter().flat_map(pieces).collect(),
        (Op::Call(Function::Tuple), [inner]) => pieces(inner),
        _ => vec![items],
    }
}

/// The items and the `memory` fields of a flat tuple. In the result, `h` is only the items.
pub(super) fn split(flat: &Expr, memory: usize) -> Option<(Expr, Vec<Expr>)> {
    let written = |it: &Expr| Some(it.items().filter(|_| it.depth == Some(1))?.1);
    let apart = |all: Vec<Expr>| Vec::from_iter(all.iter().map(|it| unflattened(it, memory)));
    match (&flat.op, &flat.args[..]) {
        _ if memory == 0 => Some((flat.clone(), Vec::new())),
        (Op::Var(0), _) => Some((tuple(), (1..=memory).map(number).collect())),
        (Op::Binary(Binary::Add), [items, tail]) => {
            let tail = written(tail).filter(|tail| tail.len() == memory)?;
            Some((unflattened(items, memory), apart(tail)))
        }
        _ => {
            let mut items = apart(written(flat)?);
            let tail = items.split_off(items.len().checked_sub(memory)?);
            Some((Expr::new(Op::Tuple, items, flat.span), tail))
        }
    }
}

/// `expr`, with the items and the memory of the flat tuple as variables of their own.
pub(super) fn unflattened(expr: &Expr, memory: usize) -> Expr {
    let count = memory as i64;
    match (&expr.op, &expr.args[..]) {
        _ if memory == 0 => expr.clone(),
        (Op::Slice([false, true, false]), [flat, end])
            if end.as_int() == Some(-count)
                && let Some((items, _)) = split(flat, memory) =>
        {
            items
        }
        (Op::Index, [flat, Expr { op: Op::Int(back), .. }])
            if (-count..0).contains(back)
                && let Some((_, mut tail)) = split(flat, memory) =>
        {
            tail.swap_remove((count + back) as usize)
        }
        (Op::Binary(Binary::Subtract), [Expr { op: Op::Call(Function::Len), args, .. }, less])
            if less.as_int() == Some(count)
                && let Some((items, _)) = split(&args[0], memory) =>
        {
            call(Function::Len, vec![items])
        }
        (Op::Var(0), _) => {
            let tail = Expr::new(Op::Tuple, (1..=memory).map(number).collect(), expr.span);
            tuple().binary(Binary::Add, tail)
        }
        (op, args) => {
            let args = args.iter().map(|arg| unflattened(arg, memory)).collect();
            Expr { op: op.clone(), args, ..*expr }
        }
    }
}

/// The inside of a move's loops.
pub(super) struct Inside<'a> {
    pub known: &'a Intervals,
    pub clauses: &'a [Expr],
    /// Whether `h` is in rising order.
    pub is_sorted: bool,
}

/// Where a part of `h` starts and stops. An end is `None` unless a number of places from the start says it.
type Ends = [Option<Expr>; 2];

impl Inside<'_> {
    fn is_at_most(&self, a: &Expr, b: &Expr) -> bool {
        let is_within_length = *b == length() && self.known.of(a).high <= self.fewest_items();
        is_within_length || is_below(a, b, 0, self.known, self.clauses)
    }

    fn fewest_items(&self) -> i128 {
        let of = |clause: &Expr| match (&clause.op, &clause.args[..]) {
            (Op::Var(0), _) => Some(1),
            (Op::Compare(Comparison::Greater), [a, b]) if *a == length() => {
                Some(self.known.of(b).low + 1)
            }
            (Op::Compare(Comparison::AtLeast), [a, b]) if *a == length() => {
                Some(self.known.of(b).low)
            }
            _ => None,
        };
        self.clauses.iter().filter_map(of).max().unwrap_or(0)
    }

    fn ends(&self, slice: &Expr) -> Option<Ends> {
        let (Op::Slice([has_start, has_stop, false]), [whole, ends @ ..]) =
            (&slice.op, &slice.args[..])
        else {
            return None;
        };
        let natural = |end: &Expr| self.is_at_most(&int(0), end).then(|| end.clone());
        whole.is_var(0).then(|| {
            [
                if *has_start { natural(&ends[0]) } else { Some(int(0)) },
                if *has_stop { natural(&ends[ends.len() - 1]) } else { Some(length()) },
            ]
        })
    }

    /// Whether `items` has no more of them than the longest `h`.
    pub fn is_short(&self, items: &Expr) -> bool {
        self.most_items(items).is_some_and(|most| {
            self.is_at_most(&most, &length()) || self.known.of(&most).high <= self.known.lengths[0]
        })
    }

    fn most_items(&self, items: &Expr) -> Option<Expr> {
        let between = |start: &Expr, stop: &Expr| {
            self.is_at_most(start, stop).then(|| Terms::of(stop).with(start, -1).to_expr())?
        };
        match (&items.op, &items.args[..]) {
            (Op::Var(0), _) => Some(length()),
            (Op::Binary(Binary::Add), [a, b]) => {
                Terms::of(&self.most_items(a)?).with(&self.most_items(b)?, 1).to_expr()
            }
            _ if let Some([Some(start), Some(stop)]) = self.ends(items)
                && let Some(most) = between(&start, &stop) =>
            {
                Some(most)
            }
            (Op::Range, [first, last])
                if let Some(most) = between(first, &last.clone().binary(Binary::Add, int(1))) =>
            {
                Some(most)
            }
            (Op::Slice(_) | Op::Call(Function::Put | Function::Tuple), [inner, ..])
            | (Op::Call(Function::Sorted | Function::Distinct), [inner]) => self.most_items(inner),
            (Op::Comprehension(_), [head, rest @ ..])
                if head.is_loop() && !rest.iter().any(Expr::is_loop) =>
            {
                self.most_items(&head.args[0])
            }
            _ => Some(int(self.known.length(items) as i64)),
        }
    }

    /// Whether `items` is what is left of `h` when some of its items are struck out.
    pub fn is_subsequence(&self, items: &Expr) -> bool {
        let all = pieces(items);
        if all.len() > 1 {
            let ends = all.iter().map(|piece| self.ends(piece)).collect::<Option<Vec<_>>>();
            let is_before = |[_, stop]: &Ends, [start, _]: &Ends| {
                stop.as_ref().zip(start.as_ref()).is_some_and(|(a, b)| self.is_at_most(a, b))
            };
            return ends.is_some_and(|ends| {
                (1..ends.len()).all(|at| ends[..at].iter().all(|it| is_before(it, &ends[at])))
            });
        }
        match (&all[0].op, &all[0].args[..]) {
            (Op::Var(0), _) => true,
            (Op::Slice([.., false]), [inner, ..]) => self.is_subsequence(inner),
            (Op::Call(Function::Sorted | Function::Distinct), [inner]) => {
                self.is_sorted && self.is_subsequence(inner)
            }
            (Op::If, [_, parts @ ..]) => parts.iter().all(|part| self.is_subsequence(part)),
            (Op::Comprehension(_), [head, tests @ .., item])
                if !tests.iter().any(Expr::is_loop) =>
            {
                let Op::For(Pattern::Slot(slot)) = head.op else { return false };
                match head.as_range_loop() {
                    Some((_, first, _)) => {
                        self.is_at_most(&int(0), first)
                            && *item == tuple().with(Op::Index, number(slot))
                    }
                    None => item.is_var(slot) && self.is_subsequence(&head.args[0]),
                }
            }
            _ => all[0].items().is_some_and(|(_, items)| items.is_empty()),
        }
    }
}
