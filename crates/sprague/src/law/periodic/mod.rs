//! Tables that repeat, with or without a saltus, and the theorems that make a finite check enough.

mod all_but;
mod cycle;
mod expression;
mod fit;
mod formula;
mod guide;
mod law;
mod look_back;
mod memory;
mod search;
mod skip;
mod splitting;
mod symbolic;
mod window;

pub(super) use expression::place;
pub(super) use fit::{fit_finite, fit_period};

use std::sync::Arc;

use super::sample::{Row, Subject};
use super::{Known, Law, Period, Proof};
use crate::budget::{MILLISECOND, Meter};
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::Rule;
use crate::shape::{Breaking, Shape, Spans};
use crate::values::{Column, UNKNOWN, outcome_of};
use all_but::AllBut;
use law::{Marked, Periodic};
use look_back::LookBack;
use window::Window;

/// A proof that needs a longer table than this is not worth waiting for.
const LONGEST_TABLE: usize = 1 << 30;
/// The work that reading a rule symbolically may take, besides a little for each heap of the table.
const READING_EFFORT: u64 = 10 * MILLISECOND;

fn usable_theorem(subject: Subject) -> Option<Theorem> {
    let theorem = Theorem::about(subject, READING_EFFORT).ok().flatten();
    theorem.filter(|theorem| theorem.shortest_table() <= LONGEST_TABLE)
}

/// Whether some theorem would prove a period of this rule, given a long enough table.
pub(super) fn has_theorem(subject: Subject) -> bool {
    usable_theorem(subject).is_some()
}

/// Whether such a proof is worth waiting for. Splits in three nearly always bring a saltus.
pub(super) fn may_prove(subject: Subject) -> bool {
    usable_theorem(subject)
        .is_some_and(|theorem| !matches!(theorem, Theorem::Splitting { parts: 3, .. }))
}

/// A law with a proof, from the whole table. For a rule with memory it covers every state that
/// play can reach.
pub(super) fn prove(row: &Row) -> Result<Option<Arc<dyn Law>>> {
    let theorem = Theorem::about(row.subject, READING_EFFORT + 20 * row.len as u64)?;
    let found = match theorem.filter(|theorem| theorem.shortest_table() <= row.len) {
        None => None,
        Some(Theorem::Memory(look_back)) => return memory::prove(row, &look_back),
        Some(Theorem::Window(window)) => window.prove(row)?,
        Some(Theorem::AllBut(game)) => game.prove(row)?,
        Some(Theorem::Splitting { most_taken, parts }) => splitting::prove(row, most_taken, parts)?,
    };
    let (measure, marked) = (row.subject.measure, Marked::of(row.subject.rule));
    Ok(found.map(|(cycle, proof)| {
        Arc::new(Periodic { cycle, measure, proof: Some(proof), marked }) as _
    }))
}

/// The law of outcomes that go on by repeating the `period` before `end`, as `proof` shows.
pub(crate) fn repeating_outcomes(
    outcome: impl Fn(usize) -> u64,
    end: usize,
    period: usize,
    proof: Proof,
    meter: &Meter,
) -> Result<Option<Known>> {
    let cycle = cycle::Cycle::repeating(outcome, end, period, meter)?;
    let (measure, marked) = (Measure::Outcome, Marked::AtGoal);
    Ok(Known::proved(Arc::new(Periodic { cycle, measure, proof: Some(proof), marked })))
}

/// The outcomes of a periodic law of values. A value with a saltus is not 0 after its first period.
pub(super) fn outcomes_of(
    law: &dyn Law,
    rule: &Rule,
    meter: &Meter,
) -> Result<Option<Arc<dyn Law>>> {
    const LONGEST: u64 = 1 << 22;
    let Some(Period { preperiod, period, .. }) = law.period().filter(|_| rule.has_one_field())
    else {
        return Ok(None);
    };
    let end = preperiod.saturating_add(period.saturating_mul(2));
    if end > LONGEST {
        return Ok(None);
    }
    let mut cells = Column::new(meter);
    cells.reserve(end)?;
    for heap in 0..end as i64 {
        meter.spend(5)?;
        match law.value(&[heap], meter)? {
            UNKNOWN => return Ok(None),
            cell => cells.push(outcome_of(cell))?,
        }
    }
    let cycle = cycle::Cycle::repeating(
        |heap| cells.cells.get(heap),
        end as usize,
        period as usize,
        meter,
    )?;
    let (measure, marked) = (Measure::Outcome, Marked::of(rule));
    Ok(Some(Arc::new(Periodic { cycle, measure, proof: law.proof(), marked })))
}

enum Theorem {
    Window(Window),
    Memory(LookBack),
    AllBut(AllBut),
    Splitting { most_taken: usize, parts: usize },
}

impl Theorem {
    fn about(subject: Subject, effort: u64) -> Result<Option<Self>> {
        match subject.shape {
            Shape::Subtraction(amounts) => Ok(Self::without_splits(amounts, amounts)),
            Shape::Breaking(game) => Ok(match subject.shape.amounts() {
                Some((whole, rest)) => Self::without_splits(whole, rest),
                None => Self::with_splits(game).filter(|_| subject.measure == Measure::Grundy),
            }),
            Shape::Fraction(_) | Shape::Divisors(_) => Ok(None),
            _ => {
                let found = subject.meter.attempt(effort, || LookBack::of(subject))?.flatten();
                Ok(found.map(|found| match subject.rule.has_memory() {
                    true => Self::Memory(found),
                    false => Self::Window(found.window),
                }))
            }
        }
    }

    fn without_splits(whole: &Spans, rest: &Spans) -> Option<Self> {
        let reach = largest_special(whole)?.max(largest_special(rest)?);
        Some(if is_endless(rest) {
            Self::AllBut(AllBut { largest_special: reach, takes_whole: is_endless(whole) })
        } else {
            // The heap 0 stands for "nothing left", which may be allowed by other amounts.
            Self::Window(Window { start: (whole != rest).into(), reach, modulus: 1 })
        })
    }

    fn with_splits(Breaking { leaves, unequal }: &Breaking) -> Option<Self> {
        (unequal.is_empty() && !leaves[1..].iter().any(is_endless)).then_some(())?;
        let most_taken =
            leaves.iter().try_fold(0, |most, each| Some(largest_special(each)?.max(most)));
        let parts = if leaves[3].is_empty() { 2 } else { 3 };
        Some(Self::Splitting { most_taken: most_taken?, parts })
    }

    /// No shorter table holds a proof.
    fn shortest_table(&self) -> usize {
        match self {
            Self::Window(window) => window.shortest_table(),
            Self::Memory(LookBack { window, memories }) => Some(window.shortest_table())
                .filter(|heaps| heaps.saturating_mul(memories.len()) <= memory::MOST_STATES)
                .unwrap_or(usize::MAX),
            Self::AllBut(game) => game.largest_special.saturating_add(2),
            Self::Splitting { most_taken, parts } => most_taken.saturating_add(2 * parts),
        }
    }
}

fn is_endless(amounts: &Spans) -> bool {
    amounts.greatest() == Some(i64::MAX)
}

/// Either all larger amounts are in the set, or none is.
fn largest_special(amounts: &Spans) -> Option<usize> {
    match amounts.as_slice() {
        [] => Some(0),
        [.., (first, i64::MAX)] => (first - 1).max(0).try_into().ok(),
        [.., (_, last)] => (*last).try_into().ok(),
    }
}

#[cfg(test)]
mod tests;
