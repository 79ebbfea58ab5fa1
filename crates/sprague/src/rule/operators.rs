//! What the operators do: Python's meaning, on signed 64-bit integers.

use std::cmp::Ordering;
use std::sync::Arc;

use super::eval::STEP;
use super::value::{Items, Sequence};
use super::{Evaluator, Expr, Function, Kind, Op, Value};
use crate::error::Result;
use crate::message::{Message, part, say};
use crate::numbers::{floor_div, floor_rem};
use crate::syntax::{Binary, Comparison};

/// A joined or repeated sequence up to this long is stored item by item, which is faster to read.
const STORED: u128 = 256;

/// The result, or the reason why there is none.
#[inline]
pub(crate) fn arithmetic(operator: Binary, a: i64, b: i64) -> Result<i64, fn() -> Message> {
    let result = match operator {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b),
        Binary::Divide | Binary::Remainder if b == 0 => return Err(say::division_by_zero),
        Binary::Divide => floor_div(a, b),
        Binary::Remainder => floor_rem(a, b),
        Binary::Power if b < 0 => return Err(say::negative_exponent),
        // Past 64 only 0, 1 and −1 have powers that fit, and those depend on the parity alone.
        Binary::Power => a.checked_pow(b.min(64 + b % 2) as u32),
        Binary::ShiftLeft | Binary::ShiftRight if b < 0 => return Err(say::negative_shift),
        Binary::ShiftLeft => i64::try_from(i128::from(a) << b.min(64)).ok(),
        Binary::ShiftRight => Some(a >> b.min(63)),
        Binary::BitAnd => Some(a & b),
        Binary::BitOr => Some(a | b),
        Binary::BitXor => Some(a ^ b),
    };
    result.ok_or(say::overflow)
}

impl Evaluator<'_> {
    /// `+` or `*` where an operand may be a sequence.
    pub(super) fn combine(
        &mut self,
        expr: &Expr,
        operator: Binary,
        a: &Expr,
        b: &Expr,
    ) -> Result<Value> {
        let (kind, items) = match (operator, self.value(a)?, self.value(b)?) {
            (_, Value::Int(a), Value::Int(b)) => {
                return arithmetic(operator, a, b)
                    .map(Value::Int)
                    .map_err(|cause| self.fault(expr, cause()));
            }
            (Binary::Add, Value::Seq(a), Value::Seq(b)) => {
                let kind = if a.kind == b.kind { a.kind } else { Kind::Made };
                let short = a.len.saturating_add(b.len) <= STORED;
                (kind, if short { a.iter().chain(b.iter()).collect() } else { Items::Join(a, b) })
            }
            (Binary::Multiply, Value::Seq(part), Value::Int(times))
            | (Binary::Multiply, Value::Int(times), Value::Seq(part)) => {
                match part.len.saturating_mul(times.max(0) as u128) {
                    len @ ..=STORED => {
                        (part.kind, (0..len).map(|i| part.get(i % part.len)).collect())
                    }
                    _ => (part.kind, Items::Repeat(part, times)),
                }
            }
            (_, a, b) => {
                let verb = if operator == Binary::Add { part::add() } else { part::multiply() };
                return Err(self.fault(expr, say::cannot_combine(verb, a, b)));
            }
        };
        self.meter.spend(2 * STEP)?;
        Value::sequence(kind, items).within_limits(self.meter)
    }

    pub(super) fn compare(
        &mut self,
        expr: &Expr,
        comparison: Comparison,
        a: &Expr,
        b: &Expr,
    ) -> Result<bool> {
        let order = match comparison {
            Comparison::In | Comparison::NotIn => {
                let item = self.value(a)?;
                return Ok(self.is_among(&item, b)? == (comparison == Comparison::In));
            }
            _ if a.is_number() && b.is_number() => self.int(a)?.cmp(&self.int(b)?),
            Comparison::Equal | Comparison::Unequal => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                return Ok(self.equal(&a, &b)? == (comparison == Comparison::Equal));
            }
            _ => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.order(expr, &a, &b)?
            }
        };
        Ok(match comparison {
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
            Comparison::Equal => order.is_eq(),
            _ => order.is_ne(),
        })
    }

    pub fn order(&self, expr: &Expr, a: &Value, b: &Value) -> Result<Ordering> {
        a.order(b, self.meter)?.ok_or_else(|| self.fault(expr, say::cannot_compare(a, b)))
    }

    pub(super) fn equal(&self, a: &Value, b: &Value) -> Result<bool> {
        Ok(a.order(b, self.meter)? == Some(Ordering::Equal))
    }

    fn is_among(&mut self, item: &Value, items: &Expr) -> Result<bool> {
        match (item, &items.op, &items.args[..]) {
            (Value::Int(number), Op::Range, [first, last]) => {
                Ok((self.int(first)?..=self.int(last)?).contains(number))
            }
            (Value::Int(number), Op::Call(Function::Primes), [bound]) => {
                Ok(*number <= self.int(bound)? && self.primes.contains(*number))
            }
            (_, Op::Comprehension(_), _) => {
                Ok(!self.each(items, &mut |this, other| Ok(!this.equal(item, &other)?))?)
            }
            _ => {
                let sequence = self.sequence(items)?;
                self.contains(&sequence, item)
            }
        }
    }

    pub(super) fn contains(&self, sequence: &Sequence, item: &Value) -> Result<bool> {
        if let Some(is_found) = self.look_for(sequence, item)? {
            return Ok(is_found);
        }
        Ok(match (&sequence.items, item.as_int()) {
            (Items::Ints(numbers), Some(number)) => {
                self.meter.spend(numbers.len() as u64)?;
                numbers.contains(&number)
            }
            (Items::Range(first, last), Some(number)) => (*first..=*last).contains(&number),
            (Items::Squares(count), Some(number)) => {
                number > 0 && number.isqrt().pow(2) == number && number.isqrt() <= *count
            }
            (Items::Ints(_) | Items::Range(..) | Items::Squares(_), None) => false,
            (Items::Repeat(part, _), _) => self.contains(part, item)?,
            (Items::Join(a, b), _) => self.contains(a, item)? || self.contains(b, item)?,
            (Items::Values(_) | Items::Product(_), _) => {
                for other in sequence.iter() {
                    self.meter.spend(STEP)?;
                    if self.equal(item, &other)? {
                        return Ok(true);
                    }
                }
                false
            }
        })
    }

    /// Where `index` points in `sequence`. A negative one counts from the end.
    pub(super) fn place(&self, expr: &Expr, sequence: &Arc<Sequence>, index: i64) -> Result<u128> {
        let place = match index {
            0.. => Some(index as u128).filter(|&place| place < sequence.len),
            _ => sequence.len.checked_sub(index.unsigned_abs().into()),
        };
        place.ok_or_else(|| self.fault(expr, say::bad_index(index, Value::Seq(sequence.clone()))))
    }

    pub(super) fn slice(&mut self, expr: &Expr, present: [bool; 3]) -> Result<Value> {
        let sequence = self.sequence(&expr.args[0])?;
        let mut bounds = [None; 3];
        for (index, arg) in (0..3).filter(|&index| present[index]).zip(&expr.args[1..]) {
            bounds[index] = Some(i128::from(self.int(arg)?));
        }
        let (len, step) = (sequence.len.min(1 << 100) as i128, bounds[2].unwrap_or(1));
        if step == 0 {
            return Err(self.fault(expr, say::zero_step()));
        }
        let (low, high) = if step > 0 { (0, len) } else { (-1, len - 1) };
        let clamp = |bound: i128| (if bound < 0 { bound + len } else { bound }).clamp(low, high);
        let (from, to) = if step > 0 { (low, high) } else { (high, low) };
        let (start, stop) = (bounds[0].map_or(from, clamp), bounds[1].map_or(to, clamp));
        let count =
            (((stop - start) * step.signum()).max(0) as u128).div_ceil(step.unsigned_abs()) as i128;
        if let (Items::Range(first, _), 1, 1..) = (&sequence.items, step, count) {
            let first = i128::from(*first) + start;
            return Ok(Value::sequence(
                Kind::Made,
                Items::Range(first as i64, (first + count - 1) as i64),
            ));
        }
        let bytes = if count > 0 { sequence.get(start as u128).bytes() } else { 0 };
        let stored = u64::try_from(count).unwrap_or(u64::MAX);
        self.meter.check_room(part::a_sequence, stored.saturating_mul(bytes))?;
        self.meter.spend(STEP + 4 * stored)?;
        let items = (0..count).map(|i| sequence.get((start + i * step) as u128)).collect();
        Ok(Value::sequence(sequence.kind, items))
    }
}
