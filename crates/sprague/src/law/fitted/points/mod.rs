//! Laws for several fields, memory fields and tuples.
//!
//! The families are `condition`, `formula`, `grid` and `pair`. Each builds `term`s from the
//! `features` of a state within a `region` of the sample, and gives a `model`.

mod atoms;
pub(super) mod condition;
#[cfg(test)]
mod contest_rules;
mod expression;
mod features;
pub(super) mod formula;
pub(super) mod grid;
mod model;
pub(super) mod pair;
mod region;
mod span;
mod term;
#[cfg(test)]
mod tests;
mod wording;
