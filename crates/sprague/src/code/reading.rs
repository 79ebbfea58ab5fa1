//! The part of a program that reads the items of a `read`.

use super::writer::{SketchWriter, open, put};
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::Expr;
use crate::script::Read;
use crate::syntax::{Binary, Cell, Entry};

/// A text as a sketch writes it.
pub(super) fn quoted(text: &str) -> String {
    let escapes = [('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n"), ('\t', "\\t")];
    let escaped = escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(*from, to));
    format!("\"{escaped}\"")
}

/// What a program checks of the numbers that it reads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wariness {
    Trusting,
    /// That they are not negative, unless their bounds are.
    OfSizes,
    /// That a number is not too large for a count either.
    OfCounts,
}

impl SketchWriter<'_> {
    /// Reads an item into the variable `name`.
    pub fn read(&mut self, name: &str, read: &Read, wariness: Wariness) -> Result<()> {
        let (item, cells) = (&read.item, read.item.entry.cells());
        let is_size =
            |cell: &Cell<Expr>| matches!(cell, Cell::Number(first, _) if self.is_natural(first));
        let checks = wariness != Wariness::Trusting && cells.iter().all(is_size);
        let numbers = if checks { "read_sizes" } else { "read_ints" };
        let cell = |cell: &Cell<Expr>| match cell {
            Cell::Choice(words) => format!("read_choice({})", quoted(&words.join(" "))),
            _ if !checks => "read_int()".to_owned(),
            _ if wariness == Wariness::OfCounts => "as_count(read_int())".to_owned(),
            _ => "as_size(read_int())".to_owned(),
        };
        let are_numbers =
            !cells.is_empty() && cells.iter().all(|cell| matches!(cell, Cell::Number(..)));
        let width = match &item.entry {
            Entry::Row(width, _) => width.clone(),
            _ => Expr::int(cells.len() as i64, item.span),
        };
        let whole = match (&item.count, &item.entry) {
            (Some(count), Entry::Cell(_)) if are_numbers => {
                format!("{numbers}({})", self.number(count)?)
            }
            (Some(count), _) if are_numbers && read.is_flat => {
                format!(
                    "{numbers}({})",
                    self.number(&width.binary(Binary::Multiply, count.clone()))?
                )
            }
            (Some(count), _) if are_numbers => {
                format!("read_rows({}, {})", self.number(count)?, self.number(&width)?)
            }
            (None, _) => self.entry(read, &cell)?,
            (Some(count), _) => {
                // The count may be made from the list's own earlier value.
                let mut left = self.number(count)?.to_string();
                if count.uses(read.slot) {
                    let count = std::mem::replace(&mut left, self.local("count", false));
                    put!(self, "{left} = {count}");
                }
                put!(self, "{name} = {}", if item.depth() == 2 { "no_rows()" } else { "[]" });
                return self.scope(|w| {
                    open!(w, "for {} in range(0, {left})", w.local("i", false));
                    put!(w, "{name}.append({})", w.entry(read, &cell)?);
                    Ok(())
                });
            }
        };
        put!(self, "{name} = {whole}");
        Ok(())
    }

    fn entry(&mut self, read: &Read, cell: &dyn Fn(&Cell<Expr>) -> String) -> Result<String> {
        Ok(match &read.item.entry {
            Entry::Cell(only) => cell(only),
            Entry::Tuple(cells) => {
                format!("[{}]", cells.iter().map(cell).collect::<Vec<_>>().join(", "))
            }
            Entry::Row(width, each) => {
                let row = self.local("row", true);
                put!(
                    self,
                    "{row} = []\nfor {} in range(0, {}):",
                    self.local("j", false),
                    self.number(width)?
                );
                put!(self, "    {row}.append({})", cell(each));
                row
            }
            Entry::Word { alphabet, .. } if !alphabet.iter().all(char::is_ascii) => {
                let place = self.rule.sources.locate(read.item.span);
                return Err(Error::fixed_limit(say::letters_beyond_code()).at(place));
            }
            Entry::Word { alphabet, longest, .. } => {
                let letters = format!("read_letters({})", quoted(&String::from_iter(alphabet)));
                if self.known.of(longest).low > 0 {
                    return Ok(letters);
                }
                let word = self.local("word", true);
                put!(
                    self,
                    "{word} = []\nif {} > 0:\n    {word} = {letters}",
                    self.operand(longest)?
                );
                word
            }
        })
    }
}
