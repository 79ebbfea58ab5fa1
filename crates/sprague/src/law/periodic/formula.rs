//! Periodic laws in words.

use super::cycle::{Cycle, Saltus, at_most};
use super::law::Marked;
use crate::text::listed;
use crate::values::{GOAL, HOT};

const LONGEST_TABLE: u64 = 40;
const MOST_LISTED: usize = 16;
const MOST_HEAPS: usize = 64;

/// The repeating part as floor((n + offset) / width), modulo `modulus` if there is one.
pub(super) struct Stairs {
    pub offset: i128,
    pub width: u64,
    pub modulus: Option<u64>,
}

impl Stairs {
    pub fn of(cycle: &Cycle) -> Option<Self> {
        let (period, at) = (cycle.period, |heap| cycle.extended(heap));
        let edge = (1..=period).find(|&heap| at(heap) != at(heap - 1))?;
        let width = (1..=period).find(|&width| at(edge + width) != at(edge))?;
        let mut offset = at(edge).checked_mul(width.into())? - i128::from(edge);
        let modulus = match cycle.saltus {
            Saltus::Same(0) if period % width == 0 => Some(period / width),
            Saltus::Same(1) if period == width => None,
            _ => return None,
        };
        if modulus.is_some() {
            offset = offset.rem_euclid(period.into());
            // `n - 1` reads better than `n + 3`, where it is not negative.
            if offset > 1 && i128::from(period) - offset <= cycle.preperiod.into() {
                offset -= i128::from(period);
            }
        }
        let value = |heap: u64| {
            let stair = (i128::from(heap) + offset).div_euclid(width.into());
            modulus.map_or(stair, |modulus| stair.rem_euclid(modulus.into()))
        };
        (0..period).all(|heap| value(heap) == at(heap)).then_some(Self { offset, width, modulus })
    }

    /// `n`, or `n + 1` in brackets if anything is done to it.
    pub fn shifted(&self) -> String {
        let sum = format!("n {} {}", if self.offset < 0 { '-' } else { '+' }, self.offset.abs());
        match self {
            Self { offset: 0, .. } => "n".to_owned(),
            Self { width: 1, modulus: None, .. } => sum,
            _ => format!("({sum})"),
        }
    }
}

pub(super) fn of_values(cycle: &Cycle, marked: Marked) -> String {
    let (period, from) = (cycle.period, from_preperiod(cycle));
    let shown = |cell| shown(cell, marked);
    if let Some(text) = of_finitely_many(cycle, marked) {
        return text;
    }
    let Some(expression) = expression(cycle, marked) else {
        return match cycle.saltus {
            Saltus::Same(0) => format!("g(n + {period}) = g(n){from}"),
            Saltus::Same(rise) => format!("g(n + {period}) = g(n) + {rise}{from}"),
            _ => format!("g(n + {period}) - g(n) depends only on n mod {period}{from}"),
        };
    };
    match exceptions(cycle, marked) {
        Some(heaps) if heaps.is_empty() => format!("g(n) = {expression}"),
        Some(heaps) => {
            let each = heaps.iter().map(|&n| format!("g({n}) = {}", shown(cycle.get(n).into())));
            format!("g(n) = {expression}, except {}", listed(each))
        }
        None => format!("g(n) = {expression}{from}"),
    }
}

/// A law says nothing of a heap that is not valid, so that is no exception.
fn exceptions(cycle: &Cycle, marked: Marked) -> Option<Vec<u64>> {
    let is_said = |&heap: &u64| marked != Marked::Invalid || cycle.get(heap) != GOAL;
    let differs = |&heap: &u64| cycle.extended(heap) != cycle.get(heap).into();
    at_most(MOST_LISTED, (0..cycle.preperiod).filter(is_said).filter(differs))
}

/// The law where `valid` leaves no heap in play beyond some size.
fn of_finitely_many(cycle: &Cycle, marked: Marked) -> Option<String> {
    let end = cycle.preperiod;
    (marked != Marked::AtGoal && cycle.period == 1 && cycle.get(end) == GOAL).then(|| match end {
        0 => "no heap is in play".to_owned(),
        _ => format!("as in the table up to {}, and no larger heap is in play", end - 1),
    })
}

fn expression(cycle: &Cycle, marked: Marked) -> Option<String> {
    let shown = |cell| shown(cell, marked);
    if let Some(stairs) = Stairs::of(cycle) {
        let stair = match stairs.width {
            1 => stairs.shifted(),
            width => format!("floor({}/{width})", stairs.shifted()),
        };
        return Some(stairs.modulus.map_or(stair.clone(), |m| format!("{stair} mod {m}")));
    }
    let period = Some(cycle.period).filter(|&period| period <= LONGEST_TABLE)?;
    let table = |entry: &dyn Fn(u64) -> i128| match period {
        1 => shown(entry(0)),
        _ => format!("[{}][n mod {period}]", listed((0..period).map(|n| shown(entry(n))))),
    };
    let (base, turns) = (table(&|n| cycle.extended(n)), format!("floor(n/{period})"));
    Some(match cycle.saltus {
        Saltus::Same(0) => base,
        Saltus::Same(rise) if rise == period => {
            format!("n + {}", table(&|n| cycle.extended(n) - i128::from(n)))
        }
        Saltus::Same(1) => format!("{turns} + {base}"),
        Saltus::Same(rise) => format!("{rise} * {turns} + {base}"),
        _ => format!("{} * {turns} + {base}", table(&|n| cycle.rise(n).into())),
    })
}

fn shown(cell: i128, marked: Marked) -> String {
    match u64::try_from(cell) {
        Ok(GOAL) if marked == Marked::AtGoal => "goal".to_owned(),
        Ok(GOAL) => "-".to_owned(),
        Ok(HOT) => "win".to_owned(),
        _ => cell.to_string(),
    }
}

fn from_preperiod(cycle: &Cycle) -> String {
    match cycle.preperiod {
        0 => String::new(),
        first => format!(" for n >= {first}"),
    }
}

pub(super) fn of_outcomes(cycle: &Cycle, marked: Marked) -> String {
    if let Some(text) = of_finitely_many(cycle, marked) {
        return text;
    }
    let (period, from) = (cycle.period, from_preperiod(cycle));
    if period == 1 {
        let is_lost = cycle.get(cycle.preperiod) == 0;
        let (usual, rare, cell) = if is_lost { ("lost", "won", 1) } else { ("won", "lost", 0) };
        return match at_most(MOST_HEAPS, (0..cycle.preperiod).filter(|&n| cycle.get(n) == cell)) {
            Some(heaps) if heaps.is_empty() => format!("never {rare}"),
            Some(heaps) => format!("{rare} exactly when n is {}", either(&heaps)),
            None => format!("{usual}{from}"),
        };
    }
    let condition = [("lost", 0), ("won", 1)].into_iter().find_map(|(word, cell)| {
        let residues = at_most(MOST_LISTED, (0..period).filter(|&n| cycle.extended(n) == cell))?;
        Some(match residues[..] {
            [] => format!("never {word}"),
            [0] if period == 2 => format!("{word} exactly when n is even"),
            [1] if period == 2 => format!("{word} exactly when n is odd"),
            _ => format!("{word} exactly when n mod {period} is {}", either(&residues)),
        })
    });
    match (condition, exceptions(cycle, marked)) {
        (None, _) => format!("n + {period} has the outcome of n{from}"),
        (Some(condition), None) => format!("{condition},{from}"),
        (Some(condition), Some(heaps)) if heaps.is_empty() => condition,
        (Some(condition), Some(heaps)) => {
            let each = heaps.iter().map(|&heap| match cycle.get(heap) {
                0 => format!("{heap} is lost"),
                1 => format!("{heap} is won"),
                _ if marked == Marked::AtGoal => format!("{heap} is the goal"),
                _ => format!("{heap} is out of play"),
            });
            format!("{condition}, except that {}", listed(each))
        }
    }
}

/// `0, 2 or 5`.
fn either(numbers: &[u64]) -> String {
    match numbers {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", listed(others)),
        _ => listed(numbers),
    }
}
