//! Solutions that use a problem's files, and wrong solutions that the tests must defeat.
#![cfg(unix)]

use std::fs;

use tempfile::TempDir;

use crate::run::{Ran, command, finish};
use crate::support::{contents, package};

const WITH_FILES: &str =
    r#"take 1; files "ONE.INP", "ONE.OUT"; read n in 1..3; position n; print "{won}""#;

/// Stresses the shell script `text`, which lies in the current folder.
fn stress_script(game: &str, text: &str) -> (Ran, Vec<String>) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("sol.sh"), text).unwrap();
    let mut stress = command(&["stress", game, "--timeout", "300", "--", "sh", "sol.sh"]);
    (finish(stress.current_dir(&folder), b""), contents(folder.path()).into_keys().collect())
}

#[test]
fn each_run_has_its_files_in_a_new_folder() {
    let (ran, left) = stress_script(WITH_FILES, "echo $(($(cat ONE.INP) % 2)) >> ONE.OUT");
    assert_eq!((ran.status, &ran.stderr[..]), (Some(0), ""), "{}", ran.stdout);
    assert_eq!(left, ["sol.sh"]);
}

#[test]
fn an_answer_in_the_wrong_place_is_pointed_out() {
    for (game, script, status, phrase) in [
        (
            WITH_FILES,
            "echo $(($(cat) % 2))",
            0,
            "to standard output, but a judge reads only `ONE.OUT`",
        ),
        (WITH_FILES, "echo 1 > one.txt", 1, "the file `one.txt`"),
        ("nim", "echo first > NIM.OUT", 1, "the file `NIM.OUT` instead of standard output"),
    ] {
        let ran = stress_script(game, script).0;
        assert!(ran.status == Some(status) && ran.stderr.contains(phrase), "{}", ran.stderr);
    }
}

#[test]
fn a_wrong_solution_that_would_pass_gets_a_test() {
    let unlucky = "sh~-c~'read~c;read~n;[~$n~=~13~]&&echo~second||echo~first'";
    let flags =
        format!("--heaps 1 --size 1..1e6 --count 4 --timeout 300 --wrong {unlucky} --wrong false");
    let (summary, tests) = package("nim", &flags);
    let place = tests.iter().position(|(input, _)| input == "1\n13\n").unwrap();
    assert_eq!(
        (tests.len(), &summary["wrong"][0]["caught_by"]),
        (5, &serde_json::json!([place + 1]))
    );
    assert_eq!(summary["wrong"][1]["caught_by"], serde_json::json!([1, 2, 3, 4, 5]));

    let (summary, _) =
        package("nim", "--heaps 1 --size 1..3 --count 3 --timeout 300 --wrong echo~first");
    assert!(
        summary["warnings"]
            .to_string()
            .contains("no secret test was found that `echo first` fails")
    );
}
