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

    /// The least extent that holds this one and `state`.
    #[inline]
    pub fn with(self, rule: &Rule, state: &[i64]) -> Self {
        let given = rule.given_part(state);
        let reach = given.iter().fold(self.reach, |most, &field| most.max(field));
        Self { reach, items: self.items.max(given.len()) }
    }
}
