//! And, or, not and "there is".

use super::table::{symbol_count, too_large};
use super::{Automaton, Numeration};
use crate::budget::Meter;
use crate::error::Result;
use crate::message::part;

/// The subsets of one determinisation may hold this many states in all.
const MOST_MEMBERS: usize = 1 << 23;

/// An automaton, and for each of its tracks the track of a larger tuple that it reads.
pub(super) type Reading<'a> = (&'a Automaton, &'a [usize]);

/// For each symbol of the larger tuple, the one that the automaton sees.
fn seen((automaton, reads): Reading, tracks: usize) -> Vec<u32> {
    let (radix, mut symbols) = (automaton.numeration.radix() as u32, vec![0]);
    for track in 0..tracks {
        let own = (0..).zip(reads).filter(|(_, read)| **read == track);
        let (weight, count): (u32, _) = (own.map(|(own, _)| radix.pow(own)).sum(), symbols.len());
        for index in 0..count * (radix as usize - 1) {
            symbols.push(symbols[index] + weight);
        }
    }
    symbols
}

impl Automaton {
    /// Every tuple, or none.
    pub(super) fn constant(
        numeration: Numeration,
        tracks: usize,
        truth: bool,
        meter: &Meter,
    ) -> Result<Self> {
        Self::of_steps(numeration, tracks, (), meter, |(), _| Some(()), |()| truth)
    }

    /// The tuples whose answers from both automata `join` makes true. It may accept digits that are
    /// not greedy, unless each track is read by an automaton that `join` needs to accept.
    pub(super) fn product(
        first: Reading,
        second: Reading,
        tracks: usize,
        join: fn(bool, bool) -> bool,
        meter: &Meter,
    ) -> Result<Self> {
        const DEAD: (u32, u32) = (u32::MAX, u32::MAX);
        let (a, b) = (first.0, second.0);
        meter.spend(500 + 4 * symbol_count(a.numeration, tracks)? as u64)?;
        let symbols = Vec::from_iter(seen(first, tracks).into_iter().zip(seen(second, tracks)));
        let fatal_a = a.dead.filter(|_| !join(false, true) && !join(false, false));
        let fatal_b = b.dead.filter(|_| !join(true, false) && !join(false, false));
        Self::explore(a.numeration, tracks, (0, 0), meter, |&(x, y), states, next| {
            if (x, y) == DEAD {
                next.resize(next.len() + symbols.len(), states.number(&DEAD));
                return Ok(false);
            }
            let (row_a, row_b, mut dead) = (a.row(x), b.row(y), None);
            for &(symbol_a, symbol_b) in &symbols {
                let pair = (row_a[symbol_a as usize], row_b[symbol_b as usize]);
                next.push(match Some(pair.0) == fatal_a || Some(pair.1) == fatal_b {
                    true => *dead.get_or_insert_with(|| states.number(&DEAD)),
                    false => states.number(&pair),
                });
            }
            Ok(join(a.is_accepting(x), b.is_accepting(y)))
        })
    }

    /// The tuples that some number on `track` completes. That number may be the longest.
    pub(super) fn without(&self, track: usize, meter: &Meter) -> Result<Self> {
        let radix = self.numeration.radix();
        let (below, symbols) = (radix.pow(track as u32), self.symbols / radix);
        meter.spend(500 + 3 * self.next.len() as u64)?;
        let short =
            |(symbol, to): (usize, u32)| (symbol / below / radix * below + symbol % below, to);
        let rows: Vec<Vec<(usize, u32)>> =
            (0..self.len() as u32).map(|state| self.live_row(state).map(short).collect()).collect();
        let (mut start, mut is_met) = (vec![0], vec![false; self.len()]);
        is_met[0] = true;
        for index in 0.. {
            let Some(&state) = start.get(index) else { break };
            let after_zeros = rows[state as usize].iter().filter(|(symbol, _)| *symbol == 0);
            let new =
                after_zeros.filter(|(_, to)| !std::mem::replace(&mut is_met[*to as usize], true));
            start.extend(new.map(|&(_, to)| to));
        }
        start.sort_unstable();
        let (mut subsets, mut members) = (vec![Vec::new(); symbols], 0);
        let mut lease = meter.lease(part::an_automaton);
        Self::explore(self.numeration, self.tracks - 1, start, meter, |subset, states, next| {
            members += subset.len();
            if members > MOST_MEMBERS {
                return Err(too_large());
            }
            lease.cover(16 * members)?;
            for &state in subset {
                meter.spend(12 * rows[state as usize].len() as u64)?;
                rows[state as usize].iter().for_each(|&(symbol, to)| subsets[symbol].push(to));
            }
            for successors in &mut subsets {
                successors.sort_unstable();
                successors.dedup();
                next.push(states.number(successors));
                successors.clear();
            }
            meter.spend(8 * symbols as u64)?;
            Ok(subset.iter().any(|&state| self.is_accepting(state)))
        })
    }
}
