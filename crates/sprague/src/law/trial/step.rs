//! The induction step at one state: the law's value must follow from the law's values at its options.

use fastrand::Rng;

use super::{MANY, Trial};
use crate::budget::MILLISECOND;
use crate::error::{Result, unless_faulty};
use crate::law::{Extent, Line};
use crate::measure::Measure;
use crate::rule::{Choice, Evaluator, Run};
use crate::values::{GOAL, HOT, HeapValues, UNKNOWN, outcome_of};

/// Of a run that is too long to list, this many options are taken at each end and at random.
const SAMPLED: u64 = 24;
/// The most options that are tried in one run when a law leads the way to some value.
const HUNTED: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Holds,
    Fails,
    /// Not every option was seen, but the values that must be among them were.
    Sampled,
    /// Nothing spoke against it, but the work ran out or the law does not cover the state.
    Open,
    /// It depends on options whose values are not known.
    Blind,
    /// A move leaves states that play was taken never to leave.
    Strays,
}

pub(super) struct Step {
    pub verdict: Verdict,
    /// The extent of the options that were seen.
    pub options: Extent,
    /// A lost heap that some move leaves. Those are rare among random states.
    pub lost_option: Option<Vec<i64>>,
}

/// Computes the options that a partial law does not cover, where they are small enough.
pub(super) struct Uncovered<'t> {
    trial: &'t Trial<'t>,
    values: Option<Box<HeapValues<'t>>>,
    effort_left: u64,
}

impl<'t> Uncovered<'t> {
    pub fn new(trial: &'t Trial<'t>) -> Self {
        // A table of one field is long already, and what lies beyond it is too dear.
        let effort_left = if trial.rule.given() == Some(1) { 0 } else { 200 * MILLISECOND };
        Self { trial, values: None, effort_left }
    }

    fn value_of(&mut self, option: Choice) -> Result<Option<u64>> {
        let Trial { rule, shape, law, meter, .. } = *self.trial;
        let measure = if rule.may_split() { Measure::Grundy } else { law.measure() };
        if self.effort_left == 0 || (rule.misere && rule.may_split()) {
            return Ok(Some(UNKNOWN));
        }
        let values =
            self.values.get_or_insert_with(|| HeapValues::new(rule, shape, measure, meter).into());
        let stones: i128 = option.parts().map(|(part, _)| rule.size(part)).sum();
        let effort = if stones <= 24 { MILLISECOND } else { MILLISECOND / 10 };
        let (before, mut sum) = (meter.spent(), Some(0));
        let computed = meter.attempt(effort, || {
            for (part, times) in option.parts() {
                let cell = values.value(part)?;
                sum = sum.filter(|_| cell != HOT).map(|sum| sum ^ (cell * (times as u64 % 2)));
            }
            Ok(())
        });
        self.effort_left = self.effort_left.saturating_sub(meter.spent() - before);
        match computed {
            Ok(Some(())) if law.measure() == Measure::Outcome => Ok(sum.map(outcome_of)),
            Ok(Some(())) => Ok(sum),
            Err(error) if !error.is_input() && !error.is_limit() => Err(error),
            _ => Ok(Some(UNKNOWN)),
        }
    }
}

struct Options<'o, 't> {
    trial: &'o Trial<'t>,
    uncovered: &'o mut Uncovered<'t>,
    /// The value that no option may have, and some that one must have, unless ruled out already.
    forbidden: Option<u64>,
    needed: Vec<u64>,
    seen: Vec<u64>,
    has_any: bool,
    is_hot: bool,
    is_complete: bool,
    /// What the verdict is unless it is settled.
    unsettled: Verdict,
    /// Whether the first lost option is enough.
    is_hasty: bool,
    quota: u64,
    words: Vec<i64>,
    step: Step,
}

impl<'t> Trial<'t> {
    /// Lists at most about `quota` options in full.
    pub(super) fn step(
        &self,
        state: &[i64],
        quota: u64,
        evaluator: &mut Evaluator,
        uncovered: &mut Uncovered<'t>,
        rng: &mut Rng,
    ) -> Result<Step> {
        let step = Step { verdict: Verdict::Open, options: Extent::NONE, lost_option: None };
        if unless_faulty(evaluator.is_valid(state))? != Some(true) {
            return Ok(step);
        }
        let cell = self.law.value(state, self.meter)?;
        let Some(is_goal) = unless_faulty(evaluator.meets_goal(state))?.filter(|_| cell != UNKNOWN)
        else {
            return Ok(step);
        };
        if is_goal || cell == GOAL {
            let verdict = if is_goal == (cell == GOAL) { Verdict::Holds } else { Verdict::Fails };
            return Ok(Step { verdict, ..step });
        }
        let is_grundy = self.law.measure() == Measure::Grundy;
        let mut needed = match cell {
            0 | HOT => Vec::new(),
            _ if is_grundy => {
                vec![0, 1, 2, cell / 2, cell - 1, cell.saturating_sub(2), rng.u64(..cell)]
            }
            _ => vec![0],
        };
        needed.retain(|&value| value < cell);
        let mut options = Options {
            trial: self,
            uncovered,
            forbidden: (cell != HOT && (is_grundy || cell == 0)).then_some(cell),
            needed,
            seen: Vec::new(),
            has_any: false,
            is_hot: false,
            is_complete: true,
            unsettled: Verdict::Sampled,
            is_hasty: !is_grundy && quota < MANY,
            quota,
            words: Vec::new(),
            step,
        };
        // Each option of a tuple takes work in proportion to its length.
        let len = if self.rule.given().is_none() { state.len() as u64 } else { 0 };
        let effort = (200_000 + 200 * quota) * (1 + len.min(8) / 2) + 400 * len;
        let listing = self.meter.attempt(effort, || {
            evaluator.each_run(state, &mut |evaluator, run| {
                options.visit(&run, evaluator, rng)?;
                Ok(!options.is_hasty || options.step.lost_option.is_none())
            })
        });
        if unless_faulty(listing)?.flatten().is_none() {
            options.give_up(Verdict::Open);
        }
        options.step.verdict = options.verdict(cell, is_grundy);
        Ok(options.step)
    }
}

impl Options<'_, '_> {
    /// Notes that some values may be among options that were not valued.
    fn give_up(&mut self, why: Verdict) {
        self.is_complete = false;
        self.needed.clear();
        self.weaken(why);
    }

    fn weaken(&mut self, verdict: Verdict) {
        self.unsettled = self.unsettled.max(verdict);
    }

    fn visit(&mut self, run: &Run, evaluator: &mut Evaluator, rng: &mut Rng) -> Result<()> {
        if run.last < self.quota.max(3 * SAMPLED) {
            self.quota = self.quota.saturating_sub(run.last + 1);
            return (0..=run.last).try_for_each(|k| self.look_at(run, k, evaluator).map(drop));
        }
        self.is_complete = false;
        for near in 0..SAMPLED {
            for k in [near, run.last - near, rng.u64(..=run.last)] {
                self.look_at(run, k, evaluator)?;
            }
        }
        // A rule may have very many long runs, and each looks through what was seen.
        self.trial.meter.spend(self.seen.len() as u64)?;
        for target in self.needed.clone().into_iter().chain(self.forbidden) {
            if !self.seen.contains(&target) && !self.hunt(run, target, evaluator)? {
                self.needed.retain(|&value| value != target);
                self.weaken(Verdict::Open);
            }
        }
        Ok(())
    }

    /// Follows the law along a run. Says whether it is settled if an option there has the value.
    fn hunt(&mut self, run: &Run, target: u64, evaluator: &mut Evaluator) -> Result<bool> {
        let mut k = 0u64;
        for _ in 0..HUNTED {
            self.trial.meter.spend(300)?;
            let words = run.at(k, &mut self.words).0;
            let line = Line { words, step: run.step, last: run.last - k, missed: 0 };
            let skipped = if k < run.last { self.trial.law.skip(&line, target) } else { 0 };
            if skipped == 0 && self.look_at(run, k, evaluator)? == Some(target) {
                return Ok(true);
            }
            match k.checked_add(skipped.max(1)).filter(|&next| next <= run.last) {
                Some(next) => k = next,
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    /// Notes the option at `k`, and gives its value.
    fn look_at(&mut self, run: &Run, k: u64, evaluator: &mut Evaluator) -> Result<Option<u64>> {
        let Trial { rule, meter, .. } = *self.trial;
        meter.spend(25)?;
        if !evaluator.admits(run, k)? {
            return Ok(None);
        }
        let option = run.at(k, &mut self.words);
        self.has_any = true;
        self.step.options =
            option.parts().fold(self.step.options, |all, (part, _)| all.with(rule, part));
        // The evaluator in hand is in the middle of this state's moves.
        if rule.goal.is_some() && Evaluator::new(rule, meter).reaches_goal(option)? {
            self.is_hot = true;
            return Ok(None);
        }
        let mut value = self.trial.value_of(option)?;
        if value == Some(UNKNOWN) && self.unsettled < Verdict::Blind && !self.trial.strays(option) {
            value = self.uncovered.value_of(option)?;
        }
        match value {
            Some(UNKNOWN) if self.trial.strays(option) => self.give_up(Verdict::Strays),
            Some(UNKNOWN) => self.give_up(Verdict::Blind),
            Some(0) if self.step.lost_option.is_none() => {
                self.step.lost_option = option.parts().last().map(|(part, _)| part.to_vec());
                self.seen.push(0);
            }
            _ => self.seen.extend(value),
        }
        Ok(value)
    }

    fn verdict(&mut self, cell: u64, is_grundy: bool) -> Verdict {
        let settled = |holds: bool| if holds { Verdict::Holds } else { Verdict::Fails };
        if self.unsettled == Verdict::Strays {
            return Verdict::Strays;
        }
        self.seen.sort_unstable();
        self.seen.dedup();
        let has = |value: &u64| self.seen.binary_search(value).is_ok();
        if self.is_hot || (!is_grundy && has(&0)) {
            return settled(cell == if is_grundy { HOT } else { 1 });
        }
        if self.is_complete {
            let mex =
                self.seen.iter().zip(0..).take_while(|(value, place)| **value == *place).count();
            return settled(
                cell == if is_grundy {
                    mex as u64
                } else {
                    (self.trial.rule.misere && !self.has_any).into()
                },
            );
        }
        // An option that was not seen might reach the goal.
        let is_refuted = self.forbidden.iter().any(has) || !self.needed.iter().all(has);
        if is_refuted && (is_grundy || self.trial.rule.goal.is_none()) {
            Verdict::Fails
        } else if is_refuted {
            Verdict::Open
        } else {
            self.unsettled
        }
    }
}

impl Trial<'_> {
    pub(super) fn strays(&self, option: Choice) -> bool {
        option.parts().any(|(part, _)| self.law.is_stray(part))
    }

    /// The nim-sum or the outcome of an option. `None` if it hands the opponent the goal.
    pub(super) fn value_of(&self, option: Choice) -> Result<Option<u64>> {
        let mut sum = u64::from(self.rule.misere && option.0.is_empty());
        for (part, times) in option.parts() {
            let cell = if self.starts_only { UNKNOWN } else { self.law.value(part, self.meter)? };
            let is_outcome = self.law.measure() == Measure::Outcome;
            match cell {
                HOT => return Ok(None),
                UNKNOWN | GOAL => return Ok(Some(UNKNOWN)),
                1 if is_outcome && (sum == 1 || (times > 1 && self.rule.goal.is_some())) => {
                    return Ok(Some(UNKNOWN));
                }
                _ if times % 2 == 1 => sum ^= cell,
                _ => {}
            }
        }
        Ok(Some(sum))
    }
}
