//! Whether a program's search stays small on the inputs that a problem allows.
//!
//! No start need be the costliest: the largest may have no move at all. So the search is tried on
//! all starts where they are few, and else on [`Probes`]. The program counts its states too.

use rustc_hash::{FxHashMap, FxHashSet};

use super::moves::{Loop, loops};
use super::probes::{Probe, Probes, SIDES};
use crate::budget::{Lease, MILLISECOND, Meter};
use crate::error::{Error, Result, unless_faulty};
use crate::format::{Bounds, Case, Constants, Problem, Space};
use crate::message::say;
use crate::rule::{Evaluator, Expr, Function, Intervals, Kind, Op, Run};

/// The limits for one heap, and for a whole input.
const MOST_STATES: usize = 2_000_000;
const MOST_WORK: u64 = 4000 * MILLISECOND;
pub(super) const MOST_IN_ALL: u64 = 30_000_000;
const MOST_WORK_IN_ALL: u64 = 200_000 * MILLISECOND;

fn too_large() -> Error {
    Error::fixed_limit(say::table_too_large_for_code()).with_help(say::smaller_size())
}

/// Refuses bounds that allow too long a search. If `--heaps` is open and matters, gives what the
/// program needs of an input. A cycle or a fault below the largest heaps is an error.
pub(super) fn check(problem: &Problem, known: &Intervals, meter: &Meter) -> Result<Option<String>> {
    /// No contest's input holds more heaps.
    const MOST_HEAPS: f64 = 1e6;
    let most = |bounds: &Option<Bounds>| bounds.as_ref().map(|bounds| bounds.most() as f64);
    let heaps = match (problem.rule.given(), most(&problem.heaps)) {
        (Some(_), heaps) => heaps,
        (None, Some(..=1000.0)) => Some(1.0),
        (None, _) => return Err(too_large().with_help(say::smaller_heaps())),
    };
    let mut trial = Trial::new(problem, known, meter);
    trial.try_largest()?;
    trial.try_edges()?;
    let further = trial.try_anywhere(heaps != Some(1.0))?;
    if trial.try_all()? {
        return Ok(None);
    }
    // Cases share their states unless each has a rule of its own.
    let cases = most(&problem.cases).unwrap_or(1.0).min(MOST_HEAPS);
    let (searches, shared) = if problem.rule_varies() { (cases, 1.0) } else { (1.0, cases) };
    let fits = |heaps: f64| {
        let more = (heaps * shared).min(MOST_HEAPS / searches).min(trial.starts()) - 1.0;
        trial.worst.states + more * further.states <= MOST_IN_ALL as f64
            && searches * (trial.worst.work + more * further.work) <= MOST_WORK_IN_ALL as f64
    };
    if !fits(heaps.unwrap_or(1.0)) {
        return Err(Error::fixed_limit(say::search_too_large()).with_help(say::smaller_input()));
    }
    let proviso = format!("the heaps lead to at most {MOST_IN_ALL} states in all");
    Ok((heaps.is_none() && !fits(MOST_HEAPS)).then_some(proviso))
}

#[derive(Clone, Copy, Default)]
struct Cost {
    states: f64,
    work: f64,
}

struct Trial<'a> {
    problem: &'a Problem,
    probes: Probes<'a>,
    evaluator: Evaluator<'a>,
    /// Counts of turns that a program's loops take, and that the engine may skip.
    turns: Vec<Expr>,
    /// The states that were met under these constants.
    constants: Constants,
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
    fn new(problem: &'a Problem, known: &Intervals, meter: &'a Meter) -> Self {
        Self {
            problem,
            probes: Probes::new(problem, meter),
            evaluator: Evaluator::new(&problem.rule, meter),
            turns: loops(&problem.rule, known).iter().filter_map(idle_turns).collect(),
            constants: Constants::new(),
            is_done: FxHashMap::default(),
            memory: meter.lease("the states of the game"),
            worst: Cost::default(),
            effort: 0,
        }
    }

    /// A bound on the different heaps that an input can hold.
    fn starts(&self) -> f64 {
        let Problem { rule, sizes, heaps, .. } = self.problem;
        let each: f64 =
            sizes.iter().map(|size| (size.most() - size.least()) as f64 + 1.0).product();
        match heaps.as_ref().filter(|_| rule.given().is_none()) {
            Some(items) => {
                (items.least()..=items.most()).map(|count| each.powi(count as i32)).sum()
            }
            None => each,
        }
    }

    fn try_largest(&mut self) -> Result<()> {
        /// One heap may have few moves by chance, so some below it are tried too.
        const STARTS: i64 = 4;
        for has_least_constants in [true, false] {
            for less in 0..STARTS {
                if let Some((case, space)) =
                    self.probes.case(Probe::Largest { less, has_least_constants })?
                {
                    self.cost_near(&case, &space)?;
                }
            }
        }
        Ok(())
    }

    /// Tries the corners of the bounds, and the numbers of the rule. From here on a start that
    /// meets a fault is passed over, since the problem has no answer to it.
    fn try_edges(&mut self) -> Result<()> {
        let corners = (0..1 << SIDES).map(Probe::Corner).collect();
        let marks = self.probes.marks.iter().map(|&mark| Probe::At(mark)).collect();
        let mut tried = FxHashSet::default();
        for probes in [corners, marks] as [Vec<Probe>; 2] {
            let end = self.effort + 1000 * MILLISECOND;
            for probe in probes {
                if self.effort < end
                    && let Some((case, space)) = self.probes.case(probe)?
                    && tried.insert(case.clone())
                {
                    unless_faulty(self.cost_near(&case, &space))?;
                }
            }
        }
        Ok(())
    }

    /// Tries random starts. Gives what one more heap adds to a search, on average.
    fn try_anywhere(&mut self, has_many_heaps: bool) -> Result<Cost> {
        let (start, mut costs) = (self.effort, Vec::new());
        for round in 0..4000 {
            if self.effort - start > if round < 16 { 1000 } else { 100 } * MILLISECOND {
                break;
            }
            let Some((mut case, space)) = self.probes.case(Probe::Anywhere)? else { continue };
            let mut cost = unless_faulty(self.cost_near(&case, &space))?;
            // The first heap under new constants pays for the states that all heaps share.
            if has_many_heaps && self.problem.rule_varies() {
                let largest = Probe::Largest { less: 0, has_least_constants: false };
                for probe in [largest, Probe::Anywhere] {
                    case.numbers = self.probes.heap(probe, &space);
                    cost = unless_faulty(self.cost_near(&case, &space))?;
                }
            }
            costs.extend(cost);
        }
        let later = &costs[costs.len() / 2..];
        let mean =
            |of: fn(&Cost) -> f64| later.iter().map(of).sum::<f64>() / later.len().max(1) as f64;
        Ok(Cost { states: mean(|cost| cost.states), work: mean(|cost| cost.work) })
    }

    /// Whether the starts are few, and one search covers them all.
    fn try_all(&mut self) -> Result<bool> {
        const FEW: f64 = 300_000.0;
        if !self.problem.varied.is_empty() || self.starts() > FEW {
            return Ok(false);
        }
        let Some((mut case, space)) = self.probes.case(Probe::Corner(0))? else { return Ok(false) };
        let end = self.effort + 1000 * MILLISECOND;
        let widths = self
            .problem
            .rule
            .given()
            .map_or(space.counts.clone(), |given| given as i64..=given as i64);
        for width in widths {
            case.numbers =
                (0..width as usize).map(|place| *space.range_at(place).start()).collect();
            loop {
                if self.effort > end {
                    return Ok(false);
                }
                if space.sorting.is_none_or(|sorting| sorting.holds(&case.numbers)) {
                    unless_faulty(self.cost(&case))?;
                }
                if !advance(&mut case.numbers, &space) {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// The cost of `case`, or of a valid one like it.
    fn cost_near(&mut self, case: &Case, space: &Space) -> Result<Cost> {
        self.load_constants(case);
        let (mut case, before) = (case.clone(), self.evaluator.meter.spent());
        let (sizes, rng) = (|place| space.range_at(place).clone(), &mut self.probes.rng);
        self.evaluator.make_valid(&mut case.numbers, &sizes, rng)?;
        self.effort += self.evaluator.meter.spent() - before;
        self.cost(&case)
    }

    fn load_constants(&mut self, case: &Case) {
        if self.constants != case.constants {
            for (each, numbers) in self.problem.varied.iter().zip(&case.constants) {
                self.evaluator.set_value(each.slot, each.value(numbers));
            }
            self.constants.clone_from(&case.constants);
            if self.problem.rule_varies() {
                self.is_done = FxHashMap::default();
            }
        }
    }

    /// What the heap of `case` adds to the search so far.
    fn cost(&mut self, case: &Case) -> Result<Cost> {
        const KEEPING: u64 = 200;
        self.load_constants(case);
        let meter = self.evaluator.meter;
        let (known, spent, mut stack) = (self.is_done.len(), meter.spent(), Vec::new());
        let explored = meter.attempt(MOST_WORK, || self.explore(&case.numbers, &mut stack));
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
    fn explore(&mut self, given: &[i64], stack: &mut Vec<(Vec<i64>, bool)>) -> Result<()> {
        let Self { problem, evaluator, is_done, memory, turns, .. } = self;
        let (start, meter) = (evaluator.start_state(given)?, evaluator.meter);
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
            if is_done.len() > most {
                return Err(too_large());
            }
            let (done, state_bytes) = (is_done.len(), 96 + 8 * state.len());
            is_done.insert(state.clone(), false);
            stack.push((state.clone(), true));
            let first_option = stack.len();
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

/// Steps to the next numbers of `space`, as an odometer does. False after the last.
fn advance(numbers: &mut [i64], space: &Space) -> bool {
    for (place, number) in numbers.iter_mut().enumerate() {
        if *number < *space.range_at(place).end() {
            *number += 1;
            return true;
        }
        *number = *space.range_at(place).start();
    }
    false
}
