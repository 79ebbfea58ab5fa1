//! `sprague solve` on a million heaps from a file, on a small position from start to exit, and on a
//! given graph.

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::Value;

use crate::measure::Cost;
use crate::table;
use crate::workshop::{Workshop, line};

const COUNT: usize = 1_000_000;
const TOP: u64 = 1_000_000_000_000_000_000;

/// Each game with its textbook formula, which checks the engine's nim-sum.
type Game = (&'static str, fn(u64) -> u64);
const GAMES: [Game; 4] = [
    ("nim", |n| n),
    ("divisors", |n| u64::from(n.trailing_zeros()) + 1),
    ("bash", |n| n % 4),
    ("half", |n| n >> (n.trailing_ones() + 1)),
];

pub fn run(workshop: &Workshop) -> Result<()> {
    let mut rng = Rng::with_seed(1);
    let heaps: Vec<_> = (0..COUNT).map(|_| rng.u64(71..=TOP)).collect();
    let (half, small) = (&heaps[..COUNT / 2], [100, 200, 300]);
    let whole_file = workshop.write("solve-million.txt", &line(&heaps))?;
    let half_file = workshop.write("solve-half-million.txt", &line(half))?;

    table::header(&["game", "10^6 heaps", "memory", "memory for half", "3 heaps, start to exit"]);
    for game in GAMES {
        let solve = workshop.sprague(&["solve", game.0, "--json"]);
        let from = |file| solve.clone().args(["--input"]).args([file]).measure();
        let whole = checked(from(&whole_file)?, game, &heaps)?;
        let halved = checked(from(&half_file)?, game, half)?;
        let quick = solve.clone().args(small.map(|heap| heap.to_string())).runs(20);
        let quick = checked(quick.measure()?, game, &small)?;
        let (all, start_to_exit) = (table::time(whole.cpu), table::time(quick.wall));
        table::row(game.0, [all, table::memory(&whole), table::memory(&halved), start_to_exit]);
    }
    table::end();
    graph(workshop, &mut rng)
}

/// Each vertex has an arc to the one below it, so the last one reaches them all.
fn graph(workshop: &Workshop, rng: &mut Rng) -> Result<()> {
    const VERTICES: usize = 100_000;
    let (mut arcs, mut is_won) = (Vec::new(), vec![false]);
    for from in 1..=VERTICES {
        let ends: [_; 5] =
            std::array::from_fn(|k| if k == 0 { from - 1 } else { rng.usize(..from) });
        is_won.push(ends.iter().any(|&to| !is_won[to]));
        arcs.extend(ends.map(|to| (from, to)));
    }
    rng.shuffle(&mut arcs);
    table::header(&["10^5 vertices, 5·10^5 arcs", "time", "memory"]);
    for (name, draws) in [("without `draws`", ""), ("with `draws`", "draws")] {
        let rule = format!("let E = {arcs:?}\nmove v for (u, v) in E if u == n\n{draws}");
        let file = workshop.write("solve-graph.game", &rule)?;
        let solve = workshop.sprague(&["solve", "--json"]).args([&file]);
        let cost = solve.args([VERTICES.to_string()]).measure()?;
        let answer: Value = serde_json::from_str(&cost.output)?;
        ensure!(answer["winner"] == if is_won[VERTICES] { "first" } else { "second" }, "{answer}");
        table::row(name, [table::time(cost.cpu), table::memory(&cost)]);
    }
    table::end();
    Ok(())
}

/// Passes `cost` on if its answer has the right nim-sum, and a move exactly if that is not 0.
fn checked(cost: Cost, (name, grundy): Game, heaps: &[u64]) -> Result<Cost> {
    let nim_sum = heaps.iter().fold(0, |sum, &heap| sum ^ grundy(heap));
    let answer: Value = serde_json::from_str(&cost.output)?;
    ensure!(answer["grundy"] == nim_sum, "{name} gave {}, not {nim_sum}", answer["grundy"]);
    ensure!(answer["moves"][0].is_object() == (nim_sum != 0), "{name} gave {}", answer["moves"]);
    Ok(cost)
}
