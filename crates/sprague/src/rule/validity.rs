//! Lowers `valid` into the moves, as conditions on what each one leaves.

use super::resolve::Resolver;
use super::{Expr, Function, Intervals, Kind, Move, Op, Value};
use crate::error::{Error, Result};
use crate::message::say;
use crate::syntax::{Binary, Comparison, DEEPEST_NESTING, Span};

/// A longer list is tested in a loop.
const MOST_PARTS: usize = 8;
/// A field with more terms is named once, and not copied into the condition.
const LARGEST_COPIED: usize = 48;

impl Resolver<'_> {
    /// `conditions` are those of the rule's `valid` statements.
    pub fn restrict_moves(&mut self, mut conditions: Vec<Expr>) -> Result<()> {
        conditions.retain(|condition| condition.as_int().is_none_or(|truth| truth == 0));
        let Some(span) = conditions.first().map(|first| first.span) else { return Ok(()) };
        let valid = all_of(conditions, span);
        let mut tests = Vec::new();
        split_at_and(&valid, &mut tests);
        let may_fault = !Intervals::unknown(self.rule.slot_names.len()).is_safe(&valid);
        let moves = std::mem::take(&mut self.rule.moves);
        let mut lowering = Lowering { resolver: self, tests: &tests, may_fault };
        for Move { clauses, result } in moves {
            // What the move leaves alone holds before its loops, and must not filter their runs.
            let (kept, changed): (Vec<_>, Vec<_>) =
                lowering.of_result(&result)?.into_iter().partition(|test| tests.contains(&test));
            if changed.iter().any(|test| test.height() > 2 * DEEPEST_NESTING) {
                let place = lowering.resolver.rule.sources.locate(result.span);
                return Err(Error::fixed_limit(say::rule_too_deep(DEEPEST_NESTING)).at(place));
            }
            lowering.resolver.add_move([kept, clauses, changed].concat(), result);
        }
        self.rule.valid = Some(valid);
        Ok(())
    }
}

struct Lowering<'l, 'm> {
    resolver: &'l mut Resolver<'m>,
    /// What must all hold of a state.
    tests: &'l [&'l Expr],
    /// Whether they must be kept from a result with a negative number, which is no state.
    may_fault: bool,
}

impl Lowering<'_, '_> {
    /// The conditions under which every heap that `result` leaves is valid.
    fn of_result(&mut self, result: &Expr) -> Result<Vec<Expr>> {
        let (span, has_one_field) = (result.span, self.resolver.rule.has_one_field());
        let state_depth = u8::from(!has_one_field);
        match (&result.op, &result.args[..]) {
            (Op::If, [test, yes, no]) if !result.is_number() => {
                let [yes, no] = [self.of_result(yes)?, self.of_result(no)?];
                let args = vec![self.copy(test)?, all_of(yes, span), all_of(no, span)];
                Ok(vec![Expr::new(Op::If, args, span)])
            }
            (Op::Tuple, _) => self.of_state(result),
            (Op::Const(Value::Seq(items)), _) if items.kind == Kind::Tuple => self.of_state(result),
            (Op::List | Op::Const(_) | Op::Comprehension(_), _) => self.of_list(result),
            _ if result.depth.is_some_and(|depth| depth <= state_depth) => self.of_state(result),
            _ if result.depth.is_some() || is_list(result) => self.of_list(result),
            _ => {
                let cause = say::valid_of_mixed_result(self.resolver.rule.sources.quote(span));
                Err(self.resolver.error(span, cause).with_help(say::move_for_each_kind()))
            }
        }
    }

    fn of_list(&mut self, list: &Expr) -> Result<Vec<Expr>> {
        let span = list.span;
        match (&list.op, &list.args[..]) {
            _ if let Some((_, parts)) = list.items().filter(|it| it.1.len() <= MOST_PARTS) => {
                let each = parts.iter().map(|part| self.of_state(part));
                Ok(each.collect::<Result<Vec<_>>>()?.concat())
            }
            (Op::Binary(Binary::Add), [a, b]) => Ok([self.of_list(a)?, self.of_list(b)?].concat()),
            (Op::Binary(Binary::Multiply), [a, b]) if a.is_number() || b.is_number() => {
                let (heaps, copies) = if a.is_number() { (b, a) } else { (a, b) };
                let is_empty = self.copy(copies)?.compare(Comparison::AtMost, Expr::int(0, span));
                Ok(vec![is_empty.with(Op::Or, all_of(self.of_list(heaps)?, span))])
            }
            (Op::Comprehension(_), _) => {
                let mut clauses = self.copy(list)?.args;
                let part = clauses.pop().unwrap_or_else(|| list.clone());
                Ok(vec![for_all(clauses, all_of(self.of_state(&part)?, span))])
            }
            _ => {
                let depth = Some(u8::from(!self.resolver.rule.has_one_field()));
                let (slot, list) = (self.resolver.new_slot(""), self.copy(list)?);
                let tests = self.of_state(&Expr::var(slot, depth, span))?;
                Ok(vec![for_all(vec![list.bound_to(slot)], all_of(tests, span))])
            }
        }
    }

    fn of_state(&mut self, state: &Expr) -> Result<Vec<Expr>> {
        let (span, arity) = (state.span, self.resolver.rule.arity());
        let written = state.items().map(|(_, fields)| fields);
        let mut fields = match (arity, written) {
            (None, _) if state.is_number() => return Ok(Vec::new()),
            (None, _) => vec![state.clone()],
            (Some(arity), Some(fields)) if fields.len() == arity => fields,
            (Some(1), None) if state.depth.is_none_or(|depth| depth == 0) => vec![state.clone()],
            (Some(arity), None) if !state.is_number() => {
                let field = |place| state.clone().with(Op::Index, Expr::int(place, span));
                (0..arity as i64).map(field).collect()
            }
            // It is no state, which the move reports once it is made.
            _ => return Ok(Vec::new()),
        };
        let mut names = Vec::new();
        for field in fields.iter_mut().filter(|field| field.node_count() > LARGEST_COPIED) {
            let slot = self.resolver.new_slot("");
            names.push(Expr::new(Op::List, vec![self.copy(field)?], span).bound_to(slot));
            *field = Expr::var(slot, field.depth, span);
        }
        let mut tests = Vec::new();
        if self.may_fault {
            for field in &fields {
                tests.extend(self.not_negative(field)?);
            }
        }
        for test in self.tests {
            let test = self.with_fields(test, &fields)?;
            tests.push(self.copy(&test)?);
        }
        Ok(if names.is_empty() { tests } else { vec![for_all(names, all_of(tests, span))] })
    }

    /// `None` where that is plain.
    fn not_negative(&mut self, field: &Expr) -> Result<Option<Expr>> {
        let (span, given) = (field.span, self.resolver.rule.given());
        let is_own = matches!(field.op, Op::Var(slot) if slot < given.unwrap_or(1));
        if is_own || field.as_int() >= Some(0) {
            return Ok(None);
        }
        let test = |number: Expr| number.compare(Comparison::AtLeast, Expr::int(0, span));
        let field = self.copy(field)?;
        if given.is_some() {
            return Ok(Some(test(field)));
        }
        let slot = self.resolver.new_slot("");
        Ok(Some(for_all(vec![field.bound_to(slot)], test(Expr::var(slot, Some(0), span)))))
    }

    fn with_fields(&mut self, expr: &Expr, fields: &[Expr]) -> Result<Expr> {
        match expr.op {
            Op::Var(slot) if slot < fields.len() => return self.copy(&fields[slot]),
            _ if expr.args.is_empty() => return Ok(expr.clone()),
            _ => {}
        }
        let args = expr.args.iter().map(|arg| self.with_fields(arg, fields));
        let changed = Expr::new(expr.op.clone(), args.collect::<Result<_>>()?, expr.span);
        if changed.is_loop() { Ok(changed) } else { self.resolver.folded(changed) }
    }

    /// A copy whose loops have variables of their own.
    fn copy(&mut self, expr: &Expr) -> Result<Expr> {
        self.resolver.keep(expr.node_count() * size_of::<Expr>())?;
        let mut copy = expr.clone();
        self.resolver.renew_loops(&mut copy, &mut Vec::new());
        Ok(copy)
    }
}

/// Whether this is a list in brackets, or a sum or a multiple of one.
fn is_list(expr: &Expr) -> bool {
    match &expr.op {
        Op::List | Op::Comprehension(Kind::List) => true,
        Op::Const(value) => value.as_sequence().is_some_and(|items| items.kind == Kind::List),
        Op::Binary(Binary::Add | Binary::Multiply) => expr.args.iter().any(is_list),
        _ => false,
    }
}

pub(super) fn split_at_and<'e>(condition: &'e Expr, tests: &mut Vec<&'e Expr>) {
    match condition.op {
        Op::And => condition.args.iter().for_each(|part| split_at_and(part, tests)),
        _ => tests.push(condition),
    }
}

/// Joins by halves, so that many conditions nest little.
fn all_of(mut tests: Vec<Expr>, span: Span) -> Expr {
    if tests.len() < 2 {
        return tests.pop().unwrap_or_else(|| Expr::int(1, span));
    }
    let later = tests.split_off(tests.len() / 2);
    all_of(tests, span).with(Op::And, all_of(later, span))
}

/// `all(test clauses)`
fn for_all(mut clauses: Vec<Expr>, test: Expr) -> Expr {
    let span = test.span;
    clauses.push(test);
    let truths = Expr::new(Op::Comprehension(Kind::Made), clauses, span);
    Expr::new(Op::Call(Function::All), vec![truths], span)
}
