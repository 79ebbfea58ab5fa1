//! Subtraction sets, finite or open, and octal codes that never split a heap.

use super::planes::{Late, Planes};
use super::settle::{Settler, leave_to_search};
use super::{Kernel, Task};
use crate::budget::Lease;
use crate::error::{ErrorKind, Result, unless_faulty};
use crate::measure::Measure;
use crate::message::part;
use crate::rule::Evaluator;
use crate::shape::{RisingSet, Shape, Spans, takes_by_residue};
use crate::simd::Level;
use crate::values::cells::{Cell, Cells, with_cells};
use crate::values::{Column, Grid};

/// With fewer amounts, looking at each option beats bit planes.
const FEWEST_FOR_PLANES: usize = 12;

pub(super) fn recognise(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    at_level(task, Level::best())
}

pub(super) fn at_level(task: Task<'_>, level: Level) -> Option<Box<dyn Kernel + '_>> {
    let sets = task.shape.amounts();
    let has_loop = task
        .rule
        .moves
        .iter()
        .flat_map(|each| &each.clauses)
        .any(|clause| clause.is_loop() && clause.uses(0));
    let rising =
        (*task.shape == Shape::Other && has_loop).then(|| RisingSet::of(task.rule)).flatten();
    (sets.is_some() || rising.is_some() || *task.shape == Shape::OpenSubtraction).then_some(())?;
    // Native code keeps a running set for each residue class, which is quicker still.
    let has_lines = cfg!(feature = "jit")
        && task.measure == Measure::Grundy
        && task.rule.moves.iter().any(takes_by_residue);
    (sets.is_some() || !has_lines).then_some(())?;
    let whole = sets.filter(|(whole, rest)| whole != rest).map(|(whole, _)| whole);
    let suits_planes = whole.is_none() && task.measure != Measure::Length;
    Some(Box::new(Subtraction {
        task,
        rest: sets.map(|(_, rest)| rest),
        whole,
        rising,
        amounts: Vec::new(),
        late: Vec::new(),
        listed: 0,
        faulty: usize::MAX,
        lease: task.meter.lease(part::the_set_of_amounts),
        planes: suits_planes.then(|| Planes::new(task, level)),
        settler: Settler::new(task),
    }))
}

struct Subtraction<'a> {
    task: Task<'a>,
    /// The amounts that may leave a heap, unless the set is open.
    rest: Option<&'a Spans>,
    /// The amounts that may take a whole heap, if those are others.
    whole: Option<&'a Spans>,
    rising: Option<RisingSet<'a>>,
    /// Every amount that a heap below `listed` may lose: rising, or late if the heap must be larger than it.
    amounts: Vec<usize>,
    late: Vec<Late>,
    listed: usize,
    /// The least heap at which the rule is known to fail.
    faulty: usize,
    lease: Lease,
    planes: Option<Planes<'a>>,
    settler: Settler<'a>,
}

impl Kernel for Subtraction<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        let end = grid.len();
        while let done = column.cells.len()
            && done < end
        {
            if done >= self.faulty {
                return leave_to_search(column, end, self.task.meter);
            }
            if done >= self.listed {
                // Stages grow, so that a table that is cut short has a good part done.
                let most = (done + (self.faulty - done).div_ceil(2)).min(end);
                self.list_below(if most < 3 * done + 1024 { most } else { 2 * done + 1024 })?;
                continue;
            }
            let (stage_end, amounts) = (self.listed.min(end), &self.amounts);
            match self
                .planes
                .as_mut()
                .filter(|_| amounts.len() + self.late.len() >= FEWEST_FOR_PLANES)
            {
                Some(planes) => {
                    match planes.extend(column, stage_end, end, (amounts, &self.late)) {
                        Ok(true) => {}
                        Err(error) if error.kind() != ErrorKind::MemoryLimit => return Err(error),
                        _ => self.planes = None,
                    }
                }
                None => self.pull(column, stage_end, end)?,
            }
        }
        Ok(())
    }
}

impl Subtraction<'_> {
    /// Lists the amounts below `end`, or notes that the rule fails before that.
    fn list_below(&mut self, end: usize) -> Result<()> {
        let (meter, heap, known) = (self.task.meter, end as i64 - 1, self.amounts.len());
        let (amounts, lease, listed) = (&mut self.amounts, &mut self.lease, self.listed as i64);
        let (known_late, late) = (self.late.len(), &mut self.late);
        let mut add_from = |amount: i64, from: i64| {
            lease.cover(16 * (amounts.len() + 2 * late.len()))?;
            match (amount as usize, from as usize) {
                _ if from < listed => {}
                (amount, from) if from == amount => amounts.push(amount),
                (amount, from) => late.push(Late { from, amount }),
            }
            meter.spend(10)
        };
        let evaluator = &mut Evaluator::new(self.task.rule, meter);
        let listing = match (self.rest, &self.rising) {
            (Some(spans), _) => (spans.as_slice().iter())
                .flat_map(|&(first, last)| first.max(listed)..=last.min(heap))
                .try_for_each(|amount| add_from(amount, amount)),
            (_, Some(rising)) => rising.each(evaluator, heap, add_from),
            _ => evaluator
                .each_option(&[heap], |choice| {
                    let amount = heap - choice.parts().map(|(part, _)| part[0]).sum::<i64>();
                    add_from(amount, amount).map(|()| true)
                })
                .map(drop),
        };
        if listing.is_ok() {
            self.amounts[known..].sort_unstable();
            self.amounts.dedup();
            self.late[known_late..].sort_unstable();
            self.late.dedup();
            self.listed = end;
        } else {
            self.amounts.truncate(known);
            self.late.truncate(known_late);
        }
        if unless_faulty(listing)?.is_none() {
            self.faulty = end - 1;
        }
        Ok(())
    }

    /// Looks at every option of each heap up to `end`.
    fn pull(&mut self, column: &mut Column, end: usize, total: usize) -> Result<()> {
        let work = 3 + self.amounts.len() + self.late.len();
        while let done = column.cells.len()
            && done < end
        {
            let batch_end = end.min(done + 1 + (1 << 16) / work);
            if let Some(wide) =
                with_cells!(&mut column.cells, cells => self.pull_batch(cells, batch_end))?
            {
                column.push(wide)?;
            }
            self.task.meter.set_progress("heaps", done as u64, Some(total as u64));
            self.task.meter.spend(((column.cells.len() - done) * work) as u64)?;
        }
        Ok(())
    }

    /// Stops at a cell that does not fit, and gives it.
    fn pull_batch<T: Cell>(&mut self, cells: &mut Vec<T>, end: usize) -> Result<Option<u64>> {
        let amounts = &self.amounts[..];
        let largest = amounts.last().copied().unwrap_or(0);
        let largest = self
            .whole
            .and_then(Spans::greatest)
            .map_or(largest, |most| usize::try_from(most).unwrap_or(usize::MAX).max(largest));
        let start = cells.len();
        cells.resize(end, T::narrow(0));
        let (mut heap, table) = (start, &mut cells[..]);
        let ending = loop {
            if heap == end {
                break Ok(None);
            }
            let option = |amount: &usize| table[heap - amount].into();
            let cell = if heap > largest && self.late.is_empty() {
                // The nearest option comes last, since it is the one that must be waited for.
                self.settler.cell(amounts.len(), amounts.iter().rev().map(option))
            } else {
                let count = amounts.partition_point(|&amount| amount < heap);
                let empties = match self.whole {
                    Some(whole) => whole.contains(heap as i64),
                    None => amounts.get(count) == Some(&heap),
                };
                let late = &self.late[..self.late.partition_point(|late| late.from <= heap)];
                let options = amounts[..count].iter().chain(empties.then_some(&heap));
                let options = options.chain(late.iter().map(|late| &late.amount));
                self.settler.cell(count + 1 + late.len(), options.map(option))
            };
            match cell {
                Ok(cell) if cell < T::FIRST_MARK => table[heap] = T::narrow(cell),
                other => break other.map(Some),
            }
            heap += 1;
        };
        cells.truncate(heap);
        ending
    }
}
