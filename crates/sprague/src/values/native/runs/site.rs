//! What the compiler and its code say about runs.

use super::views::View;
use crate::shape::LONGEST_PERIOD;

/// The most parts that move along a row, and the most that move at all.
pub const MOST_MOVING: usize = 4;
pub const MOST_PARTS: usize = 6;
pub const MOST_VARIABLES: usize = 7;

/// A loop that hands runs over, or two that hand over a run with several rows.
pub struct Site {
    /// The first `moving` of them have a stride along a row.
    pub parts: Vec<Part>,
    pub moving: usize,
    /// The period of the conditions that make a run's pattern.
    pub period: Divisor,
    pub has_fixed_parts: bool,
    pub has_rows: bool,
    /// Whether other conditions must be tested for each turn that counts.
    pub has_test: bool,
    pub is_scanned: bool,
}

/// A positive number with its reciprocal, since dividing takes longer than the rest of a short run.
#[derive(Clone, Copy, Default)]
pub struct Divisor(u32, u64);

impl Divisor {
    pub fn new(divisor: u32) -> Self {
        Self(divisor, u64::MAX / u64::from(divisor))
    }

    #[inline(always)]
    pub fn get(self) -> u32 {
        self.0
    }

    /// The quotient and the remainder. The reciprocal is rounded down, which one more in the dividend makes up for.
    #[inline(always)]
    pub fn divide(self, number: u32) -> (u32, u32) {
        let quotient = (((u128::from(number) + 1) * u128::from(self.1)) >> 64) as u32;
        (quotient, number - quotient * self.0)
    }
}

/// How far a part of the option goes in the table from turn to turn, and from row to row. With
/// several rows, the first is at most 1 either way.
pub struct Part {
    pub stride: isize,
    pub row_stride: isize,
    pub view: View,
}

/// What generated code writes for one run. Every cell that it reaches is final.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Run {
    pub site: usize,
    /// More than a period.
    pub turns: usize,
    pub rows: usize,
    /// The xor of the parts that do not move.
    pub key: usize,
    pub starts: [usize; MOST_PARTS],
    /// A bit for each turn of the first period that passes.
    pub pattern: [u64; LONGEST_PERIOD / 64],
    /// For the test: the loop's variable at the first turn, and the others that it reads.
    pub variables: [i64; 1 + MOST_VARIABLES],
}

impl Run {
    /// The first turn of each residue class that passes, and its number of turns.
    #[inline(always)]
    pub fn classes(&self, site: &Site) -> impl Iterator<Item = (usize, usize)> {
        let (period, (rounds, rest)) = (site.period.get(), site.period.divide(self.turns as u32));
        let (mut word, mut bits) = (0, self.pattern[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.pattern.get(word as usize).filter(|_| 64 * word < period)?;
            }
            let class = 64 * word + bits.trailing_zeros();
            bits &= bits - 1;
            Some((class as usize, (rounds + u32::from(class < rest)) as usize))
        })
    }
}

/// What generated code reads to decide on a run.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Dial {
    /// A run has more turns than this.
    pub fewest: i64,
    /// The loop takes so many of a state's first turns itself, as most of them would be hits.
    pub head: i64,
}

/// Whether a turn of a run passes its site's test, and the work. `None` if that is the interpreter's to say.
pub type Test<'t> = &'t mut dyn FnMut(&Run, usize) -> Option<(bool, u64)>;
