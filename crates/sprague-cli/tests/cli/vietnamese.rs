//! The terminal's language.

use crate::run::{Ran, command, finish};

const VIETNAMESE: &[(&str, &str)] = &[("SPRAGUE_LANG", "vi")];

fn with(variables: &[(&str, &str)], args: &[&str], lines: &str) -> Ran {
    let mut command = command(args);
    for name in ["SPRAGUE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"] {
        command.env_remove(name);
    }
    finish(command.envs(variables.iter().copied()), lines.as_bytes())
}

#[test]
fn the_own_variable_goes_before_the_locale() {
    for (variables, is_vietnamese) in [
        (&[("LANG", "vi_VN.UTF-8")][..], true),
        (&[("LANG", "en_US.UTF-8"), ("LC_MESSAGES", "vi_VN")], true),
        (&[("LANG", "vi_VN"), ("LANGUAGE", "vi"), ("LC_ALL", "C")], false),
        (&[("LC_ALL", "vi_VN"), ("SPRAGUE_LANG", "en")], false),
        (&[("LC_ALL", "vi_VN"), ("SPRAGUE_LANG", "")], true),
        // cmd.exe keeps the blank of `set SPRAGUE_LANG=VI && …`.
        (&[("LC_ALL", "C"), ("SPRAGUE_LANG", "VI ")], true),
    ] {
        let text = with(variables, &["solve", "nim", "3"], "").text();
        assert_eq!(text.starts_with("Người đi trước thắng"), is_vietnamese, "{variables:?}");
    }
    let ran = with(&[("SPRAGUE_LANG", "vn")], &["solve", "nim", "3"], "");
    assert!(ran.stdout.starts_with("The first") && ran.stderr.contains("`en` or `vi`, not `vn`"));
}

#[test]
fn json_statuses_and_other_commands_stay_as_they_are() {
    for args in [
        &["solve", "take 1 or 2", "5", "--json"][..],
        &["pattern", "kayles", "--json"],
        &["solve", "take k", "5", "--json"],
        &["table", "nim", "1e18..1000000000000000002"],
    ] {
        let (own, english) = (with(VIETNAMESE, args, ""), finish(&mut command(args), b""));
        assert_eq!((own.status, own.stdout), (english.status, english.stdout));
    }
}

#[test]
fn results_warnings_and_errors_read_well() {
    let shown = |args: &[&str]| {
        let ran = with(VIETNAMESE, args, "");
        format!("$ {}\n{}{}\n", args.join(" "), ran.stderr, ran.stdout)
    };
    let all = [
        &["solve", "kayles", "5", "9", "--all"][..],
        &["solve", "nim", "1", "1", "1", "--misere", "--length"],
        &["solve", "take 1-3", "4"],
        &["solve", "take divisor(n)", "4"],
        &["solve", "wythoff", "4"],
        &["pattern", "take 1, 3, 4", "--misere"],
        &["pattern", "squares", "--up-to", "50"],
    ];
    insta::assert_snapshot!(String::from_iter(all.map(shown)));
}

#[test]
fn a_whole_game_reads_well() {
    let lines =
        "trợ giúp\nGOI Y\nbốc 9 ở đống 2\nđống 1 bốc 1\nđi lại\nvi\u{300} sao\nnuoc di 1\nthoát\n";
    insta::assert_snapshot!(with(VIETNAMESE, &["play", "bash", "2", "7"], lines).text());
}
