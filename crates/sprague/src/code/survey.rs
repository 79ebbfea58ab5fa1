//! Whether a program can fill a table of a game's values within a problem's bounds.

use super::moves::loops;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::format::Problem;
use crate::rule::{Choice, Evaluator, Intervals, Terms};
use crate::shape::Shape;

const MOST_CELLS: i128 = 20_000_001;
const MOST_TABLE_WORK: i128 = 5_000_000_000;
const MOST_CHECK_WORK: u64 = 4000 * MILLISECOND;

/// Whether a table of all states up to `lasts` can be filled in rising order. `known` allows
/// just those states.
pub(super) fn fits_table(
    problem: &Problem,
    lasts: &[i64],
    known: &Intervals,
    shape: &Shape,
    meter: &Meter,
) -> Result<bool> {
    let rule = &problem.rule;
    let cells = lasts.iter().fold(1, |all: i128, &last| all.saturating_mul(i128::from(last) + 1));
    let moves = loops(rule, known);
    if cells > MOST_CELLS || rule.has_memory() || moves.iter().any(|each| each.heaps.is_none()) {
        return Ok(false);
    }
    let turns: i128 = moves.iter().map(|each| known.under(&each.clauses).1).sum();
    if turns.saturating_mul(cells) / 2 > MOST_TABLE_WORK {
        return Ok(false);
    }
    let plainly_falls = moves.iter().all(|each| {
        let inside = known.under(&each.clauses).0;
        let safe = |(place, clause)| known.under(&each.clauses[..place]).0.is_safe(clause);
        each.clauses.iter().enumerate().all(safe)
            && each.heaps.iter().flatten().all(|fields| {
                let heap = crate::rule::Expr::var(0, Some(0), fields[0].span);
                inside.is_safe(&fields[0])
                    && inside.of_terms(&Terms::of(&heap).with(&fields[0], -1)).low > 0
            })
    });
    let is_decided = rule.valid.iter().all(|valid| known.is_safe(valid));
    if rule.has_one_field() && rule.goal.is_none() && is_decided && plainly_falls {
        return Ok(true);
    }
    if problem.rule_varies() {
        return Ok(false);
    }
    if matches!(shape, Shape::Subtraction(_) | Shape::Breaking(_)) && rule.goal.is_none() {
        return Ok(true);
    }
    let check = || unless_faulty(all_fall(Evaluator::new(rule, meter), lasts));
    Ok(meter.attempt(MOST_CHECK_WORK, check)?.flatten() == Some(true))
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
