//! An automaton as a table of transitions: how one is explored, and made minimal.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};

use super::Numeration;
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::{part, reason};

const MOST_SYMBOLS: usize = 1 << 15;
const MOST_STATES: usize = 1 << 17;
const MOST_TRANSITIONS: usize = 1 << 23;

/// A set of tuples. The automaton is minimal, and its states are numbered in the order of the
/// least words that reach them, so equal sets are equal tables.
///
/// It starts in state 0, which leading zeros do not leave, and accepts only greedy digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Automaton {
    pub numeration: Numeration,
    pub tracks: usize,
    /// A symbol holds one digit for each track, that of track 0 in its lowest place.
    pub symbols: usize,
    pub(super) next: Vec<u32>,
    pub(super) accepting: Vec<bool>,
    /// The state that accepts nothing, if there is one.
    pub(super) dead: Option<u32>,
}

pub(super) fn too_large() -> Error {
    Error::fixed_limit(reason::automata_too_large())
}

pub(super) fn symbol_count(numeration: Numeration, tracks: usize) -> Result<usize> {
    let count = numeration.radix().checked_pow(tracks as u32);
    count.filter(|&count| count <= MOST_SYMBOLS).ok_or_else(too_large)
}

/// The digits of each symbol in turn.
pub(super) fn alphabet(numeration: Numeration, tracks: usize) -> Result<Vec<Vec<usize>>> {
    let radix = numeration.radix();
    let digits =
        |symbol: usize| (0..tracks).map(|track| symbol / radix.pow(track as u32) % radix).collect();
    Ok((0..symbol_count(numeration, tracks)?).map(digits).collect())
}

/// The states that an exploration has met, numbered in order.
pub(super) struct States<S> {
    numbers: FxHashMap<S, u32>,
    met: Vec<S>,
}

impl<S: Clone + Eq + Hash> States<S> {
    #[inline]
    pub fn number(&mut self, state: &S) -> u32 {
        if let Some(&number) = self.numbers.get(state) {
            return number;
        }
        self.numbers.insert(state.clone(), self.met.len() as u32);
        self.met.push(state.clone());
        self.met.len() as u32 - 1
    }
}

impl Automaton {
    /// The automaton of the states that `start` leads to. `row` appends a state's successor for
    /// each symbol, and says whether it accepts.
    pub(super) fn explore<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: usize,
        start: S,
        meter: &Meter,
        mut row: impl FnMut(&S, &mut States<S>, &mut Vec<u32>) -> Result<bool>,
    ) -> Result<Self> {
        let symbols = symbol_count(numeration, tracks)?;
        let mut states = States { numbers: FxHashMap::default(), met: Vec::new() };
        let (mut next, mut accepting) = (Vec::new(), Vec::new());
        let mut lease = meter.lease(part::an_automaton);
        states.number(&start);
        while let Some(state) = states.met.get(accepting.len()).cloned() {
            if states.met.len() > MOST_STATES.min(MOST_TRANSITIONS / symbols) {
                return Err(too_large());
            }
            lease.cover(states.met.len() * (8 * symbols + 128))?;
            meter.spend(60 + 6 * symbols as u64)?;
            accepting.push(row(&state, &mut states, &mut next)?);
        }
        Self { numeration, tracks, symbols, next, accepting, dead: None }.minimal(meter)
    }

    /// The same from a step for each tuple of digits, which gives `None` to reject.
    /// The step may do anything with digits that are not greedy.
    pub(super) fn of_steps<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: usize,
        start: S,
        meter: &Meter,
        step: impl Fn(&S, &[usize]) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self> {
        let alphabet = alphabet(numeration, tracks)?;
        // Two bits for each track hold its run.
        let runs_after = |runs: u32, digits: &[usize]| {
            digits.iter().enumerate().try_fold(0, |all, (track, &digit)| {
                let run = numeration.run_after((runs >> (2 * track) & 3) as u8, digit)?;
                Some(all | u32::from(run) << (2 * track))
            })
        };
        let may_end = |runs: u32| numeration != Numeration::Pell || runs == 0;
        Self::explore(numeration, tracks, Some((0, start)), meter, |state, states, next| {
            meter.spend(25 * alphabet.len() as u64)?;
            for digits in &alphabet {
                let after = state.as_ref().and_then(|(runs, state)| {
                    Some((runs_after(*runs, digits)?, step(state, digits)?))
                });
                next.push(states.number(&after));
            }
            Ok(state.as_ref().is_some_and(|(runs, state)| may_end(*runs) && accepts(state)))
        })
    }

    pub fn len(&self) -> usize {
        self.accepting.len()
    }

    /// The states from which something is accepted.
    pub fn live_states(&self) -> usize {
        self.len() - usize::from(self.dead.is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.dead == Some(0)
    }

    pub fn is_accepting(&self, state: u32) -> bool {
        self.accepting[state as usize]
    }

    #[inline]
    pub(super) fn row(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.symbols..][..self.symbols]
    }

    /// The symbols on which a state does not die, and where they lead.
    #[inline]
    pub fn live_row(&self, state: u32) -> impl Iterator<Item = (usize, u32)> {
        self.row(state).iter().copied().enumerate().filter(|&(_, to)| Some(to) != self.dead)
    }

    /// Moore's refinement: states stay in one class while their successors do.
    fn minimal(self, meter: &Meter) -> Result<Self> {
        let mut class = Vec::from_iter(self.accepting.iter().map(|&each| u32::from(each)));
        let (mut firsts, mut sizes) = (Vec::new(), vec![2usize; 2]);
        let mut known = HashTable::with_capacity(self.len());
        loop {
            let count = firsts.len();
            let classes = |state: u32| {
                let successors = self.row(state).iter().map(|&to| class[to as usize]);
                successors.chain([class[state as usize]])
            };
            let hash = |state: u32| {
                let mut hasher = FxHasher::default();
                classes(state).for_each(|each| hasher.write_u32(each));
                hasher.finish()
            };
            let (mut refined, mut new_sizes) = (Vec::with_capacity(self.len()), Vec::new());
            firsts.clear();
            known.clear();
            for state in 0..self.len() as u32 {
                let mut number = firsts.len() as u32;
                if sizes[class[state as usize] as usize] > 1 {
                    meter.spend(12 + 2 * self.symbols as u64)?;
                    let is_alike = |&(first, _): &(u32, u32)| classes(first).eq(classes(state));
                    let entry = known.entry(hash(state), is_alike, |&(first, _)| hash(first));
                    number = entry.or_insert((state, number)).get().1;
                }
                if number as usize == firsts.len() {
                    firsts.push(state);
                    new_sizes.push(0);
                }
                new_sizes[number as usize] += 1;
                refined.push(number);
            }
            meter.spend(4 * self.len() as u64)?;
            (class, sizes) = (refined, new_sizes);
            if firsts.len() == count {
                break;
            }
        }
        let successors = firsts.iter().flat_map(|&first| self.row(first));
        let next = successors.map(|&to| class[to as usize]).collect();
        let accepting = firsts.iter().map(|&first| self.is_accepting(first)).collect();
        let minimal = Self { next, accepting, ..self };
        let is_dead = |&state: &u32| {
            !minimal.is_accepting(state) && minimal.row(state).iter().all(|&to| to == state)
        };
        Ok(Self { dead: (0..minimal.len() as u32).find(is_dead), ..minimal })
    }
}
