//! The induction step at one state: the law's value must follow from the law's values at its options.

use fastrand::Rng;

use super::Trial;
use crate::error::{Result, unless_faulty};
use crate::law::Line;
use crate::report::Measure;
use crate::rule::{Choice, Evaluator, Run};
use crate::values::{GOAL, HOT, UNKNOWN};

/// Of a run that is too long to list, this many options are taken at each end and at random.
const SAMPLED: u64 = 24;
/// The most options that are tried in one run when a law leads the way to some value.
const HUNTED: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Holds,
    Fails,
    /// Nothing spoke against it, but not every option was seen.
    Open,
}

pub(super) struct Step {
    pub verdict: Verdict,
    /// Whether a move of a one-field rule leaves a heap that is no smaller.
    pub grows: bool,
    /// A lost heap that some move leaves. Those are rare among random states.
    pub lost_option: Option<Vec<i64>>,
}

struct Options<'t> {
    trial: &'t Trial<'t>,
    state: &'t [i64],
    /// The value that no option may have, and some that one must have, unless ruled out already.
    forbidden: Option<u64>,
    needed: Vec<u64>,
    seen: Vec<u64>,
    has_any: bool,
    is_hot: bool,
    is_complete: bool,
    quota: u64,
    words: Vec<i64>,
    step: Step,
}

impl Trial<'_> {
    /// Lists at most about `quota` options in full.
    pub(super) fn step(
        &self,
        state: &[i64],
        quota: u64,
        evaluator: &mut Evaluator,
        rng: &mut Rng,
    ) -> Result<Step> {
        let step = Step { verdict: Verdict::Open, grows: false, lost_option: None };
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
            state,
            forbidden: (cell != HOT && (is_grundy || cell == 0)).then_some(cell),
            needed,
            seen: Vec::new(),
            has_any: false,
            is_hot: false,
            is_complete: true,
            quota,
            words: Vec::new(),
            step,
        };
        let effort = 200_000 + 200 * quota;
        let listing = self.meter.attempt(effort, || {
            evaluator.each_run(state, &mut |evaluator, run| options.visit(&run, evaluator, rng))
        });
        if unless_faulty(listing)?.flatten().is_none() {
            options.is_complete = false;
            options.needed.clear();
        }
        options.step.verdict = options.verdict(cell, is_grundy);
        Ok(options.step)
    }
}

impl Options<'_> {
    fn visit(&mut self, run: &Run, evaluator: &mut Evaluator, rng: &mut Rng) -> Result<bool> {
        if run.last < self.quota.max(3 * SAMPLED) {
            self.quota = self.quota.saturating_sub(run.last + 1);
            return (0..=run.last)
                .try_for_each(|k| self.look_at(run, k, evaluator).map(drop))
                .map(|()| true);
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
            }
        }
        Ok(true)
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
        self.step.grows |=
            rule.has_one_field() && option.parts().any(|(part, _)| part >= self.state);
        // The evaluator in hand is in the middle of this state's moves.
        if rule.goal.is_some() && Evaluator::new(rule, meter).reaches_goal(option)? {
            self.is_hot = true;
            return Ok(None);
        }
        let value = self.trial.value_of(option)?;
        match value {
            Some(UNKNOWN) => {
                self.is_complete = false;
                self.needed.clear();
            }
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
        } else {
            Verdict::Open
        }
    }
}

impl Trial<'_> {
    /// The nim-sum or the outcome of an option. `None` if it hands the opponent the goal.
    fn value_of(&self, option: Choice) -> Result<Option<u64>> {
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
