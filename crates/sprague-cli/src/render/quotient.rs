//! A misère quotient, as a paper would print it.

use std::io::{self, Write};

use sprague::Quotient;

use super::LINE_WIDTH;
use super::words::{counted, joined};
use crate::output::{CAUTION, Output, STRONG};

pub fn write(out: &mut Output, quotient: &Quotient) -> io::Result<()> {
    let Quotient { order, p_size, heaps, .. } = *quotient;
    let period = quotient.preperiod.zip(quotient.period);
    let kind = if period.is_some() { "Misère quotient" } else { "Partial misère quotient" };
    let title = format!("{kind} of order {order}, with {}", counted(p_size as u64, "P-element"));
    writeln!(out, "{}\n", out.paint(STRONG, title))?;
    let monoid = match order {
        1 => "Q = {1}".to_owned(),
        _ => format!(
            "Q = ⟨{} | {}⟩",
            quotient.generators.join(", "),
            quotient.relations.join(", ").replace('=', " = ")
        ),
    };
    write_wrapped(out, &monoid)?;
    write_wrapped(out, &format!("P = {{{}}}", quotient.p_portion.join(", ")))?;
    writeln!(out)?;
    write_phi(out, quotient, period)?;
    writeln!(out, "\nThe player to move loses exactly if the product of the heaps' φ is in P.")?;
    match period {
        Some((start, period)) => writeln!(
            out,
            "Proved for all heaps: φ(n + {period}) = φ(n) for n ≥ {start}, from heaps up to {heaps}."
        ),
        None => {
            let warning = format!("This holds for heaps up to {heaps}. Larger ones may change it.");
            writeln!(out, "{}", out.paint(CAUTION, warning))
        }
    }
}

/// `ab^2` as `ab²`.
fn raised(text: &str) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut is_exponent = false;
    let symbols = text.chars().filter_map(|symbol| {
        let digit = symbol.to_digit(10).filter(|_| is_exponent);
        is_exponent = symbol == '^' || digit.is_some();
        (symbol != '^').then(|| digit.map_or(symbol, |digit| DIGITS[digit as usize]))
    });
    symbols.collect()
}

/// Breaks a long list after its commas.
fn write_wrapped(out: &mut Output, list: &str) -> io::Result<()> {
    let mut line = String::new();
    for item in raised(list).split_inclusive(", ") {
        if !line.is_empty() && line.chars().chain(item.chars()).count() > LINE_WIDTH {
            writeln!(out, "{}", line.trim_end())?;
            line = "     ".to_owned();
        }
        line += item;
    }
    writeln!(out, "{line}")
}

/// φ in rows that line up with its period, as far as a row that repeats.
fn write_phi(out: &mut Output, quotient: &Quotient, period: Option<(u64, u64)>) -> io::Result<()> {
    const MOST_SHOWN: u64 = 10_000;
    let wanted = period.map_or(quotient.heaps + 1, |(start, period)| start + period);
    let word = |heap| quotient.phi(heap).map(raised);
    let count = wanted.min(MOST_SHOWN);
    let widest = (0..count).filter_map(word).map(|word| word.chars().count()).max().unwrap_or(1);
    let fitting = ((LINE_WIDTH - 8) / (widest.max(3) + 1)).max(1) as u64;
    let columns = match period {
        Some((_, period)) if period <= 5 => (10.min(fitting) / period).max(1) * period,
        Some((_, period)) if period <= 30 => period,
        _ => if fitting >= 10 { 10 } else { 5 }.min(count),
    };
    let mut rows = vec![("φ".to_owned(), (0..columns).map(|step| format!("+{step}")).collect())];
    for first in (0..count).step_by(columns as usize) {
        let words: Vec<String> = (first..first + columns).map_while(word).collect();
        rows.push((first.to_string(), words));
    }
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|(_, cells)| cells.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns as usize).map(width).collect();
    let margin = rows[rows.len() - 1].0.len();
    for (place, (label, cells)) in rows.iter().enumerate() {
        let padded = cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}"));
        let cells = joined(padded, " ");
        writeln!(out, "  {label:>margin$} │ {cells}")?;
        if place == 0 {
            writeln!(out, "  {}┼{}", "─".repeat(margin + 1), "─".repeat(cells.len() + 1))?;
        }
    }
    if count < wanted {
        writeln!(out, "  --json lists the later heaps.")?;
    }
    Ok(())
}
