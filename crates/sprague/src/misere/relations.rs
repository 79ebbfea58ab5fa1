//! Shortens the list of relations of a commutative monoid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

/// The numbers of generators, rising.
pub(super) type Word = Vec<u32>;
pub(super) type Relation = (Word, Word);

/// Drops each relation that a short search derives from the others, the last first. The rest are
/// ordered by their latest generator, as papers list them.
pub(super) fn without_redundant(mut relations: Vec<Relation>) -> Vec<Relation> {
    /// How often a relation may be tried on a word, in all.
    const TRIALS: usize = 10_000_000;
    const MOST_VISITS: usize = 100;
    let visits = (TRIALS / relations.len().max(1) / relations.len().max(1)).min(MOST_VISITS);
    let mut masks: Vec<_> = relations.iter().map(|(a, b)| [mask(a), mask(b)]).collect();
    for place in (0..relations.len()).rev() {
        if follows(&relations, &masks, place, visits) {
            relations.remove(place);
            masks.remove(place);
        }
    }
    relations.sort_by_key(|(long, short)| long.last().max(short.last()).copied());
    relations
}

/// A quick test of divisibility: a word has all the bits of its divisors.
fn mask(word: &[u32]) -> u64 {
    word.iter().fold(0, |mask, letter| mask | 1 << (letter % 64))
}

/// Whether the other relations lead from one side of that at `place` to the other.
fn follows(relations: &[Relation], masks: &[[u64; 2]], place: usize, visits: usize) -> bool {
    let (start, end) = &relations[place];
    let mut seen = FxHashSet::from_iter([start.clone()]);
    let mut open = BinaryHeap::from([Reverse((start.len(), start.clone()))]);
    for _ in 0..visits {
        let Some(Reverse((_, word))) = open.pop() else { break };
        let absent = !mask(&word);
        for (other, ((long, short), masks)) in relations.iter().zip(masks).enumerate() {
            for (from, to, mask) in [(long, short, masks[0]), (short, long, masks[1])] {
                if other == place || mask & absent != 0 {
                    continue;
                }
                match replaced(&word, from, to) {
                    Some(next) if next == *end => return true,
                    Some(next) if seen.insert(next.clone()) => {
                        open.push(Reverse((next.len(), next)));
                    }
                    _ => {}
                }
            }
        }
    }
    false
}

/// `word` with `to` in place of `from`, if that divides it.
fn replaced(word: &[u32], from: &[u32], to: &[u32]) -> Option<Word> {
    let mut letters = word.iter();
    if !from.iter().all(|wanted| letters.any(|letter| letter == wanted)) {
        return None;
    }
    let mut gone = from.iter().peekable();
    let kept = word.iter().filter(|letter| gone.next_if_eq(letter).is_none());
    let mut result: Word = kept.chain(to).copied().collect();
    result.sort_unstable();
    Some(result)
}
