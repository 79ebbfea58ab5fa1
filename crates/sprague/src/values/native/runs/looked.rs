//! The values that a state has among its options, before any scan.

/// The values of the options that generated code has looked at itself.
#[derive(Clone, Copy)]
pub enum Seen<'s> {
    Bits(u64),
    /// Those whose byte is this stamp. There is one for every value below the bound.
    Stamps(&'s [u8], u8),
}

impl Seen<'_> {
    #[inline(always)]
    fn has(self, value: usize) -> bool {
        match self {
            Self::Bits(bits) => bits.unbounded_shr(value as u32) & 1 == 1,
            Self::Stamps(stamps, stamp) => stamps.get(value) == Some(&stamp),
        }
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        match self {
            Self::Bits(bits) => {
                if index == 0 {
                    bits
                } else {
                    0
                }
            }
            Self::Stamps(stamps, stamp) => {
                const LOW: u64 = u64::MAX / 255 * 127;
                let byte = |eight: &[u8; 8]| {
                    let others = u64::from_le_bytes(*eight) ^ (u64::MAX / 255 * u64::from(stamp));
                    let equal = !(((others & LOW) + LOW) | others | LOW);
                    (equal >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
                };
                let stamps = stamps.get(64 * index..64 * index + 64).unwrap_or_default();
                stamps.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | byte(eight))
            }
        }
    }
}

/// Those, and the values on its lines.
#[derive(Clone, Copy)]
pub struct Looked<'l> {
    /// The sets of its lines, each with a bit for every value below `bound`.
    pub sets: &'l [*const u64],
    pub bound: usize,
    pub seen: Seen<'l>,
}

impl Looked<'_> {
    /// So many words from `first` on, of the union of the sets.
    #[allow(unsafe_code)]
    #[inline(always)]
    fn union<const COUNT: usize>(self, first: usize) -> [u64; COUNT] {
        let sets = if first + COUNT <= self.bound / 64 { self.sets } else { &[] };
        sets.iter().fold([0; COUNT], |union, set| {
            // SAFETY: the sets have these words, and no line changes until the next state.
            std::array::from_fn(|word| union[word] | unsafe { set.add(first + word).read() })
        })
    }

    #[inline(always)]
    pub fn gaps(self, word: usize) -> u64 {
        match self.union(word) {
            [u64::MAX] => 0,
            [lines] => !(lines | self.seen.word(word)),
        }
    }

    #[inline(always)]
    pub fn least_gap(self) -> usize {
        let mut word = 0;
        while self.union::<4>(word).iter().fold(u64::MAX, |all, word| all & word) == u64::MAX {
            word += 4;
        }
        while self.union(word) == [u64::MAX] {
            word += 1;
        }
        let gap = 64 * word + self.union::<1>(word)[0].trailing_ones() as usize;
        if self.seen.has(gap) { self.gap_from(gap) } else { gap }
    }

    #[inline]
    pub fn gap_from(self, start: usize) -> usize {
        let (mut word, mut gaps) = (start / 64, self.gaps(start / 64) & u64::MAX << (start % 64));
        while gaps == 0 {
            word += 1;
            gaps = self.gaps(word);
        }
        64 * word + gaps.trailing_zeros() as usize
    }
}
