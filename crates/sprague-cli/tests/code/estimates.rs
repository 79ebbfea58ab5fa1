//! The time that a program is expected to take, which is counted and so is the same in every run.

use crate::run::sprague;

fn estimate(text: &str) -> (Option<u64>, bool) {
    let ran = sprague(&["code", text, "--proved", "--json"]);
    let report: serde_json::Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    (report["estimated_ms"].as_u64(), ran.stderr.contains("may take about"))
}

fn cuts(cases: &str, size: &str) -> String {
    let rule = "let k; move [a, n - k - a] for a in 0..n-k";
    format!(
        "{rule}\nfor case in 1..{cases}\nread k in 1..9, x in 1..{size}\nposition x\nprint \"{{won}}\"\nend"
    )
}

#[test]
fn the_estimate_grows_with_the_work_and_warns_above_two_seconds() {
    let [small, large, many] = [("1", "1e4"), ("1", "4e4"), ("1000", "1e4")]
        .map(|(cases, size)| estimate(&cuts(cases, size)));
    let times = [small, large, many].map(|(time, _)| time.unwrap());
    assert!((12 * times[0]..20 * times[0]).contains(&times[1]), "{times:?}");
    assert!((900 * times[0]..=1000 * times[0]).contains(&times[2]), "{times:?}");
    assert_eq!([small.1, large.1, many.1], [false, false, true]);
    assert_eq!(estimate(&cuts("1", "1e4")), small);
}

#[test]
fn a_promised_total_bounds_the_large_cases() {
    let [one, bounded] =
        [cuts("1", "1e4"), cuts("1000", "1e4 total 2e4")].map(|text| estimate(&text).0.unwrap());
    assert!((one..=2 * one).contains(&bounded), "{one} {bounded}");
}

#[test]
fn a_law_has_no_estimate_and_a_hopeless_table_is_refused() {
    assert_eq!(estimate("take 1..3; read x in 1..1e9; position x; print \"{won}\""), (None, false));
    sprague(&["code", &cuts("1", "1e7"), "--proved"]).refused(3, &["too large"]);
}
