//! Which methods race for one position, and which of their answers is kept. An exact answer with
//! values ends the race. A lesser one is held while the others have a fair chance to better it.

use super::Solver;
use super::contenders::{Computing, LawSearch, OutcomeSearch};
use super::forecast::{Forecast, Forecasting, bits};
use super::misere::MisereMethods;
use crate::basis::Basis;
use crate::error::{Error, Result};
use crate::message::{Message, say};
use crate::method::Method;
use crate::report::Solution;
use crate::solver::race::{Field, Race, Step};
use crate::solver::{Analysis, policy};

pub(in crate::solver) struct Standing<'s, 'a> {
    pub solver: &'s Solver<'a>,
    /// The game whose values and laws are sought: this one, or a tame one's twin in normal play.
    pub source: &'a Analysis,
    /// The largest field of the position.
    pub reach: i64,
    /// Whether the states are many, though `reach` may be small.
    has_huge_tuple: bool,
    /// The work that the sweep of the table still needs, at its pace so far.
    pub sweep_left: Option<u64>,
    /// The best answer so far, and the work that was done when the first one came.
    pub held: Option<(Solution, u64)>,
    /// Why computing gave up, and what became of the search for a law.
    pub failure: Option<Error>,
    pub no_law: Option<Message>,
    pub(super) forecast: Option<Forecast>,
}

impl<'s, 'a> Standing<'s, 'a> {
    pub fn new(solver: &'s Solver<'a>, source: &'a Analysis) -> Self {
        let reach = solver.heaps.reach();
        Self {
            solver,
            source,
            reach,
            has_huge_tuple: false,
            sweep_left: None,
            held: None,
            failure: None,
            no_law: None,
            forecast: None,
        }
    }

    pub(super) fn solve(solver: &'s Solver<'a>, race: &mut Race) -> Result<Solution> {
        let Solver { analysis, heaps, meter, .. } = *solver;
        let is_lone = heaps.lone(&analysis.rule, meter)?.is_some();
        let mut standing =
            Self::new(solver, analysis.normal_twin().filter(|_| !is_lone).unwrap_or(analysis));
        standing.try_what_is_known(race)?;
        if !race.is_won() {
            standing.take_turns(is_lone, race)?;
        }
        standing.finish(race)
    }

    /// The size by which work is shared out.
    pub fn size(&self) -> i64 {
        let has_huge_table =
            self.reach > policy::SMALL_HEAP && self.sweep_left > Some(policy::HUGE_TABLE);
        if self.has_huge_tuple || has_huge_table { i64::MAX } else { self.reach }
    }

    /// How many times as much a unit of computing's work counts, beside a law.
    pub fn slowdown(&self, has_law: bool) -> u64 {
        let is_long = |heap: &[i64]| heap.len() >= policy::LONG_TUPLE;
        let is_slow = has_law && self.has_huge_tuple && self.solver.heaps.iter().any(is_long);
        if is_slow { policy::LONG_TUPLE_SLOWDOWN } else { 1 }
    }

    /// An outcome alone may come from a theorem, and its basis should not depend on earlier calls.
    pub fn uses_cache(&self) -> bool {
        const FEW_HEAPS: usize = 64;
        let Solver { heaps, options, .. } = *self.solver;
        self.reach <= policy::SMALL_HEAP && heaps.len() <= FEW_HEAPS && !options.outcome
    }

    fn try_what_is_known(&mut self, race: &mut Race) -> Result<()> {
        let (solver, source) = (self.solver, self.source);
        if self.uses_cache() && source.cache.has_values_of(solver.heaps) {
            race.turn(Method::Cache, || {
                Ok(self.take(source.cache.answer(solver)?, "the values were kept"))
            })?;
        }
        if let Some(theorem) = &solver.analysis.theorem {
            race.turn(Method::Theorem, || {
                let Ok(Some(solution)) = solver.by_law(theorem, solver.analysis)? else {
                    return Ok(Step::stopped("it does not settle this position"));
                };
                let is_best = self.hold(solution) == Some(true) || self.reach > policy::LARGE_HEAP;
                Ok(Step::answered(is_best, theorem.summary(solver.meter)))
            })?;
        }
        if self.held.is_none()
            && let Some(known) = source.cache.law_for(solver.heaps.extent())
            && (known.is_proved() || !solver.options.proved)
        {
            race.turn(Method::Cache, || {
                Ok(self.take(solver.by_law(&known, source)?.ok().flatten(), "the law was kept"))
            })?;
        }
        Ok(())
    }

    fn take_turns(&mut self, is_lone: bool, race: &mut Race) -> Result<()> {
        let (Solver { analysis, options, meter, .. }, is_misere) =
            (*self.solver, self.source.rule.misere);
        let is_open = self.held.is_none();
        self.has_huge_tuple = analysis.rule.given().is_none()
            && self.solver.heaps.iter().any(|heap| bits(heap) > policy::HUGE_TUPLE_BITS);
        let (mut table, mut search) = (Computing::default(), OutcomeSearch::default());
        let (mut laws, mut forecast) = (LawSearch::default(), Forecasting { is_lone });
        let mut misere = (is_open && is_misere && !is_lone)
            .then(|| MisereMethods::new(analysis, u64::MAX, meter));
        let mut field: Field<Self> = Vec::new();
        if !(is_misere || (is_lone && options.outcome)) {
            field.push((Method::Table, &mut table));
        }
        field.extend(misere.iter_mut().flat_map(MisereMethods::field));
        if is_open && (is_misere || is_lone) {
            field.push((Method::Search, &mut search));
        }
        if is_open && (is_lone || !is_misere) {
            field.push((Method::Law, &mut laws));
            field.push((Method::Forecast, &mut forecast));
        }
        race.run(field, policy::FIRST_TURN, self)
    }

    /// Ends the race with `solution`, if there is one.
    fn take(&mut self, solution: Option<Solution>, reason: &'static str) -> Step {
        let Some(solution) = solution else { return Step::stopped("what was kept is not enough") };
        self.held = Some((solution, 0));
        Step::Won(reason.into())
    }

    /// The last step of a method that has computed an answer.
    pub fn offer(&mut self, solution: Solution, reason: &'static str) -> Step {
        match self.hold(solution) {
            Some(is_best) => Step::answered(is_best, reason),
            None => Step::stopped("its answer says less than the one that was known"),
        }
    }

    /// Drops the answer of a law of outcomes where `solution` bears it out and adds the values, unless
    /// only a proof or only the outcome is wanted.
    pub fn make_way_for_values(&mut self, solution: &Solution) {
        let options = self.solver.options;
        self.held.take_if(|(held, _)| {
            let adds = held.formula.is_some() && held.grundy.is_none() && solution.grundy.is_some();
            let loses_move = held.moves.is_some() && solution.moves.is_none();
            adds && held.winner == solution.winner
                && !(loses_move || options.proved || options.outcome)
        });
    }

    /// Keeps the answer unless a better one is held, and then says whether none could be better.
    pub fn hold(&mut self, solution: Solution) -> Option<bool> {
        let Solver { analysis, options, meter, .. } = *self.solver;
        let merit = |solution: &Solution| {
            let has_values = solution.grundy.is_some() || analysis.rule.misere || options.outcome;
            (!solution.basis.is_checked(), has_values, solution.limit.is_none())
        };
        // A law may leave the move in doubt where computing would not.
        let is_best = matches!(merit(&solution), (true, true, is_whole) if is_whole || solution.formula.is_none());
        let since = match &self.held {
            Some((held, _)) if merit(held) > merit(&solution) => return None,
            Some((_, since)) => *since,
            None => meter.spent(),
        };
        self.held = Some((solution, since));
        Some(is_best)
    }

    /// The last step of a method that met `error`, unless that ends the whole race.
    pub fn give_up(&mut self, error: Error) -> Result<Step> {
        // A fault in a state that a proved answer does not need is no error.
        let is_proved =
            self.held.as_ref().is_some_and(|(held, _)| matches!(held.basis, Basis::Proved { .. }));
        if !(error.is_limit() || (error.is_input() && is_proved)) {
            return Err(error);
        }
        let step = Step::stopped(error.message().to_owned());
        // The first failure is kept, unless a later one says the same and more.
        if self.failure.as_ref().is_none_or(|first| {
            first.message() != error.message() && error.message().contains(first.message())
        }) {
            self.failure = Some(error);
        }
        Ok(step)
    }

    fn finish(self, race: &mut Race) -> Result<Solution> {
        let Self { solver, held, failure, no_law, forecast, reach, sweep_left, .. } = self;
        if let Some((held, _)) = held {
            if solver.options.proved && held.basis.is_checked() {
                race.reject("a proof was asked for");
                return Err(held.basis.refusal());
            }
            return Ok(held);
        }
        let failure = match forecast {
            Some(forecast) => forecast.refusal(failure, sweep_left),
            None => failure.unwrap_or_else(|| Error::fixed_limit(say::no_method())),
        };
        let is_large = reach > policy::SMALL_HEAP || solver.analysis.rule.given() != Some(1);
        Err(match no_law.filter(|_| is_large) {
            Some(no_law) => failure
                .within(|cause| say::and(no_law, cause))
                .with_further_help(say::see_pattern()),
            None => failure,
        })
    }
}
