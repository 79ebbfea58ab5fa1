//! A table as CSV. Field names are identifiers, so a spreadsheet takes none of them for a formula.

use std::io::{self, Write};

use itoa::{Buffer, Integer};

use crate::measure::Measure;
use crate::report::{Outcome, Table};

impl Table {
    /// Writes CSV: a grid for two fields, and otherwise a line for each heap. A table that was
    /// asked for its lost states has a line for each of those.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        match self.measure() {
            _ if self.lists_lost => write_lost(out, self),
            Measure::Genus => write_genera(out, self),
            _ => write_values(out, self),
        }
    }
}

fn write_lost(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "{}", table.fields().join(","))?;
    for state in table.lost().into_iter().flatten() {
        for (left, &field) in (0..state.fields().len()).rev().zip(state.fields()) {
            write_number(out, field, if left == 0 { b'\n' } else { b',' })?;
        }
    }
    Ok(())
}

fn write_genera(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "{},genus,tame", table.fields().join(","))?;
    for index in 0..table.values().len() {
        table.state(index).fields().iter().try_for_each(|&n| write_number(out, n, b','))?;
        match table.genus(index) {
            Some(genus) => writeln!(out, "{genus},{}", genus.is_tame)?,
            None => writeln!(out, ",")?,
        }
    }
    Ok(())
}

fn write_values(out: &mut impl Write, table: &Table) -> io::Result<()> {
    if let [down, across] = table.fields() {
        write!(out, "{down}\\{across}")?;
        return write_grid(out, table);
    }
    table.fields().iter().try_for_each(|name| write!(out, "{name},"))?;
    writeln!(out, "{}", column_name(table.measure()))?;
    for (index, value) in table.values().enumerate() {
        if table.fields().len() == 1 {
            write_number(out, table.sizes().start() + index as u64, b',')?;
        } else {
            table.state(index).fields().iter().try_for_each(|&n| write_number(out, n, b','))?;
        }
        write_value(out, table, index, value)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

fn write_grid(out: &mut impl Write, table: &Table) -> io::Result<()> {
    let mut values = table.values().enumerate();
    let side = table.side(1).min(values.len() as u64) as usize;
    table.ranges()[1].clone().take(side).try_for_each(|size| write!(out, ",{size}"))?;
    for size in table.sizes().take(values.len().div_ceil(side.max(1))) {
        write!(out, "\n{size}")?;
        for (index, value) in values.by_ref().take(side) {
            out.write_all(b",")?;
            write_value(out, table, index, value)?;
        }
    }
    out.write_all(b"\n")
}

fn column_name(measure: Measure) -> &'static str {
    match measure {
        Measure::Grundy => "grundy",
        Measure::Outcome => "outcome",
        Measure::Length => "length",
        Measure::Genus => "genus",
    }
}

#[inline]
fn write_value(
    out: &mut impl Write,
    table: &Table,
    index: usize,
    value: Option<u64>,
) -> io::Result<()> {
    match (table.measure(), value) {
        (Measure::Outcome, None) if table.is_drawn(index) => {
            out.write_all(Outcome::Drawn.name().as_bytes())
        }
        (_, None) => Ok(()),
        (Measure::Outcome, Some(0)) => out.write_all(Outcome::Lost.name().as_bytes()),
        (Measure::Outcome, Some(_)) => out.write_all(Outcome::Won.name().as_bytes()),
        (_, Some(value)) => out.write_all(Buffer::new().format(value).as_bytes()),
    }
}

#[inline]
fn write_number(out: &mut impl Write, number: impl Integer, end: u8) -> io::Result<()> {
    out.write_all(Buffer::new().format(number).as_bytes())?;
    out.write_all(&[end])
}
