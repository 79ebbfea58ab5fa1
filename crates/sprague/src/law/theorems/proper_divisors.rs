//! Taking a proper divisor, and moving to one.
//!
//! Let n have a trailing zeros. Taking a divisor with b < a of them leaves b, and taking a proper
//! one with a of them leaves more than a. So the value is a.
//!
//! The proper divisors of a product of c primes are products of 0, 1, …, c − 1 primes, so moving to
//! one is Nim on that count. If 1 may not be left, it is Nim on the count less one.

use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Proof};
use crate::message::{Message, formula, reason};
use crate::numbers::{factoring_work, factorize};
use crate::rule::Rule;
use crate::shape::{DivisorMoves, Shape};
use crate::term::Names;

#[derive(Debug)]
struct TakeProper;

#[derive(Debug)]
struct LeaveProper {
    allows_one: bool,
}

pub(super) fn recognise(_: &Rule, shape: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    let &Shape::Divisors(DivisorMoves { takes, allows_one, allows_whole: false }) = shape else {
        return None;
    };
    match takes {
        true => allows_one.then(|| Arc::new(TakeProper) as _),
        false => Some(Arc::new(LeaveProper { allows_one })),
    }
}

impl Law for TakeProper {
    fn kind(&self) -> &'static str {
        "formula"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::proper_divisors())
    }

    fn wording(&self) -> Message {
        formula::proper_divisors()
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(if state[0] == 0 { 0 } else { state[0].trailing_zeros().into() })
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        Some(format!("0 if {0} == 0 else trailing_zeros({0})", names.heap()))
    }
}

impl Law for LeaveProper {
    fn kind(&self) -> &'static str {
        "formula"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::to_a_divisor())
    }

    fn wording(&self) -> Message {
        let count = formula::prime_factors();
        if self.allows_one { count } else { formula::less_one(count) }
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        if state[0] < 2 {
            return Ok(0);
        }
        meter.spend(factoring_work(state[0]))?;
        let count: u32 = factorize(state[0]).iter().map(|(_, times)| times).sum();
        Ok(u64::from(count) - u64::from(!self.allows_one))
    }

    /// No heap of value 0 has a move.
    fn is_nim_like(&self) -> bool {
        true
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let less = if self.allows_one { "" } else { " - 1" };
        Some(format!("0 if {0} < 2 else sum(exponents({0})){less}", names.heap()))
    }
}
