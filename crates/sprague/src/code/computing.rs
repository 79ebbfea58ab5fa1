//! Chooses how a program computes its values: by a table in rising order, by a search, or by working
//! back through a graph.

use super::cost::{Prices, Tariff};
use super::estimate::{self, Sampler};
use super::filling::Filling;
use super::guarded::guarded_move;
use super::heaps::fixed_states;
use super::moves::{Loop, loops};
use super::period::Window;
use super::search_plan::SearchPlan;
use super::store::Cell;
use super::table::Table;
use super::values::Values;
use super::writer::{Hot, SketchWriter};
use super::{reach, survey, table};
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, ErrorKind, Result};
use crate::law::Known;
use crate::measure::Measure;
use crate::message::say;
use crate::rule::{Interval, Intervals, Slot};
use crate::script::{Position, Script, Starts};
use crate::shape::Shape;

/// The options that a program looks at in a twentieth of a second.
const QUICK: i128 = 50_000_000;
pub(super) const SECOND: f64 = 1e9;
/// A search of whole positions takes up to so many heaps.
const FEW_HEAPS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Computing<'a> {
    pub script: &'a Script,
    pub starts: &'a Starts,
    pub shape: &'a Shape,
    pub measure: Measure,
    pub may_draw: bool,
    /// Whether a guess may take the place of a slow program.
    pub has_guess: bool,
    pub orders: &'a survey::Orders,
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
            known.slots[slot] = match self.starts.gives_memory {
                true => start.hull(reach::given_memory(self.script, slot - given)),
                false => start,
            };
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

    /// The milliseconds in which a program surely computes the values, if the bounds soon show that.
    pub fn forecast(&self, known: &Intervals) -> Result<Option<u64>> {
        let (reachable, sampler) = (self.reachable(known), Sampler::new(self.script, self.meter));
        let is_of_one = self.heaps().is_ok_and(|heaps| heaps == 1)
            && (!self.script.rule.misere || self.starts.has_one_heap());
        let forecast = || {
            let table = self.filling(known, &reachable, false, &sampler)?.map(|(_, time)| time);
            let search = SearchPlan::forecast(self, &reachable, &sampler)?;
            Ok(table.into_iter().chain(search).reduce(f64::min).map(milliseconds))
        };
        Ok(is_of_one
            .then(|| self.meter.attempt(1000 * MILLISECOND, forecast))
            .transpose()?
            .flatten()
            .flatten())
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
        let is_small = survey::cells(&[last]) <= survey::MOST_CELLS
            && survey::table_work(rule, &[last], &known) <= survey::MOST_TABLE_WORK;
        (is_small && survey::has_order(self, &[last], &known, survey::MOST_CHECK_WORK)?)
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
        if self.beats_a_period(&w.known)? {
            return Ok(None);
        }
        Self::knowing(w, known, |w| table::until_periodic(w, &window, self.measure)).map(Some)
    }

    /// Whether a table of all heaps is the better way, where the values must repeat in the end. A period
    /// takes every option, and may be far longer than the heaps are large.
    pub fn beats_a_period(&self, starts: &Intervals) -> Result<bool> {
        let (Self { script, meter, .. }, known) = (*self, self.reachable(starts));
        let adds_up = !script.rule.misere || self.starts.has_one_heap();
        if self.starts.reach().is_none() || !adds_up || self.measure == Measure::Length {
            return Ok(false);
        }
        let filling = self.filling(starts, &known, false, &Sampler::new(script, meter))?;
        Ok(filling.is_some_and(|(filling, time)| {
            let is_late = || Window::of(&script.rule, &known, &filling.table.lasts).is_none();
            filling.is_clever() && (time * estimate::full_searches(script) < SECOND || is_late())
        }))
    }

    /// How often an input may start the values anew.
    fn searches(&self) -> i128 {
        estimate::searches(self.script)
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

    /// The longest that one table or search of a bounded size is expected to take.
    pub fn most_time(&self) -> f64 {
        SECOND * if self.has_guess { 4.0 } else { 30.0 }
    }

    /// The constants that the input gives, and the lists that are made from them.
    pub fn constants(&self) -> Vec<Slot> {
        let derived = self.script.derived.iter().flat_map(|(name, _)| name.free_slots());
        self.script.constants.iter().map(|open| open.slot).chain(derived).collect()
    }

    /// The size of a value, which is at most the number of options. Flags do not trust their bounds.
    pub fn cell(&self, moves: &[Loop], known: &Intervals) -> Cell {
        let options: i128 = moves.iter().map(|each| known.under(&each.clauses).1).sum();
        let is_sure = self.script.flags.is_none() || !self.script.rule_varies();
        match self.measure {
            _ if self.may_draw => Cell::Word,
            Measure::Outcome => Cell::Byte,
            Measure::Grundy if is_sure && options <= i8::MAX.into() => Cell::Byte,
            _ => Cell::Word,
        }
    }

    /// A table of all states, if one can be filled, and its nanoseconds. `starts` bounds the given fields.
    fn filling(
        &self,
        starts: &Intervals,
        reachable: &Intervals,
        is_symmetric: bool,
        sampler: &Sampler,
    ) -> Result<Option<(Filling, f64)>> {
        let (measure, rule) = (self.measure, &self.script.rule);
        // Play may stay within the starts, though the bounds do not show it.
        let known = if rule.has_memory() { reachable } else { starts };
        let Some(lasts) = self.lasts(known).filter(|_| !self.may_draw) else { return Ok(None) };
        let (moves, cells) = (loops(rule, known), survey::cells(&lasts));
        let (cell, work) = (self.cell(&moves, known), survey::table_work(rule, &lasts, known));
        if cells > cell.most() {
            return Ok(None);
        }
        let is_bearable = work <= survey::MOST_TABLE_WORK && cells <= survey::MOST_CELLS;
        // A search within the same bounds is nearly as good, and needs no order.
        let is_needed = is_bearable && self.lasts(reachable).as_ref() != Some(&lasts);
        let patience = if is_needed { survey::MOST_CHECK_WORK } else { 500 * MILLISECOND };
        let has_order = survey::has_order(self, &lasts, known, patience)?;
        let is_slow = work.saturating_mul(self.searches()) > QUICK;
        let mut table = Table { lasts, measure, cell, moves, rays: Vec::new(), is_symmetric };
        let filling = match (has_order, is_slow) {
            (true, false) => Filling::plain(table, known),
            (true, true) => Filling::quickest(rule, table, known),
            (false, false) => return Ok(None),
            (false, true) => {
                let guarded =
                    |each| guarded_move(each, known).filter(|it| survey::falls(it, known, false));
                let Some(moves) = table.moves.iter().map(guarded).collect() else {
                    return Ok(None);
                };
                table.moves = moves;
                match Filling::quickest(rule, table, known) {
                    filling if filling.is_clever() => filling,
                    _ => return Ok(None),
                }
            }
        };
        let tariff = Tariff { constants: &self.constants(), sieved: sieved(cells) };
        let is_notable = work.saturating_mul(self.searches()) > QUICK / 200;
        let time = filling.time(&tariff, known, is_notable.then_some(sampler))?;
        let fits = time <= self.most_time() || (is_bearable && !rule.has_memory());
        Ok(fits.then_some((filling, time)))
    }

    pub fn values(&self, w: &mut SketchWriter) -> Result<Values> {
        let (Self { script, meter, .. }, heaps) = (*self, self.heaps()?);
        let (rule, reachable, sampler) =
            (&script.rule, self.reachable(&w.known), Sampler::new(script, meter));
        let is_symmetric = match rule.arity() {
            Some(arity @ 2..=4) if rule.unordered.is_some() && heaps == 1 && !self.may_draw => {
                sampler.is_symmetric(&w.known.slots[..arity])?
            }
            _ => false,
        };
        let searches = estimate::full_searches(script);
        let filling =
            (heaps == 1).then(|| self.filling(&w.known, &reachable, is_symmetric, &sampler));
        let filling = filling.transpose()?.flatten();
        let search = |rival| SearchPlan::of(self, &reachable, heaps, is_symmetric, &sampler, rival);
        let Some((filling, time)) = filling else { return self.by_search(w, search(None)?) };
        // Play may reach few of the table's states.
        match (time * searches > SECOND / 2.0).then(|| search(Some(time))) {
            Some(Ok(plan)) if plan.time < time / 2.0 => return self.by_search(w, plan),
            Some(Err(error)) if error.kind() != ErrorKind::FixedLimit && !error.is_input() => {
                return Err(error);
            }
            _ => {}
        }
        let known = if rule.has_memory() { reachable } else { w.known.clone() };
        self.written(w, known, survey::cells(&filling.table.lasts), time, |w| filling.values(w))
    }

    fn by_search(&self, w: &mut SketchWriter, plan: SearchPlan) -> Result<Values> {
        self.written(w, plan.reachable.clone(), plan.cells, plan.time, |w| plan.values(w))
    }

    /// The nanoseconds in which the options of all the heaps of an input are tried for a winning move.
    fn moving(&self, known: &Intervals) -> Result<f64> {
        let Self { script, starts, meter, .. } = *self;
        if !script.positions().any(Position::needs_moves) {
            return Ok(0.0);
        }
        let moves = loops(&script.rule, known);
        let is_plain =
            script.rule.has_one_field() && moves.iter().all(|it| it.lone_heap().is_some());
        let tariff = Tariff { constants: &[], sieved: 0 };
        let prices = Prices::new(
            &tariff,
            [&moves, &moves],
            known,
            [0.0, if is_plain { 4.0 } else { 100.0 }],
        );
        let is_whole = script.rule.arity() == Some(starts.sizes.len());
        let mean = Sampler::new(script, meter).mean(&prices, is_whole.then_some(&starts.sizes))?;
        let heaps = estimate::heaps_per_search(script, starts) * estimate::full_searches(script);
        Ok(heaps * mean.unwrap_or_default().time)
    }

    /// Writes `values` for up to so many `cells`, of which one table or search takes `time`.
    fn written(
        &self,
        w: &mut SketchWriter,
        known: Intervals,
        cells: i128,
        time: f64,
        values: impl FnOnce(&mut SketchWriter) -> Result<Values>,
    ) -> Result<Values> {
        let moving = self.moving(&known)?;
        w.hot = Some(Hot { sieved: sieved(cells), totals: Vec::new() });
        let mut values = Self::knowing(w, known, values)?;
        for totals in w.hot.take().into_iter().flat_map(|hot| hot.totals) {
            values.setup += &format!("\n{totals}.clear()");
            values.is_bounded = true;
        }
        let time =
            time * estimate::full_searches(self.script) + estimate::reading(self.script) + moving;
        Ok(Values { estimated_ms: Some(milliseconds(time)), ..values })
    }
}

fn milliseconds(nanoseconds: f64) -> u64 {
    (nanoseconds / 1e6).ceil() as u64
}

/// The numbers that a program factors by a sieve, if it has up to so many states.
pub(super) fn sieved(cells: i128) -> i128 {
    if cells > 1 << 25 { 1 << 16 } else { cells.clamp(1 << 16, 10_000_000) }
}
