//! Numbers, typed as a heap's size is.

use std::ops::RangeInclusive;

use sprague::Position;

use crate::failure::Failure;

/// One number, typed as a heap's size is. `expected` is the error for anything else.
pub fn one_size(text: &str, expected: &str) -> Result<u64, Failure> {
    let malformed = || Failure::input(expected);
    match Position::parse_named("size", text.trim()) {
        Ok(position) if position.numbers().len() > 1 => Err(malformed()),
        Ok(position) => position.numbers().next().ok_or_else(malformed),
        Err(error) if error.location().is_some() => Err(error.into()),
        Err(_) => Err(malformed()),
    }
}

/// A table's heaps: `N` for 0 to N, or `A..B`.
pub fn sizes(text: &str) -> Result<RangeInclusive<u64>, Failure> {
    let expected = "the table's size must be one number or a range, such as `50` or `10..50`";
    let size = |text| one_size(text, expected);
    let (first, last) = text.split_once("..").unwrap_or(("0", text));
    let (first, last) = (size(first)?, size(last)?);
    if first > last {
        let message = format!("the range {first}..{last} is empty; did you mean {last}..{first}?");
        return Err(Failure::input(message));
    }
    Ok(first..=last)
}

/// How many of something, typed as a heap's size is.
pub fn count(text: &str) -> Result<u64, &'static str> {
    one_size(text, "").ok().filter(|&count| count > 0).ok_or("give a whole number, 1 or more")
}

pub fn seed(text: &str) -> Result<u64, &'static str> {
    let number = text.parse().or_else(|_| one_size(text, ""));
    number.map_err(|_| "give a whole number from 0 to 2^64 - 1")
}
