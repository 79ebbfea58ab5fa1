//! Rules that are very deep, very long or very costly get an answer or a refusal.

use std::time::Duration;

use fastrand::Rng;
use sprague::{Budget, ErrorKind, Game, TableOptions};

use super::{table, value};
use crate::compare::rounds;
use crate::random_rules;

fn nested(open: &str, close: &str, depth: usize) -> String {
    format!("take {}n{}", open.repeat(depth), close.repeat(depth))
}

fn joined(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(item).collect::<Vec<_>>().join(separator)
}

/// Ways to wrap `n` that keep its value, when used an even number of times.
const WRAPPINGS: [(&str, &str); 10] = [
    ("(", ")"),
    ("-", ""),
    ("abs(", ")"),
    ("", " + 0"),
    ("", " ** 1"),
    ("[", "][0]"),
    ("(0 if n < 0 else ", ")"),
    ("sum(x for x in [", "])"),
    ("", " if n > 0"),
    ("", " for x in [1]"),
];

#[test]
fn deep_nesting_is_refused_as_a_limit() {
    let others = [("(", ""), ("not ", ""), ("1 < ", ""), ("", "[0]")];
    for (open, close) in WRAPPINGS.into_iter().chain(others) {
        let error = Game::new(&nested(open, close, 10_000)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::FixedLimit, "{open}n{close}");
        assert!(error.message().contains("limit of 200"), "{error}");
    }
}

#[test]
fn the_deepest_rule_that_is_accepted_can_be_played() {
    for (open, close) in WRAPPINGS {
        let mut rules = (10..=100).rev().map(|half| nested(open, close, 2 * half));
        let deepest = rules.find(|rule| Game::new(rule).is_ok()).expect(open);
        assert_eq!(table(&deepest, 3), [0, 1, 1, 1], "{open}n{close}");
    }
}

#[test]
fn long_rules_are_not_deep() {
    const COUNT: usize = 10_000;
    let constants = joined(COUNT, "\n", |k| format!("let k{k} = k{} + 1", k - 1));
    for rule in [
        format!("take {}", joined(COUNT, ", ", |k| k.to_string())),
        joined(COUNT, "\n", |k| format!("take t for t in {k}..{k} + 1")),
        format!("let k0 = 0; {constants}; take 1..k{COUNT}"),
        format!("take t for t in 1..n if {}", joined(COUNT, " or ", |k| format!("t == {k}"))),
        format!("take t for t in 1..n if {}", joined(COUNT, " and ", |k| format!("t != {k} + 9"))),
        format!("octal 0.{}", "3".repeat(COUNT)),
    ] {
        assert_eq!(table(&rule, 5), [0, 1, 2, 3, 4, 5], "{}", &rule[..40]);
    }
}

#[test]
fn a_rule_that_multiplies_out_is_charged_for_its_memory() {
    let numbers = joined(3000, ", ", |k| format!("n - {k}"));
    let rule = format!("move {numbers} if 5 in [{numbers}]");
    let built = Game::builder(&rule).build(&Budget::default().with_memory_limit(50 << 20));
    assert_eq!(built.unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn many_joins_of_a_long_sequence_are_cheap() {
    assert_eq!(value(&format!("len((1..1000){})", " + [1]".repeat(100)), 0), Ok(1100));
}

#[test]
fn amounts_far_above_the_heap_are_not_listed() {
    for amounts in ["squares", "primes"] {
        let values = table(&format!("take {amounts}(n)"), 40);
        assert_eq!(table(&format!("take {amounts}(10**18)"), 40), values);
    }
    assert_eq!(table("take [1] * 10**18 + (3..10**18)", 40), table("take 1, 3..n", 40));
}

#[test]
fn costly_constants_stop_at_the_budget() {
    let build = |constant: &str, budget| {
        Game::builder(&format!("let c = {constant}; take 1")).build(&budget)
    };
    let small = Budget::default().with_memory_limit(1 << 20);
    assert_eq!(build("[x for x in 1..10**18]", small).unwrap_err().kind(), ErrorKind::MemoryLimit);
    let short = Budget::default().with_time_limit(Some(Duration::ZERO));
    assert_eq!(build("sum(1 for x in 1..10**18)", short).unwrap_err().kind(), ErrorKind::TimeLimit);
}

#[test]
fn garbled_rules_get_a_table_or_an_error() {
    const SLIPS: [&str; 16] = [
        "",
        "",
        "(",
        ")",
        "[",
        "]",
        ",",
        "-",
        "..",
        "*",
        "é",
        "\n",
        " n ",
        "[n]",
        "0",
        "*9223372036854775807",
    ];
    let (mut tables, mut errors) = (0, 0);
    for seed in 0..rounds(1500) {
        let rng = &mut Rng::with_seed(seed);
        let mut rule = random_rules::any(rng).rule;
        let at = rng.usize(..rule.len());
        rule.replace_range(at..at + rng.usize(..2), SLIPS[rng.usize(..SLIPS.len())]);
        let budget = Budget::default()
            .with_memory_limit(1 << 20)
            .with_time_limit(Some(Duration::from_millis(100)));
        let mut options = TableOptions::default();
        options.items = rule.contains("h...").then_some(2);
        let attempt = || Game::builder(&rule).build(&budget)?.table(0..=4, &options, &budget);
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt)).expect(&rule) {
            Ok(_) => tables += 1,
            Err(_) => errors += 1,
        }
    }
    assert!(tables > 100 && errors > 100, "{tables} tables, {errors} errors");
}
