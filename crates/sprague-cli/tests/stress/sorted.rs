//! With `--sorted`, every input keeps the order that the problem promises.

use sprague::{Format, Game, Reply};
use tempfile::TempDir;

use crate::support::{numbers, package, tests};

#[test]
fn tests_are_in_order_and_about_half_lost() {
    type Holds = fn(&u64, &u64) -> bool;
    for (game, flags, holds) in [
        ("silver-dollar", "increasing --heaps 1..10 --size 0..1e9", u64::lt as Holds),
        ("silver-dollar", "increasing --heaps 1..9 --size 2..8", u64::lt),
        ("staircase", "decreasing --size 0..1e18", u64::gt),
        ("staircase", "nondecreasing --won {to}", u64::le),
        ("chomp", "nonincreasing --size 1..6", u64::ge),
    ] {
        let (summary, cases) = package(game, &format!("--sorted {flags}"));
        assert!((6..=14).contains(&summary["lost"].as_u64().unwrap()), "{flags}: {summary}");
        for (input, _) in cases {
            assert!(numbers(&input)[1..].is_sorted_by(holds), "{flags}: {input}");
        }
    }
}

#[test]
fn a_game_whose_moves_keep_an_order_is_warned_of() {
    let warning = |game| tests(game, "--size 1..6", TempDir::new().unwrap().path()).stderr;
    assert!(warning("chomp").contains("--sorted nonincreasing"));
    assert!(warning("silver-dollar").contains("--sorted increasing"));
    assert_eq!([warning("moore"), warning("staircase")], ["", ""]);
}

#[test]
fn stress_keeps_the_order_while_it_shrinks() {
    let failure = |is_wrong: bool| {
        let solution = &mut |input: &str| {
            let coins = &numbers(input)[1..];
            assert!(coins.is_sorted_by(u64::lt), "{input}");
            let gap = |pair: &[u64]| if let [a, b] = pair { b - a - 1 } else { pair[0] };
            let is_won = coins.rchunks(2).fold(0, |sum, pair| sum ^ gap(pair)) > 0;
            let slips = is_wrong && coins.len() > 2 && coins[coins.len() - 1] >= 1000;
            Ok(Reply::Output(if is_won && !slips { "first" } else { "second" }.into()))
        };
        let format = Format::default().sorted("increasing").size("0..1e9");
        let game = Game::new("silver-dollar").unwrap();
        game.stress(&format, &Default::default(), solution, &Default::default()).unwrap().failure
    };
    assert!(failure(false).is_none());
    assert_eq!(failure(true).unwrap().position, [0, 1, 1000]);
}
