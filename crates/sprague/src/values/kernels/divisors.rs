//! Moves that take a divisor or leave one: a sieve lists the divisors of a block of heaps.

use std::ops::Range;

use super::settle::{Settler, leave_to_search};
use super::{Kernel, Task};
use crate::budget::Lease;
use crate::error::{Result, unless_faulty};
use crate::message::part;
use crate::rule::Evaluator;
use crate::shape::{DivisorFilter, DivisorMoves, Shape};
use crate::values::{Column, Grid};

pub(super) fn recognise(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    let mut evaluator = Evaluator::new(task.rule, task.meter);
    let (moves, filter) = match *task.shape {
        Shape::Divisors(moves) => (moves, None),
        Shape::Other => DivisorMoves::filtered(&mut evaluator)?,
        _ => return None,
    };
    let (settler, lease) = (Settler::new(task), task.meter.lease(part::the_sieve_of_divisors));
    let (allowed, options, ends) = Default::default();
    Some(Box::new(Sieve {
        task,
        moves,
        filter,
        evaluator,
        allowed,
        options,
        ends,
        gave_up: false,
        settler,
        lease,
    }))
}

struct Sieve<'a> {
    task: Task<'a>,
    moves: DivisorMoves,
    filter: Option<DivisorFilter<'a>>,
    evaluator: Evaluator<'a>,
    /// What the filter says of each number so far.
    allowed: Vec<bool>,
    gave_up: bool,
    /// The options of the block's heaps, and where those of each heap end.
    options: Vec<usize>,
    ends: Vec<usize>,
    settler: Settler<'a>,
    lease: Lease,
}

impl Kernel for Sieve<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        let (meter, total) = (self.task.meter, grid.len());
        while let start = column.cells.len()
            && start < total
        {
            let block = start..total.min(start + 2048.max(2 * start.isqrt()));
            if self.gave_up || unless_faulty(self.test_up_to(block.end))?.is_none() {
                self.gave_up = true;
                return leave_to_search(column, total, meter);
            }
            self.list_options(block)?;
            let mut first = 0;
            for (heap, &end) in (start..).zip(&self.ends) {
                let options = &self.options[first..end];
                // A move to the heap itself is a cycle. It would be listed first.
                self.gave_up = options.first() == Some(&heap);
                if self.gave_up {
                    break;
                }
                let options = options.iter().map(|&option| column.cells.get(option));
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
    fn test_up_to(&mut self, end: usize) -> Result<()> {
        let Some(filter) = &self.filter else { return Ok(()) };
        self.lease.cover(2 * end + 16 * self.options.len())?;
        for divisor in self.allowed.len()..end {
            self.allowed.push(filter.allows(divisor as i64, &mut self.evaluator)?);
            self.task.meter.spend(15)?;
        }
        Ok(())
    }

    fn list_options(&mut self, block: Range<usize>) -> Result<()> {
        let (start, moves, allowed) = (block.start, self.moves, &self.allowed[..]);
        let is_cofactor = self.filter.as_ref().map(|filter| filter.is_cofactor);
        let allows = |divisor: usize, cofactor: usize| {
            is_cofactor
                .is_none_or(|is_cofactor| allowed[if is_cofactor { cofactor } else { divisor }])
        };
        self.ends.clear();
        self.ends.resize(block.len(), 0);
        let ends = &mut self.ends[..];
        each_divisor(moves, &block, |heap, divisor, cofactor| {
            ends[heap - start] += usize::from(allows(divisor, cofactor));
        });
        let mut count = 0;
        ends.iter_mut().for_each(|end| count += std::mem::replace(end, count));
        self.lease.cover(16 * (count + ends.len()) + 2 * allowed.len())?;
        self.options.resize(count, 0);
        let options = &mut self.options[..];
        each_divisor(moves, &block, |heap, divisor, cofactor| {
            if allows(divisor, cofactor) {
                options[ends[heap - start]] = if moves.takes { heap - divisor } else { divisor };
                ends[heap - start] += 1;
            }
        });
        Ok(())
    }
}

/// Visits each heap of the block with each of its divisors and that one's cofactor, itself first.
#[inline(always)]
fn each_divisor(
    moves: DivisorMoves,
    block: &Range<usize>,
    mut visit: impl FnMut(usize, usize, usize),
) {
    for heap in block.start.max(1)..block.end {
        if moves.allows_whole && (heap > 1 || moves.allows_one) {
            visit(heap, heap, 1);
        }
        if moves.allows_one && heap > 1 {
            visit(heap, 1, heap);
        }
    }
    for small in 2..=(block.end - 1).isqrt() {
        for large in block.start.div_ceil(small).max(small)..block.end.div_ceil(small) {
            visit(small * large, small, large);
            visit(small * large, large, small);
        }
    }
}
