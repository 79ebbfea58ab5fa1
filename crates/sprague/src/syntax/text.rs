//! Text with expressions in braces.

use super::parser::parse_expression_at;
use super::{Node, Sources, Span};
use crate::error::Result;
use crate::message::say;

#[derive(Clone, Debug)]
pub(crate) enum Piece<E> {
    /// It holds no control characters but line ends and tabs.
    Text(String),
    /// A number, or a sequence whose numbers are written with spaces between them.
    Value(E),
}

/// In a text that `is_quoted`, `\"` is a quote.
pub(crate) fn parse_text(
    sources: &Sources,
    span: Span,
    is_quoted: bool,
) -> Result<Vec<Piece<Node>>> {
    let mut rest = &sources.text(span.source)[span.start as usize..span.end as usize];
    let (mut pieces, mut plain) = (Vec::new(), String::new());
    while let Some(next) = rest.chars().next() {
        let at = span.end - rest.len() as u32;
        let place = |start: usize, end: usize| Span {
            start: at + start as u32,
            end: at + end as u32,
            ..span
        };
        let unpaired = |cause| sources.error(place(0, 1), cause).with_help(say::double_a_brace());
        let (meant, length) = match rest.as_bytes() {
            [b'\\', b'n', ..] | [b'\r', b'\n', ..] => ('\n', 2),
            [b'\\', b't', ..] => ('\t', 2),
            [b'\\', b'"', ..] if is_quoted => ('"', 2),
            [b'\\', b'\\', ..] | [b'{', b'{', ..] | [b'}', b'}', ..] => (next, 2),
            [b'}', ..] => return Err(unpaired(say::unopened_brace())),
            [b'{', ..] => {
                let end = rest.find('}').ok_or_else(|| unpaired(say::unclosed_brace()))?;
                let value = parse_expression_at(sources, place(1, end))?;
                pieces.extend([Piece::Text(std::mem::take(&mut plain)), Piece::Value(value)]);
                rest = &rest[end + 1..];
                continue;
            }
            _ if next.is_control() && !matches!(next, '\n' | '\t') => {
                return Err(sources.error(place(0, next.len_utf8()), say::control_character()));
            }
            _ => (next, next.len_utf8()),
        };
        plain.push(meant);
        rest = &rest[length..];
    }
    pieces.push(Piece::Text(plain));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Ok(pieces)
}
