//! A game's law, or what was tried in vain.

use std::io::{self, Write};

use sprague::{Game, Measure, Pattern, Status};

use super::words::{joined, table_up_to};
use crate::diagnostic::harmless;
use crate::locale::local;
use crate::output::{CAUTION, Output, STRONG};
use crate::say;

pub fn write(
    out: &mut Output,
    game: &Game,
    pattern: &Pattern,
    asked: Option<Measure>,
) -> io::Result<()> {
    let Some(formula) = &pattern.formula else { return write_no_law(out, game, pattern, asked) };
    writeln!(out, "{}\n", out.paint(STRONG, harmless(&local(pattern, formula))))?;
    if let (Some(preperiod), Some(period)) = (pattern.preperiod, pattern.period) {
        let saltus = match pattern.saltus {
            Some(0) => String::new(),
            Some(saltus) => say::saltus(saltus),
            None => say::saltus_by_residue(),
        };
        writeln!(out, "{}{saltus}.", say::period(preperiod, period))?;
    }
    if game.has_valid() {
        writeln!(out, "{}", say::only_valid_states())?;
    }
    if pattern.of == Measure::Outcome {
        let play = if game.is_misere() { say::in_misere_play() } else { String::new() };
        writeln!(out, "{}", say::only_one_heap(play))?;
    }
    let reach = pattern.checked_up_to.map(|last| table_up_to(game, last));
    let reason = pattern.reason.as_ref().map(|reason| local(pattern, reason));
    let basis = match (pattern.status, reason, reach) {
        (Status::Proved, Some(reason), None) => say::proved(reason),
        (Status::Proved, Some(reason), Some(reach)) => say::proved_from(reason, reach),
        (.., reach) => out.paint(CAUTION, say::only_checked(reach.unwrap_or_default())),
    };
    writeln!(out, "{basis}")
}

fn write_no_law(
    out: &mut Output,
    game: &Game,
    pattern: &Pattern,
    asked: Option<Measure>,
) -> io::Result<()> {
    let verdict = out.paint(STRONG, say::no_law());
    let doubt = pattern.reason.as_ref().map(|doubt| harmless(&local(pattern, doubt)));
    let Some(last) = pattern.checked_up_to else {
        writeln!(out, "{verdict}: {}.", doubt.unwrap_or_else(say::no_table))?;
        return write_clues(out, pattern);
    };
    writeln!(out, "{}", say::for_table(verdict, table_up_to(game, last)))?;
    if let Some(doubt) = doubt {
        writeln!(out, "{doubt}.")?;
    }
    write_clues(out, pattern)?;
    let heading = match asked {
        _ if game.is_misere() => say::tried_outcomes(),
        Some(Measure::Grundy) => say::tried_values(),
        _ => say::tried_both(),
    };
    writeln!(out, "\n{heading}")?;
    pattern.tried.iter().try_for_each(|family| writeln!(out, "  {}", local(pattern, family)))?;
    writeln!(out, "\n{}", say::look_further())
}

/// What a person needs to look for a law by hand.
fn write_clues(out: &mut Output, pattern: &Pattern) -> io::Result<()> {
    if pattern.first_lost.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}", say::first_lost(joined(&pattern.first_lost, ", ")))?;
    if let Some(miss) = &pattern.nearest_miss {
        writeln!(out, "{}", say::nearest_miss(harmless(&miss.lost)))?;
        let (right, states, wrong) = (miss.right, miss.states, joined(&miss.fails_at, ", "));
        writeln!(out, "{}", say::right_at(right, states, wrong))?;
    }
    writeln!(out, "{}", say::try_your_own())
}
