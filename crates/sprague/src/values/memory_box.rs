//! A sweep of the given fields and the memory fields together, where the memory takes few values.
//! That is quicker than a search from each start, though it meets states that no start reaches.

use super::cells::{Cell, Cells, with_cells};
use super::native::{Stop, Sweeper};
use super::{Column, Grid};
use crate::budget::Meter;
use crate::error::{ErrorKind, Result};
use crate::measure::Measure;
use crate::rule::{Interval, Intervals, Op, Rule};

pub(super) struct MemoryBox<'a> {
    sweeper: Sweeper<'a>,
    column: Column,
    /// The box of the memory fields alone, and the place of their defaults in it.
    memory: Grid,
    start: usize,
}

impl<'a> MemoryBox<'a> {
    const MOST_MEMORIES: u64 = 16;

    pub fn new(rule: &'a Rule, measure: Measure, meter: &'a Meter) -> Option<Self> {
        let given = rule
            .given()
            .filter(|_| rule.has_memory() && rule.unordered.is_none() && rule.is_short())?;
        let defaults: Vec<_> =
            rule.defaults().iter().map(|each| each.as_int()).collect::<Option<_>>()?;
        let mut known = Intervals::unknown(rule.slot_names.len());
        known.slots[..given].fill(Interval::SIZES);
        let mut memory = Grid {
            sides: defaults.iter().map(|&start| (start as u64).saturating_add(1)).collect(),
        };
        loop {
            (memory.volume() <= Self::MOST_MEMORIES).then_some(())?;
            let old = memory.clone();
            (given..).zip(&old.sides).for_each(|(slot, &side)| {
                known.slots[slot] = Interval::new(0, i128::from(side) - 1)
            });
            for each in &rule.moves {
                let fields = Some(&each.result.args).filter(|_| each.result.op == Op::Tuple)?;
                for (side, field) in memory.sides.iter_mut().zip(fields.get(given..)?) {
                    let most = known.of_part(field, rule).map_or(0, |bounds| bounds.high.max(0));
                    *side = (most as u64 + 1).max(*side);
                }
            }
            if memory == old {
                break;
            }
        }
        let mut sweeper = Sweeper::new(rule, measure, meter);
        sweeper.note(0, u64::MAX);
        Some(Self { sweeper, column: Column::new(meter), start: memory.index(&defaults)?, memory })
    }

    /// Adds the cells of the starts in `grid` to `starts`, which has room. Whether it could add all.
    pub fn extend(&mut self, starts: &mut Column, grid: &Grid) -> Result<bool> {
        let whole = Grid { sides: [&grid.sides[..], &self.memory.sides].concat() };
        let stop = self.sweeper.sweep(&mut self.column, &whole);
        let first = starts.cells.len() * self.memory.len() + self.start;
        with_cells!(&self.column.cells, cells => {
            let mut new = cells.iter().skip(first).step_by(self.memory.len());
            new.try_for_each(|cell| starts.push(cell.widen()))
        })?;
        #[cfg(all(test, feature = "jit"))]
        super::native::reach("box of memory");
        match stop {
            Err(error) if error.kind() == ErrorKind::MemoryLimit => Ok(false),
            stop => Ok(stop? == Stop::Finished),
        }
    }
}
