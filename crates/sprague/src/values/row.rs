//! A table of one given field that can be made longer.

use super::cells::OPEN;
use super::{Cells, Column, GOAL, Grid, HeapValues, UNKNOWN};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::{Evaluator, Rule};
use crate::shape::Shape;

/// Saves a table as it grows.
pub(crate) trait Keep {
    /// Puts the saved cells that belong to `grid` into `values`, which must be new.
    fn restore(&mut self, values: &mut HeapValues, measure: Measure, grid: &Grid) -> Result<()>;

    /// Sweeps `grid`, and saves every so often.
    fn sweep(&mut self, values: &mut HeapValues, grid: &Grid) -> Result<()>;

    /// Saves the cells, if there are more than before.
    fn save(&mut self, values: &HeapValues) -> Result<()>;
}

pub(crate) struct RowValues<'a> {
    values: HeapValues<'a>,
    evaluator: Evaluator<'a>,
    /// With memory fields, the cells of the start states.
    starts: Option<Column>,
    len: usize,
    keeper: Option<Box<dyn Keep + 'a>>,
}

impl<'a> RowValues<'a> {
    pub fn new(rule: &'a Rule, shape: &'a Shape, measure: Measure, meter: &'a Meter) -> Self {
        Self {
            values: HeapValues::new(rule, shape, measure, meter),
            evaluator: Evaluator::new(rule, meter),
            starts: rule.has_memory().then(|| Column::new(meter)),
            len: 0,
            keeper: None,
        }
    }

    /// How many cells are final.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn cells(&self) -> &Cells {
        self.starts.as_ref().map_or(self.values.cells(), |starts| &starts.cells)
    }

    pub fn into_cells(self) -> Cells {
        self.starts.map_or_else(|| self.values.into_cells(), |starts| starts.cells)
    }

    /// Takes over what a checkpoint holds, up to `len` cells, and keeps it up to date.
    pub fn keep_in(
        &mut self,
        mut keeper: impl Keep + 'a,
        measure: Measure,
        len: u64,
    ) -> Result<()> {
        keeper.restore(&mut self.values, measure, &Grid { sides: vec![len] })?;
        self.keeper = Some(Box::new(keeper));
        self.starts = None;
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        self.keeper.as_mut().map_or(Ok(()), |keeper| keeper.save(&self.values))
    }

    /// Makes it at least `len` long. After an error it is right as far as it goes.
    pub fn extend(&mut self, len: u64) -> Result<()> {
        let Some(starts) = &mut self.starts else {
            let grid = Grid { sides: vec![len.max(self.values.cells().len() as u64)] };
            settle(&mut self.values, &mut self.evaluator, &grid, &mut self.len)?;
            let swept = match &mut self.keeper {
                Some(keeper) => keeper.sweep(&mut self.values, &grid),
                None => self.values.sweep(&grid),
            };
            return settle(&mut self.values, &mut self.evaluator, &grid, &mut self.len).and(swept);
        };
        starts.reserve(len)?;
        while (self.len as u64) < len {
            self.evaluator.meter.spend(50)?;
            let state = self.evaluator.start_state(&[self.len as i64])?;
            let is_out = self.evaluator.is_out_of_play(&state)?;
            starts.push(if is_out { GOAL } else { self.values.value(&state)? })?;
            self.len += 1;
        }
        Ok(())
    }
}

/// Searches for the cells from `done` on that the sweep left unknown.
pub(crate) fn settle(
    values: &mut HeapValues,
    evaluator: &mut Evaluator,
    grid: &Grid,
    done: &mut usize,
) -> Result<()> {
    let (end, mut state) = (values.cells().len(), Vec::new());
    loop {
        // A search that ran out of effort left its path open, and has to be finished first.
        if values.cells().get(*done) != OPEN {
            *done = values.cells().position_of(UNKNOWN, *done).unwrap_or(end);
        }
        if *done == end {
            return Ok(());
        }
        evaluator.meter.set_progress("heaps", *done as u64, Some(end as u64));
        evaluator.meter.spend(20)?;
        grid.read(*done, &mut state);
        let cell = if evaluator.is_out_of_play(&state)? { GOAL } else { values.value(&state)? };
        values.set_cell(*done, cell)?;
        *done += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn a_row_that_is_made_in_short_turns_holds_only_values() {
        let meter = Meter::new(&Budget::default());
        let rule = Rule::read("rule", "move n + 1 if n < 30000", &[], &meter).unwrap();
        let mut row = RowValues::new(&rule, &Shape::Other, Measure::Grundy, &meter);
        while row.len() < 100 {
            meter.attempt(100_000, || row.extend(100)).unwrap();
            assert!((0..row.len()).all(|heap| row.cells().get(heap) == heap as u64 % 2));
        }
    }
}
