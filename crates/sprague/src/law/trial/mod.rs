//! What a guessed law must survive beyond its table. The table says nothing there, but the rule does.

mod bounds;
mod dormant;
mod places;
mod step;

use fastrand::Rng;

use super::{Known, Law};
use crate::basis::Basis;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::report::Measure;
use crate::rule::{Evaluator, Rule};
use crate::shape::Shape;
use places::{constants_in, random_size, sizes_from, state_around};
use step::Verdict;

/// The most options that are listed in full at a random state, and at one that matters more.
const FEW: u64 = 1 << 9;
const MANY: u64 = 1 << 16;
const BLIND_LENGTH: u64 = 5000;

/// Why a law cannot be trusted, as the end of "…, but ".
pub(crate) type Doubt = String;

pub(crate) struct Trial<'a> {
    pub rule: &'a Rule,
    pub shape: &'a Shape,
    pub law: &'a dyn Law,
    /// The law speaks only of states whose memory fields are at their defaults.
    pub starts_only: bool,
    /// It agrees with the table of states whose given fields are at most this.
    pub checked_up_to: u64,
    pub meter: &'a Meter,
}

impl<'a> Trial<'a> {
    /// `None` for a law that is proved, and needs no trial.
    pub fn of(
        known: &'a Known,
        rule: &'a Rule,
        shape: &'a Shape,
        meter: &'a Meter,
    ) -> Option<Self> {
        let Basis::Checked { checked_up_to } = *known.basis() else { return None };
        let (law, starts_only) = (&*known.law, known.starts_only);
        Some(Self { rule, shape, law, starts_only, checked_up_to, meter })
    }

    /// Tests the law for use on states whose fields are at most `reach`.
    pub fn beyond_table(&self, reach: i64) -> Result<Option<Doubt>> {
        // Unless heaps only shrink, play may go beyond any reach.
        let reach = if self.shape.least_amount(self.rule).is_some() { reach } else { i64::MAX };
        let (mut tester, first) = (Tester::new(self), self.checked_up_to as i64 + 1);
        let (mut next, rng) = (first.., &mut Rng::with_seed(2));
        let near = first.saturating_mul(256).min(reach);
        let sizes: [&mut dyn FnMut(&mut Rng) -> i64; 3] = [
            &mut |rng| random_size(first, reach, rng),
            &mut |rng| random_size(first, near, rng),
            &mut |_| next.next().unwrap_or(first).min(reach),
        ];
        // The step says little about outcomes of split heaps, so the table has to speak for them.
        let is_blind = self.law.measure() == Measure::Outcome && self.rule.may_split();
        // In an octal game only the few options with a lost part tell, and a sample finds those.
        let (effort, many) = match is_blind && matches!(self.shape, Shape::Breaking(_)) {
            true => (2 * MILLISECOND, FEW),
            false => (10 * MILLISECOND, MANY),
        };
        for (size, quota) in sizes.into_iter().zip([FEW, many, many]).filter(|_| first <= reach) {
            let places = std::iter::repeat_with(|| state_around(self.rule, size(rng), rng));
            if let Some(doubt) = tester.try_for(effort, places.take(1 << 15), quota)? {
                return Ok(Some(doubt));
            }
        }
        if is_blind && self.rule.has_one_field() && self.checked_up_to < BLIND_LENGTH {
            return Ok(Some(format!("only a table of {BLIND_LENGTH} heaps could bear it out")));
        }
        if let Some(doubt) = self.around_constants(reach, &mut tester, rng)? {
            return Ok(Some(doubt));
        }
        let turning = self.turning_places(reach)?.into_iter();
        if let Some(doubt) = tester.try_for(3 * effort, turning, many)? {
            return Ok(Some(doubt));
        }
        match self.waking_places(reach, rng)? {
            Ok(places) => tester.insist(places.into_iter(), "a part of the rule first acts there"),
            Err(doubt) => Ok(Some(doubt)),
        }
    }

    /// Tests the induction step at the states that an answer is about.
    pub fn at_states<'s>(&self, states: impl Iterator<Item = &'s [i64]>) -> Result<Option<Doubt>> {
        let mut tester = Tester::new(self);
        let is_outside = |state: &&[i64]| {
            self.rule.given().is_none()
                || state.iter().any(|&field| field as u64 > self.checked_up_to)
        };
        let failures = || {
            for state in states.filter(is_outside).take(256) {
                if let Err(doubt) = tester.test(state, MANY)? {
                    return Ok(Some(doubt));
                }
            }
            Ok(None)
        };
        Ok(self.meter.attempt(40 * MILLISECOND, failures)?.flatten())
    }

    /// A constant that the table did not get well past has to be tested where it comes into play.
    fn around_constants(
        &self,
        reach: i64,
        tester: &mut Tester,
        rng: &mut Rng,
    ) -> Result<Option<Doubt>> {
        const MOST_CONSTANTS: usize = 64;
        let mut constants: Vec<i64> =
            dormant::parts_of(self.rule).flat_map(constants_in).map(i64::saturating_abs).collect();
        constants.retain(|&constant| {
            constant as u64 > self.checked_up_to / 4 && constant > 2 && constant / 4 <= reach
        });
        constants.sort_unstable();
        constants.dedup();
        if constants.len() > MOST_CONSTANTS {
            return Ok(Some("the rule has too many constants beyond the table".to_owned()));
        }
        let width = self.law.period().map_or(0, |period| period.period.min(256) as i64) + 24;
        let mut around = |size: i64| -> Vec<Vec<i64>> {
            let sizes = (size - 4).max(0)..=size.saturating_add(width).min(reach);
            let copies = if self.rule.given() == Some(1) { 1 } else { 6 };
            sizes
                .flat_map(|size| vec![size; copies])
                .map(|size| state_around(self.rule, size, rng))
                .collect()
        };
        for &constant in &constants {
            let mut places = around(constant);
            places.retain(|given| given.iter().any(|&field| field as u64 > self.checked_up_to));
            let why = format!("the rule's constant {constant} comes into play there");
            let further = constants.iter().take(8).flat_map(|&other| sizes_from(constant, other));
            let doubt = match tester.insist(places.into_iter(), &why)? {
                None => tester.try_for(4 * MILLISECOND, further.flat_map(&mut around), FEW)?,
                doubt => doubt,
            };
            if doubt.is_some() {
                return Ok(doubt);
            }
        }
        Ok(None)
    }

    /// The state with these given fields. With memory it is often one a move or two later.
    fn state_from(
        &self,
        given: &[i64],
        evaluator: &mut Evaluator,
        rng: &mut Rng,
    ) -> Result<Vec<i64>> {
        let mut state = evaluator.start_state(given)?;
        while self.rule.has_memory() && !self.starts_only && rng.bool() {
            let (mut next, mut left) = (None, rng.u32(1..=8));
            let mut pick = |option: crate::rule::Choice| {
                next = option.parts().last().map(|(part, _)| part.to_vec());
                left -= 1;
                Ok(left > 0)
            };
            self.meter.attempt(MILLISECOND / 10, || evaluator.each_option(&state, &mut pick))?;
            state = next.unwrap_or(state);
        }
        Ok(state)
    }
}

struct Tester<'t> {
    trial: &'t Trial<'t>,
    evaluator: Evaluator<'t>,
    rng: Rng,
}

impl<'t> Tester<'t> {
    fn new(trial: &'t Trial<'t>) -> Self {
        Self { trial, evaluator: Evaluator::new(trial.rule, trial.meter), rng: Rng::with_seed(1) }
    }

    fn test(&mut self, state: &[i64], quota: u64) -> Result<Result<step::Step, Doubt>> {
        self.trial.meter.spend(200)?;
        let step = self.trial.step(state, quota, &mut self.evaluator, &mut self.rng)?;
        Ok(match step.verdict {
            Verdict::Fails => Err(format!("it fails at {}", self.trial.rule.show_state(state))),
            _ => Ok(step),
        })
    }

    /// Looks for a failure at as many of `places` as `effort` allows, and at lost heaps near them.
    fn try_for(
        &mut self,
        effort: u64,
        places: impl Iterator<Item = Vec<i64>>,
        quota: u64,
    ) -> Result<Option<Doubt>> {
        let (trial, deadline) = (self.trial, self.trial.meter.spent() + effort);
        for given in places.take_while(|_| trial.meter.spent() < deadline) {
            let mut next =
                unless_faulty(trial.state_from(&given, &mut self.evaluator, &mut self.rng))?;
            for _ in 0..2 {
                let Some(state) = next else { break };
                next = match self.test(&state, quota)? {
                    Ok(step) => step.lost_option.filter(|part| {
                        part.iter().any(|&field| field as u64 > trial.checked_up_to)
                    }),
                    Err(doubt) => return Ok(Some(doubt)),
                };
            }
        }
        Ok(None)
    }

    /// At these places the step must be seen to hold, with every option.
    fn insist(
        &mut self,
        places: impl Iterator<Item = Vec<i64>>,
        why: &str,
    ) -> Result<Option<Doubt>> {
        let deadline = self.trial.meter.spent() + 200 * MILLISECOND;
        for given in places {
            let state = unless_faulty(self.evaluator.start_state(&given))?.unwrap_or(given);
            if state.len() == self.trial.rule.arity().unwrap_or(state.len())
                && self.trial.meter.spent() < deadline
            {
                match self.test(&state, MANY)? {
                    Ok(step) if step.verdict == Verdict::Holds && !step.grows => continue,
                    Ok(_) => {}
                    Err(doubt) => return Ok(Some(doubt)),
                }
            }
            return Ok(Some(format!(
                "it cannot be tested at {}, and {why}",
                self.trial.rule.show_state(&state)
            )));
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests;
