//! Tighter bounds for a script's items, as a subtask has them.

use std::ops::RangeInclusive;

use super::{Action, Read, Script, Statement, bounds};
use crate::rule::{Expr, Function, Interval, Op};
use crate::syntax::{Cell, Entry};

impl Script {
    /// Narrows the numbers of every item called `name`, or the length of such a word. It gives
    /// what the bounds allowed before, or `None` if there are none of that name.
    pub fn tighten(&mut self, name: &str, range: &RangeInclusive<i64>) -> Option<Interval> {
        let (known, mut before) = (&self.known, None::<Interval>);
        each_read(&mut self.statements, &mut |read| {
            let ends: Vec<(&mut Expr, &mut Expr)> = match &mut read.item.entry {
                _ if read.item.name.text != name => Vec::new(),
                Entry::Word { shortest, longest, .. } => vec![(shortest, longest)],
                Entry::Cell(cell) | Entry::Row(_, cell) => Vec::from_iter(ends_of(cell)),
                Entry::Tuple(cells) => cells.iter_mut().filter_map(ends_of).collect(),
            };
            for (first, last) in ends {
                let own = Interval::new(known.of(first).low, known.of(last).high);
                before = Some(before.map_or(own, |hull| hull.hull(own)));
                *first = limited(first, Function::Max, *range.start());
                *last = limited(last, Function::Min, *range.end());
            }
        });
        self.known = bounds::of_variables(self);
        before
    }
}

fn ends_of(cell: &mut Cell<Expr>) -> Option<(&mut Expr, &mut Expr)> {
    if let Cell::Number(first, last) = cell { Some((first, last)) } else { None }
}

fn limited(end: &Expr, by: Function, number: i64) -> Expr {
    match end.as_int() {
        Some(old) if by == Function::Max => Expr::int(old.max(number), end.span),
        Some(old) => Expr::int(old.min(number), end.span),
        None => end.clone().with(Op::Call(by), Expr::int(number, end.span)),
    }
}

fn each_read(statements: &mut [Statement], visit: &mut dyn FnMut(&mut Read)) {
    for statement in statements {
        match &mut statement.action {
            Action::Read(reads) => reads.iter_mut().for_each(&mut *visit),
            Action::For(each) => each_read(&mut each.body, visit),
            _ => {}
        }
    }
}
