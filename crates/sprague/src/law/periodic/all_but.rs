//! Subtraction games that allow every amount above some m.
//!
//! Let A(a) hold the values of the heaps 1 to a − 1, and 0 if a large heap may be taken whole. Then
//! g(a + m) is the mex of A(a) and of fixed places among the m heaps from a on. Suppose that those m
//! values come again p later, higher by s, and that A(a + p) is 0..s − 1 together with A(a) + s. Then
//! g(a + m + p) = g(a + m) + s, and both conditions hold for a + 1. So the period holds for ever.
//!
//! Outcomes are simpler: every heap more than m above a lost one is won.

use super::cycle::Cycle;
use super::search::Repeat;
use crate::error::Result;
use crate::law::Proof;
use crate::law::sample::Row;
use crate::measure::Measure;
use crate::message::{part, reason};

#[derive(Clone, Copy, Debug)]
pub(super) struct AllBut {
    /// All larger amounts are treated alike.
    pub largest_special: usize,
    /// Whether they may take the whole heap.
    pub takes_whole: bool,
}

impl AllBut {
    pub fn prove(self, row: &Row) -> Result<Option<(Cycle, Proof)>> {
        match row.subject.measure {
            Measure::Outcome => self.prove_outcomes(row),
            _ => self.prove_values(row),
        }
    }

    fn prove_outcomes(self, row: &Row) -> Result<Option<(Cycle, Proof)>> {
        let meter = row.subject.meter;
        meter.spend(row.len as u64)?;
        let lost = (usize::from(!self.takes_whole)..row.len).find(|&heap| row.get(heap) == 0);
        let won_from = lost.map(|lost| lost + self.largest_special + 1);
        let Some(won_from) = won_from.filter(|&heap| heap < row.len) else { return Ok(None) };
        let reason = reason::move_to_first_lost();
        let cycle = Cycle::repeating(|heap| row.get(heap), won_from + 1, 1, meter)?;
        Ok(Some((cycle, Proof { reason, checked_up_to: Some(won_from as u64) })))
    }

    fn prove_values(self, row: &Row) -> Result<Option<(Cycle, Proof)>> {
        let (meter, reach) = (row.subject.meter, self.largest_special);
        let repeat = Repeat::at_end(row.len, reach.max(row.len / 2));
        let Some(period) = repeat.in_differences(row.cells, meter)? else { return Ok(None) };
        let Some(cycle) = Cycle::rising(row.cells, row.len, period, meter)? else {
            return Ok(None);
        };
        let first = cycle.preperiod.max(1) as usize;
        let delays = std::iter::successors(Some(0), |delay| Some(2 * delay + 1));
        let starts = delays.map(|delay| first + delay);
        for start in starts.take_while(|start| start + period + reach <= row.len) {
            if self.values_shift(row, start, period, cycle.rise(0) as usize)? {
                let reason = reason::all_but_window();
                let checked_up_to = Some((start + period + reach - 1) as u64);
                return Ok(Some((cycle, Proof { reason, checked_up_to })));
            }
        }
        Ok(None)
    }

    /// Whether A(start + period) is 0..saltus − 1 together with A(start) + saltus.
    fn values_shift(self, row: &Row, start: usize, period: usize, saltus: usize) -> Result<bool> {
        const FOUND: u8 = 1;
        const EXPECTED: u8 = 2;
        let meter = row.subject.meter;
        meter.spend(4 * (start + period) as u64)?;
        // A value is at most the number of options, and so at most its heap.
        let mut lease = meter.lease(part::the_proof);
        let mut marks = lease.filled(0, (start + period + saltus) as u64)?;
        marks[..saltus].fill(EXPECTED);
        for heap in usize::from(!self.takes_whole)..start + period {
            let value = row.get(heap) as usize;
            marks[value] |= FOUND;
            if heap < start {
                marks[value + saltus] |= EXPECTED;
            }
        }
        Ok(marks.iter().all(|&mark| mark != FOUND && mark != EXPECTED))
    }
}
