//! A solved position: the verdict, the moves, and the values behind them.

use std::io::{self, Write};

use sprague::{Basis, Game, Outcome, Solution, SolveOptions, State};

use super::LINE_WIDTH;
use super::words::{counted, instruction, joined, write_law_of};
use crate::output::{Output, STRONG};

/// Heaps that do not fit side by side get a line each, up to this many.
const MOST_LINES: usize = 12;
const MOST_ITEMS: usize = 20;

pub fn write(
    out: &mut Output,
    game: &Game,
    solution: &Solution,
    options: &SolveOptions,
) -> io::Result<()> {
    let verdict = match solution.outcome() {
        Outcome::Drawn => out.paint(STRONG, "The game is a draw"),
        decided => out.paint(STRONG, format!("The {} player wins", decided.name())),
    };
    let play = if game.is_misere() { " in misère play" } else { "" };
    writeln!(out, "{verdict}{play}{}.", reason(solution))?;
    if let Some(stall) = &solution.stall {
        let aim = if solution.length.is_some() { "last longest" } else { "play on" };
        writeln!(out, "To {aim}, {}.", instruction(stall, solution.heap_count))?;
    }
    if let Some(length @ 1..) = solution.length {
        let moves = counted(length, "move");
        writeln!(out, "The game lasts {moves} if the winner hurries and the loser stalls.")?;
    }
    if options.all {
        write_all_moves(out, solution)?;
    }
    if solution.heaps.iter().any(|heap| heap.grundy.is_some()) {
        write_values(out, game, solution)?;
    }
    write_law_of(out, game, &solution.basis, solution.formula.as_deref())
}

/// What follows the winner's name.
fn reason(solution: &Solution) -> String {
    match (solution.outcome(), solution.moves.as_deref()) {
        (Outcome::Drawn, Some([best, ..])) => {
            format!(": to keep it, {}", instruction(best, solution.heap_count))
        }
        (Outcome::Won, Some([best, ..])) => {
            format!(": {}", instruction(best, solution.heap_count))
        }
        (Outcome::Lost, _) if solution.stall.is_some() => ": every move loses".to_owned(),
        _ if matches!(solution.basis, Basis::Guessed { .. }) => String::new(),
        // After a limit, a missing move may only be one that was not reached.
        (_, Some(_)) if solution.limit.is_none() => ": the first player has no move".to_owned(),
        _ => String::new(),
    }
}

fn write_all_moves(out: &mut Output, solution: &Solution) -> io::Result<()> {
    let moves = solution.moves.as_deref().unwrap_or_default();
    let kind = if solution.outcome() == Outcome::Drawn { "drawing move" } else { "winning move" };
    let count = counted(moves.len() as u64, kind);
    match (moves.len(), &solution.limit) {
        (0, _) => return Ok(()),
        (1, None) => return writeln!(out, "It is the only {kind}."),
        (_, None) => writeln!(out, "\n{count}, best first:")?,
        (_, Some(_)) => writeln!(out, "\n{count} found before the limit:")?,
    }
    moves.iter().try_for_each(|step| writeln!(out, "  {}", instruction(step, solution.heap_count)))
}

/// The heaps with their values, side by side if they fit.
fn write_values(out: &mut Output, game: &Game, solution: &Solution) -> io::Result<()> {
    let is_size = solution.heaps.iter().all(|heap| matches!(heap.state, State::Size(_)));
    let grundy = if game.is_misere() { "normal-play Grundy" } else { "Grundy" };
    let mut records =
        vec![["heap", if is_size { "size" } else { "state" }, grundy].map(String::from)];
    records.extend(solution.heaps.iter().zip(1usize..).map(|(heap, number)| {
        let value = heap.grundy.map_or("?".to_owned(), |value| value.to_string());
        [number.to_string(), brief(&heap.state, heap.tuple_memory), value]
    }));
    let nim_sum = solution.grundy.filter(|_| solution.heap_count > 1);
    let nim_sum = nim_sum.map(|sum| out.paint(STRONG, format!("nim-sum {sum}")));

    let mut lines = across(&records);
    if solution.heap_count == solution.heaps.len() && lines[0].len() <= LINE_WIDTH {
        lines[2].extend(nim_sum.map(|sum| format!("    {sum}")));
    } else {
        records.truncate(1 + MOST_LINES);
        lines = down(&records);
        let hidden = (solution.heap_count + 1 - records.len()) as u64;
        lines.extend((hidden > 0).then(|| format!("… and {}", counted(hidden, "more heap"))));
        lines.extend(nim_sum);
    }
    writeln!(out, "\n  {}", lines.join("\n  "))
}

/// A long tuple is cut short, so that its value stays in sight.
fn brief(state: &State, memory: usize) -> String {
    let (items, rest) = state.fields().split_at(state.fields().len() - memory);
    let Some((first, [_, ..])) = items.split_at_checked(MOST_ITEMS) else {
        return state.written(memory).to_string();
    };
    let items = format!("({}, …)", joined(first, ", "));
    if rest.is_empty() { items } else { format!("({items}, {})", joined(rest, ", ")) }
}

/// A column for each record. The first holds the labels.
fn across(records: &[[String; 3]]) -> Vec<String> {
    let line = |row: usize| {
        let cells = records.iter().enumerate().map(|(column, record)| {
            let (cell, width) = (&record[row], record.iter().map(String::len).max().unwrap_or(0));
            if column == 0 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        joined(cells, "  ")
    };
    (0..3).map(line).collect()
}

/// A line for each record.
fn down(records: &[[String; 3]]) -> Vec<String> {
    let width = |column: usize| {
        records.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0)
    };
    let line = |record: &[String; 3]| {
        joined((0..3).map(|column| format!("{:>1$}", record[column], width(column))), "  ")
    };
    records.iter().map(line).collect()
}
