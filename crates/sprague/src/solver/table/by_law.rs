//! Tables that a law gives, and the choice between a law and computing.

use super::{Filled, Filler};
use crate::error::{Error, ErrorKind, Result};
use crate::law::{Discovery, Extent, Known, Period, Scope, Trial, in_misere_play};
use crate::measure::Measure;
use crate::message::say;
use crate::method::Method;
use crate::solver::{Race, Step, policy};
use crate::values::{GOAL, RowValues, UNKNOWN, outcome_of};

impl Filler<'_> {
    /// Fills the table in the cheapest sound way. With `proved`, no checked law is used.
    ///
    /// Computing cannot go on from where it stopped, so it has a short turn first and the rest last.
    pub(super) fn by_law_or_computing(&self, proved: bool, race: &mut Race) -> Result<Filled> {
        let (analysis, meter) = (self.analysis, self.meter);
        if let Some(filled) = self.by_law(Method::Theorem, analysis.theorem.as_ref(), race)? {
            return Ok(filled);
        }
        let work = match self.try_computing(policy::QUICK_TABLE, race) {
            Ok(Some(filled)) => return Ok(filled),
            Ok(None) if meter.allows(Method::Table) => meter.projected_work(policy::QUICK_TABLE),
            Err(error) if !error.is_limit() => return Err(error),
            _ => Some(u64::MAX),
        };
        let reach = self.lasts().into_iter().max().unwrap_or(0);
        let guesses = !proved && work.is_none_or(|work| work > policy::BEARABLE_TABLE);
        let scope = Scope {
            guesses,
            needs_proof: proved,
            ..Scope::of(Extent { reach, items: self.grid.sides.len() })
        };
        let mut laws = Discovery::new(&analysis.rule, &analysis.shape, scope, meter);
        let most_work = work.map_or(u64::MAX, |work| work / policy::TABLE_PER_LAW);
        let (law, limit) = match analysis.search_with(&mut laws, race, scope, most_work, meter) {
            // The search for a law computes heaps that the table may not need.
            Err(error) if error.is_input() => (None, None),
            other => other.map(|findings| (findings.law, findings.limit))?,
        };
        let out_of_time = limit.filter(|limit| limit.kind() == ErrorKind::TimeLimit);
        if let (Some(row), Some(limit)) = (laws.into_row(), out_of_time) {
            return Ok(self.cut_short(row, limit));
        }
        // Where only a few states can be reached, a search may still end soon.
        if work.is_none()
            && law.as_ref().is_some_and(|known| !known.is_proved())
            && let Ok(Some(filled)) = self.try_computing(policy::BESIDE_A_GUESS, race)
        {
            return Ok(filled);
        }
        let method = race.leader().unwrap_or(Method::Law);
        self.by_law(method, law.as_ref(), race)?.map_or_else(|| self.compute_all(None, race), Ok)
    }

    /// The table by `known`, as the turn of `method`.
    fn by_law(
        &self,
        method: Method,
        known: Option<&Known>,
        race: &mut Race,
    ) -> Result<Option<Filled>> {
        let (Some(known), mut filled) = (known, None) else { return Ok(None) };
        race.turn(method, || {
            filled = self.by_any(known)?;
            Ok(match filled {
                Some(_) => Step::Won(known.summary(self.meter).into()),
                None => Step::stopped(format!(
                    "{}, but does not give this table",
                    known.summary(self.meter)
                )),
            })
        })?;
        Ok(filled)
    }

    /// The part of the table that the search for a law had computed when time ran out.
    fn cut_short(&self, row: RowValues, limit: Error) -> Filled {
        let wanted = self.starts[0] + self.grid.sides[0];
        let end = wanted.min(row.len() as u64);
        let mut cells = row.into_cells();
        if self.measure == Measure::Outcome {
            cells.reduce_to_outcomes();
        }
        let ending = if end == wanted { Ok(()) } else { Err(limit) };
        Filled { cells, shown: self.starts[0].min(end) as usize..end as usize, ending, law: None }
    }

    fn try_computing(&self, effort: u64, race: &mut Race) -> Result<Option<Filled>> {
        let mut filled = None;
        race.turn(Method::Table, || {
            filled = self.meter.attempt(effort, || {
                let filled = self.by_computing(None)?;
                filled.ending.clone().map(|()| filled)
            })?;
            Ok(filled.as_ref().map_or(Step::Paused, Filled::as_step))
        })?;
        Ok(filled)
    }

    /// `None` if the law does not give this table.
    fn by_any(&self, known: &Known) -> Result<Option<Filled>> {
        let (rule, known) = (&self.analysis.rule, known.clone());
        let known = if rule.misere { in_misere_play(known) } else { known };
        let (law, reduces) = (&*known.law, known.law.measure() != self.measure);
        if (reduces && self.measure == Measure::Grundy) || self.is_doubted(&known)? {
            return Ok(None);
        }
        let mut is_covered = true;
        let value = |state: &[i64]| match law.value(state, self.meter)? {
            // Only states in play are asked about, so a law that marks one as out of it is wrong.
            UNKNOWN | GOAL => {
                is_covered = false;
                Err(Error::fixed_limit(say::law_misses_heaps()))
            }
            cell => Ok(if reduces { outcome_of(cell) } else { cell }),
        };
        let period = match law.period().filter(|_| rule.valid.is_none()) {
            Some(Period { preperiod, period, saltus: Some(0) }) if self.grid.sides.len() == 1 => {
                Some((preperiod.saturating_sub(self.starts[0]).saturating_add(period), period))
            }
            _ => None,
        };
        let filled = self.one_by_one(value, period)?;
        Ok(is_covered.then_some(Filled { law: Some(known), ..filled }))
    }

    /// Tests a checked law at the table's first and last heaps.
    fn is_doubted(&self, known: &Known) -> Result<bool> {
        let (rule, meter) = (&self.analysis.rule, self.meter);
        let Some(trial) = Trial::of(known, rule, &self.analysis.shape, meter) else {
            return Ok(false);
        };
        let mut evaluator = crate::rule::Evaluator::new(rule, meter);
        let firsts = self.starts.iter().map(|&start| start as i64).collect();
        let corners = [firsts, self.lasts()].map(|given: Vec<i64>| evaluator.start_state(&given));
        Ok(trial.at_states(corners.iter().flatten().map(Vec::as_slice))?.is_some())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::{Budget, ErrorKind, Game, Measure, TableOptions};

    #[test]
    fn values_from_the_search_for_a_law_are_kept_when_time_runs_out() {
        let game = Game::new("0.007").unwrap();
        for of in [Measure::Grundy, Measure::Outcome] {
            let mut budget = Budget::default().with_time_limit(Some(Duration::from_millis(80)));
            budget.times_by_work = true;
            let options = TableOptions { of: Some(of), ..TableOptions::default() };
            let cut = game.table(3..=100_000_000, &options, &budget).unwrap();
            let start = game.table(3..=200, &options, &Budget::default()).unwrap();
            assert_eq!(cut.limit.as_ref().map(|limit| limit.kind()), Some(ErrorKind::TimeLimit));
            assert!(cut.values().take(198).eq(start.values()));
        }
    }
}
