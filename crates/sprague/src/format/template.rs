//! Text with expressions in braces.

use crate::budget::Meter;
use crate::error::{Error, Location, Result};
use crate::message::{Message, say};
use crate::rule::{Evaluator, Expr, Slot, Symbolic};

pub(crate) struct Template(pub Vec<Piece>);

pub(crate) enum Piece {
    /// It holds no control characters but line ends and tabs.
    Text(String),
    /// A number, or a sequence of numbers that is written with spaces between them.
    Value(Expr),
}

impl Template {
    pub(super) fn parse(
        flag: &str,
        text: &str,
        names: &mut Symbolic,
        meter: &Meter,
    ) -> Result<Self> {
        let (mut pieces, mut plain, mut rest) = (Vec::new(), String::new(), text);
        while let Some(next) = rest.chars().next() {
            let at = text.len() - rest.len();
            let refusal = |cause: Message, length: usize| {
                Error::input(cause).at(Location::find(flag, text, at, at + length))
            };
            let unpaired = |cause| refusal(cause, 1).with_help(say::double_a_brace());
            let (meant, length) = match rest.as_bytes() {
                [b'\\', b'n', ..] | [b'\r', b'\n', ..] => ('\n', 2),
                [b'\\', b't', ..] => ('\t', 2),
                [b'\\', b'\\', ..] | [b'{', b'{', ..] | [b'}', b'}', ..] => (next, 2),
                [b'}', ..] => return Err(unpaired(say::unopened_brace())),
                [b'{', ..] => {
                    let end = rest.find('}').ok_or_else(|| unpaired(say::unclosed_brace()))?;
                    let value = names.expression(flag, &rest[1..end], meter)?;
                    if value.free_slots().is_empty() {
                        Evaluator::new(&names.rule, meter).value(&value)?;
                    }
                    if !matches!(value.depth, Some(0 | 1)) {
                        return Err(refusal(say::not_printable(), end + 1));
                    }
                    pieces.extend([Piece::Text(std::mem::take(&mut plain)), Piece::Value(value)]);
                    rest = &rest[end + 1..];
                    continue;
                }
                _ if next.is_control() && !matches!(next, '\n' | '\t') => {
                    return Err(refusal(say::control_character(), next.len_utf8()));
                }
                _ => (next, next.len_utf8()),
            };
            plain.push(meant);
            rest = &rest[length..];
        }
        pieces.push(Piece::Text(plain));
        pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
        Ok(Self(pieces))
    }

    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Value(value) => Some(value),
            Piece::Text(_) => None,
        })
    }

    /// Whether the variable stands somewhere as it is, apart from any other text.
    pub fn shows_as_tokens(&self, slot: Slot) -> bool {
        let is_gap =
            |at: Option<usize>, test: fn(&str) -> bool| match at.and_then(|at| self.0.get(at)) {
                Some(Piece::Text(text)) => test(text),
                other => other.is_none(),
            };
        (0..self.0.len()).any(|at| {
            matches!(&self.0[at], Piece::Value(value) if value.is_var(slot))
                && is_gap(at.checked_sub(1), |text| text.ends_with([' ', '\n', '\t']))
                && is_gap(Some(at + 1), |text| text.starts_with([' ', '\n', '\t']))
        })
    }

    /// A bound on the tokens that it prints, if each value is one.
    pub fn most_tokens(&self) -> usize {
        let tokens = |piece: &Piece| match piece {
            Piece::Text(text) => text.split_whitespace().count(),
            Piece::Value(_) => 1,
        };
        self.0.iter().map(tokens).sum()
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.values().any(|value| value.uses(slot))
    }
}
