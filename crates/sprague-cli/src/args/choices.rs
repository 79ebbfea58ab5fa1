//! The words for the library's choices.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sprague::{Language, Measure, Opponent, Prefer};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Order {
    Largest,
    Smallest,
    Fastest,
}

impl From<Order> for Prefer {
    fn from(order: Order) -> Self {
        match order {
            Order::Largest => Self::Largest,
            Order::Smallest => Self::Smallest,
            Order::Fastest => Self::Fastest,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Of {
    Grundy,
    Outcome,
    Length,
    Genus,
}

impl From<Of> for Measure {
    fn from(of: Of) -> Self {
        match of {
            Of::Grundy => Self::Grundy,
            Of::Outcome => Self::Outcome,
            Of::Length => Self::Length,
            Of::Genus => Self::Genus,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Skill {
    Perfect,
    Fallible,
}

impl Skill {
    pub fn seeded(self, seed: u64) -> Opponent {
        match self {
            Self::Perfect => Opponent::Perfect,
            Self::Fallible => Opponent::Fallible(seed),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Lang {
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "pas")]
    Pascal,
}

impl From<Lang> for Language {
    fn from(lang: Lang) -> Self {
        match lang {
            Lang::Cpp => Self::Cpp,
            Lang::Python => Self::Python,
            Lang::Rust => Self::Rust,
            Lang::Pascal => Self::Pascal,
        }
    }
}

/// Reads the name of a language that a command offers.
pub fn language(is_offered: fn(Language) -> bool) -> impl TypedValueParser<Value = Language> {
    let offered = Lang::value_variants().iter().filter(|&&lang| is_offered(lang.into()));
    PossibleValuesParser::new(offered.filter_map(Lang::to_possible_value))
        .try_map(|typed| Lang::from_str(&typed, true).map(Language::from))
}
