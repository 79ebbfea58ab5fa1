//! How rules scale: with ten times the states, with a second thread, and in the search's memory.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::rules::{GENERAL, Game, ours};
use crate::table;
use crate::workshop::Workshop;

pub fn run(workshop: &Workshop) -> Result<()> {
    tenfold(workshop)?;
    threads(workshop)?;
    search(workshop)
}

fn tenfold(workshop: &Workshop) -> Result<()> {
    const MORE_PEGS: &str =
        "move n ^ (s << i) for s in [1, 5, 11] for i in 17..40 if n >> i & s == s";
    table::header(&["game", "larger size", "time", "times as long", "memory"]);
    for &game @ (name, rule, size) in GENERAL {
        let larger = match name {
            "pegs" => (name, MORE_PEGS, (1 << 41) - (1 << 17)),
            _ if rule.starts_with("state") => (name, rule, (10 * size * size).isqrt()),
            _ => (name, rule, 10 * size),
        };
        let small = ours(workshop, game, "1").0.measure()?;
        let large = ours(workshop, larger, "1").0.runs(1).measure()?;
        let growth = format!("{:.0}", large.cpu / small.cpu);
        table::row(
            name,
            [larger.2.to_string(), table::time(large.cpu), growth, table::memory(&large)],
        );
    }
    table::end();
    Ok(())
}

/// Two separate processes show what the machine's second core is worth.
fn threads(workshop: &Workshop) -> Result<()> {
    #[rustfmt::skip]
    const GAMES: &[Game] = &[
        ("knight", GENERAL[4].1, 4000),
        ("corners", GENERAL[5].1, 300),
        ("cut", "state w, h; move [(x, h), (w - x, h)] for x in 2..w-2; move [(w, y), (w, h - y)] for y in 2..h-2", 2500),
        ("no run", "state a, b; move (a - t, b - t*t % 7) for t in 1..a; move (a, b - t) for t in 1..b if popcount(t ^ a) % 2", 1200),
    ];
    table::header(&["game", "size", "one thread, wall", "two threads, wall", "two processes"]);
    for &game in GAMES {
        let job = ours(workshop, game, "1").0;
        let one = job.measure()?;
        let two = ours(workshop, game, "2").0.measure_against(&one.output)?;
        let both = std::thread::scope(|scope| {
            let other = scope.spawn(|| job.measure());
            Ok::<_, anyhow::Error>(
                job.measure()?.wall.max(other.join().expect("it measures")?.wall),
            )
        })?;
        let gain = format!("{} ({:.2}×)", table::time(two.wall), one.wall / two.wall);
        table::row(
            game.0,
            [
                game.2.to_string(),
                table::time(one.wall),
                gain,
                format!("{:.2}×", 2.0 * one.wall / both),
            ],
        );
    }
    table::end();
    Ok(())
}

fn search(workshop: &Workshop) -> Result<()> {
    const LATTICE: &str = "state a, b; move (a - 1000000, b), (a, b - 1000000)";
    #[rustfmt::skip]
    let searches = [
        ("two fields on a lattice", LATTICE, &["3999000000", "4000000000"][..], 4000 * 4001, 1),
        ("a chain on a lattice", "state a, b; move (a - 1000, b + 1000)", &["10000000000", "0"], 10_000_001, 0),
        ("a chain of one field, hashed", "move n - 1000003 - popcount(n)", &["10000240000000"], 9_999_996, 1),
    ];
    table::header(&["search", "states", "time", "bytes a state"]);
    for (name, rule, position, states, grundy) in searches {
        let job = workshop.sprague(&["solve", rule, "--json", "--proved"]).args(position);
        let cost = job.runs(1).measure()?;
        let answer: Value = serde_json::from_str(&cost.output)?;
        ensure!(answer["grundy"] == grundy, "{name} gave {}", answer["grundy"]);
        let bytes = cost.megabytes * f64::from(1 << 20) / f64::from(states);
        table::row(name, [states.to_string(), table::time(cost.cpu), format!("{bytes:.0}")]);
    }
    table::end();
    Ok(())
}
