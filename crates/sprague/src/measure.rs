//! What a table holds, or a law gives.

use serde::Serialize;

/// What is measured of a heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// Its Grundy value.
    #[default]
    Grundy,
    /// 1 if the first player wins it alone, and 0 if the second does.
    Outcome,
    /// The number of moves left when the winner hurries and the loser stalls.
    Length,
    /// Its genus in misère play: see [`crate::Table::genus`]. The table's values are then Grundy values.
    Genus,
}

impl Measure {
    pub(crate) fn has_laws(self) -> bool {
        matches!(self, Self::Grundy | Self::Outcome)
    }
}
