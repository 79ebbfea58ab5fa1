//! A game in progress: its heaps as rows of stones, and its moves as a numbered list.

use std::io::{self, Write};

use console::Alignment;
use sprague::{Game, Move, State};

use super::words::{counted, instruction, joined, padded};
use crate::output::Output;

const MOST_STONES: usize = 40;
const MOST_ROWS: usize = 40;

pub const HELP: &str = "\
\x20 2 3, take 3 from 2   take 3 stones from heap 2; with one heap, just 3
  2 -> 1 + 4           split heap 2 into these heaps
  1 -> (2, 3)          give heap 1 these fields
  5                    after a numbered list, its fifth move
  moves, moves 2       list the moves, or those of heap 2
  hint                 the best move
  why                  who wins from here, and the values behind that
  undo                 take your last move back
  quit                 leave the game
";

pub fn write_goal(out: &mut Output, game: &Game) -> io::Result<()> {
    let goal = match (game.has_goal(), game.is_misere()) {
        (true, _) => "Whoever reaches the goal wins, and whoever cannot move loses",
        (_, true) => "Whoever makes the last move loses",
        _ => "Whoever makes the last move wins",
    };
    let how = if needs_list(game) { "a move or its number" } else { "`take AMOUNT from HEAP`" };
    let endless = if game.has_draws() { " Play that never ends is a draw." } else { "" };
    writeln!(out, "{goal}.{endless}\nType {how}, or hint, why, undo, help or quit.")
}

/// Whether a heap and an amount may not tell which move is meant.
pub fn needs_list(game: &Game) -> bool {
    game.may_split() || game.given_fields().is_none_or(|fields| fields.len() > 1)
}

pub fn write(out: &mut Output, game: &Game, heaps: &[State]) -> io::Result<()> {
    let mut rows = Vec::new();
    for (number, heap) in (1..).zip(heaps) {
        let given =
            game.given_fields().map_or(heap.fields().len() - game.tuple_memory(), <[_]>::len);
        let (sizes, memory) = heap.fields().split_at(given);
        let whole = heap.written(game.tuple_memory());
        let note = if memory.is_empty() { String::new() } else { format!("  {whole}") };
        if sizes.is_empty() {
            rows.push([format!("heap {number}"), "()".into(), note.clone()]);
        }
        for (place, &size) in sizes.iter().enumerate() {
            let label = match game.given_fields() {
                Some([_]) => format!("heap {number}"),
                Some(names) => format!("heap {number}, {}", names[place]),
                None => format!("heap {number} [{place}]"),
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
        writeln!(out, "  … and {}", counted(hidden, "more row"))?;
    }
    writeln!(out)
}

/// In fives, so that they can be counted at a glance.
fn stones(size: i64) -> String {
    let drawn = size.min(MOST_STONES as i64) as usize;
    let fives = (0..drawn).step_by(5).map(|first| "●".repeat((drawn - first).min(5)));
    joined(fives, " ") + if size > drawn as i64 { " …" } else { "" }
}

pub fn write_moves(out: &mut Output, moves: &[Move], heap_count: usize) -> io::Result<()> {
    let width = moves.len().to_string().len();
    for (number, step) in (1..).zip(moves) {
        writeln!(out, "  {number:>width$}) {}", instruction(step, heap_count))?;
    }
    Ok(())
}
