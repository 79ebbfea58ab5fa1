//! Lists of options that were looked up in a given graph. A sweep and a search ask for a state's
//! options up to three times, and its arcs lie scattered in memory.

use super::cells::UNKNOWN;
use super::store::Hashed;
use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;
use crate::rule::{Options, Rule};

pub(super) struct KeptOptions {
    /// For each state, where its list starts in `words`, with its length.
    starts: Hashed,
    words: Vec<i64>,
    most_words: usize,
    lease: Lease,
}

impl KeptOptions {
    /// `None` unless the rule looks its moves up.
    pub fn new(rule: &Rule, meter: &Meter) -> Option<Self> {
        /// Enough for a million arcs. A game with more states than its graph has vertices stops here.
        const MOST_WORDS: u64 = 5 << 20;
        (rule.given_arcs() > 0).then(|| Self {
            starts: Hashed::new(meter),
            words: Vec::new(),
            most_words: MOST_WORDS.min(meter.free_memory() / 256) as usize,
            lease: meter.lease(part::the_search),
        })
    }

    /// Whether the options of `state` were kept. They are then in `options`.
    pub fn recall(&mut self, state: &[i64], options: &mut Options) -> Result<bool> {
        let start = self.starts.find(state).map_or(UNKNOWN, |record| self.starts.get(record));
        let Some([length, words @ ..]) = self.words.get(start as usize..) else { return Ok(false) };
        options.lease.cover(8 * *length as usize)?;
        words[..*length as usize].clone_into(&mut options.words);
        Ok(true)
    }

    pub fn keep(&mut self, state: &[i64], options: &Options) -> Result<()> {
        let words = self.words.len() + 1 + options.words.len();
        if words <= self.most_words {
            self.lease.cover(8 * words)?;
            let record = self.starts.intern(state)?;
            self.starts.set(record, self.words.len() as u64);
            self.words.push(options.words.len() as i64);
            self.words.extend_from_slice(&options.words);
        }
        Ok(())
    }
}
