//! Fitted laws of one heap size: a formula, and the first cells where they differ from it.

mod case;
mod cases;
pub(super) mod digits;
mod feature;
pub(super) mod features;
mod prime_count;
mod recurrence;
mod recursion;
pub(super) mod root;
pub(super) mod sequence;
#[cfg(test)]
mod tests;

use std::fmt::Debug;
use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::sample::Row;
use crate::law::{Law, Line, constant, number};
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::term::{Names, plus, truth};
use crate::values::is_value;

const LARGEST: u64 = i64::MAX as u64;
/// A fit that compares cell by cell looks at no more than this many.
const MOST_CELLS: usize = 4096;
const MOST_EXCEPTIONS: usize = 10;

/// What a family says of the heaps past `early`, the cells that are listed one by one.
trait Formula: Debug + Send + Sync + 'static {
    const KIND: &'static str;
    /// Whether its expression has no meaning at the heap 0, which it takes to be lost.
    const SKIPS_ZERO: bool = false;

    fn text(&self, measure: Measure) -> Message;

    /// Whether a reader of the text would take the heap 0 to be as the formula has it.
    fn words_fit_zero(&self, _: Measure) -> bool {
        true
    }

    fn at(&self, heap: u64, early: &[u64], meter: &Meter) -> Result<u64>;

    /// The first heap from `heap` on, up or down, that may have the value `target`.
    fn nearest(&self, _target: u64, heap: u64, _rising: bool, _early: &[u64]) -> Option<u64> {
        Some(heap)
    }

    /// In the rule language, for a heap that is not early.
    fn expression(&self, measure: Measure, names: &mut Names) -> Option<String>;

    fn domain(&self, _: &mut Names) -> Option<String> {
        None
    }

    fn algorithm(&self) -> Option<String> {
        None
    }

    /// The sketch of `least_with` and `greatest_with`, if the family has them.
    fn guide(&self, measure: Measure, early: &[u64]) -> String;
}

#[derive(Debug)]
struct Fitted<F> {
    formula: F,
    measure: Measure,
    early: Vec<u64>,
    /// The early heaps that hold a value, and another one than the formula gives.
    exceptions: Vec<usize>,
}

/// The law of a formula that holds from `start` on, unless it needs too many exceptions.
fn law_from(formula: impl Formula, row: &Row, start: usize) -> Result<Option<Arc<dyn Law>>> {
    let mut early: Vec<u64> = (0..start).map(|heap| row.get(heap)).collect();
    let mut exceptions = Vec::new();
    for heap in 0..start {
        if formula.at(heap as u64, &early[..heap], row.subject.meter)? != early[heap] {
            exceptions.push(heap);
        }
    }
    early.truncate(exceptions.last().map_or(0, |last| last + 1));
    exceptions.retain(|&heap| is_value(early[heap]));
    let is_short = exceptions.len() <= MOST_EXCEPTIONS;
    let measure = row.subject.measure;
    Ok(is_short.then(|| Arc::new(Fitted { formula, measure, early, exceptions }) as _))
}

/// The cells that a fit looks at, and the first heap past all marks of `goal`.
fn first_cells(row: &Row) -> Result<(Vec<u64>, usize)> {
    let cells: Vec<u64> = (0..row.len.min(MOST_CELLS)).map(|heap| row.get(heap)).collect();
    row.subject.meter.spend(3 * cells.len() as u64)?;
    let past_marks = cells.iter().rposition(|&cell| !is_value(cell)).map_or(0, |last| last + 1);
    Ok((cells, past_marks))
}

impl<F: Formula> Fitted<F> {
    fn text(&self, names_zero: bool) -> Message {
        let mut text = self.formula.text(self.measure);
        if let Some(last) = self.early.iter().rposition(|&cell| !is_value(cell)) {
            text = formula::on_domain(text, format!("n > {last}"));
        }
        let listed = self.exceptions.iter().map(|&heap| (heap, self.early[heap]));
        let exceptions = names_zero.then_some((0, 0)).into_iter().chain(listed);
        let exceptions = Vec::from_iter(exceptions.map(|(heap, cell)| match self.measure {
            Measure::Grundy => formula::value_of(heap, cell),
            _ => formula::has_outcome(heap, outcome_word(cell)),
        }));
        if !exceptions.is_empty() {
            text = formula::but(text, Message::joined(exceptions, ", "));
        }
        text
    }
}

impl<F: Formula> Law for Fitted<F> {
    fn measure(&self) -> Measure {
        self.measure
    }

    fn kind(&self) -> &'static str {
        F::KIND
    }

    fn wording(&self) -> Message {
        let is_zero_unsaid = self.early.first().is_none_or(|&cell| cell == 0)
            && self.early.iter().all(|&cell| is_value(cell))
            && self.exceptions.first() != Some(&0)
            && !self.formula.words_fit_zero(self.measure);
        self.text(is_zero_unsaid)
    }

    /// A remark on the heap 0 makes no law harder.
    fn complexity(&self) -> usize {
        self.text(false).english().chars().count()
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        let heap = state[0] as u64;
        listed(&self.early, heap).map_or_else(|| self.formula.at(heap, &self.early, meter), Ok)
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        let end = self.early.len() as u64;
        let has_target = |&heap: &u64| self.early[heap as usize] == target;
        let late = |heap, rising| self.formula.nearest(target, heap, rising, &self.early);
        line.skip_to(|heap, rising| {
            let Ok(heap) = u64::try_from(heap) else { return Some(heap) };
            let found = if rising {
                (heap..end).find(has_target).or_else(|| late(heap.max(end), true))
            } else {
                let found = if heap < end { None } else { late(heap, false) };
                found.filter(|&at| at >= end).or_else(|| (0..end.min(heap + 1)).rfind(has_target))
            };
            found.map(i128::from)
        })
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let (n, Self { early, measure, .. }) = (names.heap(), self);
        let first = match early[..] {
            [] if F::SKIPS_ZERO => format!("{} if {n} == 0 else ", constant(0, *measure)),
            [] => String::new(),
            [only] => format!("{} if {n} == 0 else ", constant(only, *measure)),
            _ => {
                let cells = names.table("EARLY", early.iter().map(|&cell| number(cell)))?;
                format!(
                    "{} if {n} < {} else ",
                    as_law(&format!("{cells}[{n}]"), *measure),
                    early.len()
                )
            }
        };
        Some(first + &self.formula.expression(*measure, names)?)
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        let late = self.formula.domain(names)?;
        Some(format!("{} < {} or {late}", names.heap(), self.early.len().max(1)))
    }

    fn algorithm(&self) -> Option<String> {
        self.formula.algorithm()
    }

    fn guide(&self) -> Option<String> {
        Some(self.formula.guide(self.measure, &self.early))
    }
}

#[inline]
fn listed(early: &[u64], heap: u64) -> Option<u64> {
    early.get(usize::try_from(heap).ok()?).copied()
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn outcome_word(cell: u64) -> Message {
    formula::outcome(cell == 0)
}

/// The law whose cell is the expression `cell`.
fn as_law(cell: &str, measure: Measure) -> String {
    match (measure, cell) {
        (Measure::Grundy, _) => cell.to_owned(),
        (_, "0" | "1") => truth(cell == "0").to_owned(),
        _ => format!("{cell} == 0"),
    }
}

/// `factor · name + offset`, with `times` between the first two.
fn affine(factor: i64, times: &str, name: &str, offset: i64) -> String {
    match factor {
        0 => offset.to_string(),
        1 => plus(name, offset),
        _ => plus(&format!("{factor}{times}{name}"), offset),
    }
}

/// Of `heaps`, the first from `heap` on, up or down.
fn closest(heaps: impl Iterator<Item = u64>, heap: u64, rising: bool) -> Option<u64> {
    heaps.filter(|&at| at == heap || (at > heap) == rising).min_by_key(|at| at.abs_diff(heap))
}

/// The inverse of a sketch that defines `heaps_near(target, n)`, a list with both answers in it.
const INVERSE_BY_LIST: &str = "\
def least_with(target, low):
    best = -1
    for n in heaps_near(target, low):
        if n >= low and (best < 0 or n < best):
            best = n
    return best
def greatest_with(target, high):
    best = -1
    for n in heaps_near(target, high):
        if n <= high and n > best:
            best = n
    return best
";
