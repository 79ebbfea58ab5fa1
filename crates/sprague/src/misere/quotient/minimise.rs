//! Moore's minimisation of an automaton.

use std::hash::Hasher;

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxHasher;

use super::{Element, MEMORY};
use crate::budget::Meter;
use crate::error::Result;

/// The class of each state, and the least state of each class, rising.
/// `successors` has a row of `letters` states for each state.
pub(super) fn classes(
    successors: &[Element],
    letters: usize,
    accepts: impl Fn(Element) -> bool,
    meter: &Meter,
) -> Result<(Vec<Element>, Vec<Element>)> {
    let states = successors.len() / letters;
    let _lease = meter.reserve(MEMORY, 64 * states as u64)?;
    let mut class: Vec<Element> = (0..states as Element).map(|x| accepts(x).into()).collect();
    let mut refined = class.clone();
    let mut leaders: Vec<Element> = Vec::new();
    let mut known: HashTable<(u64, Element)> = HashTable::new();
    loop {
        let count = leaders.len();
        leaders.clear();
        known.clear();
        let signature = |x: Element| {
            let row = &successors[x as usize * letters..][..letters];
            std::iter::once(x).chain(row.iter().copied()).map(|y| class[y as usize])
        };
        for (x, refined) in (0..).zip(&mut refined) {
            meter.spend(15 + 3 * letters as u64)?;
            let mut hasher = FxHasher::default();
            signature(x).for_each(|class| hasher.write_u32(class));
            let hash = hasher.finish();
            let same = |&(other, class): &(u64, Element)| {
                other == hash && signature(leaders[class as usize]).eq(signature(x))
            };
            *refined = match known.entry(hash, same, |entry| entry.0) {
                Entry::Occupied(entry) => entry.get().1,
                Entry::Vacant(entry) => {
                    leaders.push(x);
                    entry.insert((hash, leaders.len() as Element - 1)).get().1
                }
            };
        }
        std::mem::swap(&mut class, &mut refined);
        if leaders.len() == count {
            return Ok((class, leaders));
        }
    }
}
