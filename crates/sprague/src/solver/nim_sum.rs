//! Positions that are settled by the Grundy values of their heaps.

use super::appraisal::{Appraisal, MoveTest};
use super::heaps::Heaps;
use crate::basis::Basis;
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Line};
use crate::rule::Choice;
use crate::values::{HOT, HeapValues};

/// Where Grundy values come from.
pub(super) enum Source<'a> {
    Law(&'a dyn Law),
    Computed(Box<HeapValues<'a>>),
}

impl Source<'_> {
    #[inline]
    pub fn value(&mut self, state: &[i64], meter: &Meter) -> Result<u64> {
        meter.spend(5)?;
        match self {
            Self::Law(law) => law.value(state, meter),
            Self::Computed(values) => values.value(state),
        }
    }

    /// The nim-sum of an option's parts. `None` if one of them hands the opponent the goal.
    #[inline]
    pub fn option_value(&mut self, option: Choice, meter: &Meter) -> Result<Option<u64>> {
        let mut sum = 0;
        for (part, times) in option.parts() {
            match self.value(part, meter)? {
                HOT => return Ok(None),
                value if times % 2 == 1 => sum ^= value,
                _ => {}
            }
        }
        Ok(Some(sum))
    }
}

/// Normal play, or misère play of a game that is like Nim: there a position is lost when its
/// nim-sum is 0, except that with no value above 1 it is lost when the nim-sum is 1.
pub(super) struct NimSum<'a> {
    source: Source<'a>,
    heaps: &'a Heaps<'a>,
    values: Vec<u64>,
    sum: u64,
    /// In misère play, the number of values above 1.
    large_values: Option<usize>,
    meter: &'a Meter,
}

impl<'a> NimSum<'a> {
    pub fn new(
        mut source: Source<'a>,
        heaps: &'a Heaps<'a>,
        misere: bool,
        meter: &'a Meter,
    ) -> Result<Self> {
        let mut values = Vec::with_capacity(heaps.len());
        for heap in heaps.iter() {
            values.push(source.value(heap, meter)?);
        }
        let sum = values.iter().fold(0, |sum, value| sum ^ value);
        let large_values = misere.then(|| values.iter().filter(|&&value| value > 1).count());
        Ok(Self { source, heaps, values, sum, large_values, meter })
    }

    /// The value that a winning move in this heap must leave.
    fn target(&self, heap: usize) -> u64 {
        let others_are_small = self.large_values == Some((self.values[heap] > 1).into());
        self.sum ^ self.values[heap] ^ u64::from(others_are_small)
    }

    fn law(&self) -> Option<&'a dyn Law> {
        if let Source::Law(law) = self.source { Some(law) } else { None }
    }
}

impl MoveTest for NimSum<'_> {
    fn accepts(&mut self, heap: usize, option: Choice) -> Result<bool> {
        Ok(self.source.option_value(option, self.meter)? == Some(self.target(heap)))
    }

    fn skips(&self) -> bool {
        self.law().is_some()
    }

    fn skip(&self, heap: usize, line: &Line) -> u64 {
        self.law().map_or(0, |law| law.skip(line, self.target(heap)))
    }
}

impl Appraisal for NimSum<'_> {
    fn is_won(&self) -> bool {
        self.sum != u64::from(self.large_values == Some(0))
    }

    fn basis(&self) -> Basis {
        self.law().map_or(Basis::Computed, Law::basis)
    }

    fn formula(&self) -> Option<String> {
        self.law().map(Law::formula)
    }

    fn values(&self) -> Option<&[u64]> {
        Some(&self.values)
    }

    fn largest_take(&self) -> Result<Option<(usize, i64)>> {
        match (self.law(), self.large_values) {
            (Some(law), None) => law.largest_take(&self.heaps.fields, self.sum, self.meter),
            _ => Ok(None),
        }
    }
}
