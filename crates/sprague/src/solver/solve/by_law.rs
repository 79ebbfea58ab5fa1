//! One position under one law.

use rustc_hash::FxHashSet;

use super::{Solver, Source};
use crate::error::Result;
use crate::law::{Known, Trial};
use crate::measure::Measure;
use crate::message::{Message, reason};
use crate::report::Solution;
use crate::solver::Analysis;
use crate::solver::lone_win::LoneWin;

impl Solver<'_> {
    /// The answer by a law, if it settles this position. A guessed law is tested here first, and
    /// the inner error is the doubt about it. `source` is the game that it is a law of.
    pub fn by_law(
        &self,
        known: &Known,
        source: &Analysis,
    ) -> Result<Result<Option<Solution>, Message>> {
        let Solver { analysis, heaps, meter, .. } = *self;
        let rule = &analysis.rule;
        if known.starts_only && !heaps.are_at_start(rule, meter)? {
            return Ok(Ok(None));
        }
        let solution = match known.law.measure() {
            Measure::Grundy => self.by_values(Source::Law(known)).transpose(),
            _ if rule.misere != source.rule.misere => None,
            _ => LoneWin::new(known, rule, heaps, meter)?.map(|mut lone| self.answer(&mut lone)),
        };
        let Some(solution) = solution.transpose()? else { return Ok(Ok(None)) };
        let Some(trial) = Trial::of(known, &source.rule, &analysis.shape, meter) else {
            return Ok(Ok(Some(solution)));
        };
        let moves = solution.moves.iter().flatten();
        let mut at_stake =
            moves.take(4).flat_map(|each| each.to.iter().chain([&each.from])).peekable();
        let is_won = solution.winner == crate::Player::First;
        if is_won && at_stake.peek().is_none() && solution.limit.is_none() {
            return Ok(Err(reason::won_without_move()));
        }
        let states = at_stake.map(|state| state.fields()).chain(heaps.iter());
        let mut doubt = meter.attempt(self.trial_work, || trial.at_states(states))?.flatten();
        // That test may end before the last heap, and a law of tuples can fail at one length alone.
        if rule.given().is_none() && heaps.len() > 1 {
            let mut lengths = FxHashSet::default();
            for heap in heaps.iter().filter(|heap| lengths.insert(heap.len())) {
                if doubt.is_none() {
                    let test = || trial.at_states([heap].into_iter());
                    doubt = meter.attempt(self.trial_work, test)?.flatten();
                }
            }
        }
        Ok(doubt.map_or(Ok(Some(solution)), Err))
    }
}
