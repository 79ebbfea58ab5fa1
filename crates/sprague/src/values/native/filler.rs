//! One thread's part in a sweep: its code, and the cells that it fills with it.

use std::ops::Range;

use super::frontier::Frontier;
use super::host::Register;
use super::job::{Exit, Format, Job, Marker};
use super::lost::LostStates;
use super::program::Programs;
use super::runs::Finals;
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::Rule;
use crate::values::Grid;

pub struct Filler<'a> {
    pub programs: Programs<'a>,
    pub marker: Marker,
    lost: LostStates,
    /// The cells that are final. After a call, the end of its lane is where it stopped.
    pub frontier: Frontier,
    /// The cell that did not fit, after [`Exit::Outgrown`].
    pub outgrown: u64,
    state: Vec<i64>,
}

/// A box and what its cells are like.
pub struct Sheet<'g> {
    pub grid: &'g Grid,
    pub format: Format,
    pub job: Job,
    pub cells: i64,
}

impl<'g> Sheet<'g> {
    pub fn new(grid: &'g Grid, format: Format, cells: i64) -> Self {
        Self { grid, format, job: Job::Sweep(format, grid.sides.clone()), cells }
    }
}

impl<'a> Filler<'a> {
    /// The most states of one call, which bounds how far the scan's copies of the table must reach.
    const STRETCH: usize = if cfg!(test) { 1 << 5 } else { 1 << 16 };

    pub fn new(rule: &'a Rule, measure: Measure, meter: &'a Meter) -> Self {
        Self {
            programs: Programs::new(rule, meter),
            marker: Marker::new(measure, meter),
            lost: LostStates::new(meter),
            frontier: Frontier::of_prefix(0),
            outgrown: 0,
            state: Vec::new(),
        }
    }

    /// Fills the cells of `lane` from the start of `indices` on, until their end or a pause.
    ///
    /// # Safety
    /// The sheet has room for its box. The cells behind the frontier are final, and the marker and
    /// the format allow for them. They include every earlier cell, or if the format keeps fields
    /// every earlier cell with no greater field after the first. No other thread writes to these.
    #[allow(unsafe_code)]
    pub unsafe fn fill(
        &mut self,
        sheet: &Sheet,
        lane: usize,
        indices: Range<usize>,
    ) -> Result<Exit> {
        let (meter, first) = (self.programs.meter, indices.start);
        self.frontier.ends[lane] = first;
        let Some(program) = self.programs.get(&sheet.job) else { return Ok(Exit::Bail) };
        let (before, end) = (meter.spent(), indices.end.min(first + Self::STRETCH));
        sheet.grid.read(first, &mut self.state);
        (program[Register::Index], program[Register::End]) = (first as i64, end as i64);
        program[Register::Fields] = self.state.as_ptr() as i64;
        program[Register::Cells] = sheet.cells;
        program[Register::Seen] = self.marker.clean_stamps()?;
        program[Register::Limit] = self.marker.limit(sheet.format);
        program.review_runs(&self.frontier, lane, self.marker.bound() as usize, end);
        program[Register::LostCount] = 0;
        if self.lost.is_tried {
            // SAFETY: only cells behind the frontier are read, and an outcome takes a byte.
            let cells = unsafe { Finals::new(sheet.cells as *const u8) };
            meter.spend(self.lost.catch_up(&self.frontier, cells, sheet.grid))?;
            program[Register::Lost] = self.lost.fields.as_ptr() as i64;
            program[Register::LostCount] = (self.lost.fields.len() / self.state.len()) as i64;
        }
        // SAFETY: the caller's promise. The lost states lie in the box, and only grow in number.
        let exit = unsafe { program.run() };
        let reached = program[Register::Index] as usize;
        (self.frontier.ends[lane], self.outgrown) = (reached, program[Register::Value] as u64);
        program.pay()?;
        if program.tries_lost() {
            self.lost.review(meter.spent() - before, reached - first);
        }
        Ok(if exit == Exit::Done && reached < indices.end { Exit::Paused } else { exit })
    }
}
