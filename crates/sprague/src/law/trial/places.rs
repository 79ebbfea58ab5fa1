//! The states at which a law is tested.

use fastrand::Rng;

use super::Trial;
use super::constants::constants_of;
use crate::budget::MILLISECOND;
use crate::error::Result;
use crate::law::{Extent, Line, Metric};
use crate::measure::Measure;
use crate::numbers::{FIBONACCI, is_prime};
use crate::rule::{Choice, Evaluator, Rule};
use crate::values::UNKNOWN;

/// Makes the given fields of states within an extent.
pub(super) struct Places<'t> {
    trial: &'t Trial<'t>,
    extent: Extent,
    constants: Vec<i64>,
    /// Whether the law's way along a line has been quick so far.
    can_skip: bool,
    pub rng: Rng,
}

impl<'t> Places<'t> {
    pub fn new(trial: &'t Trial<'t>, extent: Extent) -> Self {
        let (constants, rng) = (constants_of(trial.rule), Rng::with_seed(2));
        Self { trial, extent, constants, can_skip: true, rng }
    }

    fn field_count(&mut self) -> usize {
        self.trial
            .rule
            .given()
            .unwrap_or_else(|| self.rng.usize(1..=self.extent.items.clamp(1, 10)))
    }

    /// One field is `size`. The others are small, close to it, or of any size below.
    pub fn around(&mut self, size: i64) -> Vec<i64> {
        let count = self.field_count();
        self.fields_around(size, count)
    }

    pub fn fields_around(&mut self, size: i64, count: usize) -> Vec<i64> {
        let (rng, reach) = (&mut self.rng, self.extent.reach);
        let other = |_| match rng.u8(..6) {
            0 => rng.i64(0..8),
            1 | 2 => size.saturating_add(rng.i64(-3..=3)).max(0),
            3 => size / rng.i64(2..=4),
            4 => rng.i64(0..=size),
            _ => rng.i64(0..=size) >> rng.u32(..63),
        };
        let mut fields: Vec<i64> = (0..count).map(other).map(|field| field.min(reach)).collect();
        fields[rng.usize(..count)] = size;
        // Many games on tuples keep their items in order.
        if self.trial.rule.given().is_none() && rng.u8(..3) == 0 {
            fields.sort_unstable();
            if rng.bool() {
                fields.reverse();
            }
        }
        fields
    }

    /// A size of any magnitude, or of that of a constant.
    pub fn size(&mut self) -> i64 {
        let (rng, reach) = (&mut self.rng, self.extent.reach);
        match rng.choice(&self.constants).filter(|_| rng.bool()) {
            Some(&constant) => rng.i64(constant..=constant.saturating_mul(8)).min(reach),
            None => random_size(self.trial.first_unseen().min(reach), reach, rng),
        }
    }

    pub fn of_any_size(&mut self) -> Vec<i64> {
        let (size, count) = (self.size(), self.field_count());
        let (rng, reach) = (&mut self.rng, self.extent.reach);
        match rng.u8(..4) {
            0 => (0..count).map(|_| rng.i64(size / 2..=size)).collect(),
            1 if !self.constants.is_empty() => {
                let constant = |rng: &mut Rng| self.constants[rng.usize(..self.constants.len())];
                let field = |_| match rng.u8(..6) {
                    0 => rng.i64(0..4),
                    1 => constant(rng).saturating_add(constant(rng)),
                    2 => rng.i64(0..=size),
                    _ => constant(rng).saturating_add([0, 0, -1, 1, 2][rng.usize(..5)]),
                };
                (0..count).map(field).map(|field| field.min(reach)).collect()
            }
            _ => self.fields_around(size, count),
        }
    }

    /// A tuple with few enough options to list: its items are small, or most of them are alike.
    pub fn small_tuple(&mut self, len: usize) -> Vec<i64> {
        let (rng, reach) = (&mut self.rng, self.extent.reach);
        let most = [1, 1, 2, 2, 3, 3, 5, 8, 20][rng.usize(..9)].min(reach);
        if len <= 256 && rng.bool() {
            return (0..len).map(|_| rng.i64(0..=most)).collect();
        }
        let usual = if len > 2000 || rng.bool() { 0 } else { rng.i64(0..=most.min(3)) };
        let mut items = vec![usual; len];
        for _ in 0..rng.usize(..=4) {
            let near_end = rng.usize(..len.min(3));
            let place = [near_end, len - 1 - near_end, len - 1, rng.usize(..len)][rng.usize(..4)];
            items[place] = rng.i64(0..=most);
        }
        items
    }

    /// A tuple whose sum is a little off `constant` or its double.
    pub fn with_sum_near(&mut self, constant: i64) -> Vec<i64> {
        let (rng, Extent { reach, items }) = (&mut self.rng, self.extent);
        let sum = constant.saturating_mul(rng.i64(1..=2)).saturating_add(rng.i64(-2..=6));
        let len = ((sum / reach.max(1)).min(256) as usize + rng.usize(1..=6)).min(items.max(1));
        let mut rest = sum;
        let item = |left: i64| {
            let share = rest / left;
            let item = if left == 1 {
                rest
            } else {
                rng.i64(share / 2..=share.saturating_add(share / 2 + 1))
            };
            let item = item.min(rest).min(reach);
            rest -= item;
            item
        };
        (1..=len as i64).rev().map(item).collect()
    }

    /// Whether the law takes given fields as whole states.
    fn is_direct(&self) -> bool {
        !self.trial.rule.has_memory()
    }

    fn cell(&self, state: &[i64]) -> Result<u64> {
        self.trial.meter.spend(20 + state.len() as u64)?;
        self.trial.law.value(state, self.trial.meter)
    }

    /// Rearranges a state that is not valid, or that a partial law does not cover. Says whether
    /// that succeeded.
    pub fn cover(&mut self, state: &mut Vec<i64>) -> Result<bool> {
        const ARRANGEMENTS: [fn(&mut [i64]); 6] = [
            |h| h.iter_mut().for_each(|x| *x = (*x).max(1)),
            |h| h.sort_unstable(),
            |h| h.sort_unstable_by(|a, b| b.cmp(a)),
            |h| rise_from(0, h),
            |h| rise_from(1, h),
            |h| h.iter_mut().take(1).for_each(|x| *x = 0),
        ];
        if self.trial.rule.valid.is_some() {
            let (Trial { rule, meter, .. }, reach) = (*self.trial, self.extent.reach);
            if !Evaluator::new(rule, meter).make_valid(state, &|_| 0..=reach, &mut self.rng)? {
                return Ok(false);
            }
        }
        if !self.is_direct() || state.len() < 2 || self.cell(state)? != UNKNOWN {
            return Ok(true);
        }
        for arrange in ARRANGEMENTS {
            let mut arranged = state.clone();
            arrange(&mut arranged);
            if self.cell(&arranged)? != UNKNOWN {
                *state = arranged;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Under a law of outcomes only a lost state can have a move that keeps its value.
    pub fn can_make_lost(&self) -> bool {
        self.is_direct() && self.trial.law.measure() == Measure::Outcome
    }

    /// Turns a state into a lost one like it, and says whether it found one.
    pub fn make_lost(&mut self, state: &mut Vec<i64>) -> Result<bool> {
        if !self.can_make_lost() || state.is_empty() {
            return Ok(false);
        }
        let mut found = self.cell(state)? == 0;
        for way in 0..4 {
            if found {
                break;
            }
            let mut changed = state.clone();
            let modulus = [2, 2, 3, 4, 6][self.rng.usize(..5)];
            match way {
                0 => {
                    let place = self.rng.usize(..state.len());
                    self.slide_to_lost(&mut changed, place)?;
                }
                _ if state.len() == 1 => break,
                1 => self.descend_to_lost(&mut changed)?,
                2 => changed.iter_mut().for_each(|field| *field -= *field % modulus),
                _ => changed
                    .rchunks_mut(2)
                    .for_each(|pair| pair.fill(pair[0] * (pair.len() as i64 - 1))),
            }
            found = self.cell(&changed)? == 0;
            if found {
                *state = changed;
            }
        }
        Ok(found)
    }

    /// Moves one field, down or else up, to the nearest lost state that the law points to.
    pub fn slide_to_lost(&mut self, state: &mut [i64], place: usize) -> Result<()> {
        let (Trial { law, meter, .. }, start) = (*self.trial, state[place]);
        let (mut words, mut step) = (Vec::new(), vec![0; state.len() + 2]);
        let top =
            start.max(*state.iter().max().unwrap_or(&0)).saturating_mul(4).min(self.extent.reach);
        for direction in [-1, 1].into_iter().filter(|_| self.can_skip) {
            let (before, end) = (meter.spent(), if direction < 0 { 0 } else { top.max(start) });
            (state[place], step[place + 2]) = (start, direction);
            for _ in 0..4 {
                words.clear();
                Choice::push_part(&mut words, state, 1);
                let last = state[place].abs_diff(end);
                let skipped = law.skip(&Line { words: &words, step: &step, last, missed: 0 }, 0);
                state[place] += direction * skipped.min(last) as i64;
                if self.cell(state)? == 0 {
                    return Ok(());
                }
                if state[place] == end || meter.spent() > before + MILLISECOND {
                    break;
                }
                state[place] += direction;
            }
            if meter.spent() > before + MILLISECOND {
                self.can_skip = false;
                break;
            }
        }
        Ok(())
    }

    fn descend_to_lost(&mut self, state: &mut Vec<i64>) -> Result<()> {
        let (Trial { law, meter, .. }, metric) = (*self.trial, Metric::random(&mut self.rng));
        let Some(mut best) = law.distance_from_lost(state, metric, meter)? else { return Ok(()) };
        let (mut changed, deadline) = (Vec::new(), meter.spent() + MILLISECOND / 20);
        while best > 0.0 && meter.spent() < deadline {
            changed.clone_from(state);
            self.mutate(&mut changed, None);
            match law.distance_from_lost(&changed, metric, meter)? {
                Some(distance) if distance <= best => {
                    best = distance;
                    std::mem::swap(state, &mut changed);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Changes a state a little, by about 2 to the power `scale` if that is given. Gives the place
    /// of a field that it changed.
    pub fn mutate(&mut self, state: &mut [i64], scale: Option<u32>) -> usize {
        let (rng, reach) = (&mut self.rng, self.extent.reach);
        let [place, other] = [(); 2].map(|()| rng.usize(..state.len()));
        let top = state[place].max(state[other]).max(1).ilog2() + 1;
        let bit = match scale {
            Some(scale) => (scale + 1).saturating_sub(rng.u32(..4)),
            None => rng.u32(..=top),
        };
        let bit = 1i64 << bit.min(62);
        let step = rng.i64(bit / 2 + 1..=bit) * if rng.bool() { 1 } else { -1 };
        let shifted = |field: i64| field.saturating_add(step).max(0);
        let (mut a, mut b) = (state[place], state[other]);
        match rng.u8(..8) + if scale.is_some() { 4 } else { 0 } {
            0..3 => a ^= bit,
            3 | 4 => (a, b) = (a ^ bit, b ^ bit),
            5 => a = b,
            6 => (a, b) = (shifted(a), shifted(b)),
            _ => a = shifted(a),
        }
        (state[other], state[place]) = (b.min(reach), a.min(reach));
        place
    }
}

fn rise_from(least: i64, items: &mut [i64]) {
    items.sort_unstable();
    items.iter_mut().zip(least..).for_each(|(item, more)| *item = item.saturating_add(more));
}

/// Given fields such as a table up to `last` holds, with one of them large.
pub(super) fn small_state(rule: &Rule, last: i64, rng: &mut Rng) -> Vec<i64> {
    let count = rule.given().unwrap_or_else(|| rng.usize(1..=5));
    // A table of longer tuples has smaller items.
    let last = if rule.given().is_none() && count > 2 { last.min(4) } else { last };
    let mut fields: Vec<i64> = (0..count).map(|_| rng.i64(0..=last) >> rng.u32(..4)).collect();
    fields[rng.usize(..count)] = rng.i64(last / 4..=last);
    fields
}

/// A size up to about `most`, of any order of magnitude above `least`. Half are of the special
/// forms at which laws of digits and factors differ from their neighbours.
pub(super) fn random_size(least: i64, most: i64, rng: &mut Rng) -> i64 {
    let bits = rng.u32(least.max(1).ilog2()..=most.max(least).max(1).ilog2());
    let size = rng.i64(1 << bits..=i64::MAX >> (62 - bits)).min(most);
    let prime_below = |n: i64| (2..=n).rev().find(|&n| is_prime(n)).unwrap_or(1);
    let power = |base: i64| base.pow(size.max(1).ilog(base));
    let special = match rng.u8(..20) {
        0 | 1 => power(2),
        2 => power(rng.i64(3..=10)),
        3 | 4 => {
            let zeros = rng.u32(..=bits);
            size >> zeros << zeros
        }
        5 => size.isqrt().pow(2),
        6 => size.isqrt() * (size.isqrt() + 1) / 2,
        7 => FIBONACCI[FIBONACCI.partition_point(|&each| each <= size).max(1) - 1],
        8 => {
            let times = [1, 1, 2, 4, 3, 6][rng.usize(..6)];
            prime_below(size / times) * times
        }
        9 => {
            let grown = |n: &i64| {
                n.checked_mul([2, 2, 3, 3, 5, 7, 11][rng.usize(..7)]).filter(|&n| n <= size)
            };
            std::iter::successors(Some(1), grown).last().unwrap_or(1)
        }
        _ => return size,
    };
    special.saturating_add([0, 0, 0, -1, 1, -2, 2][rng.usize(..7)]).clamp(0, most)
}
