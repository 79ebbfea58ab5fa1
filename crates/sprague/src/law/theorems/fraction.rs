//! `take 1..n/k`: g(n) = n/k if k divides n, and otherwise g(n − ⌊n/k⌋ − 1).
//!
//! By induction the heaps n − ⌊n/k⌋..=n hold each of the values 0..=⌊n/k⌋ once. At a multiple of k
//! that window only gains a heap, which gets the new value n/k. Anywhere else it also loses the
//! heap n − ⌊n/k⌋ − 1, whose value passes to n. So the heaps of value v form a chain from kv, in
//! which m is followed by m + ⌊m/(k − 1)⌋ + 1.

use std::sync::Arc;

use super::listing::{complete, one_heap};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Pick, Proof, Shortlist, Wanted};
use crate::message::{Message, formula, reason};
use crate::rule::Rule;
use crate::shape::Shape;
use crate::term::Names;

/// The work of one jump along a chain.
const JUMP: u64 = 12;

/// Holds k.
#[derive(Debug)]
struct TakeFraction(u64);

pub(super) fn recognise(_: &Rule, shape: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    let &Shape::Fraction(k) = shape else { return None };
    Some(Arc::new(TakeFraction(k as u64)))
}

/// Steps with the same quotient are made in one jump, which matters where k is above n/k.
pub(super) fn value(mut heap: u64, k: u64, meter: &Meter) -> Result<u64> {
    if k == 2 {
        return Ok(heap >> heap.trailing_ones() >> 1);
    }
    loop {
        let (quotient, rest) = (heap / k, heap % k);
        if rest == 0 || quotient == 0 {
            return Ok(quotient);
        }
        meter.spend(JUMP)?;
        let step = quotient + 1;
        heap -= if rest <= step { step } else { rest.next_multiple_of(step) };
    }
}

/// The one option of `heap` that has the value `target`, if there is one.
pub(super) fn option_with(heap: u64, k: u64, target: u64, meter: &Meter) -> Result<Option<u64>> {
    let Some(mut link) = target.checked_mul(k).filter(|&start| start < heap) else {
        return Ok(None);
    };
    let lowest = heap - heap / k;
    while link < lowest {
        meter.spend(JUMP)?;
        let (step, room) = (link / (k - 1) + 1, (k - 1 - link % (k - 1)).min(lowest - link));
        link += if room <= step { step } else { room.next_multiple_of(step) };
    }
    Ok((link < heap).then_some(link))
}

/// The body of a sketch's `grundy`, for a k that is a number or a name.
pub(super) fn value_sketch(k: &str) -> String {
    format!(
        "    while n >= {k} and n % {k} != 0:
        # Subtract n / {k} + 1 for as long as that stays the same.
        step = n // {k} + 1
        n -= ((n % {k} - 1) // step + 1) * step
    return n // {k}
"
    )
}

impl Law for TakeFraction {
    fn kind(&self) -> &'static str {
        "recursive"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::fraction())
    }

    fn wording(&self) -> Message {
        match self.0 {
            2 => "g(2k) = k, g(2k+1) = g(k)".into(),
            k => formula::fraction("g(n)", "n", k, format!("g(n − ⌊n/{k}⌋ − 1)")),
        }
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        value(state[0] as u64, self.0, meter)
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, meter: &Meter) -> Result<Option<Shortlist>> {
        let heap = state[0] as u64;
        let option = match wanted {
            Wanted { target: Some(target), .. } => option_with(heap, self.0, target, meter)?,
            Wanted { pick: Pick::SmallestAmount, .. } => (heap >= self.0).then(|| heap - 1),
            _ => return Ok(None),
        };
        Ok(complete(option.map(|left| one_heap(&[left as i64]))))
    }

    /// A heap that has a move has every value up to 1 in its window.
    fn is_nim_like(&self) -> bool {
        true
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let (n, k) = (names.heap(), self.0);
        Some(match k {
            2 => format!("{n} / 2 if {n} % 2 == 0 else g({n} / 2)"),
            _ => format!("{n} / {k} if {n} % {k} == 0 or {n} < {k} else g({n} - {n} / {k} - 1)"),
        })
    }

    fn algorithm(&self) -> Option<String> {
        (self.0 > 2).then(|| format!("def grundy(n):\n{}", value_sketch(&self.0.to_string())))
    }

    fn guide(&self) -> Option<String> {
        let (k, below) = (self.0, self.0 - 1);
        let step = if k == 2 { "n + 1".to_owned() } else { format!("n // {below} + 1") };
        let (rise, climb) = match k {
            2 => ("n >= LARGEST - n".to_owned(), "high - n > n".to_owned()),
            _ => (format!("{step} > LARGEST - n"), format!("{step} <= high - n")),
        };
        // The same jumps as in `grundy`, the other way.
        let times = |room: &str| match k {
            ..1000 => format!("n += {step}"),
            _ => format!(
                "step = {step}\n        n += max(min({below} - n % {below}, {room} - n) // step, 1) * step"
            ),
        };
        let (up_to_low, up_to_high) = (times("low"), times("high"));
        Some(format!(
            "def least_with(target, low):
    if target < 0 or target > LARGEST // {k}:
        return -1
    n = target * {k}
    while n < low:
        if {rise}:
            return -1
        {up_to_low}
    return n

def greatest_with(target, high):
    if target < 0 or high < 0 or target > high // {k}:
        return -1
    n = target * {k}
    while {climb}:
        {up_to_high}
    return n
"
        ))
    }
}
