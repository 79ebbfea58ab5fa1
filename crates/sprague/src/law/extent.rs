//! The states that a law is wanted for.

use crate::rule::Rule;

/// The states with no given field above `reach`, and for a tuple no more than `items` items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub reach: i64,
    pub items: usize,
}

impl Extent {
    pub const NONE: Self = Self { reach: 0, items: 0 };
    pub const ALL: Self = Self { reach: i64::MAX, items: usize::MAX };

    /// The largest sum of items, which is taken to bound the memory of a tuple too.
    pub fn sum(self) -> i128 {
        ((i128::from(self.reach) + 1) * (self.items.min(1 << 30) as i128 + 1)).min(i64::MAX.into())
    }

    /// The least extent that holds this one and `state`.
    #[inline]
    pub fn with(self, rule: &Rule, state: &[i64]) -> Self {
        let given = rule.given_part(state);
        let reach = given.iter().fold(self.reach, |most, &field| most.max(field));
        Self { reach, items: self.items.max(given.len()) }
    }
}
