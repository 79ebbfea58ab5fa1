//! Periodic laws in words.

use super::cycle::{Cycle, Saltus, at_most};
use super::law::Marked;
use crate::message::{Message, formula};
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

pub(super) fn of_values(cycle: &Cycle, marked: Marked) -> Message {
    let (period, from) = (cycle.period, from_preperiod(cycle));
    let shown = |cell| shown(cell, marked);
    if let Some(text) = of_finitely_many(cycle, marked) {
        return text;
    }
    let Some(expression) = expression(cycle, marked) else {
        return match cycle.saltus {
            Saltus::Same(0) => Message::from(format!("g(n + {period}) = g(n)")) + from,
            Saltus::Same(rise) => Message::from(format!("g(n + {period}) = g(n) + {rise}")) + from,
            _ => formula::rise_by_residue(period) + from,
        };
    };
    let law = Message::from("g(n) = ") + expression;
    match exceptions(cycle, marked) {
        Some(heaps) if heaps.is_empty() => law,
        Some(heaps) => {
            let each = heaps.iter().map(|&n| formula::value_of(n, shown(cycle.get(n).into())));
            formula::except(law, Message::joined(each, ", "))
        }
        None => law + from,
    }
}

/// A law says nothing of a heap that is not valid, so that is no exception.
fn exceptions(cycle: &Cycle, marked: Marked) -> Option<Vec<u64>> {
    let is_said = |&heap: &u64| marked != Marked::Invalid || cycle.get(heap) != GOAL;
    let differs = |&heap: &u64| cycle.extended(heap) != cycle.get(heap).into();
    at_most(MOST_LISTED, (0..cycle.preperiod).filter(is_said).filter(differs))
}

/// The law where `valid` leaves no heap in play beyond some size.
fn of_finitely_many(cycle: &Cycle, marked: Marked) -> Option<Message> {
    let end = cycle.preperiod;
    (marked != Marked::AtGoal && cycle.period == 1 && cycle.get(end) == GOAL).then(|| match end {
        0 => formula::no_heap_in_play(),
        _ => formula::as_in_the_table(end - 1),
    })
}

fn expression(cycle: &Cycle, marked: Marked) -> Option<Message> {
    let shown = |cell| shown(cell, marked);
    if let Some(stairs) = Stairs::of(cycle) {
        let stair = match stairs.width {
            1 => stairs.shifted(),
            width => format!("floor({}/{width})", stairs.shifted()),
        };
        return Some(stairs.modulus.map_or(stair.clone(), |m| format!("{stair} mod {m}")).into());
    }
    let period = Some(cycle.period).filter(|&period| period <= LONGEST_TABLE)?;
    let table = |entry: &dyn Fn(u64) -> i128| match period {
        1 => shown(entry(0)),
        _ => {
            formula::by_residue(Message::joined((0..period).map(|n| shown(entry(n))), ", "), period)
        }
    };
    let (base, turns) = (table(&|n| cycle.extended(n)), format!("floor(n/{period})"));
    Some(match cycle.saltus {
        Saltus::Same(0) => base,
        Saltus::Same(rise) if rise == period => {
            Message::from("n + ") + table(&|n| cycle.extended(n) - i128::from(n))
        }
        Saltus::Same(1) => Message::from(turns) + " + " + base,
        Saltus::Same(rise) => Message::from(format!("{rise} * {turns} + ")) + base,
        _ => table(&|n| cycle.rise(n).into()) + format!(" * {turns} + ") + base,
    })
}

fn shown(cell: i128, marked: Marked) -> Message {
    match u64::try_from(cell) {
        Ok(GOAL) if marked == Marked::AtGoal => formula::goal_cell(),
        Ok(GOAL) => "-".into(),
        Ok(HOT) => formula::hot_cell(),
        _ => cell.into(),
    }
}

fn from_preperiod(cycle: &Cycle) -> Message {
    match cycle.preperiod {
        0 => Message::EMPTY,
        first => formula::from_heap(first),
    }
}

pub(super) fn of_outcomes(cycle: &Cycle, marked: Marked) -> Message {
    if let Some(text) = of_finitely_many(cycle, marked) {
        return text;
    }
    let (period, from) = (cycle.period, from_preperiod(cycle));
    if period == 1 {
        let is_lost = cycle.get(cycle.preperiod) == 0;
        let (rare, cell) = (formula::outcome(!is_lost), u64::from(is_lost));
        return match at_most(MOST_HEAPS, (0..cycle.preperiod).filter(|&n| cycle.get(n) == cell)) {
            Some(heaps) if heaps.is_empty() => formula::never(rare),
            Some(heaps) => formula::exactly_when(rare, formula::is("n", either(&heaps))),
            None => formula::outcome(is_lost) + from,
        };
    }
    let condition = [0, 1].into_iter().find_map(|cell| {
        let residues = at_most(MOST_LISTED, (0..period).filter(|&n| cycle.extended(n) == cell))?;
        let outcome = formula::outcome(cell == 0);
        let test = match residues[..] {
            [] => return Some(formula::never(outcome)),
            [0] if period == 2 => formula::is_even("n"),
            [1] if period == 2 => formula::is_odd("n"),
            _ => formula::is(format!("n mod {period}"), either(&residues)),
        };
        Some(formula::exactly_when(outcome, test))
    });
    match (condition, exceptions(cycle, marked)) {
        (None, _) => formula::outcome_repeats(period) + from,
        (Some(condition), None) => condition + "," + from,
        (Some(condition), Some(heaps)) if heaps.is_empty() => condition,
        (Some(condition), Some(heaps)) => {
            let each = heaps.iter().map(|&heap| match cycle.get(heap) {
                cell @ (0 | 1) => formula::has_outcome(heap, formula::outcome(cell == 0)),
                _ if marked == Marked::AtGoal => formula::is_goal(heap),
                _ => formula::is_out_of_play(heap),
            });
            formula::except_that(condition, Message::joined(each, ", "))
        }
    }
}

/// `0, 2 or 5`.
fn either(numbers: &[u64]) -> Message {
    match numbers {
        [others @ .., last] if !others.is_empty() => formula::either(listed(others), last),
        _ => listed(numbers).into(),
    }
}
