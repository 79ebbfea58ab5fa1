//! Proved laws at sizes up to 2^63 − 1, against closed forms written out here.

use std::cmp::Reverse;
use std::time::Duration;

use fastrand::Rng;
use sprague::{
    Budget, ErrorKind, Game, Player, Position, Prefer, Solution, SolveOptions, TableOptions,
};

use crate::compare::rounds;

const LARGEST: u64 = i64::MAX as u64;

/// A winning move: the heap's index, and the amount.
type Take = (usize, u64);

fn huge(rng: &mut Rng) -> u64 {
    match rng.u8(..4) {
        0 => LARGEST - rng.u64(..4),
        1 => (1 << rng.u32(50..63)) + rng.u64(..4) - 2,
        _ => rng.u64(1 << 50..=LARGEST),
    }
}

/// One huge heap among a few of any size, often with a twin so that some positions are lost.
fn heaps(rng: &mut Rng) -> Vec<u64> {
    let mut heaps = vec![huge(rng)];
    heaps.extend((0..rng.u8(..4)).map(|_| huge(rng) >> (rng.u32(..2) * rng.u32(..64))));
    if rng.u8(..3) == 0 {
        heaps.push(heaps[0]);
    }
    rng.shuffle(&mut heaps);
    heaps
}

fn solve(rule: &str, heaps: &[u64], prefer: Prefer) -> Solution {
    let mut options = SolveOptions::default();
    options.prefer = prefer;
    let position = Position::new(heaps.iter().copied()).unwrap();
    let found = Game::new(rule).unwrap().solve(&position, &options, &crate::unhurried());
    found.unwrap_or_else(|error| panic!("{rule} at {heaps:?}: {error}"))
}

/// `winning` must hold each heap's largest and smallest winning move.
fn check(rule: &str, heaps: &[u64], grundy: Option<u64>, winning: &[Take]) {
    let largest = winning.iter().max_by_key(|&&(at, amount)| (amount, heaps[at], Reverse(at)));
    let smallest = winning.iter().min_by_key(|&&(at, amount)| (amount, at));
    for (prefer, best) in [(Prefer::Largest, largest), (Prefer::Smallest, smallest)] {
        let found = solve(rule, heaps, prefer);
        let context = format!("{rule} at {heaps:?}, {prefer:?}");
        assert_eq!(found.basis.name(), "proved", "{context}");
        assert_eq!(
            (found.winner == Player::First, found.grundy),
            (best.is_some(), grundy),
            "{context}"
        );
        let moves = found.moves.expect(&context).into_iter();
        let moves: Vec<Take> =
            moves.map(|each| (each.heap - 1, each.take.unwrap() as u64)).collect();
        assert_eq!(moves, Vec::from_iter(best.copied()), "{context}");
        // In all these games, one stone can be taken from any heap that has a move.
        assert_eq!(
            found.stall.map(|stall| stall.take),
            best.is_none().then_some(Some(1)),
            "{context}"
        );
    }
}

/// Checks a normal-play law. `amounts` gives the takes that bring a heap to a wanted value.
fn check_law(
    rule: &str,
    heaps: &[u64],
    value: impl Fn(u64) -> u64,
    amounts: impl Fn(u64, u64) -> Vec<u64>,
) {
    let sum = heaps.iter().fold(0, |sum, &heap| sum ^ value(heap));
    let mut winning = Vec::new();
    for (at, &heap) in heaps.iter().enumerate().filter(|_| sum != 0) {
        winning.extend(amounts(heap, value(heap) ^ sum).into_iter().map(|amount| (at, amount)));
    }
    check(rule, heaps, Some(sum), &winning);

    let last = heaps.iter().copied().max().unwrap();
    let game = Game::new(rule).unwrap();
    let table = game.table(last - 5..=last, &TableOptions::default(), &crate::unhurried()).unwrap();
    assert!(table.values().eq((last - 5..=last).map(|heap| Some(value(heap)))), "{rule} at {last}");
}

fn each_case(rules: &[&str], mut test: impl FnMut(&str, &mut Rng)) {
    let rng = &mut Rng::with_seed(1);
    for rule in rules {
        (0..rounds(25)).for_each(|_| test(rule, rng));
    }
}

const NIM: [&str; 6] = [
    "take 1..n",
    "move m for m in 0..n - 1",
    "move n - t for t in 1..n",
    "state x; move [x - t] for t in 0..x if t > 0",
    "take 1; take 2..n",
    "octal 0.(3)",
];

#[test]
fn nim() {
    each_case(&NIM, |rule, rng| {
        check_law(rule, &heaps(rng), |n| n, |n, wanted| Vec::from_iter(n.checked_sub(wanted)));
    });
}

#[test]
fn misere_nim() {
    // Bouton: as in normal play, except that with no heap above 1 the outcome is reversed.
    let is_lost = |heaps: &[u64]| {
        heaps.iter().fold(0, |sum, heap| sum ^ heap)
            == u64::from(heaps.iter().all(|&heap| heap < 2))
    };
    each_case(&NIM, |rule, rng| {
        let mut heaps = if rng.bool() { heaps(rng) } else { vec![huge(rng)] };
        heaps.extend((0..rng.u8(..4)).map(|_| rng.u64(..2)));
        let (sum, mut winning) = (heaps.iter().fold(0, |sum, heap| sum ^ heap), Vec::new());
        for (at, &heap) in heaps.iter().enumerate() {
            for left in [0, 1, heap ^ sum].into_iter().filter(|&left| left < heap) {
                if is_lost(&[&heaps[..at], &[left], &heaps[at + 1..]].concat()) {
                    winning.push((at, heap - left));
                }
            }
        }
        check(&format!("{rule}; misere"), &heaps, None, &winning);
    });
}

#[test]
fn take_up_to_a_bound() {
    let rules = ["take 1..m", "move n - t for t in 1..min(n, m)", "take t for t in 1..n if t <= m"];
    each_case(&rules, |rule, rng| {
        let m = (huge(rng) >> rng.u32(..63)).max(1);
        let amounts = |n: u64, wanted: u64| {
            let amount = (i128::from(n) - i128::from(wanted)).rem_euclid(i128::from(m) + 1) as u64;
            Vec::from_iter((wanted <= m && amount <= n).then_some(amount))
        };
        check_law(&format!("let m = {m}; {rule}"), &heaps(rng), |n| n % (m + 1), amounts);
    });
}

#[test]
fn take_up_to_half() {
    fn value(n: u64) -> u64 {
        if n.is_multiple_of(2) { n / 2 } else { value(n / 2) }
    }
    // The heaps of value v are 2v, and twice any of them plus one.
    let amounts = |n: u64, wanted: u64| {
        let heaps = std::iter::successors(wanted.checked_mul(2), |heap| {
            heap.checked_mul(2)?.checked_add(1)
        });
        heaps.take_while(|&heap| heap < n).map(|heap| n - heap).filter(|&t| t <= n / 2).collect()
    };
    let rules = [
        "take 1..n/2",
        "move n - t for t in 1..n // 2",
        "move m for m in n - n/2..n - 1",
        "take t for t in 1..n if t <= n - t",
    ];
    each_case(&rules, |rule, rng| check_law(rule, &heaps(rng), value, amounts));
}

#[test]
fn take_a_divisor() {
    const PRIMES: [u64; 12] = [2, 2, 2, 2, 3, 3, 5, 7, 127, 65_537, 998_244_353, 2_147_483_647];
    let value = |n: u64| if n == 0 { 0 } else { u64::from(n.trailing_zeros()) + 1 };
    // The heaps are built from known primes, so that their divisors need no factoring.
    let amounts = |n: u64, wanted: u64| {
        let (mut divisors, mut rest) = (vec![1], n);
        for prime in PRIMES {
            while rest.is_multiple_of(prime) {
                rest /= prime;
                divisors.extend(divisors.clone().iter().map(|divisor| divisor * prime));
                divisors.sort_unstable();
                divisors.dedup();
            }
        }
        divisors.into_iter().filter(|divisor| value(n - divisor) == wanted).collect()
    };
    let product = |rng: &mut Rng| {
        (0..40).fold(1, |n: u64, _| {
            n.checked_mul(PRIMES[rng.usize(..PRIMES.len())]).filter(|&n| n <= LARGEST).unwrap_or(n)
        })
    };
    let rules = [
        "take divisors(n)",
        "move n - d for d in divisors(n)",
        "take d for d in 1..n if n % d == 0",
    ];
    each_case(&rules, |rule, rng| {
        let heaps: Vec<u64> = (0..rng.u8(1..4)).map(|_| product(rng)).collect();
        check_law(rule, &heaps, value, amounts);
    });
}

#[test]
fn the_largest_heap_is_factored() {
    // 2^63 − 1 = 7² · 73 · 127 · 337 · 92737 · 649657. Beside a heap of 2, an odd heap must become
    // twice an odd number, which takes a divisor that is 1 modulo 4.
    let found = solve("divisors", &[LARGEST, 2], Prefer::Largest);
    assert_eq!(found.moves.unwrap()[0].take, Some(i64::MAX / 7));
}

#[test]
fn rules_that_differ_from_a_law_only_far_out_are_not_proved() {
    let position = Position::new([LARGEST]).unwrap();
    for rule in [
        "take 1..n if n != 10**15",
        "take 1..n if n < 10**18",
        "take t for t in 1..n if t != 10**17",
        "move m for m in 0..n - 1 if m != 10**17",
        "take 1..3, 10**18",
        "take 1..3; move 0 if n == 10**18",
        "take 1..n / 2 - n / 10**18",
        "take 1..n / 2, 10**17",
        "take 1..n / 2 + n / 10**18",
        "take d for d in divisors(n) if d < 10**18",
        "take d for d in 1..min(n, 10**18) if n % d == 0",
        "take divisors(n), 10**18",
        "take 1..n; goal n == 10**18",
    ] {
        let budget = Budget::default()
            .with_memory_limit(1 << 18)
            .with_time_limit(Some(Duration::from_millis(50)));
        match Game::new(rule).unwrap().solve(&position, &SolveOptions::default(), &budget) {
            Ok(found) => assert_eq!(found.basis.name(), "computed", "{rule}"),
            Err(error) => assert_ne!(error.kind(), ErrorKind::Input, "{rule}: {error}"),
        }
    }
}

#[test]
fn a_window_gives_values_where_outcomes_have_a_law_of_their_own() {
    // Levine's recursion.
    let value = |mut n: u64| loop {
        let bound = |n: u64| (5 * n + 3) / 17;
        match n {
            0 => return 0,
            _ if bound(n) > bound(n - 1) => return bound(n),
            _ => n -= bound(n) + 1,
        }
    };
    let heaps = [10u64.pow(18), 12345];
    let found = solve("take 1..(5*n + 3)/17", &heaps, Prefer::Largest);
    assert_eq!(found.grundy, Some(value(heaps[0]) ^ value(heaps[1])));
}
