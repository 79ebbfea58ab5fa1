//! The Guy–Smith theorem, for moves that take at most t and leave at most k heaps.
//!
//! Let n₀ ≥ 1, and g(n + p) = g(n) for n₀ ≤ n < k(n₀ + p) + t − p. Take any larger n. A move from
//! n + p leaves at least k(n₀ + p) stones, so its largest heap is at least n₀ + p. With p less in
//! that heap it is a move from n, of the same value by induction, and no heap is empty as n₀ ≥ 1. A
//! move from n leaves a heap of at least n₀, to which p can be added. So both have the same option
//! values. Guy and Smith state it for k = 2. It fails if the parts must be unequal.

use super::cycle::Cycle;
use super::search::Repeat;
use crate::error::Result;
use crate::law::Proof;
use crate::law::sample::Row;
use crate::message::reason;

pub(super) fn prove(row: &Row, most_taken: usize, parts: usize) -> Result<Option<(Cycle, Proof)>> {
    let meter = row.subject.meter;
    // The largest n₀ + p that this table can prove.
    let room = row.len.saturating_sub(most_taken) / parts;
    let repeat = Repeat { start: 1, ..Repeat::at_end(row.len, row.len - room) };
    let Some(period) = repeat.in_cells(row.cells, meter)? else { return Ok(None) };
    let cycle = Cycle::repeating(|heap| row.get(heap), room, period, meter)?;
    let needed = parts as u64 * (cycle.preperiod.max(1) + cycle.period) + most_taken as u64;
    let reason = match parts {
        2 => reason::guy_smith(),
        _ => reason::guy_smith_for_three(),
    };
    Ok(Some((cycle, Proof { reason, checked_up_to: Some(needed - 1) })))
}
