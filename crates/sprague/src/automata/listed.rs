//! An automaton as a list of numbers, which an expression or a program can hold.
//!
//! The list starts with the number of tracks and the three factors of the numeration's recurrence.
//! Each live state follows, the start first: 1 if it accepts or else 0, the number of its live
//! transitions, and for each of those its symbol and the place of the next state in the list.

use super::table::symbol_count;
use super::{Automaton, Numeration};
use crate::budget::Meter;
use crate::error::Result;

const START: usize = 4;

/// A list that is only checked as far as it is read.
#[derive(Clone, Copy)]
pub(crate) struct Listed<'a> {
    numbers: &'a [i64],
    pub numeration: Numeration,
    pub tracks: usize,
}

impl Automaton {
    pub fn listed(&self) -> Vec<i64> {
        let states = (0..self.len() as u32).filter(|&state| state == 0 || Some(state) != self.dead);
        let (mut places, mut end) = (vec![0; self.len()], START);
        for state in states.clone() {
            places[state as usize] = end as i64;
            end += 2 + 2 * self.live_row(state).count();
        }
        let mut numbers = [&[self.tracks as i64], &self.numeration.recurrence()[..]].concat();
        for state in states {
            numbers.extend([self.is_accepting(state).into(), self.live_row(state).count() as i64]);
            let transitions = self.live_row(state);
            numbers
                .extend(transitions.flat_map(|(symbol, to)| [symbol as i64, places[to as usize]]));
        }
        numbers
    }
}

impl<'a> Listed<'a> {
    /// `None` if the list does not start as an automaton.
    pub fn of(numbers: &'a [i64]) -> Option<Self> {
        let (&tracks, recurrence) = numbers.get(..START)?.split_first()?;
        let numeration = Numeration::all().find(|each| each.recurrence() == recurrence)?;
        let tracks = usize::from(u8::try_from(tracks).ok()?);
        symbol_count(numeration, tracks).ok().map(|_| Self { numbers, numeration, tracks })
    }

    /// Whether a state accepts, and its transitions. A place with no state is a dead one.
    fn state(&self, place: i64) -> (bool, &'a [[i64; 2]]) {
        let read = || {
            let [accepts, count, rest @ ..] = self.numbers.get(usize::try_from(place).ok()?..)?
            else {
                return None;
            };
            Some((*accepts == 1, rest.as_chunks().0.get(..usize::try_from(*count).ok()?)?))
        };
        read().unwrap_or_default()
    }

    /// The least last number with which it accepts `known`, or 0 if it accepts them and has no
    /// more tracks.
    pub fn completion(&self, known: &[i64], meter: &Meter) -> Result<Option<i128>> {
        let (places, radix) = (self.numeration.places(), self.numeration.radix() as i64);
        let numbers = known.iter().map(|&number| number.into()).enumerate();
        let word = super::words::symbols(self.numeration, numbers, places.len());
        let (stride, mut ways) = (radix.pow(known.len() as u32), vec![(START as i64, 0)]);
        for (&symbol, &value) in word.iter().zip(places.iter().rev()) {
            let mut longer = Vec::new();
            for (place, number) in ways {
                let transitions = self.state(place).1;
                meter.spend(40 + 4 * transitions.len() as u64)?;
                let fitting = transitions
                    .iter()
                    .filter(|[full, _]| *full >= 0 && full % stride == i64::from(symbol));
                longer.extend(
                    fitting.map(|&[full, to]| {
                        (to, number + i128::from(full / stride % radix) * value)
                    }),
                );
            }
            longer.sort_unstable();
            longer.dedup_by_key(|way| way.0);
            ways = longer;
        }
        Ok(ways.into_iter().filter(|&(place, _)| self.state(place).0).map(|way| way.1).min())
    }

    /// The automaton, if the list is just what [`Automaton::listed`] makes of it.
    pub fn automaton(&self, meter: &Meter) -> Result<Option<Automaton>> {
        let radix = self.numeration.radix() as i64;
        let step = |&place: &i64, digits: &[usize]| {
            let symbol =
                digits.iter().rev().fold(0, |symbol, &digit| symbol * radix + digit as i64);
            self.state(place).1.iter().find(|each| each[0] == symbol).map(|each| each[1])
        };
        let (start, accepts) = (START as i64, |&place: &i64| self.state(place).0);
        let read = Automaton::of_steps(self.numeration, self.tracks, start, meter, step, accepts)?;
        Ok((read.row(0)[0] == 0 && read.listed() == self.numbers).then_some(read))
    }
}
