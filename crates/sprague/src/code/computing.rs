//! Chooses how a program computes its values: by a table in rising order, by a search, or by working
//! back through a graph.

use super::heaps::fixed_states;
use super::period::Window;
use super::search::{Search, Store};
use super::values::{Draws, Values};
use super::writer::SketchWriter;
use super::{draws, reach, search_size, survey, table};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::law::Known;
use crate::measure::Measure;
use crate::message::say;
use crate::rule::{Interval, Intervals};
use crate::script::{Action, Script, Starts};
use crate::shape::Shape;

/// The options that a program looks at in about a tenth of a second, and in a few seconds.
const QUICK: i128 = 50_000_000;
const BEARABLE: i128 = 2_000_000_000;
/// Recursion of this depth fits the smallest stack that judges give.
const SHALLOW: i128 = 2500;
/// A search of whole positions takes up to so many heaps.
const FEW_HEAPS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Computing<'a> {
    pub script: &'a Script,
    pub starts: &'a Starts,
    pub shape: &'a Shape,
    pub measure: Measure,
    pub may_draw: bool,
    pub meter: &'a Meter,
}

impl Computing<'_> {
    /// What is known of all states that play can reach, from what is `known` of the given fields.
    fn reachable(&self, known: &Intervals) -> Intervals {
        let (rule, mut known) = (&self.script.rule, known.clone());
        let Some(given) = rule.given() else {
            known.slots[0] = if rule.has_memory() { Interval::ANY } else { Interval::SIZES };
            known.lengths[0] = 1 << 30;
            return known;
        };
        for (slot, default) in (given..).zip(rule.defaults()) {
            let start = known.of(default);
            known.slots[slot] =
                if self.starts.gives_memory { start.hull(Interval::SIZES) } else { start };
        }
        let fields = reach::fields(rule, &known).unwrap_or_default();
        known.slots[..fields.len()].copy_from_slice(&fields);
        known
    }

    /// The last value of each field, if none is negative.
    fn lasts(&self, known: &Intervals) -> Option<Vec<i64>> {
        let fields = known.slots[..self.script.rule.arity()?].iter();
        fields.map(|field| (field.low >= 0).then_some(field.high as i64)).collect()
    }

    /// Whether the values of all states within reach take next to no time.
    pub fn is_quick(&self, known: &Intervals) -> bool {
        let known = self.reachable(known);
        let is_quick = |lasts: Vec<i64>| {
            survey::cells(&lasts) <= 2_000_000
                && survey::table_work(&self.script.rule, &lasts, &known) <= QUICK
        };
        let adds_up = !self.script.rule.misere
            || (self.starts.has_one_heap() && !self.script.rule.may_split());
        adds_up && self.lasts(&known).is_some_and(is_quick)
    }

    /// Writes `values` with `known` in force.
    fn knowing<T>(
        w: &mut SketchWriter,
        known: Intervals,
        values: impl FnOnce(&mut SketchWriter) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut w.known, known);
        let values = values(w);
        w.known = outer;
        values
    }

    /// By a periodic law, with the table of its first period.
    pub fn folded(&self, w: &mut SketchWriter, law: &Known) -> Result<Option<Values>> {
        let rule = &self.script.rule;
        let fits = (law.law.measure() == Measure::Outcome) == rule.misere && rule.has_one_field();
        let Some(period) = law.law.period().filter(|period| period.saltus == Some(0) && fits)
        else {
            return Ok(None);
        };
        let last =
            i64::try_from(period.preperiod.saturating_add(period.period - 1)).unwrap_or(i64::MAX);
        let mut known = w.known.clone();
        known.slots[0] = Interval::new(0, last.into());
        survey::fits_table(self.script, &[last], &known, self.shape, self.meter)?
            .then(|| table::folded(w, law, period.preperiod, period.period))
            .transpose()
    }

    /// By a table that stops at a period, where one of all heaps would take long.
    pub fn periodic(&self, w: &mut SketchWriter) -> Result<Option<Values>> {
        let (rule, known) = (&self.script.rule, self.reachable(&w.known));
        let window = self.lasts(&known).filter(|lasts| {
            let work = survey::table_work(rule, lasts, &known).saturating_mul(self.searches());
            work > QUICK && survey::plainly_falls(rule, &known, true)
        });
        let Some(window) = window.and_then(|lasts| Window::of(rule, &known, &lasts)) else {
            return Ok(None);
        };
        Self::knowing(w, known, |w| table::until_periodic(w, &window, self.measure)).map(Some)
    }

    /// How often an input may start the values anew.
    fn searches(&self) -> i128 {
        self.script.most_turns(&self.script.statements, &|it| matches!(it, Action::Prepare)).max(1)
    }

    /// How many heaps a search has to take as one state.
    pub fn heaps(&self) -> Result<usize> {
        let Self { script, measure, .. } = *self;
        let rule = &script.rule;
        if measure == Measure::Grundy || (self.starts.has_one_heap() && !rule.may_split()) {
            return Ok(1);
        }
        let mut counts =
            script.positions().map(|it| fixed_states(&it.heaps).map(|states| states.len()));
        let first =
            counts.next().flatten().filter(|&count| counts.all(|other| other == Some(count)));
        let is_plain = rule.arity().is_some() && !rule.may_split() && !self.may_draw;
        match (first.filter(|count| is_plain && (1..=FEW_HEAPS).contains(count)), measure) {
            (Some(count), _) => Ok(count),
            (None, Measure::Length) if script.flags.is_some() => {
                Err(Error::fixed_limit(say::fastest_in_code()).with_help(say::prefer_another()))
            }
            (None, Measure::Length) => Err(Error::fixed_limit(say::length_of_any_heaps())),
            (None, _) if rule.may_split() => Err(Error::fixed_limit(say::misere_splits())),
            (None, _) => Ok(1),
        }
    }

    pub fn values(&self, w: &mut SketchWriter) -> Result<Values> {
        let (Self { script, shape, measure, meter, .. }, heaps) = (*self, self.heaps()?);
        let rule = &script.rule;
        let is_ordered = |lasts: &[i64], known: &Intervals| {
            Ok::<_, Error>(
                heaps == 1
                    && !self.may_draw
                    && survey::fits_table(script, lasts, known, shape, meter)?,
            )
        };
        let reachable = self.reachable(&w.known);
        // Play may stay within the starts, though the bounds do not show it.
        let narrow = if rule.has_memory() { &reachable } else { &w.known };
        if let Some(lasts) = self.lasts(narrow)
            && is_ordered(&lasts, narrow)?
        {
            // One table is known to be bearable, but an input may ask for very many.
            let work = survey::table_work(rule, &lasts, narrow).saturating_mul(self.searches());
            let is_slow = self.searches() > 1 && work > 10 * BEARABLE;
            let estimated_ms = (work / (QUICK / 100)).try_into().ok().filter(|_| is_slow);
            let values = Self::knowing(w, narrow.clone(), |w| table::in_order(w, &lasts, measure))?;
            return Ok(Values { estimated_ms, ..values });
        }
        let lasts = self.lasts(&reachable).map(|lasts| lasts.repeat(heaps));
        let cells = lasts.as_deref().map_or(i128::MAX, survey::cells);
        let work =
            lasts.as_ref().map_or(i128::MAX, |lasts| survey::table_work(rule, lasts, &reachable));
        let is_surely_small = cells <= survey::MOST_CELLS && work <= BEARABLE;
        let verdict = match search_size::check(script, self.starts, &reachable, cells, meter) {
            Err(error) if error.kind() == crate::ErrorKind::FixedLimit && is_surely_small => None,
            // The trial takes one heap at a time.
            Ok(_) if heaps > 1 && cells > 2 * survey::MOST_CELLS => {
                return Err(search_size::too_large());
            }
            verdict => Some(verdict?),
        };
        // A graph's vertices are as many as its input is long, so their array is soon cleared.
        let is_of_input =
            rule.has_one_field() && script.rule_constants().iter().any(|it| it.depth > Some(0));
        let is_cleared_often =
            cells.saturating_mul(self.searches()) > BEARABLE / 10 && !is_of_input;
        let store = match lasts {
            Some(lasts) if cells <= survey::MOST_CELLS * heaps as i128 && !is_cleared_often => {
                Store::Dense(lasts)
            }
            Some(lasts) if lasts.len() == 1 || cells <= i64::MAX.into() => Store::Packed(lasts),
            _ => Store::Listed {
                is_tuple: rule.arity().is_none(),
                is_unordered: rule.unordered.is_some() && heaps == 1,
            },
        };
        let depth = reach::longest_play(rule, &reachable);
        let is_shallow = depth.is_some_and(|depth| depth * heaps as i128 <= SHALLOW);
        let values = Self::knowing(w, reachable, |w| match measure {
            _ if !self.may_draw => Search { store: &store, measure, heaps }.values(w, is_shallow),
            Measure::Grundy => draws::values(w, &store, Draws::Sums),
            _ => draws::values(w, &store, Draws::Outcomes),
        })?;
        let (proviso, estimated_ms) = verdict.map(|it| (it.proviso, it.estimated_ms)).unzip();
        let estimated_ms = estimated_ms
            .or((work / (QUICK / 100) * if self.may_draw { 50 } else { 1 }).try_into().ok());
        Ok(Values { proviso: proviso.flatten(), estimated_ms, ..values })
    }
}
