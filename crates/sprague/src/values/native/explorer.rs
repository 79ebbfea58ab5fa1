//! Depth-first search in a dense box that grows, for memory fields and fields that may rise.

use super::host::Register;
use super::job::{Exit, Job, Marker, SMALL_FIELD, address};
use super::program::Programs;
use crate::budget::{Lease, Meter};
use crate::error::{ErrorKind, Result};
use crate::measure::Measure;
use crate::message::part;
use crate::rule::Rule;
use crate::values::Grid;
use crate::values::cells::{Cell, Cells, Column, OPEN, UNKNOWN, with_cells};

/// It gives up for good at a fault or a cycle, which the hashed search then finds again, and when
/// the memory is short. While the box would be too sparse, it only declines.
pub struct Explorer<'a> {
    programs: Programs<'a>,
    marker: Marker,
    grid: Grid,
    column: Column,
    /// The indices of the states in progress are its first `height` entries.
    stack: Vec<u32>,
    height: usize,
    /// The indices of the latest roots.
    roots: Vec<u32>,
    stack_lease: Lease,
    visits: u64,
    /// So many states are known to be needed, besides those visited.
    pub expected: u64,
    /// The sides that are likely to be enough.
    pub likely_sides: Vec<u64>,
    has_given_up: bool,
}

impl<'a> Explorer<'a> {
    const MOST_FIELDS: usize = 12;

    pub fn new(rule: &'a Rule, measure: Measure, meter: &'a Meter) -> Self {
        Self {
            programs: Programs::new(rule, meter),
            marker: Marker::new(measure, meter),
            grid: Grid::default(),
            column: Column::new(meter),
            stack: Vec::new(),
            height: 0,
            roots: Vec::new(),
            stack_lease: meter.lease(part::the_search),
            visits: 0,
            expected: 0,
            likely_sides: Vec::new(),
            has_given_up: !cfg!(feature = "jit"),
        }
    }

    /// The cell of a state in its stored form.
    #[inline]
    pub fn peek(&self, state: &[i64]) -> u64 {
        match self.grid.index(state).map(|index| self.column.cells.get(index)) {
            None | Some(OPEN) => UNKNOWN,
            Some(cell) => cell,
        }
    }

    /// The cells of the roots that were settled last.
    pub fn root_cells(&self) -> impl Iterator<Item = u64> {
        self.roots.iter().map(|&index| self.column.cells.get(index as usize))
    }

    pub fn holds_memory(&self) -> bool {
        !self.grid.sides.is_empty()
    }

    pub fn give_up(&mut self) {
        let meter = self.programs.meter;
        (self.grid, self.column, self.stack) = (Grid::default(), Column::new(meter), Vec::new());
        (self.height, self.stack_lease, self.has_given_up) =
            (0, meter.lease(part::the_search), true);
    }

    /// Works out the states in `roots`, which have `fields` words each. Whether it could.
    pub fn settle(&mut self, roots: &[i64], fields: usize) -> Result<bool> {
        let is_same_box = self.grid.sides.is_empty() || self.grid.sides.len() == fields;
        if self.has_given_up || !is_same_box || !(1..=Self::MOST_FIELDS).contains(&fields) {
            return Ok(false);
        }
        // An unfinished path goes first, since its states would look like a cycle to another root.
        let settled = (|| Ok(self.run()? && self.push_roots(roots, fields)? && self.run()?))();
        match settled {
            Err::<_, crate::Error>(error) if error.kind() == ErrorKind::MemoryLimit => {
                self.give_up();
                Ok(false)
            }
            other => other,
        }
    }

    fn push_roots(&mut self, roots: &[i64], fields: usize) -> Result<bool> {
        self.programs.meter.spend(roots.len() as u64)?;
        let largest = |place| {
            roots[place..].iter().step_by(fields).fold(0, |most, &field| (field as u64).max(most))
        };
        let corner: Vec<_> = (0..fields).map(largest).collect();
        if !self.grow(&corner)? {
            return Ok(false);
        }
        let index = |root: &[i64]| {
            root.iter()
                .zip(&self.grid.sides)
                .fold(0, |index, (&field, &side)| index * side as u32 + field as u32)
        };
        self.roots.clear();
        self.roots.extend(roots.chunks_exact(fields).map(index));
        self.make_room(self.roots.len())?;
        self.height = self.roots.len();
        self.stack[..self.height].copy_from_slice(&self.roots);
        self.stack[..self.height].reverse();
        Ok(true)
    }

    fn make_room(&mut self, len: usize) -> Result<()> {
        if len > self.stack.len() {
            self.stack_lease.resize(4 * len as u64)?;
            self.stack_lease.allocate(&mut self.stack, len as u64)?;
            self.stack.resize(len, 0);
        }
        Ok(())
    }

    #[allow(unsafe_code)]
    fn run(&mut self) -> Result<bool> {
        while self.height > 0 {
            let format = self.marker.format(&self.column.cells, true, false);
            let Some(program) = self.programs.get(&Job::Explore(format, self.grid.sides.len()))
            else {
                self.give_up();
                return Ok(false);
            };
            (program[Register::Index], program[Register::End]) =
                (self.height as i64, self.stack.len() as i64);
            (program[Register::Stack], program[Register::Visits]) =
                (self.stack.as_mut_ptr() as i64, 0);
            program[Register::Fields] = self.grid.sides.as_ptr() as i64;
            program[Register::Cells] = address(&mut self.column.cells);
            program[Register::Seen] = self.marker.clean_stamps()?;
            program[Register::Limit] = self.marker.limit(format);
            // SAFETY: the column holds the whole box, whose volume is at most `SMALL_FIELD`. Only
            // this code writes values to it, and the stack holds only its indices.
            let exit = unsafe { program.run() };
            self.height = program[Register::Index] as usize;
            self.visits += program[Register::Visits] as u64;
            let (field, value) =
                (program[Register::Field] as usize, program[Register::Value] as u64);
            program.pay()?;
            match exit {
                Exit::Done | Exit::Paused => {}
                Exit::Outgrown => {
                    self.column.admit(value)?;
                    self.marker.admit(value);
                }
                Exit::Full => self.make_room(self.stack.len() + self.stack.len() / 4 + 1024)?,
                Exit::Outside => {
                    let mut corner = vec![0; self.grid.sides.len()];
                    corner[field] = value;
                    if !self.grow(&corner)? {
                        return Ok(false);
                    }
                }
                _ => {
                    self.give_up();
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Makes the box hold `corner`, unless it would be too sparse.
    fn grow(&mut self, corner: &[u64]) -> Result<bool> {
        const CELLS_PER_STATE: u64 = 32;
        const ALWAYS_ALLOWED: u64 = 1 << 20;
        let side = |(place, &field): (usize, &u64)| {
            let old = self.grid.sides.get(place).map_or(0, |&side| side);
            let likely = self.likely_sides.get(place).filter(|&&likely| field < likely);
            let roomy = if old < 8 { old } else { old + old / 2 }
                .min(likely.map_or(u64::MAX, |&side| side));
            if field < old { old } else { roomy.max(field.saturating_add(1)) }
        };
        let grid = Grid { sides: corner.iter().enumerate().map(side).collect() };
        if grid == self.grid {
            return Ok(true);
        }
        let allowed = self.visits.saturating_add(self.expected).saturating_mul(CELLS_PER_STATE);
        if grid.volume() > allowed.clamp(ALWAYS_ALLOWED, SMALL_FIELD as u64) {
            return Ok(false);
        }
        self.programs.meter.spend(grid.volume() / 4 + self.height as u64)?;
        self.column.reserve(grid.volume())?;
        let (old, mut state) = (std::mem::replace(&mut self.grid, grid), Vec::new());
        let mut moved = |index: usize| {
            old.read(index, &mut state);
            self.grid.index(&state).unwrap_or_default()
        };
        let is_in_place = old.sides.is_empty() || old.sides[1..] == self.grid.sides[1..];
        let (row, volume) = (old.sides.last().map_or(1, |&side| side as usize), self.grid.len());
        let moves = (!is_in_place).then_some(&mut moved as &mut dyn FnMut(usize) -> usize);
        with_cells!(&mut self.column.cells, cells => spread(cells, volume, row, moves));
        if !is_in_place {
            self.stack[..self.height]
                .iter_mut()
                .chain(&mut self.roots)
                .for_each(|index| *index = moved(*index as usize) as u32);
        }
        Ok(true)
    }
}

/// Lengthens `cells` to `volume`, and moves each row of the old box to its place in the new one.
fn spread<T: Cell>(
    cells: &mut Vec<T>,
    volume: usize,
    row: usize,
    moved: Option<&mut dyn FnMut(usize) -> usize>,
) {
    let (old_volume, unknown) = (cells.len(), T::narrow(UNKNOWN));
    cells.resize(volume, unknown);
    let Some(moved) = moved else { return };
    for from in (0..old_volume).step_by(row).rev() {
        if cells[from..from + row].iter().any(|&cell| cell != unknown) {
            let to = moved(from);
            cells.copy_within(from..from + row, to);
            cells[from..to.min(from + row)].fill(unknown);
        }
    }
}
