//! Loops over the items of a sequence, which is stored only where it must be.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::super::host::{self, BUFFER, Register};
use super::arithmetic::Number;
use super::clauses::Aim;
use super::code::{Body, Code, Emit, Unsupported};
use super::tuples::{Operand, SHORT, Stored};
use crate::numbers::{FIBONACCI, Primes};
use crate::rule::{self, Expr, Function, Kind, Op};
use crate::syntax::Binary;

/// The numbers of a constant range, if there are at most `most`.
pub fn short_range(first: Number, last: Number, most: usize) -> Option<Vec<i64>> {
    let (first, last) = (first.constant()?, last.constant()?);
    (last.saturating_sub(first) < most as i64).then(|| (first..=last).collect())
}

/// The most copies of a body where long loops are unrolled.
const MOST_COPIES: usize = 256;

impl<'c> Code<'c> {
    pub fn each(&mut self, expr: &'c Expr, body: Body<'_, 'c, Operand>) -> Emit {
        self.each_up_to(expr, None, body)
    }

    /// With a `cap`, the order is free and the items above it may be left out.
    pub fn each_up_to(
        &mut self,
        expr: &'c Expr,
        cap: Option<Number>,
        body: Body<'_, 'c, Operand>,
    ) -> Emit {
        if self.is_hosted(expr) && !expr.is_number() {
            let start = self.buffer();
            let len = Number::new(self.interpret(expr, host::items, start)?, 0, BUFFER as i64);
            let items = Stored { kind: Kind::Made, start, len, low: i64::MIN, high: i64::MAX };
            return self.each_of(Operand::Stored(items), body);
        }
        let mut is_body_at_fault = false;
        let result = self.each_compiled(expr, cap, &mut |code, item| {
            body(code, item).inspect_err(|_| is_body_at_fault = true)
        });
        if result.is_err() && !is_body_at_fault && expr.depth == Some(1) {
            self.blame(expr);
        }
        result
    }

    fn each_compiled(
        &mut self,
        expr: &'c Expr,
        cap: Option<Number>,
        body: Body<'_, 'c, Operand>,
    ) -> Emit {
        let bound = |code: &mut Self, bound: &'c Expr| {
            let bound = code.number(bound)?;
            Ok(cap.map_or(bound, |cap| code.least(bound, cap)))
        };
        let mut give = |code: &mut Self, number: Number| body(code, number.into());
        match (&expr.op, &expr.args[..]) {
            (Op::Range, [first, last]) => {
                let (first, last) = (self.number(first)?, bound(self, last)?);
                self.each_in_range(first, last, &mut give)
            }
            (Op::Comprehension(_), [clauses @ .., item]) => {
                self.clauses(clauses, Aim::Item(item), &mut |code, _| {
                    let item = code.operand(item)?;
                    body(code, item)
                })
            }
            (Op::Amounts, [amounts, heap]) => {
                let (one, heap) = (self.int(1), self.number(heap)?);
                self.each_up_to(amounts, Some(heap), &mut |code, amount| {
                    let (amount, skip) = (amount.number()?, code.b.create_block());
                    if amount.low < 1 {
                        code.jump_when(amount.value, IntCC::SignedLessThan, one.value, skip);
                    }
                    // A larger amount leaves a negative heap, which is skipped anyway.
                    give(code, amount.within(1, i64::MAX))?;
                    code.enter(skip);
                    Ok(())
                })
            }
            (Op::If, [condition, yes, no]) => {
                let condition = self.truth(condition)?;
                self.either(condition, &mut |code, holds| {
                    code.each_up_to(if holds { yes } else { no }, cap, body)
                })
            }
            (Op::Binary(Binary::Add), [a, b]) if cap.is_some() => {
                [a, b].into_iter().try_for_each(|part| self.each_up_to(part, cap, body))
            }
            (Op::Const(value), _) => self.each_constant(value, cap, body),
            (Op::Call(Function::Squares), [most]) => {
                let (most, zero, one) = (bound(self, most)?, self.int(0), self.int(1));
                let most = self.greatest(most, zero);
                let roots = self.square_root(most);
                self.each_in_range(one, roots, &mut |code, root| {
                    let square = code.arithmetic(root, Binary::Multiply, root);
                    give(code, square)
                })
            }
            (Op::Call(Function::Fibonacci), [most]) => {
                let most = bound(self, most)?;
                self.each_rising(FIBONACCI.to_vec(), most, &mut give)
            }
            (Op::Call(Function::Primes), [most]) => {
                let most = bound(self, most)?;
                self.each_prime(most, &mut give)
            }
            (Op::Call(Function::Powers), [base, most]) => {
                let (base, most) = (self.number(base)?, bound(self, most)?);
                self.each_power(base, most, &mut give)
            }
            (Op::Call(Function::Digits), [whole, base @ ..]) => {
                let whole = self.number(whole)?;
                let base = if let [base] = base { self.number(base)? } else { self.int(10) };
                self.each_digit(whole, base, &mut give)
            }
            (Op::Call(function @ (Function::Divisors | Function::Factors)), [whole]) => {
                let items = self.divisors(*function, whole, cap.is_none())?;
                self.each_of(items, body)
            }
            (Op::Call(Function::Product), [list]) if matches!(list.op, Op::List | Op::Tuple) => {
                // The interpreter works out every factor, even after an empty one.
                for factor in &list.args {
                    let is_safe = factor.op == Op::Range
                        && factor.args.iter().all(|end| self.bounds_if_safe(end).is_some());
                    if !is_safe {
                        self.each(factor, &mut |_, _| Ok(()))?;
                    }
                }
                self.each_in_product(&list.args, &[], body)
            }
            _ => {
                let sequence = self.operand(expr)?;
                self.each_of(sequence, body)
            }
        }
    }

    fn each_in_product(
        &mut self,
        factors: &'c [Expr],
        chosen: &[Operand],
        body: Body<'_, 'c, Operand>,
    ) -> Emit {
        let Some((factor, rest)) = factors.split_first() else {
            return body(self, Operand::Items(Kind::Tuple, chosen.to_vec()));
        };
        self.each(factor, &mut |code, item| {
            code.each_in_product(rest, &[chosen, &[item]].concat(), body)
        })
    }

    fn may_unroll(&self, count: usize) -> bool {
        let (most, most_copies) =
            if self.unrolls { (MOST_COPIES, MOST_COPIES) } else { (SHORT, 2 * SHORT) };
        count <= 1 || (count <= most && self.copies * count <= most_copies)
    }

    pub fn each_of(&mut self, sequence: Operand, body: Body<'_, 'c, Operand>) -> Emit {
        match sequence {
            Operand::Items(_, items)
                if self.may_unroll(items.len())
                    || items.iter().any(|item| item.kind().is_some()) =>
            {
                let copies = self.copies;
                self.copies = copies.saturating_mul(items.len()).min(1 << 16);
                for item in items {
                    self.check_size()?;
                    body(self, item)?;
                }
                self.copies = copies;
                Ok(())
            }
            _ => {
                let stored = self.stored(sequence)?;
                self.each_index(stored.len, &mut |code, index| {
                    let item = code.item(stored, index.value);
                    body(code, item.into())
                })
            }
        }
    }

    fn each_index(&mut self, len: Number, body: Body<'_, 'c, Number>) -> Emit {
        let (zero, last) = (self.int(0), self.with_constant(len, Binary::Subtract, 1));
        self.count(zero, last, body)
    }

    fn each_constant(
        &mut self,
        value: &rule::Value,
        cap: Option<Number>,
        body: Body<'_, 'c, Operand>,
    ) -> Emit {
        let sequence =
            value.as_sequence().filter(|items| items.len <= 1 << 20).ok_or(Unsupported)?;
        let is_long = !self.may_unroll(sequence.len as usize);
        let numbers: Option<Vec<i64>> = sequence.iter().map(|item| item.as_int()).collect();
        if let (Some(mut numbers), Some(cap), true) = (numbers, cap, is_long) {
            numbers.sort_unstable();
            return self.each_rising(numbers, cap, &mut |code, number| body(code, number.into()));
        }
        if let Some((kind, columns)) = columns(value).filter(|_| is_long) {
            let columns: Vec<_> =
                columns.into_iter().map(|column| self.constants(kind, column)).collect();
            return self.each_index(columns[0].len, &mut |code, row| {
                let row: Vec<_> =
                    columns.iter().map(|&column| code.item(column, row.value)).collect();
                body(code, Operand::of_numbers(kind, &row))
            });
        }
        let sequence = self.constant(value)?;
        self.each_of(sequence, body)
    }

    pub fn unrolled_range(&mut self, first: Number, last: Number) -> Option<Operand> {
        let numbers = short_range(first, last, MOST_COPIES)
            .filter(|numbers| self.may_unroll(numbers.len()))?;
        Some(Operand::Items(
            Kind::Made,
            numbers.into_iter().map(|number| self.int(number).into()).collect(),
        ))
    }

    pub fn each_in_range(
        &mut self,
        first: Number,
        last: Number,
        body: Body<'_, 'c, Number>,
    ) -> Emit {
        match self.unrolled_range(first, last) {
            Some(items) => self.each_of(items, &mut |code, item| body(code, item.number()?)),
            None => self.count(first, last, body),
        }
    }

    /// A loop from `first` to `last`.
    pub fn count(&mut self, first: Number, last: Number, body: Body<'_, 'c, Number>) -> Emit {
        self.count_by(1, first, last, body)
    }

    /// The same, with up to `copies` of a small body in a row. A tight loop is bound by its taken
    /// branches, and by where it happens to lie in the processor's cache lines.
    pub fn count_by(
        &mut self,
        copies: usize,
        first: Number,
        last: Number,
        body: Body<'_, 'c, Number>,
    ) -> Emit {
        const SMALL_BODY: usize = 48;
        let (counter, done) = (self.variable(first.value), self.b.create_block());
        self.jump_when(first.value, IntCC::SignedGreaterThan, last.value, done);
        if !self.may_stop {
            let span = self.b.ins().isub(last.value, first.value);
            let steps = self.b.ins().bor_imm_u(span, 1);
            self.charge(steps);
        }
        let (below, last) = (last.below, self.expect(last, i64::MIN, i64::MAX - 1));
        let again = self.label();
        for copy in 1.. {
            let before = self.b.func.dfg.num_insts();
            if self.may_stop {
                self.charge_fixed(1);
            }
            let number = Number::new(self.b.use_var(counter), first.low, last.high);
            body(self, Number { below, ..number })?;
            let next = self.advance(counter, 1);
            if copy >= copies || self.b.func.dfg.num_insts() - before > SMALL_BODY {
                self.jump_when(next, IntCC::SignedLessThanOrEqual, last.value, again);
                break;
            }
            self.jump_when(next, IntCC::SignedGreaterThan, last.value, done);
        }
        self.enter(done);
        Ok(())
    }

    /// Visits the rising `numbers` up to `most`.
    fn each_rising(&mut self, numbers: Vec<i64>, most: Number, body: Body<'_, 'c, Number>) -> Emit {
        let (stored, done) = (self.constants(Kind::Made, numbers), self.b.create_block());
        self.each_index(stored.len, &mut |code, index| {
            let number = code.item(stored, index.value);
            code.jump_when(number.value, IntCC::SignedGreaterThan, most.value, done);
            body(code, number.within(i64::MIN, most.high))
        })?;
        self.enter(done);
        Ok(())
    }

    fn each_prime(&mut self, most: Number, body: Body<'_, 'c, Number>) -> Emit {
        let (list, known) = (self.setting(Register::PrimeList), self.setting(Register::PrimeCount));
        let (counter, done) = (self.counter(0), self.b.create_block());
        let again = self.label();
        let index = self.b.use_var(counter);
        let is_past_sieve = self.b.ins().icmp(IntCC::Equal, index, known);
        self.want_sieve_if(is_past_sieve);
        let prime = Number::new(self.load(list, index, 8), 2, most.high.min(Primes::LARGEST_SIEVE));
        self.jump_when(prime.value, IntCC::SignedGreaterThan, most.value, done);
        if self.may_stop {
            self.charge_fixed(1);
        }
        body(self, prime)?;
        self.advance(counter, 1);
        self.jump_then(again, done);
        self.charge(index);
        Ok(())
    }

    fn each_power(&mut self, base: Number, most: Number, body: Body<'_, 'c, Number>) -> Emit {
        let (base, power, done) =
            (self.expect(base, 0, i64::MAX), self.counter(1), self.b.create_block());
        self.charge_fixed(16);
        let again = self.label();
        let now = self.b.use_var(power);
        self.jump_when(now, IntCC::SignedGreaterThan, most.value, done);
        body(self, Number::new(now, 1, most.high))?;
        if base.low < 2 {
            let is_alone = self.test(base.value, IntCC::SignedLessThan, 2);
            self.jump_if(is_alone, done);
        }
        let next = self.b.ins().imul(now, base.value);
        if most.high.checked_mul(base.high).is_none() {
            let (_, overflow) = self.b.ins().smul_overflow(now, base.value);
            self.jump_if(overflow, done);
        }
        self.b.def_var(power, next);
        self.jump_then(again, done);
        Ok(())
    }

    fn each_digit(&mut self, whole: Number, base: Number, body: Body<'_, 'c, Number>) -> Emit {
        let (whole, base) = (self.expect(whole, 0, i64::MAX), self.expect(base, 2, i64::MAX));
        let rest = self.variable(whole.value);
        self.charge_fixed(8);
        let again = self.label();
        let now = Number::new(self.b.use_var(rest), 0, whole.high);
        let (higher, digit) = self.divide(now, base);
        body(self, digit)?;
        self.b.def_var(rest, higher.value);
        self.jump_if(higher.value, again);
        Ok(())
    }

    pub fn divisors(
        &mut self,
        function: Function,
        whole: &'c Expr,
        in_order: bool,
    ) -> Emit<Operand> {
        let whole = self.number(whole)?;
        let (whole, start, in_order) =
            (self.expect(whole, 0, i64::MAX), self.buffer(), self.word(in_order.into()));
        let callback = if function == Function::Factors { host::factors } else { host::divisors };
        let len =
            Number::new(self.call(callback, [whole.value, start, in_order]), 0, BUFFER as i64);
        Ok(Operand::Stored(Stored { kind: Kind::Made, start, len, low: 1, high: whole.high }))
    }
}

/// The columns of a constant whose items are short sequences of numbers, all of one length and kind.
fn columns(value: &rule::Value) -> Option<(Kind, Vec<Vec<i64>>)> {
    let rows = value.as_sequence()?;
    let model = rows.iter().next()?;
    let model = model.as_sequence().filter(|row| (1..=SHORT as u128).contains(&row.len))?;
    let mut columns = vec![Vec::new(); model.len as usize];
    for row in rows.iter() {
        let row = row.as_sequence().filter(|row| row.len == model.len && row.kind == model.kind)?;
        for (column, item) in columns.iter_mut().zip(row.iter()) {
            column.push(item.as_int()?);
        }
    }
    Some((model.kind, columns))
}
