//! A program's search, tried out on the interpreter.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cost::Prices;
use super::moves::{Loop, loops};
use super::probes::{Probe, Probes, SIDES, Sample};
use crate::budget::{Lease, MILLISECOND, Meter};
use crate::error::{Error, Result, unless_faulty};
use crate::message::{part, say};
use crate::rule::{Evaluator, Expr, Function, Intervals, Kind, Op, Run, Value};
use crate::script::{Script, Starts};

/// The limits for one heap.
const MOST_STATES: usize = 2_000_000;
const MOST_WORK: u64 = 4000 * MILLISECOND;
/// The fields of all the states together, which bounds long tuples.
const MOST_FIELDS: usize = 1 << 26;

pub(super) fn too_large() -> Error {
    Error::fixed_limit(say::table_too_large_for_code()).with_help(say::smaller_size())
}

/// How the program searches.
#[derive(Clone, Copy)]
pub(super) struct Manner<'a> {
    pub prices: &'a Prices,
    /// Whether a lost option ends the work on a state.
    pub stops_early: bool,
    /// Whether it sorts the fields of a state.
    pub sorts: bool,
    /// Whether it forgets its states from heap to heap.
    pub forgets: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Open,
    Lost,
    /// Won, or of any value where the search does not stop early.
    Done,
}

/// A state on the way to the one at hand.
struct Frame {
    state: Vec<i64>,
    /// The heaps of its options that were not known, the next one last, each with the count of options up to it.
    waiting: Vec<(Vec<i64>, u64)>,
    options: u64,
    /// The count of options up to the first that is known to be lost.
    first_lost: Option<u64>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub states: f64,
    /// The interpreter's.
    pub work: f64,
    /// The program's, in nanoseconds.
    pub time: f64,
}

pub(super) struct Trial<'a> {
    manner: Manner<'a>,
    script: &'a Script,
    bounds: &'a Starts,
    probes: Probes<'a>,
    evaluator: Evaluator<'a>,
    /// Counts of turns that a program's loops take, and that the engine may skip.
    turns: Vec<Expr>,
    /// The states that were met under these constants.
    constants: Vec<(usize, Value)>,
    marks: FxHashMap<Vec<i64>, Mark>,
    memory: Lease,
    /// The most states that were held, and the most work for one heap.
    pub worst: Cost,
    /// The program's time for all the states so far, and their count.
    pub time: f64,
    finished: u64,
    rng: Rng,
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
    pub fn new(
        script: &'a Script,
        bounds: &'a Starts,
        known: &Intervals,
        manner: Manner<'a>,
        meter: &'a Meter,
    ) -> Self {
        Self {
            manner,
            time: 0.0,
            finished: 0,
            rng: Rng::with_seed(0),
            script,
            bounds,
            probes: Probes::new(script, meter),
            evaluator: Evaluator::new(&script.rule, meter),
            turns: loops(&script.rule, known).iter().filter_map(idle_turns).collect(),
            constants: Vec::new(),
            marks: FxHashMap::default(),
            memory: meter.lease(part::the_states_of_the_game),
            worst: Cost::default(),
            effort: 0,
        }
    }

    /// A bound on the different heaps that an input can hold.
    pub fn starts(&self) -> f64 {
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

    pub fn try_largest(&mut self) -> Result<()> {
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
    pub fn try_edges(&mut self) -> Result<()> {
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
    pub fn try_anywhere(&mut self, has_many_heaps: bool) -> Result<Cost> {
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
        Ok(Cost {
            states: mean(|cost| cost.states),
            work: mean(|cost| cost.work),
            time: mean(|cost| cost.time),
        })
    }

    /// Whether the starts are few, and one search covers them all.
    pub fn try_all(&mut self) -> Result<bool> {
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
            self.marks = FxHashMap::default();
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
        if self.manner.forgets {
            self.marks = FxHashMap::default();
        }
        let (known, spent, time, mut stack) =
            (self.marks.len(), meter.spent(), self.time, Vec::new());
        let explored = meter.attempt(MOST_WORK, || self.explore(start, &mut stack));
        let (states, work) = (self.marks.len() - known, meter.spent() - spent);
        self.effort += work + KEEPING * (states as u64 + 1);
        // After a fault, the states on the way to it would look like a cycle to the next start.
        stack.iter().for_each(|frame| _ = self.marks.remove(&frame.state));
        explored?.ok_or_else(too_large)?;
        let cost = Cost { states: states as f64, work: work as f64, time: self.time - time };
        self.worst = Cost {
            states: self.worst.states.max(self.marks.len() as f64),
            work: self.worst.work.max(cost.work),
            time: self.worst.time.max(cost.time),
        };
        Ok(cost)
    }

    /// The program's own search, with no more of the values than an early exit needs.
    fn explore(&mut self, mut start: Vec<i64>, stack: &mut Vec<Frame>) -> Result<()> {
        if self.manner.sorts {
            start.sort_unstable();
        }
        if self.marks.contains_key(&start) || self.evaluator.is_out_of_play(&start)? {
            return Ok(());
        }
        let is_short = |run: &Run| run.is_filtered() || run.last < MOST_STATES as u64;
        if !self.evaluator.each_run(&start, &mut |_, run| Ok(is_short(&run)))? {
            return Err(too_large());
        }
        let (most, mut waiting, mut next) = (self.marks.len() + MOST_STATES, 0, Some(start));
        loop {
            if let Some(state) = next.take() {
                let held = self.marks.len() + waiting;
                if self.marks.len() > most || held * state.len() > MOST_FIELDS {
                    return Err(too_large());
                }
                let frame = self.enter(state, waiting)?;
                waiting += frame.waiting.len();
                self.marks.insert(frame.state.clone(), Mark::Open);
                stack.push(frame);
            }
            let Some(frame) = stack.last_mut() else { return Ok(()) };
            let Some((part, count)) = frame.waiting.last() else {
                self.leave(frame)?;
                stack.pop();
                continue;
            };
            match self.marks.get(part) {
                None => next = Some(part.clone()),
                Some(Mark::Open) if !self.script.rule.draws => {
                    return Err(Error::input(say::may_cycle(self.script.rule.show_state(part))));
                }
                Some(Mark::Lost) => {
                    frame.first_lost = Some(*count);
                    waiting -= std::mem::take(&mut frame.waiting).len();
                }
                Some(_) => waiting -= usize::from(frame.waiting.pop().is_some()),
            }
        }
    }

    /// Lists the options of a state. The frames before it have so many heaps `waiting`.
    fn enter(&mut self, state: Vec<i64>, waiting: usize) -> Result<Frame> {
        let Self { script, evaluator, marks, memory, turns, manner, .. } = self;
        let (rule, meter, mut sorted) = (&script.rule, evaluator.meter, Vec::new());
        let mut frame =
            Frame { state: state.clone(), waiting: Vec::new(), options: 0, first_lost: None };
        evaluator.each_option(&state, |option| {
            meter.spend(30)?;
            frame.options += 1;
            let held = waiting + frame.waiting.len();
            memory.cover((marks.len() + held) * (96 + 8 * state.len()))?;
            let mut is_lost = manner.stops_early && (!rule.misere || !option.0.is_empty());
            for (mut part, _) in option.parts() {
                if manner.sorts {
                    part.clone_into(&mut sorted);
                    sorted.sort_unstable();
                    part = &sorted;
                }
                let mark = marks.get(part);
                is_lost &= mark == Some(&Mark::Lost);
                match mark {
                    None if held > 2 * MOST_STATES => return Err(too_large()),
                    None | Some(Mark::Open) => frame.waiting.push((part.to_vec(), frame.options)),
                    Some(_) => {}
                }
            }
            frame.first_lost = frame.first_lost.or(is_lost.then_some(frame.options));
            Ok(!is_lost || rule.goal.is_some())
        })?;
        for count in turns.iter() {
            evaluator.load(&state);
            let count = unless_faulty(evaluator.int(count))?.ok_or_else(too_large)?;
            meter.spend((count as u64 / 2).min(2 * MOST_WORK))?;
        }
        // Nothing lies beyond a heap that can reach the goal.
        for (part, count) in frame.waiting.iter().filter(|_| rule.goal.is_some()) {
            if evaluator.meets_goal(part)? {
                return Ok(Frame { waiting: Vec::new(), first_lost: Some(*count), ..frame });
            }
        }
        frame.waiting.retain(|(_, count)| frame.first_lost.is_none_or(|lost| *count < lost));
        frame.waiting.reverse();
        Ok(frame)
    }

    fn leave(&mut self, frame: &Frame) -> Result<()> {
        /// So many states are priced each time that their count grows by the factor e.
        const PRICED: u64 = 200;
        let (Manner { prices, stops_early, .. }, rule) = (self.manner, &self.script.rule);
        let is_lost =
            stops_early && frame.first_lost.is_none() && (frame.options > 0 || !rule.misere);
        if let Some(mark) = self.marks.get_mut(&frame.state) {
            *mark = if is_lost { Mark::Lost } else { Mark::Done };
        }
        self.finished += 1;
        let stride = 1 + self.finished / PRICED;
        if self.rng.u64(..stride) == 0 {
            let tally =
                prices.tally(&mut self.evaluator, &frame.state, &mut self.rng)?.unwrap_or_default();
            let share =
                frame.first_lost.map_or(1.0, |count| (count as f64 / tally.options).min(1.0));
            // The goal is looked for in a pass of its own.
            self.time += stride as f64
                * prices.time(tally, share + f64::from(u8::from(rule.goal.is_some())));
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
