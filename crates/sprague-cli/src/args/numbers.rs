//! Numbers, typed as a heap's size is.

use sprague::api::shared::number;

/// How many of something, typed as a heap's size is.
pub fn count(text: &str) -> Result<u64, &'static str> {
    number(text).ok().filter(|&count| count > 0).ok_or("give a whole number, 1 or more")
}

pub fn seed(text: &str) -> Result<u64, &'static str> {
    let seed = text.parse().or_else(|_| number(text));
    seed.map_err(|_| "give a whole number from 0 to 2^64 - 1")
}
