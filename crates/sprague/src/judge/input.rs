//! A judge's input, and errors that point into it.

use crate::error::{Error, Result};
use crate::message::Message;
use crate::position::{Position, Word, words};

pub(super) struct Input<'t> {
    name: &'t str,
    text: &'t str,
    /// The problem's format, as the help of every error about the input's layout.
    format: &'static str,
}

impl<'t> Input<'t> {
    /// Refuses a text with nothing in it.
    pub fn new(name: &'t str, text: &'t str, format: &'static str) -> Result<Self> {
        let input = Self { name, text, format };
        match input.items().next() {
            Some(_) => Ok(input),
            None => Err(input.layout_error(0, "the input is empty")),
        }
    }

    /// The names and numbers, without the commas and brackets around them.
    pub fn items(&self) -> impl Iterator<Item = Word<'t>> + use<'t> {
        words(self.text).flat_map(|word| {
            let mut next = word.start;
            word.text.split([',', '(', ')', '[', ']', '{', '}']).filter_map(move |text| {
                let start = next;
                next += text.len() + 1;
                (!text.is_empty()).then_some(Word { text, start })
            })
        })
    }

    /// Every item as a number.
    pub fn numbers(&self) -> Result<Position> {
        Position::parse_named(self.name, self.text)
    }

    /// Refuses an input that is not one item for each of `parts`.
    pub fn expect_items(&self, parts: &[&str]) -> Result<()> {
        let count = self.items().take(parts.len() + 1).count();
        match parts.get(count) {
            Some(part) => Err(self.layout_error(count, format!("the input ends before {part}"))),
            None if count == parts.len() => Ok(()),
            None => {
                let message = format!("the input goes on after {}", parts[parts.len() - 1]);
                Err(self.layout_error(parts.len(), message))
            }
        }
    }

    pub fn layout_error(&self, index: usize, message: impl Into<Message>) -> Error {
        self.point(index, Error::input(message).with_help(self.format))
    }

    /// Points `error` at an item, or just past the last one if there are too few.
    pub fn point(&self, index: usize, error: Error) -> Error {
        let word = self.items().nth(index).unwrap_or_else(|| {
            let end = self.items().last().map_or(0, |last| last.start + last.text.len());
            Word { text: "", start: end }
        });
        error.at(word.locate(self.name, self.text))
    }
}
