//! A program that searches must finish on every input that its format allows.

use crate::compiled::Program;
use crate::formats::{code, output};
use crate::problem::LANGUAGES;
use crate::run::sprague;

const HALVES: &str = "move n / 2, n / 3, n / 7 if n > 0; move n / 5 if n % 11 == 3";

#[test]
fn a_costly_start_below_the_largest_is_found() {
    for (rule, flags) in [
        ("state n, l, r; move (n-t, l, r) for t in l..r", ""),
        // The engine skips the turns that give no move, but a program would not.
        ("state n, k; move (n / 1e8 - t*k - 1, k) for t in 1..1000*k", ""),
        ("state n, s = 0; move (t, 1) for t in 0..n if s == 0 if 5e8 < n < 5e8 + 9", ""),
        (
            "let k = 1; state n, s = 0; move (t, 1) for t in 0..n if s == 0 if k % 8 == 5",
            " --vary=k=-1..99 --case={k} {n}",
        ),
    ] {
        code(rule, &format!("{flags} --heaps=1..1 --size=1..1e9 --proved"))
            .refused(3, &["too large"]);
    }
}

#[test]
fn all_the_heaps_of_an_input_count() {
    for flags in [" --heaps=1..1e5", " --heaps=1..1 --cases=1..1e5"] {
        code(HALVES, &format!("{flags} --size=1..1e15 --proved")).refused(3, &["all the heaps"]);
    }
    let open = code(HALVES, " --size=1..1e15 --proved");
    assert!(open.status == Some(0) && open.stderr.contains("states in all"), "{}", open.stderr);
    let memory = "let k = 2; state n, last = 0; move (n - t, t) for t in 1..k if t != last";
    let varied = " --vary=k=1..9 --case={k} {n} --size=1..5000";
    let without_period = format!("{memory}; move (n / 2, 0) if n > 0");
    let slow = code(&without_period, &format!("{varied} --cases=1..1e6 --proved"));
    assert!(slow.status == Some(0) && slow.stderr.contains("may take"), "{}", slow.stderr);
    // Heaps that share their states cost nothing more.
    code(memory, " --size=1..5000 --heaps=1..1e5 --cases=1..1e5 --proved").text();
}

#[test]
fn a_deep_search_finishes_though_the_largest_heap_has_no_move() {
    const END: usize = 200_000;
    let mut is_won = vec![false; 2 * END];
    for n in (1..END).rev() {
        is_won[n] = !is_won[n + 1] || !is_won[2 * n];
    }
    let heaps = [1, 2, 3, 777, 99_998, 99_999, 100_000, END];
    let input = heaps.iter().fold(heaps.len().to_string(), |all, n| format!("{all} {n}"));
    let expected = heaps.map(|n| if is_won[n] { "first\n" } else { "second\n" }).concat();
    let flags = " --cases=1..9 --case={n} --size=1..1e9 --proved";
    let source = code("move n+1, 2*n if 0 < n < 200000", flags).text();
    assert_eq!(Program::optimised("cpp", &source).run(&input), expected);
}

#[test]
fn a_cycle_that_the_largest_heaps_miss_ends_the_program() {
    let (rule, flags) =
        ("move n + 1 if n < 6; move 4 if n == 6; move n - 1 if n > 10", " --size=0..20 --proved");
    for language in LANGUAGES {
        let source = code(rule, &format!("{flags} --lang={language}")).text();
        Program::compile(language, &source).refuses("1 5", "play need not end");
    }
    assert_eq!(output(rule, flags, "1 11"), "first\n");
}

#[test]
fn a_search_goes_on_where_recursion_would_be_too_deep() {
    const END: usize = 5000;
    let mut values = vec![0; END + 4];
    for n in (0..END).rev() {
        let options = [values[n + 1], values[n + 3], values[(2 * n + 1).min(END)]];
        values[n] = (0..).find(|value| !options.contains(value)).unwrap();
    }
    let text = "let N; move n + 1, n + 3, min(2 * n + 1, N) if n < N\n\
                read N in 1..1e5\nfor x in 0..9\nposition x\nprint \"{grundy}\"\nend";
    let expected: String = values[..10].iter().map(|value| format!("{value}\n")).collect();
    for language in LANGUAGES {
        let source = sprague(&["code", text, "--lang", language]).text();
        assert!(source.to_lowercase().contains("depth > 1000"), "{source}");
        assert_eq!(
            Program::compile(language, &source).run(&END.to_string()),
            expected,
            "{language}"
        );
    }
}
