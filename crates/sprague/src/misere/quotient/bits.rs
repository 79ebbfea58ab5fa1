//! Sets of elements, one bit each.

use super::Element;

pub(super) fn words_for(order: usize) -> usize {
    order.div_ceil(64)
}

#[inline]
pub(super) fn contains(set: &[u64], x: Element) -> bool {
    set[x as usize / 64] >> (x % 64) & 1 == 1
}

#[inline]
pub(super) fn insert(set: &mut [u64], x: Element) {
    set[x as usize / 64] |= 1 << (x % 64);
}

pub(super) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

pub(super) fn least_common(a: &[u64], b: &[u64]) -> Option<Element> {
    members(a.iter().zip(b).map(|(a, b)| a & b)).next()
}

pub(super) fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = Element> {
    (0..).step_by(64).zip(words).flat_map(|(base, mut word): (Element, u64)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros())?;
            word &= word - 1;
            Some(base + bit)
        })
    })
}
