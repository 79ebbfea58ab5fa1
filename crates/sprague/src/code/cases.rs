//! The parts of a program that read a case, walk its heaps and write a template.

use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::format::{Piece, Problem, Step, Template};
use crate::rule::{Expr, Layout};

pub(super) const READ_COUNT: &str = "as_count(read_int())";

/// The characters that may stand between the numbers of a case. Where it has a word, any will do.
pub(super) fn filler(problem: &Problem) -> String {
    let texts = problem.case.0.iter().filter_map(|piece| match piece {
        Piece::Text(text) => Some(text.as_str()),
        Piece::Value(_) => None,
    });
    let mut filler: String = texts.collect();
    if filler.contains(char::is_alphabetic) {
        filler.extend(('A'..='Z').chain('a'..='z'));
    }
    filler
}

pub(super) fn read_case(w: &mut SketchWriter, problem: &Problem) -> Result<()> {
    w.slots.insert(problem.variables.count, "count".into());
    let is_signed =
        |slot| problem.varied.iter().any(|each| each.slot == slot && each.values.least() < 0);
    let mut has_fields = false;
    for step in &problem.reading {
        match step {
            Step::Number { slot, offset } => {
                let number = match offset {
                    0 => "read_int()".to_owned(),
                    _ => format!("wrapping_add(read_int(), {})", offset.wrapping_neg()),
                };
                let checked = match *slot {
                    slot if slot == problem.variables.count => format!("as_count({number})"),
                    slot if is_signed(slot) => number,
                    _ => format!("as_size({number})"),
                };
                put!(w, "{} = {checked}", w.slots[slot]);
            }
            Step::Length(slot) => put!(w, "{}_length = {READ_COUNT}", w.slots[slot]),
            Step::Items { slot, length } => {
                let name = w.slots[slot].clone();
                let length = match length {
                    Some(length) => w.number(length)?.to_string(),
                    None => format!("{name}_length"),
                };
                put!(
                    w,
                    "{name} = read_{}({length})",
                    if is_signed(*slot) { "ints" } else { "sizes" }
                );
            }
            Step::Field { all: 1, .. } => put!(w, "heaps = [as_size(read_int())]"),
            Step::Field { place, all } => {
                if !std::mem::replace(&mut has_fields, true) {
                    put!(w, "heaps = [0] * {all}");
                }
                put!(w, "heaps[{place}] = as_size(read_int())");
            }
            Step::Skip(count) => put!(w, "read_ints({})", w.number(count)?),
        }
    }
    Ok(())
}

/// ` * 2` or the like, for heaps of several fields.
fn per_heap(w: &SketchWriter, operator: &str) -> String {
    let given = w.rule.given().filter(|&given| given > 1);
    given.map_or(String::new(), |given| format!(" {operator} {given}"))
}

/// Sets `count` from `heaps`.
pub(super) fn count_heaps(w: &mut SketchWriter, problem: &Problem) {
    w.slots.insert(problem.variables.count, "count".into());
    put!(w, "count = len(heaps){}", per_heap(w, "//"));
}

/// Opens a loop over the heaps, and names the fields of each.
pub(super) fn each_heap(w: &mut SketchWriter, with_memory: bool) -> Result<Vec<String>> {
    let Layout::Fields { given, defaults } = &w.rule.layout else {
        return Ok(vec!["heaps".to_owned()]);
    };
    open!(w, "for i in range(0, count)");
    let mut fields = w.bind_fields(*given);
    for (place, field) in fields.iter().enumerate() {
        let offset = if place == 0 { String::new() } else { format!(" + {place}") };
        put!(w, "{field} = heaps[i{}{offset}]", per_heap(w, "*"));
    }
    for default in defaults.iter().filter(|_| with_memory) {
        let (value, field) = (w.number(default)?, w.bind(fields.len(), false));
        put!(w, "{field} = {value}");
        fields.push(field);
    }
    Ok(fields)
}

/// Writes a template and a line end.
pub(super) fn write_template(w: &mut SketchWriter, template: &Template) -> Result<()> {
    let mut text = String::new();
    for piece in &template.0 {
        match piece {
            Piece::Text(more) => text += more,
            Piece::Value(value) => {
                write_text(w, &std::mem::take(&mut text));
                write_value(w, value)?;
            }
        }
    }
    write_text(w, &if text.ends_with('\n') { text } else { text + "\n" });
    Ok(())
}

fn write_text(w: &mut SketchWriter, text: &str) {
    if !text.is_empty() {
        put!(w, "write({})", quoted(text));
    }
}

fn write_value(w: &mut SketchWriter, value: &Expr) -> Result<()> {
    match value.is_number() {
        true => put!(w, "write_int({})", w.number(value)?),
        false => put!(w, "write_all({})", w.list(value)?),
    }
    Ok(())
}

/// A text as a sketch writes it.
pub(super) fn quoted(text: &str) -> String {
    let escapes = [('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n"), ('\t', "\\t")];
    let escaped = escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(*from, to));
    format!("\"{escaped}\"")
}
