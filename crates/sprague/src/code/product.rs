//! The length of play in a few heaps. Any state of one heap goes with any of the others, so each heap
//! is searched alone, and one table holds all the combinations.

use super::evaluation::value_name;
use super::moves::loops;
use super::search::Search;
use super::table::computed;
use super::values::Values;
use super::writer::{SketchWriter, put};
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::{Interval, Intervals, Rule};

/// A bound on the states that one heap can reach, where `fields` bounds those of all heaps.
pub(super) fn states_of_a_heap(rule: &Rule, known: &Intervals, fields: &[Interval]) -> i128 {
    let moves = loops(rule, known);
    let is_kept = |slot: usize| {
        moves.iter().all(|each| each.lone_heap().is_some_and(|new| new[slot].is_var(slot)))
    };
    let changing = (0..fields.len()).filter(|&slot| !is_kept(slot)).map(|slot| fields[slot]);
    super::store::count(&Vec::from_iter(changing))
}

/// `search` is of one heap.
pub(super) fn values(w: &mut SketchWriter, search: Search, heaps: usize) -> Result<Values> {
    w.include(include_str!("parts/product.py"));
    let number = Search { numbers_states: true, ..search }.routine(w, "number_of")?;
    let routine = w.define(value_name(Measure::Length), "", |w| {
        let mut all = Vec::new();
        put!(w, "arcs.clear()\nfirst_arc.clear()\nfirst_arc.append(0)\nfirsts = [0]");
        for _ in 0..heaps {
            let fields = w.bind_fields(w.rule.field_names().len());
            put!(w, "{}\nlast = {}", search.store.clear(), number.call(&fields));
            put!(w, "firsts.append(last + 1)");
            all.extend(fields);
        }
        put!(w, "return length_of_sum(firsts, {})", u8::from(w.rule.misere));
        Ok(all)
    })?;
    let summary = "a table of all combinations of the states that each heap can reach";
    let values = computed(w, routine, Measure::Length, summary);
    Ok(Values { is_searched: true, is_whole: true, is_bounded: true, forgets: false, ..values })
}
