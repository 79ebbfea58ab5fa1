//! The output folder holds a whole package or what it held before, and keeps the user's files.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::run::{command, finish, sprague};
use crate::support::{contents, tests};

fn put(folder: &Path, name: &str) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, "mine").unwrap();
}

#[track_caller]
fn write(flags: &str, folder: &Path) {
    let ran = tests("nim", flags, folder);
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
}

#[test]
fn missing_parents_are_made_and_no_draft_stays() {
    let folder = TempDir::new().unwrap();
    write("--count 4", &folder.path().join("a/b/../c"));
    let files = contents(folder.path());
    assert!(files.contains_key("a/c/01.in") && files.contains_key("a/c/04.out"));
    assert!(files.keys().all(|name| name.starts_with("a/c/") && !name.contains("/.")));
}

#[test]
fn a_folder_that_is_not_empty_and_a_file_are_left_untouched() {
    let folder = TempDir::new().unwrap();
    put(folder.path(), ".hidden");
    let before = contents(folder.path());
    tests("nim", "", folder.path()).refused(2, &["not empty", "--force"]);
    for path in [".hidden", ".hidden/below"] {
        tests("nim", "--force", &folder.path().join(path)).refused(2, &["not a folder"]);
    }
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn force_replaces_a_package_of_any_layout_and_nothing_else() {
    let own = ["notes.txt", "sol.cpp", "1.in", "big.in", "data/mine.in", "old/01.in", ".git/HEAD"];
    let larger = "--count 12 --name other --any-move --won {heap}~{take} --subtask 30~size=1..9";
    let layouts = ["plain", "dmoj", "kattis", "themis"];
    for (earlier, later) in layouts.into_iter().flat_map(|a| layouts.map(|b| (a, b))) {
        let root = TempDir::new().unwrap();
        let [fresh, used] = ["fresh/nim", "used/nim"].map(|path| root.path().join(path));
        write(&format!("--judge {later} --count 5"), &fresh);
        write(&format!("--judge {earlier} {larger}"), &used);
        for name in own {
            put(&fresh, name);
            put(&used, name);
        }
        write(&format!("--judge {later} --count 5 --force"), &used);
        assert_eq!(contents(&used), contents(&fresh), "{later} after {earlier}");
    }
}

#[test]
fn the_working_folder_can_be_the_output() {
    let folder = TempDir::new().unwrap();
    put(folder.path(), "checker.cpp");
    put(folder.path(), "77.in");
    put(folder.path(), "OTHER/TEST01/OTHER.INP");
    fs::write(folder.path().join("saved.cpp"), sprague(&["code", "nim"]).text()).unwrap();
    let mut here = command(&["tests", "nim", "--out", ".", "--force"]);
    assert_eq!(finish(here.current_dir(&folder), b"").status, Some(0));
    let files = contents(folder.path());
    assert_eq!([&files["checker.cpp"], &files["OTHER/TEST01/OTHER.INP"]], ["mine"; 2]);
    assert!(files.contains_key("saved.cpp"));
    assert!(files.contains_key("20.in") && files.contains_key("77.in"));
    put(folder.path(), "21.in");
    assert!(tests("nim", "--force", folder.path()).stderr.contains("removed 21.in"));
}

#[test]
fn what_is_in_the_way_is_not_overwritten() {
    for (name, judge) in [("02.in/notes", "plain"), ("solution.cpp", "dmoj"), ("data", "kattis")] {
        let root = TempDir::new().unwrap();
        let folder = root.path().join("nim");
        put(&folder, name);
        put(&folder, "01.in");
        let before = contents(&folder);
        tests("nim", &format!("--force --judge {judge}"), &folder).refused(2, &["in the way"]);
        assert_eq!(contents(&folder), before);
    }
}

#[test]
fn a_refused_run_keeps_the_earlier_package() {
    let folder = TempDir::new().unwrap();
    write("", folder.path());
    let before = contents(folder.path());
    tests("nim", "--force --size 9..3", folder.path()).refused(2, &[]);
    tests("squares", "--force --size 1e17..1e18 --time-limit 0.1", folder.path()).refused(3, &[]);
    assert_eq!(contents(folder.path()), before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_nothing() {
    let root = TempDir::new().unwrap();
    write("", &root.path().join("old"));
    let before = contents(root.path());
    for out in ["old", "new/deep"] {
        let line = format!("ulimit -f 4; exec \"$0\" tests nim --heaps 1..1e4 --force --out {out}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_sprague")]).current_dir(&root);
        assert_eq!(shell.output().unwrap().status.code(), Some(3));
        assert_eq!(contents(root.path()), before);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_the_folder_but_never_within_it() {
    use std::os::unix::fs::symlink;

    let root = TempDir::new().unwrap();
    let [real, link, elsewhere] = ["nim", "link", "elsewhere"].map(|name| root.path().join(name));
    put(&elsewhere, "secret/01.in");
    fs::create_dir(&real).unwrap();
    symlink(&real, &link).unwrap();
    symlink(&elsewhere, real.join("data")).unwrap();
    symlink(elsewhere.join("secret/01.in"), real.join("01.in")).unwrap();
    let before = contents(&elsewhere);
    write("--force", &link);
    assert!(link.is_symlink() && real.join("20.in").is_file());
    tests("nim", "--force --judge kattis", &link).refused(2, &["`data` is in the way"]);
    assert_eq!(contents(&elsewhere), before);
}

#[cfg(unix)]
#[test]
fn a_signal_during_the_writing_leaves_one_whole_package() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let folder = TempDir::new().unwrap();
        write("", folder.path());
        let before = contents(folder.path());
        let mut larger = command(&["tests", "nim", "--count", "3000", "--force", "--out", "."]);
        let child = larger.current_dir(&folder).spawn().unwrap();
        let draft = folder.path().join(format!(".sprague-{}.draft/new", child.id()));
        crate::support::eventually(|| draft.exists() || folder.path().join("0001.in").exists());
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait_with_output().unwrap();
        let after = contents(folder.path());
        assert!(after == before || (after.len() == 6000 && after.contains_key("3000.out")));
    }
}
