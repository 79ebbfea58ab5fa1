//! Published periods, and moves from huge heaps by them.

use serde::Deserialize;
use sprague::{Budget, Game, Pattern, PatternOptions, Position, SolveOptions, Status};

use crate::first_wins;

#[derive(Deserialize)]
struct Published {
    periods: Vec<Period>,
    hexadecimal: Vec<Period>,
}

#[derive(Deserialize)]
struct Period {
    code: String,
    preperiod: u64,
    period: u64,
    #[serde(default)]
    saltus: u64,
}

fn published() -> Published {
    serde_json::from_str(include_str!("data/published.json")).unwrap()
}

fn budget() -> Budget {
    Budget::default().with_time_limit(None)
}

fn game(rule: &str) -> Game {
    Game::builder(rule).build(&budget()).unwrap()
}

fn pattern(rule: &str) -> Pattern {
    let mut options = PatternOptions::default();
    // Splits in three are slow, and these tables were published to about this length.
    let is_hexadecimal = rule.starts_with("octal") && rule.contains(['8', '9', 'B', 'C', 'F']);
    options.up_to = is_hexadecimal.then_some(2100);
    game(rule).pattern(&options, &budget()).unwrap()
}

/// How the published period is known, once it is seen to be the one that is found.
fn status_of(Period { code, preperiod, period, saltus }: Period) -> Status {
    let found = pattern(&format!("octal {code}"));
    let expected = (Some(preperiod), Some(period), Some(saltus));
    assert_eq!((found.preperiod, found.period, found.saltus), expected, "{code}");
    found.status
}

#[test]
fn short_octal_periods_are_proved() {
    let short =
        published().periods.into_iter().filter(|each| each.preperiod + each.period < 20_000);
    assert_eq!(short.map(|each| assert_eq!(status_of(each), Status::Proved)).count(), 65);
}

#[test]
fn hexadecimal_games_have_their_saltus() {
    let statuses = Vec::from_iter(published().hexadecimal.into_iter().map(status_of));
    assert!(statuses.contains(&Status::Proved), "automata prove none of them");
    let by_residue = pattern("octal 0.205200C");
    assert_eq!((by_residue.period, by_residue.saltus), (Some(40), None));
}

#[test]
fn a_period_that_breaks_late_is_not_reported() {
    // Its values seem to have the period 43 for a long while.
    let found = pattern("octal 0.F6");
    assert_eq!((found.status, found.checked_up_to, found.limit), (Status::None, Some(2100), None));
    let found = pattern("take 1, 2, 999999");
    assert_eq!((found.status, found.period), (Status::Proved, Some(1_000_000)));
}

#[test]
fn grundys_game_has_finitely_many_lost_heaps() {
    let found = pattern("move [a, n - a] for a in 1..(n-1)/2");
    assert_eq!((found.status, found.kind), (Status::Checked, Some("finite")));
    assert!(found.formula.unwrap().ends_with("932 or 1222"));
}

#[test]
fn moves_from_huge_heaps_lead_to_lost_positions() {
    const HUGE: u64 = 1_000_000_000_000_000_000;
    for rule in ["octal 0.77", "octal 0.156", "octal 0.303(3)", "take 1, 4 if n % 3; take 2"] {
        let game = game(rule);
        for heaps in (0..12).map(|more| [HUGE + more, HUGE / 3 + 5 * more]) {
            let position = Position::new(heaps).unwrap();
            let solution = game.solve(&position, &SolveOptions::default(), &budget()).unwrap();
            let solution = serde_json::to_value(solution).unwrap();
            assert_eq!(solution["basis"], "proved", "{rule}");
            let moves = solution["moves"].as_array().unwrap();
            assert_eq!(moves.is_empty(), solution["winner"] == "second", "{rule}");
            for found in moves {
                let mut left: Vec<u64> = serde_json::from_value(found["to"].clone()).unwrap();
                left.push(heaps[2 - found["heap"].as_u64().unwrap() as usize]);
                assert!(!first_wins(&game, &left), "{rule} at {heaps:?}");
            }
        }
    }
}
