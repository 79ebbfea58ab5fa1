//! Nim, and `take 1..m`.
//!
//! The options of n are the m heaps below it. By induction they have every residue mod m + 1 but
//! that of n, or for n ≤ m every value below n. So g(n) = n mod (m + 1). Nim has no bound m.

use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Line, Proof};
use crate::report::Period;
use crate::rule::Rule;
use crate::shape::Shape;

#[derive(Debug)]
struct TakeUpTo {
    modulus: u64,
}

pub(super) fn recognise(_: &Rule, shape: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    let Shape::Subtraction(amounts) = shape else { return None };
    let &[(1, most)] = amounts.as_slice() else { return None };
    Some(Arc::new(TakeUpTo { modulus: most as u64 + 1 }))
}

impl TakeUpTo {
    fn is_nim(&self) -> bool {
        self.modulus > i64::MAX as u64
    }
}

impl Law for TakeUpTo {
    fn kind(&self) -> &'static str {
        "periodic"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(if self.is_nim() {
            "Bouton's theorem for Nim"
        } else {
            "Bachet's theorem for taking 1..m"
        })
    }

    fn formula(&self) -> String {
        if self.is_nim() { "g(n) = n".to_owned() } else { format!("g(n) = n mod {}", self.modulus) }
    }

    fn period(&self) -> Option<Period> {
        let (period, saltus) = if self.is_nim() { (1, 1) } else { (self.modulus, 0) };
        Some(Period { preperiod: 0, period, saltus: Some(saltus) })
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(state[0] as u64 % self.modulus)
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        line.skip_to(|heap, rising| {
            let (residue, modulus) = (heap as u64 % self.modulus, self.modulus);
            let gap = |from: u64, to: u64| {
                i128::from(if to >= from { to - from } else { modulus - (from - to) })
            };
            (target < modulus).then(|| {
                if rising { heap + gap(residue, target) } else { heap - gap(target, residue) }
            })
        })
    }

    fn is_nim_like(&self) -> bool {
        true
    }
}
