//! Whether a program can compute a game's values within a problem's bounds, and in what order.

use rustc_hash::FxHashMap;

use super::moves::loops;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result, unless_faulty};
use crate::format::{Bounds, Problem};
use crate::rule::{Choice, Evaluator, Intervals, Kind, Run, Terms, Value};
use crate::shape::Shape;

/// The limits of a table that is filled in order, and of a search with a hash table.
const MOST_CELLS: i128 = 20_000_001;
const MOST_TABLE_WORK: i128 = 5_000_000_000;
const MOST_STATES: usize = 2_000_000;
const MOST_SEARCH_WORK: u64 = 4000 * MILLISECOND;

pub(super) fn too_large() -> Error {
    Error::fixed_limit("a table up to this --size is too large for a program to compute")
        .with_help("give a smaller --size")
}

/// Evaluators with the least and with the greatest constants that the problem allows.
fn extremes<'a>(problem: &'a Problem, meter: &'a Meter) -> Result<Vec<Evaluator<'a>>> {
    let extreme = |is_high: bool| {
        let mut evaluator = Evaluator::new(&problem.rule, meter);
        for each in &problem.varied {
            let (low, high) =
                (evaluator.int(&each.values.first)?, evaluator.int(&each.values.last)?);
            let value = match &each.items {
                None => Value::Int(if is_high { high } else { low }),
                Some(items) => {
                    let count = evaluator.int(&items.last)?.clamp(0, 100_000) as usize;
                    match is_high {
                        true => Value::ints(Kind::List, (low..=high).rev().take(count)),
                        false => Value::ints(Kind::List, (low..=high).take(count)),
                    }
                }
            };
            evaluator.set_value(each.slot, value);
        }
        Ok(evaluator)
    };
    [false, true].into_iter().take(1 + problem.varied.len()).map(extreme).collect()
}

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
                    && inside.of_terms(&Terms::of(&heap).plus(&fields[0], -1)).low > 0
            })
    });
    if rule.has_one_field() && rule.goal.is_none() && plainly_falls {
        return Ok(true);
    }
    if problem.rule_varies() {
        return Ok(false);
    }
    if matches!(shape, Shape::Subtraction(_) | Shape::Breaking(_)) && rule.goal.is_none() {
        return Ok(true);
    }
    let check = || unless_faulty(all_fall(Evaluator::new(rule, meter), lasts));
    Ok(meter.attempt(MOST_SEARCH_WORK, check)?.flatten() == Some(true))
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
        evaluator.meets_goal(&state)?;
        let falls = evaluator.each_run(&state, &mut |this, run| {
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

/// How many states a search meets from the largest heaps. A cycle or a fault there is an error.
pub(super) fn count_states(problem: &Problem, meter: &Meter) -> Result<usize> {
    let largest: Vec<i64> = match (problem.rule.given(), &problem.heaps) {
        (Some(_), _) => problem.sizes.iter().map(Bounds::most).collect(),
        (None, Some(items)) if items.most() <= 1000 => {
            vec![problem.sizes[0].most(); items.most() as usize]
        }
        (None, _) => return Err(too_large().with_help("give a smaller --heaps")),
    };
    let mut most = 0;
    for mut evaluator in extremes(problem, meter)? {
        let count =
            meter.attempt(MOST_SEARCH_WORK, || explore(&mut evaluator, problem, &largest))?;
        most = count.ok_or_else(too_large)?.max(most);
    }
    Ok(most)
}

fn explore(evaluator: &mut Evaluator, problem: &Problem, largest: &[i64]) -> Result<usize> {
    /// One heap may have few moves by chance, so some below it are tried too.
    const STARTS: i64 = 4;
    let mut memory = evaluator.meter.lease("the states of the game");
    let mut is_done: FxHashMap<Vec<i64>, bool> = FxHashMap::default();
    let mut stack = Vec::new();
    for less in 0..STARTS {
        let least = problem.sizes.iter().cycle().map(Bounds::least);
        let given: Vec<i64> =
            largest.iter().zip(least).map(|(most, least)| (most - less).max(least)).collect();
        let start = evaluator.start_state(&given)?;
        let is_short = |run: &Run| run.is_filtered() || run.last < MOST_STATES as u64;
        if !evaluator.each_run(&start, &mut |_, run| Ok(is_short(&run)))? {
            return Err(too_large());
        }
        if !evaluator.meets_goal(&start)? {
            stack.push((start, false));
        }
    }
    while let Some((state, is_left)) = stack.pop() {
        if is_left || is_done.contains_key(&state) {
            is_done.insert(state, true);
            continue;
        }
        if is_done.len() > MOST_STATES {
            return Err(too_large());
        }
        let (done, state_bytes) = (is_done.len(), 96 + 8 * state.len());
        is_done.insert(state.clone(), false);
        stack.push((state.clone(), true));
        let (first_option, meter) = (stack.len(), evaluator.meter);
        evaluator.each_option(&state, |option| {
            meter.spend(30)?;
            memory.cover((done + stack.len()) * state_bytes)?;
            for (part, _) in option.parts() {
                match is_done.get(part) {
                    Some(true) => {}
                    None if stack.len() > 2 * MOST_STATES => return Err(too_large()),
                    None => stack.push((part.to_vec(), false)),
                    Some(false) => {
                        let shown = problem.rule.show_state(part);
                        return Err(Error::input(format!(
                            "play need not end: moves lead from {shown} back to it"
                        )));
                    }
                }
            }
            Ok(true)
        })?;
        // Nothing lies beyond a heap that can reach the goal.
        let mut reaches_goal = false;
        for (part, _) in &stack[first_option..] {
            reaches_goal |= evaluator.meets_goal(part)?;
        }
        if reaches_goal {
            stack.truncate(first_option);
        }
    }
    Ok(is_done.len())
}
