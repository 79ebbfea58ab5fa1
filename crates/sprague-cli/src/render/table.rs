//! A table for people: rows of ten for one field, a grid for two, and a list for more.

use std::io::{self, Write};

use console::Alignment;
use itoa::Buffer;
use sprague::{Game, Measure, Table};

use super::LINE_WIDTH;
use super::words::{joined, measured, padded, write_law};
use crate::output::{LOSS, Output, STRONG};

pub fn write(out: &mut Output, game: &Game, table: &Table) -> io::Result<()> {
    if table.values().len() == 0 {
        return Ok(());
    }
    write_title(out, game, table)?;
    match table.fields() {
        [field] => write_rows(out, table, field)?,
        [down, across] => write_grid(out, table, &format!("{down}↓ {across}→"))?,
        _ => write_list(out, table)?,
    }
    if table.values().filter(Option::is_none).count() > table.draws() {
        writeln!(out, "\nA dash marks a heap that {}.", without_value(game))?;
    }
    write_law(out, table.basis(), table.formula())
}

fn without_value(game: &Game) -> &'static str {
    match (game.has_valid(), game.has_goal()) {
        (false, _) => "the goal leaves without a value",
        (true, false) => "is not valid",
        (true, true) => "is not valid, or that the goal leaves without a value",
    }
}

fn write_title(out: &mut Output, game: &Game, table: &Table) -> io::Result<()> {
    let title = measured(table.measure());
    let legend = match table.measure() {
        Measure::Outcome if game.has_draws() => " (W: the player to move wins, L: loses, D: draws)",
        Measure::Length if game.has_draws() => {
            " (moves left if the winner hurries and the loser stalls; D: a draw)"
        }
        Measure::Outcome => " (W: the player to move wins, L: loses)",
        Measure::Length => " (moves left if the winner hurries and the loser stalls)",
        _ => "",
    };
    let play = if game.is_misere() { " in misère play" } else { "" };
    writeln!(out, "{}{play}{legend}\n", out.paint(STRONG, title))
}

/// One field, with as many heaps to a row as make their sizes easy to read off.
fn write_rows(out: &mut Output, table: &Table, field: &str) -> io::Result<()> {
    let (first, last) = table.sizes().into_inner();
    let label_width = digits(last).max(field.chars().count());
    let cells = Cells::new(out, table, "+9".len());
    let fits = |&count: &u64| label_width + 4 + count as usize * cells.width <= LINE_WIDTH;
    let per_row = [10, 5].into_iter().find(fits).unwrap_or(2);
    write_header(out, field, label_width, &cells, (0..per_row).map(|step| format!("+{step}")))?;

    let mut values = table.values().enumerate();
    let mut size = first;
    while values.len() > 0 {
        let skipped = size % per_row;
        write_label(out, size - skipped, label_width)?;
        write_padded(out, "", skipped as usize * cells.width)?;
        cells.write_line(out, values.by_ref().take((per_row - skipped) as usize))?;
        size += per_row - skipped;
    }
    Ok(())
}

fn write_grid(out: &mut Output, table: &Table, corner: &str) -> io::Result<()> {
    let (first, last) = table.ranges()[1].clone().into_inner();
    let label_width = digits(*table.sizes().end()).max(corner.chars().count());
    let cells = Cells::new(out, table, digits(last));
    let side = ((last - first) as usize + 1).min(table.values().len());
    write_header(
        out,
        corner,
        label_width,
        &cells,
        (first..=last).take(side).map(|n| n.to_string()),
    )?;

    let mut values = table.values().enumerate();
    for size in table.sizes().take(values.len().div_ceil(side)) {
        write_label(out, size, label_width)?;
        cells.write_line(out, values.by_ref().take(side))?;
    }
    Ok(())
}

fn write_list(out: &mut Output, table: &Table) -> io::Result<()> {
    let names = table.fields().iter().map(|name| name.chars().count());
    let sizes = table.ranges().iter().map(|sizes| digits(*sizes.end()));
    let width = names.chain(sizes).fold(0, usize::max) + 2;
    let cells = Cells::new(out, table, "value".len());
    let names = joined(table.fields().iter().map(|name| padded(name, width, Alignment::Right)), "");
    let label_width = names.chars().count().saturating_sub(2);
    write_header(out, names.trim_start(), label_width, &cells, ["value".to_owned()].into_iter())?;

    for (index, value) in table.values().enumerate() {
        for &field in table.state(index).fields() {
            write_padded(out, Buffer::new().format(field), width)?;
        }
        out.write_all(" │".as_bytes())?;
        cells.write_line(out, [(index, value)].into_iter())?;
    }
    Ok(())
}

fn write_header(
    out: &mut Output,
    corner: &str,
    label_width: usize,
    cells: &Cells,
    headings: impl Iterator<Item = String>,
) -> io::Result<()> {
    write_padded(out, "", 2 + label_width - corner.chars().count())?;
    write!(out, "{corner} │")?;
    let mut length = 0;
    for heading in headings {
        write_padded(out, &heading, cells.width)?;
        length += cells.width;
    }
    writeln!(out, "\n  {}┼{}", "─".repeat(label_width + 1), "─".repeat(length))
}

fn write_label(out: &mut Output, size: u64, width: usize) -> io::Result<()> {
    write_padded(out, Buffer::new().format(size), width + 2)?;
    out.write_all(" │".as_bytes())
}

#[inline]
fn write_padded(out: &mut Output, text: &str, width: usize) -> io::Result<()> {
    (text.len()..width).try_for_each(|_| out.write_all(b" "))?;
    out.write_all(text.as_bytes())
}

fn digits(number: u64) -> usize {
    Buffer::new().format(number).len()
}

/// How the values of one table are written.
struct Cells<'t> {
    table: &'t Table,
    /// With the space before each.
    width: usize,
    are_outcomes: bool,
    /// The cell of value 0, which stands out on a terminal.
    zero: String,
}

impl<'t> Cells<'t> {
    fn new(out: &Output, table: &'t Table, heading_width: usize) -> Self {
        let width = 1 + digits(table.summary().max.unwrap_or(0)).max(heading_width);
        let are_outcomes = table.measure() == Measure::Outcome;
        let zero = out.paint(LOSS, format!("{:>width$}", if are_outcomes { "L" } else { "0" }));
        Self { table, width, are_outcomes, zero }
    }

    fn write_line(
        &self,
        out: &mut Output,
        values: impl Iterator<Item = (usize, Option<u64>)>,
    ) -> io::Result<()> {
        for (index, value) in values {
            match value {
                None if self.table.is_drawn(index) => write_padded(out, "D", self.width),
                None => write_padded(out, "-", self.width),
                Some(0) => out.write_all(self.zero.as_bytes()),
                Some(_) if self.are_outcomes => write_padded(out, "W", self.width),
                Some(value) => write_padded(out, Buffer::new().format(value), self.width),
            }?;
        }
        out.write_all(b"\n")
    }
}
