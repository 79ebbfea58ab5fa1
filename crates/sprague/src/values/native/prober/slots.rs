//! The cells of a search by key: an array of all keys, or a hash table of blocks of neighbouring keys.
//! A block is one key where states lie apart. Where they cluster, longer ones keep the table in the cache.

use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;

/// What a slot holds. A value is stored as [`FIRST_VALUE`] more, in one byte while all fit.
pub type Code = u32;
pub const UNSEEN: Code = 0;
/// On the search's current path.
pub const OPEN: Code = 1;
pub const HOT: Code = 2;
pub const FIRST_VALUE: Code = 3;

/// How a hash table groups its keys: `count` blocks, each of the keys that differ in `bits` low bits.
#[derive(Clone, Copy)]
pub struct Blocks {
    pub bits: u32,
    pub count: u64,
}

/// A hash table probes in line and never wraps round. A slot starts with one more than its block's
/// number, or with 0 if it is free, as the last one always is. The block's codes follow.
pub struct Slots {
    bytes: Vec<u8>,
    /// The bytes of a slot's number, which are none in an array, and of a code.
    key_width: usize,
    width: usize,
    bits: u32,
    /// For a hash table, the slots at which a probe may start, and how many are taken.
    homes: usize,
    taken: usize,
    lease: Lease,
}

impl Slots {
    /// A hash table doubles up to so many homes.
    const SMALL: usize = 1 << 18;
    /// A longer block would span more lines of the cache.
    const MOST_BITS: u32 = 5;

    pub fn array(len: u64, width: usize, meter: &Meter) -> Result<Self> {
        let mut lease = meter.lease(part::the_search);
        let bytes = lease.filled(0, len.saturating_mul(width as u64))?;
        Ok(Self { bytes, key_width: 0, width, bits: 0, homes: 0, taken: 0, lease })
    }

    pub fn hashed(Blocks { bits, count }: Blocks, width: usize, meter: &Meter) -> Result<Self> {
        let homes = count + count / 3 + 64;
        Ok(Self {
            key_width: 8,
            width,
            bits,
            homes: homes as usize,
            ..Self::array(homes + 1, 8 + (width << bits), meter)?
        })
    }

    pub fn is_array(&self) -> bool {
        self.key_width == 0
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn blocks(&self) -> Blocks {
        Blocks { bits: self.bits, count: self.taken as u64 }
    }

    /// Whether it is a hash table that is too large for the second cache.
    #[inline(always)]
    pub fn is_scattered(&self) -> bool {
        !self.is_array() && self.bytes.len() > 1 << 20
    }

    /// The blocks in which a hash table of about so many `states` would be much smaller, or else its own.
    pub fn best_blocks(&self, states: u64) -> Result<Blocks> {
        const SAMPLES: u64 = 64;
        // A key that shares its block with k - 1 others takes 1/k of a slot.
        let (mut shares, mut seen) = ([0.0; Self::MOST_BITS as usize + 1], 0u64);
        let step = states / SAMPLES + 1;
        self.each(|key, _| {
            for (bits, share) in (0..).zip(&mut shares).take_while(|_| seen.is_multiple_of(step)) {
                let keys = (0..1 << bits).filter(|low| self.get(key ^ low) != UNSEEN).count();
                *share += step as f64 / keys as f64;
            }
            seen += 1;
            Ok(())
        })?;
        let bytes = |it: &Blocks| it.count * (8 + (self.width << it.bits)) as u64;
        let choices = (0..).zip(shares).map(|(bits, count)| Blocks { bits, count: count as u64 });
        let best = choices.min_by_key(bytes).filter(|best| best.bits != self.bits);
        Ok(best.filter(|best| 3 * bytes(best) < 2 * bytes(&self.blocks())).unwrap_or(self.blocks()))
    }

    #[inline(always)]
    fn size(&self) -> usize {
        self.key_width + (self.width << self.bits)
    }

    /// Where a key's code stands in its slot of a hash table.
    #[inline(always)]
    fn offset(&self, key: u64) -> usize {
        8 + (key as usize & ((1 << self.bits) - 1)) * self.width
    }

    #[inline(always)]
    fn word(&self, place: usize) -> u64 {
        self.bytes[place..].first_chunk().map_or(0, |word| u64::from_ne_bytes(*word))
    }

    #[inline(always)]
    fn code(&self, place: usize) -> Code {
        match self.width {
            1 => self.bytes[place].into(),
            _ => self.bytes[place..].first_chunk().map_or(0, |code| Code::from_le_bytes(*code)),
        }
    }

    /// Homes rise with the hash, so that a larger table keeps the order of the keys.
    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        let mixed = (key >> self.bits).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        ((u128::from(hash) * self.homes as u128) >> 64) as usize * self.size()
    }

    /// The slot that has `key`, or the free one that would get it.
    #[inline(always)]
    fn probe(&self, key: u64) -> usize {
        let mut place = self.home(key);
        while let word @ 1.. = self.word(place)
            && word != (key >> self.bits) + 1
        {
            place += self.size();
        }
        place
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Code {
        self.code(match self.is_array() {
            true => key as usize * self.width,
            false => self.probe(key) + self.offset(key),
        })
    }

    /// Starts to fetch the slot of a key that may be wanted soon. Any number will do.
    #[allow(unsafe_code)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        #[cfg(target_arch = "x86_64")]
        if self.is_scattered() {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            let slot = self.bytes.as_ptr().wrapping_add(self.home(key));
            // SAFETY: every such processor has the instruction, which reads nothing.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(slot.cast()) }
        }
    }

    /// Folds each of `keys` with its code.
    #[inline(always)]
    pub fn fold<T>(
        &self,
        keys: impl Iterator<Item = u64> + Clone,
        mut all: T,
        mut add: impl FnMut(T, u64, Code) -> T,
    ) -> T {
        let bytes = &self.bytes[..];
        if self.size() == 1 {
            for key in keys {
                all = add(all, key, bytes[key as usize].into());
            }
            return all;
        }
        if self.is_scattered() {
            // Loads that no branch waits for fetch all the slots at once.
            std::hint::black_box(keys.clone().fold(0, |any, key| any | bytes[self.home(key)]));
        }
        for key in keys {
            all = add(all, key, self.get(key));
        }
        all
    }

    /// The code must fit.
    #[inline(always)]
    pub fn set(&mut self, key: u64, code: Code) -> Result<()> {
        let place = match self.is_array() {
            true => key as usize * self.width,
            false => self.claim(key)? + self.offset(key),
        };
        match self.width {
            1 => self.bytes[place] = code as u8,
            _ => self.bytes[place..place + 4].copy_from_slice(&code.to_le_bytes()),
        }
        Ok(())
    }

    #[inline]
    fn claim(&mut self, key: u64) -> Result<usize> {
        let mut place = self.probe(key);
        if self.word(place) == 0 {
            // A small table can afford short probes.
            if 5 * self.taken >= (if self.homes < Self::SMALL { 3 } else { 4 }) * self.homes {
                self.grow()?;
                place = self.probe(key);
            }
            self.keep_end_free(place)?;
            self.bytes[place..place + 8].copy_from_slice(&((key >> self.bits) + 1).to_ne_bytes());
            self.taken += 1;
        }
        Ok(place)
    }

    #[inline]
    fn keep_end_free(&mut self, place: usize) -> Result<()> {
        if place + self.size() == self.bytes.len() { self.lengthen(64) } else { Ok(()) }
    }

    #[cold]
    fn lengthen(&mut self, slots: usize) -> Result<()> {
        let len = self.bytes.len() + slots * self.size();
        self.lease.resize(len as u64)?;
        self.lease.allocate(&mut self.bytes, len as u64)?;
        self.bytes.resize(len, 0);
        Ok(())
    }

    /// Spreads the slots out in place from the end, so that two tables are never held together.
    #[cold]
    fn grow(&mut self) -> Result<()> {
        let (size, end) = (self.size(), self.bytes.len());
        let more = if self.homes < Self::SMALL { self.homes } else { self.homes / 8 };
        self.lengthen(more)?;
        self.homes += more;
        let mut early = Vec::new();
        for from in (0..end / size).rev().map(|slot| slot * size) {
            let Some(block) = self.word(from).checked_sub(1) else { continue };
            let key = block << self.bits;
            self.bytes[from..from + 8].fill(0);
            self.taken -= 1;
            // A probe must not pass over slots that are still to move.
            if self.home(key) < from {
                early.push((key, self.bytes[from + 8..from + size].to_vec()));
            } else if let to = self.claim(key)?
                && to != from
            {
                self.bytes.copy_within(from + 8..from + size, to + 8);
            } else {
                continue;
            }
            self.bytes[from + 8..from + size].fill(0);
        }
        for (key, codes) in early {
            let to = self.claim(key)?;
            self.bytes[to + 8..to + size].copy_from_slice(&codes);
        }
        Ok(())
    }

    /// Visits every key whose code is not [`UNSEEN`].
    pub fn each(&self, mut visit: impl FnMut(u64, Code) -> Result<()>) -> Result<()> {
        let size = self.size();
        for (chunk, bytes) in self.bytes.chunks(64 * size).enumerate() {
            if bytes.iter().fold(0, |any, byte| any | byte) == 0 {
                continue;
            }
            for slot in 64 * chunk..64 * chunk + bytes.len() / size {
                for low in 0..1 << self.bits {
                    let code = self.code(slot * size + self.key_width + low * self.width);
                    if code != UNSEEN {
                        let block =
                            if self.is_array() { slot as u64 } else { self.word(slot * size) - 1 };
                        visit(block << self.bits | low as u64, code)?;
                    }
                }
            }
        }
        Ok(())
    }
}
