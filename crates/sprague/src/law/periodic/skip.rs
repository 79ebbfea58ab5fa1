//! Finds the options of one value on a line, under a periodic law.
//!
//! While every heap of the option is past the preperiod, going on by one period of options adds a
//! fixed amount to each heap's value. Without a saltus that is 0, so one period of misses rules out
//! the whole stretch. With a saltus, each option of the first period gives an equation.

use smallvec::SmallVec;

use super::cycle::Cycle;
use crate::law::Line;
use crate::rule::Choice;
use crate::values::{GOAL, is_value};

/// The caller polls its meter between calls, so one call tries only so many options.
const MOST_TRIED: u64 = 256;
const MOST_EQUATIONS: u64 = 1 << 12;

#[derive(Clone, Copy)]
struct Part {
    first: u64,
    step: i64,
    /// An even number of copies adds nothing to the nim-sum.
    counts: bool,
}

impl Part {
    fn at(self, k: u64) -> u64 {
        self.first.wrapping_add(k.wrapping_mul(self.step as u64))
    }
}

struct Walk<'w> {
    cycle: &'w Cycle,
    parts: SmallVec<[Part; 3]>,
    target: u64,
    has_goal: bool,
}

/// How many options at the start of `line` surely do not have the value `target`.
pub(super) fn misses(cycle: &Cycle, line: &Line, target: u64, has_goal: bool) -> u64 {
    let Some(parts) = parts_of(line) else { return 0 };
    let walk = Walk { cycle, parts, target, has_goal };
    let scan = |count: u64| (0..count).find(|&k| walk.may_hit(k));
    // How far the line can be followed, each way, with its moving heaps past the preperiod.
    let (mut ahead, mut behind) = (line.last, line.missed);
    for part in walk.parts.iter().filter(|part| part.step != 0) {
        let Some(room) = part.first.checked_sub(cycle.preperiod) else {
            let count = line.last.saturating_add(1).min(MOST_TRIED);
            return scan(count).unwrap_or(count);
        };
        let bound = if part.step < 0 { &mut ahead } else { &mut behind };
        *bound = (*bound).min(room / part.step.unsigned_abs());
    }
    let stretch = ahead.saturating_add(1);
    let untried = if cycle.is_level() { cycle.period.saturating_sub(behind) } else { stretch };
    if !cycle.is_level() && cycle.period <= MOST_EQUATIONS {
        let mut nearest = stretch;
        for k in 0..cycle.period {
            if k >= nearest {
                break;
            }
            let turns = walk.turns_to_hit(k).unwrap_or(u64::MAX);
            nearest = nearest.min(turns.saturating_mul(cycle.period).saturating_add(k));
        }
        return nearest;
    }
    let count = untried.min(stretch).min(MOST_TRIED);
    scan(count).unwrap_or(if count == untried { stretch } else { count })
}

fn parts_of(line: &Line) -> Option<SmallVec<[Part; 3]>> {
    (line.words.len() == line.step.len()).then_some(())?;
    let parts = Choice(line.words).parts().zip(line.step.chunks(3));
    parts
        .map(|part| match part {
            ((&[first @ 0..=i64::MAX], times @ 1..), &[0, 0, step]) => {
                Some(Part { first: first as u64, step, counts: times % 2 == 1 })
            }
            _ => None,
        })
        .collect()
}

impl Walk<'_> {
    /// An option that reaches the goal is never passed over, and one that hands it over always is.
    fn may_hit(&self, k: u64) -> bool {
        let (mut sum, mut has_value) = (0, true);
        for part in &self.parts {
            match self.cycle.get(part.at(k)) {
                GOAL if self.has_goal => return true,
                cell if !is_value(cell) => has_value = false,
                cell if part.counts => sum ^= cell,
                _ => {}
            }
        }
        has_value && sum == self.target
    }

    /// No fewer periods than this lead from option `k` to a hit. `None` if none do.
    fn turns_to_hit(&self, k: u64) -> Option<u64> {
        if self.may_hit(k) {
            return Some(0);
        }
        // The values that change, each with its change in one period.
        let (mut target, mut moving) = (self.target, SmallVec::<[(i128, u64); 3]>::new());
        for part in &self.parts {
            let cell = Some(self.cycle.get(part.at(k))).filter(|&cell| is_value(cell))?;
            match i128::from(part.step) * i128::from(self.cycle.rise(part.at(k))) {
                _ if !part.counts => {}
                0 => target ^= cell,
                change => moving.push((change, cell)),
            }
        }
        moving.sort_unstable();
        match moving[..] {
            [] => None,
            [(change, value)] => {
                let gap = i128::from(target) - i128::from(value);
                u64::try_from(gap / change).ok().filter(|_| gap % change == 0)
            }
            [(fall, high), (rise, low)] if fall == -rise => {
                turns_to_xor(low.into(), high.into(), rise as u128, target.into())
            }
            // Two numbers differ by no more than their xor.
            [(fall, high), (rise, low)] => {
                let (gap, target) = (i128::from(high) - i128::from(low), i128::from(target));
                let turns = ((gap - target) / (rise - fall).max(1)).max(1);
                u64::try_from(turns).ok().filter(|_| gap + target >= 0)
            }
            _ => Some(1),
        }
    }
}

/// A lower bound on the i with (x + i·rise) xor (y − i·rise) = target, exact if `rise` is a power
/// of two. The sum is fixed, and a sum is the xor plus twice the shared bits. So the first number
/// is the shared bits and some bits of the target.
fn turns_to_xor(x: u128, y: u128, rise: u128, target: u128) -> Option<u64> {
    const TRIES: usize = 64;
    let shared = (x + y).checked_sub(target).filter(|twice| twice % 2 == 0)? / 2;
    let settled = (1 << rise.trailing_zeros()) - 1;
    (shared & target == 0 && (x ^ shared) & settled & !target == 0).then_some(())?;
    let (free, fixed) = (target & !settled, shared | (x & settled));
    let mut next = x;
    for _ in 0..TRIES {
        let found = least_with_bits(next, free, fixed)?;
        next = x + (found - x).next_multiple_of(rise);
        if next == found {
            break;
        }
    }
    u64::try_from((next - x) / rise).ok()
}

/// The least number from `least` on that is `fixed` and some bits of `free`.
fn least_with_bits(least: u128, free: u128, fixed: u128) -> Option<u128> {
    let Some(highest) = ((least & !free) ^ fixed).checked_ilog2() else { return Some(least) };
    // The bit where it first exceeds `least`.
    let raised = match fixed >> highest & 1 {
        1 => highest,
        _ => Some(free & !least & u128::MAX << highest).filter(|&bits| bits != 0)?.trailing_zeros(),
    };
    Some((least >> raised | 1) << raised | fixed)
}
