//! Tables of games that are given as rules, beside hand-written C++, and the search's memory.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::table;
use crate::workshop::Workshop;

/// The baseline's name for a game, its rule, and the largest field.
type Game = (&'static str, &'static str, u64);

#[rustfmt::skip]
const USUAL: &[Game] = &[
    ("squares", "take squares(n)", 1_000_000),
    ("third", "take 1..n/3", 100_000),
    ("unequal", "move [a, n - a] for a in 1..n-1 if 2*a != n", 70_000),
    ("coprime", "take t for t in 1..n if gcd(t, n) == 1", 8000),
    ("mask", "take t for t in 1..n if (t & n) % 3 == 1", 50_000),
    ("digits", "take digits(n)", 50_000_000),
    ("wythoff", "state a, b; move (a - t, b) for t in 1..a; move (a, b - t) for t in 1..b; move (a - t, b - t) for t in 1..min(a, b)", 1000),
    ("cut", "state w, h; move [(x, h), (w - x, h)] for x in 2..w-2; move [(w, y), (w, h - y)] for y in 2..h-2", 1200),
];

#[rustfmt::skip]
const SHAPELESS: &[Game] = &[
    ("popcount", "take t for t in 1..n if popcount(n ^ t) % 2 == 0", 20_000),
    ("remainder", "take t for t in 1..n if n % t < 3", 20_000),
    ("factors", "move n / p, n - p + 1 for p in factors(n)", 10_000_000),
    ("halves", "move n / 2, n / 3, n - 1 if n > 0", 50_000_000),
    ("digit-sum", "take sum(digits(n)), max(digits(n))", 20_000_000),
    ("prime-split", "move [a, n - a] for a in 1..n-1 if is_prime(n + a)", 25_000),
    ("trade", "state a, b; move (a - 2*i, b + i), (a + i, b - 2*i) for i in 1..max(a, b)/2", 500),
    ("knight", "state a, b; move (a - x, b - y) for (x, y) in [(1, 2), (2, 1), (0, 3), (3, 0)] if (a*x + b) % 5", 5000),
    ("three", "state a, b, c; move (a - t, b, c / 2) for t in 1..a; move (a, b - t, min(c, t)) for t in 1..b", 130),
    ("no-repeat", "state n, last = 0; move (n - t, t) for t in 1..5 if t != last", 10_000_000),
    ("goal", "take 1, 3, 4; goal n % 1000 == 0", 50_000_000),
];

pub fn run(workshop: &Workshop) -> Result<()> {
    beside(workshop, "brute.cpp", USUAL)?;
    beside(workshop, "shapeless.cpp", SHAPELESS)?;
    search(workshop)
}

fn beside(workshop: &Workshop, file: &str, games: &[Game]) -> Result<()> {
    let (baseline, mut product) = (workshop.baseline(file)?, 1.0);
    table::header(&["game", "largest field", file, "sprague", "memory"]);
    for &(name, rule, size) in games {
        let size = size.to_string();
        let by_hand = baseline.clone().args([name, &size]).runs(3).measure()?;
        let args = ["table", rule, &size, "--summary", "--no-pattern", "--json", "--threads", "1"];
        let ours = workshop.sprague(&args).runs(3).measure()?;
        let sum = serde_json::from_str::<Value>(&ours.output)?["sum"].to_string();
        ensure!(sum == by_hand.output.trim(), "{name} sums to {sum}, not {}", by_hand.output);
        product *= by_hand.cpu / ours.cpu;
        table::row(
            name,
            [size, table::time(by_hand.cpu), table::speedup(&ours, &by_hand), table::memory(&ours)],
        );
    }
    let mean = format!("{:.1}×", f64::powf(product, 1.0 / games.len() as f64));
    table::row("geometric mean", [String::new(), String::new(), mean, String::new()]);
    table::end();
    Ok(())
}

/// Steps of a million keep the states too far apart for a dense box.
fn search(workshop: &Workshop) -> Result<()> {
    const LATTICE: &str = "state a, b; move (a - 1000000, b), (a, b - 1000000)";
    table::header(&["search", "states", "time", "bytes a state"]);
    for (name, rule, position, states, grundy) in [
        ("two fields", LATTICE, &["1999000000", "2000000000"][..], 2000 * 2001, 1),
        (
            "one chain",
            "state a, b; move (a - 1000, b + 1000)",
            &["10000000000", "0"],
            10_000_001,
            0,
        ),
    ] {
        let cost = workshop
            .sprague(&["solve", rule, "--json", "--proved"])
            .args(position)
            .runs(1)
            .measure()?;
        let answer: Value = serde_json::from_str(&cost.output)?;
        ensure!(answer["grundy"] == grundy, "{name} gave {}", answer["grundy"]);
        let bytes = cost.megabytes * f64::from(1 << 20) / f64::from(states);
        table::row(name, [states.to_string(), table::time(cost.cpu), format!("{bytes:.0}")]);
    }
    table::end();
    Ok(())
}
