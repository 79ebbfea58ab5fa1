//! How a value is known.

use serde::Serialize;

/// How an answer is known. In JSON it is the key `basis`, with `reason` or `checked_up_to`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "basis", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// By a table or a search.
    Computed,
    /// By a theorem, or by a pattern that a theorem shows to go on for ever.
    #[non_exhaustive]
    Proved {
        /// The theorem.
        reason: String,
    },
    /// By a pattern that held wherever it was tested. It may be wrong beyond that.
    #[non_exhaustive]
    Checked {
        /// The largest size up to which every heap was tested.
        checked_up_to: u64,
    },
}

impl Basis {
    /// The word that JSON uses: `computed`, `proved` or `checked`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Computed => "computed",
            Self::Proved { .. } => "proved",
            Self::Checked { .. } => "checked",
        }
    }

    pub(crate) fn proved(reason: impl Into<String>) -> Self {
        Self::Proved { reason: reason.into() }
    }

    /// The basis of a result that rests on both: the weaker one.
    pub(crate) fn and(self, other: Self) -> Self {
        let strength = |basis: &Self| match basis {
            Self::Checked { checked_up_to } => (0, *checked_up_to),
            Self::Proved { .. } => (1, 0),
            Self::Computed => (2, 0),
        };
        if strength(&other) < strength(&self) { other } else { self }
    }
}
