//! Phrases that several reports share.

use std::fmt::Display;
use std::io::{self, Write};

use console::Alignment;
use sprague::{Basis, Game, Measure, Move, State};

use crate::diagnostic::harmless;
use crate::output::{CAUTION, Output};

/// `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `text` in a column of `width`, which `format!` limits to 65,535.
pub fn padded(text: &str, width: usize, side: Alignment) -> String {
    console::pad_str(text, width, side, None).into_owned()
}

/// What a table holds, as its title.
pub fn measured(measure: Measure) -> &'static str {
    match measure {
        Measure::Outcome => "Outcomes",
        Measure::Length => "Lengths",
        _ => "Grundy values",
    }
}

/// How a result is known, as a sentence.
pub fn basis(basis: &Basis) -> String {
    match basis {
        Basis::Proved { reason, .. } => {
            format!("Proved: {}.", harmless(reason.trim_end_matches('.')))
        }
        Basis::Checked { checked_up_to, .. } => not_proved(&format!("heaps up to {checked_up_to}")),
        Basis::Guessed { guessed_from, .. } => format!(
            "Only a guess: this pattern fits the {guessed_from} smallest starts, and nothing else supports it."
        ),
        other => format!("Basis: {}.", other.name()),
    }
}

/// A table of tuples has smaller items the longer they are.
pub fn table_up_to(game: &Game, last: u64) -> String {
    match game.given_fields() {
        Some(_) => format!("heaps up to {last}"),
        None => format!("pairs of items up to {last}, and longer tuples of smaller ones"),
    }
}

fn not_proved(table: &str) -> String {
    format!(
        "Not proved: this rests on a pattern that was checked for {table}, and may fail beyond."
    )
}

/// The closing lines of a report that rests on a law. What was computed needs no remark.
pub fn write_law(out: &mut Output, how: &Basis, formula: Option<&str>) -> io::Result<()> {
    write_basis(out, how, basis(how), formula)
}

/// The same for a position of `game`, whose heaps may be tuples.
pub fn write_law_of(
    out: &mut Output,
    game: &Game,
    how: &Basis,
    formula: Option<&str>,
) -> io::Result<()> {
    let sentence = match how {
        Basis::Checked { checked_up_to, .. } => not_proved(&table_up_to(game, *checked_up_to)),
        _ => basis(how),
    };
    write_basis(out, how, sentence, formula)
}

fn write_basis(
    out: &mut Output,
    how: &Basis,
    sentence: String,
    formula: Option<&str>,
) -> io::Result<()> {
    let formula = formula.map(|formula| format!("Law: {}", harmless(formula)));
    let how = match how {
        Basis::Computed => None,
        Basis::Proved { .. } => Some(sentence),
        _ => Some(out.paint(CAUTION, sentence)),
    };
    let lines = joined(formula.into_iter().chain(how), "\n");
    if lines.is_empty() { Ok(()) } else { writeln!(out, "\n{lines}") }
}

/// A move as an instruction: `take 2 from heap 2 (2 → 0)`.
pub fn instruction(step: &Move, heap_count: usize) -> String {
    let heap = if heap_count == 1 { "the heap".to_owned() } else { format!("heap {}", step.heap) };
    let (from, to) = (step.from.written(step.tuple_memory), parts(step));
    let splits = step.to.len() > 1 || step.times.is_some();
    let action = match (&step.from, step.take, splits) {
        (State::Fields(_), ..) if step.to.is_empty() => return format!("remove {heap}, {from}"),
        (State::Fields(_), _, true) => return format!("split {heap} from {from} into {to}"),
        (State::Fields(_), _, false) => return format!("move {heap} from {from} to {to}"),
        (_, Some(take @ 1..), false) => format!("take {take} from {heap}"),
        (_, Some(take @ 1..), true) => format!("take {take} from {heap} and split the rest"),
        (_, Some(take @ ..0), false) => format!("add {} to {heap}", take.unsigned_abs()),
        (_, Some(0), true) => format!("split {heap}"),
        _ => format!("replace {heap}"),
    };
    format!("{action} ({from} → {to})")
}

/// What a move leaves: `2 + 5`, or `1 + 40 heaps of 3` where there are many.
fn parts(step: &Move) -> String {
    const SPELLED_OUT: u64 = 4;
    let runs: Vec<(&State, u64)> = match &step.times {
        Some(times) => step.to.iter().zip(times.iter().copied()).collect(),
        None => step.to.chunk_by(PartialEq::eq).map(|run| (&run[0], run.len() as u64)).collect(),
    };
    let show = |(part, times): (&State, u64)| match (part.written(step.tuple_memory), times) {
        (part, ..=SPELLED_OUT) => joined((0..times).map(|_| &part), " + "),
        (part, _) => format!("{times} heaps of {part}"),
    };
    joined(runs.into_iter().map(show), " + ")
}
