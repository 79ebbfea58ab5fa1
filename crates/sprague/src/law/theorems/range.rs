//! Nim, and `take L..R`: g(n) = ⌊(n mod (L + R)) / L⌋.
//!
//! Cut each period into blocks of L heaps, and let n have the residue r. Its options in the same
//! period run from max(r − R, 0), which is in the first block, to r − L, in the block before r's.
//! Those in the period before have residues from r + L on, in later blocks. So the mex is the
//! number of r's block. Without a bound R there is only the first period.

use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Line, Period, Proof};
use crate::message::{Message, reason};
use crate::rule::Rule;
use crate::shape::Shape;
use crate::term::Names;

#[derive(Debug)]
struct TakeRange {
    least: u64,
    modulus: u64,
}

pub(super) fn recognise(_: &Rule, shape: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    let Shape::Subtraction(amounts) = shape else { return None };
    let &[(least, most)] = amounts.as_slice() else { return None };
    Some(Arc::new(TakeRange { least: least as u64, modulus: least as u64 + most as u64 }))
}

impl TakeRange {
    fn is_unbounded(&self) -> bool {
        self.modulus - self.least == i64::MAX as u64
    }
}

impl Law for TakeRange {
    fn kind(&self) -> &'static str {
        "periodic"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(match (self.least, self.is_unbounded()) {
            (1, true) => reason::bouton(),
            (1, false) => reason::bachet(),
            _ => reason::range(),
        })
    }

    fn wording(&self) -> Message {
        match (self.least, self.is_unbounded()) {
            (1, true) => "g(n) = n".to_owned(),
            (1, false) => format!("g(n) = n mod {}", self.modulus),
            (least, true) => format!("g(n) = ⌊n / {least}⌋"),
            (least, false) => format!("g(n) = ⌊(n mod {}) / {least}⌋", self.modulus),
        }
        .into()
    }

    fn period(&self) -> Option<Period> {
        let (period, saltus) =
            if self.is_unbounded() { (self.least, 1) } else { (self.modulus, 0) };
        Some(Period { preperiod: 0, period, saltus: Some(saltus) })
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        let residue = state[0] as u64 % self.modulus;
        Ok(if self.least == 1 { residue } else { residue / self.least })
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        line.skip_to(|heap, rising| {
            let first = target.checked_mul(self.least).filter(|&first| first < self.modulus)?;
            let last = first.saturating_add(self.least - 1).min(self.modulus - 1);
            let [first, last, modulus, residue] =
                [first, last, self.modulus, heap as u64 % self.modulus].map(i128::from);
            let period_start = heap - residue;
            Some(match rising {
                true if residue > last => period_start + modulus + first,
                false if residue < first => period_start - modulus + last,
                _ => period_start + residue.clamp(first, last),
            })
        })
    }

    /// From a later period's first block, taking R leads to the second block.
    fn is_nim_like(&self) -> bool {
        true
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let wraps = self.modulus <= i64::MAX as u64;
        let residue = if wraps { format!(" % {}", self.modulus) } else { String::new() };
        let block = if self.least > 1 { format!(" / {}", self.least) } else { String::new() };
        Some(format!("{}{residue}{block}", names.heap()))
    }

    fn guide(&self) -> Option<String> {
        let Self { least, modulus } = *self;
        let (most, top) = (i64::MAX, (modulus - 1).min(i64::MAX as u64) / least);
        let first = if least == 1 { "target".to_owned() } else { format!("target * {least}") };
        let refusal = format!("if target < 0 or target > {top}:\n        return -1");
        let last = |end: u64| match least {
            1 => "target".to_owned(),
            _ => format!("{first} + min({}, {end} - {first})", least - 1),
        };
        Some(if modulus > most as u64 {
            let last = last(most as u64);
            format!(
                "def least_with(target, low):
    {refusal}
    return max(low, {first}) if low <= {last} else -1

def greatest_with(target, high):
    {refusal}
    return min(high, {last}) if high >= {first} else -1
"
            )
        } else {
            let last = last(modulus - 1);
            format!(
                "def least_with(target, low):
    {refusal}
    if grundy(low) == target:
        return low
    gap = floor_mod({first} - low % {modulus}, {modulus})
    return low + gap if gap <= {most} - low else -1

def greatest_with(target, high):
    {refusal}
    if grundy(high) == target:
        return high
    last = {last}
    return max(high - floor_mod(high % {modulus} - last, {modulus}), -1)
"
            )
        })
    }
}
