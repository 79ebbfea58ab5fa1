use std::cmp::Reverse;

use fastrand::Rng;

use super::*;
use crate::{Budget, ErrorKind};

fn grundy(heap: i64) -> u64 {
    if heap == 0 { 0 } else { u64::from(heap.trailing_zeros()) + 1 }
}

fn divisors_by_trial(n: i64) -> Vec<i64> {
    (1..=n.isqrt()).filter(|d| n % d == 0).flat_map(|d| [d, n / d]).collect()
}

/// Compares every level with a trial of all the moves that `divisors` lists.
fn check(heaps: &[i64], nim_sums: impl Iterator<Item = u64>, divisors: impl Fn(i64) -> Vec<i64>) {
    let meter = Meter::new(&Budget::default().with_time_limit(None));
    let mut moves = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        moves.extend(divisors(heap).into_iter().map(|take| (take, heap, Reverse(index))));
    }
    for nim_sum in nim_sums {
        let wins = moves.iter().filter(|(take, n, _)| grundy(n - take) == grundy(*n) ^ nim_sum);
        let expected = wins.max().map(|&(take, _, Reverse(index))| (index, take));
        for level in Level::available() {
            let found = largest_take_with(level, heaps, nim_sum, &meter).unwrap();
            assert_eq!(found, expected, "{heaps:?}, nim-sum {nim_sum}, {level:?}");
        }
    }
}

#[test]
fn small_positions_agree_with_trial() {
    let mut rng = Rng::with_seed(1);
    check(&[], 0..2, divisors_by_trial);
    for _ in 0..300 {
        let top = 1 << rng.u32(1..16);
        let heaps: Vec<_> = (0..rng.usize(1..12)).map(|_| rng.i64(0..top)).collect();
        check(&heaps, 0..8, divisors_by_trial);
    }
}

#[test]
fn odd_heaps_around_32_bits_agree_with_trial() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let (top, twos) = (1 << rng.u32(20..35), rng.u32(0..2));
        let heaps: Vec<_> = (0..rng.usize(1..6)).map(|_| (rng.i64(0..top) | 1) << twos).collect();
        check(&heaps, 2..10, divisors_by_trial);
    }
    for heap in [65_521 * 65_521, 65_519 * 65_519, 65_519 * 65_521, (1 << 32) - 5, (1 << 32) - 1] {
        check(&[heap], 0..34, divisors_by_trial);
    }
}

#[test]
fn huge_heaps_agree_with_their_lists_of_divisors() {
    let mut rng = Rng::with_seed(3);
    for heap in [i64::MAX, 1 << 62, (1 << 62) + 1, 3_037_000_493 * 3_037_000_493, 3i64.pow(39)] {
        check(&[heap, 0, heap], (0..130).chain([u64::MAX]), crate::numbers::divisors);
    }
    for _ in 0..40 {
        let heaps: Vec<_> = (0..3).map(|_| (rng.i64(0..) >> rng.u32(0..20)) | 1).collect();
        check(&heaps, 0..64, crate::numbers::divisors);
    }
}

#[test]
fn every_lane_of_every_level_finds_its_prime() {
    let primes: Vec<u32> =
        (3..1 << 16).filter(|&n| divisors_by_trial(n.into()).len() == 2).collect();
    for level in Level::available() {
        let scanner = scan::Scanner::new(level, primes.clone());
        for &prime in &primes {
            assert_eq!(scanner.least_divisor(prime * 65_537, 0, prime), Some(prime));
            assert_eq!(scanner.least_divisor(prime * prime, prime, u32::MAX), Some(prime));
            assert_eq!(scanner.least_divisor(prime * prime, 0, prime - 1), None);
        }
        assert_eq!(scanner.least_divisor(u32::MAX - 4, 0, u32::MAX), None);
    }
}

#[test]
fn a_repeated_heap_is_factored_once_and_cancelling_stops_the_work() {
    let heaps = vec![3_037_000_493 * 3_037_000_453; 100_000];
    let budget = Budget::default();
    let meter = Meter::new(&budget);
    assert_eq!(largest_winning_take(&heaps, 3, &meter), Ok(None));
    assert!(meter.spent() < 100 * heaps.len() as u64);
    budget.cancel();
    assert_eq!(largest_winning_take(&heaps, 3, &meter).unwrap_err().kind(), ErrorKind::Cancelled);
}
