//! Numbers as people type and save them.

use super::{Group, Position, slips};
use crate::error::{Error, Location, Result, shorten};
use crate::message::say;
use crate::syntax::whole_number;
use crate::text::is_blank;

/// A bracket, or a run of characters between blanks, semicolons, brackets and comments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'t> {
    pub text: &'t str,
    /// Its first byte in the whole text.
    pub start: usize,
}

impl Word<'_> {
    /// Where the word stands in `text`, which messages call `name`.
    pub fn locate(&self, name: &str, text: &str) -> Location {
        Location::find(name, text, self.start, self.start + self.text.len())
    }
}

fn is_bracket(c: char) -> bool {
    matches!(c, '(' | ')' | '[' | ']' | '{' | '}')
}

/// What a spreadsheet saves for a failed cell. Read as a comment, it would hide the rest of its row.
const FAILED_CELLS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// Splits `text` into words. Commas stay inside them, as they may mark thousands.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut at = 0;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            loop {
                let (start, rest) = (at, &text[at..]);
                let first = rest.chars().next()?;
                if first == '#' {
                    if let Some(cell) = FAILED_CELLS.iter().find(|cell| rest.starts_with(**cell)) {
                        at += cell.len();
                        return Some(Word { text: cell, start });
                    }
                    at += rest.find(['\n', '\r']).unwrap_or(rest.len());
                } else if first == ';' || is_blank(first) {
                    at += first.len_utf8();
                } else {
                    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                    let ends_word =
                        |c: char| is_blank(c) || is_bracket(c) || matches!(c, ';' | '#');
                    let length =
                        rest[digits..].find(ends_word).map_or(rest.len(), |tail| digits + tail);
                    at += length.max(1);
                    return Some(Word { text: &text[start..at], start });
                }
            }
        },
    )
}

pub(super) fn position(name: &str, text: &str) -> Result<Position> {
    let (mut numbers, mut groups) = (Vec::new(), Vec::<Group>::new());
    // Each open bracket, with the numbers and the groups before it.
    let mut open: Vec<(Word, usize, usize)> = Vec::new();
    // Every slip has a leading zero or a thin space, so most texts are read only once.
    let mut may_slip = !text.is_ascii();
    let mut read_up_to = 0;
    for word in words(text) {
        if word.start < read_up_to {
            continue;
        }
        if let Some(number) = plain_digits(word.text) {
            may_slip |= slips::has_leading_zero(word.text);
            numbers.push(number);
            continue;
        }
        let word = with_spaced_offset(word, text);
        read_up_to = word.start + word.text.len();
        let place = |error: Error| error.at(word.locate(name, text));
        match word.text {
            "(" | "[" | "{" => open.push((word, numbers.len(), groups.len())),
            ")" | "]" | "}" => {
                let pairs = |(opener, ..): &(Word, _, _)| {
                    matches!((opener.text, word.text), ("(", ")") | ("[", "]") | ("{", "}"))
                };
                let stray = || place(Error::input(say::unopened_bracket(word.text)));
                let (_, start, before) = open.pop().filter(pairs).ok_or_else(stray)?;
                match &mut groups[before..] {
                    [] => groups.push(Group { items: start..numbers.len(), memory: 0 }),
                    [Group { items, memory: memory @ 0 }] if items.start == start => {
                        *memory = numbers.len() - items.end
                    }
                    _ => {}
                }
            }
            _ => {
                if open.is_empty() {
                    refuse_thousands(word.text.trim_matches([',', '"'])).map_err(place)?;
                }
                let mut start = word.start;
                for item in word.text.split(',') {
                    if !item.is_empty() {
                        let place =
                            |error: Error| error.at(Word { text: item, start }.locate(name, text));
                        may_slip |= slips::has_leading_zero(unquoted(item));
                        numbers.push(heap_size(unquoted(item)).map_err(place)?);
                    }
                    start += item.len() + 1;
                }
            }
        }
    }
    match open.pop() {
        Some((opener, ..)) => {
            Err(Error::input(say::unclosed_bracket()).at(opener.locate(name, text)))
        }
        None => {
            let slips = if may_slip { slips::find(name, text) } else { Vec::new() };
            Ok(Position { slips, ..Position::grouped(numbers, groups)? })
        }
    }
}

/// `2^63 - 1` as one word. A sign that stands alone has no other meaning.
fn with_spaced_offset<'t>(word: Word<'t>, text: &'t str) -> Word<'t> {
    let rest = text[word.start + word.text.len()..].trim_start_matches(' ');
    let signed = ["- ", "+ ", "− "].into_iter().find_map(|sign| rest.strip_prefix(sign));
    let after = signed
        .map(|it| it.trim_start_matches(' ').trim_start_matches(|c: char| c.is_ascii_digit()));
    match after.filter(|_| word.text.contains(['^', '*', 'e', 'E'])) {
        Some(after) => Word { text: text[word.start..text.len() - after.len()].trim_end(), ..word },
        None => word,
    }
}

/// A CSV cell without its quotes.
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.is_empty()).unwrap_or(cell)
}

#[inline]
fn plain_digits(word: &str) -> Option<i64> {
    // Nineteen digits cannot wrap an unsigned number.
    let digit =
        |number: u64, byte: u8| byte.is_ascii_digit().then(|| number * 10 + u64::from(byte - b'0'));
    (1..20).contains(&word.len()).then(|| word.bytes().try_fold(0, digit)?.try_into().ok())?
}

/// Reads one size from 0 to 2^63 − 1. The caller adds the place to an error.
#[inline]
pub(crate) fn heap_size(word: &str) -> Result<i64> {
    plain_digits(word).map_or_else(|| written_size(word), Ok)
}

fn written_size(word: &str) -> Result<i64> {
    refuse_thousands(word)?;
    let shown = shorten(word, 40).escape_debug().to_string();
    let unsigned = word.strip_prefix(['-', '−', '+']).unwrap_or(word);
    let Some(number) = power_with_offset(&unsigned.replace(' ', "").replace('−', "-")) else {
        let error = Error::input(say::not_whole(shown));
        return Err(error.with_help(say::size_spelling()));
    };
    if number < 0 || (number > 0 && word.starts_with(['-', '−'])) {
        return Err(Error::input(say::negative_size(shown)));
    }
    i64::try_from(number).map_err(|_| too_large(&shown))
}

pub(super) fn too_large(shown: &str) -> Error {
    Error::input(say::size_too_large(shown, i64::MAX))
}

/// `2^63-1`, `1e9+7` or any part of that form. Far too large a number stays far too large.
fn power_with_offset(word: &str) -> Option<i128> {
    let power = |text: &str| {
        let number = match text.split_once("**").or_else(|| text.split_once('^')) {
            Some((base, exponent)) => {
                whole_number(base)?.saturating_pow(whole_number(exponent)?.min(128) as u32)
            }
            None => whole_number(text)?,
        };
        Some(number.min(1 << 100) as i128)
    };
    power(word).or_else(|| {
        let (head, offset) = word.split_at(word.rfind(['+', '-'])?);
        // `3-5` is more likely a slip than a sum.
        head.contains(['^', '*', 'e', 'E'])
            .then(|| Some(power(head)? + i128::from(offset.parse::<i64>().ok()?)))?
    })
}

/// Refuses a word that could be one number with its thousands marked.
fn refuse_thousands(word: &str) -> Result<()> {
    for mark in [',', '.'] {
        let Some((head, tail)) = word.split_once(mark) else { continue };
        let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let leads = (1..=3).contains(&head.len()) && digits(head) && !head.starts_with('0');
        if leads && tail.split(mark).all(|part| part.len() == 3 && digits(part)) {
            let shown = shorten(word, 40);
            let (one, several) = (shown.replace(mark, ""), shown.replace(mark, " "));
            let error = Error::input(say::one_or_several(shown));
            return Err(error.with_help(say::write_one_or_several(one, several)));
        }
    }
    Ok(())
}
