//! `take divisors(n)`.
//!
//! Let n have a trailing zeros. Taking a divisor with b < a of them leaves b, and taking one with
//! a of them leaves more than a, or nothing. So the options have every value up to a but not a + 1.

mod best_take;

use std::sync::Arc;

use best_take::largest_winning_take;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Proof};
use crate::message::{Message, formula, reason};
use crate::rule::Rule;
use crate::shape::{DivisorMoves, Shape};
use crate::term::Names;

#[derive(Debug)]
struct TakeDivisor;

pub(super) fn recognise(_: &Rule, shape: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    let any_divisor = DivisorMoves { takes: true, allows_one: true, allows_whole: true };
    (*shape == Shape::Divisors(any_divisor)).then(|| Arc::new(TakeDivisor) as _)
}

impl Law for TakeDivisor {
    fn kind(&self) -> &'static str {
        "formula"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::divisors())
    }

    fn wording(&self) -> Message {
        formula::divisors()
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(if state[0] == 0 { 0 } else { u64::from(state[0].trailing_zeros()) + 1 })
    }

    /// Only the empty heap has the value 0.
    fn is_nim_like(&self) -> bool {
        true
    }

    fn largest_take(
        &self,
        heaps: &[i64],
        nim_sum: u64,
        meter: &Meter,
    ) -> Result<Option<(usize, i64)>> {
        largest_winning_take(heaps, nim_sum, meter)
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        Some(format!("0 if {0} == 0 else trailing_zeros({0}) + 1", names.heap()))
    }
}
