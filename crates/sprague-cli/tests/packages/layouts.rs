//! Which files each layout has, and what they may be called.

use std::fs;
use std::process::Command;

use crate::package::{Package, feed};

#[test]
fn plain_has_only_the_tests_and_a_checker() {
    let tests = ["01.in", "01.out", "02.in", "02.out"];
    assert_eq!(Package::new("plain", "nim", "--count 2").paths(), tests);
    let paths = Package::new("plain", "nim", "--count 2|--any-move|--won {take}").paths();
    assert_eq!(paths, [&tests[..], &["checker.cpp"]].concat());
}

#[test]
fn plain_needs_no_program() {
    let flags = "--size 1..9|--won {take}|--prefer fastest";
    let phrases = ["no reference solution", "fastest", "--judge plain"];
    Package::attempt("kattis", "take 1..3", flags).1.refused(3, &phrases);
    assert_eq!(Package::new("plain", "take 1..3", flags).paths().len(), 40);
}

#[test]
fn the_themis_solution_uses_files() {
    let name = "Sỏi %d's";
    let package =
        Package::new("themis", "kayles", &format!("--count 3|--won {{to}}|--name {name}"));
    let (solution, folder) = (package.compile(&format!("{name}.cpp")), package.scratch.path());
    for test in ["TEST01", "TEST02", "TEST03"] {
        let [input, answer] =
            ["INP", "OUT"].map(|end| package.read(&format!("{name}/{test}/{name}.{end}")));
        fs::write(folder.join(format!("{name}.INP")), input).unwrap();
        assert!(feed(Command::new(&solution).current_dir(folder), b"").status.success());
        assert_eq!(fs::read_to_string(folder.join(format!("{name}.OUT"))).unwrap(), answer);
    }
}

#[test]
fn a_name_cannot_leave_the_folder() {
    for name in ["..", "../x", "/x", "a\\b", "C:x", "a\nb", "nul.txt", "checker.cpp"] {
        let (package, ran) = Package::attempt("themis", "nim", &format!("--name {name}"));
        ran.refused(2, &["cannot name the files"]);
        assert_eq!(fs::read_dir(package.scratch.path()).unwrap().count(), 0);
    }
}

#[test]
fn the_seed_decides_the_uuid() {
    let settings =
        |seed| Package::new("kattis", "nim", &format!("--seed {seed}")).read("problem.yaml");
    assert_eq!(settings(1), settings(1));
    assert_ne!(settings(1), settings(2));
}

#[test]
fn the_files_of_a_problem_reach_the_judges() {
    let problem =
        r#"take 1; files "ONE.INP", "ONE.OUT"; read n in 1..9; position n; print "{won}""#;
    let settings = Package::new("dmoj", problem, "--count 2").read("init.yml");
    assert!(settings.starts_with("file_io: {input: \"ONE.INP\", output: \"ONE.OUT\"}\n"));
    let paths = Package::new("themis", problem, "--count 2").paths();
    assert_eq!(paths[..3], ["ONE.cpp", "ONE/TEST01/ONE.INP", "ONE/TEST01/ONE.OUT"]);
}
