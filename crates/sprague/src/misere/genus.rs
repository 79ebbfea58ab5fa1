//! The genus of a heap. That of a wild sum does not follow from its parts', so sums are searched.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::TameHeaps;
use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;
use crate::numbers::mex;
use crate::report::Genus;
use crate::rule::Rule;
use crate::values::{SumValues, Valuation};

/// Every genus met so far. A cell is a place in this list.
pub(crate) struct Genera<'a> {
    known: RefCell<(Vec<Genus>, FxHashMap<Genus, u64>, Lease)>,
    meter: &'a Meter,
}

impl<'a> Genera<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self {
            known: RefCell::new((Vec::new(), FxHashMap::default(), meter.lease(part::the_search))),
            meter,
        }
    }

    pub fn list(&self) -> Vec<Genus> {
        self.known.borrow().0.clone()
    }

    fn place_of(&self, genus: Genus) -> Result<u64> {
        let (list, places, lease) = &mut *self.known.borrow_mut();
        lease.cover(400 * list.len())?;
        Ok(*places.entry(genus).or_insert_with_key(|genus| {
            list.push(genus.clone());
            list.len() as u64 - 1
        }))
    }
}

impl Valuation for Genera<'_> {
    /// An option of a whole position is one position.
    fn add(&self, _: u64, part: u64, _: i64) -> u64 {
        part
    }

    fn cell(&self, options: &[u64]) -> Result<u64> {
        let (known, seen) = (self.known.borrow(), &mut Vec::new());
        let options: Vec<&Genus> = options.iter().map(|&place| &known.0[place as usize]).collect();
        let longest = options.iter().map(|genus| genus.sequence.len()).max().unwrap_or(0);
        let at = |k: usize| options.iter().map(move |genus| genus.at(k));
        let mut sequence = vec![if options.is_empty() { 1 } else { mex(at(0), seen) }];
        // Once the options alternate, a value that comes back after two steps always will.
        while sequence.len() <= longest.max(2) || !ends_in_repeat(&sequence) {
            self.meter.spend(40 + 4 * options.len() as u64)?;
            let last = sequence[sequence.len() - 1];
            let values: Vec<u64> = at(sequence.len()).chain([last, last ^ 1]).collect();
            sequence.push(mex(values.into_iter(), seen));
        }
        while ends_in_repeat(&sequence) {
            sequence.pop();
        }
        let grundy = mex(options.iter().map(|genus| genus.grundy), seen);
        let is_like_nim = sequence == Genus::tame(grundy, sequence[0]).sequence
            && (sequence[0] == grundy || sequence[0] + grundy == 1);
        let is_tame = is_like_nim && options.iter().all(|genus| genus.is_tame);
        drop(known);
        self.place_of(Genus { grundy, sequence, is_tame })
    }
}

fn ends_in_repeat(sequence: &[u64]) -> bool {
    matches!(sequence, [.., earlier, _, last] if earlier == last)
}

pub(crate) struct GenusValues<'a> {
    genera: &'a Genera<'a>,
    tame: TameHeaps<'a>,
    sums: SumValues<'a>,
}

impl<'a> GenusValues<'a> {
    pub fn new(rule: &'a Rule, genera: &'a Genera<'a>) -> Self {
        let meter = genera.meter;
        Self {
            genera,
            tame: TameHeaps::telling_wild(rule, meter),
            sums: SumValues::with_valuation(rule, genera, meter),
        }
    }

    /// The place of the heap's genus in the list.
    pub fn place(&mut self, state: &[i64]) -> Result<u64> {
        match self.tame.values_if_tame(state)? {
            Some((normal, misere)) => self.genera.place_of(Genus::tame(normal, misere)),
            None => self.sums.value([(state, 1)].into_iter()),
        }
    }
}
