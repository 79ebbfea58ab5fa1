//! Grundy values of take-and-break games. `docs/algorithms.md` describes the methods.

mod ahead;
mod byte_planes;
mod check;
mod classes;
mod crew;
mod digits;
mod filter;
mod guess;
mod marks;
mod octal;
mod pair_sets;
mod rare;
mod scan;
mod settle;
mod sparse;
mod triples;
mod window;
mod witnesses;

use super::{Kernel, Task};
use crate::budget::Meter;
use crate::measure::Measure;
use crate::shape::{Breaking, Shape};
use crate::simd::Level;
use digits::Digits;
use octal::Octal;
use pair_sets::PairSets;
pub(crate) use rare::Sparseness;

/// The heaps that are worked on at once.
const BLOCK: usize = 64;
/// The sparse method takes values below this, and a scan seeks this many at once.
const VALUES: usize = 2048;

pub(super) fn recognise(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    let Shape::Breaking(game) = task.shape else { return None };
    let splits = game.leaves[2..].iter().chain([&game.unequal]).any(|spans| !spans.is_empty());
    (splits && task.measure == Measure::Grundy && !task.rule.misere)
        .then(|| kernel(game, Level::best(), task.meter))
}

fn kernel<'a>(game: &'a Breaking, level: Level, meter: &'a Meter) -> Box<dyn Kernel + 'a> {
    match Digits::of(game) {
        Some(digits) => Box::new(Octal::new(digits, level, meter)),
        None => Box::new(PairSets::new(game, level, meter)),
    }
}

/// The places of the set bits, rising.
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The least number that a bit set lacks.
fn mex(set: &[u64]) -> usize {
    let full = set.iter().take_while(|&&word| word == u64::MAX).count();
    64 * full + set.get(full).map_or(0, |word| word.trailing_ones() as usize)
}

/// Up to 64 flags, each 0 or 1 and a multiple of eight in number, as the bits of a word.
fn pack(flags: &[u8]) -> u64 {
    let byte = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | byte(eight))
}

/// Flags the value of each split of `total` whose smaller part is from 1 to `last`.
/// `flags` has a power of two of them, above every value.
fn flag_splits<T: Copy + Into<u64>>(values: &[T], total: usize, last: usize, flags: &mut [u8]) {
    if last > 0 {
        flag_pairs(&values[1..=last], &values[total - last..total], flags);
    }
}

/// The same for each of `small` with its partner in `large`, which runs the other way.
fn flag_pairs<T: Copy + Into<u64>>(small: &[T], large: &[T], flags: &mut [u8]) {
    let top = flags.len() - 1;
    // Slicing by `top` lets the compiler drop the checks below.
    let flags = &mut flags[..=top];
    let mut flag = |a: T, b: T| flags[(a.into() ^ b.into()) as usize & top] = 1;
    let ((fronts, front_rest), (back_rest, backs)) =
        (small.as_chunks::<8>(), large.as_rchunks::<8>());
    for (front, back) in fronts.iter().zip(backs.iter().rev()) {
        (0..8).for_each(|i| flag(front[i], back[7 - i]));
    }
    front_rest.iter().zip(back_rest.iter().rev()).for_each(|(&a, &b)| flag(a, b));
}

#[cfg(test)]
mod tests;
