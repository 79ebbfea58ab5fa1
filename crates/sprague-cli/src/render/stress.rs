//! The result of a stress test: the input that fails, both answers, and why the engine's is right.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use sprague::{Basis, Counterexample, Game, SolveOptions, Stress, Verdict};

use super::words::{basis, counted, joined};
use super::{LINE_WIDTH, solution};
use crate::diagnostic::harmless;
use crate::output::{CAUTION, LOSS, Output, STRONG};

const MOST_LINES: usize = 12;

/// `saved` is the file that holds the failing input, if there is one.
pub fn write(
    out: &mut Output,
    game: &Game,
    stress: &Stress,
    timeout: Duration,
    saved: Option<&Path>,
) -> io::Result<()> {
    let Some(failure) = &stress.failure else { return write_success(out, stress) };
    let cause = failure.cause.as_deref().unwrap_or_default();
    let (cause, errors) = cause.split_once('\n').unwrap_or((cause, ""));
    let verdict = match stress.result {
        Verdict::Crash => format!("Crash ({})", harmless(cause)),
        Verdict::Timeout => format!("Time-out (over {} s)", timeout.as_secs_f64()),
        _ => "Wrong answer".to_owned(),
    };
    let shrinking = match stress.shrinking_runs {
        0 => String::new(),
        runs => format!(", shrunk in {}", counted(runs, "more run")),
    };
    writeln!(out, "{} in run {}{shrinking}.", out.paint(LOSS, verdict), stress.runs)?;
    write_input(out, failure, saved)?;
    write_block(out, "Expected", &excerpt(&failure.expected))?;
    write_block(out, "Got", &excerpt(&failure.got))?;
    if !errors.is_empty() {
        let lines: Vec<_> = errors.lines().map(shortened).collect();
        write_block(out, "Standard error", &lines[lines.len().saturating_sub(MOST_LINES)..])?;
    }
    writeln!(out)?;
    if let Some(objection) = &failure.objection {
        writeln!(out, "{}", sentence(objection))?;
    }
    write_reason(out, game, failure)
}

fn write_success(out: &mut Output, stress: &Stress) -> io::Result<()> {
    let cases = match stress.cases {
        cases if cases == stress.runs => String::new(),
        cases => format!(" with {}", counted(cases, "case")),
    };
    let verdict = out.paint(STRONG, "No difference");
    writeln!(out, "{verdict} in {}{cases}.", counted(stress.runs, "run"))?;
    if stress.exhaustive {
        writeln!(out, "Every position within the bounds was tried.")?;
    }
    if let Basis::Checked { .. } = stress.basis {
        writeln!(out, "{}", out.paint(CAUTION, basis(&stress.basis)))?;
    }
    Ok(())
}

fn write_input(out: &mut Output, failure: &Counterexample, saved: Option<&Path>) -> io::Result<()> {
    let lines = excerpt(&failure.input);
    let title = match saved {
        Some(file) => format!("Input (saved in {})", harmless(&file.to_string_lossy())),
        None if lines.iter().map(String::as_str).eq(failure.input.lines()) => "Input".to_owned(),
        None => "Input (--save FILE writes all of it)".to_owned(),
    };
    write_block(out, &title, &lines)
}

fn write_reason(out: &mut Output, game: &Game, failure: &Counterexample) -> io::Result<()> {
    if failure.case > 1 {
        writeln!(out, "Case {} fails only after the cases before it.", failure.case)?;
    }
    if !failure.set.is_empty() {
        let constants = failure.set.iter().map(|(name, value)| format!("{name} = {value}"));
        writeln!(out, "Here {}.", shortened(&joined(constants, ", ")))?;
    }
    if failure.why.heap_count == 0 {
        return Ok(());
    }
    solution::write(out, game, &failure.why, &SolveOptions::default())
}

fn write_block(out: &mut Output, title: &str, lines: &[String]) -> io::Result<()> {
    let title = out.paint(STRONG, format!("{title}:"));
    if lines.iter().all(|line| line.trim().is_empty()) {
        return writeln!(out, "\n{title} nothing");
    }
    writeln!(out, "\n{title}\n  {}", lines.join("\n  "))
}

/// The first and the last lines of `text`.
fn excerpt(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    if lines.len() <= MOST_LINES {
        return lines.into_iter().map(shortened).collect();
    }
    let (first, last) = (&lines[..MOST_LINES / 2], &lines[lines.len() - MOST_LINES / 3..]);
    first.iter().chain([&"…"]).chain(last).map(|line| shortened(line)).collect()
}

/// A harmless line. A long one keeps the whole words at both its ends.
fn shortened(line: &str) -> String {
    let letters: Vec<char> = line.chars().collect();
    if letters.len() <= 2 * LINE_WIDTH {
        return harmless(line);
    }
    let start = String::from_iter(&letters[..LINE_WIDTH / 2]);
    let end = String::from_iter(&letters[letters.len() - LINE_WIDTH / 3..]);
    let start = start.rsplit_once(' ').map_or(start.as_str(), |(words, _)| words);
    let end = end.split_once(' ').map_or(end.as_str(), |(_, words)| words);
    harmless(&format!("{start} … {end}"))
}

fn sentence(text: &str) -> String {
    let mut letters = text.trim_end_matches('.').chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    harmless(&capital.chain(letters).chain(['.']).collect::<String>())
}
