//! Lost heaps that are few and far between, and values that stay the same over ever longer runs.

use super::recurrence::Recurrence;
use super::{Formula, LARGEST, as_law, first_cells, joined, law_from, outcome_word};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::fitted::Guesses;
use crate::law::sample::Row;
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::term::Names;

const MOST_HEAPS: usize = 1 << 20;
const MOST_RUNS: usize = 1000;
/// So many runs may come before the values of runs repeat.
const MOST_STRAYS: usize = 4;

pub(in crate::law::fitted) fn fit(row: &Row) -> Result<Guesses> {
    let (_, start) = first_cells(row)?;
    let (meter, end) = (row.subject.meter, row.len.min(MOST_HEAPS));
    let heaps_where = |test: &dyn Fn(usize) -> bool| {
        let found = (start..end).filter(|&heap| test(heap)).take(MOST_RUNS + 1);
        let found: Vec<u64> = found.map(|heap| heap as u64).collect();
        let is_few = found.len() <= MOST_RUNS;
        meter.spend(if is_few {
            4 * end as u64 + 3000 * found.len() as u64
        } else {
            4 * found[MOST_RUNS]
        })?;
        Result::Ok(if is_few { found } else { Vec::new() })
    };
    let mut guesses = Guesses::new();
    if row.subject.measure == Measure::Outcome {
        for lost in Recurrence::fit(&heaps_where(&|heap| row.get(heap) == 0)?, end as u64) {
            guesses.extend(law_from(Sparse(lost), row, start)?);
        }
    }
    let starts = heaps_where(&|heap| heap == start || row.get(heap) != row.get(heap - 1))?;
    let values: Vec<u64> = starts.iter().map(|&heap| row.get(heap as usize)).collect();
    if let Some((strays, period, rise)) = cycle_of(&values) {
        for starts in Recurrence::fit(&starts, end as u64) {
            let mut values = values.clone();
            (values.len()..starts.terms.len())
                .for_each(|run| values.push(values[run - period] + rise));
            guesses.extend(law_from(Runs { starts, values, strays, period, rise }, row, start)?);
        }
    }
    Ok(guesses)
}

/// After how many values, with which period and with which rise, they repeat at least twice.
fn cycle_of(values: &[u64]) -> Option<(usize, usize, u64)> {
    (1..=8.min(values.len() / 3)).find_map(|period| {
        let rise = values.last()?.checked_sub(values[values.len() - 1 - period])?;
        let breaks = |&run: &usize| values[run].checked_add(rise) != Some(values[run + period]);
        let strays = (0..values.len() - period).rfind(breaks).map_or(0, |last| last + 1);
        let is_sure = strays <= MOST_STRAYS && values.len() - strays >= (3 * period).max(5);
        is_sure.then_some((strays, period, rise))
    })
}

/// The lost heaps.
#[derive(Debug)]
struct Sparse(Recurrence);

impl Formula for Sparse {
    const KIND: &'static str = "sequence";

    fn text(&self, _: Measure) -> Message {
        formula::lost_at(self.0.text())
    }

    fn at(&self, heap: u64, _: &[u64], meter: &Meter) -> Result<u64> {
        meter.spend(12)?;
        Ok(self.0.terms.binary_search(&heap).is_err().into())
    }

    fn nearest(&self, target: u64, heap: u64, rising: bool, _: &[u64]) -> Option<u64> {
        match self.0.terms.binary_search(&heap) {
            Err(next) if target == 0 && rising => self.0.terms.get(next).copied(),
            Err(next) if target == 0 => self.0.terms[..next].last().copied(),
            _ => Some(heap),
        }
    }

    fn expression(&self, _: Measure, names: &mut Names) -> Option<String> {
        Some(format!("{} in {}", names.heap(), names.table("LOST", self.0.signed_terms())?))
    }

    fn guide(&self, _: Measure, _: &[u64]) -> String {
        "\
def least_with(target, low):
    for n in LOST:
        if n >= low:
            return n
    return -1
def greatest_with(target, high):
    best = -1
    for n in LOST:
        if n <= high:
            best = n
    return best
"
        .to_owned()
    }
}

#[derive(Debug)]
struct Runs {
    starts: Recurrence,
    /// The value of each run.
    values: Vec<u64>,
    strays: usize,
    period: usize,
    rise: u64,
}

impl Runs {
    fn run_of(&self, heap: u64) -> usize {
        self.starts.terms.partition_point(|&start| start <= heap).saturating_sub(1)
    }
}

impl Formula for Runs {
    const KIND: &'static str = "sequence";

    fn text(&self, measure: Measure) -> Message {
        let starts = self.starts.text();
        if measure != Measure::Grundy {
            let [first, second] = [0, 1].map(|run| outcome_word(self.values[run]));
            return formula::outcomes_in_runs(first, second, starts);
        }
        let values = joined(
            &self.values[..self.strays + 2 * self.period + usize::from(self.rise > 0)],
            ", ",
        );
        formula::values_in_runs(values, starts)
    }

    fn at(&self, heap: u64, _: &[u64], meter: &Meter) -> Result<u64> {
        meter.spend(12)?;
        Ok(self.values[self.run_of(heap)])
    }

    fn nearest(&self, target: u64, heap: u64, rising: bool, _: &[u64]) -> Option<u64> {
        let (starts, here) = (&self.starts.terms, self.run_of(heap));
        let has_target = |&run: &usize| self.values[run] == target;
        if rising {
            return (here..starts.len()).find(has_target).map(|run| starts[run].max(heap));
        }
        let run = (0..=here).rfind(has_target)?;
        Some(starts.get(run + 1).map_or(LARGEST, |next| next - 1).min(heap))
    }

    fn expression(&self, measure: Measure, names: &mut Names) -> Option<String> {
        let (n, start) = (names.heap(), names.variable("start"));
        let starts = names.table("STARTS", self.starts.signed_terms())?;
        let values = names.table("VALUES", self.values.iter().map(|&value| value as i64))?;
        let run = format!("max(sum({start} <= {n} for {start} in {starts}) - 1, 0)");
        Some(as_law(&format!("{values}[{run}]"), measure))
    }

    fn guide(&self, _: Measure, _: &[u64]) -> String {
        "\
def run_of(n):
    run = 0
    while run + 1 < len(STARTS) and STARTS[run + 1] <= n:
        run += 1
    return run
def least_with(target, low):
    for run in range(run_of(low), len(STARTS)):
        if VALUES[run] == target:
            return max(low, STARTS[run])
    return -1
def greatest_with(target, high):
    for run in range(run_of(high), -1, -1):
        if VALUES[run] == target and STARTS[run] <= high:
            return high if run == run_of(high) else STARTS[run + 1] - 1
    return -1
"
        .to_owned()
    }
}
