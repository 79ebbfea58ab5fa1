//! Runs, lost states, threads and boxes of memory, on rules that are drawn to reach them.

use fastrand::Rng;

use super::{LEVEL, Oracle, on_seeds, states};
use crate::budget::{Budget, MILLISECOND, Meter};
use crate::measure::Measure::{self, Grundy, Length, Outcome};
use crate::naive::Rules;
use crate::rule::{Evaluator, Rule};
use crate::simd::Level;
use crate::values::{Grid, HeapValues, settle};

/// The table, swept in short bursts, and the work.
fn table(text: &str, grid: &Grid, measure: Measure, threads: usize) -> (Vec<u64>, u64) {
    let meter = &Meter::new(&Budget::default().with_threads(threads));
    let rule = &Rule::read("rule", text, &[], meter).unwrap();
    let (mut values, mut effort) = (HeapValues::without_kernel(rule, measure, meter), 5000);
    while meter.attempt(effort, || values.sweep(grid)).unwrap().is_none() {
        effort *= 2;
    }
    settle(&mut values, &mut Evaluator::new(rule, meter), grid, &mut 0).unwrap();
    ((0..grid.len()).map(|index| values.cells().get(index)).collect(), meter.spent())
}

fn check_on(text: &str, sides: &[u64], measure: Measure, threads: usize) {
    let (rules, grid) = (&Rules::read(text), &Grid { sides: sides.to_vec() });
    let mut oracle = Oracle::new(rules);
    let cell = |given: Vec<i64>| oracle.cell(&rules.start(&given).unwrap(), measure).unwrap();
    let expected = Vec::from_iter(states(grid).into_iter().map(cell));
    let vectors =
        Level::available().filter(|&level| level > Level::Portable || level == Level::detected());
    for level in vectors {
        LEVEL.set(Some(level));
        let (cells, _) = table(text, grid, measure, threads);
        let wrong = (0..cells.len()).find(|&index| cells[index] != expected[index]);
        assert_eq!(wrong, None, "{measure:?} of {text} in {sides:?}, {level:?}");
    }
}

fn check(text: &str, sides: &[u64]) {
    check_on(text, sides, Grundy, 1);
}

/// Scans need vector instructions.
fn scans<'p>(paths: &'p [&'p str]) -> &'p [&'p str] {
    if Level::detected() > Level::Portable { paths } else { &[] }
}

fn pick<'t>(rng: &mut Rng, texts: &[&'t str]) -> &'t str {
    texts[rng.usize(..texts.len())]
}

/// A condition with a short period in `t`.
fn periodic(rng: &mut Rng, t: &str, n: &str) -> String {
    let (modulus, factor) = (rng.u8(2..6), rng.u8(1..8));
    match rng.u8(..8) {
        0 => format!("({t}*{factor} + {n}) % {modulus} < {}", modulus - 1),
        1 => format!("({t} ^ {n}) & {}", rng.u8(1..4)),
        2 => format!("({t}*{t} - {factor}*{n}) % {modulus} != 1"),
        3 => format!("({t} / 2 + {n}) % 2 or {t} % 4 == 1"),
        4 => format!("gcd({t} + {n}, {modulus}) == 1"),
        5 => format!("({t}*{n} | {factor}) % 4 in [1, 2, 3]"),
        6 => format!("(({t} if {n} % 2 else -{t}) >> 1) % 2 == 0"),
        _ => format!("({n} - {t}) % {modulus}"),
    }
}

/// One that has none.
fn irregular(rng: &mut Rng, t: &str, n: &str) -> String {
    let forms = [
        "is_prime(T + N)",
        "(T ^ N) % 3 == 1",
        "2*T != N",
        "popcount(T * N) % 3",
        "gcd(T, N) < 3",
        "N % (T + 1) > 2",
    ];
    pick(rng, &forms).replace('T', t).replace('N', n)
}

#[test]
fn periodic_filters_keep_lines() {
    on_seeds(8, &["lines"], |rng| {
        let (filter, other) =
            (periodic(rng, "t", "n"), pick(rng, &["", "; move n/2 if n > 0", "; take squares(n)"]));
        let each = pick(
            rng,
            &[
                "take t for t in 1..n",
                "move t for t in 0..n-2",
                "take 2*t + 1 for t in 0..n",
                "move t for t in 0..n/2-1",
            ],
        );
        check(&format!("{each} if {filter}{other}"), &[rng.u64(300..450)]);
    });
    on_seeds(4, &["lines"], |rng| {
        let (filter, across) = (periodic(rng, "t", "a"), rng.u8(..3));
        let rays = format!(
            "move (a - {across}*t, b - t) for t in 1..b; move (a, b - t) for t in 1..b if {filter}"
        );
        check(&format!("state a, b; {rays}; move (a - 1, b / 2)"), &[6, 110]);
        check(
            "state b, a; move (b - t, min(a, t - 30)) for t in 1..b; move (b, a - 1)",
            &[100, rng.u64(3..7)],
        );
    });
    on_seeds(1, &["lines"], |_| check("take t for t in 1..n if (t + 2*n) % 67 < 9", &[700]));
}

#[test]
fn windows_slide_by_residue_class() {
    on_seeds(6, &["sliding lines"], |rng| {
        let range =
            pick(rng, &["1..n/2", "n/5..n/2 + 90", "1 + n % 3..190 + n/9", "2..n - n/4 + n % 2"]);
        check(
            &format!("take t for t in {range} if {}", periodic(rng, "t", "n")),
            &[rng.u64(450..550)],
        );
    });
}

#[test]
fn lines_that_jump_or_serve_a_state_twice_stay_exact() {
    check("take t for t in 1 + n * n % 97..n * n % 89 + n / 2", &[500]);
    check("move t for s in 1..n/40 for t in s*s..n/s - 1 if t % 2", &[400]);
    check("state a, b; move (x, y) for x in 0..a-1 for y in x..b-1", &[8, 70]);
}

#[test]
fn splits_are_scanned() {
    on_seeds(8, scans(&["collecting scan"]), |rng| {
        let (cut, filter) = (rng.u8(..3), periodic(rng, "a", "n"));
        let parts = pick(
            rng,
            &[
                "[a, n - a - C]",
                "[a, n - 2*a - C]",
                "[a, n - a - C - 1, n / 3]",
                "[a - 1, a, n - a - C]",
            ],
        );
        let parts = parts.replace('C', &cut.to_string());
        check(&format!("move {parts} for a in 1..n-1 if {filter}"), &[rng.u64(350..450)]);
    });
    on_seeds(3, scans(&["collecting scan"]), |rng| {
        let gap = rng.u8(..2);
        let text = format!(
            "state w, h; move [(x, h), (w - x - {gap}, h)] for x in 1..w-1; move [(w, y), (w, h - y)] for y in 2..h-2"
        );
        check(&text, &[100, 4]);
        check(&text, &[4, 100]);
    });
}

#[test]
fn large_values_are_flagged() {
    on_seeds(3, scans(&["flagging scan"]), |rng| {
        let (gap, filter) = (rng.u8(..3), ["t > 0".to_owned(), periodic(rng, "t", "n")]);
        let text = format!(
            "take 1..n/{}; move [t, n - t - {gap}] for t in 1..n-1 if {}; move [n - t, n / 7] for t in 1..n",
            rng.u8(1..3),
            filter[rng.usize(..2)]
        );
        check(&text, &[rng.u64(500..600)]);
    });
}

#[test]
fn middling_values_are_sieved() {
    on_seeds(3, scans(&["sieving scan"]), |rng| {
        let splits = format!(
            "move [t, n - t - {}] for t in 1..n-1; move [n - t, n / 7] for t in 1..n",
            rng.u8(..3)
        );
        check(&format!("take 1..{}; {splits} if n > 250", rng.u8(90..120)), &[rng.u64(450..550)]);
    });
    on_seeds(2, scans(&["wide sieving"]), |rng| {
        let filter = irregular(rng, "t", "n");
        check(
            &format!("take 1..n if n < 280; move [n - t, n / 9] for t in 1..n if {filter}"),
            &[rng.u64(450..550)],
        );
        check(
            &format!("take 1..n if n < 280; move [n - t, t] for t in 1..n-1 if {filter}"),
            &[rng.u64(450..550)],
        );
    });
}

#[test]
fn small_values_are_collected_beside_large_ones() {
    on_seeds(2, scans(&["wide collecting"]), |rng| {
        let rest = format!(
            "move [t, n - t - {}] for t in 290..n-1; move [n - t, t] for t in 1..n/3",
            rng.u8(..3)
        );
        check(
            &format!("take 1..n if n < 280; {rest}; move t for t in 0..45 if n > t"),
            &[rng.u64(600..700)],
        );
    });
}

#[test]
fn a_filter_without_a_period_tests_the_hits() {
    on_seeds(8, scans(&["tested scan"]), |rng| {
        let (filter, other) =
            (irregular(rng, "a", "n"), ["a > 0".to_owned(), periodic(rng, "a", "n")]);
        let parts = pick(rng, &["[a, n - a]", "[a - 1, n - a - 1]", "n - a"]);
        check(
            &format!("move {parts} for a in 1..n-1 if {filter} if {}", other[rng.usize(..2)]),
            &[rng.u64(300..450)],
        );
    });
}

#[test]
fn two_loops_are_scanned_as_rows() {
    on_seeds(6, scans(&["scan of rows"]), |rng| {
        let parts = pick(
            rng,
            &[
                "[(x, b), (a, y), (x, y)]",
                "[(x, y), (a - x - 1, b - y - 1)]",
                "(x, y)",
                "[(x, y), (x, b - y), (a - x - 1, y), (a - x - 1, b - 1 - y)]",
                "[(x, y - x), (a, b - 1)]",
            ],
        );
        let mut loops =
            [format!("for x in {}..a-1", rng.u8(..2)), format!("for y in {}..b-1", rng.u8(..2))];
        rng.shuffle(&mut loops);
        check(
            &format!("state a, b; move {parts} {}; move (a, b - 1)", loops.join(" ")),
            &[rng.u64(5..8), rng.u64(40..75)],
        );
    });
}

#[test]
fn rows_that_start_at_a_field_may_leave_the_box() {
    on_seeds(4, &[], |rng| {
        let mut loops = ["for x in 0..a-2", "for y in b..50"];
        rng.shuffle(&mut loops);
        let (field, loops) = (pick(rng, &["y", "y - 1"]), loops.join(" "));
        let rows = format!("move (x, {field}) if a >= 30 and b > 0 {loops}");
        check(&format!("state a, b; move (a, t) for t in 0..b-1; {rows}"), &[33, 36]);
    });
}

#[test]
fn scans_stop_where_values_outgrow_two_bytes() {
    // No split has the value n, so this is Nim.
    let text = "take 1..n; move [t, 1] if n > 65000 for t in n-3000..n-3";
    let (cells, _) = table(text, &Grid { sides: vec![65_700] }, Grundy, 1);
    assert_eq!(cells.iter().zip(0..).position(|(&cell, n)| cell != n), None);
}

#[test]
fn a_huge_run_does_not_outlast_its_turn() {
    let meter = &Meter::new(&Budget::default());
    let text = "take 1; move [n - t, t - 1] if n > 200000 for s in 1..100000 for t in 1..n";
    let rule = &Rule::read("rule", text, &[], meter).unwrap();
    let (mut values, grid) =
        (HeapValues::without_kernel(rule, Grundy, meter), Grid { sides: vec![200_100] });
    assert_eq!(meter.attempt(50 * MILLISECOND, || values.sweep(&grid)), Ok(None));
    assert!(meter.spent() < 200 * MILLISECOND, "{}", meter.spent());
}

#[test]
fn lost_states_are_tried_first() {
    on_seeds(10, &["lost states"], |rng| {
        let ending = pick(rng, &["", "; misere", "; goal a == 3 and b == 1", "; valid a != 5"]);
        let filters = [irregular(rng, "s", "t"), periodic(rng, "s", "t")];
        let filter = format!("s == 0 or t == 0 or {}", filters[rng.usize(..2)]);
        let result = pick(
            rng,
            &["(a - s, b - t)", "(a - s, b - 2*t)", "(a - s - t / 3, b - t)", "(a - s, b - t - s)"],
        );
        let text = format!(
            "state a, b; move {result} for s in 0..a for t in 0..b if s + t > 0 if {filter}{ending}"
        );
        check_on(&text, &[16, 18], Outcome, 1);
        check_on(
            &format!("take t for t in 1..n if {}", irregular(rng, "t", "n")),
            &[200],
            Outcome,
            1,
        );
    });
}

fn of_two_fields(rng: &mut Rng) -> String {
    let moves = [
        format!("move (a, b - t) for t in 1..b if {}", periodic(rng, "t", "a")),
        "move (a - t, b - t) for t in 1..a".to_owned(),
        format!("move (a - 1, y) for y in 0..b if {}", irregular(rng, "y", "a")),
        "move (a - 1, b), (a / 2, b - 1)".to_owned(),
    ];
    format!("state a, b; {}", rng.choose_multiple(moves, 3).join("; "))
}

#[test]
fn threads_share_the_rows() {
    on_seeds(6, &["threads"], |rng| {
        let (text, threads) = (of_two_fields(rng), rng.usize(2..5));
        let split = "; move [(x, y), (a - x - 1, b - y)] for x in 0..a-1 for y in 1..b if a < 4; move [(a - 1, y), (a, b - y)] for y in 1..b";
        check_on(&format!("{text}{split}"), &[22, 60], Grundy, threads);
        check_on(&text, &[22, 40], [Outcome, Length][rng.usize(..2)], threads);
    });
    check_on(
        "state a, b; move (a - 1, (b + 5) % 30), (a, b - 1), (a - 2, b)",
        &[300, 30],
        Grundy,
        3,
    );
    check_on(
        "state a, b, c; move (a - 1, b, c - t), (a, b - t, c / 2) for t in 1..5",
        &[30, 9, 9],
        Grundy,
        2,
    );
}

#[test]
fn the_work_of_threads_does_not_depend_on_their_pace() {
    on_seeds(3, &["threads"], |rng| {
        let (text, grid) = (of_two_fields(rng), &Grid { sides: vec![150, 150] });
        let shared = table(&text, grid, Grundy, 3);
        assert_eq!(shared, table(&text, grid, Grundy, 3), "{text}");
        assert_eq!(shared.0, table(&text, grid, Grundy, 1).0, "{text}");
    });
}

#[test]
fn small_memories_are_swept_with_the_given_fields() {
    on_seeds(10, &["box of memory"], |rng| {
        let (most, start) = (rng.u8(2..5), rng.u8(..3));
        let (next, filter) = (
            pick(rng, &["t", "t % 2", "(t + last) % 3", "min(t, last + 1)"]),
            pick(rng, &["t != last", "t <= last + 2", "6 / (last - 5) != t"]),
        );
        let ending = pick(rng, &["", "; goal n == 7", "; move (n, last - 1) if n % 9 == 0"]);
        let text = format!(
            "state n, last = {start}; move (n - t, {next}) for t in 1..{most} if {filter}{ending}"
        );
        check_on(&text, &[400], [Grundy, Outcome, Length][rng.usize(..3)], 1);
    });
    check("state n, last = 0; move (n - t, t) for t in [1, 3] if 6 / (last - 2) != t", &[400]);
}

#[test]
fn a_quotient_is_kept_from_turn_to_turn() {
    check("take t for t in 1..n if n % t < 2; move n / k - 1 for k in 2..n if k % 50 == 0", &[400]);
}
