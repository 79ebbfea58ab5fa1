//! Which method serves a position, and that the others give the same winner in its place.

use std::sync::mpsc::channel;
use std::time::Duration;

use crate::{
    Attempt, Budget, ErrorKind, Game, Method, Player, Position, Result, Solution, SolveOptions,
    TableOptions,
};

fn explained<T>(off: &[Method], ask: impl FnOnce(&Budget) -> T) -> (T, Vec<Attempt>) {
    explained_within(30, off, ask)
}

fn explained_within<T>(
    seconds: u64,
    off: &[Method],
    ask: impl FnOnce(&Budget) -> T,
) -> (T, Vec<Attempt>) {
    let (sender, attempts) = channel();
    let mut budget = Budget::default()
        .with_time_limit(Some(Duration::from_secs(seconds)))
        .with_explainer(move |each| drop(sender.send(each.clone())));
    budget.times_by_work = true;
    let answer = ask(&off.iter().fold(budget, |budget, &method| budget.without(method)));
    (answer, attempts.try_iter().collect())
}

fn solve(rule: &str, position: &str, off: &[Method]) -> (Result<Solution>, Vec<Attempt>) {
    let (game, position) = (Game::new(rule).unwrap(), Position::parse(position).unwrap());
    explained(off, |budget| game.solve(&position, &SolveOptions::default(), budget))
}

fn served(attempts: &[Attempt]) -> Vec<Method> {
    attempts.iter().filter(|each| each.served).map(|each| each.method).collect()
}

fn work(attempts: &[Attempt]) -> f64 {
    attempts
        .iter()
        .filter(|attempt| attempt.method != Method::Terms)
        .map(|each| each.work as f64 / 1e9)
        .sum()
}

#[test]
fn each_method_serves_once_those_before_it_are_off() {
    use Method::{Law, Quotient, Search, Table, Tameness, Theorem};
    for (rule, position, methods) in [
        ("take 1..3", "1001", &[Theorem, Table, Law, Search][..]),
        ("take 1, 3, 4", "30 41", &[Table, Law]),
        ("move n / 2, n - 1 if n > 0; misere", "3 2 2", &[Tameness, Quotient, Search]),
    ] {
        let winner = solve(rule, position, &[]).0.unwrap().winner;
        for (place, &method) in methods.iter().enumerate() {
            let (found, attempts) = solve(rule, position, &methods[..place]);
            assert_eq!(
                (found.unwrap().winner, served(&attempts)),
                (winner, vec![method]),
                "{rule}"
            );
        }
        let (found, attempts) = solve(rule, position, methods);
        assert!(found.is_err() && served(&attempts).is_empty(), "{rule}");
    }
    assert_eq!(served(&solve("take 1; goal n == 4", "5", &[]).1), [Method::Goal]);
}

#[test]
fn a_table_comes_from_a_theorem_from_computing_or_from_a_law() {
    let game = Game::new("take 1..3").unwrap();
    let methods = [Method::Theorem, Method::Table, Method::Law];
    for (place, &method) in methods.iter().enumerate() {
        let ask = |budget: &Budget| game.table(0..=99, &TableOptions::default(), budget);
        let (table, attempts) = explained(&methods[..place], ask);
        assert!(table.unwrap().values().eq((0..100).map(|n| Some(n % 4))));
        assert_eq!(served(&attempts), [method]);
    }
}

#[test]
fn an_answer_comes_when_it_is_known() {
    let piles =
        "state h...; unordered; move t for t in product([max(x-1, 0)..x for x in h]) if t != h";
    let coprime = "take t for t in 1..n if gcd(t, n) == 1";
    for (rule, position, winner) in
        [(piles, &"8 ".repeat(299)[..], Player::Second), (coprime, "7514815", Player::First)]
    {
        let (found, attempts) = solve(rule, position, &[]);
        assert_eq!((found.unwrap().winner, served(&attempts)), (winner, vec![Method::Law]));
        assert!(work(&attempts) < 1.25, "{attempts:?}");
    }
}

#[test]
fn searched_values_take_the_place_of_a_proved_outcome() {
    let deleting =
        "state a, b; move (t, a - 1 - t) for t in 0..a-1; move (t, b - 1 - t) for t in 0..b-1";
    let found = solve(deleting, "1000000000005 1000000000002", &[]).0.unwrap();
    assert_eq!((found.grundy, found.basis.name()), (Some(3), "checked"));
    let found = solve(deleting, "1000000000005 1000000000002", &[Method::Terms]).0.unwrap();
    assert_eq!((found.grundy, found.basis.name()), (None, "proved"));
}

#[test]
fn a_theorem_of_varied_constants_proves_a_position() {
    let (found, attempts) = solve("take 1, 2, 3*10**12", "1e18", &[]);
    assert!(matches!(found.unwrap().basis, crate::Basis::Proved { .. }));
    assert!(served(&attempts) == [Method::Theorem] && work(&attempts) < 0.001, "{attempts:?}");
}

#[test]
fn the_least_move_in_a_product_is_found_without_a_walk() {
    let rule = "state h...; move t for t in product([max(x-1, 0)..x for x in h]) if t != h";
    let Solution { stall: by_law, limit, .. } =
        solve(rule, &"2 0 1000000 2 ".repeat(20), &[]).0.unwrap();
    assert_eq!(
        (by_law.unwrap().to[0].fields()[..5].to_vec(), limit),
        (vec![1, 0, 1_000_000, 2, 2], None)
    );
}

const TWO_HEAPS_OF_SQUARES: &str = "state a, b; move (a - 1, b - 2)
    move (a - t, b) for t in squares(a); move (a, b - t) for t in squares(b)";

/// The search for a law is off, since its work has a bound of its own.
#[test]
fn a_hopeless_position_is_refused_soon() {
    for (rule, position, too_large) in [
        ("take squares(n)", "1e18", "a heap of 1000000000000000000"),
        ("take squares(n)", "2e9 1e9", "a heap of 2000000000"),
        (TWO_HEAPS_OF_SQUARES, "1e6 1e6", "the heap (1000000, 1000000)"),
        ("chomp", "1000 900 800 700 600", "5 items up to 1000"),
        ("chomp", &"30 ".repeat(30), "30 items up to 30"),
    ] {
        let (found, attempts) = solve(rule, position, &[Method::Law]);
        let error = found.unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit), "{error}");
        assert!(error.message().contains(too_large), "{error}");
        assert!(error.help().unwrap().contains("computing reaches about"), "{error}");
        assert!(work(&attempts) < 2.5, "{rule} at {position}: {attempts:?}");
    }
}

#[test]
fn a_large_tuple_is_refused_soon_beside_the_search_for_a_law() {
    let (found, attempts) = solve("chomp", "1000 900 800 700 600", &[]);
    assert!(found.unwrap_err().message().contains("would go far beyond"));
    assert!(work(&attempts) < 5.5, "{attempts:?}");
}

#[test]
fn the_size_that_a_refusal_advises_is_solved() {
    let sparse = "move n / k + k % 3 for k in 2..30 if n > 20";
    for (rule, position, least) in [
        ("take squares(n)", "1e18 1", 500_000),
        (TWO_HEAPS_OF_SQUARES, "1e6 1e6", 500),
        ("chomp", "1000 900 800 700 600", 15),
        (sparse, "1e18 1", 1_000_000_000),
    ] {
        let game = Game::new(rule).unwrap();
        let ask = |position: Position| {
            let ask = |budget: &Budget| game.solve(&position, &SolveOptions::default(), budget);
            explained_within(2, &[Method::Law, Method::Search], ask).0
        };
        let error = ask(Position::parse(position).unwrap()).unwrap_err();
        let size = error.help().unwrap().split(';').next().unwrap();
        let numbers = size.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u64>);
        let fields = match Vec::from_iter(numbers)[..] {
            [items, most] if size.contains("items up to") => vec![most; items as usize],
            ref fields => fields.to_vec(),
        };
        assert!(fields[0] >= least, "{error}");
        assert!(ask(Position::new(fields).unwrap()).is_ok(), "{error}");
    }
}

#[test]
fn a_sparse_game_is_not_refused_for_the_memory_of_its_box() {
    let (found, attempts) =
        solve("move n / k + k % 3 for k in 2..30 if n > 20", "1e16 1e15", &[Method::Law]);
    assert!(
        found.is_ok()
            && attempts.iter().any(|each| each.work > 0 && each.method == Method::Forecast)
    );
}
