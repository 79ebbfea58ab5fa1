//! The law of a table that repeats.

use super::cycle::{Cycle, Saltus};
use super::{expression, formula, guide, skip};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Line, Period, Proof};
use crate::measure::Measure;
use crate::message::Message;
use crate::rule::Rule;
use crate::term::Names;

#[derive(Debug)]
pub(super) struct Periodic {
    pub cycle: Cycle,
    pub measure: Measure,
    pub proof: Option<Proof>,
    pub marked: Marked,
}

/// The heaps whose cell is the mark `GOAL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marked {
    AtGoal,
    Invalid,
    Either,
}

impl Marked {
    pub fn of(rule: &Rule) -> Self {
        match (&rule.valid, &rule.goal) {
            (None, _) => Self::AtGoal,
            (_, None) => Self::Invalid,
            _ => Self::Either,
        }
    }
}

impl Periodic {
    /// Whether it gives outcomes, and only finitely many heaps are lost.
    pub fn is_finite(&self) -> bool {
        let cycle = &self.cycle;
        self.measure == Measure::Outcome && cycle.period == 1 && cycle.get(cycle.preperiod) == 1
    }
}

impl Law for Periodic {
    fn measure(&self) -> Measure {
        self.measure
    }

    fn kind(&self) -> &'static str {
        if self.is_finite() { "finite" } else { "periodic" }
    }

    fn proof(&self) -> Option<Proof> {
        self.proof.clone()
    }

    fn wording(&self) -> Message {
        match self.measure {
            Measure::Outcome => formula::of_outcomes(&self.cycle, self.marked),
            _ => formula::of_values(&self.cycle, self.marked),
        }
    }

    fn period(&self) -> Option<Period> {
        let Cycle { preperiod, period, ref saltus, .. } = self.cycle;
        let saltus = if let Saltus::Same(rise) = saltus { Some(*rise) } else { None };
        Some(Period { preperiod, period, saltus })
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(self.cycle.get(state[0] as u64))
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        // Outcomes do not add up.
        let is_one_heap = matches!(line.words, [1, 1, _]);
        if self.measure == Measure::Outcome && !is_one_heap {
            return 0;
        }
        skip::misses(&self.cycle, line, target, self.marked != Marked::Invalid)
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        match self.measure {
            Measure::Outcome => expression::of_outcomes(&self.cycle, names),
            _ => expression::of_values(&self.cycle, names),
        }
    }

    fn guide(&self) -> Option<String> {
        Some(guide::of(&self.cycle, self.measure))
    }
}
