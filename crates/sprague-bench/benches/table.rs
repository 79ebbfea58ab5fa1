//! Markdown tables, printed a row at a time as the figures come in.

use crate::measure::Cost;

/// Starts a table whose first column names the rows and whose others hold figures.
pub fn header(columns: &[&str]) {
    println!("| {} |\n| --- |{}", columns.join(" | "), " ---: |".repeat(columns.len() - 1));
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

pub fn end() {
    println!();
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

pub fn memory(cost: &Cost) -> String {
    format!("{:.0} MB", cost.megabytes)
}

/// The CPU time of `cost`, and how many times faster than `baseline` that is.
pub fn speedup(cost: &Cost, baseline: &Cost) -> String {
    format!("{} ({:.1}×)", time(cost.cpu), baseline.cpu / cost.cpu)
}
