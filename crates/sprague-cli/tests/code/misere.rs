//! Programs for sums of heaps in misère play.

use std::cmp::Reverse;

use crate::compiled::Program;
use crate::formats::{self, output};
use crate::naive_misere::{NaiveMisere, octal_options};
use crate::problem::{LANGUAGES, LARGEST, Problem};
use crate::run::sprague;

/// Compares the winner and the preferred move of small positions with a plain search.
fn check(code: &str, size: &str, language: &str) -> String {
    let (options, mut naive) = (octal_options(code), NaiveMisere::new(octal_options(code)));
    let mut random = fastrand::Rng::with_seed(3);
    let (mut input, mut expected) = ("200".to_owned(), String::new());
    for _ in 0..200 {
        let mut heaps: Vec<usize> = (0..random.u8(..3)).map(|_| random.usize(..=7)).collect();
        heaps.insert(random.usize(..=heaps.len()), random.usize(4..=14));
        input = [heaps.len()].iter().chain(&heaps).fold(input, |all, n| format!("{all} {n}"));
        let mut wins = Vec::new();
        for (place, &heap) in heaps.iter().enumerate() {
            for parts in options(heap) {
                if !naive.is_won(&[&heaps[..place], &parts, &heaps[place + 1..]].concat()) {
                    wins.push((heap - parts.iter().sum::<usize>(), heap, Reverse(place + 1)));
                }
            }
        }
        expected += &match wins.iter().max() {
            Some((take, _, Reverse(heap))) => format!("{heap} {take}\n"),
            None => "second\n".to_owned(),
        };
    }
    let format = ["--cases=1..200", "--heaps=1..3", "--won={heap} {take}", "--size", size];
    let source = sprague(&[&["code", code, "--misere", "--lang", language], &format[..]].concat());
    let source = source.text();
    assert_eq!(Program::compile(language, &source).run(&input), expected, "{source}");
    source
}

#[test]
fn a_complete_quotient_finds_the_move_in_every_language() {
    for language in LANGUAGES {
        assert!(check("0.77", "0..2^63-1", language).contains("It is proved"));
    }
    check("0.123", "0..1e18", "python");
}

#[test]
fn a_partial_quotient_serves_the_heaps_that_it_covers() {
    assert!(check("0.07", "0..27", "python").contains("sizes are at most 27"));
    let endless = ["code", "0.26", "--misere", "--size=1..1e9", "--time-limit=0.5"];
    sprague(&endless).refused(3, &["time limit"]);
}

#[test]
fn a_subtraction_game_plays_like_nim() {
    assert!(check("0.3033", "0..1e18", "python").contains("Ferguson"));
    Problem::new("take squares(n); misere", 30).check_moves("python");
}

#[test]
fn the_largest_heaps_play_like_small_ones_of_their_residue() {
    let args =
        ["code", "kayles", "--misere", "--lang=rust", "--cases=1..99", "--won={heap} {take}"];
    let program = Program::compile("rust", &sprague(&args).text());
    let answers = |shift: u64| {
        let case = |less| {
            format!(" 3 {} {} {}", LARGEST - shift - less, less % 7, LARGEST - shift - less / 3)
        };
        program.run(&(0..99).map(case).fold("99".to_owned(), |all, case| all + &case))
    };
    let small = answers((LARGEST - 400) / 12 * 12);
    assert!(small.contains("second") && small.contains("3 2"), "{small}");
    assert_eq!(answers(0), small);
}

/// Powers of two, in words that automata cannot say, so that its law is only checked.
const UNSAYABLE: &str = "take t for t in powers(2, n) if totient(2 * t) == t";

#[test]
fn a_win_without_a_move_is_shown_as_zeros() {
    let flags = " --heaps=1..1 --size=0..1000 --cases=1..9 --won=W {take}";
    for language in LANGUAGES {
        let source =
            formats::code(&format!("{UNSAYABLE}; misere"), &format!("{flags} --lang={language}"));
        assert!(source.stdout.contains("It is checked"), "{}", source.stdout);
        let answers = Program::compile(language, &source.stdout).run("3 1 0 1 1 1 2");
        assert_eq!(answers, "W 0\nsecond\nW 1\n");
    }
    for (rule, heaps, source, input, answer) in [
        (UNSAYABLE, "1..3", "It is checked", "2 0 0", "0 0 0 0"),
        ("take 2..5", "1..3", "It is proved", "3 1 0 1", "0 0 0 0"),
        ("take squares(n) if n > 2", "1..1", "a table", "1 2", "0 0 0 0"),
        ("octal 0.07", "1..3", "quotient", "2 1 1", "0 0 0 0"),
        (
            "state a, b; move (a - t*t, b), (b / 2, a - 1) for t in 1..a",
            "1..1",
            "a search",
            "1 0 7",
            "0 0 0 0 0 0",
        ),
    ] {
        let flags = format!(
            " --misere --size=0..20 --heaps={heaps} --won={{heap}} {{take}} {{from}} {{to}}"
        );
        let printed = formats::code(rule, &format!("{flags} --lang=python")).stdout;
        assert!(printed.contains(source), "{rule}: {printed}");
        assert_eq!(
            Program::compile("python", &printed).run(input),
            format!("{answer}\n"),
            "{rule}"
        );
    }
    assert_eq!(output("kayles", " --misere --won={to[0]} {to[1]}", "1 0"), "0 0\n");
}
