//! Rules that look back a bounded way.
//!
//! Suppose that from some heap on, a cell is a function of the `reach` cells before it and of the
//! heap's residue modulo M. If `reach` cells in a row come again p later, and M divides p, then the
//! next cells agree as well, and by induction all do. This holds for values, for outcomes and in
//! misère play, and for a finite subtraction set with M = 1.

use super::cycle::Cycle;
use super::search::{Repeat, agreeing_from};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::Proof;
use crate::law::sample::Row;
use crate::message::{part, reason, so_many};
use crate::values::Cells;

/// The cells of the heaps from `start + reach` on follow from the `reach` before them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub start: usize,
    pub reach: usize,
    pub modulus: usize,
}

/// The heaps from `first` on repeat with `period`, which need not be the least one.
pub(super) struct Recurrence {
    pub first: usize,
    pub period: usize,
    pub proof: Proof,
}

impl Window {
    /// No shorter table holds a proof.
    pub fn shortest_table(self) -> usize {
        self.start.saturating_add(self.reach.max(1)).saturating_add(self.modulus)
    }

    /// Looks in a table of `len` heaps, with `width` cells for each.
    pub fn recurrence(
        self,
        cells: &Cells,
        len: usize,
        width: usize,
        meter: &Meter,
    ) -> Result<Option<Recurrence>> {
        let reach = self.reach.max(1);
        let (start, end) = (self.start * width, len * width);
        let repeat = Repeat { start, end, window: reach * width, stride: self.modulus * width };
        let Some(shift) = repeat.in_cells(cells, meter)? else { return Ok(None) };
        let agrees = |place: usize| cells.get(place) == cells.get(place + shift);
        let first = agreeing_from(start..end - shift, agrees, meter)?.div_ceil(width);
        let period = shift / width;
        let mut reason = reason::repeated_window(so_many(reach, part::heap));
        if self.modulus > 1 {
            reason = reason::and_on_residue(reason, self.modulus);
        }
        let proof = Proof { reason, checked_up_to: Some((first + period + reach - 1) as u64) };
        Ok(Some(Recurrence { first, period, proof }))
    }

    pub fn prove(self, row: &Row) -> Result<Option<(Cycle, Proof)>> {
        let meter = row.subject.meter;
        let Some(found) = self.recurrence(row.cells, row.len, 1, meter)? else { return Ok(None) };
        let end = found.first + found.period;
        let cycle = Cycle::repeating(|heap| row.get(heap), end, found.period, meter)?;
        Ok(Some((cycle, found.proof)))
    }
}
