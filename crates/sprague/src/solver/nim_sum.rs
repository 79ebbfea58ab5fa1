//! Positions that are settled by the Grundy values of their heaps.

use super::evaluation::{Evaluation, MoveTest, Target};
use super::heaps::Heaps;
use crate::budget::Meter;
use crate::error::Result;
use crate::law::Known;
use crate::rule::Choice;
use crate::values::{HOT, HeapValues, UNKNOWN, is_value};

/// Where Grundy values come from.
pub(super) enum Source<'a> {
    Law(&'a Known),
    Computed(Box<HeapValues<'a>>),
    /// Computed values that outlive the position.
    Kept(&'a mut dyn FnMut(&[i64]) -> Result<u64>),
}

impl Source<'_> {
    #[inline]
    pub fn value(&mut self, state: &[i64], meter: &Meter) -> Result<u64> {
        meter.spend(5)?;
        match self {
            Self::Law(known) => known.law.value(state, meter),
            Self::Computed(values) => values.value(state),
            Self::Kept(value) => value(state),
        }
    }

    /// The nim-sum of an option's parts. `None` if one of them hands the opponent the goal, and
    /// `UNKNOWN` if a law does not cover one.
    #[inline]
    pub fn option_value(&mut self, option: Choice, meter: &Meter) -> Result<Option<u64>> {
        let mut sum = 0;
        for (part, times) in option.parts() {
            match self.value(part, meter)? {
                HOT => return Ok(None),
                UNKNOWN => return Ok(Some(UNKNOWN)),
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
    is_unsure: bool,
    meter: &'a Meter,
}

impl<'a> NimSum<'a> {
    /// `None` if the source is a law that does not cover some heap.
    pub fn new(
        mut source: Source<'a>,
        heaps: &'a Heaps<'a>,
        misere: bool,
        meter: &'a Meter,
    ) -> Result<Option<Self>> {
        let mut values = Vec::with_capacity(heaps.len());
        for heap in heaps.iter() {
            values.push(source.value(heap, meter)?);
        }
        if !values.iter().all(|&value| is_value(value)) {
            return Ok(None);
        }
        let sum = values.iter().fold(0, |sum, value| sum ^ value);
        let large_values = misere.then(|| values.iter().filter(|&&value| value > 1).count());
        Ok(Some(Self { source, heaps, values, sum, large_values, is_unsure: false, meter }))
    }

    /// The value that a winning move in this heap must leave.
    fn value_to_leave(&self, heap: usize) -> u64 {
        let others_are_small = self.large_values == Some((self.values[heap] > 1).into());
        self.sum ^ self.values[heap] ^ u64::from(others_are_small)
    }
}

impl MoveTest for NimSum<'_> {
    fn accepts(&mut self, heap: usize, option: Choice) -> Result<bool> {
        let value = self.source.option_value(option, self.meter)?;
        self.is_unsure |= value == Some(UNKNOWN);
        Ok(value == Some(self.value_to_leave(heap)) && value != Some(UNKNOWN))
    }

    fn target(&self, heap: usize) -> Target {
        Target::Value(self.value_to_leave(heap))
    }

    fn was_unsure(&self) -> bool {
        self.is_unsure
    }
}

impl<'a> Evaluation<'a> for NimSum<'a> {
    fn is_won(&self) -> bool {
        self.sum != u64::from(self.large_values == Some(0))
    }

    fn law(&self) -> Option<&'a Known> {
        if let Source::Law(known) = self.source { Some(known) } else { None }
    }

    fn values(&self) -> Option<&[u64]> {
        Some(&self.values)
    }

    fn largest_take(&self) -> Result<Option<(usize, i64)>> {
        match (self.law(), self.large_values) {
            (Some(known), None) => known.law.largest_take(&self.heaps.fields, self.sum, self.meter),
            _ => Ok(None),
        }
    }
}
