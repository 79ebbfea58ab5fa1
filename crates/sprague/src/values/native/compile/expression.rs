//! Expressions and conditions, and the way back to the interpreter for those that have no code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::super::host::{self, Callback, Hosted};
use super::arithmetic::Number;
use super::code::{Code, Emit, Unsupported};
use super::tuples::Operand;
use crate::rule::{Expr, Function, Kind, Op};
use crate::syntax::{Binary, Comparison, Unary};

/// Whether the code for `expr` is short and has no loop over a sequence.
pub fn is_plain(expr: &Expr) -> bool {
    let is_plain_here = match expr.op {
        Op::Comprehension(_) | Op::Slice(_) | Op::Amounts => false,
        Op::Call(Function::Len) => true,
        Op::Call(_) | Op::Binary(_) => expr.is_number() && expr.args.iter().all(Expr::is_number),
        _ => true,
    };
    is_plain_here && expr.args.iter().all(is_plain)
}

impl<'c> Code<'c> {
    pub fn number(&mut self, expr: &'c Expr) -> Emit<Number> {
        self.operand(expr)?.number()
    }

    /// The bounds of a plain number that cannot fault. Its value must not be used.
    pub fn bounds_if_safe(&mut self, expr: &'c Expr) -> Option<Number> {
        if is_plain(expr) { self.probe(|code| code.number(expr)) } else { None }
    }

    pub fn operand(&mut self, expr: &'c Expr) -> Emit<Operand> {
        self.check_size()?;
        if let Some((_, number)) = self.hoisted.iter().find(|(known, _)| *known == expr) {
            return Ok((*number).into());
        }
        if !expr.is_number() {
            return self.compiled(expr);
        }
        if self.is_hosted(expr) {
            let unused = self.word(0);
            return Ok(Number::any(self.interpret(expr, host::number, unused)?).into());
        }
        self.compiled(expr).inspect_err(|_| self.blame(expr))
    }

    pub fn is_hosted(&self, expr: &Expr) -> bool {
        self.hosted.contains(&std::ptr::from_ref(expr))
    }

    /// Names the innermost expression that the next try should leave to the interpreter.
    pub fn blame(&mut self, expr: &Expr) {
        self.culprit.get_or_insert(expr);
    }

    /// Hands `expr` and its variables to the interpreter.
    pub fn interpret(&mut self, expr: &Expr, callback: Callback, output: Value) -> Emit<Value> {
        let (mut slots, mut words) = (Vec::new(), Vec::new());
        for slot in expr.free_slots() {
            match self.slots[slot].clone().ok_or(Unsupported)? {
                Operand::Number(number) => {
                    slots.push((slot, None));
                    words.push(number.value);
                }
                sequence => {
                    let stored = self.stored(sequence)?;
                    slots.push((slot, Some(stored.kind)));
                    words.extend([stored.len.value, stored.start]);
                }
            }
        }
        let (arguments, site) = (self.spill(&words), self.word(self.assets.hosted.len() as i64));
        self.assets.hosted.push(Hosted { expr: expr.clone(), slots });
        Ok(self.call(callback, [site, arguments, output]))
    }

    fn compiled(&mut self, expr: &'c Expr) -> Emit<Operand> {
        let number = match (&expr.op, &expr.args[..]) {
            (Op::Int(number), _) => self.int(*number),
            (Op::Const(value), _) => return self.constant(value),
            (Op::Var(slot), _) => return self.slots[*slot].clone().ok_or(Unsupported),
            (Op::Unary(Unary::Not) | Op::Compare(_), _) => {
                let truth = self.compiled_truth(expr)?;
                self.flag(truth)
            }
            (Op::Unary(operator), [x]) => {
                let (from, x) = (self.int(-i64::from(*operator == Unary::Invert)), self.number(x)?);
                self.arithmetic(from, Binary::Subtract, x)
            }
            (Op::Binary(operator @ (Binary::Divide | Binary::Remainder)), [a, b])
                if self.turning.is_some_and(|slot| b.is_var(slot) && !a.uses(slot)) =>
            {
                let (a, b) = (self.number(a)?, self.number(b)?);
                let (quotient, rest) = self.divide_in_turn(a, b);
                if *operator == Binary::Divide { quotient } else { rest }
            }
            (Op::Binary(operator), [a, b]) => match (self.operand(a)?, self.operand(b)?) {
                (Operand::Number(a), Operand::Number(b)) => self.arithmetic(a, *operator, b),
                (a, b) if *operator == Binary::Add => return self.join(a, b),
                _ => return Err(Unsupported),
            },
            (Op::And | Op::Or, [a, b]) => {
                let a = self.number(a)?;
                let stops = if expr.op == Op::Or { IntCC::NotEqual } else { IntCC::Equal };
                let stops = self.test(a.value, stops, 0);
                self.choose(stops, &mut |code, stops| if stops { Ok(a) } else { code.number(b) })?
            }
            (Op::If, [condition, yes, no]) => {
                let condition = self.truth(condition)?;
                if self.is_cheap(yes) && self.is_cheap(no) {
                    let (yes, no) = (self.number(yes)?, self.number(no)?);
                    self.select(condition, yes, no)
                } else {
                    self.choose(condition, &mut |code, holds| {
                        code.number(if holds { yes } else { no })
                    })?
                }
            }
            (Op::Tuple | Op::List, items) => {
                let kind = if expr.op == Op::Tuple { Kind::Tuple } else { Kind::List };
                let items = items.iter().map(|item| self.operand(item)).collect::<Emit<_>>()?;
                return Ok(Operand::Items(kind, items));
            }
            (Op::Comprehension(kind), _) => return self.collect(expr, *kind),
            (Op::Range, _) => return self.collect(expr, Kind::Made),
            (Op::Index, [sequence, index]) => return self.index(sequence, index),
            (Op::Slice(present), _) => return self.slice(expr, *present),
            (Op::Call(function), _) => return self.function(expr, *function),
            _ => return Err(Unsupported),
        };
        Ok(number.into())
    }

    /// Whether working `expr` out needlessly is better than a branch.
    pub fn is_cheap(&mut self, expr: &'c Expr) -> bool {
        expr.node_count() <= (if self.unrolls { 24 } else { 8 })
            && self.bounds_if_safe(expr).is_some()
    }

    /// The number from one of two branches.
    pub fn choose(
        &mut self,
        condition: Value,
        arm: &mut dyn FnMut(&mut Self, bool) -> Emit<Number>,
    ) -> Emit<Number> {
        let (result, mut low, mut high) = (self.counter(0), i64::MAX, i64::MIN);
        self.either(condition, &mut |code, holds| {
            let number = arm(code, holds)?;
            (low, high) = (low.min(number.low), high.max(number.high));
            code.b.def_var(result, number.value);
            Ok(())
        })?;
        Ok(Number::new(self.b.use_var(result), low, high))
    }

    /// A byte that is 1 if `expr` counts as true, and else 0.
    pub fn truth(&mut self, expr: &'c Expr) -> Emit<Value> {
        let is_logic = matches!(expr.op, Op::Compare(_) | Op::And | Op::Or | Op::Unary(Unary::Not));
        let is_hoisted = self.hoisted.iter().any(|(known, _)| *known == expr);
        if is_logic && !is_hoisted && !self.is_hosted(expr) {
            return self.compiled_truth(expr).inspect_err(|_| {
                if expr.is_number() {
                    self.blame(expr);
                }
            });
        }
        let operand = self.operand(expr)?;
        Ok(self.is_true(&operand))
    }

    pub fn is_true(&mut self, operand: &Operand) -> Value {
        match operand {
            Operand::Number(number) => self.test(number.value, IntCC::NotEqual, 0),
            Operand::Items(_, items) => self.truth_constant(!items.is_empty()),
            Operand::Stored(stored) => self.test(stored.len.value, IntCC::NotEqual, 0),
        }
    }

    fn compiled_truth(&mut self, expr: &'c Expr) -> Emit<Value> {
        match (&expr.op, &expr.args[..]) {
            (Op::And | Op::Or, [a, b]) => {
                let (a, is_and) = (self.truth(a)?, expr.op == Op::And);
                if self.is_cheap(b) {
                    let b = self.truth(b)?;
                    return Ok(if is_and {
                        self.b.ins().band(a, b)
                    } else {
                        self.b.ins().bor(a, b)
                    });
                }
                let (result, done) = (self.variable(a), self.b.create_block());
                if is_and {
                    self.jump_unless(a, done)
                } else {
                    self.jump_if(a, done)
                }
                let b = self.truth(b)?;
                self.b.def_var(result, b);
                self.enter(done);
                Ok(self.b.use_var(result))
            }
            (Op::Compare(comparison), [a, b]) => self.compare(a, *comparison, b),
            (_, [negated]) => {
                let truth = self.truth(negated)?;
                Ok(self.not(truth))
            }
            _ => Err(Unsupported),
        }
    }

    pub fn not(&mut self, truth: Value) -> Value {
        self.test(truth, IntCC::Equal, 0)
    }

    fn compare(&mut self, a: &'c Expr, comparison: Comparison, b: &'c Expr) -> Emit<Value> {
        let relation = match comparison {
            Comparison::Less => IntCC::SignedLessThan,
            Comparison::AtMost => IntCC::SignedLessThanOrEqual,
            Comparison::Greater => IntCC::SignedGreaterThan,
            Comparison::AtLeast => IntCC::SignedGreaterThanOrEqual,
            Comparison::Unequal | Comparison::NotIn => {
                let opposite = self.compare(a, comparison.negated(), b)?;
                return Ok(self.not(opposite));
            }
            Comparison::In => {
                let item = self.operand(a)?;
                return self.is_among(&item, b);
            }
            Comparison::Equal => {
                if let (Op::Binary(Binary::Remainder), Some(remainder)) = (&a.op, b.as_int())
                    && let Some(divisor @ 1..) = a.args[1].as_int()
                {
                    let whole = self.number(&a.args[0])?;
                    return Ok(self.has_remainder(whole, divisor, remainder));
                }
                let (a, b) = (self.operand(a)?, self.operand(b)?);
                return self.equal(&a, &b);
            }
        };
        let (a, b) = (self.number(a)?, self.number(b)?);
        Ok(self.b.ins().icmp(relation, a.value, b.value))
    }
}
