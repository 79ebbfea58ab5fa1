//! Small starts, computed one by one: the evidence for a guess, and the clues where there is no law.

use super::Analysis;
use super::heaps::Heaps;
use super::policy;
use super::whole::Whole;
use crate::budget::Meter;
use crate::error::{Result, unless_faulty};
use crate::law::nearest_condition;
use crate::measure::Measure;
use crate::report::{NearMiss, State};
use crate::rule::Evaluator;
use crate::values::{GOAL, Grid};

const MOST_STATES: usize = 400;
const LOST_SHOWN: usize = 12;
const FAILURES_SHOWN: usize = 5;

impl Analysis {
    /// Whether a position is lost, by computing alone. Its states have their memory.
    pub fn computes_lost(&self, states: &[&[i64]], meter: &Meter) -> Result<bool> {
        self.check_play_ends()?;
        let (rule, heaps) = (&self.rule, &Heaps::in_play(states, meter)?);
        if states.is_empty() {
            return Ok(!rule.misere);
        }
        if rule.misere || rule.goal.is_some() || heaps.lone(rule, meter)?.is_some() {
            let mut whole = Whole::new(self, Measure::Outcome, heaps, meter)?;
            return whole.settle().map(|()| whole.cell == 0);
        }
        let mut values = self.values(Measure::Grundy, meter);
        values.prepare(heaps.iter())?;
        Ok(heaps.iter().try_fold(0, |sum, state| values.value(state).map(|it| sum ^ it))? == 0)
    }

    /// The smallest starts with no field above `last`, each with whether it is lost.
    fn small_starts(&self, last: u64, meter: &Meter) -> Result<Vec<(Vec<i64>, bool)>> {
        let rule = &self.rule;
        let measure = if rule.misere { Measure::Outcome } else { Measure::Grundy };
        let (mut values, mut evaluator) =
            (self.values(measure, meter), Evaluator::new(rule, meter));
        let (mut starts, mut given) = (Vec::new(), Vec::new());
        let mut compute = || {
            for largest in 0..=last.min(MOST_STATES as u64 - 1) {
                for length in rule.given().map_or(1..=3, |given| given..=given) {
                    let grid = Grid { sides: vec![largest + 1; length] };
                    for index in 0..grid.len() {
                        meter.spend(20)?;
                        grid.read(index, &mut given);
                        if !given.contains(&(largest as i64)) {
                            continue;
                        }
                        let cell = evaluator.start_state(&given).and_then(|state| {
                            let is_out = evaluator.is_out_of_play(&state)?;
                            if is_out { Ok(GOAL) } else { values.value(&state) }
                        });
                        if let Some(cell) = unless_faulty(cell)?.filter(|&cell| cell != GOAL) {
                            starts.push((given.clone(), cell == 0));
                        }
                        if starts.len() == MOST_STATES {
                            return Ok(());
                        }
                    }
                }
            }
            Ok(())
        };
        meter.attempt(policy::FOR_CLUES, &mut compute)?;
        Ok(starts)
    }

    /// The first lost starts, and if one is wanted the simple law that comes nearest.
    pub(super) fn clues(
        &self,
        last: u64,
        wants_miss: bool,
        meter: &Meter,
    ) -> Result<(Vec<State>, Option<NearMiss>)> {
        let (rule, starts) = (&self.rule, self.small_starts(last, meter)?);
        let state = |place: usize| State::new(&starts[place].0, rule.given() == Some(1));
        let lost = (0..starts.len()).filter(|&place| starts[place].1);
        let lost = lost.take(LOST_SHOWN).map(state).collect();
        let nearest = match rule.given() {
            _ if !wants_miss => None,
            Some(given) => {
                nearest_condition(&rule.field_names()[..given], &starts, given <= 3, meter)?
            }
            None => {
                let names = ["xor", "sum", "min", "max", "len"];
                let names = names.map(|fold| format!("{fold}({})", rule.slot_names[0]));
                let folded = starts.iter().map(|(items, is_lost)| {
                    let fold =
                        |by: fn(i64, i64) -> i64| items.iter().copied().reduce(by).unwrap_or(0);
                    let folds =
                        [fold(|a, b| a ^ b), fold(|a, b| a + b), fold(i64::min), fold(i64::max)];
                    ([&folds[..], &[items.len() as i64]].concat(), *is_lost)
                });
                nearest_condition(&names, &Vec::from_iter(folded), false, meter)?
            }
        };
        let miss = nearest.filter(|(_, wrong)| !wrong.is_empty()).map(|(lost, wrong)| NearMiss {
            lost,
            right: (starts.len() - wrong.len()) as u64,
            states: starts.len() as u64,
            fails_at: wrong.into_iter().take(FAILURES_SHOWN).map(state).collect(),
        });
        Ok((lost, miss))
    }
}
