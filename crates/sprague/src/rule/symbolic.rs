//! A rule with some constants left open, and further expressions that use its names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::definitions::Definition;
use super::memory::over_flat;
use super::resolve::Resolver;
use super::{Expr, Layout, Rule, Slot};
use crate::budget::Meter;
use crate::error::Result;
use crate::syntax::{Sources, Span, parse_expression, parse_rule};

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
        let mut sources = Sources::default();
        let source = sources.add(name, text);
        let statements = parse_rule(&sources, source)?;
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
            slot_names: Vec::new(),
        };
        Resolver::new(Self { rule, symbols: Vec::new(), definitions: BTreeMap::new() }, meter)
            .resolve(&statements, settings, open)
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
