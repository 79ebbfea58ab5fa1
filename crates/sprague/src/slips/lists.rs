//! `or` and `and` as they are used in speech: `take 1, 3 or 4`, `if t == 1 or 3`.

use super::{Finder, Role, is_test};
use crate::message::say;
use crate::syntax::{Binary, Comparison, Form, Node};
use crate::warning::WarningCode;

/// The operands of a run of one operator. `or` and `and` make one run, unless it holds a test.
pub(super) fn operands(run: &Node) -> Vec<&Node> {
    let is_mixed = !is_test(run);
    let (mut operands, mut pending) = (Vec::new(), vec![run]);
    while let Some(node) = pending.pop() {
        match (&run.form, &node.form) {
            (Form::Or, Form::Or) | (Form::And, Form::And) => {}
            (Form::Or | Form::And, Form::Or | Form::And) if is_mixed => {}
            (Form::Binary(outer), Form::Binary(inner)) if outer == inner => {}
            _ => {
                operands.push(node);
                continue;
            }
        }
        pending.extend(node.children.iter().rev());
    }
    operands
}

/// Whether it is true in every state, so that `or` and `and` after it decide nothing.
fn is_plain_value(node: &Node) -> bool {
    matches!(node.form, Form::Number(1..) | Form::Range | Form::List | Form::Tuple)
}

impl Finder<'_> {
    pub(super) fn operator_as_comma(&mut self, run: &Node, operands: &[&Node], role: Role) {
        let is_logical = matches!(run.form, Form::Or | Form::And);
        let is_shift =
            |node: &&Node| matches!(node.form, Form::Binary(Binary::Add | Binary::Subtract));
        let is_number = |node: &&Node| matches!(node.form, Form::Number(_));
        let is_slip = match role {
            Role::Condition if is_logical => return self.uncompared_number(operands),
            Role::Amount | Role::Set | Role::Member(_) if !is_logical => {
                // A list of masks may well hold `1 | 4`.
                operands.iter().all(is_number) && (self.scope.is_take || matches!(role, Role::Set))
            }
            _ if !is_logical => false,
            _ if operands.iter().any(|operand| is_test(operand)) => {
                return self.and_as_if(run, operands, role);
            }
            Role::Amount | Role::Result | Role::Set | Role::Member(_) => true,
            _ => is_plain_value(operands[0]) || operands.iter().all(is_shift),
        };
        if !is_slip {
            return;
        }
        let texts = operands.iter().map(|operand| self.text(operand.span));
        let span = self.balanced(run.span);
        let (edited, likely) = match role {
            Role::Set | Role::Constant => (span, self.one_sequence(operands, None)),
            Role::Member(list) if operands.iter().any(|it| matches!(it.form, Form::Range)) => {
                let items = list.children.iter().flat_map(|item| match std::ptr::eq(item, run) {
                    true => operands.to_vec(),
                    false => vec![item],
                });
                (list.span, self.one_sequence(&Vec::from_iter(items), None))
            }
            Role::Within(item) if operands.len() <= 8 => {
                let copies = texts.map(|text| self.replaced(item.span, span, text));
                (item.span, Vec::from_iter(copies).join(", "))
            }
            Role::Amount | Role::Result => {
                (self.with_own_brackets(span), Vec::from_iter(texts).join(", "))
            }
            _ => (span, Vec::from_iter(texts).join(", ")),
        };
        let message = say::operator_as_comma(self.quote(span));
        self.warn(WarningCode::OperatorAsComma, span, message, (edited, &likely));
    }

    /// `take 2 and n > 5` takes 1, which is the value of the comparison.
    fn and_as_if(&mut self, run: &Node, operands: &[&Node], role: Role) {
        let [value, tests @ ..] = operands else { return };
        let is_comparison = |test: &&Node| matches!(test.form, Form::Chain(_));
        if matches!((&run.form, role), (Form::And, Role::Amount | Role::Result))
            && !is_test(value)
            && tests.iter().all(is_comparison)
        {
            let span = self.balanced(run.span);
            let tests = Vec::from_iter(tests.iter().map(|test| self.text(test.span)));
            let likely = format!("{} if {}", self.text(value.span), tests.join(" and "));
            let message = say::and_as_if(self.quote(span));
            let edited = self.with_own_brackets(span);
            self.warn(WarningCode::AndAsIf, span, message, (edited, &likely));
        }
    }

    /// `t == 1 or 3` is always true, and `t != 1 and 3` says nothing of 3.
    fn uncompared_number(&mut self, operands: &[&Node]) {
        for (place, first) in operands.iter().enumerate() {
            // `n > 0 and t == 1 or 3` has its comparison at the end of the `and`.
            let mut first = *first;
            while let (Form::And, [_, last]) = (&first.form, &first.children[..]) {
                first = last;
            }
            let (Form::Chain(links), [subject, object]) = (&first.form, &first.children[..]) else {
                continue;
            };
            let word = match links[0] {
                Comparison::Equal => "in",
                Comparison::Unequal => "not in",
                _ => continue,
            };
            let is_number = |node: &&&Node| match node.form {
                Form::Number(_) => true,
                // A constant that is 0 or 1 may be a switch.
                _ => self.number(node) > Some(1),
            };
            let others = operands[place + 1..].iter().take_while(is_number).copied();
            let items = Vec::from_iter([object].into_iter().chain(others));
            let [_, second, ..] = items[..] else { continue };
            let span = self.balanced(first.span.to(items[items.len() - 1].span));
            let likely =
                format!("{} {word} {}", self.text(subject.span), self.one_sequence(&items, None));
            let message = say::uncompared_number(self.quote(second.span), self.quote(subject.span));
            self.warn(WarningCode::UncomparedNumber, span, message, (span, &likely));
        }
    }
}
