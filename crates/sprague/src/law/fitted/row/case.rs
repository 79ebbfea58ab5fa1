//! What the cases of a law ask about the features of n, and what they answer.

use super::feature::{Feature, Number};
use crate::error::Result;
use crate::message::{Message, formula};
use crate::term::{Names, plus};
use crate::values::UNKNOWN;

/// `feature + offset`, reduced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Term {
    pub feature: Feature,
    pub offset: i64,
    pub reduction: Reduction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reduction {
    None,
    Modulo(u64),
    Cap(u64),
}

impl Term {
    #[inline]
    pub fn at_level(self, level: u64) -> u64 {
        match (level.checked_add_signed(self.offset), self.reduction) {
            (None, _) => UNKNOWN,
            (Some(sum), Reduction::None) => sum,
            (Some(sum), Reduction::Modulo(modulus)) => sum % modulus,
            (Some(sum), Reduction::Cap(cap)) => sum.min(cap),
        }
    }

    pub fn at(self, number: &Number) -> Result<u64> {
        Ok(number.get(self.feature)?.map_or(UNKNOWN, |level| self.at_level(level)))
    }

    /// In words, or with names in the rule language.
    pub fn show(self, names: Option<&Names>) -> String {
        let name = names
            .map_or_else(|| self.feature.text().english(), |names| self.feature.expression(names));
        let (sum, sign) = (plus(&name, self.offset), if names.is_some() { "%" } else { "mod" });
        match self.reduction {
            Reduction::None => sum,
            Reduction::Modulo(modulus) if self.offset == 0 => format!("{sum} {sign} {modulus}"),
            Reduction::Modulo(modulus) => format!("({sum}) {sign} {modulus}"),
            Reduction::Cap(cap) => format!("min({sum}, {cap})"),
        }
    }
}

/// Holds when the term has the value, or with `is_negated` when it has not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Test {
    pub term: Term,
    pub value: u64,
    pub is_negated: bool,
}

impl Test {
    pub fn wording(self) -> Message {
        let Self { term, value, is_negated } = self;
        let plain = Term { reduction: Reduction::None, ..term }.show(None);
        match term.reduction {
            _ if term.feature.is_test() && is_negated => formula::is_not("n", term.feature.text()),
            _ if term.feature.is_test() => formula::is("n", term.feature.text()),
            Reduction::Modulo(2) if (value == 1) != is_negated => formula::is_odd(plain),
            Reduction::Modulo(2) => formula::is_even(plain),
            _ => self.show(None).into(),
        }
    }

    /// In symbols, or with names in the rule language.
    pub fn show(self, names: Option<&Names>) -> String {
        let Self { term, value, is_negated } = self;
        let (not, as_code) = (if is_negated { "not " } else { "" }, names.is_some());
        let plain = Term { reduction: Reduction::None, ..term }.show(names);
        match term.reduction {
            _ if term.feature.is_test() => format!("{not}{plain}"),
            Reduction::Cap(_) if is_negated => format!("{plain} < {value}"),
            Reduction::Cap(_) => format!("{plain} > {}", value - 1),
            _ => {
                let sign =
                    [["=", "≠"], ["==", "!="]][usize::from(as_code)][usize::from(is_negated)];
                format!("{} {sign} {value}", term.show(names))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Answer {
    Constant(u64),
    Term(Term),
}

impl Answer {
    pub fn show(self, names: Option<&Names>) -> String {
        match self {
            Self::Constant(value) => value.to_string(),
            Self::Term(term) => term.show(names),
        }
    }
}
