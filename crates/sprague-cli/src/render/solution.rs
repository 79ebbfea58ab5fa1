//! A solved position: the verdict, the moves, and the values behind them.

use std::io::{self, Write};

use sprague::{Basis, Game, Outcome, Solution, SolveOptions, State};

use super::LINE_WIDTH;
use super::words::{counted, instruction, joined, write_law_of};
use crate::output::{Output, STRONG};
use crate::say;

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
        Outcome::Won => say::first_wins(),
        Outcome::Lost => say::second_wins(),
        Outcome::Drawn => say::is_a_draw(),
    };
    let play = if game.is_misere() { say::in_misere_play() } else { String::new() };
    let reason = reason(solution).map(|reason| format!(": {reason}")).unwrap_or_default();
    writeln!(out, "{}{play}{reason}.", out.paint(STRONG, verdict))?;
    if let Some(stall) = &solution.stall {
        let aim = if solution.length.is_some() { say::to_last_longest } else { say::to_play_on };
        writeln!(out, "{}", aim(instruction(stall, solution.heap_count)))?;
    }
    if let Some(length @ 1..) = solution.length {
        writeln!(out, "{}", say::game_lasts(counted(length, &say::a_move())))?;
    }
    if options.all {
        write_all_moves(out, solution)?;
    }
    write_values(out, game, solution)?;
    write_law_of(out, game, solution)
}

/// What follows the winner's name.
fn reason(solution: &Solution) -> Option<String> {
    let show = |step| instruction(step, solution.heap_count);
    match (solution.outcome(), solution.moves.as_deref()) {
        (Outcome::Drawn, Some([best, ..])) => Some(say::to_keep_it(show(best))),
        (Outcome::Won, Some([best, ..])) => Some(show(best)),
        (Outcome::Lost, _) if solution.stall.is_some() => Some(say::every_move_loses()),
        _ if matches!(solution.basis, Basis::Guessed { .. }) => None,
        // After a limit, a missing move may only be one that was not reached.
        (_, Some(_)) if solution.limit.is_none() => Some(say::first_has_no_move()),
        _ => None,
    }
}

fn write_all_moves(out: &mut Output, solution: &Solution) -> io::Result<()> {
    let moves = solution.moves.as_deref().unwrap_or_default();
    let kind = if solution.outcome() == Outcome::Drawn {
        say::drawing_move()
    } else {
        say::winning_move()
    };
    let count = counted(moves.len() as u64, &kind);
    match (moves.len(), &solution.limit) {
        (0, _) => return Ok(()),
        (1, None) => return writeln!(out, "{}", say::only_move(kind)),
        (_, None) => writeln!(out, "\n{}", say::best_first(count))?,
        (_, Some(_)) => writeln!(out, "\n{}", say::found_before_limit(count))?,
    }
    moves.iter().try_for_each(|step| writeln!(out, "  {}", instruction(step, solution.heap_count)))
}

/// The labels, then each listed heap's number, state and value.
pub(super) fn records(game: &Game, solution: &Solution) -> Vec<[String; 3]> {
    let is_size = solution.heaps.iter().all(|heap| matches!(heap.state, State::Size(_)));
    let grundy = if game.is_misere() { say::normal_grundy() } else { "Grundy".to_owned() };
    let mut records = vec![[say::heap(), if is_size { say::size() } else { say::state() }, grundy]];
    records.extend(solution.heaps.iter().zip(1usize..).map(|(heap, number)| {
        let value = heap.grundy.map_or("?".to_owned(), |value| value.to_string());
        [number.to_string(), brief(&heap.state, heap.tuple_memory), value]
    }));
    records
}

/// The heaps with their values, if they have any, side by side if they fit.
pub(super) fn write_values(out: &mut Output, game: &Game, solution: &Solution) -> io::Result<()> {
    if solution.heaps.iter().all(|heap| heap.grundy.is_none()) {
        return Ok(());
    }
    let mut records = records(game, solution);
    let nim_sum = solution.grundy.filter(|_| solution.heap_count > 1);
    let nim_sum = nim_sum.map(|sum| out.paint(STRONG, format!("{} {sum}", say::nim_sum())));

    let mut lines = across(&records);
    if solution.heap_count == solution.heaps.len() && lines[0].chars().count() <= LINE_WIDTH {
        lines[2].extend(nim_sum.map(|sum| format!("    {sum}")));
    } else {
        records.truncate(1 + MOST_LINES);
        lines = down(&records);
        let hidden = (solution.heap_count + 1 - records.len()) as u64;
        lines.extend((hidden > 0).then(|| say::and_more(counted(hidden, &say::more_heap()))));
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
            let (cell, width) =
                (&record[row], record.iter().map(|it| it.chars().count()).max().unwrap_or(0));
            if column == 0 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        joined(cells, "  ")
    };
    (0..3).map(line).collect()
}

/// A line for each record.
pub(super) fn down(records: &[[String; 3]]) -> Vec<String> {
    let width = |column: usize| {
        records.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0)
    };
    let line = |record: &[String; 3]| {
        joined((0..3).map(|column| format!("{:>1$}", record[column], width(column))), "  ")
    };
    records.iter().map(line).collect()
}
