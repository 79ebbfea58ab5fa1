//! A failure of a claim, as a report and in words.

use super::guess::{Guess, Said};
use super::step::{Source, Step};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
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
fn left_by(step: &Move) -> String {
    const MOST: usize = 6;
    let show = |part: &State| part.written(step.tuple_memory).to_string();
    let parts = Vec::from_iter(step.to.iter().take(MOST).map(show));
    match parts.join(" + ") {
        _ if parts.is_empty() => "no heap".to_owned(),
        shown if step.to.len() > MOST || step.times.is_some() => shown + " + …",
        shown => shown,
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

    /// The counterexample, and the reason that it gives.
    pub fn refutation(&self, failure: Failure, meter: &Meter) -> Result<(Refutation, String)> {
        let (Failure { state, flaw, actual }, rule) = (failure, self.rule);
        let (claimed, fault) = match self.at(&state, meter)? {
            Said::Cell(cell) => (Some(self.claimed(cell)), None),
            Said::Negative(value) => (Some(Claimed::Grundy(value)), None),
            Said::Fault(error) => (None, Some(error.message().to_owned())),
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
            fault,
        };
        let reason = self.reason(&refutation, flaw);
        Ok((refutation, reason))
    }

    fn reason(&self, refutation: &Refutation, flaw: Option<Flaw>) -> String {
        let Refutation { state, claimed, actual, shown_by, fault, .. } = refutation;
        let state = state.written(refutation.tuple_memory);
        let outcome = |is_lost: bool| if is_lost { "lost" } else { "won" };
        let head = match (claimed, fault) {
            (_, Some(fault)) => return format!("the claim has a fault: {fault}"),
            (Some(Claimed::Grundy(value @ ..0)), _) => {
                return format!("the claim gives {value} at {state}, but no value is negative");
            }
            (Some(Claimed::Grundy(value)), _) => format!("the claim gives {value} at {state}, but"),
            (Some(Claimed::Lost(is_lost)), _) => {
                format!("the claim says that {state} is {}, but", outcome(*is_lost))
            }
            (None, _) => format!("the claim fails at {state}, where"),
        };
        let truth = actual.map(|actual| match actual {
            Claimed::Grundy(value) => format!("the value is {value}"),
            Claimed::Lost(is_lost) => format!("it is {}", outcome(is_lost)),
        });
        let to = shown_by.as_ref().map(left_by).unwrap_or_default();
        let (is_grundy, by) =
            (self.measure == Measure::Grundy, if truth.is_some() { "" } else { " by the claim" });
        let why = flaw.map(|flaw| match flaw {
            Flaw::Keeps(_) if is_grundy => {
                format!("a move leads to {to}, which has the claimed value")
            }
            Flaw::Keeps(_) => format!("a move leads to {to}, which is lost{by}"),
            Flaw::Goal(_) => format!("the move to {to} reaches the goal"),
            Flaw::Lacks(value) if is_grundy => format!("no option has the value {value}{by}"),
            Flaw::Lacks(_) => format!("no move leads to a state that is lost{by}"),
            Flaw::Stuck => "it has no move, which wins in misère play".to_owned(),
        });
        match (truth, why) {
            (Some(truth), Some(why)) => format!("{head} {truth}: {why}"),
            (Some(only), None) | (None, Some(only)) => format!("{head} {only}"),
            (None, None) => format!("{head} the induction step does not hold"),
        }
    }
}
