//! Moves that take a divisor or leave one: a sieve lists the divisors of a block of heaps.

use super::settle::Settler;
use super::{Kernel, Task};
use crate::budget::Lease;
use crate::error::Result;
use crate::shape::{DivisorMoves, Shape};
use crate::values::{Column, Grid};

pub(super) fn recognise(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    let &Shape::Divisors(moves) = task.shape else { return None };
    // Moving to the heap itself is a cycle, which the search reports.
    (moves.takes || !moves.allows_whole).then_some(())?;
    let (settler, lease) = (Settler::new(task), task.meter.lease("the sieve of divisors"));
    Some(Box::new(Sieve { task, moves, ends: Vec::new(), options: Vec::new(), settler, lease }))
}

struct Sieve<'a> {
    task: Task<'a>,
    moves: DivisorMoves,
    /// The options of the block's heaps, and where those of each heap end.
    options: Vec<usize>,
    ends: Vec<usize>,
    settler: Settler<'a>,
    lease: Lease,
}

impl Kernel for Sieve<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        let (meter, total) = (self.task.meter, grid.volume() as usize);
        while let start = column.cells.len()
            && start < total
        {
            self.list_options(start, total.min(start + 2048.max(2 * start.isqrt())))?;
            let mut first = 0;
            for &end in &self.ends {
                let options = self.options[first..end].iter().map(|&heap| column.cells.get(heap));
                let cell = self.settler.cell(end - first, options)?;
                column.push(cell)?;
                first = end;
            }
            meter.set_progress("heaps", start as u64, Some(total as u64));
            meter.spend((10 * self.ends.len() + 3 * first) as u64)?;
        }
        Ok(())
    }
}

impl Sieve<'_> {
    fn list_options(&mut self, start: usize, end: usize) -> Result<()> {
        self.ends.clear();
        self.ends.resize(end - start, 0);
        let (moves, ends) = (self.moves, &mut self.ends[..]);
        each_pair(moves, start, end, |heap, pair| ends[heap - start] += pair.len());
        let mut count = 0;
        ends.iter_mut().for_each(|end| count += std::mem::replace(end, count));
        self.lease.cover(16 * (count + ends.len()))?;
        self.options.resize(count, 0);
        let options = &mut self.options[..];
        each_pair(moves, start, end, |heap, pair| {
            let end = &mut ends[heap - start];
            for (option, &divisor) in options[*end..].iter_mut().zip(pair) {
                *option = if moves.takes { heap - divisor } else { divisor };
            }
            *end += pair.len();
        });
        Ok(())
    }
}

/// Visits the allowed divisors of the heaps `start..end`, each together with its cofactor.
#[inline(always)]
fn each_pair(
    moves: DivisorMoves,
    start: usize,
    end: usize,
    mut visit: impl FnMut(usize, &[usize]),
) {
    for heap in start.max(1)..end {
        if moves.allows_one && (heap > 1 || moves.allows_whole) {
            visit(heap, &[1]);
        }
        if moves.allows_whole && heap > 1 {
            visit(heap, &[heap]);
        }
    }
    for small in 2..=(end - 1).isqrt() {
        for large in start.div_ceil(small).max(small)..end.div_ceil(small) {
            visit(small * large, &[small, large]);
        }
    }
}
