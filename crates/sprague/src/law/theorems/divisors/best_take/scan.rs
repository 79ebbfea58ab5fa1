//! Trial division without dividing, many primes to a vector.
//!
//! Multiplying by the inverse of an odd p mod 2^32 permutes the 32-bit numbers and sends k·p to
//! k. So p divides n exactly when the product is at most (2^32 − 1) / p.

#![allow(unsafe_code)]

use crate::simd::Level;

/// Primes tested between two branches.
const WIDTH: usize = 64;
/// AVX2 compares only signed numbers, so both sides get their top bit flipped. For an odd n,
/// flipping it in the inverse flips it in the product.
const FLIP: u32 = 1 << 31;

#[repr(align(64))]
struct Block {
    inverses: [i32; WIDTH],
    limits: [i32; WIDTH],
}

impl Block {
    fn new(primes: &[u32]) -> Self {
        // Spare lanes ask whether n·1 ≤ 0.
        let mut block = Self { inverses: [(1 ^ FLIP) as i32; WIDTH], limits: [FLIP as i32; WIDTH] };
        for (lane, &prime) in primes.iter().enumerate() {
            // A prime is its own inverse to 3 bits, and each of Newton's steps doubles that.
            let refine = |x: u32, _| x.wrapping_mul(2u32.wrapping_sub(prime.wrapping_mul(x)));
            block.inverses[lane] = ((0..4).fold(prime, refine) ^ FLIP) as i32;
            block.limits[lane] = ((u32::MAX / prime) ^ FLIP) as i32;
        }
        block
    }

    #[inline]
    fn divides(&self, odd: i32) -> impl Iterator<Item = bool> {
        let lanes = self.inverses.iter().zip(&self.limits);
        lanes.map(move |(&inverse, &limit)| odd.wrapping_mul(inverse) <= limit)
    }
}

/// A rising list of odd primes, ready to be tried.
pub(super) struct Scanner {
    level: Level,
    primes: Vec<u32>,
    /// The first prime of each block.
    starts: Vec<u32>,
    blocks: Vec<Block>,
}

impl Scanner {
    pub fn new(level: Level, primes: Vec<u32>) -> Self {
        Self {
            level: level.min(Level::detected()),
            starts: primes.iter().copied().step_by(WIDTH).collect(),
            blocks: primes.chunks(WIDTH).map(Block::new).collect(),
            primes,
        }
    }

    /// The least listed prime up to `last` that divides `odd`. None below `first` may divide it.
    pub fn least_divisor(&self, odd: u32, first: u32, last: u32) -> Option<u32> {
        let blocks_up_to = |prime: u32| self.starts.partition_point(|&start| start <= prime);
        let skipped = blocks_up_to(first).saturating_sub(1);
        let blocks = self.blocks.get(skipped..blocks_up_to(last))?;
        let block = skipped + self.first_hit(blocks, odd as i32)?;
        let lane = self.blocks[block].divides(odd as i32).position(|hit| hit)?;
        Some(self.primes[block * WIDTH + lane]).filter(|&prime| prime <= last)
    }

    /// The first of `blocks` that holds a divisor of `odd`.
    fn first_hit(&self, blocks: &[Block], odd: i32) -> Option<usize> {
        match self.level {
            // SAFETY: `new` keeps the level within what the processor has.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::first_hit_avx512(blocks, odd) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::first_hit_avx2(blocks, odd) },
            // A fold has no early exit, which lets the compiler use the target's own vectors.
            _ => blocks.iter().position(|block| block.divides(odd).fold(false, |a, b| a | b)),
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Block, WIDTH};

    #[target_feature(enable = "avx2")]
    pub fn first_hit_avx2(blocks: &[Block], odd: i32) -> Option<usize> {
        let odd = _mm256_set1_epi32(odd);
        // SAFETY: the slice is as long as the vector.
        let load = |lanes: &[i32]| unsafe { _mm256_loadu_si256(lanes[..8].as_ptr().cast()) };
        for (index, block) in blocks.iter().enumerate() {
            let mut misses = _mm256_set1_epi32(-1);
            for lane in (0..WIDTH).step_by(8) {
                let products = _mm256_mullo_epi32(odd, load(&block.inverses[lane..]));
                let above = _mm256_cmpgt_epi32(products, load(&block.limits[lane..]));
                misses = _mm256_and_si256(misses, above);
            }
            if _mm256_movemask_epi8(misses) != -1 {
                return Some(index);
            }
        }
        None
    }

    #[target_feature(enable = "avx512f")]
    pub fn first_hit_avx512(blocks: &[Block], odd: i32) -> Option<usize> {
        let odd = _mm512_set1_epi32(odd);
        // SAFETY: the slice is as long as the vector.
        let load = |lanes: &[i32]| unsafe { _mm512_loadu_si512(lanes[..16].as_ptr().cast()) };
        for (index, block) in blocks.iter().enumerate() {
            let mut misses = u16::MAX;
            for lane in (0..WIDTH).step_by(16) {
                let products = _mm512_mullo_epi32(odd, load(&block.inverses[lane..]));
                misses =
                    _mm512_mask_cmpgt_epi32_mask(misses, products, load(&block.limits[lane..]));
            }
            if misses != u16::MAX {
                return Some(index);
            }
        }
        None
    }
}
