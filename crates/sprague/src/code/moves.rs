//! A rule's moves, made ready to be written as loops.

use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Intervals, Kind, Op, Pattern, Rule, Slot, Terms};
use crate::syntax::{Binary, Comparison, Unary};

/// A move whose last range holds only what its bounds and the sizes of the heaps allow.
pub(super) struct Loop {
    pub clauses: Vec<Expr>,
    pub result: Expr,
    /// The fields of each heap that it leaves, if they are written out.
    pub heaps: Option<Vec<Vec<Expr>>>,
    /// The fields that may still be negative.
    pub unsure: Vec<Expr>,
}

pub(super) fn loops(rule: &Rule, known: &Intervals) -> Vec<Loop> {
    let mut open: Vec<_> =
        rule.moves.iter().rev().map(|each| (each.clauses.clone(), each.result.clone())).collect();
    let mut loops = Vec::new();
    while let Some((clauses, result)) = open.pop() {
        if let (Op::If, [test, yes, no]) = (&result.op, &result.args[..]) {
            let fails = Expr::new(Op::Unary(Unary::Not), vec![test.clone()], test.span);
            for (test, branch) in [(fails, no), (test.clone(), yes)] {
                open.push(([&clauses[..], &[test]].concat(), branch.clone()));
            }
            continue;
        }
        let heaps = written_heaps(rule, &result);
        let unsure = heaps.iter().flatten().flatten().cloned().collect();
        let mut each = Loop { clauses, result, heaps, unsure };
        each.tighten(known);
        let inside = known.under(&each.clauses).0;
        each.unsure.retain(|field| inside.of(field).low < 0 && !is_rest(field, &each.clauses));
        loops.push(each);
    }
    loops
}

/// Whether `field` is what `take` leaves of the heap, whose amounts go no higher than that.
fn is_rest(field: &Expr, clauses: &[Expr]) -> bool {
    let (Op::Binary(Binary::Subtract), [heap, Expr { op: Op::Var(slot), .. }]) =
        (&field.op, &field.args[..])
    else {
        return false;
    };
    let mut loops = clauses.iter().filter(|clause| clause.op == Op::For(Pattern::Slot(*slot)));
    loops.any(|each| each.args[0].op == Op::Amounts && each.args[0].args[1] == *heap)
}

fn written_heaps(rule: &Rule, result: &Expr) -> Option<Vec<Vec<Expr>>> {
    let fields = |state: &Expr| {
        let fields = match state.items() {
            Some((Kind::Tuple, fields)) => fields,
            _ => vec![state.clone()],
        };
        (Some(fields.len()) == rule.arity() && fields.iter().all(Expr::is_number)).then_some(fields)
    };
    match result.items() {
        Some((Kind::List, states)) if rule.arity().is_some() => states.iter().map(fields).collect(),
        _ => fields(result).map(|state| vec![state]),
    }
}

/// What a comparison says is not negative.
fn margin(condition: &Expr) -> Option<Terms> {
    let (Op::Compare(comparison), [a, b]) = (&condition.op, &condition.args[..]) else {
        return None;
    };
    let (more, less, gap) = match comparison {
        _ if !a.is_number() || !b.is_number() => return None,
        Comparison::AtLeast => (a, b, 0),
        Comparison::Greater => (a, b, 1),
        Comparison::AtMost => (b, a, 0),
        Comparison::Less => (b, a, 1),
        _ => return None,
    };
    Some(Terms::of(more).with(less, -1).with(&Expr::int(gap, a.span), -1))
}

impl Loop {
    /// The place of the innermost loop, if it runs over a range, with its variable and its ends.
    pub fn last_range(&self) -> Option<(usize, Slot, &Expr, &Expr)> {
        let place = self.clauses.iter().rposition(Expr::is_loop)?;
        let (slot, first, last) = self.clauses[place].as_range_loop()?;
        Some((place, slot, first, last))
    }

    /// Moves conditions such as `t < n`, and `n - t` not being negative, into the range's ends.
    fn tighten(&mut self, known: &Intervals) {
        let Some((place, slot, first, last)) = self.last_range() else { return };
        let known = known.under(&self.clauses[..place]).0;
        let (mut first, mut last) = (first.clone(), last.clone());
        let mut absorb = |margin: Terms| {
            let (factor, rest) = margin.split(slot)?;
            let (end, function, bound) = match factor {
                1 => (&mut first, Function::Max, rest.negated()),
                -1 => (&mut last, Function::Min, rest),
                _ => return None,
            };
            let gap = known.of_terms(&bound.clone().with(end, -1));
            let (needless, decisive) = match function {
                Function::Max => (gap.high <= 0, gap.low >= 0),
                _ => (gap.low >= 0, gap.high <= 0),
            };
            let bound = bound.to_expr().filter(|bound| known.is_safe(bound))?;
            let is_there = end.op == Op::Call(function) && end.args.contains(&bound);
            if !needless && !is_there {
                *end = if decisive { bound } else { end.clone().with(Op::Call(function), bound) };
            }
            Some(())
        };
        let mut filters = self.clauses.split_off(place + 1);
        filters.retain(|filter| margin(filter).and_then(&mut absorb).is_none());
        self.unsure.retain(|field| absorb(Terms::of(field)).is_none());
        self.clauses[place] = first.with(Op::Range, last).bound_to(slot);
        self.clauses.extend(filters);
    }

    /// The fields of the one heap that it leaves.
    pub fn lone_heap(&self) -> Option<&[Expr]> {
        match self.heaps.as_deref()? {
            [fields] => Some(fields),
            _ => None,
        }
    }
}

impl SketchWriter<'_> {
    pub fn clauses(&mut self, clauses: &[Expr]) -> Result<()> {
        clauses.iter().try_for_each(|clause| self.clause(clause))
    }

    /// Opens the test that the heaps of a move have no negative field, and gives their fields.
    pub fn legal_heaps(&mut self, each: &Loop) -> Result<Vec<Vec<String>>> {
        let zero = Expr::int(0, each.result.span);
        let tests = each
            .unsure
            .iter()
            .map(|field| field.clone().compare(Comparison::AtLeast, zero.clone()));
        if let Some(all) = tests.reduce(|a, b| a.with(Op::And, b)) {
            open!(self, "if {}", self.condition(&all)?);
        }
        each.heaps.iter().flatten().map(|fields| self.numbers(fields)).collect()
    }

    /// Adds `times` copies of the heaps of `result` to the list `option`.
    pub fn add_heaps(&mut self, result: &Expr, times: &str) -> Result<()> {
        let state_depth = Some(u8::from(!self.rule.has_one_field()));
        match (&result.op, &result.args[..]) {
            _ if let Some((Kind::List, states)) = result.items() => {
                states.iter().try_for_each(|state| self.add_heaps(state, times))
            }
            (Op::If, [test, yes, no]) => {
                self.branch(test, [yes, no], |w, each| w.add_heaps(each, times))
            }
            _ if result.is_number() && self.rule.has_one_field() => {
                put!(self, "option = with_heap(option, {times}, [{}])", self.number(result)?);
                Ok(())
            }
            _ if result.depth == state_depth => {
                put!(self, "option = with_heap(option, {times}, {})", self.list(result)?);
                Ok(())
            }
            (Op::Binary(Binary::Add), parts) => {
                parts.iter().try_for_each(|part| self.add_heaps(part, times))
            }
            (Op::Binary(Binary::Multiply), [a, b]) => {
                let (heaps, copies) = if a.is_number() { (b, a) } else { (a, b) };
                let copies = format!("max(0, {})", self.number(copies)?);
                self.add_heaps(
                    heaps,
                    &if times == "1" { copies } else { format!("{times} * {copies}") },
                )
            }
            (Op::Comprehension(_), [clauses @ .., state]) => self.scope(|w| {
                w.clauses(clauses)?;
                w.add_heaps(state, times)
            }),
            _ if self.rule.has_one_field() => {
                let (heaps, heap) = (self.list(result)?, self.local("heap", false));
                put!(
                    self,
                    "for {heap} in {heaps}:\n    option = with_heap(option, {times}, [{heap}])"
                );
                Ok(())
            }
            _ => Err(self.untranslatable(result)),
        }
    }
}
