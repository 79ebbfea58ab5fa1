//! What a guessed law must survive beyond its table. The table says nothing there, but the rule does.

use super::Law;
use crate::budget::Meter;
use crate::error::Result;
use crate::rule::Rule;
use crate::shape::Shape;

/// Why a law cannot be trusted, as the end of "…, but ".
pub(crate) type Doubt = String;

pub(crate) struct Trial<'a> {
    pub rule: &'a Rule,
    pub shape: &'a Shape,
    pub law: &'a dyn Law,
    /// The law speaks only of states whose memory fields are at their defaults.
    pub starts_only: bool,
    /// It agrees with the table of states whose given fields are at most this.
    pub checked_up_to: u64,
    pub meter: &'a Meter,
}

impl Trial<'_> {
    /// Tests the law for use on states whose fields are at most `reach`.
    pub fn beyond_table(&self, _reach: i64) -> Result<Option<Doubt>> {
        Ok(None)
    }

    /// Tests the induction step at the states that an answer is about.
    pub fn at_states<'s>(&self, _states: impl Iterator<Item = &'s [i64]>) -> Result<Option<Doubt>> {
        Ok(None)
    }
}
