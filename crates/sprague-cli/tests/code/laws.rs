//! Programs that hold a law.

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
    for language in LANGUAGES {
        Problem::new("kayles", LARGEST).check_moves(language);
    }
}

#[test]
fn a_law_of_outcomes_finds_the_move_of_one_heap() {
    for rule in ["wythoff", "euclid", "fibonacci"] {
        Problem::new(rule, LARGEST / 2).heaps(1).check_moves("rust");
    }
    Problem::new("wythoff", LARGEST).heaps(1).check_moves("rust");
}
