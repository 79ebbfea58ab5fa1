//! Whether a list keeps what is promised of it.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Limits;
use crate::budget::Meter;
use crate::error::Result;
use crate::rule::Value;
use crate::syntax::Promise;

pub(crate) fn is_kept(
    promise: Promise,
    list: &Value,
    limits: &Limits,
    meter: &Meter,
) -> Result<bool> {
    let Value::Seq(list) = list else { return Ok(true) };
    let numbers = |entry: Value| match entry {
        Value::Int(number) => vec![number],
        Value::Seq(items) => items.iter().filter_map(|item| item.as_int()).collect(),
    };
    meter.spend(100 * list.len as u64)?;
    let mut entries = list.iter().map(numbers);
    let is_sorted = |allows: fn(Ordering) -> bool| {
        list.iter().map(numbers).is_sorted_by(|a, b| allows(a.cmp(b)))
    };
    Ok(match promise {
        Promise::Lines => true,
        Promise::Increasing => is_sorted(Ordering::is_lt),
        Promise::Decreasing => is_sorted(Ordering::is_gt),
        Promise::Nondecreasing => is_sorted(Ordering::is_le),
        Promise::Nonincreasing => is_sorted(Ordering::is_ge),
        Promise::Distinct => {
            let mut seen = FxHashSet::default();
            entries.all(|entry| seen.insert(entry))
        }
        Promise::Acyclic => is_acyclic(entries.map(|pair| (pair[0], pair[1]))),
        Promise::Tree => {
            let [from, to] = [&limits.cells[0], &limits.cells[1]];
            let span = from.end().max(to.end()).abs_diff(*from.start().min(to.start()));
            (list.len == 0 || u128::from(span) == list.len)
                && is_forest(entries.map(|pair| (pair[0], pair[1])))
        }
    })
}

/// Takes away the vertices that no arc enters, for as long as there are any.
fn is_acyclic(arcs: impl Iterator<Item = (i64, i64)>) -> bool {
    let mut vertices: FxHashMap<i64, (usize, Vec<i64>)> = FxHashMap::default();
    for (from, to) in arcs {
        vertices.entry(from).or_default().1.push(to);
        vertices.entry(to).or_default().0 += 1;
    }
    let mut free =
        Vec::from_iter(vertices.iter().filter(|(_, it)| it.0 == 0).map(|(vertex, _)| *vertex));
    while let Some((_, next)) = free.pop().and_then(|vertex| vertices.remove(&vertex)) {
        for vertex in next {
            let entering = &mut vertices.entry(vertex).or_default().0;
            *entering -= 1;
            free.extend((*entering == 0).then_some(vertex));
        }
    }
    vertices.is_empty()
}

fn is_forest(mut edges: impl Iterator<Item = (i64, i64)>) -> bool {
    fn root(parents: &mut FxHashMap<i64, i64>, mut vertex: i64) -> i64 {
        while let Some(&parent) = parents.get(&vertex) {
            let next = parents.get(&parent).copied().unwrap_or(parent);
            parents.insert(vertex, next);
            vertex = next;
        }
        vertex
    }
    let parents = &mut FxHashMap::default();
    edges.all(|(a, b)| {
        let (a, b) = (root(parents, a), root(parents, b));
        a != b && parents.insert(a, b).is_none()
    })
}
