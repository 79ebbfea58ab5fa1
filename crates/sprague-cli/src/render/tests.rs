//! The summary of a package: its tests, its subtasks, and the mistakes that it catches.

use std::io::{self, Write};
use std::path::Path;

use sprague::{Mistake, Package, Subtask, WrongSolution};

use super::words::{counted, joined, write_law};
use crate::diagnostic::harmless;
use crate::output::{CAUTION, Output, STRONG};

/// A list of tests shows this many numbers or ranges.
const MOST_RANGES: usize = 5;

pub fn write(out: &mut Output, package: &Package, folder: &Path) -> io::Result<()> {
    let wrote = out.paint(STRONG, format!("Wrote {}", counted(package.tests as u64, "test")));
    let (folder, cases) = (harmless(&folder.to_string_lossy()), counted(package.cases, "case"));
    let share = 100.0 * package.lost as f64 / package.cases.max(1) as f64;
    writeln!(out, "{wrote} to {folder}: {cases}, {} lost ({share:.0}%).", package.lost)?;
    if package.subtasks.iter().any(|subtask| !subtask.bounds.is_empty()) {
        write_subtasks(out, &package.subtasks)?;
    }
    write_mistakes(out, &package.mistakes)?;
    write_wrong(out, &package.wrong)?;
    write_law(out, &package.basis, None)
}

fn write_subtasks(out: &mut Output, subtasks: &[Subtask]) -> io::Result<()> {
    writeln!(out, "\n  subtask  points  tests  bounds")?;
    for (Subtask { points, bounds, tests, .. }, number) in subtasks.iter().zip(1..) {
        let bounds = if bounds.is_empty() { "full".to_owned() } else { harmless(bounds) };
        writeln!(out, "  {number:>7}  {points:>6}  {tests:>5}  {bounds}")?;
    }
    Ok(())
}

fn write_mistakes(out: &mut Output, mistakes: &[Mistake]) -> io::Result<()> {
    let widths = mistakes.iter().map(|mistake| mistake.description.chars().count());
    let Some(width) = widths.max() else { return Ok(()) };
    writeln!(out, "\n  {:<width$}  caught by tests", "mistake")?;
    for mistake in mistakes {
        let tests = match (mistake.caught_by.is_empty(), mistake.is_possible) {
            (false, _) => ranges(&mistake.caught_by),
            (true, true) => out.paint(CAUTION, "none: not caught"),
            (true, false) => "none: no case was found where it is wrong".to_owned(),
        };
        writeln!(out, "  {:<width$}  {tests}", mistake.description)?;
    }
    Ok(())
}

fn write_wrong(out: &mut Output, solutions: &[WrongSolution]) -> io::Result<()> {
    const TITLE: &str = "wrong solution";
    let widths = solutions.iter().map(|solution| harmless(&solution.name).chars().count());
    let Some(width) = widths.max().map(|width| width.max(TITLE.len())) else { return Ok(()) };
    writeln!(out, "\n  {TITLE:<width$}  caught by tests")?;
    for solution in solutions {
        let tests = match &solution.caught_by[..] {
            [] => out.paint(CAUTION, "none: not caught"),
            tests => ranges(tests),
        };
        writeln!(out, "  {:<width$}  {tests}", harmless(&solution.name))?;
    }
    Ok(())
}

/// Rising numbers, as in `1, 4-7 and 3 more`.
fn ranges(numbers: &[usize]) -> String {
    let mut runs = numbers.chunk_by(|a, b| a + 1 == *b);
    let shown = runs.by_ref().take(MOST_RANGES).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let shown = joined(shown, ", ");
    match runs.flatten().count() {
        0 => shown,
        hidden => format!("{shown} and {hidden} more"),
    }
}
