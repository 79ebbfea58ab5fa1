//! What the functions do.

use std::cmp::Ordering;
use std::iter::successors;

use super::eval::{STEP, Visit};
use super::value::{Collector, Items, Sequence};
use super::{Evaluator, Expr, Function, Kind, Op, Value};
use crate::error::Result;
use crate::numbers::{self, FIBONACCI, Primes};

impl<'a> Evaluator<'a> {
    pub(super) fn call(&mut self, call: &Expr, function: Function) -> Result<Value> {
        let first = &call.args[0];
        match function {
            Function::Min => self.extreme(call, Ordering::Less),
            Function::Max => self.extreme(call, Ordering::Greater),
            Function::Gcd | Function::Lcm => self.common_factor(call, function).map(Value::Int),
            Function::Len => self.length(call).map(Value::Int),
            Function::Sum => self.sum(call).map(Value::Int),
            Function::Any => {
                Ok(Value::Int((!self.each(first, &mut |_, item| Ok(!item.is_true()))?).into()))
            }
            Function::All => {
                Ok(Value::Int(self.each(first, &mut |_, item| Ok(item.is_true()))?.into()))
            }
            Function::Primes => self.collect(call, Kind::Made),
            Function::Product => self.product(call),
            Function::Put => self.put(call),
            Function::Sorted => self.sorted(call),
            Function::Tuple => self.collect(first, Kind::Tuple),
            _ => {
                let first = self.int(first)?;
                let second = call.args.get(1).map(|second| self.int(second)).transpose()?;
                self.call_on_numbers(call, function, first, second)
            }
        }
    }

    fn call_on_numbers(
        &mut self,
        call: &Expr,
        function: Function,
        n: i64,
        second: Option<i64>,
    ) -> Result<Value> {
        let list = |numbers: &mut dyn Iterator<Item = i64>| Value::ints(Kind::Made, numbers);
        self.meter.spend(STEP)?;
        Ok(match (function, second) {
            (Function::Abs, _) => {
                Value::Int(n.checked_abs().ok_or_else(|| self.fault(call, "overflow"))?)
            }
            (Function::Popcount, _) => Value::Int(n.unsigned_abs().count_ones().into()),
            (Function::IsPrime, _) => Value::Int(self.primes.contains(n).into()),
            (Function::Squares, _) => Value::sequence(Kind::Made, Items::Squares(n.max(0).isqrt())),
            (Function::Fibonacci, _) => {
                list(&mut FIBONACCI.iter().copied().take_while(|&each| each <= n))
            }
            _ if n < 0 => return Err(self.fault(call, format!("the negative argument {n}"))),
            (Function::Isqrt, _) => Value::Int(n.isqrt()),
            (Function::Powers, Some(bound)) => {
                let next = |&power: &i64| power.checked_mul(n).filter(|_| n > 1);
                list(&mut successors(Some(1), next).take_while(|&power| power <= bound))
            }
            (Function::Digits, Some(base @ ..2)) => {
                return Err(self.fault(call, format!("the base {base}")));
            }
            (Function::Digits, base) => {
                let base = base.unwrap_or(10);
                let rests = successors(Some(n), |rest| Some(rest / base).filter(|&rest| rest > 0));
                list(&mut rests.map(|rest| rest % base))
            }
            _ => {
                self.meter.spend(numbers::factoring_work(n))?;
                match function {
                    Function::Factors => {
                        list(&mut numbers::factorize(n).into_iter().map(|(prime, _)| prime))
                    }
                    _ => list(&mut numbers::divisors(n).into_iter()),
                }
            }
        })
    }

    pub(super) fn each_prime(&mut self, bound: i64, visit: Visit<'_, 'a, Value>) -> Result<bool> {
        let mut prime = 1;
        for index in 0.. {
            if index >= self.primes.list().len() && self.primes.end() < Primes::LARGEST_SIEVE {
                self.primes.extend_to(self.primes.end(), self.meter)?;
            }
            prime = match self.primes.list().get(index) {
                Some(&sieved) => sieved,
                None => (prime + 1..).find(|&n| numbers::is_prime(n)).unwrap_or(i64::MAX),
            };
            self.meter.spend(if prime < Primes::LARGEST_SIEVE { STEP } else { 30 * STEP })?;
            if prime > bound || !visit(self, Value::Int(prime))? {
                break;
            }
        }
        Ok(prime > bound)
    }

    /// Visits several arguments, or the items of a lone one.
    fn each_argument(&mut self, call: &Expr, visit: Visit<'_, 'a, Value>) -> Result<()> {
        if let [sequence] = &call.args[..] {
            return self.each(sequence, visit).map(drop);
        }
        call.args.iter().try_for_each(|arg| {
            let item = self.value(arg)?;
            visit(self, item).map(drop)
        })
    }

    fn extreme(&mut self, call: &Expr, wanted: Ordering) -> Result<Value> {
        let mut best: Option<Value> = None;
        let mut offer = |this: &mut Self, item: Value| {
            match &best {
                Some(best) if this.order(call, &item, best)? != wanted => {}
                _ => best = Some(item),
            }
            Ok(true)
        };
        match &call.args[..] {
            [a, b] if a.is_number() && b.is_number() => {
                let (a, b) = (self.int(a)?, self.int(b)?);
                return Ok(Value::Int(if a.cmp(&b) == wanted { a } else { b }));
            }
            [items] if !is_streamed(items) => {
                let sequence = self.sequence(items)?;
                self.each_candidate(&sequence, &mut offer)?;
            }
            _ => self.each_argument(call, &mut offer)?,
        }
        best.ok_or_else(|| self.fault(call, "an empty sequence"))
    }

    /// Visits enough items to include the least and the greatest.
    fn each_candidate(&mut self, sequence: &Sequence, visit: Visit<'_, 'a, Value>) -> Result<()> {
        match &sequence.items {
            Items::Range(..) | Items::Squares(_) if sequence.len > 0 => [0, sequence.len - 1]
                .into_iter()
                .try_for_each(|end| visit(self, sequence.get(end)).map(drop)),
            Items::Repeat(part, _) => self.each_candidate(part, visit),
            Items::Join(a, b) => {
                [a, b].into_iter().try_for_each(|part| self.each_candidate(part, visit))
            }
            _ => sequence.iter().try_for_each(|item| {
                self.meter.spend(STEP / 4)?;
                visit(self, item).map(drop)
            }),
        }
    }

    fn common_factor(&mut self, call: &Expr, function: Function) -> Result<i64> {
        let mut result = u64::from(function == Function::Lcm);
        self.each_argument(call, &mut |this, item| {
            let number = this.number(call, &item)?.unsigned_abs();
            result = match (function, numbers::gcd(result, number)) {
                (Function::Gcd, divisor) => divisor,
                (_, divisor) => (result / divisor.max(1)).saturating_mul(number),
            };
            this.meter.spend(STEP).map(|()| true)
        })?;
        i64::try_from(result).map_err(|_| self.fault(call, "overflow"))
    }

    fn length(&mut self, call: &Expr) -> Result<i64> {
        let (items, mut count) = (&call.args[0], 0);
        if !is_streamed(items) {
            return i64::try_from(self.sequence(items)?.len)
                .map_err(|_| self.fault(call, "overflow"));
        }
        self.each(items, &mut |_, _| {
            count += 1;
            Ok(true)
        })?;
        Ok(count)
    }

    fn sum(&mut self, call: &Expr) -> Result<i64> {
        let (items, mut total) = (&call.args[0], 0i128);
        if is_streamed(items) {
            self.each(items, &mut |this, item| {
                total += i128::from(this.number(items, &item)?);
                Ok(true)
            })?;
        } else {
            let sequence = self.sequence(items)?;
            total = self.total(items, &sequence)?;
        }
        i64::try_from(total).map_err(|_| self.fault(call, "overflow"))
    }

    fn total(&self, items: &Expr, sequence: &Sequence) -> Result<i128> {
        let len = sequence.len as i128;
        let total = match &sequence.items {
            Items::Range(first, last) => {
                len.checked_mul(i128::from(*first) + i128::from(*last)).map(|twice| twice / 2)
            }
            Items::Squares(_) => Some(len * (len + 1) * (2 * len + 1) / 6),
            Items::Repeat(part, times) => self.total(items, part)?.checked_mul((*times).into()),
            Items::Join(a, b) => self.total(items, a)?.checked_add(self.total(items, b)?),
            _ => Some(
                sequence
                    .iter()
                    .map(|item| self.number(items, &item).map(i128::from))
                    .sum::<Result<_>>()?,
            ),
        };
        self.meter.spend(STEP + sequence.as_ints().map_or(0, |numbers| numbers.len() as u64))?;
        total.ok_or_else(|| self.fault(items, "overflow"))
    }

    fn product(&mut self, call: &Expr) -> Result<Value> {
        let factors = self.collect(&call.args[0], Kind::List)?;
        let mut parts = Vec::new();
        for item in factors.as_sequence().iter().flat_map(|factors| factors.iter()) {
            let cause = || {
                self.fault(call, format!("expected a sequence of sequences but found {factors}"))
            };
            parts.push(item.as_sequence().ok_or_else(cause)?.clone());
        }
        Value::sequence(Kind::Made, Items::Product(parts)).within_limits(self.meter)
    }

    fn put(&mut self, call: &Expr) -> Result<Value> {
        let sequence = self.sequence(&call.args[0])?;
        let (index, item) = (self.int(&call.args[1])?, self.value(&call.args[2])?);
        let place = self.place(call, &sequence, index)?;
        if let (Some(numbers), Some(number)) = (sequence.as_ints(), item.as_int()) {
            self.meter.spend(STEP + numbers.len() as u64)?;
            let mut numbers = super::value::Ints::from_slice(numbers);
            numbers[place as usize] = number;
            return Ok(Value::sequence(Kind::Tuple, Items::Ints(numbers)));
        }
        let mut collector = Collector::default();
        for at in 0..sequence.len {
            self.meter.spend(STEP)?;
            collector
                .push(if at == place { item.clone() } else { sequence.get(at) }, self.meter)?;
        }
        Value::sequence(Kind::Tuple, collector.finish()).within_limits(self.meter)
    }

    fn sorted(&mut self, call: &Expr) -> Result<Value> {
        let mut collector = Collector::default();
        self.each(&call.args[0], &mut |this, item| {
            collector.push(item, this.meter).map(|()| true)
        })?;
        let mut items = collector.finish();
        match &mut items {
            Items::Ints(numbers) => numbers.sort_unstable(),
            // Insertion by binary search, because a comparison here can fail.
            Items::Values(values) => {
                for next in 1..values.len() {
                    let (mut low, mut high) = (0, next);
                    while low < high {
                        let middle = (low + high) / 2;
                        match self.order(call, &values[next], &values[middle])? {
                            Ordering::Less => high = middle,
                            _ => low = middle + 1,
                        }
                    }
                    self.meter.spend((next - low) as u64)?;
                    values[low..=next].rotate_right(1);
                }
            }
            _ => {}
        }
        Ok(Value::sequence(Kind::Tuple, items))
    }
}

/// Whether the items are worked out one at a time, so that storing them would be a waste.
fn is_streamed(items: &Expr) -> bool {
    matches!(items.op, Op::Comprehension(_) | Op::Call(Function::Primes))
}
