//! A proof's automaton as plain data.

use crate::automata::Numeration;
use crate::measure::Measure;
use crate::proof::Certificate;
use crate::report::{Automaton, Transition};
use crate::term::{Names, plus};

/// A larger automaton would swamp the report.
const MOST_TRANSITIONS: usize = 1 << 16;

pub(super) fn report(certificate: &Certificate, names: &Names) -> Option<Automaton> {
    let (graph, has_value) = (&certificate.graph, certificate.measure == Measure::Grundy);
    let is_live =
        |&state: &u32| graph.is_accepting(state) || graph.live_row(state).next().is_some();
    let live = Vec::from_iter((0..graph.len() as u32).filter(is_live));
    let number = |state: u32| live.partition_point(|&other| other < state) as u32;
    let radix = graph.numeration.radix();
    let transition = |from: u32, (symbol, to): (usize, u32)| {
        let digit = |track: u32| (symbol / radix.pow(track) % radix) as u8;
        let digits = (0..graph.tracks as u32).map(digit).collect();
        Transition { from: number(from), digits, to: number(to) }
    };
    let all =
        live.iter().flat_map(|&from| graph.live_row(from).map(move |step| transition(from, step)));
    let transitions = Vec::from_iter(all.take(MOST_TRANSITIONS + 1));
    let value = match (certificate.is_log, graph.numeration, names.variable("g")) {
        (false, _, value) => value,
        (true, Numeration::Base(base), value) => format!("{base} ** {value}"),
        (true, _, value) => format!("the place value number {value}"),
    };
    let fields = names.fields.iter().zip(&certificate.offsets).map(|(name, &by)| plus(name, by));
    (transitions.len() <= MOST_TRANSITIONS).then(|| Automaton {
        numeration: graph.numeration.name().english(),
        tracks: fields.chain(has_value.then_some(value)).collect(),
        has_value,
        states: live.len() as u32,
        accepting: live
            .iter()
            .copied()
            .filter(|&state| graph.is_accepting(state))
            .map(number)
            .collect(),
        transitions,
    })
}
