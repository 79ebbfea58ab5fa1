//! Misère sums, where Grundy values do not add up: tame heaps, genus and quotients.

mod by_quotient;
mod genus;
mod presentation;
pub(crate) mod quotient;
mod relations;
mod tame;

pub(crate) use by_quotient::{outcome_law, quotient_law};
pub(crate) use genus::{Genera, GenusValues};
pub use presentation::QuotientOptions;
pub(crate) use presentation::{Presentation, quotient_report};
pub(crate) use quotient::{Quotient, QuotientSearch};
pub(crate) use tame::TameHeaps;

use crate::error::Result;

/// Values of heaps that multiply to the value of their sum. The empty sum has the value 0.
pub(crate) trait Monoid {
    fn of_heap(&mut self, state: &[i64]) -> Result<u64>;

    fn multiply(&self, a: u64, b: u64) -> u64;

    fn is_lost(&self, value: u64) -> bool;

    /// The value of a sum with `times` more copies of `state`.
    fn with_heaps(&mut self, mut sum: u64, state: &[i64], mut times: i64) -> Result<u64> {
        let mut power = self.of_heap(state)?;
        while times > 0 {
            sum = if times % 2 == 1 { self.multiply(sum, power) } else { sum };
            (power, times) = (self.multiply(power, power), times / 2);
        }
        Ok(sum)
    }
}
