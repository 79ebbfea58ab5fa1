//! Sure bounds on the states that play can reach from a problem's starts, and on its length.

use super::moves::{Loop, loops, margin};
use crate::rule::{Expr, Function, Interval, Intervals, Op, Pattern, Rule, Terms};
use crate::script::{Heaps, Script};
use crate::syntax::Binary;

const LARGEST: i128 = i64::MAX as i128;

/// One heap that a move may leave, with what is known when it does.
struct Step {
    known: Intervals,
    clauses: Vec<Expr>,
    /// Its fields, if they are written out.
    fields: Option<Vec<Expr>>,
    /// The bounds of all its numbers.
    hull: Interval,
}

impl Step {
    /// A bound on a field of the heap, unless that is at most what it was.
    fn rise(&self, slot: usize) -> Option<i128> {
        let Some(fields) = &self.fields else { return Some(self.hull.high) };
        let (new, Self { known, clauses, .. }) = (&fields[slot], self);
        (!is_below(new, &field(slot), 0, known, clauses)).then(|| highest(new, known, clauses))
    }
}

/// A loop over a few constants is taken item by item, since the numbers of a pair go together.
fn steps(rule: &Rule, known: &Intervals) -> Vec<Step> {
    let mut all = Vec::new();
    for each in loops(rule, known) {
        let inside = known.under(&each.clauses).0;
        let hull = inside.of(&each.result);
        let Some(heaps) = &each.heaps else {
            all.push(Step { known: inside, clauses: Vec::new(), fields: None, hull });
            continue;
        };
        for values in constant_pairs(&each) {
            let fixed = |field: &Expr| {
                values.iter().fold(field.clone(), |it, (slot, value)| it.replacing(*slot, value))
            };
            let fields = heaps.iter().map(|fields| Some(fields.iter().map(fixed).collect()));
            let clauses = Vec::from_iter(each.clauses.iter().map(fixed));
            all.extend(fields.map(|fields| Step {
                known: inside.clone(),
                clauses: clauses.clone(),
                fields,
                hull,
            }));
        }
    }
    all
}

fn constant_pairs(each: &Loop) -> Vec<Vec<(usize, Expr)>> {
    let unrolled = each.clauses.iter().find_map(|clause| {
        let (Op::For(pattern @ Pattern::Tuple(_)), Op::Const(_)) =
            (&clause.op, &clause.args.first()?.op)
        else {
            return None;
        };
        let items = clause.args[0].items().filter(|(_, items)| items.len() <= 64)?.1;
        let values = |item: &Expr| {
            let fields = item
                .items()
                .filter(|it| item.depth == Some(1) && it.1.len() == pattern.slots().len())?;
            Some(pattern.slots().into_iter().zip(fields.1).collect())
        };
        items.iter().map(values).collect::<Option<Vec<_>>>()
    });
    unrolled.unwrap_or_else(|| vec![Vec::new()])
}

/// Whether `new` is at most `old` less `gap`, in every turn of `clauses`.
pub(super) fn is_below(
    new: &Expr,
    old: &Expr,
    gap: i128,
    known: &Intervals,
    clauses: &[Expr],
) -> bool {
    let (holds, margin) =
        (|part: &Expr| is_below(part, old, gap, known, clauses), Terms::of(old).with(new, -1));
    // The margin is least at one end of a range.
    let at_worst_end = || {
        let mut ranges =
            clauses.iter().enumerate().rev().filter_map(|(at, it)| Some((at, it.as_range_loop()?)));
        let (place, (slot, first, last)) =
            ranges.find(|(_, (slot, ..))| new.uses(*slot) || old.uses(*slot))?;
        let (end, tighter) = if margin.clone().split(slot)?.0 < 0 {
            (last, Function::Min)
        } else {
            (first, Function::Max)
        };
        let ends = if end.op == Op::Call(tighter) && end.args.len() > 1 {
            &end.args[..]
        } else {
            std::slice::from_ref(end)
        };
        let holds_at = |end: &Expr| {
            is_below(
                &new.replacing(slot, end),
                &old.replacing(slot, end),
                gap,
                known,
                &clauses[..place],
            )
        };
        Some(ends.iter().any(holds_at))
    };
    known.of_terms(&margin).low >= gap
        || at_worst_end() == Some(true)
        || match (&new.op, &new.args[..]) {
            (Op::Call(Function::Max), parts @ [_, _, ..]) | (Op::If, [_, parts @ ..]) => {
                parts.iter().all(holds)
            }
            (Op::Call(Function::Min), parts @ [_, _, ..]) => parts.iter().any(holds),
            (Op::Binary(Binary::Divide), [whole, by]) => {
                let shrinks = gap == 0 || (known.of(by).low >= 2 && known.of(old).low >= 1);
                known.of(by).low >= 1
                    && known.of(old).low >= 0
                    && shrinks
                    && is_below(whole, old, 0, known, clauses)
            }
            (Op::Binary(Binary::Subtract), [whole, less]) if known.of(less).low >= gap => {
                is_below(whole, old, 0, known, clauses)
            }
            (Op::Call(Function::Isqrt), [whole]) => holds(whole),
            _ => false,
        }
}

/// A bound on a number, or on the items of a tuple, where `clauses` hold.
pub(super) fn highest(value: &Expr, known: &Intervals, clauses: &[Expr]) -> i128 {
    let of = |part: &Expr| highest(part, known, clauses);
    let by_parts = match (&value.op, &value.args[..]) {
        // What a condition says is not negative may be added.
        _ if value.is_number() => {
            let of_loops =
                clauses.iter().filter_map(Expr::as_range_loop).flat_map(|(slot, _, last)| {
                    let is_least = last.op == Op::Call(Function::Min) && last.args.len() > 1;
                    let ends = if is_least { &last.args[..] } else { std::slice::from_ref(last) };
                    ends.iter().map(move |end| Terms::of(end).with(&field(slot), -1))
                });
            let raised = clauses
                .iter()
                .filter_map(margin)
                .chain(of_loops)
                .filter_map(|it| it.plus(1, &Terms::of(value)));
            raised.map(|sum| known.of_terms(&sum).high).min()
        }
        (Op::Call(Function::Put), [items, _, item]) => Some(of(items).max(of(item))),
        (Op::Binary(Binary::Add) | Op::Tuple, parts) => parts.iter().map(of).max(),
        _ => None,
    };
    let by_test = clauses.iter().filter_map(|clause| {
        let (Op::Call(Function::All), [Expr { op: Op::Comprehension(_), args, .. }]) =
            (&clause.op, &clause.args[..])
        else {
            return None;
        };
        let [Expr { op: Op::For(Pattern::Slot(slot)), args: items, .. }, test] = &args[..] else {
            return None;
        };
        (items[0] == *value)
            .then(|| highest(&field(*slot), &known.under(&args[..1]).0, std::slice::from_ref(test)))
    });
    by_test.chain(by_parts).fold(known.of(value).high, i128::min)
}

/// The bounds of the memory field at `place`, as far as positions give it themselves.
pub(super) fn given_memory(script: &Script, place: usize) -> Interval {
    fn of(heaps: &Heaps, known: &Intervals, at: usize) -> Interval {
        let none = Interval::new(0, 0);
        match heaps {
            Heaps::Under(clauses, inner) => {
                let known = known.under(clauses).0;
                inner.iter().map(|heaps| of(heaps, &known, at)).fold(none, Interval::hull)
            }
            Heaps::Equal { state, .. } => match state.items() {
                Some((_, parts)) => parts.get(at).map_or(none, |part| known.of(part)),
                None => {
                    known.as_row(state).columns.get(at).copied().unwrap_or_else(|| known.of(state))
                }
            },
            Heaps::Range(..) => none,
        }
    }
    let at = script.rule.given().unwrap_or(1) + place;
    let all = script.positions().flat_map(|it| &it.heaps).filter(|_| script.starts().gives_memory);
    all.map(|heaps| of(heaps, &script.known, at)).fold(Interval::new(0, 0), Interval::hull)
}

fn field(slot: usize) -> Expr {
    Expr::var(slot, Some(0), Default::default())
}

fn sum(fields: &[Expr]) -> Option<Expr> {
    fields.iter().cloned().reduce(|a, b| a.binary(Binary::Add, b))
}

/// Whether every move lowers the sum of the first `count` fields by `gap` or more.
fn lowers_sum(steps: &[Step], count: usize, gap: i128) -> bool {
    let old = sum(&Vec::from_iter((0..count).map(field)));
    steps.iter().all(|step| {
        let new = step.fields.as_ref().and_then(|fields| sum(&fields[..count]));
        new.zip(old.as_ref())
            .is_some_and(|(new, old)| is_below(&new, old, gap, &step.known, &step.clauses))
    })
}

/// The bounds of each field, where `known` has those of the starts. A state at the goal may lie
/// beyond them. `None` for a tuple.
pub(super) fn fields(rule: &Rule, known: &Intervals) -> Option<Vec<Interval>> {
    let (arity, given, mut known) = (rule.arity()?, rule.given()?, known.clone());
    let starts = known.slots[..arity].to_vec();
    let mut anywhere = known.clone();
    anywhere.slots[..arity].iter_mut().for_each(|each| *each = each.hull(Interval::SIZES));
    let total: i128 = starts[..given].iter().map(|start| start.high).sum();
    let keeps_sum = lowers_sum(&steps(rule, &anywhere), given, 0);
    let mut caps = vec![LARGEST; arity];
    for (slot, cap) in caps.iter_mut().enumerate() {
        let most = if keeps_sum && slot < given { total } else { LARGEST };
        *cap = in_play_up_to(rule, &anywhere, slot).min(most);
        anywhere.slots[slot].high = *cap;
    }
    known.slots[..arity].iter_mut().for_each(|each| each.low = each.low.min(0));
    for round in 0.. {
        let before = known.slots[..arity].to_vec();
        for step in steps(rule, &known) {
            for (slot, &cap) in caps.iter().enumerate() {
                let Some(high) = step.rise(slot) else { continue };
                if high > known.slots[slot].high {
                    let wanted = if round < 4 { high } else { LARGEST };
                    known.slots[slot].high = wanted.min(cap).max(known.slots[slot].high);
                }
            }
        }
        if known.slots[..arity] == before {
            break;
        }
    }
    // A field that kept rising has lost its bound, which the conditions of its moves may give back.
    for _ in 0..arity {
        let mut highs = Vec::from_iter(starts.iter().map(|start| start.high));
        for step in steps(rule, &known) {
            for (slot, high) in highs.iter_mut().enumerate() {
                *high = (*high).max(step.rise(slot).unwrap_or(0));
            }
        }
        known.slots.iter_mut().zip(highs).for_each(|(it, high)| it.high = it.high.min(high));
    }
    Some(known.slots[..arity].to_vec())
}

/// Above this, a field surely makes the state invalid or meets the goal.
fn in_play_up_to(rule: &Rule, known: &Intervals, slot: usize) -> i128 {
    let is_out_above = |last: i128| {
        let mut known = known.clone();
        known.slots[slot].low = last + 1;
        let truth = |test: &Expr| if test.is_number() { known.of(test) } else { Interval::TRUTH };
        rule.valid.as_ref().is_some_and(|valid| truth(valid) == Interval::new(0, 0))
            || rule.goal.as_ref().is_some_and(|goal| truth(goal).low > 0)
    };
    let (mut low, mut high) = (0, LARGEST);
    while low < high {
        let middle = (low + high) / 2;
        if is_out_above(middle) { high = middle } else { low = middle + 1 }
    }
    high
}

/// A bound on the moves of any play in one heap, where `known` has the bounds of all states.
pub(super) fn longest_play(rule: &Rule, known: &Intervals) -> Option<i128> {
    let (arity, steps) = (rule.arity()?, steps(rule, known));
    let span = |slots: std::ops::Range<usize>| {
        slots.map(|slot| known.slots[slot].high - known.slots[slot].low).sum()
    };
    let by_sum =
        (1..=arity).filter(|&count| lowers_sum(&steps, count, 1)).map(|count| span(0..count));
    let is_monotone = |slot: usize, falls: bool| {
        steps.iter().all(|step| {
            step.fields.as_ref().is_some_and(|fields| match falls {
                true => is_below(&fields[slot], &field(slot), 1, &step.known, &step.clauses),
                false => is_below(&field(slot), &fields[slot], 1, &step.known, &step.clauses),
            })
        })
    };
    let by_field = (0..arity).filter(|&slot| is_monotone(slot, true) || is_monotone(slot, false));
    by_sum.chain(by_field.map(|slot| span(slot..slot + 1))).min()
}
