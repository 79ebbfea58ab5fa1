//! Values without computing. Each family of laws is one file behind [`Law`].

mod divisors;
mod half;
mod line;
mod range;

pub(crate) use line::Line;

use std::fmt::Debug;
use std::sync::Arc;

use crate::basis::Basis;
use crate::budget::Meter;
use crate::error::Result;
use crate::shape::Shape;

/// A formula for the Grundy value of every heap.
pub(crate) trait Law: Debug + Send + Sync {
    fn basis(&self) -> Basis;

    /// As a person would write it.
    fn formula(&self) -> String;

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64>;

    /// How many options at the start of `line` surely do not have the value `target`. This is
    /// how a move is found among 10^18 options.
    fn skip(&self, _line: &Line, _target: u64) -> u64 {
        0
    }

    /// Whether no move splits a heap, and every heap of value 0 that has a move has one to the
    /// value 1. Misère sums are then played as in Nim.
    fn is_nim_like(&self) -> bool {
        false
    }

    /// The heap and the amount of the largest winning move in normal play, where the law has a
    /// faster way to it than trying each heap's options.
    fn largest_take(
        &self,
        _heaps: &[i64],
        _nim_sum: u64,
        _meter: &Meter,
    ) -> Result<Option<(usize, i64)>> {
        Ok(None)
    }
}

/// The law that a theorem gives for this shape.
pub(crate) fn theorem_for(shape: &Shape) -> Option<Arc<dyn Law>> {
    let families = [range::recognise, half::recognise, divisors::recognise];
    families.into_iter().find_map(|recognise| recognise(shape))
}
