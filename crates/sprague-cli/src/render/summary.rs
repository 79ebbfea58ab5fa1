//! A table in a few numbers.

use std::io::{self, Write};

use serde::Serialize;
use sprague::{Error, Measure, Summary, Table};

use super::words::{joined, write_law};
use crate::output::Output;

pub fn write_text(out: &mut Output, table: &Table) -> io::Result<()> {
    let entries = entries(&table.summary());
    let width = entries.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
    for (key, value) in entries {
        writeln!(out, "{key:width$}  {}", value.as_deref().unwrap_or("none"))?;
    }
    if table.measure() == Measure::Outcome {
        writeln!(out, "\nA heap counts 1 if the player to move wins, and 0 otherwise.")?;
    }
    if let draws @ 1.. = table.draws() {
        writeln!(out, "\nDrawn heaps have no value, and are left out: {draws}.")?;
    }
    if table.limit().is_some() {
        writeln!(out, "\nThis covers only the first {} heaps.", table.values().len())?;
    }
    write_law(out, table.basis(), table.formula())
}

pub fn write_csv(out: &mut Output, table: &Table) -> io::Result<()> {
    let (keys, values): (Vec<_>, Vec<_>) = entries(&table.summary()).into_iter().unzip();
    let cells = values.into_iter().map(|value| match value {
        Some(state) if state.contains(',') => format!("\"{state}\""),
        other => other.unwrap_or_default(),
    });
    writeln!(out, "{}\n{}", keys.join(","), joined(cells, ","))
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

fn entries(summary: &Summary) -> Vec<(&'static str, Option<String>)> {
    let text = |number: Option<u64>| number.map(|number| number.to_string());
    let mut entries = vec![
        ("last", text(summary.last)),
        ("max", text(summary.max)),
        ("max_at", summary.max_at.as_ref().map(ToString::to_string)),
        ("zeros", text(Some(summary.zeros))),
        ("sum", Some(summary.sum.to_string())),
    ];
    if let Some(rare) = summary.rare {
        entries.extend([("rare", text(Some(rare.count))), ("last_rare", text(rare.last))]);
    }
    entries
}
