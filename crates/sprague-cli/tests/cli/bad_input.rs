//! Bad input gets status 2, and a message that names the cause and the place.

use std::fs;

use crate::run::{command, finish, sprague};

/// `INSTA_UPDATE=always` records the messages again.
#[test]
fn bad_rules() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/bad_rules");
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|f| f.unwrap().file_name()).collect();
    names.sort();
    let mut messages = Vec::new();
    for name in names {
        let name = name.to_str().unwrap();
        let ran = finish(command(&["solve", name, "6"]).current_dir(folder), b"");
        messages.push(format!("# {name}\n{}", ran.stderr));
        ran.refused(2, &[]);
    }
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_typo_gets_a_suggestion() {
    sprague(&["solve", "kayls"]).refused(2, &["did you mean `kayles`"]);
    sprague(&["games", "nimm"]).refused(2, &["did you mean `nim`"]);
    sprague(&["solve", "tkae 1", "3"]).refused(2, &["did you mean `take`", "rule:1:1", "^^^^"]);
    sprague(&["solve", "bash", "3", "--set", "M=2"]).refused(2, &["did you mean `m`"]);
}

#[test]
fn a_negative_heap_is_not_taken_for_a_flag() {
    for heap in ["-3", "-1e3", "-10^3", "-1_000", "-2,5"] {
        sprague(&["solve", "nim", "4", heap, "--json"]).refused(2, &["is negative", ":1:3"]);
    }
    sprague(&["solve", "nim", "--", "-3"]).refused(2, &["is negative"]);
    sprague(&["table", "nim", "-3..5"]).refused(2, &["is negative"]);
}

#[test]
fn bad_positions() {
    sprague(&["solve", "nim", "2^63"]).refused(2, &["too large", "^^^^"]);
    sprague(&["solve", "nim", "1.5"]).refused(2, &["not a whole number"]);
    sprague(&["solve", "nim", "1,000"]).refused(2, &["`1000`", "`1 000`"]);
    sprague(&["solve", "nim"]).refused(2, &["no numbers", "3 4 5"]);
    sprague(&["solve", "state a, b; move (b, 0) if a > b", "1"]).refused(2, &["is 2 numbers"]);
    sprague(&["solve", "nim", "1", "--input", "-"]).refused(2, &["cannot be used with"]);
}

#[test]
fn bad_tables() {
    for size in ["", "3 4", "5..", "..5"] {
        sprague(&["table", "nim", size]).refused(2, &["one number or a range"]);
    }
    sprague(&["table", "nim", "9..2"]).refused(2, &["did you mean 2..9"]);
    sprague(&["table", "nim", "9", "--json", "--format", "csv"]).refused(2, &["cannot be used"]);
    sprague(&["table", "nim", "9", "--summary", "--format", "bfile"]).refused(2, &["b-file"]);
    let pairs = "state a, b; move (a - 1, b)";
    sprague(&["table", pairs, "9", "--format", "bfile"]).refused(2, &["several fields"]);
}

#[test]
fn bad_flag_values() {
    for flag in ["--time-limit", "--memory-limit"] {
        for value in ["NaN", "-1", "0", "", "soon", "5X"] {
            sprague(&["solve", "nim", "1", flag, value]).refused(2, &[flag, "above 0"]);
        }
        sprague(&["solve", "nim", "1", flag, "1e30"]).refused(2, &[flag, "too l"]);
    }
    sprague(&["solve", "bash", "1", "--set", "m"]).refused(2, &["--set m=5"]);
    sprague(&["solve", "bash", "1", "--set", "m=2^5"]).refused(2, &["--set m", "**"]);
}

#[test]
fn an_error_far_along_a_line_keeps_its_column() {
    let heaps = "1 ".repeat(5000) + "x";
    let ran = finish(&mut command(&["solve", "nim", "--input", "-"]), heaps.as_bytes());
    assert!(ran.stderr.len() < 500);
    ran.refused(2, &["standard input:1:10001"]);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let title = "\x1b]0;title\x07\u{9b}\u{202e}";
    let file = format!("{title}.game");
    let flag = format!("--{title}");
    for args in [["nim", title], [title, "1"], [&file, "1"], ["nim", &flag]] {
        let ran = finish(command(&["solve"]).args(args).env("CLICOLOR_FORCE", "1"), b"");
        assert!(!ran.stderr.contains(['\x07', '\u{9b}', '\u{202e}']), "{:?}", ran.stderr);
        assert!(!ran.stderr.contains("\x1b]"), "{:?}", ran.stderr);
        ran.refused(2, &[]);
    }
}

#[cfg(unix)]
#[test]
fn arguments_that_are_not_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let (bad, good) = (OsStr::from_bytes(b"\xff"), OsStr::new("nim"));
    for args in [[bad, good], [good, bad]] {
        finish(command(&["solve"]).args(args), b"").refused(2, &["UTF-8"]);
    }
}
