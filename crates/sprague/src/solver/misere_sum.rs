//! Misère positions that are settled by multiplying the values of their heaps.

use super::evaluation::{Evaluation, MoveTest, Target};
use super::heaps::Heaps;
use crate::budget::Meter;
use crate::error::Result;
use crate::law::Known;
use crate::misere::Monoid;
use crate::rule::Choice;

pub(super) struct MisereSum<'a> {
    monoid: &'a mut dyn Monoid,
    /// For each heap, the value of all the others.
    others: Vec<u64>,
    total: u64,
    law: Option<&'a Known>,
    meter: &'a Meter,
}

impl<'a> MisereSum<'a> {
    pub fn new(
        monoid: &'a mut dyn Monoid,
        law: Option<&'a Known>,
        heaps: &Heaps,
        meter: &'a Meter,
    ) -> Result<Self> {
        let (mut others, mut total, mut later) = (Vec::with_capacity(heaps.len()), 0, 0);
        for heap in heaps.iter() {
            meter.spend(20)?;
            others.push(total);
            total = monoid.with_heaps(total, heap, 1)?;
        }
        for (earlier, heap) in others.iter_mut().zip(heaps.iter()).rev() {
            *earlier = monoid.multiply(*earlier, later);
            later = monoid.with_heaps(later, heap, 1)?;
        }
        Ok(Self { monoid, others, total, law, meter })
    }
}

impl MoveTest for MisereSum<'_> {
    fn accepts(&mut self, heap: usize, option: Choice) -> Result<bool> {
        self.meter.spend(20)?;
        let mut value = self.others[heap];
        for (part, times) in option.parts() {
            value = self.monoid.with_heaps(value, part, times)?;
        }
        Ok(self.monoid.is_lost(value))
    }

    /// Many values may win. A quotient's law skips by what was missed, whatever the target is.
    fn target(&self, _: usize) -> Target {
        Target::Value(0)
    }
}

impl<'a> Evaluation<'a> for MisereSum<'a> {
    fn is_won(&self) -> bool {
        !self.monoid.is_lost(self.total)
    }

    fn law(&self) -> Option<&'a Known> {
        self.law
    }
}
