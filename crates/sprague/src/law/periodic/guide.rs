//! How a program finds the nearest heap with a value, under a periodic law.

use super::cycle::{Cycle, Saltus};
use crate::measure::Measure;
use crate::values::is_value;

pub(super) fn of(cycle: &Cycle, measure: Measure) -> String {
    const TOP: u64 = i64::MAX as u64;
    let fits = |cell: u64| !is_value(cell) || cell <= TOP;
    match cycle.saltus {
        _ if measure == Measure::Outcome => level_inverses(cycle, "not won(n)"),
        Saltus::Same(0) => level_inverses(cycle, "grundy(n) == target"),
        Saltus::Same(rise) if (0..cycle.period).all(|back| fits(cycle.get(TOP - back))) => {
            rising_inverses(cycle, rise)
        }
        _ => String::new(),
    }
}

/// One period shows every value of the repeating part.
fn level_inverses(&Cycle { preperiod, period, .. }: &Cycle, is_wanted: &str) -> String {
    format!(
        "def least_with(target, low):
    n = low
    while n - max(low, {preperiod}) < {period}:
        if {is_wanted}:
            return n
        if n == LARGEST:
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
        "def heap_with(target, place):
    n = place
    if place >= {preperiod} and target > grundy(place):
        n += min((target - grundy(place)) // {rise}, (LARGEST - place) // {period}) * {period}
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
