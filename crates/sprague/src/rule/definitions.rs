//! Functions that a rule defines. A call is replaced by the body, so no later stage knows of them.

use std::sync::Arc;

use super::resolve::{LARGEST_EXPRESSION, Resolver};
use super::{Expr, Op, Pattern, Slot};
use crate::error::{Error, Result};
use crate::message::{Message, part, say, so_many};
use crate::syntax::{DEEPEST_NESTING, Name, Node, Span};
use crate::text::listed;

/// `let name(parameters) = body`
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: Name,
    parameters: Vec<String>,
    body: Node,
}

/// The call whose body is being resolved.
#[derive(Default)]
pub(super) struct Expansion {
    arguments: Vec<(String, Expr)>,
    /// The heights of the bodies that it lies in.
    depth: usize,
}

impl Resolver<'_> {
    pub fn define(&mut self, name: &Name, parameters: &[Name], body: &Node) -> Result<()> {
        let parameters: Vec<String> = parameters.iter().map(|each| each.text.clone()).collect();
        let mut distinct = rustc_hash::FxHashSet::default();
        if let Some(twice) = parameters.iter().find(|each| !distinct.insert(*each)) {
            return Err(self.error(name.span, say::named_twice(twice)));
        }
        let definition =
            Arc::new(Definition { name: name.clone(), parameters, body: body.clone() });
        if self.definitions.insert(name.text.clone(), definition.clone()).is_some() {
            return Err(self.error(name.span, say::name_in_use(&name.text)));
        }
        // One expansion shows the body's mistakes where they stand, even if it is never called.
        let unknown = Expr::var(self.new_slot(""), None, name.span);
        let fields = (0..self.rule.declared_names().len()).map(|slot| (slot, None)).collect();
        let outer = std::mem::replace(&mut self.scope, fields);
        self.expand(&definition, vec![unknown; definition.parameters.len()], name.span)?;
        self.scope = outer;
        Ok(())
    }

    /// The value of a call, if the rule defines that function above it.
    pub fn defined_call(&mut self, name: &Name, call: &Node) -> Result<Option<Expr>> {
        let is_below = |definition: &Arc<Definition>| {
            let place = definition.name.span;
            place.source != call.span.source || place.start < call.span.start
        };
        let Some(definition) =
            self.definitions.get(&name.text).filter(|each| is_below(each)).cloned()
        else {
            return Ok(None);
        };
        let body = definition.body.span;
        if body.source == call.span.source && call.span.start < body.end {
            return Err(self.error(name.span, say::calls_itself(&name.text)));
        }
        if call.children.len() != definition.parameters.len() {
            let message =
                say::wrong_arguments(&name.text, so_many(call.children.len(), part::argument));
            let model = format!("{}({})", name.text, listed(&definition.parameters));
            return Err(self.error(call.span, message).with_help(say::called_like(model)));
        }
        let arguments = self.expressions(&call.children)?;
        self.expand(&definition, arguments, call.span).map(Some)
    }

    fn expand(
        &mut self,
        definition: &Definition,
        arguments: Vec<Expr>,
        call: Span,
    ) -> Result<Expr> {
        let depth = self.expansion.depth + definition.body.height;
        self.check_nesting(depth, call)?;
        // The body sees the fields and its parameters, and none of the caller's variables.
        let fields = self.rule.declared_names().len();
        let scope = self.scope.iter().copied().filter(|(slot, _)| *slot < fields).collect();
        let arguments = definition.parameters.iter().cloned().zip(arguments).collect();
        let outer = (
            std::mem::replace(&mut self.scope, scope),
            std::mem::replace(&mut self.expansion, Expansion { arguments, depth }),
        );
        let body = self.expression(&definition.body);
        (self.scope, self.expansion) = outer;
        let body = body?;
        self.count_expanded(body.node_count(), call)?;
        self.check_nesting(body.height(), call)?;
        Ok(body)
    }

    /// A copy of the argument for the parameter `name`, if there is one.
    pub fn argument(&mut self, name: &str, place: Span) -> Result<Option<Expr>> {
        let found = self.expansion.arguments.iter().find(|(parameter, _)| parameter == name);
        let Some(mut copy) = found.map(|(_, argument)| argument.clone()) else { return Ok(None) };
        self.count_expanded(copy.node_count(), place)?;
        self.renew_loops(&mut copy, &mut Vec::new());
        Ok(Some(copy))
    }

    /// Two copies of a loop may run inside each other, so each needs variables of its own.
    pub fn renew_loops(&mut self, expr: &mut Expr, renewed: &mut Vec<(Slot, Slot)>) {
        match &mut expr.op {
            Op::For(pattern) => self.renew(pattern, renewed),
            Op::Var(slot) if let Some((_, new)) = renewed.iter().rfind(|(old, _)| old == slot) => {
                *slot = *new
            }
            _ => {}
        }
        expr.args.iter_mut().for_each(|arg| self.renew_loops(arg, renewed));
    }

    fn renew(&mut self, pattern: &mut Pattern, renewed: &mut Vec<(Slot, Slot)>) {
        match pattern {
            Pattern::Slot(slot) => {
                let new = self.new_slot(&self.rule.slot_names[*slot].clone());
                renewed.push((std::mem::replace(slot, new), new));
            }
            Pattern::Tuple(parts) => parts.iter_mut().for_each(|part| self.renew(part, renewed)),
        }
    }

    fn count_expanded(&mut self, nodes: usize, place: Span) -> Result<()> {
        self.expanded += nodes;
        self.keep(nodes * size_of::<Expr>())?;
        let limit = || say::calls_too_large(LARGEST_EXPRESSION);
        (self.expanded <= LARGEST_EXPRESSION)
            .then_some(())
            .ok_or_else(|| self.limit(limit(), place))
    }

    fn check_nesting(&self, depth: usize, place: Span) -> Result<()> {
        let limit = || say::calls_too_deep(DEEPEST_NESTING);
        (depth <= DEEPEST_NESTING).then_some(()).ok_or_else(|| self.limit(limit(), place))
    }

    fn limit(&self, message: Message, place: Span) -> Error {
        Error::fixed_limit(message).at(self.rule.sources.locate(place))
    }
}
