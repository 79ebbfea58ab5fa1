//! A search whose cells outlive the position, for many questions about one game.

use super::evaluation::{Evaluation, MoveTest};
use super::nim_sum::Source;
use super::solve::{Solver, bits};
use super::{Analysis, policy};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::report::Solution;
use crate::rule::{Choice, Evaluator};
use crate::values::HeapValues;

pub(super) struct KeptSearch<'a> {
    values: Cells<'a>,
    outcomes: Cells<'a>,
}

impl<'a> KeptSearch<'a> {
    /// `source` is the game whose values count.
    pub fn new(source: &'a Analysis, meter: &'a Meter) -> Self {
        let cells = |measure| Cells { source, measure, meter, found: None, too_large: f64::MAX };
        Self { values: cells(Measure::Grundy), outcomes: cells(Measure::Outcome) }
    }

    /// The Grundy cell of a state, whatever it takes.
    pub fn value(&mut self, state: &[i64]) -> Result<u64> {
        self.values.found().value(state)
    }

    /// By Grundy values, or else by the outcome of a lone heap. `None` if both take too long.
    pub fn solve(&mut self, solver: &Solver) -> Result<Option<Solution>> {
        let (rule, source) = (&solver.analysis.rule, &self.values.source.rule);
        if !source.misere
            && let Some(solution) = self.by_values(solver)?
        {
            return Ok(Some(solution));
        }
        // Misère play, or a search that stops at the first win, gives no Grundy value.
        if rule.misere != source.misere || !(rule.misere || solver.options.outcome) {
            return Ok(None);
        }
        let Some(index) = solver.heaps.lone(rule, solver.meter)? else { return Ok(None) };
        let heap = solver.heaps.get(index);
        let Some(outcomes) = self.outcomes.with([heap].into_iter())? else { return Ok(None) };
        let (is_won, evaluator) = (outcomes.value(heap)? == 1, Evaluator::new(rule, solver.meter));
        solver.answer(&mut LoneHeap { outcomes, evaluator, is_won }).map(Some)
    }

    pub fn by_values(&mut self, solver: &Solver) -> Result<Option<Solution>> {
        let Some(values) = self.values.with(solver.heaps.iter())? else { return Ok(None) };
        solver.by_values(Source::Kept(&mut |state| values.value(state)))
    }
}

struct Cells<'a> {
    source: &'a Analysis,
    measure: Measure,
    meter: &'a Meter,
    found: Option<Box<HeapValues<'a>>>,
    /// The search failed for a state of this many bits.
    too_large: f64,
}

impl<'a> Cells<'a> {
    fn found(&mut self) -> &mut HeapValues<'a> {
        self.found.get_or_insert_with(|| self.source.values(self.measure, self.meter))
    }

    /// The cells, once they hold those of `states`.
    fn with<'s>(
        &mut self,
        states: impl Iterator<Item = &'s [i64]> + Clone,
    ) -> Result<Option<&mut HeapValues<'a>>> {
        let (source, meter) = (self.source, self.meter);
        let sizes = states.clone().map(|state| bits(source.rule.given_part(state)));
        let size = sizes.fold(0.0, f64::max);
        if size >= self.too_large {
            return Ok(None);
        }
        let work = match source.rule.given().is_none() && size <= policy::SMALL_TUPLE_BITS {
            true => policy::VALUES_WITHOUT_LAW,
            false => policy::VALUES_OF_UNKNOWN_WORK,
        };
        let search = || {
            source.check_within_reach(states.clone(), meter)?;
            self.found().prepare(states)
        };
        match meter.attempt(work, search) {
            Ok(Some(())) => return Ok(Some(self.found())),
            Ok(None) => {}
            // `solve` meets it again if it matters, and needs the memory.
            Err(error) if error.is_input() || error.is_limit() => self.found = None,
            Err(error) => return Err(error),
        }
        self.too_large = size;
        Ok(None)
    }
}

/// The only heap that has moves, which never splits.
struct LoneHeap<'k, 'a> {
    outcomes: &'k mut HeapValues<'a>,
    evaluator: Evaluator<'k>,
    is_won: bool,
}

impl MoveTest for LoneHeap<'_, '_> {
    fn accepts(&mut self, _: usize, option: Choice) -> Result<bool> {
        Ok(match option.parts().next() {
            _ if self.evaluator.reaches_goal(option)? => true,
            Some((state, _)) => self.outcomes.value(state)? == 0,
            None => !self.evaluator.rule.misere,
        })
    }
}

impl Evaluation<'_> for LoneHeap<'_, '_> {
    fn is_won(&self) -> bool {
        self.is_won
    }
}
