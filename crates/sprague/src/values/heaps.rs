//! The values of single heaps: a sweep through a dense box, and a search for whatever it leaves.
//!
//! The sweep visits states that nobody asked about, so it only speculates: a state whose rule
//! fails, or whose options are not all known yet, stays unknown. Only the search reports faults.
//! It gives a state that meets the goal, or is not valid, the cell [`GOAL`].

use super::cells::{Cells, GOAL, OPEN, UNKNOWN};
use super::kernels::{Kernel, Task, kernel_for};
use super::memory_box::MemoryBox;
use super::moves::HeapMoves;
use super::native::{Explorer, Prober, Stop, Sweeper};
use super::search::Search;
use super::store::Hashed;
use super::{Column, Grid};
use crate::budget::{MILLISECOND, Meter};
use crate::error::{ErrorKind, Result, unless_faulty};
use crate::measure::Measure;
use crate::rule::Rule;
use crate::shape::Shape;

/// For a measure other than Grundy values, the rule must not split heaps.
pub(crate) struct HeapValues<'a> {
    search: Search<'a, HeapMoves<'a>>,
    kernel: Option<Box<dyn Kernel + 'a>>,
    sweeper: Sweeper<'a>,
    memory_box: Option<Box<MemoryBox<'a>>>,
    explorer: Explorer<'a>,
    /// Whether the explorer did the last work that it was given.
    is_exploring: bool,
    /// The search on keys, once the plain one has done `patience` more work. It does not read the
    /// box, so that becomes `None` where a box is swept.
    prober: Option<Box<Prober<'a>>>,
    patience: Option<u64>,
    /// The plain search's last turn while it checked the claim of `unordered`.
    checking: u64,
    measure: Measure,
    rule: &'a Rule,
    meter: &'a Meter,
    /// The box that is still to be swept, if one is worth it.
    plan: Option<Grid>,
    /// The work for the next round of [`Self::prepare`], and what is left of this round's turns.
    /// A caller's turn may end in either, and the other must not lose its share by that.
    effort: u64,
    search_turn: u64,
    sweep_turn: u64,
    sweep_work: u64,
    sorted: Vec<i64>,
}

impl<'a> HeapValues<'a> {
    /// How many states of a box the explorer gets at a time.
    const BATCH: usize = 4096;
    /// Builds with debug assertions hardly wait, so that small tests search on keys too.
    const PATIENCE: u64 = if cfg!(debug_assertions) { MILLISECOND / 8 } else { MILLISECOND };

    pub fn new(rule: &'a Rule, shape: &'a Shape, measure: Measure, meter: &'a Meter) -> Self {
        let search = Search::new(HeapMoves::repeated(rule, meter), measure, rule.misere, meter);
        let kernel = kernel_for(Task { rule, shape, measure, meter });
        Self {
            search,
            kernel,
            sweeper: Sweeper::new(rule, measure, meter),
            memory_box: MemoryBox::new(rule, measure, meter).map(Box::new),
            explorer: Explorer::new(rule, measure, meter),
            is_exploring: false,
            prober: None,
            patience: (measure != Measure::Genus).then_some(Self::PATIENCE),
            checking: 0,
            measure,
            rule,
            meter,
            plan: None,
            effort: MILLISECOND,
            search_turn: 0,
            sweep_turn: 0,
            sweep_work: 0,
            sorted: Vec::new(),
        }
    }

    #[cfg(all(test, feature = "jit"))]
    pub fn without_kernel(rule: &'a Rule, measure: Measure, meter: &'a Meter) -> Self {
        Self { kernel: None, ..Self::new(rule, &Shape::Other, measure, meter) }
    }

    #[inline]
    pub fn value(&mut self, state: &[i64]) -> Result<u64> {
        let state = self.search.moves.stored_form(state, &mut self.sorted);
        if self.is_exploring && self.search.store.peek(state) >= OPEN {
            if self.explorer.peek(state) == UNKNOWN {
                self.is_exploring = self.explorer.settle(state, state.len())?;
            }
            if self.is_exploring {
                return Ok(self.explorer.peek(state));
            }
        }
        while let Some(patience) = &mut self.patience {
            let search = &mut self.search;
            if let known @ ..OPEN = search.store.peek(state) {
                return Ok(known);
            }
            if let Some(prober) = &mut self.prober {
                match prober.value(state, &mut search.moves)? {
                    Some(cell) => return Ok(cell),
                    None => (self.prober, self.patience) = (None, None),
                }
            } else if *patience > 0 {
                let before = self.meter.spent();
                let found = self.meter.attempt(*patience, || search.value(state));
                *patience = patience.saturating_sub(self.meter.spent() - before);
                if let Some(cell) = found? {
                    return Ok(cell);
                }
            } else if search.moves.is_checking_order() {
                // Turns grow, so that one outlasts the listing of any state.
                self.checking += self.checking / 4 + Self::PATIENCE;
                *patience = self.checking;
            } else {
                search.abandon()?;
                self.prober = Some(Box::new(Prober::new(self.rule, self.measure, self.meter)?));
            }
        }
        match self.search.value(state) {
            Err(error)
                if error.kind() == ErrorKind::MemoryLimit && self.explorer.holds_memory() =>
            {
                self.explorer.give_up();
                self.search.value(state)
            }
            cell => cell,
        }
    }

    /// What the rest of the planned sweep would take at the pace so far.
    pub fn work_left(&self) -> Option<u64> {
        let (done, volume) = (self.cells().len() as u64, self.plan.as_ref()?.volume());
        Some(
            (self.sweep_work as f64 / done.max(1) as f64 * volume.saturating_sub(done) as f64)
                as u64,
        )
    }

    /// The same for the search, if it met every state that it likely could.
    pub fn search_left(&self) -> Option<u64> {
        self.prober.as_ref()?.work_left()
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
            if self.sweep_turn == 0 {
                let effort = self.effort;
                // A sweep whose end is not in sight must not hold the search up.
                let is_far =
                    self.sweep_work > 0 && self.work_left() > Some(effort.saturating_mul(256));
                self.sweep_turn =
                    if is_far { effort / 8 } else { effort.saturating_mul(SWEEP_SHARE) };
                (self.search_turn, self.effort) = (effort, effort.saturating_mul(2));
            }
            if self.search_turn > 0 {
                let before = meter.spent();
                let searched = meter.attempt(self.search_turn, || search(self));
                self.search_turn = self.search_turn.saturating_sub(meter.spent() - before);
                match searched {
                    Ok(Some(())) => return Ok(()),
                    Ok(None) => {}
                    Err(error) if error.kind() == ErrorKind::MemoryLimit => {
                        self.sweep_turn = u64::MAX
                    }
                    Err(error) => return Err(error),
                }
                self.search_turn = 0;
            }
            let (before, is_alone) = (meter.spent(), self.sweep_turn == u64::MAX);
            let swept = meter.attempt(self.sweep_turn, || self.sweep_making_room(&grid));
            let work = meter.spent() - before;
            self.sweep_work += work;
            if !is_alone {
                self.sweep_turn = self.sweep_turn.saturating_sub(work);
            }
            match swept {
                Ok(None) => self.sweep_turn = 0,
                Ok(Some(())) => (self.plan, self.prober, self.patience) = (None, None, None),
                Err(error) if error.kind() == ErrorKind::MemoryLimit && !is_alone => {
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
        // Only a row grows as it is filled. A larger box would take minutes just to set up.
        let is_feasible = grid.sides.len() == 1 || grid.volume() <= 1 << 30;
        (is_feasible && grid.volume() <= self.meter.free_memory()).then_some(grid)
    }

    /// Sweeps, and drops what the search has stored if the memory is short.
    fn sweep_making_room(&mut self, grid: &Grid) -> Result<()> {
        match self.sweep(grid) {
            Err(error)
                if error.kind() == ErrorKind::MemoryLimit && self.search.store.hashed.len() > 0 =>
            {
                self.prober = None;
                self.search.abandon()?;
                self.search.store.hashed = Hashed::new(self.meter);
                self.sweep(grid)
            }
            done => done,
        }
    }

    /// Fills the box as far as it can be done in order, going on from where it last stopped.
    /// With several fields, every call must name the same box. With memory fields, it is a box of
    /// the given fields, and all its states must be wanted.
    pub fn sweep(&mut self, grid: &Grid) -> Result<()> {
        let volume = grid.volume();
        self.search.store.dense.reserve(volume)?;
        self.place_box(grid);
        if let Some(kernel) = &mut self.kernel {
            return kernel.extend(&mut self.search.store.dense, grid);
        }
        self.sweeper.review(&self.search.store.dense.cells);
        let (mut state, mut next_try) = (Vec::new(), 0);
        loop {
            let index = self.cells().len();
            if index as u64 >= volume {
                return Ok(());
            }
            self.meter.set_progress("heaps", index as u64, Some(volume));
            if self.sweeper.is_warm() && !self.search.moves.is_checking_order() {
                if let Some(whole) = &mut self.memory_box {
                    if !whole.extend(&mut self.search.store.dense, grid)? {
                        self.memory_box = None;
                    }
                    continue;
                } else if self.rule.has_memory() {
                    if index >= next_try {
                        next_try = index + Self::BATCH;
                        if self.explore_batch(grid)? {
                            continue;
                        }
                    }
                } else if self.sweep_natively(grid)? != Stop::Declined {
                    continue;
                }
            }
            let (index, before) = (self.cells().len(), self.meter.spent());
            grid.read(index, &mut state);
            let cell = self.interpret(index, &mut state)?;
            self.sweeper.note(cell, self.meter.spent() - before);
            self.search.store.dense.push(if cell == OPEN { UNKNOWN } else { cell })?;
        }
    }

    /// With memory the box holds starts, and the search must not take a shorter tuple for one.
    fn place_box(&mut self, grid: &Grid) {
        if !self.rule.has_memory() {
            self.search.store.grid = grid.clone();
            if self.plan.is_none() {
                (self.prober, self.patience) = (None, None);
            }
        }
    }

    /// Goes in row order while that works. Where options come later or lie outside the box, the
    /// explorer takes over, and where it cannot, states are left to the search.
    fn sweep_natively(&mut self, grid: &Grid) -> Result<Stop> {
        let stop = self.sweeper.sweep(&mut self.search.store.dense, grid)?;
        while stop == Stop::Lacking
            && (self.cells().len() as u64) < grid.volume()
            && !self.sweeper.leaves_gaps
        {
            self.sweeper.leaves_gaps = !self.explore_batch(grid)?;
        }
        Ok(stop)
    }

    /// Has the explorer add the next cells of the box. Whether it could.
    fn explore_batch(&mut self, grid: &Grid) -> Result<bool> {
        let (first, volume) = (self.cells().len(), grid.volume());
        let fields = grid.sides.len() + self.rule.defaults().len();
        let mut roots = vec![0; (volume as usize - first).min(Self::BATCH) * fields];
        let mut state = Vec::new();
        self.meter.set_progress("heaps", first as u64, Some(volume));
        grid.read(first, &mut state);
        let given = grid.sides.len();
        let is_plain = self.rule.has_fixed_defaults() && self.rule.unordered.is_none();
        let mut rest = &mut roots[..];
        while !rest.is_empty() {
            if unless_faulty(self.search.moves.evaluator.add_defaults(&mut state))?.is_none() {
                return Ok(false);
            }
            // Along a row, plain states differ only in the last given field.
            let row = if is_plain { grid.sides[given - 1] - state[given - 1] as u64 } else { 1 };
            let count = (rest.len() / fields).min(row as usize);
            let stretch;
            (stretch, rest) = rest.split_at_mut(count * fields);
            for (place, &start) in state.iter().enumerate() {
                let values = (0..).map(|k| start + if place == given - 1 { k } else { 0 });
                stretch[place..].iter_mut().step_by(fields).zip(values).for_each(|(a, b)| *a = b);
            }
            if self.rule.unordered.is_some() {
                stretch.sort_unstable();
            }
            state.truncate(given);
            state[given - 1] += count as i64 - 1;
            grid.advance(&mut state);
        }
        self.explorer.expected = volume + self.search.store.hashed.len() as u64;
        self.explorer.likely_sides.clone_from(&grid.sides);
        self.is_exploring = false;
        self.is_exploring = self.explorer.settle(&roots, fields)?;
        if self.is_exploring {
            let column = &mut self.search.store.dense;
            for cell in self.explorer.root_cells() {
                self.sweeper.note(cell, 0);
                column.push(cell)?;
            }
        }
        Ok(self.is_exploring)
    }

    fn interpret(&mut self, index: usize, state: &mut Vec<i64>) -> Result<u64> {
        let moves = &mut self.search.moves;
        if self.rule.has_memory() {
            self.meter.spend(50)?;
            moves.evaluator.add_defaults(state)?;
            return if moves.evaluator.is_out_of_play(state)? {
                Ok(GOAL)
            } else {
                self.value(state)
            };
        }
        if self.rule.unordered.is_some() && !state.is_sorted() {
            self.meter.spend(20)?;
            state.sort_unstable();
            return Ok(self.search.store.peek(state));
        }
        moves.check_order(state)?;
        let cell = match moves.evaluator.is_out_of_play(state) {
            Ok(false) => self.search.evaluate(index as u64, false),
            other => other.map(|_| GOAL),
        };
        Ok(unless_faulty(cell)?.unwrap_or(UNKNOWN))
    }

    /// The cells of the box, as far as it was swept.
    pub fn cells(&self) -> &Cells {
        &self.search.store.dense.cells
    }

    /// Has `fill` put the first cells of the box in place, before the first sweep.
    pub fn restore<T>(&mut self, grid: &Grid, fill: impl FnOnce(&mut Column) -> T) -> T {
        self.place_box(grid);
        let filled = fill(&mut self.search.store.dense);
        // A kernel leaves gaps only where it gave up.
        if self.cells().position_of(UNKNOWN, 0).is_some() {
            self.kernel = None;
        }
        filled
    }

    /// Overwrites a cell of the box.
    pub fn set_cell(&mut self, index: usize, cell: u64) -> Result<()> {
        self.search.store.dense.set(index, cell)
    }

    pub fn into_cells(self) -> Cells {
        self.search.store.dense.cells
    }
}
