//! The periodic law of a rule with bounded memory fields, for every state that play can reach.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cycle::Cycle;
use super::law::{Marked, Periodic};
use super::look_back::LookBack;
use crate::budget::Meter;
use crate::error::{Result, unless_faulty};
use crate::law::sample::{Row, Subject};
use crate::law::{Law, Period, Proof, number};
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::rule::Evaluator;
use crate::term::Names;
use crate::values::{Column, GOAL, HeapValues, UNKNOWN};

/// The states are computed anew for each table, so the search stops at this many.
pub(super) const MOST_STATES: usize = 1 << 22;
const MOST_STRAYS: usize = 1 << 14;

type Strays = FxHashMap<Vec<i64>, u64>;

#[derive(Debug)]
struct WithMemory {
    /// The law of the start states, which is the one that is shown.
    starts: Periodic,
    /// For each memory that a large heap can have, in rising order.
    cycles: Vec<(Vec<i64>, Cycle)>,
    /// The states with any other memory, which only small heaps lead to.
    strays: Strays,
}

struct States<'a> {
    values: HeapValues<'a>,
    evaluator: Evaluator<'a>,
}

pub(super) fn prove(row: &Row, look_back: &LookBack) -> Result<Option<Arc<dyn Law>>> {
    let Subject { rule, shape, measure, meter } = row.subject;
    let LookBack { window, memories } = look_back;
    let width = memories.len();
    // The start states must repeat if all do, and that is much quicker to test.
    if row.len.saturating_mul(width) > MOST_STATES
        || window.recurrence(row.cells, row.len, 1, meter)?.is_none()
    {
        return Ok(None);
    }
    let values = HeapValues::new(rule, shape, measure, meter);
    let mut states = States { values, evaluator: Evaluator::new(rule, meter) };
    // Some of these states cannot be reached, so a fault in one is no fault of the rule.
    let Some(table) = unless_faulty(states.table(row.len, memories))? else { return Ok(None) };
    let Some(found) = window.recurrence(&table.cells, row.len, width, meter)? else {
        return Ok(None);
    };
    let Some(Some(strays)) = unless_faulty(states.strays(look_back))? else { return Ok(None) };
    let cycle = |column: usize| {
        let cell = |heap: usize| table.cells.get(heap * width + column);
        Cycle::repeating(cell, found.first + found.period, found.period, meter)
    };
    let cycles = memories.iter().enumerate().map(|(index, each)| Ok((each.clone(), cycle(index)?)));
    let mut cycles = cycles.collect::<Result<Vec<_>>>()?;
    cycles.sort_by(|a, b| a.0.cmp(&b.0));
    let starts =
        Periodic { cycle: cycle(0)?, measure, proof: Some(found.proof), marked: Marked::of(rule) };
    Ok(Some(Arc::new(WithMemory { starts, cycles, strays })))
}

fn state_of(heap: usize, memory: &[i64]) -> Vec<i64> {
    [&[heap as i64], memory].concat()
}

impl States<'_> {
    fn cell(&mut self, state: &[i64]) -> Result<u64> {
        self.evaluator.meter.spend(50)?;
        if self.evaluator.is_out_of_play(state)? { Ok(GOAL) } else { self.values.value(state) }
    }

    /// For each heap, its cell with each memory.
    fn table(&mut self, len: usize, memories: &[Vec<i64>]) -> Result<Column> {
        let mut table = Column::new(self.evaluator.meter);
        table.reserve((len * memories.len()) as u64)?;
        for heap in 0..len {
            for memory in memories {
                table.push(self.cell(&state_of(heap, memory))?)?;
            }
        }
        Ok(table)
    }

    /// Follows the moves of the heaps that the symbolic reading does not speak of.
    fn strays(&mut self, LookBack { window, memories }: &LookBack) -> Result<Option<Strays>> {
        let (mut strays, mut open) = (Strays::default(), Vec::new());
        for heap in 0..window.start {
            open.extend(memories.iter().map(|memory| state_of(heap, memory)));
            while let Some(state) = open.pop() {
                if self.evaluator.is_out_of_play(&state)? {
                    continue;
                }
                let mut found = Vec::new();
                self.evaluator.each_option(&state, |option| {
                    let is_stray = |part: &&[i64]| memories.iter().all(|each| *each != part[1..]);
                    let parts = option.parts().map(|(part, _)| part);
                    found.extend(parts.filter(is_stray).map(<[i64]>::to_vec));
                    Ok(found.len() <= MOST_STRAYS)
                })?;
                if strays.len() + found.len() > MOST_STRAYS {
                    return Ok(None);
                }
                for stray in found {
                    if strays.insert(stray.clone(), self.cell(&stray)?).is_none() {
                        open.push(stray);
                    }
                }
            }
        }
        Ok(Some(strays))
    }
}

impl Law for WithMemory {
    fn measure(&self) -> Measure {
        self.starts.measure
    }

    fn kind(&self) -> &'static str {
        self.starts.kind()
    }

    fn proof(&self) -> Option<Proof> {
        self.starts.proof()
    }

    fn wording(&self) -> Message {
        formula::at_start_of_play(self.starts.wording())
    }

    fn period(&self) -> Option<Period> {
        self.starts.period()
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(match self.cycles.binary_search_by(|(memory, _)| memory[..].cmp(&state[1..])) {
            Ok(index) => self.cycles[index].1.get(state[0] as u64),
            Err(_) if state.len() == 1 => self.starts.cycle.get(state[0] as u64),
            Err(_) => self.strays.get(state).copied().unwrap_or(UNKNOWN),
        })
    }

    /// One table, with a row for each memory.
    fn expression(&self, names: &mut Names) -> Option<String> {
        let cycles = || self.cycles.iter().map(|(_, cycle)| cycle);
        let first = cycles().map(|cycle| cycle.preperiod).max()?;
        let lcm = |a: u64, b: u64| a / crate::numbers::gcd(a, b) * b;
        let period = cycles().map(|cycle| cycle.period).fold(1, lcm);
        let (len, row) = (first + period, names.variable("row"));
        let cells = cycles().flat_map(|cycle| (0..len).map(|heap| number(cycle.get(heap))));
        let (values, place) =
            (names.table("VALUES", cells)?, super::place(&names.heap(), first, period));
        let mut value =
            format!("sum({values}[{row} * {len} + {place}] {})", self.row_clauses(names)?);
        if !self.strays.is_empty() {
            let cells = self.sorted_strays().into_iter().map(|(_, &cell)| number(cell));
            let cells = names.table("SMALL_VALUES", cells)?;
            value += &format!(" + sum({cells}[{row}] {})", self.stray_clauses(names)?);
        }
        Some(if self.measure() == Measure::Outcome { value + " == 0" } else { value })
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        let rows = format!("any(True {})", self.row_clauses(names)?);
        Some(match self.strays.is_empty() {
            true => rows,
            false => format!("{rows} or any(True {})", self.stray_clauses(names)?),
        })
    }
}

impl WithMemory {
    fn sorted_strays(&self) -> Vec<(&Vec<i64>, &u64)> {
        let mut strays = Vec::from_iter(&self.strays);
        strays.sort_unstable();
        strays
    }

    fn row_clauses(&self, names: &mut Names) -> Option<String> {
        matching("MEMORY", &Vec::from_iter(self.cycles.iter().map(|row| &row.0)), 1, names)
    }

    fn stray_clauses(&self, names: &mut Names) -> Option<String> {
        let states = Vec::from_iter(self.sorted_strays().into_iter().map(|(state, _)| state));
        matching("SMALL_FIELD", &states, 0, names)
    }
}

/// The clauses that find the one of `rows` that equals the fields from `first` on.
fn matching(table: &str, rows: &[&Vec<i64>], first: usize, names: &mut Names) -> Option<String> {
    let row = names.variable("row");
    let mut clauses = format!("for {row} in 0..{}", rows.len() - 1);
    for (place, field) in names.fields[first..].to_vec().iter().enumerate() {
        let column = rows.iter().map(|each| each[place]);
        let column = names.table(&format!("{table}_{}", place + 1), column)?;
        clauses += &format!(" if {column}[{row}] == {field}");
    }
    Some(clauses)
}
