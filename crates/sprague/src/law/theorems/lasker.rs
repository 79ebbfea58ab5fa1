//! Lasker's Nim: take any amount, or split a heap in two. g swaps 4j + 3 with 4j + 4.
//!
//! Taking gives every value below n, but for n = 4j + 4, where it gives 4j + 4 in place of 4j + 3.
//! A split into a + b gives g(a) xor g(b) ≤ g(a) + g(b). For n = 4j + 1 the parts' residues are
//! (0, 1) or (2, 3), so the xor is even and not n. For n = 4j + 2 they are (1, 1), (3, 3) or (0, 2),
//! so it is 0 or 1 mod 4. For n = 4j + 3, the split 1 + (4j + 2) gives n, and all splits are odd, so
//! none gives n + 1. For n = 4j + 4 the xor is 0 or 1 mod 4, and never 4j + 3.

use std::sync::Arc;

use super::listing::{complete, one_heap};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Period, Pick, Proof, Shortlist, Wanted};
use crate::message::{Message, part, reason};
use crate::rule::Rule;
use crate::shape::{Breaking, Shape};
use crate::term::Names;

#[derive(Debug)]
struct Lasker;

pub(super) fn recognise(_: &Rule, shape: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    let Shape::Breaking(Breaking { leaves, unequal }) = shape else { return None };
    let any: &[(i64, i64)] = &[(1, i64::MAX)];
    let spans = leaves.each_ref().map(|spans| spans.as_slice());
    (spans == [any, any, &[(0, 0)], &[]] && unequal.is_empty()).then(|| Arc::new(Lasker) as _)
}

/// What a positive heap's value exceeds it by, for each residue mod 4.
const EXCESS: [i128; 4] = [-1, 0, 0, 1];

/// The value of a heap, and also the heap of a value.
fn swapped(number: i128) -> i128 {
    if number == 0 { 0 } else { number + EXCESS[number as usize % 4] }
}

fn split(first: i64, heap: i64) -> Vec<i64> {
    vec![1, 1, first, 1, 1, heap - first]
}

/// Adds splits of the value `target`: all, or a few that include the one with the least part.
///
/// The residue of one part's value fixes the sum of both values. Their sum and xor give the bits
/// that they share, and the bits of `target` may go to either.
fn add_splits(
    options: &mut Vec<Vec<i64>>,
    (heap, target): (i64, i128),
    all: bool,
    meter: &Meter,
) -> Result<()> {
    let (free, mut lease) = (target & !3, meter.lease(part::the_list_of_moves));
    for low in 0..4 {
        let sum = i128::from(heap) - EXCESS[low] - EXCESS[low ^ (target & 3) as usize];
        let (shared, low) = ((sum - target) >> 1, low as i128);
        if shared < 0 || 2 * shared + target != sum || shared & target != 0 {
            continue;
        }
        if low & !target != shared & 3 {
            continue;
        }
        let subsets =
            std::iter::successors(Some(0), |&bits| (bits != free).then(|| (bits - free) & free));
        for bits in subsets.take(if all { usize::MAX } else { 2 }) {
            let value = shared | bits | low;
            if 2 * swapped(value) > i128::from(heap) {
                break;
            }
            if value != 0 && value != target {
                meter.spend(50)?;
                lease.cover(options.len() * 100)?;
                options.push(split(swapped(value) as i64, heap));
            }
        }
    }
    Ok(())
}

impl Law for Lasker {
    fn kind(&self) -> &'static str {
        "periodic"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::lasker())
    }

    fn wording(&self) -> Message {
        "g(0) = 0, g(4k+1) = 4k+1, g(4k+2) = 4k+2, g(4k+3) = 4k+4, g(4k+4) = 4k+3".into()
    }

    fn period(&self) -> Option<Period> {
        Some(Period { preperiod: 1, period: 4, saltus: Some(4) })
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(swapped(state[0].into()) as u64)
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, meter: &Meter) -> Result<Option<Shortlist>> {
        let (heap, mut options) = (state[0], Vec::new());
        let Some(target) = wanted.target.map(i128::from) else {
            let least = if heap > 1 { split(1, heap) } else { one_heap(&[0]) };
            let list = complete((heap > 0).then_some(least));
            return Ok(list.filter(|_| wanted.pick == Pick::SmallestAmount));
        };
        if swapped(target) < heap.into() {
            options.push(one_heap(&[swapped(target) as i64]));
        }
        if options.is_empty() || wanted.pick != Pick::LargestAmount {
            add_splits(&mut options, (heap, target), wanted.pick == Pick::All, meter)?;
        }
        Ok(complete(options))
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let n = names.heap();
        Some(format!("{n} + 1 if {n} % 4 == 3 else {n} - 1 if {n} % 4 == 0 and {n} > 0 else {n}"))
    }

    fn guide(&self) -> Option<String> {
        let text = "def heap_with(target):
    # Values only swap places, so grundy is its own inverse.
    if target < 0:
        return LARGEST if target == grundy(LARGEST) else -1
    return max(grundy(target), -1)

def least_with(target, low):
    return heap_with(target) if heap_with(target) >= low else -1

def greatest_with(target, high):
    return heap_with(target) if heap_with(target) <= high else -1
";
        Some(text.to_owned())
    }
}
