//! Families of laws that are guessed from the first part of a table.

mod points;
mod row;

use std::sync::Arc;

use super::Law;
use super::sample::{Points, Row};
use crate::error::Result;
pub(super) use points::search::{Tally, fit as search};

/// Laws that agree with the whole sample, simplest first.
pub(super) type Guesses = Vec<Arc<dyn Law>>;

type RowFamily = (&'static str, fn(&Row) -> Result<Guesses>);
pub(super) type PointsFamily = (&'static str, fn(&Points) -> Result<Guesses>);

/// For one given field. The name says what was tried when nothing fits.
#[rustfmt::skip]
pub(super) const ROW_FAMILIES: &[RowFamily] = &[
    ("a period, with or without a saltus", super::periodic::fit_period),
    ("finitely many lost heaps", super::periodic::fit_finite),
    ("recursion on digits", row::digits::fit),
    ("recursion on the square root", row::root::fit),
    ("features of n", row::features::fit),
    ("sequences of heaps", row::sequence::fit),
];

/// For several fields, memory fields and tuples.
#[rustfmt::skip]
pub(super) const POINTS_FAMILIES: &[PointsFamily] = &[
    ("a condition on the fields", points::condition::fit),
    ("a formula in the fields", points::formula::fit),
    ("a table that repeats", points::grid::fit),
    ("a table over two features", points::pair::fit),
];
