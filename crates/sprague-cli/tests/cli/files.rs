//! Files as people save them, and files that cannot be read.

use std::fs;

use crate::run::{Ran, command, finish};

/// Runs `sprague` in a folder that holds `files`.
fn among(files: &[(&str, &[u8])], args: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    finish(command(&args.split(' ').collect::<Vec<_>>()).current_dir(&folder), b"")
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t").into(),
        text.replace(' ', "\u{a0}").into(),
        text.replace('\n', " # bốc sỏi, 7\n\n").into(),
        text.trim_end().into(),
        [b"# caf\xe9\n", text.as_bytes()].concat(),
    ]
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let (rule, heaps) = ("let k = 4\ntake 1, 3, k\n", "12 5\n6; 30,11\n");
    let clean = finish(&mut command(&["solve", rule, heaps, "--json"]), b"").json();
    assert_eq!(clean["heap_count"], 5);
    for (rule, heaps) in saved_forms(rule).iter().zip(&saved_forms(heaps)) {
        let files = [("My.GAME", &rule[..]), ("heaps.txt", heaps)];
        assert_eq!(among(&files, "solve My.GAME --input heaps.txt --json").json(), clean);
    }
}

#[test]
fn errors_name_the_file() {
    let files: [(&str, &[u8]); 5] = [
        ("empty.txt", b""),
        ("empty.game", b"# nothing yet\n"),
        ("heaps.txt", b"1 2\r\n3 -4\r\n"),
        ("rule.txt", b"take 1"),
        ("folder.game/inner", b""),
    ];
    let refused = |args, phrases: &[&str]| among(&files, args).refused(2, phrases);
    refused("solve nim --input empty.txt", &["empty.txt", "no numbers"]);
    refused("solve nim --input heaps.txt", &["heaps.txt:2:3", "negative"]);
    refused("solve nim --input absent.txt", &["cannot read absent.txt"]);
    refused("solve empty.game 1", &["empty.game"]);
    refused("solve absent.game 1", &["cannot read absent.game"]);
    refused("solve folder.game 1", &["cannot read folder.game"]);
    refused("solve rule.txt 1", &["must end in `.game`"]);
}

#[test]
fn a_comment_that_ends_in_dot_game_is_no_file_name() {
    let ran = finish(&mut command(&["solve", "take 1 # as in one.game", "1", "--json"]), b"");
    assert_eq!(ran.json()["winner"], "first");
}

#[test]
fn spreadsheet_cells_are_read_or_refused() {
    let solve = |text: &str| {
        let mut command = crate::run::command(&["solve", "nim", "--input", "-", "--json"]);
        crate::run::finish(&mut command, text.as_bytes())
    };
    assert_eq!(solve("\"3\",\"500\"\n\"4\";\"1\"\n").json()["grundy"], 3 ^ 500 ^ 4 ^ 1);
    solve("\"1,200\"").refused(2, &["one number or several"]);
    solve("3,#DIV/0!,5").refused(2, &["`#DIV/0!` is not a whole number"]);
}
