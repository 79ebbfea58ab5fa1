//! The real DMOJ judge accepts the reference solution, and rejects a wrong one.

use std::fs;

use crate::package::{Package, feed, printed, tool};

const WINNER: &str = "--size 1..1e9|--won Bom\\n{take} {from}|--lost Cuoi|--count 10";

/// The verdict on each test that the judge ran.
fn verdicts(package: &Package, source: &str) -> Vec<String> {
    let folder = package.scratch.path();
    let paths = std::env::var_os("PATH").unwrap();
    let compiler =
        std::env::split_paths(&paths).map(|path| path.join("g++")).find(|path| path.exists());
    let compiler = compiler.expect("g++ is not installed: run ./test");
    let settings = serde_json::json!({
        "problem_storage_globs": [folder.join("*")],
        "runtime": {"g++": compiler, "g++17": compiler},
    });
    fs::write(folder.join("judge.yml"), settings.to_string()).unwrap();
    fs::write(folder.join("sent.cpp"), source).unwrap();
    let args =
        "-c judge.yml -e CPP17 --no-ansi --skip-self-test -- submit -tl 10 game CPP17 sent.cpp";
    let report = printed(&feed(tool("dmoj-cli").args(args.split(' ')).current_dir(folder), b""));
    // It exits with 0 whatever the verdicts are.
    let cases = report.lines().filter_map(|line| line.trim().strip_prefix("Test case"));
    let verdicts: Vec<String> =
        cases.map(|rest| rest.split_whitespace().nth(1).unwrap().into()).collect();
    assert!(!verdicts.is_empty(), "{report}");
    verdicts
}

fn points(package: &Package) -> Vec<u32> {
    let settings = package.read("init.yml");
    let numbers = settings.lines().filter_map(|line| line.split_once("points: "));
    numbers.map(|(_, rest)| rest.trim_end_matches('}').parse().unwrap()).collect()
}

/// A right solution of WINNER that shows another move than the jury's.
fn with_smallest_move() -> String {
    Package::new("dmoj", "divisors", &format!("{WINNER}|--prefer smallest")).read("solution.cpp")
}

#[test]
fn without_a_checker_only_the_preferred_move_passes() {
    let package = Package::new("dmoj", "divisors", WINNER);
    assert_eq!(verdicts(&package, &package.read("solution.cpp")), ["AC"; 10]);
    assert!(verdicts(&package, &with_smallest_move()).contains(&"WA".to_owned()));
    assert_eq!(points(&package), [0, 0, 12, 12, 12, 12, 13, 13, 13, 13]);
}

#[test]
fn with_a_checker_and_batches_any_winning_move_passes() {
    let flags = format!("{WINNER}|--any-move|--subtask 30 size=1..100|--subtask 70");
    let package = Package::new("dmoj", "divisors", &flags);
    for source in [package.read("solution.cpp"), with_smallest_move()] {
        assert_eq!(verdicts(&package, &source), ["AC"; 10]);
    }
    let of_nim = Package::new("dmoj", "nim", WINNER).read("solution.cpp");
    assert!(verdicts(&package, &of_nim).contains(&"WA".to_owned()));
    assert_eq!(points(&package), [0, 0, 30, 70]);
}

#[test]
fn samples_score_nothing_and_the_points_add_up() {
    let points = points(&Package::new("dmoj", "nim", "--count 9"));
    assert_eq!(points, [0, 0, 14, 14, 14, 14, 14, 15, 15]);
}
