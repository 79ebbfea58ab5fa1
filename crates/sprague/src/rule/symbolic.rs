//! A rule with some constants left open, and further expressions that use its names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::definitions::Definition;
use super::memory::over_flat;
use super::resolve::Resolver;
use super::{Expr, Given, Layout, Rule, Slot};
use crate::budget::Meter;
use crate::error::Result;
use crate::syntax::{Node, Sources, Span, parse_expression};

/// An open constant is a variable, and a constant that uses one is replaced by its expression.
#[derive(Clone, Debug)]
pub(crate) struct Symbolic {
    pub rule: Rule,
    pub symbols: Vec<(String, Expr)>,
    pub(super) definitions: BTreeMap<String, Arc<Definition>>,
}

impl Symbolic {
    /// Reads a rule as [`Rule::read`] does, but leaves the constants named in `open` as variables.
    pub fn read(
        name: &str,
        text: &str,
        settings: &[(String, String)],
        open: &[&str],
        meter: &Meter,
    ) -> Result<Self> {
        let open = open.iter().map(|&name| (name.to_owned(), None)).collect();
        let (sources, statements) = Sources::parse(name, text)?;
        let mut resolver = Self::resolver(sources, meter);
        resolver.resolve(&statements, &Given { settings, open, ..Given::default() })?;
        Ok(resolver.finish())
    }

    /// Ready for the statements in `sources`.
    pub fn resolver(sources: Sources, meter: &Meter) -> Resolver<'_> {
        let rule = Rule {
            sources,
            layout: Layout::Fields { given: 1, defaults: Vec::new() },
            moves: Vec::new(),
            goal: None,
            valid: None,
            misere: false,
            draws: false,
            unordered: None,
            constants: Vec::new(),
            unset: None,
            slot_names: Vec::new(),
        };
        Resolver::new(Self { rule, symbols: Vec::new(), definitions: BTreeMap::new() }, meter)
    }

    /// Gives later expressions one more variable: a number at depth 0, a sequence at depth 1.
    pub fn declare(&mut self, name: &str, depth: u8) -> Slot {
        let slot = self.rule.slot_names.len();
        self.rule.slot_names.push(name.to_owned());
        self.symbols.push((name.to_owned(), Expr::var(slot, Some(depth), Span::default())));
        slot
    }

    /// Resolves the expression `text`, which messages call `name`.
    pub fn expression(&mut self, name: &str, text: &str, meter: &Meter) -> Result<Expr> {
        self.resolve(name, text, Resolver::new(self.clone(), meter))
    }

    /// The same for an expression in one of the rule's sources.
    pub fn node(&mut self, node: &Node, meter: &Meter) -> Result<Expr> {
        let mut resolver = Resolver::new(self.clone(), meter);
        let expr = resolver.expression(node)?;
        self.rule = resolver.rule;
        Ok(expr)
    }

    /// The same for a law, which may use the fields and call itself. It gets one spare variable.
    pub fn law(&mut self, name: &str, text: &str, meter: &Meter) -> Result<Expr> {
        let mut resolver = Resolver::new(self.clone(), meter);
        let depth = Some(self.rule.arity().is_none().into());
        resolver.scope.extend((0..self.rule.field_names().len()).map(|slot| (slot, depth)));
        let memory = self.rule.tuple_memory();
        resolver.scope.extend((1..=memory).map(|slot| (slot, Some(0))));
        resolver.is_law = true;
        let law = over_flat(&self.resolve(name, text, resolver)?, memory);
        self.rule.slot_names.push("x".to_owned());
        Ok(law)
    }

    fn resolve(&mut self, name: &str, text: &str, mut resolver: Resolver) -> Result<Expr> {
        let source = resolver.rule.sources.add(name, text);
        let node = parse_expression(&resolver.rule.sources, source)?;
        let expr = resolver.expression(&node)?;
        self.rule = resolver.rule;
        Ok(expr)
    }
}
