//! The values of single heaps: a sweep through a dense box, and a search for whatever it leaves.
//!
//! The sweep visits states that nobody asked about, so it only speculates: a state whose rule
//! fails, or whose options are not all known yet, stays unknown. Only the search reports faults.

use super::Grid;
use super::cells::{Cells, OPEN, UNKNOWN};
use super::kernels::{Kernel, Task, kernel_for};
use super::moves::HeapMoves;
use super::search::Search;
use super::store::Hashed;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{ErrorKind, Result, unless_faulty};
use crate::report::Measure;
use crate::rule::Rule;
use crate::shape::Shape;

/// For a measure other than Grundy values, the rule must not split heaps.
pub(crate) struct HeapValues<'a> {
    search: Search<'a, HeapMoves<'a>>,
    kernel: Option<Box<dyn Kernel + 'a>>,
    rule: &'a Rule,
    meter: &'a Meter,
    /// The box that is still to be swept, if one is worth it.
    plan: Option<Grid>,
    /// The work for the next turn of [`Self::prepare`].
    effort: u64,
    sorted: Vec<i64>,
}

impl<'a> HeapValues<'a> {
    pub fn new(rule: &'a Rule, shape: &'a Shape, measure: Measure, meter: &'a Meter) -> Self {
        let search = Search::new(HeapMoves::new(rule, meter), measure, rule.misere, meter);
        let kernel = kernel_for(Task { rule, shape, measure, meter });
        Self { search, kernel, rule, meter, plan: None, effort: MILLISECOND, sorted: Vec::new() }
    }

    #[inline]
    pub fn value(&mut self, state: &[i64]) -> Result<u64> {
        self.search.value(self.search.moves.stored_form(state, &mut self.sorted))
    }

    /// Whether the work is bounded by a box that fits the memory.
    pub fn has_plan(&self) -> bool {
        self.plan.is_some()
    }

    /// Works out the values of `states`. A search and a sweep take turns of growing length, since
    /// only trying shows whether few states can be reached or most of them.
    pub fn prepare<'s>(&mut self, states: impl Iterator<Item = &'s [i64]> + Clone) -> Result<()> {
        const SWEEP_SHARE: u64 = 4;
        let meter = self.meter;
        if self.effort == MILLISECOND {
            self.plan = self.box_around(states.clone());
        }
        let search =
            |this: &mut Self| states.clone().try_for_each(|state| this.value(state).map(drop));
        while let Some(grid) = self.plan.clone() {
            let (effort, mut sweep_effort) = (self.effort, self.effort.saturating_mul(SWEEP_SHARE));
            self.effort = effort.saturating_mul(2);
            match meter.attempt(effort, || search(self)) {
                Ok(Some(())) => return Ok(()),
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::MemoryLimit => sweep_effort = u64::MAX,
                Err(error) => return Err(error),
            }
            match meter.attempt(sweep_effort, || self.sweep_making_room(&grid)) {
                Ok(None) => {}
                Ok(Some(())) => self.plan = None,
                Err(error) if error.kind() == ErrorKind::MemoryLimit && sweep_effort < u64::MAX => {
                    self.plan = None
                }
                Err(error) => return Err(error),
            }
        }
        search(self)
    }

    fn box_around<'s>(&self, states: impl Iterator<Item = &'s [i64]>) -> Option<Grid> {
        let mut grid =
            Grid { sides: vec![0; self.rule.arity().filter(|_| !self.rule.has_memory())?] };
        let mut sorted = Vec::new();
        for state in states {
            let state = self.search.moves.stored_form(state, &mut sorted);
            grid.sides
                .iter_mut()
                .zip(state)
                .for_each(|(side, &field)| *side = (*side).max(field as u64 + 1));
        }
        (grid.volume() <= self.meter.free_memory()).then_some(grid)
    }

    /// Sweeps, and drops what the search has stored if the memory is short.
    fn sweep_making_room(&mut self, grid: &Grid) -> Result<()> {
        match self.sweep(grid) {
            Err(error)
                if error.kind() == ErrorKind::MemoryLimit && self.search.store.hashed.len() > 0 =>
            {
                self.search.abandon()?;
                self.search.store.hashed = Hashed::new(self.meter);
                self.sweep(grid)
            }
            done => done,
        }
    }

    /// Fills the box as far as it can be done in order, going on from where it last stopped.
    /// With several fields, every call must name the same box.
    pub fn sweep(&mut self, grid: &Grid) -> Result<()> {
        let volume = grid.volume();
        self.search.store.dense.reserve(volume)?;
        self.search.store.grid = grid.clone();
        if let Some(kernel) = &mut self.kernel {
            return kernel.extend(&mut self.search.store.dense, grid);
        }
        let mut state = Vec::new();
        for index in self.search.store.dense.cells.len()..volume as usize {
            self.meter.set_progress("heaps", index as u64, Some(volume));
            grid.read(index, &mut state);
            let cell = if self.rule.unordered.is_none() || state.is_sorted() {
                self.search.moves.check_order(&state)?;
                unless_faulty(self.search.evaluate(index as u64, false))?.unwrap_or(UNKNOWN)
            } else {
                self.meter.spend(20)?;
                state.sort_unstable();
                self.search.store.peek(&state)
            };
            self.search.store.dense.push(if cell == OPEN { UNKNOWN } else { cell })?;
        }
        Ok(())
    }

    /// The cells of the box, as far as it was swept.
    pub fn cells(&self) -> &Cells {
        &self.search.store.dense.cells
    }

    /// Overwrites a cell of the box.
    pub fn set_cell(&mut self, index: usize, cell: u64) -> Result<()> {
        self.search.store.dense.set(index, cell)
    }

    pub fn into_cells(self) -> Cells {
        self.search.store.dense.cells
    }
}
