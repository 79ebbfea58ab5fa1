//! Fills a box in row order.

use super::host::Register;
use super::job::{Exit, Job, Marker, address};
use super::program::{Programs, WARM_UP};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::Rule;
use crate::values::Grid;
use crate::values::cells::{Cells, Column, GOAL, HOT, OPEN, UNKNOWN, is_value, with_cells};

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
    programs: Programs<'a>,
    marker: Marker,
    has_marks: bool,
    /// Whether a state that lacks a cell is left unknown, instead of stopping the sweep.
    pub leaves_gaps: bool,
    /// The work that the interpreter still has to do before compiling is worth it.
    wait: u64,
    state: Vec<i64>,
}

impl<'a> Sweeper<'a> {
    pub fn new(rule: &'a Rule, measure: Measure, meter: &'a Meter) -> Self {
        Self {
            programs: Programs::new(rule, meter),
            marker: Marker::new(measure, meter),
            has_marks: !rule.is_unrestricted(),
            leaves_gaps: false,
            wait: WARM_UP,
            state: Vec::new(),
        }
    }

    /// Takes note of cells that others may have changed.
    pub fn review(&mut self, cells: &Cells) {
        self.has_marks |=
            [UNKNOWN, OPEN, HOT, GOAL].iter().any(|&mark| cells.position_of(mark, 0).is_some());
        self.marker.admit(cells.totals(0..cells.len()).max.map_or(0, |(max, _)| max));
    }

    /// Takes note of a cell that was added from outside, with so much work of the interpreter.
    #[inline]
    pub fn note(&mut self, cell: u64, work: u64) {
        self.wait = self.wait.saturating_sub(work);
        if is_value(cell) { self.marker.admit(cell) } else { self.has_marks = true }
    }

    pub fn is_warm(&self) -> bool {
        self.wait == 0
    }

    /// Adds cells to `column`. Every cell that it did not add itself must have been noted.
    #[allow(unsafe_code)]
    pub fn sweep(&mut self, column: &mut Column, grid: &Grid) -> Result<Stop> {
        let (volume, meter) = (grid.volume(), self.programs.meter);
        column.reserve(volume)?;
        while (column.cells.len() as u64) < volume {
            let format = self.marker.format(
                &column.cells,
                self.has_marks || self.leaves_gaps,
                self.leaves_gaps,
            );
            let job = Job::Sweep(format, grid.sides.clone());
            let Some(program) = (self.wait == 0).then(|| self.programs.get(&job)).flatten() else {
                return Ok(Stop::Declined);
            };
            let exit = loop {
                let done = column.cells.len();
                meter.set_progress("heaps", done as u64, Some(volume));
                grid.read(done, &mut self.state);
                (program[Register::Index], program[Register::End]) = (done as i64, volume as i64);
                program[Register::Fields] = self.state.as_ptr() as i64;
                program[Register::Cells] = address(&mut column.cells);
                program[Register::Seen] = self.marker.clean_stamps()?;
                program[Register::Limit] = self.marker.limit(format);
                // SAFETY: the column has room for the box, and the marker and the format allow for
                // all its cells. The code has written every cell before `Index`.
                let exit = unsafe {
                    let exit = program.run();
                    with_cells!(&mut column.cells, cells => cells.set_len(program[Register::Index] as usize));
                    exit
                };
                program.pay()?;
                if exit != Exit::Paused {
                    break exit;
                }
            };
            match exit {
                Exit::Done => {}
                Exit::Outgrown => {
                    column.admit(program[Register::Value] as u64)?;
                    self.marker.admit(program[Register::Value] as u64);
                }
                Exit::Lacks => return Ok(Stop::Lacking),
                _ => return Ok(Stop::Declined),
            }
        }
        Ok(Stop::Finished)
    }
}
