//! A stretch of a set of values, the size of one vector.

const WORDS: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Chunk([u64; WORDS]);

impl Chunk {
    pub const BITS: usize = 64 * WORDS;
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The chunk that holds just `value`, which is counted from the start of the whole set.
    #[inline(always)]
    pub fn of(value: usize) -> Self {
        /// For each bit of a byte, that bit with a chunk of empty bytes on either side.
        static LONE_BITS: [[u8; 16 * WORDS]; 8] = {
            let (mut rows, mut bit) = ([[0; 16 * WORDS]; 8], 0);
            while bit < 8 {
                rows[bit][8 * WORDS] = 1 << bit;
                bit += 1;
            }
            rows
        };
        let words = LONE_BITS[value % 8][8 * WORDS - value % Self::BITS / 8..].as_chunks().0;
        Self(std::array::from_fn(|word| u64::from_le_bytes(words[word])))
    }

    #[inline(always)]
    pub fn with(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
        self
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.0.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX
    }

    /// The least value that a chunk with a gap lacks.
    #[inline(always)]
    pub fn first_gap(&self) -> usize {
        let gaps =
            (0..WORDS).fold(0u8, |gaps, word| gaps | u8::from(self.0[word] != u64::MAX) << word);
        let word = gaps.trailing_zeros() as usize % WORDS;
        64 * word + self.0[word].trailing_ones() as usize
    }
}
