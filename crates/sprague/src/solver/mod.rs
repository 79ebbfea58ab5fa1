//! Picks the cheapest sound source of values, adds the heaps up, and finds and orders moves.

mod appraisal;
mod candidate;
mod finder;
mod heaps;
mod nim_sum;
mod options;
mod solve;
mod table;
mod whole;

pub use options::{Prefer, SolveOptions, TableOptions};
pub(crate) use solve::solve;
pub(crate) use table::table;

use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{self, Law};
use crate::report::Measure;
use crate::rule::Rule;
use crate::shape::Shape;
use crate::values::HeapValues;

/// A rule, with what can be said of it before any position is given.
#[derive(Debug)]
pub(crate) struct Study {
    pub rule: Rule,
    pub shape: Shape,
    pub theorem: Option<Arc<dyn Law>>,
}

impl Study {
    pub fn of(rule: Rule, meter: &Meter) -> Result<Self> {
        let shape = Shape::of(&rule, meter)?;
        Ok(Self { theorem: law::theorem_for(&shape), rule, shape })
    }

    fn values<'a>(&'a self, measure: Measure, meter: &'a Meter) -> Box<HeapValues<'a>> {
        Box::new(HeapValues::new(&self.rule, &self.shape, measure, meter))
    }

    /// The law of Grundy values, if it also settles this game's way of playing.
    fn usable_law(&self) -> Option<&dyn Law> {
        self.theorem.as_deref().filter(|law| !self.rule.misere || law.is_nim_like())
    }
}
