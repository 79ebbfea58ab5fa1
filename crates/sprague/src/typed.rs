//! Options as people type them, for every front end.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::message::say;
use crate::position::Position;

/// An option that is one of a few words, in any case.
pub trait Choice: Copy + Send + Sync + 'static {
    /// The usual word of each value.
    const NAMES: &[&str];
    /// Each value, with its usual word and then its others.
    const WORDS: &[(Self, &[&str])];

    /// The value that `typed` stands for.
    fn named(typed: &str) -> Option<Self> {
        let is_meant = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(typed));
        Self::WORDS.iter().find(|(_, words)| is_meant(words)).map(|&(value, _)| value)
    }

    /// Reads a flag that offers some of the values.
    #[cfg(feature = "clap")]
    fn among(is_offered: fn(Self) -> bool) -> clap::builder::ValueParser {
        use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
        let offered = Self::WORDS.iter().filter(|(value, _)| is_offered(*value));
        let words = offered.map(|(_, words)| PossibleValue::new(words[0]).aliases(&words[1..]));
        PossibleValuesParser::new(words).try_map(|word| Self::named(&word).ok_or(word)).into()
    }

    /// Reads a flag that offers every value.
    #[cfg(feature = "clap")]
    fn parser() -> clap::builder::ValueParser {
        Self::among(|_| true)
    }
}

/// One number, typed as a heap's size is.
pub fn number(text: &str) -> Result<u64> {
    number_or(text, || Error::input(say::not_one_number()))
}

fn number_or(text: &str, malformed: impl Fn() -> Error) -> Result<u64> {
    match Position::parse_named("size", text.trim()) {
        Ok(position) if position.numbers().len() > 1 => Err(malformed()),
        Ok(position) => position.numbers().next().ok_or_else(malformed),
        Err(error) if error.location().is_some() => Err(error),
        Err(_) => Err(malformed()),
    }
}

/// A table's heaps: `N` for 0 to N, or `A..B`.
pub fn sizes(text: &str) -> Result<RangeInclusive<u64>> {
    let end = |text| number_or(text, || Error::input(say::bad_sizes()));
    let (first, last) = text.split_once("..").unwrap_or(("0", text));
    match (end(first)?, end(last)?) {
        (first, last) if first > last => Err(Error::input(say::sizes_fall(first, last))),
        (first, last) => Ok(first..=last),
    }
}

/// A table's heaps, for all its fields or for each.
pub fn ranges(texts: &[String]) -> Result<Vec<RangeInclusive<u64>>> {
    texts.iter().map(|text| sizes(text)).collect()
}

/// A constant and its new value: `m=5`.
pub fn setting(text: &str) -> Result<(String, String)> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok((name.trim().into(), value.into())),
        _ => Err(Error::input(say::bad_setting())),
    }
}

/// A flag's text. The command puts a space before one such as `-1`, to tell it from a flag.
#[cfg(feature = "clap")]
pub fn text(typed: &str) -> Result<String> {
    Ok(typed.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(typed).to_owned())
}
