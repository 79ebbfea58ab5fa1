//! A sequence that repeats in the end, held as its preperiod and one period.

use super::search::agreeing_from;
use crate::budget::Meter;
use crate::error::Result;
use crate::message::part;
use crate::numbers::factorize;
use crate::values::{Cells, Column, GOAL, is_value};

#[derive(Debug)]
pub(super) struct Cycle {
    cells: Cells,
    pub preperiod: u64,
    pub period: u64,
    pub saltus: Saltus,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Saltus {
    Same(u64),
    /// By the heap's residue modulo the period. Not all are equal.
    ByResidue(Vec<u64>),
}

impl Saltus {
    fn of(&self, heap: u64) -> u64 {
        match self {
            Self::Same(rise) => *rise,
            Self::ByResidue(rises) => rises[(heap % rises.len() as u64) as usize],
        }
    }
}

impl Cycle {
    /// The sequence that goes on by repeating the `period` cells before `end`, in its least form.
    pub fn repeating(
        cell: impl Fn(usize) -> u64,
        end: usize,
        mut period: usize,
        meter: &Meter,
    ) -> Result<Self> {
        // The least period divides every other.
        for (prime, times) in factorize(period as i64) {
            for _ in 0..times {
                let shorter = period / prime as usize;
                let (first, agrees) = (end - period + shorter, |n| cell(n) == cell(n - shorter));
                if agreeing_from(first..end, agrees, meter)? > first {
                    break;
                }
                period = shorter;
            }
        }
        Self::new(cell, end, period, Saltus::Same(0), meter)
    }

    /// The sequence that goes on as the last two periods before `end` suggest, unless its values
    /// would fall or outgrow 64 bits. The period is taken as it is.
    pub fn rising(cells: &Cells, end: usize, period: usize, meter: &Meter) -> Result<Option<Self>> {
        let Some(first) = end.checked_sub(2 * period) else { return Ok(None) };
        let mut lease = meter.lease(part::the_law);
        let mut rises = lease.filled(0, period as u64)?;
        for heap in first..first + period {
            meter.spend(8)?;
            let (low, high) = (cells.get(heap), cells.get(heap + period));
            let turns = u128::from((i64::MAX as u64 - heap as u64) / period as u64);
            let stays_a_value = || u128::from(low) + turns * u128::from(high - low) < GOAL.into();
            if high != low && !(low < high && is_value(high) && stays_a_value()) {
                return Ok(None);
            }
            rises[heap % period] = high - low;
        }
        let is_same = rises.iter().all(|&rise| rise == rises[0]);
        let saltus = if is_same { Saltus::Same(rises[0]) } else { Saltus::ByResidue(rises) };
        Self::new(|heap| cells.get(heap), end, period, saltus, meter).map(Some)
    }

    fn new(
        cell: impl Fn(usize) -> u64,
        end: usize,
        period: usize,
        saltus: Saltus,
        meter: &Meter,
    ) -> Result<Self> {
        let agrees = |heap: usize| match (cell(heap), saltus.of(heap as u64)) {
            (low, 0) => low == cell(heap + period),
            (low, rise) => is_value(low) && low.checked_add(rise) == Some(cell(heap + period)),
        };
        let preperiod = agreeing_from(0..end - period, agrees, meter)?;
        let mut column = Column::new(meter);
        column.reserve((preperiod + period) as u64)?;
        for heap in 0..preperiod + period {
            meter.spend(2)?;
            column.push(cell(heap))?;
        }
        Ok(Self { cells: column.cells, preperiod: preperiod as u64, period: period as u64, saltus })
    }

    /// How many cells it holds.
    pub fn len(&self) -> u64 {
        self.preperiod + self.period
    }

    pub fn is_level(&self) -> bool {
        self.saltus == Saltus::Same(0)
    }

    /// How much higher the heap one period after this one is, from the preperiod on.
    #[inline]
    pub fn rise(&self, heap: u64) -> u64 {
        self.saltus.of(heap)
    }

    #[inline]
    pub fn get(&self, heap: u64) -> u64 {
        if heap < self.len() {
            return self.cells.get(heap as usize);
        }
        let turns = (heap - self.preperiod) / self.period;
        self.cells.get((heap - turns * self.period) as usize) + turns * self.rise(heap)
    }

    /// What the repeating part would give for `heap` if it held from 0 on. It may be negative.
    pub fn extended(&self, heap: u64) -> i128 {
        let turns = self.preperiod.saturating_sub(heap).div_ceil(self.period);
        i128::from(self.get(heap + turns * self.period))
            - i128::from(turns) * i128::from(self.rise(heap))
    }

    /// The heaps of the preperiod that differ from the repeating part, if there are at most `most`.
    pub fn exceptions(&self, most: usize) -> Option<Vec<u64>> {
        at_most(most, (0..self.preperiod).filter(|&n| self.extended(n) != self.get(n).into()))
    }
}

pub(super) fn at_most(most: usize, heaps: impl Iterator<Item = u64>) -> Option<Vec<u64>> {
    Some(heaps.take(most + 1).collect::<Vec<_>>()).filter(|heaps| heaps.len() <= most)
}
