//! What both commands refuse, and what they warn of.

use std::fs;

use tempfile::TempDir;

use crate::run::{command, finish, sprague};
use crate::support::{contents, stress, tests};

#[test]
fn a_bad_format_is_named_and_nothing_is_written() {
    let folder = TempDir::new().unwrap();
    for (flags, phrase) in [
        ("--case {count}~{heaps}~{stones}", "stones"),
        ("--won {taken}", "taken"),
        ("--size 9..3", "9..3"),
        ("--heaps 5..1", "5..1"),
        ("--vary q=1..5", "`q`"),
        ("--seed -1", "--seed"),
        ("--sorted increasing", "state h..."),
    ] {
        stress("nim", flags, &["true"]).refused(2, &[phrase]);
        tests("nim", flags, &folder.path().join("new/tests")).refused(2, &[phrase]);
    }
    for (flags, phrase) in [
        ("--count 0", "--count"),
        ("--judge spoj", "kattis"),
        ("--subtask seventy", "seventy"),
        ("--subtask 70~size=1..1000", "1000"),
        ("--sample 101", "101"),
    ] {
        tests("nim", flags, &folder.path().join("new/tests")).refused(2, &[phrase]);
    }
    assert!(contents(folder.path()).is_empty());
}

#[test]
fn bad_flags_of_stress_are_named() {
    sprague(&["stress", "nim"]).refused(2, &["COMMAND"]);
    stress("nim", "--runs 0", &["true"]).refused(2, &["--runs"]);
    stress("nim", "--timeout 0", &["true"]).refused(2, &["--timeout"]);
    stress("nim", "--save no/such/folder", &["true"]).refused(2, &["no/such/folder"]);
}

#[cfg(unix)]
#[test]
fn a_command_that_cannot_start_gets_its_cause() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TempDir::new().unwrap();
    for name in ["sol", "sol.cpp", "sol.py", "script"] {
        fs::write(folder.path().join(name), "#!/no/such/interpreter\n").unwrap();
    }
    fs::set_permissions(folder.path().join("script"), fs::Permissions::from_mode(0o755)).unwrap();
    for (solution, phrase) in [
        ("./missing", "no such file"),
        ("sol", "`./sol`"),
        ("./sol", "chmod +x ./sol"),
        ("./sol.cpp", "compile it"),
        ("sol.py", "`python3 sol.py`"),
        ("python3 sol.py", "separate words"),
        ("./script", "`#!` line"),
        ("./", "a folder"),
    ] {
        let mut stress = command(&["stress", "nim", "--", solution]);
        finish(stress.current_dir(&folder), b"").refused(2, &["cannot start", phrase]);
    }
}

#[test]
fn a_checked_law_is_flagged_and_refused_on_request() {
    let (game, flags) =
        ("take t for t in powers(2, n) if totient(2 * t) == t", "--size 1e17..1e18");
    let folder = TempDir::new().unwrap();
    tests(game, &format!("{flags} --proved"), folder.path()).refused(3, &["--proved"]);
    let ran = tests(game, flags, folder.path());
    assert!(ran.status == Some(0) && ran.stderr.contains("not proved"), "{}", ran.stderr);

    stress(game, &format!("{flags} --proved"), &["true"]).refused(3, &["--proved"]);
    assert!(stress(game, flags, &["true"]).stdout.contains("Not proved"));
}

#[test]
fn one_answer_for_both_players_is_warned_of() {
    assert!(
        tests("nim", "--won x --lost x", TempDir::new().unwrap().path()).stderr.contains("same")
    );
}

#[cfg(unix)]
#[test]
fn an_invisible_character_in_an_answer_is_shown() {
    let ran = stress("nim", "", &["printf", r"\357\273\277first"]);
    assert!(ran.stdout.contains(r"`\u{feff}first`"), "{}", ran.stdout);
}

#[test]
fn a_law_of_one_heap_serves_at_any_size_and_says_so_for_sums() {
    for game in ["wythoff", "fibonacci", "moore"] {
        let heaps = if game == "moore" { "1..5" } else { "1..1" };
        let flags = format!("--heaps {heaps} --size 1..1e18 --memory-limit 32M");
        let (summary, _) = crate::support::package(game, &flags);
        assert!((6..=14).contains(&summary["lost"].as_u64().unwrap()), "{game}: {summary}");
    }
    let sums = tests("wythoff", "--size 1..1e9 --time-limit 0.3", TempDir::new().unwrap().path());
    sums.refused(3, &["-limit", "--heaps 1..1"]);
}
