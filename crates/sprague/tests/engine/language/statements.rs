//! What statements mean.

use sprague::{Budget, Game, Player, State};

use super::{solve, table, table_of};

#[test]
fn layout_and_spelling_change_nothing() {
    for rule in [
        "take 1, 3, 4",
        "take 1; take 3\ntake 4;;",
        "\u{feff}# a comment; take 2\r\n\ttake\u{a0}[1, # one\r\n 3,\r\n 4,]\r\n",
        "take -2..1, 3..4, 0, 1000",
        "let a = 3; let s = [1, a, a + 1]; take s",
        "state stones; move stones - 1, [stones - 3]; take 4",
        "octal 0.3; move n - 3; octal .0003",
    ] {
        assert_eq!(table(rule, 9), [0, 1, 0, 1, 2, 3, 2, 0, 1, 0], "{rule}");
    }
}

#[test]
fn octal_codes_give_the_classic_games() {
    assert_eq!(table("0.77", 11), [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
    assert_eq!(table(".137", 10), [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3]);
    assert_eq!(table("0.(3)", 5), [0, 1, 2, 3, 4, 5]);
    assert_eq!(table("4.(3)", 8), [0, 1, 2, 4, 3, 5, 6, 8, 7]);
}

#[test]
fn a_setting_replaces_a_constant_and_those_made_from_it() {
    let game = Game::builder("let a = 1; let b = a + 1; take 1..b");
    let values =
        |name, text| table_of(&game.clone().set(name, text).build(&Budget::default()).unwrap(), 5);
    assert_eq!(values("a", "2"), [0, 1, 2, 3, 0, 1]);
    assert_eq!(values("b", "4 * a"), [0, 1, 2, 3, 4, 0]);
    assert_eq!(values("b", " 1\r\n"), [0, 1, 0, 1, 0, 1]);
}

#[test]
fn a_billion_equal_heaps_are_counted_and_not_listed() {
    let found = solve("move [1] * 10**9 if n == 2; move 0 if n == 1", &[2]).unwrap();
    let best = &found.moves.unwrap()[0];
    assert_eq!(
        (&best.to[..], best.times.as_deref()),
        (&[State::Size(1)][..], Some(&[1_000_000_000][..]))
    );
    assert_eq!(best.take, Some(2 - 1_000_000_000));
}

#[test]
fn a_heap_one_move_from_the_goal_has_no_value() {
    let found = solve("octal 0.1; take 2; goal n == 0", &[5, 1]).unwrap();
    assert_eq!((found.winner, found.grundy), (Player::First, None));
    assert_eq!(found.moves.unwrap()[0].heap, 2);
}

#[test]
fn faults_in_states_out_of_reach_are_no_error() {
    for rule in
        ["take 2 if 10 / (n - 3) < 99", "take 2; move n if n == 3", "take 2; move n + 2 if n % 2"]
    {
        assert_eq!(solve(rule, &[6]).map(|found| found.grundy), Ok(Some(1)), "{rule}");
    }
}
