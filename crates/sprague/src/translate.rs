//! The texts of a report in another language.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::basis::Basis;
use crate::catalogue::BuiltIn;
use crate::code::Code;
use crate::error::Error;
use crate::example::Example;
use crate::locale::Locale;
use crate::message::{Argument, Message, Phrase, vi};
use crate::play::Turn;
use crate::report::{Decision, Pattern, Quotient, Solution, Table};
use crate::script::Run;
use crate::warning::Warning;

/// Each English text of a report, with its translation. In JSON it is an object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(transparent)]
pub struct Translations(BTreeMap<String, String>);

impl Translations {
    /// The translation of one of the report's texts. Any other text comes back as it is.
    pub fn of<'t>(&'t self, english: &'t str) -> &'t str {
        self.0.get(english).map_or(english, String::as_str)
    }

    pub(crate) fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    fn of_description(english: &str, name: &str, all: &[(&str, &str)], locale: Locale) -> Self {
        let own = all.iter().find(|each| locale == Locale::Vietnamese && each.0 == name);
        Self([(english.to_owned(), own.map_or(english, |each| each.1).to_owned())].into())
    }
}

/// A report, an error or a warning, whose texts exist in each [`Locale`].
///
/// ```
/// use sprague::{Game, Locale, Translate};
///
/// let error = Game::new("take k").unwrap_err();
/// let vietnamese = error.translations(Locale::Vietnamese);
/// assert_eq!(vietnamese.of(error.message()), "không có tên `k`");
/// ```
pub trait Translate {
    /// All of its messages, help, formulas and reasons in `locale`.
    fn translations(&self, locale: Locale) -> Translations;
}

impl<T: Translate> Translate for Option<T> {
    fn translations(&self, locale: Locale) -> Translations {
        self.as_slice().translations(locale)
    }
}

impl<T: Translate> Translate for [T] {
    fn translations(&self, locale: Locale) -> Translations {
        self.iter().fold(Translations::default(), |all, each| all.and(each.translations(locale)))
    }
}

impl Translate for Message {
    fn translations(&self, locale: Locale) -> Translations {
        Translations([(self.english(), self.in_locale(locale))].into())
    }
}

impl Translate for Basis {
    fn translations(&self, locale: Locale) -> Translations {
        match self {
            Self::Proved { words, .. } => words.0.translations(locale),
            _ => Translations::default(),
        }
    }
}

/// A report's texts are those of the fields that are named here.
macro_rules! by_fields {
    ($($report:ty: $($field:ident),*;)*) => {$(
        impl Translate for $report {
            fn translations(&self, locale: Locale) -> Translations {
                Translations::default()$(.and(self.$field.translations(locale)))*
            }
        }
    )*};
}

by_fields! {
    Solution: basis, words, limit;
    Table: basis, words, limit;
    Pattern: words, limit;
    Decision: words, limit;
    Quotient: limit;
    Code: basis, words;
    Run: basis, warnings;
    Turn: basis;
    Warning: advice, phrase;
}

impl Translate for Phrase {
    fn translations(&self, locale: Locale) -> Translations {
        let whole = Translations([(self.message.clone(), self.in_locale(locale))].into());
        self.arguments.values().fold(whole, |all, argument| match argument {
            Argument::Phrase(part) => part.translations(locale).and(all),
            Argument::Text(_) => all,
        })
    }
}

impl Translate for Error {
    fn translations(&self, locale: Locale) -> Translations {
        let (cause, advice) = self.phrases();
        advice.translations(locale).and(cause.translations(locale))
    }
}

impl Translate for BuiltIn {
    fn translations(&self, locale: Locale) -> Translations {
        Translations::of_description(self.description(), self.name(), vi::GAMES, locale)
    }
}

impl Translate for Example {
    fn translations(&self, locale: Locale) -> Translations {
        Translations::of_description(self.description, self.name, vi::EXAMPLES, locale)
    }
}
