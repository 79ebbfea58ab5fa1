//! The methods that settle one position in normal play, or one heap in misère play.

use super::forecast::Forecast;
use super::standing::Standing;
use super::{Solver, Source, Whole};
use crate::error::Result;
use crate::law::{Discovery, Scope};
use crate::measure::Measure;
use crate::message::reason;
use crate::method::Method;
use crate::solver::policy;
use crate::solver::race::{Contender, Round, Step};
use crate::values::HeapValues;

/// The Grundy values of all the states that the position can reach.
#[derive(Default)]
pub(super) struct Computing<'a>(Option<Box<HeapValues<'a>>>);

impl<'a> Contender<Standing<'_, 'a>> for Computing<'a> {
    fn turn(&mut self, round: Round, standing: &mut Standing<'_, 'a>) -> Result<Step> {
        let (solver @ &Solver { heaps, meter, .. }, source) = (standing.solver, standing.source);
        let mut values = match self.0.take() {
            Some(values) => values,
            None => match source.check_within_reach(heaps.iter(), meter) {
                Ok(()) => source.values(Measure::Grundy, meter),
                Err(error) => return standing.give_up(error),
            },
        };
        let is_watched = standing.forecast.as_ref().is_some_and(Forecast::is_in_doubt);
        let effort =
            policy::table_turn(round, standing.size(), standing.held.is_some(), is_watched);
        let effort = effort.max(policy::sparse_turn(round, standing.size(), values.search_left()));
        let effort = effort / standing.slowdown(standing.has_law(round));
        let head_start = policy::PER_GIVEN_ARC * source.rule.given_arcs();
        let effort = effort.max(head_start.saturating_sub(round.work));
        let solution = match meter.attempt(effort, || values.prepare(heaps.iter())) {
            Ok(None) => {
                standing.sweep_left = values.work_left();
                self.0 = Some(values);
                return Ok(Step::Paused);
            }
            Ok(Some(())) if standing.uses_cache() => source.cache.learn(solver, &mut values)?,
            Ok(Some(())) => solver.by_values(Source::Computed(values))?,
            Err(error) => return standing.give_up(error),
        };
        let offer = |solution| standing.offer(solution, "every value that is needed was computed");
        Ok(solution.map_or(Step::stopped("some heap has no value"), offer))
    }

    fn is_futile(&self, round: Round, standing: &Standing) -> Option<&'static str> {
        standing.futility(Method::Table, round, standing.sweep_left)
    }

    fn release(&mut self) {
        self.0 = None;
    }
}

#[derive(Default)]
pub(super) struct OutcomeSearch<'a>(Option<Whole<'a>>);

impl<'a> Contender<Standing<'_, 'a>> for OutcomeSearch<'a> {
    fn turn(&mut self, round: Round, standing: &mut Standing<'_, 'a>) -> Result<Step> {
        let solver @ &Solver { analysis, heaps, meter, .. } = standing.solver;
        let effort = policy::search_turn(round, standing.size());
        let effort = effort / standing.slowdown(standing.has_law(round));
        let effort = effort.min(standing.work_allowed(Method::Search, round));
        let whole = match &mut self.0 {
            _ if effort == 0 => return Ok(Step::Paused),
            Some(whole) => whole,
            none => none.insert(Whole::new(analysis, Measure::Outcome, heaps, meter)?),
        };
        match meter.attempt(effort, || whole.settle().and_then(|()| solver.answer(whole))) {
            Ok(None) => Ok(Step::Paused),
            Ok(Some(solution)) => Ok(standing.offer(solution, "the search reached the outcome")),
            Err(error) => standing.give_up(error),
        }
    }

    fn is_futile(&self, round: Round, standing: &Standing) -> Option<&'static str> {
        let is_unlikely = standing.held.is_none()
            && !round.is_running(Method::Table)
            && standing.failure.is_some()
            && standing.reach > 1 << 40;
        if is_unlikely && standing.solver.meter.spent() > policy::UNLIKELY_SEARCH {
            return Some("it found no early win, and the position is huge");
        }
        standing.futility(Method::Search, round, self.0.as_ref().and_then(Whole::work_left))
    }

    fn release(&mut self) {
        self.0 = None;
    }
}

impl Standing<'_, '_> {
    /// Whether a law is sought, or has answered.
    fn has_law(&self, round: Round) -> bool {
        round.is_running(Method::Law) || self.held.as_ref().is_some_and(|it| it.0.formula.is_some())
    }

    /// The work that a method may still do. It has a bound once the forecast gives it no hope.
    fn work_allowed(&self, method: Method, round: Round) -> u64 {
        let is_hopeless = self.forecast.as_ref().is_some_and(|forecast| {
            forecast.is_hopeless(self.sweep_left)
                && !(method == Method::Search && forecast.spares_search)
        });
        match (is_hopeless, &self.held) {
            (false, _) => u64::MAX,
            (true, Some(_)) => 0,
            (true, None) => policy::hopeless_work(method).saturating_sub(round.work),
        }
    }

    /// Why a method that computes, and needs `work_left` more, should stop.
    fn futility(
        &self,
        method: Method,
        round: Round,
        work_left: Option<u64>,
    ) -> Option<&'static str> {
        let Solver { options, meter, .. } = *self.solver;
        if self.work_allowed(method, round) == 0 {
            return Some("by the forecast it cannot end within the limits");
        }
        let (held, since) = self.held.as_ref()?;
        let waited = (meter.spent() - since).saturating_mul(self.slowdown(held.formula.is_some()));
        let is_worth =
            policy::is_worth_computing(held, waited, work_left, self.size(), options.proved);
        (!is_worth).then_some("an answer is known, and this would take too much longer")
    }
}

#[derive(Default)]
pub(super) struct LawSearch<'a> {
    laws: Option<Discovery<'a>>,
    /// The formula of each law that was applied, and whether it was proved.
    applied: Vec<(String, bool)>,
}

impl<'a> Contender<Standing<'_, 'a>> for LawSearch<'a> {
    fn turn(&mut self, round: Round, standing: &mut Standing<'_, 'a>) -> Result<Step> {
        let (solver @ &Solver { heaps, meter, .. }, source) = (standing.solver, standing.source);
        let scope = Scope { needs_proof: solver.options.proved, ..Scope::of(heaps.extent()) };
        let laws = self
            .laws
            .get_or_insert_with(|| Discovery::new(&source.rule, &source.shape, scope, meter));
        let work_left = |laws: &Discovery, standing: &Standing| {
            let held = standing.held.as_ref().map(|held| &held.0);
            policy::for_law_of_position(laws, held).saturating_sub(laws.work())
        };
        let searched = match round.effort.min(work_left(laws, standing)) {
            0 => Ok(()),
            effort => laws.turn(effort),
        };
        let is_searching = !laws.is_over() && work_left(laws, standing) > 0;
        match searched.and_then(|()| laws.learn(round.effort, is_searching)) {
            // The table holds heaps that the position may never reach.
            Err(error) if !error.is_input() && !error.is_limit() => return Err(error),
            _ => {}
        }
        // A law of outcomes was applied, and did not settle the position.
        if !is_searching && standing.held.is_none() && !self.applied.is_empty() {
            laws.take_last_resort()?;
        }
        let mut lead = None;
        for known in [laws.best().cloned(), laws.wider_outcomes().cloned()].into_iter().flatten() {
            let identity = (known.law.formula(), known.is_proved());
            if lead.is_some() || self.applied.contains(&identity) {
                continue;
            }
            self.applied.push(identity);
            match solver.by_law(&known, source)? {
                Ok(None) => {}
                Ok(Some(solution)) => {
                    source.cache.keep_law(&known, scope, laws.reached, None);
                    // The search comes last, so it may find values after outcomes were proved.
                    if laws.is_searched(&known) {
                        standing.make_way_for_values(&solution);
                    }
                    lead = standing.hold(solution).map(|is_best| (is_best, known.summary(meter)));
                }
                Err(doubt) => laws.refute(&*known.law, &doubt),
            }
        }
        standing.no_law = laws.reached.map(|_| match laws.best() {
            Some(_) => reason::law_does_not_settle(),
            None => laws.failure(),
        });
        let goes_on = laws.may_learn() || (!laws.is_over() && work_left(laws, standing) > 0);
        Ok(match (lead, laws.best()) {
            (Some((true, reason)), _) => Step::Won(reason.into()),
            (Some((false, reason)), _) => Step::Leads { goes_on, reason: reason.into() },
            _ if goes_on => Step::Paused,
            (_, Some(known)) if standing.held.is_some() => Step::stopped(known.summary(meter)),
            _ => Step::stopped(standing.no_law.clone().unwrap_or_else(|| laws.failure()).english()),
        })
    }

    fn release(&mut self) {
        self.laws = None;
    }
}
