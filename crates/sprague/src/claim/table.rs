//! Compares a claim with computed values, in boxes that grow.

use super::guess::{Guess, Said};
use super::refutation::Failure;
use super::step::Source;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::measure::Measure;
use crate::message::Message;
use crate::proof::unless_beyond;
use crate::rule::Evaluator;
use crate::solver::Analysis;
use crate::values::{GOAL, Grid, HeapValues, SumValues};

/// The most work to show that a failure is least.
const LEAST_WORK: u64 = 300 * MILLISECOND;
const LARGEST_VOLUME: u64 = 1 << 18;
const LONGEST_TUPLE: usize = 6;
/// With memory, this many states one move from each start are compared too.
const FOLLOWED: usize = 8;

/// What the table showed.
#[derive(Default)]
pub(super) struct Comparison {
    /// The claim agrees with the states whose given fields are at most this.
    pub checked_up_to: Option<u64>,
    pub failure: Option<Failure>,
    /// The first fault of the rule itself.
    pub fault: Option<Message>,
}

enum Values<'a> {
    Heaps(Box<HeapValues<'a>>),
    /// The misère outcome of a heap that splits depends on sums.
    Sums(Box<SumValues<'a>>),
}

impl Values<'_> {
    fn of(&mut self, state: &[i64]) -> Result<u64> {
        match self {
            Self::Heaps(values) => values.value(state),
            Self::Sums(values) => values.value([(state, 1)].into_iter()),
        }
    }
}

/// The order in which a failure is least.
pub(super) fn rank(state: &[i64]) -> (i128, usize, &[i64]) {
    (state.iter().map(|&field| i128::from(field)).sum(), state.len(), state)
}

struct Table<'a> {
    guess: &'a Guess<'a>,
    values: Values<'a>,
    meter: &'a Meter,
    found: Comparison,
}

pub(super) fn compare(
    analysis: &Analysis,
    guess: &Guess,
    effort: u64,
    meter: &Meter,
) -> Result<Comparison> {
    let Analysis { rule, shape, .. } = analysis;
    let measure = if rule.may_split() && !rule.misere { Measure::Grundy } else { guess.measure };
    let new_values = || match rule.may_split() && rule.misere {
        true => Values::Sums(SumValues::new(rule, measure, meter).into()),
        false => Values::Heaps(HeapValues::new(rule, shape, measure, meter).into()),
    };
    let mut table = Table { guess, values: new_values(), meter, found: Comparison::default() };
    unless_beyond(meter.attempt(effort, || {
        let mut volume = 4;
        while volume <= LARGEST_VOLUME && table.found.failure.is_none() {
            // A sweep of several fields cannot go on in a larger box.
            if rule.arity() > Some(1) && !rule.has_memory() {
                table.values = new_values();
            }
            let Some(covered) = table.boxes(volume)? else { break };
            table.found.checked_up_to = Some(covered);
            volume *= if rule.given() == Some(1) { 2 } else { 4 };
        }
        Ok(())
    }))?;
    // A state with a lesser sum may lie outside the box.
    if let (Some(failure), Some(given @ 2..)) = (&table.found.failure, rule.given()) {
        let grid = Grid { sides: vec![rule.size(&failure.state) as u64 + 1; given] };
        unless_beyond(meter.attempt(LEAST_WORK, || table.scan(&grid)))?;
    }
    let Table { mut values, mut found, .. } = table;
    if let Some(Failure { state, actual: Some(actual), .. }) = &found.failure {
        let truth = Source { measure, cell: &mut |part| values.of(part) };
        found.failure = Some(guess.mismatch(state, *actual, truth, meter)?);
    }
    Ok(found)
}

impl Table<'_> {
    /// Compares about `volume` states. Gives their largest field, unless some were out of reach.
    fn boxes(&mut self, volume: u64) -> Result<Option<u64>> {
        let (rule, mut covered) = (self.guess.rule, None);
        for length in rule.given().map_or(0..=LONGEST_TUPLE, |given| given..=given) {
            let (share, power) = match rule.given() {
                Some(given) => (volume, given.max(1)),
                None => (volume / 4, length.max(2)),
            };
            let side = (share as f64).powf(1.0 / power as f64).round().max(1.0) as u64;
            let grid = Grid { sides: vec![side; length] };
            if let Values::Heaps(values) = &mut self.values
                && rule.arity() == Some(length)
            {
                unless_faulty(values.sweep(&grid))?;
            }
            if !self.scan(&grid)? {
                return Ok(None);
            }
            covered.get_or_insert(side - 1);
        }
        Ok(covered)
    }

    /// Says whether the claim could be worked out everywhere.
    fn scan(&mut self, grid: &Grid) -> Result<bool> {
        let (rule, mut given) = (self.guess.rule, vec![0; grid.sides.len()]);
        let mut evaluator = Evaluator::new(rule, self.meter);
        let seen = self.found.checked_up_to.filter(|_| rule.given().is_some());
        for _ in 0..grid.volume() {
            self.meter.spend(20)?;
            if seen.is_none_or(|seen| given.iter().any(|&field| field as u64 > seen))
                || self.found.failure.is_some()
            {
                match self.start(&given, &mut evaluator) {
                    Ok(true) => {}
                    Err(fault) if fault.is_input() => {
                        self.found.fault.get_or_insert_with(|| fault.cause());
                    }
                    other => return other,
                }
            }
            grid.advance(&mut given);
        }
        Ok(true)
    }

    fn start(&mut self, given: &[i64], evaluator: &mut Evaluator) -> Result<bool> {
        let start = evaluator.start_state(given)?;
        if self.guess.mark(&start, self.meter)? == Some(GOAL) {
            return Ok(true);
        }
        let mut states = vec![start.clone()];
        if self.guess.rule.has_memory() {
            evaluator.each_option(&start, |option| {
                states.extend(option.parts().map(|(part, _)| part.to_vec()));
                Ok(states.len() <= FOLLOWED)
            })?;
        }
        states.iter().try_fold(true, |is_all, state| Ok(is_all && self.compare(state)?))
    }

    fn compare(&mut self, state: &[i64]) -> Result<bool> {
        if self.found.failure.as_ref().is_some_and(|least| rank(&least.state) <= rank(state)) {
            return Ok(true);
        }
        let Some(actual) = self.guess.due(self.values.of(state)?) else { return Ok(true) };
        match self.guess.at(state, self.meter)? {
            Said::Nothing => return Ok(false),
            Said::Cell(cell) if cell == actual => {}
            _ => self.found.failure = Some(Failure { actual: Some(actual), ..Failure::at(state) }),
        }
        Ok(true)
    }
}
