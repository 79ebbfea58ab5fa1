//! `take 1..n/2`.
//!
//! By induction the heaps ⌈n/2⌉..=n hold each of the values 0..=⌊n/2⌋ once. From 2k − 1 to 2k that
//! window only gains a heap, which gets the new value k. From 2k to 2k + 1 it loses the heap k,
//! whose value passes to 2k + 1.

use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Line, Proof};
use crate::rule::Rule;
use crate::shape::Shape;

#[derive(Debug)]
struct TakeHalf;

pub(super) fn recognise(_: &Rule, shape: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    (*shape == Shape::Fraction(2)).then(|| Arc::new(TakeHalf) as _)
}

impl Law for TakeHalf {
    fn kind(&self) -> &'static str {
        "recursive"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by("the theorem for taking up to a fraction of the heap")
    }

    fn formula(&self) -> String {
        "g(2k) = k, g(2k+1) = g(k)".to_owned()
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(state[0] as u64 >> state[0].trailing_ones() >> 1)
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        let mut with_value =
            (0..64).map(|doublings| ((2 * i128::from(target) + 1) << doublings) - 1);
        line.skip_to(|heap, rising| match rising {
            true => with_value.find(|&each| each >= heap),
            false => with_value.take_while(|&each| each <= heap).last(),
        })
    }

    /// The heap 2^j − 1 of value 0 can move to 3 · 2^(j−2) − 1, of value 1.
    fn is_nim_like(&self) -> bool {
        true
    }
}
