//! Chooses how a program's search keeps its states, and tells how long it takes.

use super::computing::{Computing, SECOND, sieved};
use super::cost::{Prices, Tariff};
use super::estimate::{self, Sampler};
use super::evaluation::goal_test;
use super::mirror::halved;
use super::moves::{Loop, loops};
use super::packing::Packing;
use super::search::Search;
use super::search_size::{self, Verdict};
use super::store::{Cell, Store, count};
use super::trial::{Manner, too_large};
use super::values::{Draws, Values};
use super::writer::SketchWriter;
use super::{draws, product, reach, survey};
use crate::budget::MILLISECOND;
use crate::error::{ErrorKind, Result};
use crate::measure::Measure;
use crate::message::Message;
use crate::rule::{Interval, Intervals};

/// The options that a program looks at in a few seconds.
const BEARABLE: i128 = 2_000_000_000;
/// Recursion of this depth fits the smallest stack that judges give.
const SHALLOW: i128 = 2500;
/// The most states of a whole position, and so many as are searched at once in any case.
const MOST_WHOLE: i128 = 2 * survey::MOST_CELLS;
const FEW_WHOLE: i128 = 1 << 20;

pub(super) struct SearchPlan {
    pub reachable: Intervals,
    /// A bound on the states.
    pub cells: i128,
    /// The nanoseconds for all the heaps that share their values.
    pub time: f64,
    store: Store,
    moves: Vec<Loop>,
    packing: Option<Packing>,
    measure: Measure,
    may_draw: bool,
    heaps: usize,
    /// The states of a whole position, if each of its heaps is searched alone.
    product: Option<i128>,
    is_symmetric: bool,
    proviso: Option<Message>,
}

impl SearchPlan {
    /// A table that takes the nanoseconds of `rival` may serve in its place.
    pub fn of(
        computing: &Computing,
        reachable: &Intervals,
        heaps: usize,
        is_symmetric: bool,
        sampler: &Sampler,
        rival: Option<f64>,
    ) -> Result<Self> {
        let mut plan = Self::untried(computing, reachable.clone(), heaps, is_symmetric);
        if heaps > 1 && plan.product.is_none() && plan.cells > MOST_WHOLE {
            return Err(too_large());
        }
        let prices = plan.prices(computing);
        let most = plan.most_time(computing, &prices, sampler)?;
        let Computing { script, starts, meter, .. } = *computing;
        let manner = Manner {
            prices: &prices,
            stops_early: plan.measure == Measure::Outcome && heaps == 1 && !plan.may_draw,
            sorts: is_symmetric
                || (script.rule.unordered.is_some() && script.rule.arity().is_none()),
            forgets: plan.packing.as_ref().is_some_and(Packing::has_root),
        };
        // Where the bounds vouch for the search, the trial only makes the estimate finer.
        let patience = match (most, rival) {
            (Some(time), _) if time <= SECOND => 400 * MILLISECOND,
            (None, None) => u64::MAX,
            _ => 1000 * MILLISECOND,
        };
        let check =
            || search_size::check(script, starts, &plan.reachable, plan.cells, manner, meter);
        let verdict = match meter.attempt(patience, check) {
            Err(error) if error.kind() == ErrorKind::FixedLimit && most.is_some() => None,
            verdict => verdict?,
        };
        let unseen = most.map(|time| Verdict { proviso: None, states: plan.cells as f64, time });
        let verdict = verdict.or(unseen).ok_or_else(too_large)?;
        plan.time = match most {
            // The trial takes one heap at a time.
            Some(most) if heaps > 1 => most,
            _ => verdict.time.min(most.unwrap_or(f64::MAX)),
        };
        let is_sparse =
            plan.cells > survey::MOST_CELLS && verdict.states * 200.0 < plan.cells as f64;
        if let (Store::Dense { fields, .. }, true, 1) = (&plan.store, is_sparse, heaps) {
            plan.store = Store::Packed(fields.clone());
        }
        Ok(Self { proviso: verdict.proviso, ..plan })
    }

    /// The nanoseconds of a search of one heap that reaches every state, if those are few enough.
    pub fn forecast(
        computing: &Computing,
        reachable: &Intervals,
        sampler: &Sampler,
    ) -> Result<Option<f64>> {
        let plan = Self::untried(computing, reachable.clone(), 1, false);
        plan.most_time(computing, &plan.prices(computing), sampler)
    }

    fn untried(
        computing: &Computing,
        mut reachable: Intervals,
        heaps: usize,
        is_symmetric: bool,
    ) -> Self {
        let Computing { script, starts, measure, may_draw, .. } = *computing;
        let (rule, searches) = (&script.rule, estimate::searches(script));
        let mut fields = rule.arity().map(|arity| reachable.slots[..arity].to_vec());
        if let (Some(fields), true) = (&mut fields, is_symmetric) {
            let hull = fields.iter().copied().fold(fields[0], Interval::hull);
            fields.fill(hull);
            reachable.slots[..fields.len()].fill(hull);
        }
        let most_cells = if measure == Measure::Outcome { Cell::Byte } else { Cell::Word }.most();
        let packing = Packing::of(script, starts, &reachable, most_cells).filter(|_| !may_draw);
        let product =
            fields.as_ref().filter(|_| heaps > 1 && rule.goal.is_none()).and_then(|fields| {
                let whole = count(fields).saturating_pow(heaps as u32);
                let is_shared = starts.most_positions > searches && whole <= MOST_WHOLE;
                let states = product::states_of_a_heap(rule, &reachable, fields)
                    .saturating_pow(heaps as u32);
                (whole > FEW_WHOLE && !is_shared && states <= MOST_WHOLE).then_some(states)
            });
        let (moves, known) = match &packing {
            Some(packing) => (packing.moves.clone(), &packing.known),
            None => {
                let all = loops(rule, &reachable).into_iter();
                (all.map(|each| halved(each, &reachable, is_symmetric)).collect(), &reachable)
            }
        };
        let fields = match &packing {
            Some(packing) => Some(packing.fields.clone()),
            None => fields.map(|fields| fields.repeat(if product.is_some() { 1 } else { heaps })),
        };
        let cells = fields.as_deref().map_or(i128::MAX, count);
        let cell = if product.is_some() { Cell::Word } else { computing.cell(&moves, known) };
        let is_cleared_often = cells.saturating_mul(searches) > BEARABLE / 10
            || product.is_some()
            || packing.as_ref().is_some_and(Packing::has_root);
        let store = match fields {
            Some(fields) if cells <= cell.most() || (heaps > 1 && cells <= MOST_WHOLE) => {
                Store::Dense { fields, cell, lists_used: is_cleared_often }
            }
            Some(fields) if cells <= i64::MAX.into() || fields == [Interval::SIZES] => {
                Store::Packed(fields)
            }
            _ => Store::Listed {
                is_tuple: rule.arity().is_none(),
                is_unordered: rule.unordered.is_some() && heaps == 1 && !is_symmetric,
            },
        };
        let (time, proviso) = (0.0, None);
        Self {
            reachable,
            cells,
            time,
            store,
            moves,
            packing,
            measure,
            may_draw,
            heaps,
            product,
            is_symmetric,
            proviso,
        }
    }

    fn prices(&self, computing: &Computing) -> Prices {
        let (rule, mut known) = (&computing.script.rule, self.reachable.clone());
        let items = computing.starts.counts.map_or(0, |it| it.high.min(1000));
        if rule.arity().is_none() {
            known.lengths[0] = items;
        }
        let [mut per_state, mut per_look] = match &self.store {
            Store::Dense { cell, .. } if self.cells * cell.bytes() <= 1 << 21 => [12.0, 1.2],
            Store::Dense { .. } => [25.0, 3.0],
            Store::Packed(_) => [120.0, 20.0],
            Store::Listed { .. } => [400.0, 80.0],
        };
        if self.may_draw {
            (per_state, per_look) = (per_state + 100.0, per_look + 10.0);
        }
        if self.is_symmetric {
            per_look += 1.0;
        }
        let tariff = Tariff { constants: &computing.constants(), sieved: sieved(self.cells) };
        let Some(packing) = &self.packing else {
            return Prices::new(&tariff, [&self.moves, &self.moves], &known, [per_state, per_look]);
        };
        per_state +=
            if packing.fields.len() == 1 + rule.tuple_memory() { 30.0 + items as f64 } else { 0.0 };
        Prices::new(
            &tariff,
            [&loops(rule, &self.reachable), &self.moves],
            &packing.known,
            [per_state, per_look],
        )
    }

    /// The nanoseconds if play reaches every cell of the array, unless that is too long.
    fn most_time(
        &self,
        computing: &Computing,
        prices: &Prices,
        sampler: &Sampler,
    ) -> Result<Option<f64>> {
        let Computing { script, starts, .. } = *computing;
        let (fields, is_dense) = match &self.store {
            Store::Dense { fields, .. } => (fields, true),
            Store::Packed(fields) if self.product.is_some() => (fields, false),
            _ => return Ok(None),
        };
        let of_heap = script.rule.arity().map(|arity| &fields[..arity]);
        let turns: i128 = self.moves.iter().map(|each| self.known().under(&each.clauses).1).sum();
        let work = turns.max(2).saturating_mul(self.cells) / 2;
        let mean = match work.saturating_mul(estimate::searches(script)) > 100_000 {
            true => sampler.mean(prices, of_heap)?,
            false => None,
        };
        let rough = turns as f64 / 2.0 * (1.0 + prices.per_look());
        let each =
            prices.time(mean.unwrap_or_default(), 1.0) + if mean.is_none() { rough } else { 0.0 };
        let orders = estimate::orders(fields.len(), self.is_symmetric);
        let (time, runs) = match (self.product, &self.packing) {
            (Some(states), _) => {
                let options = mean.map_or(turns as f64, |it| it.options);
                (
                    states as f64 * self.heaps as f64 * (2.0 + 2.0 * options),
                    estimate::heaps_per_search(script, starts) / self.heaps as f64,
                )
            }
            (_, Some(it)) if it.has_root() => {
                (self.cells as f64 * each, estimate::heaps_per_search(script, starts))
            }
            // Most keys of digits are twice the least.
            (_, Some(_)) => (self.cells as f64 * each / 2.0, 1.0),
            _ => (self.cells as f64 * self.heaps as f64 * each / orders, 1.0),
        };
        let is_surely_small = is_dense
            && self.cells <= survey::MOST_CELLS
            && work <= BEARABLE
            && self.packing.is_none();
        // A graph with draws keeps all its arcs.
        let most = if self.may_draw { SECOND } else { computing.most_time() };
        Ok((is_surely_small || time <= most).then_some(time * runs.max(1.0)))
    }

    fn known(&self) -> &Intervals {
        self.packing.as_ref().map_or(&self.reachable, |packing| &packing.known)
    }

    /// `w` knows what is `reachable`.
    pub fn values(&self, w: &mut SketchWriter) -> Result<Values> {
        let Self { measure, is_symmetric, .. } = *self;
        let heaps = if self.product.is_some() { 1 } else { self.heaps };
        let depth = reach::longest_play(w.rule, &self.reachable);
        let search = Search {
            store: &self.store,
            moves: &self.moves,
            measure,
            heaps,
            packing: self.packing.as_ref(),
            is_symmetric,
            is_shallow: depth.is_some_and(|depth| depth * heaps as i128 <= SHALLOW),
            numbers_states: false,
        };
        // The goal is tested on a flat tuple.
        goal_test(w)?;
        w.known = self.known().clone();
        let values = match measure {
            Measure::Grundy if self.may_draw => draws::values(w, &self.store, Draws::Sums),
            _ if self.may_draw => draws::values(w, &self.store, Draws::Outcomes),
            _ if self.product.is_none() => search.values(w),
            _ => product::values(w, Search { measure: Measure::Length, ..search }, self.heaps),
        };
        Ok(Values { proviso: self.proviso.clone(), ..values? })
    }
}
