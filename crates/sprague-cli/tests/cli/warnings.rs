//! Warnings of slips and of gaps, which change no result.

use serde_json::{Value, json};
use sprague::Game;

use crate::run::sprague;

const SLIP: &str = "take 1, 3 or 4";

#[test]
fn every_command_warns_and_gives_the_result_of_the_rule_as_read() {
    for command in [
        "solve 9",
        "table 9",
        "table 9 --summary",
        "pattern",
        "quotient",
        "play 9",
        "code --size 1..9 --heaps 1..2",
    ] {
        let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
        let run = |rule, flag: &[&str]| {
            sprague(&[&[name, rule][..], &Vec::from_iter(rest.split_whitespace()), flag].concat())
        };
        let ran = run(SLIP, &[]);
        assert_eq!(ran.status, Some(0));
        assert!(ran.stderr.starts_with("warning: `3 or 4`"), "{command}: {}", ran.stderr);
        if !["play", "code"].contains(&name) {
            let mut report: Value = serde_json::from_str(&run(SLIP, &["--json"]).stdout).unwrap();
            let warnings = report.as_object_mut().unwrap().remove("warnings").unwrap();
            assert_eq!(warnings[0]["help"], "did you mean `take 1, 3, 4`?");
            assert_eq!(report, run("take 1, 3", &["--json"]).json());
        }
    }
}

#[test]
fn a_position_is_warned_of() {
    let ran = sprague(&["solve", "nim", "1", "000", "000", "--json"]);
    let location = json!({"source": "position", "line": 1, "column": 1, "before": "",
        "text": "1 000 000", "after": ""});
    let advice = json!({"code": "did_you_mean", "arguments": {"text": "1000000"},
        "message": "did you mean `1000000`?"});
    let warning = json!({"code": "thousands_separator", "location": location,
        "message": "`1 000 000` is read as 3 numbers", "help": "did you mean `1000000`?",
        "arguments": {"text": "1 000 000", "count": "3"}, "advice": advice});
    assert_eq!(serde_json::from_str::<Value>(&ran.stdout).unwrap()["warnings"], json!([warning]));
    assert!(ran.stderr.contains("^^^^^^^^^"));
    assert!(sprague(&["play", "chomp", "0011"]).stderr.contains("`0 0 1 1`"));
}

#[test]
fn a_package_lists_slips_among_its_texts() {
    let folder = tempfile::TempDir::new().unwrap();
    let out = folder.path().to_str().unwrap();
    let ran = sprague(&["tests", SLIP, "--out", out, "--count", "3", "--sample", "07", "--json"]);
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    for (place, slip) in ["`3 or 4` is", "`07` is"].into_iter().enumerate() {
        assert!(report["warnings"][place].as_str().unwrap().starts_with(slip));
        assert_eq!(ran.stderr.matches(slip).count(), 1);
    }
}

#[test]
fn a_b_file_with_gaps_is_warned_of() {
    let table = |sizes| sprague(&["table", "take 1, 3; goal n == 5", sizes, "--format", "bfile"]);
    let ran = table("9");
    assert_eq!((ran.status, ran.stdout.lines().count()), (Some(0), 7));
    assert!(ran.stderr.contains("has gaps") && ran.stderr.contains("n = 5, 6, 8"));
    assert_eq!(table("8..20").text().lines().count(), 12);
}

/// The `console` blocks show their warnings, so these are the others.
#[test]
fn no_rule_in_the_manual_has_a_slip() {
    let mut rules = 0;
    for page in std::fs::read_dir("../../docs").unwrap() {
        let text = std::fs::read_to_string(page.unwrap().path()).unwrap_or_default();
        for block in text.split("```text").skip(1).filter_map(|rest| rest.split("```").next()) {
            if let Ok(game) = Game::new(block) {
                assert_eq!(game.warnings(), [], "{block}");
                rules += 1;
            }
        }
    }
    assert!(rules >= 3);
}
