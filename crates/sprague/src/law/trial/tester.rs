//! Runs the step at chosen states, and counts what it could settle.

use super::places::Places;
use super::step::{Step, Uncovered, Verdict};
use super::{Halt, MANY, Tested, Trial, doubt};
use crate::budget::MILLISECOND;
use crate::error::unless_faulty;
use crate::law::Extent;
use crate::message::{Message, reason};
use crate::rule::{Choice, Evaluator};

pub(super) struct Tester<'t> {
    pub trial: &'t Trial<'t>,
    pub extent: Extent,
    pub evaluator: Evaluator<'t>,
    pub places: Places<'t>,
    uncovered: Uncovered<'t>,
    /// Since the last demand for evidence: the steps that came out right, and those that could not
    /// be taken because the law does not cover an option.
    pub settled: u32,
    blind: u32,
}

impl<'t> Tester<'t> {
    pub fn new(trial: &'t Trial<'t>, extent: Extent) -> Self {
        Self {
            trial,
            extent,
            evaluator: Evaluator::new(trial.rule, trial.meter),
            places: Places::new(trial, extent),
            uncovered: Uncovered::new(trial),
            settled: 0,
            blind: 0,
        }
    }

    pub fn test(&mut self, state: &[i64], quota: u64) -> Tested<Step> {
        self.trial.meter.spend(200)?;
        let (evaluator, rng) = (&mut self.evaluator, &mut self.places.rng);
        let step = self.trial.step(state, quota, evaluator, &mut self.uncovered, rng)?;
        match step.verdict {
            Verdict::Fails => return Err(Halt::Failure(state.to_vec())),
            Verdict::Strays => return self.stray(state),
            Verdict::Holds | Verdict::Sampled => self.settled += 1,
            Verdict::Blind => self.blind += 1,
            Verdict::Open => {}
        }
        self.stay_within(state, step.options)?;
        Ok(step)
    }

    /// Tests one state that matters, with single moves where it has too many to list.
    pub fn closely(&mut self, state: &[i64]) -> Tested {
        self.moves_from(state)?;
        self.test(state, MANY).map(drop)
    }

    pub fn stray<T>(&self, state: &[i64]) -> Tested<T> {
        let state = self.trial.rule.show_state(state);
        doubt(reason::move_strays(state))
    }

    /// Widens the trial if a move from `state` reaches states of the extent `reached`.
    pub fn stay_within(&self, state: &[i64], reached: Extent) -> Tested {
        let bound = self.extent.with(self.trial.rule, state);
        let wider = Extent {
            reach: if reached.reach > bound.reach { i64::MAX } else { self.extent.reach },
            items: if reached.items > bound.items { usize::MAX } else { self.extent.items },
        };
        if wider == self.extent { Ok(()) } else { Err(Halt::Escape(wider)) }
    }

    pub fn extent_of(&self, option: Choice) -> Extent {
        option.parts().fold(Extent::NONE, |all, (part, _)| all.with(self.trial.rule, part))
    }

    /// Where the law did not cover some options, `wanted` other steps must have come out right.
    pub fn demand_evidence(&mut self, wanted: u32, place: Message) -> Tested {
        let (settled, blind) = (std::mem::take(&mut self.settled), std::mem::take(&mut self.blind));
        if blind > 0 && settled < wanted {
            return doubt(reason::options_uncovered(place));
        }
        Ok(())
    }

    /// Looks for a failure at as many of `places` as `effort` allows.
    pub fn try_for(
        &mut self,
        effort: u64,
        places: impl Iterator<Item = Vec<i64>>,
        quota: u64,
    ) -> Tested {
        let (meter, deadline) = (self.trial.meter, self.trial.meter.spent() + effort);
        places.take_while(|_| meter.spent() < deadline).try_for_each(|at| self.try_at(&at, quota))
    }

    /// The same at up to `count` places that `make` gives, moved to where the law has most to say.
    pub fn try_made(
        &mut self,
        effort: u64,
        count: usize,
        quota: u64,
        mut make: impl FnMut(&mut Places) -> Vec<i64>,
    ) -> Tested {
        let (meter, deadline) = (self.trial.meter, self.trial.meter.spent() + effort);
        for _ in (0..count).take_while(|_| meter.spent() < deadline) {
            let mut given = make(&mut self.places);
            self.places.cover(&mut given)?;
            if self.places.rng.u8(..3) == 0 {
                self.places.make_lost(&mut given)?;
            }
            self.try_at(&given, quota)?;
        }
        Ok(())
    }

    /// Tests the state with these given fields, and a lost heap that it leads to.
    fn try_at(&mut self, given: &[i64], quota: u64) -> Tested {
        let trial = self.trial;
        let state = trial.state_from(given, &mut self.evaluator, &mut self.places.rng);
        let Some(state) = unless_faulty(state)? else { return Ok(()) };
        match self.test(&state, quota)?.lost_option {
            Some(lost) if trial.is_beyond_table(&lost) => self.test(&lost, quota).map(drop),
            _ => Ok(()),
        }
    }

    /// At these places the step must be seen to hold, with every option.
    pub fn insist(&mut self, places: impl Iterator<Item = Vec<i64>>, why: Message) -> Tested {
        let Trial { rule, meter, .. } = *self.trial;
        let deadline = meter.spent() + 200 * MILLISECOND;
        for mut given in places {
            let reach = self.extent.reach;
            // A law says nothing where no state is valid.
            if !self.evaluator.make_valid(&mut given, &|_| 0..=reach, &mut self.places.rng)? {
                continue;
            }
            let state = unless_faulty(self.evaluator.start_state(&given))?.unwrap_or(given);
            let is_whole = rule.arity().is_none_or(|arity| arity == state.len());
            if is_whole && state.len() >= rule.tail().len() && meter.spent() < deadline {
                let step = self.test(&state, MANY)?;
                let grows = rule.has_one_field() && step.options.reach >= state[0].max(1);
                if step.verdict == Verdict::Holds && !grows {
                    continue;
                }
            }
            return doubt(reason::untestable_at(rule.show_state(&state), why));
        }
        Ok(())
    }
}
