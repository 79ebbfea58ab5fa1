//! A comma that marks thousands, and is read as one between items: `take 1..1,000`.

use super::Finder;
use crate::message::say;
use crate::syntax::{Form, Node};
use crate::warning::{MOST_WARNINGS, WarningCode};

impl Finder<'_> {
    /// `items` are separated by commas. `take 1,100` is two amounts, so it takes a sign of more:
    /// a group that starts with 0, a range that ends in the head, or spaces after other commas.
    pub(super) fn thousands(&mut self, items: &[Node]) {
        let is_spaced = items.windows(2).any(|pair| self.between(&pair[0], &pair[1]).contains(' '));
        let mut place = 0;
        while place + 1 < items.len() && self.found.len() < MOST_WARNINGS {
            let head_item = &items[place];
            let (head, comma) =
                (head_item.last_operand(), self.between(head_item, &items[place + 1]));
            let groups = self.groups(&items[place..], comma);
            place += groups.len().max(1);
            let (Some(digits), Some(last)) = (self.digits(head), groups.last()) else { continue };
            let has_zero = groups.iter().any(|group| self.text(group.span).starts_with('0'));
            let is_range = matches!(head_item.form, Form::Range);
            let looks_grouped = comma == "," && digits.len() <= 3 && (is_range || is_spaced);
            if digits.starts_with('0') || !(has_zero || looks_grouped) {
                continue;
            }
            let span = head.span.to(last.span);
            let likely: String = self.text(span).chars().filter(char::is_ascii_digit).collect();
            let count = groups.len() + 1;
            let message = say::thousands_separator(self.quote(span), count);
            self.warn(WarningCode::ThousandsSeparator, span, message, (span, &likely));
        }
    }

    /// The groups of three digits that follow the first item, each after the same `comma`.
    fn groups<'n>(&self, items: &'n [Node], comma: &str) -> Vec<&'n Node> {
        let mut groups = Vec::new();
        for pair in items.windows(2).take_while(|_| comma.trim_end_matches(' ') == ",") {
            let group = pair[1].first_operand();
            let is_group = self.digits(group).is_some_and(|digits| digits.len() == 3);
            if !is_group || self.between(&pair[0], &pair[1]) != comma {
                break;
            }
            groups.push(group);
            if group.span != pair[1].span {
                break;
            }
        }
        groups
    }

    fn digits(&self, node: &Node) -> Option<&str> {
        let text = self.text(node.span);
        (node.children.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then_some(text)
    }
}
