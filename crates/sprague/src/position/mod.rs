//! A position as the user gives it: numbers, perhaps grouped by brackets.

mod parse;
mod slips;

pub(crate) use parse::{Word, heap_size, words};

use std::ops::Range;

use crate::error::{Error, Result};
use crate::message::{count_of, part, say, so_many};
use crate::rule::Rule;
use crate::text::listed;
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
    groups: Vec<Group>,
    slips: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Group {
    items: Range<usize>,
    /// How many numbers follow it within the next bracket, as the 0 does in `((1, 2), 0)`.
    memory: usize,
}

/// One heap of a `state h...` game: its items, and then its memory if that was typed.
pub(crate) struct TypedTuple<'p> {
    pub numbers: &'p [i64],
    pub has_memory: bool,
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
    /// line ends, brackets and `#` comments. For `state h...` each bracketed group is a heap, `()`
    /// too, and `((3, 5), 0)` is one with its memory.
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

    fn grouped(numbers: Vec<i64>, groups: Vec<Group>) -> Result<Self> {
        if numbers.is_empty() && groups.is_empty() {
            return Err(no_numbers());
        }
        Ok(Self { numbers, groups, slips: Vec::new() })
    }

    /// The numbers, if they are one heap of `rule`, and whether they lack its memory.
    pub(crate) fn one_state(&self, rule: &Rule) -> Result<(&[i64], bool)> {
        let count = self.numbers.len();
        match rule.given() {
            None => match &self.tuples(rule)?[..] {
                [only] => Ok((only.numbers, !only.has_memory)),
                several => Err(Error::input(say::several_tuples(several.len()))),
            },
            Some(given) if given == count || rule.arity() == Some(count) => {
                Ok((&self.numbers, given == count))
            }
            Some(given) => Err(Error::input(say::wrong_heap(
                so_many(given, part::number),
                listed(&rule.field_names()[..given]),
                count,
            ))),
        }
    }

    /// The heaps of a `state h...` game.
    pub(crate) fn tuples(&self, rule: &Rule) -> Result<Vec<TypedTuple<'_>>> {
        if self.groups.is_empty() {
            return Ok(vec![TypedTuple { numbers: &self.numbers, has_memory: false }]);
        }
        let (mut tuples, mut next) = (Vec::new(), 0);
        for Group { items, memory } in &self.groups {
            if items.start > next || (*memory > 0 && rule.tuple_memory() == 0) {
                next = if items.start > next { next } else { items.end };
                break;
            }
            if ![0, rule.tuple_memory()].contains(memory) {
                let (heap, fields) = (tuples.len() + 1, listed(rule.declared_names()));
                return Err(Error::input(say::wrong_memory(
                    fields,
                    heap,
                    so_many(*memory, part::number),
                )));
            }
            next = items.end + memory;
            let numbers = &self.numbers[items.start..next];
            tuples.push(TypedTuple { numbers, has_memory: *memory > 0 });
        }
        let Some(loose) = self.numbers.get(next) else { return Ok(tuples) };
        let help = match rule.tuple_memory() {
            0 => say::bracket_each_tuple(),
            _ => say::also(
                say::bracket_each_tuple(),
                say::with_memory(listed(rule.declared_names())),
            ),
        };
        Err(Error::input(say::outside_tuples(loose)).with_help(help))
    }

    /// The numbers, if they are the given fields of whole heaps of `rule`, or the items of one tuple.
    pub(crate) fn split_for(&self, rule: &Rule) -> Result<&[i64]> {
        let count = self.numbers.len();
        if count == 0 {
            return Err(no_numbers());
        }
        let Some(given) = rule.given() else {
            let (numbers, lacks_memory) = self.one_state(rule)?;
            return lacks_memory
                .then_some(numbers)
                .ok_or_else(|| Error::input(say::memory_in_input()));
        };
        let mut groups = self.groups.iter().map(|group| &group.items);
        let misfit = groups.find(|group| group.start % given + group.len() % given > 0);
        let found = match misfit {
            Some(group) if group.len() % given > 0 => {
                say::group_has(rule.show_state(&self.numbers[group.clone()]), group.len())
            }
            Some(group) => say::bracket_opens_after(so_many(group.start, part::number)),
            None if count.is_multiple_of(given) => return Ok(&self.numbers),
            None => say::position_has(count_of(count, part::number)),
        };
        let fields = listed(&rule.field_names()[..given]);
        Err(Error::input(say::heaps_misfit(given, fields, found)))
    }
}

fn no_numbers() -> Error {
    Error::input(say::empty_position()).with_help(say::give_sizes())
}
