//! Positions that a law of outcomes settles.
//!
//! Outcomes do not add up. But in normal play a lost heap has the value 0, so a position with at
//! most one won heap has that heap's outcome. In misère play only one heap may have moves.

use super::evaluation::{Evaluation, MoveTest, Target};
use super::heaps::Heaps;
use crate::budget::Meter;
use crate::error::Result;
use crate::law::Known;
use crate::rule::{Choice, Rule};

pub(super) struct LoneWin<'a> {
    known: &'a Known,
    rule: &'a Rule,
    won: Option<usize>,
    /// A move that leaves two won heaps may win too, but outcomes cannot tell.
    is_unsure: bool,
    meter: &'a Meter,
}

impl<'a> LoneWin<'a> {
    pub fn new(
        known: &'a Known,
        rule: &'a Rule,
        heaps: &Heaps,
        meter: &'a Meter,
    ) -> Result<Option<Self>> {
        let only_live = heaps.only_live(rule, meter)?;
        if rule.misere && (only_live.is_none() || rule.may_split()) {
            return Ok(None);
        }
        let mut won = None;
        for index in only_live.map_or(0..heaps.len(), |index| index..index + 1) {
            meter.spend(5)?;
            match known.law.value(heaps.get(index), meter)? {
                0 => {}
                1 if won.is_none() => won = Some(index),
                _ => return Ok(None),
            }
        }
        Ok(Some(Self { known, rule, won, is_unsure: only_live.is_none(), meter }))
    }
}

impl MoveTest for LoneWin<'_> {
    fn accepts(&mut self, _: usize, option: Choice) -> Result<bool> {
        let mut won_parts = usize::from(self.rule.misere && option.0.is_empty());
        for (part, times) in option.parts() {
            // Equal heaps cancel, unless one of them can reach the goal.
            if times % 2 == 1 || self.rule.goal.is_some() {
                let outcome = self.known.law.value(part, self.meter)?;
                self.is_unsure |= outcome == crate::values::UNKNOWN;
                won_parts += usize::from(outcome != 0);
            }
        }
        self.is_unsure |= won_parts > 1;
        Ok(won_parts == 0)
    }

    fn target(&self, heap: usize) -> Target {
        if self.won == Some(heap) { Target::Value(0) } else { Target::Nothing }
    }

    fn was_unsure(&self) -> bool {
        self.is_unsure || self.rule.may_split()
    }
}

impl<'a> Evaluation<'a> for LoneWin<'a> {
    fn is_won(&self) -> bool {
        self.won.is_some()
    }

    fn law(&self) -> Option<&'a Known> {
        Some(self.known)
    }
}
