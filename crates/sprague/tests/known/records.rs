//! The published records of open games, as far as they are quick to reach.

use serde::Deserialize;
use serde_json::json;
use sprague::{Budget, Game, Table, TableOptions};

#[derive(Deserialize)]
struct Published {
    records: Vec<Record>,
    grundys_game: Record,
}

#[derive(Deserialize)]
struct Record {
    #[serde(default)]
    code: String,
    heaps: u64,
    max: u64,
    max_first_at: Option<u64>,
    #[serde(default)]
    zero_heaps: Vec<usize>,
}

fn published() -> Published {
    serde_json::from_str(include_str!("data/published.json")).unwrap()
}

/// Checks the record, with a table that stops at its heap where that is known.
fn reach(rule: &str, record: &Record) -> Table {
    let mut options = TableOptions::default();
    options.no_pattern = true;
    let budget = Budget::default().with_time_limit(None).with_threads(2);
    let last = record.max_first_at.unwrap_or(record.heaps - 1);
    let table = Game::new(rule).unwrap().table(0..=last, &options, &budget).unwrap();
    let summary = table.summary();
    assert_eq!(summary.max, Some(record.max), "{rule}");
    assert!(record.max_first_at.is_none_or(|heap| json!(summary.max_at) == json!(heap)), "{rule}");
    table
}

#[test]
fn open_octal_games_reach_their_records() {
    // The tests are built without the optimisations that the kernel needs for more.
    let quick = published().records.into_iter().filter(|record| record.heaps <= 1 << 16);
    assert_eq!(quick.map(|record| reach(&format!("octal {}", record.code), &record)).count(), 3);
}

#[test]
fn grundys_game_reaches_its_record() {
    let record = published().grundys_game;
    let table = reach("move [a, n - a] for a in 1..(n-1)/2", &record);
    let zeros = table.values().enumerate().filter(|&(_, value)| value == Some(0));
    assert_eq!(zeros.map(|(heap, _)| heap).collect::<Vec<_>>(), record.zero_heaps);
}
