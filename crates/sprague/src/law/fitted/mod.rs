//! Families of laws that are guessed from the first part of a table.

mod points;
mod row;

use std::sync::Arc;

use super::Law;
use super::sample::{Points, Row};
use crate::error::Result;
use crate::message::{Name, reason};
pub(super) use points::search::{Tally, fit as search};

/// Laws that agree with the whole sample, simplest first.
pub(super) type Guesses = Vec<Arc<dyn Law>>;

type RowFamily = (Name, fn(&Row) -> Result<Guesses>);
pub(super) type PointsFamily = (Name, fn(&Points) -> Result<Guesses>);

/// For one given field. The name says what was tried when nothing fits.
#[rustfmt::skip]
pub(super) const ROW_FAMILIES: &[RowFamily] = &[
    (reason::any_period, super::periodic::fit_period),
    (reason::finitely_many, super::periodic::fit_finite),
    (reason::digit_recursion, row::digits::fit),
    (reason::root_recursion, row::root::fit),
    (reason::features, row::features::fit),
    (reason::sequences, row::sequence::fit),
];

/// For several fields, memory fields and tuples.
#[rustfmt::skip]
pub(super) const POINTS_FAMILIES: &[PointsFamily] = &[
    (reason::field_condition, points::condition::fit),
    (reason::field_formula, points::formula::fit),
    (reason::repeating_table, points::grid::fit),
    (reason::feature_table, points::pair::fit),
];
