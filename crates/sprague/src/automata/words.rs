//! The tuples that an automaton accepts: one test, the best one, or all of them.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::{Automaton, Numeration};
use crate::budget::Meter;
use crate::error::Result;

pub(crate) type Numbers = SmallVec<[i128; 4]>;
type Word = SmallVec<[u16; 128]>;

/// The word of `length` symbols with these numbers on their tracks, and 0 on the others.
pub(super) fn symbols(
    numeration: Numeration,
    numbers: impl Iterator<Item = (usize, i128)>,
    length: usize,
) -> Word {
    let mut word: Word = smallvec![0; length];
    for (track, number) in numbers {
        let weight = numeration.radix().pow(track as u32);
        numeration
            .each_digit(number, |place, digit| word[length - 1 - place] += (digit * weight) as u16);
    }
    word
}

impl Automaton {
    fn length_of(&self, numbers: &[i128]) -> usize {
        self.numeration.length(numbers.iter().copied().max().unwrap_or(0))
    }

    pub fn accepts(&self, numbers: &[i128]) -> bool {
        let word =
            symbols(self.numeration, numbers.iter().copied().enumerate(), self.length_of(numbers));
        self.is_accepting(
            word.iter().fold(0, |state, &symbol| self.row(state)[usize::from(symbol)]),
        )
    }

    /// The most digits that are ever tried.
    pub fn full_length(&self) -> usize {
        self.numeration.places().len() - 1
    }

    /// The ways on from `state` that have `symbol` on the first `known` tracks: the digits of the
    /// other tracks as one symbol, and the next state.
    fn ways_on(&self, state: u32, symbol: u16, known: usize) -> impl Iterator<Item = (usize, u32)> {
        let stride = self.numeration.radix().pow(known as u32);
        let successors = self.row(state)[usize::from(symbol)..].iter().step_by(stride);
        successors.copied().enumerate().filter(|&(_, to)| Some(to) != self.dead)
    }

    fn with_digits(&self, numbers: &Numbers, mut symbol: usize, place: usize) -> Numbers {
        let (radix, value) = (self.numeration.radix(), self.numeration.places()[place]);
        let mut numbers = numbers.clone();
        for number in &mut numbers {
            (*number, symbol) = (*number + (symbol % radix) as i128 * value, symbol / radix);
        }
        numbers
    }

    /// How many more digits than the first `known` numbers the shortest completion may have.
    pub fn lead(&self, known: usize) -> usize {
        let (mut is_met, mut front, mut lead) = (vec![false; self.len()], vec![0], 0);
        is_met[0] = true;
        loop {
            let after = front.iter().flat_map(|&state| self.ways_on(state, 0, known));
            let new = after.filter(|(_, to)| !std::mem::replace(&mut is_met[*to as usize], true));
            front = new.map(|(_, to)| to).collect();
            if front.is_empty() {
                return lead;
            }
            lead += 1;
        }
    }

    /// The least numbers that complete `known`, of those with at most `lead` more digits.
    /// Adding the same digits to two tuples must not change their `order`.
    pub fn least(
        &self,
        known: &[i128],
        lead: usize,
        meter: &Meter,
        order: impl Fn(&Numbers, &Numbers) -> Ordering,
    ) -> Result<Option<Numbers>> {
        let length = self.length_of(known).saturating_add(lead).min(self.full_length());
        let word = symbols(self.numeration, known.iter().copied().enumerate(), length);
        let mut ways: Vec<(u32, Numbers)> = vec![(0, smallvec![0; self.tracks - known.len()])];
        let (mut longer, mut places) = (Vec::<(u32, Numbers)>::new(), vec![0; self.len()]);
        let branches = self.numeration.radix().pow((self.tracks - known.len()) as u32);
        for (place, &symbol) in (0..length).rev().zip(&word) {
            meter.spend((ways.len() * (20 + 4 * branches)) as u64)?;
            for (state, numbers) in ways.drain(..) {
                for (digits, to) in self.ways_on(state, symbol, known.len()) {
                    let numbers = self.with_digits(&numbers, digits, place);
                    match longer.get_mut(places[to as usize] as usize).filter(|way| way.0 == to) {
                        Some(way) if order(&numbers, &way.1).is_lt() => way.1 = numbers,
                        Some(_) => {}
                        None => {
                            places[to as usize] = longer.len() as u32;
                            longer.push((to, numbers));
                        }
                    }
                }
            }
            std::mem::swap(&mut ways, &mut longer);
        }
        let accepted = ways.into_iter().filter(|(state, _)| self.is_accepting(*state));
        Ok(accepted.map(|(_, numbers)| numbers).min_by(order))
    }

    /// All the numbers that complete `known`, with at most `lead` more digits. `None` if there are
    /// more than `most`.
    pub fn completions(
        &self,
        known: &[i128],
        lead: usize,
        most: usize,
        meter: &Meter,
    ) -> Result<Option<Vec<Numbers>>> {
        let length = self.length_of(known).saturating_add(lead).min(self.full_length());
        let word = symbols(self.numeration, known.iter().copied().enumerate(), length);
        // For each number of digits to come, the states that can still accept.
        let mut viable = vec![self.accepting.clone()];
        for (place, &symbol) in word.iter().rev().enumerate() {
            meter.spend(
                self.next.len() as u64 / self.numeration.radix().pow(known.len() as u32) as u64,
            )?;
            let goes_on = |state| {
                self.ways_on(state, symbol, known.len()).any(|(_, to)| viable[place][to as usize])
            };
            viable.push((0..self.len() as u32).map(goes_on).collect());
        }
        let start = (0, smallvec![0; self.tracks - known.len()]);
        let mut ways = Vec::from_iter(viable[length][0].then_some(start));
        for (place, &symbol) in (0..length).rev().zip(&word) {
            meter.spend(60 * ways.len() as u64)?;
            let mut longer = Vec::new();
            for (state, numbers) in &ways {
                let on = self.ways_on(*state, symbol, known.len());
                let on = on.filter(|&(_, to)| viable[place][to as usize]);
                longer
                    .extend(on.map(|(digits, to)| (to, self.with_digits(numbers, digits, place))));
                if longer.len() > most {
                    return Ok(None);
                }
            }
            ways = longer;
        }
        Ok(Some(ways.into_iter().map(|(_, numbers)| numbers).collect()))
    }

    /// The most digits of an accepted number. `None` if that is more than [`Self::full_length`].
    pub fn longest(&self, meter: &Meter) -> Result<Option<usize>> {
        let first = self.live_row(0).filter(|&(symbol, _)| symbol > 0);
        let mut front = Vec::from_iter(first.map(|(_, to)| to));
        for length in 0..=self.full_length() {
            front.sort_unstable();
            front.dedup();
            if front.is_empty() {
                return Ok(Some(length));
            }
            meter.spend((5 * front.len() * self.symbols) as u64)?;
            front =
                front.iter().flat_map(|&state| self.live_row(state)).map(|(_, to)| to).collect();
        }
        Ok(None)
    }

    /// All the accepted tuples, if there are at most `most`.
    pub fn members(&self, most: usize, meter: &Meter) -> Result<Option<Vec<Numbers>>> {
        self.longest(meter)?.map_or(Ok(None), |length| self.completions(&[], length, most, meter))
    }
}
