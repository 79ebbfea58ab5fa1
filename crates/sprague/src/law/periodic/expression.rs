//! Periodic laws in the rule language.

use super::cycle::{Cycle, Saltus};
use super::formula::Stairs;
use crate::law::number;
use crate::term::{Names, plus, truth};

const MOST_EXCEPTIONS: usize = 3;

pub(super) fn of_values(cycle: &Cycle, names: &mut Names) -> Option<String> {
    let (n, &Cycle { preperiod, period, .. }) = (names.heap(), cycle);
    if let Some(text) = closed_form(cycle, &n) {
        return Some(text);
    }
    let values = names.table("VALUES", (0..cycle.len()).map(|heap| number(cycle.get(heap))))?;
    let value = format!("{values}[{}]", place(&n, preperiod, period));
    let rise = match &cycle.saltus {
        Saltus::Same(0) => return Some(value),
        Saltus::Same(rise) => rise.to_string(),
        Saltus::ByResidue(rises) => {
            let rises = names.table("SALTUS", rises.iter().map(|&rise| rise as i64))?;
            format!("{rises}[{n} % {period}]")
        }
    };
    let past = if preperiod == 0 { n } else { format!("max({n} - {preperiod}, 0)") };
    Some(format!("{value} + {past} / {period} * {rise}"))
}

/// Where a heap stands in a table that holds the preperiod and one period.
pub(in crate::law) fn place(n: &str, preperiod: u64, period: u64) -> String {
    match (preperiod, period) {
        (0, _) => format!("{n} % {period}"),
        (_, 1) => format!("min({n}, {preperiod})"),
        _ => format!("min({n}, {preperiod} + ({n} - {preperiod}) % {period})"),
    }
}

/// A constant, `n % 4` or `n / 2 % 2`, after a few exceptions.
fn closed_form(cycle: &Cycle, n: &str) -> Option<String> {
    cycle.is_level().then_some(())?;
    let heaps = cycle.exceptions(MOST_EXCEPTIONS)?;
    let value = if cycle.period == 1 {
        number(cycle.get(cycle.preperiod)).to_string()
    } else {
        let Stairs { offset, width, modulus } = Stairs::of(cycle)?;
        let shifted = match offset as i64 {
            0 => n.to_owned(),
            // The sum must not overflow.
            offset @ 1.. => format!("({n} % {} + {offset})", cycle.period),
            offset => format!("({})", plus(n, offset)),
        };
        let stair = if width == 1 { shifted } else { format!("{shifted} / {width}") };
        format!("{stair} % {}", modulus?)
    };
    let exception = |&heap: &u64| format!("{} if {n} == {heap} else ", number(cycle.get(heap)));
    Some(heaps.iter().map(exception).chain([value]).collect())
}

pub(super) fn of_outcomes(cycle: &Cycle, names: &mut Names) -> Option<String> {
    let (n, &Cycle { preperiod, period, .. }) = (names.heap(), cycle);
    let mut one_of = |name: &str, item: &str, numbers: &mut dyn Iterator<Item = u64>| {
        Some(match [numbers.next(), numbers.next()] {
            [None, _] => truth(false).to_owned(),
            [Some(only), None] => format!("{item} == {only}"),
            first => {
                let numbers = first.into_iter().flatten().chain(numbers);
                format!("{item} in {}", names.table(name, numbers.map(|each| each as i64))?)
            }
        })
    };
    let early = one_of("LOST_HEAPS", &n, &mut (0..preperiod).filter(|&heap| cycle.get(heap) == 0))?;
    let late = match period {
        1 if cycle.extended(0) != 0 => return Some(early),
        1 => truth(true).to_owned(),
        _ => {
            let residues = &mut (0..period).filter(|&heap| cycle.extended(heap) == 0);
            one_of("LOST_RESIDUES", &format!("{n} % {period}"), residues)?
        }
    };
    Some(if preperiod == 0 { late } else { format!("{early} if {n} < {preperiod} else {late}") })
}
