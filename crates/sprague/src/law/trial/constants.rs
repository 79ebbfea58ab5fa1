//! A constant that the table did not get well past has to be tested where it comes into play.

use super::dormant::parts_of;
use super::tester::Tester;
use super::{FEW, Tested, Trial, doubt};
use crate::budget::MILLISECOND;
use crate::message::reason;
use crate::rule::{Expr, Rule};

const MOST_CONSTANTS: usize = 64;

/// The sizes of a rule's constants, rising. Those up to 2 are in every rule, and are left out.
pub(super) fn constants_of(rule: &Rule) -> Vec<i64> {
    let mut constants: Vec<i64> = parts_of(rule)
        .flat_map(Expr::numbers)
        .map(i64::saturating_abs)
        .filter(|&c| c > 2)
        .collect();
    constants.sort_unstable();
    constants.dedup();
    constants
}

/// Where a large constant may matter besides at itself.
fn sizes_from(constant: i64, other: i64) -> impl Iterator<Item = i64> {
    let multiples = [2, 3, 4].map(|times| constant.checked_mul(times));
    let shares = [constant / 2, constant / 3, constant.isqrt(), (constant - other).abs()].map(Some);
    let pairs = [constant.checked_add(other), constant.checked_mul(other)];
    multiples.into_iter().chain(shares).chain(pairs).flatten()
}

impl Tester<'_> {
    pub(super) fn around_constants(&mut self) -> Tested {
        let (Trial { rule, checked_up_to, .. }, reach) = (*self.trial, self.extent.reach);
        let mut constants = constants_of(rule);
        constants.retain(|&constant| constant as u64 > checked_up_to / 4 && constant / 4 <= reach);
        if constants.len() > MOST_CONSTANTS {
            return doubt(reason::rule_has_many_constants());
        }
        for &constant in &constants {
            let mut places = self.places_around(constant)?;
            places.retain(|given| given.iter().any(|&field| field as u64 > checked_up_to));
            let why = reason::constant_acts(constant);
            self.insist(places.into_iter(), why)?;
            let deadline = self.trial.meter.spent() + 4 * MILLISECOND;
            for size in constants.iter().take(8).flat_map(|&other| sizes_from(constant, other)) {
                let effort = deadline.saturating_sub(self.trial.meter.spent());
                if effort > 0 {
                    let places = self.places_around(size)?;
                    self.try_for(effort, places.into_iter(), FEW)?;
                }
            }
            self.above_lost_states(constant)?;
        }
        Ok(())
    }

    fn places_around(&mut self, size: i64) -> Tested<Vec<Vec<i64>>> {
        let Trial { rule, law, .. } = *self.trial;
        let width = law.period().map_or(0, |period| period.period.min(256) as i64) + 24;
        let sizes = (size - 4).max(0)..=size.saturating_add(width).min(self.extent.reach);
        let copies = if rule.given() == Some(1) { 1 } else { 6 };
        let mut places = Vec::new();
        for size in sizes.flat_map(|size| vec![size; copies]) {
            let mut given = self.places.around(size);
            self.places.cover(&mut given)?;
            places.push(given);
        }
        Ok(places)
    }

    /// A state whose only winning move takes about `constant` is the one that a limit on amounts hurts.
    fn above_lost_states(&mut self, constant: i64) -> Tested {
        let (meter, reach) = (self.trial.meter, self.extent.reach);
        let deadline = meter.spent() + 4 * MILLISECOND;
        while self.places.can_make_lost() && meter.spent() < deadline {
            let mut given = self.places.of_any_size();
            if self.places.cover(&mut given)? && self.places.make_lost(&mut given)? {
                let rng = &mut self.places.rng;
                let (chosen, has_others) = (rng.usize(..given.len().max(1)), rng.u8(..3) == 0);
                let amount = constant.saturating_add([0, 0, -1, 1][rng.usize(..4)]);
                for (index, field) in given.iter_mut().enumerate() {
                    if index == chosen || (has_others && rng.bool()) {
                        *field = field.saturating_add(amount).min(reach);
                    }
                }
                self.try_for(MILLISECOND, [given].into_iter(), FEW)?;
            }
        }
        Ok(())
    }
}
