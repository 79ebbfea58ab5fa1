//! Whether a program can fill a table of a game's values within a problem's bounds.

use super::guarded::is_total;
use std::cell::RefCell;
use std::collections::btree_map::{BTreeMap, Entry};

use super::computing::Computing;
use super::moves::{Loop, loops};
use super::reach::is_below;
use crate::budget::MILLISECOND;
use crate::error::{Result, unless_faulty};
use crate::rule::{Choice, Evaluator, Expr, Intervals, Rule};
use crate::shape::Shape;

pub(super) const MOST_CELLS: i128 = 20_000_001;
pub(super) const MOST_TABLE_WORK: i128 = 5_000_000_000;
pub(super) const MOST_CHECK_WORK: u64 = 4000 * MILLISECOND;

pub(super) fn cells(lasts: &[i64]) -> i128 {
    lasts.iter().fold(1, |all: i128, &last| all.saturating_mul(i128::from(last) + 1))
}

/// About how many options the states up to `lasts` have in all, at most.
pub(super) fn table_work(rule: &Rule, lasts: &[i64], known: &Intervals) -> i128 {
    let turns: i128 = loops(rule, known).iter().map(|each| known.under(&each.clauses).1).sum();
    turns.max(2).saturating_mul(cells(lasts)) / 2
}

/// Whether every move of every state within `known` has no fault, and plainly leads to earlier
/// states. With `by_first`, it has to lower the first field.
pub(super) fn plainly_falls(rule: &Rule, known: &Intervals, by_first: bool) -> bool {
    let has_no_fault = |each: &Loop| {
        let (inside, mut fields) =
            (known.under(&each.clauses).0, each.heaps.iter().flatten().flatten());
        let is_safe = |(place, clause)| is_total(clause, &known.under(&each.clauses[..place]).0);
        each.clauses.iter().enumerate().all(is_safe) && fields.all(|field| is_total(field, &inside))
    };
    rule.valid.iter().chain(&rule.goal).all(|test| is_total(test, known))
        && loops(rule, known).iter().all(|each| has_no_fault(each) && falls(each, known, by_first))
}

/// The same for one move, whatever its faults.
pub(super) fn falls(each: &Loop, known: &Intervals, by_first: bool) -> bool {
    let is_earlier = |fields: &Vec<Expr>, inside: &Intervals, clauses: &[Expr]| {
        let is_lower = |slot: usize, gap| {
            is_below(
                &fields[slot],
                &Expr::var(slot, Some(0), fields[slot].span),
                gap,
                inside,
                clauses,
            )
        };
        let first_lowered = (0..fields.len()).find(|&slot| is_lower(slot, 1) || !is_lower(slot, 0));
        let stays_inside = |slot: usize| {
            is_lower(slot, 0) || inside.of(&fields[slot]).high <= known.slots[slot].high
        };
        first_lowered.is_some_and(|slot| is_lower(slot, 1) && (slot == 0 || !by_first))
            && (0..fields.len()).all(stays_inside)
    };
    let inside = known.under(&each.clauses).0;
    each.heaps
        .as_ref()
        .is_some_and(|heaps| heaps.iter().all(|it| is_earlier(it, &inside, &each.clauses)))
}

/// The verdicts of trying all states, by their last fields and the patience. Several sources of one
/// program's values ask the same.
pub(super) type Orders = RefCell<BTreeMap<(Vec<i64>, u64), bool>>;

/// Whether a table of all states up to `lasts` can be filled in rising order. `known` allows
/// just those states. To try them all may take `patience`.
pub(super) fn has_order(
    computing: &Computing,
    lasts: &[i64],
    known: &Intervals,
    patience: u64,
) -> Result<bool> {
    let Computing { script, shape, orders, meter, .. } = *computing;
    let rule = &script.rule;
    if loops(rule, known).iter().any(|each| each.heaps.is_none()) {
        return Ok(false);
    }
    if plainly_falls(rule, known, false) {
        return Ok(true);
    }
    if script.rule_varies() || rule.has_memory() {
        return Ok(false);
    }
    if matches!(shape, Shape::Subtraction(_) | Shape::Breaking(_)) && rule.goal.is_none() {
        return Ok(true);
    }
    let check = || unless_faulty(all_fall(Evaluator::new(rule, meter), lasts));
    Ok(match orders.borrow_mut().entry((lasts.to_vec(), patience)) {
        Entry::Occupied(verdict) => *verdict.get(),
        Entry::Vacant(new) => *new.insert(meter.attempt(patience, check)?.flatten() == Some(true)),
    })
}

/// Whether every option of every state up to `lasts` is an earlier such state.
fn all_fall(mut evaluator: Evaluator, lasts: &[i64]) -> Result<bool> {
    let (mut state, mut words) = (vec![0; lasts.len()], Vec::new());
    loop {
        let is_earlier = |option: Choice| {
            option
                .parts()
                .all(|(part, _)| part < &state[..] && part.iter().zip(lasts).all(|(a, b)| a <= b))
        };
        evaluator.meter.spend(20)?;
        evaluator.is_out_of_play(&state)?;
        let falls = !evaluator.is_valid(&state)?
            || evaluator.each_run(&state, &mut |this, run| {
                // The earlier states are convex, so the ends of a run speak for all of it.
                if !run.is_filtered() {
                    return Ok(is_earlier(run.first)
                        && (run.step.is_empty() || is_earlier(run.at(run.last, &mut words))));
                }
                for k in 0..=run.last {
                    this.meter.spend(10)?;
                    if this.admits(&run, k)? && !is_earlier(run.at(k, &mut words)) {
                        return Ok(false);
                    }
                }
                Ok(true)
            })?;
        let rising = state.iter().zip(lasts).rposition(|(field, last)| field < last);
        let (true, Some(place)) = (falls, rising) else { return Ok(falls) };
        state[place] += 1;
        state[place + 1..].fill(0);
    }
}
