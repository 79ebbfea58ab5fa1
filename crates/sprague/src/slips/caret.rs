//! `^` meant as a power: `take t^2 for …`, `3^k`.

use super::{Finder, contains};
use crate::message::say;
use crate::syntax::{Binary, Form, Node, Span, Unary};
use crate::warning::WarningCode;

impl Finder<'_> {
    /// Whether this is a sign that the statement's `^` is xor.
    pub(super) fn works_on_bits(&self, node: &Node) -> bool {
        use Binary::{BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight};
        match (&node.form, &node.children[..]) {
            (Form::Binary(BitAnd | BitOr | ShiftLeft | ShiftRight), _) => true,
            (Form::Unary(Unary::Invert), _) => true,
            (Form::Number(_), _) => matches!(self.text(node.span).get(..2), Some("0x" | "0b")),
            (Form::Call(name), _) => name.text == "popcount",
            // Nobody compares a power with its own base, as in `n ^ 3 < n`.
            (Form::Chain(_), [a, b]) => [(a, b), (b, a)].into_iter().any(|(xor, other)| {
                let is_other = |side: &Node| self.text(side.span) == self.text(other.span);
                matches!(xor.form, Form::Binary(BitXor)) && xor.children.iter().any(is_other)
            }),
            _ => false,
        }
    }

    pub(super) fn caret_as_power(&mut self, node: &Node) {
        let [left, right] = &node.children[..] else { return };
        let Some((before, after)) = self.between(left, right).split_once('^') else { return };
        // `^` binds loosely, so the likely base of `2*t^2 + 1` is only the end of its left side.
        let base = if before.contains(')') { left } else { left.last_operand() };
        let exponent = if after.contains('(') { right } else { right.first_operand() };
        let is_tight = !before.ends_with(' ') && !after.starts_with(' ');
        let has_field = |side: &Node| contains(side, &|part| self.is_field(part));
        let is_whole = base.span == left.span && exponent.span == right.span;
        let is_slip = match (self.number(base), self.number(exponent)) {
            _ if self.scope.is_bitwise => {
                is_tight && self.is_loop_variable(base) && self.text(exponent.span) == "2"
            }
            (Some(2..), Some(2..)) => true,
            (Some(2..), None) => is_tight || !has_field(exponent),
            (None, Some(2..64)) if is_tight => true,
            // `n ^ 2` is the spelling of xor that the error for `2 ^ n` advises.
            (None, Some(2..=4)) => !has_field(base) || !is_whole,
            (None, None) => {
                is_tight && self.scope.is_take && !has_field(base) && !has_field(exponent)
            }
            _ => false,
        };
        if is_slip {
            let span = self.balanced(base.span.to(exponent.span));
            let start = left.span.end + before.len() as u32;
            let likely = self.replaced(span, Span { start, end: start + 1, ..span }, "**");
            let message = say::caret_as_power(self.quote(span));
            self.warn(WarningCode::CaretAsPower, span, message, (span, &likely));
        }
    }
}
