//! The inner loop of the sparse method: one move at a time, for a whole block of heaps.

use super::BLOCK;
use super::classes::Tag;
use super::window::Window;
use crate::simd::Level;
use crate::values::vector::{Job, Processor, Vector};

/// Codes are marked in groups of this many.
pub(super) const GROUP: usize = 16;

/// A set of codes for each heap of a block: word w of heap i is at `[w][i]`.
pub(super) type Marks = [[u64; BLOCK]];

/// A move that leaves the heap `distance` below, and perhaps a second heap of a fixed size.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub distance: u32,
    /// The two parts of the key, each in all four bytes, ready to be spread over a vector.
    low: u32,
    high: u32,
}

impl Offset {
    pub fn new(distance: usize, key: Tag) -> Self {
        Self { distance: distance as u32, low: repeated(key & 0xF), high: repeated(key >> 4) }
    }

    /// The option's tag is this, xor the tag of the heap below.
    #[inline(always)]
    pub fn key(self) -> Tag {
        Tag::from(self.low as u8) | Tag::from(self.high as u8) << 4
    }
}

#[inline(always)]
fn repeated(byte: u16) -> u32 {
    u32::from(byte) * 0x0101_0101
}

/// The work of marking `groups` of codes for a block.
pub(super) fn marking_work(processor: Processor, offsets: usize, groups: usize) -> u64 {
    let slowness = match processor.level() {
        Level::Avx512 => 1,
        Level::Avx2 => 3,
        Level::Portable => 8,
    };
    (offsets as u64 + 16) * (groups as u64 + 2) * slowness / 3
}

/// Sets `marks` to the options of one class that `offsets` give to the block from heap `start`.
/// Codes beyond the first `groups` are left unmarked.
pub(super) struct Marking<'a> {
    pub window: &'a Window,
    pub offsets: &'a [Offset],
    pub start: usize,
    pub class: Tag,
    pub groups: usize,
    pub marks: &'a mut Marks,
}

/// Byte p of every heap's set, for three words.
type Planes = [[u8; BLOCK]; 24];

impl Job for Marking<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (mut first, mut planes) = (0, [[0; BLOCK]; 24]);
        while first < self.groups {
            let left = self.groups - first;
            // A few spilt registers cost less than another pass.
            let is_last = V::PAIRS == 8 && left <= 12 && first % 16 == 0;
            let count = if is_last { left } else { left.min(V::PAIRS) };
            match count {
                1 => self.pass::<V, 1>(first, &mut planes),
                2 => self.pass::<V, 2>(first, &mut planes),
                3 => self.pass::<V, 3>(first, &mut planes),
                5 if V::PAIRS > 4 => self.pass::<V, 5>(first, &mut planes),
                6 if V::PAIRS > 4 => self.pass::<V, 6>(first, &mut planes),
                7 if V::PAIRS > 4 => self.pass::<V, 7>(first, &mut planes),
                8 if V::PAIRS > 4 => self.pass::<V, 8>(first, &mut planes),
                9 if V::PAIRS > 4 => self.pass::<V, 9>(first, &mut planes),
                10 if V::PAIRS > 4 => self.pass::<V, 10>(first, &mut planes),
                11 if V::PAIRS > 4 => self.pass::<V, 11>(first, &mut planes),
                12 if V::PAIRS > 4 => self.pass::<V, 12>(first, &mut planes),
                _ => self.pass::<V, 4>(first, &mut planes),
            }
            planes[2 * count..8 * count.div_ceil(4)].fill([0; BLOCK]);
            for word in 0..count.div_ceil(4) {
                transpose(&planes.as_chunks().0[word], &mut self.marks[first / 4 + word]);
            }
            first += count;
        }
        self.marks[self.groups.div_ceil(4)..].fill([0; BLOCK]);
    }
}

impl Marking<'_> {
    /// Marks the groups from `first`, which is a multiple of a power of two no less than `COUNT`.
    #[inline(always)]
    fn pass<V: Vector, const COUNT: usize>(&self, first: usize, planes: &mut Planes) {
        let base = V::repeat(repeated(self.class >> 4 | first as u16));
        for part in 0..BLOCK / V::LANES {
            let lane = part * V::LANES;
            let mut sets = [[V::repeat(0); 2]; COUNT];
            for offset in self.offsets {
                let below = (self.start + lane).wrapping_sub(offset.distance as usize);
                let [low, high] = self.window.load::<V>(below);
                let bits = low.xor(V::repeat(offset.low)).one_hot();
                let groups = high.xor(V::repeat(offset.high)).xor(base);
                for (group, set) in sets.iter_mut().enumerate() {
                    let is_here = groups.equals(group);
                    *set = [set[0].or(bits[0].and(is_here)), set[1].or(bits[1].and(is_here))];
                }
            }
            for (group, set) in sets.iter().enumerate() {
                set[0].store(&mut planes[2 * group][lane..]);
                set[1].store(&mut planes[2 * group + 1][lane..]);
            }
        }
    }
}

#[inline(always)]
fn transpose(planes: &[[u8; BLOCK]; 8], words: &mut [u64; BLOCK]) {
    for (lane, word) in words.iter_mut().enumerate() {
        let pair = |p: usize| u16::from(planes[p][lane]) | u16::from(planes[p + 1][lane]) << 8;
        let four = |p: usize| u32::from(pair(p)) | u32::from(pair(p + 2)) << 16;
        *word = u64::from(four(0)) | u64::from(four(4)) << 32;
    }
}
