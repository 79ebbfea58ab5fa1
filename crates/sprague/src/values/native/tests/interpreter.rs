//! Native code against the interpreter, on the random rules that also test the whole engine.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::super::{Explorer, Lister, Stop, Sweeper};
use super::{rounds, states};
use crate::Budget;
use crate::budget::{MILLISECOND, Meter};
use crate::measure::Measure;
use crate::random_rules::{
    self,
    expressions::{condition, number},
};
use crate::rule::{Evaluator, Options, Parts, Rule};
use crate::values::Grid;
use crate::values::cells::{Column, GOAL, UNKNOWN};
use crate::values::moves::{HeapMoves, Listing};
use crate::values::search::Search;

fn read(text: &str, meter: &Meter) -> Option<Rule> {
    Rule::read("rule", text, &[], meter).ok()
}

/// How many of `states` native code listed. Where it does, the interpreter must meet no fault.
fn check_lists(text: &str, states: &[Vec<i64>]) -> usize {
    let meter = &Meter::new(&Budget::default());
    let Some(rule) = &read(text, meter) else { return 0 };
    let (mut lister, mut evaluator) = (Lister::new(rule, meter), Evaluator::new(rule, meter));
    let (mut native, mut simple) = (Options::new(meter), Options::new(meter));
    lister.note_interpreted(u64::MAX);
    let set = |options: &Options| {
        options.iter().map(|choice| choice.canonical(false)).collect::<BTreeSet<Parts>>()
    };
    let agrees = |state: &&Vec<i64>| {
        let Some(listing) = lister.list(state, None, &mut native).unwrap() else { return false };
        let listed = evaluator.list_options(state, usize::MAX, &mut simple);
        assert!(listed.is_ok(), "{text} at {state:?}: {listed:?}");
        let is_hot = simple.iter().any(|choice| evaluator.reaches_goal(choice).unwrap());
        assert_eq!(listing == Listing::Hot, is_hot, "{text} at {state:?}");
        assert!(
            is_hot || set(&native) == set(&simple),
            "{text} at {state:?}: {:?}, not {:?}",
            set(&native),
            set(&simple)
        );
        true
    };
    states.iter().filter(agrees).count()
}

/// The share of a box's cells that the sweeper and the explorer found. All must be the search's.
fn check_cells(text: &str, measure: Measure, side: u64) -> [f64; 2] {
    let meter = &Meter::new(&Budget::default().with_memory_limit(1 << 24));
    let Some(rule) =
        &read(text, meter).filter(|rule| measure == Measure::Grundy || !rule.may_split())
    else {
        return [0.0; 2];
    };
    let grid = Grid { sides: vec![side; rule.arity().unwrap_or(3)] };
    let (mut sweeper, mut column) = (Sweeper::new(rule, measure, meter), Column::new(meter));
    sweeper.note(0, u64::MAX);
    loop {
        match sweeper.sweep(&mut column, &grid).unwrap() {
            Stop::Finished => break,
            Stop::Lacking => sweeper.leaves_gaps = true,
            Stop::Declined => {
                sweeper.note(UNKNOWN, 0);
                column.push(UNKNOWN).unwrap();
            }
        }
    }
    let mut explorer = Explorer::new(rule, measure, meter);
    let mut search = Search::new(HeapMoves::new(rule, meter), measure, rule.misere, meter);
    let mut found = [0.0; 2];
    for (index, mut state) in states(&grid).into_iter().enumerate() {
        if rule.unordered.is_some() {
            state.sort_unstable();
        }
        meter.attempt(20 * MILLISECOND, || explorer.settle(&state, state.len())).unwrap();
        for (count, cell) in found.iter_mut().zip([column.cells.get(index), explorer.peek(&state)])
        {
            if cell == UNKNOWN {
                continue;
            }
            let expected = match search.moves.evaluator.is_out_of_play(&state).unwrap() {
                true => Ok(GOAL),
                false => search.value(&state),
            };
            // A win may be found before a fault or a cycle is.
            if measure != Measure::Outcome || expected.is_ok() {
                assert_eq!(expected.ok(), Some(cell), "{measure:?} of {text} at {state:?}");
            }
            *count += 1.0 / grid.volume() as f64;
        }
    }
    found
}

#[test]
fn expressions_have_the_interpreters_values_and_faults() {
    const EDGES: [i64; 12] = [
        i64::MAX,
        i64::MIN,
        1 << 62,
        (1 << 52) + 1,
        3_037_000_499 * 3_037_000_499 - 1,
        1 << 32,
        1 << 31,
        -1,
        -7,
        0,
        63,
        64,
    ];
    let (mut listed, mut asked) = (0, 0);
    for seed in rounds(120) {
        let rng = &mut Rng::with_seed(seed);
        let value = number(rng, &["a", "b"], 1 + seed as u32 % 3);
        let text =
            format!("state a, b; move (x >> 32 & 4294967295, x & 4294967295) for x in [{value}]");
        let small =
            (0..40).map(|round| [(); 2].map(|()| rng.i64(0..1 << (2 + round * 29 / 39))).to_vec());
        let edges = EDGES.iter().flat_map(|&a| EDGES.map(|b| vec![a, b]));
        let states: Vec<_> = small.chain(edges).collect();
        (listed, asked) = (listed + check_lists(&text, &states), asked + states.len());
    }
    assert!(2 * listed > asked, "{listed} of {asked}");
}

#[test]
fn random_rules_have_the_interpreters_options_and_cells() {
    let (mut found, count) = ([0.0; 2], rounds(90).end as f64);
    for seed in rounds(90) {
        let rng = &mut Rng::with_seed(seed);
        let family = [
            random_rules::any,
            random_rules::with_goal,
            random_rules::misere,
            random_rules::with_valid,
        ][seed as usize % 4];
        let sample = family(rng);
        let measure = [Measure::Grundy, Measure::Outcome, Measure::Length]
            [rng.usize(usize::from(sample.rule.contains("misere"))..3)];
        let fields =
            read(&sample.rule, &Meter::new(&Budget::default())).unwrap().arity().unwrap_or(3);
        let side = (sample.in_tables as u64 + 1).min([150, 16, 6, 4][fields.min(4) - 1]);
        check_lists(&sample.rule, &states(&Grid { sides: vec![side; fields] }));
        let shares = check_cells(&sample.rule, measure, side);
        found = [0, 1].map(|driver| found[driver] + shares[driver]);
    }
    assert!(found.iter().all(|&found| 2.0 * found > count), "{found:?} of {count}");
}

#[test]
fn loops_with_random_bounds_and_filters_have_the_interpreters_cells() {
    let mut swept = 0.0;
    for seed in rounds(50) {
        let rng = &mut Rng::with_seed(seed);
        let (filter, from, cut) =
            (condition(rng, &["n", "t"], seed as u32 % 2), rng.i64(-2..3), rng.i64(0..3));
        let result = ["n - t", "[t, n - t]", "n - 2*t", "[t, n - 1 - t]"][rng.usize(..4)];
        let text =
            format!("move {result} for t in {from}..n - {cut} if t > 0 if t < n if {filter}");
        swept += check_cells(&text, Measure::Grundy, 90)[0];
    }
    assert!(2.0 * swept > rounds(50).end as f64, "{swept}");
}

#[test]
fn each_optimisation_keeps_the_cells_and_needs_no_interpreter_for_whole_states() {
    for (text, side) in [
        ("take t for t in 1..n if gcd(t, n) == 1", 400),
        ("take t for t in 1..n if gcd(n + 3, 5*t - 9) > 2", 300),
        ("take t for t in 1..n if (t & n) % 3 == 1 or t == n", 700),
        ("take t for t in 1..n if (7 - t*n) % 5 != 3", 400),
        ("take 1..1e18", 300),
        ("take t for t in 1..n if t * t <= n", 300),
        ("take digits(n), digits(n, 3), factors(n), fibonacci(n), powers(3, n), squares(n)", 2000),
        ("take d for d in divisors(n) if is_prime(d + 1) or d == divisors(n)[-1]", 70_000),
        ("take p - 1 for p in primes(n)", 300),
        ("take 1, 4, 6, 9, 13, 22, 40, 41, 77, 90 if n not in [3, 63, 64, 127]", 300),
        ("take t for t in 1..n if (n, t) not in [(3, 1), (5, 2)] and t < sum(digits(n))", 200),
        ("move [a, n - a] for a in 1..n-1 if 2*a != n if gcd(a, n - a) == 1", 200),
        ("move [a, n - a] for a in 1..n-1 if 2*a > n", 200),
        ("move [n / k] * k + [1] * (n % k) for k in 2..n", 100),
        ("move [d for d in divisors(n) if 1 < d < n] if n > 0; take 1", 100),
        ("take 1 + digits(n)[::-1][0], len([1] * n) / 2", 200),
        ("state a, b; move (a - x, b - y) for (x, y) in product([0..2, 0..b]) if x + y > 0", 20),
        (
            "state w, h; move [(x, h), (w - x, h)] for x in 1..w-1; move [(w, y), (w, h - y)] for y in 1..h-1; goal w == 1 and h == 1",
            25,
        ),
    ] {
        assert!(
            check_cells(text, Measure::Grundy, side).iter().all(|&share| share > 0.9999),
            "{text}"
        );
    }
}

#[test]
fn the_explorers_box_grows_with_the_fields() {
    for text in [
        "state a, b; move (a - 2*i, b + i), (a + i, b - 2*i) for i in 1..max(a, b)/2",
        "state n, limit = n - 1; move (n - t, 2*t) for t in 1..min(n, limit)",
        "state a, b; move (a - 1, b + 20), (a, b - 1)",
    ] {
        for measure in [Measure::Grundy, Measure::Outcome, Measure::Length] {
            assert!(check_cells(text, measure, 20)[1] > 0.9999, "{text}");
        }
    }
}

#[test]
fn tuples_of_any_length_are_listed() {
    let states: Vec<_> = (1..4).flat_map(|len| states(&Grid { sides: vec![4; len] })).collect();
    for moves in [
        "put(put(h, i, h[i] - t), i - 1, h[i-1] + t) for i in 1..len(h)-1 for t in 1..h[i]",
        "sorted(h)[:-1], tuple(x - 1 for x in h if x > 1)",
        "(i,) + put(h, i, h[i] - 1)[1:] for i in 1..len(h)-1 if i != h[0]",
        "[h[:i], h[i+1:]] for i in 0..len(h)-1 if h[i] == max(h) or h == h[::-1]",
    ] {
        assert_eq!(
            check_lists(&format!("state h...; move {moves}"), &states),
            states.len(),
            "{moves}"
        );
    }
}
