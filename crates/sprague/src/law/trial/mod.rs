//! What a guessed law must survive beyond its table. The table says nothing there, but the rule does.
//!
//! A law is right if no move keeps its value, and every lesser value is some move's. `step` tests
//! both at one state, and `single_moves` the first at very many. The other files choose the states.

mod constants;
mod dormant;
mod lengths;
mod next_lost;
mod places;
mod single_moves;
mod step;
mod tester;

use fastrand::Rng;

use super::sample::some_successor;
use super::{Extent, Known, Law};
use crate::basis::Basis;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::{Message, reason};
use crate::rule::{Evaluator, Rule};
use crate::shape::Shape;
use places::random_size;
use tester::Tester;

/// The most options that are listed in full at a random state, and at one that matters more.
const FEW: u64 = 1 << 9;
const MANY: u64 = 1 << 16;
/// The step says little about outcomes of split heaps, so a table this long has to speak for them.
const BLIND_LENGTH: u64 = 5000;
const BLIND_SIDE: u64 = 64;

/// Why a law cannot be trusted, as the end of "…, but ".
pub(crate) type Doubt = Message;

/// What ends a trial early.
enum Halt {
    Doubt(Doubt),
    /// The step fails at this state.
    Failure(Vec<i64>),
    /// A move left the extent that was being tested, for this wider one.
    Escape(Extent),
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

type Tested<T = ()> = Result<T, Halt>;

#[derive(Clone, Copy)]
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

    /// Tests the law for use on the states of `extent`, and on all that play leads to from them.
    ///
    /// `counterexamples` are where earlier guesses failed. A rare one may not be found twice.
    pub fn beyond_table(
        &self,
        mut extent: Extent,
        counterexamples: &mut Vec<Vec<i64>>,
    ) -> Result<Option<Doubt>> {
        // One field has few random states that would show a rare move upwards.
        if self.rule.given() == Some(1) && self.shape.least_amount(self.rule).is_none() {
            extent = Extent::ALL;
        }
        loop {
            let tester = &mut Tester::new(self, extent);
            let again =
                counterexamples.iter().rev().take(16).try_for_each(|state| tester.closely(state));
            match again.and_then(|()| self.within(tester)) {
                Ok(()) => return Ok(None),
                Err(Halt::Doubt(doubt)) => return Ok(Some(doubt)),
                Err(Halt::Failure(state)) => {
                    let doubt = self.failure_at(&state);
                    counterexamples.retain(|known| *known != state);
                    counterexamples.push(state);
                    return Ok(Some(doubt));
                }
                Err(Halt::Escape(wider)) => extent = wider,
                Err(Halt::Error(error)) => return Err(error),
            }
        }
    }

    fn failure_at(&self, state: &[i64]) -> Doubt {
        reason::fails_at(self.rule.show_state(state))
    }

    fn within(&self, tester: &mut Tester) -> Tested {
        let splits_outcomes = self.law.measure() == Measure::Outcome && self.rule.may_split();
        // In an octal game only the few options with a lost part tell, and a sample finds those.
        let (effort, many) = match splits_outcomes && matches!(self.shape, Shape::Breaking(_)) {
            true => (2 * MILLISECOND, FEW),
            false => (10 * MILLISECOND, MANY),
        };
        if self.rule.given().is_none() {
            tester.at_each_length()?;
        }
        self.at_each_size(tester, effort, many)?;
        if splits_outcomes && self.rule.has_one_field() && self.checked_up_to < BLIND_LENGTH {
            return doubt(reason::needs_longer_table(BLIND_LENGTH));
        }
        if self.rule.given() > Some(1) && !self.starts_only {
            let is_short = splits_outcomes && self.checked_up_to < BLIND_SIDE;
            tester.demand_evidence(
                if is_short { u32::MAX } else { 16 },
                reason::beyond_the_table(),
            )?;
        }
        tester.moves_out_of_the_law()?;
        tester.next_lost_states()?;
        tester.around_constants()?;
        let reach = tester.extent.reach;
        tester.try_for(3 * effort, self.turning_places(reach)?.into_iter(), many)?;
        let (woken, waking) = self.waking_places(reach, &mut Rng::with_seed(3))?;
        tester.try_for(effort, woken.into_iter(), many)?;
        tester.insist(waking.map_err(Halt::Doubt)?.into_iter(), reason::part_acts())?;
        tester.single_moves()
    }

    /// At sizes of every magnitude, at those a little beyond the table, and at the very next ones.
    fn at_each_size(&self, tester: &mut Tester, effort: u64, many: u64) -> Tested {
        let (first, reach) = (self.first_unseen(), tester.extent.reach);
        let (mut next, near) = (first.., first.saturating_mul(256).min(reach));
        let sizes: [&mut dyn FnMut(&mut Rng) -> i64; 3] = [
            &mut |rng| random_size(first, reach, rng),
            &mut |rng| random_size(first, near, rng),
            &mut |_| next.next().unwrap_or(first).min(reach),
        ];
        for (size, quota) in sizes.into_iter().zip([FEW, many, many]).filter(|_| first <= reach) {
            tester.try_made(effort, 1 << 15, quota, |places| {
                let size = size(&mut places.rng);
                places.around(size)
            })?;
        }
        Ok(())
    }

    /// The least size at which some state is not in the table. Long tuples never are.
    fn first_unseen(&self) -> i64 {
        if self.rule.given().is_none() { 3 } else { self.checked_up_to as i64 + 1 }
    }

    fn is_beyond_table(&self, state: &[i64]) -> bool {
        self.rule.given().is_none() || state.iter().any(|&field| field as u64 > self.checked_up_to)
    }

    /// Tests the induction step at the states that an answer is about.
    pub fn at_states<'s>(&self, states: impl Iterator<Item = &'s [i64]>) -> Result<Option<Doubt>> {
        let mut tester = Tester::new(self, Extent::ALL);
        let failures = || {
            for state in states.filter(|state| self.is_beyond_table(state)).take(256) {
                match tester.closely(state) {
                    Err(Halt::Failure(state)) => return Ok(Some(self.failure_at(&state))),
                    Err(Halt::Doubt(doubt)) => return Ok(Some(doubt)),
                    Err(Halt::Error(error)) => return Err(error),
                    Ok(()) | Err(Halt::Escape(_)) => {}
                }
            }
            Ok(None)
        };
        Ok(self.meter.attempt(40 * MILLISECOND, failures)?.flatten())
    }

    /// The state with these given fields, or a valid one near it if one is found. With memory it is
    /// often one a move or two later, and for a tuple from any part of a game.
    fn state_from(
        &self,
        given: &[i64],
        evaluator: &mut Evaluator,
        rng: &mut Rng,
    ) -> Result<Vec<i64>> {
        let (mut state, reach) = (given.to_vec(), given.iter().copied().max().unwrap_or(0));
        let is_valid = evaluator.make_valid(&mut state, &|_| 0..=reach, rng)?;
        evaluator.add_defaults(&mut state)?;
        let mut moves = if is_valid && self.rule.has_memory() && !self.starts_only {
            rng.u64(..).trailing_zeros() as usize
        } else {
            0
        };
        if moves > 1 && self.rule.tuple_memory() > 0 {
            moves = rng.usize(..=given.len().min(12) + 2);
        }
        for _ in 0..moves {
            let next = || some_successor(&state, evaluator, 8, rng);
            let Some(Some(next)) = self.meter.attempt(MILLISECOND / 10, next)? else { break };
            state = next;
        }
        Ok(state)
    }
}

fn doubt<T>(why: Doubt) -> Tested<T> {
    Err(Halt::Doubt(why))
}

#[cfg(test)]
mod long_run;
#[cfg(test)]
mod tests;
