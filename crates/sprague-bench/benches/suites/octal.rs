//! Tables of octal games beside `ogsolve`, for each instruction set, and the gain of two threads.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::measure::{Cost, Job};
use crate::table;
use crate::workshop::Workshop;

/// An octal code and its last heap.
type Game = (&'static str, &'static str);

const BESIDE_PEER: &[Game] = &[
    ("0.6", "1000000"),
    ("0.007", "200000"),
    ("0.014", "500000"),
    ("0.16", "5000000"),
    ("0.161", "2000000"),
    ("0.106", "10000000"),
    ("0.354", "3000000"),
];

/// Each takes a second or more on one thread.
const LONG: &[Game] = &[
    ("0.007", "300000"),
    ("0.6", "6000000"),
    ("0.161", "20000000"),
    ("0.106", "100000000"),
    ("0.454", "100000000"),
];

const LEVELS: [&str; 3] = ["avx512", "avx2", "portable"];

const INSTALL: &str = "this needs `ogsolve`, on the PATH or named by $OGSOLVE. Install it with \
    `RUSTFLAGS='-C target-cpu=native' cargo install ogsolve --version 0.0.7`";

pub fn run(workshop: &Workshop) -> Result<()> {
    beside_peer(workshop)?;
    threads(workshop)
}

fn ours(workshop: &Workshop, (code, heaps): Game, threads: &str) -> Job {
    let flags = ["--summary", "--no-pattern", "--json", "--threads", threads];
    workshop.sprague(&["table", code, heaps]).args(flags).runs(3)
}

fn threads(workshop: &Workshop) -> Result<()> {
    table::header(&[
        "game",
        "heaps",
        "one thread, wall",
        "two threads, wall",
        "their CPU",
        "memory",
    ]);
    for &game in LONG {
        let one = ours(workshop, game, "1").measure()?;
        let two = ours(workshop, game, "2").measure_against(&one.output)?;
        let gain = format!("{} ({:.2}×)", table::time(two.wall), one.wall / two.wall);
        let (alone, cpu) = (table::time(one.wall), table::time(two.cpu));
        table::row(game.0, [game.1.to_owned(), alone, gain, cpu, table::memory(&two)]);
    }
    table::end();
    Ok(())
}

fn faster_method(program: &Path, (code, heaps): Game) -> Result<(&'static str, Cost)> {
    let args = |method| [code, "-n", heaps, "-m", method];
    let rc2 = Job::new(program).args(args("rc2")).runs(1).measure()?;
    // `rc` would take days on 0.106, so it is stopped once it has lost.
    let limited = format!("ulimit -c 0; ulimit -t {}; exec \"$0\" \"$@\"", rc2.cpu.ceil());
    let shell = Job::new(Path::new("sh")).args(["-c", &limited]).args([program]);
    Ok(match shell.args(args("rc")).runs(1).measure() {
        Ok(rc) if rc.cpu < rc2.cpu => ("rc", rc),
        _ => ("rc2", rc2),
    })
}

fn beside_peer(workshop: &Workshop) -> Result<()> {
    let program = PathBuf::from(std::env::var_os("OGSOLVE").unwrap_or("ogsolve".into()));
    Job::new(&program).runs(1).args(["--version"]).measure().context(INSTALL)?;
    let mut products = [1.0; LEVELS.len()];
    table::header(&["game", "heaps", "`ogsolve`", "AVX-512", "at most AVX2", "portable", "memory"]);
    for &game @ (code, heaps) in BESIDE_PEER {
        let (method, theirs) = faster_method(&program, game)?;
        let job = ours(workshop, game, "1");
        let output = job.clone().runs(1).measure()?.output;
        let last = &serde_json::from_str::<Value>(&output)?["last"];
        let agrees = theirs.output.contains(&format!("nimber of {heaps}: {last} "));
        ensure!(agrees, "{code} ends with {last}, but `ogsolve` printed {}", theirs.output);
        let at = |level| job.clone().simd(level).measure_against(&output);
        let costs: Vec<Cost> = LEVELS.into_iter().map(at).collect::<Result<_>>()?;
        products.iter_mut().zip(&costs).for_each(|(all, cost)| *all *= theirs.cpu / cost.cpu);
        let lead = [heaps.to_owned(), format!("{} (`{method}`)", table::time(theirs.cpu))];
        let ratios = costs.iter().map(|cost| table::speedup(cost, &theirs));
        table::row(code, lead.into_iter().chain(ratios).chain([table::memory(&costs[0])]));
    }
    let [a, b, c] = products.map(|all| format!("{:.1}×", all.powf(1.0 / BESIDE_PEER.len() as f64)));
    table::row("geometric mean", [String::new(), String::new(), a, b, c, String::new()]);
    table::end();
    Ok(())
}
