//! Text to tokens.

use super::{Sources, Span};
use crate::error::{Error, Result};
use crate::message::say;
use crate::text::is_blank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(i64),
    /// A long list of plain numbers.
    Data,
    Word(&'a str),
    Symbol(&'static str),
    /// The word after `octal`.
    Code(&'a str),
    /// What stands between double quotes, as it was typed.
    Text(&'a str),
    /// A `;`, or a line end outside brackets.
    Separator,
    End,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 31] = [
    "...", "..", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/",
    "%", "^", "&", "|", "~", "!", "<", ">", "=", "(", ")", "[", "]", ",", ":",
];

const LONGEST_RULE: usize = 16 << 20;

pub(super) fn tokens(sources: &Sources, whole: Span) -> Result<Vec<(Token<'_>, Span)>> {
    let (source, text) = (whole.source, &sources.text(whole.source)[..whole.end as usize]);
    if sources.text(source).len() > LONGEST_RULE {
        return Err(Error::fixed_limit(say::rule_too_long()));
    }
    let span = |start: usize, end: usize| Span { source, start: start as u32, end: end as u32 };
    let mut found: Vec<(Token, Span)> = Vec::new();
    let (mut at, mut open_brackets) = (whole.start as usize, 0usize);
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |keep: fn(char) -> bool| &rest[..rest.find(|c| !keep(c)).unwrap_or(rest.len())];
        let after_octal = matches!(
            found[..],
            [(Token::Word("octal"), _)] | [.., (Token::Separator, _), (Token::Word("octal"), _)]
        );
        let (token, length) = match c {
            '#' => (None, run(|c| c != '\n' && c != '\r').len()),
            '\n' | '\r' if open_brackets == 0 => (Some(Token::Separator), 1),
            ';' => (Some(Token::Separator), 1),
            _ if is_blank(c) => (None, c.len_utf8()),
            _ if after_octal => {
                let code = run(|c| !is_blank(c) && c != ';' && c != '#');
                (Some(Token::Code(code)), code.len())
            }
            '[' if let Some(length) = super::data::length(rest) => (Some(Token::Data), length),
            '"' => {
                let unclosed = || sources.error(span(at, at + 1), say::unclosed("\""));
                let length = quoted_length(rest).ok_or_else(unclosed)?;
                (Some(Token::Text(&rest[1..length - 1])), length)
            }
            '0'..='9' => {
                let word = &rest[..number_length(rest)];
                let number = literal(word)
                    .map_err(|error| error.at(sources.locate(span(at, at + word.len()))))?;
                (Some(Token::Number(number)), word.len())
            }
            _ if c.is_alphabetic() || c == '_' => {
                let word = run(|c| c.is_alphanumeric() || c == '_');
                (Some(Token::Word(word)), word.len())
            }
            _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(&symbol) => (Some(Token::Symbol(symbol)), symbol.len()),
                None => return Err(stray(c).at(sources.locate(span(at, at + c.len_utf8())))),
            },
        };
        match token {
            Some(Token::Symbol("(" | "[")) => open_brackets += 1,
            Some(Token::Symbol(")" | "]")) => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        found.extend(token.map(|token| (token, span(at, at + length))));
        at += length;
    }
    let last = found.iter().rfind(|(token, _)| *token != Token::Separator);
    let end = last.map_or(whole.start, |(_, at)| at.end);
    found.push((Token::End, span(end as usize, end as usize)));
    Ok(found)
}

/// The length of the text in quotes that `rest` starts with, if it ends on its line.
fn quoted_length(rest: &str) -> Option<usize> {
    let mut is_escaped = true;
    let end = rest.bytes().take_while(|byte| !b"\n\r".contains(byte)).position(|byte| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    });
    end.map(|end| end + 1)
}

/// A number runs over letters too, so that `2n` and `1.5` are each reported whole.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let continues = |at: usize| match bytes[at] {
        b'.' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (0..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

fn literal(word: &str) -> Result<i64> {
    let shown = crate::error::shorten(word, 40);
    let value = match word.split_at_checked(2) {
        Some(("0x", digits)) => u128::from_str_radix(&digits.replace('_', ""), 16).ok(),
        Some(("0b", digits)) => u128::from_str_radix(&digits.replace('_', ""), 2).ok(),
        _ => whole_number(word),
    };
    let value = value.ok_or_else(|| {
        Error::input(say::not_whole(&shown)).with_help(if word.contains('.') {
            say::range_has_two_dots()
        } else {
            say::product_needs_sign()
        })
    })?;
    i64::try_from(value).map_err(|_| Error::input(say::number_too_large(shown)))
}

/// Reads `1000`, `1_000`, `1e3` or `2.5e3`, exactly. A number past 128 bits gives `u128::MAX`.
pub(crate) fn whole_number(word: &str) -> Option<u128> {
    fn digits(text: &str) -> Option<u128> {
        if text.is_empty() || text.starts_with('_') || text.ends_with('_') {
            return None;
        }
        text.chars().filter(|&c| c != '_').try_fold(0u128, |value, c| {
            Some(value.saturating_mul(10).saturating_add(c.to_digit(10)?.into()))
        })
    }
    let Some((mantissa, exponent)) = word.split_once(['e', 'E']) else { return digits(word) };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let zeros = exponent.checked_sub(fraction.replace('_', "").len() as u128)?.min(64) as u32;
    Some(digits(&format!("{whole}{fraction}"))?.saturating_mul(10u128.saturating_pow(zeros)))
}

fn stray(c: char) -> Error {
    let error = Error::input(say::stray_character(c.escape_debug()));
    let plain = match c {
        '−' | '–' | '—' => "-",
        '×' | '·' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '…' | '.' => "..",
        '“' | '”' | '„' | '‘' | '’' | '\'' => "\"",
        '{' => "[",
        '}' => "]",
        _ => return error,
    };
    error.with_help(say::did_you_mean(plain))
}
