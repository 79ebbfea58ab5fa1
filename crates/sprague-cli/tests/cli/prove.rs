//! `sprague prove` on true and false claims, within the reach of automata and beyond it.

use serde_json::{Value, json};

use crate::run::sprague;

pub const ROOK: &str = "state a, b; move (a - t, b), (a, b - t) for t in 1..max(a, b)";
const TUPLE_NIM: &str = "state h...; move put(h, i, x) for i in 0..len(h)-1 for x in 0..h[i]-1";
const EUCLID: &str = "min(a, b) == 0 or (a != b and max(a, b) - min(a, b) <= over_phi(min(a, b)))";
const HUGE: i64 = 10i64.pow(18);

/// The report, whose status must agree with the exit status.
#[track_caller]
fn decide(rule: &str, flag: &str, claim: &str) -> Value {
    let ran = sprague(&["prove", rule, flag, claim, "--json"]);
    let report: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    let status = match report["status"].as_str().unwrap() {
        "refuted" => 1,
        "unknown" => 3,
        _ => 0,
    };
    assert_eq!(ran.status, Some(status), "{report}");
    assert_eq!(report.get("counterexample").is_some(), status == 1, "{report}");
    report
}

#[test]
fn true_claims_are_proved() {
    for (rule, flag, claim) in [
        (ROOK, "--grundy", "a ^ b"),
        ("let m = 4; let f(x) = x % (m + 1); take 1..m", "--grundy", "f(n)"),
        ("take 1..3; misere", "--lost", "n % 4 == 1"),
        ("take 1, 2; goal n == 3", "--grundy", "n % 3"),
        ("wythoff", "--lost", "min(a, b) == abs(a - b) + over_phi(abs(a - b))"),
        (
            "state n, k = n - 1; move (n - t, t) for t in 1..min(n, k)",
            "--lost",
            "not n or k < n & -n",
        ),
        (&format!("{ROOK}; valid a != b"), "--grundy", "(a ^ b) - 1"),
        // These call themselves, or have no step of their own.
        ("take 1..3", "--grundy", "n if n < 4 else g(n - 4)"),
        ("move n - 1, n/2 if n > 0", "--lost", "n == 0 or (n % 2 == 0 and not g(n / 2))"),
        ("half", "--grundy", "n / 2 if n % 2 == 0 else g(n / 2)"),
        ("lasker", "--lost", "n == 0"),
    ] {
        let report = decide(rule, flag, claim);
        assert_eq!(report["status"], "proved", "{rule}: {report}");
    }
}

#[test]
fn a_counterexample_is_least_and_has_what_shows_it() {
    let late = format!("{ROOK}; move (a - 341, b - 683)");
    for (rule, flag, claim, state, claimed, to, missing) in [
        (&*late, "--grundy", "a ^ b", json!([512, 683]), json!(171), json!([[171, 0]]), None),
        ("take 1..3", "--grundy", "n % 5", json!(4), json!(4), json!(null), Some(0)),
        ("take 1..3", "--grundy", "n % 4 - (n == 8)", json!(8), json!(-1), json!(null), None),
        ("take 1..3", "--lost", "n % 3 == 0", json!(3), json!(true), json!([0]), None),
        ("take 1..3", "--lost", "n % 5 == 0", json!(4), json!(false), json!(null), Some(0)),
        ("take 1..3; misere", "--lost", "n % 4 == 0", json!(0), json!(true), json!(null), None),
        ("take 1; goal n == 0", "--lost", "n % 2 == 1", json!(1), json!(true), json!([0]), None),
        ("kayles", "--grundy", "n", json!(4), json!(4), json!(null), Some(1)),
        ("kayles", "--lost", "n % 7 == 0", json!(7), json!(true), json!([3, 3]), None),
        ("take squares(n)", "--lost", "n % 5 in [0, 2]", json!(25), json!(true), json!([0]), None),
        (TUPLE_NIM, "--grundy", "sum(h)", json!([1, 1]), json!(2), json!(null), Some(0)),
    ] {
        let report = decide(rule, flag, claim);
        let found = &report["counterexample"];
        assert_eq!(
            [&found["state"], &found["claimed"], &found["move"]["to"], &found["missing"]],
            [&state, &claimed, &to, &json!(missing)],
            "{rule}: {report}"
        );
    }
}

#[test]
fn the_flaw_is_found_among_a_quintillion_options() {
    let kept = decide("nim", "--grundy", "n if n != 10**18 else 10**17 + 12345");
    assert_eq!(kept["counterexample"]["move"]["to"], json!([HUGE / 10 + 12345]), "{kept}");
    let lacking = decide("nim", "--grundy", "n if n < 10**18 else n + 7");
    assert_eq!(lacking["counterexample"]["missing"], HUGE, "{lacking}");
    let lost = decide(ROOK, "--lost", "a == b or (a, b) == (10**18, 10**17 + 12345)");
    let left = HUGE / 10 + 12345;
    assert_eq!(lost["counterexample"]["move"]["to"], json!([[left, left]]), "{lost}");
}

#[test]
fn a_fault_in_the_claim_refutes_it() {
    for (rule, claim, state, fault) in [
        ("nim", "n + 0 * trailing_zeros(n)", json!(0), "trailing_zeros"),
        ("take 1", "n % 2 / (n != 10**18)", json!(HUGE), "division by zero"),
        (TUPLE_NIM, "xor(h) + 0 * h[0]", json!([]), "h[0]"),
    ] {
        let found = &decide(rule, "--grundy", claim)["counterexample"];
        assert_eq!((&found["state"], &found["claimed"]), (&state, &Value::Null), "{found}");
        assert!(found["fault"].as_str().unwrap().contains(fault), "{found}");
    }
}

#[test]
fn what_automata_cannot_say_is_checked_and_a_planted_fault_is_refuted() {
    for (rule, flag, claim, there) in [
        ("take divisors(n)", "--grundy", "trailing_zeros(n) + 1 if n else 0", "n == 10**18"),
        ("take divisors(n)", "--lost", "n == 0", "n * n == 10**16"),
        ("half", "--grundy", "n / 2 if n % 2 == 0 else g(n / 2) + 0", "n == 10**18"),
        ("euclid", "--lost", EUCLID, "a == 10**18 and b == 10**18"),
        (TUPLE_NIM, "--grundy", "xor(h)", "sum(h) == 10**18"),
        (
            "valid n > 0; take d for d in divisors(n)",
            "--grundy",
            "trailing_zeros(n)",
            "n == 10**18",
        ),
    ] {
        let report = decide(rule, flag, claim);
        assert_eq!(report["status"], "checked", "{rule}: {report}");
        assert!(report["checked_up_to"].as_u64() > Some(10), "{rule}: {report}");
        let faulty = match flag {
            "--grundy" => format!("({claim}) + ({there})"),
            _ => format!("({claim}) != ({there})"),
        };
        let report = decide(rule, flag, &faulty);
        assert_eq!(report["status"], "refuted", "{rule}: {report}");
    }
    let late = decide("take 1..3", "--grundy", "(n if n < 4 else g(n - 4)) + (n == 10**18)");
    assert_eq!(late["counterexample"]["state"], HUGE, "{late}");
    let split = decide("kayles", "--lost", "n == 0 or n == 10**18");
    assert_eq!(split["counterexample"]["state"], HUGE, "{split}");
}

#[test]
fn a_game_that_need_not_end_and_a_claim_that_does_not_are_unknown() {
    for (rule, claim) in [
        ("move n + 1", "n % 2 == 0"),
        ("move n + 1", "n % 2 == 1"),
        ("move n - 1, n + 1 if n > 0", "n % 2 == 0"),
        ("take 1; move n + 3 if n == 10**17 + 1", "n % 2 == 0"),
        ("take 1", "g(n)"),
    ] {
        let report = decide(rule, "--lost", claim);
        assert_eq!(report["status"], "unknown", "{rule}: {report}");
    }
}

#[test]
fn bad_claims_get_their_cause() {
    sprague(&["prove", "nim"]).refused(2, &["--lost", "--grundy"]);
    sprague(&["prove", "nim", "--lost", "1", "--grundy", "n"]).refused(2, &["cannot be used with"]);
    sprague(&["prove", "nim", "--misere", "--grundy", "n"]).refused(2, &["misère", "--lost"]);
    sprague(&["prove", "nim", "--lost", "m == 0"]).refused(2, &["`m`", "--lost:1:1"]);
    sprague(&["prove", "nim", "--grundy", "[n]"]).refused(2, &["is a number"]);
    assert_eq!(decide("nim", "--grundy", "-(-n)")["status"], "proved");
}

#[test]
fn a_limit_leaves_the_claim_unknown() {
    let ran = sprague(&["prove", TUPLE_NIM, "--lost", "g(h)", "--time-limit", "1e-9", "--json"]);
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((ran.status, &report["status"]), (Some(3), &json!("unknown")));
    assert_eq!(report["limit"]["kind"], "time_limit");
}
