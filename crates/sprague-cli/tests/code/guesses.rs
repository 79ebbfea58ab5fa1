//! `--guess`, in programs and in the engine's own answers.

use crate::compiled::Program;
use crate::run::{command, finish, sprague};

/// A row of N cells, of which each move paints one, so it is lost when N is even.
const ROW: &str = "let N = 1; state h...; move h + (0,) if len(h) < N";
/// Computing is then given up soon.
const SMALL: &str = "--memory-limit=4MB";
const FORMAT: &str = r#"read T in 1..9; for test in 1..T; read N in 1..1e18; position (); print "W" if won else "L"; end"#;

#[test]
fn a_program_guesses_only_when_asked() {
    let problem = format!("{ROW}; {FORMAT}");
    sprague(&["code", SMALL, &problem]).refused(3, &["--guess may answer", "N % 2 == 0"]);
    sprague(&["code", SMALL, &problem, "--guess", "--proved"]).refused(3, &["memory limit"]);
    for language in ["cpp", "python"] {
        let code = sprague(&["code", SMALL, &problem, "--guess", "--lang", language]);
        assert!(
            code.stderr.contains("only a guess from") && code.stdout.contains("It is a guess from")
        );
        let program = Program::compile(language, &code.stdout);
        assert_eq!(program.run("3 1 1000000000000000000 999999999999"), "W\nL\nW\n");
    }
}

#[test]
fn a_large_number_in_the_rule_forbids_a_guess() {
    let problem = format!("{ROW}; move h + (0, 0) if len(h) + 10**12 == N; {FORMAT}");
    sprague(&["code", SMALL, &problem, "--guess"]).refused(3, &["support no guess"]);
}

#[test]
fn a_number_that_may_not_be_read_forbids_a_guess() {
    let format =
        r#"read T in 0..1; for test in 1..T; read N in 2..1e18; end; position (); print "{won}""#;
    sprague(&["code", SMALL, &format!("{ROW}; {format}"), "--guess"]).refused(3, &["memory limit"]);
}

#[test]
fn the_engine_says_what_it_guessed() {
    let flags = ["--guess", "--json", SMALL];
    let solved =
        sprague(&[&["solve", ROW, "()", "--set=N=1000000000000"], &flags[..]].concat()).json();
    assert!(solved["winner"] == "second" && solved["basis"] == "guessed");
    assert!(solved["guessed_from"].as_u64() > Some(4));
    let problem = format!("{ROW}; {FORMAT}");
    let run = |input: &[u8]| {
        finish(&mut command(&[&["run", &problem], &flags[..]].concat()), input).json()
    };
    assert_eq!(run(b"2 3 4")["basis"], "computed");
    let answers = run(b"3 3 1000000000000 5");
    assert!(answers["output"] == "W\nL\nW\n" && answers["basis"] == "guessed");
}
