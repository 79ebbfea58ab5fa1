//! Values without computing. Each family of laws is one file behind [`Law`].
//!
//! `theorems` follow from a rule's shape, `periodic` laws from a finite check of its table, and
//! `fitted` ones are guesses. Automata prove or refute those that they can say, and the rest have to
//! pass the `trial`. Where nothing is proved, an automaton may be learnt. [`Discovery`] tries them in that order.

mod certified;
mod discovery;
mod extent;
mod fitted;
mod known;
mod learner;
mod line;
mod lost_at_zero;
mod metric;
mod periodic;
mod proving;
mod sample;
mod searching;
mod starts;
mod stated;
#[cfg(test)]
mod tests;
mod theorems;
mod trial;

pub(crate) use certified::LEARNT;
pub(crate) use discovery::{Discovery, Scope};
pub(crate) use extent::Extent;
pub(crate) use known::Known;
pub(crate) use line::Line;
pub(crate) use lost_at_zero::outcomes_of;
use metric::Metric;
pub(crate) use periodic::repeating_outcomes;
pub(crate) use starts::{Family, StartLaw, nearest_condition};
use stated::Stated;
pub(crate) use theorems::{in_misere_play, theorem_for};
pub(crate) use trial::Trial;

use std::fmt::Debug;
use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::Message;
use crate::proof::Certificate;
use crate::term::Names;

/// A formula for the value of every heap.
pub(crate) trait Law: Debug + Send + Sync {
    /// Grundy values are those of normal play. An outcome is 1 for a heap that is won when it
    /// stands alone and 0 for a lost one, in the rule's own way of playing.
    fn measure(&self) -> Measure {
        Measure::Grundy
    }

    /// The family, as the JSON key `kind` names it.
    fn kind(&self) -> &'static str;

    /// Why the law holds for ever. A law without a proof is at best checked.
    fn proof(&self) -> Option<Proof> {
        None
    }

    /// The automata that proved it, if any did.
    fn certificate(&self) -> Option<&Certificate> {
        None
    }

    /// A formula that is proved to give its values at the starts of play, where it has none for all states.
    fn at_starts(&self) -> Option<Arc<dyn Law>> {
        None
    }

    /// As a person would write it.
    fn wording(&self) -> Message;

    /// The wording in English.
    fn formula(&self) -> String {
        self.wording().english()
    }

    /// The law as the text of a [`crate::term::Term`]. `None` if the rule language cannot hold it.
    fn expression(&self, names: &mut Names) -> Option<String>;

    /// The condition for the states that it covers, unless it covers all.
    fn domain(&self, _: &mut Names) -> Option<String> {
        None
    }

    /// Of the laws that fit a table, the one with the least of this is preferred.
    fn complexity(&self) -> usize {
        self.formula().chars().count()
    }

    /// The least preperiod and period, if the values repeat.
    fn period(&self) -> Option<Period> {
        None
    }

    /// The cell of a state: a value, a mark of `goal`, or `UNKNOWN` where the law says nothing. It is
    /// what the expression gives. A [`Stated`] law evaluates that, and the others have a quicker way.
    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64>;

    /// The xor of the values of two states, where it takes less than working both out.
    fn difference(&self, _: &[i64], _: &[i64]) -> Option<u64> {
        None
    }

    /// Whether a state lies outside those that the law covers and takes play never to leave.
    fn is_stray(&self, _state: &[i64]) -> bool {
        false
    }

    /// For a law of outcomes, a number that falls to 0 as a state gets nearer to a lost one.
    fn distance_from_lost(&self, _state: &[i64], _: Metric, _: &Meter) -> Result<Option<f64>> {
        Ok(None)
    }

    /// How many options at the start of `line` surely do not have the value `target`. This is
    /// how a move is found among 10^18 options.
    fn skip(&self, _line: &Line, _target: u64) -> u64 {
        0
    }

    /// Options of `state` in the words of a [`crate::rule::Choice`], where the law has a shorter
    /// way to them than the rule's own runs.
    fn shortlist(&self, _state: &[i64], _: Wanted, _: &Meter) -> Result<Option<Shortlist>> {
        Ok(None)
    }

    /// Whether no move splits a heap, and every heap of value 0 that has a move has one to the
    /// value 1. Misère sums are then played as in Nim.
    fn is_nim_like(&self) -> bool {
        false
    }

    /// The heap and the amount of the largest winning move in normal play, where the law has a
    /// faster way to it than trying each heap's options.
    fn largest_take(
        &self,
        _heaps: &[i64],
        _nim_sum: u64,
        _meter: &Meter,
    ) -> Result<Option<(usize, i64)>> {
        Ok(None)
    }

    /// A function for the value, where the expression would be too slow in a program. It is a
    /// sketch, in the small part of Python that `code` translates.
    fn algorithm(&self) -> Option<String> {
        None
    }

    /// Whether its expression may say anything at a goal.
    fn ignores_goal(&self) -> bool {
        false
    }

    /// Whether its expression stays within 64 bits in `extent`. `None` if it is written for any size.
    fn fits_a_program(&self, _extent: Extent) -> Option<bool> {
        None
    }

    /// Whether the guide's `winning_options` lists them all, and not only the largest and the least.
    fn guides_to_every_move(&self) -> bool {
        false
    }

    /// The sketch of the law's own way to a move: `least_with` and `greatest_with`, or
    /// `winning_options`. `None` for a law that no program should rest on.
    fn guide(&self) -> Option<String> {
        Some(String::new())
    }
}

/// The least numbers with g(n + period) = g(n) + saltus for all n ≥ preperiod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub preperiod: u64,
    pub period: u64,
    /// `None` where it depends on the residue of n.
    pub saltus: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Proof {
    /// The theorem.
    pub reason: Message,
    /// The last heap of the finite check that the theorem needs, if it needs one.
    pub checked_up_to: Option<u64>,
}

/// A cell as an expression or a program holds it: the marks of `goal` are −1.
fn number(cell: u64) -> i64 {
    if crate::values::is_value(cell) { cell as i64 } else { -1 }
}

/// The expression of a law that gives this cell.
fn constant(cell: u64, measure: Measure) -> String {
    match measure {
        Measure::Grundy => number(cell).to_string(),
        _ => crate::term::truth(cell == 0).to_owned(),
    }
}

impl Proof {
    fn by(reason: Message) -> Option<Self> {
        Some(Self { reason, checked_up_to: None })
    }
}

/// The options that a search is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wanted {
    /// Their value, or `None` for any option.
    pub target: Option<u64>,
    pub pick: Pick,
}

/// Ties between equal amounts go to the lexicographically least option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    LargestAmount,
    SmallestAmount,
    All,
}

pub(crate) struct Shortlist {
    /// Legal options. The search tests their values and orders them.
    pub options: Vec<Vec<i64>>,
    /// Whether they surely include what was wanted, if there is such an option.
    pub is_complete: bool,
}
