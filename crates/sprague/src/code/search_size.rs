//! Whether a program's search stays small on the inputs that a problem allows.
//!
//! No start need be the costliest: the largest may have no move at all. So the search is tried on
//! all starts where they are few, and else on [`Probes`]. The program counts its states too.

use rustc_hash::{FxHashMap, FxHashSet};

use super::moves::{Loop, loops};
use super::probes::{Probe, Probes, SIDES, Sample};
use crate::budget::{Lease, MILLISECOND, Meter};
use crate::error::{Error, Result, unless_faulty};
use crate::message::{Message, part, say};
use crate::rule::{Evaluator, Expr, Function, Intervals, Kind, Op, Run, Value};
use crate::script::{Action, Script, Starts};

/// The limits for one heap, and for a whole input.
const MOST_STATES: usize = 2_000_000;
const MOST_WORK: u64 = 4000 * MILLISECOND;
const MOST_IN_ALL: u64 = 30_000_000;
const MOST_WORK_IN_ALL: u64 = 200_000 * MILLISECOND;
/// The fields of all the states together, which bounds long tuples.
const MOST_FIELDS: usize = 1 << 26;

pub(super) fn too_large() -> Error {
    Error::fixed_limit(say::table_too_large_for_code()).with_help(say::smaller_size())
}

pub(super) struct Verdict {
    /// If `--heaps` is open and matters, what the program needs of an input.
    pub proviso: Option<Message>,
    pub estimated_ms: u64,
}

/// Refuses bounds that allow too long a search. A cycle or a fault below the largest heaps is an
/// error, unless the input's own data may be to blame.
pub(super) fn check(
    script: &Script,
    starts: &Starts,
    known: &Intervals,
    cells: i128,
    meter: &Meter,
) -> Result<Verdict> {
    /// No contest's input holds more heaps.
    const MOST_HEAPS: f64 = 1e6;
    /// How many times faster a program is than the interpreter.
    const SPEED: f64 = 10.0;
    let heaps = match (script.rule.given(), starts.counts) {
        (Some(_), counts) => counts.map(|_| starts.most_heaps as f64),
        (None, Some(items)) if items.high <= 1000 => Some(starts.most_heaps as f64),
        (None, _) => return Err(too_large().with_help(say::smaller_heaps())),
    };
    let mut trial = Trial::new(script, starts, known, meter);
    trial.try_largest()?;
    trial.try_edges()?;
    let further = trial.try_anywhere(heaps != Some(1.0))?;
    let milliseconds = |work: f64| (work / SPEED / MILLISECOND as f64) as u64;
    if trial.try_all()? {
        return Ok(Verdict { proviso: None, estimated_ms: milliseconds(trial.worst.work) });
    }
    // Positions share their states unless each has a rule of its own.
    let searches = (script.most_turns(&script.statements, &|it| matches!(it, Action::Prepare))
        as f64)
        .clamp(1.0, MOST_HEAPS);
    let shared = (starts.most_positions as f64).min(MOST_HEAPS) / searches;
    let cost = |heaps: f64| {
        let more = (heaps * shared).min(MOST_HEAPS / searches).min(trial.starts()).max(1.0) - 1.0;
        // No search meets more states than the game has.
        let more = more.min(cells as f64 / further.states.abs());
        let Cost { states, work } = trial.worst;
        Cost {
            states: states + more * further.states,
            work: searches * (work + more * further.work),
        }
    };
    // A file's number of cases is often a guess, so many searches get a warning and no refusal.
    let fits = |cost: Cost| {
        cost.states <= MOST_IN_ALL as f64
            && (cost.work <= MOST_WORK_IN_ALL as f64 || script.flags.is_none())
    };
    let expected = cost(heaps.unwrap_or(1.0));
    if !fits(expected) {
        return Err(Error::fixed_limit(say::search_too_large()).with_help(say::smaller_input()));
    }
    let proviso = part::states_at_most(MOST_IN_ALL);
    let proviso = (heaps.is_none() && !fits(cost(MOST_HEAPS))).then_some(proviso);
    Ok(Verdict { proviso, estimated_ms: milliseconds(expected.work) })
}

#[derive(Clone, Copy, Default)]
struct Cost {
    states: f64,
    work: f64,
}

struct Trial<'a> {
    script: &'a Script,
    bounds: &'a Starts,
    probes: Probes<'a>,
    evaluator: Evaluator<'a>,
    /// Counts of turns that a program's loops take, and that the engine may skip.
    turns: Vec<Expr>,
    /// The states that were met under these constants.
    constants: Vec<(usize, Value)>,
    is_done: FxHashMap<Vec<i64>, bool>,
    memory: Lease,
    /// The most states that were held, and the most work for one heap.
    worst: Cost,
    /// The work so far, with that of keeping the states.
    effort: u64,
}

/// How often the innermost range of a move turns, if some of its turns may give no option.
fn idle_turns(each: &Loop) -> Option<Expr> {
    let (place, slot, ..) = each.last_range()?;
    let mut tests = each.unsure.iter().chain(&each.clauses[place + 1..]);
    let call = |function, argument| Expr::new(Op::Call(function), vec![argument], each.result.span);
    let length = call(Function::Len, each.clauses[place].args[0].clone());
    let parts = [&each.clauses[..place], &[length]].concat();
    let lengths = Expr::new(Op::Comprehension(Kind::List), parts, each.result.span);
    (each.heaps.is_none() || tests.any(|test| test.uses(slot)))
        .then(|| call(Function::Sum, lengths))
}

impl<'a> Trial<'a> {
    fn new(script: &'a Script, bounds: &'a Starts, known: &Intervals, meter: &'a Meter) -> Self {
        Self {
            script,
            bounds,
            probes: Probes::new(script, meter),
            evaluator: Evaluator::new(&script.rule, meter),
            turns: loops(&script.rule, known).iter().filter_map(idle_turns).collect(),
            constants: Vec::new(),
            is_done: FxHashMap::default(),
            memory: meter.lease(part::the_states_of_the_game),
            worst: Cost::default(),
            effort: 0,
        }
    }

    /// A bound on the different heaps that an input can hold.
    fn starts(&self) -> f64 {
        let each: f64 =
            self.bounds.sizes.iter().map(|size| (size.high - size.low) as f64 + 1.0).product();
        match self.bounds.counts.filter(|_| self.script.rule.given().is_none()) {
            _ if self.bounds.gives_memory => f64::INFINITY,
            Some(items) => (items.low..=items.high).map(|count| each.powi(count as i32)).sum(),
            None => each,
        }
    }

    /// The work for one kind of probe. A file's inputs take long to make, and are much alike.
    fn patience(&self) -> u64 {
        MILLISECOND * if self.script.flags.is_some() { 1000 } else { 250 }
    }

    fn sample(&mut self, probe: Probe) -> Result<Sample> {
        let before = self.evaluator.meter.spent();
        let sample = self.probes.sample(probe)?;
        self.effort += self.evaluator.meter.spent() - before;
        Ok(sample)
    }

    fn try_largest(&mut self) -> Result<()> {
        /// One heap may have few moves by chance, so some below it are tried too.
        const STARTS: i64 = 4;
        let is_to_blame = self.script.flags.is_some() || !self.script.rule_varies();
        for (has_least_constants, less) in
            [true, false].into_iter().flat_map(|it| (0..STARTS).map(move |less| (it, less)))
        {
            if less > 0 && self.effort > 300 * MILLISECOND {
                continue;
            }
            let sample = self.sample(Probe::Largest { less, has_least_constants })?;
            match self.costs(&sample) {
                Err(error) if is_to_blame || !error.is_input() => return Err(error),
                _ => {}
            }
        }
        let sample = self.sample(Probe::Full)?;
        unless_faulty(self.costs(&sample)).map(drop)
    }

    /// Tries the corners of the bounds, and the numbers of the rule. From here on a start that
    /// meets a fault is passed over, since the problem has no answer to it.
    fn try_edges(&mut self) -> Result<()> {
        let corners = (0..1 << SIDES).map(Probe::Corner).collect();
        let marks = self.probes.marks.iter().map(|&mark| Probe::At(mark)).collect();
        for probes in [corners, marks] as [Vec<Probe>; 2] {
            let (end, mut tried) = (self.effort + self.patience(), FxHashSet::default());
            for probe in probes {
                if self.effort < end
                    && let sample = self.sample(probe)?
                    && tried.insert(sample.digest)
                {
                    unless_faulty(self.costs(&sample))?;
                }
            }
        }
        Ok(())
    }

    /// Tries random starts. Gives what one more heap adds to a search, on average.
    fn try_anywhere(&mut self, has_many_heaps: bool) -> Result<Cost> {
        let (start, mut costs) = (self.effort, Vec::new());
        for round in 0..4000 {
            if self.effort - start > self.patience() / if round < 16 { 1 } else { 10 } {
                break;
            }
            let sample = self.sample(Probe::Anywhere)?;
            // The first heap under new constants pays for the states that all heaps share.
            let paid = usize::from(has_many_heaps && self.script.rule_varies());
            costs.extend(
                unless_faulty(self.costs(&sample))?
                    .into_iter()
                    .flat_map(|all| all.into_iter().skip(paid)),
            );
        }
        let later = &costs[costs.len() / 2..];
        let mean =
            |of: fn(&Cost) -> f64| later.iter().map(of).sum::<f64>() / later.len().max(1) as f64;
        Ok(Cost { states: mean(|cost| cost.states), work: mean(|cost| cost.work) })
    }

    /// Whether the starts are few, and one search covers them all.
    fn try_all(&mut self) -> Result<bool> {
        const FEW: f64 = 300_000.0;
        if self.script.rule_varies() || self.starts() > FEW {
            return Ok(false);
        }
        let (end, sizes) = (self.effort + 1000 * MILLISECOND, &self.bounds.sizes);
        let widths = match (self.script.rule.given(), self.bounds.counts) {
            (None, Some(items)) => items.low as usize..=items.high as usize,
            _ => sizes.len()..=sizes.len(),
        };
        for width in widths {
            let ranges = Vec::from_iter(
                sizes.iter().cycle().take(width).map(|it| it.low as i64..=it.high as i64),
            );
            let mut numbers = Vec::from_iter(ranges.iter().map(|range| *range.start()));
            loop {
                if self.effort > end {
                    return Ok(false);
                }
                match self.cost(&numbers, false) {
                    // A file's bounds may hold starts that no input has.
                    Err(error) if error == too_large() && self.script.flags.is_none() => {
                        return Ok(false);
                    }
                    cost => drop(unless_faulty(cost)?),
                }
                if !advance(&mut numbers, &ranges) {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// The cost of each heap of a sample, or of a valid one like it.
    fn costs(&mut self, sample: &Sample) -> Result<Vec<Cost>> {
        if self.constants != sample.constants && !sample.heaps.is_empty() {
            sample
                .constants
                .iter()
                .for_each(|(slot, value)| self.evaluator.set_value(*slot, value.clone()));
            self.constants.clone_from(&sample.constants);
            self.is_done = FxHashMap::default();
        }
        let (sizes, mut costs) = (&self.bounds.sizes, Vec::new());
        for (mut fields, has_memory) in sample.heaps.clone() {
            let before = self.evaluator.meter.spent();
            let range = |place: usize| {
                sizes[place % sizes.len()].low as i64..=sizes[place % sizes.len()].high as i64
            };
            if !has_memory {
                self.evaluator.make_valid(&mut fields, &range, &mut self.probes.rng)?;
            }
            self.effort += self.evaluator.meter.spent() - before;
            costs.push(self.cost(&fields, has_memory)?);
        }
        Ok(costs)
    }

    /// What a heap adds to the search so far.
    fn cost(&mut self, fields: &[i64], has_memory: bool) -> Result<Cost> {
        const KEEPING: u64 = 200;
        let start =
            if has_memory { fields.to_vec() } else { self.evaluator.start_state(fields)? };
        let meter = self.evaluator.meter;
        let (known, spent, mut stack) = (self.is_done.len(), meter.spent(), Vec::new());
        let explored = meter.attempt(MOST_WORK, || self.explore(start, &mut stack));
        let (states, work) = (self.is_done.len() - known, meter.spent() - spent);
        self.effort += work + KEEPING * (states as u64 + 1);
        // After a fault, the states on the way to it would look like a cycle to the next start.
        stack
            .iter()
            .filter(|(_, is_left)| *is_left)
            .for_each(|(state, _)| _ = self.is_done.remove(state));
        explored?.ok_or_else(too_large)?;
        self.worst.states = self.worst.states.max(self.is_done.len() as f64);
        self.worst.work = self.worst.work.max(work as f64);
        Ok(Cost { states: states as f64, work: work as f64 })
    }

    /// The program's own search, without the values. Each state on `stack` is marked once its
    /// options are above it.
    fn explore(&mut self, start: Vec<i64>, stack: &mut Vec<(Vec<i64>, bool)>) -> Result<()> {
        let Self { script, evaluator, is_done, memory, turns, .. } = self;
        let (rule, meter, mut sorted) = (&script.rule, evaluator.meter, Vec::new());
        let most = is_done.len() + MOST_STATES;
        if is_done.contains_key(&start) || evaluator.is_out_of_play(&start)? {
            return Ok(());
        }
        let is_short = |run: &Run| run.is_filtered() || run.last < MOST_STATES as u64;
        if !evaluator.each_run(&start, &mut |_, run| Ok(is_short(&run)))? {
            return Err(too_large());
        }
        stack.push((start, false));
        while let Some((state, is_left)) = stack.pop() {
            if is_left || is_done.contains_key(&state) {
                is_done.insert(state, true);
                continue;
            }
            let (done, state_bytes) = (is_done.len(), 96 + 8 * state.len());
            if done > most || (done + stack.len()) * state.len() > MOST_FIELDS {
                return Err(too_large());
            }
            is_done.insert(state.clone(), false);
            stack.push((state.clone(), true));
            let first_option = stack.len();
            evaluator.each_option(&state, |option| {
                meter.spend(30)?;
                memory.cover((done + stack.len()) * state_bytes)?;
                for (mut part, _) in option.parts() {
                    if rule.unordered.is_some() && rule.arity().is_none() {
                        part.clone_into(&mut sorted);
                        sorted.sort_unstable();
                        part = &sorted;
                    }
                    match is_done.get(part) {
                        Some(true) => {}
                        Some(false) if rule.draws => {}
                        None if stack.len() > 2 * MOST_STATES => return Err(too_large()),
                        None => stack.push((part.to_vec(), false)),
                        Some(false) => {
                            let shown = rule.show_state(part);
                            return Err(Error::input(say::may_cycle(shown)));
                        }
                    }
                }
                Ok(true)
            })?;
            for count in turns.iter() {
                evaluator.load(&state);
                let count = unless_faulty(evaluator.int(count))?.ok_or_else(too_large)?;
                meter.spend((count as u64 / 2).min(2 * MOST_WORK))?;
            }
            // Nothing lies beyond a heap that can reach the goal.
            let mut reaches_goal = false;
            for (part, _) in &stack[first_option..] {
                reaches_goal |= evaluator.meets_goal(part)?;
            }
            if reaches_goal {
                stack.truncate(first_option);
            }
        }
        Ok(())
    }
}

/// Steps to the next numbers within `ranges`, as an odometer does. False after the last.
fn advance(numbers: &mut [i64], ranges: &[std::ops::RangeInclusive<i64>]) -> bool {
    for (number, range) in numbers.iter_mut().zip(ranges) {
        if *number < *range.end() {
            *number += 1;
            return true;
        }
        *number = *range.start();
    }
    false
}
