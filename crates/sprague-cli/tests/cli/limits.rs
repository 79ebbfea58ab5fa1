//! Limits get status 3 and are named, and output may fail.

use serde_json::Value;

use crate::run::{command, finish, sprague};

#[test]
fn nesting_works_up_to_its_limit_and_is_refused_beyond() {
    let nested = |depth| format!("take {}n{}", "abs(".repeat(depth), ")".repeat(depth));
    assert_eq!(sprague(&["solve", &nested(195), "5", "--json"]).json()["winner"], "first");
    sprague(&["solve", &nested(10_000), "5"]).refused(3, &["nested", "200"]);
}

#[test]
fn work_that_cannot_fit_is_refused() {
    sprague(&["table", "squares", "1e15"]).refused(3, &["memory limit", "--memory-limit"]);
}

#[test]
fn endless_play_stops_at_either_limit() {
    let endless = |flag, value| sprague(&["solve", "move n + 1", "0", flag, value]);
    endless("--memory-limit", "4M").refused(3, &["may never end", "4 MB", "--memory-limit"]);
    endless("--time-limit", "0.05").refused(3, &["0.05 s", "--time-limit"]);
}

#[test]
fn a_table_that_is_cut_short_is_still_printed() {
    // Heap 5 starts a chain of moves that never ends.
    let rule = "take 1 if n < 5; move n + 1 if n >= 5";
    let table = |flags: &[&str]| {
        let ran = sprague(&[&["table", rule, "9", "--memory-limit", "4M"], flags].concat());
        assert_eq!(ran.status, Some(3));
        assert!(ran.stderr.contains("incomplete") && ran.stderr.contains("--memory-limit"));
        ran.stdout
    };
    assert_eq!(table(&["--format", "bfile"]), "0 0\n1 1\n2 0\n3 1\n4 0\n");
    let summary: Value = serde_json::from_str(&table(&["--summary", "--json"])).unwrap();
    assert_eq!(summary["count"], 5);
    assert_eq!(summary["limit"]["kind"], "memory_limit");
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    sprague(&["solve", "nim", "--input", "/dev/zero"]).refused(3, &["/dev/zero", "256 MB"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in [&["table", "nim", "1e5", "--json"][..], &["games"], &["completions", "bash"]] {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(finish(command(args).stdout(writer), b"").text(), "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for size in ["3", "1e5"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let ran = finish(command(&["table", "nim", size, "--json"]).stdout(full), b"");
        ran.refused(3, &["cannot write", "no space"]);
    }
}

#[test]
fn a_table_for_a_pattern_that_cannot_fit_is_refused_unless_a_proof_comes_first() {
    sprague(&["pattern", "squares", "--up-to", "1e15"]).refused(3, &["--memory-limit"]);
    assert_eq!(sprague(&["pattern", "0.77", "--up-to", "1e15", "--json"]).json()["period"], 12);
}

#[test]
fn a_search_for_a_proof_that_cannot_come_says_so() {
    let answer =
        sprague(&["pattern", "take t for t in 1..n if t * t % n == 7", "--proved", "--json"])
            .json();
    assert_eq!(
        answer["reason"],
        "no theorem that Sprague knows can prove one for this rule, and automata cannot say `t * t`"
    );
}
