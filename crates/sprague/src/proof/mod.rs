//! Proofs by automata. A law is true if play ends and its induction step holds at every state:
//!
//! - outcomes: a state is lost exactly when no move leads to a lost one, and in misère play it has a move;
//! - values: no option has the state's value, and each lesser value is some option's.
//!
//! Where the rule and the law are automata, so is the set of states that break the step, and the
//! law is true exactly when that set is empty. A proof speaks of whole numbers of any size.

mod arena;
mod certificate;
mod claim;
mod ending;
mod guide;
mod likeness;
mod prover;
mod step;
#[cfg(test)]
mod tests;
mod theorem;
mod translate;
mod window;
mod witness;

pub(crate) use arena::Arena;
pub(crate) use certificate::Certificate;
pub(crate) use claim::Statement;
pub(crate) use guide::{Guide, Order, Source};
pub(crate) use likeness::Likeness;
pub(crate) use prover::{Prover, Verdict};
pub(crate) use theorem::Theorem;
pub(crate) use witness::Flaw;

use crate::error::{Error, ErrorKind, Result};

/// Whether an error only says that automata cannot do this, where something else may.
fn is_beyond(error: &Error) -> bool {
    error.is_limit() && error.kind() != ErrorKind::TimeLimit
}

/// Turns such an error into `None`.
pub(crate) fn unless_beyond<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if is_beyond(&error) => Ok(None),
        other => other.map(Some),
    }
}
