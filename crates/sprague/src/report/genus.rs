//! How a heap plays beside Nim heaps of 2 in misère play.

use std::fmt;

use serde::{Serialize, Serializer};

/// A heap's genus. In JSON it is `[g, [s0, s1, …]]`, and as text `4^146`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Genus {
    /// The Grundy value in normal play.
    pub grundy: u64,
    /// The misère values of the heap plus 0, 1, 2, … Nim heaps of 2. The last two alternate for ever.
    pub sequence: Vec<u64>,
    /// Whether the heap and all its followers have the genus of a position of Nim.
    pub is_tame: bool,
}

impl Genus {
    /// That of a position of Nim with these normal and misère values.
    pub(crate) fn tame(grundy: u64, misere: u64) -> Self {
        let sequence = if grundy == misere {
            vec![grundy, grundy ^ 2]
        } else {
            vec![misere, grundy ^ 2, grundy]
        };
        Self { grundy, sequence, is_tame: true }
    }

    pub(crate) fn at(&self, k: usize) -> u64 {
        let first_repeated = self.sequence.len() - 2;
        self.sequence[k.checked_sub(first_repeated).map_or(k, |past| first_repeated + past % 2)]
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^", self.grundy)?;
        let digit =
            |value: &u64| if *value < 10 { write!(f, "{value}") } else { write!(f, "({value})") };
        self.sequence.iter().try_for_each(digit)
    }
}

impl Serialize for Genus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.grundy, &self.sequence).serialize(serializer)
    }
}
