//! Many questions about one game, with the law and the values kept between them.

use super::heaps::Heaps;
use super::kept_search::KeptSearch;
use super::nim_sum::Source;
use super::solve::{Graphs, MisereMethods, Solver, Standing, bits};
use super::{Analysis, Race, SolveOptions, policy};
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::law::{Extent, Known, Line, Scope};
use crate::measure::Measure;
use crate::report::{Outcome, Solution};
use crate::rule::{Choice, Evaluator, Rule};
use crate::values::{HeapValues, is_value};

/// Answers from the kept values or law, and calls `solve` for a position that they do not cover.
pub(crate) struct BatchSolver<'a> {
    analysis: &'a Analysis,
    /// The game whose values count: this one, or a tame one's twin in normal play.
    source: &'a Analysis,
    meter: &'a Meter,
    /// The states that will be asked about.
    extent: Extent,
    /// Play never has more than one heap, so a proved outcome is all that an answer needs.
    is_lone: bool,
    /// `None` before the search for a law, and `Some(None)` if that found none.
    law: Option<Option<Known>>,
    values: Option<Box<HeapValues<'a>>>,
    /// `values` holds every state whose fields are at most this.
    computed_up_to: i64,
    /// The work that `values` has done for positions, beyond its corner.
    lazy_work: u64,
    /// Computing took too long for a state with a field this large.
    too_large: i64,
    /// For the states that neither a box nor a law covers.
    search: KeptSearch<'a>,
    misere: Option<MisereMethods<'a>>,
    graphs: Option<Box<Graphs<'a>>>,
    /// How many answers rested on a checked law.
    guesses: u32,
}

impl<'a> BatchSolver<'a> {
    pub fn new(
        analysis: &'a Analysis,
        extent: Extent,
        has_one_heap: bool,
        meter: &'a Meter,
    ) -> Self {
        let source = analysis.normal_twin().unwrap_or(analysis);
        let law = analysis.theorem.as_ref().or(source.theorem.as_ref()).cloned().map(Some);
        let law = law.or(analysis.may_draw.then_some(None));
        let is_lone = has_one_heap && !analysis.rule.may_split();
        Self {
            analysis,
            source,
            meter,
            extent,
            is_lone,
            law,
            values: None,
            computed_up_to: -1,
            lazy_work: 0,
            too_large: i64::MAX,
            search: KeptSearch::new(source, meter),
            misere: None,
            graphs: analysis.may_draw.then(|| Box::new(Graphs::new(&analysis.rule, meter))),
            guesses: 0,
        }
    }

    pub fn analysis(&self) -> &'a Analysis {
        self.analysis
    }

    pub fn rule(&self) -> &'a Rule {
        &self.analysis.rule
    }

    /// Solves the heaps whose given fields are `numbers`. Without `moves`, they may be left out.
    pub fn solve(
        &mut self,
        numbers: &[i64],
        options: &SolveOptions,
        moves: bool,
    ) -> Result<Solution> {
        self.solve_heaps(&Heaps::starting(numbers, self.rule(), self.meter)?, options, moves)
    }

    /// Solves whole states, which are valid and not at the goal. They may lie beyond the extent.
    pub fn solve_states(
        &mut self,
        states: &[&[i64]],
        options: &SolveOptions,
        moves: bool,
    ) -> Result<Solution> {
        let rule = self.rule();
        self.widen(states.iter().fold(self.extent, |extent, state| extent.with(rule, state)));
        if self.is_lone && states.len() > 1 {
            (self.is_lone, self.too_large) = (false, i64::MAX);
        }
        self.solve_heaps(&Heaps::in_play(states, self.meter)?, options, moves)
    }

    /// The same by Grundy values, where the kept law gives only outcomes.
    pub fn solve_by_values(
        &mut self,
        states: &[&[i64]],
        options: &SolveOptions,
        moves: bool,
    ) -> Result<Solution> {
        let heaps = &Heaps::in_play(states, self.meter)?;
        let solver = Solver::new(self.analysis, heaps, options, self.meter);
        let solver = Solver { needs_moves: moves, ..solver };
        solver.solve_with(|| self.search.by_values(&solver))
    }

    /// The same by a race of its own, which keeps nothing.
    pub fn solve_afresh(
        &self,
        states: &[&[i64]],
        options: &SolveOptions,
        moves: bool,
    ) -> Result<Solution> {
        let heaps = &Heaps::in_play(states, self.meter)?;
        let solver = Solver::new(self.analysis, heaps, options, self.meter);
        Solver { needs_moves: moves, ..solver }.solve_with(|| Ok(None))
    }

    /// A checked law says nothing beyond the extent that it was tested on, so it is sought anew.
    /// Large steps keep that rare.
    fn widen(&mut self, Extent { reach, items }: Extent) {
        let old = self.extent;
        if reach > old.reach {
            self.extent.reach = reach.max(old.reach.saturating_mul(16));
        }
        if items > old.items {
            self.extent.items = items.max(old.items.saturating_mul(2));
        }
        let is_new = reach > old.reach || (items > old.items && self.rule().given().is_none());
        if is_new && matches!(&self.law, Some(Some(known)) if !known.is_proved()) {
            self.law = None;
        }
    }

    /// Whether replacing the heap at `heap` by `option` wins.
    pub fn wins_by(&mut self, states: &[&[i64]], heap: usize, option: Choice) -> Result<bool> {
        let (rule, meter) = (self.rule(), self.meter);
        if Evaluator::new(rule, meter).reaches_goal(option)? {
            return Ok(true);
        }
        let Some(left) = Heaps::in_play(states, meter)?.after(heap, option, meter)? else {
            return Ok(!rule.misere);
        };
        let options = SolveOptions { outcome: true, allow_draw: true, ..SolveOptions::default() };
        Ok(self.solve_heaps(&left, &options, false)?.outcome() == Outcome::Lost)
    }

    fn solve_heaps(
        &mut self,
        heaps: &Heaps,
        options: &SolveOptions,
        moves: bool,
    ) -> Result<Solution> {
        /// A checked law is tested at length on so many positions, and briefly on the rest.
        const LONG_TRIALS: u32 = 16;
        let trial_work = if self.guesses < LONG_TRIALS { u64::MAX } else { MILLISECOND / 10 };
        let solver = Solver::new(self.analysis, heaps, options, self.meter);
        let solver = Solver { needs_moves: moves, trial_work, ..solver };
        if let Some(graphs) = self.graphs.as_mut().filter(|_| heaps.len() > 0) {
            return solver.by_working_back(graphs);
        }
        let solution = solver.solve_with(|| self.by_kept_values(&solver, heaps))?;
        self.guesses += u32::from(solution.basis.is_checked());
        Ok(solution)
    }

    fn by_kept_values(&mut self, solver: &Solver, heaps: &Heaps) -> Result<Option<Solution>> {
        let reach = heaps.reach();
        if !self.is_searched(heaps.iter()) {
            self.cover(reach)?;
        } else if let Some(solution) = self.search.by_values(solver)? {
            return Ok(Some(solution));
        }
        if self.lazy_work > policy::BESIDE_A_GUESS {
            self.law_apart()?;
        }
        if let (Some(values), true) = (&mut self.values, reach <= self.computed_up_to) {
            // A corner with few moves leaves the rest of its box to be computed now.
            let prepare = || heaps.iter().try_for_each(|state| values.value(state).map(drop));
            let is_lazy = self.source.rule.given() > Some(1) && reach > policy::SMALL_HEAP;
            let before = self.meter.spent();
            let prepared = is_lazy.then(|| self.meter.attempt(policy::BESIDE_A_GUESS, prepare));
            self.lazy_work += self.meter.spent() - before;
            let has_law = matches!(self.law, Some(Some(_)));
            match prepared {
                // Many positions that are each soon computed add up, and a law answers them at once.
                Some(Ok(Some(()))) if self.lazy_work > policy::BESIDE_A_GUESS && has_law => {
                    (self.values, self.computed_up_to, self.too_large) = (None, -1, reach);
                }
                None | Some(Ok(Some(()))) => {
                    return solver.by_values(Source::Kept(&mut |state| values.value(state)));
                }
                Some(Err(error)) if !error.is_limit() => return Err(error),
                _ => (self.values, self.computed_up_to, self.too_large) = (None, -1, reach),
            }
            self.law_apart()?;
        }
        if let Some(Some(known)) = &self.law
            && (known.is_proved() || !solver.options.proved)
        {
            let source = if self.analysis.theorem.is_some() { self.analysis } else { self.source };
            match solver.by_law(known, source)? {
                Ok(Some(solution)) if solution.limit.is_none() => return Ok(Some(solution)),
                Ok(_) => {}
                Err(_) => self.law = Some(None),
            }
        }
        if !self.source.rule.misere || heaps.lone(self.rule(), self.meter)?.is_some() {
            return self.search.solve(solver);
        }
        let (analysis, meter) = (self.analysis, self.meter);
        let methods = self
            .misere
            .get_or_insert_with(|| MisereMethods::new(analysis, policy::LAST_MISERE_TURN, meter));
        let mut standing = Standing::new(solver, analysis);
        Race::new(meter).run(methods.field(), policy::FIRST_TURN, &mut standing)?;
        Ok(standing.held.map(|(solution, _)| solution))
    }

    /// Whether a proved law makes computing needless.
    fn has_proof(&self) -> bool {
        // The search for the values of tuples has no bound on its work, so a proved outcome replaces it.
        let is_lone_tuple = self.is_lone && self.rule().given().is_none();
        let is_enough = |known: &Known| known.law.measure() == Measure::Grundy || is_lone_tuple;
        matches!(&self.law, Some(Some(known)) if known.is_proved() && is_enough(known))
    }

    /// Tuples share no box, so small ones are searched as they come.
    fn is_searched<'s>(&self, mut states: impl Iterator<Item = &'s [i64]>) -> bool {
        let rule = &self.source.rule;
        rule.given().is_none()
            && !rule.misere
            && !self.has_proof()
            && states.all(|state| bits(rule.given_part(state)) <= policy::SMALL_TUPLE_BITS)
    }

    /// Gets the values of the states up to `reach` ready, by the cheapest sound way.
    fn cover(&mut self, reach: i64) -> Result<()> {
        if reach <= self.computed_up_to || self.has_proof() {
            return Ok(());
        }
        let rule = &self.source.rule;
        let needs_quotient = rule.misere && rule.may_split();
        let Some(given) = rule.given().filter(|_| !rule.misere && reach < self.too_large) else {
            return if needs_quotient { Ok(()) } else { self.law().map(drop) };
        };
        // Growing in large steps keeps the work that is thrown away small.
        let growth = if given == 1 { 16 } else { 2 };
        let end = reach.saturating_mul(growth).min(self.extent.reach).max(reach);
        let corner = vec![end; given];
        let mut values = self.source.values(Measure::Grundy, self.meter);
        let quick = policy::QUICK_VALUES + policy::PER_GIVEN_ARC * rule.given_arcs();
        let mut is_done = self.compute(&mut values, &corner, quick)?;
        // The search for a law gets no more work than a table that is soon done would take.
        if let Some(work @ ..=policy::BESIDE_A_GUESS) = values.work_left().filter(|_| !is_done)
            && self.meter.attempt(work, || self.law().map(drop))?.is_none()
        {
            is_done = self.compute(&mut values, &corner, 2 * work)?;
        }
        if !is_done {
            let is_lone = self.is_lone;
            let allowance = match self.law()? {
                Some(known)
                    if is_lone && known.is_proved() && known.law.measure() != Measure::Grundy =>
                {
                    0
                }
                Some(known) if known.law.measure() != Measure::Grundy => policy::BESIDE_A_GUESS,
                Some(known) if known.is_proved() => return Ok(()),
                Some(_) => policy::BESIDE_A_GUESS,
                None => policy::VALUES_WITHOUT_LAW,
            };
            let work = match values.work_left() {
                Some(work) if work > allowance => 0,
                Some(_) => 2 * allowance,
                None => allowance.min(policy::VALUES_OF_UNKNOWN_WORK),
            };
            is_done = self.compute(&mut values, &corner, work)?;
        }
        match is_done {
            true => (self.values, self.computed_up_to) = (Some(values), end),
            false => self.too_large = reach,
        }
        Ok(())
    }

    fn compute(&self, values: &mut HeapValues, corner: &[i64], work: u64) -> Result<bool> {
        let done = self.meter.attempt(work, || {
            let (mut evaluator, mut given) =
                (Evaluator::new(self.rule(), self.meter), corner.to_vec());
            let rng = &mut fastrand::Rng::with_seed(0);
            if !evaluator.make_valid(&mut given, &|place| 0..=corner[place], rng)? {
                let corner = evaluator.start_state(corner)?;
                return evaluator.check_valid(0, &corner);
            }
            let corner = evaluator.start_state(&given)?;
            self.source.check_within_reach([&corner[..]].into_iter(), self.meter)?;
            values.prepare([&corner[..]].into_iter())
        });
        match done {
            // Nobody asked about the corner itself, and a limit will be met again if it matters.
            Err(error) if error.is_input() || error.is_limit() => Ok(false),
            other => Ok(other?.is_some()),
        }
    }

    /// The law of the values, or of a lone heap's outcome.
    pub fn law(&mut self) -> Result<Option<&Known>> {
        if self.law.is_none() {
            let scope = Scope::of(self.extent);
            let findings = unless_faulty(self.source.find_law(scope, u64::MAX, self.meter))?;
            self.law = Some(findings.and_then(|findings| findings.law));
        }
        Ok(self.law.as_ref().and_then(Option::as_ref))
    }

    /// Seeks the law to the end, since a caller's short turns would only start that again and again.
    fn law_apart(&mut self) -> Result<()> {
        self.meter.apart(u64::MAX, || self.law().map(drop)).map(drop)
    }

    /// A heap's Grundy value, where that is at hand and decides who wins a sum. It may rest on a
    /// checked law, so it can guide the making of a position but not answer for one.
    pub fn value(&mut self, state: &[i64]) -> Result<Option<u64>> {
        if self.analysis.may_draw
            || self.rule().valid.is_some()
                && !Evaluator::new(self.rule(), self.meter).is_valid(state)?
        {
            return Ok(None);
        }
        let reach = state.iter().copied().max().unwrap_or(0);
        self.meter.spend(10)?;
        if self.is_searched([state].into_iter()) {
            return Ok(Some(self.search.value(state)?).filter(|&cell| is_value(cell)));
        }
        self.cover(reach)?;
        let cell = match (&mut self.values, &self.law) {
            (Some(values), _) if reach <= self.computed_up_to => values.value(state)?,
            (_, Some(Some(known))) if known.law.measure() == Measure::Grundy => {
                known.law.value(state, self.meter)?
            }
            _ => return Ok(None),
        };
        Ok(is_value(cell).then_some(cell))
    }

    /// How many states, from `state` on with `field` changing by `step`, surely lack `value`.
    /// `missed` states just before it lack it too, and `last` more come after it.
    pub fn skip(
        &self,
        state: &[i64],
        (field, step): (usize, i64),
        (missed, last): (u64, u64),
        value: u64,
    ) -> u64 {
        let Some(Some(known)) = &self.law else { return 0 };
        let is_straight = self.rule().has_fixed_defaults() && last > 0;
        if !is_straight || known.law.measure() != Measure::Grundy {
            return 0;
        }
        let mut words = Vec::new();
        Choice::push_part(&mut words, state, 1);
        let mut steps = vec![0; words.len()];
        steps[2 + field] = step;
        known.law.skip(&Line { words: &words, step: &steps, last, missed }, value)
    }
}

#[cfg(test)]
mod tests;
