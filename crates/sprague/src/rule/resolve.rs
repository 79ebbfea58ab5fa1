//! Syntax to a checked rule: resolves names, folds constants, and checks statements against each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::constants::{Given, Open};
use super::definitions::{Definition, Expansion};
use super::expr::item_depth;
use super::memory::over_flat;
use super::{Evaluator, Expr, Function, Kind, Layout, Op, Pattern, Rule, Slot, Symbolic, Value};
use crate::budget::{Lease, MILLISECOND, Meter};
use crate::error::{Error, Result, unless_faulty};
use crate::message::{Message, part, say, so_many};
use crate::syntax::{Field, Form, Name, Node, Span, Statement, Target};
use crate::text::listed;

/// A chain such as `a < b < c` holds `b` twice, so nested chains could grow without bound.
pub(super) const LARGEST_EXPRESSION: usize = 1 << 20;

pub(crate) struct Resolver<'m> {
    pub rule: Rule,
    /// Names that stand for an expression in variables from outside the rule. The last one counts.
    pub symbols: Vec<(String, Expr)>,
    pub(super) definitions: BTreeMap<String, Arc<Definition>>,
    pub(super) expansion: Expansion,
    /// The terms that calls of those have made so far.
    pub expanded: usize,
    /// Whether `g` is a function: the law that is being read.
    pub is_law: bool,
    /// The variables in reach, innermost last, with their types.
    pub scope: Vec<(Slot, Option<u8>)>,
    /// The constants that were left as variables, and the sequences that are made from them.
    pub open: Vec<Open>,
    pub derived: Vec<(Expr, Expr)>,
    /// Variables that stand for a tuple of other variables, whose types differ.
    aliases: FxHashMap<Slot, Expr>,
    /// Numbers that may also be used as a sequence of one.
    pub singletons: Vec<Slot>,
    pub(super) meter: &'m Meter,
    /// Where each name stands in the rule's constants.
    pub(super) constant_places: FxHashMap<String, usize>,
    pub(super) spare_slots: Vec<Value>,
    memory: Lease,
    bytes: usize,
}

impl<'m> Resolver<'m> {
    pub fn new(Symbolic { rule, symbols, definitions }: Symbolic, meter: &'m Meter) -> Self {
        let names = rule.constants.iter().map(|(name, _)| name.clone());
        Self {
            constant_places: names.zip(0..).collect(),
            rule,
            symbols,
            definitions,
            expansion: Expansion::default(),
            expanded: 0,
            is_law: false,
            scope: Vec::new(),
            open: Vec::new(),
            derived: Vec::new(),
            aliases: FxHashMap::default(),
            singletons: Vec::new(),
            meter,
            spare_slots: Vec::new(),
            memory: meter.lease(part::the_rule),
            bytes: 0,
        }
    }

    /// Reads the rule's own statements. Its fields are out of reach afterwards.
    pub fn resolve(&mut self, statements: &[(Statement, Span)], given: &Given) -> Result<()> {
        let defaults = self.declare_fields(statements)?;
        self.define_constants(statements, given)?;
        self.define_defaults(defaults)?;
        let mut conditions = Vec::new();
        for (statement, span) in statements {
            match statement {
                Statement::Valid(node) => conditions.push(self.expression(node)?),
                _ => self.statement(statement, *span)?,
            }
        }
        self.flatten_memory(&mut conditions)?;
        self.restrict_moves(conditions)?;
        self.scope.clear();
        self.check_moves(statements)
    }

    pub fn finish(self) -> Symbolic {
        Symbolic { rule: self.rule, symbols: self.symbols, definitions: self.definitions }
    }

    pub fn meter(&self) -> &'m Meter {
        self.meter
    }

    pub fn error(&self, span: Span, message: impl Into<Message>) -> Error {
        self.rule.sources.error(span, message)
    }

    /// Pays for something that the rule is about to keep.
    pub fn keep(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.memory.cover(self.bytes.min(usize::MAX / 2))
    }

    /// A new variable. One that the user did not write has an empty name.
    pub fn new_slot(&mut self, name: &str) -> Slot {
        self.rule.slot_names.push(name.to_owned());
        self.rule.slot_names.len() - 1
    }

    fn declare_fields<'s>(&mut self, statements: &'s [(Statement, Span)]) -> Result<&'s [Field]> {
        let mut states = statements
            .iter()
            .filter(|(each, _)| matches!(each, Statement::State(_) | Statement::TupleState(..)));
        let first = states.next();
        if let Some((_, span)) = states.next() {
            return Err(self.error(*span, say::second_state()));
        }
        let fields = match first {
            Some((Statement::State(fields), _)) => fields,
            Some((Statement::TupleState(name, memory), _)) => {
                self.new_slot(&name.text);
                self.name_fields(memory, 0)?;
                let placeholders = vec![Expr::int(0, Span::default()); memory.len()];
                self.rule.layout = Layout::Tuple { defaults: placeholders, lifted: 0 };
                return Ok(memory);
            }
            _ => {
                self.new_slot("n");
                return Ok(&[]);
            }
        };
        let given = fields.iter().take_while(|field| field.default.is_none()).count();
        self.name_fields(fields, given)?;
        let placeholders = vec![Expr::int(0, Span::default()); fields.len() - given];
        self.rule.layout = Layout::Fields { given, defaults: placeholders };
        Ok(&fields[given..])
    }

    /// Gives each field its variable. All but the first `given` need a default.
    fn name_fields(&mut self, fields: &[Field], given: usize) -> Result<()> {
        for (index, Field { name, default }) in fields.iter().enumerate() {
            let cause = match self.rule.slot_names.len() {
                0 if given == 0 => say::first_field_default(&name.text),
                64.. => say::too_many_fields(&name.text),
                _ if given == 0 && default.is_none() => say::memory_needs_default(&name.text),
                _ if index >= given && default.is_none() => say::defaults_come_last(&name.text),
                _ if self.rule.slot_names.contains(&name.text) => say::named_twice(&name.text),
                _ => {
                    self.new_slot(&name.text);
                    continue;
                }
            };
            return Err(self.error(name.span, cause));
        }
        Ok(())
    }

    /// Brings the fields into scope. A default sees only the fields before it.
    fn define_defaults(&mut self, memory: &[Field]) -> Result<()> {
        let given = self.rule.given();
        let depth = Some(given.is_none().into());
        self.scope.extend((0..given.unwrap_or(1)).map(|slot| (slot, depth)));
        let mut defaults = Vec::new();
        for node in memory.iter().filter_map(|field| field.default.as_ref()) {
            let default = self.expression(node)?;
            defaults.push(over_flat(&default, if given.is_none() { defaults.len() } else { 0 }));
            self.scope.push((self.scope.len(), Some(0)));
        }
        self.rule.layout = match given {
            Some(given) => Layout::Fields { given, defaults },
            None => Layout::Tuple { defaults, lifted: 0 },
        };
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, span: Span) -> Result<()> {
        match statement {
            Statement::Take { .. } | Statement::Octal(_) if !self.rule.has_one_field() => {
                let error = self.error(span, say::take_needs_one_field());
                return Err(error.with_help(say::use_move()));
            }
            Statement::Take { amounts: items, clauses }
            | Statement::Move { results: items, clauses } => {
                let (clauses, items) = self.under_clauses(clauses, items)?;
                // Every item gets a copy of the clauses.
                let nodes: usize = clauses.iter().map(Expr::node_count).sum();
                self.keep(nodes.saturating_mul(items.len() * size_of::<Expr>()))?;
                match statement {
                    Statement::Take { .. } => self.add_takes(&clauses, items),
                    _ => {
                        items.into_iter().for_each(|result| self.add_move(clauses.clone(), result))
                    }
                }
            }
            Statement::Octal(code) => self.add_octal(code, span),
            Statement::Goal(node) => {
                let goal = self.expression(node)?;
                if self.rule.goal.replace(goal).is_some() {
                    return Err(self.error(span, say::second_goal()).with_help(say::join_goals()));
                }
            }
            Statement::Unordered if self.rule.has_memory() => {
                return Err(self.error(span, say::unordered_memory()));
            }
            Statement::Unordered => self.rule.unordered = Some(span),
            Statement::Misere => self.rule.misere = true,
            Statement::Draws => self.rule.draws = true,
            Statement::State(_)
            | Statement::TupleState(..)
            | Statement::Valid(_)
            | Statement::Let(..)
            | Statement::Unset(_)
            | Statement::Problem(_)
            | Statement::Define(..) => {}
        }
        Ok(())
    }

    fn check_moves(&self, statements: &[(Statement, Span)]) -> Result<()> {
        if !statements.iter().any(|(statement, _)| statement.gives_moves()) {
            let span = statements.last().map_or(Span::default(), |(_, span)| *span);
            let error = self.error(span, say::rule_without_moves());
            return Err(error.with_help(say::add_a_move()));
        }
        Ok(())
    }

    /// Resolves `clauses`, and then `items` with the clauses' variables in scope.
    pub fn under_clauses(
        &mut self,
        clauses: &[Node],
        items: &[Node],
    ) -> Result<(Vec<Expr>, Vec<Expr>)> {
        let outer = self.scope.len();
        let clauses = self.expressions(clauses)?;
        let items = self.expressions(items)?;
        self.scope.truncate(outer);
        Ok((clauses, items))
    }

    pub fn expressions(&mut self, nodes: &[Node]) -> Result<Vec<Expr>> {
        nodes.iter().map(|node| self.expression(node)).collect()
    }

    pub fn expression(&mut self, node: &Node) -> Result<Expr> {
        self.meter.spend(100)?;
        let op = match &node.form {
            Form::Number(number) => return Ok(Expr::int(*number, node.span)),
            Form::Data => {
                let Span { source, start, .. } = node.span;
                let text = &self.rule.sources.text(source)[start as usize..];
                let value = Value::of_data(text, self.meter)?;
                self.keep(value.bytes() as usize)?;
                return Ok(Expr::constant(value, node.span));
            }
            Form::Name(name) => return self.name(name, node.span),
            Form::Chain(comparisons) => return self.chain(node, comparisons),
            Form::For(target) => {
                let sequence = self.expression(&node.children[0])?;
                let sequence = self.as_sequence(sequence);
                let pattern = self.pattern_for(target, &sequence);
                return Ok(Expr::new(Op::For(pattern), vec![sequence], node.span));
            }
            Form::Comprehension { bracketed } => {
                let (clauses, item) = node.children.split_at(node.children.len() - 1);
                let (mut args, item) = self.under_clauses(clauses, item)?;
                args.extend(item);
                let kind = if *bracketed { Kind::List } else { Kind::Made };
                return self.folded(Expr::new(Op::Comprehension(kind), args, node.span));
            }
            Form::Call(name) => match self.defined_call(name, node)? {
                Some(value) => return Ok(value),
                None => self.function(name, node)?,
            },
            Form::Unary(operator) => Op::Unary(*operator),
            Form::Binary(operator) => Op::Binary(*operator),
            Form::And => Op::And,
            Form::Or => Op::Or,
            Form::Conditional => Op::If,
            Form::Range => Op::Range,
            Form::Tuple => Op::Tuple,
            Form::List => Op::List,
            Form::Index => Op::Index,
            Form::Slice(present) => Op::Slice(*present),
        };
        let mut args = self.expressions(&node.children)?;
        let is_of_a_sequence = match op {
            Op::Call(Function::Len | Function::Sum | Function::Sorted | Function::Tuple) => true,
            Op::Call(Function::Min | Function::Max) => args.len() == 1,
            _ => matches!(op, Op::Index | Op::Slice(_)),
        };
        if is_of_a_sequence {
            let first = args.remove(0);
            args.insert(0, self.as_sequence(first));
        }
        // A tuple of variables cannot fault, so its other items need not be worked out.
        if let (Op::Index, [tuple, place]) = (&op, &args[..])
            && tuple.op == Op::Tuple
            && tuple.args.iter().all(|item| matches!(item.op, Op::Var(_)))
            && let Some(item) =
                place.as_int().and_then(|at| tuple.args.get(usize::try_from(at).ok()?))
        {
            return Ok(Expr { span: node.span, ..item.clone() });
        }
        self.folded(Expr::new(op, args, node.span))
    }

    fn as_sequence(&self, expr: Expr) -> Expr {
        match expr.op {
            Op::Var(slot) if self.singletons.contains(&slot) => {
                Expr::new(Op::Tuple, vec![expr.clone()], expr.span)
            }
            _ => expr,
        }
    }

    fn chain(&mut self, node: &Node, comparisons: &[crate::syntax::Comparison]) -> Result<Expr> {
        let operands = self.expressions(&node.children)?;
        let mut whole: Option<Expr> = None;
        for (pair, comparison) in operands.windows(2).zip(comparisons) {
            let link =
                self.folded(Expr::new(Op::Compare(*comparison), pair.to_vec(), node.span))?;
            whole = Some(match whole {
                Some(earlier) => self.folded(earlier.with(Op::And, link))?,
                None => link,
            });
        }
        let nodes = whole.as_ref().map_or(0, Expr::node_count);
        self.keep(nodes * size_of::<Expr>())?;
        whole.filter(|_| nodes <= LARGEST_EXPRESSION).ok_or_else(|| {
            Error::fixed_limit(say::comparison_too_large(LARGEST_EXPRESSION))
                .at(self.rule.sources.locate(node.span))
        })
    }

    /// Replaces a constant expression by its value. One that fails is left, as it may never be reached.
    pub fn folded(&mut self, expr: Expr) -> Result<Expr> {
        if let (Op::If, Some(condition)) = (&expr.op, expr.args.first().and_then(Expr::as_int)) {
            return Ok(expr.args[if condition != 0 { 1 } else { 2 }].clone());
        }
        if expr.op == Op::Range || !expr.free_slots().is_empty() {
            return Ok(expr);
        }
        let (rule, meter, slots) = (&self.rule, self.meter, &mut self.spare_slots);
        let evaluate = || match Evaluator::constant(rule, meter, slots, &expr) {
            Err(error) if error.kind() == crate::ErrorKind::MemoryLimit => Ok(None),
            other => unless_faulty(other),
        };
        let Some(value) = meter.attempt(20 * MILLISECOND, evaluate)?.flatten() else {
            return Ok(expr);
        };
        if value.as_int().is_none() {
            self.keep(value.bytes() as usize)?;
        }
        Ok(Expr::constant(value, expr.span))
    }

    /// Brings a loop's variables into scope. Where its items are tuples of mixed types, each place
    /// keeps its own.
    pub fn pattern_for(&mut self, target: &Target, sequence: &Expr) -> Pattern {
        let item = sequence.args.last().filter(|item| {
            let is_made = matches!(sequence.op, Op::Comprehension(_));
            is_made && item.op == Op::Tuple && item.depth.is_none()
        });
        match (target, item) {
            (Target::Tuple(parts), Some(item)) if parts.len() == item.args.len() => {
                let parts = parts.iter().zip(&item.args);
                Pattern::Tuple(parts.map(|(part, of)| self.pattern(part, of.depth)).collect())
            }
            (Target::Name(name), Some(item)) => {
                let slots = Vec::from_iter(item.args.iter().map(|_| self.new_slot(&name.text)));
                let part = |(slot, of): (&Slot, &Expr)| Expr::var(*slot, of.depth, name.span);
                let parts = slots.iter().zip(&item.args).map(part).collect();
                let whole = self.new_slot(&name.text);
                self.scope.push((whole, None));
                self.aliases.insert(whole, Expr::new(Op::Tuple, parts, name.span));
                Pattern::Tuple(slots.into_iter().map(Pattern::Slot).collect())
            }
            _ => self.pattern(target, item_depth(sequence.depth)),
        }
    }

    fn pattern(&mut self, target: &Target, depth: Option<u8>) -> Pattern {
        match target {
            Target::Name(name) => {
                let slot = self.new_slot(&name.text);
                self.scope.push((slot, depth));
                Pattern::Slot(slot)
            }
            Target::Tuple(parts) => Pattern::Tuple(
                parts.iter().map(|part| self.pattern(part, item_depth(depth))).collect(),
            ),
        }
    }

    pub fn constant(&self, name: &str) -> Option<&Value> {
        self.constant_places.get(name).map(|&place| &self.rule.constants[place].1)
    }

    fn name(&mut self, name: &str, span: Span) -> Result<Expr> {
        let variable =
            self.scope.iter().copied().rfind(|(slot, _)| self.rule.slot_names[*slot] == name);
        // A parameter hides a field, and a loop's variable hides both.
        if variable.is_none_or(|(slot, _)| slot < self.rule.declared_names().len())
            && let Some(argument) = self.argument(name, span)?
        {
            return Ok(argument);
        }
        if let Some((slot, depth)) = variable {
            let alias = self.aliases.get(&slot).map(|tuple| Expr { span, ..tuple.clone() });
            return Ok(alias.unwrap_or_else(|| Expr::var(slot, depth, span)));
        }
        if let Some((_, expr)) = self.symbols.iter().rfind(|(symbol, _)| symbol == name) {
            let expr = Expr { span, ..expr.clone() };
            return self.keep(expr.node_count() * size_of::<Expr>()).map(|()| expr);
        }
        if let Some(value) = self.constant(name) {
            return Ok(Expr::constant(value.clone(), span));
        }
        if let Some(truth) =
            ["False", "True"].iter().position(|word| word.eq_ignore_ascii_case(name))
        {
            return Ok(Expr::int(truth as i64, span));
        }
        if self.rule.declared_names().iter().any(|field| field == name) {
            let error = self.error(span, say::field_without_value(name));
            return Err(error.with_help(say::constants_use_no_fields()));
        }
        let error = self.error(span, say::unknown_name(self.rule.sources.quote(span)));
        if let Some(function) = Function::named(name) {
            return Err(error.with_help(say::did_you_mean(function.row().model)));
        }
        let names = &self.rule.slot_names;
        let variables = self.scope.iter().rev().map(|(slot, _)| names[*slot].as_str());
        let variables = variables.chain(self.symbols.iter().map(|(name, _)| name.as_str()));
        let known: Vec<&str> =
            variables.chain(self.rule.constants.iter().map(|(name, _)| name.as_str())).collect();
        let advice = say::define_or_bind(name);
        Err(error.with_suggestion(name, known, advice))
    }

    fn function(&self, name: &Name, call: &Node) -> Result<Op> {
        if self.is_law && name.text == Function::Law.row().name {
            let fields = self.rule.declared_names();
            if self.rule.tuple_memory() > 0 && call.children.len() != fields.len() {
                let count = so_many(call.children.len(), part::argument);
                let error = self.error(call.span, say::wrong_arguments(&name.text, count));
                return Err(error.with_help(say::called_like(format!("g({})", listed(fields)))));
            }
            return Ok(Op::Call(Function::Law));
        }
        let Some(function) = Function::named(&name.text) else {
            if self.definitions.contains_key(&name.text) {
                let error = self.error(name.span, say::defined_below(&name.text));
                return Err(error.with_help(say::move_let_up()));
            }
            let built_in = Function::ALL.iter().map(|function| function.row().name);
            let names = Vec::from_iter(built_in.chain(self.definitions.keys().map(String::as_str)));
            let error =
                self.error(name.span, say::unknown_function(self.rule.sources.quote(name.span)));
            return Err(match name.text.as_str() {
                "range" => error.with_help(say::range_spelling()),
                typed => error.with_suggestion(
                    typed,
                    names.iter().copied(),
                    say::known_functions(listed(&names)),
                ),
            });
        };
        let ((least, most), model) = (function.row().arguments, function.row().model);
        if !(least..=most).contains(&call.children.len()) {
            let message =
                say::wrong_arguments(&name.text, so_many(call.children.len(), part::argument));
            return Err(self.error(call.span, message).with_help(say::called_like(model)));
        }
        Ok(Op::Call(function))
    }
}
