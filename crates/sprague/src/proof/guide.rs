//! Automata of a state's options, which find the preferred one among 10^18.

use std::sync::Arc;

use super::Arena;
use super::claim::Claim;
use crate::automata::{Automaton, Formula, Numbers, Sum};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::reason;

const MOST_PARTS: usize = 4;
const MOST_OPTIONS: usize = 1 << 16;

/// Where a field of an option comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// That field of the state.
    Kept(usize),
    /// That one of the automaton's last tracks.
    New(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    FewestStones,
    MostStones,
    /// Every option, unless there are very many.
    All,
}

/// The moves that keep the same fields.
#[derive(Clone, Debug)]
pub(crate) struct Guide {
    pub parts: Vec<Vec<Source>>,
    /// Its tracks are the state's, then for a law of values the option's value, then the new fields.
    pub winning: Arc<Automaton>,
    /// The same for any option, with no value.
    pub any: Arc<Automaton>,
    /// The same for the options that reach the goal.
    pub to_goal: Arc<Automaton>,
}

/// The parts of an option, and a bit for each that is the heap 0.
type Outline = (Vec<Vec<Source>>, u32);

impl Arena<'_> {
    pub(super) fn guides(&self, claim: &Claim) -> Result<Vec<Guide>> {
        let (adder, value) = (self.adder(claim)?, self.logic.var());
        let new = self.logic.vars(MOST_PARTS * self.tracks.len());
        let mut groups: Vec<(Outline, Vec<Formula>)> = Vec::new();
        for case in &self.moves {
            if case.value.len() > MOST_PARTS {
                return Err(Error::fixed_limit(reason::too_many_parts()));
            }
            let mut equations = Vec::new();
            let mut source =
                |sum: &Sum| match self.tracks.iter().position(|&track| sum.as_var() == Some(track))
                {
                    Some(field) if self.tracks.len() > 1 => Source::Kept(field),
                    _ => {
                        equations.push(Formula::zero(sum.clone() - Sum::of(new[equations.len()])));
                        Source::New(equations.len() - 1)
                    }
                };
            let parts = Vec::from_iter(
                case.value.iter().map(|part| part.iter().map(&mut source).collect()),
            );
            let leaves = case.with(Formula::all(equations));
            // A heap of 0 is dropped from a split, which changes the order of its options.
            let droppable = if self.tracks.len() == 1 && parts.len() > 1 { parts.len() } else { 0 };
            for zeros in 0..1 << droppable {
                let is_zero = (0..droppable).map(|part| match Formula::zero(Sum::of(new[part])) {
                    is_zero if zeros >> part & 1 == 1 => is_zero,
                    is_zero => !is_zero,
                });
                let (key, leaves) = ((parts.clone(), zeros), leaves.and(Formula::all(is_zero)));
                match groups.iter_mut().find(|(known, _)| *known == key) {
                    Some((_, all)) => all.push(leaves),
                    None => groups.push((key, vec![leaves])),
                }
            }
        }
        let guide = |((parts, _), leaves): (Outline, Vec<Formula>)| {
            let count =
                parts.iter().flatten().filter(|source| matches!(source, Source::New(_))).count();
            let sum = |source: &Source| match *source {
                Source::Kept(field) => Sum::of(self.tracks[field]),
                Source::New(place) => Sum::of(new[place]),
            };
            let sums = parts.iter().map(|part| part.iter().map(sum).collect()).collect();
            let (leaves, values) =
                (Formula::any(leaves), &[value][..usize::from(claim.measure == Measure::Grundy)]);
            let wins = leaves.and(adder.gives(&sums, value));
            Ok(Guide {
                winning: self
                    .logic
                    .automaton(&wins, &[&self.tracks, values, &new[..count]].concat())?,
                to_goal: self.logic.automaton(
                    &leaves.and(self.meets_goal(&sums)),
                    &[&self.tracks, &new[..count]].concat(),
                )?,
                any: self.logic.automaton(&leaves, &[&self.tracks, &new[..count]].concat())?,
                parts,
            })
        };
        groups.into_iter().map(guide).collect()
    }
}

/// Every order of `count` things.
fn permutations(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |shorter, last| {
        let with =
            |order: &Vec<usize>, place: usize| [&order[..place], &[last], &order[place..]].concat();
        shorter.iter().flat_map(|order| (0..=last).map(|place| with(order, place))).collect()
    })
}

impl Guide {
    /// The places among the new fields of those that count as stones.
    pub fn stones(&self, given: usize) -> Vec<usize> {
        self.parts.iter().flat_map(|part| new_places(&part[..given])).collect()
    }

    /// The new fields of the options that `automaton` gives to `known`. Of those with equal stones,
    /// they include the one whose sorted heaps come first. `None` if there are too many.
    pub(super) fn search(
        &self,
        automaton: &Automaton,
        known: &[i128],
        order: Order,
        given: usize,
        meter: &Meter,
    ) -> Result<Option<Vec<Numbers>>> {
        let sign = match order {
            Order::All => return automaton.completions(known, usize::MAX, MOST_OPTIONS, meter),
            Order::FewestStones => 1,
            Order::MostStones => -1,
        };
        let (stones, mut found) = (self.stones(given), Vec::new());
        let total =
            |numbers: &Numbers| sign * stones.iter().map(|&place| numbers[place]).sum::<i128>();
        for parts in permutations(self.parts.len()) {
            let places =
                Vec::from_iter(parts.into_iter().flat_map(|part| new_places(&self.parts[part])));
            found.extend(automaton.least(known, usize::MAX, meter, |a, b| {
                let in_order =
                    || places.iter().map(|&at| a[at]).cmp(places.iter().map(|&at| b[at]));
                total(a).cmp(&total(b)).then_with(in_order)
            })?);
        }
        Ok(Some(found))
    }
}

fn new_places(sources: &[Source]) -> impl Iterator<Item = usize> {
    sources
        .iter()
        .filter_map(|source| if let Source::New(place) = source { Some(*place) } else { None })
}
