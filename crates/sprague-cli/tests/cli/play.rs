//! `sprague play`, with the person's lines on standard input.

use crate::run::{command, finish, sprague};

fn played(args: &str, lines: &[u8]) -> String {
    finish(&mut command(&Vec::from_iter(["play"].into_iter().chain(args.split(' ')))), lines).text()
}

#[track_caller]
fn assert_in_order(mut text: &str, phrases: &[&str]) {
    for phrase in phrases {
        text = text.split_once(phrase).unwrap_or_else(|| panic!("no `{phrase}` in:\n{text}")).1;
    }
}

#[test]
fn a_whole_game_reads_well() {
    let lines = b"hint\n2 9\nnonsense\n1 1\nundo\nwhy\ntake 1 from 2\n1 1\n2 1\n";
    insta::assert_snapshot!(played("nim 2 3", lines));
}

#[test]
fn splits_and_tuples_are_picked_from_a_list() {
    let text = played("kayles 4", b"9\ntake 2\n1\n");
    assert_in_order(
        &text,
        &["4) take 2", "from 1 to 4", "several moves", "You take 2 from the heap and split"],
    );
    assert_in_order(&played("wythoff 1 1", b"3\n"), &["heap 1, a", "3) move", "You win."]);
}

#[test]
fn the_engine_can_start_and_wins_what_is_won() {
    let text = played("nim 2^63-1 1 --first engine", b"undo\n1 1\n");
    assert_in_order(&text, &["take 9223372036854775806", "no move to take back", "engine wins"]);
    assert_in_order(&played("nim 1 --misere", b"1\n"), &["last move loses", "The engine wins."]);
    assert_in_order(&played("nim 0", b""), &["The engine wins."]);
}

#[test]
fn a_fallible_opponent_sometimes_errs_and_follows_its_seed() {
    let game =
        |seed| played(&format!("nim 50 --first engine --opponent fallible --seed {seed}"), b"");
    let wins = (0..30).filter(|&seed| game(seed).contains("The engine wins.")).count();
    assert!((10..30).contains(&wins), "{wins}");
    assert_eq!(game(1), game(1));
}

#[test]
fn the_end_of_input_and_odd_lines_do_no_harm() {
    for lines in [&b""[..], b"quit\n1 1\n", b"\xef\xbb\xbf\r\n\xff\xfe\x1b[2J\n"] {
        let text = played("nim 3 4", lines);
        assert!(
            text.ends_with("The game is left unfinished.\n") && !text.contains('\x1b'),
            "{text}"
        );
    }
}

#[test]
fn a_perfect_opponent_does_not_guess() {
    let ran = sprague(&["play", "squares", "1e18", "--first", "engine"]);
    assert!(ran.status == Some(3) && ran.stderr.contains("limit"), "{}", ran.stderr);
    let text = finish(
        &mut command(&["play", "take t for t in powers(2, n) if totient(2 * t) == t", "1e18"]),
        b"hint\n",
    )
    .text();
    assert!(text.contains("Not proved"), "{text}");
}

#[test]
fn a_list_does_not_change_what_an_amount_means() {
    let text = played("take(2,5) 9", b"moves\n2\ntake 2\n");
    assert_in_order(&text, &["2) take 5", "a line of the list, or take 2", "You take 2"]);
    assert_in_order(&played("kayles 2 3", b"1 -> 1 + 1\n"), &["from 2 to 1 + 1"]);
    sprague(&["play", "nim", "--input", "-"]).refused(2, &["for your moves"]);
}

#[test]
fn the_rule_is_stated_with_its_constants() {
    assert!(
        played("bash 9 --set m=2+3", b"").starts_with("Take from 1 to m stones.\nHere m = 5.\n")
    );
    assert!(played("take(2,5) 9", b"").starts_with("The rule for one heap:\n  take(2,5)\nWhoever"));
}

#[test]
fn why_speaks_of_you_and_the_engine() {
    let lost = played("nim 1 2 3", b"why\n");
    assert_in_order(&lost, &["The engine can win.", "0 1\n", "1 0\n", "1 1\n", "0 0\n\nEach heap"]);
    assert!(!lost.contains("player") && !lost.contains('^'), "{lost}");
    assert_in_order(&played("nim 1 1 --misere", b"why\n"), &["You can win.", "normal play"]);
    assert!(!played("wythoff 3 4 --misere", b"why\n").contains("binary"));
    let many = played(&format!("nim 1e18{}", " 1".repeat(70)), b"why\n");
    assert_in_order(&many, &["110111100000", "7 more heaps", "nim-sum", "^^ ^^^^"]);
}

#[test]
fn memory_is_left_out_of_moves_unless_it_tells_them_apart() {
    let text = played("fibonacci 10", b"hint\nmoves\ntake 2\n");
    let take = "take 2 from the heap (10 → 8)";
    assert_in_order(&text, &["To win, ", take, "2) ", take, "You ", take, "engine's move: take"]);
    let choice = ["play", "state n, k = 1; move (n - k, 1), (n - k, 2)", "2"];
    let text = finish(&mut command(&choice), b"hint\nmoves\n").text();
    assert_in_order(&text, &["To win, move the heap from (2, 1) to (1, 2)", "1) move", "2) move"]);
}
