//! The inner loop of a scan: which splits of one heap have a wanted value, 64 at a time.

// Vector instructions are unsafe to call where the processor may lack them.
#![allow(unsafe_code)]

use super::VALUES;
use super::byte_planes::Stretch;
#[cfg(target_arch = "x86_64")]
use crate::simd::Level;
use crate::values::cells::Cell;
use crate::values::vector::Processor;

/// A set of values.
pub(super) type Wanted = [u64; VALUES / 64];

/// Bit j of `hits[i]` says whether `fronts[i][j]` xor its partner is wanted. The partners are in
/// `backs`, from its end backwards. `wanted` counts from `base`, which is 0 for values of one byte,
/// and has nothing from `size` on. A value beyond it may pass for one of its last eight.
pub(super) struct Filter<'a, T> {
    pub fronts: &'a [[T; 64]],
    pub backs: &'a [[T; 64]],
    /// The same as bytes, each in the order of the splits. `base` is then a multiple of 256.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub planes: Option<[Stretch<'a>; 2]>,
    pub wanted: &'a Wanted,
    pub base: usize,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub size: usize,
    pub hits: &'a mut [u64],
}

impl<T: Cell> Filter<'_, T> {
    /// Fills at most 64 `hits`, and says which of them are not 0.
    pub fn run(self, processor: Processor) -> u64 {
        match processor.level() {
            // SAFETY: a `Processor` has its level.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 if size_of::<T>() <= 2 => unsafe { x86::avx512(self) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 if size_of::<T>() <= 2 => unsafe { x86::avx2(self) },
            _ => self.portable(),
        }
    }

    fn portable(self) -> u64 {
        let (wanted, base) = (self.wanted, self.base);
        self.each(|front, back| {
            let mut hits = 0;
            for (lane, (&a, &b)) in front.iter().zip(back.iter().rev()).enumerate() {
                let value = ((a.into() ^ b.into()) as usize).wrapping_sub(base).min(VALUES - 1);
                if wanted[value / 64] >> (value % 64) & 1 == 1 {
                    std::hint::cold_path();
                    hits |= 1 << lane;
                }
            }
            hits
        })
    }

    #[inline(always)]
    fn each(self, test: impl Fn(&[T; 64], &[T; 64]) -> u64) -> u64 {
        let (fronts, backs) = (self.fronts, &self.backs[..self.fronts.len()]);
        let (hits, mut any) = (&mut self.hits[..fronts.len()], 0);
        // From the end, so that the summary needs no variable shift.
        for (index, back) in (0..fronts.len()).rev().zip(backs) {
            hits[index] = test(&fronts[index], back);
            any = 2 * any + u64::from(hits[index] != 0);
        }
        any
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::array::from_fn;

    use super::{Cell, Filter, Stretch};

    /// The `index`th register's worth of `items`. Both types are plain integers or vectors.
    #[inline(always)]
    fn load<R: Copy, T: Copy>(items: &[T], index: usize) -> R {
        assert!((index + 1) * size_of::<R>() <= size_of_val(items));
        // SAFETY: the bytes are in bounds, and any bytes make a register.
        unsafe { items.as_ptr().cast::<R>().add(index).read_unaligned() }
    }

    const BITS: i64 = 0x8040_2010_0804_0201_u64 as i64;

    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512dq,avx512vbmi")]
    pub fn avx512<T: Cell>(filter: Filter<T>) -> u64 {
        if size_of::<T>() == 1 {
            let reverse = load(&from_fn::<u8, 64, _>(|i| 63 - i as u8), 0);
            // Held twice, since shifting words leaves a stray bit in the index.
            let table = _mm512_broadcast_i64x4(load(filter.wanted, 0));
            return filter.each(|front, back| {
                let back = _mm512_permutexvar_epi8(reverse, load(back, 0));
                let values = _mm512_xor_si512(load(front, 0), back);
                let bytes = _mm512_permutexvar_epi8(_mm512_srli_epi16::<3>(values), table);
                let bits = _mm512_permutexvar_epi8(values, _mm512_set1_epi64(BITS));
                _mm512_test_epi8_mask(bytes, bits)
            });
        }
        let [a, b, c, d] = from_fn(|index| load(filter.wanted, index));
        let is_empty = |set| _mm512_test_epi64_mask(set, set) == 0;
        match (is_empty(b), is_empty(_mm512_or_si512(c, d))) {
            (true, true) => words(filter, 512, |index| _mm512_permutexvar_epi16(index, a)),
            (false, true) => words(filter, 1024, |index| _mm512_permutex2var_epi16(a, index, b)),
            _ => words(filter, 2048, |index| {
                _mm512_mask_blend_epi16(
                    _mm512_test_epi16_mask(index, _mm512_set1_epi16(64)),
                    _mm512_permutex2var_epi16(a, index, b),
                    _mm512_permutex2var_epi16(c, index, d),
                )
            }),
        }
    }

    /// For values of two bytes. `look_up` gives the 16-bit words of the wanted set below `end`.
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512dq,avx512vbmi")]
    fn words<T: Cell>(filter: Filter<T>, end: i16, look_up: impl Fn(__m512i) -> __m512i) -> u64 {
        let reverse = load(&from_fn::<u16, 32, _>(|i| 31 - i as u16), 0);
        let base = _mm512_set1_epi16(filter.base as i16);
        let bits = load(&from_fn::<u16, 32, _>(|i| 1 << (i % 16)), 0);
        filter.each(|front, back| {
            let half = |half: usize| {
                let back = _mm512_permutexvar_epi16(reverse, load(back, 1 - half));
                let values = _mm512_sub_epi16(_mm512_xor_si512(load(front, half), back), base);
                let words = look_up(_mm512_srli_epi16::<4>(values));
                let inside = _mm512_cmplt_epu16_mask(values, _mm512_set1_epi16(end));
                u64::from(_mm512_test_epi16_mask(
                    words,
                    _mm512_maskz_permutexvar_epi16(inside, values, bits),
                ))
            };
            half(0) | half(1) << 32
        })
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2<T: Cell>(filter: Filter<T>) -> u64 {
        if let Some(planes) = filter.planes {
            // Two shuffles look up 256 values, so only the windows that hold a wanted one are tried.
            let (mut windows, mut count) = ([[_mm256_setzero_si256(); 3]; 8], 0);
            for (index, words) in filter.wanted.as_chunks::<4>().0.iter().enumerate() {
                let [low, high] = [0, 1].map(|half| _mm256_broadcastsi128_si256(load(words, half)));
                windows[count] = [low, high, _mm256_set1_epi8((filter.base / 256 + index) as i8)];
                count += usize::from(words.iter().any(|&word| word != 0));
            }
            return match windows[..count] {
                [a] => in_planes(filter, planes, &[a]),
                [a, b] => in_planes(filter, planes, &[a, b]),
                [a, b, c] => in_planes(filter, planes, &[a, b, c]),
                _ => in_planes(filter, planes, &windows[..count]),
            };
        }
        // A shuffle looks up 128 values, so only the stretches that hold a wanted one are tried.
        let (mut tables, mut count) = ([(_mm256_setzero_si256(), _mm256_setzero_si256()); 16], 0);
        for index in 0..filter.size.div_ceil(128) {
            let table = _mm256_broadcastsi128_si256(load(filter.wanted, index));
            tables[count] = (_mm256_set1_epi8((16 * index) as i8), table);
            count += usize::from(_mm256_testz_si256(table, table) == 0);
        }
        let (width, base) = (size_of::<T>(), _mm256_set1_epi16(filter.base as i16));
        let reverse = load(&from_fn::<u8, 32, _>(|i| ((i % 16) ^ (16 - width)) as u8), 0);
        filter.each(|front, back| {
            let values = |index: usize| {
                let back = _mm256_shuffle_epi8(load(back, 2 * width - 1 - index), reverse);
                _mm256_xor_si256(load(front, index), _mm256_permute4x64_epi64::<0x4E>(back))
            };
            let cut = |half: usize| {
                if width == 1 {
                    let places = _mm256_srli_epi16::<3>(values(half));
                    (_mm256_and_si256(places, _mm256_set1_epi8(31)), values(half))
                } else {
                    let a = _mm256_sub_epi16(values(2 * half), base);
                    let b = _mm256_sub_epi16(values(2 * half + 1), base);
                    let low = |values| _mm256_and_si256(values, _mm256_set1_epi16(7));
                    let high = |values| _mm256_srli_epi16::<3>(values);
                    (_mm256_packus_epi16(high(a), high(b)), _mm256_packus_epi16(low(a), low(b)))
                }
            };
            let (halves, mut bytes) = ([cut(0), cut(1)], [_mm256_setzero_si256(); 2]);
            for &(first, table) in &tables[..count] {
                for (bytes, (places, _)) in bytes.iter_mut().zip(halves) {
                    let index = _mm256_xor_si256(places, first);
                    let index = _mm256_adds_epu8(index, _mm256_set1_epi8(0x70));
                    *bytes = _mm256_or_si256(*bytes, _mm256_shuffle_epi8(table, index));
                }
            }
            let half = |half: usize| {
                let (bytes, bits) = (bytes[half], halves[half].1);
                let bits = _mm256_and_si256(bits, _mm256_set1_epi8(7));
                let bits = _mm256_shuffle_epi8(_mm256_set1_epi64x(BITS), bits);
                let hits = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bits), bits);
                // Packing interleaves its two sources.
                let hits = if width == 1 { hits } else { _mm256_permute4x64_epi64::<0xD8>(hits) };
                u64::from(_mm256_movemask_epi8(hits) as u32)
            };
            half(0) | half(1) << 32
        })
    }

    /// Each window is the two halves of its wanted set, and its high byte.
    #[target_feature(enable = "avx2")]
    fn in_planes<T>(
        filter: Filter<T>,
        planes: [Stretch; 2],
        windows: &(impl AsRef<[[__m256i; 3]]> + ?Sized),
    ) -> u64 {
        let (hits, mut any) = (&mut filter.hits[..filter.fronts.len()], 0);
        let [[codes, highs], [other_codes, other_highs]] =
            planes.map(|both| both.map(|plane| &plane[..hits.len()]));
        for (index, hits) in hits.iter_mut().enumerate().rev() {
            let half = |half: usize| {
                let codes =
                    _mm256_xor_si256(load(&codes[index], half), load(&other_codes[index], half));
                let highs =
                    _mm256_xor_si256(load(&highs[index], half), load(&other_highs[index], half));
                let (flipped, mut bytes) =
                    (_mm256_xor_si256(codes, _mm256_set1_epi8(-128)), _mm256_setzero_si256());
                for &[lower, upper, high] in windows.as_ref() {
                    let found = _mm256_or_si256(
                        _mm256_shuffle_epi8(lower, codes),
                        _mm256_shuffle_epi8(upper, flipped),
                    );
                    bytes = _mm256_or_si256(
                        bytes,
                        _mm256_and_si256(found, _mm256_cmpeq_epi8(highs, high)),
                    );
                }
                let bits = _mm256_and_si256(_mm256_srli_epi16::<4>(codes), _mm256_set1_epi8(7));
                let bits = _mm256_shuffle_epi8(_mm256_set1_epi64x(BITS), bits);
                u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(
                    _mm256_and_si256(bytes, bits),
                    bits,
                )) as u32)
            };
            *hits = half(0) | half(1) << 32;
            any = 2 * any + u64::from(*hits != 0);
        }
        any
    }
}
