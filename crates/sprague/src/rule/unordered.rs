//! Tests the claim of `unordered`: that reordering a state's fields only reorders its options'.

use super::{Evaluator, Parts};
use crate::budget::MILLISECOND;
use crate::error::{Result, unless_faulty};
use crate::message::{part, say};

/// Tests the first states that it is shown, until its allowance is used up.
pub(crate) struct OrderCheck {
    states_left: u32,
    work_left: u64,
}

impl Default for OrderCheck {
    fn default() -> Self {
        Self { states_left: 4096, work_left: 400 * MILLISECOND }
    }
}

impl OrderCheck {
    pub fn is_open(&self, evaluator: &Evaluator) -> bool {
        evaluator.rule.unordered.is_some() && self.states_left > 0 && self.work_left > 0
    }

    pub fn test(&mut self, evaluator: &mut Evaluator, state: &[i64]) -> Result<()> {
        let (rule, meter) = (evaluator.rule, evaluator.meter);
        let Some(span) = rule.unordered.filter(|_| self.is_open(evaluator)) else { return Ok(()) };
        let before = meter.spent();
        let mismatch =
            meter.attempt(self.work_left / 8, || unless_faulty(find_mismatch(evaluator, state)))?;
        self.states_left -= 1;
        self.work_left = self.work_left.saturating_sub(meter.spent() - before);
        let Some(other) = mismatch.flatten().flatten() else { return Ok(()) };
        let (state, other) = (rule.show_state(state), rule.show_state(&other));
        let message = say::not_unordered(state, other);
        Err(rule.sources.error(span, message).with_help(say::remove_unordered()))
    }
}

fn find_mismatch(evaluator: &mut Evaluator, state: &[i64]) -> Result<Option<Vec<i64>>> {
    let expected = play_without_order(evaluator, state)?;
    for other in reorderings(state) {
        if play_without_order(evaluator, &other)? != expected {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// The rotations of the state, of its reverse, and of both with their first two fields swapped.
/// Up to three fields that is every order.
fn reorderings(state: &[i64]) -> Vec<Vec<i64>> {
    let mut orders = Vec::new();
    for turn in 0..state.len().min(6) {
        let mut order = state.to_vec();
        order.rotate_left(turn);
        for _ in 0..2 {
            order.reverse();
            orders.push(order.clone());
            let mut swapped = order.clone();
            swapped.swap(0, 1.min(state.len() - 1));
            orders.push(swapped);
        }
    }
    orders.sort_unstable();
    orders.dedup();
    orders.retain(|order| order != state);
    orders
}

fn play_without_order(
    evaluator: &mut Evaluator,
    state: &[i64],
) -> Result<Option<(bool, Vec<Parts>)>> {
    if !evaluator.is_valid(state)? {
        return Ok(None);
    }
    let meter = evaluator.meter;
    let mut options = Vec::new();
    evaluator.each_option(state, |choice| {
        let mut words = Vec::new();
        for (part, times) in choice.parts() {
            super::Choice::push_part(&mut words, part, times);
            let start = words.len() - part.len();
            words[start..].sort_unstable();
        }
        options.push(super::Choice(&words).canonical(false));
        meter.check_room(part::the_test_of_unordered, options.len() as u64 * 32)?;
        meter.spend(200).map(|()| true)
    })?;
    options.sort_unstable();
    options.dedup();
    Ok(Some((evaluator.meets_goal(state)?, options)))
}
