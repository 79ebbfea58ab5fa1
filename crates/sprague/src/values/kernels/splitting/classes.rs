//! The division of heaps into common and rare, and the choice of the best one.

use super::VALUES;

/// A value with its class, in a form that xor respects: the *code* is the value less one bit,
/// which the class stands for. Within a class, codes rise as values do.
pub(super) type Tag = u16;
pub(super) const CODES: usize = VALUES / 2;
pub(super) const COMMON: Tag = CODES as Tag;
pub(super) const RARE: Tag = 0;
/// Of neither class: a heap that is empty, or not known yet.
pub(super) const ABSENT: Tag = 2 * COMMON;

/// A value is common at heap n when `value & mask` has an odd number of ones, or the other way
/// round if the classes alternate and n + `phase` is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Classes {
    mask: u16,
    /// 1 if they do, else 0.
    alternate: u16,
    phase: u16,
}

impl Classes {
    /// The classes with the fewest rare heaps, and how many those are. `counts` has the number of
    /// even and of odd heaps for each value below a power of two. Classes may alternate only if
    /// the amounts that split share a `parity`.
    pub fn best(counts: &[[u64; 2]], parity: Option<usize>) -> (Self, u64) {
        Self::rated(counts, parity).min_by_key(|&(_, rare)| rare).expect("there are two values")
    }

    /// The same for all classes, by rising mask.
    pub fn rated(counts: &[[u64; 2]], parity: Option<usize>) -> impl Iterator<Item = (Self, u64)> {
        // A Walsh–Hadamard transform gives rare less common heaps for every mask at once.
        let mut sums: Vec<i64> = counts.as_flattened().iter().map(|&count| count as i64).collect();
        for step in (0..sums.len().ilog2()).map(|bit| 1 << bit) {
            for pair in sums.chunks_mut(2 * step) {
                let (even, odd) = pair.split_at_mut(step);
                even.iter_mut().zip(odd).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let phase = parity.unwrap_or(0) as u16;
        let allowed = (2..sums.len()).filter(move |index| index % 2 == 0 || parity.is_some());
        allowed.map(move |index: usize| {
            let classes = Self { mask: (index / 2) as u16, alternate: index as u16 & 1, phase };
            let excess = if classes.alternate & phase == 1 { -sums[index] } else { sums[index] };
            (classes, (sums[0] + excess) as u64 / 2)
        })
    }

    /// Whether heap `n` is rare with `value`, which may be too large for a tag.
    #[inline(always)]
    pub fn is_rare(self, value: u16, n: u16) -> bool {
        parity(value & self.mask) == self.alternate & (n ^ self.phase)
    }

    /// The tag of `value` at heap `n`.
    #[inline(always)]
    pub fn tag(self, value: u16, n: usize) -> Tag {
        self.key(value, n + usize::from(self.phase))
    }

    /// What a move does to the tag of the heap `distance` below, if its other part has `value`.
    #[inline(always)]
    pub fn key(self, value: u16, distance: usize) -> Tag {
        let class = parity(value & self.mask) ^ (self.alternate & distance as u16);
        (value & self.below()) | (value >> 1 & !self.below()) | (class * COMMON)
    }

    /// The value that has `tag` at heap `n`.
    #[inline(always)]
    pub fn value(self, tag: Tag, n: usize) -> u16 {
        let code = tag % COMMON;
        let spread = (code & self.below()) | (code & !self.below()) << 1;
        let is_wrong_class = (self.tag(spread, n) ^ tag) / COMMON;
        spread | (is_wrong_class * (self.below() + 1))
    }

    /// How many rare values are less than the common `value`.
    #[inline(always)]
    pub fn rare_below(self, value: u16) -> u16 {
        (value + self.below() + 1) >> 1 & !self.below()
    }

    /// The bits below the lowest of the mask, which is the one that codes leave out.
    #[inline(always)]
    fn below(self) -> u16 {
        !self.mask & self.mask.wrapping_sub(1)
    }
}

/// Folding vectorises where a count of ones does not.
#[inline(always)]
fn parity(mut bits: u16) -> u16 {
    bits ^= bits >> 8;
    bits ^= bits >> 4;
    bits ^= bits >> 2;
    (bits ^ bits >> 1) & 1
}
