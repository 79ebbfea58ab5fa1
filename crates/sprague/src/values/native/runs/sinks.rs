//! Three ways to learn which values the vectors of a scan hold.

use super::{Run, Site, Test};
use crate::values::vector::{Vector, code_of, value_of};

/// The bytes 1, 2, 4... 128, twice.
const BITS: u128 = 0x8040_2010_0804_0201_8040_2010_0804_0201;

/// A run, a residue class of its turns, and the place of a vector's first lane in that.
pub type Turns<'r> = (&'r Run, usize, usize);

pub trait Sink<V: Vector> {
    /// Whether most vectors pass.
    #[inline(always)]
    fn is_quiet(&self) -> bool {
        true
    }

    /// Takes in the codes and any high bytes of a vector of values, if that is quick. Says whether it was.
    fn passes(&mut self, codes: V, highs: Option<V>) -> bool;
    /// Takes in the lanes that are all ones in `keep`, as the first is. Says whether it wants more.
    fn take(&mut self, codes: V, highs: Option<V>, keep: V, turns: Turns) -> bool;
}

/// The lanes of `keep` whose values are below 256.
#[inline(always)]
fn narrow<V: Vector>(highs: Option<V>, keep: V) -> V {
    if let Some(highs) = highs { highs.equals(0).and(keep) } else { keep }
}

/// Flags every value, where they are too many to seek a few hundred at a time.
pub struct Flagger<'f>(pub &'f mut [u8; 1 << 16]);

impl<V: Vector> Sink<V> for Flagger<'_> {
    #[inline(always)]
    fn passes(&mut self, codes: V, highs: Option<V>) -> bool {
        let ([first, second], mut bytes) = (codes.pairs(highs.unwrap_or(V::splat(0))), [0; 128]);
        first.store(&mut bytes);
        second.store(&mut bytes[V::LANES..]);
        for pair in &std::hint::black_box(&bytes).as_chunks().0[..V::LANES] {
            self.0[usize::from(u16::from_le_bytes(*pair))] = 0xFF;
        }
        true
    }

    #[inline(always)]
    fn take(&mut self, codes: V, highs: Option<V>, keep: V, _: Turns) -> bool {
        let (mut halves, mut bytes) = ([codes, highs.unwrap_or(V::splat(0))], [0; 64]);
        // The first lane stands in those that do not count.
        for half in &mut halves {
            half.store(&mut bytes);
            *half = half.and(keep).or(V::splat(bytes[0]).without(keep));
        }
        self.passes(halves[0], Some(halves[1]))
    }
}

/// The set of the values whose codes have these flags.
#[inline(always)]
pub fn flagged(flags: &[u8; 256]) -> [u64; 4] {
    let mut bytes = [[0u8; 16]; 2];
    for (row, flags) in flags.as_chunks::<16>().0.iter().enumerate() {
        for (byte, flag) in bytes[row / 8].iter_mut().zip(flags) {
            *byte |= flag & 1 << (row % 8);
        }
    }
    let words = bytes.as_flattened().as_chunks().0;
    [0, 1, 2, 3].map(|word| u64::from_le_bytes(words[word]))
}

/// Collects the values below 32 without a branch. Each lane has the four bytes of a bit set.
pub struct Collector<V>([V; 4]);

impl<V: Vector> Collector<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([V::repeat(0); 4])
    }

    #[inline(always)]
    fn add(&mut self, codes: V, keep: V) {
        let (bits, places) =
            (codes.high_nibbles().pick(V::table(BITS)).and(keep), codes.and(V::splat(0x8F)));
        for (place, lanes) in self.0.iter_mut().enumerate() {
            *lanes = lanes.or(bits.and(places.equals(place)));
        }
    }

    #[inline(always)]
    pub fn values(&self) -> u64 {
        let mut values = 0;
        for (place, lanes) in self.0.iter().enumerate() {
            let mut bytes = [0; 64];
            lanes.store(&mut bytes);
            let words = bytes[..V::LANES].as_chunks().0.iter();
            let word = words.fold(0, |all, word| all | u64::from_ne_bytes(*word));
            let byte = [32, 16, 8].iter().fold(word, |word, shift| word | word >> shift) & 0xFF;
            values |= byte << (8 * place);
        }
        values
    }
}

impl<V: Vector> Sink<V> for Collector<V> {
    #[inline(always)]
    fn passes(&mut self, codes: V, highs: Option<V>) -> bool {
        self.add(codes, narrow(highs, V::splat(0xFF)));
        true
    }

    #[inline(always)]
    fn take(&mut self, codes: V, highs: Option<V>, keep: V, _: Turns) -> bool {
        self.add(codes, narrow(highs, keep));
        true
    }
}

/// Looks each value up in a register of those that are wanted, so that only the hits leave the
/// vectors, and only they are tested. A branch for each hit is slow while hits are many, so it
/// starts by flagging every value.
pub struct Sieve<'h, 's, V> {
    /// The two halves of the wanted set.
    tables: [V; 2],
    /// For how many more vectors it flags, before it strikes the flagged values.
    flagging: usize,
    hits: &'h mut Hits<'s>,
}

#[repr(C, align(64))]
pub struct Hits<'s> {
    codes: [u8; 64],
    flags: [u8; 256],
    /// A code that is not wanted, to stand in the lanes that do not count.
    spare: u8,
    wanted: &'s mut [u64; 4],
    sites: &'s [Site],
    test: Option<Test<'s>>,
    /// `None` after a test was declined.
    work: Option<u64>,
}

impl<'h, 's, V: Vector> Sieve<'h, 's, V> {
    #[inline(always)]
    pub fn new(hits: &'h mut Hits<'s>) -> Self {
        let wanted = *hits.wanted;
        let spare = (0..4)
            .find(|&word| wanted[word] != u64::MAX)
            .map(|word| 64 * word + wanted[word].trailing_ones() as usize);
        hits.spare = code_of(spare.unwrap_or(0));
        let mut sieve = Self { tables: tables(&wanted), flagging: 0, hits };
        if spare.is_some() && sieve.hits.test.is_none() {
            sieve.pace(count(&wanted));
        }
        sieve
    }

    /// The lanes that hold a wanted value.
    #[inline(always)]
    fn found(&self, codes: V, keep: V) -> u64 {
        let bytes = codes.pick(self.tables[0]).or(codes.xor(V::splat(0x80)).pick(self.tables[1]));
        let hits = codes.high_nibbles().pick(V::table(BITS)).and(bytes);
        hits.and(keep).zeros() ^ u64::MAX >> (64 - V::LANES)
    }

    /// Flags another block if the last had so many new values that it pays.
    #[inline(always)]
    fn pace(&mut self, new: u32) {
        const BLOCK: usize = 256;
        const MANY: u32 = 6;
        self.flagging = if new >= MANY { BLOCK / V::LANES } else { 0 };
    }

    /// The work beside that of reading the vectors.
    #[inline(always)]
    pub fn finish(self) -> Option<u64> {
        if self.flagging > 0 {
            self.hits.strike_flagged();
        }
        self.hits.work
    }
}

#[inline(always)]
fn count(set: &[u64; 4]) -> u32 {
    set.iter().map(|word| word.count_ones()).sum()
}

#[inline(always)]
fn tables<V: Vector>(set: &[u64; 4]) -> [V; 2] {
    let half = |half: usize| u128::from(set[2 * half]) | u128::from(set[2 * half + 1]) << 64;
    [V::table(half(0)), V::table(half(1))]
}

impl<V: Vector> Sink<V> for Sieve<'_, '_, V> {
    #[inline(always)]
    fn is_quiet(&self) -> bool {
        self.flagging == 0
    }

    #[inline(always)]
    fn passes(&mut self, codes: V, highs: Option<V>) -> bool {
        self.found(codes, narrow(highs, V::splat(0xFF))) == 0
    }

    #[inline(always)]
    fn take(&mut self, codes: V, highs: Option<V>, keep: V, turns: Turns) -> bool {
        let keep = narrow(highs, keep);
        if self.flagging == 0 {
            let found = self.found(codes, keep);
            if found == 0 {
                return true;
            }
            codes.store(&mut self.hits.codes);
            self.hits.strike(found, turns);
        } else {
            let Hits { codes: lanes, flags, spare, .. } = self.hits;
            codes.and(keep).or(V::splat(*spare).without(keep)).store(lanes);
            // Hidden, since bytes are quicker to load than to take out of a register.
            for &code in &std::hint::black_box(&*lanes)[..V::LANES] {
                flags[usize::from(code)] = 0xFF;
            }
            self.flagging -= 1;
            if self.flagging > 0 {
                return true;
            }
            let new = self.hits.strike_flagged();
            self.pace(new);
        }
        self.tables = tables(self.hits.wanted);
        self.hits.wanted.iter().fold(0, |any, word| any | word) != 0 && self.hits.work.is_some()
    }
}

impl<'s> Hits<'s> {
    #[inline(always)]
    pub fn new(wanted: &'s mut [u64; 4], sites: &'s [Site], test: Option<Test<'s>>) -> Self {
        Self { codes: [0; _], flags: [0; _], spare: 0, wanted, sites, test, work: Some(20) }
    }

    /// Gives how many wanted values were flagged.
    #[inline(always)]
    fn strike_flagged(&mut self) -> u32 {
        let before = count(self.wanted);
        for (wanted, flagged) in self.wanted.iter_mut().zip(flagged(&self.flags)) {
            *wanted &= !flagged;
        }
        self.work = self.work.map(|work| work + 90);
        before - count(self.wanted)
    }

    #[inline(always)]
    fn strike(&mut self, mut found: u64, turns: Turns) {
        self.work = self.work.map(|work| work + 10);
        while found != 0 {
            let lane = found.trailing_zeros() as usize % 64;
            found &= found - 1;
            let value = value_of(self.codes[lane]);
            let bit = 1 << (value % 64);
            if self.test.is_none()
                || (self.wanted[value / 64] & bit != 0 && self.admits(turns, lane))
            {
                self.wanted[value / 64] &= !bit;
            }
        }
    }

    #[cold]
    fn admits(&mut self, (run, class, offset): Turns, lane: usize) -> bool {
        let turn = class + (offset + lane) * self.sites[run.site].period.get() as usize;
        let tested = self.test.as_mut().and_then(|test| test(run, turn));
        self.work = self.work.zip(tested).map(|(work, (_, more))| work + 6 + more);
        tested.is_some_and(|(passes, _)| passes)
    }
}
