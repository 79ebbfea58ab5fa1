//! The input validator takes the package's inputs, and nothing outside the format.

use std::path::Path;
use std::process::Command;

use crate::package::{Package, feed};

const VALIDATOR: &str = "input_validators/validate.cpp";

fn is_valid(validator: &Path, flags: &[&str], input: &str) -> bool {
    match feed(Command::new(validator).args(flags), input.as_bytes()).status.code() {
        Some(code @ (42 | 43)) => code == 42,
        other => panic!("the validator ended with {other:?} on {input:?}"),
    }
}

#[test]
fn only_the_exact_spelling_is_valid() {
    let package = Package::new("kattis", "nim", "--size 0..9223372036854775807|--heaps 2..3");
    let validator = package.compile(VALIDATOR);
    let input = "3\n10 0 9223372036854775807\n";
    assert!(is_valid(&validator, &[], input));
    for at in 0..=input.len() {
        for extra in [" ", "\n", "\r", "\t", "-", "+", "x", "\0", "\u{feff}"] {
            let changed = [&input[..at], extra, &input[at..]].concat();
            assert!(!is_valid(&validator, &[], &changed), "{changed:?}");
        }
    }
    for input in [
        "",
        "2\n1 2",
        "2 1 2\n",
        "2\n1\n2\n",
        "02\n1 2\n",
        "2\n1 00\n",
        "2\n1\n",
        "2\n1 2 3\n",
        "1\n1\n",
        "4\n1 2 3 4\n",
        "2\n1 9223372036854775808\n",
        "2\n1 18446744073709551617\n",
        "999999999999999999\n1 2\n",
    ] {
        assert!(!is_valid(&validator, &[], input), "{input:?}");
    }
}

#[test]
fn every_bound_is_kept() {
    let flags = "--cases 2..3|--case {k} {len(S)}: {S}\\n{count} {heaps}|--vary k=4..9|\
                 --vary S=1..3 of 2..k|--size k..100*k|--heaps 1..2|--subtask 40 size=k..10*k|--subtask 60";
    let package = Package::new("kattis", "let k = 4; let S = [1]; take S", flags);
    let validator = package.compile(VALIDATOR);
    let file = |case: &str| format!("2\n4 1: 2\n1 4\n{case}\n");
    assert!(is_valid(&validator, &[], &file("9 3: 9 2 5\n2 9 900")));
    for case in [
        "3 1: 2\n1 9",
        "10 1: 2\n1 10",
        "5 0: \n1 9",
        "5 4: 2 3 4 5\n1 9",
        "5 2: 3 3\n1 9",
        "5 1: 1\n1 9",
        "5 1: 6\n1 9",
        "5 1: 2\n1 4",
        "5 1: 2\n1 501",
        "5 1: 2\n3 9 9 9",
        "5 1; 2\n1 9",
    ] {
        assert!(!is_valid(&validator, &[], &file(case)), "{case:?}");
    }
    for (header, cases) in [(1, 1), (4, 4), (2, 3), (3, 2)] {
        assert!(!is_valid(
            &validator,
            &[],
            &format!("{header}\n{}", "4 1: 2\n1 4\n".repeat(cases))
        ));
    }
    for (size, verdicts) in [(50, [true, true]), (51, [false, true])] {
        let input = file(&format!("5 1: 2\n1 {size}"));
        assert_eq!(
            ["subtask=1", "subtask=2"].map(|flag| is_valid(&validator, &[flag], &input)),
            verdicts
        );
    }
}

#[test]
fn fields_have_their_own_bounds_and_start_off_the_goal() {
    let game = "state a, b; move (a - 1, b), (a, b - 1); goal a + b == 3";
    let package = Package::new("kattis", game, "--case {b} {a} {a + b}|--size 1..5|--size 2..9");
    let validator = package.compile(VALIDATOR);
    for (input, verdict) in
        [("9 5 14\n", true), ("5 9 14\n", false), ("9 5 13\n", false), ("2 1 3\n", false)]
    {
        assert_eq!(is_valid(&validator, &[], input), verdict, "{input:?}");
    }
}

#[test]
fn a_promised_order_is_required() {
    let package = Package::new("kattis", "staircase", "--sorted decreasing|--size 0..9");
    let validator = package.compile(VALIDATOR);
    let verdicts =
        ["3 2 0", "3 3 0", "3 2 4"].map(|row| is_valid(&validator, &[], &format!("3\n{row}\n")));
    assert_eq!(verdicts, [true, false, false]);
}

#[test]
fn a_problem_file_has_its_bounds_promises_requirements_and_lines_checked() {
    let problem = r#"take 1..n
        for case in 1..2 until "0"
            read n in 2..4 total 6, who in ["Ann", "Bo"]
            read E[n-1] in (1..n, 1..n) tree
            read s[1..3] in "ab", a[n] in -5..5 increasing
            require sum(a) != 0
            position n
            print "{won}"
        end"#;
    let package = Package::new("kattis", problem, "--count 4|--subtask 40 a=-2..2|--subtask 60");
    let validator = package.compile(VALIDATOR);
    let case = "3 Bo\n1 2\n3 2\nab -1 0 4\n";
    let input = format!("{case}0\n");
    assert!(is_valid(&validator, &[], &input) && !is_valid(&validator, &["subtask=1"], &input));
    assert!(is_valid(&validator, &[], &format!("{case}{input}")));
    for (right, wrong) in [
        ("Bo", "Al"),
        ("3 2", "2 1"),
        ("3 2", "4 2"),
        ("2\n3", "2 3"),
        ("ab", "abab"),
        ("ab", "ac"),
        ("0 4", "4 4"),
        ("0 4", "0 1"),
        ("0 4", "0 6"),
        ("0 4", "-0 4"),
        ("4\n0\n", "4\n"),
        ("4\n0\n", "4\n0\n\n"),
        ("4\n0\n", "4\n4 Bo\n1 2\n2 3\n3 4\na 1 2 3 4\n0\n"),
    ] {
        assert!(!is_valid(&validator, &[], &input.replacen(right, wrong, 1)), "{wrong:?}");
    }
    for path in package.paths().iter().filter(|path| path.ends_with(".in")) {
        assert!(is_valid(&validator, &[], &package.read(path)), "{path}");
    }
    let statement = package.read("problem_statement/problem.en.tex");
    for phrase in ["until a line that says \\texttt{0}", "edges of a tree", "sum(a) != 0"] {
        assert!(statement.contains(phrase), "no `{phrase}` in:\n{statement}");
    }
}
