//! Programs for sums of heaps in misère play.

use std::cmp::Reverse;

use crate::compiled::Program;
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
