//! The serial step of the sparse method: each heap's least common value that is no option.

use super::classes::{CODES, COMMON, Tag};
use super::marks::{Marks, Offset};
use super::window::Window;
use super::{BLOCK, mex};
use crate::values::vector::{Job, Vector};

/// Heaps whose effects on each other are passed on in registers.
const RUN: usize = 8;

/// The moves that lead from a heap to a common heap of the same block, and give a common value.
pub(super) struct Near {
    offsets: Vec<Offset>,
    /// For a heap of each code and each distance, the first 64 codes less those it rules out.
    allowed: Vec<[[u8; 8]; BLOCK]>,
}

impl Near {
    pub const MOST_BYTES: usize = CODES * 8 * BLOCK;

    pub fn new(offsets: &[Offset], codes: usize) -> Self {
        let is_near = |offset: &&Offset| offset.distance < BLOCK as u32 && offset.key() < COMMON;
        let offsets: Vec<Offset> = offsets.iter().filter(is_near).copied().collect();
        let mut allowed = vec![[[0xFF; 8]; BLOCK]; codes];
        for (code, row) in allowed.iter_mut().enumerate() {
            for offset in &offsets {
                let option = code ^ usize::from(offset.key());
                if let Some(byte) = row[offset.distance as usize].get_mut(option / 8) {
                    *byte &= !(1 << (option % 8));
                }
            }
        }
        Self { offsets, allowed }
    }
}

/// Guesses the codes of the block from heap `start`, supposing that all its heaps are common.
pub(super) struct Settling<'a> {
    pub near: &'a Near,
    pub window: &'a Window,
    pub offsets: &'a [Offset],
    pub start: usize,
    /// The common options among earlier blocks, complete for the codes below `covered`.
    pub marks: &'a Marks,
    pub covered: usize,
    pub codes: &'a mut [Tag; BLOCK],
    pub work: &'a mut u64,
}

impl Job for Settling<'_> {
    /// How many heaps come before the first that has every common value as an option.
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> usize {
        let allowed = &self.near.allowed[..];
        let easy = self.covered.min(allowed.len()).min(64);
        let mut rows = [&[[0; 8]; BLOCK]; BLOCK];
        for first in (0..BLOCK).step_by(RUN) {
            let mut bytes = [[0; 8]; RUN];
            for (i, bytes) in bytes.iter_mut().enumerate() {
                *bytes = (!self.marks[0][first + i]).to_le_bytes();
            }
            for part in bytes.as_flattened_mut().chunks_exact_mut(V::LANES).enumerate() {
                let (heap, mut free) = (first + part.0 * V::LANES / 8, V::load(part.1));
                for (run, rows) in rows[..first].as_chunks::<RUN>().0.iter().enumerate() {
                    let nearest =
                        (heap - RUN * run - (RUN - 1)).min(BLOCK - RUN + 1 - V::LANES / 8);
                    for (i, row) in rows.iter().enumerate() {
                        free = free.and(V::load(row[nearest + RUN - 1 - i..].as_flattened()));
                    }
                }
                free.store(part.1);
            }
            // Written out, or the compiler would pass the sets on through memory.
            let mut run = [rows[0]; RUN];
            macro_rules! settle {
                ($($i:literal: $($earlier:literal)*;)*) => {$(
                    let free = u64::from_le_bytes(bytes[$i])
                        $(& u64::from_le_bytes(run[$earlier][$i - $earlier]))*;
                    let mut code = free.trailing_zeros() as usize;
                    if code >= easy {
                        std::hint::cold_path();
                        code = self.high_code(first + $i);
                        if code >= allowed.len() {
                            return first + $i;
                        }
                    }
                    (self.codes[first + $i], run[$i]) = (code as Tag, &allowed[code]);
                    rows[first + $i] = run[$i];
                )*};
            }
            settle!(0:; 1: 0; 2: 0 1; 3: 0 1 2; 4: 0 1 2 3; 5: 0 1 2 3 4; 6: 0 1 2 3 4 5; 7: 0 1 2 3 4 5 6;);
        }
        BLOCK
    }
}

impl Settling<'_> {
    /// The code of a heap for which the first word of marks is not enough.
    #[inline(never)]
    fn high_code(&mut self, lane: usize) -> usize {
        let mut set = [0; CODES / 64];
        set.iter_mut().zip(self.marks).for_each(|(word, marks)| *word = marks[lane]);
        for offset in &self.near.offsets {
            let (below, is_earlier_block) = lane.overflowing_sub(offset.distance as usize);
            let code = self.codes[below % BLOCK] ^ offset.key();
            set[usize::from(code % COMMON / 64)] |= u64::from(!is_earlier_block) << (code % 64);
        }
        *self.work += 10 + self.near.offsets.len() as u64;
        if mex(&set) >= self.covered {
            *self.work += self.offsets.len() as u64;
            for offset in self.offsets {
                let below = (self.start + lane).wrapping_sub(offset.distance as usize);
                let code = self.window.get(below) ^ offset.key() ^ COMMON;
                if (self.covered as Tag..COMMON).contains(&code) {
                    set[usize::from(code / 64)] |= 1 << (code % 64);
                }
            }
        }
        mex(&set)
    }
}
