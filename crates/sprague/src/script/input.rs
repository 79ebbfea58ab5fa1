//! A judge's input as the source of a script.

use super::{Limits, Loop, Read, Source};
use crate::budget::Meter;
use crate::error::{Error, Location, Result, shorten};
use crate::message::{Message, part, say};
use crate::position::heap_size;
use crate::rule::{Kind, Value};
use crate::syntax::{Cell, Entry};
use crate::text::{is_blank, listed};
use crate::warning::{Warning, WarningCode};

#[derive(Clone)]
pub(crate) struct Input<'a> {
    /// What errors call the text.
    name: &'a str,
    text: &'a str,
    /// Where the last word that was read starts and ends.
    start: usize,
    end: usize,
    meter: &'a Meter,
}

impl<'a> Input<'a> {
    pub fn new(name: &'a str, text: &'a str, meter: &'a Meter) -> Self {
        Self { name, text, start: 0, end: 0, meter }
    }

    /// A warning, if the input goes on.
    pub fn left_over(&self) -> Option<Warning> {
        let mut rest = self.clone();
        rest.next_word()?;
        let (message, help) = (say::input_left_over(), say::check_the_counts());
        Some(Warning::new(WarningCode::InputLeftOver, message, help, Some(rest.place())))
    }

    fn next_word(&mut self) -> Option<&'a str> {
        let start = self.end + self.text[self.end..].find(|c| !is_blank(c))?;
        let rest = &self.text[start..];
        let word = &rest[..rest.find(is_blank).unwrap_or(rest.len())];
        (self.start, self.end) = (start, start + word.len());
        Some(word)
    }

    fn word(&mut self) -> Result<&'a str> {
        self.next_word().ok_or_else(|| {
            self.start = self.end;
            self.fault(say::input_ends())
        })
    }

    fn place(&self) -> Location {
        Location::find(self.name, self.text, self.start, self.end)
    }

    fn fault(&self, cause: Message) -> Error {
        Error::input(cause).at(self.place())
    }

    fn cell(&mut self, read: &Read, place: usize, limits: &Limits) -> Result<i64> {
        let (cells, word) = (read.item.entry.cells(), self.word()?);
        let (shown, place) = (|| shorten(word, 40).escape_debug().to_string(), place % cells.len());
        if let Cell::Choice(words) = &cells[place] {
            let found = words.iter().position(|each| each == word).map(|place| place as i64);
            return found.ok_or_else(|| self.fault(say::not_among(shown(), listed(words))));
        }
        let spelt = || match word.strip_prefix(['-', '−']) {
            Some(size) => {
                heap_size(size).ok().filter(|_| !size.contains(['+', '-'])).map(|size| -size)
            }
            None => heap_size(word).ok(),
        };
        let range = &limits.cells[place];
        let is_digits = || {
            word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
                && word.len() > 18
        };
        match word.parse().ok().or_else(spelt) {
            Some(number) if range.contains(&number) => Ok(number),
            None if !is_digits() => Err(self.fault(say::not_an_input_number(shown()))),
            _ => {
                let name = &read.item.name.text;
                let name =
                    if read.item.depth() == 0 { name.into() } else { part::a_number_of(name) };
                Err(self.fault(say::outside_bounds(name, shown(), range.start(), range.end())))
            }
        }
    }

    fn letters(&mut self, alphabet: &[char], limits: &Limits) -> Result<Vec<i64>> {
        // A word without letters leaves nothing to read.
        let word = if *limits.width.end() == 0 { "" } else { self.word()? };
        let place = |letter: char| {
            let place = alphabet.iter().position(|&each| each == letter).map(|place| place as i64);
            place.ok_or_else(|| self.fault(say::stray_letter(letter.escape_debug())))
        };
        let letters = word.chars().map(place).collect::<Result<Vec<_>>>()?;
        if !limits.width.contains(&(letters.len() as i64)) {
            let (first, last) = (limits.width.start(), limits.width.end());
            return Err(self.fault(say::wrong_word_length(letters.len(), first, last)));
        }
        Ok(letters)
    }
}

impl Source for Input<'_> {
    fn entries(&mut self, read: &Read, limits: &Limits) -> Result<Vec<Value>> {
        let (mut entries, mut bytes) = (Vec::new(), 0);
        for _ in 0..limits.count.unwrap_or(1) {
            let entry = match &read.item.entry {
                Entry::Cell(_) => Value::Int(self.cell(read, 0, limits)?),
                Entry::Word { alphabet, .. } => {
                    Value::ints(Kind::Tuple, self.letters(alphabet, limits)?)
                }
                Entry::Tuple(_) | Entry::Row(..) => {
                    let cells = (0..*limits.width.end() as usize)
                        .map(|place| self.cell(read, place, limits));
                    Value::ints(Kind::Tuple, cells.collect::<Result<Vec<_>>>()?)
                }
            };
            bytes += 8 + entry.bytes();
            entries.push(entry);
            if entries.len() % 4096 == 0 {
                self.meter.check_room(part::the_input, bytes)?;
                self.meter.spend(4096)?;
            }
        }
        Ok(entries)
    }

    fn stops(&mut self, each: &Loop, _: u64, _: bool) -> Result<bool> {
        let (words, mut ahead) = (each.until.as_deref().unwrap_or_default(), self.clone());
        if !words.is_empty() && words.iter().all(|word| ahead.next_word() == Some(word)) {
            *self = ahead;
            return Ok(true);
        }
        Ok(self.clone().next_word().is_none())
    }

    fn blame(&self, error: Error) -> Error {
        match error.location() {
            Some(_) => error.after(say::at_input_line(self.place().line)),
            None => error.at(self.place()),
        }
    }
}
