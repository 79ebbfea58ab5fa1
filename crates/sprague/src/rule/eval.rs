//! The interpreter: the simple evaluator that defines what every expression means.

use std::sync::Arc;

use smallvec::SmallVec;

use super::runs::{Plan, Probes};
use super::value::{Collector, Items, Sequence};
use super::{Expr, Function, Kind, Op, Pattern, Rule, Slot, Value};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::{Message, say};
use crate::numbers::Primes;
use crate::syntax::Unary;

/// The work of one turn of an interpreted loop.
pub(super) const STEP: u64 = 30;

/// Called for each item. It returns whether to go on, and so does the loop that calls it.
pub(crate) type Visit<'v, 'a, T> = &'v mut dyn FnMut(&mut Evaluator<'a>, T) -> Result<bool>;

/// Evaluates a rule's expressions for one state at a time.
pub(crate) struct Evaluator<'a> {
    pub rule: &'a Rule,
    pub meter: &'a Meter,
    pub primes: Primes,
    slots: Vec<Value>,
    /// The state whose fields are loaded, for messages.
    state: Option<SmallVec<[i64; 4]>>,
    /// How many of its memory fields are still to come.
    pub(super) lacking: usize,
    /// Per move, once worked out: see [`super::runs`].
    pub(super) run_plans: Vec<Option<Option<Arc<Plan>>>>,
    pub(super) probes: Probes,
    /// The law that `g` calls, and how many calls wait for this one.
    pub(super) law: Option<&'a Expr>,
    pub(super) calls: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self::with_slots(rule, meter, Vec::new())
    }

    /// The value of an expression without free variables. `slots` is room that is kept between
    /// calls, so that a rule with many variables and many constants is read in linear time.
    pub(super) fn constant(
        rule: &'a Rule,
        meter: &'a Meter,
        slots: &mut Vec<Value>,
        expr: &Expr,
    ) -> Result<Value> {
        let mut evaluator = Self::with_slots(rule, meter, std::mem::take(slots));
        let value = evaluator.value(expr);
        *slots = evaluator.slots;
        value
    }

    fn with_slots(rule: &'a Rule, meter: &'a Meter, mut slots: Vec<Value>) -> Self {
        slots.resize(rule.slot_names.len(), Value::Int(0));
        Self {
            rule,
            meter,
            primes: Primes::new(meter),
            slots,
            state: None,
            lacking: 0,
            run_plans: Vec::new(),
            probes: Probes::default(),
            law: None,
            calls: 0,
        }
    }

    /// Makes `state` the one that expressions speak of.
    pub fn load(&mut self, state: &[i64]) {
        let known = self.state.get_or_insert_default();
        known.clear();
        known.extend_from_slice(state);
        self.lacking = 0;
        if self.rule.arity().is_none() {
            self.slots[0] = Value::ints(Kind::Tuple, state.iter().copied());
        } else {
            self.slots.iter_mut().zip(state).for_each(|(slot, &field)| *slot = Value::Int(field));
        }
    }

    pub fn set(&mut self, slot: Slot, number: i64) {
        self.slots[slot] = Value::Int(number);
    }

    pub(super) fn slot(&self, slot: Slot) -> &Value {
        &self.slots[slot]
    }

    pub fn set_value(&mut self, slot: Slot, value: Value) {
        self.slots[slot] = value;
    }

    pub fn get(&self, slot: Slot) -> &Value {
        &self.slots[slot]
    }

    /// An error that names the expression and the state.
    #[cold]
    pub fn fault(&self, expr: &Expr, cause: impl Into<Message>) -> Error {
        let rule = self.rule;
        let mut bindings = Vec::new();
        match (&self.state, rule.arity()) {
            (None, _) => {}
            (Some(state), None) => {
                let count = (state.len() + self.lacking).saturating_sub(rule.tuple_memory());
                let (items, memory) = state.split_at(count);
                bindings.push(format!("{} = {}", rule.slot_names[0], super::show_tuple(items)));
                let memory = rule.slot_names[1..].iter().zip(memory);
                bindings.extend(memory.map(|(name, field)| format!("{name} = {field}")));
            }
            (Some(state), Some(_)) => {
                let fields = rule.slot_names.iter().zip(state);
                bindings.extend(fields.map(|(name, field)| format!("{name} = {field}")));
            }
        }
        let fields = rule.field_names().len();
        for slot in expr.free_slots().into_iter().filter(|&slot| slot >= fields) {
            if !rule.slot_names[slot].is_empty() {
                bindings.push(format!("{} = {}", rule.slot_names[slot], self.slots[slot]));
            }
        }
        let text = rule.sources.quote(expr.span);
        let message = match bindings.is_empty() {
            true => say::fault(cause, text),
            false => say::fault_at(cause, text, bindings.join(", ")),
        };
        rule.sources.error(expr.span, message)
    }

    /// The value of an expression that must be a number.
    #[inline]
    pub fn int(&mut self, expr: &Expr) -> Result<i64> {
        match expr.op {
            Op::Int(number) => Ok(number),
            Op::Var(slot) if let Value::Int(number) = self.slots[slot] => Ok(number),
            _ => self.compound_int(expr),
        }
    }

    fn compound_int(&mut self, expr: &Expr) -> Result<i64> {
        match (&expr.op, &expr.args[..]) {
            (Op::Binary(operator), [a, b]) if expr.is_number() => {
                let (a, b) = (self.int(a)?, self.int(b)?);
                super::operators::arithmetic(*operator, a, b)
                    .map_err(|cause| self.fault(expr, cause()))
            }
            (Op::Compare(comparison), [a, b]) => Ok(self.compare(expr, *comparison, a, b)?.into()),
            (Op::Unary(Unary::Not), [a]) => Ok((!self.holds(a)?).into()),
            (Op::Unary(Unary::Invert), [a]) => Ok(!self.int(a)?),
            (Op::Unary(Unary::Negate), [a]) => {
                self.int(a)?.checked_neg().ok_or_else(|| self.fault(expr, say::overflow()))
            }
            _ => {
                let value = self.value(expr)?;
                self.number(expr, &value)
            }
        }
    }

    /// `value`, which came from `expr`, as a number.
    pub fn number(&self, expr: &Expr, value: &Value) -> Result<i64> {
        value.as_int().ok_or_else(|| self.fault(expr, say::not_a_number(value)))
    }

    pub fn sequence(&mut self, expr: &Expr) -> Result<Arc<Sequence>> {
        match self.value(expr)? {
            Value::Seq(sequence) => Ok(sequence),
            number => Err(self.fault(expr, say::not_a_sequence(number))),
        }
    }

    pub fn holds(&mut self, condition: &Expr) -> Result<bool> {
        match (&condition.op, &condition.args[..]) {
            (Op::Compare(comparison), [a, b]) => self.compare(condition, *comparison, a, b),
            (Op::And, [a, b]) => Ok(self.holds(a)? && self.holds(b)?),
            (Op::Or, [a, b]) => Ok(self.holds(a)? || self.holds(b)?),
            _ => Ok(self.value(condition)?.is_true()),
        }
    }

    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        match (&expr.op, &expr.args[..]) {
            (Op::Const(value), _) => Ok(value.clone()),
            (Op::Var(slot), _) => Ok(self.slots[*slot].clone()),
            (Op::Binary(operator), [a, b]) if !expr.is_number() => {
                self.combine(expr, *operator, a, b)
            }
            (Op::Int(_) | Op::Unary(_) | Op::Binary(_) | Op::Compare(_), _) => {
                self.int(expr).map(Value::Int)
            }
            (Op::And | Op::Or, [a, b]) => match self.value(a)? {
                first if first.is_true() == (expr.op == Op::Or) => Ok(first),
                _ => self.value(b),
            },
            (Op::If, [condition, yes, no]) => {
                let branch = if self.holds(condition)? { yes } else { no };
                self.value(branch)
            }
            (Op::Range, [first, last]) => {
                Ok(Value::sequence(Kind::Made, Items::Range(self.int(first)?, self.int(last)?)))
            }
            (Op::Tuple, _) => self.collect(expr, Kind::Tuple),
            (Op::List, _) => self.collect(expr, Kind::List),
            (Op::Comprehension(kind), _) => self.collect(expr, *kind),
            (Op::Index, [sequence, index]) => {
                let (sequence, index) = (self.sequence(sequence)?, self.int(index)?);
                Ok(sequence.get(self.place(expr, &sequence, index)?))
            }
            (Op::Slice(present), _) => self.slice(expr, *present),
            (Op::Call(function), _) => (function.row().value)(self, expr),
            _ => self.collect(expr, Kind::Made),
        }
    }

    /// Stores the items of a sequence.
    pub(super) fn collect(&mut self, expr: &Expr, kind: Kind) -> Result<Value> {
        let mut collector = Collector::default();
        self.each(expr, &mut |this, item| collector.push(item, this.meter).map(|()| true))?;
        Value::sequence(kind, collector.finish()).within_limits(self.meter)
    }

    /// Visits the items of a sequence in order, storing none that it need not.
    pub fn each(&mut self, expr: &Expr, visit: Visit<'_, 'a, Value>) -> Result<bool> {
        match (&expr.op, &expr.args[..]) {
            (Op::Range, [first, last]) => {
                let numbers = self.int(first)?..=self.int(last)?;
                self.each_of(numbers.map(Value::Int), visit)
            }
            (Op::Tuple | Op::List, items) => {
                for item in items {
                    let item = self.value(item)?;
                    if !visit(self, item)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            (Op::Comprehension(_), [clauses @ .., item]) => {
                self.clauses(clauses, &mut |this, ()| {
                    let item = this.value(item)?;
                    visit(this, item)
                })
            }
            (Op::Call(Function::Primes), [bound]) => {
                let bound = self.int(bound)?;
                self.each_prime(bound, visit)
            }
            (Op::Amounts, [amounts, heap]) => self.each_amount(amounts, heap, visit),
            _ => {
                let sequence = self.sequence(expr)?;
                self.each_in(&sequence, visit)
            }
        }
    }

    fn each_of(
        &mut self,
        items: impl Iterator<Item = Value>,
        visit: Visit<'_, 'a, Value>,
    ) -> Result<bool> {
        for item in items {
            self.meter.spend(STEP)?;
            if !visit(self, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Each item of a product is made anew, from an item of every part.
    fn each_in(&mut self, sequence: &Sequence, visit: Visit<'_, 'a, Value>) -> Result<bool> {
        let Items::Product(parts) = &sequence.items else {
            return self.each_of(sequence.iter(), visit);
        };
        self.each_of(sequence.iter(), &mut |this, item| {
            this.meter.spend(STEP / 2 * parts.len() as u64)?;
            visit(this, item)
        })
    }

    fn each_amount(
        &mut self,
        amounts: &Expr,
        heap: &Expr,
        visit: Visit<'_, 'a, Value>,
    ) -> Result<bool> {
        let heap = self.int(heap)?;
        let mut offer = |this: &mut Self, amount: Value| {
            let number = this.number(amounts, &amount)?;
            if (1..=heap).contains(&number) { visit(this, amount) } else { Ok(true) }
        };
        match (&amounts.op, &amounts.args[..]) {
            (Op::Comprehension(_), _) => return self.each(amounts, &mut offer),
            (Op::Call(Function::Primes), [bound]) => {
                let bound = self.int(bound)?.min(heap);
                return self.each_prime(bound, &mut offer);
            }
            _ => {}
        }
        match self.value(amounts)? {
            Value::Seq(sequence) => self.each_up_to(&sequence, heap, &mut offer),
            number => offer(self, number),
        }
    }

    /// Visits at least the items in `1..=heap`, and steps over long stretches of others.
    fn each_up_to(
        &mut self,
        sequence: &Sequence,
        heap: i64,
        visit: Visit<'_, 'a, Value>,
    ) -> Result<bool> {
        match &sequence.items {
            Items::Range(first, last) => {
                self.each_of((*first.max(&1)..=heap.min(*last)).map(Value::Int), visit)
            }
            Items::Squares(count) => {
                let roots = 1..=heap.isqrt().min(*count);
                self.each_of(roots.map(|root| Value::Int(root * root)), visit)
            }
            Items::Repeat(part, _) => self.each_up_to(part, heap, visit),
            Items::Join(a, b) => {
                Ok(self.each_up_to(a, heap, visit)? && self.each_up_to(b, heap, visit)?)
            }
            _ => self.each_of(sequence.iter(), visit),
        }
    }

    /// Visits every binding of the clauses' variables that passes their conditions.
    pub fn clauses(&mut self, clauses: &[Expr], visit: Visit<'_, 'a, ()>) -> Result<bool> {
        self.first_clauses(clauses, clauses.len(), visit)
    }

    /// The same for the first `count` clauses. It may skip bindings that a later condition rules out.
    pub(super) fn first_clauses(
        &mut self,
        clauses: &[Expr],
        count: usize,
        visit: Visit<'_, 'a, ()>,
    ) -> Result<bool> {
        let ([clause, rest @ ..], 1..) = (clauses, count) else { return visit(self, ()) };
        match &clause.op {
            Op::For(pattern) => {
                let visit: Visit<'_, 'a, Value> = &mut |this, item| {
                    this.bind(clause, pattern, item)?;
                    this.first_clauses(rest, count - 1, visit)
                };
                match self.look_up(clauses)? {
                    Some((items, places)) => {
                        self.each_of(places.iter().map(|&place| items.get(place.into())), visit)
                    }
                    None => self.each(&clause.args[0], visit),
                }
            }
            _ if self.holds(clause)? => self.first_clauses(rest, count - 1, visit),
            _ => Ok(true),
        }
    }

    pub fn bind(&mut self, clause: &Expr, pattern: &Pattern, item: Value) -> Result<()> {
        match (pattern, &item) {
            (Pattern::Slot(slot), _) => self.slots[*slot] = item,
            (Pattern::Tuple(parts), Value::Seq(items)) if items.len == parts.len() as u128 => {
                let numbers = items.as_ints();
                for (place, part) in parts.iter().enumerate() {
                    match (part, numbers) {
                        (Pattern::Slot(slot), Some(numbers)) => self.set(*slot, numbers[place]),
                        _ => self.bind(clause, part, items.get(place as u128))?,
                    }
                }
            }
            (Pattern::Tuple(parts), _) => {
                return Err(self.fault(clause, say::cannot_unpack(item, parts.len())));
            }
        }
        Ok(())
    }
}
