//! Programs that hold a law.

use sprague::{Budget, CodeOptions, Format, Game, Language};

use crate::problem::{LANGUAGES, LARGEST, Problem};

#[test]
fn the_winning_move_is_right_for_the_largest_heaps() {
    let rules = [
        "nim",
        "half",
        "divisors",
        "take 1..1e12",
        "take 5..17",
        "take 1, 3, 4",
        "kayles",
        "dawson",
        "move [a, n - 2 - a] for a in 0..n-2",
        "take 1..n; misere",
        "take 1..3; misere",
    ];
    for rule in rules {
        let source = Problem::new(rule, LARGEST).check_moves("python");
        assert!(source.contains("It is proved"), "{source}");
    }
}

#[test]
fn a_value_beyond_63_bits_is_added_up() {
    Problem::new("lasker", LARGEST).check_winner("rust");
}

#[test]
fn every_language_finds_a_move_among_many() {
    Problem::new("kayles", LARGEST).check_moves_in(&LANGUAGES);
}

#[test]
fn a_law_of_outcomes_finds_the_move_of_one_heap() {
    for rule in ["wythoff", "euclid", "fibonacci"] {
        Problem::new(rule, LARGEST / 2).heaps(1).check_moves("rust");
    }
    Problem::new("wythoff", LARGEST).heaps(1).check_moves("rust");
}

#[test]
fn a_game_keeps_a_law_only_for_the_same_question() {
    let game = Game::new("take 1..isqrt(n)").unwrap();
    let budget = Budget::default().with_time_limit(None);
    let source = |size: &str, proved| {
        let mut options = CodeOptions::new(Language::Cpp);
        options.proved = proved;
        game.code(&Format::default().size(size), &options, &budget).map(|code| code.source)
    };
    let first = source("0..1e9", false).unwrap();
    assert!(first.contains("It is checked"), "{first}");
    assert_eq!(source("0..1e9", false).unwrap(), first);
    assert!(source("0..1e9", true).is_err());
}
