//! The functions that laws are written in, and those that a rule defines.

use sprague::{ErrorKind, Game, PatternOptions, Status};

use super::{table, value};
use crate::naive::evaluate;
use crate::unhurried;

#[test]
fn functions_agree_with_their_definitions() {
    let weigh = |sequence: &str| {
        format!("sum((i + 1) * (i + 2) * {sequence}[i] for i in 0..len({sequence}) - 1)")
    };
    for expression in [
        "xor(n, 5, -n / 3)".to_owned(),
        "xor(divisors(n)) + 100 * mex(digits(n * n, 3)) + 1000 * mex(n, 0, -1, 1)".to_owned(),
        "count(digits(n * 77), 3) + 10 * count([(1, n % 3), (1, 2)], (1, 2))".to_owned(),
        weigh("distinct(digits(n ** 3))"),
        "len(distinct((x % 3, x % 2) for x in 1..n))".to_owned(),
        "sum(x * k ** 2 for (x, k) in runs(digits(n * 91, 3)))".to_owned(),
        "bit_length(n - 9) + 100 * trailing_zeros(2 * n - 21) + 1000 * trailing_zeros(n + 1)"
            .to_owned(),
        "totient(n * n) + 10**4 * iroot(n * n, n % 4 + 1)".to_owned(),
        "over_phi(n ** 3) + 10**6 * triangular_root(n * n)".to_owned(),
        weigh("exponents(n * (n + 2))"),
        weigh("zeckendorf(7 * n)"),
        weigh("gaps(digits(n ** 3))"),
        "nim_product(n % 19, n * 7 % 17)".to_owned(),
        weigh("components(9, [(n * x % 10, x * x % 7) for x in 1..5])"),
        weigh("[sum(x * x for x in s) for s in partitions(n % 11)]"),
    ] {
        for n in 0..40 {
            assert_eq!(
                value(&expression, n).ok(),
                Some(evaluate(&expression, n as i64).unwrap()),
                "{expression} at {n}"
            );
        }
    }
}

#[test]
fn functions_work_up_to_the_largest_numbers() {
    for (expression, expected) in [
        ("iroot(n, 1) - n + iroot(n, 2)", 3_037_000_499),
        ("iroot(n, 62) + iroot(n, 63) + iroot(n, n)", 4),
        ("bit_length(n) + bit_length(-n - 1) + trailing_zeros(-n - 1)", 190),
        ("nim_product(2**32, 2**32)", 3 << 31),
        ("nim_product(2**32, 2**31 - 1)", i64::MAX - (1 << 32) + 1),
        ("totient(2**62)", 1 << 61),
        ("over_phi(n)", 5_700_357_409_661_599_242),
        ("triangular_root(n)", u32::MAX.into()),
        ("sum(zeckendorf(n)) - n + max(exponents(n))", 2),
    ] {
        assert_eq!(value(expression, i64::MAX as u64), Ok(expected), "{expression}");
    }
    for faulty in [
        "trailing_zeros(n - 7)",
        "totient(-n)",
        "iroot(n, 0)",
        "nim_product(2**32, 2**31 + n)",
        "components(3, [(1, n)])[0]",
        "xor(n)",
    ] {
        assert_eq!(value(faulty, 7).unwrap_err().kind(), ErrorKind::Input, "{faulty}");
    }
    assert_eq!(value("len(partitions(n))", 1000).unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn long_tables_use_them_too() {
    let by_hand = table("move n - t for t in [n & -n] if n > 0; take 1 + popcount(n)", 100_000);
    let rule = "take 1 << trailing_zeros(n) if n > 0; take 1 + count(digits(n, 2), 1)";
    assert_eq!(table(rule, 100_000), by_hand);
    let splits = table("move [p for p in s] for s in partitions(n) if len(s) > 1", 12);
    // A heap of 4 has the options 3+1, 2+2, 2+1+1 and 1+1+1+1, worth 2, 0, 1 and 0.
    assert_eq!(splits[..5], [0, 0, 1, 2, 3]);
}

#[test]
fn a_name_of_a_function_is_still_free() {
    assert_eq!(
        table("let xor = 2; let count = 1; take count, xor(xor, count)", 9),
        table("take 1, 3", 9)
    );
}

#[test]
fn a_defined_function_is_as_its_body() {
    for (rule, plain) in [
        ("let half(x) = x / 2; take 1..half(n)", "take 1..n/2"),
        ("let k = 3; let left(t) = n - k * t; move left(1), left(2)", "take 3, 6"),
        // A parameter hides a field, and the caller's variables stay out of the body.
        (
            "let t = 1; let f(n) = n + t; let g() = f(n) - n; take f(t) + g() for t in 2..3",
            "take 4, 5",
        ),
        ("let abs(x) = x + 1; take abs(1)", "take 2"),
        ("take abs(1); let abs(x) = x + 1", "take 1"),
        (
            "let sums(s) = [x + y for x in s for y in s]; take sums([a * b for a in 1..n % 3 for b in a..2])",
            "take a * b + c * d for a in 1..n % 3 for b in a..2 for c in 1..n % 3 for d in c..2",
        ),
    ] {
        assert_eq!(table(rule, 60), table(plain, 60), "{rule}");
    }
    let game = Game::new("let half(x) = x / 2; take 1..half(n)").unwrap();
    assert_eq!(
        game.pattern(&PatternOptions::default(), &unhurried()).unwrap().status,
        Status::Proved
    );
}

#[test]
fn a_bad_definition_is_refused() {
    let doubling: String =
        (1..40).map(|k| format!("let f{k}(x) = f{0}(x) + f{0}(x); ", k - 1)).collect();
    let chain: String = (1..400).map(|k| format!("let f{k}(x) = f{}(x); ", k - 1)).collect();
    for (rule, cause) in [
        ("let f(x) = f(x - 1); take 1", "may not call itself"),
        ("let f(x) = g(x); let g(x) = x; take 1", "unknown function `g`"),
        ("take f(1); let f(x) = x", "defined below"),
        ("let f(x) = y; take 1", "unknown name `y`"),
        ("let f(x, x) = x; take 1", "named twice"),
        ("let f(x) = x; let f(y) = y; take 1", "already in use"),
        ("let f(x) = x; take f(1, 2)", "cannot take 2 arguments"),
        ("let f(x) = n; let k = f(1); take k", "has no value here"),
        (&format!("let f0(x) = x; {doubling}take f39(n)"), "larger than the limit"),
        (&format!("let f0(x) = x; {chain}take f399(n)"), "deeper than the limit"),
    ] {
        let error = Game::builder(rule).build(&unhurried()).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
