//! The computed values that laws are found from.

use rustc_hash::FxHashSet;

use super::Law;
use crate::budget::{Lease, MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::measure::Measure;
use crate::message::part;
use crate::rule::Evaluator;
use crate::values::{Cells, GOAL, Grid, HeapValues, UNKNOWN, outcome_of};

/// The game that a law is sought for. Its measure is what the sample holds and the law must give.
pub(super) type Subject<'a> = crate::values::Task<'a>;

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

    /// A law of outcomes may be compared with values. A wrong one is likeliest to fail at the far end.
    pub fn agrees_with(&self, law: &dyn Law) -> Result<bool> {
        let (meter, is_reduced) = (self.subject.meter, law.measure() != self.subject.measure);
        for heap in (0..self.len).rev() {
            meter.spend(4)?;
            let cell = if is_reduced { outcome_of(self.get(heap)) } else { self.get(heap) };
            if law.value(&[heap as i64], meter)? != cell {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// States and their cells.
#[derive(Clone, Copy)]
pub(super) struct Points<'a> {
    pub subject: Subject<'a>,
    /// Smallest first.
    pub points: &'a [Point],
}

impl Points<'_> {
    /// A law may leave states out, but it has to be tested on many.
    pub fn agree_with(&self, law: &dyn Law) -> Result<bool> {
        let (meter, mut covered) = (self.subject.meter, 0);
        for point in self.points.iter().rev() {
            meter.spend(10)?;
            match law.value(&point.state, meter)? {
                UNKNOWN => {}
                cell if cell == point.cell => covered += 1,
                _ => return Ok(false),
            }
        }
        Ok(covered >= 100)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Point {
    pub state: Vec<i64>,
    pub cell: u64,
    /// How far out the state lies in its box, in thousandths.
    depth: u64,
}

impl Point {
    pub fn new(state: Vec<i64>, cell: u64) -> Self {
        Self { state, cell, depth: FULL_DEPTH }
    }
}

const FULL_DEPTH: u64 = 1000;
const LONGEST_FITTED: usize = 4;
pub(super) const LONGEST_TUPLE: usize = 6;

/// Boxes of states, and for a rule with memory the states one move from them.
pub(super) struct StateSample {
    pub points: Vec<Point>,
    /// Every state whose given fields are at most this is there, for tuples of up to two items.
    pub covered: u64,
    _lease: Lease,
}

impl StateSample {
    /// Computes about `volume` states, with no given field above `largest`. Faulty and
    /// invalid ones are left out.
    pub fn of(subject: Subject, volume: u64, largest: u64) -> Result<Self> {
        let Subject { rule, shape, measure, meter } = subject;
        let lease = meter.reserve(part::the_sample_of_states, 2 * 96 * volume)?;
        let (mut points, mut covered) = (Vec::new(), largest);
        let mut evaluator = Evaluator::new(rule, meter);
        let mut values = HeapValues::new(rule, shape, measure, meter);
        let rng = &mut fastrand::Rng::with_seed(8);
        let mut add = |given: &[i64], depth: u64, most: u64, values: &mut HeapValues| {
            // A law of tuples is tested on lengths that its fit never saw.
            let is_held_back = rule.given().is_none() && given.len() > LONGEST_FITTED;
            let depth = if is_held_back { depth + FULL_DEPTH } else { depth };
            let states = unless_faulty(states_from(given, &mut evaluator, most as usize, rng))?;
            for state in states.unwrap_or_default() {
                meter.spend(60)?;
                let cell =
                    unless_faulty(evaluator.meets_goal(&state).and_then(|is_goal| {
                        if is_goal { Ok(GOAL) } else { values.value(&state) }
                    }))?;
                points.extend(cell.map(|cell| Point { state, cell, depth }));
            }
            Ok(())
        };
        let lengths = rule.given().map_or(0..=LONGEST_TUPLE, |given| given..=given);
        let is_plain_tuple = rule.given().is_none() && rule.tail().is_empty();
        let orders = if is_plain_tuple { kept_orders(subject)? } else { Vec::new() };
        for length in lengths {
            // Long tuples have the most moves, and only serve as a test.
            let share = match length {
                _ if rule.given().is_some() => volume,
                ..=LONGEST_FITTED => volume / 5,
                _ => volume / 12,
            };
            let share = share / if rule.tuple_memory() > 0 { 3 } else { 1 };
            // A lone item or a field with memory gets the side of a square, as options make up the rest.
            let side = (share as f64).powf(1.0 / length.max(2) as f64).round().max(2.0) as u64;
            let side = side.min(largest.saturating_add(1));
            let grid = Grid { sides: vec![side; length] };
            if length <= 2 || rule.given().is_some() {
                covered = covered.min(side - 1);
            }
            if rule.arity().is_some() && !rule.has_memory() {
                values.sweep(&grid)?;
            }
            let mut given = Vec::new();
            for index in 0..grid.len() {
                grid.read(index, &mut given);
                let depth = FULL_DEPTH * (given.iter().max().unwrap_or(&0) + 1) as u64 / side;
                add(&given, depth, side, &mut values)?;
            }
            // Few tuples of a box are in order, so a rule that keeps an order gets more of them.
            for arrange in orders.iter().filter(|_| length > 2) {
                let count = share / 2 / orders.len() as u64;
                let mut sorted = vec![0; length];
                for index in 0..count {
                    let given = arrange(&sorted);
                    if given.iter().all(|&item| item as u64 <= largest) {
                        add(&given, FULL_DEPTH * index / count, side, &mut values)?;
                    }
                    advance_sorted(&mut sorted);
                }
            }
        }
        // A state that was reached twice counts where it was first met.
        meter.spend(150 * points.len() as u64)?;
        points.sort_unstable_by(|a, b| (&a.state, a.depth).cmp(&(&b.state, b.depth)));
        points.dedup_by(|next, kept| next.state == kept.state);
        points.sort_by_key(|point| point.depth);
        Ok(Self { points, covered, _lease: lease })
    }

    /// The first heaps of a rule with one field.
    pub fn of_row(cells: &Cells, len: usize, meter: &Meter) -> Result<Self> {
        let (covered, len) = (len as u64 - 1, len.min(1 << 12));
        let lease = meter.reserve(part::the_sample_of_states, 96 * len as u64)?;
        let points = (0..len).map(|heap| Point::new(vec![heap as i64], cells.get(heap))).collect();
        Ok(Self { points, covered, _lease: lease })
    }

    /// Adds longer tuples of small items, which the boxes lack.
    pub fn add_long_tuples(&mut self, subject: Subject, largest: u64) -> Result<()> {
        let (mut evaluator, rng) =
            (Evaluator::new(subject.rule, subject.meter), &mut fastrand::Rng::with_seed(7));
        let mut states = Vec::new();
        for len in (5..=12).filter(|_| subject.rule.given().is_none()) {
            for most in [1, 2, 3, 6, 12].map(|most| largest.min(most) as i64).repeat(40) {
                let mut state = Vec::from_iter((0..len).map(|_| rng.i64(0..=most)));
                let is_valid = subject.meter.attempt(MILLISECOND / 50, || {
                    evaluator.make_valid(&mut state, &|_| 0..=most, rng)
                })?;
                if is_valid == Some(true) {
                    let reached = unless_faulty(states_from(&state, &mut evaluator, 1, rng))?;
                    states.extend(reached.unwrap_or_default().into_iter().take(2));
                }
            }
        }
        states
            .sort_by_key(|state| state.iter().map(|&item| (item + 2).ilog2() * 4 + 1).sum::<u32>());
        self.add_states(subject, &states).map(drop)
    }

    /// Adds as many of these states as are soon computed, and says whether there was a new one.
    pub fn add_states(&mut self, subject: Subject, states: &[Vec<i64>]) -> Result<bool> {
        let Subject { rule, shape, measure, meter } = subject;
        let source = if rule.misere { measure } else { Measure::Grundy };
        let (mut values, mut new) = (HeapValues::new(rule, shape, source, meter), Vec::new());
        let mut known = FxHashSet::from_iter(
            self.points.iter().map(|point| &point.state).filter(|_| !states.is_empty()),
        );
        let end = meter.spent() + 80 * MILLISECOND;
        for state in
            states.iter().filter(|state| known.insert(state)).take_while(|_| meter.spent() < end)
        {
            if unless_faulty(Evaluator::new(rule, meter).is_out_of_play(state))? != Some(false) {
                continue;
            }
            match meter.attempt(15 * MILLISECOND, || values.value(state)) {
                Ok(Some(cell)) => new.push(Point::new(
                    state.clone(),
                    if source == measure { cell } else { outcome_of(cell) },
                )),
                Err(error) if !error.is_input() && !error.is_limit() => return Err(error),
                _ => {}
            }
        }
        let has_new = !new.is_empty();
        self.points.append(&mut new);
        Ok(has_new)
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
/// A tuple's memory may take a whole game to change much, so it gets the states of one.
fn states_from(
    given: &[i64],
    evaluator: &mut Evaluator,
    most: usize,
    rng: &mut fastrand::Rng,
) -> Result<Vec<Vec<i64>>> {
    let start = evaluator.start_state(given)?;
    if !evaluator.is_valid(&start)? {
        return Ok(Vec::new());
    }
    let mut states = vec![start.clone()];
    if evaluator.rule.tuple_memory() > 0 {
        for played in 0..given.len() + 1 {
            let Some(next) = some_successor(&states[played], evaluator, 16, rng)? else { break };
            states.push(next);
        }
    } else if evaluator.rule.has_memory() {
        let most = if given.len() == 1 { most } else { 4 };
        evaluator.each_option(&start, |option| {
            states.extend(option.parts().map(|(part, _)| part.to_vec()));
            Ok(states.len() <= most)
        })?;
    }
    Ok(states)
}

/// A heap that is left by one of the first `most` moves from `state`.
pub(super) fn some_successor(
    state: &[i64],
    evaluator: &mut Evaluator,
    most: u32,
    rng: &mut fastrand::Rng,
) -> Result<Option<Vec<i64>>> {
    let (mut next, mut seen) = (None, 0);
    evaluator.each_option(state, |option| {
        seen += 1;
        if rng.u32(..seen) == 0 {
            next = option.parts().last().map(|(part, _)| part.to_vec());
        }
        Ok(seen < most)
    })?;
    Ok(next)
}

/// Makes a tuple in some order from one that never falls.
type Arrange = fn(&[i64]) -> Vec<i64>;

/// The orders of a tuple's items that moves keep.
fn kept_orders(subject: Subject) -> Result<Vec<Arrange>> {
    type Holds = fn(&[i64]) -> bool;
    let orders: [(Arrange, Holds); 3] = [
        (|h| h.to_vec(), |h| h.is_sorted()),
        (|h| h.iter().rev().copied().collect(), |h| h.is_sorted_by(|a, b| a >= b)),
        (|h| h.iter().zip(1..).map(|(x, i)| x + i).collect(), |h| h.is_sorted_by(|a, b| a < b)),
    ];
    let mut kept = Vec::new();
    for (arrange, holds) in orders {
        let states = [&[0, 2, 2][..], &[1, 1, 4], &[2, 3, 3, 6], &[3, 5, 8]].map(arrange);
        if is_closed(subject, states.iter().map(|state| &state[..]), holds)? {
            kept.push(arrange);
        }
    }
    Ok(kept)
}

/// Steps through the tuples that never fall, those with a smaller last item first.
fn advance_sorted(items: &mut [i64]) {
    let index = items.windows(2).position(|pair| pair[0] < pair[1]).unwrap_or(items.len() - 1);
    items[..index].fill(0);
    items[index] += 1;
}

/// Whether moves stay within a set, as far as a few of `states` in it show.
pub(super) fn is_closed<'s>(
    subject: Subject,
    states: impl Iterator<Item = &'s [i64]>,
    contains: impl Fn(&[i64]) -> bool,
) -> Result<bool> {
    const STATES: usize = 24;
    let (mut evaluator, mut stays) = (Evaluator::new(subject.rule, subject.meter), true);
    // States that follow each other are alike, and one with no move shows nothing.
    let (mut states, mut tried) = (Vec::from_iter(states), 0);
    fastrand::Rng::with_seed(1).shuffle(&mut states);
    subject.meter.spend(10 * states.len() as u64)?;
    for state in states.into_iter().filter(|state| contains(state)).take(64 * STATES) {
        if !stays || tried == STATES {
            break;
        }
        if unless_faulty(evaluator.is_valid(state))? != Some(true) {
            continue;
        }
        let mut has_moves = false;
        unless_faulty(evaluator.each_option(state, |option| {
            subject.meter.spend(50)?;
            has_moves = true;
            stays &= option.parts().all(|(part, _)| contains(part));
            Ok(stays)
        }))?;
        tried += usize::from(has_moves);
    }
    Ok(stays)
}
