//! The induction step at one state, by the interpreter, with what shows that it fails.

use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::measure::Measure;
use crate::proof::{Flaw, unless_beyond};
use crate::rule::{Choice, Evaluator, Rule};
use crate::values::{HOT, UNKNOWN, is_value, outcome_of};

/// A longer run of options is tried only at its ends and its middle.
const LONGEST_RUN: u64 = 1 << 14;
const SAMPLED: u64 = 16;
const EFFORT: u64 = 20 * MILLISECOND;

pub(super) enum Step {
    Holds,
    Fails(Flaw),
    Open,
}

/// Where the cells of options come from: a claim, a table or a proved law.
pub(super) struct Source<'s> {
    pub measure: Measure,
    pub cell: &'s mut dyn FnMut(&[i64]) -> Result<u64>,
}

impl Source<'_> {
    fn of_option(&mut self, option: Choice, rule: &Rule) -> Result<u64> {
        let (parts, mut sum) = (option.canonical(false), 0);
        let is_outcome = self.measure == Measure::Outcome;
        match &parts[..] {
            [] => return Ok(rule.misere.into()),
            [(only, 1)] => return (self.cell)(only),
            _ if is_outcome && (rule.misere || rule.goal.is_some()) => return Ok(UNKNOWN),
            _ => {}
        }
        for (part, times) in &parts {
            match (self.cell)(part)? {
                cell if !is_value(cell) => return Ok(cell),
                _ if times % 2 == 0 => {}
                // Two won heaps may add up to either outcome.
                1 if is_outcome && sum == 1 => return Ok(UNKNOWN),
                cell => sum ^= cell,
            }
        }
        Ok(sum)
    }

    /// Whether the options of `state` bear out that its cell in `measure` is `claimed`.
    pub fn step(
        &mut self,
        rule: &Rule,
        state: &[i64],
        (measure, claimed): (Measure, u64),
        meter: &Meter,
    ) -> Result<Step> {
        let (mut goals, mut words) = (Evaluator::new(rule, meter), Vec::new());
        let (mut lesser, mut is_all, mut has_move) = (Vec::new(), true, false);
        let is_outcome = measure == Measure::Outcome;
        let mut step = Step::Open;
        let mut visit = |option: Choice| {
            meter.spend(100)?;
            has_move = true;
            if goals.reaches_goal(option)? {
                let is_wrong = is_outcome && claimed == 0;
                step =
                    if is_wrong { Step::Fails(Flaw::Goal(option.0.into())) } else { Step::Holds };
                return Ok(false);
            }
            let cell = match self.of_option(option, rule)? {
                cell if is_outcome && (cell == HOT || is_value(cell)) => outcome_of(cell),
                cell => cell,
            };
            match cell {
                0 if is_outcome && claimed == 1 => step = Step::Holds,
                1 if is_outcome => {}
                _ if cell == claimed => step = Step::Fails(Flaw::Keeps(option.0.into())),
                _ if cell < claimed => lesser.push(cell),
                _ => is_all &= cell == HOT || is_value(cell),
            }
            Ok(matches!(step, Step::Open))
        };
        let mut is_sample = false;
        let listing = meter.attempt(EFFORT, || {
            Evaluator::new(rule, meter).each_run(state, &mut |evaluator, run| {
                let (last, is_long) = (run.last, run.last > LONGEST_RUN);
                is_sample |= is_long;
                let sample = |k: u64| [k / 3, last - k / 3, last / 2 + k / 3 - 1][k as usize % 3];
                for turn in 0..=if is_long { 3 * SAMPLED } else { last } {
                    let k = if is_long { sample(turn) } else { turn };
                    meter.spend(10)?;
                    if evaluator.admits(&run, k)? && !visit(run.at(k, &mut words))? {
                        return Ok(false);
                    }
                }
                Ok(true)
            })
        });
        if unless_beyond(unless_faulty(listing))?.flatten().flatten() != Some(true)
            || is_sample
            || !is_all
        {
            return Ok(step);
        }
        lesser.sort_unstable();
        lesser.dedup();
        let mex = lesser.iter().zip(0..).take_while(|(value, place)| **value == *place).count();
        Ok(match rule.misere && !has_move {
            true if claimed == 0 => Step::Fails(Flaw::Stuck),
            false if (mex as u64) < claimed => Step::Fails(Flaw::Lacks(mex as u64)),
            _ => Step::Holds,
        })
    }
}
