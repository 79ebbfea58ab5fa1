//! Lowers a tuple with memory fields to one flat tuple: the items, then the memory.

use super::resolve::Resolver;
use super::{Expr, Function, Kind, Move, Op};
use crate::error::Result;
use crate::message::say;
use crate::syntax::Binary;
use crate::text::listed;

impl Resolver<'_> {
    /// Lowers the moves, the goal and the `conditions` of `valid`.
    pub fn flatten_memory(&mut self, conditions: &mut [Expr]) -> Result<()> {
        let memory = self.rule.tuple_memory();
        if memory == 0 {
            return Ok(());
        }
        for Move { clauses, result } in std::mem::take(&mut self.rule.moves) {
            let clauses = clauses.iter().map(|clause| over_flat(clause, memory)).collect();
            let result = over_flat(&self.flat_result(&result)?, memory);
            self.rule.moves.push(Move { clauses, result });
        }
        for test in conditions.iter_mut().chain(&mut self.rule.goal) {
            *test = over_flat(test, memory);
        }
        Ok(())
    }

    /// One state, or a list of them.
    fn flat_result(&mut self, result: &Expr) -> Result<Expr> {
        let args = match (&result.op, &result.args[..]) {
            (Op::If, [test, yes, no]) => {
                vec![test.clone(), self.flat_result(yes)?, self.flat_result(no)?]
            }
            (Op::Binary(Binary::Add | Binary::Multiply) | Op::Comprehension(_), _) => {
                return self.flat_list(result);
            }
            _ if matches!(result.items(), Some((Kind::List, _))) => return self.flat_list(result),
            _ => return self.flat_state(result),
        };
        Ok(Expr::new(Op::If, args, result.span))
    }

    fn flat_list(&mut self, list: &Expr) -> Result<Expr> {
        let args = match (&list.op, &list.args[..]) {
            _ if let Some((Kind::List, states)) = list.items() => {
                let states = states.iter().map(|state| self.flat_state(state));
                let states = states.collect::<Result<_>>()?;
                return self.folded(Expr::new(Op::List, states, list.span));
            }
            (Op::If, [test, yes, no]) => {
                vec![test.clone(), self.flat_list(yes)?, self.flat_list(no)?]
            }
            (Op::Binary(Binary::Add), [a, b]) => vec![self.flat_list(a)?, self.flat_list(b)?],
            (Op::Binary(Binary::Multiply), [heaps, copies] | [copies, heaps])
                if copies.is_number() =>
            {
                vec![self.flat_list(heaps)?, copies.clone()]
            }
            (Op::Comprehension(Kind::List), [clauses @ .., state]) => {
                [clauses, &[self.flat_state(state)?]].concat()
            }
            _ => return Err(self.no_state(list)),
        };
        Ok(Expr::new(list.op.clone(), args, list.span))
    }

    /// `(items, last)` as `items + (last,)`.
    fn flat_state(&mut self, state: &Expr) -> Result<Expr> {
        let span = state.span;
        if let (Op::If, [test, yes, no]) = (&state.op, &state.args[..]) {
            let args = vec![test.clone(), self.flat_state(yes)?, self.flat_state(no)?];
            return Ok(Expr::new(Op::If, args, span));
        }
        let Some((Kind::Tuple, mut memory)) = state.items() else {
            return Err(self.no_state(state));
        };
        let fits = |(place, field): (usize, &Expr)| {
            field.depth.is_none_or(|depth| depth == u8::from(place == 0))
        };
        if memory.len() != 1 + self.rule.tuple_memory() || !memory.iter().enumerate().all(fits) {
            return Err(self.no_state(state));
        }
        let items = memory.remove(0);
        let memory = self.folded(Expr::new(Op::Tuple, memory, span))?;
        self.folded(Expr::new(Op::Binary(Binary::Add), vec![items, memory], span))
    }

    fn no_state(&self, result: &Expr) -> crate::Error {
        let (names, text) = (self.rule.declared_names(), self.rule.sources.quote(result.span));
        let error = self.error(result.span, say::not_tuple_and_memory(text, listed(names)));
        error.with_help(say::write_tuple_and_memory(&names[0]))
    }
}

/// `expr`, with the items and the first `memory` memory fields read from a flat tuple of just those.
pub(crate) fn over_flat(expr: &Expr, memory: usize) -> Expr {
    let (span, count) = (expr.span, memory as i64);
    let (flat, int) = (Expr::var(0, Some(1), span), |number| Expr::int(number, span));
    match (&expr.op, &expr.args[..]) {
        _ if memory == 0 => expr.clone(),
        (Op::Var(0), _) => flat.with(Op::Slice([false, true, false]), int(-count)),
        (&Op::Var(slot), _) if slot <= memory => flat.with(Op::Index, int(slot as i64 - 1 - count)),
        (Op::Call(Function::Len), [items]) if items.is_var(0) => {
            expr.clone().binary(Binary::Subtract, int(count))
        }
        (Op::Call(Function::Law), [items, rest @ ..]) => {
            let state =
                items.clone().binary(Binary::Add, Expr::new(Op::Tuple, rest.to_vec(), span));
            Expr { op: expr.op.clone(), args: vec![over_flat(&state, memory)], ..*expr }
        }
        (op, args) => {
            let args = args.iter().map(|arg| over_flat(arg, memory)).collect();
            Expr { op: op.clone(), args, ..*expr }
        }
    }
}
