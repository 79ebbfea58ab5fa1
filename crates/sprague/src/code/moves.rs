//! A rule's moves, made ready to be written as loops.

use super::expression::Precedence;
use super::reach::is_below;
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Intervals, Kind, Op, Pattern, Rule, Slot, Terms};
use crate::syntax::{Binary, Comparison, Unary};

/// A move whose last range holds only what its bounds and the sizes of the heaps allow.
#[derive(Clone)]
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
        each.unsure.retain(|field| {
            !is_below(&Expr::int(0, field.span), field, 0, &inside, &each.clauses)
                && inside.of(field).low < 0
                && !is_rest(field, &each.clauses)
        });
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
            _ => sorted_fields(state).unwrap_or_else(|| vec![state.clone()]),
        };
        (Some(fields.len()) == rule.arity() && fields.iter().all(Expr::is_number)).then_some(fields)
    };
    match result.items() {
        Some((Kind::List, states)) if rule.arity().is_some() => states.iter().map(fields).collect(),
        _ if let Some(states) = unrolled(result) => states.iter().map(fields).collect(),
        _ => fields(result).map(|state| vec![state]),
    }
}

/// The fields of `sorted((a, b))` or of `sorted((a, b, c))`, which need no list.
fn sorted_fields(state: &Expr) -> Option<Vec<Expr>> {
    let (Op::Call(Function::Sorted), [items]) = (&state.op, &state.args[..]) else { return None };
    let min = |a: &Expr, b: &Expr| a.clone().with(Op::Call(Function::Min), b.clone());
    let max = |a: &Expr, b: &Expr| a.clone().with(Op::Call(Function::Max), b.clone());
    match &items.items().filter(|_| items.depth == Some(1))?.1[..] {
        [a, b] => Some(vec![min(a, b), max(a, b)]),
        [a, b, c] => {
            let (low, high) = (min(a, b), max(a, b));
            Some(vec![min(&low, c), max(&low, &min(&high, c)), max(&high, c)])
        }
        _ => None,
    }
}

/// The items of a list that loops over a few numbers, which are written out.
fn unrolled(list: &Expr) -> Option<Vec<Expr>> {
    const MOST: usize = 16;
    let (Op::Comprehension(Kind::List), [clauses @ .., item]) = (&list.op, &list.args[..]) else {
        return None;
    };
    clauses.iter().try_rfold(vec![item.clone()], |items, clause| {
        let Op::For(Pattern::Slot(slot)) = clause.op else { return None };
        let (_, values) = clause.args[0].items().filter(|_| clause.args[0].depth == Some(1))?;
        let is_small = |value: &Expr| value.node_count() <= MOST && value.is_number();
        (values.len() * items.len() <= MOST && values.iter().all(is_small)).then_some(())?;
        let all =
            values.iter().flat_map(|it| items.iter().map(move |item| item.replacing(slot, it)));
        Some(all.collect())
    })
}

/// What a comparison says is not negative.
pub(super) fn margin(condition: &Expr) -> Option<Terms> {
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

/// The heaps that a move leaves, once it is known to be legal.
pub(super) enum Left<'e> {
    /// The fields of each. A tuple is one list.
    Written(Vec<Vec<String>>),
    /// Any number of them, which [`SketchWriter::each_part`] walks.
    Many(&'e Expr),
}

type VisitPart<'v, 'a> = &'v mut dyn FnMut(&mut SketchWriter<'a>, &[String], &str) -> Result<()>;

impl<'a> SketchWriter<'a> {
    /// Writes `visit` for each legal option of the state at hand.
    pub fn each_option(
        &mut self,
        mut visit: impl FnMut(&mut Self, &Left) -> Result<()>,
    ) -> Result<()> {
        loops(self.rule, &self.known).iter().try_for_each(|each| {
            self.scope(|w| {
                w.clauses(&each.clauses)?;
                let left = w.legal_heaps(each)?;
                visit(w, &left)
            })
        })
    }

    /// Opens the test that the heaps of a move have no negative field.
    pub fn legal_heaps<'e>(&mut self, each: &'e Loop) -> Result<Left<'e>> {
        let tests = each.unsure.iter().filter_map(|field| self.unless_natural(field));
        if let Some(all) = tests.reduce(|a, b| a.with(Op::And, b)) {
            open!(self, "if {}", self.condition(&all)?);
        }
        if let Some(heaps) = &each.heaps {
            return heaps
                .iter()
                .map(|fields| self.numbers(fields))
                .collect::<Result<_>>()
                .map(Left::Written);
        }
        let (result, is_sure) = (&each.result, self.is_natural(&each.result));
        if let Some(states) = plain_states(self.rule, result) {
            let lists =
                states.iter().map(|state| self.named_list(state)).collect::<Result<Vec<_>>>()?;
            if !is_sure && !lists.is_empty() {
                open!(self, "if is_legal({})", lists.join(") and is_legal("));
            }
            return Ok(Left::Written(lists.iter().map(|list| self.spread(list)).collect()));
        }
        if !is_sure {
            let is_legal = self.local("is_legal", false) + "_test";
            put!(self, "{is_legal} = True");
            self.each_part(result, "1", &mut |w, fields, _| {
                match w.rule.arity() {
                    Some(_) => put!(w, "if {} < 0:", fields.join(" < 0 or ")),
                    None => put!(w, "if not is_legal({}):", fields[0]),
                }
                put!(w, "    {is_legal} = False");
                Ok(())
            })?;
            self.begin(&format!("if {is_legal}"));
        }
        Ok(Left::Many(result))
    }

    /// The arguments for a state that the list `list` holds.
    pub fn spread(&self, list: &str) -> Vec<String> {
        match self.rule.arity() {
            Some(arity) => (0..arity).map(|place| format!("{list}[{place}]")).collect(),
            None => vec![list.to_owned()],
        }
    }

    /// The other way round.
    pub fn gathered(&self, fields: &[String]) -> String {
        if self.rule.arity().is_some() {
            format!("[{}]", fields.join(", "))
        } else {
            fields.concat()
        }
    }

    /// Writes `visit` for each heap of `left`, with its fields and its number of copies.
    pub fn each_heap_left(&mut self, left: &Left, visit: VisitPart<'_, 'a>) -> Result<()> {
        match left {
            Left::Written(heaps) => heaps.iter().try_for_each(|fields| visit(self, fields, "1")),
            Left::Many(result) => self.each_part(result, "1", visit),
        }
    }

    fn each_part(&mut self, result: &Expr, times: &str, visit: VisitPart<'_, 'a>) -> Result<()> {
        let has_one_field = self.rule.has_one_field();
        self.scope(|w| match (&result.op, &result.args[..]) {
            _ if let Some((Kind::List, states)) = result.items() => {
                states.iter().try_for_each(|state| w.each_part(state, times, visit))
            }
            (Op::If, [test, yes, no]) => {
                w.branch(test, [yes, no], |w, each| w.each_part(each, times, visit))
            }
            _ if let Some([fields]) = written_heaps(w.rule, result).as_deref() => {
                let fields =
                    fields.iter().map(|field| w.operand(field)).collect::<Result<Vec<_>>>()?;
                visit(w, &fields, times)
            }
            _ if result.depth == Some(1) && !has_one_field => {
                let list = w.named_list(result)?;
                visit(w, &w.spread(&list), times)
            }
            (Op::Binary(Binary::Add), parts) => {
                parts.iter().try_for_each(|part| w.each_part(part, times, visit))
            }
            (Op::Binary(Binary::Multiply), [a, b]) => {
                let (heaps, count) = if a.is_number() { (b, a) } else { (a, b) };
                let (count, copies) =
                    (w.number(count)?.within(Precedence::Atom), w.local("copies", false));
                put!(
                    w,
                    "{copies} = {}",
                    if times == "1" { count } else { format!("{times} * {count}") }
                );
                open!(w, "if {copies} > 0");
                w.each_part(heaps, &copies, visit)
            }
            (Op::Comprehension(_), [clauses @ .., state]) => {
                w.clauses(clauses)?;
                w.each_part(state, times, visit)
            }
            _ if result.depth == Some(2 - u8::from(has_one_field)) => {
                let heap = w.each(result, "heap", None)?;
                visit(w, &if has_one_field { vec![heap] } else { w.spread(&heap) }, times)
            }
            _ => Err(w.untranslatable(result)),
        })
    }
}

/// The states that a result leaves, if each is a sequence of its own.
pub(super) fn plain_states(rule: &Rule, result: &Expr) -> Option<Vec<Expr>> {
    let states = match result.items() {
        Some((Kind::List, states)) => states,
        _ => vec![result.clone()],
    };
    (!rule.has_one_field() && states.iter().all(|state| state.depth == Some(1))).then_some(states)
}
