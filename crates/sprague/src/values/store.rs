//! Where a search keeps its values: a dense box for states inside it, and a hash table for the rest.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Grid;
use super::cells::{Cell, Column, UNKNOWN};
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::message::{part, say};

/// A state's place: its index in the box, or [`HASHED`] plus its record's place in the arena.
pub(super) type Id = u64;
const HASHED: Id = 1 << 62;

pub(super) struct Store {
    pub grid: Grid,
    /// The first cells of the box. Later states of the box are hashed like any other.
    pub dense: Column,
    pub hashed: Hashed,
}

impl Store {
    pub fn new(meter: &Meter) -> Self {
        Self { grid: Grid::default(), dense: Column::new(meter), hashed: Hashed::new(meter) }
    }

    #[inline]
    fn dense_index(&self, state: &[i64]) -> Option<usize> {
        self.grid.index(state).filter(|&index| index < self.dense.cells.len())
    }

    /// The cell of `state`, without making a place for it.
    #[inline]
    pub fn peek(&mut self, state: &[i64]) -> u64 {
        match self.dense_index(state) {
            Some(index) => self.dense.cells.get(index),
            None => self.hashed.find(state).map_or(UNKNOWN, |record| self.hashed.get(record)),
        }
    }

    /// The place of `state`, made if it has none.
    #[inline]
    pub fn id(&mut self, state: &[i64]) -> Result<Id> {
        match self.dense_index(state) {
            Some(index) => Ok(index as Id),
            None => Ok(HASHED | Id::from(self.hashed.intern(state)?)),
        }
    }

    #[inline]
    pub fn get(&self, id: Id) -> u64 {
        if id < HASHED { self.dense.cells.get(id as usize) } else { self.hashed.get(id as u32) }
    }

    #[inline]
    pub fn set(&mut self, id: Id, cell: u64) -> Result<()> {
        if id < HASHED {
            return self.dense.set(id as usize, cell);
        }
        self.hashed.set(id as u32, cell);
        Ok(())
    }

    pub fn read(&self, id: Id, state: &mut Vec<i64>) {
        if id < HASHED {
            self.grid.read(id as usize, state)
        } else {
            self.hashed.read(id as u32, state)
        }
    }
}

/// States with a 32-bit cell each. A mex or a length is less than the number of states, so it fits.
///
/// A record is its cell, its key's length and its key, padded to whole words. The numbers of a
/// key take seven bits to a byte, so that a state of two small fields needs about 12 bytes here.
pub(super) struct Hashed {
    arena: Vec<[u8; 4]>,
    records: HashTable<u32>,
    key: Vec<u8>,
    lease: Lease,
}

impl Hashed {
    pub fn new(meter: &Meter) -> Self {
        Self {
            arena: Vec::new(),
            records: HashTable::new(),
            key: Vec::new(),
            lease: meter.lease(part::the_search),
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn find(&mut self, state: &[i64]) -> Option<u32> {
        self.key.clear();
        // A memory field's default may be negative, so the sign goes in the lowest bit.
        state
            .iter()
            .for_each(|&field| put_number((field << 1 ^ field >> 63) as u64, &mut self.key));
        self.records
            .find(hash(&self.key), |&record| key_of(&self.arena, record) == self.key)
            .copied()
    }

    #[inline]
    pub fn intern(&mut self, state: &[i64]) -> Result<u32> {
        self.find(state).map_or_else(|| self.insert_key(), Ok)
    }

    fn insert_key(&mut self) -> Result<u32> {
        let too_many = |_| Error::fixed_limit(say::too_many_states());
        let record = u32::try_from(self.arena.len()).map_err(too_many)?;
        if self.records.len() == self.records.capacity() {
            self.double_table()?;
        }
        self.lease.cover(4 * self.arena.len() + self.key.len() + self.records.allocation_size())?;
        let (length, key_hash) = (self.key.len(), hash(&self.key));
        put_number(length as u64, &mut self.key);
        self.key.rotate_left(length);
        self.key.resize(self.key.len().next_multiple_of(4), 0);
        self.arena.push(u32::narrow(UNKNOWN).to_ne_bytes());
        self.arena.extend_from_slice(self.key.as_chunks().0);
        self.records.insert_unique(key_hash, record, |&record| hash(key_of(&self.arena, record)));
        Ok(record)
    }

    /// Builds the larger table from the arena, so that the two tables are never held together and
    /// the keys are read in order.
    #[cold]
    fn double_table(&mut self) -> Result<()> {
        let capacity = (2 * self.records.capacity()).max(14);
        self.lease.cover(4 * self.arena.len() + 2 * self.records.allocation_size())?;
        self.records = HashTable::new();
        self.records = HashTable::with_capacity(capacity);
        let hash_of = |&record: &u32| hash(key_of(&self.arena, record));
        let mut record = 0;
        while record < self.arena.len() {
            self.records.insert_unique(hash_of(&(record as u32)), record as u32, hash_of);
            let mut rest = self.arena[record + 1..].as_flattened();
            let (before, length) = (rest.len(), take_number(&mut rest) as usize);
            record += 1 + (before - rest.len() + length).div_ceil(4);
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, record: u32) -> u64 {
        u32::from_ne_bytes(self.arena[record as usize]).widen()
    }

    #[inline]
    pub fn set(&mut self, record: u32, cell: u64) {
        self.arena[record as usize] = u32::narrow(cell).to_ne_bytes();
    }

    pub fn read(&self, record: u32, state: &mut Vec<i64>) {
        state.clear();
        let mut key = key_of(&self.arena, record);
        while !key.is_empty() {
            let number = take_number(&mut key);
            state.push((number >> 1) as i64 ^ -((number & 1) as i64));
        }
    }
}

#[inline]
fn hash(key: &[u8]) -> u64 {
    FxBuildHasher.hash_one(key)
}

#[inline]
fn key_of(arena: &[[u8; 4]], record: u32) -> &[u8] {
    let mut bytes = arena[record as usize + 1..].as_flattened();
    let length = take_number(&mut bytes);
    &bytes[..length as usize]
}

#[inline]
fn put_number(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
fn take_number(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}
