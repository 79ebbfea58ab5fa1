//! A table in five numbers.

use std::io::{self, Write};

use serde::Serialize;
use sprague::{Error, Measure, Summary, Table};

use super::words::{joined, write_law};
use crate::output::Output;

const KEYS: [&str; 5] = ["last", "max", "max_at", "zeros", "sum"];

pub fn write_text(out: &mut Output, table: &Table) -> io::Result<()> {
    for (key, value) in KEYS.iter().zip(values(&table.summary())) {
        writeln!(out, "{key:6}  {}", value.as_deref().unwrap_or("none"))?;
    }
    if table.measure() == Measure::Outcome {
        writeln!(out, "\nA heap counts 1 if the player to move wins, and 0 otherwise.")?;
    }
    if table.limit().is_some() {
        writeln!(out, "\nThis covers only the first {} heaps.", table.values().len())?;
    }
    write_law(out, table.basis(), table.formula())
}

pub fn write_csv(out: &mut Output, table: &Table) -> io::Result<()> {
    let cells = values(&table.summary()).map(|value| match value {
        Some(state) if state.contains(',') => format!("\"{state}\""),
        other => other.unwrap_or_default(),
    });
    writeln!(out, "{}\n{}", KEYS.join(","), joined(cells, ","))
}

pub fn write_json(out: &mut Output, table: &Table) -> io::Result<()> {
    #[derive(Serialize)]
    struct Keys<'t> {
        #[serde(flatten)]
        summary: Summary,
        /// How many heaps a table that was cut short holds.
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<&'t Error>,
    }
    let limit = table.limit();
    out.json(&Keys { summary: table.summary(), count: limit.map(|_| table.values().len()), limit })
}

/// In the order of [`KEYS`].
fn values(summary: &Summary) -> [Option<String>; 5] {
    [
        summary.last.map(|last| last.to_string()),
        summary.max.map(|max| max.to_string()),
        summary.max_at.as_ref().map(ToString::to_string),
        Some(summary.zeros.to_string()),
        Some(summary.sum.to_string()),
    ]
}
