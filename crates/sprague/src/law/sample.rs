//! The computed values that laws are found from.

use crate::budget::{Lease, Meter};
use crate::error::{Result, unless_faulty};
use crate::report::Measure;
use crate::rule::{Evaluator, Rule};
use crate::shape::Shape;
use crate::values::{Cells, GOAL, Grid, HeapValues, outcome_of};

/// The game that a law is sought for.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub rule: &'a Rule,
    pub shape: &'a Shape,
    /// What the sample holds, and what the law must give.
    pub measure: Measure,
    pub meter: &'a Meter,
}

/// The first cells of a rule with one given field. Memory fields are at their defaults.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub subject: Subject<'a>,
    /// Grundy values or outcomes. There may be more than `len`, which a fit must not look at.
    pub cells: &'a Cells,
    pub len: usize,
}

impl Row<'_> {
    #[inline]
    pub fn get(&self, heap: usize) -> u64 {
        self.cells.get(heap)
    }
}

/// States and their cells.
#[derive(Clone, Copy)]
pub(super) struct Points<'a> {
    pub subject: Subject<'a>,
    /// Smallest first.
    pub points: &'a [Point],
}

#[derive(Clone, Debug)]
pub(super) struct Point {
    pub state: Vec<i64>,
    pub cell: u64,
    /// How far out the state lies in its box, in thousandths.
    depth: u64,
}

/// Boxes of states, and for a rule with memory the states one move from them.
pub(super) struct Cloud {
    pub points: Vec<Point>,
    /// Every state whose given fields are at most this is there, for tuples of up to two items.
    pub covered: u64,
    _lease: Lease,
}

impl Cloud {
    /// Computes about `volume` states, with no given field above `largest`. Faulty ones are left out.
    pub fn of(subject: Subject, volume: u64, largest: u64) -> Result<Self> {
        const TUPLE_LENGTHS: std::ops::RangeInclusive<usize> = 1..=6;
        let Subject { rule, shape, measure, meter } = subject;
        let lengths = rule.given().map_or(TUPLE_LENGTHS, |given| given..=given);
        let share = volume / lengths.clone().count() as u64;
        let lease = meter.reserve("the sample of states", 2 * 96 * volume)?;
        let (mut points, mut covered) = (Vec::new(), largest);
        let mut evaluator = Evaluator::new(rule, meter);
        let mut values = HeapValues::new(rule, shape, measure, meter);
        for length in lengths {
            // A lone item or a field with memory gets the side of a square, as options make up the rest.
            let side = (share as f64).powf(1.0 / length.max(2) as f64).round().max(2.0) as u64;
            let grid = Grid { sides: vec![side.min(largest.saturating_add(1)); length] };
            if length <= 2 || rule.given().is_some() {
                covered = covered.min(grid.sides[0] - 1);
            }
            if rule.arity().is_some() && !rule.has_memory() {
                values.sweep(&grid)?;
            }
            let mut given = Vec::new();
            for index in 0..grid.volume() as usize {
                grid.read(index, &mut given);
                let depth = 1000 * (given.iter().max().unwrap_or(&0) + 1) as u64 / grid.sides[0];
                let states = unless_faulty(states_from(&given, &mut evaluator, side as usize))?;
                for state in states.unwrap_or_default() {
                    meter.spend(60)?;
                    let cell = unless_faulty(evaluator.meets_goal(&state).and_then(|is_goal| {
                        if is_goal { Ok(GOAL) } else { values.value(&state) }
                    }))?;
                    points.extend(cell.map(|cell| Point { state, cell, depth }));
                }
            }
        }
        // A state that was reached twice counts where it was first met.
        points.sort_unstable_by(|a, b| (&a.state, a.depth).cmp(&(&b.state, b.depth)));
        points.dedup_by(|next, kept| next.state == kept.state);
        points.sort_by_key(|point| point.depth);
        Ok(Self { points, covered, _lease: lease })
    }

    pub fn reduce_to_outcomes(&mut self) {
        self.points.iter_mut().for_each(|point| point.cell = outcome_of(point.cell));
    }

    /// The part that a fit may see: about a quarter.
    pub fn first_part(&self) -> &[Point] {
        let depth = self.points.get(self.points.len() / 4).map_or(0, |point| point.depth);
        &self.points[..self.points.partition_point(|point| point.depth <= depth)]
    }
}

/// The start state with these given fields, and with memory up to `most` of its options' parts.
fn states_from(given: &[i64], evaluator: &mut Evaluator, most: usize) -> Result<Vec<Vec<i64>>> {
    let start = evaluator.start_state(given)?;
    let mut states = vec![start.clone()];
    if evaluator.rule.has_memory() {
        let most = if given.len() == 1 { most } else { 4 };
        evaluator.each_option(&start, |option| {
            states.extend(option.parts().map(|(part, _)| part.to_vec()));
            Ok(states.len() <= most)
        })?;
    }
    Ok(states)
}
