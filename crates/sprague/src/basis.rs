//! How a value is known.

use serde::Serialize;

use crate::error::{Error, ErrorKind};
use crate::message::{Message, Words, say};

/// How an answer is known. In JSON it is the key `basis`, with `reason`, `checked_up_to` or
/// `guessed_from`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
        #[doc(hidden)]
        #[serde(skip)]
        words: Words,
    },
    /// By a pattern that held wherever it was tested. It may be wrong beyond that.
    #[non_exhaustive]
    Checked {
        /// The largest size up to which every heap was tested.
        checked_up_to: u64,
    },
    /// By a pattern in small starting positions, which nothing else could test. It has to be asked for.
    #[non_exhaustive]
    Guessed {
        /// How many starts were computed.
        guessed_from: u64,
    },
}

impl Basis {
    /// The word that JSON uses: `computed`, `proved`, `checked` or `guessed`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Computed => "computed",
            Self::Proved { .. } => "proved",
            Self::Checked { .. } => "checked",
            Self::Guessed { .. } => "guessed",
        }
    }

    pub(crate) fn proved(reason: Message) -> Self {
        Self::Proved { reason: reason.english(), words: Words(reason) }
    }

    pub(crate) fn is_checked(&self) -> bool {
        matches!(self, Self::Checked { .. })
    }

    /// Keeps the weaker of the two: `guessed`, then `checked`, then `proved`, then `computed`.
    pub(crate) fn weaken(&mut self, other: &Self) {
        let strength = |basis: &Self| match basis {
            Self::Guessed { guessed_from } => (-1, *guessed_from),
            Self::Checked { checked_up_to } => (0, *checked_up_to),
            Self::Proved { .. } => (1, 0),
            Self::Computed => (2, 0),
        };
        if strength(other) < strength(self) {
            self.clone_from(other);
        }
    }

    /// The error for a caller who wants a proof.
    pub(crate) fn refusal(&self) -> Error {
        Error::new(ErrorKind::Unproved, say::unproved()).with_help(say::accept_unproved())
    }
}
