//! Lookups against scans of the same items, and lists of data against the usual parser.

use fastrand::Rng;

use crate::budget::{Budget, Meter};
use crate::law::Extent;
use crate::rule::{Evaluator, Rule, Symbolic, Value};
use crate::solver::BatchSolver;
use crate::{Game, Position, SolveOptions, TableOptions};

const VERTICES: i64 = 400;

fn arcs(rng: &mut Rng, count: usize) -> Vec<(i64, i64)> {
    (0..count).map(|_| (rng.i64(0..VERTICES), rng.i64(0..VERTICES))).collect()
}

/// The options of each vertex in order, and the work for the later half of them.
fn listed(evaluator: &mut Evaluator) -> (Vec<Vec<Vec<i64>>>, u64) {
    let (mut all, mut start) = (Vec::new(), 0);
    for vertex in 0..20 {
        let mut options = Vec::new();
        let keep = |option: crate::rule::Choice| {
            options.push(option.0.to_vec());
            Ok(true)
        };
        evaluator.each_option(&[vertex], keep).unwrap();
        all.push(options);
        start = if vertex == 9 { evaluator.meter.spent() } else { start };
    }
    (all, evaluator.meter.spent() - start)
}

#[test]
fn a_lookup_gives_what_a_scan_gives() {
    let moves = [
        "move v for (u, v) in @ if u == n",
        "move e[1] for e in @ if n == e[0] if e[1] != 3",
        "move v if n != 5 for (u, v) in @ if v % 2 == 0 if u - 1 == n",
        "move u + v - n for (u, v) in @ if u == n or v == n",
        "move u + v - n for (u, v) in @ if n in (u, v)",
        "move v for (u, v) in @ if v % 2 == 1 if u in [n, n + 1] or (v == n and u > 7)",
        "move t for t in 0..40 for e in @ if e[:1] + (e[1] / 10,) == (n, t)",
        "move t for (u, v) in @ for t in 0..v if u == n",
        "move v for (u, v) in @ if v != 0 and u != 0 if u / v == n + 1 if 9000 / u == 30",
        "move w for (u, v) in @ if u == n for (x, w) in @ if x == v",
        "move sum(v for (u, v) in @ if u == n)",
        "move t for t in 0..60 if (n, t) not in @",
        "move t for t in 0..60 if [n, t] in @ or (t, n) in @",
    ];
    let meter = &Meter::new(&Budget::default());
    for (seed, each) in (0..).zip(moves) {
        let table = format!("let E = {:?}\n", arcs(&mut Rng::with_seed(seed), 1500));
        let text = |items: &str| table.clone() + &each.replace('@', items);
        let read = |items| Rule::read("rule", &text(items), &[], meter).unwrap();
        // A comprehension that speaks of the heap is never indexed.
        let (scanned, scan) = listed(&mut Evaluator::new(&read("[e for e in E if n >= 0]"), meter));
        let (found, work) = listed(&mut Evaluator::new(&read("E"), meter));
        assert!(found == scanned && found.iter().any(|options| !options.is_empty()), "{each}");
        assert!(work * 8 < scan, "{each}: {work} against {scan}");

        let open = Symbolic::read("rule", &text("E"), &[], &["E"], meter).unwrap().rule;
        let mut evaluator = Evaluator::new(&open, meter);
        evaluator.set_value(1, read("E").constants[0].1.clone());
        let (found, work) = listed(&mut evaluator);
        assert!(found == scanned && work * 8 < scan, "{each}: {work} against {scan}");
    }
}

#[test]
fn faults_are_those_of_a_scan() {
    let table = format!("let E = {:?}\n", arcs(&mut Rng::with_seed(0), 100));
    let table_of = |moves: &str| {
        let game = Game::new(&format!("{table}{moves}")).unwrap();
        game.table(0..=3, &TableOptions::default(), &Budget::default()).map(drop)
    };
    for moves in [
        "move v for (u, v) in E if u == 6 / n",
        "move v for (u, v) in E if 6 / (u - E[50][0]) == n + 7",
        "move v for (u, v, w) in E if u == n",
    ] {
        assert!(table_of(moves).unwrap_err().location().is_some(), "{moves}");
    }
    assert!(table_of("move v for (u, v) in E if v < 0 if u == 6 / n").is_ok());
}

/// Four times the graph may not take sixteen times the work, in native code or in any analysis.
#[test]
fn a_given_graph_takes_linear_work() {
    for moves in [
        "move v for (u, v) in E if u == n",
        "move v for (u, v) in E if u == n; draws",
        "take t for t in 1..3 if (n, n - t) in E",
    ] {
        let work = |size: i64| {
            let arcs = Vec::from_iter((3..=size).flat_map(|u| [(u, u - 1), (u, u - 2 - u % 2)]));
            let game = Game::new(&format!("let E = {arcs:?}; {moves}")).unwrap();
            let (meter, heap) = (&Meter::new(&Budget::default()), Position::new([size as u64]));
            crate::solver::solve(game.analysis(), &heap.unwrap(), &SolveOptions::default(), meter)
                .unwrap();
            meter.spent()
        };
        let [small, large] = [4000, 16000].map(work);
        assert!(large < 8 * small && large < 16000 * 20_000, "{moves}: {small}, {large}");
    }
}

#[test]
fn a_long_list_of_data_means_what_it_would_if_it_were_parsed() {
    let meter = &Meter::new(&Budget::default());
    let value = |list: String| -> Result<Value, String> {
        let rule = Rule::read("rule", &format!("let E = {list}; take 1"), &[], meter);
        rule.map(|rule| rule.constants[0].1.clone()).map_err(|error| error.message().to_owned())
    };
    let plain = ["-7", "0", "(1,)", "()", "[]", "[3]", "(1, [2, (3, -4,)],\n5)", "-0"];
    let others = ["(5)", "007", "1e3", "- 1", "1 2", "(1]", ",", "1..2", "9223372036854775808"];
    for item in plain.into_iter().chain(others) {
        let list = format!("[{}{item}]", "12, ".repeat(1100));
        assert_eq!(crate::syntax::data::walk(&list, |_| {}).is_some(), plain.contains(&item));
        assert_eq!(value(list.clone()), value(list.replacen("12", "+12", 1)), "{item}");
    }
}

#[test]
fn values_on_a_given_graph_are_those_of_its_arcs() {
    for seed in 0..4 {
        // Arcs lead down in a random order of the vertices, so a sweep leaves most to the search.
        let (rng, mut order) = (&mut Rng::with_seed(seed), Vec::from_iter(0..VERTICES as usize));
        rng.shuffle(&mut order);
        let (mut arcs, mut values) = (Vec::new(), vec![0; order.len()]);
        for (rank, &from) in order.iter().enumerate().skip(1) {
            let ends = Vec::from_iter((0..rng.usize(..6)).map(|_| order[rng.usize(..rank)]));
            values[from] = (0..).find(|value| ends.iter().all(|&to| values[to] != *value)).unwrap();
            arcs.extend(ends.into_iter().map(|to| (from, to)));
        }
        let game = Game::new(&format!("move v for (u, v) in {arcs:?} if u == n")).unwrap();
        assert_eq!(game.rule().given_arcs(), arcs.len() as u64);
        let table = game.table(0..=order.len() as u64 - 1, &Default::default(), &Budget::default());
        assert_eq!(Vec::from_iter(table.unwrap().values().flatten()), values);
    }
}

#[test]
fn a_batch_computes_a_given_graph_once_and_seeks_no_law() {
    let (rng, size) = (&mut Rng::with_seed(0), 10_000);
    let arcs = Vec::from_iter((1..=size).flat_map(|u| [(u, u - 1), (u, rng.i64(0..u))]));
    let game = Game::new(&format!("move v for (u, v) in {arcs:?} if u == n")).unwrap();
    let (meter, extent) = (&Meter::new(&Budget::default()), Extent { reach: size, items: 1 });
    let mut batch = BatchSolver::new(game.analysis(), extent, true, meter);
    for vertex in (1..=size).rev() {
        batch.solve(&[vertex], &SolveOptions::default(), false).unwrap();
    }
    assert!(meter.spent() < 4000 * arcs.len() as u64, "{}", meter.spent());
}
