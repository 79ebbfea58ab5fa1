//! Programs for games with `valid`.

use crate::problem::{LANGUAGES, LARGEST, Problem};

#[test]
fn a_table_passes_over_invalid_states() {
    let rule =
        "state a, b; valid a > 0 and 60 / a != b; move (a - t, b), (a / 2, b - t) for t in 1..3";
    let source = Problem::new(rule, 20).heaps(2).without_law().check_moves_in(&LANGUAGES);
    assert!(source.contains("IsValid"), "{source}");
    Problem::new("octal 0.77; valid n != 3", 60).without_law().check_moves("python");
    Problem::new("let k = 3; take 1..k; valid n != k", 40)
        .vary("k", 1, 5, None)
        .check_moves("python");
}

#[test]
fn a_law_gives_only_moves_to_valid_states() {
    Problem::new("take 1..3; valid n % 7 != 2", LARGEST).check_moves_in(&["cpp", "python"]);
}

#[test]
fn a_search_stays_among_valid_tuples() {
    let rule = "state h...; valid all(x != 2 for x in h); move put(h, i, h[i] - t) for i in 0..len(h)-1 for t in 1..2";
    Problem::new(rule, 5).heaps(3).without_law().check_moves_in(&LANGUAGES);
}
