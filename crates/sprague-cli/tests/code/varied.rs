//! Programs whose cases give the rule's constants.

use crate::problem::{LARGEST, Problem};

#[test]
fn a_range_of_amounts_has_a_law_for_any_ends() {
    for (size, most) in [(60, 12), (LARGEST, 1000), (LARGEST, LARGEST)] {
        let problem = Problem::new("let L = 1; let R = 2; take L..R", size);
        problem.vary("L", 0, most, None).vary("R", 0, most, None).check_moves("rust");
    }
    let misere = Problem::new("let L = 1; let R = 2; take L..R; misere", 25);
    misere.vary("L", 1, 5, None).vary("R", 1, 30, None).check_moves("python");
    Problem::new("let m = 1; let j = 2*m; take 1..j", LARGEST)
        .vary("m", 1, 1 << 40, None)
        .check_moves("python");
}

#[test]
fn a_fraction_has_a_law_for_any_divisor() {
    for size in [200, LARGEST] {
        Problem::new("let k = 2; take 1..n/k", size).vary("k", 1, 40, None).check_moves("rust");
    }
}

#[test]
fn a_finite_set_finds_its_own_period() {
    let set = |rule, size| Problem::new(rule, size).vary("S", 0, 14, Some(4));
    set("let S = [1]; take S", LARGEST).check_moves("cpp");
    set("let S = [1]; take S; misere", 20).check_moves("python");
    for rule in ["let k = 3; take 1, 2, k", "let k = 3; take 2, k, k + 3"] {
        Problem::new(rule, LARGEST).vary("k", 0, 60, None).check_moves("python");
    }
}

#[test]
fn other_rules_get_a_table_for_each_case() {
    let rules = [
        "let k = 2; take 1; move [n/2] * k if n > 0 and n % 2 == 0",
        "let k = 2; take powers(k, n)",
        "let k = 2; move t for t in 0..n-1 if t % k == 1",
        "let k = 2; state n, last = 0; move (n - t, t) for t in 1..k if t != last",
        "let k = 2; take 1..k; goal n == k",
    ];
    for rule in rules {
        let source = Problem::new(rule, 40).vary("k", 1, 5, None).check_moves("python");
        assert!(source.contains("computed"), "{source}");
    }
}
