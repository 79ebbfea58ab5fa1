//! What the functions of sequences do.

use std::cmp::Ordering;

use super::eval::{STEP, Visit};
use super::value::{Collector, Items, Sequence};
use super::{Evaluator, Expr, Function, Kind, Op, Value};
use crate::error::Result;
use crate::message::{part, say};
use crate::numbers;

impl<'a> Evaluator<'a> {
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

    pub(super) fn extreme(&mut self, call: &Expr, wanted: Ordering) -> Result<Value> {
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
        best.ok_or_else(|| self.fault(call, say::empty_sequence()))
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

    /// Joins several numbers, or the numbers of a lone sequence.
    fn fold<T: Copy>(&mut self, call: &Expr, mut so_far: T, join: fn(T, i64) -> T) -> Result<T> {
        self.each_argument(call, &mut |this, item| {
            so_far = join(so_far, this.number(call, &item)?);
            this.meter.spend(STEP).map(|()| true)
        })?;
        Ok(so_far)
    }

    fn narrowed(&self, call: &Expr, number: u64) -> Result<Value> {
        number.try_into().map(Value::Int).map_err(|_| self.fault(call, say::overflow()))
    }

    pub(super) fn gcd(&mut self, call: &Expr) -> Result<Value> {
        let divisor = self.fold(call, 0, |all, x| numbers::gcd(all, x.unsigned_abs()))?;
        self.narrowed(call, divisor)
    }

    pub(super) fn lcm(&mut self, call: &Expr) -> Result<Value> {
        let multiple = self.fold(call, 1, |all: u64, x| {
            (all / numbers::gcd(all, x.unsigned_abs()).max(1)).saturating_mul(x.unsigned_abs())
        })?;
        self.narrowed(call, multiple)
    }

    pub(super) fn xor(&mut self, call: &Expr) -> Result<Value> {
        self.fold(call, 0, |all, x| all ^ x).map(Value::Int)
    }

    pub(super) fn mex(&mut self, call: &Expr) -> Result<Value> {
        let mut numbers = Vec::new();
        self.each_argument(call, &mut |this, item| {
            // A negative number turns into a huge one, which cannot matter.
            numbers.push(this.number(call, &item)? as u64);
            this.meter.check_room(part::a_sequence, 8 * numbers.len() as u64).map(|()| true)
        })?;
        Ok(Value::Int(numbers::mex(numbers.into_iter(), &mut Vec::new()) as i64))
    }

    /// `any` for `true`, and `all` for `false`.
    pub(super) fn has_item(&mut self, call: &Expr, truth: bool) -> Result<Value> {
        let has_none = self.each(&call.args[0], &mut |_, item| Ok(item.is_true() != truth))?;
        Ok(Value::Int((has_none != truth).into()))
    }

    pub(super) fn count(&mut self, call: &Expr) -> Result<Value> {
        let (wanted, mut count) = (self.value(&call.args[1])?, 0);
        self.each(&call.args[0], &mut |this, item| {
            count += i64::from(this.equal(&item, &wanted)?);
            Ok(true)
        })?;
        Ok(Value::Int(count))
    }

    pub(super) fn gaps(&mut self, call: &Expr) -> Result<Value> {
        let (mut gaps, mut before) = (Collector::default(), 0);
        self.each(&call.args[0], &mut |this, item| {
            let item = this.number(call, &item)?;
            let gap = this.narrowed(call, item.abs_diff(std::mem::replace(&mut before, item)))?;
            gaps.push(gap, this.meter).map(|()| true)
        })?;
        Ok(Value::sequence(Kind::Made, gaps.finish()))
    }

    /// Each run of equal neighbours among `items`, with its length.
    fn runs_in(&self, items: &Value) -> Result<Vec<(Value, i64)>> {
        let mut runs: Vec<(Value, i64)> = Vec::new();
        for item in items.as_sequence().iter().flat_map(|items| items.iter()) {
            self.meter.spend(STEP)?;
            match runs.last_mut() {
                Some((last, length)) if self.equal(last, &item)? => *length += 1,
                _ => runs.push((item, 1)),
            }
        }
        Ok(runs)
    }

    pub(super) fn distinct(&mut self, call: &Expr) -> Result<Value> {
        let sorted = self.sorted(call)?;
        let items = self.runs_in(&sorted)?.into_iter().map(|(item, _)| item);
        Ok(Value::sequence(Kind::Tuple, items.collect()))
    }

    pub(super) fn runs(&mut self, call: &Expr) -> Result<Value> {
        let (items, mut pairs) = (self.collect(&call.args[0], Kind::Made)?, Collector::default());
        for (item, length) in self.runs_in(&items)? {
            let pair = [item, Value::Int(length)].into_iter().collect();
            pairs.push(Value::sequence(Kind::Tuple, pair), self.meter)?;
        }
        Value::sequence(Kind::Made, pairs.finish()).within_limits(self.meter)
    }

    pub(super) fn components(&mut self, call: &Expr) -> Result<Value> {
        let last = self.natural(call, 0)?;
        self.meter.check_room(part::a_sequence, (last as u64).saturating_mul(8))?;
        self.meter.spend(4 * last as u64)?;
        // Each vertex points to a lesser one of its component, and the least to itself.
        let mut lesser: Vec<i64> = (0..=last).collect();
        self.each(&call.args[1], &mut |this, edge| {
            let ends = edge.as_sequence().and_then(|ends| ends.as_ints());
            let Some(&[a, b]) = ends.filter(|ends| ends.iter().all(|end| (0..=last).contains(end)))
            else {
                return Err(this.fault(call, say::not_an_edge(edge, last)));
            };
            let [a, b] = [a, b].map(|mut vertex| {
                while lesser[vertex as usize] != vertex {
                    lesser[vertex as usize] = lesser[lesser[vertex as usize] as usize];
                    vertex = lesser[vertex as usize];
                }
                vertex
            });
            lesser[a.max(b) as usize] = a.min(b);
            Ok(true)
        })?;
        (0..lesser.len()).for_each(|vertex| lesser[vertex] = lesser[lesser[vertex] as usize]);
        Ok(Value::ints(Kind::Tuple, lesser))
    }

    pub(super) fn length(&mut self, call: &Expr) -> Result<i64> {
        let (items, mut count) = (&call.args[0], 0);
        if !is_streamed(items) {
            return i64::try_from(self.sequence(items)?.len)
                .map_err(|_| self.fault(call, say::overflow()));
        }
        self.each(items, &mut |_, _| {
            count += 1;
            Ok(true)
        })?;
        Ok(count)
    }

    pub(super) fn sum(&mut self, call: &Expr) -> Result<i64> {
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
        i64::try_from(total).map_err(|_| self.fault(call, say::overflow()))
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
        total.ok_or_else(|| self.fault(items, say::overflow()))
    }

    pub(super) fn product(&mut self, call: &Expr) -> Result<Value> {
        let factors = self.collect(&call.args[0], Kind::List)?;
        let mut parts = Vec::new();
        for item in factors.as_sequence().iter().flat_map(|factors| factors.iter()) {
            let cause = || self.fault(call, say::not_sequences(&factors));
            parts.push(item.as_sequence().ok_or_else(cause)?.clone());
        }
        Value::sequence(Kind::Made, Items::Product(parts)).within_limits(self.meter)
    }

    pub(super) fn put(&mut self, call: &Expr) -> Result<Value> {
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

    pub(super) fn sorted(&mut self, call: &Expr) -> Result<Value> {
        let mut collector = Collector::default();
        self.each(&call.args[0], &mut |this, item| {
            collector.push(item, this.meter).map(|()| true)
        })?;
        let mut items = collector.finish();
        match &mut items {
            Items::Ints(numbers) => numbers.sort_unstable(),
            Items::Values(values) => *values = self.merge_sorted(call, std::mem::take(values))?,
            _ => {}
        }
        Ok(Value::sequence(Kind::Tuple, items))
    }

    /// The library's sorts take no comparison that can fail.
    fn merge_sorted(&self, call: &Expr, mut values: Vec<Value>) -> Result<Vec<Value>> {
        if values.len() < 2 {
            return Ok(values);
        }
        let later = self.merge_sorted(call, values.split_off(values.len() / 2))?;
        let (mut later, mut merged) = (later.into_iter().peekable(), Vec::new());
        for value in self.merge_sorted(call, values)? {
            while let Some(next) = later.peek()
                && self.order(call, next, &value)?.is_lt()
            {
                merged.extend(later.next());
            }
            merged.push(value);
        }
        merged.extend(later);
        Ok(merged)
    }
}

/// Whether the items are worked out one at a time, so that storing them would be a waste.
fn is_streamed(items: &Expr) -> bool {
    matches!(items.op, Op::Comprehension(_) | Op::Call(Function::Primes))
}
