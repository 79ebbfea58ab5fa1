//! Moves that only cut a tuple, said of a stretch of the first tuple: where it starts, and how long it is.

use super::guarded::{by_sign, call, int, new_slot, number, slice_ends};
use super::moves::Loop;
use super::subtuples::tuple;
use crate::rule::{Expr, Function, Interval, Intervals, Op, Slot, Terms};
use crate::syntax::{Binary, Comparison, Unary};

/// The variables of the stretch. The tuple's own variable then is the whole first tuple.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: Slot,
    pub length: Slot,
}

fn sum(a: &Expr, b: &Expr) -> Option<Expr> {
    Terms::of(a).with(b, 1).to_expr()
}

impl Stretch {
    pub fn new(known: &mut Intervals) -> Self {
        let bounds = Interval::new(0, known.lengths[0]);
        Self { start: new_slot(known, bounds), length: new_slot(known, bounds) }
    }

    /// `each` leaves heaps that are their items and their memory. The result has two numbers for the items.
    pub fn translated(self, each: &Loop, known: &Intervals) -> Option<Loop> {
        let (mut inside, mut clauses) = (known.clone(), Vec::new());
        for clause in &each.clauses {
            clauses.push(self.truth(clause, &inside)?);
            inside.learn(&clauses[clauses.len() - 1]);
        }
        let heap = |fields: &Vec<Expr>| {
            let memory = fields[1..].iter().map(|field| self.rewritten(field, &inside));
            self.of(&fields[0], &inside)?
                .map(Some)
                .into_iter()
                .chain(memory)
                .collect::<Option<Vec<_>>>()
        };
        let heaps = each.heaps.as_ref()?.iter().map(heap).collect::<Option<_>>()?;
        Some(Loop { clauses, heaps: Some(heaps), ..each.clone() })
    }

    /// The start and the length of `items`, if it is a stretch of the tuple.
    fn of(self, items: &Expr, known: &Intervals) -> Option<[Expr; 2]> {
        match (&items.op, &items.args[..]) {
            (Op::Var(0), _) => Some([self.start, self.length].map(number)),
            (Op::Call(Function::Tuple), [inner]) => self.of(inner, known),
            (Op::Slice(_), [whole, ends @ ..]) => {
                let [start, length] = self.of(whole, known)?;
                let ends = ends.iter().map(|end| self.rewritten(end, known));
                let args = [Some(tuple())].into_iter().chain(ends).collect::<Option<_>>()?;
                let [first, stop] =
                    slice_ends(&Expr::new(items.op.clone(), args, items.span), &length, known)?;
                let count = Terms::of(&stop).with(&first, -1).to_expr()?;
                Some([sum(&start, &first)?, call(Function::Max, vec![count, int(0)])])
            }
            _ => None,
        }
    }

    fn truth(self, test: &Expr, known: &Intervals) -> Option<Expr> {
        match self.of(test, known) {
            Some([_, length]) => Some(length.compare(Comparison::Greater, int(0))),
            None => self.rewritten(test, known),
        }
    }

    fn rewritten(self, expr: &Expr, known: &Intervals) -> Option<Expr> {
        Some(match (&expr.op, &expr.args[..]) {
            _ if !expr.uses(0) => expr.clone(),
            _ if let Some([start, length]) = self.of(expr, known) => {
                let stop = sum(&start, &length)?;
                Expr::new(Op::Slice([true, true, false]), vec![tuple(), start, stop], expr.span)
            }
            (Op::Call(Function::Len), [items]) if let Some([_, length]) = self.of(items, known) => {
                length
            }
            (Op::Index, [items, at]) if let Some([start, length]) = self.of(items, known) => {
                let at = self.rewritten(at, known)?;
                let at = by_sign(&at, at.clone(), sum(&length, &at)?, known);
                tuple().with(Op::Index, start.binary(Binary::Add, at))
            }
            (Op::Unary(Unary::Not), [test]) => {
                Expr::new(expr.op.clone(), vec![self.truth(test, known)?], expr.span)
            }
            (op, args) => {
                let args =
                    args.iter().map(|arg| self.rewritten(arg, known)).collect::<Option<_>>()?;
                Expr { op: op.clone(), args, ..*expr }
            }
        })
    }
}
