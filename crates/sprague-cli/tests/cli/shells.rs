//! The command in cmd.exe and PowerShell, as far as that shows in its arguments and examples.

use std::fs;

use crate::run::{command, finish, sprague};

/// As cmd.exe passes a line without double quotes.
fn split(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_value_that_single_quotes_split_is_shown_with_double_quotes() {
    for line in [
        "solve 'take 1, 3, 4' 10",
        "solve wythoff '(3,5) (4,7)' --json",
        "table bash 9 --set 'm = 2'",
        "prove 'take 1..3' --lost 'n % 4 == 0'",
        r"stress nim --won 'Bom\n{take} {from}' -- ./sol",
    ] {
        let shown = format!(" {}`", line.split_once(' ').unwrap().1.replace('\'', "\""));
        sprague(&split(line)).refused(2, &["single quotes", &shown, "drops `^`"]);
    }
    sprague(&split("table bash 9 --set m='1 + 1'")).refused(2, &["--set \"m=1 + 1\"`"]);
    sprague(&split("solve ' take 1 ' 3")).refused(2, &[" \" take 1 \" 3`"]);
}

#[test]
fn a_command_that_was_cut_short_or_that_a_shell_would_expand_is_not_shown() {
    for line in ["solve 'take t for t in 1..n if t", "solve 'take $(x) 1' 3"] {
        let ran = sprague(&split(line));
        assert!(!ran.stderr.contains("`sprague solve"), "{}", ran.stderr);
        ran.refused(2, &["use double quotes"]);
    }
}

#[test]
fn quotes_that_may_be_meant_stay_and_get_a_warning() {
    sprague(&split("solve 'nim' 3")).refused(2, &[" nim 3`"]);
    let ran = sprague(&split("code nim --won 'YES'"));
    assert!(ran.status == Some(0) && ran.stdout.contains("'YES'"));
    assert!(ran.stderr.contains(" nim --won YES`"), "{}", ran.stderr);
    let code = sprague(&split("code nim --won 'tis --lost boys'")).text();
    assert!(code.contains("'tis") && code.contains("boys'"));
}

#[test]
fn flags_do_the_work_of_redirection() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| finish(command(&split(line)).current_dir(&folder), b"");
    let saved = || fs::read_to_string(folder.path().join("saved")).unwrap();
    run("examples coins --out coins.game").text();
    run("examples coins --input --out coins.in").text();
    fs::write(folder.path().join("heaps.in"), "2\n1 2\n").unwrap();
    for line in [
        "run coins.game --input coins.in",
        "solve nim 3 4 --json",
        "table nim 9 --format csv",
        "pattern nim",
        "prove nim --lost n==0 --export mona",
        "quotient 0.33",
        "code nim",
        "games kayles",
        "judge winner --source cpp",
        "judge winner --input heaps.in",
    ] {
        assert_eq!(run(&format!("{line} --out saved")).text(), "");
        assert_eq!(saved(), run(line).text(), "{line}");
    }
    assert_eq!(run("prove nim --lost n==1 --out saved").status, Some(1));
    run("solve nim x --out saved").refused(2, &[]);
    assert!(saved().starts_with("Refuted"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

/// The first character that cmd.exe, PowerShell and a Unix shell do not all pass on alike.
fn stumbling_block(line: &str) -> Option<char> {
    let special = ["'^<>|&;,(){}[]#$%`@*?\\", "$`"];
    let mut parts = line.split('"').zip(special.into_iter().cycle());
    parts.find_map(|(part, special)| part.chars().find(|&c| special.contains(c)))
}

/// The commands in the code blocks of a page, or in a help text.
fn examples(text: &str) -> Vec<&str> {
    let lines = text.lines().map(|line| line.trim_start_matches(['$', ' ']));
    let starts = ["sprague ", "cargo ", "pip ", "python -m "];
    lines.filter(|line| starts.iter().any(|start| line.starts_with(start))).collect()
}

#[test]
fn the_examples_suit_every_shell() {
    for line in ["a 'b'", "a 10^18", "a > b", "a (3,5)", "a # b", "a \"$b\""] {
        assert!(stumbling_block(line).is_some(), "{line}");
    }
    let read = |path: &str| fs::read_to_string(format!("../../{path}")).unwrap();
    let help = sprague(&["--help"]).text();
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    let helps = String::from_iter(names.map(|name| sprague(&["help", name]).text())) + &help;
    assert!(!helps.replace("'-h'", "").replace("'--help'", "").contains(" '"), "{helps}");
    assert!(!helps.contains("10^"));
    let front = read("README.md") + &helps;
    // A batch file drops `%`, even between double quotes.
    assert!(examples(&front).len() > 10 && !examples(&front).concat().contains('%'));
    let pages = ["code", "commands", "cookbook", "laws", "misere", "problems", "proofs"];
    let more = ["research", "rules", "setting", "stress", "surveys", "tutorial"];
    let pages = pages.iter().chain(&more).map(|page| read(&format!("docs/{page}.md")));
    for line in examples(&(front + &String::from_iter(pages))) {
        assert_eq!(stumbling_block(line), None, "{line}");
    }
}
