//! Chooses how a table is filled.

mod by_law;

use std::ops::{Range, RangeInclusive};

use super::{Analysis, Race, Step, TableOptions};
use crate::basis::Basis;
use crate::budget::Meter;
use crate::checkpoint::Keeper;
use crate::error::{Error, ErrorKind, Result};
use crate::law::Known;
use crate::measure::Measure;
use crate::message::{Message, part, say};
use crate::method::Method;
use crate::misere::{Genera, GenusValues};
use crate::numbers::iroot;
use crate::report::Table;
use crate::rule::Evaluator;
use crate::text::listed;
use crate::values::{
    Cells, Column, DRAWN, Fate, GOAL, Grid, HeapValues, Keep, LoopyHeaps, LoopySums, Sparseness,
    SumValues, settle,
};

pub(crate) fn table(
    analysis: &Analysis,
    ranges: &[RangeInclusive<u64>],
    options: &TableOptions,
    keeper: Option<Keeper>,
    meter: &Meter,
) -> Result<Table> {
    let rule = &analysis.rule;
    for (start, last) in ranges.iter().cloned().map(RangeInclusive::into_inner) {
        if start > last || last > i64::MAX as u64 {
            return Err(Error::input(say::sizes_do_not_rise(start, last)));
        }
    }
    let wants_outcomes = rule.misere || rule.draws || options.lost;
    let measure =
        options.of.unwrap_or(if wants_outcomes { Measure::Outcome } else { Measure::Grundy });
    if options.lost && matches!(measure, Measure::Length | Measure::Genus) {
        return Err(Error::input(say::lost_of_other_measure()));
    }
    if rule.misere && measure == Measure::Grundy {
        return Err(Error::input(say::grundy_in_misere()).with_help(say::ask_for_outcomes()));
    }
    if keeper.is_some() || !matches!(measure, Measure::Outcome | Measure::Length) {
        analysis.check_play_ends()?;
    }
    let counted = (rule.given().is_none() && ranges.len() > 1).then_some(ranges.len());
    let fields = field_names(analysis, options.items.or(counted))?;
    let ranges = match ranges {
        [only] => vec![only.clone(); fields.len()],
        _ if ranges.len() == fields.len() => ranges.to_vec(),
        _ => return Err(Error::input(say::ranges_for_fields(listed(&fields), ranges.len()))),
    };
    if keeper.is_some() && ranges.iter().any(|sizes| *sizes != ranges[0]) {
        return Err(Error::input(say::checkpoint_of_one_range()));
    }
    let starts = Vec::from_iter(ranges.iter().map(|sizes| *sizes.start()));
    let sides = ranges.iter().map(|sizes| sizes.end() - sizes.start() + 1).collect();
    let filler = Filler { analysis, measure, starts, grid: Grid { sides }, meter };
    let (genera, race) = (Genera::new(meter), &mut Race::new(meter));
    let Filled { cells, shown, ending, law } = match measure {
        Measure::Genus if keeper.is_some() => {
            return Err(Error::input(say::genus_checkpoint()));
        }
        Measure::Genus if rule.goal.is_some() => {
            return Err(Error::input(say::genus_of_goal()));
        }
        Measure::Genus => {
            let mut values = GenusValues::new(rule, &genera);
            Filled::by(race, || filler.one_by_one(|state| values.place(state), None))?
        }
        _ if analysis.may_draw => Filled::by(race, || filler.by_working_back())?,
        _ if keeper.is_some() || options.no_pattern || measure == Measure::Length => {
            filler.compute_all(keeper, race)?
        }
        _ => filler.by_law_or_computing(options.proved, race)?,
    };
    let limit = match ending {
        Err(error) if error.is_limit() && !shown.is_empty() => Some(error),
        other => other.map(|()| None)?,
    };
    let basis = law.as_ref().map_or(Basis::Computed, |known| known.basis().clone());
    let words = law.map(|known| known.law.wording());
    let is_whole = measure == Measure::Grundy && filler.is_from_zero();
    let sparseness = Sparseness::of(&analysis.shape).filter(|_| is_whole);
    Ok(Table {
        sparseness,
        measure,
        basis,
        formula: words.as_ref().map(Message::english),
        words,
        fields,
        ranges,
        lists_lost: options.lost,
        may_draw: analysis.may_draw,
        cells,
        shown,
        genera: genera.list(),
        limit,
    })
}

fn field_names(analysis: &Analysis, items: Option<usize>) -> Result<Vec<String>> {
    let names = analysis.rule.field_names();
    match (analysis.rule.given(), items) {
        (Some(given), None) => Ok(names[..given].to_vec()),
        (Some(_), Some(_)) => Err(Error::input(say::items_need_tuples())),
        (None, Some(items @ 1..=64)) => {
            Ok((0..items).map(|index| format!("{}[{index}]", names[0])).collect())
        }
        (None, _) => Err(Error::input(say::needs_items()).with_help(say::items_spelling())),
    }
}

/// The cells that were finished, and how the work ended.
struct Filled {
    cells: Cells,
    shown: Range<usize>,
    ending: Result<()>,
    law: Option<Known>,
}

impl Filled {
    /// Runs `compute` as the last turn of a race.
    fn by(race: &mut Race, compute: impl FnOnce() -> Result<Self>) -> Result<Self> {
        let mut filled = None;
        race.turn(Method::Table, || Ok(filled.insert(compute()?).as_step()))?;
        filled.ok_or_else(|| Error::fixed_limit(say::no_method()))
    }

    fn as_step(&self) -> Step {
        let cut = self.ending.as_ref().err().map(|limit| limit.message().to_owned().into());
        Step::Won(cut.unwrap_or("every value was computed".into()))
    }
}

struct Filler<'a> {
    analysis: &'a Analysis,
    measure: Measure,
    /// The first size of each field.
    starts: Vec<u64>,
    /// The states that were asked for, less `starts`.
    grid: Grid,
    meter: &'a Meter,
}

impl Filler<'_> {
    fn is_from_zero(&self) -> bool {
        self.starts.iter().all(|&start| start == 0)
    }

    /// The given fields of the last heap.
    fn lasts(&self) -> Vec<i64> {
        let ends = self.starts.iter().zip(&self.grid.sides);
        ends.map(|(start, side)| (start + side - 1) as i64).collect()
    }

    fn compute_all(&self, keeper: Option<Keeper>, race: &mut Race) -> Result<Filled> {
        Filled::by(race, || self.by_computing(keeper)).map_err(|error| self.with_what_fits(error))
    }

    /// Names the largest table that the memory holds, for one that is far too large.
    fn with_what_fits(&self, error: Error) -> Error {
        /// A cell, and what computing it may keep beside it.
        const BYTES: u64 = 4;
        let (cells, fields) = (self.meter.free_memory() / BYTES, self.grid.sides.len() as i64);
        let last = iroot(cells as i64, fields).saturating_sub(1);
        let is_far_less = self.grid.sides.iter().all(|side| (last as u64) < side / 16);
        if error.kind() == ErrorKind::MemoryLimit && is_far_less {
            return error.with_more_help(|help| say::table_that_fits(help, last));
        }
        error
    }

    fn by_computing(&self, mut keeper: Option<Keeper>) -> Result<Filled> {
        let (rule, meter) = (&self.analysis.rule, self.meter);
        let measure = match self.measure {
            _ if !rule.may_split() => self.measure,
            Measure::Grundy | Measure::Outcome if !rule.misere => Measure::Grundy,
            _ if keeper.is_some() => {
                return Err(
                    Error::input(say::checkpoint_of_sums()).with_help(say::checkpoint_of_splits())
                );
            }
            _ => {
                let mut values = SumValues::new(rule, self.measure, meter);
                return self.one_by_one(|state| values.value([(state, 1)].into_iter()), None);
            }
        };
        let mut values = *self.analysis.values(measure, meter);
        let from_zero = Grid { sides: self.lasts().iter().map(|&last| last as u64 + 1).collect() };
        let is_most_of_box = self.grid.volume() >= from_zero.volume() / 8;
        let is_in_place = self.is_from_zero() || rule.given() == Some(1);
        if let Some(keeper) = &mut keeper {
            if !is_in_place {
                return Err(Error::input(say::checkpoint_from_zero()));
            }
            keeper.restore(&mut values, measure, &from_zero)?;
        }
        let is_dense = is_most_of_box && (self.is_from_zero() || rule.has_one_field());
        let mut filled = if is_dense || keeper.is_some() {
            self.in_place(values, &from_zero, keeper)?
        } else {
            self.reserve()?;
            let mut evaluator = Evaluator::new(rule, meter);
            let corner = evaluator.start_state(&self.lasts())?;
            if !evaluator.is_out_of_play(&corner)? {
                values.prepare([&corner[..]].into_iter())?;
            }
            self.one_by_one(|state| values.value(state), None)?
        };
        if measure != self.measure {
            filled.cells.reduce_to_outcomes();
        }
        Ok(filled)
    }

    fn by_working_back(&self) -> Result<Filled> {
        let (rule, meter) = (&self.analysis.rule, self.meter);
        let (mut heaps, mut sums) = (LoopyHeaps::alone(rule, meter), LoopySums::new(rule, meter));
        let may_split = rule.may_split();
        let cell = |state: &[i64]| {
            let fate = match may_split {
                true => sums.fate([(state, 1)].into_iter(), usize::MAX)?,
                false => heaps.fate(state)?,
            };
            Ok(match (fate, self.measure) {
                (Fate::Drawn, _) => DRAWN,
                (Fate::Won(length) | Fate::Lost(length), Measure::Length) => length as u64,
                _ => matches!(fate, Fate::Won(_)).into(),
            })
        };
        self.one_by_one(cell, None)
    }

    fn reserve(&self) -> Result<Column> {
        let mut column = Column::new(self.meter);
        column.reserve(self.grid.volume())?;
        self.meter.expect_work(part::the_table, self.grid.volume())?;
        Ok(column)
    }

    /// Asks `value` for each state that is in play. `repeat` is a number of cells
    /// after which the rest can be copied, and their period.
    fn one_by_one(
        &self,
        mut value: impl FnMut(&[i64]) -> Result<u64>,
        repeat: Option<(u64, u64)>,
    ) -> Result<Filled> {
        let (rule, volume, mut column) = (&self.analysis.rule, self.grid.volume(), self.reserve()?);
        let (mut evaluator, mut state) = (Evaluator::new(rule, self.meter), Vec::new());
        let asked = repeat.map_or(volume, |(first, _)| first.min(volume));
        let mut ending = (0..asked).try_for_each(|index| {
            self.meter.set_progress("heaps", index, Some(volume));
            self.meter.spend(10)?;
            self.grid.read(index as usize, &mut state);
            state.iter_mut().zip(&self.starts).for_each(|(field, &start)| *field += start as i64);
            if rule.has_memory() {
                state = evaluator.start_state(&state)?;
            }
            column.push(if evaluator.is_out_of_play(&state)? { GOAL } else { value(&state)? })
        });
        if let (Some((_, period)), Ok(())) = (repeat, &ending) {
            ending = column.repeat(period as usize, volume as usize, self.meter);
        }
        Ok(Filled { shown: 0..column.cells.len(), cells: column.cells, ending, law: None })
    }

    /// Sweeps the box, settles what the sweep left, and hands over the box's own cells.
    fn in_place(
        &self,
        mut values: HeapValues,
        grid: &Grid,
        mut keeper: Option<Keeper>,
    ) -> Result<Filled> {
        let (first, evaluator) = (
            crate::numbers::length(self.starts[0]),
            &mut Evaluator::new(&self.analysis.rule, self.meter),
        );
        let mut ending = match &mut keeper {
            Some(keeper) => keeper.sweep(&mut values, grid),
            None => values.sweep(grid),
        };
        let mut done = first.min(values.cells().len());
        if ending.as_ref().err().is_none_or(|error| {
            matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit)
        }) {
            ending = settle(&mut values, evaluator, grid, &mut done).and(ending);
        }
        keeper.map(|mut keeper| keeper.save(&values)).transpose()?;
        Ok(Filled { cells: values.into_cells(), shown: first.min(done)..done, ending, law: None })
    }
}
