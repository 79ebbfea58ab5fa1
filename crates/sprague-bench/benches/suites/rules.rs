//! Games that are given as rules, beside hand-written C++, with at most AVX2.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::measure::Job;
use crate::table;
use crate::workshop::Workshop;

/// The baseline's name for a game, its rule, and the largest field or the heap to search.
pub type Game = (&'static str, &'static str, u64);

const OF_OUTCOMES: [&str; 2] = ["transfer", "product"];
/// The searches, each with the number of items in its position.
const SEARCHES: [(&str, usize); 4] = [("pegs", 1), ("hops", 1), ("piles", 7), ("sparse", 1)];

#[rustfmt::skip]
pub const GENERAL: &[Game] = &[
    ("residue", "take t for t in 1..n if (t*7 + n) % 11 < 4", 30_000),
    ("triangular", "take k*(k+1)/2 for k in 1..isqrt(2*n)", 700_000),
    ("lopsided", "move [a, n - a] for a in 1..n/3 if (a ^ n) & 2", 70_000),
    ("shrink", "move n - 1, n/2, n/3, n*5/7 if n > 0", 60_000_000),
    ("knight", "state a, b; move (a - 2*t, b - t) for t in 1..min(a/2, b); move (a, b - t) for t in 1..b if (a + t) % 3", 1000),
    ("corners", "state a, b; move [(x, b), (a, y), (x, y)] for x in 0..a-1 for y in 0..b-1", 200),
    ("transfer", "state a, b; move (a - s, b - t) for s in 0..a for t in 0..b if s + t > 0 and (s == 0 or t == 0 or (s ^ t) % 5 == 1)", 260),
    ("pegs", "move n ^ (s << i) for s in [1, 5, 11] for i in 20..40 if n >> i & s == s", 2_199_022_206_976),
];

/// One more of each kind, and two other searches.
#[rustfmt::skip]
const OTHERS: &[Game] = &[
    ("window", "take t for t in 1..n/2 if (t*t + 2*n) % 13 > 5", 40_000),
    ("pentagonal", "take k*(3*k - 1)/2 for k in 1..isqrt(n/2)", 1_000_000),
    ("thirds", "move [a, n - a - 1] for a in 1..n/2 if (a + n) % 3", 50_000),
    ("fractions", "move n - 2, n/4, n*2/3, n*7/9, n/5 if n > 1", 50_000_000),
    ("camel", "state a, b; move (a - t, b - 3*t) for t in 1..min(a, b/3); move (a - t, b) for t in 1..a if (b + t) % 4 != 1", 1000),
    ("cross", "state a, b; move [(x, y), (a - x - 1, b - y - 1), (x, b)] for x in 0..a-1 for y in 0..b-1", 200),
    ("product", "state a, b; move (a - s, b - t) for s in 0..a for t in 0..b if s + t > 0 and (s == 0 or t == 0 or s*t % 7 == 3)", 260),
    ("hops", "move n ^ (1 << i) for i in 30..50 if n >> i & 1; move n ^ (7 << i) for i in 30..50 if n >> i & 7 == 6", ((1 << 21) - 1) << 30),
    ("piles", "state h...; move put(h, i, h[i] - t) for i in 0..len(h)-1 for t in 1..h[i] if t != h[(i + 1) % len(h)]", 7),
    ("sparse", "take 100000007, 130000001, 170000033, 190000009", 11_500_000_000),
];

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
    beside(workshop, "general.cpp", GENERAL)?;
    beside(workshop, "general.cpp", OTHERS)?;
    beside(workshop, "brute.cpp", USUAL)?;
    beside(workshop, "shapeless.cpp", SHAPELESS)
}

/// The command for a game, and the key of the number that the baseline prints.
pub fn ours(workshop: &Workshop, (name, rule, size): Game, threads: &str) -> (Job, &'static str) {
    let size = size.to_string();
    let (job, key) = match SEARCHES.iter().find(|(search, _)| *search == name) {
        Some(&(_, items)) => (workshop.sprague(&["solve", rule]).args(vec![size; items]), "grundy"),
        None => {
            let of = if OF_OUTCOMES.contains(&name) { "outcome" } else { "grundy" };
            let flags = ["--of", of, "--summary", "--no-pattern", "--threads", threads];
            (workshop.sprague(&["table", rule, &size]).args(flags), "sum")
        }
    };
    (job.args(["--json"]).simd("avx2").runs(3), key)
}

fn beside(workshop: &Workshop, file: &str, games: &[Game]) -> Result<()> {
    let (baseline, mut product) = (workshop.baseline(file)?, 1.0);
    table::header(&["game", "size", file, "sprague", "memory"]);
    for &game @ (name, _, size) in games {
        let by_hand = baseline.clone().args([name, &size.to_string()]).runs(3).measure()?;
        let (job, key) = ours(workshop, game, "1");
        let ours = job.measure()?;
        let found = serde_json::from_str::<Value>(&ours.output)?[key].to_string();
        ensure!(found == by_hand.output.trim(), "{name} gave {found}, not {}", by_hand.output);
        product *= by_hand.cpu / ours.cpu;
        let cells =
            [table::time(by_hand.cpu), table::speedup(&ours, &by_hand), table::memory(&ours)];
        table::row(name, [size.to_string()].into_iter().chain(cells));
    }
    let mean = format!("{:.1}×", f64::powf(product, 1.0 / games.len() as f64));
    table::row("geometric mean", [String::new(), String::new(), mean, String::new()]);
    table::end();
    Ok(())
}
