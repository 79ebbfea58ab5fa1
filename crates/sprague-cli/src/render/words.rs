//! Phrases that several reports share.

use std::fmt::Display;
use std::io::{self, Write};

use console::Alignment;
use sprague::{Basis, Game, Measure, Move, Solution, State};

use crate::diagnostic::harmless;
use crate::locale::{is_vietnamese, local};
use crate::output::{CAUTION, Output};
use crate::say;

/// `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 || is_vietnamese() { "" } else { "s" })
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
            say::proved(harmless(local(basis, reason).trim_end_matches('.')))
        }
        Basis::Checked { checked_up_to, .. } => {
            say::rests_on_checked(say::heaps_up_to(checked_up_to))
        }
        Basis::Guessed { guessed_from, .. } => say::only_guessed(guessed_from),
        other => format!("Basis: {}.", other.name()),
    }
}

/// A table of tuples has smaller items the longer they are.
pub fn table_up_to(game: &Game, last: u64) -> String {
    match game.given_fields() {
        Some(_) => say::heaps_up_to(last),
        None => say::tuples_up_to(last),
    }
}

/// The closing lines of a report that rests on a law. What was computed needs no remark.
pub fn write_law(out: &mut Output, how: &Basis, formula: Option<&str>) -> io::Result<()> {
    write_basis(out, how, basis(how), formula)
}

/// The same for a position of `game`, whose heaps may be tuples.
pub fn write_law_of(out: &mut Output, game: &Game, solution: &Solution) -> io::Result<()> {
    let sentence = match solution.basis {
        Basis::Checked { checked_up_to, .. } => {
            say::rests_on_checked(table_up_to(game, checked_up_to))
        }
        _ => basis(&solution.basis),
    };
    let formula = solution.formula.as_ref().map(|formula| local(solution, formula));
    write_basis(out, &solution.basis, sentence, formula.as_deref())
}

fn write_basis(
    out: &mut Output,
    how: &Basis,
    sentence: String,
    formula: Option<&str>,
) -> io::Result<()> {
    let formula = formula.map(|formula| say::law(harmless(formula)));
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
    let heap =
        if heap_count == 1 { say::the_heap() } else { format!("{} {}", say::heap(), step.heap) };
    let (from, to) = (step.from.written(step.tuple_memory), parts(step));
    let splits = step.to.len() > 1 || step.times.is_some();
    let action = match (&step.from, step.take, splits) {
        (State::Fields(_), ..) if step.to.is_empty() => return say::remove(heap, from),
        (State::Fields(_), _, true) => return say::split_into(heap, from, to),
        (State::Fields(_), _, false) => return say::move_to(heap, from, to),
        (_, Some(take @ 1..), false) => say::take(take, heap),
        (_, Some(take @ 1..), true) => say::take_and_split(take, heap),
        (_, Some(take @ ..0), false) => say::add(take.unsigned_abs(), heap),
        (_, Some(0), true) => say::split(heap),
        _ => say::replace(heap),
    };
    format!("{action} ({from} → {to})")
}

/// The move as a player sees it, in the given fields alone.
pub fn without_memory(game: &Game, step: &Move) -> Move {
    let given = |state: &State| match (state.fields(), game.given_fields()) {
        (fields, Some([_])) => State::Size(fields[0]),
        (fields, Some(names)) => State::Fields(fields[..names.len()].to_vec()),
        (fields, None) => State::Fields(fields[..fields.len() - step.tuple_memory].to_vec()),
    };
    let mut plain = step.clone();
    (plain.from, plain.tuple_memory) = (given(&step.from), 0);
    plain.to = step.to.iter().map(given).collect();
    if let (State::Size(size), None) = (&plain.from, step.take) {
        plain.take =
            plain.to.iter().try_fold(*size, |left, part| left.checked_sub(part.fields()[0]));
    }
    plain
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
        (part, _) => say::heaps_of(times, part),
    };
    joined(runs.into_iter().map(show), " + ")
}
