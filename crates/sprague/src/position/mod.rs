//! A position as the user gives it: numbers, perhaps grouped by brackets.

mod parse;
mod slips;

pub(crate) use parse::{Word, heap_size, words};

use std::ops::Range;

use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::Rule;
use crate::text::{counted, listed};
use crate::warning::Warning;

/// The numbers of a position. The game decides how many of them make one heap.
///
/// ```
/// use sprague::Position;
///
/// assert_eq!(Position::parse("3, 1e3, 10^18")?, Position::new([3, 1000, 10u64.pow(18)])?);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Position {
    numbers: Vec<i64>,
    /// The innermost bracket groups.
    groups: Vec<Range<usize>>,
    slips: Vec<Warning>,
}

/// Two positions are equal however their numbers were spelt.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (&self.numbers, &self.groups) == (&other.numbers, &other.groups)
    }
}

impl Position {
    /// A position of at least one number, each at most 2^63 − 1.
    pub fn new(numbers: impl IntoIterator<Item = u64>) -> Result<Self> {
        let size =
            |number: u64| i64::try_from(number).map_err(|_| parse::too_large(&number.to_string()));
        Self::grouped(numbers.into_iter().map(size).collect::<Result<_>>()?, Vec::new())
    }

    /// Reads numbers such as `7`, `1e18`, `10^18` or `1_000`, between spaces, commas, semicolons,
    /// line ends, brackets and `#` comments.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_named("position", text)
    }

    /// Like [`Position::parse`], with the name that errors give the text, such as its file's.
    pub fn parse_named(name: &str, text: &str) -> Result<Self> {
        parse::position(name, text)
    }

    /// All the numbers, in order.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = u64> {
        self.numbers.iter().map(|&number| number as u64)
    }

    /// The first five slips in the text that it was read from, such as `1 000 000` or `0011`.
    pub fn warnings(&self) -> &[Warning] {
        &self.slips
    }

    fn grouped(numbers: Vec<i64>, groups: Vec<Range<usize>>) -> Result<Self> {
        if numbers.is_empty() {
            return Err(Error::input(say::empty_position()).with_help(say::give_sizes()));
        }
        Ok(Self { numbers, groups, slips: Vec::new() })
    }

    /// The numbers, if they are one heap of `rule`, with or without its memory.
    pub(crate) fn one_state(&self, rule: &Rule) -> Result<&[i64]> {
        let count = self.numbers.len();
        match rule.given() {
            None => self.split_for(rule),
            Some(given) if given == count || rule.arity() == Some(count) => Ok(&self.numbers),
            Some(given) => Err(Error::input(say::wrong_heap(
                counted(given, "number"),
                listed(&rule.field_names()[..given]),
                count,
            ))),
        }
    }

    /// The numbers, if they make whole heaps of `rule`.
    pub(crate) fn split_for(&self, rule: &Rule) -> Result<&[i64]> {
        let count = self.numbers.len();
        let Some(given) = rule.given() else {
            if self.groups.iter().any(|group| group.len() < count) {
                let error = Error::input(say::several_tuples());
                return Err(error.with_help(say::give_one_group()));
            }
            return Ok(&self.numbers);
        };
        let misfit = self.groups.iter().find(|group| group.start % given + group.len() % given > 0);
        let found = match misfit {
            Some(group) if group.len() % given > 0 => {
                say::group_has(rule.show_state(&self.numbers[group.clone()]), group.len())
            }
            Some(group) => say::bracket_opens_after(counted(group.start, "number")),
            None if count.is_multiple_of(given) => return Ok(&self.numbers),
            None => say::position_has(crate::message::count_of(count, "number")),
        };
        let fields = listed(&rule.field_names()[..given]);
        Err(Error::input(say::heaps_misfit(given, fields, found)))
    }
}
