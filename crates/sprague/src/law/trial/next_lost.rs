//! A law of outcomes says most at its lost states, and chance meets few of them. So the lost states
//! next beyond the table are all tested, the smallest box first.

use super::tester::Tester;
use super::{FEW, Tested, Trial};
use crate::budget::MILLISECOND;
use crate::values::Grid;

const EFFORT: u64 = 60 * MILLISECOND;
const LONGEST: usize = 8;

impl Tester<'_> {
    pub(super) fn next_lost_states(&mut self) -> Tested {
        let Trial { rule, law, meter, .. } = *self.trial;
        if !self.places.can_make_lost() || rule.has_one_field() {
            return Ok(());
        }
        let lengths = rule.given().map_or(3..=self.extent.items.min(LONGEST), |len| len..=len);
        let first = if rule.given().is_some() { self.trial.first_unseen() as u64 } else { 1 };
        let mut boxes: Vec<Grid> =
            lengths.map(|len| Grid { sides: vec![first + 1; len] }).collect();
        let deadline = meter.spent() + EFFORT;
        loop {
            let within =
                boxes.iter_mut().filter(|grid| grid.sides[0] - 1 <= self.extent.reach as u64);
            let Some(grid) = within.min_by_key(|grid| grid.volume()) else { return Ok(()) };
            let (top, len) = (grid.sides[0] as i64 - 1, grid.sides.len());
            let mut state = vec![0; len];
            loop {
                if meter.spent() >= deadline {
                    return Ok(());
                }
                // The states with no field at the top were in a smaller box.
                if !state.contains(&top) {
                    state[len - 1] = top;
                }
                meter.spend(10)?;
                if law.value(&state, meter)? == 0 {
                    self.test(&state, FEW)?;
                }
                grid.advance(&mut state);
                if state.iter().all(|&field| field == 0) {
                    break;
                }
            }
            grid.sides.iter_mut().for_each(|side| *side += 1);
        }
    }
}
