//! The states at which a law is tested.

use fastrand::Rng;

use super::bounds::numbers_in;
use crate::numbers::{FIBONACCI, is_prime};
use crate::rule::{Expr, Op, Rule};

pub(super) fn constants_in(part: &Expr) -> Vec<i64> {
    let mut constants = Vec::new();
    part.walk(&mut |node| match &node.op {
        Op::Int(number) => constants.push(*number),
        Op::Const(value) => constants.extend(numbers_in(value)),
        _ => {}
    });
    constants
}

fn field_count(rule: &Rule, longest: usize, rng: &mut Rng) -> usize {
    rule.given().unwrap_or_else(|| rng.usize(1..=longest))
}

/// Given fields such as a table up to `last` holds, with one of them large.
pub(super) fn small_state(rule: &Rule, last: i64, rng: &mut Rng) -> Vec<i64> {
    let count = field_count(rule, 5, rng);
    // A table of longer tuples has smaller items.
    let last = if rule.given().is_none() && count > 2 { last.min(4) } else { last };
    let mut fields: Vec<i64> = (0..count).map(|_| rng.i64(0..=last) >> rng.u32(..4)).collect();
    fields[rng.usize(..count)] = rng.i64(last / 4..=last);
    fields
}

/// Given fields of which one is `size`. The others are small, close to it, or of any size below.
pub(super) fn state_around(rule: &Rule, size: i64, rng: &mut Rng) -> Vec<i64> {
    let count = field_count(rule, 10, rng);
    let other = |_| match rng.u8(..6) {
        0 => rng.i64(0..8),
        1 | 2 => size.saturating_add(rng.i64(-3..=3)).max(0),
        3 => size / rng.i64(2..=4),
        4 => rng.i64(0..=size),
        _ => rng.i64(0..=size) >> rng.u32(..63),
    };
    let mut fields: Vec<i64> = (0..count).map(other).collect();
    fields[rng.usize(..count)] = size;
    // Many games on tuples keep their items in order.
    if rule.given().is_none() && rng.u8(..3) == 0 {
        fields.sort_unstable();
        if rng.bool() {
            fields.reverse();
        }
    }
    fields
}

/// A size up to about `most`, of any order of magnitude above `least`. Half are of the special
/// forms at which laws of digits and factors differ from their neighbours.
pub(super) fn random_size(least: i64, most: i64, rng: &mut Rng) -> i64 {
    let bits = rng.u32(least.max(1).ilog2()..=most.max(least).max(1).ilog2());
    let size = rng.i64(1 << bits..=i64::MAX >> (62 - bits)).min(most);
    let prime_below = |n: i64| (2..=n).rev().find(|&n| is_prime(n)).unwrap_or(1);
    let power = |base: i64| base.pow(size.max(1).ilog(base));
    let special = match rng.u8(..20) {
        0 | 1 => power(2),
        2 => power(rng.i64(3..=10)),
        3 | 4 => {
            let zeros = rng.u32(..=bits);
            size >> zeros << zeros
        }
        5 => size.isqrt().pow(2),
        6 => size.isqrt() * (size.isqrt() + 1) / 2,
        7 => FIBONACCI[FIBONACCI.partition_point(|&each| each <= size).max(1) - 1],
        8 => {
            let times = [1, 1, 2, 4, 3, 6][rng.usize(..6)];
            prime_below(size / times) * times
        }
        9 => {
            let grown = |n: &i64| {
                n.checked_mul([2, 2, 3, 3, 5, 7, 11][rng.usize(..7)]).filter(|&n| n <= size)
            };
            std::iter::successors(Some(1), grown).last().unwrap_or(1)
        }
        _ => return size,
    };
    special.saturating_add([0, 0, 0, -1, 1, -2, 2][rng.usize(..7)]).clamp(0, most)
}

/// Where a large constant may matter besides at itself.
pub(super) fn sizes_from(constant: i64, other: i64) -> impl Iterator<Item = i64> {
    let multiples = [2, 3, 4].map(|times| constant.checked_mul(times));
    let shares = [constant / 2, constant / 3, constant.isqrt(), (constant - other).abs()].map(Some);
    let pairs = [constant.checked_add(other), constant.checked_mul(other)];
    multiples.into_iter().chain(shares).chain(pairs).flatten()
}
