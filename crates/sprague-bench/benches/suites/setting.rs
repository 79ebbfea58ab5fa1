//! The engine's share of a run of `sprague stress`, and `sprague tests` at a contest's bounds.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::table;
use crate::workshop::Workshop;

const RUNS: u32 = 1000;
const WINNER: [&str; 5] = ["divisors", "--won", r"Bom\n{take} {from}", "--lost", "Cuoi"];
const GAMES: [&[&str]; 4] = [&WINNER, &["nim"], &["nim", "--misere"], &["kayles"]];

pub fn run(workshop: &Workshop) -> Result<()> {
    stress(workshop)?;
    tests(workshop)
}

fn stress(workshop: &Workshop) -> Result<()> {
    let solution = workshop.baseline("winner.cpp")?;
    table::header(&[
        "a run of `winner.cpp`, wall",
        "alone",
        "under `stress`",
        "the engine's share",
    ]);
    for size in ["1..100", "1..1e9"] {
        let alone = (0..5).try_fold(f64::MAX, |least, _| {
            anyhow::Ok(least.min(seconds_alone(solution.program())?))
        })?;
        let flags = ["--size", size, "--runs", &RUNS.to_string(), "--json", "--"];
        let job = workshop.sprague(&["stress"]).args(WINNER).args(flags);
        let cost = job.args([solution.program()]).measure()?;
        let report: Value = serde_json::from_str(&cost.output)?;
        ensure!(report["result"] == "ok", "stress gave {report}");
        let stressed = cost.wall / report["runs"].as_f64().context("no runs")?;
        let cells = [alone, stressed, stressed - alone].map(|time| format!("{:.2} ms", time * 1e3));
        table::row(&format!("1..5 heaps of {size}"), cells);
    }
    table::end();
    Ok(())
}

/// The time to start `program`, give it a small case and read its answer.
fn seconds_alone(program: &Path) -> Result<f64> {
    let started = Instant::now();
    for _ in 0..RUNS {
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().context("no pipe")?.write_all(b"3\n1 2 3\n")?;
        ensure!(child.wait_with_output()?.stdout == b"Bom\n2 2\n", "a wrong answer");
    }
    Ok(started.elapsed().as_secs_f64() / f64::from(RUNS))
}

fn tests(workshop: &Workshop) -> Result<()> {
    let (solution, folder) = (workshop.baseline("winner.cpp")?, workshop.path("tests"));
    table::header(&["20 tests of 10^5 heaps up to 10^9", "wall", "memory"]);
    for game in GAMES {
        let flags = ["--heaps", "1e5..1e5", "--size", "1..1e9", "--force", "--json", "--out"];
        let job = workshop.sprague(&["tests"]).args(game).args(flags).args([&folder]);
        let cost = job.runs(3).measure()?;
        let summary: Value = serde_json::from_str(&cost.output)?;
        ensure!(summary["tests"] == 20, "tests gave {summary}");
        for number in (1..=20).filter(|_| game == WINNER) {
            let answer = std::fs::read_to_string(folder.join(format!("{number:02}.out")))?;
            let input = folder.join(format!("{number:02}.in"));
            solution.clone().stdin(&input).runs(1).measure_against(&answer)?;
        }
        let name = if game == WINNER { "WINNER".to_owned() } else { game.join(" ") };
        table::row(&name, [table::time(cost.wall), table::memory(&cost)]);
    }
    table::end();
    Ok(())
}
