//! Options that fill a few windows of heaps: only those that enter or leave a window cost work.
//!
//! A window may move either way, so the values are exact even where it jumps back.

use std::ops::Range;

use super::settle::leave_to_search;
use super::tally::Tally;
use super::{Kernel, Task};
use crate::budget::MILLISECOND;
use crate::error::{Result, unless_faulty};
use crate::rule::Evaluator;
use crate::shape::{Shape, Spans, Window};
use crate::values::{Cells, Column, Grid};

/// Sliding one span costs as much as looking at this many options.
const OPTIONS_PER_SPAN: i128 = 24;
/// Bit planes beat this many spans, unless the spans are long.
const MANY_SPANS: i128 = 16;
const LONG_SPAN: i128 = 256;

pub(super) fn recognise(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    let (count, source) = match (task.shape, task.shape.amounts()) {
        (_, Some((whole, rest))) => {
            let spans = rest.as_slice().len() as i128;
            let size: i128 = rest.as_slice().iter().map(|&(a, b)| i128::from(b - a) + 1).sum();
            let least = if spans < MANY_SPANS { OPTIONS_PER_SPAN } else { LONG_SPAN };
            (size > least * spans)
                .then_some((spans as usize + 1, Source::Amounts { whole, rest }))?
        }
        (&Shape::Fraction(k), _) => (1, Source::Fraction(usize::try_from(k).unwrap_or(usize::MAX))),
        (Shape::Other, _) => {
            let mut evaluator = Box::new(Evaluator::new(task.rule, task.meter));
            let windows = Window::of_rule(&mut evaluator)?;
            let (count, mut source) = (windows.len(), Source::Rule(windows, evaluator));
            (task.meter.attempt(MILLISECOND / 50, || source.pays(count)) == Ok(Some(true)))
                .then_some((count, source))?
        }
        _ => return None,
    };
    let (held, wanted, tally) = (vec![0..0; count], vec![0..0; count], Tally::new(task));
    Some(Box::new(Windows { task, source, held, wanted, tally, gave_up: false }))
}

enum Source<'a> {
    Amounts { whole: &'a Spans, rest: &'a Spans },
    Fraction(usize),
    Rule(Vec<Window<'a>>, Box<Evaluator<'a>>),
}

impl Source<'_> {
    /// Whether, at a few large heaps, sliding beats compiled code that looks at every option.
    fn pays(&mut self, count: usize) -> Result<bool> {
        const TRIED: Range<usize> = 100_000..100_008;
        let (mut held, mut wanted) = (vec![0..0; count], vec![0..0; count]);
        let (mut options, mut sliding) = (0, 0);
        if self.place(0, &mut held)?.is_none() || self.place(TRIED.start - 1, &mut held)?.is_none()
        {
            return Ok(false);
        }
        for heap in TRIED {
            let Some(work) = self.place(heap, &mut wanted)? else { return Ok(false) };
            sliding += work as usize;
            for (held, wanted) in held.iter_mut().zip(&wanted) {
                let moved = outside(held, wanted).into_iter().chain(outside(wanted, held));
                sliding += 3 * moved.map(|heaps| heaps.len()).sum::<usize>();
                options += wanted.len();
                held.clone_from(wanted);
            }
        }
        Ok(sliding < options)
    }

    /// Writes the windows of `heap`, and gives the work. `None` unless all options are smaller heaps.
    #[inline]
    fn place(&mut self, heap: usize, windows: &mut [Range<usize>]) -> Result<Option<u64>> {
        match self {
            Self::Amounts { whole, rest } => {
                let left = |amount: i64| (heap as i64 - amount).max(0) as usize;
                windows[0] = 0..whole.contains(heap as i64).into();
                for (window, &(first, last)) in windows[1..].iter_mut().zip(rest.as_slice()) {
                    *window = left(last).max(1)..left(first) + 1;
                }
            }
            Self::Fraction(k) => windows[0] = heap - heap / *k..heap,
            Self::Rule(moves, evaluator) => {
                evaluator.load(&[heap as i64]);
                for (window, each) in windows.iter_mut().zip(moves) {
                    *window = match unless_faulty(each.ends(heap as i64, evaluator))? {
                        Some((first, last)) if last < first.max(0) => 0..0,
                        Some((first, last)) if last < heap as i128 => {
                            first.max(0) as usize..last as usize + 1
                        }
                        _ => return Ok(None),
                    };
                }
                return Ok(Some(30 * windows.len() as u64));
            }
        }
        Ok(Some(3 * windows.len() as u64))
    }
}

struct Windows<'a> {
    task: Task<'a>,
    source: Source<'a>,
    /// The windows whose heaps are in the tally, and those of the heap in hand.
    held: Vec<Range<usize>>,
    wanted: Vec<Range<usize>>,
    tally: Tally<'a>,
    gave_up: bool,
}

impl Kernel for Windows<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        let (meter, end) = (self.task.meter, grid.len());
        let is_new = self.held.iter().all(Range::is_empty);
        let known = if is_new { column.cells.totals(0..column.cells.len()).max } else { None };
        self.tally.admit(known.map_or(0, |(max, _)| max))?;
        for heap in column.cells.len()..end {
            let placed =
                if self.gave_up { None } else { self.source.place(heap, &mut self.wanted)? };
            let Some(mut work) = placed else {
                self.gave_up = true;
                return leave_to_search(column, end, meter);
            };
            for (held, wanted) in self.held.iter_mut().zip(&self.wanted) {
                work += 3 * slide(held, wanted, &column.cells, &mut self.tally) as u64;
            }
            let cell = self.tally.cell();
            self.tally.admit(cell)?;
            column.push(cell)?;
            meter.set_progress("heaps", heap as u64, Some(end as u64));
            meter.spend(12 + work)?;
        }
        Ok(())
    }
}

/// Moves `held` to `wanted`, and says how many heaps entered or left.
#[inline]
fn slide(
    held: &mut Range<usize>,
    wanted: &Range<usize>,
    cells: &Cells,
    tally: &mut Tally,
) -> usize {
    let mut moved = 0;
    for heaps in outside(wanted, held) {
        moved += heaps.len();
        heaps.for_each(|heap| tally.add(cells.get(heap)));
    }
    for heaps in outside(held, wanted) {
        moved += heaps.len();
        heaps.for_each(|heap| tally.remove(cells.get(heap)));
    }
    *held = wanted.clone();
    moved
}

/// The heaps of `a` that lie below `b`, and those above it.
#[inline]
fn outside(a: &Range<usize>, b: &Range<usize>) -> [Range<usize>; 2] {
    [a.start..a.end.min(b.start), a.start.max(b.end)..a.end]
}
