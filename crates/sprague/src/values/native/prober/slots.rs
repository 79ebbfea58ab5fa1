//! The cells of a search by key: an array of all keys, or a hash table with each cell beside its key.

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

/// A hash table probes in line and never wraps round. A slot starts with one more than its key, or
/// with 0 if it is free, as the last one always is.
pub struct Slots {
    bytes: Vec<u8>,
    /// The bytes of a slot's key, which are none in an array, and of its code.
    key_width: usize,
    width: usize,
    /// For a hash table, the slots at which a probe may start, and how many are taken.
    homes: usize,
    taken: usize,
    lease: Lease,
}

impl Slots {
    /// A hash table doubles up to so many homes.
    const SMALL: usize = 1 << 18;

    pub fn array(len: u64, width: usize, meter: &Meter) -> Result<Self> {
        let mut lease = meter.lease(part::the_search);
        let bytes = lease.filled(0, len.saturating_mul(width as u64))?;
        Ok(Self { bytes, key_width: 0, width, homes: 0, taken: 0, lease })
    }

    /// With room for `count` states.
    pub fn hashed(count: u64, width: usize, meter: &Meter) -> Result<Self> {
        let homes = count + count / 3 + 64;
        Ok(Self {
            key_width: 8,
            width,
            homes: homes as usize,
            ..Self::array(homes + 1, 8 + width, meter)?
        })
    }

    pub fn is_array(&self) -> bool {
        self.key_width == 0
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    fn size(&self) -> usize {
        self.key_width + self.width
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
        let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        ((u128::from(hash) * self.homes as u128) >> 64) as usize * self.size()
    }

    /// The slot that has `key`, or the free one that would get it.
    #[inline(always)]
    fn probe(&self, key: u64) -> usize {
        let mut place = self.home(key);
        while let word @ 1.. = self.word(place)
            && word != key + 1
        {
            place += self.size();
        }
        place
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Code {
        self.code(if self.is_array() { key as usize * self.width } else { self.probe(key) + 8 })
    }

    /// Starts to fetch the slot of a key that may be wanted soon. Any number will do.
    #[allow(unsafe_code)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        #[cfg(target_arch = "x86_64")]
        if !self.is_array() {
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
        if !self.is_array() {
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
        let place = if self.is_array() { key as usize * self.width } else { self.claim(key)? + 8 };
        self.put(place, code);
        Ok(())
    }

    #[inline(always)]
    fn put(&mut self, place: usize, code: Code) {
        match self.width {
            1 => self.bytes[place] = code as u8,
            _ => self.bytes[place..place + 4].copy_from_slice(&code.to_le_bytes()),
        }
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
            self.bytes[place..place + 8].copy_from_slice(&(key + 1).to_ne_bytes());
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
            let Some(key) = self.word(from).checked_sub(1) else { continue };
            let code = self.code(from + 8);
            self.bytes[from..from + 8].fill(0);
            self.put(from + 8, UNSEEN);
            self.taken -= 1;
            // A probe must not pass over slots that are still to move.
            if self.home(key) < from { early.push((key, code)) } else { self.set(key, code)? }
        }
        early.into_iter().try_for_each(|(key, code)| self.set(key, code))
    }

    /// Visits every key whose code is not [`UNSEEN`].
    pub fn each(&self, mut visit: impl FnMut(u64, Code) -> Result<()>) -> Result<()> {
        let size = self.size();
        for (block, bytes) in self.bytes.chunks(64 * size).enumerate() {
            if bytes.iter().fold(0, |any, byte| any | byte) == 0 {
                continue;
            }
            for slot in 64 * block..64 * block + bytes.len() / size {
                if let code @ 1.. = self.code(slot * size + self.key_width) {
                    visit(
                        if self.is_array() { slot as u64 } else { self.word(slot * size) - 1 },
                        code,
                    )?;
                }
            }
        }
        Ok(())
    }
}
