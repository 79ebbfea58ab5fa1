//! Operators on numbers whose bounds are known, so that only the checks that can fail are emitted.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::code::Code;
use crate::rule::Interval;
use crate::syntax::Binary;

/// A 64-bit value that lies in `low..=high` whenever the code that uses it runs.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: Value,
    pub low: i64,
    pub high: i64,
    /// Another value that this one is less than.
    pub below: Option<Value>,
}

impl Number {
    pub fn new(value: Value, low: i64, high: i64) -> Self {
        // Bounds cross only in code that never runs, where any will do.
        Self { value, low, high: high.max(low), below: None }
    }

    pub fn any(value: Value) -> Self {
        Self::new(value, i64::MIN, i64::MAX)
    }

    pub fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The same value, where it is known to be in `low..=high` as well.
    pub fn within(self, low: i64, high: i64) -> Self {
        Self { below: self.below, ..Self::new(self.value, self.low.max(low), self.high.min(high)) }
    }

    pub fn magnitude(self) -> i64 {
        self.high.max(self.low.saturating_neg())
    }

    fn bounds(self) -> Interval {
        Interval::new(self.low.into(), self.high.into())
    }
}

/// `value`, which is `a operator b` wherever that has no fault.
fn result(value: Value, a: Number, operator: Binary, b: Number) -> Number {
    let Interval { low, high } = a.bounds().apply(operator, b.bounds()).clamped();
    Number::new(value, low as i64, high as i64)
}

fn may_overflow(a: Number, operator: Binary, b: Number) -> bool {
    !a.bounds().apply(operator, b.bounds()).fits()
}

impl Code<'_> {
    pub fn int(&mut self, number: i64) -> Number {
        Number::new(self.word(number), number, number)
    }

    /// 0 or 1 from a condition.
    pub fn flag(&mut self, condition: Value) -> Number {
        Number::new(self.b.ins().uextend(I64, condition), 0, 1)
    }

    pub fn truth_constant(&mut self, truth: bool) -> Value {
        self.b.ins().iconst(I8, i64::from(truth))
    }

    /// Bails out unless `x` is in `low..=high`.
    pub fn expect(&mut self, x: Number, low: i64, high: i64) -> Number {
        if x.low < low {
            let under = self.test(x.value, IntCC::SignedLessThan, low);
            self.bail_if(under);
        }
        if x.high > high {
            let over = self.test(x.value, IntCC::SignedGreaterThan, high);
            self.bail_if(over);
        }
        Number::new(x.value, x.low.clamp(low, high), x.high.clamp(low, high))
    }

    pub fn least(&mut self, a: Number, b: Number) -> Number {
        match () {
            () if a.high <= b.low => a,
            () if b.high <= a.low => b,
            () => Number::new(
                self.b.ins().smin(a.value, b.value),
                a.low.min(b.low),
                a.high.min(b.high),
            ),
        }
    }

    pub fn greatest(&mut self, a: Number, b: Number) -> Number {
        match () {
            () if a.low >= b.high => a,
            () if b.low >= a.high => b,
            () => Number::new(
                self.b.ins().smax(a.value, b.value),
                a.low.max(b.low),
                a.high.max(b.high),
            ),
        }
    }

    pub fn select(&mut self, condition: Value, a: Number, b: Number) -> Number {
        let value = self.b.ins().select(condition, a.value, b.value);
        Number::new(value, a.low.min(b.low), a.high.max(b.high))
    }

    pub fn absolute(&mut self, x: Number) -> Number {
        if x.low >= 0 {
            return x;
        }
        let x = self.expect(x, -i64::MAX, i64::MAX);
        Number::new(self.b.ins().iabs(x.value), 0, x.magnitude())
    }

    pub fn with_constant(&mut self, a: Number, operator: Binary, b: i64) -> Number {
        let b = self.int(b);
        self.arithmetic(a, operator, b)
    }

    pub fn arithmetic(&mut self, a: Number, operator: Binary, b: Number) -> Number {
        if let (Some(a), Some(b)) = (a.constant(), b.constant())
            && let Ok(result) = crate::rule::arithmetic(operator, a, b)
        {
            return self.int(result);
        }
        match operator {
            Binary::Subtract if b.low >= 0 => {
                let below = a.below.or((b.low > 0).then_some(a.value));
                Number { below, ..self.checked(a, operator, b) }
            }
            Binary::Add | Binary::Subtract | Binary::Multiply => self.checked(a, operator, b),
            Binary::Divide => self.divide(a, b).0,
            Binary::Remainder => self.divide(a, b).1,
            Binary::Power => self.power(a, b),
            Binary::ShiftLeft => self.shift_left(a, b),
            Binary::ShiftRight => {
                let (b, most) = (self.expect(b, 0, i64::MAX), self.int(63));
                let b = self.least(b, most);
                result(self.b.ins().sshr(a.value, b.value), a, operator, b)
            }
            Binary::BitAnd => result(self.b.ins().band(a.value, b.value), a, operator, b),
            Binary::BitOr => result(self.b.ins().bor(a.value, b.value), a, operator, b),
            Binary::BitXor => result(self.b.ins().bxor(a.value, b.value), a, operator, b),
        }
    }

    fn checked(&mut self, a: Number, operator: Binary, b: Number) -> Number {
        let (ins, x, y) = (self.b.ins(), a.value, b.value);
        if !may_overflow(a, operator, b) {
            let value = match operator {
                Binary::Add => ins.iadd(x, y),
                Binary::Subtract => ins.isub(x, y),
                _ => ins.imul(x, y),
            };
            return result(value, a, operator, b);
        }
        let (value, overflow) = match operator {
            Binary::Add => ins.sadd_overflow(x, y),
            Binary::Subtract => ins.ssub_overflow(x, y),
            _ => ins.smul_overflow(x, y),
        };
        self.bail_if(overflow);
        result(value, a, operator, b)
    }

    fn shift_left(&mut self, a: Number, b: Number) -> Number {
        let b = self.expect(b, 0, 63);
        let value = self.b.ins().ishl(a.value, b.value);
        if may_overflow(a, Binary::ShiftLeft, b) {
            let back = self.b.ins().sshr(value, b.value);
            let lost_bits = self.b.ins().icmp(IntCC::NotEqual, back, a.value);
            self.bail_if(lost_bits);
        }
        result(value, a, Binary::ShiftLeft, b)
    }

    fn power(&mut self, base: Number, exponent: Number) -> Number {
        let one = self.int(1);
        if let Some(count @ 0..=8) = exponent.constant() {
            return (0..count).fold(one, |power, _| self.arithmetic(power, Binary::Multiply, base));
        }
        if base.constant() == Some(2) {
            return self.shift_left(one, exponent);
        }
        let exponent = self.expect(exponent, 0, i64::MAX);
        let [power, square, bits] = [one, base, exponent].map(|x| self.variable(x.value));
        let (again, done) = (self.label(), self.b.create_block());
        let [so_far, factor, rest] = [power, square, bits].map(|x| Number::any(self.b.use_var(x)));
        let is_odd = self.b.ins().band_imm_u(rest.value, 1);
        let wanted = self.select(is_odd, factor, one);
        let product = self.checked(so_far, Binary::Multiply, wanted);
        let rest = self.b.ins().ushr_imm_u(rest.value, 1);
        self.b.def_var(power, product.value);
        self.b.def_var(bits, rest);
        self.jump_unless(rest, done);
        let squared = self.checked(factor, Binary::Multiply, factor);
        self.b.def_var(square, squared.value);
        self.jump_then(again, done);
        result(product.value, base, Binary::Power, exponent)
    }

    /// The quotient rounded down, and the remainder.
    pub fn divide(&mut self, a: Number, b: Number) -> (Number, Number) {
        let (quotient, rest) =
            if b.low < 0 { self.divide_signed(a, b) } else { self.divide_by_natural(a, b) };
        (result(quotient, a, Binary::Divide, b), result(rest, a, Binary::Remainder, b))
    }

    /// The same where `b` counts up and `a` stays, so that the quotient is mostly the last one.
    pub fn divide_in_turn(&mut self, a: Number, b: Number) -> (Number, Number) {
        const LONG: i64 = 256;
        let narrow = 0..=i64::from(i32::MAX);
        if !(narrow.contains(&a.low)
            && narrow.contains(&a.high)
            && b.low > 0
            && (LONG..=*narrow.end()).contains(&b.high))
        {
            return self.divide(a, b);
        }
        // A variable is 0 until it is first set.
        let (last, known) = (self.b.declare_var(I64), self.b.create_block());
        let guess = self.b.use_var(last);
        let rest = self.rest(a, b, guess);
        let remainder = self.variable(rest);
        self.jump_when(rest, IntCC::UnsignedLessThan, b.value, known);
        let (quotient, rest) = self.divide_unsigned(a, b);
        self.b.def_var(last, quotient);
        self.b.def_var(remainder, rest);
        self.enter(known);
        let (quotient, rest) = (self.b.use_var(last), self.b.use_var(remainder));
        (result(quotient, a, Binary::Divide, b), result(rest, a, Binary::Remainder, b))
    }

    fn divide_by_natural(&mut self, a: Number, b: Number) -> (Value, Value) {
        let b = self.expect(b, 1, i64::MAX);
        match b.constant() {
            Some(divisor) if divisor.count_ones() == 1 => (
                self.b.ins().sshr_imm_u(a.value, i64::from(divisor.ilog2())),
                self.b.ins().band_imm_s(a.value, divisor - 1),
            ),
            _ if a.low >= 0 => self.divide_unsigned(a, b),
            _ => {
                // Below zero, a / b is !(!a / b).
                let sign = self.b.ins().sshr_imm_u(a.value, 63);
                let flipped = Number::new(self.b.ins().bxor(a.value, sign), 0, a.magnitude());
                let quotient = self.divide_unsigned(flipped, b).0;
                let quotient = self.b.ins().bxor(quotient, sign);
                (quotient, self.rest(a, b, quotient))
            }
        }
    }

    fn rest(&mut self, a: Number, b: Number, quotient: Value) -> Value {
        let whole = self.b.ins().imul(quotient, b.value);
        self.b.ins().isub(a.value, whole)
    }

    fn divide_unsigned(&mut self, a: Number, b: Number) -> (Value, Value) {
        let is_narrow = a.high.max(b.high) <= i32::MAX.into();
        let quotient = match b.constant() {
            Some(divisor) if is_narrow => {
                // Granlund and Montgomery: rounding the reciprocal up is exact with this many bits.
                let shift = (a.high | 1).ilog2() + divisor.ilog2() + 2;
                let reciprocal = (1u64 << shift).div_ceil(divisor as u64);
                let scaled = self.b.ins().imul_imm_s(a.value, reciprocal as i64);
                self.b.ins().ushr_imm_u(scaled, i64::from(shift))
            }
            None if is_narrow => {
                let [a, b] = [a, b].map(|x| self.b.ins().ireduce(I32, x.value));
                let quotient = self.b.ins().udiv(a, b);
                self.b.ins().uextend(I64, quotient)
            }
            _ => self.b.ins().udiv(a.value, b.value),
        };
        (quotient, self.rest(a, b, quotient))
    }

    fn divide_signed(&mut self, a: Number, b: Number) -> (Value, Value) {
        let (a, is_zero) =
            (self.expect(a, -i64::MAX, i64::MAX), self.test(b.value, IntCC::Equal, 0));
        self.bail_if(is_zero);
        let truncated = self.b.ins().sdiv(a.value, b.value);
        let rest = self.rest(a, b, truncated);
        let signs = self.b.ins().bxor(rest, b.value);
        let (borrow, zero) = (self.b.ins().ushr_imm_u(signs, 63), self.word(0));
        let borrow = self.b.ins().select(rest, borrow, zero);
        let quotient = self.b.ins().isub(truncated, borrow);
        (quotient, self.rest(a, b, quotient))
    }

    /// Whether `x % divisor == remainder`, by one multiplication where the bounds allow it.
    pub fn has_remainder(&mut self, x: Number, divisor: i64, remainder: i64) -> Value {
        let is_small = x.magnitude() < 1 << 40 && divisor < 1 << 16;
        if !is_small || divisor.count_ones() == 1 || !(0..divisor).contains(&remainder) {
            let rest = self.with_constant(x, Binary::Remainder, divisor);
            return self.test(rest.value, IntCC::Equal, remainder);
        }
        // With c = 2^64 / d rounded up, a multiple of d times c wraps to nearly 0, and any other
        // small number to about c or more. The offset keeps the multiples from being negative.
        let reciprocal = u64::MAX / divisor as u64 + 1;
        let offset = x.low.min(0).div_euclid(divisor) * divisor + remainder;
        let shifted = self.b.ins().iadd_imm_s(x.value, -offset);
        let fraction = self.b.ins().imul_imm_s(shifted, reciprocal as i64);
        self.test(fraction, IntCC::UnsignedLessThan, (reciprocal / 2) as i64)
    }
}
