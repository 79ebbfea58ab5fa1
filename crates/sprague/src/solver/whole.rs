//! Positions that are settled as a whole: outcomes and lengths, which do not add up.

use super::Analysis;
use super::evaluation::{Evaluation, MoveTest};
use super::heaps::Heaps;
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::{Choice, Evaluator};
use crate::values::{HeapValues, SumValues};

enum Method<'a> {
    /// Only the heap at this index has moves, and it never splits.
    Lone(usize, Box<HeapValues<'a>>),
    Sum(Box<SumValues<'a>>),
}

/// The outcome or the length of a position, and of the positions one move from it.
pub(super) struct Whole<'a> {
    method: Method<'a>,
    measure: Measure,
    heaps: &'a Heaps<'a>,
    evaluator: Evaluator<'a>,
    /// The position's own cell, after [`Self::settle`].
    pub cell: u64,
}

impl<'a> Whole<'a> {
    pub fn new(
        analysis: &'a Analysis,
        measure: Measure,
        heaps: &'a Heaps<'a>,
        meter: &'a Meter,
    ) -> Result<Self> {
        let rule = &analysis.rule;
        let method = match heaps.lone(rule, meter)? {
            Some(index) => Method::Lone(index, analysis.values(measure, meter)),
            None => Method::Sum(Box::new(SumValues::new(rule, measure, meter))),
        };
        Ok(Self { method, measure, heaps, evaluator: Evaluator::new(rule, meter), cell: 0 })
    }

    /// The first heap by itself. Unlike [`Self::new`] it takes Grundy values too.
    pub fn of_one_heap(
        analysis: &'a Analysis,
        measure: Measure,
        heaps: &'a Heaps<'a>,
        meter: &'a Meter,
    ) -> Self {
        let (method, evaluator) = (
            Method::Lone(0, analysis.values(measure, meter)),
            Evaluator::new(&analysis.rule, meter),
        );
        Self { method, measure, heaps, evaluator, cell: 0 }
    }

    /// Works the position out. It can be called again after an attempt ran out of effort.
    pub fn settle(&mut self) -> Result<()> {
        self.cell = match &mut self.method {
            Method::Lone(index, values) => {
                values.prepare([self.heaps.get(*index)].into_iter())?;
                values.value(self.heaps.get(*index))?
            }
            Method::Sum(values) => values.value(self.heaps.iter().map(|heap| (heap, 1)))?,
        };
        Ok(())
    }

    /// An estimate of the work that [`Self::settle`] still needs, where there is one.
    pub fn work_left(&self) -> Option<u64> {
        if let Method::Lone(_, values) = &self.method { values.work_left() } else { None }
    }

    /// The cell of the position after a move. Reaching the goal leaves a lost one of length 0.
    pub fn after(&mut self, heap: usize, option: Choice) -> Result<u64> {
        if self.evaluator.reaches_goal(option)? {
            return Ok(0);
        }
        match (&mut self.method, option.parts().next()) {
            (Method::Lone(_, values), Some((state, _))) => values.value(state),
            (Method::Lone(..), None) => {
                Ok((self.measure == Measure::Outcome && self.evaluator.rule.misere).into())
            }
            (Method::Sum(values), _) => {
                let others =
                    self.heaps.iter().map(|heap| (heap, 1)).chain([(self.heaps.get(heap), -1)]);
                values.value(others.chain(option.parts()))
            }
        }
    }
}

/// As an evaluation, it measures outcomes.
impl<'a> Evaluation<'a> for Whole<'a> {
    fn is_won(&self) -> bool {
        self.cell == 1
    }
}

impl MoveTest for Whole<'_> {
    fn accepts(&mut self, heap: usize, option: Choice) -> Result<bool> {
        Ok(self.after(heap, option)? == 0)
    }
}
