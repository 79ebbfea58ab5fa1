//! What a quotient tells the solver.

use std::sync::Arc;

use super::{Monoid, Quotient};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::law::{Known, Law, Line, Proof, repeating_outcomes};
use crate::message::{Message, formula, reason, say};
use crate::values::UNKNOWN;

impl Monoid for &Quotient {
    fn of_heap(&mut self, state: &[i64]) -> Result<u64> {
        let beyond = || Error::fixed_limit(say::beyond_quotient());
        self.phi(state[0] as u64).map(u64::from).ok_or_else(beyond)
    }

    fn multiply(&self, a: u64, b: u64) -> u64 {
        Quotient::multiply(self, a as u32, b as u32).into()
    }

    fn is_lost(&self, value: u64) -> bool {
        Quotient::is_lost(self, value as u32)
    }
}

fn proof(quotient: &Quotient) -> Proof {
    let reason = reason::plambeck_siegel();
    Proof { reason, checked_up_to: Some(quotient.heaps()) }
}

/// The outcomes of single heaps, from a complete quotient.
pub(crate) fn outcome_law(quotient: &Quotient, meter: &Meter) -> Result<Option<Known>> {
    let Some((preperiod, period)) = quotient.period() else { return Ok(None) };
    let outcome =
        |heap: usize| quotient.phi(heap as u64).map_or(UNKNOWN, |x| (!quotient.is_lost(x)).into());
    repeating_outcomes(
        outcome,
        (preperiod + period) as usize,
        period as usize,
        proof(quotient),
        meter,
    )
}

/// A complete quotient as a law that leads the way to moves. It gives no values.
pub(crate) fn quotient_law(quotient: &Quotient) -> Option<Known> {
    let (preperiod, period) = quotient.period()?;
    Known::proved(Arc::new(Repeating {
        preperiod,
        period,
        order: quotient.order(),
        proof: proof(quotient),
    }))
}

#[derive(Debug)]
struct Repeating {
    preperiod: u64,
    period: u64,
    order: usize,
    proof: Proof,
}

impl Law for Repeating {
    fn kind(&self) -> &'static str {
        "quotient"
    }

    fn proof(&self) -> Option<Proof> {
        Some(self.proof.clone())
    }

    fn wording(&self) -> Message {
        let Self { order, period, preperiod, .. } = self;
        formula::quotient(order, period, preperiod)
    }

    fn expression(&self, _: &mut crate::term::Names) -> Option<String> {
        None
    }

    fn value(&self, _: &[i64], _: &Meter) -> Result<u64> {
        Ok(UNKNOWN)
    }

    /// After a whole period of misses with every changing part past the preperiod, options repeat
    /// until some part falls back into it.
    fn skip(&self, line: &Line, _: u64) -> u64 {
        let mut skipped = Line::ALL;
        for (part, step) in line.words.chunks(3).zip(line.step.chunks(3)) {
            let (&[_, 1, heap], &[0, 0, step]) = (part, step) else { return 0 };
            let margin = i128::from(heap) - i128::from(self.preperiod);
            match step {
                0 => {}
                _ if line.missed < self.period
                    || margin < i128::from(step.max(0)) * i128::from(self.period) =>
                {
                    return 0;
                }
                1.. => {}
                _ => skipped = skipped.min(margin as u64 / step.unsigned_abs() + 1),
            }
        }
        if line.missed == 0 { 0 } else { skipped }
    }
}
