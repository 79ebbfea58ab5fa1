//! Ranges as they are written in prose: `take 1-3`, `take 3..1`.

use super::{Finder, Role, contains, is_test};
use crate::message::say;
use crate::syntax::{Binary, Form, Node, Span};
use crate::warning::WarningCode;

impl Finder<'_> {
    pub(super) fn minus_as_range(&mut self, node: &Node, role: Role) {
        let is_listed = matches!(role, Role::Amount | Role::Set)
            || (matches!(role, Role::Member(_)) && self.scope.is_take);
        // `1-n-1` is `(1 - n) - 1`.
        let mut start = node;
        while is_listed && matches!(start.children[0].form, Form::Binary(Binary::Subtract)) {
            start = &start.children[0];
        }
        let [first, last] = &start.children[..] else { return };
        let is_literal = |node: &Node| matches!(node.form, Form::Number(_));
        let is_slip = match (self.number(first), self.number(last)) {
            // No sequence is a difference.
            _ if matches!(role, Role::Set) => true,
            (Some(low), Some(high)) if is_listed => low < high,
            // `0-1` is a way to write a negative number.
            (Some(low), Some(high)) => {
                0 < low && low < high && is_literal(first) && is_literal(last)
            }
            // `take 10 - n` and `take 1 - n % 2` are amounts, but `take 1 - n/2` is hardly one.
            (Some(0..=2), None) if is_listed => {
                !is_test(last) && !contains(last, &|part| self.is_loop_variable(part))
            }
            _ => false,
        };
        let gap = self.between(first, last);
        let Some(minus) = gap.find('-').filter(|_| is_slip) else { return };
        let at = first.span.end + minus as u32;
        let low = self.text(Span { end: at, ..node.span }).trim_end();
        let high = self.text(Span { start: at + 1, ..node.span }).trim_start();
        let range = format!("{low}..{high}");
        let (edited, likely) = match role {
            Role::Member(list) => {
                let items = Vec::from_iter(&list.children);
                (list.span, self.one_sequence(&items, Some((node, &range))))
            }
            _ => (node.span, range),
        };
        if !self.is_reported(node.span) {
            let message = say::minus_as_range(self.quote(node.span));
            self.warn(WarningCode::MinusAsRange, node.span, message, (edited, &likely));
        }
    }

    pub(super) fn empty_range(&mut self, node: &Node) {
        let [first, last] = &node.children[..] else { return };
        let is_falling = match (&first.form, &last.form) {
            // `1..0` is a way to write an empty sequence.
            (Form::Number(first), Form::Number(last)) => first > last && *first > 1,
            (_, Form::Number(0 | 1)) => self.is_field(first) && self.rule.has_one_field(),
            _ => false,
        };
        if is_falling && !self.is_reported(node.span) {
            let likely = format!("{}..{}", self.text(last.span), self.text(first.span));
            let message = say::empty_range(self.quote(node.span));
            self.warn(WarningCode::EmptyRange, node.span, message, (node.span, &likely));
        }
    }

    /// Whether a slip that overlaps `span` explains it, as `1,000` does in `2..1,000`.
    fn is_reported(&self, span: Span) -> bool {
        self.found.iter().any(|(known, warning)| {
            warning.code != WarningCode::OperatorAsComma
                && known.source == span.source
                && known.start < span.end
                && span.start < known.end
        })
    }
}
