//! Finds a valid state like a given one. Valid states may be too rare for chance to meet them.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Evaluator, Expr, Function, Op};
use crate::budget::MILLISECOND;
use crate::error::{Result, unless_faulty};
use crate::syntax::{Comparison, Unary};

/// The distance of a state at which the condition has a fault.
const FAR: u128 = u128::MAX;
/// Longer tuples are only changed as a whole.
const MOST_FIELDS: usize = 64;
const RESTARTS: u32 = 12;
/// Sizes with a property such as being prime lie about this close.
const NEIGHBOURS: i64 = 128;

/// The sizes that the field at each place may have.
pub(crate) type Sizes<'s> = &'s dyn Fn(usize) -> RangeInclusive<i64>;

impl Evaluator<'_> {
    /// Whether the heap with these given fields is valid. One with a fault is not.
    pub fn starts_valid(&mut self, given: &[i64]) -> Result<bool> {
        if self.rule.valid.is_none() {
            return Ok(true);
        }
        self.meter.spend(40 + given.len() as u64)?;
        let is_valid = self.start_state(given).and_then(|state| self.is_valid(&state));
        Ok(unless_faulty(is_valid)? == Some(true))
    }

    /// Changes given fields until they are valid, and says whether they are.
    pub fn make_valid(&mut self, given: &mut [i64], sizes: Sizes, rng: &mut Rng) -> Result<bool> {
        let (Some(valid), false) = (&self.rule.valid, self.starts_valid(given)?) else {
            return Ok(true);
        };
        let (meter, effort) = (self.meter, 2 * MILLISECOND + 20_000 * given.len() as u64);
        let mut marks = valid.numbers();
        marks.retain(|&mark| mark >= 0);
        marks.sort_unstable();
        marks.dedup();
        let mut seeker = Seeker { evaluator: self, valid, marks, sizes, rng };
        let found = meter.attempt(effort, || seeker.find(given))?.flatten();
        Ok(found.map(|state| given.copy_from_slice(&state)).is_some())
    }

    /// How far the loaded state is from giving `condition` the truth `wanted`. 0 if it does.
    fn distance(&mut self, condition: &Expr, wanted: bool) -> Result<u128> {
        match (&condition.op, &condition.args[..]) {
            (Op::Unary(Unary::Not), [inner]) => self.distance(inner, !wanted),
            (Op::And | Op::Or, [a, b]) => {
                let first = self.distance(a, wanted)?;
                // The first part may be there to keep the second from a fault.
                let second = unless_faulty(self.distance(b, wanted))?.unwrap_or(1);
                let needs_both = (condition.op == Op::And) == wanted;
                Ok(if needs_both { first.saturating_add(second) } else { first.min(second) })
            }
            (Op::Call(Function::All), [Expr { op: Op::Comprehension(_), args, .. }])
                if let ([clauses @ .., item], true) = (&args[..], wanted) =>
            {
                let mut sum = 0u128;
                self.clauses(clauses, &mut |this, ()| {
                    sum = sum.saturating_add(this.distance(item, true)?);
                    Ok(true)
                })?;
                Ok(sum)
            }
            (&Op::Compare(comparison), [a, b]) if a.is_number() && b.is_number() => {
                let excess = i128::from(self.int(a)?) - i128::from(self.int(b)?);
                let gap = match if wanted { comparison } else { comparison.negated() } {
                    Comparison::Less => excess + 1,
                    Comparison::AtMost => excess,
                    Comparison::Greater => 1 - excess,
                    Comparison::AtLeast => -excess,
                    Comparison::Equal => excess.abs(),
                    _ => (self.holds(condition)? != wanted).into(),
                };
                Ok(gap.max(0) as u128)
            }
            _ => Ok((self.holds(condition)? != wanted).into()),
        }
    }
}

struct Seeker<'s, 'a> {
    evaluator: &'s mut Evaluator<'a>,
    valid: &'a Expr,
    /// The numbers in the condition, rising.
    marks: Vec<i64>,
    sizes: Sizes<'s>,
    rng: &'s mut Rng,
}

impl Seeker<'_, '_> {
    fn find(&mut self, given: &[i64]) -> Result<Option<Vec<i64>>> {
        if self.evaluator.rule.given().is_none()
            && let Some(tuple) = self.rearranged(given)?
        {
            return Ok(Some(tuple));
        }
        for restart in (0..RESTARTS).filter(|_| (1..=MOST_FIELDS).contains(&given.len())) {
            let mut state = given.to_vec();
            for _ in 0..restart.min(2 * given.len() as u32) {
                self.shake(&mut state);
            }
            if self.descend(&mut state)? || self.try_neighbours(&mut state)? {
                return self.leave_edge(&mut state, given).map(|()| Some(state));
            }
        }
        Ok(None)
    }

    fn within(&self, place: usize, size: i128) -> i64 {
        let sizes = (self.sizes)(place);
        size.min((*sizes.end()).into()).max((*sizes.start()).into()) as i64
    }

    /// Puts all items between two numbers of the condition, the widest pair first, and in order.
    fn rearranged(&mut self, given: &[i64]) -> Result<Option<Vec<i64>>> {
        let len = given.len().max(1) as i64;
        let marks = || self.marks.iter().copied().take(6);
        let mut highs = Vec::from_iter(marks().flat_map(|mark| [mark, mark - 1, mark / len]));
        highs.push(i64::MAX);
        highs.sort_unstable_by(|a, b| b.cmp(a));
        highs.dedup();
        let lows = Vec::from_iter([0, 1].into_iter().chain(marks().filter(|&mark| mark > 1)));
        let bands = highs.iter().flat_map(|&high| lows.iter().map(move |&low| (low, high)));
        for (low, high) in bands.filter(|(low, high)| low <= high) {
            let fold = |(place, &item): (usize, &i64)| {
                let (item, low) = (i128::from(item), i128::from(low.max(self.within(place, 0))));
                self.within(
                    place,
                    low + (item - low).rem_euclid((i128::from(high) - low).max(0) + 1),
                )
            };
            let mut items = Vec::from_iter(given.iter().enumerate().map(fold));
            self.evaluator.meter.spend(40 * len as u64)?;
            for order in 0..5 {
                match order {
                    0 => {}
                    1 => items.sort_unstable(),
                    3 => {
                        items.reverse();
                        for place in 1..items.len() {
                            let least = self.within(place, i128::from(items[place - 1]) + 1);
                            items[place] = items[place].max(least);
                        }
                    }
                    _ => items.reverse(),
                }
                if self.evaluator.starts_valid(&items)? {
                    return Ok(Some(items));
                }
            }
        }
        Ok(None)
    }

    /// Gives one field a size of another kind.
    fn shake(&mut self, state: &mut [i64]) {
        let (place, rng) = (self.rng.usize(..state.len()), &mut *self.rng);
        let size = match rng.u8(..6) {
            0 => rng.choice(&self.marks).copied().unwrap_or(0),
            1 => state[rng.usize(..state.len())],
            2 => 1 << state[place].max(1).ilog2(),
            3 => state[place].max(0).isqrt(),
            4 => rng.i64(0..8),
            _ => state[place] >> rng.u32(..=state[place].max(1).ilog2()),
        };
        state[place] = self.within(place, size.into());
    }

    fn distance(&mut self, given: &[i64]) -> Result<u128> {
        let Self { evaluator, valid, .. } = self;
        evaluator.meter.spend(100 + given.len() as u64)?;
        let distance = evaluator.start_state(given).and_then(|state| {
            evaluator.load(&state);
            evaluator.distance(valid, true)
        });
        Ok(unless_faulty(distance)?.unwrap_or(FAR))
    }

    /// Lowers the distance one field at a time.
    fn descend(&mut self, state: &mut [i64]) -> Result<bool> {
        let (mut distance, mut idle) = (self.distance(state)?, 0);
        let mut place = self.rng.usize(..state.len());
        for _ in 0..64 * state.len() {
            if distance == 0 || distance == FAR || idle == state.len() {
                break;
            }
            match self.improve(state, place, distance)? {
                Some(nearer) => (distance, idle) = (nearer, 0),
                None => (place, idle) = ((place + 1) % state.len(), idle + 1),
            }
        }
        Ok(distance == 0 && self.evaluator.starts_valid(state)?)
    }

    /// A step of Newton's method in one field, halved until it gains.
    fn improve(&mut self, state: &mut [i64], place: usize, distance: u128) -> Result<Option<u128>> {
        let start = state[place];
        for direction in [-1, 1] {
            state[place] = self.within(place, i128::from(start) + direction);
            let next = self.distance(state)?;
            if next >= distance {
                continue;
            }
            let mut stride = distance.div_ceil(distance - next).min(i64::MAX as u128) as i128;
            loop {
                state[place] = self.within(place, i128::from(start) + direction * stride);
                match self.distance(state)? {
                    nearer if nearer <= next || stride <= 1 => return Ok(Some(nearer)),
                    _ => stride /= 2,
                }
            }
        }
        state[place] = start;
        Ok(None)
    }

    /// For a condition that gives no direction.
    fn try_neighbours(&mut self, state: &mut [i64]) -> Result<bool> {
        let place = self.rng.usize(..state.len());
        let start = i128::from(state[place]);
        for offset in (1..=NEIGHBOURS).flat_map(|offset| [-offset, offset]) {
            state[place] = self.within(place, start + i128::from(offset));
            if self.evaluator.starts_valid(state)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A descent ends at the edge of the valid states, so most results are moved further in.
    fn leave_edge(&mut self, state: &mut [i64], given: &[i64]) -> Result<()> {
        for place in 0..state.len() {
            let (edge, sizes) = (state[place], (self.sizes)(place));
            if edge == given[place] || self.rng.u8(..4) == 0 {
                continue;
            }
            state[place] = match edge < given[place] {
                true => self.rng.i64((*sizes.start()).min(edge)..=edge),
                false => self.rng.i64(edge..=edge.saturating_mul(2).min(*sizes.end()).max(edge)),
            };
            if !self.evaluator.starts_valid(state)? {
                state[place] = edge;
            }
        }
        Ok(())
    }
}
