//! `stress` finds the usual mistakes at their smallest position, and nothing in right solutions.

use serde_json::{Value, json};

use crate::compiled::Program;
use crate::naive::{Naive, smallest};
use crate::solutions::{self, WINNER_FORMAT, on_heaps, program, summing};
use crate::support::{numbers, report, stress, words};

fn sorted_position(report: &Value) -> Vec<u64> {
    let mut sizes: Vec<u64> = serde_json::from_value(report["position"].clone()).unwrap();
    sizes.sort_unstable();
    sizes
}

/// Checks that `stress` reports the first position where `solution` differs from `answer`.
#[track_caller]
fn assert_minimal(
    (game, flags): (&str, &str),
    solution: &Program,
    mut answer: impl FnMut(&[u64]) -> String,
) -> Vec<u64> {
    let minimal = smallest(12, |sizes| {
        let input = sizes.iter().fold(sizes.len().to_string(), |all, n| format!("{all} {n}"));
        words(&solution.run(&input)) != words(&answer(sizes))
    });
    for seed in 1..=3 {
        let report = report("wrong", game, &format!("{flags} --seed {seed}"), &[solution.path()]);
        assert_eq!(sorted_position(&report), minimal, "{report}");
        let [input, expected, got] =
            ["input", "expected", "got"].map(|key| report[key].as_str().unwrap());
        assert_eq!(json!(numbers(input)[1..]), report["position"]);
        assert_eq!(words(expected), words(&answer(&numbers(input)[1..])));
        assert_eq!(words(got), words(&solution.run(input)));
    }
    minimal
}

#[test]
fn winner_that_only_tries_powers_of_two() {
    let (mut naive, solution) = (Naive::divisors(), solutions::winner_by_powers_of_two());
    let flags = format!("--size 1..1e9 {WINNER_FORMAT}");
    assert_eq!(assert_minimal(("divisors", &flags), &solution, |a| naive.best_move(a)), [3]);
}

#[test]
fn misere_nim_with_the_parity_backwards() {
    let mut naive = Naive::nim().misere();
    let solution = solutions::misere_nim_with_the_parity_backwards();
    assert_eq!(assert_minimal(("nim", "--misere"), &solution, |a| naive.winner(a, 1)), [1]);
}

#[test]
fn kayles_taken_as_periodic_from_zero() {
    let (mut naive, solution) = (Naive::kayles(), solutions::kayles_periodic_from_zero());
    let problem = ("kayles", "--size 1..1e9");
    assert_eq!(assert_minimal(problem, &solution, |a| naive.winner(a, 1)), [3, 6]);
}

#[test]
fn a_mistake_that_needs_three_heaps() {
    let solution = on_heaps("say(a.size() != 2 || a[0] != a[1]);");
    let mut naive = Naive::nim();
    assert_eq!(assert_minimal(("nim", ""), &solution, |a| naive.winner(a, 1)), [1, 2, 3]);
}

#[test]
fn overflow_at_two_to_the_31() {
    let signed = on_heaps("int x = 0; for (auto n : a) x ^= n; say(x > 0);");
    let found = report("wrong", "nim", "--size 1..1e18", &[signed.path()]);
    assert_eq!(found["position"], json!([1u64 << 31]));

    let unsigned = summing("unsigned(n)");
    let found = report("wrong", "nim", "--size 1..1e18", &[unsigned.path()]);
    assert_eq!(found["position"], json!([1u64 << 32]));
}

#[test]
fn overflow_that_shows_only_at_some_sizes() {
    let fails = |&n: &i64| (n % 3 == 0) != (n as i32 % 3 == 0);
    let minimal = (1 << 31..).find(fails).unwrap();
    let found = report("wrong", "take 1, 2", "--size 1..1e18", &[summing("int(n) % 3").path()]);
    assert_eq!(found["position"], json!([minimal]));
}

#[test]
fn a_crash_is_shrunk_too() {
    let solution = summing("n < 1000 ? n : (abort(), 0)");
    let found = report("crash", "nim", "--size 1..1e9", &[solution.path()]);
    assert_eq!(found["position"], json!([1000]));
}

#[test]
fn nothing_is_found_in_the_right_winner() {
    let flags = format!("--heaps 1..1000 --size 1..1e9 {WINNER_FORMAT}");
    let report = report("ok", "divisors", &flags, &[solutions::right_winner().path()]);
    assert!((450..=500).contains(&report["runs"].as_u64().unwrap()), "{report}");
}

#[test]
fn tiny_bounds_are_tried_in_full() {
    let text = stress("nim", "--heaps 1..2 --size 1..3", &[summing("n").path()]).text();
    assert!(text.starts_with("No difference in") && text.contains("Every position"), "{text}");
}

#[test]
fn a_varied_constant_is_shrunk_with_the_heap() {
    let solution = program("for (auto t = next(); t--; next()) say(next() % 3);");
    let flags = "--cases 1..100 --case {heaps}~{k} --heaps 1..1 --size 0..1e9 --vary k=3..1000";
    let found = report("wrong", "let k = 3; take 1, 2, k", flags, &[solution.path()]);
    assert_eq!((&found["input"], &found["set"]), (&json!("1\n3 3\n"), &json!({"k": 3})));
}

#[test]
fn state_left_over_from_an_earlier_case_is_found() {
    let solution = program(
        "long long x = 0;
         for (auto t = next(); t--; say(x)) for (auto n = next(); n--;) x ^= next();",
    );
    let found = report("wrong", "nim", "--cases 1..50", &[solution.path()]);
    assert_eq!(numbers(found["input"].as_str().unwrap()), [2, 1, 1, 1, 1]);
    assert_eq!(found["case"], 2);
}

#[test]
fn any_move_accepts_another_winning_move_and_no_other() {
    let least = solutions::winner("++d", "!take");
    let text = stress("divisors", WINNER_FORMAT, &[least.path()]).stdout;
    assert!(text.starts_with("Wrong answer") && text.contains("prefer"), "{text}");

    let flags = format!("{WINNER_FORMAT} --any-move --runs 200");
    report("ok", "divisors", &flags, &[least.path()]);
    let found = report("wrong", "divisors", &flags, &[solutions::winner_by_powers_of_two().path()]);
    assert_eq!(found["position"], json!([3]));
}

#[test]
fn the_text_shows_the_input_both_answers_and_why() {
    let ran = stress("kayles", "", &[solutions::kayles_periodic_from_zero().path()]);
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(1), ""));
    for phrase in ["Input:\n  2\n", "Expected:\n  second\n", "Got:\n  first\n", "nim-sum 0"] {
        assert!(ran.stdout.contains(phrase), "no `{phrase}` in:\n{}", ran.stdout);
    }
}

#[test]
fn a_huge_input_is_shortened_and_can_be_saved() {
    let folder = tempfile::TempDir::new().unwrap();
    let (file, solution) = (folder.path().join("failing.in"), program("puts(\"?\");"));
    let flags = "--heaps 3000..3000";
    let text = stress("nim", flags, &[solution.path()]).stdout;
    assert!(text.len() < 1500 && text.contains("--save FILE"), "{text}");
    let flags = format!("{flags} --save {}", file.display());
    let found = report("wrong", "nim", &flags, &[solution.path()]);
    assert_eq!(found["input"], std::fs::read_to_string(file).unwrap());
    assert_eq!(sorted_position(&found), [1; 3000]);
}
