//! Coin-turning games. An option is a few blocks of states, and a prefix xor gives a block's value
//! from its corners. Along a move's last loop the corners move in even steps.

use super::settle::leave_to_search;
use super::{Kernel, Task};
use crate::budget::Lease;
use crate::error::{Result, unless_faulty};
use crate::measure::Measure;
use crate::message::part;
use crate::rule::Evaluator;
use crate::shape::{Block, BlockMove, Shape};
use crate::values::{Column, Grid};

/// The options of a run that are valued at a time.
const BATCH: usize = 256;

pub(super) fn recognise(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    (task.measure == Measure::Grundy && *task.shape == Shape::Other).then_some(())?;
    Some(Box::new(Coins {
        moves: BlockMove::of_rule(task.rule)?,
        evaluator: Evaluator::new(task.rule, task.meter),
        sums: Sums::default(),
        summed: 0,
        lease: task.meter.lease(part::the_table),
        gave_up: false,
    }))
}

struct Coins<'a> {
    moves: Vec<BlockMove<'a>>,
    evaluator: Evaluator<'a>,
    sums: Sums,
    /// How many cells the prefixes hold.
    summed: usize,
    lease: Lease,
    gave_up: bool,
}

#[derive(Default)]
struct Sums {
    state: Vec<i64>,
    /// At the place of a corner, the xor of the cells below it in every field. The cell of the
    /// state in hand counts as 0.
    prefixes: Vec<u64>,
    /// How far apart the places of two rows are.
    width: i64,
    /// For each value, the last `stamp` at which it was an option. No xor of cells lies beyond.
    seen: Vec<u64>,
    stamp: u64,
    /// The places of the corners of a run's first option, and of its last.
    corners: [Vec<i64>; 2],
}

/// What the blocks of one option are.
#[derive(PartialEq)]
enum Found {
    /// Each lies below the state, and none is narrower than empty.
    Regular,
    /// The same, once the empty ones are left out.
    Gaps,
    Illegal,
    /// Some value is not known yet.
    Ahead,
}

impl Kernel for Coins<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        let (meter, end) = (self.evaluator.meter, grid.len());
        self.sums.width = grid.sides.get(1).map_or(0, |&side| side as i64 + 1);
        while self.summed < end && !self.gave_up {
            let (index, sums) = (self.summed, &mut self.sums);
            grid.read(index, &mut sums.state);
            let own = sums.state.iter().fold(0, |place, field| place * sums.width + field + 1);
            let (own, width) = (own as usize, sums.width as usize);
            self.lease.cover(16 * (own + 1 + sums.seen.len()))?;
            sums.prefixes.resize(own + 1, 0);
            let row_before = match width {
                0 => 0,
                _ => sums.prefixes[own - width] ^ sums.prefixes[own - width - 1],
            };
            sums.prefixes[own] = sums.prefixes[own - 1] ^ row_before;
            if index == column.cells.len() {
                meter.set_progress("heaps", index as u64, Some(end as u64));
                match unless_faulty(self.mex())?.flatten() {
                    Some(cell) => column.push(cell)?,
                    None => {
                        self.gave_up = true;
                        break;
                    }
                }
            }
            let (cell, sums) = (column.cells.get(index), &mut self.sums);
            let bound = (cell as usize + 1).next_power_of_two().max(sums.seen.len());
            self.lease.cover(16 * (own + 1 + bound))?;
            sums.seen.resize(bound, 0);
            sums.prefixes[own] ^= cell;
            self.summed += 1;
        }
        if self.gave_up { leave_to_search(column, end, meter) } else { Ok(()) }
    }
}

impl Coins<'_> {
    /// `None` unless all options consist of earlier states.
    fn mex(&mut self) -> Result<Option<u64>> {
        let Self { moves, evaluator, sums, .. } = self;
        sums.stamp += 1;
        sums.seen.resize(sums.seen.len().max(1), 0);
        evaluator.load(&sums.state);
        for each in moves.iter() {
            if !evaluator.clauses(each.clauses, &mut |this, ()| sums.mark_all(each, this))? {
                return Ok(None);
            }
        }
        let mex = sums.seen.iter().take_while(|&&stamp| stamp == sums.stamp).count() as u64;
        evaluator.meter.spend(30 + mex).map(|()| Some(mex))
    }
}

impl Sums {
    /// Marks the options of a move's last loop, and says whether their values are known.
    fn mark_all(&mut self, each: &BlockMove, evaluator: &mut Evaluator) -> Result<bool> {
        let Some((slot, first, last)) = each.last_loop else {
            return self.mark_one(&each.blocks, evaluator);
        };
        let (first, last) = (evaluator.int(first)?, evaluator.int(last)?);
        // The bounds are convex, so what holds at both ends of the loop holds between them.
        let mut is_regular = first < last && last.abs_diff(first) < 1 << 32;
        for (end, turn) in [first, last].into_iter().enumerate() {
            evaluator.set(slot, turn);
            is_regular = is_regular && self.place(&each.blocks, end, evaluator)? == Found::Regular;
        }
        if !is_regular {
            for turn in first..=last {
                evaluator.set(slot, turn);
                if !self.mark_one(&each.blocks, evaluator)? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        let (turns, mut values) = (last - first, [0; BATCH]);
        for start in (0..=turns).step_by(BATCH) {
            let values = &mut values[..BATCH.min((turns - start) as usize + 1)];
            values.fill(0);
            for (&from, &to) in self.corners[0].iter().zip(&self.corners[1]) {
                let step = (to - from) / turns;
                let mut place = from + start * step;
                for value in values.iter_mut() {
                    *value ^= self.prefixes[place as usize];
                    place += step;
                }
            }
            values.iter().for_each(|&value| self.seen[value as usize] = self.stamp);
            evaluator.meter.spend(20 + (values.len() * (1 + self.corners[0].len() / 2)) as u64)?;
        }
        Ok(true)
    }

    fn mark_one(&mut self, blocks: &[Block], evaluator: &mut Evaluator) -> Result<bool> {
        let found = self.place(blocks, 0, evaluator)?;
        if matches!(found, Found::Regular | Found::Gaps) {
            let value = self.corners[0].iter().fold(0, |sum, &at| sum ^ self.prefixes[at as usize]);
            self.seen[value as usize] = self.stamp;
        }
        Ok(found != Found::Ahead)
    }

    /// Writes the corners of the option that the evaluator's variables choose.
    fn place(&mut self, blocks: &[Block], end: usize, evaluator: &mut Evaluator) -> Result<Found> {
        evaluator.meter.spend(10 + 20 * (blocks.len() * self.state.len()) as u64)?;
        let (mut has_gaps, mut is_illegal, mut is_ahead) = (false, false, false);
        self.corners[end].clear();
        for block in blocks {
            // Each field's first value, and the one after its last.
            let mut spans = [[0; 2]; 2];
            for (span, [low, high]) in spans.iter_mut().zip(&block.ends) {
                *span = [evaluator.int(low)?, evaluator.int(high)?.saturating_add(1)];
            }
            let spans = &spans[..self.state.len()];
            let fields = || spans.iter().zip(&self.state);
            let is_own = !block.skips_own && fields().all(|(span, own)| span[1] == own + 1);
            let is_inside =
                |(&[low, end], own): (&[i64; 2], &i64)| 0 <= low && low <= end && end <= own + 1;
            if !is_own && fields().all(is_inside) {
                match *spans {
                    [rows, columns] => self.corners[end].extend(
                        rows.iter().flat_map(|row| columns.map(|each| row * self.width + each)),
                    ),
                    _ => self.corners[end].extend(spans[0]),
                }
            } else if spans.iter().any(|[low, end]| low >= end && *low < i64::MAX) {
                has_gaps = true;
            } else if is_own || fields().any(|(span, own)| span[1] > own + 1) {
                is_ahead = true;
            } else {
                is_illegal = true;
            }
        }
        Ok(match (is_ahead, is_illegal, has_gaps) {
            (true, ..) => Found::Ahead,
            (_, true, _) => Found::Illegal,
            (.., true) => Found::Gaps,
            _ => Found::Regular,
        })
    }
}
