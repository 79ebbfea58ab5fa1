//! The words for the library's choices, in every front end.

use serde::de::{Deserialize, Deserializer, Error};

use crate::claim::Export;
use crate::code::Language;
use crate::locale::Locale;
use crate::measure::Measure;
use crate::play::Opponent;
use crate::solver::Prefer;
use crate::typed::Choice;

macro_rules! choices {
    ($($kind:ty { $($name:literal $(| $alias:literal)* => $value:expr),* $(,)? })*) => {$(
        impl Choice for $kind {
            const NAMES: &[&str] = &[$($name),*];
            const WORDS: &[(Self, &[&str])] = &[$(($value, &[$name $(, $alias)*])),*];
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = String::deserialize(deserializer)?;
                Self::named(&word).ok_or_else(|| Error::unknown_variant(&word, Self::NAMES))
            }
        }
    )*};
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Json,
    Csv,
}

choices! {
    Prefer { "largest" => Self::Largest, "smallest" => Self::Smallest, "fastest" => Self::Fastest }
    Measure {
        "grundy" => Self::Grundy,
        "outcome" => Self::Outcome,
        "length" => Self::Length,
        "genus" => Self::Genus,
    }
    Language {
        "cpp" | "c++" => Self::Cpp,
        "python" | "py" => Self::Python,
        "rust" | "rs" => Self::Rust,
        "pascal" | "pas" => Self::Pascal,
    }
    Opponent { "perfect" => Self::Perfect, "fallible" => Self::Fallible(0) }
    Locale { "en" => Self::English, "vi" => Self::Vietnamese }
    Export { "mona" => Self::Mona }
    Notation { "json" => Self::Json, "csv" => Self::Csv }
}
