//! Heaps that play like Nim in misère sums.
//!
//! A position of Nim has the normal and misère values (0, 1) or (1, 0), and is then *fickle*, or it
//! has (g, g) and is *firm*. A heap is tame when it and all its followers have such a pair. A sum of
//! tame heaps is tame, and is fickle exactly when all its heaps are (Conway, *On Numbers and Games*).

use super::Monoid;
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::say;
use crate::numbers::mex;
use crate::rule::Rule;
use crate::values::{HeapValuations, Valuation};

/// A cell is a Grundy value above these two bits.
const FIRM: u64 = 1;
const WILD: u64 = 2;
const FLAGS: u64 = FIRM | WILD;

fn misere_value(cell: u64) -> u64 {
    (cell >> 2) ^ u64::from(cell & FIRM == 0)
}

fn sum(a: u64, b: u64) -> u64 {
    (a ^ b) | ((a | b) & FLAGS)
}

struct Tameness {
    stops_at_wild: bool,
}

impl Valuation for Tameness {
    fn add(&self, total: u64, part: u64, times: i64) -> u64 {
        sum(total, if times % 2 == 1 { part } else { part & FLAGS })
    }

    fn cell(&self, options: &[u64]) -> Result<u64> {
        let seen = &mut Vec::new();
        let normal = mex(options.iter().map(|cell| cell >> 2), seen);
        let misere = if options.is_empty() {
            1
        } else {
            mex(options.iter().map(|&cell| misere_value(cell)), seen)
        };
        let flags = match (normal, misere) {
            _ if options.iter().any(|cell| cell & WILD != 0) => WILD,
            (0, 1) | (1, 0) => 0,
            _ if normal == misere => FIRM,
            _ => WILD,
        };
        if flags == WILD && self.stops_at_wild {
            return Err(Error::fixed_limit(say::wild()));
        }
        Ok(normal << 2 | flags)
    }
}

/// Tameness, computed for the heaps at hand.
pub(crate) struct TameHeaps<'a>(HeapValuations<'a>);

impl<'a> TameHeaps<'a> {
    /// As a [`Monoid`], it fails at the first wild follower.
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self(HeapValuations::new(rule, &Tameness { stops_at_wild: true }, meter))
    }

    pub(super) fn telling_wild(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self(HeapValuations::new(rule, &Tameness { stops_at_wild: false }, meter))
    }

    /// The Grundy value of a tame heap, and its misère value.
    pub(super) fn values_if_tame(&mut self, state: &[i64]) -> Result<Option<(u64, u64)>> {
        let cell = self.0.value(state)?;
        Ok((cell & WILD == 0).then(|| (cell >> 2, misere_value(cell))))
    }
}

impl Monoid for TameHeaps<'_> {
    fn of_heap(&mut self, state: &[i64]) -> Result<u64> {
        self.0.value(state)
    }

    fn multiply(&self, a: u64, b: u64) -> u64 {
        sum(a, b)
    }

    fn is_lost(&self, value: u64) -> bool {
        misere_value(value) == 0
    }
}
