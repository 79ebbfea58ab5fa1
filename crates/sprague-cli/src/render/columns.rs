//! Grundy values in binary, with the columns that make the nim-sum.

use std::io::{self, Write};

use sprague::{Game, Outcome, Solution};

use super::solution::{down, records, write_values};
use super::words::{counted, joined};
use crate::output::{Output, STRONG};
use crate::say;

/// Up to so many digits stand apart, so that each column is easy to follow.
const MOST_SPACED: usize = 16;

/// Without a nim-sum that decides the game, it writes only the values that there are.
pub fn write(out: &mut Output, game: &Game, solution: &Solution) -> io::Result<()> {
    let Some((values, sum)) = nim_sum(game, solution) else {
        return write_values(out, game, solution);
    };
    let width = values.iter().fold(sum | 1, |all, value| all | value).ilog2() as usize + 1;
    let gap = if width <= MOST_SPACED { " " } else { "" };
    let binary = |value: &u64| joined(format!("{value:0width$b}").chars(), gap);
    let mut rows = records(game, solution);
    rows.push([say::nim_sum(), String::new(), sum.to_string()]);
    rows.push(Default::default());
    let marks = binary(&sum).replace('0', " ").replace('1', "^");
    let digits = values.iter().chain([&sum]).map(binary);
    let digits = [say::binary()].into_iter().chain(digits).chain([marks]);
    let lines = down(&rows).into_iter().zip(digits).map(|(row, bits)| format!("{row}  {bits}"));
    let mut lines = Vec::from_iter(lines.map(|line| line.trim_end().to_owned()));
    lines.retain(|line| !line.is_empty());
    lines[1 + values.len()] = out.paint(STRONG, &lines[1 + values.len()]);
    if let hidden @ 1.. = solution.heap_count - values.len() {
        lines.insert(1 + values.len(), say::and_more(counted(hidden as u64, &say::more_heap())));
    }
    writeln!(out, "\n  {}\n", lines.join("\n  "))?;
    match sum {
        _ if game.is_misere() => writeln!(out, "{}", say::misere_columns()),
        0 => writeln!(out, "{}\n{}", say::like_nim(), say::even_columns()),
        _ => writeln!(out, "{}\n{}", say::like_nim(), say::odd_columns()),
    }
}

/// The values of the listed heaps, and the nim-sum of all heaps.
fn nim_sum(game: &Game, solution: &Solution) -> Option<(Vec<u64>, u64)> {
    let values: Vec<u64> = solution.heaps.iter().map(|heap| heap.grundy).collect::<Option<_>>()?;
    let sum = match game.is_misere() && values.len() == solution.heap_count {
        true => values.iter().fold(0, |sum, value| sum ^ value),
        false => solution.grundy.filter(|_| solution.outcome() != Outcome::Drawn)?,
    };
    Some((values, sum))
}
