//! Fills a box in row order.

use super::filler::{Filler, Sheet};
use super::frontier::Frontier;
use super::job::{Exit, Format, address};
use super::lanes::{Ending, Lanes};
use super::program::WARM_UP;
use crate::budget::{MILLISECOND, Meter};
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::Rule;
use crate::values::Grid;
use crate::values::cells::{Cells, Column, GOAL, HOT, OPEN, UNKNOWN, is_value, with_cells};

const ALONE: u64 = if cfg!(test) { 100 } else { 8 * MILLISECOND };

/// Why a sweep stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Finished,
    /// The next state is for the interpreter.
    Declined,
    /// The next state needs a cell that is not known.
    Lacking,
}

pub struct Sweeper<'a> {
    filler: Filler<'a>,
    has_marks: bool,
    /// Whether a state that lacks a cell is left unknown, instead of stopping the sweep.
    pub leaves_gaps: bool,
    /// The work that the interpreter still has to do before compiling is worth it.
    wait: u64,
    /// Threads start after this much work in one call, since each compiles the rule again.
    alone: u64,
    /// Whether the code checks what threads need.
    keeps_fields: bool,
}

impl<'a> Sweeper<'a> {
    pub fn new(rule: &'a Rule, measure: Measure, meter: &'a Meter) -> Self {
        Self {
            filler: Filler::new(rule, measure, meter),
            has_marks: !rule.is_unrestricted(),
            leaves_gaps: false,
            wait: WARM_UP,
            alone: if meter.threads() > 1 && rule.unordered.is_none() { ALONE } else { u64::MAX },
            keeps_fields: false,
        }
    }

    /// Takes note of cells that others may have changed.
    pub fn review(&mut self, cells: &Cells) {
        self.has_marks |=
            [UNKNOWN, OPEN, HOT, GOAL].iter().any(|&mark| cells.position_of(mark, 0).is_some());
        self.filler.marker.admit(cells.totals(0..cells.len()).max.map_or(0, |(max, _)| max));
    }

    /// Takes note of a cell that was added from outside, with so much work of the interpreter.
    #[inline]
    pub fn note(&mut self, cell: u64, work: u64) {
        self.wait = self.wait.saturating_sub(work);
        if is_value(cell) { self.filler.marker.admit(cell) } else { self.has_marks = true }
    }

    pub fn is_warm(&self) -> bool {
        self.wait == 0
    }

    /// Adds cells to `column`. Every cell that it did not add itself must have been noted.
    #[allow(unsafe_code)]
    pub fn sweep(&mut self, column: &mut Column, grid: &Grid) -> Result<Stop> {
        /// Each new width compiles the rule again, so a table this small skips the narrowest.
        const SMALL_TABLE: usize = if cfg!(test) { 1 << 8 } else { 1 << 16 };
        let (volume, meter) = (grid.len(), self.filler.programs.meter);
        if self.wait > 0 {
            return Ok(Stop::Declined);
        }
        column.reserve(grid.volume())?;
        self.keeps_fields &= !self.leaves_gaps;
        let row = volume / grid.sides[0].max(1) as usize;
        // The work and the cells at the start of this call, or where threads last stopped.
        let mut since = (meter.spent(), column.cells.len());
        while let done = column.cells.len()
            && done < volume
        {
            meter.set_progress("heaps", done as u64, Some(volume as u64));
            let (work, cells) = (meter.spent() - since.0, (done - since.1).max(1) as f64);
            let work_of = |count: usize| (work as f64 * count as f64 / cells) as u64;
            let is_due = !self.leaves_gaps && work.min(work_of(volume - done)) >= self.alone;
            let lanes = is_due
                .then(|| Lanes::new(done / row, row, work_of(row), meter.threads()))
                .flatten();
            let end = if lanes.is_some() { done.next_multiple_of(row) } else { volume };
            let lanes = lanes.filter(|_| end == done);
            self.keeps_fields |= lanes.is_some();
            let has_marks = self.has_marks || self.leaves_gaps;
            let format = self.filler.marker.format(&column.cells, has_marks, self.leaves_gaps);
            let format = Format { keeps_fields: self.keeps_fields, ..format };
            let sheet = &Sheet::new(grid, format, address(&mut column.cells));
            // SAFETY: the column has room for the box, and the marker and the format allow for all
            // its cells. Every cell before the ending's length has been written.
            let exit = unsafe {
                let Ending { len, exit } = match &lanes {
                    Some(lanes) => lanes.fill(&mut self.filler, sheet),
                    None => {
                        self.filler.frontier = Frontier::of_prefix(done);
                        let exit = self.filler.fill(sheet, 0, done..end);
                        Ending { exit, len: self.filler.frontier.ends[0] }
                    }
                };
                with_cells!(&mut column.cells, cells => cells.set_len(len));
                exit?
            };
            match exit {
                // This thread meets any other cause again when it goes on alone.
                _ if lanes.is_some() => {
                    self.alone = self.alone.saturating_mul(if exit == Exit::Full { 8 } else { 1 });
                    since = (meter.spent(), column.cells.len());
                }
                Exit::Done | Exit::Paused => {}
                Exit::Outgrown => {
                    let least = if volume <= SMALL_TABLE { 256 } else { 0 };
                    column.admit(self.filler.outgrown.max(least))?;
                    self.filler.marker.admit(self.filler.outgrown);
                }
                Exit::Lacks if self.keeps_fields => {
                    (self.alone, self.keeps_fields) = (u64::MAX, false)
                }
                Exit::Lacks => return Ok(Stop::Lacking),
                _ => return Ok(Stop::Declined),
            }
        }
        Ok(Stop::Finished)
    }
}
