//! A few moves to fractions of the heap. The far options of 16 heaps lie within 16 cells, so one
//! shuffle fetches them. Only the near options are then taken a heap at a time.

use super::settle::leave_to_search;
use super::{Kernel, Task};
use crate::error::{Result, unless_faulty};
use crate::measure::Measure;
use crate::numbers::mex;
use crate::rule::Evaluator;
use crate::shape::{Fraction, Shape};
use crate::simd::Level;
use crate::values::cells::{Cells, is_value};
use crate::values::vector::{Job, Processor, Vector};
use crate::values::{Column, Grid};

const GROUP: usize = 16;
/// An option is far if it lies before the block of its heap.
const BLOCK: usize = 256;
/// The interpreter has the heaps below [`Fractions::start`], which is at most this.
const LATEST_START: usize = 1 << 15;

pub(super) fn recognise(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    at_level(task, Level::best())
}

pub(super) fn at_level(task: Task<'_>, level: Level) -> Option<Box<dyn Kernel + '_>> {
    (task.measure == Measure::Grundy && *task.shape == Shape::Other).then_some(())?;
    let mut kernel = Fractions {
        evaluator: Evaluator::new(task.rule, task.meter),
        processor: Processor::new(level),
        far: Vec::new(),
        near: Vec::new(),
        start: Fraction::FIRST as usize,
        has_given_up: false,
    };
    for each in Fraction::of_rule(task.rule)? {
        kernel.add(&each)?;
    }
    (kernel.start <= LATEST_START).then(|| Box::new(kernel) as _)
}

struct Fractions<'a> {
    evaluator: Evaluator<'a>,
    processor: Processor,
    far: Vec<Far>,
    /// The amounts of the other moves, which every heap has.
    near: Vec<usize>,
    /// From this heap on every far option is a heap, and lies before its block.
    start: usize,
    has_given_up: bool,
}

/// The options of one move for a period of groups, from heap [`Fraction::FIRST`] on.
struct Far {
    /// The least option of each group, and how far each heap's lies beyond it, or 0x80 for none.
    groups: Vec<(i64, [u8; GROUP])>,
    /// How much higher they all are a period later.
    rise: i64,
}

impl Fractions<'_> {
    fn add(&mut self, each: &Fraction) -> Option<()> {
        let mut options = Vec::new();
        for heap in (Fraction::FIRST..).take(each.period as usize) {
            self.evaluator.load(&[heap]);
            let passes = each.conditions.iter().try_fold(true, |all, condition| {
                self.evaluator.holds(condition).map(|holds| all && holds)
            });
            options.push((self.evaluator.int(&each.result).ok()?, passes.ok()?));
        }
        let at = |place: usize| {
            let (option, passes) = options[place % options.len()];
            (option + each.rise * (place / options.len()) as i64, passes)
        };
        let amount = Fraction::FIRST - at(0).0;
        let is_steady =
            (0..=options.len()).all(|place| at(place) == (at(0).0 + place as i64, true));
        if is_steady && (1..BLOCK as i64).contains(&amount) {
            self.near.push(amount as usize);
            return Some(());
        }
        (0..=each.period).contains(&each.rise).then_some(())?;
        let mut groups = Vec::new();
        for first in (0..options.len()).map(|group| GROUP * group) {
            let least = (first..first + GROUP).map(|place| at(place).0).min()?;
            let mut steps = [0; GROUP];
            for (step, (option, passes)) in steps.iter_mut().zip((first..).map(at)) {
                *step = u8::try_from(option.checked_sub(least)?)
                    .ok()
                    .filter(|&step| step < GROUP as u8)?
                    | if passes { 0 } else { 0x80 };
            }
            groups.push((least, steps));
        }
        // Neither an option nor its distance falls from period to period.
        let is_far = |heap: usize| {
            let option = at(heap - Fraction::FIRST as usize).0;
            (0..=(heap - BLOCK) as i64).contains(&option)
        };
        while self.start <= LATEST_START && !(self.start..self.start + options.len()).all(is_far) {
            self.start += BLOCK;
        }
        self.far.push(Far { groups, rise: each.rise * GROUP as i64 });
        Some(())
    }

    /// The value of the next heap, unless it has a fault or an option that is not smaller.
    fn interpret(&mut self, cells: &Cells) -> Result<Option<u64>> {
        let mut options = Vec::new();
        let listed = self.evaluator.each_option(&[cells.len() as i64], |choice| {
            options.extend(
                choice.parts().map(|(heap, _)| cells.get(crate::numbers::length(heap[0] as u64))),
            );
            Ok(true)
        });
        let is_known =
            unless_faulty(listed)?.is_some() && options.iter().all(|&cell| is_value(cell));
        Ok(is_known.then(|| mex(options.into_iter(), &mut Vec::new())))
    }
}

impl Kernel for Fractions<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        let (meter, end) = (self.evaluator.meter, grid.len());
        while let done = column.cells.len()
            && done < end
        {
            if self.has_given_up {
                return leave_to_search(column, end, meter);
            }
            meter.set_progress("heaps", done as u64, Some(end as u64));
            match &mut column.cells {
                Cells::U8(cells)
                    if done >= self.start && done % GROUP == 0 && end - done >= GROUP =>
                {
                    let end = (end - end % GROUP).min(done + (1 << 16));
                    self.processor.run(Blocks { far: &self.far, near: &self.near, cells, end });
                    meter.spend((end - done) as u64 * (2 + self.near.len() as u64) / 2)?;
                }
                cells => match self.interpret(cells)? {
                    Some(value) => column.push(value).and_then(|()| meter.spend(50))?,
                    None => self.has_given_up = true,
                },
            }
        }
        Ok(())
    }
}

/// Adds whole groups up to `end`.
struct Blocks<'b> {
    far: &'b [Far],
    near: &'b [usize],
    cells: &'b mut Vec<u8>,
    end: usize,
}

impl Job for Blocks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (start, bits) = (self.cells.len(), V::table(0x8040_2010_0804_0201));
        self.cells.resize(self.end, 0);
        let (cells, takes_one) =
            (&mut self.cells[..], if self.near.contains(&1) { u32::MAX } else { 0 });
        let others = Vec::from_iter(self.near.iter().copied().filter(|&amount| amount > 1));
        for first in (start..self.end).step_by(BLOCK) {
            let (len, mut seen, mut lanes) =
                (BLOCK.min(self.end - first), [[0; GROUP]; BLOCK / GROUP], [0; 64]);
            for Far { groups, rise } in self.far {
                let group = (first - Fraction::FIRST as usize) / GROUP;
                let (mut place, mut base) =
                    (group % groups.len(), (group / groups.len()) as i64 * rise);
                for seen in &mut seen[..len / GROUP] {
                    let (least, steps) = &groups[place];
                    let options =
                        cells[(base + least) as usize..].first_chunk().unwrap_or(&[0; GROUP]);
                    let options = V::table_at(steps).pick(V::table_at(options).pick(bits));
                    options.or(V::table_at(seen)).store(&mut lanes);
                    seen.copy_from_slice(&lanes[..GROUP]);
                    (place, base) = if place + 1 == groups.len() {
                        (0, base + rise)
                    } else {
                        (place + 1, base)
                    };
                }
            }
            // The previous heap's bit stays in a register, since each heap waits for it.
            let mut bit = 1u32 << (cells[first - 1] % 8);
            let mut settle = |seen: u32| {
                let seen = seen | bit & takes_one;
                bit = (seen + 1) & !seen;
                bit.trailing_zeros() as u8
            };
            let far = &seen.as_flattened()[..len];
            if others.is_empty() {
                for (cell, &far) in cells[first..].iter_mut().zip(far) {
                    *cell = settle(far.into());
                }
                continue;
            }
            for (heap, &far) in (first..).zip(far) {
                let near =
                    others.iter().fold(0, |seen, amount| seen | 1 << (cells[heap - amount] % 32));
                cells[heap] = settle(near | u32::from(far));
            }
        }
    }
}
