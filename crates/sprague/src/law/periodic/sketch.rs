//! Periodic laws as programs.

use super::cycle::{Cycle, Saltus, at_most};
use super::formula::Stairs;
use crate::text::listed;
use crate::values::is_value;

/// No longer table fits in a source file.
pub(super) const LONGEST_TABLE: u64 = 24_000;
const MOST_EXCEPTIONS: usize = 3;
const TOP: i64 = i64::MAX;

/// A cell as a program holds it: the marks of `goal` are −1.
pub(super) fn number(cell: u64) -> i64 {
    if is_value(cell) { cell as i64 } else { -1 }
}

pub(super) fn of_values(cycle: &Cycle) -> Option<String> {
    if let Some(program) = closed_form(cycle) {
        return Some(program);
    }
    let &Cycle { preperiod, period, .. } = cycle;
    let mut tables = table("VALUES", cycle)?;
    let (place, mut value) = (place(cycle), format!("VALUES[{}]", place(cycle)));
    let mut inverses = level_inverses(cycle, "grundy(n) == target");
    if !cycle.is_level() {
        let rise = match &cycle.saltus {
            Saltus::Same(rise) => rise.to_string(),
            Saltus::ByResidue(rises) => {
                tables += &format!("SALTUS = [{}]\n", listed(rises));
                format!("SALTUS[n % {period}]")
            }
        };
        (0..period).all(|heap| cycle.rise(heap) <= period).then_some(())?;
        let gain = format!("{} // {period} * {rise}", past_preperiod(cycle));
        let fits = |&cell: &u64| !is_value(cell) || cell <= TOP as u64;
        let all_fit = (0..period).map(|back| cycle.get(TOP as u64 - back)).all(|cell| fits(&cell));
        value = match all_fit {
            true => format!("{value} + {gain}"),
            false => format!("wrapping_add(VALUES[{place}], {gain})"),
        };
        inverses = match cycle.saltus {
            Saltus::Same(rise) if all_fit => rising_inverses(cycle, rise),
            _ => String::new(),
        };
    }
    let opening = returning(preperiod > 0, &format!("n < {preperiod}"), "VALUES[n]");
    Some(format!("{tables}\ndef grundy(n):\n{opening}    return {value}\n{inverses}"))
}

/// A constant, `n % 4` or `n // 2 % 2`, after a few exceptions.
fn closed_form(cycle: &Cycle) -> Option<String> {
    cycle.is_level().then_some(())?;
    let mut heaps = cycle.exceptions(MOST_EXCEPTIONS)?;
    let value = if cycle.period == 1 {
        number(cycle.get(cycle.preperiod)).to_string()
    } else {
        let stairs = Stairs::of(cycle)?;
        let (period, modulus) = (cycle.period, stairs.modulus?);
        // Neither may the sum overflow, nor the difference be negative.
        let shifted = match stairs.offset {
            1.. => format!("(n % {period} + {})", stairs.offset),
            _ => stairs.shifted(),
        };
        let below_zero = 0..(-stairs.offset).max(0) as u64;
        (below_zero.end <= MOST_EXCEPTIONS as u64).then(|| heaps.extend(below_zero))?;
        match stairs.width {
            1 => format!("{shifted} % {modulus}"),
            width => format!("{shifted} // {width} % {modulus}"),
        }
    };
    heaps.sort_unstable();
    heaps.dedup();
    let exception = |&n| returning(true, &format!("n == {n}"), &number(cycle.get(n)).to_string());
    let opening: String = heaps.iter().map(exception).collect();
    let inverses = level_inverses(cycle, "grundy(n) == target");
    Some(format!("def grundy(n):\n{opening}    return {value}\n{inverses}"))
}

pub(super) fn of_outcomes(cycle: &Cycle) -> Option<String> {
    let &Cycle { preperiod, period, .. } = cycle;
    let list = |heaps: &mut dyn Iterator<Item = u64>| at_most(LONGEST_TABLE as usize / 3, heaps);
    let lost_early = list(&mut (0..preperiod).filter(|&heap| cycle.get(heap) == 0))?;
    let lost_residues = list(&mut (0..period).filter(|&heap| cycle.extended(heap) == 0))?;
    let mut tables = String::new();
    let mut none_of = |name: &str, item: &str, numbers: &[u64]| match numbers {
        [] => "True".to_owned(),
        [only] => format!("{item} != {only}"),
        _ => {
            tables += &format!("{name} = [{}]\n\n", listed(numbers));
            format!("not ({item} in {name})")
        }
    };
    let early = none_of("LOST_HEAPS", "n", &lost_early);
    let body = match (period, lost_residues.len()) {
        (1, 0) => format!("    return {early}\n"),
        _ => {
            let late = none_of("LOST_RESIDUES", &format!("n % {period}"), &lost_residues);
            let opening = returning(preperiod > 0, &format!("n < {preperiod}"), &early);
            format!("{opening}    return {}\n", if period == 1 { "False" } else { &late })
        }
    };
    Some(format!("{tables}def won(n):\n{body}{}", level_inverses(cycle, "not won(n)")))
}

fn table(name: &str, cycle: &Cycle) -> Option<String> {
    let cells = (0..cycle.len()).map(|heap| number(cycle.get(heap)));
    (cycle.len() <= LONGEST_TABLE).then(|| format!("{name} = [{}]\n", listed(cells)))
}

fn past_preperiod(cycle: &Cycle) -> String {
    match cycle.preperiod {
        0 => "n".to_owned(),
        first => format!("(n - {first})"),
    }
}

/// Where a heap past the preperiod stands in the table.
fn place(cycle: &Cycle) -> String {
    let residue = format!("{} % {}", past_preperiod(cycle), cycle.period);
    match cycle.preperiod {
        0 => residue,
        first => format!("{first} + {residue}"),
    }
}

pub(super) fn returning(is_needed: bool, condition: &str, value: &str) -> String {
    if is_needed { format!("    if {condition}:\n        return {value}\n") } else { String::new() }
}

/// One period shows every value of the repeating part.
fn level_inverses(&Cycle { preperiod, period, .. }: &Cycle, is_wanted: &str) -> String {
    format!(
        "
def least_with(target, low):
    n = low
    while n - max(low, {preperiod}) < {period}:
        if {is_wanted}:
            return n
        if n == {TOP}:
            break
        n += 1
    return -1

def greatest_with(target, high):
    n = high
    while n >= 0:
        if {is_wanted}:
            return n
        if high - n >= {period}:
            n = min(n, {preperiod})
        n -= 1
    return -1
"
    )
}

/// Each place of the table has one heap at most with a given value.
fn rising_inverses(cycle: &Cycle, rise: u64) -> String {
    let (&Cycle { preperiod, period, .. }, len) = (cycle, cycle.len());
    format!(
        "
def heap_with(target, place):
    n = place
    if place >= {preperiod} and target > VALUES[place]:
        n += min((target - VALUES[place]) // {rise}, ({TOP} - place) // {period}) * {period}
    return n if grundy(n) == target else -1

def least_with(target, low):
    best = -1
    for place in range(0, {len}):
        n = heap_with(target, place)
        if n >= max(low, 0) and (best < 0 or n < best):
            best = n
    return best

def greatest_with(target, high):
    best = -1
    for place in range(0, {len}):
        n = heap_with(target, place)
        if n <= high:
            best = max(best, n)
    return best
"
    )
}
