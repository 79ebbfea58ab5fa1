//! Misère quotients (Plambeck and Siegel): a finite monoid that gives the winner of any sum.
//!
//! Positions are ordered by their count of the largest heap, then of the next, and so on. Every
//! move goes down in this order. It is the order of their heaps written as falling lists.

mod bits;
mod extension;
mod images;
mod minimise;
mod monoid;
mod period;
mod search;
mod verify;

use std::sync::Arc;

use monoid::{Monoid, Multiply};

use crate::message::{Name, part};
pub(crate) use search::QuotientSearch;

/// 0 is the identity. Elements are numbered in the order of their least positions.
pub(crate) type Element = u32;

/// What leases call all the memory of this module.
const MEMORY: Name = part::the_misere_quotient;

/// The quotient of the sums of heaps up to some size, or of all heaps.
#[derive(Clone, Debug)]
pub(crate) struct Quotient {
    monoid: Arc<Monoid>,
    phi: Vec<Element>,
    period: Option<(u64, u64)>,
    growth: Vec<(u64, usize, usize)>,
}

impl Quotient {
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    pub fn multiply(&self, a: Element, b: Element) -> Element {
        self.monoid.multiply(a, b)
    }

    /// Whether `x` is in the P-portion.
    pub fn is_lost(&self, x: Element) -> bool {
        self.monoid.is_lost(x)
    }

    /// The image of a heap. `None` beyond [`Self::heaps`], unless the quotient is complete.
    pub fn phi(&self, heap: u64) -> Option<Element> {
        let heap = match self.period {
            Some((start, period)) if heap >= start => start + (heap - start) % period,
            _ => heap,
        };
        self.phi.get(usize::try_from(heap).ok()?).copied()
    }

    /// The largest heap that was verified.
    pub fn heaps(&self) -> u64 {
        self.phi.len() as u64 - 1
    }

    /// The least preperiod and period of φ, once the quotient is proved to be the whole game's.
    pub fn period(&self) -> Option<(u64, u64)> {
        self.period
    }

    /// Each heap at which the order changes, with the new order and the size of the P-portion.
    pub fn growth(&self) -> &[(u64, usize, usize)] {
        &self.growth
    }
}

#[cfg(test)]
mod tests;
