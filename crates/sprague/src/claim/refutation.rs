//! A failure of a claim, as a report and in words.

use super::guess::{Guess, Said};
use super::step::{Source, Step};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::{Message, formula, reason};
use crate::proof::Flaw;
use crate::report::{Claimed, Move, Refutation, State};
use crate::rule::{Choice, Evaluator};
use crate::solver::move_of;
use crate::values::{HOT, is_value, outcome_of};

pub(super) struct Failure {
    pub state: Vec<i64>,
    pub flaw: Option<Flaw>,
    /// The true cell, where it is known. The flaw then goes by true cells.
    pub actual: Option<u64>,
}

impl Failure {
    pub fn at(state: &[i64]) -> Self {
        Self { state: state.to_vec(), flaw: None, actual: None }
    }
}

/// What a move leaves, for a sentence.
fn left_by(step: &Move) -> Message {
    const MOST: usize = 6;
    let show = |part: &State| part.written(step.tuple_memory).to_string();
    let parts = Vec::from_iter(step.to.iter().take(MOST).map(show));
    match parts.join(" + ") {
        _ if parts.is_empty() => reason::no_heap(),
        shown if step.to.len() > MOST || step.times.is_some() => (shown + " + …").into(),
        shown => shown.into(),
    }
}

impl Guess<'_> {
    /// The claim's kind of cell from a true one, if the claim speaks of such a state.
    pub fn due(&self, cell: u64) -> Option<u64> {
        match self.measure {
            Measure::Grundy => is_value(cell).then_some(cell),
            _ => (is_value(cell) || cell == HOT).then(|| outcome_of(cell)),
        }
    }

    /// The failure at a state whose true cell is `actual`, with the move that `truth` gives.
    pub fn mismatch(
        &self,
        state: &[i64],
        actual: u64,
        mut truth: Source,
        meter: &Meter,
    ) -> Result<Failure> {
        let mut failure = Failure { actual: Some(actual), ..Failure::at(state) };
        if let Said::Cell(claimed) = self.at(state, meter)?
            && let Step::Fails(flaw) =
                truth.step(self.rule, state, (self.measure, claimed), meter)?
        {
            failure.flaw = Some(flaw);
        }
        Ok(failure)
    }

    fn claimed(&self, cell: u64) -> Claimed {
        match self.measure {
            Measure::Grundy => Claimed::Grundy(cell as i64),
            _ => Claimed::Lost(cell == 0),
        }
    }

    /// The counterexample, the reason that it gives, and any fault of the claim.
    pub fn refutation(
        &self,
        failure: Failure,
        meter: &Meter,
    ) -> Result<(Refutation, Message, Option<Message>)> {
        let (Failure { state, flaw, actual }, rule) = (failure, self.rule);
        let (claimed, fault) = match self.at(&state, meter)? {
            Said::Cell(cell) => (Some(self.claimed(cell)), None),
            Said::Negative(value) => (Some(Claimed::Grundy(value)), None),
            Said::Fault(error) => (None, Some(error.cause())),
            Said::Nothing => (None, None),
        };
        let shown_by = match &flaw {
            Some(Flaw::Keeps(words) | Flaw::Goal(words)) => {
                let drops_zero = Evaluator::new(rule, meter).drops_zero()?;
                Some(move_of(rule, 0, &state, Choice(words), drops_zero))
            }
            _ => None,
        };
        let refutation = Refutation {
            state: State::new(&state, rule.has_one_field()),
            tuple_memory: rule.tuple_memory(),
            claimed,
            actual: actual.map(|cell| self.claimed(cell)),
            shown_by,
            missing: if let Some(Flaw::Lacks(value)) = flaw { Some(value) } else { None },
            fault: fault.as_ref().map(Message::english),
        };
        let reason =
            fault.as_ref().map_or_else(|| self.reason(&refutation, flaw), reason::faulty_claim);
        Ok((refutation, reason, fault))
    }

    fn reason(&self, refutation: &Refutation, flaw: Option<Flaw>) -> Message {
        let Refutation { state, claimed, actual, shown_by, .. } = refutation;
        let state = state.written(refutation.tuple_memory);
        let head = match claimed {
            Some(Claimed::Grundy(value @ ..0)) => {
                return reason::claims_value(value, state) + " " + reason::none_negative();
            }
            Some(Claimed::Grundy(value)) => reason::claims_value(value, state),
            Some(Claimed::Lost(is_lost)) => {
                reason::claims_outcome(state, formula::outcome(*is_lost))
            }
            None => reason::claim_fails(state),
        };
        let truth = actual.map(|actual| match actual {
            Claimed::Grundy(value) => reason::true_value(value),
            Claimed::Lost(is_lost) => reason::true_outcome(formula::outcome(is_lost)),
        });
        let to = shown_by.as_ref().map_or(Message::EMPTY, left_by);
        let is_grundy = self.measure == Measure::Grundy;
        let by = |why| if truth.is_some() { why } else { reason::by_the_claim(why) };
        let why = flaw.map(|flaw| match flaw {
            Flaw::Keeps(_) if is_grundy => reason::move_keeps_value(to),
            Flaw::Keeps(_) => by(reason::move_to_lost(to)),
            Flaw::Goal(_) => reason::move_to_goal(to),
            Flaw::Lacks(value) if is_grundy => by(reason::value_missing(value)),
            Flaw::Lacks(_) => by(reason::no_move_to_lost()),
            Flaw::Stuck => reason::stuck_wins(),
        });
        let rest = match (truth, why) {
            (Some(truth), Some(why)) => truth + ": " + why,
            (truth, why) => truth.or(why).unwrap_or_else(reason::step_fails),
        };
        head + " " + rest
    }
}
