//! Tables that repeat, with or without a saltus, and the theorems that make a finite check enough.

use std::sync::Arc;

use super::Law;
use super::sample::{Row, Subject};
use crate::error::Result;

/// Whether some theorem would prove a period of this rule, given a long enough table.
pub(super) fn may_prove(_subject: Subject) -> bool {
    false
}

/// A law with a proof, from the whole table. For a rule with memory it covers every state that
/// play can reach.
pub(super) fn prove(_row: &Row) -> Result<Option<Arc<dyn Law>>> {
    Ok(None)
}
