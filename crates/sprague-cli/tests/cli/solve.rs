//! What `solve` prints.

use serde_json::json;

use crate::run::{command, finish, sprague};

const ROOK: &str = "state a, b; move (a - t, b), (a, b - t) for t in 1..max(a, b)";

#[test]
fn json_of_a_won_position() {
    let answer = sprague(&["solve", "divisors", "1", "2", "3", "--json"]).json();
    assert_eq!(answer["winner"], "first");
    assert_eq!(answer["grundy"], 2);
    assert_eq!(answer["moves"], json!([{"heap": 2, "from": 2, "to": [0], "take": 2}]));
    assert_eq!(answer.get("stall"), Some(&json!(null)));
}

#[test]
fn json_of_a_lost_position() {
    let answer = sprague(&["solve", "--json", "nim", "1e18", "10^18"]).json();
    let size = 10u64.pow(18);
    assert_eq!([&answer["winner"], &answer["basis"]], ["second", "proved"]);
    assert_eq!(answer["moves"], json!([]));
    assert_eq!(answer["stall"], json!({"heap": 1, "from": size, "to": [size - 1], "take": 1}));
}

#[test]
fn json_of_several_fields() {
    let answer = sprague(&["solve", ROOK, "(3,5)", "(2,2)", "--json"]).json();
    assert_eq!(answer["moves"], json!([{"heap": 1, "from": [3, 5], "to": [[3, 3]]}]));
}

#[test]
fn flags_reach_the_solver() {
    let ask = |args: &[&str]| sprague(&[&["solve", "--json"], args].concat()).json();
    assert_eq!(ask(&["nim", "3", "5", "7", "--all"])["moves"].as_array().unwrap().len(), 3);
    assert_eq!(ask(&["nim", "3", "5", "7"])["moves"][0]["heap"], 3);
    assert_eq!(ask(&["nim", "3", "5", "7", "--prefer", "smallest"])["moves"][0]["heap"], 1);
    assert_eq!(ask(&["take 1, 3", "5", "--prefer", "fastest"])["moves"][0]["take"], 3);
    assert_eq!(ask(&["bash", "9", "--length"])["length"], 5);
    assert_eq!(ask(&["bash", "9", "--set", "m=2", "--outcome"])["winner"], "second");
    assert_eq!(ask(&["nim", "1", "1", "--misere"])["winner"], "first");
    assert_eq!(ask(&["nim", "1", "1", "--misere"]).get("grundy"), Some(&json!(null)));
}

#[test]
fn text_says_each_kind_of_move_in_words() {
    let cases: [(&[&str], &str); 10] = [
        (&["nim", "3", "5"], "The first player wins: take 2 from heap 2 (5 → 3)."),
        (&["kayles", "5"], "take 1 from the heap and split the rest (5 → 2 + 2)."),
        (&["grundy", "3"], "split the heap (3 → 1 + 2)."),
        (&["move n + 3 if n == 1", "1"], "add 3 to the heap (1 → 4)."),
        (&["move [1] * n if n > 1; take 1 if n == 1", "2000"], "(2000 → 2000 heaps of 1)."),
        (&[ROOK, "3", "5"], "move the heap from (3, 5) to (3, 3)."),
        (&["nim", "2", "2"], "every move loses.\nTo play on, take 1 from heap 1 (2 → 1)."),
        (&["nim", "0"], "The second player wins: the first player has no move."),
        (&["nim", "0", "--misere"], "first player wins in misère play: the first player has no"),
        (&["bash", "9", "--length"], "The game lasts 5 moves"),
    ];
    for (args, sentence) in cases {
        let text = sprague(&[&["solve"], args].concat()).text();
        assert!(text.contains(sentence), "no `{sentence}` in:\n{text}");
    }
}

#[test]
fn many_heaps_take_few_lines() {
    let heaps = "7 ".repeat(100_001);
    let text = finish(&mut command(&["solve", "nim", "--input", "-"]), heaps.as_bytes()).text();
    assert!(text.contains("99989 more heaps") && text.contains("nim-sum 7"), "{text}");
    assert!(text.lines().count() < 25);
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let has_colour = |variables: &[(&str, &str)]| {
        let mut solve = command(&["solve", "nim", "1"]);
        finish(solve.envs(variables.iter().copied()), b"").text().contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn long_tuples_and_long_names_fit_the_text() {
    let args = [&["solve", "staircase"][..], &["1000000000"; 5500]].concat();
    assert!(sprague(&args).text().contains("1000000000, …)"));
    let name = "x".repeat(70_000);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.game");
    std::fs::write(&path, format!("state {name}, b, c; move ({name} - 1, b, c)")).unwrap();
    for flags in [&["table", "1"][..], &["table", "1", "--of", "genus"], &["play", "1", "1", "1"]] {
        let ran = sprague(&[&[flags[0], path.to_str().unwrap()], &flags[1..]].concat());
        assert!(ran.status != Some(101) && ran.stdout.contains(&name), "{}", ran.stderr);
    }
}

#[test]
fn a_checked_law_of_tuples_speaks_of_items() {
    let rule = "state h...; move t for t in product([max(x-1, 0)..x for x in h]) if t != h";
    let text = sprague(&["solve", rule, &"1000000 ".repeat(9)]).text();
    assert!(text.contains("checked for pairs of items up to") && !text.contains("heaps up to"));
}

#[test]
fn a_draw_is_named_and_an_order_counts_only_if_it_is_typed() {
    let rule = "draws; move v for (u, v) in [(0, 1), (1, 0), (1, 2), (3, 3), (3, 1)] if u == n";
    let ask = |args: &[&str]| sprague(&[&["solve", rule, "--json"], args].concat()).json();
    assert_eq!(ask(&["1"])["moves"][0]["to"], json!([2]));
    assert_eq!(ask(&["1", "--prefer", "largest"])["moves"][0]["to"], json!([0]));
    let drawn = ask(&["3", "--length"]);
    assert_eq!((&drawn["winner"], &drawn["moves"][0]["to"]), (&json!("draw"), &json!([3])));
    assert!(sprague(&["solve", rule, "3"]).text().starts_with("The game is a draw"));
    assert!(sprague(&["table", rule, "3"]).text().contains("L  W  L  D\n"));
    assert!(sprague(&["table", rule, "3", "--format=csv"]).text().ends_with("3,draw\n"));
    let played = finish(&mut command(&["play", rule, "3"]), b"hint\nwhy\n1 -> 3\n").text();
    assert!(
        played.contains("To keep the draw") && played.contains("The engine's move"),
        "{played}"
    );
    sprague(&["solve", rule, "3", "--misere"]).refused(2, &["`draws`"]);
    sprague(&["solve", "move n", "3"]).refused(2, &["cycle", "`draws`"]);
}

#[test]
fn the_empty_tuple_has_its_winning_move() {
    let answer =
        sprague(&["solve", "state h...; move h + (4,) if len(h) == 0", "()", "--json"]).json();
    assert_eq!(answer["moves"][0]["to"].to_string(), "[[4]]");
}
