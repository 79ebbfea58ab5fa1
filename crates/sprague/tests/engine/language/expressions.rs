//! What expressions mean.

use fastrand::Rng;

use super::value;
use crate::compare::rounds;
use crate::naive::evaluate;
use crate::random_rules::expressions::number;

/// Checks each expression with `n` as a variable of value 7, and as that constant.
fn assert_values(cases: &[(&str, i64)]) {
    for &(expression, expected) in cases {
        assert_eq!(value(expression, 7), Ok(expected), "{expression}");
        let rule = format!("let n = 7; let v = {expression}; state x, y = v; move (0, 0) if x < 0");
        assert_eq!(
            super::solve(&rule, &[0]).unwrap().heaps[0].state.fields()[1],
            expected,
            "{rule}"
        );
    }
}

fn assert_true(conditions: &[&str]) {
    assert_values(&conditions.iter().map(|&condition| (condition, 1)).collect::<Vec<_>>());
}

/// Valid Python, with the values that Python gives at n = 7.
const AS_IN_PYTHON: [(&str, i64); 24] = [
    ("1 + 2 * n", 15),
    ("n - 3 - 2", 2),
    ("100 // n // 2", 7),
    ("-n ** 2", -49),
    ("2 ** 3 ** 2", 512),
    ("2 ** --n * 3", 384),
    ("1 << n - 5", 4),
    ("n & 3 << 1", 6),
    ("n ^ 5 & 3", 6),
    ("8 | n ^ 9", 14),
    ("n & 3 == 3", 1),
    ("~n + 1", -7),
    ("not n == 8", 1),
    ("not 0 and n", 7),
    ("n or 0 and 0", 7),
    ("0 or n - 7 or 5 or 6", 5),
    ("n and 3 and 0 and 4", 0),
    ("-n // 2", -4),
    ("-n % 3", 2),
    ("n % -3", -2),
    ("-n >> 1", -4),
    ("9 > n > 1 == 1", 1),
    ("(9 > n) > 1", 0),
    ("(1 if n < 0 else 2 if n < 9 else 3)", 2),
];

#[test]
fn operators_follow_python() {
    assert_values(&AS_IN_PYTHON);
    for (expression, expected) in AS_IN_PYTHON {
        assert_eq!(evaluate(expression, 7), Some(expected), "the oracle at {expression}");
    }
}

#[test]
fn the_differences_from_python() {
    assert_values(&[
        ("-n / 2", -4),
        ("len(1..n)", 7),
        ("len(n..1)", 0),
        ("len(1..n | 8)", 15),
        ("n in 1..n / 2", 0),
        ("n > 0 && 5 || 6", 5),
        ("!n", 0),
        ("(n > 1) + (n > 2) * 2", 3),
        ("n ^ 2", 5),
        ("1_000_000 + 1e6 + 2.5e1", 2_000_025),
    ]);
}

#[test]
fn numbers_reach_both_ends_of_64_bits() {
    assert_values(&[
        ("9223372036854775800 + n", i64::MAX),
        ("(5 - n) ** 63", i64::MIN),
        ("6 - n << 63", i64::MIN),
        ("(6 - n << 63) % -1", 0),
        ("(6 - n) ** 1e18", 1),
        ("n - 7 << 1000", 0),
        ("-n >> 1000", -1),
    ]);
}

#[test]
fn evaluation_stops_early() {
    assert_values(&[
        ("n or 1 / 0", 7),
        ("n < 0 and 1 / 0", 0),
        ("9 < n < 1 / 0", 0),
        ("(n if n else 1 / 0)", 7),
        ("any(6 / (2 - x) for x in 1..n)", 1),
    ]);
}

#[test]
fn sequences() {
    assert_true(&[
        "len((n,)) == 1 and len(()) == 0 and (n) == 7",
        "(1, n)[1] == (1, n)[-1] == 7",
        "(1, 2, n)[1:] == (2, 7) and (1, 2, n)[:-1] == (1, 2) and [1, n][5:] == []",
        "[1, 2, n][::-1] == [7, 2, 1] and (1..n)[1::3] == [2, 5]",
        "[1] + [n] == [1, 7] and 2 * (n,) == (7, 7) and [n] * -1 == []",
        "[d for d in 1..n - 1 if 6 % d == 0] == [1, 2, 3, 6]",
        "[a * b for a in 1..2 for b in a..3 if a + b < n - 2] == [1, 2, 3, 4]",
        "[a - b for (a, b) in [(n, 1), (n, 2)]] == [6, 5]",
        "[n for n in 1..n][-1] == n",
        "(1, n) in [(1, 7)] and n not in (1, 2)",
        "(1, n) < (2, 0) and (1,) < (1, n) and (n,) != [n]",
        "not [] and ([] or [n]) == [7]",
    ]);
}

#[test]
fn long_sequences_are_not_stored() {
    assert_values(&[
        ("len([n] * 10**9)", 1_000_000_000),
        ("sum([n, 1] * 10**17 + [3])", 800_000_000_000_000_003),
        ("(n..10**18)[-2]", 999_999_999_999_999_999),
        ("max((n..10**18)[5:-1])", 999_999_999_999_999_999),
        ("10**18 in squares(n * 10**18)", 1),
        ("1000000007 in primes(n * 10**18)", 1),
        ("product([1..10**9, n..10**9])[10**9][1]", 13),
    ]);
}

#[test]
fn functions() {
    assert_true(&[
        "min(n, 3, 5) == 3 and max(n, 3) == 7 and min([n, 9]) == 7 and max(x for x in 1..n) == 7",
        "abs(-n) == 7 and gcd(2 * n, -21) == 7 and gcd(0, 0) == 0 and lcm(n, 4, 6) == 84",
        "isqrt(n * n - 1) == 6 and isqrt(9223372036854775807) == 3037000499 and popcount(n) == 3",
        "[x for x in -n..n if is_prime(x)] == primes(n) == [2, 3, 5, 7]",
        "sum(1..n) == 28 and sum([]) == 0 and all([]) and not any([]) and not all(0..n)",
        "divisors(n + 5) == [1, 2, 3, 4, 6, 12] and divisors(n - 7) == []",
        "factors(n * 12) == [2, 3, 7] and factors(1) == []",
        "squares(n + 2) == [1, 4, 9] and fibonacci(n + 1) == [1, 2, 3, 5, 8]",
        "primes(-n) == squares(0) == fibonacci(0) == powers(2, 0) == []",
        "powers(2, n + 1) == [1, 2, 4, 8] and powers(1, n) == [1]",
        "len(powers(2, 9223372036854775807)) == 63",
        "digits(n * 20) == [0, 4, 1] and digits(n - 1, 2) == [0, 1, 1] and digits(0) == [0]",
        "product([0..1, [n, 8]]) == [(0, 7), (0, 8), (1, 7), (1, 8)]",
        "put((1, 2), -1, n) == (1, 7) and sorted([n, 1]) == (1, 7) and tuple(6..n) == (6, 7)",
        "sorted([(n, 1), (2, 9), (n, 0)]) == ((2, 9), (7, 0), (7, 1))",
    ]);
}

#[test]
fn random_expressions_agree_with_the_oracle() {
    let mut judged = 0;
    for seed in 0..rounds(3000) {
        let rng = &mut Rng::with_seed(seed);
        let (expression, n) = (number(rng, &["n"], 1 + seed as u32 % 4), rng.u64(..40));
        if let Some(expected) = evaluate(&expression, n as i64) {
            assert_eq!(value(&expression, n), Ok(expected), "{expression} at n = {n}");
            judged += 1;
        }
    }
    assert!(4 * judged > 3 * rounds(3000), "only {judged} expressions were judged");
}

#[test]
fn a_filtered_list_within_a_number_is_not_read_as_heaps() {
    for (rule, same) in [
        ("move n - t - len([x for x in (1, 2) if x < t]) for t in 1..3", "take 1, 3, 5"),
        ("move n - [x for x in (2, 5) if x >= t][0] - 1 for t in 1..4", "take 3, 6"),
        ("move n - t - count([x for x in (1, 2) if x < t], 0) for t in 1..3", "take 1..3"),
    ] {
        assert_eq!(super::table(rule, 40), super::table(same, 40), "{rule}");
    }
}
