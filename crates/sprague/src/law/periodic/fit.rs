//! Guesses that a table repeats as its second half does.

use std::sync::Arc;

use super::cycle::Cycle;
use super::law::{Marked, Periodic};
use super::search::{Repeat, agreeing_from};
use crate::error::Result;
use crate::law::fitted::Guesses;
use crate::law::sample::Row;
use crate::measure::Measure;

const SHORTEST_ROW: usize = 8;

/// A period with no saltus, one saltus, or one for each residue.
pub(in crate::law) fn fit_period(row: &Row) -> Result<Guesses> {
    let (meter, measure) = (row.subject.meter, row.subject.measure);
    if row.len < SHORTEST_ROW {
        return Ok(Vec::new());
    }
    let repeat = Repeat::at_end(row.len, row.len / 2);
    let cycle = match repeat.in_cells(row.cells, meter)? {
        Some(period) => Some(Cycle::repeating(|heap| row.get(heap), row.len, period, meter)?),
        None if measure == Measure::Outcome => None,
        None => match repeat.in_differences(row.cells, meter)? {
            Some(period) => Cycle::rising(row.cells, row.len, period, meter)?,
            None => with_saltus_by_residue(row)?,
        },
    };
    let law = cycle.map(|cycle| Periodic {
        cycle,
        measure,
        proof: None,
        marked: Marked::of(row.subject.rule),
    });
    Ok(guesses(law.filter(|law| !law.is_finite())))
}

/// Each period is tried in turn, where the last one failed first, until the work is linear.
fn with_saltus_by_residue(row: &Row) -> Result<Option<Cycle>> {
    let (meter, half) = (row.subject.meter, row.len / 2);
    let (mut failure, mut compared) = (row.len - 1, 0);
    for period in 2..=half / 2 {
        meter.spend(6)?;
        let rise = |heap: usize| row.get(heap).wrapping_sub(row.get(heap - period));
        let agrees = |heap: usize| rise(heap) == rise(heap - period);
        if !agrees(failure) {
            continue;
        }
        let first = agreeing_from(half..row.len, agrees, meter)?;
        if first == half {
            return Cycle::rising(row.cells, row.len, period, meter);
        }
        (failure, compared) = (first - 1, compared + row.len - first);
        if compared > 8 * row.len {
            break;
        }
    }
    Ok(None)
}

/// No lost heaps but those seen. The whole table is five times the row, so it goes ten times as
/// far as the last of them, and further if they thin out fast, as powers do.
pub(in crate::law) fn fit_finite(row: &Row) -> Result<Guesses> {
    let (meter, measure) = (row.subject.meter, row.subject.measure);
    if measure != Measure::Outcome || row.len < SHORTEST_ROW {
        return Ok(Vec::new());
    }
    let end = agreeing_from(0..row.len, |heap| row.get(heap) == 1, meter)?;
    if end > row.len / 2 {
        return Ok(Vec::new());
    }
    meter.spend(end as u64)?;
    let lost = (1..end).filter(|&heap| row.get(heap) == 0);
    let (_, widest_ratio) =
        lost.fold((1, 1), |(before, widest), heap| (heap, widest.max(heap / before)));
    if end.saturating_mul(widest_ratio) > 2 * row.len {
        return Ok(Vec::new());
    }
    let cycle = Cycle::repeating(|heap| row.get(heap), end + 1, 1, meter)?;
    Ok(guesses(Some(Periodic {
        cycle,
        measure,
        proof: None,
        marked: Marked::of(row.subject.rule),
    })))
}

fn guesses(law: Option<Periodic>) -> Guesses {
    law.into_iter().map(|law| Arc::new(law) as _).collect()
}
