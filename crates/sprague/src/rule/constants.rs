//! A rule's constants: their own values, those that replace them, and those that stay variables.

use super::resolve::Resolver;
use super::{Evaluator, Expr, Op, Rule, Slot, Symbolic, Value};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::say;
use crate::syntax::{Name, Node, Span, Statement, instructions, parse_expression};
use crate::text::listed;

/// What becomes of the constants, besides what the rule says.
#[derive(Default)]
pub(crate) struct Given<'a> {
    /// Each is a constant and its new expression.
    pub settings: &'a [(String, String)],
    /// These go before the settings.
    pub values: &'a [(String, Value)],
    /// The constants that stay variables, each with its type where that is not its own value's.
    pub open: Vec<(String, Option<Option<u8>>)>,
    /// Whether a list that is made from those is a variable too, and so is worked out only once.
    pub names_derived: bool,
}

/// A constant that stays a variable.
#[derive(Clone, Debug)]
pub(crate) struct Open {
    pub name: String,
    pub slot: Slot,
    pub depth: Option<u8>,
    /// Its value in the rule's text.
    pub initial: Option<Expr>,
}

impl Rule {
    /// Reads `text`, which messages call `name`. Each setting is a constant and its new expression.
    pub fn read(
        name: &str,
        text: &str,
        settings: &[(String, String)],
        meter: &Meter,
    ) -> Result<Self> {
        Symbolic::read(name, text, settings, &[], meter).map(|read| read.rule)
    }
}

impl Statement {
    /// The constant that it defines, with its value if it has one.
    pub fn constant(&self) -> Option<(&Name, Option<&Node>)> {
        match self {
            Self::Let(name, value) => Some((name, Some(value))),
            Self::Unset(name) => Some((name, None)),
            _ => None,
        }
    }
}

impl Resolver<'_> {
    pub(super) fn define_constants(
        &mut self,
        statements: &[(Statement, Span)],
        given: &Given,
    ) -> Result<()> {
        let constants = statements.iter().filter_map(|(statement, _)| statement.constant());
        let names = Vec::from_iter(constants.map(|(name, _)| name.text.as_str()));
        if let Some((unknown, _)) =
            given.settings.iter().find(|(name, _)| !names.contains(&name.as_str()))
        {
            let known = match names[..] {
                [] => say::no_constants(),
                _ => say::known_constants(listed(&names)),
            };
            let error = Error::input(say::unknown_constant(unknown));
            return Err(error.with_suggestion(unknown, names.iter().copied(), known));
        }
        let problem = instructions(statements);
        let assigned = Vec::from_iter(problem.iter().flat_map(|(each, _)| each.assigned()));
        for (statement, _) in statements {
            if let Statement::Define(name, parameters, body) = statement {
                self.define(name, parameters, body)?;
            }
            if let Some((name, node)) = statement.constant() {
                let read = assigned.iter().filter(|(other, _)| other.text == name.text);
                self.define_constant(name, node, { read }.find_map(|it| it.1), given)?;
            }
        }
        Ok(())
    }

    /// `read_as` is its type where the problem reads it.
    fn define_constant(
        &mut self,
        name: &Name,
        node: Option<&Node>,
        read_as: Option<u8>,
        given: &Given,
    ) -> Result<()> {
        if self.rule.field_names().contains(&name.text)
            || self.constant(&name.text).is_some()
            || self.symbols.iter().any(|(symbol, _)| *symbol == name.text)
        {
            return Err(self.error(name.span, say::name_in_use(&name.text)));
        }
        if let Some((_, value)) = given.values.iter().find(|(known, _)| *known == name.text) {
            return self.add_constant(name, value.clone());
        }
        let mut initial = node.map(|node| self.expression(node)).transpose()?;
        if let Some((_, text)) = given.settings.iter().rfind(|(set, _)| *set == name.text) {
            let source = self.rule.sources.add(&format!("--set {}", name.text), text);
            initial = Some(self.expression(&parse_expression(&self.rule.sources, source)?)?);
        }
        let opening = given.open.iter().find(|(open, _)| *open == name.text);
        let expr = match (initial, opening) {
            (Some(expr), None) if self.open.is_empty() || expr.free_slots().is_empty() => {
                let value =
                    Evaluator::constant(&self.rule, self.meter, &mut self.spare_slots, &expr);
                return self.add_constant(name, value?);
            }
            (Some(expr), None) if given.names_derived && is_stored(&expr) => {
                let variable = Expr::var(self.new_slot(&name.text), expr.depth, name.span);
                self.derived.push((variable.clone(), expr));
                variable
            }
            (Some(expr), None) => expr,
            (initial, _) => {
                let own = read_as.or_else(|| initial.as_ref()?.depth);
                let depth = opening.and_then(|(_, depth)| *depth).unwrap_or(own);
                if opening.is_none() {
                    self.rule.unset.get_or_insert_with(|| name.clone());
                }
                let slot = self.new_slot(&name.text);
                self.open.push(Open { name: name.text.clone(), slot, depth, initial });
                Expr::var(slot, depth, name.span)
            }
        };
        self.symbols.push((name.text.clone(), expr));
        Ok(())
    }

    fn add_constant(&mut self, name: &Name, value: Value) -> Result<()> {
        self.keep(value.bytes() as usize)?;
        self.constant_places.insert(name.text.clone(), self.rule.constants.len());
        self.rule.constants.push((name.text.clone(), value));
        Ok(())
    }
}

/// Whether it is a sequence that takes work to make.
fn is_stored(expr: &Expr) -> bool {
    !expr.is_number() && !matches!(expr.op, Op::Range | Op::List | Op::Tuple | Op::Var(_))
}
