//! Finds slips: legal text that gives another game than its writer meant.
//!
//! Most are seen in the syntax tree, since the checked rule has its constants folded. Each file
//! knows one kind, and the spellings in which the operator is meant as it is read.

mod caret;
mod kinds;
mod likely;
mod lists;
mod no_moves;
mod ranges;
mod thousands;

use crate::rule::Rule;
use crate::syntax::{
    Binary, Comparison, Form, Node, Span, Statement, Target, Unary, parse_expression, parse_rule,
};
use crate::warning::{MOST_WARNINGS, Warning};

/// The slips in a rule, and in the constants that were `set`.
pub(crate) fn find(rule: &Rule, settings: &[(String, String)]) -> Vec<Warning> {
    let mut finder = Finder { rule, scope: Scope::default(), found: Vec::new() };
    // These texts have been parsed once, so they parse again.
    let statements = parse_rule(&rule.sources, 0).unwrap_or_default();
    for (statement, span) in &statements {
        match statement {
            Statement::Let(name, _) if settings.iter().any(|(set, _)| *set == name.text) => {}
            _ => finder.statement(statement, *span),
        }
    }
    for source in 1..rule.sources.count() {
        if let Ok(node) = parse_expression(&rule.sources, source) {
            finder.scope = Scope::of(&finder, node.span, [&node]);
            finder.walk(&node, Role::Constant);
        }
    }
    finder.found.extend(kinds::find(rule).filter(|_| finder.found.len() < MOST_WARNINGS));
    // A problem's own constants are not known yet.
    let is_settled = rule.unset.is_none() && crate::syntax::instructions(&statements).is_empty();
    if finder.found.is_empty() && is_settled {
        return Vec::from_iter(no_moves::find(rule, &statements));
    }
    finder.found.sort_by_key(|(span, _)| (span.source, span.start));
    finder.found.into_iter().map(|(_, warning)| warning).collect()
}

/// What an expression is for.
#[derive(Clone, Copy)]
enum Role<'n> {
    /// One of the items after `take`.
    Amount,
    /// One of the items after `move`.
    Result,
    /// An item of this list.
    Member(&'n Node),
    /// What follows `in`.
    Set,
    /// The value of a `let`.
    Constant,
    /// Only its truth counts.
    Condition,
    /// A part of this amount or result.
    Within(&'n Node),
    Other,
}

/// What is known of the statement in hand.
#[derive(Default)]
struct Scope {
    span: Span,
    loop_variables: Vec<String>,
    /// Whether it shows that it works on bits.
    is_bitwise: bool,
    is_take: bool,
}

impl Scope {
    fn of<'n>(finder: &Finder, span: Span, nodes: impl IntoIterator<Item = &'n Node>) -> Self {
        let mut scope = Self { span, ..Self::default() };
        let mut pending = Vec::from_iter(nodes);
        while let Some(node) = pending.pop() {
            if let Form::For(target) = &node.form {
                scope.bind(target);
            }
            scope.is_bitwise |= finder.works_on_bits(node);
            pending.extend(&node.children);
        }
        scope
    }

    fn bind(&mut self, target: &Target) {
        match target {
            Target::Name(name) => self.loop_variables.push(name.text.clone()),
            Target::Tuple(parts) => parts.iter().for_each(|part| self.bind(part)),
        }
    }
}

struct Finder<'r> {
    rule: &'r Rule,
    scope: Scope,
    found: Vec<(Span, Warning)>,
}

impl Finder<'_> {
    fn statement(&mut self, statement: &Statement, span: Span) {
        let (items, role, clauses): (Vec<&Node>, _, &[Node]) = match statement {
            Statement::Take { amounts, clauses } => {
                (amounts.iter().collect(), Role::Amount, clauses)
            }
            Statement::Move { results, clauses } => {
                (results.iter().collect(), Role::Result, clauses)
            }
            Statement::Let(_, value) => (vec![value], Role::Constant, &[]),
            Statement::Define(_, _, body) => (vec![body], Role::Other, &[]),
            Statement::Goal(test) | Statement::Valid(test) => (vec![test], Role::Condition, &[]),
            Statement::State(fields) | Statement::TupleState(_, fields) => {
                (fields.iter().flat_map(|field| &field.default).collect(), Role::Other, &[])
            }
            _ => return,
        };
        self.scope = Scope::of(self, span, items.iter().copied().chain(clauses));
        if let Statement::Define(_, parameters, _) = statement {
            self.scope.loop_variables.extend(parameters.iter().map(|name| name.text.clone()));
        }
        self.scope.is_take = matches!(role, Role::Amount);
        if let Statement::Take { amounts: items, .. } | Statement::Move { results: items, .. } =
            statement
        {
            self.thousands(items);
        }
        items.into_iter().for_each(|item| self.walk(item, role));
        clauses.iter().for_each(|clause| self.walk(clause, Role::Condition));
    }

    fn walk<'n>(&mut self, node: &'n Node, role: Role<'n>) {
        if self.found.len() == MOST_WARNINGS {
            return;
        }
        match node.form {
            Form::Or | Form::And | Form::Binary(Binary::BitOr | Binary::BitAnd) => {
                let operands = lists::operands(node);
                self.operator_as_comma(node, &operands, role);
                let role = match (&node.form, role) {
                    (Form::Binary(_), Role::Condition) => Role::Other,
                    _ => role,
                };
                return operands.into_iter().for_each(|operand| self.walk(operand, role));
            }
            Form::Binary(Binary::Subtract) => self.minus_as_range(node, role),
            Form::Binary(Binary::BitXor) => self.caret_as_power(node),
            Form::Range => self.empty_range(node),
            Form::List | Form::Tuple | Form::Call(_) => self.thousands(&node.children),
            _ => {}
        }
        for (place, child) in node.children.iter().enumerate() {
            self.walk(child, role_of_child(node, role, place));
        }
    }

    fn is_loop_variable(&self, node: &Node) -> bool {
        matches!(&node.form, Form::Name(name) if self.scope.loop_variables.contains(name))
    }

    fn is_field(&self, node: &Node) -> bool {
        matches!(&node.form, Form::Name(name) if self.rule.declared_names().contains(name))
            && !self.is_loop_variable(node)
    }

    /// The value of a literal, or of a constant that is a number.
    fn number(&self, node: &Node) -> Option<i64> {
        match &node.form {
            Form::Number(number) => Some(*number),
            Form::Name(name) if !self.is_loop_variable(node) => {
                self.rule.constants.iter().find(|(known, _)| known == name)?.1.as_int()
            }
            _ => None,
        }
    }
}

fn role_of_child<'n>(node: &'n Node, role: Role<'n>, place: usize) -> Role<'n> {
    let is_last = place + 1 == node.children.len();
    match (&node.form, role) {
        (Form::For(_), _) => Role::Set,
        (Form::Chain(links), _)
            if place > 0 && matches!(links[place - 1], Comparison::In | Comparison::NotIn) =>
        {
            Role::Set
        }
        (Form::Unary(Unary::Not), _) => Role::Condition,
        (Form::Conditional, _) if place == 0 => Role::Condition,
        (Form::Comprehension { .. }, _) if !is_last => Role::Condition,
        (Form::Comprehension { .. }, _) => Role::Other,
        (Form::List, _) | (Form::Tuple, Role::Amount | Role::Set | Role::Constant) => {
            Role::Member(node)
        }
        (_, Role::Amount | Role::Result) => Role::Within(node),
        (_, Role::Within(item)) => Role::Within(item),
        _ => Role::Other,
    }
}

/// Whether an expression is written to be 0 or empty at times, as the left side of a real `or` is.
fn is_test(node: &Node) -> bool {
    match &node.form {
        Form::Chain(_) | Form::Slice(_) | Form::Comprehension { .. } => true,
        Form::Unary(Unary::Not) | Form::Binary(Binary::Remainder | Binary::BitAnd) => true,
        Form::Call(name) => matches!(&name.text[..], "is_prime" | "any" | "all" | "len"),
        Form::Or | Form::And => node.children.iter().any(is_test),
        _ => false,
    }
}

fn contains(node: &Node, is_wanted: &impl Fn(&Node) -> bool) -> bool {
    is_wanted(node) || node.children.iter().any(|child| contains(child, is_wanted))
}
