//! A game's law, or what was tried in vain.

use std::io::{self, Write};

use sprague::{Game, Measure, Pattern, Status};

use super::words::{joined, table_up_to};
use crate::diagnostic::harmless;
use crate::output::{CAUTION, Output, STRONG};

pub fn write(
    out: &mut Output,
    game: &Game,
    pattern: &Pattern,
    asked: Option<Measure>,
) -> io::Result<()> {
    let Some(formula) = &pattern.formula else { return write_no_law(out, game, pattern, asked) };
    writeln!(out, "{}\n", out.paint(STRONG, harmless(formula)))?;
    if let (Some(preperiod), Some(period)) = (pattern.preperiod, pattern.period) {
        let saltus = match pattern.saltus {
            Some(0) => String::new(),
            Some(saltus) => format!(", saltus {saltus}"),
            None => ", and a saltus for each residue".to_owned(),
        };
        writeln!(out, "Preperiod {preperiod}, period {period}{saltus}.")?;
    }
    if game.has_valid() {
        writeln!(out, "It speaks only of valid states.")?;
    }
    if pattern.of == Measure::Outcome {
        let limit = if game.is_misere() { "one heap in misère play" } else { "one heap" };
        writeln!(out, "This tells who wins {limit}. Outcomes of several heaps do not add up.")?;
    }
    let reach = pattern.checked_up_to.map(|last| table_up_to(game, last));
    match (pattern.status, &pattern.reason, reach) {
        (Status::Proved, Some(reason), None) => writeln!(out, "Proved: {reason}."),
        (Status::Proved, Some(reason), Some(reach)) => {
            writeln!(out, "Proved: {reason}, from {reach}.")
        }
        (.., reach) => {
            let reach = reach.unwrap_or_default();
            let warning = format!(
                "Not proved: it was checked for {reach} and at places beyond, and may fail elsewhere."
            );
            writeln!(out, "{}", out.paint(CAUTION, warning))
        }
    }
}

fn write_no_law(
    out: &mut Output,
    game: &Game,
    pattern: &Pattern,
    asked: Option<Measure>,
) -> io::Result<()> {
    let verdict = out.paint(STRONG, "No law was found");
    let Some(last) = pattern.checked_up_to else {
        let why = pattern.reason.as_deref().unwrap_or("no table could be computed");
        writeln!(out, "{verdict}: {}.", harmless(why))?;
        return write_clues(out, pattern);
    };
    writeln!(out, "{verdict} for {}.", table_up_to(game, last))?;
    if let Some(doubt) = &pattern.reason {
        writeln!(out, "{}.", harmless(doubt))?;
    }
    write_clues(out, pattern)?;
    let measures = match asked {
        _ if game.is_misere() => "outcomes",
        Some(Measure::Grundy) => "Grundy values",
        _ => "Grundy values and for outcomes",
    };
    writeln!(out, "\nTried, for {measures}:")?;
    pattern.tried.iter().try_for_each(|family| writeln!(out, "  {family}"))?;
    writeln!(out, "\n--up-to computes further, and `sprague table --plot` draws the values.")
}

/// What a person needs to look for a law by hand.
fn write_clues(out: &mut Output, pattern: &Pattern) -> io::Result<()> {
    if pattern.first_lost.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nFirst lost: {}.", joined(&pattern.first_lost, ", "))?;
    if let Some(miss) = &pattern.nearest_miss {
        writeln!(out, "Nearest miss: lost when `{}`.", harmless(&miss.lost))?;
        let (right, states, wrong) = (miss.right, miss.states, joined(&miss.fails_at, ", "));
        writeln!(out, "It is right at {right} of {states} states, and first wrong at {wrong}.")?;
    }
    writeln!(out, "`sprague prove GAME --lost CONDITION` tests a law of your own.")
}
