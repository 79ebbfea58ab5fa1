//! The language's functions, and `in`.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::super::host::{self, Register};
use super::arithmetic::Number;
use super::code::{Body, Code, Emit, Unsupported};
use super::tuples::Operand;
use crate::rule::{Expr, Function, Kind, Op};
use crate::syntax::Binary;

/// `gcd(x, fixed)` for every x below `len`, made before a loop in which `fixed` does not change.
#[derive(Clone, Copy)]
pub struct GcdTable<'c> {
    pub call: &'c Expr,
    pub fixed: Number,
    pub varying: &'c Expr,
    pub start: Value,
    pub len: Value,
}

impl<'c> Code<'c> {
    pub fn function(&mut self, call: &'c Expr, function: Function) -> Emit<Operand> {
        let first = &call.args[0];
        let is_total =
            matches!(function, Function::Min | Function::Max | Function::Sum | Function::Len);
        let number = match function {
            // The interpreter has formulas for these.
            _ if is_total && matches!(first.op, Op::Range | Op::Call(Function::Squares)) => {
                return Err(Unsupported);
            }
            Function::Min => self.extreme(call, Self::least)?,
            Function::Max => self.extreme(call, Self::greatest)?,
            Function::Gcd => {
                match self.gcd_tables.iter().find(|table| std::ptr::eq(table.call, call)) {
                    Some(&table) => self.gcd_from_table(table)?,
                    None => self.fold(call, 0, Self::gcd)?,
                }
            }
            Function::Lcm => self.fold(call, 1, Self::lcm)?,
            Function::Sum if has_few_items(first) => self.short_sum(first)?,
            Function::Sum => self.fold(call, 0, |code, a, b| code.arithmetic(a, Binary::Add, b))?,
            Function::Len if matches!(first.op, Op::Var(_) | Op::Slice(_)) => {
                let sequence = self.operand(first)?;
                self.length(&sequence)?
            }
            Function::Len => {
                self.fold(call, 0, |code, count, _| code.with_constant(count, Binary::Add, 1))?
            }
            Function::Any | Function::All => {
                let is_all = function == Function::All;
                let found = self.find(first, &mut |code, item| {
                    let truth = code.is_true(&item);
                    Ok(if is_all { code.not(truth) } else { truth })
                })?;
                let truth = if is_all { self.not(found) } else { found };
                self.flag(truth)
            }
            Function::Abs | Function::Popcount | Function::Isqrt | Function::IsPrime => {
                let x = self.number(first)?;
                self.function_of_number(function, x)
            }
            Function::Divisors | Function::Factors => return self.divisors(function, first, true),
            Function::Put => return self.put(&call.args),
            Function::Sorted => return self.sorted(first),
            Function::Tuple => return self.collect(first, Kind::Tuple),
            _ if function.lists_up_to_bound() || function == Function::Digits => {
                return self.collect(call, Kind::Made);
            }
            // The interpreter stands in for any other.
            _ => return Err(Unsupported),
        };
        Ok(number.into())
    }

    fn function_of_number(&mut self, function: Function, x: Number) -> Number {
        match function {
            Function::Abs => self.absolute(x),
            Function::Popcount => {
                let x = self.absolute(x);
                Number::new(self.b.ins().popcnt(x.value), 0, 63)
            }
            Function::Isqrt => self.square_root(x),
            _ => self.is_prime(x),
        }
    }

    /// Combines several arguments, or the items of a lone one. `combine` gives no negative number
    /// from two that are not negative.
    fn fold(
        &mut self,
        call: &'c Expr,
        start: i64,
        combine: fn(&mut Self, Number, Number) -> Number,
    ) -> Emit<Number> {
        if let [first, rest @ ..] = &call.args[..]
            && !rest.is_empty()
        {
            let mut total = self.number(first)?;
            for arg in rest {
                let arg = self.number(arg)?;
                total = combine(self, total, arg);
            }
            return Ok(total);
        }
        let (total, mut low) = (self.counter(start), 0);
        let mut add = |code: &mut Self, item: Operand| {
            let (so_far, item) = (Number::any(code.b.use_var(total)), item.number()?);
            low = if item.low < 0 { i64::MIN } else { low };
            let new = combine(code, so_far, item);
            code.b.def_var(total, new.value);
            Ok(())
        };
        self.stopping(false, |code| code.each_in_any_order(&call.args[0], &mut add))?;
        Ok(Number::new(self.b.use_var(total), low, i64::MAX))
    }

    /// A sum of at most 64 items, whose bounds follow from theirs.
    fn short_sum(&mut self, items: &'c Expr) -> Emit<Number> {
        const LARGEST: i64 = i64::MAX / 64;
        let (total, mut low, mut high) = (self.counter(0), 0, 0);
        self.each(items, &mut |code, item| {
            let (so_far, item) =
                (code.b.use_var(total), code.expect(item.number()?, -LARGEST, LARGEST));
            (low, high) = (item.low.min(low), item.high.max(high));
            let new = code.b.ins().iadd(so_far, item.value);
            code.b.def_var(total, new);
            Ok(())
        })?;
        Ok(Number::new(self.b.use_var(total), 64 * low, 64 * high))
    }

    pub fn each_in_any_order(&mut self, items: &'c Expr, body: Body<'_, 'c, Operand>) -> Emit {
        let no_cap = self.int(i64::MAX);
        self.each_up_to(items, Some(no_cap), body)
    }

    fn extreme(
        &mut self,
        call: &'c Expr,
        better: fn(&mut Self, Number, Number) -> Number,
    ) -> Emit<Number> {
        let [items] = &call.args[..] else { return self.fold(call, 0, better) };
        let worst = if call.op == Op::Call(Function::Min) { i64::MAX } else { i64::MIN };
        let (best, mut low, mut high) = (self.counter(worst), i64::MAX, i64::MIN);
        let mut offer = |code: &mut Self, item: Operand| {
            let (so_far, item) = (Number::any(code.b.use_var(best)), item.number()?);
            (low, high) = (low.min(item.low), high.max(item.high));
            let new = better(code, so_far, item);
            code.b.def_var(best, new.value);
            Ok(())
        };
        self.stopping(false, |code| code.each_in_any_order(items, &mut offer))?;
        let best = self.b.use_var(best);
        let may_be_empty = self.test(best, IntCC::Equal, worst);
        self.bail_if(may_be_empty);
        Ok(Number::new(best, low.min(high), high))
    }

    /// Whether some item passes `test`.
    fn find(
        &mut self,
        items: &'c Expr,
        test: &mut dyn FnMut(&mut Self, Operand) -> Emit<Value>,
    ) -> Emit<Value> {
        let (yes, done) = (self.truth_constant(true), self.b.create_block());
        let found = self.variable(yes);
        // Any other sequence is worked out whole before it is searched, faults included.
        let is_lazy =
            matches!(items.op, Op::Comprehension(_) | Op::Const(_) | Op::Call(_) | Op::Range);
        let whole =
            if is_lazy || self.is_hosted(items) { None } else { Some(self.operand(items)?) };
        let mut check = |code: &mut Self, item| {
            let passes = test(code, item)?;
            code.jump_if(passes, done);
            Ok(())
        };
        self.stopping(true, |code| match whole {
            Some(whole) => code.each_of(whole, &mut check),
            None => code.each(items, &mut check),
        })?;
        let no = self.truth_constant(false);
        self.b.def_var(found, no);
        self.enter(done);
        Ok(self.b.use_var(found))
    }

    pub fn is_among(&mut self, item: &Operand, items: &'c Expr) -> Emit<Value> {
        let (x, most, is_member) = match (item, &items.op, &items.args[..]) {
            (&Operand::Number(x), Op::Range, [first, last]) => {
                let (first, last) = (self.number(first)?, self.number(last)?);
                (x, last, self.b.ins().icmp(IntCC::SignedGreaterThanOrEqual, x.value, first.value))
            }
            (&Operand::Number(x), Op::Call(Function::Primes), [most]) => {
                let is_prime = self.is_prime(x).value;
                (x, self.number(most)?, self.test(is_prime, IntCC::NotEqual, 0))
            }
            (&Operand::Number(x), Op::Call(Function::Squares), [most]) => {
                let one = self.int(1);
                let positive = self.greatest(x, one);
                let root = self.square_root(positive).value;
                let square = self.b.ins().imul(root, root);
                (x, self.number(most)?, self.b.ins().icmp(IntCC::Equal, square, x.value))
            }
            (&Operand::Number(x), Op::Const(value), _) if let Some(bits) = bit_set(value) => {
                let beyond = self.word(64 * bits.len() as i64 - 1);
                let (place, bits) = (self.b.ins().umin(x.value, beyond), self.table(bits));
                let bit = self.bit(bits, place);
                return Ok(self.test(bit, IntCC::NotEqual, 0));
            }
            (_, Op::Const(value), _) if value.is_long_table() => return Err(Unsupported),
            _ => return self.find(items, &mut |code, other| code.equal(item, &other)),
        };
        let is_within = self.b.ins().icmp(IntCC::SignedLessThanOrEqual, x.value, most.value);
        Ok(self.b.ins().band(is_member, is_within))
    }

    fn bit(&mut self, words: Value, place: Value) -> Value {
        let index = self.b.ins().ushr_imm_u(place, 6);
        let word = self.load(words, index, 8);
        let shifted = self.b.ins().ushr(word, place);
        self.b.ins().band_imm_u(shifted, 1)
    }

    /// Asks the host for a longer sieve, after which the state is tried again.
    pub fn want_sieve_if(&mut self, condition: Value) {
        self.rarely(condition, |code| {
            let yes = code.word(1);
            code.write(Register::WantsSieve, yes);
            Some(code.bail)
        });
    }

    fn is_prime(&mut self, x: Number) -> Number {
        if x.high > self.sieve_reach {
            return Number::new(self.call(host::is_prime, [x.value; 3]), 0, 1);
        }
        let zero = self.int(0);
        let (x, end) = (self.greatest(x, zero), self.setting(Register::SieveEnd));
        let is_past_sieve = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, x.value, end);
        self.want_sieve_if(is_past_sieve);
        let bits = self.setting(Register::PrimeBits);
        Number::new(self.bit(bits, x.value), 0, 1)
    }

    pub fn square_root(&mut self, x: Number) -> Number {
        let x = self.expect(x, 0, i64::MAX);
        let real = self.b.ins().fcvt_from_sint(F64, x.value);
        let real = self.b.ins().sqrt(real);
        let mut root = self.b.ins().fcvt_to_sint_sat(I64, real);
        if x.high >= 1 << 52 {
            // Rounding can make the root one too large, and never too small.
            let square = self.b.ins().imul(root, root);
            let is_over = self.b.ins().icmp(IntCC::UnsignedGreaterThan, square, x.value);
            let excess = self.flag(is_over);
            root = self.b.ins().isub(root, excess.value);
        }
        Number::new(root, x.low.isqrt(), x.high.isqrt())
    }

    fn gcd_from_table(&mut self, table: GcdTable<'c>) -> Emit<Number> {
        let x = self.number(table.varying)?;
        let is_listed = self.b.ins().icmp(IntCC::UnsignedLessThan, x.value, table.len);
        self.choose(is_listed, &mut |code, is_listed| {
            Ok(match is_listed {
                true => Number::new(code.load(table.start, x.value, 4), 0, table.fixed.magnitude()),
                false => code.gcd(x, table.fixed),
            })
        })
    }

    /// Stein's algorithm.
    fn gcd(&mut self, a: Number, b: Number) -> Number {
        let (a, b) = (self.absolute(a), self.absolute(b));
        let either = self.b.ins().bor(a.value, b.value);
        let (result, done) = (self.variable(either), self.b.create_block());
        self.jump_unless(a.value, done);
        self.jump_unless(b.value, done);
        self.charge_fixed(16);
        let [x, y] = [a, b].map(|number| {
            let twos = self.b.ins().ctz(number.value);
            let odd = self.b.ins().ushr(number.value, twos);
            self.variable(odd)
        });
        let again = self.label();
        let (old_x, old_y) = (self.b.use_var(x), self.b.use_var(y));
        let (gap, less) = (self.b.ins().isub(old_x, old_y), self.b.ins().smin(old_x, old_y));
        let (twos, distance) = (self.b.ins().ctz(gap), self.b.ins().iabs(gap));
        let odd = self.b.ins().ushr(distance, twos);
        self.b.def_var(x, less);
        self.b.def_var(y, odd);
        self.jump_if(gap, again);
        let twos = self.b.ins().ctz(either);
        let divisor = self.b.ins().ishl(less, twos);
        self.b.def_var(result, divisor);
        self.enter(done);
        Number::new(self.b.use_var(result), a.low.max(b.low).min(1), a.high.max(b.high))
    }

    fn lcm(&mut self, a: Number, b: Number) -> Number {
        let (a, b, one) = (self.absolute(a), self.absolute(b), self.int(1));
        let divisor = self.gcd(a, b);
        let divisor = self.greatest(divisor, one);
        let cofactor = self.divide(a, divisor).0;
        self.arithmetic(cofactor, Binary::Multiply, b)
    }
}

/// Whether there are at most 64 items.
fn has_few_items(items: &Expr) -> bool {
    match (&items.op, &items.args[..]) {
        (Op::Comprehension(_), [first, rest @ ..]) => {
            first.is_loop() && has_few_items(&first.args[0]) && !rest.iter().any(Expr::is_loop)
        }
        (op, _) => matches!(op, Op::Call(Function::Digits | Function::Factors | Function::Powers)),
    }
}

/// A bit for each item of a constant list of small numbers. The last bit is always clear.
fn bit_set(value: &crate::rule::Value) -> Option<Vec<i64>> {
    const MOST: i64 = 1 << 22;
    let items = value.as_sequence().filter(|items| items.len <= MOST as u128)?;
    let mut words = vec![0];
    for item in items.iter() {
        let item = item.as_int().filter(|item| (0..MOST).contains(item))? as usize;
        words.resize(words.len().max((item + 1) / 64 + 1), 0);
        words[item / 64] |= 1 << (item % 64);
    }
    Some(words)
}
