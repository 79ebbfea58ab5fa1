//! Indexes of a long sequence, kept with it so that every evaluator and every rule shares them.
//!
//! An index only narrows the items down by a hash. Whoever asks still tests each one that it gets.

use std::hash::Hasher;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHasher;

use crate::error::Result;
use crate::rule::{Expr, Pattern, Value};

/// A sequence that is made anew for each state is seldom searched this often, and is just scanned.
pub(super) const SCANS_BEFORE_INDEX: u32 = 3;
const MOST_INDEXES: usize = 64;

/// What has been worked out about a long sequence.
#[derive(Debug, Default)]
pub(in crate::rule) struct Notes {
    pub bounds: OnceLock<(i64, i64)>,
    indexes: Mutex<Vec<Entry>>,
}

/// What an index goes by: for the items that pass `guards`, the values of `keys`. Both speak of the
/// variables in `pattern` alone. Without a pattern, it goes by the items themselves.
#[derive(Clone, Copy, Default)]
pub(super) struct Key<'k> {
    pub pattern: Option<&'k Pattern>,
    pub guards: &'k [&'k Expr],
    pub keys: &'k [&'k Expr],
}

#[derive(Debug)]
struct Entry {
    pattern: Option<Pattern>,
    guards: Vec<Expr>,
    keys: Vec<Expr>,
    scans: u32,
    /// `Some(None)` if it cannot be built.
    index: Option<Option<Arc<Index>>>,
}

impl Notes {
    /// The index by `key`, which `build` makes once it has been asked for more than `scans` times.
    pub(super) fn index(
        &self,
        key: Key,
        scans: u32,
        build: impl FnOnce() -> Result<Option<Index>>,
    ) -> Result<Option<Arc<Index>>> {
        let known = self.with_entry(key, |entry| {
            entry.scans = entry.scans.saturating_add(1);
            entry.index.clone().or((entry.scans <= scans).then_some(None))
        });
        if let Some(known) = known {
            return Ok(known);
        }
        let index = build()?.map(Arc::new);
        Ok(self.with_entry(key, |entry| entry.index.insert(index).clone()))
    }

    fn with_entry<T>(&self, key: Key, then: impl FnOnce(&mut Entry) -> T) -> T {
        let mut entries = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |entry: &&mut Entry| {
            entry.pattern.as_ref() == key.pattern
                && entry.keys.iter().eq(key.keys.iter().copied())
                && entry.guards.iter().eq(key.guards.iter().copied())
        };
        if let Some(entry) = entries.iter_mut().find(is_wanted) {
            return then(entry);
        }
        let owned = |exprs: &[&Expr]| exprs.iter().copied().cloned().collect();
        let (pattern, guards, keys) = (key.pattern.cloned(), owned(key.guards), owned(key.keys));
        // The sequence may outlive many rules, so the oldest index makes way.
        if entries.len() == MOST_INDEXES {
            entries.remove(0);
        }
        let last = entries.len();
        entries.push(Entry { pattern, guards, keys, scans: 0, index: None });
        then(&mut entries[last])
    }
}

/// The places of a sequence's items, by a hash of each.
#[derive(Debug)]
pub(super) struct Index {
    /// Where each bucket starts in `entries`, and the last one ends.
    starts: Vec<u32>,
    entries: Vec<(Hash, u32)>,
}

pub(super) type Hash = u32;

impl Index {
    /// The most that it holds for each item while it is built.
    pub const BYTES_PER_ITEM: u64 = 20;

    /// `entries` are hashes with their places, which rise.
    pub fn new(entries: &[(Hash, u32)]) -> Self {
        let buckets = entries.len() / 2 + 1;
        let mut index = Self { starts: vec![0; buckets + 1], entries: entries.to_vec() };
        for &(hash, _) in entries {
            let bucket = index.bucket(hash);
            index.starts[bucket] += 1;
        }
        (1..=buckets).for_each(|bucket| index.starts[bucket] += index.starts[bucket - 1]);
        for &entry in entries.iter().rev() {
            let bucket = index.bucket(entry.0);
            index.starts[bucket] -= 1;
            index.entries[index.starts[bucket] as usize] = entry;
        }
        index
    }

    fn bucket(&self, hash: Hash) -> usize {
        ((u64::from(hash) * (self.starts.len() as u64 - 1)) >> 32) as usize
    }

    /// The places with this hash, rising.
    pub fn places(&self, hash: Hash) -> impl Iterator<Item = u32> {
        let bucket = self.bucket(hash);
        let entries = &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        entries.iter().filter(move |entry| entry.0 == hash).map(|entry| entry.1)
    }
}

/// Hashes values in turn. Equal values give equal hashes, however they are stored.
#[derive(Default)]
pub(super) struct Digest {
    hasher: FxHasher,
    parts: u32,
}

impl Digest {
    /// A sequence may be far too long to walk.
    const MOST_PARTS: u32 = 256;

    pub fn of(value: &Value) -> Hash {
        let mut digest = Self::default();
        digest.add(value);
        digest.finish()
    }

    pub fn add(&mut self, value: &Value) {
        self.parts += 1;
        match value {
            Value::Int(number) => self.hasher.write_i64(*number),
            Value::Seq(items) => {
                self.hasher.write_u64(items.len as u64);
                for item in items.iter() {
                    if self.parts >= Self::MOST_PARTS {
                        break;
                    }
                    self.add(&item);
                }
            }
        }
    }

    pub fn finish(self) -> Hash {
        (self.hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as Hash
    }
}
