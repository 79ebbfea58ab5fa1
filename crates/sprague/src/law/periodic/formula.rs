//! Periodic laws in words.

use super::cycle::{Cycle, Saltus, at_most};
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

pub(super) fn of_values(cycle: &Cycle) -> String {
    let (period, from) = (cycle.period, from_preperiod(cycle));
    let Some(expression) = expression(cycle) else {
        return match cycle.saltus {
            Saltus::Same(0) => format!("g(n + {period}) = g(n){from}"),
            Saltus::Same(rise) => format!("g(n + {period}) = g(n) + {rise}{from}"),
            _ => format!("g(n + {period}) - g(n) depends only on n mod {period}{from}"),
        };
    };
    match cycle.exceptions(MOST_LISTED) {
        Some(heaps) if heaps.is_empty() => format!("g(n) = {expression}"),
        Some(heaps) => {
            let each = heaps.iter().map(|&n| format!("g({n}) = {}", shown(cycle.get(n).into())));
            format!("g(n) = {expression}, except {}", listed(each))
        }
        None => format!("g(n) = {expression}{from}"),
    }
}

fn expression(cycle: &Cycle) -> Option<String> {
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

fn shown(cell: i128) -> String {
    match u64::try_from(cell) {
        Ok(GOAL) => "goal".to_owned(),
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

pub(super) fn of_outcomes(cycle: &Cycle) -> String {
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
    match (condition, cycle.exceptions(MOST_LISTED)) {
        (None, _) => format!("n + {period} has the outcome of n{from}"),
        (Some(condition), None) => format!("{condition},{from}"),
        (Some(condition), Some(heaps)) if heaps.is_empty() => condition,
        (Some(condition), Some(heaps)) => {
            let each = heaps.iter().map(|&heap| match cycle.get(heap) {
                0 => format!("{heap} is lost"),
                1 => format!("{heap} is won"),
                _ => format!("{heap} is the goal"),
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
