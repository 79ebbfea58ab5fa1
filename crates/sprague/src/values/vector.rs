//! The operations on vectors of bytes that kernels and scans need, for each instruction set.

// Vector instructions are unsafe to call where the processor may lack them.
#![allow(unsafe_code)]
#![cfg_attr(not(feature = "jit"), allow(dead_code))]

use crate::simd::Level;

/// The low byte of a value, with its bits where a shuffle and a shift find its place in a bit set.
/// The code of an xor is the xor of the codes.
#[inline(always)]
pub(super) fn code_of(value: usize) -> u8 {
    (value & 0x80 | value >> 3 & 0xF | (value & 7) << 4) as u8
}

#[inline(always)]
pub(super) fn value_of(code: u8) -> usize {
    usize::from(code & 0x80 | (code & 0xF) << 3 | code >> 4 & 7)
}

/// Work that is compiled once for each instruction set.
pub(super) trait Job {
    type Output;

    /// Must be `#[inline(always)]`, to get the instructions of its caller.
    fn run<V: Vector>(self) -> Self::Output;
}

/// A level that the processor is known to have.
#[derive(Clone, Copy)]
pub(super) struct Processor(Level);

impl Processor {
    pub fn new(level: Level) -> Self {
        Self(level.min(Level::detected()))
    }

    pub fn level(self) -> Level {
        self.0
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            // SAFETY: `new` keeps the level within what was detected.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::with_avx512(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::with_avx2(job) },
            _ => job.run::<Portable>(),
        }
    }
}

pub(super) trait Vector: Copy {
    const LANES: usize;
    /// How many pairs of vectors a loop should keep going: 4 or 8.
    const PAIRS: usize;

    /// The first `LANES` bytes.
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    /// One byte in every lane. It is given four times over, which some processors spread faster.
    fn repeat(bytes: u32) -> Self;
    fn splat(byte: u8) -> Self;
    fn xor(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The low and the high byte of `1 << lane`, for lanes below 16.
    fn one_hot(self) -> [Self; 2];
    /// All ones in the lanes that hold `number`, which is below 16.
    fn equals(self, number: usize) -> Self;
    /// Sixteen bytes to pick from.
    fn table_at(bytes: &[u8; 16]) -> Self;

    #[inline(always)]
    fn table(bytes: u128) -> Self {
        Self::table_at(&bytes.to_le_bytes())
    }

    /// The byte of `table` that each lane's low nibble names, or 0 if its top bit is set.
    fn pick(self, table: Self) -> Self;
    fn high_nibbles(self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Each lane followed by the same lane of `other`, in some order.
    fn pairs(self, other: Self) -> [Self; 2];
    /// A bit for each lane that holds 0.
    fn zeros(self) -> u64;
}

/// Plain loops, which the compiler turns into whatever vectors every processor of its kind has.
#[derive(Clone, Copy)]
struct Portable([u8; 16]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for lane in 0..16 {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn choose(self, bit: u8, set: u8, clear: u8) -> Self {
        self.zip(self, |lane, _| if lane & bit == 0 { clear } else { set })
    }
}

impl Vector for Portable {
    const LANES: usize = 16;
    // Spilling costs less here than repeating `one_hot`.
    const PAIRS: usize = 8;

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        let mut lanes = [0; 16];
        lanes.copy_from_slice(&bytes[..16]);
        Self(lanes)
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..16].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn repeat(bytes: u32) -> Self {
        Self([bytes as u8; 16])
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([byte; 16])
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn one_hot(self) -> [Self; 2] {
        let bit = self.choose(1, 0xAA, 0x55).and(self.choose(2, 0xCC, 0x33));
        let bit = bit.and(self.choose(4, 0xF0, 0x0F));
        let high = bit.and(self.choose(8, 0xFF, 0));
        [bit.xor(high), high]
    }

    #[inline(always)]
    fn equals(self, number: usize) -> Self {
        self.zip(self, |lane, _| if lane == number as u8 { 0xFF } else { 0 })
    }

    #[inline(always)]
    fn table_at(bytes: &[u8; 16]) -> Self {
        Self(*bytes)
    }

    #[inline(always)]
    fn pick(self, table: Self) -> Self {
        self.zip(self, |lane, _| if lane < 0x80 { table.0[usize::from(lane % 16)] } else { 0 })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        self.zip(self, |lane, _| lane >> 4)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn pairs(self, other: Self) -> [Self; 2] {
        [0, 8].map(|first| {
            Self(std::array::from_fn(|lane| [self, other][lane % 2].0[first + lane / 2]))
        })
    }

    #[inline(always)]
    fn zeros(self) -> u64 {
        self.0.iter().rev().fold(0, |bits, &lane| 2 * bits + u64::from(lane == 0))
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Job, Vector};

    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512dq,avx512vbmi,bmi1,bmi2,popcnt")]
    pub fn with_avx512<J: Job>(job: J) -> J::Output {
        job.run::<Avx512>()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn with_avx2<J: Job>(job: J) -> J::Output {
        job.run::<Avx2>()
    }

    /// The bytes 1, 2, 4... 128.
    const BITS: u128 = 0x8040_2010_0804_0201;

    macro_rules! vector {
        (
            $name:ident($register:ty), $lanes:literal, $pairs:literal,
            [$load:ident, $store:ident, $repeat:ident, $xor:ident, $and:ident, $or:ident, $shuffle:ident],
            [$splat:ident, $spread:ident, $and_not:ident, $shift:ident, $low_pairs:ident, $high_pairs:ident],
            |$this:ident, $number:ident| $equals:expr,
            |$all:ident| $zeros:expr
        ) => {
            /// Private, so that only a function with its instructions can name it. That, and the
            /// slicing before each load and store, makes the calls below safe.
            #[derive(Clone, Copy)]
            struct $name($register);

            impl Vector for $name {
                const LANES: usize = $lanes;
                const PAIRS: usize = $pairs;

                #[inline(always)]
                fn load(bytes: &[u8]) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $load(bytes[..$lanes].as_ptr().cast()) })
                }

                #[inline(always)]
                fn store(self, bytes: &mut [u8]) {
                    // SAFETY: see the type.
                    unsafe { $store(bytes[..$lanes].as_mut_ptr().cast(), self.0) }
                }

                #[inline(always)]
                fn repeat(bytes: u32) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $repeat(bytes as i32) })
                }

                #[inline(always)]
                fn splat(byte: u8) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $splat(byte as i8) })
                }

                #[inline(always)]
                fn xor(self, other: Self) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $xor(self.0, other.0) })
                }

                #[inline(always)]
                fn and(self, other: Self) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $and(self.0, other.0) })
                }

                #[inline(always)]
                fn or(self, other: Self) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $or(self.0, other.0) })
                }

                #[inline(always)]
                fn one_hot(self) -> [Self; 2] {
                    [self.pick(Self::table(BITS)), self.pick(Self::table(BITS << 64))]
                }

                #[inline(always)]
                fn equals(self, $number: usize) -> Self {
                    let $this = self.0;
                    // SAFETY: see the type.
                    unsafe { $equals }
                }

                #[inline(always)]
                fn table_at(bytes: &[u8; 16]) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $spread(_mm_loadu_si128(bytes.as_ptr().cast())) })
                }

                #[inline(always)]
                fn pick(self, table: Self) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $shuffle(table.0, self.0) })
                }

                #[inline(always)]
                fn high_nibbles(self) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $shift::<4>(self.0) }).and(Self::repeat(0x0F0F_0F0F))
                }

                #[inline(always)]
                fn without(self, other: Self) -> Self {
                    // SAFETY: see the type.
                    Self(unsafe { $and_not(other.0, self.0) })
                }

                #[inline(always)]
                fn pairs(self, other: Self) -> [Self; 2] {
                    // SAFETY: see the type.
                    unsafe {
                        [Self($low_pairs(self.0, other.0)), Self($high_pairs(self.0, other.0))]
                    }
                }

                #[inline(always)]
                fn zeros(self) -> u64 {
                    let $all = self.0;
                    // SAFETY: see the type.
                    unsafe { $zeros }
                }
            }
        };
    }

    vector!(
        Avx2(__m256i),
        32,
        4,
        [
            _mm256_loadu_si256,
            _mm256_storeu_si256,
            _mm256_set1_epi32,
            _mm256_xor_si256,
            _mm256_and_si256,
            _mm256_or_si256,
            _mm256_shuffle_epi8
        ],
        [
            _mm256_set1_epi8,
            _mm256_broadcastsi128_si256,
            _mm256_andnot_si256,
            _mm256_srli_epi16,
            _mm256_unpacklo_epi8,
            _mm256_unpackhi_epi8
        ],
        |lanes, number| Self(_mm256_cmpeq_epi8(lanes, _mm256_set1_epi8(number as i8))),
        |lanes| {
            u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(lanes, _mm256_setzero_si256())) as u32)
        }
    );

    // A comparison gives a mask register here, so a look-up is shorter.
    vector!(
        Avx512(__m512i),
        64,
        8,
        [
            _mm512_loadu_si512,
            _mm512_storeu_si512,
            _mm512_set1_epi32,
            _mm512_xor_si512,
            _mm512_and_si512,
            _mm512_or_si512,
            _mm512_shuffle_epi8
        ],
        [
            _mm512_set1_epi8,
            _mm512_broadcast_i32x4,
            _mm512_andnot_si512,
            _mm512_srli_epi16,
            _mm512_unpacklo_epi8,
            _mm512_unpackhi_epi8
        ],
        |lanes, number| {
            let raised = Self(_mm512_adds_epu8(lanes, _mm512_set1_epi8(0x70)));
            raised.pick(Self::table(0xFF << (8 * number)))
        },
        |lanes| _mm512_testn_epi8_mask(lanes, lanes)
    );
}
