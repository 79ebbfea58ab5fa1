//! A law's calls of itself.

use super::eval::STEP;
use super::value::Ints;
use super::{Evaluator, Expr, Function, Op, Value};
use crate::error::Result;
use crate::message::{part, say};

/// The calls that may wait for each other, times the height of the law. It bounds the stack.
const DEEPEST: usize = 1500;

impl<'a> Evaluator<'a> {
    /// The value of `law` at `state`. A call whose result is the law's own takes no stack.
    pub fn law_at(&mut self, law: &'a Expr, state: &[i64]) -> Result<i64> {
        self.law = Some(law);
        self.load(state);
        let mut part = law;
        loop {
            self.meter.spend(STEP)?;
            part = match (&part.op, &part.args[..]) {
                (Op::If, [test, yes, no]) => match self.holds(test)? {
                    true => yes,
                    false => no,
                },
                (Op::Call(Function::Law), _) => {
                    let state = self.state_in(part)?;
                    self.load(&state);
                    law
                }
                _ => return self.int(part),
            };
        }
    }

    pub(super) fn call_law(&mut self, call: &Expr) -> Result<Value> {
        let Some(law) = self.law else { return Err(self.fault(call, say::call_outside_law())) };
        if self.calls * law.height() > DEEPEST {
            return Err(self.fault(call, say::recursion_too_deep()));
        }
        let state = self.state_in(call)?;
        let mut inner = Evaluator::new(self.rule, self.meter);
        inner.calls = self.calls + 1;
        inner.law_at(law, &state).map(Value::Int)
    }

    /// The state that the arguments of a call make.
    fn state_in(&mut self, call: &Expr) -> Result<Ints> {
        let mut state = Ints::new();
        match (self.rule.arity(), &call.args[..]) {
            (None, [items]) => {
                self.each(items, &mut |this, item| {
                    state.push(this.number(items, &item)?);
                    this.meter.check_room(part::a_sequence, 8 * state.len() as u64).map(|()| true)
                })?;
            }
            (_, args) => {
                for arg in args {
                    state.push(self.int(arg)?);
                }
            }
        }
        let is_state = self.rule.arity().is_none_or(|arity| arity == state.len());
        if !is_state || self.rule.given_part(&state).iter().any(|&field| field < 0) {
            return Err(self.fault(call, say::arguments_no_state()));
        }
        Ok(state)
    }
}
