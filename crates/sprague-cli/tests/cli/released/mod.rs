//! What release 0.1.0 printed must stay. The records were made with its binary and never change.
//!
//! - `answers.jsonl`: arguments, and the JSON that they gave.
//! - `flags.jsonl`: every command, flag and choice, with the exit status and any JSON. Values that a
//!   seed decides are null.
//! - `routes.jsonl`: the same for the API, which the server's tests ask.

mod kept;

use serde_json::{Value, json};

use crate::run::{Ran, command, finish};
use kept::{keeps, records};

fn replay(record: &Value, more: &[&str], folder: &std::path::Path) -> Ran {
    let args = record["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
    let args = Vec::from_iter(args.chain(more.iter().copied()));
    let input = record["input"].as_str().unwrap_or_default();
    let ran = finish(command(&args).current_dir(folder), input.as_bytes());
    let status = record["status"].as_i64().unwrap_or(0) as i32;
    // A refusal for want of a proof may give way to a proof.
    let is_now_proved = status == 3 && args.contains(&"--proved") && ran.stdout.contains("Proved");
    assert_eq!(
        ran.status,
        Some(if is_now_proved { 0 } else { status }),
        "{args:?}: {}",
        ran.stderr
    );
    if let Some(released) = record.get("json") {
        let now = serde_json::from_str(&ran.stdout).unwrap();
        assert!(keeps(released, &now), "{args:?}\nreleased: {released}\n     now: {now}");
    }
    ran
}

#[test]
fn released_answers_stay() {
    let answers = records(include_str!("answers.jsonl"));
    assert_eq!(answers.len(), 160);
    for answer in &answers {
        replay(answer, &["--json", "--time-limit=1e6"], ".".as_ref());
    }
}

#[cfg(unix)]
#[test]
fn released_flags_work() {
    let folder = tempfile::tempdir().unwrap();
    for record in records(include_str!("flags.jsonl")) {
        let ran = replay(&record, &[], folder.path());
        assert!(record.get("stdout").is_none_or(|text| *text == ran.stdout), "{record}");
        let file = record["writes"].as_str();
        assert!(file.is_none_or(|file| folder.path().join(file).exists()), "{record}");
    }
}

#[test]
fn a_lost_key_a_changed_value_and_a_weaker_basis_are_breaks() {
    let old = json!({"basis": "computed", "reason": "a", "stall": null, "moves": [{"take": 1}]});
    let with = |key: &str, value: Value| {
        let mut new = old.clone();
        new[key] = value;
        keeps(&old, &new)
    };
    assert!(with("basis", json!("proved")) && with("reason", json!("b")));
    assert!(with("stall", json!(1)) && with("new", json!(1)));
    assert!(!with("basis", json!("checked")) && !with("reason", Value::Null));
    assert!(!with("moves", json!([{"take": 2}])) && !with("moves", json!([])));
    assert!(!keeps(&json!({"stall": null}), &json!({})));
}
