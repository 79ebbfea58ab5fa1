//! A game in progress: its heaps as rows of stones, and its moves as a numbered list.

use std::io::{self, Write};

use console::Alignment;
use sprague::api::shared::constants;
use sprague::{BuiltIn, Game, Move, State};

use super::words::{counted, instruction, joined, padded, without_memory};
use crate::diagnostic::harmless;
use crate::locale::local;
use crate::output::Output;
use crate::say;

const MOST_STONES: usize = 40;
const MOST_ROWS: usize = 40;
const MOST_CONSTANTS: usize = 8;
const LONGEST_LINE: usize = 200;

/// The rule, who wins, and what to type.
pub fn write_rule(out: &mut Output, game: &Game) -> io::Result<()> {
    match BuiltIn::all().iter().find(|known| known.text() == game.text()) {
        Some(known) => writeln!(out, "{}", local(known, known.description()))?,
        None => {
            writeln!(out, "{}", say::the_rule())?;
            let lines = game.text().lines().map(str::trim).filter(|line| !line.is_empty());
            for line in at_most(MOST_ROWS, lines.map(harmless)) {
                writeln!(out, "  {}", console::truncate_str(&line, LONGEST_LINE, "…"))?;
            }
        }
    }
    let constants = at_most(MOST_CONSTANTS, constants(game));
    if !constants.is_empty() {
        writeln!(out, "{}", say::here(constants.join(", ")))?;
    }
    let goal = match (game.has_goal(), game.is_misere()) {
        (true, _) => say::goal_wins(),
        (_, true) => say::last_move_loses(),
        _ => say::last_move_wins(),
    };
    let how = if needs_list(game) { say::move_or_number() } else { say::amount_from_heap() };
    let endless = if game.has_draws() { say::endless_play() } else { String::new() };
    writeln!(out, "{goal}{endless}\n{}", say::what_to_type(how))
}

/// The first items, and an ellipsis if there are more.
fn at_most(most: usize, mut items: impl Iterator<Item = String>) -> Vec<String> {
    let mut first = Vec::from_iter(items.by_ref().take(most));
    first.extend(items.next().map(|_| "…".to_owned()));
    first
}

/// Whether a heap and an amount may not tell which move is meant.
pub fn needs_list(game: &Game) -> bool {
    game.may_split() || game.given_fields().is_none_or(|fields| fields.len() > 1)
}

pub fn write(out: &mut Output, game: &Game, heaps: &[State]) -> io::Result<()> {
    let mut rows = Vec::new();
    for (number, heap) in (1..).zip(heaps) {
        let name = format!("{} {number}", say::heap());
        let given =
            game.given_fields().map_or(heap.fields().len() - game.tuple_memory(), <[_]>::len);
        let (sizes, memory) = heap.fields().split_at(given);
        let whole = heap.written(game.tuple_memory());
        let note = if memory.is_empty() { String::new() } else { format!("  {whole}") };
        if sizes.is_empty() {
            rows.push([name.clone(), "()".into(), note.clone()]);
        }
        for (place, &size) in sizes.iter().enumerate() {
            let label = match game.given_fields() {
                Some([_]) => name.clone(),
                Some(names) => format!("{name}, {}", names[place]),
                None => format!("{name} [{place}]"),
            };
            rows.push([
                label,
                size.to_string(),
                stones(size) + if place == 0 { &note } else { "" },
            ]);
        }
    }
    let hidden = rows.split_off(rows.len().min(MOST_ROWS)).len() as u64;
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let [labels, sizes] = [0, 1].map(|column| width(column).unwrap_or(0));
    writeln!(out)?;
    for [label, size, stones] in &rows {
        let label = padded(label, labels, Alignment::Left);
        writeln!(out, "{}", format!("  {label}  {size:>sizes$}  {stones}").trim_end())?;
    }
    if hidden > 0 {
        writeln!(out, "  {}", say::and_more(counted(hidden, &say::more_row())))?;
    }
    writeln!(out)
}

/// In fives, so that they can be counted at a glance.
fn stones(size: i64) -> String {
    let drawn = size.min(MOST_STONES as i64) as usize;
    let fives = (0..drawn).step_by(5).map(|first| "●".repeat((drawn - first).min(5)));
    joined(fives, " ") + if size > drawn as i64 { " …" } else { "" }
}

/// Memory fields are shown only where nothing else tells two moves apart.
pub fn write_moves(
    out: &mut Output,
    game: &Game,
    moves: &[Move],
    heap_count: usize,
) -> io::Result<()> {
    let width = moves.len().to_string().len();
    let plain = Vec::from_iter(moves.iter().map(|step| without_memory(game, step)));
    for ((number, whole), step) in (1..).zip(moves).zip(&plain) {
        let is_plain = plain.iter().filter(|other| *other == step).count() == 1;
        writeln!(
            out,
            "  {number:>width$}) {}",
            instruction(if is_plain { step } else { whole }, heap_count)
        )?;
    }
    Ok(())
}
