//! `take 1, 2, k`: g(n) = n mod 3, unless 3 divides k. Then the period is k + 1, and ends in a 3.
//!
//! Taking 1 or 2 reaches the two other residues mod 3. Taking k reaches one of them as well if 3
//! does not divide k, so it adds nothing. If 3 divides k, the heap k also reaches 0, so g(k) = 3.
//! From there on, taking k is like adding 1 modulo k + 1. That never gives a heap's own value,
//! and it gives the 0 that a heap of value 3 needs.

use std::sync::Arc;

use crate::budget::Meter;
use crate::law::{Law, Period, Proof, Stated};
use crate::measure::Measure;
use crate::message::{formula, reason};
use crate::rule::Rule;
use crate::shape::Shape;

/// Below this a repeated window proves the same law at once, and its report names the table.
const LEAST_AMOUNT: i64 = 1 << 24;

pub(super) fn recognise(rule: &Rule, shape: &Shape, meter: &Meter) -> Option<Arc<dyn Law>> {
    let Shape::Subtraction(amounts) = shape else { return None };
    let &[(1, 2), (third @ LEAST_AMOUNT.., last)] = amounts.as_slice() else { return None };
    Some(Arc::new(law((third == last && third < i64::MAX).then_some(third)?, rule, meter)?))
}

fn law(third: i64, rule: &Rule, meter: &Meter) -> Option<Stated> {
    let period = if third % 3 == 0 { third + 1 } else { 3 };
    let law = Stated::new(rule, Measure::Grundy, meter, move |names| {
        let n = names.heap();
        Some(match third % 3 {
            0 => format!("3 if {n} % {period} == {third} else {n} % {period} % 3"),
            _ => format!("{n} % 3"),
        })
    });
    Some(Stated {
        kind: "periodic",
        proof: Proof::by(reason::one_two()),
        formula: match third % 3 {
            0 => formula::one_two(period, third),
            _ => "g(n) = n mod 3".into(),
        },
        period: Some(Period { preperiod: 0, period: period as u64, saltus: Some(0) }),
        // By Ferguson's pairing, as in every subtraction game.
        is_nim_like: true,
        ..law.ok()??
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::naive::{Mex, Rules};
    use crate::{Budget, Game, Position, SolveOptions};

    #[test]
    fn the_law_agrees_with_the_naive_search() {
        let meter = Meter::new(&Budget::default());
        for third in 3..40 {
            let rules = Rules::read(&format!("take 1, 2, {third}"));
            let mut mex = Mex::new(&rules);
            let law =
                law(third, &Rule::read("rule", "take 1", &[], &meter).unwrap(), &meter).unwrap();
            for heap in 0..200 {
                assert_eq!(law.value(&[heap], &meter).ok(), mex.of(&vec![heap]).flatten());
            }
        }
    }

    #[test]
    fn a_huge_third_amount_needs_no_table() {
        let (game, heap) = (Game::new("move n - 3*10**12, n - 2, n - 1").unwrap(), 10u64.pow(18));
        let found = game.solve(
            &Position::new([heap]).unwrap(),
            &SolveOptions::default(),
            &Budget::default(),
        );
        let found = found.unwrap();
        assert_eq!(
            (found.basis.name(), found.grundy),
            ("proved", Some(heap % 3_000_000_000_001 % 3))
        );
    }
}
