//! Laws for several fields, memory fields and tuples.
//!
//! The families are `condition`, `formula`, `grid` and `pair`. Each builds `term`s from the
//! `features` of a state within a `region` of the sample, and gives a `model`. The `search` builds
//! any term from such features, for one field too.

mod atoms;
pub(super) mod condition;
#[cfg(test)]
mod contest_rules;
mod expression;
mod features;
pub(super) mod formula;
pub(super) mod grid;
mod magnitude;
mod model;
pub(super) mod pair;
mod region;
pub(super) mod search;
mod span;
mod term;
#[cfg(test)]
mod tests;
mod wording;
