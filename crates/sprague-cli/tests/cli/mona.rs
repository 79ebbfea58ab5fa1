//! MONA decides the exported claims as Sprague does.

use std::process::Command;

use crate::prove::ROOK;
use crate::run::sprague;

fn export(args: &[&str]) -> String {
    sprague(&[args, &["--export", "mona"]].concat()).text()
}

/// `None` if the file is valid. Otherwise the fields of MONA's counterexample.
#[track_caller]
fn counterexample(file: &str) -> Option<Vec<u64>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("claim.mona");
    std::fs::write(&path, file).unwrap();
    let output = Command::new("mona").arg("-q").arg(path).output().expect("mona is installed");
    let text = String::from_utf8_lossy(&output.stdout);
    if text.starts_with("Formula is valid") {
        return None;
    }
    let (_, example) = text.split_once("A counter-example").unwrap_or_else(|| panic!("{text}"));
    let lines = example.split("A satisfying").next().unwrap().lines();
    let sets = lines.filter_map(|line| line.split_once(" = {")?.1.strip_suffix('}'));
    let number = |set: &str| set.split(',').flat_map(str::parse::<u32>).map(|at| 1 << at).sum();
    Some(sets.map(number).collect())
}

#[test]
fn true_claims_are_valid_and_planted_faults_are_not() {
    let with_memory = "state a, last = -1; move (a - t, t) for t in 1..2 if t != last";
    for (rule, flag, claim) in [
        (ROOK, "--grundy", "a ^ b"),
        (&format!("{ROOK}; misere"), "--lost", "a + b == 1 or (a == b and a > 1)"),
        (&format!("{ROOK}; valid a != b"), "--grundy", "(a ^ b) - 1"),
        ("state a; take 1, 2; goal a == 3", "--grundy", "a % 3"),
        (with_memory, "--lost", "a % 3 == 0 or (a % 3 == 1 and last == 1)"),
        (
            "state a, b = a - 1; move (a - t, t) for t in 1..min(a, b)",
            "--lost",
            "not a or b < a & -a",
        ),
        ("state a; octal 4.(3)", "--grundy", "a + (a % 4 == 3) - (a % 4 == 0 and a > 0)"),
        ("state a; move a + 1, a + 2 if a < 10**18", "--lost", "a >= 10**18 or a % 3 == 1"),
        ("state a; take 1, 3, 4", "--grundy", "[0, 1, 0, 1, 2, 3, 2][a % 7]"),
        ("state a; take powers(4, a)", "--lost", "a % 5 in [0, 2]"),
        ("state a; take 1..(a - 1) / 2", "--lost", "popcount(a) <= 1"),
        ("state a; move a & (a - 1) if a > 0", "--grundy", "popcount(a) % 2"),
        ("state a; move a / 2 if a > 0", "--lost", "bit_length(a) % 2 == 0"),
        ("state a; move a / 2 if a > 0", "--lost", "a == 0 or not g(a / 2)"),
        ("state a, b; move (a - 1, 3 * b + 1), (a, b - 1)", "--lost", "b % 2 == 0"),
    ] {
        assert_eq!(counterexample(&export(&["prove", rule, flag, claim])), None, "{rule}");
        for place in [7, 999_999_999_999_999_989] {
            let faulty = match flag {
                "--grundy" => format!("({claim}) + (a == {place})"),
                _ => format!("(not ({claim})) if a == {place} else ({claim})"),
            };
            let state = counterexample(&export(&["prove", rule, flag, &faulty])).expect(rule);
            assert!(state[0] + 2 >= place, "{rule}: {state:?}");
        }
    }
}

#[test]
fn a_value_that_grows_like_a_logarithm_is_decided() {
    let rule = "move x for x in powers(2, n / 2); move 0 if n > 0";
    let claim = |text| counterexample(&export(&["prove", rule, "--grundy", text]));
    assert_eq!(claim("bit_length(n)"), None);
    assert_eq!(claim("min(bit_length(n), 9)"), Some(vec![512]));
}

#[test]
fn the_laws_of_pattern_are_valid_and_rest_on_the_moves() {
    let with_pass = "state a, b, p = 1; move (a - t, b, p), (a, b - t, p) for t in 1..max(a, b)\n\
        move (a, b, 0) if p > 0 and a + b > 0";
    for (rule, is_learnt) in [
        (with_pass, true),
        ("state a, b; move (x, min(x, b)) for x in 1..a - 1; move (a, y) for y in 0..b - 1", true),
        ("move n - 1, n/2 if n > 0; misere", false),
        ("take 1..3; misere", false),
        ("take 2, 5, 7", false),
        ("lasker", false),
    ] {
        let file = export(&["pattern", rule]);
        assert_eq!(counterexample(&file), None, "{rule}");
        assert!(!is_learnt || file.contains("pred automaton("), "{rule}");
        let (head, rest) = file.split_once("pred move(").unwrap();
        let (parameters, rest) = rest.split_once(" =\n").unwrap();
        let without_a_move =
            format!("{head}pred move({parameters} = false & ({}", rest.replacen(';', ");", 1));
        assert!(counterexample(&without_a_move).is_some(), "{rule}");
    }
}

#[test]
fn mona_itself_checks_that_play_ends() {
    let file = export(&["prove", "take 1", "--lost", "n % 2 == 0"]);
    let (head, rest) = file.split_once("pred move(").unwrap();
    let upwards =
        format!("pred move(var2 n, m) = plus(n, {{0}}, m);{}", rest.split_once(';').unwrap().1);
    let endless = format!("{head}{upwards}");
    assert!(counterexample(&endless).is_some());
    assert_eq!(counterexample(&endless.replace("~may_not_end(n)", "true")), None);
}

#[test]
fn the_rules_text_and_names_stay_text() {
    let long = "é".repeat(3000);
    let rule =
        format!("state sub, số, plus # */ false; \u{b}\u{c}{long}\rmove (sub - 1, số, plus) # /*");
    assert_eq!(counterexample(&export(&["prove", &rule, "--grundy", "sub % 2 # */"])), None);
}

#[test]
fn what_has_no_proof_in_base_2_is_refused() {
    for (args, cause) in [
        (&["pattern", "wythoff"][..], "base 2"),
        (&["pattern", "take 1; move n/3 if n > 0 and n % 3 == 0"], "base 3"),
        (&["pattern", "take squares(n)"], "no law was proved"),
        (&["prove", "take divisors(n)", "--lost", "n == 0"], "cannot say"),
        (&["prove", "move n + 1", "--lost", "n % 2"], "not known to end"),
    ] {
        sprague(&[args, &["--export", "mona"]].concat()).refused(3, &[cause]);
    }
    sprague(&["pattern", "nim", "--export", "walnut"]).refused(2, &["mona"]);
}
