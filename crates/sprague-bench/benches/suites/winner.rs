//! `sprague judge winner` and its sources to submit, against `baselines/winner.cpp`.

use anyhow::Result;
use fastrand::Rng;
use machine_prime::is_prime;

use crate::table;
use crate::workshop::{Workshop, line};

const COUNT: usize = 100_000;
const TOP: u64 = 1_000_000_000;

type Kind = (&'static str, fn(&mut Rng) -> Vec<u64>);
const KINDS: [Kind; 5] = [
    ("random", random),
    ("smooth", smooth),
    ("primes", primes),
    ("semiprimes", semiprimes),
    ("worst", worst),
];

pub fn run(workshop: &Workshop) -> Result<()> {
    let baseline = workshop.baseline("winner.cpp")?.runs(3);
    let mut cases = Vec::new();
    table::header(&["input", "`winner.cpp`", "`sprague`", "at most AVX2", "portable", "memory"]);
    for (name, heaps) in KINDS {
        let text = format!("{COUNT}\n{}", line(&heaps(&mut Rng::with_seed(1))));
        let input = workshop.write(&format!("winner-{name}.txt"), &text)?;
        let base = baseline.clone().stdin(&input).measure()?;
        let judge = workshop.sprague(&["judge", "winner"]).stdin(&input);
        let best = judge.measure_against(&base.output)?;
        let mut cells = vec![table::time(base.cpu), table::speedup(&best, &base)];
        for level in ["avx2", "portable"] {
            let cost = judge.clone().simd(level).measure_against(&base.output)?;
            cells.push(table::speedup(&cost, &base));
        }
        table::row(name, cells.into_iter().chain([table::memory(&best)]));
        cases.push((input, base));
    }
    table::end();

    table::header(&[&["`--source`"], &KINDS.map(|kind| kind.0)[..]].concat());
    for (language, extension) in [("rust", "rs"), ("cpp", "cpp"), ("pascal", "pas")] {
        let source = workshop.sprague(&["judge", "winner", "--source", language]).measure()?.output;
        let program = workshop.compile(&format!("submission.{extension}"), &source)?.runs(3);
        let mut cells = Vec::new();
        for (input, base) in &cases {
            let cost = program.clone().stdin(input).measure_against(&base.output)?;
            cells.push(table::speedup(&cost, base));
        }
        table::row(language, cells);
    }
    table::end();
    Ok(())
}

fn random(rng: &mut Rng) -> Vec<u64> {
    (0..COUNT).map(|_| rng.u64(1..=TOP)).collect()
}

fn smooth(rng: &mut Rng) -> Vec<u64> {
    let multiple = |_| {
        let step = [5040, 55_440, 720_720][rng.usize(..3)];
        step * rng.u64(1..=TOP / step)
    };
    (0..COUNT).map(multiple).collect()
}

/// An odd number of odd heaps and a heap of 2 make the nim-sum 3. An odd heap then wins only by a
/// cofactor that is 3 mod 4, and these have none: every one must be searched to find that out.
fn primes(rng: &mut Rng) -> Vec<u64> {
    sample(primes_between(TOP - 5_000_000, TOP, 4), 2, rng)
}

fn semiprimes(rng: &mut Rng) -> Vec<u64> {
    let pool = primes_between(20_000, 31_623, 4);
    let products = (0..pool.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    sample(products.map(|(i, j)| pool[i] * pool[j]).collect(), 2, rng)
}

/// A heap of 4 makes the nim-sum 2. Then the cofactor must be 5 mod 8, and every prime is tried.
fn worst(rng: &mut Rng) -> Vec<u64> {
    sample(primes_between(TOP - 10_000_000, TOP, 8), 4, rng)
}

/// The primes that are 1 mod `modulus`, which divides `low`.
fn primes_between(low: u64, high: u64, modulus: usize) -> Vec<u64> {
    (low + 1..high).step_by(modulus).filter(|&n| is_prime(n)).collect()
}

/// Distinct heaps from `pool`, and then `last`.
fn sample(mut pool: Vec<u64>, last: u64, rng: &mut Rng) -> Vec<u64> {
    rng.shuffle(&mut pool);
    [&pool[..COUNT - 1], &[last]].concat()
}
