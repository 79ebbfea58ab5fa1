//! What the functions of numbers do.

use std::iter::successors;

use super::eval::{STEP, Visit};
use super::function::made;
use super::value::{Collector, Items};
use super::{Evaluator, Expr, Kind, Value};
use crate::automata::Listed;
use crate::error::Result;
use crate::message::{Message, part, say};
use crate::numbers::{self, FIBONACCI, Primes};

impl<'a> Evaluator<'a> {
    /// The argument at `index`, which must not be negative.
    pub(super) fn natural(&mut self, call: &Expr, index: usize) -> Result<i64> {
        self.meter.spend(STEP)?;
        match self.int(&call.args[index])? {
            number @ ..0 => Err(self.fault(call, say::negative_argument(number))),
            number => Ok(number),
        }
    }

    fn argument(&mut self, call: &Expr) -> Result<i64> {
        self.meter.spend(STEP)?;
        self.int(&call.args[0])
    }

    /// `function` may give the cause of a fault.
    pub(super) fn on_number(
        &mut self,
        call: &Expr,
        function: fn(i64) -> Result<i64, Message>,
    ) -> Result<Value> {
        function(self.argument(call)?).map(Value::Int).map_err(|cause| self.fault(call, cause))
    }

    pub(super) fn on_natural(&mut self, call: &Expr, function: fn(i64) -> Value) -> Result<Value> {
        self.natural(call, 0).map(function)
    }

    pub(super) fn by_factors(&mut self, call: &Expr, function: fn(i64) -> Value) -> Result<Value> {
        let number = self.natural(call, 0)?;
        self.meter.spend(numbers::factoring_work(number))?;
        Ok(function(number))
    }

    pub(super) fn is_prime(&mut self, call: &Expr) -> Result<Value> {
        self.argument(call).map(|number| Value::Int(self.primes.contains(number).into()))
    }

    pub(super) fn squares(&mut self, call: &Expr) -> Result<Value> {
        Ok(Value::sequence(Kind::Made, Items::Squares(self.argument(call)?.max(0).isqrt())))
    }

    pub(super) fn fibonacci(&mut self, call: &Expr) -> Result<Value> {
        let bound = self.argument(call)?;
        Ok(made(FIBONACCI.iter().copied().take_while(|&each| each <= bound)))
    }

    pub(super) fn powers(&mut self, call: &Expr) -> Result<Value> {
        let (base, bound) = (self.natural(call, 0)?, self.int(&call.args[1])?);
        let next = |&power: &i64| power.checked_mul(base).filter(|_| base > 1);
        Ok(made(successors(Some(1), next).take_while(|&power| power <= bound)))
    }

    pub(super) fn digits(&mut self, call: &Expr) -> Result<Value> {
        let number = self.natural(call, 0)?;
        let base = call.args.get(1).map_or(Ok(10), |base| self.int(base))?;
        if base < 2 {
            return Err(self.fault(call, say::bad_base(base)));
        }
        let rests = successors(Some(number), |rest| Some(rest / base).filter(|&rest| rest > 0));
        Ok(made(rests.map(|rest| rest % base)))
    }

    /// `accepts`, where no track of the automaton is `open`, or `completion`, where one is.
    pub(super) fn by_automaton(&mut self, call: &Expr, open: usize) -> Result<Value> {
        let (list, numbers) = (self.sequence(&call.args[0])?, self.sequence(&call.args[1])?);
        let numbers = numbers.as_ints().filter(|numbers| numbers.iter().all(|&x| x >= 0));
        let both = list.as_ints().and_then(Listed::of).zip(numbers);
        let (automaton, numbers) = both
            .filter(|(automaton, numbers)| automaton.tracks == numbers.len() + open)
            .ok_or_else(|| self.fault(call, say::no_automaton()))?;
        match automaton.completion(numbers, self.meter)? {
            least if open == 0 => Ok(Value::Int(least.is_some().into())),
            least => i64::try_from(least.unwrap_or(-1))
                .map(Value::Int)
                .map_err(|_| self.fault(call, say::overflow())),
        }
    }

    pub(super) fn iroot(&mut self, call: &Expr) -> Result<Value> {
        match (self.natural(call, 0)?, self.int(&call.args[1])?) {
            (_, degree @ ..1) => Err(self.fault(call, say::bad_degree(degree))),
            (number, degree) => Ok(Value::Int(numbers::iroot(number, degree))),
        }
    }

    pub(super) fn nim_product(&mut self, call: &Expr) -> Result<Value> {
        let (a, b) = (self.natural(call, 0)?, self.natural(call, 1)?);
        self.meter.spend(u64::from((a | b).max(1).ilog2()).pow(2))?;
        let product = i64::try_from(numbers::nim_product(a as u64, b as u64));
        product.map(Value::Int).map_err(|_| self.fault(call, say::overflow()))
    }

    pub(super) fn partitions(&mut self, call: &Expr) -> Result<Value> {
        let sum = self.natural(call, 0)?;
        let bytes = numbers::partition_count(sum.into()).saturating_mul(200);
        self.meter.check_room(part::a_sequence, bytes.try_into().unwrap_or(u64::MAX))?;
        let (mut all, mut parts) = (Collector::default(), vec![1; sum as usize]);
        loop {
            self.meter.spend(3 * STEP + parts.len() as u64)?;
            all.push(Value::ints(Kind::Tuple, parts.iter().copied()), self.meter)?;
            // The next one raises the last part but one, and repeats it as often as the rest allows.
            let (Some(last), Some(before)) = (parts.pop(), parts.pop()) else { break };
            let (part, mut rest) = (before + 1, before + last);
            while rest >= 2 * part {
                parts.push(part);
                rest -= part;
            }
            parts.push(rest);
        }
        Ok(Value::sequence(Kind::Made, all.finish()))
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
}
