//! Laws from short tables against long ones, on rules that are built to mislead.

use fastrand::Rng;

use super::tests::analysis;
use crate::budget::{MILLISECOND, Meter};
use crate::error::unless_faulty;
use crate::law::{Extent, Known, Scope};
use crate::measure::Measure;
use crate::random_rules::{fields, near_miss, one_field};
use crate::rule::Evaluator;
use crate::solver::{Analysis, table};
use crate::values::{HeapValues, UNKNOWN, is_value, outcome_of};
use crate::{Budget, Method, TableOptions};

/// A rule, the table that its law is found from, and the larger extent where it is compared.
struct Case {
    rule: String,
    short: u64,
    long: Extent,
}

macro_rules! one_of {
    ($rng:expr, $($text:literal),+ $(,)?) => {{
        let texts = [$(format!($text)),+];
        texts[$rng.usize(..texts.len())].clone()
    }};
}

fn one_field(rng: &mut Rng) -> Case {
    let families = [
        one_field::shaped,
        one_field::subtraction,
        one_field::octal,
        one_field::with_expressions,
        one_field::copies,
        near_miss::of_a_shape,
        fields::memory,
    ];
    let rule = families[rng.usize(..families.len())](rng).rule;
    let short = rng.u64(50..120);
    let (late, k, r) = (rng.u64(short..60 * short), rng.u64(1..5), rng.u64(5..60));
    let twist = match rng.u8(..16) {
        _ if rule.starts_with("state") => String::new(),
        0 => format!("; take {late}"),
        1 => format!("; move {k} if n == {late}"),
        2 => format!("; take {k} if n > {late}"),
        3 => format!("; move 0 if n % {late} == {r}"),
        4 => format!("; take {k} if n / {r} == {}", late / r),
        5 => format!("; move n / 2 if n * n == {}", late * late),
        6 => format!("; take {k} if popcount(n) == {}", rng.u8(8..13)),
        7 => format!("; move {k} if n % {r} == 3 and n % {} == 2 and n > 9", r + 1),
        8 => format!("; goal n == {late}"),
        9 => "; misere".to_owned(),
        _ => String::new(),
    };
    Case { rule: rule + &twist, short, long: Extent { reach: 100 * short as i64, items: 1 } }
}

fn two_fields(rng: &mut Rng) -> Case {
    let short = rng.u64(16..32);
    let [c, d] = [(); 2].map(|()| rng.u64(short..6 * short));
    let (j, k, random) = (rng.u8(0..3), rng.u8(1..5), fields::two(rng).rule);
    let bound = one_of!(rng, "a + b", "a + b", "a + b", "a + b", "{c}", "{k}", "max(a, b) / 2");
    let keep =
        one_of!(rng, "1", "1", "1", "1", "1", "t != {c}", "t % {c} != 0", "t < {c} or a > {d}");
    let each = format!("for t in 1..{bound} if {keep}");
    let rule = one_of!(
        rng,
        "{random}",
        "{random}",
        "state a, b; move (a - t, b), (a, b - t) {each}",
        "state a, b; move (a - t, b), (a, b - t) {each}",
        "state a, b; move (a - t, b), (a, b - t), (a - t, b - t) {each}",
        "state a, b; move (a - 2*t, b + t), (a + t, b - 2*t) {each}",
        "state a, b; move (a - t, b + t), (a, b - t) {each}",
        "state a, b; move (a - t, b) {each} if t <= b",
        "state a, b; move (a - t, t) {each} if t <= b",
        "state a, b; move (t, a - t), (t, b - t) {each} if t < max(a, b)",
        "state a, b; move (a - t, b), (a, b - t) if a > 0 and b > 0 {each}",
        "state a, b; move (a - 1, b), (a, b - 1), (a - {k}, b - {k})",
    );
    let twist = one_of!(
        rng,
        "",
        "",
        "; misere",
        "; move (a - {c}, b - {d})",
        "; move (a - {c}, b - {d})",
        "; move (a - {c}, b - {d}), (a - {d}, b - {c})",
        "; move (a - {c}, b - {j})",
        "; move (a - t * t, b - t * t * t) for t in {k} + 3..isqrt(a)",
        "; move (a - {c} * t, b - {d} * t) for t in 1..a",
        "; move (a - {k}, b - {j}) if a + b > {c}",
        "; move (a - {k}, b - {j}) if a % {c} == {k} and b % {d} == {j}",
        "; move (a % {c}, b % {d}) if a >= {c} and b >= {d}",
        "; move (a / {c}, b) if a > {d}",
        "; move ({j}, {k}) if a == {c} and b >= {d}",
        "; move (a - {c}, b - t) for t in 0..{k}",
        "; goal a == {c} and b == {j}",
        "; valid b <= {k} + 2",
        "; valid a != b + {j}",
    );
    Case { rule: rule + &twist, short, long: Extent { reach: 8 * short as i64, items: 2 } }
}

fn three_fields(rng: &mut Rng) -> Case {
    let ([x, y, z], random) = ([(); 3].map(|()| rng.u8(9..32)), fields::three(rng).rule);
    let bound = one_of!(rng, "a + b + c", "a + b + c", "a + b + c", "{x}", "3");
    let piles = format!(
        "state a, b, c; move (a - t, b, c), (a, b - t, c), (a, b, c - t) for t in 1..{bound}"
    );
    let rule = one_of!(
        rng,
        "{random}",
        "{piles}",
        "{piles}",
        "{piles}; move (a - t, b - t, c - t) for t in 1..a",
        "{piles}; move (a - 1, b - 1, c), (a - 1, b, c - 1), (a, b - 1, c - 1)",
    );
    let twist = one_of!(
        rng,
        "",
        "; misere",
        "; move (a - {x}, b - {y}, c - {z})",
        "; move (a - {x}, b - {y}, c - ({x} + {y} - 2 * ({x} & {y})))",
        "; move (a - {x}, b - {y}, c)",
        "; move (a - 1, b - 1, c) if a * b > {x} * {y}",
        "; move (a - t, b - {y}, c - t) for t in {x}..a",
    );
    Case { rule: rule + &twist, short: rng.u64(7..11), long: Extent { reach: 47, items: 3 } }
}

fn tuples(rng: &mut Rng) -> Case {
    let (c, k, random) = (rng.u8(5..14), rng.u8(1..4), fields::tuples(rng).rule);
    let places = one_of!(rng, "len(h)", "len(h)", "len(h)", "min(len(h), {c})");
    let amounts = one_of!(rng, "h[i]", "h[i]", "1", "{k}", "{c}", "min(h[i], i + 1)");
    let keep = one_of!(
        rng,
        "1",
        "1",
        "1",
        "1",
        "1",
        "sum(h) > {c}",
        "i != {c}",
        "i % {c} < 4",
        "t != {c}"
    );
    let each = format!("for i in 0..{places} - 1 for t in 1..{amounts} if {keep}");
    let rule = one_of!(
        rng,
        "{random}",
        "{random}",
        "state h...; move put(h, i, h[i] - t) {each}",
        "state h...; move put(h, i, h[i] - t) {each}",
        "state h...; move put(put(h, i, h[i] - t), i - {k}, h[i - {k}] + t) {each} if i >= {k}",
        "state h...; move put(h, i, h[i] - t) {each} if h[i] - t >= (h[i - 1] if i else 0)",
        "state h...; move put(h, i, h[i] - t) {each} if h[i] == max(h)",
        "state h...; move put(h, i, h[i] - t) {each} if not any(h[:i])",
        "state h...; move put(h, i, h[i] - t) {each} if all(h)",
        "state h...; move (i,) + put(h, i, h[i] - t)[1:] {each} if i > 0 and i != h[0] and t == 1",
        "state h...; move h[t:] for t in 1..{c} if t <= len(h)",
        "state h...; move h[:i] + h[i + 1:] for i in 0..{places} - 1 if h[i] >= {k}",
    );
    let twist = one_of!(
        rng,
        "",
        "",
        "",
        "",
        "; misere",
        "; move h[{c}:] if len(h) >= {c}",
        "; move put(put(h, 0, h[0] - 1), {c}, h[{c}] - 1) if len(h) > {c}",
        "; move put(put(h, 0, h[0] - {c}), 1, h[1] - {c} - {k} * 2) if len(h) > 1",
        "; move tuple(x - {c} for x in h) if len(h) > {k}",
        "; move tuple(x / 2 for x in h) if sum(x > 0 for x in h) > {c}",
        "; move tuple(x / 2 for x in h) if sum(h) == {c} * {k}",
    );
    let long =
        Extent { reach: [1, 3, 60, 60][rng.usize(..4)], items: [5, 9, 16, 16][rng.usize(..4)] };
    Case { rule: rule + &twist, short: rng.u64(9..40), long }
}

fn tuples_with_memory(rng: &mut Rng) -> Case {
    let (rule, c) = (fields::tuples_with_memory(rng).rule, rng.u8(5..14));
    let twist = match rng.u8(..if rule.contains(", c =") { 1 } else { 8 }) {
        1 => format!("; move (h[{c}:], 0) if len(h) >= {c}"),
        2 => format!("; move (h[1:], 0) if h and m == {c}"),
        3 => format!("; move ((), m) if sum(h) == {c} + m and h"),
        _ => String::new(),
    };
    let long = Extent { reach: [3, 60][rng.usize(..2)], items: [5, 16][rng.usize(..2)] };
    Case { rule: rule + &twist, short: rng.u64(9..20), long }
}

/// The states of `extent` with their cells, from a table. `None` if that faults or takes too long.
fn boxed(
    analysis: &Analysis,
    of: Measure,
    extent: Extent,
    meter: &Meter,
) -> Option<Vec<(Vec<i64>, Option<u64>)>> {
    let options = TableOptions { of: Some(of), no_pattern: true, ..Default::default() };
    let long = || table(analysis, &[0..=extent.reach as u64], &options, None, meter);
    let long = meter.attempt(250 * MILLISECOND, long).ok()??;
    let mut evaluator = Evaluator::new(&analysis.rule, meter);
    let state = |index| evaluator.start_state(long.state(index).fields()).unwrap();
    Some((0..).map(state).take(long.values().len()).zip(long.values()).collect())
}

/// The same for as many random tuples as a search can value.
fn searched(
    analysis: &Analysis,
    of: Measure,
    extent: Extent,
    meter: &Meter,
) -> Option<Vec<(Vec<i64>, Option<u64>)>> {
    let Analysis { rule, shape, .. } = analysis;
    let measure = if rule.may_split() { Measure::Grundy } else { of };
    let (mut values, rng) = (HeapValues::new(rule, shape, measure, meter), &mut Rng::with_seed(7));
    let (deadline, mut cells) = (meter.spent() + 120 * MILLISECOND, Vec::new());
    while meter.spent() < deadline && cells.len() < 20_000 {
        let len = rng.usize(1..=extent.items);
        let most = (5000f64.powf(1.0 / len as f64) as i64).clamp(1, extent.reach);
        let mut state: Vec<i64> = (0..len).map(|_| rng.i64(0..=most)).collect();
        match rng.u8(..6) {
            0 => state.sort_unstable(),
            1 => state.iter_mut().for_each(|item| *item = (*item).max(1)),
            _ => {}
        }
        meter.spend(1000).ok()?;
        let mut evaluator = Evaluator::new(rule, meter);
        let state = evaluator.start_state(&state).ok()?;
        if evaluator.meets_goal(&state) == Ok(true) {
            continue;
        }
        let cell =
            unless_faulty(meter.attempt(6 * MILLISECOND, || values.value(&state))).ok()??;
        let cell = cell.map(|cell| if of == Measure::Outcome { outcome_of(cell) } else { cell });
        cells.extend(cell.map(|cell| (state, Some(cell).filter(|&cell| is_value(cell)))));
    }
    Some(cells)
}

/// The law that a case gets, and the first state where it is wrong.
fn judge(case: &Case, is_narrow: bool, budget: &Budget) -> Option<(Known, Option<Vec<i64>>)> {
    let (analysis, meter) = (analysis(&case.rule), &Meter::new(budget));
    let extent = if is_narrow { case.long } else { Extent::ALL };
    let scope = Scope { up_to: Some(case.short), ..Scope::of(extent) };
    let found = meter.attempt(1500 * MILLISECOND, || analysis.find_law(scope, u64::MAX, meter));
    let mut known = found.ok()??.law?;
    if analysis.rule.misere {
        known = crate::law::in_misere_play(known);
    }
    let compute = if analysis.rule.given().is_some() { boxed } else { searched };
    let mut cells = compute(&analysis, known.law.measure(), case.long, meter)?;
    let mut evaluator = Evaluator::new(&analysis.rule, meter);
    cells.retain(|(state, _)| evaluator.is_valid(state) == Ok(true));
    let states = cells.iter().map(|(state, _)| state).step_by(cells.len() / 300 + 1);
    crate::law::tests::assert_expression_is_value(&known, &analysis.rule, states, meter);
    let wrong = cells.into_iter().find(|(state, value)| {
        let cell = known.law.value(state, meter).unwrap();
        cell != UNKNOWN && Some(cell).filter(|&cell| is_value(cell)) != *value
    });
    Some((known, wrong.map(|(state, _)| state)))
}

/// Draws `count` rules, times `SPRAGUE_TEST_ROUNDS`. At least the share `1 / one_in` must get a fitted law.
fn run(name: &str, draw: fn(&mut Rng) -> Case, count: u64, one_in: u64) {
    let rounds: u64 = std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let (count, mut failed) = (count * rounds, 0);
    let [mut by_theorem, mut upgraded, mut learnt, mut checked] = [0; 4];
    for seed in 0..count {
        let case = draw(&mut Rng::with_seed(seed));
        let mut law_by = |budget: Budget| {
            let (known, wrong) = judge(&case, seed % 2 == 1, &budget)?;
            if let Some(state) = wrong {
                failed += 1;
                let (Case { rule, short, long }, law) = (&case, known.law.formula());
                println!("{seed}: {rule}, up to {short} for {long:?}: {law} fails at {state:?}");
            }
            Some(known)
        };
        // A law that the prover proves must also get through the trial rightly, or not at all.
        match law_by(Budget::default()) {
            Some(known) if !known.is_proved() => checked += 1,
            Some(known) if known.law.certificate().is_none() && known.law.proof().is_some() => {
                by_theorem += 1
            }
            Some(_) => match law_by(Budget::default().without(Method::Prover)) {
                Some(known) if known.is_proved() => by_theorem += 1,
                Some(_) => upgraded += 1,
                None => learnt += 1,
            },
            None => {}
        }
        if seed % 250 == 249 || seed + 1 == count {
            println!(
                "{name}, {} rules: {by_theorem} proved without the prover, {upgraded} proved in place of \
                 checked, {learnt} proved in place of none, {checked} checked, {failed} false",
                seed + 1
            );
        }
    }
    assert_eq!(failed, 0);
    assert!((checked + upgraded) >= count / one_in, "only {} fitted laws", checked + upgraded);
}

#[test]
fn a_law_of_outcomes_is_tested_at_the_lost_states_next_beyond_its_table() {
    let deleting = "state a, b; move (t, a - t), (t, b - t) for t in 1..a + b if t < max(a, b); \
        move (a - t * t, b - t * t * t) for t in 4..isqrt(a)";
    let above_eight = "state h...; move put(h, i, h[i] - t) for i in 0..len(h) - 1 \
        for t in 1..h[i] if sum(h) > 8 if all(h)";
    let later = deleting.replace("in 4..", "in 5..");
    for (rule, short, reach, items) in
        [(deleting, 17, 136, 2), (&later, 29, 232, 2), (above_eight, 23, 60, 5)]
    {
        for is_narrow in [false, true] {
            let case = Case { rule: rule.to_owned(), short, long: Extent { reach, items } };
            let budget = &Budget::default().without(Method::Prover);
            assert_eq!(
                judge(&case, is_narrow, budget).and_then(|(_, wrong)| wrong),
                None,
                "{rule}"
            );
        }
    }
}

#[test]
fn laws_of_one_field_hold_a_hundred_times_further() {
    run("one field", one_field, 15, 12);
}

#[test]
fn laws_of_two_fields_hold_in_a_larger_box() {
    run("two fields", two_fields, 15, 12);
}

#[test]
fn laws_of_three_fields_hold_in_a_larger_box() {
    run("three fields", three_fields, 5, 12);
}

#[test]
fn laws_of_tuples_hold_for_longer_and_larger_ones() {
    run("tuples", tuples, 15, 12);
}

#[test]
fn laws_of_tuples_with_memory_hold_for_longer_and_larger_ones() {
    run("tuples with memory", tuples_with_memory, 3, 20);
}
