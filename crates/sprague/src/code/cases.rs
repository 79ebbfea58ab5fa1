//! The parts of a program that read a case, walk its heaps and write a template.

use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::format::{Problem, Step};
use crate::rule::Layout;

pub(super) const READ_COUNT: &str = "as_count(read_int())";

/// A writer that knows the heaps and the varied constants by name.
pub(super) fn for_problem(problem: &Problem) -> SketchWriter<'_> {
    let mut w = SketchWriter::new(&problem.rule, problem.known.clone());
    w.slots.insert(problem.variables.heaps, "heaps".into());
    for each in &problem.varied {
        let depth = u8::from(each.items.is_some());
        let name = w.bind(each.slot, depth);
        w.shared.push(super::writer::Shared { name, depth });
    }
    w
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
