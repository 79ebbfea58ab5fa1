//! Linear forms over a rule's variables, exact or nothing.

use std::collections::BTreeMap;

use crate::rule::Slot;

/// A constant plus a multiple of each variable. No multiple is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Linear {
    pub terms: BTreeMap<Slot, i128>,
    pub constant: i128,
}

impl Linear {
    pub fn constant(constant: impl Into<i128>) -> Self {
        Self { terms: BTreeMap::new(), constant: constant.into() }
    }

    pub fn variable(slot: Slot) -> Self {
        Self { terms: BTreeMap::from([(slot, 1)]), constant: 0 }
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn factor_of(&self, slot: Slot) -> i128 {
        self.terms.get(&slot).copied().unwrap_or(0)
    }

    /// `self + times · other`, unless a number grows so large that later sums could overflow.
    pub fn plus(mut self, times: i128, other: &Self) -> Option<Self> {
        let add = |to: i128, term: i128| {
            to.checked_add(term.checked_mul(times)?).filter(|sum| sum.unsigned_abs() < 1 << 100)
        };
        self.constant = add(self.constant, other.constant)?;
        for (&slot, &factor) in &other.terms {
            match add(self.factor_of(slot), factor)? {
                0 => self.terms.remove(&slot),
                sum => self.terms.insert(slot, sum),
            };
        }
        Some(self)
    }

    pub fn times(&self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    /// Removes `slot`, given that `zero` is 0 and holds `slot` with the factor 1 or −1.
    pub fn eliminate(&mut self, slot: Slot, zero: &Self) -> Option<()> {
        let times = -self.factor_of(slot) * zero.factor_of(slot);
        *self = std::mem::take(self).plus(times, zero)?;
        Some(())
    }
}
