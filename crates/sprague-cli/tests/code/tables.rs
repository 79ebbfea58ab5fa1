//! Programs that compute their values.

use crate::problem::{LANGUAGES, Problem};

const CUT_PAPER: &str = "state w, h; move [(x, h), (w - x, h)] for x in 1..w-1
    move [(w, y), (w, h - y)] for y in 1..h-1; goal w == 1 and h == 1";

#[test]
fn one_field() {
    let rules = [
        "squares",
        "grundy",
        "octal 0.007",
        "take primes(n), fibonacci(n / 3)",
        "take digits(n), factors(n), popcount(n)",
        "move n / d for d in divisors(n) if d > 1; take 3 if n > 0 if 100 % n == 0 or false",
        "take t for t in 1..9 if any(t * x > n for x in 2..3) or not is_prime(n - t - 5)",
        "move ([n / 2, n / 3] if n % 4 else [x for x in 1..n/20]) if n > 2",
        "take (n - 30) % 7 + 1, max(d * d for d in digits(n, 3)), (5 ^ n >> 2) & 6, 2 ** (n % 3)",
        "take squares(n); goal n == 7",
    ];
    for rule in rules {
        Problem::new(rule, 70).check_moves("python");
    }
    Problem::new("take squares(n); misere", 70).heaps(1).check_moves("python");
}

#[test]
fn every_language_has_the_functions_of_laws() {
    let rule = "let twist(x) = xor(x, 5) % 7
        take twist(n), mex(digits(n, 3)), count(digits(n), 1), bit_length(n), trailing_zeros(n + 8)
        take totient(n) / 2, nim_product(n, 9) % 11, iroot(n, 3), xor(distinct(digits(n * n)))
        take over_phi(n), triangular_root(n), len(zeckendorf(n)), sum(exponents(n)), sum(gaps(digits(n)))
        take k + 10 for (x, k) in runs(digits(n, 2)) if x
        take components(6, [(n % 7, 3), (n % 5, 6)])[6] + 20
        move [s[0], s[1] + s[2]] if n < 9 for s in partitions(n) if len(s) > 2";
    Problem::new(rule, 90).check_moves_in(&LANGUAGES);
}

#[test]
fn few_states_below_huge_heaps() {
    let rule = "move n / 2, n / 3, n / 7 if n > 0; move n / 5 if n % 11 == 3";
    Problem::new(rule, 1 << 40).heaps(2).check_moves("cpp");
}

#[test]
fn several_fields_and_memory() {
    let rules = [
        "wythoff",
        "euclid",
        "fibonacci",
        CUT_PAPER,
        "state a, b; move (a - x, b - y) for (x, y) in [(1, 2), (2, -1), (0, 3)]",
    ];
    for rule in rules {
        Problem::new(rule, 12).check_moves("python");
    }
}

#[test]
fn tuples() {
    for rule in ["chomp", "moore", "staircase"] {
        Problem::new(rule, 3).check_moves("python");
    }
}

#[test]
fn every_language_holds_a_table_and_a_search() {
    Problem::new(CUT_PAPER, 12).check_winner_in(&LANGUAGES);
    Problem::new("chomp", 3).check_moves_in(&LANGUAGES);
}
