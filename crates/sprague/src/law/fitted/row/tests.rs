use std::sync::Arc;

use fastrand::Rng;

use super::prime_count::PrimeCounter;
use super::{LARGEST, digits, features, root, sequence};
use crate::budget::{MILLISECOND, Meter};
use crate::error::Result;
use crate::law::fitted::Guesses;
use crate::law::sample::{Row, Subject};
use crate::law::{Law, Line};
use crate::measure::Measure::{self, Grundy, Outcome};
use crate::rule::Rule;
use crate::shape::Shape;
use crate::values::{Cells, UNKNOWN};
use crate::{Budget, Game, PatternOptions, Status};

type Family = fn(&Row) -> Result<Guesses>;

const LEN: usize = 40_000;

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn guesses(family: Family, table: &[u64], measure: Measure, meter: &Meter) -> Guesses {
    let rule = &Rule::read("rule", "take 1", &[], meter).unwrap();
    let subject = Subject { rule, shape: &Shape::Other, measure, meter };
    family(&Row { subject, cells: &Cells::U64(table.to_vec()), len: table.len() / 5 }).unwrap()
}

/// The guess that gives the whole table. It must not skip what a scan finds, nor overflow.
fn recovered(family: Family, table: &[u64], measure: Measure, rng: &mut Rng) -> Arc<dyn Law> {
    let meter = &meter();
    let value = |law: &dyn Law, heap: u64| law.value(&[heap as i64], meter).unwrap();
    let law = guesses(family, table, measure, meter)
        .into_iter()
        .find(|law| (0..).zip(table).all(|(heap, &cell)| value(&**law, heap) == cell))
        .unwrap_or_else(|| panic!("no law for {:?}", &table[..100]));
    for _ in 0..60 {
        let [heap, other] = [0; 2].map(|_| rng.usize(..table.len()) >> rng.u32(..14));
        let (target, step) = (table[other], rng.choice([-3, -1, 1, 2]).unwrap());
        let mut heaps =
            (0..).map_while(|k| table.get(usize::try_from(heap as i64 + k * step).ok()?));
        if let Some(first) = heaps.position(|&cell| cell == target) {
            assert!(skip(&*law, heap as u64, step, target) <= first as u64, "{}", law.formula());
        }
    }
    for heap in LARGEST - 4..=LARGEST {
        assert_eq!(skip(&*law, heap, -1, value(&*law, heap)), 0, "{}", law.formula());
    }
    law
}

fn skip(law: &dyn Law, heap: u64, step: i64, target: u64) -> u64 {
    let (words, step) = (&[1, 1, heap as i64], &[0, 0, step]);
    law.skip(&Line { words, step, last: LARGEST, missed: 0 }, target)
}

/// From above and from below, one skip lands on the value of a huge heap.
fn assert_inverts(law: &dyn Law, rng: &mut Rng) {
    let value = |heap: u64| law.value(&[heap as i64], &meter()).unwrap();
    for _ in 0..20 {
        let heap = rng.u64(1 << 40..LARGEST / 2);
        let target = if law.measure() == Grundy { value(heap) } else { 0 };
        for (from, step) in [(2 * heap, -1), (heap >> 30, 1)] {
            let found = from.wrapping_add_signed(step * skip(law, from, step, target) as i64);
            assert_eq!(value(found), target, "{}", law.formula());
        }
    }
}

fn table_by(mut cell: impl FnMut(usize, &[u64]) -> u64) -> Vec<u64> {
    (0..LEN).fold(Vec::new(), |mut table, heap| {
        table.push(cell(heap, &table));
        table
    })
}

/// The values of `take 1..most(n)`, where the bound rises by at most one.
fn window_table(most: impl Fn(usize) -> usize) -> Vec<u64> {
    table_by(
        |n, g| if n == 0 || most(n) > most(n - 1) { most(n) as u64 } else { g[n - most(n) - 1] },
    )
}

#[test]
fn random_recursions_are_recovered() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..40 {
        let base = rng.usize(2..=10);
        let cases: Vec<_> =
            (0..base).map(|r| (if r == 0 { 2 } else { rng.u8(..5) }, rng.u64(1..4))).collect();
        let table = table_by(|n, g| match cases[n % base] {
            _ if n < 4 => n as u64 * 3 % 4,
            (0, c) => c,
            (1, c) => (n / base) as u64 + c,
            (2, c) => g[n / base] + c,
            (3, c) => g[n / base] ^ c,
            _ => g[n / base],
        });
        recovered(digits::fit, &table, Grundy, rng);
    }
    let rudin_shapiro = table_by(|n, _| u64::from((n & n >> 1).count_ones() % 2));
    recovered(digits::fit, &rudin_shapiro, Outcome, rng);
}

#[test]
fn windows_are_recovered_and_inverted() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..30 {
        let base = rng.usize(2..=10);
        let (factor, offset) = (rng.usize(1..base), rng.usize(..base));
        let table = window_table(|n| (factor * n + offset) / base);
        assert_inverts(&*recovered(digits::fit, &table, Grundy, rng), rng);
    }
    let law = recovered(root::fit, &window_table(usize::isqrt), Grundy, rng);
    assert_inverts(&*law, rng);
}

fn primes_of(mut n: usize) -> Vec<usize> {
    let mut primes = Vec::new();
    for divisor in 2..=n.isqrt() {
        while n.is_multiple_of(divisor) {
            primes.push(divisor);
            n /= divisor;
        }
    }
    primes.extend((n > 1).then_some(n));
    primes
}

#[test]
fn random_laws_of_features_are_recovered() {
    let rng = &mut Rng::with_seed(3);
    let features: [fn(usize) -> usize; 6] = [
        |n| n.count_ones() as usize,
        |n| primes_of(n).iter().filter(|&&prime| prime == 2).count(),
        |n| primes_of(n).len(),
        |n| primes_of(n).iter().filter(|&&prime| prime > 2).count(),
        |n| n.to_string().bytes().map(|digit| usize::from(digit - b'0')).sum(),
        |n| (1..).take_while(|k| k * (k + 1) / 2 <= n).count(),
    ];
    for levels in features.map(|feature| table_by(|n, _| feature(n) as u64)) {
        for shape in 0..4 {
            let (m, stray) = (rng.u64(2..5), rng.usize(1..20));
            let table = table_by(|n, _| match shape {
                _ if n == stray => 7,
                0 => levels[n] + m % 3,
                1 => levels[n] % m,
                2 if n % 3 == 1 => m,
                _ => levels[n],
            });
            recovered(features::fit, &table, Grundy, rng);
        }
    }
    let lengths = table_by(|n, _| n.checked_ilog2().map_or(0, |bits| bits + 1).into());
    assert_inverts(&*recovered(features::fit, &lengths, Grundy, rng), rng);
}

#[test]
fn random_sequences_are_recovered_and_inverted() {
    let rng = &mut Rng::with_seed(4);
    for round in 0..45 {
        let (k, c) = (rng.usize(2..7), rng.usize(..3));
        let mut terms: Vec<usize> = if round % 3 == 2 { (1..=k).collect() } else { vec![k] };
        while let Some(&last) = terms.last().filter(|&&last| last < LEN) {
            terms.push(match round % 3 {
                0 => last * [2, 2 + k % 2][terms.len() % 2] + c,
                1 => last * (k + 1) / k + c,
                _ => last + terms[terms.len() - k],
            });
        }
        let sparse = table_by(|n, _| (!terms.contains(&n)).into());
        let runs = table_by(|n, _| terms.partition_point(|&term| term <= n) as u64 % 2);
        for table in [sparse, runs] {
            assert_inverts(&*recovered(sequence::fit, &table, Outcome, rng), rng);
        }
    }
}

#[test]
fn noise_gets_no_law_and_little_work() {
    let rng = &mut Rng::with_seed(5);
    for (measure, values, rarity) in
        [(Grundy, 4, 1), (Grundy, 90, 1), (Outcome, 2, 1), (Outcome, 2, 20)]
    {
        let table = table_by(|_, _| if rng.u8(..rarity) == 0 { rng.u64(..values) } else { 1 });
        let meter = &meter();
        for family in [digits::fit, root::fit, features::fit, sequence::fit] {
            assert!(guesses(family, &table, measure, meter).is_empty());
        }
        assert!(meter.spent() < 20 * MILLISECOND, "{}", meter.spent());
    }
}

#[test]
fn primes_are_counted() {
    let (counter, meter) = (PrimeCounter::default(), &meter());
    // OEIS A006880.
    let counts = [0, 4, 25, 168, 1229, 9592, 78_498, 664_579, 5_761_455, 50_847_534];
    for (power, count) in (0..).zip(counts) {
        assert_eq!(counter.up_to(10u64.pow(power), meter), Ok(Some(count)));
    }
    assert_eq!(counter.up_to(UNKNOWN, meter), Ok(None));
}

fn formula(rule: &str, up_to: u64) -> Option<String> {
    let options = PatternOptions { up_to: Some(up_to), ..PatternOptions::default() };
    let budget = Budget::default().without(crate::Method::Prover);
    let pattern = Game::new(rule).unwrap().pattern(&options, &budget).unwrap();
    pattern.formula.filter(|_| pattern.status == Status::Checked)
}

#[test]
fn laws_of_real_rules_hold_a_hundred_times_further() {
    #[rustfmt::skip]
    let cases = [
        ("take 1..2*n/3", 400, "g(3k) = 2k, g(3k+1) = g(k), g(3k+2) = 2k+1"),
        ("take 1..(n+1)/2", 400, "g(2k) = g(k-1), g(2k+1) = k+1"),
        ("take 1..isqrt(n)", 400, "g(n) = g(n - isqrt(n) - 1)"),
        ("take 1; move [n/2] * 999 if n > 0 and n % 2 == 0", 800, "g(2k+1) = 0"),
        ("take t for t in 1..n if gcd(t, n) == 1", 170, "prime_index(least_prime_factor(n))"),
        ("move n/d for d in divisors(n) if len(factors(d)) == 1", 400, "xor_of_exponents(n)"),
        ("move [n/d] * d for d in divisors(n) if d > 1", 1000, "odd_prime_factor_count(n)"),
        ("take d for d in divisors(n) if 1 < d < n", 3000, "2k+1 is lost"),
        ("move n/2, n/3 if n > 0", 4000, "a(i) = 6a(i-3)"),
    ];
    for (rule, up_to, expected) in cases {
        let short = formula(rule, up_to);
        assert!(short.as_ref().is_some_and(|text| text.contains(expected)), "{rule}: {short:?}");
        assert_eq!(formula(rule, 100 * up_to), short, "{rule}");
    }
}

/// The ratio of these terms tends to 1.3803, and the first dozen also fit a step of 11/8.
#[test]
fn a_short_sequence_is_not_taken_for_a_fraction() {
    let lost = [0, 1, 2, 3, 4, 6, 8, 11, 15, 21, 29, 40, 55, 76, 105, 145, 200];
    let table: Vec<u64> = (0..255).map(|heap| (!lost.contains(&heap)).into()).collect();
    let laws = guesses(sequence::fit, &table, Outcome, &meter());
    assert!(!laws.is_empty());
    assert!(laws.iter().all(|law| law.formula().ends_with("a(i) = a(i-1) + a(i-4)")));
}
