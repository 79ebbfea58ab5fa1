//! `sprague prove` on laws in base 2, beside MONA on the claim that Sprague exports.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::measure::Job;
use crate::table;
use crate::workshop::Workshop;

const ROOK: &str = "move (a - t, b), (a, b - t) for t in 1..max(a, b)";

/// A name, the rule, and the claim of lost states. Without one, it is the law that `pattern` proves.
#[rustfmt::skip]
fn games() -> [(&'static str, String, Option<&'static str>); 17] {
    let [one, two, three] = ["", "state a, b; ", "state a, b, c; "].map(|state| move |moves: &str| format!("{state}{moves}"));
    [
        ("at most the last", one("state n, k; move (n - t, t) for t in 1..min(n, k)"), None),
        ("Mark", one("move n - 1, n/2 if n > 0"), None),
        ("misère Mark", one("move n - 1, n/2 if n > 0; misere"), Some("n > 0 and (trailing_zeros(n) + (popcount(n) == 1)) % 2 == 1")),
        ("Maximum Nim", one("take 1..(n-1)/2"), None),
        ("powers of two", one("take powers(2, n)"), None),
        ("knight", one("state x, y; move (x - 2, y + 1), (x - 2, y - 1), (x + 1, y - 2), (x - 1, y - 2)"), None),
        ("Ryūō Nim", two(&format!("{ROOK}; move (a - 1, b - 1)")), None),
        ("Delete Nim", two("move (x, a-1-x) for x in 0..a-1; move (x, b-1-x) for x in 0..b-1"), None),
        ("Chomp, 2 rows", two("move (x, min(x, b)) for x in 1..a-1; move (a, y) for y in 0..b-1"), None),
        ("ARC 072 D", two("move (a - 2*i, b + i), (a + i, b - 2*i) for i in 1..max(a, b)/2"), None),
        ("Codeforces 36 D", two("move (a - 1, b), (a, b - 1), (a - 3, b - 3)"), None),
        ("Nim with a pass", one("state a, b, p = 1; move (a - t, b, p), (a, b - t, p) for t in 1..max(a, b); move (a, b, 0) if p > 0 and a + b > 0"), None),
        ("Codeforces 282 D", three("move (a - t, b, c), (a, b - t, c), (a, b, c - t), (a - t, b - t, c - t) for t in 1..max(a, b, c)"), None),
        ("Welter, 3 coins", three("move (t, b, c) for t in 0..a-1 if t != b and t != c; move (a, t, c) for t in 0..b-1 if t != a and t != c; move (a, b, t) for t in 0..c-1 if t != a and t != b"), None),
        ("Slow Nim (3, 2)", three("move (a - 1, b - 1, c), (a - 1, b, c - 1), (a, b - 1, c - 1)"), None),
        ("Exact Nim (3, 2)", three("move (a - s, b - t, c), (a - s, b, c - t), (a, b - s, c - t) for s in 1..max(a, b) for t in 1..max(b, c)"), None),
        ("Slow Moore (3, 2)", three("move (a-1, b-1, c), (a-1, b, c-1), (a, b-1, c-1), (a-1, b, c), (a, b-1, c), (a, b, c-1)"), None),
    ]
}

pub fn run(workshop: &Workshop) -> Result<()> {
    table::header(&["game", "claim", "`pattern`", "MONA", "`prove`"]);
    for (name, rule, lost) in games() {
        let search =
            workshop.sprague(&["pattern", &rule, "--proved", "--json"]).runs(3).measure()?;
        let law: Value = serde_json::from_str(&search.output)?;
        let found = law["expression"].as_str().with_context(|| format!("{name} has no law"))?;
        let flag = if lost.is_none() && law["of"] == "grundy" { "--grundy" } else { "--lost" };
        let prove = workshop.sprague(&["prove", &rule, flag, lost.unwrap_or(found)]);
        let own = prove.clone().args(["--json"]).measure()?;
        let decision: Value = serde_json::from_str(&own.output)?;
        ensure!(decision["status"] == "proved", "{name} gave {decision}");
        let file = prove.args(["--export", "mona"]).runs(1).measure()?.output;
        let mona = Job::new(Path::new("mona")).args(["-q"]).runs(3);
        let mona = mona.args([workshop.write("claim.mona", &file)?]).measure()?;
        ensure!(mona.output.starts_with("Formula is valid"), "{name}: MONA says {}", mona.output);
        let times = [table::time(search.cpu), table::time(mona.cpu), table::speedup(&own, &mona)];
        table::row(name, [format!("`{flag}`")].into_iter().chain(times));
    }
    table::end();
    Ok(())
}
