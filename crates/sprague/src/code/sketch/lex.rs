//! Splits a sketch into lines of tokens.

use std::str::Chars;

use super::fault;
use crate::error::Result;

const SYMBOLS: &str = "//= <<= >>= // << >> <= >= == != += -= *= %= &= |= ^= -> \
                       + - * % & | ^ < > = ( ) [ ] , : .";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Word(String),
    Number(u64),
    Text(String),
    Symbol(&'static str),
    Comment(String),
}

/// A logical line, which goes on while a bracket is open. A comment is a line of its own.
#[derive(Debug)]
pub(super) struct Line {
    pub number: usize,
    pub indent: usize,
    pub follows_blank: bool,
    pub tokens: Vec<Token>,
}

pub(super) fn lines(sketch: &str) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    let (mut open, mut depth, mut follows_blank) = (None, 0, false);
    for (text, number) in sketch.split('\n').zip(1..) {
        let mut rest = text.trim_start();
        if rest.is_empty() {
            follows_blank = true;
            continue;
        }
        let indent = text.len() - rest.len();
        let mut line =
            open.take().unwrap_or(Line { number, indent, follows_blank, tokens: vec![] });
        follows_blank = false;
        while !rest.is_empty() {
            let unreadable = || fault(format!("line {number} of its sketch cannot be read"));
            match token(&mut rest).ok_or_else(unreadable)? {
                comment @ Token::Comment(_) => {
                    lines.push(Line { tokens: vec![comment], ..line });
                    line.follows_blank = false;
                }
                token => {
                    depth += i32::from(matches!(token, Token::Symbol("(" | "[")));
                    depth -= i32::from(matches!(token, Token::Symbol(")" | "]")));
                    line.tokens.push(token);
                }
            }
            rest = rest.trim_start();
        }
        if depth > 0 {
            open = Some(line);
        } else if !line.tokens.is_empty() {
            lines.push(line);
        }
    }
    lines.extend(open);
    Ok(lines)
}

fn token(rest: &mut &str) -> Option<Token> {
    let mut chars = rest.chars();
    let first = chars.next()?;
    if first == '#' {
        let text = chars.as_str();
        *rest = "";
        return Some(Token::Comment(text.strip_prefix(' ').unwrap_or(text).to_owned()));
    }
    if first == '"' || first == '\'' {
        let mut text = String::new();
        loop {
            match chars.next()? {
                '\\' => text.push(escape(&mut chars)?),
                c if c == first => break,
                c => text.push(c),
            }
        }
        *rest = chars.as_str();
        return Some(Token::Text(text));
    }
    if let Some(symbol) = SYMBOLS.split(' ').find(|symbol| rest.starts_with(symbol)) {
        *rest = &rest[symbol.len()..];
        return Some(Token::Symbol(symbol));
    }
    let is_end = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_';
    let word;
    (word, *rest) = rest.split_at(rest.find(is_end).unwrap_or(rest.len()));
    if !first.is_ascii_digit() {
        return (!word.is_empty()).then(|| Token::Word(word.to_owned()));
    }
    let digits = word.replace('_', "");
    let hexadecimal = digits.strip_prefix("0x").map(|digits| u64::from_str_radix(digits, 16));
    hexadecimal.unwrap_or_else(|| digits.parse()).ok().map(Token::Number)
}

/// Reads Python's escapes, and those that `{:?}` writes.
fn escape(chars: &mut Chars) -> Option<char> {
    let digits: String = match chars.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        '0' => return Some('\0'),
        c @ ('\\' | '"' | '\'') => return Some(c),
        'u' if chars.as_str().starts_with('{') => chars.skip(1).take_while(|&c| c != '}').collect(),
        'x' => chars.take(2).collect(),
        'u' => chars.take(4).collect(),
        'U' => chars.take(8).collect(),
        _ => return None,
    };
    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
}
