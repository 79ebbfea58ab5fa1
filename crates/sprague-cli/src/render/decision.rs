//! What became of a claim.

use std::io::{self, Write};

use sprague::{Decision, DecisionStatus, Game};

use super::words::table_up_to;
use crate::diagnostic::harmless;
use crate::output::{CAUTION, LOSS, Output, STRONG};

pub fn write(out: &mut Output, game: &Game, decision: &Decision) -> io::Result<()> {
    let (style, verdict) = match decision.status {
        DecisionStatus::Proved => (STRONG, "Proved"),
        DecisionStatus::Refuted => (LOSS, "Refuted"),
        DecisionStatus::Checked => (CAUTION, "Checked, not proved"),
        _ => (CAUTION, "Unknown"),
    };
    writeln!(out, "{}: {}.", out.paint(style, verdict), harmless(&decision.reason))?;
    match (decision.status, decision.checked_up_to.map(|last| table_up_to(game, last))) {
        (DecisionStatus::Checked, Some(reach)) => {
            writeln!(out, "It holds for {reach} and at places beyond, and may fail elsewhere.")
        }
        (_, Some(reach)) => writeln!(out, "It holds for {reach}."),
        _ => Ok(()),
    }
}
