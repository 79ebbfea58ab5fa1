//! An automaton as a predicate. Its state at each place is spelt by the bits of a few sets.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Mona, bound, bracketed, joined};
use crate::automata::Automaton;
use crate::automata::table::too_large;
use crate::error::Result;
use crate::message::part;

const MOST_STATES: usize = 1 << 12;

/// At `place`, the sets have the bits of `number`.
fn spells(place: &str, sets: &[String], number: usize) -> String {
    let test = |(bit, set): (usize, &String)| {
        format!("{place} {} {set}", if number >> bit & 1 == 1 { "in" } else { "notin" })
    };
    joined(&Vec::from_iter(sets.iter().enumerate().map(test)), "&")
}

impl Mona<'_> {
    /// The parameters and the body for an automaton that reads the lowest bits first. Zeros at the
    /// end must not change its answer. `step` gives `None` to reject.
    pub(super) fn machine<S: Clone + Ord>(
        &self,
        tracks: Vec<String>,
        start: S,
        step: impl Fn(&S, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<(Vec<String>, String)> {
        let (mut numbers, mut states) = (BTreeMap::from([(start.clone(), 0)]), vec![start]);
        let mut rows: Vec<Vec<(usize, usize)>> = Vec::new();
        while let Some(state) = states.get(rows.len()).cloned() {
            let mut row = Vec::new();
            for symbol in 0..1 << tracks.len() {
                self.meter.spend(2000)?;
                let Some(next) = step(&state, symbol) else { continue };
                let to = *numbers.entry(next.clone()).or_insert(states.len());
                states.extend((to == states.len()).then_some(next));
                row.push((symbol, to));
            }
            if states.len() > MOST_STATES || states.len() << tracks.len() > 16 * MOST_STATES {
                return Err(too_large());
            }
            rows.push(row);
        }
        let count = states.len().max(2).next_power_of_two().ilog2();
        let bits = Vec::from_iter((0..count).map(|bit| format!("q{bit}")));
        let way = |&(symbol, to): &(usize, usize)| {
            format!("({} & /* to {to} */ {})", spells("p", &tracks, symbol), spells("r", &bits, to))
        };
        let row = |(state, row): (usize, &Vec<_>)| {
            let ways = bracketed(&joined(&Vec::from_iter(row.iter().map(way)), "|"));
            bracketed(&format!("/* state {state} */ {} &\n{ways}", spells("p", &bits, state)))
        };
        let steps = bracketed(&joined(&Vec::from_iter(rows.iter().enumerate().map(row)), "|"));
        let ends = states.iter().enumerate().filter(|(_, state)| accepts(state));
        let ends = ends.map(|(state, _)| format!("/* {state} */ ({})", spells("e", &bits, state)));
        let parts = [
            format!("/* the start */ {}", spells("0", &bits, 0)),
            format!("/* no bits from e on */ (all1 p: p >= e => ({}))", spells("p", &tracks, 0)),
            bracketed(&format!("all1 p, r: (p < e & r = p + 1) =>\n{steps}")),
            format!("/* it accepts */\n{}", bracketed(&joined(&Vec::from_iter(ends), "|"))),
        ];
        Ok((tracks, bound(&format!("ex1 e: ex2 {}", bits.join(", ")), &joined(&parts, "&"))))
    }

    /// A state of the reverse is the set of states from which the lower bits are accepted.
    pub(super) fn reversed(&mut self, automaton: &Arc<Automaton>) -> Result<String> {
        let tracks = Vec::from_iter((1..=automaton.tracks).map(|track| format!("x{track}")));
        let step = |after: &Vec<bool>, symbol: usize| {
            let leads_on = |state: usize| after[automaton.row(state as u32)[symbol] as usize];
            Some(Vec::from_iter((0..automaton.len()).map(leads_on))).filter(|it| it.contains(&true))
        };
        let about = ("automaton", "An automaton that reads the lowest bits first.");
        self.predicate(format!("{:p}", Arc::as_ptr(automaton)), about, |this| {
            this.meter
                .check_room(part::an_automaton, (2 * MOST_STATES * automaton.len()) as u64)?;
            this.machine(tracks, automaton.accepting.clone(), step, |states| states[0])
        })
    }
}
