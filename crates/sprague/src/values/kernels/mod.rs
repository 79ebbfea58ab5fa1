//! Table algorithms for the rules that have a shape, one file or folder for each.

mod coins;
mod divisors;
mod fractions;
mod planes;
mod rays;
mod settle;
mod splitting;
mod subtraction;
mod tally;
#[cfg(test)]
mod tests;
mod value_set;
mod windows;

use super::{Column, Grid};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::Rule;
use crate::shape::Shape;
pub(crate) use splitting::Sparseness;

pub(crate) trait Kernel {
    /// Adds cells to `column`, which has room for them, until it holds all of `grid`.
    ///
    /// After an error the column is right as far as it goes, and a later call goes on from there.
    /// With one field, a later call may also name a longer grid. The first call may find cells
    /// there already, from a checkpoint.
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()>;

    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// A game, and the measure that is wanted of it.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub rule: &'a Rule,
    pub shape: &'a Shape,
    pub measure: Measure,
    pub meter: &'a Meter,
}

type Recognise = for<'a> fn(Task<'a>) -> Option<Box<dyn Kernel + 'a>>;

/// The first kernel that takes a task gets it.
const KERNELS: &[Recognise] = &[
    windows::recognise,
    subtraction::recognise,
    divisors::recognise,
    rays::recognise,
    splitting::recognise,
    coins::recognise,
    fractions::recognise,
];

pub(super) fn kernel_for(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    task.rule.valid.is_none().then_some(())?;
    KERNELS.iter().find_map(|recognise| recognise(task))
}
